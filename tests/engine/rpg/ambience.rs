//! Light, line effects and particles, as a maker places them in `effects/`.

use std::path::Path;

use palcade::draw::{DrawList, Layout, ParticlePool, Renderer, Timing};
use palcade::glam::{IVec2, UVec2, ivec2, uvec2};
use palcade::internal::game::{Cue, DrawOptions, Preferences};
use palcade::internal::input::{Action, Input};
use palcade::{Rgb, Screenshot, SoftwareRenderer};

use super::{Player, dos};
use crate::support::program::Sandbox;

const VIEW: UVec2 = uvec2(640, 360);
/// Paving, with the hero on B and a crag two cells down and to the right of him.
const COURT: &str = "\
floor = '='
beyond = '='
map = '''
=========
=========
===B=c===
=========
=======C=
'''
";
const DARK: &str = "[place.court]\nambient = '#202020'\n";
const TORCH: &str = "torch = { radius = 200, flicker = 60 }\n";
/// From the view's centre: where the hero stands, and the ground on either side of him along the crag's row.
const FEET: IVec2 = ivec2(0, 12);
const BEHIND_CRAG: IVec2 = ivec2(96, 60);
const ACROSS_FROM_CRAG: IVec2 = ivec2(-96, 60);

/// A mod that starts the game in a court, with these effects and this opening.
fn court(effects: &str, opening: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    let manifest = include_str!("../../../assets/qingya/rpg.toml");
    sandbox.write("mod/rpg.toml", manifest.replace("[\"village\"", "[\"court\""));
    sandbox.write("mod/places/court.toml", COURT);
    sandbox.write("mod/scripts/mine.txt", format!("script prologue\nfade in\n{opening}"));
    sandbox.write("mod/effects/mine.toml", effects);
    sandbox
}

/// A player who sees the particles too.
struct Viewer {
    player: Player,
    pool: ParticlePool,
    /// The game reads its files as it goes.
    _sandbox: Sandbox,
}

impl Viewer {
    fn in_court(effects: &str, opening: &str) -> Self {
        let sandbox = court(effects, opening);
        let player = Player::new("qingya", &[&sandbox.path("mod")], Some("青"));
        let mut viewer = Self { player, pool: ParticlePool::default(), _sandbox: sandbox };
        viewer.tick(60);
        viewer
    }

    fn tick(&mut self, ticks: u32) -> &mut Self {
        for _ in 0..ticks {
            let mut cues = Vec::new();
            self.player.game.tick(Input::default(), &mut cues);
            self.pool.tick();
            for cue in cues {
                match cue {
                    Cue::Particles(emitter) => self.pool.try_emit(&emitter).unwrap(),
                    Cue::SceneChanged => self.pool.clear(),
                    _ => {}
                }
            }
        }
        self
    }

    fn calm(&mut self) -> &mut Self {
        self.player.game.set_preferences(Preferences { calm: true, ..Preferences::default() });
        self
    }

    fn see(&self, classic: bool) -> Screenshot {
        let mut list = DrawList::default();
        list.begin(Layout::unscaled(VIEW), &self.player.game.palette());
        self.player.game.draw(DrawOptions { blend: 0.0, classic, hero_palette: None }, &mut list);
        let mut renderer = SoftwareRenderer::default();
        renderer.render(&list.finish(&self.player.atlas, &self.pool)).unwrap();
        renderer.screenshot().unwrap()
    }

    /// From 0 to 255, over a small square.
    fn brightness(&self, from_centre: IVec2) -> u32 {
        const SIDE: u32 = 8;
        let picture = self.see(false);
        let corner = ((VIEW / 2).as_ivec2() + from_centre).as_uvec2() - SIDE / 2;
        let pixel = |number: u32| {
            picture.pixels[((corner.y + number / SIDE) * VIEW.x + corner.x + number % SIDE) as usize]
        };
        let sum = |Rgb(red, green, blue)| u32::from(red) + u32::from(green) + u32::from(blue);
        (0..SIDE * SIDE).map(pixel).map(sum).sum::<u32>() / (3 * SIDE * SIDE)
    }

    /// The least and the most over half a second.
    fn brightness_range(&mut self, from_centre: IVec2) -> [u32; 2] {
        let seen = Vec::from_iter((0..10).map(|_| self.tick(3).brightness(from_centre)));
        [*seen.iter().min().unwrap(), *seen.iter().max().unwrap()]
    }
}

fn pixels_changed(a: &Screenshot, b: &Screenshot) -> Vec<IVec2> {
    let changed = (0..).zip(a.pixels.iter().zip(&b.pixels)).filter(|(_, (a, b))| a != b);
    changed
        .map(|(number, _)| uvec2(number % VIEW.x, number / VIEW.x).as_ivec2() - VIEW.as_ivec2() / 2)
        .collect()
}

#[test]
fn a_torch_lights_the_ground_around_the_hero_but_not_behind_a_crag() {
    let painted = Viewer::in_court("", "").brightness(ACROSS_FROM_CRAG);
    let dark = Viewer::in_court(DARK, "").brightness(ACROSS_FROM_CRAG);
    assert!(3 * dark < painted, "{dark} {painted}");

    let torch = format!("{DARK}torch = {{ radius = 300 }}\n");
    let [unblocked, blocked] =
        ["", "shadows = true"].map(|more| Viewer::in_court(&format!("{torch}{more}"), ""));
    assert!(unblocked.brightness(BEHIND_CRAG) > 3 * dark);
    assert!(3 * blocked.brightness(BEHIND_CRAG) < 2 * unblocked.brightness(BEHIND_CRAG));
    assert_eq!(blocked.brightness(ACROSS_FROM_CRAG), unblocked.brightness(ACROSS_FROM_CRAG));
}

#[test]
fn fixtures_shine_where_their_picture_or_their_mark_is_and_a_place_may_dim_them() {
    const MARK: IVec2 = ivec2(48, 84);
    let by_picture = format!("{DARK}[[picture.'props/crag']]\nlight = {{ radius = 30, offset = [48, 24] }}");
    let by_mark = |percent| {
        format!("{DARK}fixture_intensity = {percent}\nfixture = [{{ at = 'C', light = {{ radius = 30 }} }}]")
    };
    let seen = |effects: &str| [BEHIND_CRAG, MARK].map(|at| Viewer::in_court(effects, "").brightness(at));

    let dark = seen(DARK);
    assert!(matches!(seen(&by_picture), [near, far] if near > 3 * dark[0] && far == dark[1]));
    let [far, near] = seen(&by_mark(100));
    assert!(far == dark[0] && near > 3 * dark[1]);
    assert!((dark[1] + 10..near - 10).contains(&seen(&by_mark(50))[1]));
}

#[test]
fn a_line_effect_and_an_ornament_change_only_their_own_boxes() {
    let plain = Viewer::in_court("", "").see(false);
    for (fixture, half_width, height) in
        [("lines = { sway = 4 }, area = [40, 20]", 20, 20), ("ornament = 'props/paper_lantern'", 8, 15)]
    {
        let effects = format!("[place.court]\nfixture = [{{ at = 'B', offset = [-100, 0], {fixture} }}]");
        let changed = pixels_changed(&Viewer::in_court(&effects, "").see(false), &plain);
        let is_inside =
            |at: &IVec2| (at.x + 100).abs() <= half_width && (FEET.y - height..=FEET.y).contains(&at.y);
        assert!(changed.len() > 50 && changed.iter().all(is_inside), "{fixture}: {changed:?}");
    }
}

#[test]
fn calm_effects_steady_a_flame_and_soften_a_flash() {
    let mut viewer = Viewer::in_court(&format!("{DARK}{TORCH}"), "");
    let [least, most] = viewer.brightness_range(ACROSS_FROM_CRAG);
    assert!(most > least + 5, "{least} {most}");
    let [least, most] = viewer.calm().brightness_range(ACROSS_FROM_CRAG);
    assert_eq!(least, most);

    let effects = format!("{DARK}[[effect.boom]]\n[flash]\nboom = {{ radius = 400, ticks = 24 }}");
    let [mut wild, mut calm] = [(); 2].map(|()| Viewer::in_court(&effects, "wait 1000\neffect boom"));
    calm.calm();
    let dark = wild.brightness(ACROSS_FROM_CRAG);
    let [wild_peak, calm_peak] = [&mut wild, &mut calm].map(|viewer| {
        let peak = (0..40).map(|_| viewer.tick(2).brightness(ACROSS_FROM_CRAG) - dark).max().unwrap();
        assert_eq!(viewer.brightness(ACROSS_FROM_CRAG), dark);
        peak
    });
    assert!(calm_peak > 0 && 2 * calm_peak < wild_peak, "{calm_peak} {wild_peak}");
}

const EVERYTHING: &str = "\
[place.court]
ambient = '#404040'
torch = {}
weather = 'leaves'
fixture = [{ at = 'C', effect = 'embers', ornament = 'props/paper_lantern', lines = { sway = 3 }, area = [90, 90] }]
";

#[test]
fn the_classic_look_the_simulation_and_the_content_s_digest_are_as_with_no_effects() {
    let [with, without] = [EVERYTHING, ""].map(|effects| Viewer::in_court(effects, ""));
    assert!(with.see(false).pixels != without.see(false).pixels);
    assert!(with.see(true).pixels == without.see(true).pixels);
    assert_eq!(with.player.save(), without.player.save());
    assert_eq!(with.player.game.content_digest(), without.player.game.content_digest());
}

/// A recording holds this, and warns if it has changed.
#[test]
fn qingya_s_content_is_that_of_its_release() {
    assert_eq!(Player::new("qingya", &[], None).game.content_digest(), 0xA3FB_26E0);
}

#[test]
fn weather_and_fixtures_particles_are_in_the_air_on_the_first_tick_after_a_load() {
    let bare = Viewer::in_court("", "").see(false);
    for effects in ["weather = 'leaves'", "fixture = [{ at = 'C', effect = 'spray' }]"] {
        let mut viewer = Viewer::in_court(&format!("[place.court]\n{effects}"), "");
        let before = pixels_changed(&viewer.see(false), &bare).len();
        let saved = viewer.player.save();
        viewer.player.load(saved);
        viewer.pool.clear();
        let after = pixels_changed(&viewer.tick(1).see(false), &bare).len();
        assert!(before > 100 && 10 * after > 7 * before, "{effects}: {before} {after}");
    }
}

#[test]
fn a_mod_s_effect_replaces_the_game_s_added_parts_and_keeps_those_of_the_tables() {
    let sandbox = Sandbox::new();
    let counts_of_sword_arc = |mods: &[&Path]| {
        let mut cues = Vec::new();
        Player::new("qingya", mods, Some("青")).game.tick(Input::default(), &mut cues);
        let bursts = cues.into_iter().filter_map(|cue| match cue {
            Cue::Particles(emitter) if emitter.timing == Timing::Burst => Some(emitter.count),
            _ => None,
        });
        Vec::from_iter(bursts)
    };
    sandbox.write("opening/scripts/mine.txt", "script prologue\neffect sword_arc");
    sandbox.write("mod/effects/mine.toml", "[[effect.sword_arc]]\nburst = 7777");
    let own = counts_of_sword_arc(&[&sandbox.path("opening")]);
    assert_eq!(own.len(), 3);
    assert_eq!(counts_of_sword_arc(&[&sandbox.path("opening"), &sandbox.path("mod")]), [own[0], 7777]);
}

#[test]
fn a_mod_s_own_place_or_effect_takes_on_none_of_the_game_s_effects() {
    let sandbox = Sandbox::new();
    sandbox.write("mod/scripts/mine.txt", "script prologue\neffect sword_arc");
    sandbox.write("mod/tables/mine.toml", "[[effect.sword_arc]]\nburst = 7777");
    let mut cues = Vec::new();
    Player::new("qingya", &[&sandbox.path("mod")], Some("青")).game.tick(Input::default(), &mut cues);
    let bursts = cues.iter().filter_map(|cue| match cue {
        Cue::Particles(emitter) if emitter.timing == Timing::Burst => Some(emitter.count),
        _ => None,
    });
    assert_eq!(Vec::from_iter(bursts), [7777]);

    // The first mod's fixture is on a mark that the second's court does not have.
    let sandbox = court(&format!("{DARK}fixture = [{{ at = 'C', light = {{}} }}]"), "");
    sandbox.write("later/places/court.toml", COURT.replace('C', "="));
    let player = Player::new("qingya", &[&sandbox.path("mod"), &sandbox.path("later")], Some("青"));
    let mut viewer = Viewer { player, pool: ParticlePool::default(), _sandbox: sandbox };
    assert!(viewer.tick(60).see(false).pixels == Viewer::in_court("", "").see(false).pixels);
}

#[test]
fn a_line_effect_keeps_the_particles_underfoot_in_view_and_under_the_hero() {
    const MIST: &str = "effect.mist = [{ rate = 900, area = [60, 40], ramp = [194, 194], underfoot = true }]";
    let [bare, misty, through_lines] =
        ["ornament = 'none'", "effect = 'mist'", "effect = 'mist', lines = {}, area = [200, 200]"]
            .map(|keys| format!("{MIST}\nplace.court.fixture = [{{ at = 'B', {keys} }}]"))
            .map(|effects| Viewer::in_court(&effects, "").see(false));
    assert!(pixels_changed(&misty, &bare).len() > 100);
    assert_eq!(pixels_changed(&through_lines, &misty), []);
}

fn court_with_fixtures(count: u32, keys_of: impl Fn(u32) -> String) -> String {
    let fixtures = (0..count).map(|number| format!("{{ at = 'B', {} }},\n", keys_of(number)));
    format!("{DARK}fixture = [{}]\n", String::from_iter(fixtures))
}

fn warnings(effects: &str) -> String {
    court(effects, "").run("check qingya --mod mod --json", "").remove(0)["warnings"].to_string()
}

#[test]
fn a_crowd_of_fixtures_is_warned_of_and_drawn_up_to_the_limit() {
    let light = |number: u32| {
        format!("offset = [{}, {}], light = {{ radius = 4 }}", number % 64 * 4, number / 64 * 2)
    };
    let tint = |number: u32| {
        let index = number % 200;
        let amount = 50 + number / 200;
        format!("offset = [{number}, 0], area = [1, 9], lines = {{ tint = {index}, tint_amount = {amount} }}")
    };
    let large =
        |number: u32| format!("area = [500, 500], lines = {{ tint = {}, tint_amount = 50 }}", 20 * number);
    for (keys_of, limit, crowd, warning) in [
        (
            &light as &dyn Fn(u32) -> String,
            1024,
            4200,
            "`court` has 4200 lights, and one view shows only 1024",
        ),
        (&tint, 30, 400, "`court` has 400 line effects, and one view shows only 30"),
        (&large, 4, 9, "`court` has 2250000 pixels of line effects"),
    ] {
        let [fewer, full, crowded] =
            [limit - 1, limit, crowd].map(|count| court_with_fixtures(count, keys_of));
        assert_eq!(warnings(&full), "[]");
        assert!(warnings(&crowded).contains(warning), "{warning}");
        let [fewer, full, crowded] =
            [fewer, full, crowded].map(|effects| Viewer::in_court(&effects, "").see(false).pixels);
        assert!(fewer != full && crowded == full, "{warning}");
    }
}

#[test]
fn a_crowd_of_flashes_is_drawn_up_to_the_limit() {
    let effects =
        format!("{DARK}[[effect.boom]]\n[flash]\nboom = {{ radius = 400, intensity = 4, ticks = 600 }}");
    let [few, full, crowded] = [16, 64, 4200]
        .map(|count| Viewer::in_court(&effects, &"effect boom\n".repeat(count)).brightness(FEET));
    assert!(few < full && crowded == full, "{few} {full} {crowded}");
}

#[test]
fn particles_that_do_not_fit_are_warned_of_and_the_player_is_told_once() {
    let flood = "[[effect.a]]\nrate = 40000\nlife = [4000, 4000]";
    assert!(
        warnings(flood).contains("mine.toml: line 1: a part has 160000 particles"),
        "{}",
        warnings(flood)
    );

    let effects = court_with_fixtures(5, |_| "effect = 'a'".into()) + "[[effect.a]]\nburst = 64000";
    assert!(warnings(&effects).contains("`court` has 320000 lasting particles"));

    let effects = court_with_fixtures(3, |_| "effect = 'a'".into()) + flood;
    let output = court(&effects, "").attempt("play qingya --mod mod --name 青 --headless --replay -", "60");
    assert_eq!(String::from_utf8_lossy(&output.stderr).matches("Particles are left out").count(), 1);
}

#[test]
fn a_backward_range_is_warned_of() {
    for key in ["life", "size", "speed_x", "speed_y"] {
        let said = warnings(&format!("[[effect.a]]\n{key} = [200, 100]"));
        assert!(said.contains(&format!("`{key}` has its greater value first")), "{said}");
    }
}

#[test]
fn a_mistake_names_its_file_its_line_and_its_cause() {
    for (effects, cause) in [
        ("[place.cort]", "`cort`"),
        ("[place.court]\nambient = 'dark'", "six hex digits"),
        ("[place.court]\ntorch = { radius = 600 }", "`radius`: it must be a whole number from 1 to 512"),
        ("[place.court]\nweather = 'hail'", "`hail`"),
        ("[place.court]\nfixture = [{ light = {} }]", "needs `at`"),
        ("[place.court]\nfixture = [{ at = 'Z', light = {} }]", "has no mark `Z`"),
        ("[place.court]\nfixture = [{ at = [40, 2], light = {} }]", "not on the map"),
        ("[[picture.'props/crag']]\nlight = {}\nat = 'B'", "has no `at`"),
        ("[[picture.'props/crag']]", "needs a `light`"),
        ("[picture]\n'props/crag' = [{ lines = {} }]", "`lines` and `area` go together"),
        (
            &format!("picture.'props/crag' = [{}]", "{ light = {} },".repeat(17)),
            "17 fixtures, and may have 16",
        ),
        ("glowing = [[9, 1]]", "lesser index first"),
        ("[effect]\na = [{ picture = 'figures/hero' }]", "may have 8"),
        ("[effect]\na = [{ speed = [1, 2], speed_x = [1, 2] }]", "`speed` replaces `speed_x`"),
        ("[[effect.a]]\ndrag = 'much'", "`drag`: invalid type"),
        ("[flash]\nboom = {}", "`boom`"),
    ] {
        let message = court(effects, "").refusal("check qingya --mod mod");
        let line = format!("line {}", effects.lines().count());
        assert!(
            ["mine.toml", &line, cause].iter().all(|part| message.contains(part)),
            "{effects}: {message}"
        );
    }
}

#[test]
fn a_cave_of_jin_yong_s_is_lit_by_a_torch_until_the_lamp_is_on() {
    const FAR: IVec2 = ivec2(250, 0);
    let viewer_of = |overrides: &str| {
        let sandbox = dos::install(encoding_rs::BIG5);
        sandbox.write("jy/palcade.toml", overrides);
        let mut player = Player::new(sandbox.path("jy"), &[], Some("甲"));
        player.settle();
        Viewer { player, pool: ParticlePool::default(), _sandbox: sandbox }
    };
    let outside = viewer_of("");
    let mut cave = viewer_of("caves = [70]");
    assert!(2 * cave.brightness(FAR) < outside.brightness(FAR));
    assert!(cave.brightness(FEET) > 2 * cave.brightness(FAR));
    cave.player.press(Action::Lift);
    assert_eq!(cave.brightness(FAR), outside.brightness(FAR));
}

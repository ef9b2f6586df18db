//! Effects that cannot show as they were typed, and what is said of them.

use super::{SMALL_PICTURE, in_repository, warnings, with_level};
use crate::support::program::Sandbox;
use crate::support::reference::pixels_apart;

const GAME: &str = "level.txt --mod mod";

fn with_effects(effects: &str) -> Sandbox {
    let sandbox = with_level("", &[".", ".", ".", ".@..................", "####################"]);
    sandbox.write("mod/effects/mine.toml", effects);
    sandbox
}

fn picture(effects: &str) -> palcade::Screenshot {
    with_effects(effects).picture(&format!("{GAME} {SMALL_PICTURE}"), "2\n")
}

#[test]
fn each_fault_is_said_once_with_its_file_and_its_effect() {
    let faults = [
        ("events = ['dust'], particles.timing = 'forever'", "must be one that ends"),
        ("events = ['dust'], particles.timing = 'until_stopped'", "must be one that ends"),
        ("images = ['hero'], particles.picture = 'nope'", "no picture `nope`"),
        ("images = ['hero'], particles.count = 200000", "`count` is 200000"),
        ("images = ['hero'], particles = [{ count = 40000 }, { count = 40001 }]", "`count` is 40001"),
        ("images = ['hero'], particles.group = 1", "no `group`"),
        ("images = ['hero'], particles.tag = 1", "no `tag`"),
        ("images = ['hero'], particles.position = [-2147483648, 0]", "`position` is more than"),
        ("images = ['hero'], particles.timing = 'burst'", "needs `events`"),
        ("at = [[9, 9]], particles.timing.loop = 9", "needs `events`"),
        ("at = [[9, 9]], lines.sway = 4", "`at` gives only points"),
        ("boxes = [[0, 0, 9, 9]], lines.tint = 4", "needs a `tint_amount`"),
        ("boxes = [[0, 0, 9, 9]], lines.period = 4", "need a `sway`"),
        ("boxes = [[0, 0, 9, 9]], lines.reflection_opacity = 4", "needs a `reflection`"),
    ];
    let lines =
        faults.iter().enumerate().map(|(number, (keys, _))| format!("effects.e{number} = {{ {keys} }}\n"));
    let output =
        with_effects(&String::from_iter(lines)).attempt(&format!("play {GAME} --headless --ticks 200"), "");
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success() && said.lines().count() == faults.len(), "{said}");
    for (number, (_, cause)) in faults.into_iter().enumerate() {
        let parts = ["mine.toml", &format!("`e{number}`"), cause];
        assert!(said.lines().any(|line| parts.iter().all(|part| line.contains(part))), "{cause}: {said}");
    }
}

#[test]
fn placing_an_effect_that_only_flashes_is_remarked_on() {
    let sandbox = Sandbox::new();
    sandbox.write("level.txt", "use harbour\ngrid\n.@..\n####\nend\nplace effect 1 1 name=clash\n");
    let said = warnings(&sandbox, "level.txt");
    assert!(said.contains("`clash` has no `light`"), "{said}");
}

#[test]
fn a_backward_glowing_range_is_an_error() {
    let said = with_effects("\nglowing = [[9, 3]]").refusal(&format!("play {GAME} --headless --ticks 1"));
    assert!(["mine.toml", "line 2", "lesser index first"].iter().all(|part| said.contains(part)), "{said}");
}

#[test]
fn too_much_for_one_view_gets_a_warning_and_the_rest_is_not_drawn() {
    let boxes = |edges: &str, times| {
        format!("effects.it = {{ boxes = [{}], lines.sway = 9 }}\n", edges.repeat(times))
    };
    let wide = |times| boxes("[-200, -300, 900, 400],", times);
    for (effects, remark) in [
        (wide(5), "4 views of line effects"),
        (boxes("[0, -300, 3, 400],", 31), "30 in height"),
        ("effects.it = { at = [[9, 9], [19, 9]], particles.count = 40000 }".into(), "65536 particles"),
    ] {
        let said = warnings(&with_effects(&effects), GAME);
        assert!(said.contains(remark), "{said}");
    }
    assert_eq!(warnings(&with_effects(&wide(4)), GAME), "");

    let tint = "effects.last = { boxes = [[-200, -300, 900, 400]], lines = { tint = 15, tint_amount = 90 } }";
    let shows_after = |times| pixels_apart(&picture(&(wide(times) + tint)), &picture(&wide(times)), 0) > 0;
    assert_eq!([2, 8].map(shows_after), [true, false]);
}

#[test]
fn the_dark_hides_particles_unless_they_glow_or_add() {
    let shows = |top: &str, keys: &str| {
        let dark = format!("ambient = '#000000'\n{top}\n");
        let stream = format!(
            "effects.it = {{ at = [[300, 144]], particles = {{ count = 99, size = [4, 4], colors = [15, 15], {keys} }} }}"
        );
        let bright = |effects: &str| picture(effects).pixels.iter().filter(|pixel| pixel.0 > 200).count();
        bright(&(dark.clone() + &stream)) > bright(&dark) + 50
    };
    assert!(!shows("", "blend = 'over'"));
    assert!(shows("", "blend = 'add'") && shows("glowing = [[15, 15]]", "blend = 'over'"));
}

#[test]
fn a_tiled_shape_is_an_effect_by_its_class_and_not_by_its_name() {
    let sandbox = Sandbox::new();
    let picture_with = |shape: &str| {
        let map = format!(
            r#"<map orientation="orthogonal" width="20" height="12" tilewidth="32" tileheight="32">
            <objectgroup name="things"><object id="1" class="start" x="48" y="48"/>
            <object id="2" {shape} x="128" y="100" width="64" height="150"/></objectgroup></map>"#
        );
        sandbox.write("level.tmx", map);
        sandbox.picture(&format!("level.tmx {SMALL_PICTURE}"), "2\n")
    };
    let [plain, classed, named] = ["", r#"class="particles""#, r#"name="particles""#].map(picture_with);
    assert!(pixels_apart(&plain, &classed, 0) > 0 && pixels_apart(&plain, &named, 0) == 0);
    assert!(warnings(&sandbox, "level.tmx").contains("`particles` is none of the game's objects"));
}

#[test]
fn a_game_s_own_mistakes_are_said_under_a_mod_too_and_saltwind_has_none() {
    let sandbox = Sandbox::new();
    let source = in_repository("assets/saltwind");
    let paths = walkdir::WalkDir::new(&source).into_iter().map(|entry| entry.unwrap().into_path());
    for file in paths.filter(|path| path.is_file()) {
        let copy = format!("game/{}", file.strip_prefix(&source).unwrap().display());
        sandbox.write(&copy, std::fs::read(file).unwrap());
    }
    for level in 1..=4 {
        assert_eq!(warnings(&sandbox, &format!("game --level {level}")), "");
    }
    sandbox.write("game/effects/mine.toml", "effects.it = { images = ['nope'], unlit = true }");
    sandbox.write("mod/effects/empty.toml", "");
    assert!(warnings(&sandbox, "game --mod mod").contains("no such frames of `nope`"));
}

//! Lights, line effects and emitters that levels and mods place.

use std::collections::HashSet;

use palcade::draw::{Atlas, DrawList, FrameStats, Layout, ParticlePool, Renderer};
use palcade::internal::game::{DrawOptions, Preferences, Start};
use palcade::internal::import::{self, Location};
use palcade::internal::input::Input;
use palcade::{Rgb, Screenshot, SoftwareRenderer};

use super::{SMALL_PICTURE, in_repository, square, warnings};
use crate::support::program::Sandbox;
use crate::support::reference::pixels_apart;

const TILE: u32 = 32;
/// The whole view, with a back wall to catch the light, and a pillar in columns 12 and 13.
const ROOM: &str = "palette harbour
tileset harbour_tiles 32
tile : clear frames=70 layer=back fills
tile # solid frames=1
grid
::::::::::::::::::::
::::::::::::::::::::
:::::::::::##:::::::
:::::::::::##:::::::
:::::::::::##:::::::
:::::::::::##:::::::
:::::::::::##:::::::
:::::::::::##:::::::
:::::::::::##:::::::
:@:::::::::##:::::::
####################
####################
end
";
const DARK: &str = "ambient #202020\n";
const LAMP: &str = "place light 10 6 radius=250 intensity=150\n";

fn room(statements: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("level.txt", format!("{ROOM}{statements}"));
    sandbox
}

fn picture_of(sandbox: &Sandbox, options: &str, ticks: u32) -> Screenshot {
    sandbox.picture(&format!("level.txt {options} {SMALL_PICTURE}"), &format!("{ticks}\n"))
}

fn picture(statements: &str) -> Screenshot {
    picture_of(&room(statements), "", 30)
}

/// The program takes no settings when it has no window, so this runs the game by itself.
fn frame_of(level: &str, calm: bool, sandbox: &Sandbox, ticks: u32) -> (Screenshot, FrameStats) {
    let location =
        Location { game: sandbox.path(level), mods: vec![sandbox.path("mod")], ..Location::default() };
    let mut atlas = Atlas::default();
    let mut game = import::start(&location, &Start::default(), &mut atlas).unwrap();
    game.set_preferences(Preferences { calm, ..Preferences::default() });
    for _ in 0..ticks {
        game.tick(Input::default(), &mut Vec::new());
    }
    let mut list = DrawList::default();
    list.begin(Layout::unscaled([640, 360].into()), &game.palette());
    game.draw(DrawOptions { blend: 0.0, classic: false, hero_palette: None }, &mut list);
    let mut renderer = SoftwareRenderer::default();
    let stats = renderer.render(&list.finish(&atlas, &ParticlePool::default())).unwrap();
    (renderer.screenshot().unwrap(), stats)
}

fn picture_with(calm: bool, sandbox: &Sandbox, ticks: u32) -> Screenshot {
    let (picture, _) = frame_of("level.txt", calm, sandbox, ticks);
    picture
}

/// The pixels of a column of tiles, counted from 1, in the middle of the view's height.
fn column(picture: &Screenshot, number: u32) -> Vec<Rgb> {
    let rows = picture.pixels.chunks(picture.size.x as usize).skip(140).take(TILE as usize);
    rows.flat_map(|row| &row[((number - 1) * TILE) as usize..][..TILE as usize]).copied().collect()
}

fn brightness(pixels: &[Rgb]) -> u32 {
    let sum: u32 =
        pixels.iter().map(|&Rgb(red, green, blue)| u32::from(red) + u32::from(green) + u32::from(blue)).sum();
    sum / pixels.len() as u32
}

#[test]
fn a_light_brightens_the_dark_but_not_behind_a_wall_and_the_gauges_stay_as_painted() {
    let [plain, dark, lit] = ["", DARK, &format!("{DARK}{LAMP}")].map(picture);
    assert!(2 * brightness(&column(&dark, 6)) < brightness(&column(&plain, 6)));
    assert!(brightness(&column(&lit, 6)) > brightness(&column(&dark, 6)) + 30);
    assert_eq!(column(&lit, 14), column(&dark, 14));
    let through_walls = picture(&format!("{DARK}{} shadows=no\n", LAMP.trim()));
    assert!(brightness(&column(&through_walls, 14)) > brightness(&column(&dark, 14)) + 30);

    let middle_of_heart = 15 * 640 + 16;
    assert!(
        dark.pixels[middle_of_heart] == plain.pixels[middle_of_heart] && dark.pixels[middle_of_heart].0 > 150
    );
}

#[test]
fn effects_change_neither_the_game_nor_the_classic_look() {
    let effects = "place lines 3 3 width=5 height=5 sway=8\nplace particles 5 5 count=200\n";
    let [plain, rich] = [room(""), room(&format!("{DARK}{LAMP}{effects}"))];
    let replay = "40 right\n20 jump attack\n";
    assert_eq!(plain.play("level.txt", replay), rich.play("level.txt", replay));
    assert_eq!(pixels_apart(&picture_of(&plain, "--classic", 30), &picture_of(&rich, "--classic", 30), 0), 0);
}

#[test]
fn line_effects_and_emitters_stay_in_their_boxes() {
    let plain = picture("");
    for statement in [
        "place lines 5 4 width=2 height=4 sway=6",
        "place lines 5 4 width=2 height=4 tint=15 tint_amount=50",
        "place particles 5 4 width=2 height=4 count=300 velocity_x=0,0 velocity_y=0,0 colors=15,15 dx=-1",
    ] {
        let seen = picture(statement);
        let has_changed = [3, 5, 6, 7].map(|number| column(&seen, number) != column(&plain, number));
        assert_eq!(has_changed, [false, true, true, false], "{statement}");
    }
}

#[test]
fn light_keeps_to_a_swapped_palette() {
    let sandbox = room(&format!("{DARK}place light 10 6 radius=250 color=#ff4000 intensity=300\n"));
    sandbox.write("greens.hex", "0f380f\n306230\n8bac0f\n9bbc0f\n");
    let seen = picture_of(&sandbox, "--palette greens.hex", 300);
    let colors: HashSet<_> = (3..=12).flat_map(|number| column(&seen, number)).map(Rgb::to_u32).collect();
    assert!(
        colors.len() > 1 && colors.is_subset(&[0x0F380F, 0x306230, 0x8BAC0F, 0x9BBC0F].into()),
        "{colors:x?}"
    );
}

#[test]
fn calm_effects_have_no_flicker_and_no_lightning() {
    let storm = "lightning = { every = 120, index = 15, flash = { ticks = 200 } }";
    for (statements, file) in [(format!("{DARK}{} flicker=90", LAMP.trim()), ""), (DARK.into(), storm)] {
        let sandbox = room(&statements);
        sandbox.write("mod/effects/storm.toml", file);
        let changes = |calm| {
            column(&picture_with(calm, &sandbox, 5), 8) != column(&picture_with(calm, &sandbox, 90), 8)
        };
        assert_eq!([false, true].map(changes), [true, false], "{statements}");
    }
}

#[test]
fn a_mod_puts_effects_on_images_tiles_and_events_and_a_recording_does_not_mind() {
    let sandbox = room(&format!("{DARK}place decoration 5 6 image=block\nplace effect 17 6 name=Beacon\n"));
    sandbox.write("mod/images/block.png", square(2, Rgb::WHITE));
    let columns_lit_by = |effect: &str| {
        sandbox.write("mod/effects/mine.toml", format!("effects.beacon.light.radius = 60\n{effect}"));
        let seen = picture_of(&sandbox, "--mod mod", 30);
        [5, 9, 17].map(|number| brightness(&column(&seen, number)) > brightness(&column(&seen, 20)) + 20)
    };
    assert_eq!(columns_lit_by(""), [false, false, true]);
    assert_eq!(
        columns_lit_by("effects.it = { images = ['BLOCK 1'], light.radius = 60 }"),
        [true, false, true]
    );
    assert_eq!(columns_lit_by("effects.it = { at = [[272, 176]], light.radius = 60 }"), [false, true, true]);
    assert_eq!(columns_lit_by("palettes = ['fort']"), [false, false, false]);
    let on_pillar = "[effects.it]\ntiles = ['harbour_tiles 1']\nspacing = 64\n\
                     light = { radius = 60, offset = [-112, 96], shadows = false }";
    assert_eq!(columns_lit_by(on_pillar), [false, true, true]);

    sandbox.play("level.txt --mod mod --record before.replay", "30\n");
    let on_landing =
        "effects.it = { events = ['dust'], flash = { radius = 400, intensity = 300, ticks = 100 } }";
    sandbox.write("mod/effects/more.toml", on_landing);
    assert_eq!(warnings(&sandbox, "level.txt --mod mod --replay before.replay"), "");
    let after = |replay| {
        brightness(&column(&sandbox.picture(&format!("level.txt --mod mod {SMALL_PICTURE}"), replay), 3))
    };
    assert!(after("200\n30 jump\n40\n") > after("200\n30 jump\n200\n") + 30);
}

#[test]
fn a_tiled_map_places_effects_and_survives_another_program_s_lights() {
    let map = |ambient: &str, life: &str| {
        format!(
            r#"<map orientation="orthogonal" width="20" height="12" tilewidth="32" tileheight="32" backgroundcolor="808080">
            <properties><property name="ambient" type="color" value="{ambient}"/></properties>
            <objectgroup name="things">
              <object id="1" class="start" x="48" y="48"/>
              <object id="2" class="particles" x="128" y="100" width="64" height="150"><properties>
                <property name="count" value="900"/><property name="life" value="{life},90"/>
                <property name="velocity_x" value="0,0"/><property name="colors" value="15,15"/>
              </properties></object>
            </objectgroup></map>"#
        )
    };
    let sandbox = Sandbox::new();
    let brightness_in = |ambient, life| {
        sandbox.write("level.tmx", map(ambient, life));
        let seen = sandbox.picture(&format!("level.tmx {SMALL_PICTURE}"), "2\n");
        ([5, 9].map(|number| brightness(&column(&seen, number))), warnings(&sandbox, "level.tmx"))
    };
    let ([inside, outside], said) = brightness_in("#ffffffff", "60");
    assert!(inside > outside && said.is_empty(), "{said}");
    let ([inside, outside], said) = brightness_in("0.5", "long");
    assert!(
        inside == outside && said.contains("`0.5` is not a colour") && said.contains("object 2: `"),
        "{said}"
    );
}

#[test]
fn the_weather_is_there_on_the_first_tick_and_after_a_load() {
    let sandbox = room("weather rain\n");
    let drops =
        |options: &str| pixels_apart(&picture_of(&sandbox, options, 1), &picture_of(&room(""), "", 1), 0);
    let at_start = drops("");
    assert!(at_start > 2000, "{at_start}");

    sandbox.play("level.txt", "25\n1 quick-save\n1\n");
    let loaded = sandbox.picture(&format!("level.txt {SMALL_PICTURE}"), "100\n1 quick-load\n1\n");
    assert!(pixels_apart(&loaded, &picture(""), 0) > at_start * 3 / 4);
}

#[test]
fn a_mistake_names_its_file_its_line_and_its_key() {
    for (statement, cause) in [
        ("place light 3 3 radius=513", "`radius`: it must be a whole number from 1 to 512"),
        ("object L light colour=ffffff", "unknown field `colour`"),
        ("place particles 3 3 drag=200", "`drag` has 200"),
        ("place effect 3 3", "effect name=NAME"),
        ("ambient dark", "`dark` is not a colour"),
    ] {
        let said = room(statement).refusal("play level.txt --headless --ticks 1");
        assert!(["level.txt", "line 19", cause].iter().all(|part| said.contains(part)), "{said}");
    }
    let sandbox = room("");
    sandbox.write("mod/effects/mine.toml", "[effects.it]\n\nlines = { sway = 33 }");
    let said = sandbox.refusal("play level.txt --mod mod --headless --ticks 1");
    assert!(["mine.toml", "line 3", "`sway`"].iter().all(|part| said.contains(part)), "{said}");
}

#[test]
fn what_cannot_show_is_remarked_on() {
    let sandbox = room("place effect 3 3 name=torc\nplace effect 4 4 name=water\n");
    let file = "[effects.it]\nimages = ['torch 99']\nevents = ['bang']\nhalo = { index = 1, radius = 9, opacity = 9 }";
    sandbox.write("mod/effects/mine.toml", file);
    sandbox.write("mod/effects/other.toml", "palettes = ['cavs']");
    let said = warnings(&sandbox, "level.txt --mod mod");
    for remark in [
        "did you mean `torch`?",
        "`lines` need a width and a height",
        "no such frames of `torch`",
        "no effect `bang`",
        "`events` start only",
        "did you mean `caves`?",
    ] {
        assert!(said.contains(remark), "{remark}: {said}");
    }
}

#[test]
fn a_crowd_of_effects_gets_a_warning_and_fails_no_frame() {
    let crowd = "place light 5 5 radius=8\nplace lines 5 6 tint_amount=50 reflection=9\n".repeat(5000);
    let sandbox = room(&crowd);
    let said = warnings(&sandbox, "level.txt");
    assert!(said.contains("more than 1024 lights") && said.contains("more than 64 boxes"), "{said}");
    assert_ne!(column(&picture_of(&sandbox, "", 30), 5), column(&picture(""), 5));
}

#[test]
fn a_full_lit_plane_is_one_tile_map_with_the_pixels_of_its_sprites() {
    let sandbox = Sandbox::new();
    let row = format!("{}\n", ":".repeat(100));
    let grid = format!("{}:@{}{}", row.repeat(40), &row[2..], row.repeat(20));
    let tiles = "tileset rope 8\ntile : clear frames=1 layer=back fills";
    sandbox.write("level.txt", format!("palette harbour\n{tiles}\ngrid\n{grid}end\n"));
    let cells = Vec::from_iter((0..160 * 120).map(|cell| (1 + cell * 7 % 61).to_string())).join(",");
    let map = format!(
        r#"<map orientation="orthogonal" width="160" height="120" tilewidth="8" tileheight="8">
        <tileset firstgid="1" name="t" tilewidth="8" tileheight="8" tilecount="1280" columns="64">
          <image source="t.png" width="512" height="160"/></tileset>
        <layer name="wall" width="160" height="120"><data encoding="csv">{cells}</data></layer>
        <objectgroup name="things"><object id="1" class="start" x="611" y="205"/></objectgroup></map>"#
    );
    sandbox.write("level.tmx", map);
    sandbox.write(
        "t.png",
        std::fs::read(in_repository("assets/saltwind/images/harbour_tiles.32x32.png")).unwrap(),
    );

    for level in ["level.txt", "level.tmx"] {
        // With every index glowing, the dark changes no pixel.
        let [(as_sprites, sprites), (as_map, map)] = ["#ffffff", "#202020"].map(|ambient| {
            sandbox.write("mod/effects/all.toml", format!("ambient = '{ambient}'\nglowing = [[0, 255]]"));
            frame_of(level, true, &sandbox, 5)
        });
        assert_eq!(pixels_apart(&as_sprites, &as_map, 0), 0, "{level}");
        assert!(map.sprites + 3000 < sprites.sprites, "{level}: {map:?} and {sprites:?}");
    }
}

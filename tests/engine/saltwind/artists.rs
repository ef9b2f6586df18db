//! Aseprite files, GIFs and Deluxe Paint pictures as a mod's art.

use palcade::Rgb;
use palcade::internal::import::{self, Location};
use palcade::internal::rpg::content::GameStyle;

use super::{SMALL_PICTURE, count, square, warnings, with_level};
use crate::support::program::Sandbox;
use crate::support::{art, encode};

const CLAW: &str = "claw --level 1 --classic --renderer software --size 640x480 --mod mod";
/// These are in the palette of the tests' own Claw, and nothing of its own is drawn in them.
const COLORS: [Rgb; 3] = [Rgb(252, 126, 63), Rgb(248, 124, 62), Rgb(244, 122, 61)];
const SIDE: u16 = 20;
const AREA: usize = (SIDE * SIDE) as usize;

/// A square in each colour, for half a second each.
fn aseprite(colors: &[Rgb], tags: &[(&str, [u16; 2], u8, u16)]) -> Vec<u8> {
    let table =
        Vec::from_iter([Rgb::BLACK].iter().chain(colors).map(|color| [color.0, color.1, color.2, 255]));
    let mut frames = Vec::from_iter(
        (1..=colors.len() as u8).map(|index| (500, vec![art::cel(0, [0, 0], [SIDE; 2], &[index; AREA])])),
    );
    let start =
        [art::palette(table.len() as u16, 0, &table), art::layer("a", [1, 0, 0, 0, 255]), art::tags(tags)];
    frames[0].1.splice(..0, start);
    art::aseprite([SIDE; 2], 8, &frames)
}

fn gif(colors: &[Rgb]) -> Vec<u8> {
    let frame = |index| gif::Frame {
        delay: 50,
        ..gif::Frame::from_indexed_pixels(SIDE, SIDE, [index; AREA], Some(3))
    };
    let table = [bytemuck::cast_slice(colors), &[0; 12]].concat();
    art::gif([SIDE; 2], &table, &Vec::from_iter((0..colors.len() as u8).map(frame)))
}

fn lbm(color: Rgb) -> Vec<u8> {
    let table = [0, 0, 0, 0, 0, 0, color.0, color.1, color.2];
    art::lbm("PBM ", [SIDE as u8; 2], [8, 2, 0], &[("CMAP", &table), ("BODY", &[2; AREA])])
}

/// Which of the colours fill a square at a tick.
fn shown(sandbox: &Sandbox, game: &str, colors: &[Rgb], tick: u32) -> Vec<usize> {
    let picture = sandbox.picture(game, &format!("{tick}\n"));
    (0..colors.len()).filter(|&place| count(&picture, colors[place]) >= AREA).collect()
}

#[test]
fn each_format_replaces_one_of_claw_s_frames_without_a_warning() {
    for (extension, file) in
        [("aseprite", aseprite(&COLORS[..1], &[])), ("gif", gif(&COLORS[..1])), ("lbm", lbm(COLORS[0]))]
    {
        let sandbox = Sandbox::new();
        sandbox.write(&format!("mod/CLAW/IMAGES/FRAME001.{extension}"), file);
        assert_eq!(shown(&sandbox, CLAW, &COLORS, 1), [0], "{extension}");
        assert!(!warnings(&sandbox, CLAW).contains("FRAME001"), "{extension}");
    }
}

#[test]
fn an_exported_picture_wins_over_its_source() {
    for (source, exported) in [
        ("CLAW/IMAGES/FRAME001.aseprite", "CLAW/IMAGES/FRAME001.png"),
        ("LEVEL1/IMAGES/TORCH.aseprite", "LEVEL1/IMAGES/TORCH.20x20.png"),
        ("LEVEL1/IMAGES/TORCH.aseprite", "LEVEL1/IMAGES/TORCH/1.png"),
        ("LEVEL1/IMAGES/TORCH/torch.aseprite", "LEVEL1/IMAGES/TORCH/1.png"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write(&format!("mod/{source}"), aseprite(&COLORS[1..], &[]));
        sandbox.write(&format!("mod/{exported}"), square(SIDE.into(), COLORS[0]));
        assert_eq!(shown(&sandbox, CLAW, &COLORS, 1), [0], "{source}");
        assert!(!warnings(&sandbox, CLAW).contains("not read"), "{source}");
    }
}

/// Colours that a mod's palette brings into Saltwind.
const BRIGHT: [Rgb; 3] = [Rgb(255, 0, 1), Rgb(0, 255, 1), Rgb(1, 0, 255)];

/// The frames that a decoration shows in each of four half seconds.
fn played(animation: &str, files: &[(&str, Vec<u8>)]) -> Vec<usize> {
    let legend = format!("object x animated image=things_lamp animation={animation}");
    let sandbox = with_level(&legend, &["....", "...x", "@...", "####"]);
    let colors = (0..256_usize).map(|index| BRIGHT.get(index.wrapping_sub(100)).copied().unwrap_or_default());
    sandbox.write("mod/palettes/harbour.hex", String::from_iter(colors.map(|color| format!("{color}\n"))));
    for (path, bytes) in files {
        sandbox.write(&format!("mod/{path}"), bytes);
    }
    let game = format!("level.txt {SMALL_PICTURE} --classic --mod mod");
    [25, 45, 75, 105].into_iter().flat_map(|tick| shown(&sandbox, &game, &BRIGHT, tick)).collect()
}

#[test]
fn a_file_s_frames_and_tags_are_animations_unless_text_says_otherwise() {
    let tagged = (
        "images/things/lamp.aseprite",
        aseprite(&BRIGHT, &[("Swing", [0, 2], 2, 0), ("die out", [1, 2], 1, 1)]),
    );
    let alone = std::slice::from_ref(&tagged);
    assert_eq!(played("things_lamp", &[("images/things/lamp.gif", gif(&BRIGHT))]), [0, 1, 2, 0]);
    assert_eq!(played("things_lamp_swing", alone), [0, 1, 2, 1]);
    assert_eq!(played("things_lamp_die_out", alone), [2, 1, 1, 1]);
    assert_eq!(
        played("things_lamp_swing", &[tagged, ("animations/things_lamp.txt", "swing: 3".into())]),
        [2; 4]
    );
}

#[test]
fn a_tag_that_will_not_play_is_told() {
    let tags = [("walk", [0, 1], 0, 0), ("Tag", [0, 0], 0, 0), ("Tag", [1, 1], 0, 0)];
    let sandbox = Sandbox::new();
    sandbox.write("mod/images/hero.aseprite", aseprite(&BRIGHT, &tags));
    sandbox.write("mod/images/coin.10x10.aseprite", aseprite(&BRIGHT, &tags));
    let said = || warnings(&sandbox, "saltwind --level 1 --mod mod");
    let overruled = "its `hero_walk` is played, and not the mod's tag";
    let first = said();
    for warning in [overruled, "its tag `Tag` replaces an earlier one", "its tags are left out"] {
        assert!(first.contains(warning), "{first}");
    }
    sandbox.write("mod/animations/hero.txt", "walk: 1-2");
    assert!(!said().contains(overruled));
}

#[test]
fn an_animation_in_a_pid_s_place_stands_where_one_frame_would() {
    let picture = |frame_count: usize, offset_x: u8| {
        const OFFSET_X_AT: usize = 16;
        let mut pid = encode::pid(8, 8, |_, _| 1);
        pid[OFFSET_X_AT] = offset_x;
        let sandbox = Sandbox::new();
        sandbox.write("under/CLAW/IMAGES/FRAME001.pid", pid);
        sandbox.write("mod/CLAW/IMAGES/FRAME001.gif", gif(&COLORS[..frame_count]));
        sandbox.picture(&CLAW.replace("--mod", "--mod under --mod"), "1\n").pixels
    };
    let animated = picture(3, 9);
    assert!(animated == picture(1, 9));
    assert!(animated != picture(3, 0));
}

fn qingya_style(sandbox: &Sandbox) -> GameStyle {
    let location = Location { mods: vec![sandbox.path("mod")], ..Location::at("qingya") };
    import::open_rpg(&location).unwrap().unwrap().content().style.clone()
}

#[test]
fn an_rpg_s_sheet_may_be_an_animation() {
    let sandbox = Sandbox::new();
    let frames = |sandbox: &Sandbox| qingya_style(sandbox).clouds.len;
    sandbox.write("mod/images/mist.gif", gif(&BRIGHT));
    assert_eq!(frames(&sandbox), 3);
    sandbox.write("mod/images/mist.aseprite", aseprite(&BRIGHT[..2], &[]));
    assert_eq!(frames(&sandbox), 2);
    sandbox.write("mod/images/mist.png", square(8, BRIGHT[0]));
    assert_eq!(frames(&sandbox), 1);
}

#[test]
fn a_long_recording_among_a_mod_s_pictures_does_not_stop_the_game() {
    let frames = vec![gif::Frame::from_indexed_pixels(1, 1, [0], None); 200];
    let sandbox = Sandbox::new();
    sandbox.write("mod/images/preview.gif", art::gif([1920, 1080], &[0; 6], &frames));
    let said = warnings(&sandbox, "saltwind --level 1 --mod mod");
    assert!(said.contains("preview.gif: the number of pixels in all its frames is 414720000"), "{said}");
    assert!(qingya_style(&sandbox).clouds.len > 0);
}

#[test]
fn a_wrong_cycle_in_a_mod_s_palette_is_told_in_both_genres() {
    for (game, palette) in [("saltwind", "harbour"), ("qingya", "main")] {
        let sandbox = Sandbox::new();
        sandbox.write(&format!("mod/palettes/{palette}.hex"), "# cycle 1-4 7 backward\n102030\n");
        let said =
            sandbox.run(&format!("check {game} --mod mod --json"), "").remove(0)["warnings"].to_string();
        assert!(said.contains("a cycle is left out: line 1: unknown word `backward`"), "{said}");
    }
}

#[test]
fn an_rpg_s_manifest_has_cycles_as_lists_or_as_text() {
    let sandbox = Sandbox::new();
    let with_cycle = |cycle: &str| {
        let manifest = include_str!("../../../assets/qingya/rpg.toml").replace("[248, 251, 8]", cycle);
        sandbox.write("mod/rpg.toml", manifest);
    };
    with_cycle("'248-251 7.5 backwards blend'");
    let cycles = Vec::from_iter(qingya_style(&sandbox).cycles.iter().map(ToString::to_string));
    assert_eq!(cycles, ["240-247 8", "248-251 7.5 backwards blend", "252-255 8"]);
    with_cycle("[251, 248, 8]");
    let said = sandbox.run("check qingya --mod mod --json", "").remove(0)["warnings"].to_string();
    assert!(said.contains("rpg.toml") && said.contains("its first index is above its last"), "{said}");
    for (wrong, message) in
        [("'248-251 8 bland'", "did you mean `blend`?"), ("[248, 251]", "expected a cycle such as")]
    {
        with_cycle(wrong);
        let said = String::from_utf8(sandbox.attempt("check qingya --mod mod", "").stderr).unwrap();
        assert!(said.contains("rpg.toml") && said.contains(message), "{said}");
    }
}

#[test]
fn inspect_shows_frames_tags_and_cycles() {
    let sandbox = Sandbox::new();
    sandbox.write("a.ase", aseprite(&BRIGHT, &[("walk", [1, 2], 1, 0)]));
    sandbox.write("b.hex", "# cycle 0-1 7.5 blend\n102030\n405060\n");
    let [picture, palette] = &sandbox.run("inspect a.ase b.hex --json", "")[..] else { panic!() };
    assert_eq!(picture["durations"].to_string(), "[500,500,500]");
    assert_eq!(picture["tags"][0]["frames"].to_string(), "[2,3]");
    assert_eq!(picture["colors"][1], "ff0001");
    assert_eq!(palette["cycles"][0]["text"], "0-1 7.5 blend");
}

//! `--export`, run as a user runs it.

use std::fs;

use palcade::Rgb;
use palcade::glam::uvec2;
use palcade::internal::formats::{Bitmap, Pixels, picture, png};

use super::{BLUE, GREEN, RED, TABLE, aseprite, colors_of, indexed_png, lbm};
use crate::support::encode;
use crate::support::program::Sandbox;

/// Its colours, and its milliseconds.
type Frame = (Vec<Option<Rgb>>, u128);

/// Also returns the warnings.
fn exported(sandbox: &Sandbox, arguments: &str, output: &str) -> (Vec<Frame>, String) {
    let run = sandbox.attempt(&format!("view {arguments} --export {output}"), "");
    let warnings = String::from_utf8(run.stderr).unwrap();
    assert!(run.status.success(), "{warnings}");
    let mut document = picture::parse_document(&fs::read(sandbox.path(output)).unwrap()).unwrap();
    let frames = (0..document.frame_count())
        .map(|frame| (colors_of(&document.frame(frame).unwrap()), document.durations[frame].as_millis()));
    (frames.collect(), warnings)
}

fn reds(frame: &[Option<Rgb>]) -> Vec<u8> {
    frame.iter().map(|color| color.unwrap().0).collect()
}

#[test]
fn an_indexed_picture_keeps_its_table_its_indices_and_its_transparency() {
    let sandbox = Sandbox::new();
    sandbox.write("in.png", indexed_png(2, &[0, 1, 4, 3]));
    for output in ["out.png", "out.gif"] {
        assert_eq!(exported(&sandbox, "in.png", output).0[0].0, [None, Some(RED), Some(RED), Some(BLUE)]);
    }
    let written = picture::parse(&fs::read(sandbox.path("out.png")).unwrap()).unwrap();
    let Pixels::Indexed { indices, colors } = written.pixels else { panic!("it is in true colour") };
    assert_eq!((indices, colors), (vec![0, 1, 4, 3], TABLE.into()));
}

#[test]
fn an_animation_keeps_its_durations_and_a_tag_its_direction() {
    let sandbox = Sandbox::new();
    sandbox.write("hero.aseprite", aseprite(0));
    let frame = |color, millis| (vec![Some(color), None], millis);
    let all = vec![frame(RED, 100), frame(GREEN, 250), frame(BLUE, 50)];
    assert_eq!(exported(&sandbox, "hero.aseprite", "out.gif"), (all, String::new()));
    assert_eq!(
        exported(&sandbox, "hero.aseprite --tag Back", "out.gif").0,
        [frame(BLUE, 50), frame(GREEN, 250)]
    );
    assert!(exported(&sandbox, "hero.aseprite --fps 5", "out.gif").1.contains("--fps changes only"));
    assert_eq!(
        sandbox.refusal("view hero.aseprite --tag run --export out.gif"),
        "palcade: hero.aseprite: it has no tag `run`, only back"
    );
}

#[test]
fn a_sheet_is_cut_by_its_name_or_by_an_option() {
    let sandbox = Sandbox::new();
    sandbox.write("coin.1x1.png", indexed_png(2, &[1, 0, 3, 0]));
    let frames = [Some(RED), None, Some(BLUE)].map(|color| (vec![color], 100));
    assert_eq!(exported(&sandbox, "coin.1x1.png", "out.gif").0, frames);
    let rows = [RED, BLUE].map(|color| (vec![Some(color), None], 250));
    assert_eq!(exported(&sandbox, "coin.1x1.png --frame-size 2x1 --fps 4", "out.gif").0, rows);
    assert!(
        sandbox.refusal("view coin.1x1.png --frame-size 3x1 --export out.gif").ends_with("a frame of 3x1")
    );
}

#[test]
fn what_stands_still_does_not_shimmer_in_a_loop_of_too_many_colours() {
    const STILL: u32 = 30 * 20;
    let frame = |tint: u32| {
        (0..30 * 30).map(move |at| Rgb::from_u32(at * 18_181 + if at < STILL { 0 } else { tint }))
    };
    let pixels = Pixels::True(frame(0).chain(frame(0x4040)).collect());
    let sheet = Bitmap { size: uvec2(30, 60), bits_per_pixel: 24, pixels, alpha: None };
    let sandbox = Sandbox::new();
    sandbox.write("rich.30x30.png", png::encode_bitmap(&sheet).unwrap());

    let (frames, warnings) = exported(&sandbox, "rich.30x30.png", "out.gif");
    let [first, second] = [0, 1].map(|frame| frames[frame].0.split_at(STILL as usize));
    assert!(first.0 == second.0 && first.1 != second.1);
    assert!(warnings.contains("more colours than a GIF"), "{warnings}");
}

#[test]
fn cycles_loop_over_their_common_period_with_a_frame_for_each_step() {
    const FIVE_A_SECOND: u16 = 1365;
    let sandbox = Sandbox::new();
    sandbox.write("two.lbm", lbm(&[(FIVE_A_SECOND, 0, 2), (FIVE_A_SECOND, 4, 5)]));
    let (frames, warnings) = exported(&sandbox, "two.lbm", "out.gif");
    let steps = Vec::from_iter(frames.iter().map(|(colors, _)| reds(colors)));
    assert_eq!(steps[..4], [[0, 1, 2, 3, 4, 5], [2, 0, 1, 3, 5, 4], [1, 2, 0, 3, 4, 5], [0, 1, 2, 3, 5, 4]]);
    assert_eq!((Vec::from_iter(frames.iter().map(|frame| frame.1)), warnings), (vec![200; 6], String::new()));

    sandbox.write("fast.lbm", lbm(&[(16384, 0, 5)]));
    let (frames, warnings) = exported(&sandbox, "fast.lbm", "out.gif");
    assert_eq!(Vec::from_iter(frames.iter().map(|(colors, _)| reds(colors)[0])), [0, 5, 4, 3, 2, 1]);
    assert!(warnings.contains("steps under 0.02 s"), "{warnings}");
}

#[test]
fn a_pid_takes_the_palette_that_is_given_or_else_its_level_s() {
    let sandbox = Sandbox::new();
    let pid = "LEVEL2/IMAGES/RAT/FRAME001.PID";
    sandbox.write(pid, encode::pid(1, 1, |_, _| 1));
    let color_with = |options: &str| {
        let (frames, warnings) = exported(&sandbox, &format!("{pid} {options}"), "out.png");
        (frames[0].0[0].unwrap(), warnings.contains("it has no palette"))
    };
    assert_eq!(color_with(""), (Rgb(1, 1, 1), true));
    sandbox.write("LEVEL2/PALETTES/MAIN.PAL", [200, 30, 20].repeat(256));
    assert_eq!(color_with(""), (RED, false));
    sandbox.write("mine.hex", format!("000000\n{GREEN}\n"));
    assert_eq!(color_with("--palette mine.hex"), (GREEN, false));
}

#[test]
fn animated_tiles_make_a_map_s_loop_and_none_of_its_files_is_overwritten() {
    let sandbox = Sandbox::new();
    let tiles = indexed_png(3, &[1, 2, 3]);
    sandbox.write("art/tiles.png", &tiles);
    sandbox.write(
        "art/set.tsx",
        "<tileset tilewidth='1' tileheight='1'><image source='tiles.png'/><tile id='0'><animation>\
         <frame tileid='1' duration='100'/><frame tileid='0' duration='300'/></animation></tile></tileset>",
    );
    sandbox.write(
        "map.tmj",
        r#"{"orientation": "orthogonal", "width": 2, "height": 1, "tilewidth": 1, "tileheight": 1,
            "tilesets": [{"firstgid": 1, "source": "art/set.tsx"}],
            "layers": [{"type": "tilelayer", "name": "Ground", "width": 2, "height": 1, "data": [1, 3]}]}"#,
    );
    let frames = [(GREEN, 100), (RED, 300)].map(|(color, millis)| (vec![Some(color), Some(BLUE)], millis));
    assert_eq!(exported(&sandbox, "map.tmj", "out.gif").0, frames);

    for input in ["map.tmj", "art/tiles.png"] {
        assert!(sandbox.refusal(&format!("view {input} --export art/tiles.png")).contains("it is an input"));
    }
    assert_eq!(fs::read(sandbox.path("art/tiles.png")).unwrap(), tiles);
    assert_eq!(sandbox.attempt("view map.tmj --export out.jpg", "").status.code(), Some(2));

    fs::remove_file(sandbox.path("art/tiles.png")).unwrap();
    assert_eq!(
        sandbox.refusal("view map.tmj --export new.png"),
        "palcade: map.tmj: layer `Ground`: its picture art/tiles.png is missing"
    );
    assert!(!sandbox.path("new.png").exists());
}

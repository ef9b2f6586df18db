//! Fitting to the palette, sheets and animations.

use std::f32::consts::FRAC_PI_2;

use glam::vec2;

use super::*;
use crate::base::{IndexedImage, Transparency, colors};
use crate::formats::picture::tests::{patches, write};

fn fitted(palette: Palette, file: Vec<u8>) -> (Vec<Option<u8>>, Vec<String>) {
    let mut assets = open([("a.png", file)]);
    assets.set_palette(palette);
    let image = *assets.image("a.png").unwrap();
    (indices(&mut assets, image), notices(&mut assets))
}

#[test]
fn index_zero_is_a_colour_like_any_other() {
    let (drawn, remarks) = fitted(Palette::new(&[RED, GREEN]), row(&[Some(RED), None, Some(GREEN)]));
    assert_eq!(drawn, [Some(0), None, Some(1)]);
    assert!(remarks.is_empty(), "{remarks:?}");
}

#[test]
fn all_256_indices_can_be_in_a_picture_with_holes() {
    let palette = Palette::from_fn(|index| Rgb(index, 9, 9));
    let file = row(&Vec::from_iter(palette.colors().iter().copied().map(Some).chain([None])));
    assert_eq!(fitted(palette, file).0, Vec::from_iter((0..=255).map(Some).chain([None])));
}

#[test]
fn padding_is_never_matched_and_a_last_black_is() {
    let black = || row(&[Some(Rgb::BLACK)]);
    let (drawn, remarks) = fitted(Palette::new(&[Rgb::WHITE, Rgb(15, 56, 15)]), black());
    assert_eq!(drawn, [Some(1)]);
    assert_eq!(remarks, ["a.png: 1 of its colours are not in the palette, and became the nearest that are"]);
    assert_eq!(fitted(Palette::new(&[Rgb::WHITE, GREEN, Rgb::BLACK]), black()), (vec![Some(2)], vec![]));
}

#[test]
fn a_file_s_padding_is_no_colour_either_but_a_listed_black_is() {
    let padded = |colors| bytemuck::cast_slice(Palette::new(colors).colors()).to_vec();
    let no_black = IndexedImage::new(uvec2(3, 1), vec![0, 1, 9], Transparency::Key(9));
    let mut assets = open([
        ("first.act", padded(&[Rgb::BLACK, GREEN])),
        ("padded.act", padded(&[RED, GREEN])),
        ("short.pal", padded(&[RED, GREEN])[..48].into()),
        ("counted.act", [padded(&[RED, GREEN]), vec![0, 4, 0xFF, 0xFF]].concat()),
        ("two.hex", b"ffffff\n000000\n".into()),
        ("three.hex", b"ffffff\n000000\n000000\n".into()),
        ("unused.png", png::encode_indexed(&no_black, &Palette::new(&[RED, GREEN])).unwrap()),
    ]);
    for (path, count) in [
        ("first.act", 2),
        ("padded.act", 2),
        ("short.pal", 2),
        ("counted.act", 3),
        ("two.hex", 2),
        ("three.hex", 2),
        ("unused.png", 2),
    ] {
        assert_eq!(assets.palette(path).unwrap().color_count(), count, "{path}");
    }
}

#[test]
fn a_picture_that_is_its_own_palette_keeps_a_last_black() {
    let image = IndexedImage::new(uvec2(2, 1), vec![0, 1], Transparency::Key(9));
    let table = Palette::from_fn(|index| if index == 0 { Rgb::WHITE } else { Rgb::BLACK });
    let mut assets = open([("art.png", png::encode_indexed(&image, &table).unwrap())]);
    assets.use_palette("art.png").unwrap();
    let art = *assets.image("art.png").unwrap();
    assert_eq!(indices(&mut assets, art), [Some(0), Some(1)]);
}

#[test]
fn a_still_picture_as_frames_is_remarked_on() {
    let mut assets = open([("hero_1x1.png", row(&[Some(RED); 2]))]);
    assets.set_palette(Palette::new(&[RED]));
    let is_told = |assets: &mut Assets| {
        notices(assets)
            .iter()
            .any(|remark| remark.contains(".16x16.") && remark.contains("`sheet_with_size`"))
    };
    assets.sheet_with_size("hero_1x1.png", uvec2(2, 1)).unwrap();
    assert!(!is_told(&mut assets));
    assets.sheet("hero_1x1.png").unwrap();
    assert!(is_told(&mut assets));
    assets.whole_animation("hero_1x1.png").unwrap();
    assert!(is_told(&mut assets));
}

#[test]
fn an_indexed_picture_in_the_game_s_palette_keeps_its_indices() {
    let image = IndexedImage::new(uvec2(4, 1), vec![0, 2, 3, 1], Transparency::Key(1));
    let game = Palette::new(&[RED, GREEN, RED, RED]);
    let widened_otherwise = Palette::new(&[Rgb(202, 28, 28); 4]);
    for table in [&game, &widened_otherwise] {
        let file = png::encode_indexed(&image, table).unwrap();
        assert_eq!(fitted(game.clone(), file), (vec![Some(0), Some(2), Some(3), None], vec![]));
    }
    let file = png::encode_indexed(&image, &Palette::new(&[GREEN, BLUE, RED, GREEN])).unwrap();
    assert_eq!(fitted(game, file).0, [Some(1), Some(2), Some(1), None]);
}

#[test]
fn a_palette_that_is_chosen_late_refits_what_is_loaded_and_drops_its_remarks() {
    let mut assets =
        open([("p.hex", PALETTE.into()), ("a.png", row(&[Some(Rgb::WHITE)])), ("b.png", row(&[Some(BLUE)]))]);
    let white = assets.image("a.png").unwrap();
    let blue = assets.image("b.png").unwrap();
    assert_eq!(indices(&mut assets, *white), [Some(colors::WHITE)]);

    assets.palette("p.hex").unwrap();
    assert_eq!(*assets.current_palette(), Palette::standard());
    assets.use_palette("p.hex").unwrap();
    assert_eq!(indices(&mut assets, *blue), [Some(2)]);
    assert_eq!(
        notices(&mut assets),
        ["a.png: 1 of its colours are not in the palette, and became the nearest that are"]
    );

    let fitted = *blue;
    assets.use_palette("p.hex").unwrap();
    assert_eq!(*blue, fitted);
}

#[test]
fn an_image_is_centred_and_turned_about_its_centre() {
    let mut assets = open([("p.hex", PALETTE.into()), ("a.png", row(&[Some(RED), Some(GREEN), Some(BLUE)]))]);
    assets.use_palette("p.hex").unwrap();
    let image = assets.image("a.png").unwrap();
    let all = [Some(0), Some(1), Some(2)];
    assert_eq!(indices_in(&mut assets, uvec2(3, 1), |out| out.sprite(image.centered(vec2(1.5, 0.5)))), all);
    // It is the upright image that keeps to the grid.
    let (sprite, transform) = image.turned(vec2(0.5, 1.5), FRAC_PI_2);
    assert_eq!(indices_in(&mut assets, uvec2(1, 3), |out| out.transformed(sprite, transform)), all);
}

#[test]
fn a_grid_is_cut_in_reading_order_up_to_its_last_frame() {
    let cells = [Some(RED), None, Some(GREEN), Some(BLUE), None, None];
    let file = picture(uvec2(6, 2), |x, y| cells[(y * 3 + x / 2) as usize].filter(|_| x % 2 == 1));
    let mut assets = open([("p.hex", PALETTE.into()), ("a.2x1.png", file)]);
    assets.use_palette("p.hex").unwrap();
    let sheet = assets.sheet("a.2x1.png").unwrap();
    assert_eq!(sheet.frames().len(), 4);
    let frames = [0, 1, 2, 3, 4].map(|number| indices(&mut assets, sheet.frame(number)));
    assert_eq!(frames, [[None, Some(0)], [None; 2], [None, Some(1)], [None, Some(2)], [None; 2]]);
    assert_eq!(sheet.looped(6), sheet.frame(2));
    assert_eq!(notices(&mut assets), ["a.2x1.png: frame 4 was asked for, and it has 4, counted from 0"]);

    assert_eq!(assets.sheet_with_size("a.2x1.png", uvec2(4, 2)).unwrap().frames().len(), 1);
    let remark = "a.2x1.png: it is 6x2, and its frames are 4x2: 6 is no multiple of 4, so take out any margins and gaps";
    assert_eq!(notices(&mut assets), [remark]);
    let error = assets.sheet_with_size("a.2x1.png", uvec2(0, 9)).unwrap_err();
    assert_eq!(error.to_string(), "a.2x1.png: it is 6x2, and its frames are 0x9: there is no room for one");
}

#[test]
fn a_gif_and_an_animated_png_have_frames_and_timing() {
    let frame = |index, delay| gif::Frame {
        width: 1,
        height: 1,
        buffer: vec![index].into(),
        delay,
        ..Default::default()
    };
    let gif = write::gif([1, 1], bytemuck::cast_slice(&[BLUE, RED]), &[frame(0, 10), frame(1, 5)]);
    let mut assets =
        open([("p.hex", PALETTE.into()), ("a.gif", gif), ("b.png", patches::animated_png(false))]);
    assets.use_palette("p.hex").unwrap();
    let animation = assets.whole_animation("a.gif").unwrap();
    let shown = [0, 5, 6, 8, 9].map(|ticks| indices(&mut assets, animation.at(ticks))[0].unwrap());
    assert_eq!(shown, [2, 2, 0, 0, 2]);
    assert_eq!(animation.duration_ticks(), 9);
    assert!(animation.once(8).is_some() && animation.once(9).is_none());

    assert_eq!(assets.sheet("b.png").unwrap().frames().len(), 3);
    assert!(notices(&mut assets).iter().any(|remark| remark.starts_with("b.png: it is partly transparent")));
}

/// Frames of red, green and blue, each of six ticks.
fn tagged() -> Assets {
    let tags = [
        ("fly", [0, 2], 0, 0),
        ("back", [1, 2], 1, 0),
        ("bob", [0, 2], 2, 0),
        ("twice", [0, 1], 0, 2),
        ("hop", [0, 2], 2, 2),
    ];
    let mut frames = [RED, GREEN, BLUE]
        .map(|Rgb(red, green, blue)| (100, vec![write::cel(0, [0, 0], [1, 1], &[red, green, blue, 255])]));
    frames[0].1.splice(..0, [write::layer("ship", [1, 0, 0, 0, 255]), write::tags(&tags)]);
    let mut assets =
        open([("p.hex", PALETTE.into()), ("ship.aseprite", write::aseprite([1, 1], 32, &frames))]);
    assets.use_palette("p.hex").unwrap();
    assets
}

#[test]
fn a_tag_plays_in_its_direction_and_as_often_as_it_says() {
    let mut assets = tagged();
    for (tag, frames, duration) in [
        ("fly", [0, 1, 2, 0, 1, 2, 0], 18),
        ("back", [2, 1, 2, 1, 2, 1, 2], 12),
        ("bob", [0, 1, 2, 1, 0, 1, 2], 24),
        ("twice", [0, 1, 0, 1, 1, 1, 1], 24),
        ("hop", [0, 1, 2, 1, 0, 0, 0], 30),
    ] {
        let animation = assets.animation("ship.aseprite", tag).unwrap();
        let shown =
            std::array::from_fn(|step| indices(&mut assets, animation.at(6 * step as u32))[0].unwrap());
        assert_eq!((shown, animation.duration_ticks()), (frames, duration), "{tag}");
    }
}

#[test]
fn a_missing_tag_s_error_says_which_there_are() {
    let mut assets = tagged();
    let mut error = |tag| assets.animation("ship.aseprite", tag).unwrap_err().to_string();
    assert_eq!(error("Fly"), "ship.aseprite: unknown tag `Fly`; did you mean `fly`?");
    assert_eq!(
        error("explode"),
        "ship.aseprite: unknown tag `explode`; it has `back`, `bob`, `fly`, `hop`, `twice`"
    );
}

#[test]
fn part_of_a_sheet_loops_and_a_frame_that_it_lacks_is_told_once() {
    let strip = IndexedImage::new(uvec2(4, 1), vec![0, 1, 0, 1], Transparency::Key(9));
    let mut assets =
        open([("walk.1x1.png", png::encode_indexed(&strip, &Palette::new(&[RED, GREEN])).unwrap())]);
    assets.set_palette(Palette::new(&[RED, GREEN]));
    let sheet = assets.sheet("walk.1x1.png").unwrap();
    assert_eq!(
        [0, 1, 2].map(|step| sheet.looped_in(1..3, step)),
        [1, 2, 1].map(|number| sheet.frame(number))
    );
    assert!(notices(&mut assets).is_empty());

    assert_eq!(sheet.frame(4), sheet.frame(99));
    assert_eq!(notices(&mut assets), ["walk.1x1.png: frame 4 was asked for, and it has 4, counted from 0"]);
}

//! A picture is shown in its own colours, with its own transparency, whatever its table, depth or format.

use std::collections::BTreeSet;
use std::fs;

use palcade::internal::formats::palette;
use palcade::{Rgb, Screenshot};
use png::{BitDepth, ColorType};

use super::{SMALL_PICTURE, count, in_repository, square, warnings, with_level};
use crate::support::program::Sandbox;
use crate::support::{claw, encode};

const SIDE: usize = 16;
const KEY: [u8; 3] = [255, 0, 255];
/// Indices 36 and 53 of Saltwind's palettes.
const RED: [u8; 3] = [210, 57, 57];
const YELLOW: [u8; 3] = [248, 208, 70];
const GEM: &str = "level.txt --renderer software --size 640x360";

/// A row for each of these: a clear rim, a red top and a yellow bottom.
fn rows<T: Copy>([clear, top, bottom]: [T; 3]) -> Vec<Vec<T>> {
    let pixel = |x: usize, y: usize| match y {
        _ if !(2..SIDE - 2).contains(&x) => clear,
        ..5 => top,
        _ => bottom,
    };
    (0..SIDE).map(|y| (0..SIDE).map(|x| pixel(x, y)).collect()).collect()
}

fn packed(row: &[u8], bits: usize) -> Vec<u8> {
    row.chunks(8 / bits)
        .map(|byte| byte.iter().fold(0, |all, &index| all << bits | u16::from(index)) as u8)
        .collect()
}

fn png(color: ColorType, depth: BitDepth, table: &[u8], transparency: &[u8], bytes: &[u8]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, SIDE as u32, SIDE as u32);
    encoder.set_color(color);
    encoder.set_depth(depth);
    if !table.is_empty() {
        encoder.set_palette(table);
    }
    if !transparency.is_empty() {
        encoder.set_trns(transparency);
    }
    encoder.write_header().unwrap().write_image_data(bytes).unwrap();
    file
}

fn indexed_png(indices: [u8; 3], depth: BitDepth, table: &[u8], alphas: &[u8]) -> Vec<u8> {
    let bytes = Vec::from_iter(rows(indices).iter().flat_map(|row| packed(row, depth as usize)));
    png(ColorType::Indexed, depth, table, alphas, &bytes)
}

fn bmp(bits: u16, table: &[[u8; 3]], rows: impl DoubleEndedIterator<Item = Vec<u8>>) -> Vec<u8> {
    let count = table.len() as u32;
    let header =
        [0, 0, 54 + 4 * count, 40, SIDE as u32, SIDE as u32, 1 | u32::from(bits) << 16, 0, 0, 0, 0, count, 0];
    let table = table.iter().flat_map(|&[red, green, blue]| [blue, green, red, 0]);
    b"BM"
        .iter()
        .copied()
        .chain(header.into_iter().flat_map(u32::to_le_bytes))
        .chain(table)
        .chain(rows.rev().flatten())
        .collect()
}

fn pcx(bits: u8, planes: u8, table: &[u8], lines: &[Vec<u8>]) -> Vec<u8> {
    let mut file = vec![0; 128];
    file[..12].copy_from_slice(&[10, 5, 1, bits, 0, 0, 0, 0, SIDE as u8 - 1, 0, SIDE as u8 - 1, 0]);
    file[16..][..table.len()].copy_from_slice(table);
    file[65..67].copy_from_slice(&[planes, lines[0].len() as u8]);
    file.extend(lines.iter().flatten().flat_map(|&byte| [0xC1, byte]));
    file
}

fn table_of(level: &str) -> Vec<u8> {
    let file = fs::read(in_repository(&format!("assets/saltwind/palettes/{level}.gpl"))).unwrap();
    palette::parse(&file, "gpl").unwrap().iter().flat_map(|color| [color.0, color.1, color.2]).collect()
}

fn gem_level() -> Sandbox {
    with_level("", &["......", "....*.", "......", "@.....", "######"])
}

/// With a mod that has only this file in `images/`.
fn shown(sandbox: &Sandbox, name: &str, bytes: &[u8]) -> Screenshot {
    _ = fs::remove_dir_all(sandbox.path("mod"));
    sandbox.write(&format!("mod/images/{name}"), bytes);
    sandbox.picture(&format!("{GEM} --mod mod"), "13\n")
}

#[test]
fn every_way_to_save_a_picture_shows_the_same() {
    let sandbox = gem_level();
    let rgba = rows([[0; 4], [RED[0], RED[1], RED[2], 255], [YELLOW[0], YELLOW[1], YELLOW[2], 255]]);
    let flat = rgba.concat().concat();
    let wanted = shown(&sandbox, "gem.16x16.png", &png(ColorType::Rgba, BitDepth::Eight, &[], &[], &flat));
    let blank =
        shown(&sandbox, "gem.16x16.png", &png(ColorType::Rgba, BitDepth::Eight, &[], &[], &[0; 1024]));
    let changed = (0..blank.pixels.len()).filter(|&at| wanted.pixels[at] != blank.pixels[at]);
    let changed = Vec::from_iter(changed);
    assert_eq!(changed[changed.len() - 1] - changed[0], 15 * 640 + 11, "a box of 12 by 16");
    assert_eq!(wanted.pixels[changed[0]], Rgb(RED[0], RED[1], RED[2]));

    let short = [KEY, RED, YELLOW].concat();
    let padded = |table: &[u8]| [table, &[0; 768][table.len()..]].concat();
    let last_is_clear = Vec::from_iter((0..=255).map(|index| if index == 255 { 0 } else { 255 }));
    let mut edited = table_of("harbour");
    edited[3..6].copy_from_slice(&YELLOW);
    let wide = Vec::from_iter(flat.iter().flat_map(|&byte| [byte; 2]));
    let keyed = rows([KEY, RED, YELLOW]).concat().concat();
    let bgra = rgba
        .iter()
        .map(|row| row.iter().flat_map(|&[red, green, blue, alpha]| [blue, green, red, alpha]).collect());
    let planes =
        rgba.iter().flat_map(|row| (0..4).map(|plane| row.iter().map(|pixel| pixel[plane]).collect()));
    let nibbles = Vec::from_iter(rows([0, 1, 2]).iter().map(|row| packed(row, 4)));
    let files = [
        ("png", indexed_png([0, 36, 53], BitDepth::Eight, &table_of("harbour"), &[])),
        ("png", indexed_png([0, 36, 1], BitDepth::Eight, &edited, &[0])),
        ("png", indexed_png([0, 1, 2], BitDepth::Eight, &padded(&short), &[0])),
        ("png", indexed_png([255, 0, 1], BitDepth::Eight, &padded(&short[3..]), &last_is_clear)),
        ("png", indexed_png([0, 1, 2], BitDepth::Four, &short, &[])),
        ("png", indexed_png([2, 0, 1], BitDepth::Two, &[RED, YELLOW, KEY].concat(), &[255, 255, 0])),
        ("png", png(ColorType::Rgba, BitDepth::Sixteen, &[], &[], &wide)),
        ("png", png(ColorType::Rgb, BitDepth::Eight, &[], &[0, 255, 0, 0, 0, 255], &keyed)),
        ("bmp", bmp(4, &[KEY, RED, YELLOW], nibbles.iter().cloned())),
        ("bmp", bmp(32, &[], bgra)),
        ("pcx", pcx(4, 1, &short, &nibbles)),
        ("pcx", pcx(8, 4, &[], &Vec::from_iter(planes))),
    ];
    for (number, (format, bytes)) in files.iter().enumerate() {
        assert!(shown(&sandbox, &format!("gem.16x16.{format}"), bytes) == wanted, "file {number}");
    }
    // The game's sheet has four frames, and tick 13 would show one of the old ones.
    assert!(shown(&sandbox, "gem.png", &files[0].1) == wanted);
}

#[test]
fn an_optimised_picture_in_the_game_s_colours_has_no_holes() {
    let sandbox = gem_level();
    let sorted = indexed_png([1, 0, 1], BitDepth::One, &[RED, YELLOW].concat(), &[]);
    let plain =
        png(ColorType::Rgb, BitDepth::Eight, &[], &[], &rows([YELLOW, RED, YELLOW]).concat().concat());
    assert!(shown(&sandbox, "gem.png", &sorted) == shown(&sandbox, "gem.png", &plain));
}

#[test]
fn index_0_of_a_picture_s_own_table_is_hidden_only_if_it_is_a_background() {
    let sandbox = gem_level();
    let nearly_red = [RED[0] + 1, RED[1], RED[2]];
    let shown_of_index_0 = |first: [u8; 3], indices: [u8; 3]| {
        let file = indexed_png(indices, BitDepth::One, &[first, YELLOW].concat(), &[]);
        let picture = shown(&sandbox, "gem.png", &file);
        let without =
            shown(&sandbox, "gem.png", &indexed_png(indices, BitDepth::One, &[first, YELLOW].concat(), &[0]));
        picture.pixels.iter().zip(&without.pixels).filter(|(with, without)| with != without).count()
    };
    assert_eq!(shown_of_index_0(nearly_red, [1, 0, 1]), 60, "in the middle");
    assert_eq!(shown_of_index_0(nearly_red, [0, 1, 1]), 0, "all round");
    assert_eq!(shown_of_index_0(KEY, [1, 0, 1]), 0, "magenta");
}

#[test]
fn a_mod_s_picture_in_the_colours_of_its_own_palette_keeps_them() {
    let own = [[0, 0, 0], [255, 0, 77], [0, 228, 54], [255, 255, 255]];
    let mut full = table_of("harbour");
    full[3 * 70..][..12].copy_from_slice(&own.concat());
    for table in [own.concat(), full] {
        let sandbox = gem_level();
        let colors = Vec::from_iter(table.chunks(3).map(|color| Rgb(color[0], color[1], color[2])));
        sandbox.write("mod/palettes/harbour.gpl", palette::encode(&colors, &[]));
        let picture = |alphas: &[u8]| {
            sandbox.write("mod/images/gem.png", indexed_png([0, 1, 2], BitDepth::Two, &own.concat(), alphas));
            sandbox.picture(&format!("{GEM} --mod mod"), "13\n")
        };
        let with = picture(&[0]);
        let without = picture(&[0; 4]);
        let changed = with.pixels.iter().zip(&without.pixels).filter(|(with, without)| with != without);
        let found = BTreeSet::from_iter(changed.map(|(color, _)| [color.0, color.1, color.2]));
        assert_eq!(found, [own[1], own[2]].into(), "of {} colours", colors.len());
    }
}

#[test]
fn a_padded_table_that_two_of_a_game_s_pictures_share_is_not_the_game_s() {
    let sandbox = gem_level();
    let table = [&KEY[..], &RED, &YELLOW, &[0; 759]].concat();
    let file = indexed_png([0, 1, 2], BitDepth::Eight, &table, &[0]);
    let as_mod = shown(&sandbox, "gem.png", &file);
    sandbox.run("extract saltwind mine", "");
    fs::remove_file(sandbox.path("mine/images/gem.20x20.png")).unwrap();
    sandbox.write("mine/images/gem.16x16.png", &file);
    sandbox.write("mine/images/ruby.16x16.png", &file);
    assert!(sandbox.picture(&format!("{GEM} --data mine"), "13\n") == as_mod);
}

#[test]
fn a_sheet_that_is_saved_without_its_cell_size_keeps_its_frames() {
    for (game, sheet, name) in [
        ("saltwind --level 1", "saltwind/images/hero.128x96.png", "hero.png"),
        ("qingya --name A", "qingya/images/figures/hero.64x72.png", "figures/hero.png"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write(
            &format!("mod/images/{name}"),
            fs::read(in_repository(&format!("assets/{sheet}"))).unwrap(),
        );
        let picture = |mods| sandbox.picture(&format!("{game} {mods} {SMALL_PICTURE}"), "100\n");
        assert!(picture("--mod mod") == picture(""), "{game}");
    }
}

#[test]
fn a_picture_with_any_of_the_game_s_tables_follows_the_level_s_palette() {
    let sandbox = gem_level();
    let painted_in = |level| indexed_png([0, 130, 160], BitDepth::Eight, &table_of(level), &[0]);
    assert_ne!(table_of("caves")[3 * 130..][..3], table_of("harbour")[3 * 130..][..3]);
    assert!(
        shown(&sandbox, "gem.png", &painted_in("caves"))
            == shown(&sandbox, "gem.png", &painted_in("harbour"))
    );
}

#[test]
fn editing_all_of_a_game_s_palettes_restyles_its_art() {
    let sandbox = Sandbox::new();
    sandbox.run("extract saltwind mine", "");
    for file in fs::read_dir(sandbox.path("mine/palettes")).unwrap().flatten() {
        let colors = palette::parse(&fs::read(file.path()).unwrap(), "gpl").unwrap();
        let inverted = Vec::from_iter(colors.iter().map(|color| Rgb(!color.0, !color.1, !color.2)));
        fs::write(file.path(), palette::encode(&inverted, &[])).unwrap();
        sandbox
            .write(&format!("mod/palettes/{}", file.file_name().display()), fs::read(file.path()).unwrap());
    }
    let picture = |game| sandbox.picture(&format!("{game} --level 1 {SMALL_PICTURE}"), "1\n");
    assert!(picture("mine") == picture("saltwind --mod mod") && picture("mine") != picture("saltwind"));
    assert_eq!(warnings(&sandbox, "mine --level 1"), "");
}

#[test]
fn what_cannot_be_shown_is_named_in_either_kind_of_game() {
    let sandbox = Sandbox::new();
    let faint = png(
        ColorType::GrayscaleAlpha,
        BitDepth::Eight,
        &[],
        &[],
        &rows([[0, 0], [0, 200], [0, 255]]).concat().concat(),
    );
    sandbox.write("mod/images/gem.20x20.png", square(46, Rgb::WHITE));
    sandbox.write("mod/images/ghost.png", faint);
    for game in ["saltwind", "qingya"] {
        let said = sandbox.run(&format!("check {game} --mod mod --json"), "")[0]["warnings"].to_string();
        assert!(said.contains("46 is no multiple of 20"), "{game}: {said}");
        assert!(said.contains("ghost.png: it is partly transparent"), "{game}: {said}");
    }
}

#[test]
fn a_poster_has_its_own_colours_and_no_holes() {
    let sandbox = Sandbox::new();
    let own = [[1, 2, 250], [3, 250, 4], [250, 5, 6]];
    let indexed = indexed_png([0, 1, 2], BitDepth::Four, &own.concat(), &[]);
    let true_color = png(ColorType::Rgb, BitDepth::Eight, &[], &[], &rows(own).concat().concat());
    let mut files = claw::files();
    for poster in [indexed, true_color] {
        files.insert("STATES/MENU/SCREENS/MENU.PNG".into(), poster.clone());
        files.insert("STATES/ATTRACT/SCREENS/TITLE.PNG".into(), poster);
        sandbox.write("claw/CLAW.REZ", encode::rez(&files));
        let picture = sandbox.picture("claw --classic --renderer software --size 640x480", "1\n");
        assert_eq!(own.map(|[red, green, blue]| count(&picture, Rgb(red, green, blue))), [64, 60, 132]);
    }
}

#[test]
fn too_many_pixels_in_all_are_refused_by_their_headers() {
    let sandbox = Sandbox::new();
    let mut header = Vec::new();
    drop(png::Encoder::new(&mut header, 8192, 8192).write_header().unwrap());
    for number in 0..5 {
        sandbox.write(&format!("mod/images/vast{number}.png"), &header);
    }
    for game in ["saltwind", "qingya"] {
        let refusal = sandbox.refusal(&format!("check {game} --mod mod"));
        assert!(refusal.contains("vast3.png: the number of pixels in all pictures"), "{refusal}");
    }
}

#[test]
fn a_custom_level_s_bmp_keeps_its_indices_as_in_the_original_and_a_mod_s_keeps_its_colours() {
    let sandbox = Sandbox::new();
    let picture = bmp(8, &[KEY, [252, 126, 63]], rows([0, 1, 1]).into_iter());
    sandbox.write("mod/LEVEL1/IMAGES/TORCH/1.bmp", &picture);
    sandbox.write("own/LEVEL/TORCH/1.bmp", &picture);
    sandbox.write("own.wwd", claw::level(1));
    let counts = |game: &str| {
        let shown = sandbox.picture(&format!("{game} --classic --renderer software --size 640x480"), "1\n");
        [Rgb(1, 0, 0), Rgb(252, 126, 63)].map(|color| count(&shown, color))
    };
    assert_eq!(counts("own.wwd --data claw"), [192, 0]);
    assert_eq!(counts("claw --level 1 --mod mod"), [0, 192]);
}

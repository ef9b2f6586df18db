use super::write::lbm;
use super::{drawn, frame, refusal, rgba};
use crate::base::Rgb;
use crate::formats::palette;
use crate::formats::picture::parse_document;

const TABLE: (&str, &[u8]) = ("CMAP", &[0, 0, 0, 0xF0, 0x80, 0x10, 0x20, 0x20, 0x20, 0x30, 0x30, 0x30]);

pub fn samples() -> Vec<Vec<u8>> {
    vec![
        masked(),
        packed(),
        six_planes(0x08, 0),
        six_planes(0, 0x80),
        true_color(),
        with_cycles("ILBM", &ALL_KINDS),
    ]
}

fn masked() -> Vec<u8> {
    lbm("ILBM", [4, 1], [2, 1, 0], &[TABLE, ("BODY", &[0b0101_0000, 0, 0b0011_0000, 0, 0b1101_0000, 0])])
}

/// Its first run goes on into the second row.
fn packed() -> Vec<u8> {
    lbm("PBM ", [3, 2], [8, 2, 1], &[TABLE, ("ANNO", b"odd"), ("BODY", &[252, 2, 128, 2, 1, 3, 0])])
}

#[test]
fn planes_and_bytes_keep_their_indices_under_a_mask_or_a_key() {
    assert_eq!(drawn(&frame(&masked(), 0)), "01.3");
    assert_eq!(drawn(&frame(&packed(), 0)), "222/2.3");
    let unpadded = lbm("PBM ", [3, 2], [8, 0, 0], &[TABLE, ("BODY", &[0, 1, 2, 3, 2, 1])]);
    assert_eq!(drawn(&frame(&unpadded, 0)), "012/321");
    assert_eq!(parse_document(&packed()).unwrap().pixel_aspect, Some([5, 6].into()));
}

#[test]
fn only_an_early_amiga_s_colours_are_widened() {
    assert_eq!(palette::parse(&masked(), "").unwrap()[1], Rgb(0xFF, 0x88, 0x11));
    assert_eq!(palette::parse(&packed(), "").unwrap()[1], Rgb(0xF0, 0x80, 0x10));
}

/// Its pixels are 33, 1 and 18.
fn six_planes(high_mode: u8, low_mode: u8) -> Vec<u8> {
    let body = [0b1100_0000, 0, 0b0010_0000, 0, 0, 0, 0, 0, 0b0010_0000, 0, 0b1000_0000, 0];
    lbm("ILBM", [3, 1], [6, 0, 0], &[TABLE, ("CAMG", &[0, 0, high_mode, low_mode]), ("BODY", &body)])
}

fn true_color() -> Vec<u8> {
    let body =
        Vec::from_iter((0..24).flat_map(|plane| [if [0, 9, 23].contains(&plane) { 0x80 } else { 0 }, 0]));
    lbm("ILBM", [1, 1], [24, 0, 0], &[("BODY", &body)])
}

#[test]
fn the_amiga_s_modes_give_their_colours() {
    assert_eq!(
        rgba(&frame(&six_planes(0x08, 0), 0)),
        [[0x11, 0, 0, 255], [0xFF, 0x88, 0x11, 255], [0xFF, 0x88, 0x22, 255]]
    );
    assert_eq!(rgba(&frame(&six_planes(0, 0x80), 0))[0], [0x7F, 0x44, 0x08, 255]);
    assert_eq!(rgba(&frame(&true_color(), 0)), [[1, 2, 128, 255]]);
}

const ALL_KINDS: [(&str, &[u8]); 8] = [
    ("CRNG", &[0, 0, 0x10, 0, 0, 1, 4, 7]),
    ("CRNG", &[0, 0, 0x0A, 0xAB, 0, 3, 8, 9]),
    ("CRNG", &[0, 0, 0x10, 0, 0, 0, 10, 11]),
    ("CRNG", &[0, 0, 0, 36, 0, 1, 12, 13]),
    ("CCRT", &[255, 255, 14, 15, 0, 0, 0, 1, 0, 1, 0xE8, 0x48, 0, 0]),
    ("CCRT", &[0, 1, 4, 7, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0]),
    ("DRNG", &[0, 2, 0x20, 0, 0, 1, 0, 3, 0, 22, 1, 21, 2, 20]),
    ("DRNG", &[0, 1, 0x20, 0, 0, 1, 0, 2, 0, 30, 1, 40]),
];

fn with_cycles(form: &str, ranges: &[(&str, &[u8])]) -> Vec<u8> {
    lbm(form, [1, 1], [1, 0, 0], &[ranges, &[TABLE, ("BODY", &[0, 0])]].concat())
}

fn cycles(file: &[u8]) -> Vec<String> {
    assert_eq!(parse_document(file).unwrap().cycles, palette::cycles(file));
    palette::cycles(file).iter().map(ToString::to_string).collect()
}

#[test]
fn the_cycles_that_run_keep_their_true_speed() {
    let file = with_cycles("ILBM", &ALL_KINDS);
    assert_eq!(
        cycles(&file),
        ["20-22 2 backwards", "4-7 4", "8-9 16384/2731 backwards", "14-15 67.5 backwards"]
    );
    for remarks in [parse_document(&file).unwrap().remarks, palette::remarks(&file)] {
        assert_eq!(remarks, ["the cycle from index 30 to 40 is no plain range, and is left out"]);
    }
}

#[test]
fn a_picture_from_dos_that_marks_no_range_as_active_runs_those_with_a_rate() {
    let unmarked: [(&str, &[u8]); 2] =
        [("CRNG", &[0, 0, 0x10, 0, 0, 2, 4, 7]), ("CRNG", &[0, 0, 0, 0, 0, 0, 8, 9])];
    assert_eq!(cycles(&with_cycles("PBM ", &unmarked)), ["4-7 4 backwards"]);
    assert_eq!(cycles(&with_cycles("ILBM", &unmarked)), [""; 0]);
    assert_eq!(cycles(&with_cycles("PBM ", &ALL_KINDS[..3])).len(), 2);
}

#[test]
fn a_palette_needs_no_picture() {
    let file = lbm("ILBM", [0, 0], [0, 0, 0], &[TABLE]);
    assert_eq!(palette::parse(&file, "").unwrap().len(), 4);
    assert_eq!(refusal(&file), "damaged Deluxe Paint picture: it has no pixels");
    assert!(refusal(&masked()[..masked().len() - 1]).ends_with("runs past the end of the file"));
}

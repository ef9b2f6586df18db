use gif::{DisposalMethod, Frame};
use png::{BlendOp, DisposeOp};

use super::write::gif;
use super::{drawn, frame, refusal, rgba};
use crate::formats::picture::{parse_art, parse_document};

const TABLE: [u8; 12] = [0, 0, 0, 10, 0, 0, 20, 0, 0, 30, 0, 0];

pub fn gif_samples() -> Vec<Vec<u8>> {
    vec![disposals(), local_tables(), interlaced()]
}

/// One row, in which index 0 is transparent.
fn patch(left: u16, indices: &[u8], dispose: DisposalMethod, delay: u16) -> Frame<'static> {
    Frame { left, dispose, delay, ..Frame::from_indexed_pixels(indices.len() as u16, 1, indices, Some(0)) }
}

fn disposals() -> Vec<u8> {
    let frames = [
        patch(0, &[1, 1, 1], DisposalMethod::Keep, 0),
        patch(1, &[2, 0, 2], DisposalMethod::Previous, 1),
        patch(0, &[3, 0], DisposalMethod::Background, 2),
        patch(3, &[2, 2, 2], DisposalMethod::Any, 50),
        patch(0, &[0, 0, 0, 0], DisposalMethod::Background, 5),
        patch(0, &[3], DisposalMethod::Keep, 5),
    ];
    gif([4, 1], &TABLE, &frames)
}

#[test]
fn a_gif_s_frames_are_the_same_in_any_order() {
    let expected = ["111.", "1212", "311.", "..12", "..12", "3..."];
    let mut document = parse_document(&disposals()).unwrap();
    for index in [0, 1, 2, 3, 4, 5, 4, 3, 2, 1, 0, 3, 3, 5, 1] {
        assert_eq!(drawn(&document.frame(index).unwrap()), expected[index], "frame {index}");
    }
    assert_eq!(drawn(&document.sheet().unwrap()), expected.join("/"));
    assert_eq!(
        Vec::from_iter(document.durations.iter().map(|time| time.as_millis())),
        [100, 100, 20, 500, 50, 50]
    );
}

fn local_tables() -> Vec<u8> {
    let own = |indices: &[u8]| {
        Frame::from_palette_pixels(indices.len() as u16, 1, indices, [1, 2, 3, 4, 5, 6], None)
    };
    gif([2, 1], &TABLE, &[patch(0, &[1, 2], DisposalMethod::Keep, 0), own(&[1]), own(&[1, 0])])
}

#[test]
fn a_frame_with_its_own_table_stays_indexed_if_it_covers_all() {
    assert_eq!(rgba(&frame(&local_tables(), 1)), [[4, 5, 6, 255], [20, 0, 0, 255]]);
    assert_eq!(drawn(&frame(&local_tables(), 2)), "10");
}

fn interlaced() -> Vec<u8> {
    gif([0, 0], &TABLE, &[Frame { interlaced: true, ..Frame::from_indexed_pixels(1, 4, [0, 2, 1, 3], None) }])
}

#[test]
fn a_gif_may_be_interlaced_state_no_size_and_lack_its_trailer() {
    let file = interlaced();
    assert_eq!(drawn(&frame(&file[..file.len() - 1], 0)), "0/1/2/3");
    assert!(refusal(&file[..file.len() - 4]).starts_with("damaged GIF picture"));
}

pub fn animated_png(has_cover: bool) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, 2, 1);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_animated(3, 0).unwrap();
    encoder.set_sep_def_img(has_cover).unwrap();
    encoder.set_frame_delay(1, 4).unwrap();
    let mut writer = encoder.write_header().unwrap();
    if has_cover {
        writer.write_image_data(&[9; 8]).unwrap();
    }
    writer.write_image_data(&[100, 0, 0, 255, 100, 0, 0, 255]).unwrap();
    writer.set_frame_dimension(1, 1).unwrap();
    writer.set_blend_op(BlendOp::Over).unwrap();
    writer.set_dispose_op(DisposeOp::Previous).unwrap();
    writer.write_image_data(&[200, 0, 0, 51]).unwrap();
    writer.set_frame_position(1, 0).unwrap();
    writer.set_blend_op(BlendOp::Source).unwrap();
    writer.write_image_data(&[200, 0, 0, 51]).unwrap();
    writer.finish().unwrap();
    file
}

#[test]
fn an_animated_png_blends_or_replaces_and_is_one_picture_to_a_game() {
    const RED: [u8; 4] = [100, 0, 0, 255];
    for file in [false, true].map(animated_png) {
        let mut document = parse_document(&file).unwrap();
        assert_eq!(document.durations[0].as_millis(), 250);
        let frames = [2, 0, 1].map(|index| rgba(&document.frame(index).unwrap()));
        assert_eq!(frames, [[RED, [200, 0, 0, 51]], [RED, RED], [[120, 0, 0, 255], RED]]);
        assert_eq!(parse_art(&file).unwrap().frame_count(), 1);
    }
}

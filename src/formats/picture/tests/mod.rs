//! Each format, in files that are made here. The fuzzer starts from the same files.

pub mod aseprite;
pub mod lbm;
pub mod patches;
pub mod write;

use super::parse_document;
use crate::base::Rgb;
use crate::formats::{Bitmap, Pixels};

fn frame(file: &[u8], index: usize) -> Bitmap {
    parse_document(file).unwrap().frame(index).unwrap()
}

fn refusal(file: &[u8]) -> String {
    let decoded = parse_document(file).and_then(|mut document| document.sheet());
    decoded.unwrap_err().to_string()
}

/// A digit for each pixel's index, or a dot where it is transparent, with a slash between rows.
fn drawn(picture: &Bitmap) -> String {
    let Pixels::Indexed { indices, .. } = &picture.pixels else { panic!("it has lost its indices") };
    let marks = Vec::from_iter(
        indices.iter().zip(rgba(picture)).map(
            |(&index, [.., alpha])| {
                if alpha == 0 { '.' } else { char::from(b'0' + index) }
            },
        ),
    );
    Vec::from_iter(marks.chunks(picture.size.x as usize).map(String::from_iter)).join("/")
}

/// A transparent pixel is all zeros.
pub fn rgba(picture: &Bitmap) -> Vec<[u8; 4]> {
    let pixels = (0..picture.area()).map(|pixel| {
        let Rgb(red, green, blue) = picture.pixels.color_at(pixel);
        let alpha = picture.alpha_at(pixel);
        if alpha == 0 { [0; 4] } else { [red, green, blue, alpha] }
    });
    pixels.collect()
}

//! Pictures from paint programs, told apart by their content.

use glam::UVec2;

use super::{FormatError, Result, bmp, pcx, png, within_limit};
use crate::base::Rgb;

/// In all the pictures that are loaded together.
const MAX_PIXELS: u64 = 256 << 20;
const PIXELS_PER_FRAME: u64 = 256;

/// A picture from a general-purpose format.
#[derive(Clone, Debug)]
pub struct Bitmap {
    pub size: UVec2,
    pub bits_per_pixel: u16,
    pub pixels: Pixels,
    /// Each pixel's opacity, if the file says.
    pub alpha: Option<Vec<u8>>,
}

/// Row by row from the top.
#[derive(Clone, Debug)]
pub enum Pixels {
    Indexed { indices: Vec<u8>, colors: Vec<Rgb> },
    True(Vec<Rgb>),
}

impl Bitmap {
    /// Makes one colour transparent, and leaves the others as they are.
    pub fn hide(&mut self, hidden: Rgb) {
        let area = self.size.element_product() as usize;
        let alpha = self.alpha.get_or_insert_with(|| vec![u8::MAX; area]);
        for (at, alpha) in alpha.iter_mut().enumerate() {
            let color = match &self.pixels {
                Pixels::Indexed { indices, colors } => colors.get(usize::from(indices[at])),
                Pixels::True(colors) => colors.get(at),
            };
            if color == Some(&hidden) {
                *alpha = 0;
            }
        }
    }
}

enum Format {
    Png,
    Bmp,
    Pcx,
}

fn format_of(bytes: &[u8]) -> Result<Format> {
    let unsupported = |name| Err(FormatError::Unsupported(format!("a picture in {name} format")));
    match bytes {
        _ if bytes.starts_with(png::SIGNATURE) => Ok(Format::Png),
        _ if pcx::has_signature(bytes) => Ok(Format::Pcx),
        [b'B', b'M', ..] => Ok(Format::Bmp),
        [0xFF, 0xD8, 0xFF, ..] => unsupported("JPEG"),
        [b'G', b'I', b'F', b'8', ..] => unsupported("GIF"),
        [_, _, _, _, _, _, _, _, b'W', b'E', b'B', b'P', ..] => unsupported("WebP"),
        _ => Err(FormatError::NotA("a PNG, BMP or PCX picture")),
    }
}

pub fn parse(bytes: &[u8]) -> Result<Bitmap> {
    match format_of(bytes)? {
        Format::Png => png::parse(bytes),
        Format::Bmp => bmp::parse(bytes),
        Format::Pcx => pcx::parse(bytes),
    }
}

/// From the header alone.
pub fn size(bytes: &[u8]) -> Result<UVec2> {
    match format_of(bytes)? {
        Format::Png => png::size(bytes),
        Format::Bmp => bmp::size(bytes),
        Format::Pcx => pcx::size(bytes),
    }
}

/// Counts the pixels of pictures that are loaded together, so that many small files cannot unpack for ever.
#[derive(Default)]
pub struct PixelBudget(u64);

impl PixelBudget {
    pub fn spend(&mut self, pixels: u64) -> Result<()> {
        self.0 = self.0.saturating_add(pixels);
        within_limit("the number of pixels in all pictures", self.0, MAX_PIXELS).map(drop)
    }

    /// Even an empty frame takes time and memory.
    pub fn spend_on_frames(&mut self, count: u32) -> Result<()> {
        self.spend(u64::from(count) * PIXELS_PER_FRAME)
    }

    /// A file counts for at least a pixel in four bytes, even if it is no picture.
    pub fn spend_on_picture(&mut self, size: UVec2, file_len: usize) -> Result<()> {
        self.spend(size.as_u64vec2().element_product().max(file_len as u64 / 4))
    }

    pub fn spend_on_file(&mut self, bytes: &[u8]) -> Result<()> {
        self.spend_on_picture(size(bytes).unwrap_or_default(), bytes.len())
    }
}

//! Pictures from paint programs, told apart by their content.

mod document;

pub use document::{Document, Layer, Tag};
use glam::UVec2;

use super::bitmap::Bitmap;
use super::{FormatError, Result, bmp, check_limit, pcx, png, riff};

/// In all the pictures that are loaded together.
const MAX_PIXELS: u64 = 256 << 20;
/// What a frame counts for, beyond its own pixels.
const PIXELS_PER_FRAME: u64 = 256;

enum Format {
    Png,
    Bmp,
    Pcx,
}

fn format_of(bytes: &[u8]) -> Result<Format> {
    if bytes.starts_with(png::SIGNATURE) {
        Ok(Format::Png)
    } else if pcx::has_signature(bytes) {
        Ok(Format::Pcx)
    } else if bytes.starts_with(bmp::SIGNATURE) {
        Ok(Format::Bmp)
    } else if let Some(name) = unsupported_format(bytes) {
        Err(FormatError::Unsupported(format!("a picture in {name} format")))
    } else {
        Err(FormatError::NotA("a PNG, BMP or PCX picture"))
    }
}

/// What artists have under a wrong extension.
fn unsupported_format(bytes: &[u8]) -> Option<&'static str> {
    if bytes.starts_with(b"\xFF\xD8\xFF") {
        Some("JPEG")
    } else if bytes.starts_with(b"GIF8") {
        Some("GIF")
    } else if riff::has_form(bytes, b"WEBP") {
        Some("WebP")
    } else {
        None
    }
}

pub fn parse(bytes: &[u8]) -> Result<Bitmap> {
    match format_of(bytes)? {
        Format::Png => png::parse(bytes),
        Format::Bmp => bmp::parse(bytes),
        Format::Pcx => pcx::parse(bytes),
    }
}

/// All that a file has. Its frames are decoded when they are asked for.
pub fn parse_document(bytes: &[u8]) -> Result<Document> {
    parse(bytes).map(Document::still)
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
pub struct PixelBudget {
    spent: u64,
}

impl PixelBudget {
    pub fn spend(&mut self, pixels: u64) -> Result<()> {
        self.spent = self.spent.saturating_add(pixels);
        check_limit("the number of pixels in all pictures", self.spent, MAX_PIXELS)?;
        Ok(())
    }

    /// Even an empty frame takes time and memory.
    pub fn spend_on_frames(&mut self, count: u32) -> Result<()> {
        self.spend(u64::from(count) * PIXELS_PER_FRAME)
    }

    /// A file counts for at least a pixel in four bytes, even if it is no picture.
    pub fn spend_on_picture(&mut self, size: UVec2, file_bytes: usize) -> Result<()> {
        self.spend(size.as_u64vec2().element_product().max(file_bytes as u64 / 4))
    }

    pub fn spend_on_file(&mut self, bytes: &[u8]) -> Result<()> {
        self.spend_on_picture(size(bytes).unwrap_or_default(), bytes.len())
    }
}

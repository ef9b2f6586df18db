//! Pictures from paint programs, told apart by their content.

mod animated_png;
pub(super) mod aseprite;
mod blend;
mod canvas;
pub mod color_search;
mod document;
mod gif;
pub(super) mod lbm;
mod patches;
pub mod sheet;
#[cfg(test)]
pub mod tests;

pub use document::{Document, Layer, Tag};
use glam::UVec2;

use super::bitmap::{Bitmap, MAX_AREA_PX, area};
use super::{FormatError, Result, bmp, check_limit, pcx, png, riff};

/// In all the pictures that are loaded together.
const MAX_PIXELS: u64 = 256 << 20;
/// What a frame counts for, beyond its own pixels.
const PIXELS_PER_FRAME: u64 = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Png,
    Bmp,
    Pcx,
    Gif,
    Aseprite,
    /// Deluxe Paint's ILBM and PBM.
    Lbm,
}

pub fn format_of(bytes: &[u8]) -> Result<Format> {
    if bytes.starts_with(png::SIGNATURE) {
        Ok(Format::Png)
    } else if bytes.starts_with(gif::SIGNATURE) {
        Ok(Format::Gif)
    } else if lbm::has_signature(bytes) {
        Ok(Format::Lbm)
    } else if aseprite::has_signature(bytes) {
        // An Aseprite file begins with its length, which may spell either of the short signatures below.
        Ok(Format::Aseprite)
    } else if pcx::has_signature(bytes) {
        Ok(Format::Pcx)
    } else if bytes.starts_with(bmp::SIGNATURE) {
        Ok(Format::Bmp)
    } else if let Some(name) = unsupported_format(bytes) {
        Err(FormatError::Unsupported(format!("a picture in {name} format")))
    } else {
        Err(FormatError::NotA("a PNG, GIF, BMP, PCX, Aseprite or Deluxe Paint picture"))
    }
}

/// What artists have under a wrong extension.
pub(super) fn unsupported_format(bytes: &[u8]) -> Option<&'static str> {
    if bytes.starts_with(b"\xFF\xD8\xFF") {
        Some("JPEG")
    } else if riff::has_form(bytes, b"WEBP") {
        Some("WebP")
    } else if bytes.starts_with(b"8BPS") {
        Some("Photoshop's")
    } else {
        None
    }
}

/// A file's picture, or the first frame of an animation.
pub fn parse(bytes: &[u8]) -> Result<Bitmap> {
    match format_of(bytes)? {
        Format::Png => png::parse(bytes),
        Format::Bmp => bmp::parse(bytes),
        Format::Pcx => pcx::parse(bytes),
        Format::Gif | Format::Aseprite | Format::Lbm => parse_document(bytes)?.frame(0),
    }
}

/// All that a file has. Its frames are decoded when they are asked for.
pub fn parse_document(bytes: &[u8]) -> Result<Document> {
    let document = match format_of(bytes)? {
        Format::Png => animated_png::parse(bytes)?,
        Format::Bmp => Document::still(bmp::parse(bytes)?),
        Format::Pcx => Document::still(pcx::parse(bytes)?),
        Format::Gif => gif::parse(bytes)?,
        Format::Aseprite => aseprite::parse(bytes)?,
        Format::Lbm => lbm::parse(bytes)?,
    };
    if area(document.size) == 0 {
        return Err(FormatError::Inconsistent { what: "picture", problem: "it has no pixels" });
    }
    Ok(document)
}

/// As [`parse_document`], for a game's picture. There a PNG is always one picture, which its name may cut up.
pub fn parse_art(bytes: &[u8]) -> Result<Document> {
    if format_of(bytes)? == Format::Png {
        png::parse(bytes).map(Document::still)
    } else {
        parse_document(bytes)
    }
}

/// Of one frame, without decoding any pixels.
pub fn size(bytes: &[u8]) -> Result<UVec2> {
    Ok(outline(bytes)?.size)
}

/// What [`parse_art`] would give, as far as it is known without decoding any pixels.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Outline {
    /// Of one frame.
    pub size: UVec2,
    pub frame_count: u32,
    /// How many pixels are decoded and drawn to make all the frames.
    pub work_px: u64,
}

impl Outline {
    pub fn still(size: UVec2) -> Self {
        Self { size, frame_count: 1, work_px: area(size) }
    }

    /// Whether [`Document::sheet`] takes it.
    fn check_fits_sheet(self) -> Result<Self> {
        let frame_pixels = area(self.size) * u64::from(self.frame_count);
        check_limit("the number of pixels in all its frames", frame_pixels, MAX_AREA_PX)?;
        check_limit("the number of pixels in all its frames and layers", self.work_px, MAX_PIXELS)?;
        Ok(self)
    }
}

pub fn outline(bytes: &[u8]) -> Result<Outline> {
    let size = match format_of(bytes)? {
        Format::Png => png::size(bytes)?,
        Format::Bmp => bmp::size(bytes)?,
        Format::Pcx => pcx::size(bytes)?,
        Format::Lbm => lbm::size(bytes)?,
        Format::Gif | Format::Aseprite => return Ok(parse_document(bytes)?.outline()),
    };
    Ok(Outline::still(size))
}

/// As [`outline`], but an error for a file that [`Document::sheet`] refuses, and that so costs nothing to load.
pub fn sheet_outline(bytes: &[u8]) -> Result<Outline> {
    outline(bytes)?.check_fits_sheet()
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
    pub fn spend_on_picture(&mut self, outline: Outline, file_bytes: usize) -> Result<()> {
        self.spend(outline.work_px.max(file_bytes as u64 / 4))
    }

    pub fn spend_on_file(&mut self, bytes: &[u8]) -> Result<()> {
        self.spend_on_picture(outline(bytes).unwrap_or_default(), bytes.len())
    }
}

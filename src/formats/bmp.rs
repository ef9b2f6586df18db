//! Windows and OS/2 BMP.

use std::io::Cursor;

use glam::UVec2;
use image::codecs::bmp::BmpDecoder;
use image::{DynamicImage, ImageDecoder};

use super::bitmap::{Bitmap, Pixels, checked_size};
use super::{FormatError, Reader, Result};
use crate::base::Rgb;

pub const SIGNATURE: &[u8] = b"BM";
const WHAT: &str = "BMP picture";

/// The info header follows this one, and begins with its own length.
const FILE_HEADER_BYTES: usize = 14;
const OS2_INFO_BYTES: usize = 12;
/// Where the fields are that the decoder does not tell. OS/2's header has only the first and the last.
const PIXELS_OFFSET_AT: usize = 10;
const HEIGHT_AT: usize = 22;
const DEPTH_AT: usize = 28;
const COMPRESSION_AT: usize = 30;
const COLOR_COUNT_AT: usize = 46;
const OS2_DEPTH_AT: usize = 24;

const UNCOMPRESSED: u32 = 0;

pub fn size(bytes: &[u8]) -> Result<UVec2> {
    let decoder = BmpDecoder::new(Cursor::new(bytes)).map_err(FormatError::undecodable(WHAT))?;
    checked_size(decoder.dimensions().into())
}

pub fn parse(bytes: &[u8]) -> Result<Bitmap> {
    if !bytes.starts_with(SIGNATURE) {
        return Err(FormatError::NotA("a BMP picture"));
    }
    let file = BmpFile::open(bytes)?;
    if (1..=8).contains(&file.bits_per_pixel) { file.indexed() } else { file.true_color() }
}

struct BmpFile<'a> {
    bytes: &'a [u8],
    info_bytes: usize,
    bits_per_pixel: u16,
    size: UVec2,
}

impl<'a> BmpFile<'a> {
    fn open(bytes: &'a [u8]) -> Result<Self> {
        let info_bytes = field(bytes, FILE_HEADER_BYTES).usize()?;
        let depth_at = if info_bytes == OS2_INFO_BYTES { OS2_DEPTH_AT } else { DEPTH_AT };
        Ok(Self { bytes, info_bytes, bits_per_pixel: field(bytes, depth_at).u16()?, size: size(bytes)? })
    }

    fn is_os2(&self) -> bool {
        self.info_bytes == OS2_INFO_BYTES
    }

    fn true_color(&self) -> Result<Bitmap> {
        let pixels = decode(self.bytes)?;
        let (pixels, _) = pixels.as_chunks();
        let colors = pixels.iter().map(|&[red, green, blue, _]| Rgb(red, green, blue)).collect();

        let has_spare_byte = self.bits_per_pixel == 32 && self.compression()? == UNCOMPRESSED;
        let alpha = if has_spare_byte {
            self.spare_bytes()?
        } else {
            pixels.iter().map(|&[.., alpha]| alpha).collect()
        };
        // A program that knows no opacity leaves its byte at 0.
        let alpha = alpha.iter().any(|&alpha| alpha != 0).then_some(alpha);
        Ok(Bitmap {
            size: self.size,
            bits_per_pixel: self.bits_per_pixel,
            pixels: Pixels::True(colors),
            alpha,
        })
    }

    fn compression(&self) -> Result<u32> {
        field(self.bytes, COMPRESSION_AT).u32()
    }

    /// The fourth byte of each pixel. The format calls it unused, and paint programs keep the opacity in it.
    fn spare_bytes(&self) -> Result<Vec<u8>> {
        let pixels_offset = field(self.bytes, PIXELS_OFFSET_AT).usize()?;
        let is_bottom_up = field(self.bytes, HEIGHT_AT).i32()? > 0;
        let row_bytes = 4 * self.size.x as usize;
        let pixels = Reader::new(self.bytes, "the pixel data")
            .skip(pixels_offset)
            .bytes(row_bytes * self.size.y as usize)?;
        let mut rows = Vec::from_iter(pixels.chunks_exact(row_bytes.max(1)));
        if is_bottom_up {
            rows.reverse();
        }
        Ok(rows.iter().flat_map(|row| row.chunks_exact(4)).map(|pixel| pixel[3]).collect())
    }

    fn indexed(&self) -> Result<Bitmap> {
        let stated_count = if self.is_os2() { 0 } else { field(self.bytes, COLOR_COUNT_AT).usize()? };
        let count = if stated_count == 0 { 1 << self.bits_per_pixel } else { stated_count.min(256) };
        // An entry is blue, green, red and, but for OS/2, a spare byte.
        let entry_bytes = if self.is_os2() { 3 } else { 4 };
        let table_offset = self.info_bytes.saturating_add(FILE_HEADER_BYTES);
        let table =
            Reader::new(self.bytes, "the colour table").skip(table_offset).bytes(count * entry_bytes)?;
        let colors = table.chunks_exact(entry_bytes).map(|entry| Rgb(entry[2], entry[1], entry[0])).collect();

        // The decoder's own indexed mode fails below 8 bits. So it is given a table in which each colour is its index.
        let mut numbered = self.bytes.to_vec();
        for (index, entry) in
            numbered[table_offset..][..table.len()].chunks_exact_mut(entry_bytes).enumerate()
        {
            entry.fill(index as u8);
        }
        let indices = decode(&numbered)?.into_iter().step_by(4).collect();
        let pixels = Pixels::Indexed { indices, colors };
        Ok(Bitmap { size: self.size, bits_per_pixel: self.bits_per_pixel, pixels, alpha: None })
    }
}

fn field(bytes: &[u8], offset: usize) -> Reader<'_> {
    Reader::starting_at(bytes, offset, "the header")
}

/// Red, green, blue and opacity for each pixel.
fn decode(bytes: &[u8]) -> Result<Vec<u8>> {
    let decoder = BmpDecoder::new(Cursor::new(bytes)).map_err(FormatError::undecodable(WHAT))?;
    let image = DynamicImage::from_decoder(decoder).map_err(FormatError::undecodable(WHAT))?;
    Ok(image.into_rgba8().into_raw())
}

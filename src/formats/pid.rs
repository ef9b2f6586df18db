//! Monolith's PID image: a header, then run-coded or skip-coded indices.

use glam::{IVec2, UVec2};

use super::bitmap::{checked_size, rgb_triples};
use super::{FormatError, Reader, Result};
use crate::base::{IndexedImage, Rgb, Transparency};

/// The first word is no signature, and differs between files.
const FLAGS_AT: usize = 4;
const SIZE_AT: usize = 8;
const PALETTE_BYTES: usize = 3 * 256;

/// The flags.
const KEYED: u32 = 0x01;
const SKIP_CODED: u32 = 0x20;
const HAS_PALETTE: u32 = 0x80;

/// In skip coding, a byte from this up skips pixels. Any other counts the literal pixels that follow.
const FIRST_SKIP: u8 = 0x80;
/// In run coding, a byte from this up repeats the next one. Any other is a pixel.
const FIRST_RUN: u8 = 0xC0;
const MAX_PIXELS_IN_A_BYTE: usize = (u8::MAX - FIRST_SKIP) as usize;

#[derive(Clone, Debug)]
pub struct Pid {
    pub flags: u32,
    /// From the object's position to the image's centre.
    pub offset: IVec2,
    pub image: IndexedImage,
    pub palette: Option<Vec<Rgb>>,
}

pub fn size(bytes: &[u8]) -> Result<UVec2> {
    let mut header = Reader::starting_at(bytes, SIZE_AT, "the header");
    checked_size(UVec2::new(header.u32()?, header.u32()?))
}

pub fn parse(bytes: &[u8]) -> Result<Pid> {
    let mut header = Reader::starting_at(bytes, FLAGS_AT, "the header");
    let flags = header.u32()?;
    let size = UVec2::new(header.u32()?, header.u32()?);
    let [x, y, _fill_color, _unused] = header.i32s()?;
    checked_size(size)?;

    // A palette is the end of the file.
    let palette_bytes = if flags & HAS_PALETTE == 0 { 0 } else { PALETTE_BYTES };
    let Some(palette_offset) = bytes.len().checked_sub(palette_bytes) else {
        return Err(FormatError::Truncated { what: "the palette", offset: header.offset() });
    };
    let (body, palette) = bytes.split_at(palette_offset);

    let coded = Reader::starting_at(body, header.offset(), "the pixel data");
    let indices = unpack(coded, flags, size.element_product() as usize)?;
    let transparency =
        if flags & (KEYED | SKIP_CODED) == 0 { Transparency::Opaque } else { Transparency::Key(0) };
    Ok(Pid {
        flags,
        offset: IVec2::new(x, y),
        image: IndexedImage::new(size, indices, transparency),
        palette: (!palette.is_empty()).then(|| rgb_triples(palette)),
    })
}

/// Many files have a spare byte at the end, so the pixel count decides where to stop.
fn unpack(mut coded: Reader, flags: u32, area: usize) -> Result<Vec<u8>> {
    let is_skip_coded = flags & SKIP_CODED != 0;
    let mut indices = Vec::with_capacity(area.min(coded.rest().len().saturating_mul(MAX_PIXELS_IN_A_BYTE)));
    while indices.len() < area {
        match coded.u8()? {
            skip @ FIRST_SKIP.. if is_skip_coded => {
                indices.resize(indices.len() + usize::from(skip - FIRST_SKIP), 0)
            }
            count if is_skip_coded => indices.extend_from_slice(coded.bytes(count.into())?),
            run @ FIRST_RUN.. => indices.resize(indices.len() + usize::from(run - FIRST_RUN), coded.u8()?),
            index => indices.push(index),
        }
    }
    indices.truncate(area);
    Ok(indices)
}

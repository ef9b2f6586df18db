//! Monolith's PID image: a header, then run-coded or skip-coded indices.

use glam::{IVec2, UVec2};

use super::{FormatError, Reader, Result, checked_area, rgb_triples};
use crate::base::{IndexedImage, Rgb, Transparency};

const KEYED: u32 = 0x01;
const SKIP_CODED: u32 = 0x20;
const HAS_PALETTE: u32 = 0x80;

#[derive(Clone, Debug)]
pub struct Pid {
    pub flags: u32,
    /// From the object's position to the image's centre.
    pub offset: IVec2,
    pub image: IndexedImage,
    pub palette: Option<Vec<Rgb>>,
}

pub fn size(bytes: &[u8]) -> Result<UVec2> {
    let mut header = Reader::new(bytes, "the header");
    let size = UVec2::new(header.skip(8).u32()?, header.u32()?);
    checked_area(size).map(|_| size)
}

pub fn parse(bytes: &[u8]) -> Result<Pid> {
    let mut header = Reader::new(bytes, "the header");
    let flags = header.skip(4).u32()?;
    let size = UVec2::new(header.u32()?, header.u32()?);
    let [x, y, _, _] = header.i32s()?;
    let area = checked_area(size)?;

    let palette_len = if flags & HAS_PALETTE == 0 { 0 } else { 768 };
    let Some((body, palette)) = bytes.len().checked_sub(palette_len).map(|at| bytes.split_at(at)) else {
        return Err(FormatError::Truncated { what: "the palette", offset: header.offset() });
    };
    let mut coded = Reader::new(body, "the pixel data");
    coded.skip(header.offset());

    // Many files have a spare byte at the end, so the pixel count decides where to stop.
    let mut indices = Vec::with_capacity(area.min(body.len().saturating_mul(127)));
    while indices.len() < area {
        match (flags & SKIP_CODED != 0, coded.u8()?) {
            (true, skip @ 0x80..) => indices.resize(indices.len() + usize::from(skip - 0x80), 0),
            (true, literals) => indices.extend_from_slice(coded.bytes(literals.into())?),
            (false, run @ 0xC0..) => indices.resize(indices.len() + usize::from(run - 0xC0), coded.u8()?),
            (false, index) => indices.push(index),
        }
    }
    indices.truncate(area);

    let transparency =
        if flags & (KEYED | SKIP_CODED) == 0 { Transparency::Opaque } else { Transparency::Key(0) };
    Ok(Pid {
        flags,
        offset: IVec2::new(x, y),
        image: IndexedImage::new(size, indices, transparency),
        palette: (!palette.is_empty()).then(|| rgb_triples(palette)),
    })
}

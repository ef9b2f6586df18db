//! The frames of an animated PNG.

use std::io::Cursor;
use std::sync::Arc;
use std::time::Duration;

use glam::UVec2;

use super::document::{Document, check_frame_count};
use super::patches::{self, Disposal, FramePatch, PatchDecoder};
use crate::formats::bitmap::checked_size;
use crate::formats::{Bitmap, FormatError, Reader, Result, png};

const SIGNATURE_BYTES: usize = 8;
const CHECKSUM_BYTES: usize = 4;
/// A delay that states no unit is in hundredths of a second.
const USUAL_DELAY_DIVISOR: u32 = 100;

type Pictures = png::Pictures<Cursor<Arc<[u8]>>>;

/// A PNG that is no animation gives a still picture.
pub fn parse(bytes: &[u8]) -> Result<Document> {
    let mut chunks = Reader::starting_at(bytes, SIGNATURE_BYTES, "a chunk");
    let mut is_animated = false;
    let mut patches = Vec::new();
    let mut has_cover = false;
    loop {
        let length = chunks.u32_be()? as usize;
        let kind = chunks.array()?;
        match &kind {
            b"IDAT" if !is_animated => return png::parse(bytes).map(Document::still),
            b"IDAT" => has_cover |= patches.is_empty(),
            b"acTL" => is_animated = true,
            b"fcTL" => patches.push(patch_of(chunks.clone())?),
            b"IEND" => break,
            _ => {}
        }
        check_frame_count(patches.len())?;
        chunks.skip(length).skip(CHECKSUM_BYTES);
    }
    if patches.is_empty() {
        return png::parse(bytes).map(Document::still);
    }
    patches::document(
        png::size(bytes)?,
        patches,
        false,
        Frames { bytes: bytes.into(), has_cover, next: None },
    )
}

fn patch_of(mut control: Reader) -> Result<FramePatch> {
    control.skip(4); // Its number among the chunks.
    let size = checked_size(UVec2::new(control.u32_be()?, control.u32_be()?))?;
    let corner = checked_size(UVec2::new(control.u32_be()?, control.u32_be()?))?.as_ivec2();
    let seconds = Duration::from_secs(control.u16_be()?.into());
    let divisor = u32::from(control.u16_be()?);
    let delay = seconds / if divisor == 0 { USUAL_DELAY_DIVISOR } else { divisor };
    let disposal = match control.u8()? {
        0 => Disposal::Keep,
        1 => Disposal::Clear,
        2 => Disposal::Restore,
        other => return Err(FormatError::invalid_value("a frame's disposal", other)),
    };
    Ok(FramePatch { corner, size, delay, disposal, replaces: control.u8()? == 0 })
}

struct Frames {
    bytes: Arc<[u8]>,
    /// Whether the first picture is only for programs that know no animation.
    has_cover: bool,
    /// A decoder, and the picture that it comes to next.
    next: Option<(usize, Pictures)>,
}

impl PatchDecoder for Frames {
    fn decode(&mut self, index: usize) -> Result<Bitmap> {
        let wanted = index + usize::from(self.has_cover);
        let (next, mut pictures) = match self.next.take() {
            Some((next, pictures)) if next <= wanted => (next, pictures),
            _ => (0, Pictures::open(Cursor::new(Arc::clone(&self.bytes)))?),
        };
        for _ in next..wanted {
            pictures.decode_next()?;
        }
        let picture = pictures.decode_next()?;
        self.next = Some((wanted + 1, pictures));
        Ok(picture)
    }
}

//! GIF, shown as browsers show it.

use std::io::Cursor;
use std::sync::Arc;
use std::time::Duration;

use gif::DisposalMethod;
use glam::{UVec2, ivec2, uvec2};

use super::document::{Document, check_frame_count};
use super::patches::{self, Disposal, FramePatch, PatchDecoder};
use crate::formats::bitmap::{area, checked_size, rgb_triples};
use crate::formats::{Bitmap, FormatError, Pixels, Result};

pub const SIGNATURE: &[u8] = b"GIF8";
const WHAT: &str = "GIF picture";
const TRAILER: &[u8] = b";";
const DELAY_UNIT: Duration = Duration::from_millis(10);

type Decoder = gif::Decoder<Cursor<Arc<[u8]>>>;

pub fn parse(bytes: &[u8]) -> Result<Document> {
    // Some programs leave the trailer out.
    let bytes: Arc<[u8]> = [bytes, TRAILER].concat().into();
    let mut decoder = open(&bytes)?;
    let mut patches = Vec::new();
    let mut states_alpha = false;
    while let Some(frame) = decoder.next_frame_info().map_err(damaged)? {
        check_frame_count(patches.len() + 1)?;
        states_alpha |= frame.transparent.is_some();
        patches.push(patch_of(frame)?);
    }

    let first = patches.first().ok_or(NO_FRAME)?;
    // The stated size may be 0, or smaller than the first frame.
    let stated_size = uvec2(decoder.width().into(), decoder.height().into());
    let size = checked_size(stated_size.max(first.corner.as_uvec2() + first.size))?;
    patches::document(size, patches, states_alpha, Frames { bytes, next: None })
}

const NO_FRAME: FormatError = FormatError::Inconsistent { what: WHAT, problem: "a frame is missing" };

fn damaged(cause: gif::DecodingError) -> FormatError {
    FormatError::undecodable(WHAT)(cause)
}

fn open(bytes: &Arc<[u8]>) -> Result<Decoder> {
    Decoder::new(Cursor::new(Arc::clone(bytes))).map_err(damaged)
}

fn size_of_frame(frame: &gif::Frame) -> UVec2 {
    uvec2(frame.width.into(), frame.height.into())
}

fn patch_of(frame: &gif::Frame) -> Result<FramePatch> {
    Ok(FramePatch {
        corner: ivec2(frame.left.into(), frame.top.into()),
        size: checked_size(size_of_frame(frame))?,
        delay: DELAY_UNIT * frame.delay.into(),
        replaces: frame.transparent.is_none(),
        disposal: match frame.dispose {
            DisposalMethod::Any | DisposalMethod::Keep => Disposal::Keep,
            DisposalMethod::Background => Disposal::Clear,
            DisposalMethod::Previous => Disposal::Restore,
        },
    })
}

struct Frames {
    bytes: Arc<[u8]>,
    /// A decoder, and the frame that it comes to next.
    next: Option<(usize, Decoder)>,
}

impl PatchDecoder for Frames {
    fn decode(&mut self, index: usize) -> Result<Bitmap> {
        let (next, mut decoder) = match self.next.take() {
            Some((next, decoder)) if next <= index => (next, decoder),
            _ => (0, open(&self.bytes)?),
        };
        for _ in next..index {
            decoder.next_frame_info().map_err(damaged)?;
        }
        let frame = decoder.next_frame_info().map_err(damaged)?.ok_or(NO_FRAME)?;
        let size = size_of_frame(frame);
        let transparent = frame.transparent;

        let colors = rgb_triples(decoder.palette().map_err(damaged)?);
        let mut indices = vec![0; area(size) as usize];
        if !indices.is_empty() {
            decoder.read_into_buffer(&mut indices).map_err(damaged)?;
        }
        self.next = Some((index + 1, decoder));
        let alpha = transparent.map(|key| Bitmap::keyed_alpha(&indices, key));
        Ok(Bitmap { size, bits_per_pixel: 8, pixels: Pixels::Indexed { indices, colors }, alpha })
    }
}

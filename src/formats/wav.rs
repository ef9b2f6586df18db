//! RIFF WAVE. Retail files misstate their sizes, which stricter readers refuse.

use super::{FormatError, Reader, Result};
use crate::base::Pcm;

const INTEGER: u16 = 1;
const FLOAT: u16 = 3;
const EXTENSIBLE: u16 = 0xFFFE;

#[derive(Clone, Debug)]
pub struct Wav<'a> {
    pub codec: u16,
    pub channels: u16,
    pub rate: u32,
    pub bits: u16,
    pub data: &'a [u8],
}

pub fn parse(bytes: &[u8]) -> Result<Wav<'_>> {
    let mut format = None;
    for (tag, body) in riff_chunks(bytes, b"WAVE").ok_or(FormatError::NotA("a WAV sound"))? {
        match (&tag, &format) {
            (b"fmt ", _) => {
                let mut fields = Reader::new(body, "the format");
                let (tag, channels, rate) = (fields.u16()?, fields.u16()?, fields.u32()?);
                let bits = fields.skip(6).u16()?;
                let codec = if tag == EXTENSIBLE { fields.skip(8).u16()? } else { tag };
                format = Some(Wav { codec, channels, rate, bits, data: &[] });
            }
            (b"data", Some(format)) => return Ok(Wav { data: body, ..*format }),
            _ => {}
        }
    }
    Err(FormatError::damaged("WAV sound")("it lacks a format or a data chunk"))
}

/// The chunks of a RIFF file of the given form. A chunk that claims too much is cut to the file.
pub(super) fn riff_chunks<'a>(
    bytes: &'a [u8],
    form: &[u8; 4],
) -> Option<impl Iterator<Item = ([u8; 4], &'a [u8])>> {
    let mut reader = Reader::new(bytes, "a chunk");
    if &reader.array().ok()? != b"RIFF" || &reader.skip(4).array().ok()? != form {
        return None;
    }
    Some(std::iter::from_fn(move || {
        let (tag, len) = (reader.array().ok()?, reader.usize().ok()?);
        let body = reader.rest().get(..len).unwrap_or(reader.rest());
        reader.skip(len).skip(len % 2);
        Some((tag, body))
    }))
}

impl Wav<'_> {
    /// Channels past the second are dropped.
    pub fn decode(&self) -> Result<Pcm> {
        if !(1000..=768_000).contains(&self.rate) {
            return Err(FormatError::invalid("the sample rate", self.rate));
        }
        if self.channels == 0 {
            return Err(FormatError::invalid("the number of channels", 0));
        }
        let samples = match (self.codec, self.bits) {
            (INTEGER, 8) => self.samples(|[unsigned]| (i16::from(unsigned) - 128) << 8),
            (INTEGER, 16) => self.samples(i16::from_le_bytes),
            (INTEGER, 24) => self.samples(|[_, low, high]| i16::from_le_bytes([low, high])),
            (INTEGER, 32) => self.samples(|[_, _, low, high]| i16::from_le_bytes([low, high])),
            (FLOAT, 32) => self.samples(|bytes| (f32::from_le_bytes(bytes) * 32767.0) as i16),
            (codec, bits) => {
                return Err(FormatError::Unsupported(format!("WAV codec {codec} at {bits} bits")));
            }
        };
        Ok(Pcm { rate: self.rate, stereo: self.channels > 1, samples })
    }

    fn samples<const N: usize>(&self, convert: impl Fn([u8; N]) -> i16) -> Vec<i16> {
        let frames = self.data.as_chunks().0.chunks_exact(self.channels.into());
        frames.flat_map(|frame| frame.iter().take(2)).map(|&sample| convert(sample)).collect()
    }
}

//! Recorded sound in any supported format, told by its content: WAV, Ogg Vorbis or MP3.

mod compressed;
mod samples;
pub mod wav;

pub use samples::VorbisComment;
use samples::{SampleSink, unsupported};

use super::Result;
use crate::base::Pcm;

/// What players have under a wrong extension, each by an offset and the bytes there.
const UNSUPPORTED: [(usize, &[u8], &str); 18] = [
    (28, b"OpusHead", "Opus"),
    (28, b"\x7FFLAC", "FLAC"),
    (28, b"Speex ", "Speex"),
    (0, b"fLaC", "FLAC"),
    (4, b"ftyp", "AAC or ALAC in MP4"),
    (0, b"\x1A\x45\xDF\xA3", "WebM or Matroska"),
    (0, b"\x30\x26\xB2\x75", "WMA"),
    (8, b"AIFF", "AIFF"),
    (8, b"AIFC", "AIFF"),
    (0, b"caff", "Core Audio Format"),
    (0, b".snd", "Sun AU"),
    (0, b"RIFX", "big-endian WAV"),
    (0, b"Creative Voice", "Creative VOC"),
    (0, b"MThd", "MIDI as a sound effect"),
    (0, b"Extended Module:", "XM tracker music"),
    (0, b"IMPM", "IT tracker music"),
    (44, b"SCRM", "S3M tracker music"),
    (1080, b"M.K.", "MOD tracker music"),
];

pub fn parse(bytes: &[u8]) -> Result<Pcm> {
    SampleBudget::default().parse(bytes)
}

/// With the comments of an Ogg file.
pub fn parse_with_comments(bytes: &[u8]) -> Result<(Pcm, Vec<VorbisComment>)> {
    SampleBudget::default().parse_with_comments(bytes)
}

/// `None` unless it is a WAV file that has a loop.
pub fn sampler_loop(bytes: &[u8]) -> Option<wav::SamplerLoop> {
    wav::sampler_loop(without_id3_tags(bytes))
}

/// `None` unless it is an Ogg file that can be opened.
#[cfg(feature = "games")]
pub fn ogg_header(bytes: &[u8]) -> Option<compressed::OggHeader> {
    compressed::OggHeader::read(without_id3_tags(bytes))
}

/// The room for recordings that are held together. A few kilobytes of Ogg can be an hour of silence.
#[derive(Default)]
pub struct SampleBudget {
    /// Samples decoded so far, those of refused files included, since they took time too.
    spent: usize,
}

impl SampleBudget {
    pub fn parse(&mut self, bytes: &[u8]) -> Result<Pcm> {
        Ok(self.parse_with_comments(bytes)?.0)
    }

    fn parse_with_comments(&mut self, bytes: &[u8]) -> Result<(Pcm, Vec<VorbisComment>)> {
        let bytes = without_id3_tags(bytes);
        let mut sink = SampleSink::new(&mut self.spent);
        if wav::is_wav(bytes) {
            wav::parse(bytes)?.decode_into(&mut sink)?;
        } else if let Some(name) = unsupported_format(bytes) {
            return Err(unsupported(name));
        } else {
            compressed::decompress(bytes, &mut sink)?;
        }
        sink.finish()
    }
}

fn unsupported_format(bytes: &[u8]) -> Option<&'static str> {
    // Its frames begin as MP3's do, with a layer that MP3 does not have.
    const SYNC_AND_LAYER_BITS: u8 = 0xF6;
    if matches!(bytes, [0xFF, second, ..] if second & SYNC_AND_LAYER_BITS == 0xF0) {
        return Some("AAC");
    }
    let has = |offset, mark| bytes.get(offset..).is_some_and(|rest: &[u8]| rest.starts_with(mark));
    UNSUPPORTED.into_iter().find(|&(offset, mark, _)| has(offset, mark)).map(|(.., name)| name)
}

/// Taggers put these in front of any format. Cover art can be of any size, and can look like sound.
fn without_id3_tags(mut bytes: &[u8]) -> &[u8] {
    const HEADER_BYTES: usize = 10;
    const HAS_FOOTER: u8 = 0x10;

    while let Some((header, body)) = bytes.split_first_chunk::<HEADER_BYTES>()
        && let [b'I', b'D', b'3', _version, _revision, flags, size @ ..] = header
    {
        // The size has seven bits in each of its bytes.
        let body_bytes = size.iter().fold(0, |size, &byte| (size << 7) | usize::from(byte & 0x7F));
        let footer_bytes = if flags & HAS_FOOTER == 0 { 0 } else { HEADER_BYTES };
        // If the size is wrong, the decoder looks for the first frame itself.
        bytes = body.get(body_bytes + footer_bytes..).unwrap_or(body);
    }
    bytes
}

//! RIFF WAVE. Retail files misstate their sizes, which stricter readers refuse, so the chunks are read here
//! and only compressed data goes to symphonia.

use symphonia::core::audio::Channels;
use symphonia::core::codecs::audio::{AudioCodecId, AudioCodecParameters, well_known};
use symphonia::core::packet::PacketRef;
use symphonia::core::units::{Duration, Timestamp};

use super::recording::{self, Sink};
use super::{FormatError, Reader, Result};

const INTEGER: u16 = 1;
const MS_ADPCM: u16 = 2;
const FLOAT: u16 = 3;
const A_LAW: u16 = 6;
const MU_LAW: u16 = 7;
const IMA_ADPCM: u16 = 0x11;
const MP3: u16 = 0x55;
const EXTENSIBLE: u16 = 0xFFFE;

#[derive(Clone, Debug)]
pub struct Wav<'a> {
    pub codec: u16,
    pub channels: u16,
    pub rate: u32,
    pub bits: u16,
    pub data: &'a [u8],
    block_bytes: u16,
    /// The last block of ADPCM is padded beyond this.
    stated_frames: Option<usize>,
}

pub fn is_wav(bytes: &[u8]) -> bool {
    riff_chunks(bytes, b"WAVE").is_some()
}

pub fn parse(bytes: &[u8]) -> Result<Wav<'_>> {
    if !is_wav(bytes) {
        return Err(FormatError::NotA("a WAV sound"));
    }
    let chunk = |wanted: &[u8; 4]| Some(riff_chunks(bytes, b"WAVE")?.find(|(tag, _)| tag == wanted)?.1);
    let (Some(format), Some(data)) = (chunk(b"fmt "), chunk(b"data")) else {
        return Err(FormatError::damaged("WAV sound")("it lacks a format or a data chunk"));
    };
    let mut fields = Reader::new(format, "the format");
    let tag = fields.u16()?;
    let channels = fields.u16()?;
    let rate = fields.u32()?;
    let block_bytes = fields.skip(4).u16()?;
    let bits = fields.u16()?;
    let codec = if tag == EXTENSIBLE { fields.skip(8).u16()? } else { tag };
    let stated_frames = chunk(b"fact").and_then(|fact| Reader::new(fact, "the length").usize().ok());
    Ok(Wav { codec, channels, rate, bits, data, block_bytes, stated_frames })
}

/// The chunks of a RIFF file of the given form. A chunk that claims too much is cut to the file.
pub(super) fn riff_chunks<'a>(
    bytes: &'a [u8],
    form: &[u8; 4],
) -> Option<impl Iterator<Item = ([u8; 4], &'a [u8])> + use<'a>> {
    let mut reader = Reader::new(bytes, "a chunk");
    let is_riff = matches!(&reader.array().ok()?, b"RIFF" | b"RF64");
    let stated_end = reader.usize().ok()?.saturating_add(8);
    if !is_riff || &reader.array().ok()? != form {
        return None;
    }
    Some(std::iter::from_fn(move || {
        let tag = reader.array().ok()?;
        let len = reader.usize().ok()?;
        // A recorder that is stopped, or writes to a pipe, never goes back to fill in the sizes.
        let is_unfinished = &tag == b"data" && len == 0 && stated_end <= reader.offset();
        let len = if is_unfinished { reader.rest().len() } else { len };
        let body = reader.rest().get(..len).unwrap_or(reader.rest());
        reader.skip(len).skip(len % 2);
        Some((tag, body))
    }))
}

impl Wav<'_> {
    pub(super) fn decode_into(&self, sink: &mut Sink) -> Result<()> {
        if self.channels == 0 {
            return Err(FormatError::invalid("the number of channels", 0));
        }
        // Samples of 12 or 20 bits fill the top of whole bytes.
        match (self.codec, self.bits) {
            (INTEGER, 1..=8) => self.convert(sink, |[unsigned]| (i16::from(unsigned) - 128) << 8),
            (INTEGER, 9..=16) => self.convert(sink, i16::from_le_bytes),
            (INTEGER, 17..=24) => self.convert(sink, |[_, low, high]| i16::from_le_bytes([low, high])),
            (INTEGER, 25..=32) => self.convert(sink, |[_, _, low, high]| i16::from_le_bytes([low, high])),
            (FLOAT, 32) => self.convert(sink, |bytes| (f32::from_le_bytes(bytes) * 32767.0) as i16),
            (FLOAT, 64) => self.convert(sink, |bytes| (f64::from_le_bytes(bytes) * 32767.0) as i16),
            (A_LAW, _) => self.expand(sink, well_known::CODEC_ID_PCM_ALAW),
            (MU_LAW, _) => self.expand(sink, well_known::CODEC_ID_PCM_MULAW),
            (MS_ADPCM, 4) => self.decode_adpcm(sink, &MS_BLOCK),
            (IMA_ADPCM, 4) => self.decode_adpcm(sink, &IMA_BLOCK),
            (MP3, _) => recording::decompress(self.data, sink),
            (codec, bits) => Err(recording::unsupported(match name_of(codec) {
                Some(name) => format!("{name} in WAV"),
                None => format!("WAV codec {codec} at {bits} bits"),
            })),
        }
    }

    fn convert<const N: usize>(&self, sink: &mut Sink, sample: impl Fn([u8; N]) -> i16) -> Result<()> {
        let channels = usize::from(self.channels);
        let frames = self.data.len() / N / channels;
        let samples = self.data.as_chunks().0[..frames * channels].iter();
        sink.add(self.rate, channels, frames, samples.map(|&bytes| sample(bytes)))
    }

    fn parameters(&self, codec: AudioCodecId) -> AudioCodecParameters {
        let mut parameters = AudioCodecParameters::new();
        parameters
            .for_codec(codec)
            .with_sample_rate(self.rate)
            .with_channels(Channels::Discrete(self.channels));
        parameters
    }

    /// A-law or mu-law, a byte a sample.
    fn expand(&self, sink: &mut Sink, codec: AudioCodecId) -> Result<()> {
        const PACKET_FRAMES: usize = 256;
        let mut decoder = recording::decoder_for(&self.parameters(codec))?;
        for bytes in self.data.chunks(PACKET_FRAMES * usize::from(self.channels)) {
            let decoded = decoder.decode_ref(&packet(bytes, bytes.len() / usize::from(self.channels)));
            sink.add_decoded(&decoded.map_err(FormatError::damaged("WAV sound"))?, usize::MAX)?;
        }
        Ok(())
    }

    fn decode_adpcm(&self, sink: &mut Sink, layout: &BlockLayout) -> Result<()> {
        let channels = usize::from(self.channels);
        let block_bytes = usize::from(self.block_bytes);
        if channels > 2 {
            return Err(recording::unsupported("ADPCM with more than two channels"));
        }
        let frames_in = |bytes: usize| {
            let nibbles = 2 * bytes.checked_sub(layout.header_bytes * channels)?;
            Some(layout.header_frames + nibbles / channels)
        };
        let block_frames =
            frames_in(block_bytes).ok_or(FormatError::invalid("the block size", self.block_bytes))?;
        let held = self.data.len() / block_bytes * block_frames
            + frames_in(self.data.len() % block_bytes).unwrap_or(0);
        // Some encoders state nonsense, so the length is believed only if it ends in the last block.
        let mut left = self
            .stated_frames
            .filter(|&stated| stated <= held && held - stated < block_frames)
            .unwrap_or(held);

        let mut parameters = self.parameters(layout.codec);
        parameters.with_frames_per_block(block_frames as u64).with_max_frames_per_packet(block_frames as u64);
        let mut decoder = recording::decoder_for(&parameters)?;
        let mut block = Vec::new();
        for bytes in self.data.chunks(block_bytes).filter(|bytes| frames_in(bytes.len()).is_some()) {
            // The decoder takes only whole blocks, and the last may be short.
            bytes.clone_into(&mut block);
            block.resize(block_bytes, 0);
            let decoded = decoder.decode_ref(&packet(&block, block_frames));
            sink.add_decoded(&decoded.map_err(FormatError::damaged("WAV sound"))?, left)?;
            left = left.saturating_sub(block_frames);
        }
        Ok(())
    }
}

/// A block of ADPCM has a header for each channel, which holds its first frames, and then four bits a sample.
struct BlockLayout {
    codec: AudioCodecId,
    header_bytes: usize,
    header_frames: usize,
}

const MS_BLOCK: BlockLayout =
    BlockLayout { codec: well_known::CODEC_ID_ADPCM_MS, header_bytes: 7, header_frames: 2 };
const IMA_BLOCK: BlockLayout =
    BlockLayout { codec: well_known::CODEC_ID_ADPCM_IMA_WAV, header_bytes: 4, header_frames: 1 };

fn packet(bytes: &[u8], frames: usize) -> PacketRef<'_> {
    PacketRef::new(0, Timestamp::ZERO, Duration::new(frames as u64), bytes)
}

fn name_of(codec: u16) -> Option<&'static str> {
    Some(match codec {
        0x20 => "Yamaha ADPCM",
        0x22 => "TrueSpeech",
        0x31 => "GSM 6.10",
        0x50 => "MPEG layer 2",
        0xFF | 0x1600..=0x1610 => "AAC",
        0x160..=0x163 => "WMA",
        0x2000 => "AC-3",
        0x566F | 0x674F..=0x6771 => "Vorbis",
        0xF1AC => "FLAC",
        _ => return None,
    })
}

//! RIFF WAVE. Retail files misstate their sizes, which stricter readers refuse, so the chunks are read here
//! and only compressed data goes to symphonia.

use symphonia::core::audio::Channels;
use symphonia::core::codecs::audio::{AudioCodecId, AudioCodecParameters, well_known};
use symphonia::core::packet::PacketRef;
use symphonia::core::units::{Duration, Timestamp};

use super::compressed::{decoder_for, decompress};
use super::samples::{SampleSink, unsupported};
use crate::formats::{FormatError, Reader, Result, riff};

const WHAT: &str = "WAV sound";

/// The codecs.
const INTEGER: u16 = 1;
const MS_ADPCM: u16 = 2;
const FLOAT: u16 = 3;
const A_LAW: u16 = 6;
const MU_LAW: u16 = 7;
const IMA_ADPCM: u16 = 0x11;
const MP3: u16 = 0x55;
/// The real codec is further on in the format chunk.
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
    riff::has_form(bytes, b"WAVE")
}

pub fn parse(bytes: &[u8]) -> Result<Wav<'_>> {
    const INCOMPLETE: FormatError =
        FormatError::Inconsistent { what: WHAT, problem: "it lacks a format or a data chunk" };

    if !is_wav(bytes) {
        return Err(FormatError::NotA("a WAV sound"));
    }
    let format = riff::find_chunk(bytes, b"fmt ").ok_or(INCOMPLETE)?;
    let data = riff::find_chunk(bytes, b"data").ok_or(INCOMPLETE)?;

    let mut fields = Reader::new(format, "the format");
    let mut codec = fields.u16()?;
    let channels = fields.u16()?;
    let rate = fields.u32()?;
    fields.skip(4); // The bytes in a second.
    let block_bytes = fields.u16()?;
    let bits = fields.u16()?;
    if codec == EXTENSIBLE {
        fields.skip(8); // The extension's size, the valid bits and the mask of channels.
        codec = fields.u16()?;
    }
    let stated_frames =
        riff::find_chunk(bytes, b"fact").and_then(|fact| Reader::new(fact, "the length").usize().ok());
    Ok(Wav { codec, channels, rate, bits, data, block_bytes, stated_frames })
}

/// A loop as samplers and sound editors save it.
#[derive(Clone, Copy)]
pub struct SamplerLoop {
    pub first_frame: u32,
    pub last_frame: u32,
    pub is_forward: bool,
    pub is_endless: bool,
}

/// The first loop of the `smpl` chunk.
pub(super) fn sampler_loop(bytes: &[u8]) -> Option<SamplerLoop> {
    let chunk = riff::find_chunk(bytes, b"smpl").filter(|_| is_wav(bytes))?;
    let mut fields = Reader::new(chunk, "the loop");
    fields.skip(28); // The sampler's make, its tuning and a time code.
    let loop_count = fields.u32().ok()?;
    fields.skip(8); // The size of the sampler's own data, and the loop's name.
    let is_forward = fields.u32().ok()? == 0;
    let first_frame = fields.u32().ok()?;
    let last_frame = fields.u32().ok()?;
    fields.skip(4); // A fraction of a frame.
    let is_endless = fields.u32().ok()? == 0;
    (loop_count > 0).then_some(SamplerLoop { first_frame, last_frame, is_forward, is_endless })
}

impl Wav<'_> {
    pub(super) fn decode_into(&self, sink: &mut SampleSink) -> Result<()> {
        if self.channels == 0 {
            return Err(FormatError::invalid_value("the number of channels", 0));
        }
        // Samples of 12 or 20 bits fill the top of whole bytes.
        match (self.codec, self.bits) {
            (INTEGER, 1..=8) => self.convert(sink, |[unsigned]| (i16::from(unsigned) - 128) << 8),
            (INTEGER, 9..=16) => self.convert(sink, i16::from_le_bytes),
            (INTEGER, 17..=24) => self.convert(sink, |[_, low, high]| i16::from_le_bytes([low, high])),
            (INTEGER, 25..=32) => self.convert(sink, |[_, _, low, high]| i16::from_le_bytes([low, high])),
            (FLOAT, 32) => {
                self.convert(sink, |bytes| (f32::from_le_bytes(bytes) * f32::from(i16::MAX)) as i16)
            }
            (FLOAT, 64) => {
                self.convert(sink, |bytes| (f64::from_le_bytes(bytes) * f64::from(i16::MAX)) as i16)
            }
            (A_LAW, _) => self.expand(sink, well_known::CODEC_ID_PCM_ALAW),
            (MU_LAW, _) => self.expand(sink, well_known::CODEC_ID_PCM_MULAW),
            (MS_ADPCM, 4) => self.decode_adpcm(sink, &MS_BLOCK),
            (IMA_ADPCM, 4) => self.decode_adpcm(sink, &IMA_BLOCK),
            (MP3, _) => decompress(self.data, sink),
            (codec, bits) => Err(unsupported(match name_of(codec) {
                Some(name) => format!("{name} in WAV"),
                None => format!("WAV codec {codec} at {bits} bits"),
            })),
        }
    }

    fn convert<const N: usize>(&self, sink: &mut SampleSink, sample: impl Fn([u8; N]) -> i16) -> Result<()> {
        let channels = usize::from(self.channels);
        let frames = self.data.len() / N / channels;
        let (samples, _) = self.data.as_chunks();
        let samples = samples[..frames * channels].iter();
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
    fn expand(&self, sink: &mut SampleSink, codec: AudioCodecId) -> Result<()> {
        const PACKET_FRAMES: usize = 256;
        let mut decoder = decoder_for(&self.parameters(codec))?;
        for bytes in self.data.chunks(PACKET_FRAMES * usize::from(self.channels)) {
            let decoded = decoder.decode_ref(&packet(bytes, bytes.len() / usize::from(self.channels)));
            sink.add_decoded(&decoded.map_err(FormatError::undecodable(WHAT))?, usize::MAX)?;
        }
        Ok(())
    }

    fn decode_adpcm(&self, sink: &mut SampleSink, layout: &BlockLayout) -> Result<()> {
        let channels = usize::from(self.channels);
        let block_bytes = usize::from(self.block_bytes);
        if channels > 2 {
            return Err(unsupported("ADPCM with more than two channels"));
        }
        let block_frames = layout
            .frames_in(block_bytes, channels)
            .ok_or(FormatError::invalid_value("the block size", self.block_bytes))?;
        let whole_blocks = self.data.len() / block_bytes;
        let last_block_frames = layout.frames_in(self.data.len() % block_bytes, channels).unwrap_or(0);
        let held_frames = whole_blocks * block_frames + last_block_frames;
        // Some encoders state nonsense, so the length is believed only if it ends in the last block.
        let mut frames_left = match self.stated_frames {
            Some(stated) if stated <= held_frames && held_frames - stated < block_frames => stated,
            _ => held_frames,
        };

        let mut parameters = self.parameters(layout.codec);
        parameters.with_frames_per_block(block_frames as u64).with_max_frames_per_packet(block_frames as u64);
        let mut decoder = decoder_for(&parameters)?;
        let mut block = Vec::new();
        for bytes in
            self.data.chunks(block_bytes).filter(|bytes| layout.frames_in(bytes.len(), channels).is_some())
        {
            // The decoder takes only whole blocks, and the last may be short.
            bytes.clone_into(&mut block);
            block.resize(block_bytes, 0);
            let decoded = decoder.decode_ref(&packet(&block, block_frames));
            sink.add_decoded(&decoded.map_err(FormatError::undecodable(WHAT))?, frames_left)?;
            frames_left = frames_left.saturating_sub(block_frames);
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

impl BlockLayout {
    /// `None` if so few bytes do not hold the headers.
    fn frames_in(&self, bytes: usize, channels: usize) -> Option<usize> {
        let samples = 2 * bytes.checked_sub(self.header_bytes * channels)?;
        Some(self.header_frames + samples / channels)
    }
}

const MS_BLOCK: BlockLayout =
    BlockLayout { codec: well_known::CODEC_ID_ADPCM_MS, header_bytes: 7, header_frames: 2 };
const IMA_BLOCK: BlockLayout =
    BlockLayout { codec: well_known::CODEC_ID_ADPCM_IMA_WAV, header_bytes: 4, header_frames: 1 };

fn packet(bytes: &[u8], frames: usize) -> PacketRef<'_> {
    PacketRef::new(0, Timestamp::ZERO, Duration::new(frames as u64), bytes)
}

/// Of the codecs that are not read.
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

//! Recorded sound in any supported format, told by its content: WAV, Ogg Vorbis or MP3.

use std::io::Cursor;

use symphonia::core::audio::GenericAudioBufferRef;
use symphonia::core::codecs::audio::{AudioCodecParameters, AudioDecoder};
use symphonia::core::errors::Error;
use symphonia::core::formats::{FormatReader, TrackType};
use symphonia::core::io::MediaSourceStream;

use super::{FormatError, Result, wav};
use crate::base::Pcm;

/// A recording is held in memory whole. The limits are in minutes of stereo at 48 kHz.
const MAX_MINUTES_EACH: usize = 25;
const MAX_MINUTES_TOGETHER: usize = 30;
const SAMPLES_A_MINUTE: usize = 60 * 48_000 * 2;

const NOT_SOUND: FormatError = FormatError::NotA("a WAV, Ogg Vorbis or MP3 recording");

/// What players have under a wrong extension, by the bytes at an offset.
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

/// The room for recordings that are held together. A few kilobytes of Ogg can be an hour of silence.
#[derive(Default)]
pub struct SampleBudget {
    /// Samples decoded so far, those of refused files included, since they took time too.
    spent: usize,
}

impl SampleBudget {
    pub fn parse(&mut self, bytes: &[u8]) -> Result<Pcm> {
        let bytes = without_id3_tags(bytes);
        let mut sink = Sink { sound: None, interleaved: Vec::new(), budget: self };
        if wav::is_wav(bytes) {
            wav::parse(bytes)?.decode_into(&mut sink)?;
        } else if let Some(name) = unsupported_format(bytes) {
            return Err(unsupported(name));
        } else {
            decompress(bytes, &mut sink)?;
        }
        sink.sound.ok_or_else(|| FormatError::damaged("recording")("it holds no sound"))
    }
}

pub(super) fn unsupported(name: impl std::fmt::Display) -> FormatError {
    FormatError::Unsupported(format!("{name} (convert it to Ogg Vorbis, MP3 or plain WAV)"))
}

fn unsupported_format(bytes: &[u8]) -> Option<&'static str> {
    // Its frames begin as MP3's do, with a layer that MP3 does not have.
    if matches!(bytes, [0xFF, second, ..] if second & 0xF6 == 0xF0) {
        return Some("AAC");
    }
    let has = |offset, mark| bytes.get(offset..).is_some_and(|rest: &[u8]| rest.starts_with(mark));
    UNSUPPORTED.into_iter().find(|&(offset, mark, _)| has(offset, mark)).map(|(.., name)| name)
}

/// Taggers put these in front of any format. Cover art can be of any size, and can look like sound.
fn without_id3_tags(mut bytes: &[u8]) -> &[u8] {
    const HAS_FOOTER: u8 = 0x10;
    while let Some(([b'I', b'D', b'3', _, _, flags, size @ ..], body)) = bytes.split_first_chunk::<10>() {
        let size = size.iter().fold(0, |size, &byte| size << 7 | usize::from(byte & 0x7F));
        let footer = if flags & HAS_FOOTER == 0 { 0 } else { 10 };
        // If the size is wrong, the decoder looks for the first frame itself.
        bytes = body.get(size + footer..).unwrap_or(body);
    }
    bytes
}

/// Gathers decoded frames into one sound, within the limits. Channels past the second are dropped.
pub(super) struct Sink<'a> {
    sound: Option<Pcm>,
    interleaved: Vec<i16>,
    budget: &'a mut SampleBudget,
}

impl Sink<'_> {
    /// `samples` holds that many whole frames.
    pub fn add(
        &mut self,
        rate: u32,
        channels: usize,
        frames: usize,
        samples: impl Iterator<Item = i16>,
    ) -> Result<()> {
        if !(1000..=768_000).contains(&rate) {
            return Err(FormatError::invalid("the sample rate", rate));
        }
        let stereo = channels > 1;
        let sound = self.sound.get_or_insert(Pcm { rate, stereo, samples: Vec::new() });
        if sound.rate != rate {
            return Err(unsupported("a recording whose sample rate changes"));
        }
        let added = frames << usize::from(sound.stereo);
        let too_long = |what| Err(FormatError::Unsupported(format!("{what} (as 48 kHz stereo)")));
        if sound.samples.len() + added > MAX_MINUTES_EACH * SAMPLES_A_MINUTE {
            return too_long(format!("a recording of over {MAX_MINUTES_EACH} minutes"));
        }
        if self.budget.spent + added > MAX_MINUTES_TOGETHER * SAMPLES_A_MINUTE {
            return too_long(format!("over {MAX_MINUTES_TOGETHER} minutes of sound effects in all"));
        }
        self.budget.spent += added;
        sound.samples.reserve(added);
        let kept = 1 + usize::from(sound.stereo);
        for (sample, channel) in samples.zip((0..channels).cycle()) {
            if channel < kept {
                sound.samples.push(sample);
            }
            // An MP3 that was joined from several may turn to mono part of the way.
            if channels < kept {
                sound.samples.push(sample);
            }
        }
        Ok(())
    }

    /// Takes no more than the first `most` frames.
    pub fn add_decoded(&mut self, decoded: &GenericAudioBufferRef, most: usize) -> Result<()> {
        let channels = decoded.spec().channels().count();
        let frames = decoded.frames().min(most);
        let mut interleaved = std::mem::take(&mut self.interleaved);
        decoded.copy_to_vec_interleaved(&mut interleaved);
        let samples = interleaved.iter().copied().take(frames * channels);
        self.add(decoded.spec().rate(), channels, frames, samples)?;
        self.interleaved = interleaved;
        Ok(())
    }
}

pub(super) fn decoder_for(parameters: &AudioCodecParameters) -> Result<Box<dyn AudioDecoder>> {
    let decoder = symphonia::default::get_codecs().make_audio_decoder(parameters, &Default::default());
    decoder.map_err(|error| match error {
        Error::Unsupported(_) => unsupported("this recording's codec"),
        error => FormatError::damaged("recording")(error),
    })
}

/// Ogg Vorbis or MP3.
pub(super) fn decompress(bytes: &[u8], sink: &mut Sink) -> Result<()> {
    let damaged = FormatError::damaged("recording");
    let stream = MediaSourceStream::new(Box::new(Cursor::new(bytes)), Default::default());
    let probe = symphonia::default::get_probe();
    let format = probe.probe(&Default::default(), stream, Default::default(), Default::default());
    let mut format =
        format.map_err(|error| if bytes.starts_with(b"OggS") { damaged(error) } else { NOT_SOUND })?;
    let (mut track, mut decoder) = open_track(&*format)?;
    loop {
        let packet = match format.next_packet() {
            Ok(Some(packet)) if packet.track_id == track => packet,
            Ok(Some(_)) => continue,
            Ok(None) => return Ok(()),
            // Ogg files that were joined end to end.
            Err(Error::ResetRequired) => {
                (track, decoder) = open_track(&*format)?;
                continue;
            }
            Err(error) => return Err(damaged(error)),
        };
        match decoder.decode(&packet) {
            Ok(decoded) => sink.add_decoded(&decoded, usize::MAX)?,
            // Players skip a bad frame, and so real files have them.
            Err(Error::DecodeError(_)) => {}
            Err(error) => return Err(damaged(error)),
        }
    }
}

fn open_track(format: &dyn FormatReader) -> Result<(u32, Box<dyn AudioDecoder>)> {
    use symphonia::core::codecs::audio::well_known::{CODEC_ID_MP1, CODEC_ID_MP2, CODEC_ID_OPUS};

    let track = format.default_track(TrackType::Audio).ok_or(NOT_SOUND)?;
    let parameters = track.codec_params.as_ref().and_then(|any| any.audio()).ok_or(NOT_SOUND)?;
    match parameters.codec {
        CODEC_ID_OPUS => Err(unsupported("Opus")),
        CODEC_ID_MP1 | CODEC_ID_MP2 => Err(unsupported("MPEG layer 1 or 2")),
        _ => Ok((track.id, decoder_for(parameters)?)),
    }
}

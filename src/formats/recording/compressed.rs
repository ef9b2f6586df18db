//! Ogg Vorbis and MP3, and the codecs of compressed WAV files, through symphonia.

use std::io::Cursor;

use symphonia::core::codecs::audio::well_known::{CODEC_ID_MP1, CODEC_ID_MP2, CODEC_ID_OPUS};
use symphonia::core::codecs::audio::{AudioCodecParameters, AudioDecoder};
use symphonia::core::errors::Error;
use symphonia::core::formats::{FormatReader, TrackType};
use symphonia::core::io::MediaSourceStream;

use super::samples::{SampleSink, VorbisComment, unsupported};
use crate::formats::{FormatError, Result};

const NOT_SOUND: FormatError = FormatError::NotA("a WAV, Ogg Vorbis or MP3 recording");

pub fn decoder_for(parameters: &AudioCodecParameters) -> Result<Box<dyn AudioDecoder>> {
    let decoder = symphonia::default::get_codecs().make_audio_decoder(parameters, &Default::default());
    decoder.map_err(|error| match error {
        Error::Unsupported(_) => unsupported("this recording's codec"),
        error => FormatError::undecodable("recording")(error),
    })
}

fn open(bytes: &[u8]) -> Result<Box<dyn FormatReader + '_>> {
    let stream = MediaSourceStream::new(Box::new(Cursor::new(bytes)), Default::default());
    let probe = symphonia::default::get_probe();
    let format = probe.probe(&Default::default(), stream, Default::default(), Default::default());
    format
        .map_err(|error| if is_ogg(bytes) { FormatError::undecodable("recording")(error) } else { NOT_SOUND })
}

fn is_ogg(bytes: &[u8]) -> bool {
    bytes.starts_with(b"OggS")
}

/// What an Ogg file says of itself, which is read without decoding it.
#[cfg(feature = "games")]
pub struct OggHeader {
    pub rate: u32,
    /// It is too few if files were joined, and 0 if it is not stated.
    pub frames: u64,
    pub comments: Vec<VorbisComment>,
}

#[cfg(feature = "games")]
impl OggHeader {
    pub fn read(bytes: &[u8]) -> Option<Self> {
        if !is_ogg(bytes) {
            return None;
        }
        let mut format = open(bytes).ok()?;
        let track = format.default_track(TrackType::Audio)?;
        let rate = track.codec_params.as_ref()?.audio()?.sample_rate.filter(|&rate| rate > 0)?;
        Some(Self { rate, frames: track.num_frames.unwrap_or(0), comments: tags_of(&mut *format) })
    }
}

/// Ogg Vorbis or MP3.
pub fn decompress(bytes: &[u8], sink: &mut SampleSink) -> Result<()> {
    let damaged = FormatError::undecodable("recording");
    let mut format = open(bytes)?;
    let mut track = Track::open(&*format)?;
    sink.tags = tags_of(&mut *format);
    loop {
        let packet = match format.next_packet() {
            Ok(Some(packet)) if packet.track_id == track.id => packet,
            Ok(Some(_)) => continue,
            Ok(None) => return Ok(()),
            // Ogg files that were joined end to end.
            Err(Error::ResetRequired) => {
                track = Track::open(&*format)?;
                continue;
            }
            Err(error) => return Err(damaged(error)),
        };
        match track.decoder.decode(&packet) {
            Ok(decoded) => sink.add_decoded(&decoded, usize::MAX)?,
            // Players skip a bad frame, and so real files have them.
            Err(Error::DecodeError(_)) => {}
            Err(error) => return Err(damaged(error)),
        }
    }
}

fn tags_of(format: &mut dyn FormatReader) -> Vec<VorbisComment> {
    let mut metadata = FormatReader::metadata(format);
    let Some(latest) = metadata.skip_to_latest() else { return Vec::new() };
    let of_tracks = latest.per_track.iter().flat_map(|track| &track.metadata.tags);
    let tags = latest.media.tags.iter().chain(of_tracks);
    tags.map(|tag| VorbisComment { key: tag.raw.key.clone(), value: tag.raw.value.to_string() }).collect()
}

struct Track {
    id: u32,
    decoder: Box<dyn AudioDecoder>,
}

impl Track {
    fn open(format: &dyn FormatReader) -> Result<Self> {
        let track = format.default_track(TrackType::Audio).ok_or(NOT_SOUND)?;
        let parameters = track.codec_params.as_ref().and_then(|any| any.audio()).ok_or(NOT_SOUND)?;
        match parameters.codec {
            CODEC_ID_OPUS => Err(unsupported("Opus")),
            CODEC_ID_MP1 | CODEC_ID_MP2 => Err(unsupported("MPEG layer 1 or 2")),
            _ => Ok(Self { id: track.id, decoder: decoder_for(parameters)? }),
        }
    }
}

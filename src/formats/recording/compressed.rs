//! Ogg Vorbis and MP3, and the codecs of compressed WAV files, through symphonia.

use std::io::Cursor;

use symphonia::core::codecs::audio::well_known::{CODEC_ID_MP1, CODEC_ID_MP2, CODEC_ID_OPUS};
use symphonia::core::codecs::audio::{AudioCodecParameters, AudioDecoder};
use symphonia::core::errors::Error;
use symphonia::core::formats::{FormatReader, TrackType};
use symphonia::core::io::MediaSourceStream;

use super::samples::{SampleSink, Tag, unsupported};
use crate::formats::{FormatError, Result};

const NOT_SOUND: FormatError = FormatError::NotA("a WAV, Ogg Vorbis or MP3 recording");

pub fn decoder_for(parameters: &AudioCodecParameters) -> Result<Box<dyn AudioDecoder>> {
    let decoder = symphonia::default::get_codecs().make_audio_decoder(parameters, &Default::default());
    decoder.map_err(|error| match error {
        Error::Unsupported(_) => unsupported("this recording's codec"),
        error => FormatError::undecodable("recording")(error),
    })
}

/// Ogg Vorbis or MP3.
pub fn decompress(bytes: &[u8], sink: &mut SampleSink) -> Result<()> {
    let damaged = FormatError::undecodable("recording");
    let stream = MediaSourceStream::new(Box::new(Cursor::new(bytes)), Default::default());
    let probe = symphonia::default::get_probe();
    let format = probe.probe(&Default::default(), stream, Default::default(), Default::default());
    let mut format =
        format.map_err(|error| if bytes.starts_with(b"OggS") { damaged(error) } else { NOT_SOUND })?;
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

fn tags_of(format: &mut dyn FormatReader) -> Vec<Tag> {
    let mut metadata = FormatReader::metadata(format);
    let Some(latest) = metadata.skip_to_latest() else { return Vec::new() };
    let of_tracks = latest.per_track.iter().flat_map(|track| &track.metadata.tags);
    let tags = latest.media.tags.iter().chain(of_tracks);
    tags.map(|tag| Tag { key: tag.raw.key.clone(), value: tag.raw.value.to_string() }).collect()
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

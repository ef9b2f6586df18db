//! Recorded sound in any supported format, told by its content: WAV, Ogg Vorbis or MP3.

use std::io::Cursor;

use symphonia::core::errors::Error;
use symphonia::core::formats::TrackType;
use symphonia::core::io::MediaSourceStream;

use super::{FormatError, Result, wav, within_limit};
use crate::base::Pcm;

/// Twenty minutes of stereo at 48 kHz. A recording is held in memory whole.
const MAX_SAMPLES: u64 = 20 * 60 * 48_000 * 2;

pub fn parse(bytes: &[u8]) -> Result<Pcm> {
    if bytes.starts_with(b"RIFF") { wav::parse(bytes)?.decode() } else { decompress(bytes) }
}

fn decompress(bytes: &[u8]) -> Result<Pcm> {
    let not_sound = || FormatError::NotA("a WAV, Ogg Vorbis or MP3 recording");
    let damaged = FormatError::damaged("recording");
    let stream = MediaSourceStream::new(Box::new(Cursor::new(bytes.to_vec())), Default::default());
    let probed = symphonia::default::get_probe().probe(
        &Default::default(),
        stream,
        Default::default(),
        Default::default(),
    );
    let mut format = probed.map_err(|_| not_sound())?;
    let track = format.default_track(TrackType::Audio).ok_or_else(not_sound)?;
    let (track_id, parameters) =
        (track.id, track.codec_params.as_ref().and_then(|any| any.audio()).ok_or_else(not_sound)?);
    let mut decoder = symphonia::default::get_codecs()
        .make_audio_decoder(parameters, &Default::default())
        .map_err(&damaged)?;

    let (mut sound, mut interleaved) =
        (Pcm { rate: 0, stereo: true, samples: Vec::new() }, Vec::<i16>::new());
    while let Some(packet) = format.next_packet().map_err(&damaged)? {
        let decoded = match (packet.track_id == track_id).then(|| decoder.decode(&packet)) {
            Some(Ok(decoded)) => decoded,
            // Players skip a bad frame, and so real files have them.
            None | Some(Err(Error::DecodeError(_))) => continue,
            Some(Err(error)) => return Err(damaged(error)),
        };
        interleaved.resize(decoded.samples_interleaved(), 0);
        decoded.copy_to_slice_interleaved(&mut interleaved);
        let channels = decoded.spec().channels().count().max(1);
        within_limit(
            "the number of samples",
            (sound.samples.len() + 2 * decoded.frames()) as u64,
            MAX_SAMPLES,
        )?;
        sound.samples.extend(
            interleaved.chunks_exact(channels).flat_map(|frame| [frame[0], frame[1.min(channels - 1)]]),
        );
        sound.rate = decoded.spec().rate();
    }
    if sound.rate == 0 { Err(not_sound()) } else { Ok(sound) }
}

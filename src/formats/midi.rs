//! Standard MIDI files.

use midly::live::LiveEvent;
use midly::{Format, Header, MetaMessage, Smf, Timing, TrackEvent, TrackEventKind};

use super::{FormatError, Result};
use crate::base::{MidiEvent, Score};

const DEFAULT_MICROS_PER_BEAT: u64 = 500_000;

pub fn parse(bytes: &[u8]) -> Result<Score> {
    let by_frames = || FormatError::Unsupported("MIDI timed by video frames".into());
    // The reader overflows on a header with this frame rate.
    if bytes.windows(13).any(|header| header.starts_with(b"MThd") && header[12] == 0x80) {
        return Err(by_frames());
    }
    let file = Smf::parse(bytes).map_err(FormatError::damaged("MIDI music"))?;
    let Timing::Metrical(ticks_per_beat) = file.header.timing else { return Err(by_frames()) };

    let mut timed = Vec::new();
    for track in &file.tracks {
        let mut tick = 0;
        for event in track {
            tick += u64::from(event.delta.as_int());
            timed.push((tick, event.kind));
        }
    }
    timed.sort_by_key(|&(tick, _)| tick);

    // Time is summed before it is divided, so that rounding never adds up.
    let (mut score, mut last_tick, mut scaled) = (Score { events: Vec::new(), micros: 0 }, 0, 0_u64);
    let mut micros_per_beat = DEFAULT_MICROS_PER_BEAT;
    for (tick, kind) in timed {
        scaled = scaled.saturating_add((tick - last_tick) * micros_per_beat);
        (last_tick, score.micros) = (tick, scaled / u64::from(ticks_per_beat.as_int().max(1)));
        match kind {
            TrackEventKind::Meta(MetaMessage::Tempo(tempo)) => micros_per_beat = tempo.as_int().into(),
            TrackEventKind::Midi { channel, message } => {
                let mut raw = [0; 3];
                LiveEvent::Midi { channel, message }
                    .write_std(&mut raw[..])
                    .map_err(FormatError::damaged("MIDI music"))?;
                score.events.push(MidiEvent { micros: score.micros, status: raw[0], data: [raw[1], raw[2]] });
            }
            _ => {}
        }
    }
    Ok(score)
}

/// At the default tempo, with a clock of 960 Hz that XMI's 120 Hz divides.
pub fn encode(score: &Score) -> std::io::Result<Vec<u8>> {
    const TICKS_PER_BEAT: u16 = 480;
    let mut last_tick = 0;
    let mut event_at = |micros: u64, kind| {
        let tick =
            (micros * u64::from(TICKS_PER_BEAT) + DEFAULT_MICROS_PER_BEAT / 2) / DEFAULT_MICROS_PER_BEAT;
        TrackEvent { delta: ((tick - std::mem::replace(&mut last_tick, tick)) as u32).into(), kind }
    };
    let mut track = Vec::new();
    for event in &score.events {
        if let Ok(LiveEvent::Midi { channel, message }) =
            LiveEvent::parse(&[event.status, event.data[0], event.data[1]])
        {
            track.push(event_at(event.micros, TrackEventKind::Midi { channel, message }));
        }
    }
    track.push(event_at(score.micros, TrackEventKind::Meta(MetaMessage::EndOfTrack)));
    let header = Header::new(Format::SingleTrack, Timing::Metrical(TICKS_PER_BEAT.into()));
    let mut file = Vec::new();
    Smf { header, tracks: vec![track] }.write_std(&mut file)?;
    Ok(file)
}

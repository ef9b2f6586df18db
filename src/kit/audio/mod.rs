//! What a game wants heard, as plain data that its tests can read.

#[cfg(all(test, feature = "window"))]
mod tests;

use std::sync::Arc;

use super::sound::{Music, Sound, clamp_volume};
use crate::base::TICKS_PER_SECOND;
#[cfg(feature = "window")]
use crate::game::Playback;
use crate::game::{Cue, Gain, Pitch};

/// How long a jingle is kept after its end, so that its last notes die away.
const JINGLE_TAIL_TICKS: u64 = 4 * TICKS_PER_SECOND as u64;

/// A game's sound effects and music. It knows no device, so a test reads from it what would be heard.
///
/// ```
/// use palcade::kit::{Music, Tick};
///
/// # let bytes = include_bytes!("../../../assets/saltwind/music/title.mid");
/// let theme = Music::decode(bytes)?;
/// let mut tick = Tick::default();
/// tick.audio.play_music(&theme);
/// tick.audio.fade_music(0.0, 2);
///
/// let next = tick.then(&[]);
/// assert!(next.audio.music().is_some_and(|music| music.is(&theme)));
/// assert_eq!(next.audio.music_volume(), 0.5);
/// # Ok::<(), palcade::kit::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Audio {
    sounds: Vec<Sound>,
    sustained: Vec<Sound>,
    sustained_before: Vec<Sound>,
    track: Option<Track>,
    tracks_started: u64,
}

#[derive(Clone, Debug)]
struct Track {
    music: Music,
    ticks_played: u64,
    is_paused: bool,
    volume: f32,
    target_volume: f32,
    fade_ticks_left: u32,
}

impl Track {
    fn has_ended(&self) -> bool {
        !self.music.repeats && self.ticks_played >= self.music.song.ticks()
    }

    fn has_died_away(&self) -> bool {
        self.has_ended() && self.ticks_played - self.music.song.ticks() >= JINGLE_TAIL_TICKS
    }

    fn advance(&mut self) {
        self.ticks_played += 1;
        if self.fade_ticks_left > 1 {
            self.volume += (self.target_volume - self.volume) / self.fade_ticks_left as f32;
        } else {
            self.volume = self.target_volume;
        }
        self.fade_ticks_left = self.fade_ticks_left.saturating_sub(1);
    }
}

impl Audio {
    /// Plays a sound once. Up to 48 sound together, and then the quietest gives way.
    pub fn play(&mut self, sound: &Sound) {
        self.sounds.push(sound.clone());
    }

    /// Loops a sound for as long as this is called in every tick, at the latest volume, pan and pitch.
    /// Two calls in one tick are two loops, told apart by their order if the sound is the same.
    pub fn sustain(&mut self, sound: &Sound) {
        self.sustained.push(sound.clone());
    }

    /// Starts music at full volume, in place of any other.
    ///
    /// Asking for what is playing changes nothing, even if it is paused or has faded to silence.
    /// To hear it from its start, call [`Self::stop_music`] first.
    pub fn play_music(&mut self, music: &Music) {
        if !self.is_playing(music) {
            self.start_music(music, 1.0);
        }
    }

    /// Starts music in silence, unless it is already playing, and fades it to full volume over `ticks`.
    pub fn fade_in_music(&mut self, music: &Music, ticks: u32) {
        if !self.is_playing(music) {
            self.start_music(music, 0.0);
        }
        self.fade_music(1.0, ticks);
    }

    /// Takes the music to a volume from 0 to 2 over `ticks`, or at once if that is 0. At volume 0 it plays on
    /// unheard. Asking again for the volume that it is fading to does not prolong the fade.
    pub fn fade_music(&mut self, volume: f32, ticks: u32) {
        let Some(track) = &mut self.track else { return };
        let volume = clamp_volume(volume);
        let is_under_way = volume == track.target_volume;
        track.fade_ticks_left = if is_under_way { ticks.min(track.fade_ticks_left) } else { ticks };
        track.target_volume = volume;
        if ticks == 0 {
            track.volume = volume;
        }
    }

    /// Holds the music, and any fade, where it is.
    pub fn pause_music(&mut self) {
        if let Some(track) = &mut self.track {
            track.is_paused = true;
        }
    }

    /// Lets paused music go on.
    pub fn resume_music(&mut self) {
        if let Some(track) = &mut self.track {
            track.is_paused = false;
        }
    }

    /// Ends the music.
    pub fn stop_music(&mut self) {
        self.track = None;
    }

    /// The sounds that were played in this tick, or between ticks in the last one.
    pub fn sounds(&self) -> &[Sound] {
        &self.sounds
    }

    /// Whether this is among [`Self::sounds`], at any volume, pan and pitch.
    pub fn played(&self, sound: &Sound) -> bool {
        self.sounds.iter().any(|played| played.is(sound))
    }

    /// The sounds that were sustained in this tick, or between ticks in the last one.
    pub fn sustained(&self) -> &[Sound] {
        &self.sustained
    }

    /// The music that is playing or paused. There is none after a jingle has ended.
    pub fn music(&self) -> Option<&Music> {
        self.current_track().map(|track| &track.music)
    }

    /// The volume that the music has now, or 0 if there is none.
    pub fn music_volume(&self) -> f32 {
        self.current_track().map_or(0.0, |track| track.volume)
    }

    /// Whether there is music, and it is paused.
    pub fn is_music_paused(&self) -> bool {
        self.current_track().is_some_and(|track| track.is_paused)
    }

    fn current_track(&self) -> Option<&Track> {
        self.track.as_ref().filter(|track| !track.has_ended())
    }

    fn is_playing(&self, music: &Music) -> bool {
        self.music().is_some_and(|playing| playing.is(music) && playing.repeats == music.repeats)
    }

    fn start_music(&mut self, music: &Music, volume: f32) {
        self.tracks_started += 1;
        self.track = Some(Track {
            music: music.clone(),
            ticks_played: 0,
            is_paused: false,
            volume,
            target_volume: volume,
            fade_ticks_left: 0,
        });
    }

    /// Forgets the last tick's sounds, which stay readable until now.
    pub(crate) fn start_tick(&mut self) {
        self.sounds.clear();
        std::mem::swap(&mut self.sustained, &mut self.sustained_before);
        self.sustained.clear();
    }

    /// Cues this tick's sounds, and steps the music's fade.
    pub(crate) fn end_tick(&mut self, cues: &mut Vec<Cue>) {
        let pitch = |sound: &Sound| Pitch::new(sound.params().pitch);
        for sound in &self.sounds {
            cues.push(Cue::Sound(Arc::clone(&sound.samples), sound.gain(), pitch(sound)));
        }
        let mut cue_loop = |key, sound: &Sound, gain| {
            cues.push(Cue::Loop { key, sound: Arc::clone(&sound.samples), gain, pitch: pitch(sound) });
        };
        for (key, sound) in keyed(&self.sustained) {
            cue_loop(key, sound, sound.gain());
        }
        // Left to itself, a loop would sound until its lease ran out.
        for (key, sound) in keyed(&self.sustained_before) {
            if key >= count_of(sound, &self.sustained) {
                cue_loop(key, sound, Gain::SILENT);
            }
        }
        if let Some(track) = self.track.as_mut().filter(|track| !track.is_paused || track.has_ended()) {
            track.advance();
        }
        // A sound device that is opened again would otherwise play it again.
        self.track.take_if(|track| track.has_died_away());
    }

    /// What the mixer should be playing.
    #[cfg(feature = "window")]
    pub(crate) fn playback(&self) -> Option<Playback> {
        self.track.as_ref().map(|track| Playback {
            song: Arc::clone(&track.music.song),
            serial: self.tracks_started,
            repeats: track.music.repeats,
            volume: track.volume,
            is_paused: track.is_paused,
        })
    }
}

/// A loop's key is the number of loops of the same sound before it.
fn keyed(loops: &[Sound]) -> impl Iterator<Item = (u32, &Sound)> {
    loops.iter().enumerate().map(|(at, sound)| (count_of(sound, &loops[..at]), sound))
}

fn count_of(sound: &Sound, among: &[Sound]) -> u32 {
    among.iter().filter(|other| other.is(sound)).count() as u32
}

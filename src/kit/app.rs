//! The contract of a game of one's own, and what it is given in each tick.

use super::{Audio, Sound};
use crate::base::Palette;
use crate::draw::{DrawList, Emitter, ParticleGroup};
use crate::game::Cue;
use crate::input::{Action, Input};

/// A game: sixty ticks a second, and a picture whenever the screen wants one.
pub trait App {
    /// Advances 1/60 s.
    fn tick(&mut self, tick: &mut Tick);

    /// The colours of the next frame. Return others, and everything is recoloured at no cost.
    fn palette(&self) -> Palette;

    /// Draws a frame. `blend` is the fraction of a tick that has passed since the last one, from 0 to 1.
    /// For smooth motion, draw each thing that far from where it was before the last tick to where it is.
    fn draw(&self, blend: f32, out: &mut DrawList);
}

/// A key, or its like on a pad.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Button {
    /// The arrow, the d-pad or the stick.
    Left,
    /// As [`Self::Left`].
    Right,
    /// As [`Self::Left`].
    Up,
    /// As [`Self::Left`].
    Down,
    /// Enter, or the pad's lower face button.
    Confirm,
    /// The pad's right face button.
    Cancel,
}

impl Button {
    fn action(self) -> Action {
        match self {
            Self::Left => Action::Left,
            Self::Right => Action::Right,
            Self::Up => Action::Up,
            Self::Down => Action::Down,
            Self::Confirm => Action::Confirm,
            Self::Cancel => Action::Cancel,
        }
    }
}

/// What the player is doing in a tick, and what the game wants heard and seen.
///
/// A test needs no window:
///
/// ```
/// use palcade::kit::{Button, Tick};
///
/// let tick = Tick::default().then(&[Button::Left]).then(&[Button::Left, Button::Confirm]);
/// assert!(tick.held(Button::Left) && !tick.pressed(Button::Left) && tick.pressed(Button::Confirm));
/// ```
#[derive(Default)]
pub struct Tick {
    /// Its sound effects and music.
    pub audio: Audio,
    pub(super) input: Input,
    pub(super) cues: Vec<Cue>,
}

impl Tick {
    /// The next tick, in which these are held.
    #[must_use]
    pub fn then(&self, held: &[Button]) -> Self {
        let actions = held.iter().map(|button| button.action()).collect();
        let mut audio = self.audio.clone();
        audio.end_tick(&mut Vec::new());
        audio.start_tick();
        Self { audio, input: self.input.then(actions), cues: Vec::new() }
    }

    /// Whether it is down.
    pub fn held(&self, button: Button) -> bool {
        self.input.held(button.action())
    }

    /// Whether it has gone down since the last tick.
    pub fn pressed(&self, button: Button) -> bool {
        self.input.pressed(button.action())
    }

    /// Plays a sound once.
    pub fn play(&mut self, sound: &Sound) {
        self.audio.play(sound);
    }

    /// Starts particles, which [`DrawList::particles`] draws. If the pool
    /// [refuses](crate::draw::ParticlePool::try_emit) them, the game ends with that error.
    pub fn emit(&mut self, emitter: Emitter) {
        self.cues.push(Cue::Particles(emitter));
    }

    /// Ends the births of every emitter with this [tag](Emitter::tag). What is in the air lives on.
    pub fn stop_particles(&mut self, tag: u32) {
        self.cues.push(Cue::StopParticles(tag));
    }

    /// Holds a group's particles still, or lets them go on from where they were.
    pub fn pause_particles(&mut self, group: ParticleGroup, is_paused: bool) {
        self.cues.push(Cue::PauseParticles(group, is_paused));
    }

    /// Ends all particles, and every pause.
    pub fn clear_particles(&mut self) {
        self.cues.push(Cue::ClearParticles);
    }
}

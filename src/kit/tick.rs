//! What a game is given in each tick, and what it asks of the engine.

use std::sync::Arc;

use glam::Vec2;

#[cfg(feature = "window")]
use super::Assets;
use super::controls::{ALL_PLAYERS, ControlState, TickControls};
use super::{Audio, Button, Control, Direction, Error, Player, Random, Sound, Store};
use crate::base::Language;
use crate::draw::{Emitter, ParticleGroup};
use crate::game::{Cue, Preferences};
use crate::input::{DeviceInput, Key};
#[cfg(feature = "window")]
use crate::ui::{KeyRepeat, RepeatRate};

/// A game's way to everything outside itself: what the players are doing, and its files, sound, random
/// numbers and store. The function that starts a game is given it too.
///
/// To test a game, use `Setup::headless`. For a test of a few rules, a tick can also be made by hand:
///
/// ```
/// use palcade::kit::{Button, Tick};
///
/// let tick = Tick::default().then(&[Button::Left]).then(&[Button::Left, Button::Confirm]);
/// assert!(tick.held(Button::Left) && !tick.pressed(Button::Left) && tick.pressed(Button::Confirm));
/// ```
#[derive(Default)]
pub struct Tick {
    /// The game's files, and the atlas that holds its images.
    #[cfg(feature = "window")]
    pub assets: Assets,
    /// Its sound effects and music.
    pub audio: Audio,
    /// It has a new seed in each run, which a replay keeps.
    pub random: Random,
    /// What outlives this run.
    pub store: Store,
    pub(super) controls: Arc<TickControls>,
    #[cfg(feature = "window")]
    pub(super) backspace: KeyRepeat<()>,
    pub(super) is_backspace_repeating: bool,
    pub(super) cues: Vec<Cue>,
    pub(super) count: u64,
    pub(super) preferences: Preferences,
    pub(super) failure: Option<Error>,
}

/// What the players are doing. A method that is given an [`Action`](super::Action) or a [`Direction`] panics
/// if the `Setup` lacks it.
impl Tick {
    /// Whether it is down, for any player.
    #[track_caller]
    pub fn held(&self, control: impl Into<Control>) -> bool {
        self.controls.is_for_anyone(control.into(), |state| state.is_held)
    }

    /// Whether it has gone down since the last tick, for any player. No press is too short to be seen.
    #[track_caller]
    pub fn pressed(&self, control: impl Into<Control>) -> bool {
        self.controls.is_for_anyone(control.into(), ControlState::is_pressed)
    }

    /// Whether it has come up since the last tick, for any player.
    #[track_caller]
    pub fn released(&self, control: impl Into<Control>) -> bool {
        self.controls.is_for_anyone(control.into(), ControlState::is_released)
    }

    /// The way that all players together point, to the right and down. Its length is up to 1.
    #[track_caller]
    pub fn direction(&self, direction: Direction) -> Vec2 {
        self.controls.direction(direction, ALL_PLAYERS)
    }

    /// The way that the arrows, WASD, any d-pad or any left stick point, with no setting up. Its length is up to 1.
    pub fn movement(&self) -> Vec2 {
        let sticks: Vec2 = self.players().iter().map(Player::left_stick).sum();
        let axis = |negative, positive| f32::from(self.held(positive)) - f32::from(self.held(negative));
        let buttons = Vec2::new(axis(Button::Left, Button::Right), axis(Button::Up, Button::Down));
        // A stick holds the buttons too, which would make every push a full one.
        let follows_stick = buttons.cmpeq(Vec2::ZERO) | (buttons * sticks).cmpgt(Vec2::ZERO);
        Vec2::select(follows_stick, sticks, buttons).clamp_length_max(1.0)
    }

    /// One player's controls.
    ///
    /// # Panics
    /// If `number` is over 3.
    #[track_caller]
    pub fn player(&self, number: usize) -> Player {
        assert!(number < Player::MAX, "there is no player {number}: they are numbered from 0 to 3");
        Player { controls: Arc::clone(&self.controls), number }
    }

    /// Every player's controls, whether or not anyone is using them.
    pub fn players(&self) -> [Player; Player::MAX] {
        std::array::from_fn(|number| self.player(number))
    }

    /// The game pixel under the mouse, from the view's top left corner. It is always within the view.
    pub fn mouse(&self) -> Vec2 {
        self.controls.now.pointer.as_vec2()
    }

    /// How many notches the wheel has turned since the last tick. Away from the player is negative.
    pub fn wheel(&self) -> i32 {
        self.controls.now.wheel
    }

    /// The next character that was typed while the game [wanted text](super::App::wants_text). Enter and
    /// Backspace are not typed, but pressed.
    pub fn typed(&self) -> Option<char> {
        self.controls.now.typed
    }

    /// Adds what was [typed](Self::typed) to a text. Backspace takes a character off, and repeats while it is held.
    pub fn edit(&self, text: &mut String) {
        text.extend(self.typed());
        if self.pressed(Key::Backspace) || self.is_backspace_repeating {
            text.pop();
        }
    }

    /// Call it before each tick.
    #[cfg(feature = "window")]
    pub(super) fn repeat_backspace(&mut self) {
        const RATE: RepeatRate = RepeatRate { delay: 24, interval: 3 };

        let is_held = self.held(Key::Backspace);
        self.is_backspace_repeating = self.backspace.advance(1, RATE, |()| is_held).is_some();
        if self.pressed(Key::Backspace) {
            self.backspace.press(());
        }
    }

    /// How many ticks came before this one.
    pub fn count(&self) -> u64 {
        self.count
    }

    /// Whether the player has asked for fewer flashes and less shake. Replays do not hold it, so use it only
    /// in what is shown.
    pub fn prefers_calm(&self) -> bool {
        self.preferences.calm
    }

    /// The language of the engine's menus. Replays do not hold it, so use it only in what is shown.
    pub fn language(&self) -> Language {
        self.preferences.language.unwrap_or_default()
    }
}

/// What the game asks for.
impl Tick {
    /// Plays a sound once. [`Self::audio`] has loops and music.
    pub fn play(&mut self, sound: &Sound) {
        self.audio.play(sound);
    }

    /// Shakes a player's pad, if they have one. `strength` runs from 0 to 1, and their setting scales it.
    /// It replaces any earlier shake, so a strength of 0 stops one.
    ///
    /// # Panics
    /// If `player` is over 3.
    #[track_caller]
    pub fn rumble(&mut self, player: usize, strength: f32, ticks: u16) {
        let player = self.player(player).number;
        let percent = (strength.clamp(0.0, 1.0) * 100.0).round() as u8;
        self.cues.push(Cue::Rumble { player: Some(player), percent, ticks });
    }

    /// Starts particles, which [`DrawList::particles`](crate::draw::DrawList::particles) draws. If the pool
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

    /// Pauses the game after this tick, under the engine's menu.
    pub fn open_menu(&mut self) {
        self.cues.push(Cue::Pause);
    }

    /// Ends the game after this tick.
    pub fn quit(&mut self) {
        self.cues.push(Cue::Quit);
    }

    /// Ends the game after this tick with an error, such as that of a level which did not load.
    pub fn fail(&mut self, error: impl Into<Error>) {
        self.failure.get_or_insert(error.into());
    }
}

/// Ticks that are made by hand.
impl Tick {
    /// The next tick, in which these are held. It has this one's sound, random numbers and store, and no assets.
    ///
    /// Make a new one for each call of [`App::tick`](super::App::tick), or a press will last for ever.
    #[must_use]
    pub fn then(&self, held: &[Button]) -> Self {
        let actions = held.iter().map(|button| button.action()).collect();
        let mut next = Self {
            audio: self.audio.clone(),
            random: self.random.clone(),
            store: self.store.clone(),
            controls: Arc::new(TickControls {
                now: DeviceInput { actions, ..DeviceInput::default() },
                before: self.controls.now.clone(),
                ..TickControls::default()
            }),
            count: self.count + 1,
            ..Self::default()
        };
        next.audio.end_tick(&mut Vec::new());
        next.audio.start_tick();
        next
    }
}

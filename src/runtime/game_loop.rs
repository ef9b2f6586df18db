//! The one game loop. Every game goes through it, in a window or without one.

use std::path::Path;
use std::time::Duration;

use glam::UVec2;

use super::clock::Accumulator;
use super::devices::{ActiveDevice, Devices};
use super::session::Session;
use super::settings::Settings;
use crate::audio::Speakers;
use crate::base::BoxError;
use crate::game::{Cue, Game};
use crate::input::{TakeInput, TickInput};

/// How often the chosen palette's and shader's files are looked at for changes.
const FILE_POLL: Duration = Duration::from_millis(100);

/// What the loop steps: a bare [`Session`], or something that adds saves and replays to one.
pub trait Playable {
    type Game: Game + ?Sized;
    type Input: TakeInput;

    fn session(&mut self) -> &mut Session<Self::Game>;

    /// Plays one tick, with the player's input unless it has a replay's.
    fn step(&mut self, input: Self::Input) -> Result<Step, BoxError>;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Ticked,
    /// A replay on standard input has yet to send its next line.
    Waiting,
    ReplayEnded,
}

impl<G: Game + ?Sized> Playable for Session<G> {
    type Game = G;
    type Input = TickInput;

    fn session(&mut self) -> &mut Self {
        self
    }

    fn step(&mut self, input: TickInput) -> Result<Step, BoxError> {
        self.tick(input)?;
        Ok(Step::Ticked)
    }
}

/// How a game runs during one frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RunMode {
    pub ticks: bool,
    pub takes_input: bool,
    pub plays_effects: bool,
    pub plays_music: bool,
}

impl RunMode {
    pub const PLAYING: Self = Self { ticks: true, takes_input: true, plays_effects: true, plays_music: true };
}

/// Why the loop has stopped before the frame's time was spent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// The game has asked for the engine's menu.
    PauseAsked,
    /// The player has left by the game's own menu.
    GameQuit,
    /// The tick limit or the replay's end has been reached.
    Finished,
}

/// Spends time in fixed steps, and connects each step to the player's devices and settings.
pub struct GameLoop {
    settings: Settings,
    /// With none, each frame is one tick, however long it took.
    clock: Option<Accumulator>,
    speakers: Speakers,
    device: ActiveDevice,
    since_file_poll: Duration,
    /// Whether the game has shaken a pad since it was last paused.
    has_rumbled: bool,
    blend: f32,
    ticks: u64,
}

impl GameLoop {
    /// A loop of 60 ticks a second, which gives the session the player's settings.
    pub fn real_time(
        settings: Settings,
        speakers: Speakers,
        session: &mut Session<impl Game + ?Sized>,
    ) -> Self {
        let mut game_loop =
            Self { settings, clock: Some(Accumulator::default()), speakers, ..Self::unpaced() };
        game_loop.apply_settings(session);
        game_loop
    }

    /// A silent loop of one tick a frame, which no setting of the player's affects.
    pub fn unpaced() -> Self {
        Self {
            settings: Settings::default(),
            clock: None,
            speakers: Speakers::silent(),
            device: ActiveDevice::default(),
            since_file_poll: Duration::ZERO,
            has_rumbled: false,
            blend: 1.0,
            ticks: 0,
        }
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    fn apply_settings(&mut self, session: &mut Session<impl Game + ?Sized>) {
        session.picture = self.settings.picture.clone();
        session.follow_shader();
        session.set_preferences(self.settings.general.preferences());
        session.set_prompts(self.device.prompts(&self.settings));
        self.speakers.set_volumes(self.settings.sound.volumes());
    }

    /// Starts a session on the palette that the settings name.
    pub fn apply_saved_palette(&self, session: &mut Session<impl Game + ?Sized>) {
        if let Err(error) = session.palettes.choose(Path::new(&self.settings.picture.palette)) {
            session.notices.warn(error.to_string());
        }
        session.palettes.forget_history();
    }

    /// Keeps the game's prompts true to the device in use. Returns whether that has changed.
    pub fn follow_device(&mut self, devices: &Devices, session: &mut Session<impl Game + ?Sized>) -> bool {
        let has_changed = self.device.update(devices);
        if has_changed {
            session.set_prompts(self.device.prompts(&self.settings));
        }
        has_changed
    }

    /// Plays one frame's worth of ticks. `elapsed` is the time since the last frame.
    pub fn advance(
        &mut self,
        playable: &mut impl Playable,
        mode: RunMode,
        elapsed: Duration,
        devices: &mut Devices,
    ) -> Result<Option<Stop>, BoxError> {
        self.follow_device(devices, playable.session());

        if !mode.plays_effects && std::mem::take(&mut self.has_rumbled) {
            devices.pads.stop_rumble();
        }

        let mut stop = None;
        self.blend = 1.0;
        if mode.ticks {
            match &mut self.clock {
                Some(clock) => {
                    clock.add(elapsed);
                    while stop.is_none() && self.clock.as_mut().is_some_and(Accumulator::take_step) {
                        stop = self.tick(playable, mode, devices)?;
                    }
                }
                None => stop = self.tick(playable, mode, devices)?,
            }
            if stop.is_none()
                && let Some(clock) = &self.clock
            {
                self.blend = clock.blend();
            }
        }

        let session = playable.session();
        let mut music = session.game.music();
        if let Some(music) = &mut music {
            music.is_paused |= !mode.plays_music;
        }
        self.speakers.set_music(music);
        session.palettes.advance(elapsed);
        self.poll_files(elapsed, session);
        Ok(stop)
    }

    fn tick(
        &mut self,
        playable: &mut impl Playable,
        mode: RunMode,
        devices: &mut Devices,
    ) -> Result<Option<Stop>, BoxError> {
        if playable.session().is_out_of_ticks() {
            return Ok(Some(Stop::Finished));
        }
        let layout = playable.session().frame.list.layout();
        let input = if mode.takes_input {
            TakeInput::take(&mut devices.input, layout)
        } else {
            TakeInput::idle(&devices.input, layout)
        };
        match playable.step(input)? {
            Step::Ticked => self.ticks += 1,
            Step::Waiting => return Ok(None),
            Step::ReplayEnded => return Ok(Some(Stop::Finished)),
        }

        let session = playable.session();
        let mut stop = None;
        for cue in session.cues() {
            match *cue {
                Cue::Sound(..) | Cue::Loop { .. } | Cue::SceneChanged if mode.plays_effects => {
                    self.speakers.cue(cue)
                }
                Cue::Rumble { player, percent, ticks }
                    if mode.plays_effects && (player.is_some() || self.device.is_pad) =>
                {
                    let strength = f32::from(percent) * self.settings.pad.rumble.fraction();
                    devices.pads.rumble(player, strength as u8, ticks);
                    self.has_rumbled = true;
                }
                Cue::Pause => stop = stop.or(Some(Stop::PauseAsked)),
                Cue::Quit => stop = Some(Stop::GameQuit),
                _ => {}
            }
        }
        Ok(if session.is_out_of_ticks() { Some(Stop::Finished) } else { stop })
    }

    fn poll_files(&mut self, elapsed: Duration, session: &mut Session<impl Game + ?Sized>) {
        self.since_file_poll += elapsed;
        if self.since_file_poll >= FILE_POLL {
            self.since_file_poll = Duration::ZERO;
            if let Some(notice) = session.palettes.reload_if_changed() {
                session.notices.show(notice);
            }
            session.follow_shader();
        }
    }

    /// Draws the moment that the last [`Self::advance`] reached.
    pub fn draw(&self, session: &mut Session<impl Game + ?Sized>, output: UVec2) {
        session.draw(output, self.blend);
    }
}

/// What the front end needs.
impl GameLoop {
    pub fn device(&self) -> &ActiveDevice {
        &self.device
    }

    /// How many have been played, of all games.
    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    pub fn set_settings(&mut self, settings: Settings, session: &mut Session<impl Game + ?Sized>) {
        if settings.sound.bank != self.settings.sound.bank {
            self.speakers.set_bank(settings.sound.bank.clone());
        }
        self.settings = settings;
        self.apply_settings(session);
    }

    /// For when another game takes the place of the one that was running.
    pub fn restart(&mut self) {
        if let Some(clock) = &mut self.clock {
            *clock = Accumulator::default();
        }
        self.blend = 1.0;
        self.speakers.cue(&Cue::SceneChanged);
    }
}

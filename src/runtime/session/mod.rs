//! A game being played: its ticks, its saves, its palettes and its recording.

mod saving;

use std::io::Write;
use std::path::Path;

use glam::{UVec2, Vec2};
use saving::Playtime;

use super::crash::Journal;
use super::library::{BUILT_IN, CLASSICS};
use super::saves::{self, SaveFolder, Saves};
use super::settings::PictureSettings;
use super::window::Key;
use super::{Error, Home, Palettes, Stage, Tape, home, mods, terminal, view};
use crate::draw::{Atlas, DrawList, Layout};
use crate::game::replay::{Hold, Replay, ReplayHeader};
use crate::game::{Cue, DrawOptions, Game, Start};
use crate::import::{self, Location};
use crate::input::Bindings;
use crate::input::{Action, Actions, Gesture, Input};
use crate::vfs::FileError;

/// Enough for hours of play, so that recording does not allocate as it goes.
const RECORDING_ROOM: usize = 1 << 16;

const HAS_CHANGED: &str = "The game has changed since this was recorded, so it may play differently";
const RULES_CORRECTED: &str = "Rules have been corrected since this was recorded, so it may play differently";

/// Why a replay cannot be played in this game.
#[derive(Debug, thiserror::Error)]
pub enum ReplayMismatch {
    #[error("it was recorded in {recorded}, and this is {playing}")]
    Game { recorded: String, playing: String },
    #[error("it was recorded with mods that are not on: {0}; give each with --mod")]
    Mods(String),
}

impl ReplayMismatch {
    /// Adds the replay's name to an error that is one of these.
    pub fn blame(error: Error, replay: &Path) -> Error {
        if error.is::<Self>() { FileError::new(replay, error).into() } else { error }
    }
}

pub struct Session {
    pub game: Box<dyn Game>,
    pub location: Location,
    pub palettes: Palettes,
    pub picture: PictureSettings,
    pub saves: Saves,
    /// The inputs since the start, or since a save was last chosen.
    pub recording: Replay,
    pub tape: Option<Tape>,
    pub tick_limit: Option<u64>,
    /// A line for the player, until someone takes it.
    pub notice: Option<String>,
    home: Home,
    /// The one that was being played at the last tick.
    lone_level: Option<String>,
    /// As the replay that is being played has them.
    recorded_custom_levels: Vec<u32>,
    /// That replay is from the first release, and the player has yet to be told that this matters.
    is_old_replay: bool,
    journal: Option<Journal>,
    input: Input,
    cues: Vec<Cue>,
    ticks: u64,
    playtime: Playtime,
}

impl Session {
    /// The game gets a new atlas, which takes the stage only once the game has started.
    pub fn start(
        location: Location,
        header: ReplayHeader,
        home: &Home,
        read_only: bool,
        stage: &mut Stage,
    ) -> Result<Self, Error> {
        Self::start_by(import::start, location, header, home, read_only, stage)
    }

    /// For a game that is more than its files say.
    pub fn start_by(
        open: impl FnOnce(&Location, &Start, &mut Atlas) -> Result<Box<dyn Game>, Error>,
        location: Location,
        header: ReplayHeader,
        home: &Home,
        read_only: bool,
        stage: &mut Stage,
    ) -> Result<Self, Error> {
        let mut atlas = Atlas::default();
        let start = Start {
            level: header.level,
            level_name: header.level_name.clone(),
            name: header.name.clone(),
            seed: header.seed.unwrap_or_default(),
            invulnerable: header.invulnerable,
        };
        let mut game = open(&location, &start, &mut atlas).map_err(|error| {
            match mods::absent(&header.mods, &location) {
                Some(names) => {
                    format!("{error}; the replay was recorded with mods that are not on: {names}").into()
                }
                None => error,
            }
        })?;
        game.set_prompts(Bindings::default().prompts(Key::to_string));

        let mut session = Self::of(game, location, &header, home, read_only)?;
        session.compare_with_replay(&header)?;
        if let Some(slot) = &header.load {
            session.resume(slot, &mut atlas)?;
        }
        session.game.load_assets(&mut atlas)?;
        stage.atlas = atlas;
        stage.particles.clear();
        Ok(session)
    }

    /// Starts the game afresh, as another header says. It keeps its palettes, its picture and its outputs.
    pub fn restart(&mut self, header: ReplayHeader, stage: &mut Stage) -> Result<(), Error> {
        let mut fresh =
            Self::start(self.location.clone(), header, &self.home, self.saves.is_read_only(), stage)?;
        std::mem::swap(&mut fresh.palettes, &mut self.palettes);
        fresh.picture = self.picture.clone();
        fresh.tape = self.tape.take();
        fresh.tick_limit = self.tick_limit;
        *self = fresh;
        Ok(())
    }

    fn of(
        game: Box<dyn Game>,
        location: Location,
        asked: &ReplayHeader,
        home: &Home,
        read_only: bool,
    ) -> Result<Self, Error> {
        let header = ReplayHeader {
            game: Some(game.id().into()),
            level_name: asked.level.and(game.level_name()),
            seed: Some(asked.seed.unwrap_or_default()),
            mods: mods::names(&location),
            content: Some(game.content_digest()),
            saves: Default::default(),
            custom_levels: Vec::new(),
            is_first_version: false,
            ..asked.clone()
        };
        Ok(Self {
            saves: Saves::new(SaveFolder::new(home, game.id(), &location.game), asked, read_only),
            is_old_replay: asked.is_first_version,
            recorded_custom_levels: asked.custom_levels.clone(),
            lone_level: game.lone_level().map(String::from),
            game,
            location,
            palettes: Palettes::open(&[])?,
            picture: PictureSettings::default(),
            recording: Replay { header, holds: Vec::with_capacity(RECORDING_ROOM) },
            tape: None,
            tick_limit: None,
            notice: None,
            home: home.clone(),
            journal: None,
            input: Input::default(),
            cues: Vec::with_capacity(256),
            ticks: 0,
            playtime: Playtime::new(None),
        })
    }

    /// Refuses a replay that cannot take its course here, and tells of one that may not.
    fn compare_with_replay(&mut self, recorded: &ReplayHeader) -> Result<(), ReplayMismatch> {
        let playing = self.game.id();
        if let Some(game) = recorded.game.as_ref().filter(|&game| game != playing) {
            return Err(ReplayMismatch::Game { recorded: game.clone(), playing: playing.into() });
        }
        let has_changed = recorded.content.is_some() && recorded.content != self.recording.header.content;
        match mods::absent(&recorded.mods, &self.location) {
            Some(names) if has_changed => return Err(ReplayMismatch::Mods(names)),
            Some(names) => self.complain(format_args!("Recorded with mods that are not on: {names}")),
            None if has_changed => self.complain(HAS_CHANGED),
            None => {}
        }
        // Tiled's offsets and a script's surplus words now take effect. The games that we know have neither.
        let is_known = BUILT_IN.iter().any(|name| self.location.game.as_os_str() == *name)
            || CLASSICS.contains(&self.game.id())
                && !home::has_extension(&self.location.game, &["txt", "tmx"]);
        if !is_known || !self.location.mods.is_empty() {
            self.tell_of_corrected_rules();
        }
        Ok(())
    }

    fn tell_of_corrected_rules(&mut self) {
        if std::mem::take(&mut self.is_old_replay) {
            self.complain(RULES_CORRECTED);
        }
    }

    /// From now on, any crash leaves the inputs behind. Play does not depend on it.
    pub fn keep_journal(&mut self) {
        let journal = Journal::begin(&self.home, &self.recording);
        self.journal = journal.inspect_err(|error| log::debug!("no journal: {error}")).ok();
    }

    /// After a change to the recording's header.
    fn rewrite_journal(&mut self) {
        if self.journal.is_some() {
            self.keep_journal();
        }
    }

    pub fn is_out_of_ticks(&self) -> bool {
        self.tick_limit.is_some_and(|limit| self.ticks >= limit)
    }

    pub fn is_over(&self) -> bool {
        self.is_out_of_ticks() || self.cues.iter().any(|cue| matches!(cue, Cue::Quit))
    }

    pub fn step(
        &mut self,
        actions: Actions,
        gesture: Option<Gesture>,
        stage: &mut Stage,
    ) -> Result<(), Error> {
        self.ticks += 1;
        self.input = self.input.then(actions).with(gesture);
        let input = crate::input::TickInput { actions, gesture };
        self.recording.push(input);
        self.journal.take_if(|journal| journal.add(Hold { ticks: 1, input }).is_err());
        self.cues.clear();
        self.game.tick(self.input, &mut self.cues);
        self.game.load_assets(&mut stage.atlas)?;
        self.playtime.tick(self.game.status().save_point);
        self.follow_custom_level();
        self.obey_shortcuts(&mut stage.atlas);

        stage.particles.tick();
        for at in 0..self.cues.len() {
            match self.cues[at] {
                Cue::Particles(emitter) => stage.particles.emit(&emitter),
                Cue::CorrectedRule => self.tell_of_corrected_rules(),
                Cue::SceneChanged => stage.particles.clear(),
                Cue::Save(slot) => self.save(&slot.to_string(), &stage.atlas),
                _ => {}
            }
        }
        if let Some(tape) = &mut self.tape {
            tape.tick(&self.cues, self.game.music())?;
        }
        Ok(())
    }

    /// These come after the tick, so that a loaded game is exactly the one that was saved.
    fn obey_shortcuts(&mut self, atlas: &mut Atlas) {
        if self.input.pressed(Action::NextPalette) {
            self.palettes.step(1);
            self.notice = Some(format!("Palette: {}", self.palettes.source().title()));
        }
        if self.input.pressed(Action::QuickSave) {
            self.save(saves::QUICK, atlas);
        }
        let asked = self
            .cues
            .iter()
            .find_map(|cue| if let Cue::Load(slot) = cue { Some(slot.to_string()) } else { None });
        if let Some(slot) =
            asked.or_else(|| self.input.pressed(Action::QuickLoad).then(|| saves::QUICK.into()))
            && let Err(error) = self.load_in_play(&slot, atlas)
        {
            self.complain(error);
        }
    }

    pub fn reload(&mut self, stage: &mut Stage) {
        match self.game.reload(&mut stage.atlas) {
            Ok(()) => self.notice = Some("Reloaded".into()),
            Err(error) => self.complain(error),
        }
    }

    /// Of something that is no reason to end the game.
    pub fn complain(&mut self, error: impl std::fmt::Display) {
        log::warn!("{error}");
        self.add_notice(error.to_string());
    }

    /// Under any that the player has yet to see.
    pub fn add_notice(&mut self, notice: String) {
        match &mut self.notice {
            Some(pending) if pending.contains(&notice) => {}
            Some(pending) => *pending += &format!("\n{notice}"),
            None => self.notice = Some(notice),
        }
    }

    /// Those of the last tick.
    pub fn cues(&self) -> &[Cue] {
        &self.cues
    }

    pub fn draw(&mut self, output: UVec2, blend: f32, stage: &mut Stage) {
        let (colors, out, classic) =
            (self.palettes.apply(self.game.palette()), &mut stage.list, self.picture.classic);
        out.begin(view::layout(&self.picture, self.game.framing(), output), &colors.all);
        let hero_palette = colors.hero.map(|hero| out.add_palette(&hero));
        self.game.draw(DrawOptions { blend, classic, hero_palette }, out);
        if self.picture.crt && !classic {
            view::draw_crt(out);
        }
    }

    /// The last tick, in the game's own colours.
    fn plain_list(&self, layout: Layout) -> DrawList {
        let mut list = DrawList::default();
        list.begin(layout, &self.game.palette());
        self.game
            .draw(DrawOptions { blend: 1.0, classic: self.picture.classic, hero_palette: None }, &mut list);
        list
    }

    /// The index of the topmost solid pixel at a point of the view.
    pub fn index_at(&self, point: Vec2, stage: &Stage) -> Option<u8> {
        crate::render::index_at(
            point,
            &self.plain_list(stage.list.layout()).finish(&stage.atlas, &stage.particles),
        )
    }

    pub fn print_state(&self) -> Result<(), FileError> {
        writeln!(terminal::out(), "{}", self.game.state())
            .map_err(|cause| FileError::new("standard output", cause))
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        if std::thread::panicking() {
            _ = Journal::begin(&self.home, &self.recording).map(|journal| journal.hand_over(&self.home));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_leaves_a_replay_that_reaches_the_same_state() {
        let (folder, mut stage) = (tempfile::tempdir().unwrap(), Stage::default());
        let home = Home(folder.path().into());
        let start = |header, stage: &mut Stage| {
            Session::start(
                Location { game: "saltwind".into(), ..Location::default() },
                header,
                &home,
                false,
                stage,
            )
            .unwrap()
        };
        let run = |session: &mut Session, stage: &mut Stage| {
            (0..40).for_each(|_| session.step(Action::Right.into(), None, stage).unwrap());
            session.save(saves::AUTO, &stage.atlas);
        };
        let mut session = start(ReplayHeader { level: Some(1), ..ReplayHeader::default() }, &mut stage);
        run(&mut session, &mut stage);
        session.resume(saves::AUTO, &mut stage.atlas).unwrap();
        run(&mut session, &mut stage);
        let hash = session.game.state()["hash"].take();
        _ = std::panic::catch_unwind(std::panic::AssertUnwindSafe(move || {
            let _playing = session;
            panic!("a fault");
        }));

        let replay = Replay::parse(&std::fs::read(folder.path().join("crash.replay")).unwrap()).unwrap();
        let mut again = start(replay.header.clone(), &mut stage);
        replay.into_ticks().for_each(|actions| again.step(actions, None, &mut stage).unwrap());
        assert_eq!(again.game.state()["hash"], hash);
    }
}

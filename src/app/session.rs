//! A game being played: its ticks, its saves, its palettes and its recording.

use std::io::Write;

use glam::{UVec2, Vec2};
use serde_json::Value;

use super::config::{Bindings, Picture};
use super::crash::Journal;
use super::saves::{self, Saves, Shelf, Snapshot};
use super::window::Key;
use super::{Error, Home, Palettes, Stage, Tape, pick, thumbnail, view};
use crate::base::TICKS_PER_SECOND;
use crate::draw::{Atlas, DrawList, Layout, ParticlePool};
use crate::game::{Action, Actions, Cue, Game, Gesture, Input, Look, Start};
use crate::games::{self, Location};
use crate::replay::{Header, Hold, Replay};
use crate::vfs::FileError;

/// Enough for hours of play, so that recording does not allocate as it goes.
const RECORDING_ROOM: usize = 1 << 16;
/// Autosaving on these would replace the player's progress with nothing, or with a dead end.
const NO_PLACE_TO_RETURN_TO: [&str; 7] = ["title", "name", "team", "battle", "defeat", "game_over", "ending"];

pub struct Session {
    pub game: Box<dyn Game>,
    pub location: Location,
    pub palettes: Palettes,
    pub picture: Picture,
    pub saves: Saves,
    /// The inputs since the start, or since a save was last chosen.
    pub recording: Replay,
    pub tape: Option<Tape>,
    pub tick_limit: Option<u64>,
    /// A line for the player, until someone takes it.
    pub notice: Option<String>,
    home: Home,
    /// The save that the recording starts from, since its slot may be written again.
    origin: Option<Value>,
    journal: Option<Journal>,
    input: Input,
    cues: Vec<Cue>,
    ticks: u64,
    /// When the game was last autosaved or loaded.
    settled_at: u64,
}

impl Session {
    /// The game gets a new atlas, which takes the stage only once the game has started.
    pub fn start(
        location: Location,
        header: Header,
        home: &Home,
        read_only: bool,
        stage: &mut Stage,
    ) -> Result<Self, Error> {
        Self::start_by(games::start, location, header, home, read_only, stage)
    }

    /// For a game that is more than its files say.
    pub fn start_by(
        open: impl FnOnce(&Location, &Start, &mut Atlas) -> Result<Box<dyn Game>, Error>,
        location: Location,
        header: Header,
        home: &Home,
        read_only: bool,
        stage: &mut Stage,
    ) -> Result<Self, Error> {
        let Header { level, name, seed, invulnerable, load, .. } = header.clone();
        let mut atlas = Atlas::default();
        let start = Start { level, name, seed: seed.unwrap_or_default(), invulnerable };
        let mut game = open(&location, &start, &mut atlas)?;
        game.set_prompts(Bindings::default().prompts(Key::to_string), &mut atlas);

        let mut session = Self::of(game, location, header, home, read_only)?;
        if let Some(slot) = load {
            session.resume(&slot, &mut atlas)?;
        }
        session.game.load_assets(&mut atlas)?;
        stage.atlas = atlas;
        stage.particles.clear();
        Ok(session)
    }

    fn of(
        game: Box<dyn Game>,
        location: Location,
        header: Header,
        home: &Home,
        read_only: bool,
    ) -> Result<Self, Error> {
        let header = Header { game: Some(game.id().into()), ..header };
        Ok(Self {
            saves: Saves::new(Shelf::new(home, game.id(), &location.game), read_only),
            game,
            location,
            palettes: Palettes::open(&[])?,
            picture: Picture::default(),
            recording: Replay { header, holds: Vec::with_capacity(RECORDING_ROOM) },
            tape: None,
            tick_limit: None,
            notice: None,
            home: home.clone(),
            origin: None,
            journal: None,
            input: Input::default(),
            cues: Vec::with_capacity(256),
            ticks: 0,
            settled_at: 0,
        })
    }

    /// From now on, any crash leaves the inputs behind. Play does not depend on it.
    pub fn keep_journal(&mut self) {
        self.journal = self.new_journal().inspect_err(|error| log::debug!("no journal: {error}")).ok();
    }

    fn new_journal(&self) -> Result<Journal, Error> {
        let (mut so_far, origin) =
            (self.recording.clone(), self.origin.clone().filter(|_| !self.saves.is_read_only()));
        so_far.header.load = origin.as_ref().map(|_| saves::CRASH.into()).or(so_far.header.load);
        let journal = Journal::begin(&self.home, &so_far)?;
        if let Some(state) = origin {
            let shelf = Shelf::new(&journal.home(), self.game.id(), &self.location.game);
            shelf.write(saves::CRASH, &Snapshot { state, caption: String::new(), thumbnail: None })?;
        }
        Ok(journal)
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
        self.recording.push_with(actions, gesture);
        self.journal.take_if(|journal| journal.add(Hold { ticks: 1, actions, gesture }).is_err());
        self.cues.clear();
        self.game.tick(self.input, &mut self.cues);
        self.game.load_assets(&mut stage.atlas)?;
        self.obey_shortcuts(&mut stage.atlas);

        stage.particles.tick();
        for at in 0..self.cues.len() {
            match self.cues[at] {
                Cue::Particles(emitter) => stage.particles.emit(&emitter),
                Cue::Cut => stage.particles.clear(),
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
        {
            match self.load(&slot, atlas) {
                Ok(_) => {}
                Err(_) if !self.saves.shelf.path(&slot).exists() => {
                    self.notice = Some(format!("Nothing is saved in: {}", saves::title_of(&slot)));
                }
                Err(error) => self.complain(error),
            }
        }
    }

    pub fn save(&mut self, slot: &str, atlas: &Atlas) {
        let snapshot = self.snapshot(atlas);
        match self.saves.write(slot, snapshot) {
            Ok(()) => self.notice = Some(format!("Saved: {}", saves::title_of(slot))),
            Err(error) => self.complain(error),
        }
    }

    /// Does nothing unless this many seconds have been played since the last time.
    pub fn autosave(&mut self, after_seconds: u32, atlas: &Atlas) {
        if self.ticks - self.settled_at >= u64::from(after_seconds * TICKS_PER_SECOND) {
            self.settled_at = self.ticks;
            if !NO_PLACE_TO_RETURN_TO.contains(&self.game.state()["screen"].as_str().unwrap_or_default()) {
                let snapshot = self.snapshot(atlas);
                self.saves.autosave(snapshot);
            }
        }
    }

    fn snapshot(&self, atlas: &Atlas) -> Snapshot {
        let summary = self.game.state();
        let level = summary["level"].as_u64().map(|level| format!("Level {level}"));
        let party =
            || Some(Vec::from_iter(summary["party"].as_array()?.iter().flat_map(Value::as_str)).join(" "));
        let thumbnail = (!self.saves.is_read_only()).then(|| {
            let height = self.game.framing().wide_height;
            let view = UVec2::new(height * thumbnail::SIZE.x / thumbnail::SIZE.y, height);
            thumbnail::take(&self.plain_list(Layout::unscaled(view)).finish(atlas, &ParticlePool::default()))
        });
        Snapshot {
            state: self.game.save(),
            caption: level.or_else(party).unwrap_or_default(),
            thumbnail: thumbnail.flatten(),
        }
    }

    /// Goes to a save that the player has chosen. No input can say that, so the recording starts again.
    pub fn resume(&mut self, slot: &str, atlas: &mut Atlas) -> Result<(), FileError> {
        self.origin = Some(self.load(slot, atlas)?);
        self.recording.holds.clear();
        (self.recording.header.load, self.input) = (Some(slot.into()), Input::default());
        if self.journal.is_some() {
            self.keep_journal();
        }
        Ok(())
    }

    fn load(&mut self, slot: &str, atlas: &mut Atlas) -> Result<Value, FileError> {
        let loaded = self.saves.read(slot)?;
        let restored = self.game.restore(loaded.state.clone(), atlas);
        restored.map_err(|cause| FileError::new(self.saves.shelf.path(slot), cause))?;
        self.cues.clear();
        self.cues.push(Cue::Cut);
        self.settled_at = self.ticks;
        match loaded.damage {
            Some(error) => self.complain(format_args!("{error}; loaded the save before it")),
            None => self.notice = Some(format!("Loaded: {}", saves::title_of(slot))),
        }
        Ok(loaded.state)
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
        self.notice = Some(error.to_string());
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
        self.game.draw(Look { blend, classic, hero_palette }, out);
        if self.picture.crt && !classic {
            view::draw_crt(out);
        }
    }

    /// The last tick, in the game's own colours.
    fn plain_list(&self, layout: Layout) -> DrawList {
        let mut list = DrawList::default();
        list.begin(layout, &self.game.palette());
        self.game.draw(Look { blend: 1.0, classic: self.picture.classic, hero_palette: None }, &mut list);
        list
    }

    /// The index of the topmost solid pixel at a point of the view.
    pub fn index_at(&self, point: Vec2, stage: &Stage) -> Option<u8> {
        pick::index_at(point, &self.plain_list(stage.list.layout()).finish(&stage.atlas, &stage.particles))
    }

    pub fn print_state(&self) -> Result<(), FileError> {
        writeln!(std::io::stdout(), "{}", self.game.state())
            .map_err(|cause| FileError::new("standard output", cause))
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        if std::thread::panicking() {
            _ = self.new_journal().map(|journal| journal.hand_over(&self.home));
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
        let mut session = start(Header { level: Some(1), ..Header::default() }, &mut stage);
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

//! When a playthrough saves, and how it goes back to a save.

use glam::UVec2;

use super::{Playthrough, mods};
use crate::base::{BoxError, Screenshot, TICKS_PER_SECOND};
use crate::draw::{Layout, ParticlePool};
use crate::game::replay::EmbeddedSave;
use crate::game::save::{self, Provenance, Run};
use crate::game::{Cue, SavePoint};
use crate::input::Action;
use crate::runtime::saves::{LoadedSave, SaveAccess, Snapshot, slots};
use crate::runtime::{entropy, thumbnail};
use crate::text::Message;
use crate::vfs::FileError;

const AUTOSAVE_INTERVAL_TICKS: u64 = 60 * TICKS_PER_SECOND as u64;
/// A shorter look at a game is not progress.
const LEAST_TICKS_WORTH_SAVING: u64 = 10 * TICKS_PER_SECOND as u64;
/// What a recording calls the save that it starts from.
const START_SLOT: &str = "start";

pub struct AutosaveFailed(FileError);

impl From<AutosaveFailed> for Message {
    fn from(AutosaveFailed(cause): AutosaveFailed) -> Self {
        Self::from("The autosave failed: {}").with(cause.to_string())
    }
}

#[derive(Debug, thiserror::Error)]
enum LoadError {
    #[error("nothing is saved in this slot")]
    EmptySlot,
    #[error("{cause}; it was saved with mods that are not on: {mods}")]
    WithoutMods { cause: BoxError, mods: String },
}

/// How far the run has come, and how much of that is not yet autosaved.
pub struct Playtime {
    run: Run,
    ticks_since_load: u64,
    ticks_since_autosave: u64,
}

impl Playtime {
    /// With no run, it begins a new one.
    pub fn new(run: Option<Run>) -> Self {
        let run = run.unwrap_or_else(|| Run { id: entropy(), ticks: 0 });
        Self { run, ticks_since_load: 0, ticks_since_autosave: 0 }
    }

    /// A title or a game over ends the run, so whatever is played next is another.
    pub fn tick(&mut self, point: SavePoint) {
        if point != SavePoint::Useless {
            self.run.ticks = self.run.ticks.saturating_add(1);
            self.ticks_since_load += 1;
            self.ticks_since_autosave += 1;
        } else if self.run.ticks > 0 {
            *self = Self::new(None);
        }
    }
}

/// Saving.
impl Playthrough {
    /// Tells the player how it went.
    pub fn save(&mut self, slot: &str) {
        if self.session.game.status().save_point == SavePoint::Useless {
            self.session.notices.warn("There is nothing to save here");
            return;
        }
        let snapshot = self.snapshot();
        match self.saves.write(slot, snapshot) {
            Ok(()) => self.session.notices.show(Message::from("Saved: {}").with(slots::title_of(slot))),
            Err(error) => self.session.notices.warn(error.to_string()),
        }
    }

    /// Saves at the first safe moment after each minute of play.
    pub(super) fn autosave_if_due(&mut self) {
        if let Some(error) = self.saves.take_failure() {
            self.session.notices.warn(AutosaveFailed(error));
        }
        let is_due = self.playtime.ticks_since_autosave >= AUTOSAVE_INTERVAL_TICKS;
        if is_due && self.session.game.status().save_point == SavePoint::Safe {
            self.autosave();
        }
    }

    /// Autosaves if there is progress to keep, and waits for the disk. After a failure it can be tried again.
    pub fn autosave_on_leaving(&mut self) -> Result<(), AutosaveFailed> {
        let has_progress = self.playtime.ticks_since_load >= LEAST_TICKS_WORTH_SAVING
            && self.playtime.ticks_since_autosave > 0;
        if self.autosaves && has_progress {
            match self.session.game.status().save_point {
                SavePoint::Safe => self.autosave(),
                SavePoint::Risky => {
                    // It is saved as another run, so that the last safe autosave is kept beside it.
                    self.playtime.run.id = entropy();
                    self.autosave();
                }
                SavePoint::Useless => {}
            }
        }

        self.saves.wait();
        let Some(error) = self.saves.take_failure() else { return Ok(()) };
        // The progress is still unsaved.
        self.playtime.ticks_since_autosave += 1;
        Err(AutosaveFailed(error))
    }

    /// For a game that may go on, and so should leave no save at a risky moment behind each time.
    pub fn autosave_if_safe(&mut self) -> Result<(), AutosaveFailed> {
        if self.session.game.status().save_point == SavePoint::Safe {
            self.autosave_on_leaving()
        } else {
            Ok(())
        }
    }

    fn autosave(&mut self) {
        self.playtime.ticks_since_autosave = 0;
        let snapshot = self.snapshot();
        self.saves.autosave(snapshot);
    }

    fn snapshot(&self) -> Snapshot {
        let game = &self.session.game;
        let run = self.playtime.run;
        let provenance = Provenance { mods: mods::names(&self.location), run: Some(run) };
        let thumbnail = if self.saves.access() == SaveAccess::ReadWrite { self.thumbnail() } else { None };
        Snapshot { bytes: save::encode(game.id(), &game.caption(), &provenance, game.save()), run, thumbnail }
    }

    fn thumbnail(&self) -> Option<Screenshot> {
        let height = self.session.game.framing().wide_height;
        let view = UVec2::new(height * thumbnail::SIZE.x / thumbnail::SIZE.y, height);
        let mut list = self.session.draw_plain(Layout::unscaled(view));
        thumbnail::take(&list.finish(&self.session.frame.atlas, &ParticlePool::default()))
    }
}

/// Loading.
impl Playthrough {
    /// Does what the last tick's input and cues asked for. This comes after the tick, so that a loaded game
    /// is exactly the one that was saved.
    pub(super) fn save_and_load_as_asked(&mut self) {
        if self.session.input().pressed(Action::QuickSave) {
            self.save(slots::QUICK);
        }
        if let Some(slot) = self.slot_to_load()
            && let Err(error) = self.load_in_play(&slot)
        {
            self.session.notices.warn(error.to_string());
        }
        // A load that has succeeded has dropped these cues.
        for at in 0..self.session.cues().len() {
            if let Cue::Save(slot) = self.session.cues()[at] {
                self.save(&slot.to_string());
            }
        }
    }

    fn slot_to_load(&self) -> Option<String> {
        for cue in self.session.cues() {
            if let Cue::Load(slot) = cue {
                return Some(slot.to_string());
            }
        }
        self.session.input().pressed(Action::QuickLoad).then(|| slots::QUICK.into())
    }

    /// Goes to a save that the player has chosen. No input can say that, so the recording starts again.
    pub fn resume(&mut self, slot: &str) -> Result<(), FileError> {
        let Some(loaded) = self.saves.read(slot)? else {
            return Err(FileError::new(self.saves.folder.path_of(slot), LoadError::EmptySlot));
        };
        self.restore(slot, &loaded)?;

        // A replay reaches a custom level by this load, wherever the player was before.
        self.recording.header.custom_levels.clear();
        if self.session.game.lone_level().is_some() && self.location.lone_level().is_none() {
            self.lone_level = None;
        }
        self.follow_custom_level();

        self.session.reset_input();
        self.saves.begin_recording();
        self.recording.holds.clear();
        let header = &mut self.recording.header;
        header.level = None;
        header.level_name = None;
        header.name = None;
        header.load = Some(START_SLOT.into());
        header.saves = [(START_SLOT.into(), EmbeddedSave::new(&loaded.bytes))].into();
        self.rewrite_journal();
        Ok(())
    }

    /// Goes to a save that an input has asked for. The recording goes on, and carries the save if it must.
    fn load_in_play(&mut self, slot: &str) -> Result<(), FileError> {
        let loaded = if self.saves.was_empty_when_recorded(slot) { None } else { self.saves.read(slot)? };
        let Some(loaded) = loaded else {
            self.session.notices.show(Message::from("Nothing is saved in: {}").with(slots::title_of(slot)));
            return Ok(());
        };
        let key = self.saves.key_of(slot);
        let is_in_recording =
            self.saves.is_written_in_recording(slot) || self.recording.header.saves.contains_key(&key);
        self.restore(slot, &loaded)?;
        self.follow_custom_level();
        if !is_in_recording {
            self.recording.header.saves.insert(key, EmbeddedSave::new(&loaded.bytes));
            self.rewrite_journal();
        }
        Ok(())
    }

    fn restore(&mut self, slot: &str, loaded: &LoadedSave) -> Result<(), FileError> {
        let session = &mut self.session;
        let saved = save::decode(&loaded.bytes, session.game.id())
            .map_err(|cause| FileError::new(&loaded.path, cause))?;
        let state = saved.state().map_err(|cause| FileError::new(&loaded.path, cause))?;
        let absent_mods = mods::absent(&saved.provenance.mods, &self.location);
        let differences = session.game.restore(&state, &mut session.frame.atlas).map_err(|cause| {
            match absent_mods.clone() {
                Some(mods) => FileError::new(&loaded.path, LoadError::WithoutMods { cause, mods }),
                None => FileError::new(&loaded.path, cause),
            }
        })?;
        session.cut_to_new_scene();
        self.playtime = Playtime::new(saved.provenance.run);

        session.notices.add(Message::from("Loaded: {}").with(slots::title_of(slot)));
        for difference in differences {
            session.notices.warn(difference);
        }
        if let Some(mods) = absent_mods {
            session.notices.warn(Message::from("Saved with mods that are not on: {}").with(mods));
        }
        if let Some(damage) = &loaded.damage {
            session.notices.warn(format!("{damage}; loaded the save before it"));
        }
        Ok(())
    }

    /// A custom level that is chosen from the game's own menu has the same slots as when it is played alone.
    pub(super) fn follow_custom_level(&mut self) {
        let game = &self.session.game;
        let name = game.lone_level();
        if name == self.lone_level.as_deref() {
            return;
        }
        let file = name.and_then(|name| game.input_files().into_iter().find(|path| path.ends_with(name)));
        self.saves.switch(&self.home, game.id(), &self.location.game, file.as_deref());
        self.lone_level = name.map(String::from);
        if self.lone_level.is_some() {
            self.record_custom_level();
        }
    }
}

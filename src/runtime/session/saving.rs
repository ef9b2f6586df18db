//! When a session saves, and how it goes back to a save.

use std::hash::{BuildHasher, RandomState};

use glam::UVec2;

use super::Session;
use crate::base::TICKS_PER_SECOND;
use crate::draw::{Atlas, Layout, ParticlePool};
use crate::game::replay::EmbeddedSave;
use crate::game::save::{self, Provenance, Run};
use crate::game::{Cue, SavePoint};
use crate::input::Input;
use crate::runtime::saves::{self, Loaded, Snapshot};
use crate::runtime::{library, mods, thumbnail};
use crate::vfs::FileError;

const AUTOSAVE_TICKS: u64 = 60 * TICKS_PER_SECOND as u64;
/// A shorter look at a game is not progress.
const LEAST_TICKS_WORTH_SAVING: u64 = 10 * TICKS_PER_SECOND as u64;
/// What a recording calls the save that it starts from.
const START: &str = "start";

#[derive(Debug, thiserror::Error)]
#[error("The autosave failed: {0}")]
pub struct AutosaveFailed(FileError);

/// How far the playthrough has come, and how much of that is not yet autosaved.
pub struct Playtime {
    run: Run,
    since_load: u64,
    since_autosave: u64,
}

impl Playtime {
    /// With no run, it begins a new one.
    pub fn new(run: Option<Run>) -> Self {
        let run = run.unwrap_or_else(|| Run { id: new_run_id(), ticks: 0 });
        Self { run, since_load: 0, since_autosave: 0 }
    }

    /// A title or a game over ends the run, so whatever is played next is another.
    pub fn tick(&mut self, point: SavePoint) {
        if point != SavePoint::Useless {
            self.run.ticks = self.run.ticks.saturating_add(1);
            self.since_load += 1;
            self.since_autosave += 1;
        } else if self.run.ticks > 0 {
            *self = Self::new(None);
        }
    }
}

fn new_run_id() -> u64 {
    RandomState::new().hash_one(())
}

impl Session {
    pub fn save(&mut self, slot: &str, atlas: &Atlas) {
        if self.game.status().save_point == SavePoint::Useless {
            return self.complain("There is nothing to save here");
        }
        let snapshot = self.snapshot(atlas);
        match self.saves.write(slot, snapshot) {
            Ok(()) => self.notice = Some(format!("Saved: {}", saves::title_of(slot))),
            Err(error) => self.complain(error),
        }
    }

    /// Saves at the first safe moment after each minute of play.
    pub fn autosave_if_due(&mut self, atlas: &Atlas) {
        if let Some(error) = self.saves.take_failure() {
            self.complain(AutosaveFailed(error));
        }
        if self.playtime.since_autosave >= AUTOSAVE_TICKS && self.game.status().save_point == SavePoint::Safe
        {
            self.autosave(atlas);
        }
    }

    pub fn autosave_on_leaving(&mut self, atlas: &Atlas) {
        if self.playtime.since_load < LEAST_TICKS_WORTH_SAVING || self.playtime.since_autosave == 0 {
            return;
        }
        match self.game.status().save_point {
            SavePoint::Useless => return,
            // As another run, so that the last safe autosave is kept beside it.
            SavePoint::Risky => self.playtime.run.id = new_run_id(),
            SavePoint::Safe => {}
        }
        self.autosave(atlas);
    }

    /// Waits for the disk. If the last autosave has failed, the next time of leaving tries again.
    pub fn finish_saving(&mut self) -> Result<(), AutosaveFailed> {
        self.saves.wait();
        let Some(error) = self.saves.take_failure() else { return Ok(()) };
        self.playtime.since_autosave += 1;
        Err(AutosaveFailed(error))
    }

    fn autosave(&mut self, atlas: &Atlas) {
        self.playtime.since_autosave = 0;
        let snapshot = self.snapshot(atlas);
        self.saves.autosave(snapshot);
    }

    fn snapshot(&self, atlas: &Atlas) -> Snapshot {
        let thumbnail = (!self.saves.is_read_only()).then(|| {
            let height = self.game.framing().wide_height;
            let view = UVec2::new(height * thumbnail::SIZE.x / thumbnail::SIZE.y, height);
            thumbnail::take(&self.plain_list(Layout::unscaled(view)).finish(atlas, &ParticlePool::default()))
        });
        let run = self.playtime.run;
        let provenance = Provenance { mods: mods::names(&self.location), run: Some(run) };
        let bytes = save::encode(self.game.id(), &self.game.caption(), &provenance, self.game.save());
        Snapshot { bytes, run, thumbnail: thumbnail.flatten() }
    }

    /// Goes to a save that the player has chosen. No input can say that, so the recording starts again.
    pub fn resume(&mut self, slot: &str, atlas: &mut Atlas) -> Result<(), FileError> {
        let Some(loaded) = self.saves.read(slot)? else {
            let path = self.saves.folder.path().join(format!("{slot}.save"));
            return Err(FileError::new(path, "nothing is saved in this slot"));
        };
        self.restore(slot, &loaded, atlas)?;
        // A replay reaches a custom level by this load, wherever the player was before.
        self.recording.header.custom_levels.clear();
        if self.game.lone_level().is_some() && !library::is_level(&self.location.game) {
            self.lone_level = None;
        }
        self.follow_custom_level();
        self.input = Input::default();
        self.saves.begin_recording();
        self.recording.holds.clear();
        let header = &mut self.recording.header;
        header.level = None;
        header.level_name = None;
        header.name = None;
        header.load = Some(START.into());
        header.saves = [(START.into(), EmbeddedSave::new(&loaded.bytes))].into();
        self.rewrite_journal();
        Ok(())
    }

    /// Goes to a save that an input has asked for. The recording goes on, and carries the save if it must.
    pub(super) fn load_in_play(&mut self, slot: &str, atlas: &mut Atlas) -> Result<(), FileError> {
        let loaded = if self.saves.was_empty(slot) { None } else { self.saves.read(slot)? };
        let Some(loaded) = loaded else {
            self.notice = Some(format!("Nothing is saved in: {}", saves::title_of(slot)));
            return Ok(());
        };
        let key = self.saves.key_of(slot);
        let is_known =
            self.saves.is_written_in_recording(slot) || self.recording.header.saves.contains_key(&key);
        self.restore(slot, &loaded, atlas)?;
        self.follow_custom_level();
        if !is_known {
            self.recording.header.saves.insert(key, EmbeddedSave::new(&loaded.bytes));
            self.rewrite_journal();
        }
        Ok(())
    }

    fn restore(&mut self, slot: &str, loaded: &Loaded, atlas: &mut Atlas) -> Result<(), FileError> {
        let blame = |cause: String| FileError::new(&loaded.path, cause);
        let saved = save::decode(&loaded.bytes, self.game.id()).map_err(|cause| blame(cause.to_string()))?;
        let state = saved.state().map_err(|cause| blame(cause.to_string()))?;
        let absent_mods = mods::absent(&saved.provenance.mods, &self.location);
        let changes = self.game.restore(&state, atlas).map_err(|cause| match &absent_mods {
            Some(names) => blame(format!("{cause}; it was saved with mods that are not on: {names}")),
            None => blame(cause.to_string()),
        })?;

        self.cues.clear();
        self.cues.push(Cue::SceneChanged);
        self.playtime = Playtime::new(saved.provenance.run);

        let mut remarks = Vec::from_iter(changes.into_iter().map(String::from));
        remarks.extend(absent_mods.map(|names| format!("Saved with mods that are not on: {names}")));
        remarks.extend(loaded.damage.as_ref().map(|error| format!("{error}; loaded the save before it")));
        for remark in &remarks {
            log::warn!("{remark}");
        }
        remarks.insert(0, format!("Loaded: {}", saves::title_of(slot)));
        self.add_notice(remarks.join("\n"));
        Ok(())
    }

    /// A custom level that is chosen from the game's own menu has the same slots as when it is played alone.
    pub(super) fn follow_custom_level(&mut self) {
        let name = self.game.lone_level();
        if name == self.lone_level.as_deref() {
            return;
        }
        let file =
            name.and_then(|name| self.game.input_files().into_iter().find(|path| path.ends_with(name)));
        self.saves.switch(&self.home, self.game.id(), &self.location.game, file.as_deref());
        self.lone_level = name.map(String::from);
        if self.lone_level.is_some() {
            self.note_custom_level();
        }
    }

    /// A menu's inputs choose a level only by its place in the list, so a recording says which it was.
    fn note_custom_level(&mut self) {
        let digest = self.game.content_digest();
        let chosen = &mut self.recording.header.custom_levels;
        let recorded = self.recorded_custom_levels.get(chosen.len());
        chosen.push(digest);
        if recorded.is_some_and(|&recorded| recorded != digest) {
            self.complain(super::HAS_CHANGED);
        }
        self.rewrite_journal();
    }
}

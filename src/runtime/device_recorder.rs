//! Records a library game, and plays a recording back. Besides the input, one has the seed and the store that
//! the game began with.

use std::collections::VecDeque;
use std::fmt;
use std::path::{Path, PathBuf};

use glam::UVec2;

use super::saves::{StoreFile, StoreValues};
use crate::base::BoxError;
use crate::game::replay::{DeviceHold, DeviceReplay, EmbeddedSave, ReplayHeader};
use crate::input::{DeviceInput, NamedAction, Scheme};
use crate::vfs::{FileError, storage};

/// Half of what can be read back, which leaves room for the store. One stick that never rests fills it in
/// about twelve hours.
const MAX_TEXT_BYTES: usize = storage::MAX_FILE_BYTES as usize / 2;

pub struct DeviceRecorder {
    /// It has the header, and no holds.
    replay: DeviceReplay,
    /// The holds that have ended. They take much less memory as text.
    lines: String,
    /// It may yet grow longer.
    last_hold: Option<DeviceHold>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Recorded {
    Kept,
    /// The recording is now full.
    Last,
    Dropped,
}

impl DeviceRecorder {
    pub fn new(scheme: &Scheme, seed: u64, store: &StoreValues) -> Self {
        let game = &scheme.game;
        let mut header =
            ReplayHeader { game: Some(game.into()), seed: Some(seed), ..ReplayHeader::default() };
        if !store.is_empty() {
            let file = StoreFile::encode(game, store.clone());
            header.saves.insert(StoreFile::SLOT.into(), EmbeddedSave::new(&file));
        }
        let replay = DeviceReplay { header, action_names: names_of(scheme), holds: Vec::new() };
        Self { replay, lines: String::new(), last_hold: None }
    }

    pub fn push(&mut self, input: &DeviceInput) -> Recorded {
        if self.is_full() {
            return Recorded::Dropped;
        }
        if let Some(hold) =
            self.last_hold.as_mut().filter(|hold| hold.input == *input && hold.ticks < u32::MAX)
        {
            hold.ticks += 1;
        } else if let Some(ended) = self.last_hold.replace(DeviceHold { ticks: 1, input: input.clone() }) {
            self.lines += &self.replay.line_of(&ended).to_string();
        }
        if self.is_full() { Recorded::Last } else { Recorded::Kept }
    }

    fn is_full(&self) -> bool {
        self.lines.len() >= MAX_TEXT_BYTES
    }

    /// Returns where the player finds it.
    pub fn export(&self, path: &Path) -> Result<PathBuf, FileError> {
        storage::export(path, self.to_string().as_bytes())
    }
}

impl fmt::Display for DeviceRecorder {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}{}", self.replay, self.lines)?;
        self.last_hold.as_ref().map_or(Ok(()), |hold| self.replay.line_of(hold).fmt(out))
    }
}

/// It gives the input of each tick in turn.
pub struct DeviceReplayInput {
    pub seed: Option<u64>,
    pub store: StoreValues,
    holds: VecDeque<DeviceHold>,
}

impl DeviceReplayInput {
    pub fn open(path: &Path, scheme: &Scheme, view: UVec2) -> Result<Self, FileError> {
        Self::parse(&storage::read(path)?, scheme, view).map_err(|cause| FileError::new(path, cause))
    }

    fn parse(bytes: &[u8], scheme: &Scheme, view: UVec2) -> Result<Self, BoxError> {
        let game = &scheme.game;
        let DeviceReplay { header, holds, .. } = DeviceReplay::parse(bytes, game, names_of(scheme))?;
        let mut pointers = holds.iter().map(|hold| hold.input.pointer.as_uvec2());
        if let Some(UVec2 { x, y }) = pointers.find(|pointer| pointer.cmpge(view).any()) {
            return Err(format!("`mouse:{x}/{y}` is outside the view, which is {}x{}", view.x, view.y).into());
        }
        let mut store = StoreValues::new();
        for (slot, save) in header.saves {
            if slot != StoreFile::SLOT {
                return Err(format!("its save `{slot}` is not a library game's store").into());
            }
            store = StoreFile::decode(game, &save.bytes()?)?;
        }
        Ok(Self { seed: header.seed, store, holds: holds.into() })
    }
}

impl Iterator for DeviceReplayInput {
    type Item = DeviceInput;

    fn next(&mut self) -> Option<DeviceInput> {
        let hold = self.holds.front_mut()?;
        hold.ticks -= 1;
        let input = hold.input.clone();
        self.holds.pop_front_if(|hold| hold.ticks == 0);
        Some(input)
    }
}

fn names_of(scheme: &Scheme) -> Vec<String> {
    scheme.actions.iter().map(NamedAction::name).collect()
}

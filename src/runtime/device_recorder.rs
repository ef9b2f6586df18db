//! Records a library game, and plays a recording back. Besides the input, one has the seed and the store that
//! the game began with.

use std::collections::VecDeque;
use std::fmt;
use std::path::Path;

use super::saves::{StoreFile, StoreValues};
use crate::base::BoxError;
use crate::game::replay::{DeviceHold, DeviceReplay, EmbeddedSave, ReplayHeader};
use crate::input::{DeviceInput, NamedAction, Scheme};
use crate::vfs::{FileError, storage};

pub struct DeviceRecorder(DeviceReplay);

impl DeviceRecorder {
    pub fn new(scheme: &Scheme, seed: u64, store: &StoreValues) -> Self {
        let game = &scheme.game;
        let mut header =
            ReplayHeader { game: Some(game.into()), seed: Some(seed), ..ReplayHeader::default() };
        if !store.is_empty() {
            let file = StoreFile::encode(game, store.clone());
            header.saves.insert(StoreFile::SLOT.into(), EmbeddedSave::new(&file));
        }
        Self(DeviceReplay { header, action_names: names_of(scheme), holds: Vec::new() })
    }

    pub fn push(&mut self, input: &DeviceInput) {
        self.0.push(1, input);
    }

    pub fn write(&self, path: &Path) -> Result<(), FileError> {
        storage::write(path, self.to_string().as_bytes())
    }
}

impl fmt::Display for DeviceRecorder {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(out)
    }
}

/// It gives the input of each tick in turn.
pub struct ReplayPlayer {
    pub seed: Option<u64>,
    pub store: StoreValues,
    holds: VecDeque<DeviceHold>,
}

impl ReplayPlayer {
    pub fn open(path: &Path, scheme: &Scheme) -> Result<Self, FileError> {
        Self::parse(&storage::read(path)?, scheme).map_err(|cause| FileError::new(path, cause))
    }

    fn parse(bytes: &[u8], scheme: &Scheme) -> Result<Self, BoxError> {
        let game = &scheme.game;
        let DeviceReplay { header, holds, .. } = DeviceReplay::parse(bytes, game, names_of(scheme))?;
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

impl Iterator for ReplayPlayer {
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

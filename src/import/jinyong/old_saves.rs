//! The original's saves. Each is whole copies of three files, of which only the differences from the game's
//! own are kept.

use std::ops::RangeInclusive;

use glam::IVec2;

use super::database::{self, Database, SCENE_EVENTS_BYTES};
use super::install::Install;
use super::maps::{self, SCENE_BYTES};
use crate::formats::FormatError;
use crate::formats::codepage::Codepage;
use crate::rpg::content::{Id, Map, Plane, Table, cells_between};
use crate::rpg::dos::Record;
use crate::rpg::world::{CellEdit, GameData, GameState};
use crate::vfs::FileError;

const SLOTS: RangeInclusive<u8> = 1..=9;

struct SaveFiles {
    database: String,
    scenes: String,
    events: String,
}

impl SaveFiles {
    fn of(slot: u8) -> Self {
        Self {
            database: format!("r{slot}.grp"),
            scenes: format!("s{slot}.grp"),
            events: format!("d{slot}.grp"),
        }
    }
}

/// The slots that have all their files.
pub fn slots(install: &Install) -> Vec<u8> {
    let is_whole = |slot: &u8| {
        let SaveFiles { database, scenes, events } = SaveFiles::of(*slot);
        [database, scenes, events].iter().all(|name| install.files.contains(name))
    };
    SLOTS.filter(is_whole).collect()
}

pub fn read(slot: u8, install: &Install, content: &GameData) -> Result<GameState, FileError> {
    let files = SaveFiles::of(slot);
    let codepage = content.codepage;
    // Every map but the world's is a scene's.
    let scene_count = content.maps.len() - 1;

    let database = Database::read(install, &files.database)?;
    let mut saved = GameState { tables: content.tables.clone(), ..database.header.to_state() };
    update(&mut saved.tables.roles, &database.roles, codepage);
    update(&mut saved.tables.places, &database.scenes, codepage);
    update(&mut saved.tables.shops, &database.shops, codepage);

    let events = read_start(install, &files.events, scene_count * SCENE_EVENTS_BYTES)?;
    for (key, event) in database::events(&events, codepage) {
        saved.tables.events.set(key, event);
    }

    let scenes = read_start(install, &files.scenes, scene_count * SCENE_BYTES)?;
    for ((&scene, original), bytes) in content.maps.range(Id(0)..).zip(scenes.chunks_exact(SCENE_BYTES)) {
        saved.edits.insert(scene, differences(original, &maps::scene(bytes, &original.tiles)).collect());
    }
    Ok(saved)
}

/// Whatever DOS has no word for stays as the game has it.
fn update<T: Record + Default + PartialEq>(table: &mut Table<T>, saved: &[u8], codepage: Codepage) {
    for (id, words) in database::record_words::<T>(saved) {
        table.set(id, table[id].clone().with_words(&words, codepage));
    }
}

/// The files have room for more scenes than the game uses.
fn read_start(install: &Install, name: &str, len: usize) -> Result<Vec<u8>, FileError> {
    install.files.load(name, |bytes| {
        bytes.get(..len).map(Vec::from).ok_or(FormatError::Truncated { what: "a scene", offset: bytes.len() })
    })
}

fn differences(original: &Map, saved: &Map) -> impl Iterator<Item = CellEdit> {
    Plane::OF_SCENES.into_iter().flat_map(move |plane| {
        let cells = cells_between(IVec2::ZERO, saved.size - 1);
        let changed = cells.filter(move |&cell| saved.get(plane, cell) != original.get(plane, cell));
        changed.map(move |cell| CellEdit(plane, cell, saved.get(plane, cell) as i16))
    })
}

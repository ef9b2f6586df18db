//! `RANGER.GRP`, the database of roles, items, scenes, skills and shops, and `ALLDEF.GRP`, the scenes' events.
//! A DOS save has a copy of each.

use std::ops::Range;

use glam::{IVec2, ivec2};

use super::install::Install;
use super::maps::OVERWORLD;
use super::presentation::TITLE_MUSIC;
use crate::formats::codepage::Codepage;
use crate::formats::{FormatError, Reader, grp};
use crate::rpg::content::{Bag, Event, Facing, Id, Item};
use crate::rpg::dos::{HERO, Record};
use crate::rpg::world::{Boat, CellMotion, GameState, World};
use crate::vfs::FileError;

const EVENTS_IN_A_SCENE: usize = 200;
pub const SCENE_EVENTS_BYTES: usize = EVENTS_IN_A_SCENE * 2 * Event::WORDS;
/// Within an item's record.
const ITEM_DESCRIPTION_BYTES: Range<usize> = 42..72;
const NOT_A_DATABASE: FormatError =
    FormatError::NotA("a table of six sections, as RANGER.IDX should make it");

/// Its tables are runs of records. Mods lengthen them, so their sizes give the counts.
pub struct Database {
    pub header: Header,
    pub roles: Vec<u8>,
    pub items: Vec<u8>,
    pub scenes: Vec<u8>,
    pub skills: Vec<u8>,
    pub shops: Vec<u8>,
}

impl Database {
    /// A save's copy is cut by the game's own index too.
    pub fn read(install: &Install, name: &str) -> Result<Self, FileError> {
        let index = install.files.read("ranger.idx")?;
        install.files.load(name, |data| Self::parse(&index, data))
    }

    fn parse(index: &[u8], data: &[u8]) -> Result<Self, FormatError> {
        let [header, roles, items, scenes, skills, shops, ..] = grp::entries(index, data)?[..] else {
            return Err(NOT_A_DATABASE);
        };
        Ok(Self {
            header: Header::read(header).map_err(|_| NOT_A_DATABASE)?,
            roles: roles.into(),
            items: items.into(),
            scenes: scenes.into(),
            skills: skills.into(),
            shops: shops.into(),
        })
    }

    /// It goes by the items' descriptions, which are most of its text.
    pub fn guess_codepage(&self) -> Codepage {
        Codepage::detect(self.items.chunks_exact(2 * Item::WORDS).map(|item| &item[ITEM_DESCRIPTION_BYTES]))
    }
}

/// The party, the bag and the boat.
pub struct Header {
    is_aboard: bool,
    _unused: i16,
    world_cell: IVec2,
    _scene_cell: IVec2,
    facing: Facing,
    boat_cell: IVec2,
    boat_stern: IVec2,
    boat_facing: Facing,
    _hero: i16,
    /// A place that is empty holds 0 or -1.
    companions: [i16; 5],
    /// Each item is followed by its count.
    bag: Vec<i16>,
}

impl Header {
    fn read(bytes: &[u8]) -> Result<Self, FormatError> {
        let header = &mut Reader::new(bytes, "the header");
        Ok(Self {
            is_aboard: header.i16()? == 1,
            _unused: header.i16()?,
            world_cell: read_cell(header)?,
            _scene_cell: read_cell(header)?,
            facing: Facing::numbered(header.i16()?.into()),
            boat_cell: read_cell(header)?,
            boat_stern: read_cell(header)?,
            boat_facing: Facing::numbered(header.i16()?.into()),
            _hero: header.i16()?,
            companions: header.i16s()?,
            bag: grp::words(header.rest()),
        })
    }

    /// DOS saves only on the world map, so that is where the hero is.
    pub fn to_state(&self) -> GameState {
        let companions = self.companions.into_iter().filter(|&role| role > 0).map(|role| Id(role.into()));
        let (slots, _) = self.bag.as_chunks();
        let held = slots.iter().filter(|&&[item, count]| item >= 0 && count > 0);
        GameState {
            party: std::iter::once(HERO).chain(companions).collect(),
            bag: Bag(held.map(|&[item, count]| (Id(item.into()), count.into())).collect()),
            place: OVERWORLD,
            hero: CellMotion::at(self.world_cell),
            outside: self.world_cell,
            facing: self.facing,
            boat: Some(Boat {
                cell: self.boat_cell,
                stern: self.boat_stern,
                facing: self.boat_facing,
                boarded: self.is_aboard,
            }),
            shade: World::BLACK,
            music: Some(TITLE_MUSIC),
            ..GameState::default()
        }
    }
}

fn read_cell(header: &mut Reader) -> Result<IVec2, FormatError> {
    let [x, y] = header.i16s()?;
    Ok(ivec2(x.into(), y.into()))
}

/// The number and the words of each record of a table.
pub fn record_words<T: Record>(table: &[u8]) -> impl Iterator<Item = (Id, Vec<i16>)> {
    (0..).map(Id).zip(table.chunks_exact(2 * T::WORDS).map(grp::words))
}

pub fn records<T: Record + Default>(table: &[u8], codepage: Codepage) -> impl Iterator<Item = (Id, T)> {
    record_words::<T>(table).map(move |(id, words)| (id, T::default().with_words(&words, codepage)))
}

/// Each event, by its scene and its number there.
pub fn events(table: &[u8], codepage: Codepage) -> impl Iterator<Item = ((Id, Id), Event)> {
    records(table, codepage).map(|(Id(index), event)| {
        let scene = Id(index / EVENTS_IN_A_SCENE as i32);
        let number = Id(index % EVENTS_IN_A_SCENE as i32);
        ((scene, number), event)
    })
}

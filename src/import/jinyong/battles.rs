//! `WAR.STA`, the table of battles.

use std::collections::BTreeMap;

use glam::{IVec2, ivec2};

use crate::formats::codepage::Codepage;
use crate::formats::{FormatError, Reader};
use crate::rpg::content::{Battle, Id, Team};

pub const FILE: &str = "war.sta";
const RECORD_BYTES: usize = 186;
const NAME_BYTES: usize = 10;
const MAX_ALLIES: usize = 6;
const MAX_ENEMIES: usize = 20;

/// A role of -1 is an empty place.
struct BattleRecord<'a> {
    _number: i16,
    name: &'a [u8],
    field: i16,
    experience: i16,
    music: i16,
    /// Those who must be in a team that the player chooses.
    required_allies: [i16; MAX_ALLIES],
    /// If there are any, they fight alone.
    fixed_allies: [i16; MAX_ALLIES],
    ally_cells: [IVec2; MAX_ALLIES],
    enemies: [i16; MAX_ENEMIES],
    enemy_cells: [IVec2; MAX_ENEMIES],
}

pub fn parse(bytes: &[u8], codepage: Codepage) -> Result<BTreeMap<Id, Battle>, FormatError> {
    let mut battles = BTreeMap::new();
    for (number, record) in (0..).zip(bytes.chunks_exact(RECORD_BYTES)) {
        battles.insert(Id(number), BattleRecord::read(record)?.to_battle(codepage));
    }
    Ok(battles)
}

impl<'a> BattleRecord<'a> {
    fn read(bytes: &'a [u8]) -> Result<Self, FormatError> {
        let record = &mut Reader::new(bytes, "a battle");
        Ok(Self {
            _number: record.i16()?,
            name: record.bytes(NAME_BYTES)?,
            field: record.i16()?,
            experience: record.i16()?,
            music: record.i16()?,
            required_allies: record.i16s()?,
            fixed_allies: record.i16s()?,
            ally_cells: read_cells(record)?,
            enemies: record.i16s()?,
            enemy_cells: read_cells(record)?,
        })
    }

    fn to_battle(&self, codepage: Codepage) -> Battle {
        let fixed = roles(self.fixed_allies);
        let team =
            if fixed.is_empty() { Team::Chosen(roles(self.required_allies)) } else { Team::Fixed(fixed) };
        let enemies = self.enemies.into_iter().zip(self.enemy_cells);
        Battle {
            name: codepage.decode(self.name).into(),
            field: Id(self.field.into()),
            experience: self.experience.into(),
            music: Id::numbered(self.music),
            team,
            posts: self.ally_cells.into(),
            enemies: enemies.filter_map(|(role, cell)| Some((Id::numbered(role)?, cell))).collect(),
            ..Battle::default()
        }
    }
}

/// Every x comes first, and then every y.
fn read_cells<const N: usize>(record: &mut Reader) -> Result<[IVec2; N], FormatError> {
    let xs: [i16; N] = record.i16s()?;
    let ys: [i16; N] = record.i16s()?;
    Ok(std::array::from_fn(|at| ivec2(xs[at].into(), ys[at].into())))
}

fn roles(places: [i16; MAX_ALLIES]) -> Vec<Id> {
    places.into_iter().filter_map(Id::numbered).collect()
}

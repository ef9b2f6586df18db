//! The tables inside the DOS program.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::install::Install;
use crate::formats::codepage::Codepage;
use crate::formats::{grp, text};
use crate::rpg::content::{Effect, Footing, Id};
use crate::vfs::FileError;

const RETAIL: &str = include_str!("../../../assets/jinyong/tables.toml");
const OVERRIDES: &str = "palcade.toml";

/// The size of each known build, and where it has: companions, the first farewell, the start's scene, x, y and
/// picture, levels, effect lengths and pairs.
const BUILDS: [(usize, [usize; 9]); 2] = [
    (343_217, [0x1A6E5, 0x1F6C6, 0x2076E, 0x207B7, 0x207C0, 0x2082E, 0x4DF90, 0x4F4CE, 0x4F538]),
    (389_120, [0x20CE5, 0x25CC6, 0x26D6E, 0x26DB7, 0x26DC0, 0x26E2E, 0x5B43A, 0x5B36C, 0x5B110]),
];

type Runs = Vec<[i32; 2]>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tables {
    pub encoding: Option<Codepage>,
    pub start: [i16; 4],
    pub companions: Vec<i16>,
    pub first_farewell: i16,
    pub levels: Vec<u16>,
    pub effect_lengths: Vec<i16>,
    pub pairs: Vec<[i16; 3]>,
    pub caves: Vec<Id>,
    water: Runs,
    blocked_in_world: Runs,
    blocked_in_scenes: Runs,
    quays: Runs,
    pub effects: BTreeMap<String, Vec<Effect>>,
}

impl Tables {
    pub fn read(install: &Install, remarks: &mut Vec<String>) -> Result<Self, FileError> {
        let mut table: toml::Table = RETAIL.parse().expect("the built-in tables are valid");
        if let Some(name) = ["z.dat", "z.exe"].into_iter().find(|name| install.files.contains(name)) {
            let remark = "this build of the program is not known, so the retail game's tables are used";
            match patches(&install.files.read(name)?) {
                Some(patches) => table.extend(patches),
                None => remarks.push(install.files.blame(name, remark).to_string()),
            }
        }
        if install.files.contains(OVERRIDES) {
            table.extend(
                install.files.load(OVERRIDES, |bytes| text::toml::<toml::Table>(&text::decode(bytes)))?,
            );
        }
        table.try_into().map_err(|error: toml::de::Error| {
            install.files.blame(OVERRIDES, error.to_string().trim().replace('\n', " "))
        })
    }

    pub fn footing(&self, picture: i32, is_world: bool) -> Footing {
        let is_in = |runs: &Runs| runs.iter().any(|&[first, last]| (first..=last).contains(&picture));
        match () {
            _ if is_in(&self.water) => Footing::Water,
            _ if is_in(if is_world { &self.blocked_in_world } else { &self.blocked_in_scenes }) => {
                Footing::Blocked
            }
            _ if is_in(&self.quays) => Footing::Land,
            _ => Footing::Bank,
        }
    }
}

/// Each table is taken only if it makes sense, since the offsets are modders' lore.
fn patches(program: &[u8]) -> Option<toml::Table> {
    let &(_, [companions, farewell, scene, x, y, picture, levels, lengths, pairs]) =
        BUILDS.iter().find(|build| build.0 == program.len())?;
    let words = |at: usize, len: usize| {
        Vec::from_iter(grp::words(&program[at..at + 2 * len]).into_iter().map(i64::from))
    };
    let mut table = toml::Table::new();
    let mut take = |key: &str, is_sound: bool, value: toml::Value| {
        table.extend(is_sound.then(|| (key.to_owned(), value)))
    };
    let within = |values: &[i64], most: i64| {
        !values.is_empty() && values.iter().all(|value| (1..=most).contains(value))
    };

    let as_bytes = Vec::from_iter(program[companions..][..25].iter().map(|&byte| i64::from(byte)));
    let companions = Some(words(companions, 25)).filter(|list| within(list, 999)).unwrap_or(as_bytes);
    take("companions", within(&companions, 999), companions.into());
    take("first_farewell", within(&words(farewell, 1), 32_000), words(farewell, 1)[0].into());
    let start = [scene, x, y, picture].map(|at| words(at, 1)[0]);
    take("start", start[0] >= 0 && within(&start[1..3], 63), start.to_vec().into());
    let levels = Vec::from_iter(words(levels, 29).into_iter().map(|total| total & 0xFFFF));
    take("levels", within(&levels, 0xFFFF) && levels.is_sorted(), levels.into());
    take("effect_lengths", within(&words(lengths, 53), 99), words(lengths, 53).into());
    take(
        "pairs",
        within(&words(pairs, 21), 9999),
        Vec::from_iter(words(pairs, 21).chunks(3).map(<[_]>::to_vec)).into(),
    );
    Some(table)
}

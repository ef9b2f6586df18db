//! The tables that the original keeps inside its program, `Z.DAT`.
//!
//! The retail values are built in. A mod's patched program overrides them, and a `palcade.toml` overrides both.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::install::Install;
use crate::formats::codepage::Codepage;
use crate::formats::{grp, text, toml_text};
use crate::game::effects::{Color, LightSource};
use crate::rpg::content::{Effect, Footing, Id, WallHeight};
use crate::vfs::FileError;

/// It explains each key.
const RETAIL_TABLES: &str = include_str!("../../../assets/jinyong/tables.toml");
const PROGRAM_FILES: [&str; 2] = ["z.dat", "z.exe"];
const OVERRIDES_FILE: &str = "palcade.toml";

/// The first and the last picture number of each run.
type PictureRuns = Vec<[i32; 2]>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ProgramTables {
    pub encoding: Option<Codepage>,
    /// The scene, x, y and the hero's picture.
    pub start: [i16; 4],
    companions: Vec<i16>,
    first_farewell: i16,
    pub levels: Vec<u16>,
    pub effect_lengths: Vec<i16>,
    /// A weapon, a skill, and what they add to attack together.
    pub pairs: Vec<[i16; 3]>,
    pub caves: Vec<Id>,
    /// The light in those.
    pub cave_ambient: Color,
    pub torch: LightSource,
    pub wall_height: WallHeight,
    pub glowing: Vec<[u8; 2]>,
    water: PictureRuns,
    blocked_in_world: PictureRuns,
    blocked_in_scenes: PictureRuns,
    quays: PictureRuns,
    pub effects: BTreeMap<String, Vec<Effect>>,
}

/// The parser puts the key on a line of its own.
#[derive(Debug, thiserror::Error)]
#[error("{}", .0.to_string().trim().replace('\n', " "))]
struct BadOverride(toml::de::Error);

impl ProgramTables {
    pub fn read(install: &Install, remarks: &mut Vec<String>) -> Result<Self, FileError> {
        let files = &install.files;
        let mut tables: toml::Table = RETAIL_TABLES.parse().expect("the built-in tables are valid");
        if let Some(name) = PROGRAM_FILES.into_iter().find(|name| files.contains(name)) {
            let program = files.read(name)?;
            if let Some(build) = KNOWN_BUILDS.iter().find(|build| build.size_bytes == program.len()) {
                tables.extend(build.tables_in(&program));
            } else {
                let remark = "this build of the program is not known, so the retail game's tables are used";
                remarks.push(files.blame(name, remark).to_string());
            }
        }
        if files.contains(OVERRIDES_FILE) {
            let overrides: toml::Table =
                files.load(OVERRIDES_FILE, |bytes| toml_text::parse(&text::decode(bytes)))?;
            tables.extend(overrides);
        }
        let tables: Self =
            tables.try_into().map_err(|error| files.blame(OVERRIDES_FILE, BadOverride(error)))?;
        if tables.effects.values().flatten().any(|part| part.picture_name().is_some()) {
            return Err(files
                .blame(OVERRIDES_FILE, "an effect has a `picture`, and this game has none for particles"));
        }
        Ok(tables)
    }

    /// Each role that can be dismissed, and the script that then runs. The scripts are two apart.
    pub fn leave_scripts(&self) -> impl Iterator<Item = (Id, Id)> {
        let scripts = (i32::from(self.first_farewell)..).step_by(2).map(Id);
        self.companions.iter().map(|&role| Id(role.into())).zip(scripts)
    }

    pub fn world_footing(&self, picture: i32) -> Footing {
        self.footing(picture, &self.blocked_in_world)
    }

    pub fn scene_footing(&self, picture: i32) -> Footing {
        self.footing(picture, &self.blocked_in_scenes)
    }

    fn footing(&self, picture: i32, blocked: &PictureRuns) -> Footing {
        let is_in = |runs: &PictureRuns| runs.iter().any(|&[first, last]| (first..=last).contains(&picture));
        if is_in(&self.water) {
            Footing::Water
        } else if is_in(blocked) {
            Footing::Blocked
        } else if is_in(&self.quays) {
            Footing::Land
        } else {
            Footing::Bank
        }
    }
}

/// A build of the program, which is known by its size, and the offset of each table in it.
struct Build {
    size_bytes: usize,
    companions: usize,
    first_farewell: usize,
    start_scene: usize,
    start_x: usize,
    start_y: usize,
    start_picture: usize,
    levels: usize,
    effect_lengths: usize,
    pairs: usize,
}

const RETAIL_BUILD: Build = Build {
    size_bytes: 343_217,
    companions: 0x1A6E5,
    first_farewell: 0x1F6C6,
    start_scene: 0x2076E,
    start_x: 0x207B7,
    start_y: 0x207C0,
    start_picture: 0x2082E,
    levels: 0x4DF90,
    effect_lengths: 0x4F4CE,
    pairs: 0x4F538,
};

const MODDERS_BUILD: Build = Build {
    size_bytes: 389_120,
    companions: 0x20CE5,
    first_farewell: 0x25CC6,
    start_scene: 0x26D6E,
    start_x: 0x26DB7,
    start_y: 0x26DC0,
    start_picture: 0x26E2E,
    levels: 0x5B43A,
    effect_lengths: 0x5B36C,
    pairs: 0x5B110,
};

const KNOWN_BUILDS: [Build; 2] = [RETAIL_BUILD, MODDERS_BUILD];

const COMPANION_COUNT: usize = 25;
const LEVEL_COUNT: usize = 29;
const EFFECT_COUNT: usize = 53;
const PAIR_COUNT: usize = 7;

/// The highest values that make sense.
const MAX_ROLE: i64 = 999;
const MAX_SCRIPT: i64 = 32_000;
const MAX_COORDINATE: i64 = 63;
const MAX_EFFECT_FRAMES: i64 = 99;
const MAX_IN_A_PAIR: i64 = 9999;

impl Build {
    /// Each table is taken only if it makes sense, since the offsets are modders' lore.
    fn tables_in(&self, program: &[u8]) -> toml::Table {
        let mut tables = toml::Table::new();

        // Sources differ on whether these are words or bytes.
        let as_words = words_at(program, self.companions, COMPANION_COUNT);
        let as_bytes =
            program[self.companions..][..COMPANION_COUNT].iter().map(|&byte| byte.into()).collect();
        if let Some(companions) = [as_words, as_bytes].into_iter().find(|roles| are_within(roles, MAX_ROLE)) {
            tables.insert("companions".into(), companions.into());
        }

        let first_farewell = word_at(program, self.first_farewell);
        if are_within(&[first_farewell], MAX_SCRIPT) {
            tables.insert("first_farewell".into(), first_farewell.into());
        }

        let scene = word_at(program, self.start_scene);
        let x = word_at(program, self.start_x);
        let y = word_at(program, self.start_y);
        if scene >= 0 && are_within(&[x, y], MAX_COORDINATE) {
            tables.insert("start".into(), vec![scene, x, y, word_at(program, self.start_picture)].into());
        }

        // These words are unsigned.
        let levels = Vec::from_iter(
            words_at(program, self.levels, LEVEL_COUNT).into_iter().map(|total| total & 0xFFFF),
        );
        if are_within(&levels, u16::MAX.into()) && levels.is_sorted() {
            tables.insert("levels".into(), levels.into());
        }

        let effect_lengths = words_at(program, self.effect_lengths, EFFECT_COUNT);
        if are_within(&effect_lengths, MAX_EFFECT_FRAMES) {
            tables.insert("effect_lengths".into(), effect_lengths.into());
        }

        let pairs = words_at(program, self.pairs, 3 * PAIR_COUNT);
        if are_within(&pairs, MAX_IN_A_PAIR) {
            tables.insert("pairs".into(), Vec::from_iter(pairs.chunks(3).map(Vec::from)).into());
        }
        tables
    }
}

fn words_at(program: &[u8], offset: usize, count: usize) -> Vec<i64> {
    grp::words(&program[offset..][..2 * count]).into_iter().map(i64::from).collect()
}

fn word_at(program: &[u8], offset: usize) -> i64 {
    words_at(program, offset, 1)[0]
}

/// Whether each is from 1 to `most`.
fn are_within(values: &[i64], most: i64) -> bool {
    values.iter().all(|value| (1..=most).contains(value))
}

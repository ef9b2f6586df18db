//! Finds the mapping for a pad, among the player's own and those of SDL_GameControllerDB.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use super::hardware::PadHardware;
use super::mapping::{self, Mapping, Target};
use crate::formats::text;
use crate::input::{MappingOrigin, PadButton, PadFamily};
use crate::runtime::Home;
use crate::vfs::{FileError, storage};

const VARIABLE: &str = "SDL_GAMECONTROLLERCONFIG";
const FILE_VARIABLE: &str = "SDL_GAMECONTROLLERCONFIG_FILE";
/// Linux's drivers for Sony's and Nintendo's pads set this bit of the version, and number the buttons anew.
const RENUMBERED: u16 = 0x8000;
/// A file of the wrong kind has a mistake on every line.
const MAX_ERRORS_A_FILE: usize = 5;
/// Comparing the lines for one model takes the square of their number. The most listed has some forty.
const MAX_CANDIDATES: usize = 256;

/// It is read when the first pad appears.
pub static BUNDLED: LazyLock<Vec<Mapping>> = LazyLock::new(|| mapping::parse(&bundled_text()).0);

/// gilrs ships the database, but drops the signs and inversions when it applies a line, and shows the lines
/// themselves only in its `Debug` output. Cargo.toml pins its version for this, and a test counts the lines.
pub fn bundled_text() -> String {
    let builder = gilrs::GilrsBuilder::new().add_env_mappings(false).with_force_feedback(false);
    let gilrs = match builder.build() {
        Ok(gilrs) => gilrs,
        Err(error) => {
            log::warn!("the list of known pads could not be read, so buttons may be mixed up: {error}");
            return String::new();
        }
    };
    let dump = format!("{gilrs:?}");
    let mut lines = Vec::from_iter(dump.split('"').filter(|quoted| quoted.contains(",platform:")));
    lines.sort_unstable();
    lines.join("\n")
}

/// The player's own mappings, of which the last wins.
#[derive(Default)]
pub struct MappingDatabase {
    own: Vec<Mapping>,
    pub errors: Vec<FileError>,
}

impl MappingDatabase {
    pub fn load(home: &Home) -> Self {
        let mut database = Self::default();
        let in_home = Some(home.pad_mappings()).filter(|path| storage::exists(path));
        let named = std::env::var_os(FILE_VARIABLE).filter(|path| !path.is_empty()).map(PathBuf::from);
        for path in in_home.into_iter().chain(named) {
            match storage::read(&path) {
                Ok(bytes) => database.add(&path, &text::decode(&bytes)),
                Err(error) => database.errors.push(error),
            }
        }
        if let Some(lines) = std::env::var_os(VARIABLE) {
            database.add(VARIABLE.as_ref(), &lines.to_string_lossy());
        }
        database
    }

    pub fn add(&mut self, origin: &Path, lines: &str) {
        let (mappings, mistakes) = mapping::parse(lines);
        self.own.extend(mappings);
        let mistakes = mistakes.into_iter().take(MAX_ERRORS_A_FILE);
        self.errors.extend(mistakes.map(|mistake| FileError::new(origin, mistake)));
    }

    /// A line for this very pad comes before one for its model, and the player's before the bundled ones.
    pub fn find(&self, pad: &PadHardware) -> Option<(&Mapping, MappingOrigin)> {
        let guid = pad.guid.as_listed(&pad.name);
        let is_exact = |mapping: &&Mapping| mapping.guid == guid || mapping.guid == pad.guid;
        let is_for_any_version = |mapping: &&Mapping| {
            is_same_model(mapping, pad) && mapping.guid.bus() == guid.bus() && mapping.guid.version() == 0
        };
        let own = self.own.iter().rfind(is_exact).or_else(|| self.own.iter().rfind(is_for_any_version));
        if let Some(mapping) = own {
            return Some((mapping, MappingOrigin::Player));
        }
        if let Some(mapping) = BUNDLED.iter().find(is_exact) {
            return Some((mapping, MappingOrigin::Listed));
        }
        if let Some(mapping) = nearest(&self.own, pad) {
            return Some((mapping, MappingOrigin::Player));
        }
        nearest(&BUNDLED, pad).map(|mapping| (mapping, MappingOrigin::SameModel))
    }
}

fn is_same_model(mapping: &Mapping, pad: &PadHardware) -> bool {
    pad.guid.model().is_some() && mapping.guid.model() == pad.guid.model()
}

/// Clones borrow a vendor and a product, and drivers number one pad differently. So a mapping must use only
/// inputs that the pad has, and among those the usual layout is a better guess than the nearest version.
fn nearest<'a>(mappings: &'a [Mapping], pad: &PadHardware) -> Option<&'a Mapping> {
    let has_same_driver = |mapping: &Mapping| {
        pad.family == PadFamily::Xbox || (mapping.guid.version() ^ pad.guid.version()) & RENUMBERED == 0
    };
    let fits = |mapping: &Mapping| essentials(mapping).all(|&(source, _)| pad.has(source));
    let candidates = mappings.iter().filter(|mapping| is_same_model(mapping, pad));
    let candidates = candidates.filter(|mapping| has_same_driver(mapping) && fits(mapping));
    let candidates = Vec::from_iter(candidates.rev().take(MAX_CANDIDATES));
    let votes = |mapping| candidates.iter().filter(|other| essentials(other).eq(essentials(mapping))).count();
    candidates.iter().copied().min_by_key(|&mapping| {
        let is_other_bus = mapping.guid.bus() != pad.guid.bus();
        (is_other_bus, Reverse(votes(mapping)), mapping.guid.version().abs_diff(pad.guid.version()))
    })
}

/// Versions of one pad differ in their extra buttons.
fn essentials(mapping: &Mapping) -> impl Iterator<Item = &(mapping::RawInput, Target)> {
    let is_extra = |target| matches!(target, Target::Unnamed | Target::Button(PadButton::Guide));
    mapping.bindings.iter().filter(move |(_, target)| !is_extra(*target))
}

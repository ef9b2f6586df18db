//! Reads a platformer's `effects/`, and gives each level those that apply to it.

use crate::formats::spelling::UnknownWord;
use crate::formats::text;
use crate::import::assets::layout::unwrap_path;
use crate::platformer::{EffectsBuilder, LevelEffectsFile};
use crate::vfs::{EFFECTS_FOLDER, FileError, Vfs};

/// Of all files together.
const MAX_BYTES: usize = 1 << 20;

#[derive(Debug, thiserror::Error)]
#[error("with this file, the effects pass the limit of {} MiB", MAX_BYTES >> 20)]
struct TooLarge;

/// Where a file of a folder or archive belongs in the tree, if it is one of effects.
pub fn locate_effects(path: &str) -> Option<String> {
    unwrap_path(path, |parts| matches!(parts, [EFFECTS_FOLDER, _file]))
}

/// What a file's `palettes` and `levels` are compared with.
pub struct EffectScope<'a> {
    pub palette: &'a str,
    pub level: &'a str,
    /// The mount that has the level's map. A mod's map takes nothing that was placed in the one it replaces.
    pub map_layer: Option<usize>,
}

impl EffectScope<'_> {
    fn includes(&self, file: &LevelEffectsFile) -> bool {
        let allows = |names: &[String], name: &str| {
            names.is_empty() || names.iter().any(|other| other.trim().eq_ignore_ascii_case(name))
        };
        allows(&file.palettes, self.palette) && allows(&file.levels, self.level)
    }
}

struct MountedEffects {
    path: String,
    layer: usize,
    /// A mod may take away what a built-in game's effects name, and nobody can mend those.
    is_built_in: bool,
    file: LevelEffectsFile,
}

/// A game's effects, each file after those that it overrides.
#[derive(Default)]
pub struct GameEffects {
    /// Those that the importer brings, for a game whose own data has none.
    built_in: Vec<LevelEffectsFile>,
    mounted: Vec<MountedEffects>,
}

impl GameEffects {
    pub fn read(files: &Vfs, built_in: Vec<LevelEffectsFile>) -> Result<Self, FileError> {
        let mut mounted = Vec::new();
        let mut total_bytes = 0;
        for path in files.files_under(EFFECTS_FOLDER).filter(|path| path.ends_with(".TOML")) {
            let bytes = files.read(path)?;
            total_bytes += bytes.len();
            if total_bytes > MAX_BYTES {
                return Err(files.blame(path, TooLarge));
            }
            let file =
                LevelEffectsFile::parse(&text::decode(&bytes)).map_err(|cause| files.blame(path, cause))?;
            let layer = files.layer(path).unwrap_or_default();
            let is_built_in = layer == 0 && !files.is_stored(layer);
            mounted.push(MountedEffects { path: path.into(), layer, is_built_in, file });
        }
        mounted.sort_by_key(|it| (it.layer, !it.file.levels.is_empty(), !it.file.palettes.is_empty()));
        Ok(Self { built_in, mounted })
    }

    /// Remarks on each of `palettes` and `levels` that is none of the game's.
    pub fn unknown_names(&self, palettes: &[String], levels: &[String], files: &Vfs) -> Vec<String> {
        let mut remarks = Vec::new();
        for MountedEffects { path, file, .. } in self.mounted.iter().filter(|it| !it.is_built_in) {
            for (what, named, known) in
                [("palette", &file.palettes, palettes), ("level", &file.levels, levels)]
            {
                let unknown =
                    named.iter().filter(|name| !known.iter().any(|it| it.eq_ignore_ascii_case(name.trim())));
                let describe = |name: &String| UnknownWord::new(what, name, known.iter().map(String::as_str));
                remarks.extend(files.remarks_on(path, unknown.map(|name| describe(name).to_string())));
            }
        }
        remarks
    }

    /// Adds the files that apply to a level, and returns remarks on them.
    pub fn add_to(&self, builder: &mut EffectsBuilder, scope: &EffectScope, files: &Vfs) -> Vec<String> {
        // These name the pictures of all levels, and so always some that this one lacks.
        for file in self.built_in.iter().filter(|file| scope.includes(file)) {
            builder.add_file(file);
        }
        let mut remarks = Vec::new();
        for mounted in &self.mounted {
            let is_for_replaced_map =
                !mounted.file.levels.is_empty() && Some(mounted.layer) < scope.map_layer;
            if scope.includes(&mounted.file) && !is_for_replaced_map {
                let faults = builder.add_file(&mounted.file);
                if !mounted.is_built_in {
                    remarks.extend(files.remarks_on(&mounted.path, faults));
                }
            }
        }
        remarks
    }
}

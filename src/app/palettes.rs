//! The player's own palettes, which are read again whenever they are saved.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::base::{Palette, Rgb};
use crate::formats::palette;
use crate::vfs::{FileError, read_file};

fn read_palette(path: &Path) -> Result<Vec<Rgb>, FileError> {
    let extension = path.extension().unwrap_or_default().to_string_lossy();
    palette::parse(&read_file(path)?, &extension).map_err(|cause| FileError::new(path, cause))
}

struct PaletteFile {
    path: PathBuf,
    colors: Vec<Rgb>,
    stamp: Option<(SystemTime, u64)>,
}

impl PaletteFile {
    fn name(&self) -> String {
        self.path.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }
}

/// Asking by path sees a file that an editor replaces, and works on network drives, where a watch does not.
fn stamp_of(path: &Path) -> Option<(SystemTime, u64)> {
    let metadata = path.metadata().ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}

#[derive(Default)]
pub struct Palettes {
    files: Vec<PaletteFile>,
    /// One past the last file is the game's own.
    chosen: usize,
    /// The game's palette, and what it became. Fitting is too slow to do on every frame.
    fitted: Option<(Palette, Palette)>,
}

impl Palettes {
    /// Starts on the first.
    pub fn open(paths: &[PathBuf]) -> Result<Self, FileError> {
        let mut palettes = Self::default();
        paths.iter().try_for_each(|path| palettes.add(path).map(drop))?;
        palettes.chosen = 0;
        Ok(palettes)
    }

    /// Adds a file and chooses it. Returns a line for the player, as the next two do.
    pub fn add(&mut self, path: &Path) -> Result<String, FileError> {
        self.files.push(PaletteFile {
            stamp: stamp_of(path),
            colors: read_palette(path)?,
            path: path.into(),
        });
        Ok(self.choose(self.files.len() - 1))
    }

    pub fn next(&mut self) -> String {
        if self.files.is_empty() {
            return "No other palette: drop one here, or start with --palette".into();
        }
        self.choose((self.chosen + 1) % (self.files.len() + 1))
    }

    /// Reads any file that has changed. A broken one keeps its old colours.
    pub fn reload(&mut self) -> Option<String> {
        let (file, stamp) = self.files.iter_mut().find_map(|file| {
            let stamp = stamp_of(&file.path).filter(|&stamp| Some(stamp) != file.stamp)?;
            Some((file, stamp))
        })?;
        file.stamp = Some(stamp);
        Some(match read_palette(&file.path) {
            Ok(colors) => {
                (file.colors, self.fitted) = (colors, None);
                format!("Reloaded {}", file.name())
            }
            Err(error) => error.to_string(),
        })
    }

    fn choose(&mut self, number: usize) -> String {
        (self.chosen, self.fitted) = (number, None);
        format!(
            "Palette: {}",
            self.files.get(number).map_or_else(|| "the game's own".into(), PaletteFile::name)
        )
    }

    pub fn apply<'a>(&'a mut self, own: &'a Palette) -> &'a Palette {
        let Some(file) = self.files.get(self.chosen) else { return own };
        self.fitted.take_if(|(fitted_to, _)| fitted_to != own);
        &self.fitted.get_or_insert_with(|| (own.clone(), own.restyled(&file.colors))).1
    }
}

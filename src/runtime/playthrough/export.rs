//! Writes the player's colours out as a mod.

use std::path::{Path, PathBuf};

use super::Playthrough;
use crate::base::Palette;
use crate::formats::palette;
use crate::import;
use crate::runtime::home::numbered_path;
use crate::text::Message;
use crate::vfs::path::has_extension;
use crate::vfs::storage::OutputFolder;
use crate::vfs::{FileError, unpack};

/// VGA's palettes have six bits a channel.
const SIX_BIT_LIMIT: u8 = 64;

#[derive(Debug)]
pub enum ExportError {
    File(FileError),
    NoHeroPalette,
    NoPaletteFile,
}

impl From<FileError> for ExportError {
    fn from(error: FileError) -> Self {
        Self::File(error)
    }
}

impl From<ExportError> for Message {
    fn from(error: ExportError) -> Self {
        match error {
            ExportError::File(error) => error.to_string().into(),
            ExportError::NoHeroPalette => "Only a platformer's mod can recolour the hero alone".into(),
            ExportError::NoPaletteFile => "This game has no palette file for a mod to replace".into(),
        }
    }
}

impl Playthrough {
    /// Writes a mod among the game's own that looks as play does, and returns its path.
    pub fn export_mod(&self) -> Result<PathBuf, ExportError> {
        let path = numbered_path(&self.home.mods().join(self.session.game.id()), "colours", "");
        let folder = OutputFolder::create(&path)?;
        if self.session.palettes.style().hero_only {
            self.write_hero_palette(&folder)?;
        } else {
            self.write_every_palette(&folder)?;
        }
        folder.finish()?;
        Ok(path)
    }

    fn write_hero_palette(&self, folder: &OutputFolder) -> Result<(), ExportError> {
        if import::open_platformer(&self.location).is_err() {
            return Err(ExportError::NoHeroPalette);
        }
        let game = &self.session.game;
        let path = if game.id() == import::CLAW_ID { "CLAW/PALETTES/HERO.PAL" } else { "palettes/hero.gpl" };
        let (styled, _) = self.session.palettes.flattened(&game.steady_palette());
        Ok(folder.write(Path::new(path), palette::encode(styled.colors(), &[]).as_bytes())?)
    }

    fn write_every_palette(&self, folder: &OutputFolder) -> Result<(), ExportError> {
        let files = import::all_files(&import::base_of(&self.location))?;
        let may_be_palette = |path: &&str| path.contains("PALETTE") || has_extension(path, &["col", "gpl"]);
        let mut has_palette = false;
        for path in files.files_under("").filter(may_be_palette) {
            if let Ok(bytes) = files.read(path)
                && let Some(restyled) = self.restyle_file(&bytes)
            {
                folder.write(&unpack::destination(files.spelling(path).unwrap_or(path))?, &restyled)?;
                has_palette = true;
            }
        }
        if has_palette { Ok(()) } else { Err(ExportError::NoPaletteFile) }
    }

    /// `None` if the file is no palette.
    fn restyle_file(&self, bytes: &[u8]) -> Option<Vec<u8>> {
        let own = Palette::new(&palette::parse(bytes, "").ok()?);
        let (styled, mut cycles) = self.session.palettes.flattened(&own);
        cycles.extend(palette::cycles(bytes));
        let table: &[u8] = bytemuck::cast_slice(styled.colors());

        // A bare table stays one, at its own depth, so that the original programs can read it too.
        let is_bare_table = bytes.len() == table.len() && cycles.is_empty();
        Some(if !is_bare_table {
            palette::encode(styled.colors(), &cycles).into_bytes()
        } else if bytes.iter().all(|&value| value < SIX_BIT_LIMIT) {
            table.iter().map(|value| value >> 2).collect()
        } else {
            table.to_vec()
        })
    }
}

//! Where the player's colours come from: a built-in look, or a palette file.

use std::path::{Path, PathBuf};

use super::looks::Look;
use super::style::Fit;
use crate::base::{Palette, Rgb};
use crate::formats::cycle::Cycle;
use crate::formats::palette;
use crate::runtime::file_stamp::FileStamp;
use crate::text::Message;
use crate::vfs::path::{extension, file_name};
use crate::vfs::{FileError, storage};

pub enum PaletteSource {
    Look(&'static Look),
    File(PaletteFile),
}

impl PaletteSource {
    /// As the settings file names it.
    pub fn key(&self) -> String {
        match self {
            Self::Look(look) => look.name.into(),
            Self::File(file) => file.path.display().to_string(),
        }
    }

    pub fn title(&self) -> Message {
        match self {
            Self::Look(look) => look.title.into(),
            Self::File(file) => file_name(&file.path).into(),
        }
    }

    pub fn cycles(&self) -> &[Cycle] {
        match self {
            Self::Look(_) => &[],
            Self::File(file) => &file.cycles,
        }
    }

    /// Whether it is a bare table that could be of either depth.
    pub fn may_be_eight_bit(&self) -> bool {
        matches!(self, Self::File(file) if file.as_eight_bit.is_some())
    }

    /// What it makes of a game's own palette.
    pub fn recolor(&self, own: &Palette, fit: Fit, is_eight_bit: bool) -> Palette {
        let colors = match self {
            Self::Look(look) => return Palette::from_fn(|index| (look.recolor)(own[index])),
            Self::File(PaletteFile { as_eight_bit: Some(colors), .. }) if is_eight_bit => colors,
            Self::File(file) => &file.colors,
        };
        match fit {
            Fit::BySize => own.restyled(colors),
            Fit::Nearest => own.fitted(colors),
            Fit::ByIndex => Palette::from_fn(|index| *colors.get(usize::from(index)).unwrap_or(&own[index])),
        }
    }
}

/// It is read again whenever it is saved.
pub struct PaletteFile {
    path: PathBuf,
    colors: Vec<Rgb>,
    cycles: Vec<Cycle>,
    /// The other reading of a bare table that is dark enough to be taken for 6-bit.
    as_eight_bit: Option<Vec<Rgb>>,
    stamp: Option<FileStamp>,
}

impl PaletteFile {
    pub fn open(path: &Path) -> Result<Self, FileError> {
        // The stamp comes first, so that a save during the reading is noticed later.
        let stamp = FileStamp::of(path);
        let bytes = storage::read_stream(path)?;
        let colors = palette::parse(&bytes, &extension(path)).map_err(|cause| FileError::new(path, cause))?;
        let as_eight_bit = palette::parse(&bytes, "act").ok().filter(|other| *other != colors);
        Ok(Self {
            path: storage::absolute(path).unwrap_or_else(|_| path.into()),
            colors,
            cycles: palette::cycles(&bytes),
            as_eight_bit,
            stamp,
        })
    }

    /// Returns whether it had changed. A broken file keeps its old colours, and is reported once.
    pub fn reload_if_changed(&mut self) -> Result<bool, FileError> {
        let stamp = FileStamp::of(&self.path);
        if stamp.is_none() || stamp == self.stamp {
            return Ok(false);
        }
        self.stamp = stamp;
        *self = Self::open(&self.path)?;
        Ok(true)
    }
}

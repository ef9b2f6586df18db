//! Where the player's colours come from: the game itself, a built-in look, or a palette file.

use std::path::{Path, PathBuf};

use super::looks::Look;
use super::provenance::Provenance;
use super::style::Fit;
use crate::base::Rgb;
use crate::formats::cycle::Cycle;
use crate::formats::palette;
use crate::runtime::file_stamp::FileStamp;
use crate::text::Message;
use crate::vfs::path::{extension, file_name};
use crate::vfs::{FileError, storage};

pub struct PaletteSource {
    origin: Origin,
    /// The game's own has none.
    colors: Vec<Rgb>,
    /// The other reading of a bare table that is dark enough to be taken for 6-bit.
    as_eight_bit: Option<Vec<Rgb>>,
    pub(super) cycles: Vec<Cycle>,
    /// If the studio exported it.
    provenance: Option<Provenance>,
}

enum Origin {
    Game,
    Look(&'static Look),
    /// It is read again whenever it is saved.
    File {
        path: PathBuf,
        stamp: Option<FileStamp>,
    },
}

impl PaletteSource {
    pub(super) fn own() -> Self {
        Self {
            origin: Origin::Game,
            colors: Vec::new(),
            as_eight_bit: None,
            cycles: Vec::new(),
            provenance: None,
        }
    }

    pub(super) fn of_look(look: &'static Look) -> Self {
        let colors = look.colors.iter().copied().map(Rgb::from_u32).collect();
        Self { origin: Origin::Look(look), colors, ..Self::own() }
    }

    pub(super) fn open(path: &Path) -> Result<Self, FileError> {
        // The stamp comes first, so that a save during the reading is noticed later.
        let stamp = FileStamp::of(path);
        let bytes = storage::read_stream(path)?;
        let in_file = |cause| FileError::new(path, cause);
        let colors = palette::parse(&bytes, &extension(path)).map_err(in_file)?;
        let may_be_six_bit = bytes.len() <= palette::TABLE_BYTES;
        let as_eight_bit = may_be_six_bit.then(|| palette::parse(&bytes, "act").ok()).flatten();
        for remark in palette::remarks(&bytes) {
            log::warn!("{}: {remark}", path.display());
        }
        let cycles = palette::cycles(&bytes);
        for cycle in cycles.iter().filter(|cycle| usize::from(cycle.last) >= colors.len()) {
            log::warn!(
                "{}: cycle {cycle} passes its last colour, so it runs only with `--fit index`",
                path.display()
            );
        }
        Ok(Self {
            origin: Origin::File { path: storage::absolute(path).unwrap_or_else(|_| path.into()), stamp },
            as_eight_bit: as_eight_bit.filter(|other| *other != colors),
            colors,
            cycles,
            provenance: Provenance::read(&bytes).map_err(in_file)?,
        })
    }

    /// As the settings file names it.
    pub fn key(&self) -> String {
        match &self.origin {
            Origin::Game => "own".into(),
            Origin::Look(look) => look.name.into(),
            Origin::File { path, .. } => path.display().to_string(),
        }
    }

    pub fn title(&self) -> Message {
        match &self.origin {
            Origin::Game => "Original".into(),
            Origin::Look(look) => look.title.into(),
            Origin::File { path, .. } => file_name(path).into(),
        }
    }

    /// Whether it stands for the game's own colours.
    pub fn is_own(&self) -> bool {
        matches!(self.origin, Origin::Game)
    }

    /// At most 256. The game's own has none.
    pub fn colors(&self, is_eight_bit: bool) -> &[Rgb] {
        let colors = self.as_eight_bit.as_ref().filter(|_| is_eight_bit).unwrap_or(&self.colors);
        &colors[..colors.len().min(256)]
    }

    /// How the studio made it, if that was in this game and the player has not chosen a fit for it.
    pub(super) fn provenance_in(&self, game: &str, fit: Fit) -> Option<&Provenance> {
        self.provenance.as_ref().filter(|provenance| provenance.base.game == game && fit == Fit::Auto)
    }

    /// Whether it is a bare table that could be of either depth.
    pub fn may_be_eight_bit(&self) -> bool {
        self.as_eight_bit.is_some()
    }

    /// Returns whether its file had changed. A broken one keeps its old colours, and is reported once.
    pub(super) fn reload_if_changed(&mut self) -> Result<bool, FileError> {
        let Origin::File { path, stamp } = &mut self.origin else { return Ok(false) };
        let new_stamp = FileStamp::of(path);
        if new_stamp.is_none() || new_stamp == *stamp {
            return Ok(false);
        }
        *stamp = new_stamp;
        *self = Self::open(path)?;
        Ok(true)
    }
}

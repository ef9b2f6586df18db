//! Reads a file as an artwork, with the other files that it needs.

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::time::Duration;

use glam::UVec2;

use super::artwork::Artwork;
use crate::base::{BoxError, Rgb, Transparency};
use crate::formats::picture::sheet::SheetName;
use crate::formats::picture::{self, Document};
use crate::formats::{Bitmap, Pixels, palette, pid, tiled};
use crate::runtime::FileStamp;
use crate::vfs::path::{extension, has_extension};
use crate::vfs::{FileError, storage};

const DEFAULT_FRAMES_A_SECOND: u32 = 10;
pub const MAX_FRAMES_A_SECOND: u32 = 60;
/// From a folder above a PID: its level's palette, and for the hero and the HUD that of the first level.
const CLAW_PALETTES: [&str; 2] = ["PALETTES/MAIN.PAL", "LEVEL1/PALETTES/MAIN.PAL"];
const NO_PALETTE: &str =
    "it has no palette, and none was found, so it is grey: give one with --palette, or drop one";

/// A file, and how it is to be read.
#[derive(Clone)]
pub struct Request {
    pub path: PathBuf,
    /// Cuts it into frames of this size.
    pub cell: Option<UVec2>,
    /// Of those frames.
    pub frames_a_second: u32,
    /// For a PID that has none of its own.
    pub palette: Option<PathBuf>,
}

/// Every file that was looked for, as it was just before it was read.
#[derive(Default)]
pub struct Inputs(Vec<(PathBuf, Option<FileStamp>)>);

impl Inputs {
    pub fn paths(&self) -> Vec<PathBuf> {
        self.0.iter().map(|(path, _)| path.clone()).collect()
    }

    pub fn have_changed(&self) -> bool {
        self.0.iter().any(|(path, stamp)| FileStamp::of(path) != *stamp)
    }

    /// Takes the files as they are now for unchanged.
    pub fn refresh(&mut self) {
        for (path, stamp) in &mut self.0 {
            *stamp = FileStamp::of(path);
        }
    }

    fn read(&mut self, path: &Path) -> Result<Vec<u8>, FileError> {
        if self.0.last().is_none_or(|(last, _)| last != path) {
            self.0.push((path.into(), FileStamp::of(path)));
        }
        storage::read(path)
    }
}

impl Request {
    /// A name such as `hero.32x48.png` gives the size of its frames, as it does in a game.
    pub fn of(path: &Path) -> Self {
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let cell = SheetName::parse(&stem).cell;
        Self { path: path.into(), cell, frames_a_second: DEFAULT_FRAMES_A_SECOND, palette: None }
    }

    pub fn frame_time(&self) -> Duration {
        Duration::from_secs(1) / self.frames_a_second
    }

    /// Whether it is a PID that has no colours of its own.
    pub fn needs_palette(&self) -> bool {
        let has_none = |bytes: Vec<u8>| pid::parse(&bytes).is_ok_and(|pid| pid.palette.is_none());
        has_extension(&self.path, &["pid"]) && storage::read(&self.path).is_ok_and(has_none)
    }

    /// `inputs` is filled even if it fails.
    pub fn open(&self, inputs: &mut Inputs) -> Result<Artwork, FileError> {
        let bytes = inputs.read(&self.path)?;
        self.parse(&bytes, inputs).map_err(|cause| FileError::new(&self.path, cause))
    }

    fn parse(&self, bytes: &[u8], inputs: &mut Inputs) -> Result<Artwork, BoxError> {
        let is_map = tiled::is_map_format(&extension(&self.path)) || has_extension(&self.path, &["xml"]);
        let mut artwork = if is_map {
            self.parse_map(bytes, inputs)?
        } else if has_extension(&self.path, &["pid"]) {
            Artwork::of_document(self.parse_pid(bytes, inputs)?)
        } else {
            Artwork::of_document(picture::parse_document(bytes)?)
        };
        // A name may state the size of the whole, which is no reason to refuse an animation or a small picture.
        match artwork.cut(self.cell, self.frame_time()) {
            Err(cause) if self.cell == Self::of(&self.path).cell => {
                artwork.remark(format!("it is shown whole: {cause}"))
            }
            outcome => outcome?,
        }
        Ok(artwork)
    }

    fn parse_map(&self, bytes: &[u8], inputs: &mut Inputs) -> Result<Artwork, BoxError> {
        let folder = self.path.parent().unwrap_or(Path::new(""));
        let inputs = RefCell::new(inputs);
        let read_file = |relative: &str| {
            let path = storage::find_path(folder, relative).unwrap_or_else(|| folder.join(relative));
            inputs.borrow_mut().read(&path).ok()
        };
        Ok(Artwork::of_map(tiled::picture::parse(bytes, &read_file)?)?)
    }

    fn parse_pid(&self, bytes: &[u8], inputs: &mut Inputs) -> Result<Document, BoxError> {
        let pid = pid::parse(bytes)?;
        let mut colors = pid.palette;
        let mut remark = colors.is_none().then(|| NO_PALETTE.into());
        if colors.is_none()
            && let Some(path) = self.palette.clone().or_else(|| find_palette(&self.path))
        {
            let parsed = palette::parse(&inputs.read(&path)?, &extension(&path));
            colors = Some(parsed.map_err(|cause| FileError::new(&path, cause))?);
            remark = self.palette.is_none().then(|| format!("it is in the colours of {}", path.display()));
        }
        let colors = colors.unwrap_or_else(|| (0..=u8::MAX).map(|grey| Rgb(grey, grey, grey)).collect());

        let indices = pid.image.indices().to_vec();
        let alpha = match *pid.image.transparency() {
            Transparency::Key(key) => Some(Bitmap::keyed_alpha(&indices, key)),
            _ => None,
        };
        let pixels = Pixels::Indexed { indices, colors };
        let mut document =
            Document::still(Bitmap { size: pid.image.size(), bits_per_pixel: 8, pixels, alpha });
        document.remarks.extend(remark);
        Ok(document)
    }
}

/// One beside the picture, by preference of the same name, or else where Claw's own folders have it.
fn find_palette(picture: &Path) -> Option<PathBuf> {
    let picture = storage::absolute(picture).ok()?;
    let mut beside = storage::children(picture.parent()?);
    beside.retain(|path| has_extension(path, &["pal", "gpl", "act", "hex"]));
    let namesake = beside.iter().find(|path| path.file_stem() == picture.file_stem());
    let of_game = || {
        let mut folders = picture.ancestors().skip(1);
        folders.find_map(|folder| CLAW_PALETTES.iter().find_map(|path| storage::find_path(folder, path)))
    };
    namesake.or(beside.first()).cloned().or_else(of_game)
}

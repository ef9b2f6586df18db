//! The files under `images/`. `props/pine.96x128.png` is the sheet `props/pine`, with frames of that size.

use std::collections::BTreeMap;

use glam::{IVec2, UVec2, ivec2};

use crate::formats::map::TileArt;
use crate::formats::picture::{self, PixelBudget};
use crate::import::picture::{Cut, GameTables, Indexer, cut, stamps};
use crate::rpg::Cutout;
use crate::rpg::content::{GameStyle, Id};
use crate::vfs::{FileError, Vfs};

const MAX_FRAMES: u32 = 4096;

/// The names of a folder's files, without the folder and their extensions.
pub fn stems<'a>(files: &'a Vfs, folder: &'a str) -> impl Iterator<Item = String> + 'a {
    files
        .files_under(folder)
        .filter_map(|path| Some(path[folder.len() + 1..].rsplit_once('.')?.0.to_lowercase()))
}

/// A sheet's name and the size of its frames.
pub fn split(stem: &str) -> (&str, Option<UVec2>) {
    let sized = stem.rsplit_once('.').and_then(|(name, size)| {
        let (width, height) = size.split_once('x')?;
        Some((name, Some(UVec2::new(width.parse().ok()?, height.parse().ok()?))))
    });
    sized.unwrap_or((stem, None))
}

pub struct File {
    pub name: String,
    pub path: String,
    pub cell: Option<UVec2>,
    /// 0 if the file is broken, which is reported when it is loaded.
    pub size: UVec2,
}

impl File {
    fn capacity(&self) -> u32 {
        (self.size / self.cell.unwrap_or(self.size).max(UVec2::ONE)).element_product().min(MAX_FRAMES)
    }
}

pub struct Pictures {
    sheets: BTreeMap<Id, File>,
    tables: GameTables,
}

impl Pictures {
    /// A mod's sheet replaces the game's even if its frames are of another size.
    pub fn list(files: &Vfs) -> Result<Self, FileError> {
        let is_picture = |path: &&str| [".PNG", ".BMP", ".PCX"].iter().any(|end| path.ends_with(end));
        let mut paths = Vec::from_iter(files.files_under("images").filter(is_picture));
        paths.sort_by_key(|path| files.layer(path));
        let mut sheets = BTreeMap::<Id, File>::new();
        let mut budget = PixelBudget::default();
        for path in paths {
            let stem = path["images/".len()..path.len() - ".png".len()].to_lowercase();
            let (name, cell) = split(&stem);
            let size =
                files.load(path, |bytes| budget.spend_on_file(bytes).and_then(|()| picture::size(bytes)));
            let size = size.unwrap_or_default();
            // A copy of a sheet keeps its frames, even if their size is gone from its name.
            let replaced = sheets.get(&Id::of(name)).filter(|replaced| replaced.size == size);
            let cell = cell.or_else(|| replaced?.cell);
            let file = File { name: name.into(), path: path.into(), cell, size };
            let spent = budget.spend_on_frames(file.capacity());
            spent.map_err(|cause| files.blame(path, cause.to_string()))?;
            sheets.insert(Id::of(name), file);
        }
        Ok(Self { sheets, tables: GameTables::of(files) })
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.files().map(|file| file.name.as_str())
    }

    pub fn files(&self) -> impl Iterator<Item = &File> {
        self.sheets.values()
    }

    pub fn get(&self, id: Id) -> Option<&File> {
        self.sheets.get(&id)
    }

    /// How many frames a sheet has room for.
    pub fn capacity(&self, id: Id) -> i32 {
        self.get(id).map_or(0, File::capacity) as i32
    }

    pub fn loader<'a>(&'a self, files: &'a Vfs, style: &GameStyle) -> Loader<'a> {
        Loader {
            files,
            indexer: Indexer::new(&style.palette, &style.cycles, &self.tables),
            remarks: Vec::new(),
        }
    }
}

pub struct Loader<'a> {
    files: &'a Vfs,
    indexer: Indexer<'a>,
    /// What could not be shown as it is, with its file.
    pub remarks: Vec<String>,
}

impl Loader<'_> {
    /// Frames are anchored at the middle of their bottom edge. Empty ones at the end are dropped.
    pub fn sheet(&mut self, file: &File) -> Result<Vec<Cutout>, FileError> {
        let foot = |size: UVec2| ivec2(size.x as i32 / 2, size.y as i32 - 1);
        let mut remarks = Vec::new();
        let frames = self.files.load(&file.path, |bytes| {
            let image = self.indexer.index(picture::parse(bytes)?, &mut remarks);
            let Some(cell) = file.cell else {
                let anchor = foot(image.size());
                return Ok::<_, crate::formats::FormatError>(vec![(image, anchor)]);
            };
            let cuts = cut(&image, cell, MAX_FRAMES, &mut remarks)?;
            Ok(cuts.into_iter().map(|Cut { image, inset }| (image, foot(cell) - inset)).collect())
        });
        self.blame(&file.path, remarks);
        frames
    }

    /// The stamps of a map from Tiled, by their numbers.
    pub fn stamps(&mut self, art: &TileArt) -> Result<Vec<Cutout>, FileError> {
        let mut frames: Vec<Cutout> = Vec::new();
        for source in &art.pictures {
            let mut remarks = Vec::new();
            let cuts = self
                .files
                .load(&source.path, |bytes| stamps::cut(source, bytes, &mut self.indexer, &mut remarks))?;
            self.blame(&source.path, remarks);
            for (number, Cut { image, inset }) in cuts {
                frames.resize(frames.len().max(usize::from(number) + 1), (Default::default(), IVec2::ZERO));
                frames[usize::from(number)] = (image, -inset);
            }
        }
        Ok(frames)
    }

    fn blame(&mut self, path: &str, remarks: Vec<String>) {
        self.remarks.extend(remarks.into_iter().map(|remark| self.files.blame(path, remark).to_string()));
    }
}

//! The sheets under `images/`: listed when a game is opened, and decoded when they are first shown.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use glam::{IVec2, UVec2, ivec2};

use crate::formats::map::TileArt;
use crate::formats::picture::sheet::SheetName;
use crate::formats::picture::{self, Outline, PixelBudget};
use crate::import::assets::formats::{BITMAP_FORMATS, SOURCE_FORMATS};
use crate::import::assets::names::asset_name;
use crate::import::picture::{GameTables, Indexer, TrimmedFrame, cut_sheet, stamps};
use crate::rpg::AnchoredImage;
use crate::rpg::content::{GameStyle, Id};
use crate::vfs::path::has_extension;
use crate::vfs::path::stem_of;
use crate::vfs::{FileError, Vfs};

const FOLDER: &str = "images/";
const MAX_FRAMES: u32 = 4096;

pub struct SheetFile {
    /// From `images/`, in lower case.
    pub name: String,
    pub path: String,
    /// The size of each frame. A picture that states none is one frame.
    pub cell: Option<UVec2>,
    /// 0 if the file is broken, which is reported when it is loaded.
    pub size: UVec2,
    /// Of the file's own animation, each of which is `size` large.
    frame_count: u32,
}

impl SheetFile {
    fn capacity(&self) -> u32 {
        let cell = self.cell.unwrap_or(self.size).max(UVec2::ONE);
        (self.size / cell).element_product().saturating_mul(self.frame_count).min(MAX_FRAMES)
    }
}

pub struct Sheets {
    files: BTreeMap<Id, SheetFile>,
    tables: GameTables,
}

impl Sheets {
    /// A mod's sheet replaces the game's even if its frames are of another size.
    pub fn list(files: &Vfs) -> Result<Self, FileError> {
        let mut paths =
            Vec::from_iter(files.files_under(FOLDER).filter(|path| has_extension(path, &BITMAP_FORMATS)));
        // Of two files of one name, the later is kept. A source is left out if its exported picture is beside it.
        let source_rank =
            |path: &str| SOURCE_FORMATS.iter().position(|format| has_extension(path, &[format]));
        paths.sort_by_key(|path| (files.layer(path), Reverse(source_rank(path))));
        let is_source = |path: &str| source_rank(path).is_some();
        let identity = |path| (files.layer(path), asset_name(path));
        let exported =
            BTreeSet::from_iter(paths.iter().filter(|path| !is_source(path)).map(|path| identity(path)));
        let paths =
            paths.iter().copied().filter(|path| !is_source(path) || !exported.contains(&identity(path)));

        let mut sheets = BTreeMap::<Id, SheetFile>::new();
        let mut budget = PixelBudget::default();
        for path in paths {
            let stem = stem_of(&path[FOLDER.len()..]).to_lowercase();
            let SheetName { name, mut cell } = SheetName::parse(&stem);
            // A file that is broken counts for its length, and is reported when it is decoded.
            let bytes = files.read(path).unwrap_or_default();
            let outline = picture::sheet_outline(&bytes).unwrap_or_default();
            budget.spend_on_picture(outline, bytes.len()).map_err(|cause| files.blame(path, cause))?;
            let Outline { size, frame_count, .. } = outline;
            // A copy of a sheet keeps its frames, even if their size is gone from its name.
            if let Some(replaced) = sheets.get(&Id::of(name))
                && (replaced.size, replaced.frame_count) == (size, frame_count)
            {
                cell = cell.or(replaced.cell);
            }
            if frame_count > 1 {
                cell = cell.or(Some(size));
            }
            let file = SheetFile { name: name.into(), path: path.into(), cell, size, frame_count };
            budget.spend_on_frames(file.capacity()).map_err(|cause| files.blame(path, cause))?;
            sheets.insert(Id::of(name), file);
        }
        Ok(Self { files: sheets, tables: GameTables::of(files) })
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.files().map(|file| file.name.as_str())
    }

    pub fn files(&self) -> impl Iterator<Item = &SheetFile> {
        self.files.values()
    }

    pub fn get(&self, id: Id) -> Option<&SheetFile> {
        self.files.get(&id)
    }

    /// How many frames a sheet has room for. One that does not exist has room for none.
    pub fn capacity(&self, id: Id) -> i32 {
        self.get(id).map_or(0, SheetFile::capacity) as i32
    }

    pub fn decoder<'a>(&'a self, files: &'a Vfs, style: &GameStyle) -> SheetDecoder<'a> {
        let indexer = Indexer::new(&style.palette, &style.cycles, &self.tables);
        SheetDecoder { files, indexer, remarks: Vec::new() }
    }
}

pub struct SheetDecoder<'a> {
    files: &'a Vfs,
    indexer: Indexer<'a>,
    /// What could not be shown as it is, with its file.
    pub remarks: Vec<String>,
}

impl SheetDecoder<'_> {
    /// Frames are anchored at the middle of their bottom edge. Empty ones at the end are dropped.
    pub fn sheet(&mut self, file: &SheetFile) -> Result<Vec<AnchoredImage>, FileError> {
        let mut remarks = Vec::new();
        let bitmap = self.files.load(&file.path, |bytes| {
            let mut document = picture::parse_art(bytes)?;
            remarks.append(&mut document.remarks);
            document.sheet()
        })?;
        let image = self.indexer.index(bitmap, &mut remarks);
        let cell = file.cell.unwrap_or(image.size());
        let frames = match file.cell {
            Some(cell) => cut_sheet(&image, cell, MAX_FRAMES, &mut remarks),
            None => Ok(vec![TrimmedFrame { image, inset: IVec2::ZERO }]),
        };
        self.remarks.extend(self.files.remarks_on(&file.path, remarks));

        let frames = frames.map_err(|cause| self.files.blame(&file.path, cause))?;
        let foot = ivec2(cell.x as i32 / 2, cell.y as i32 - 1);
        Ok(frames.into_iter().map(|frame| (frame.image, foot - frame.inset)).collect())
    }

    /// The stamps of a map from Tiled, by their numbers.
    pub fn stamps(&mut self, art: &TileArt) -> Result<Vec<AnchoredImage>, FileError> {
        let mut frames = Vec::new();
        for picture in &art.pictures {
            let mut remarks = Vec::new();
            let cut = |bytes: &[u8]| stamps::cut(picture, bytes, &mut self.indexer, &mut remarks);
            for (number, frame) in self.files.load(&picture.path, cut)? {
                let number = usize::from(number);
                if frames.len() <= number {
                    frames.resize_with(number + 1, AnchoredImage::default);
                }
                frames[number] = (frame.image, -frame.inset);
            }
            self.remarks.extend(self.files.remarks_on(&picture.path, remarks));
        }
        Ok(frames)
    }
}

//! Lists the files of a level's assets, and gives each its key: a prefix and a path, joined with `_`.

use std::collections::BTreeMap;

use glam::UVec2;

use crate::formats::picture;
use crate::formats::text::first_number;
use crate::import::assets::formats::SOUND_FORMATS;
use crate::import::assets::names::SheetName;
use crate::vfs::Vfs;

/// Best first. Claw's level 12 has 24-bit PCX leftovers with the numbers of real tiles.
pub const PICTURE_FORMATS: [&str; 4] = ["png", "pid", "bmp", "pcx"];
pub const ANIMATION_FORMATS: [&str; 2] = ["txt", "ani"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum AssetKind {
    Pictures,
    Animations,
    Sounds,
}

impl AssetKind {
    fn formats(self) -> &'static [&'static str] {
        match self {
            Self::Pictures => &PICTURE_FORMATS,
            Self::Animations => &ANIMATION_FORMATS,
            Self::Sounds => &SOUND_FORMATS,
        }
    }
}

/// A folder of one kind of file.
pub struct AssetFolder {
    kind: AssetKind,
    path: String,
    /// Begins the key of each of its files.
    key_prefix: &'static str,
}

impl AssetFolder {
    pub fn new(kind: AssetKind, path: impl Into<String>, key_prefix: &'static str) -> Self {
        Self { kind, path: path.into(), key_prefix }
    }
}

/// A file in an [`AssetFolder`].
pub struct KeyedFile<'a> {
    kind: AssetKind,
    /// Normalised, and so in upper case, as are the keys, the stem and the extension.
    pub path: &'a str,
    pub key: String,
    folder_key: String,
    stem: &'a str,
    pub extension: &'a str,
    /// Whether it is a plain picture with a sheet's name, such as `gem.png` beside `gem.20x20.png`.
    stands_for_sheet: bool,
    /// That sheet's cell, if the two are of one size.
    inherited_cell: Option<UVec2>,
}

/// Which frames a picture holds.
pub struct FrameRange {
    /// The key of their image set.
    pub set: String,
    pub first_number: i32,
    /// The size of each, if the picture is a sheet.
    pub cell: Option<UVec2>,
}

/// Files with the same identity are alternatives, of which only one is read.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Identity {
    name: String,
    /// Set for a picture that is a single frame.
    frame: Option<i32>,
}

/// Of two alternatives, that of the higher rank is read.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    layer: Option<usize>,
    /// 0 for the worst format.
    format: usize,
}

impl<'a> KeyedFile<'a> {
    fn new(path: &'a str, folder: &AssetFolder) -> Option<Self> {
        let (subfolders, name) = path[folder.path.len()..].rsplit_once('/')?;
        let (stem, extension) = name.rsplit_once('.')?;
        let folder_key = join_key(folder.key_prefix, &subfolders.trim_start_matches('/').replace('/', "_"));
        Some(Self {
            kind: folder.kind,
            path,
            key: join_key(&folder_key, stem),
            folder_key,
            stem,
            extension,
            stands_for_sheet: false,
            inherited_cell: None,
        })
    }

    pub fn frames(&self) -> FrameRange {
        if let SheetName { name, cell: cell @ Some(_) } = SheetName::parse(self.stem) {
            FrameRange { set: join_key(&self.folder_key, name), first_number: 1, cell }
        } else if self.folder_key.is_empty() || self.stands_for_sheet {
            FrameRange { set: self.key.clone(), first_number: 1, cell: self.inherited_cell }
        } else {
            let first_number = first_number(self.stem).unwrap_or(0);
            FrameRange { set: self.folder_key.clone(), first_number, cell: None }
        }
    }

    fn identity(&self) -> Identity {
        if self.kind == AssetKind::Pictures {
            let frames = self.frames();
            let is_single = frames.cell.is_none() && !self.stands_for_sheet;
            Identity { name: frames.set, frame: is_single.then_some(frames.first_number) }
        } else if self.extension == "TXT" {
            // Each text file of animations may hold only some of a set's.
            Identity { name: self.path.into(), frame: None }
        } else {
            Identity { name: self.key.clone(), frame: None }
        }
    }

    /// `None` if its format is not one that is read.
    fn rank(&self, files: &Vfs) -> Option<Rank> {
        let format =
            self.kind.formats().iter().rev().position(|known| known.eq_ignore_ascii_case(self.extension))?;
        Some(Rank { layer: files.layer(self.path), format })
    }
}

pub fn join_key(first: &str, second: &str) -> String {
    if first.is_empty() || second.is_empty() { [first, second].concat() } else { format!("{first}_{second}") }
}

/// The keys of a folder's image sets, in lower case.
pub fn image_sets(files: &Vfs, folder: &AssetFolder) -> Vec<String> {
    files_in(files, folder).iter().map(|file| file.frames().set.to_lowercase()).collect()
}

/// One file for each asset: the latest mod's, then the best format's, then the first by name. They come
/// in the order of their mods, so that a mod's single frame goes over the game's sheet, and the reverse.
pub fn best_files<'a>(files: &'a Vfs, folders: &[AssetFolder], kind: AssetKind) -> Vec<KeyedFile<'a>> {
    let mut best = BTreeMap::new();
    for file in folders.iter().filter(|folder| folder.kind == kind).flat_map(|folder| files_in(files, folder))
    {
        let Some(rank) = file.rank(files) else { continue };
        let identity = file.identity();
        if best.get(&identity).is_none_or(|(best_rank, _)| rank > *best_rank) {
            best.insert(identity, (rank, file));
        }
    }
    let mut best = Vec::from_iter(best.into_values());
    best.sort_by_key(|(rank, _)| *rank);
    best.into_iter().map(|(_, file)| file).collect()
}

fn files_in<'a>(files: &'a Vfs, folder: &AssetFolder) -> Vec<KeyedFile<'a>> {
    let paths = files.files_under(&folder.path);
    let mut listed = Vec::from_iter(paths.filter_map(|path| KeyedFile::new(path, folder)));

    let mut sheets = BTreeMap::new();
    for file in &listed {
        if let SheetName { name, cell: Some(cell) } = SheetName::parse(file.stem) {
            sheets.insert(join_key(&file.folder_key, name), (file.path, cell));
        }
    }

    // A copy of a sheet keeps its frames, even if their size is gone from its name.
    let size_of = |path: &str| files.load(path, picture::size).ok();
    for file in &mut listed {
        if let Some(&(sheet_path, cell)) = sheets.get(&file.key) {
            file.stands_for_sheet = true;
            if size_of(sheet_path) == size_of(file.path) {
                file.inherited_cell = Some(cell);
            }
        }
    }
    listed
}

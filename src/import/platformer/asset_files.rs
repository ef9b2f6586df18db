//! Lists the files of a level's assets, and gives each its key: a prefix and a path, joined with `_`.

use std::collections::{BTreeMap, BTreeSet};

use glam::UVec2;

use crate::formats::picture;
use crate::formats::picture::sheet::SheetName;
use crate::formats::text::first_number;
use crate::import::assets::formats::{SOUND_FORMATS, SOURCE_FORMATS, joined};
use crate::vfs::Vfs;
use crate::vfs::path::has_extension;

/// Best first. Claw's level 12 has 24-bit PCX leftovers with the numbers of real tiles.
pub const PICTURE_FORMATS: [&str; 10] = joined(&["png", "pid", "bmp", "pcx"], &SOURCE_FORMATS);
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
    /// Whether it is a whole image set with no cell in its name: `gem.aseprite`, or `gem.png` beside `gem.20x20.png`.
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

    /// Its key, without any size of a cell.
    fn name(&self) -> String {
        join_key(&self.folder_key, SheetName::parse(self.stem).name)
    }

    fn is_source(&self) -> bool {
        self.kind == AssetKind::Pictures && has_extension(self.path, &SOURCE_FORMATS)
    }

    /// Whether a source file is an image set of its own, and not a frame of its folder's.
    fn is_whole_set(&self, files: &Vfs) -> bool {
        let is_frame_name = self.stem.trim_start_matches("FRAME").parse::<u32>().is_ok();
        let is_animated =
            || files.load(self.path, picture::outline).is_ok_and(|outline| outline.frame_count > 1);
        self.folder_key.is_empty() || first_number(self.stem).is_none() || (!is_frame_name && is_animated())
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
    if listed.iter().any(KeyedFile::is_source) {
        drop_exported_sources(&mut listed, files);
        mark_whole_sets(&mut listed, files);
    }

    let mut sheets = BTreeMap::new();
    for file in &listed {
        if let SheetName { name, cell: Some(cell) } = SheetName::parse(file.stem) {
            sheets.insert(join_key(&file.folder_key, name), (file.path, cell));
        }
    }

    // A copy of a sheet keeps its frames, even if their size is gone from its name.
    let shape_of =
        |path: &str| files.load(path, picture::outline).ok().map(|found| (found.size, found.frame_count));
    for file in &mut listed {
        if let Some(&(sheet_path, cell)) = sheets.get(&file.key) {
            file.stands_for_sheet = true;
            if shape_of(sheet_path) == shape_of(file.path) {
                file.inherited_cell = Some(cell);
            }
        }
    }
    listed
}

/// Leaves out `hero.aseprite` where the same game or mod has `hero.png`, `hero.16x16.png` or `hero/1.png`.
fn drop_exported_sources(listed: &mut Vec<KeyedFile>, files: &Vfs) {
    let mut exported = BTreeSet::new();
    for file in listed.iter().filter(|file| !file.is_source() && file.rank(files).is_some()) {
        let layer = files.layer(file.path);
        exported.insert((layer, file.name()));
        if file.frames().first_number <= 1 {
            exported.insert((layer, file.frames().set));
        }
    }
    listed.retain(|file| !file.is_source() || !exported.contains(&(files.layer(file.path), file.name())));
}

/// Files of one name replace each other, so the earliest says whether that name is a whole set's or a frame's.
fn mark_whole_sets(listed: &mut [KeyedFile], files: &Vfs) {
    let mut by_layer = Vec::from_iter(listed.iter_mut().filter(|file| file.rank(files).is_some()));
    by_layer.sort_by_key(|file| files.layer(file.path));
    let mut is_whole_by_key = BTreeMap::new();
    for file in by_layer {
        let is_whole = is_whole_by_key.entry(file.key.clone());
        file.stands_for_sheet = *is_whole.or_insert_with(|| file.is_source() && file.is_whole_set(files));
    }
}

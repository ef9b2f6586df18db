//! Builds a level's library from a file tree. A key is a prefix and a path, joined with `_`.

use std::collections::{BTreeMap, BTreeSet};

use glam::{IVec2, UVec2};

use super::picture::{self, Cut, Indexer, stamps};
use crate::base::{IndexedImage, Matcher, Palette, Transparency};
use crate::draw::{Atlas, ImageGroup};
use crate::formats::map::{Map, TilePicture};
use crate::formats::picture::PixelBudget;
use crate::formats::text::first_number;
use crate::formats::{self, Bitmap, FormatError, Pixels, ani, ani_text, pid, recording};
use crate::platformer::{Faults, Key, LevelAssets, SpriteFrame};
use crate::vfs::{FileError, Vfs};

/// Best first. Claw's level 12 has 24-bit PCX leftovers with the numbers of real tiles.
pub const PICTURE_FORMATS: [&str; 4] = ["PNG", "PID", "BMP", "PCX"];
pub const SOUND_FORMATS: [&str; 3] = ["OGG", "MP3", "WAV"];
pub const ANIMATION_FORMATS: [&str; 2] = ["TXT", "ANI"];
/// Keeps sums of offsets and positions within 32 bits.
const MAX_OFFSET: i32 = 1 << 15;
const MAX_FRAMES_IN_A_SHEET: u32 = 65_535;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Pictures,
    Animations,
    Sounds,
}

/// A folder of one kind of file, and the prefix of their keys.
pub struct Root(pub Kind, pub String, pub &'static str);

/// A library being filled.
pub struct Shelf<'a> {
    pub library: LevelAssets,
    /// The mount of a Claw level's own folder. Its art was made for the original game, which takes an
    /// 8-bit BMP's or PCX's indices as they are.
    pub level_folder: Option<usize>,
    indexer: Indexer<'a>,
    /// What each index of a PID becomes, if the palette is not the one that it was painted in.
    pid_indices: Option<[u8; 256]>,
    sound_budget: recording::Budget,
    /// How many more frames of animation may be added.
    room_for_records: usize,
    /// Paths are in capitals, and a key ignores the case of ASCII alone. So these names need a second key.
    accented: BTreeSet<String>,
    atlas: &'a mut Atlas,
    group: &'a ImageGroup,
}

impl<'a> Shelf<'a> {
    pub fn new(indexer: Indexer<'a>, atlas: &'a mut Atlas, group: &'a ImageGroup) -> Self {
        Self {
            library: LevelAssets::default(),
            level_folder: None,
            indexer,
            pid_indices: None,
            sound_budget: recording::Budget::default(),
            room_for_records: ani_text::MAX_RECORDS_IN_ALL,
            accented: BTreeSet::new(),
            atlas,
            group,
        }
    }

    /// Makes the PIDs that follow keep their colours, as far as `palette` has them.
    pub fn recolor_pids(&mut self, painted_in: &Palette, palette: &Palette) {
        let matcher = Matcher::new((1..=255).map(|index| (palette[index], index)));
        let new_index = |index: u8| match painted_in[index] {
            color if index == 0 || color == palette[index] => index,
            color => matcher.nearest(color).unwrap_or(index),
        };
        self.pid_indices = Some(std::array::from_fn(|index| new_index(index as u8)));
    }

    /// Fails only if the pictures are too many. A broken file goes to `faults`.
    pub fn stock(&mut self, files: &Vfs, roots: &[Root], faults: &mut Faults) -> Result<(), FileError> {
        for (kind, formats) in [
            (Kind::Pictures, &PICTURE_FORMATS[..]),
            (Kind::Sounds, &SOUND_FORMATS),
            (Kind::Animations, &ANIMATION_FORMATS),
        ] {
            let entries = roots.iter().filter(|root| root.0 == kind).flat_map(|root| entries(files, root));
            let entries = best(files, entries, formats);
            if kind == Kind::Pictures {
                check_total(files, &entries)?;
            }
            for entry in entries {
                if !entry.name.is_ascii() {
                    self.accented.extend([entry.name.clone(), entry.frames().0]);
                }
                let mut remarks = Vec::new();
                let added = files.load(entry.path, |bytes| match kind {
                    Kind::Pictures => self.add_picture(&entry, bytes, files, &mut remarks),
                    Kind::Sounds => self
                        .sound_budget
                        .parse(bytes)
                        .map(|sound| self.library.add_sound(Key::of(&entry.name), sound)),
                    Kind::Animations => self.add_animations(&entry, bytes, &mut remarks),
                });
                faults.broken.extend(added.err().map(|fault| fault.to_string()));
                faults
                    .remarks
                    .extend(remarks.into_iter().map(|remark| files.blame(entry.path, remark).to_string()));
            }
        }
        for name in std::mem::take(&mut self.accented) {
            self.library.alias(Key::of(&name.to_lowercase()), Key::of(&name));
        }
        Ok(())
    }

    fn add_animations(
        &mut self,
        entry: &Entry,
        bytes: &[u8],
        remarks: &mut Vec<String>,
    ) -> Result<(), FormatError> {
        let animations = if entry.extension == "ANI" {
            vec![(String::new(), ani::parse(bytes)?.records)]
        } else {
            let animations = ani_text::parse(bytes, &mut self.room_for_records)?;
            remarks.extend(animations.remark);
            animations.named
        };
        for (name, records) in animations {
            self.library.add_animation(Key::of(&joined(&entry.name, &name)), records);
            if !entry.name.is_ascii() {
                self.accented.insert(joined(&entry.name, &name));
            }
        }
        Ok(())
    }

    fn add_picture(
        &mut self,
        entry: &Entry,
        bytes: &[u8],
        files: &Vfs,
        remarks: &mut Vec<String>,
    ) -> Result<(), FormatError> {
        let (set, number, cell) = entry.frames();
        let set = Key::of(&set);
        let offset_of = |offset: IVec2| offset.clamp(IVec2::splat(-MAX_OFFSET), IVec2::splat(MAX_OFFSET));
        if entry.extension == "PID" {
            let pid = pid::parse(bytes)?;
            let image = self.recolored(pid.image);
            return self.add_frame(set, number, &image, offset_of(pid.offset), IVec2::ZERO);
        }
        let is_for_original = entry.extension != "PNG" && files.layer(entry.path) == self.level_folder;
        let image = match formats::picture::parse(bytes)? {
            Bitmap { size, bits_per_pixel: 8, pixels: Pixels::Indexed { indices, .. }, .. }
                if is_for_original =>
            {
                IndexedImage::new(size, indices, Transparency::Key(0))
            }
            bitmap => self.indexer.index(bitmap, remarks),
        };
        let Some(cell) = cell.filter(|&cell| cell != image.size()) else {
            // A picture that replaces a PID takes over its offset, which other formats have no place for.
            let replaced = format!("{}PID", entry.path.trim_end_matches(entry.extension));
            let offset = files.load(&replaced, pid::parse).map_or(IVec2::ZERO, |pid| offset_of(pid.offset));
            return self.add_frame(set, number, &image, offset, IVec2::ZERO);
        };
        for (number, Cut { image, inset }) in
            (number..).zip(picture::cut(&image, cell, MAX_FRAMES_IN_A_SHEET, remarks)?)
        {
            let offset = inset + (image.size() / 2).as_ivec2() - (cell / 2).as_ivec2();
            self.add_frame(set, number, &image, offset, inset)?;
        }
        Ok(())
    }

    fn recolored(&self, image: IndexedImage) -> IndexedImage {
        let Some(new_indices) = &self.pid_indices else { return image };
        let indices = image.indices().iter().map(|&index| new_indices[usize::from(index)]).collect();
        IndexedImage::new(image.size(), indices, image.transparency().clone())
    }

    /// Adds the tiles that a map cuts from one of its pictures.
    pub fn add_tiles(
        &mut self,
        source: &TilePicture,
        bytes: &[u8],
        remarks: &mut Vec<String>,
    ) -> Result<(), FormatError> {
        for (number, cut) in stamps::cut(source, bytes, &mut self.indexer, remarks)? {
            self.add_frame(Key::of(Map::OWN_TILES), number.into(), &cut.image, IVec2::ZERO, cut.inset)?;
        }
        Ok(())
    }

    pub fn add_frame(
        &mut self,
        set: Key,
        number: i32,
        image: &IndexedImage,
        offset: IVec2,
        inset: IVec2,
    ) -> Result<(), FormatError> {
        let id =
            self.atlas.add(self.group, image).map_err(|cause| FormatError::Elsewhere(cause.to_string()))?;
        self.library
            .add_frame(set, SpriteFrame { number, image: id, size: image.size().as_ivec2(), offset, inset });
        Ok(())
    }
}

struct Entry<'a> {
    kind: Kind,
    path: &'a str,
    /// The keys of its folder and of itself.
    folder: String,
    name: String,
    stem: &'a str,
    extension: &'a str,
    /// Whether it is a plain picture with a sheet's name, such as `gem.png` beside `gem.20x20.png`.
    stands_for_sheet: bool,
    /// That sheet's cell, if the two are of one size.
    inherited_cell: Option<UVec2>,
}

impl Entry<'_> {
    /// Its name and the size of its cells, if it is a sheet.
    fn sheet(&self) -> Option<(&str, UVec2)> {
        let (name, size) = self.stem.rsplit_once('.')?;
        let (width, height) = size.split_once('X')?;
        Some((name, UVec2::new(width.parse().ok()?, height.parse().ok()?)))
    }

    /// The image set that a picture belongs to, its first frame's number, and its cells' size if it is a sheet.
    fn frames(&self) -> (String, i32, Option<UVec2>) {
        match self.sheet() {
            Some((name, cell)) => (joined(&self.folder, name), 1, Some(cell)),
            None if self.folder.is_empty() || self.stands_for_sheet => {
                (self.name.clone(), 1, self.inherited_cell)
            }
            None => (self.folder.clone(), first_number(self.stem).unwrap_or(0), None),
        }
    }

    /// Files with the same identity are alternatives.
    fn identity(&self) -> (String, Option<i32>) {
        match self.frames() {
            (set, number, cell) if self.kind == Kind::Pictures => {
                (set, (cell.is_none() && !self.stands_for_sheet).then_some(number))
            }
            // Each text file of animations may hold only some of a set's.
            _ if self.extension == "TXT" => (self.path.into(), None),
            _ => (self.name.clone(), None),
        }
    }
}

/// Reads only the headers, so that too much is refused before any of it is decoded.
fn check_total(files: &Vfs, pictures: &[Entry]) -> Result<(), FileError> {
    let mut budget = PixelBudget::default();
    for entry in pictures {
        // A file that is broken counts for its length, and is reported when it is decoded.
        let measure = |bytes: &[u8]| {
            let size =
                if entry.extension == "PID" { pid::size(bytes) } else { formats::picture::size(bytes) };
            Ok::<_, FormatError>((size.unwrap_or_default(), bytes.len()))
        };
        let (size, file_len) = files.load(entry.path, measure).unwrap_or_default();
        let cells = entry.frames().2.map_or(UVec2::ONE, |cell| size / cell.max(UVec2::ONE));
        let frames = cells.element_product().min(MAX_FRAMES_IN_A_SHEET);
        let spent = budget.spend_on_picture(size, file_len).and_then(|()| budget.spend_on_frames(frames));
        spent.map_err(|cause| files.blame(entry.path, cause.to_string()))?;
    }
    Ok(())
}

/// In lower case.
pub fn image_sets(files: &Vfs, root: &Root) -> Vec<String> {
    entries(files, root).map(|entry| entry.frames().0.to_lowercase()).collect()
}

fn joined(first: &str, second: &str) -> String {
    if first.is_empty() || second.is_empty() { [first, second].concat() } else { format!("{first}_{second}") }
}

fn entries<'a>(files: &'a Vfs, Root(kind, folder, prefix): &'a Root) -> impl Iterator<Item = Entry<'a>> {
    let entry = move |path: &'a str| {
        let (folders, name) = path[folder.len()..].rsplit_once('/')?;
        let (stem, extension) = name.rsplit_once('.')?;
        let folder = joined(prefix, &folders.trim_start_matches('/').replace('/', "_"));
        let name = joined(&folder, stem);
        Some(Entry {
            kind: *kind,
            path,
            name,
            folder,
            stem,
            extension,
            stands_for_sheet: false,
            inherited_cell: None,
        })
    };
    let entries = Vec::from_iter(files.files_under(folder).filter_map(entry));
    let size_of = |path: &str| files.load(path, formats::picture::size).ok();
    let sheets = entries.iter().filter_map(|entry| {
        let (name, cell) = entry.sheet()?;
        Some((joined(&entry.folder, name), (entry.path, cell)))
    });
    let sheets = BTreeMap::from_iter(sheets);
    entries.into_iter().map(move |entry| {
        let Some(&(sheet, cell)) = sheets.get(&entry.name) else { return entry };
        let inherited_cell = (size_of(sheet) == size_of(entry.path)).then_some(cell);
        Entry { stands_for_sheet: true, inherited_cell, ..entry }
    })
}

/// One file for each thing: the latest mod's, then the best format's, then the first by name. They come
/// in the order of their mods, so that a mod's single frame goes over the game's sheet, and the reverse.
fn best<'a>(files: &Vfs, entries: impl Iterator<Item = Entry<'a>>, formats: &[&str]) -> Vec<Entry<'a>> {
    let mut best = BTreeMap::new();
    for entry in entries {
        let Some(format) = formats.iter().rev().position(|&known| known == entry.extension) else { continue };
        let (identity, rank) = (entry.identity(), (files.layer(entry.path), format));
        if best.get(&identity).is_none_or(|(held, _)| rank > *held) {
            best.insert(identity, (rank, entry));
        }
    }
    let mut best: Vec<_> = best.into_values().collect();
    best.sort_by_key(|(rank, _)| *rank);
    best.into_iter().map(|(_, entry)| entry).collect()
}

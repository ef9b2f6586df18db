//! Builds a level's library from a file tree. A key is a prefix and a path, joined with `_`.

use std::collections::BTreeMap;

use glam::{IVec2, UVec2};

use super::picture::{self, Indexer};
use crate::base::{IndexedImage, Palette};
use crate::draw::{Atlas, ImageGroup};
use crate::formats::map::{Cycle, Grid, Sheet};
use crate::formats::text::first_number;
use crate::formats::{FormatError, ani, ani_text, pid, png, recording};
use crate::platformer::{Faults, Frame, Key, Library};
use crate::vfs::Vfs;

/// Best first. Claw's level 12 has 24-bit PCX leftovers with the numbers of real tiles.
const PICTURE_FORMATS: [&str; 4] = ["PNG", "PID", "BMP", "PCX"];
const SOUND_FORMATS: [&str; 3] = ["OGG", "MP3", "WAV"];
const ANIMATION_FORMATS: [&str; 2] = ["TXT", "ANI"];
/// Keeps sums of offsets and positions within 32 bits.
const MAX_OFFSET: i32 = 1 << 15;
const MAX_FRAMES_IN_A_SHEET: usize = 65_535;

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
    pub library: Library,
    indexer: Indexer,
    atlas: &'a mut Atlas,
    group: &'a ImageGroup,
}

impl<'a> Shelf<'a> {
    pub fn new(palette: &Palette, cycles: &[Cycle], atlas: &'a mut Atlas, group: &'a ImageGroup) -> Self {
        Self { library: Library::default(), indexer: Indexer::new(palette, cycles), atlas, group }
    }

    pub fn stock(&mut self, files: &Vfs, roots: &[Root], faults: &mut Faults) {
        for (kind, formats) in [
            (Kind::Pictures, &PICTURE_FORMATS[..]),
            (Kind::Sounds, &SOUND_FORMATS),
            (Kind::Animations, &ANIMATION_FORMATS),
        ] {
            let entries = roots.iter().filter(|root| root.0 == kind).flat_map(|root| entries(files, root));
            for entry in best(files, entries, formats) {
                let added = files.load(entry.path, |bytes| match kind {
                    Kind::Pictures => self.add_picture(&entry, bytes, files),
                    Kind::Sounds => recording::parse(bytes)
                        .map(|sound| self.library.add_sound(Key::of(&entry.name), sound))
                        .map(|()| None),
                    Kind::Animations => self.add_animations(&entry, bytes).map(|()| None),
                });
                match added {
                    Ok(remark) => faults
                        .remarks
                        .extend(remark.map(|remark| files.blame(entry.path, remark).to_string())),
                    Err(fault) => faults.broken.push(fault.to_string()),
                }
            }
        }
    }

    fn add_animations(&mut self, entry: &Entry, bytes: &[u8]) -> Result<(), FormatError> {
        let animations = if entry.extension == "ANI" {
            vec![(String::new(), ani::parse(bytes)?.records)]
        } else {
            ani_text::parse(bytes)?
        };
        for (name, records) in animations {
            self.library.add_animation(Key::of(&joined(&entry.name, &name)), records);
        }
        Ok(())
    }

    fn add_picture(
        &mut self,
        entry: &Entry,
        bytes: &[u8],
        files: &Vfs,
    ) -> Result<Option<String>, FormatError> {
        let (set, number, grid) = entry.frames();
        let offset_of =
            |pid: &pid::Pid| pid.offset.clamp(IVec2::splat(-MAX_OFFSET), IVec2::splat(MAX_OFFSET));
        if entry.extension == "PID" {
            let pid = pid::parse(bytes)?;
            return self
                .add_frame(Key::of(&set), number, &pid.image, offset_of(&pid), IVec2::ZERO)
                .map(|()| None);
        }
        if grid.is_some() {
            return self
                .add_sheet(&Sheet { path: String::new(), image_set: set, first_frame: number, grid }, bytes);
        }
        // A picture that replaces a PID takes over its offset, which other formats have no place for.
        let replaced =
            files.load(&format!("{}PID", entry.path.trim_end_matches(entry.extension)), pid::parse);
        let (image, remark) = self.indexer.index(picture::parse(bytes)?, bytes.starts_with(png::SIGNATURE));
        self.add_frame(
            Key::of(&set),
            number,
            &image,
            replaced.as_ref().map_or(IVec2::ZERO, offset_of),
            IVec2::ZERO,
        )
        .map(|()| remark)
    }

    /// Returns a remark if colours were lost.
    pub fn add_sheet(&mut self, sheet: &Sheet, bytes: &[u8]) -> Result<Option<String>, FormatError> {
        let (image, remark) = self.indexer.index(picture::parse(bytes)?, bytes.starts_with(png::SIGNATURE));
        let (set, size) = (Key::of(&sheet.image_set), image.size());
        let Some(grid) = sheet.grid.filter(|grid| grid.cell != size) else {
            return self.add_frame(set, sheet.first_frame, &image, IVec2::ZERO, IVec2::ZERO).map(|()| remark);
        };
        if grid.cell.cmpgt(size).any() {
            let cause = format!(
                "it is {}x{}, which is less than one cell of {}x{}",
                size.x, size.y, grid.cell.x, grid.cell.y
            );
            return Err(FormatError::Elsewhere(cause));
        }
        // The cells that pad the last row are no frames, but an empty one among the others is.
        let mut cuts: Vec<_> = picture::cut(&image, grid).take(MAX_FRAMES_IN_A_SHEET).collect();
        while cuts.pop_if(|cut| cut.is_none()).is_some() {}
        for (number, cut) in (sheet.first_frame..).zip(cuts) {
            let (image, inset) =
                cut.map_or_else(|| (IndexedImage::default(), IVec2::ZERO), |cut| (cut.image, cut.inset));
            let offset = inset + (image.size() / 2).as_ivec2() - (grid.cell / 2).as_ivec2();
            self.add_frame(set, number, &image, offset, inset)?;
        }
        Ok(remark)
    }

    fn add_frame(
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
            .add_frame(set, Frame { number, image: id, size: image.size().as_ivec2(), offset, inset });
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
}

impl Entry<'_> {
    /// The image set that a picture belongs to, its first frame's number, and its grid if it is a sheet.
    fn frames(&self) -> (String, i32, Option<Grid>) {
        let sheet = self.stem.rsplit_once('.').and_then(|(name, size)| {
            let (width, height) = size.split_once('X')?;
            Some((
                name,
                Grid { cell: UVec2::new(width.parse().ok()?, height.parse().ok()?), margin: 0, spacing: 0 },
            ))
        });
        match sheet {
            Some((name, grid)) => (joined(&self.folder, name), 1, Some(grid)),
            None if self.folder.is_empty() => (self.name.clone(), 1, None),
            None => (self.folder.clone(), first_number(self.stem).unwrap_or(0), None),
        }
    }

    /// Files with the same identity are alternatives.
    fn identity(&self) -> (String, Option<i32>) {
        match self.frames() {
            (set, number, grid) if self.kind == Kind::Pictures => (set, grid.is_none().then_some(number)),
            // Each text file of animations may hold only some of a set's.
            _ if self.extension == "TXT" => (self.path.into(), None),
            _ => (self.name.clone(), None),
        }
    }
}

/// In lower case.
pub fn image_sets(files: &Vfs, root: &Root) -> Vec<String> {
    entries(files, root).map(|entry| entry.frames().0.to_lowercase()).collect()
}

fn joined(first: &str, second: &str) -> String {
    if first.is_empty() || second.is_empty() { [first, second].concat() } else { format!("{first}_{second}") }
}

fn entries<'a>(files: &'a Vfs, Root(kind, folder, prefix): &'a Root) -> impl Iterator<Item = Entry<'a>> {
    files.files_under(folder).filter_map(move |path| {
        let (folders, name) = path[folder.len()..].rsplit_once('/')?;
        let (stem, extension) = name.rsplit_once('.')?;
        let folder = joined(prefix, &folders.trim_start_matches('/').replace('/', "_"));
        Some(Entry { kind: *kind, path, name: joined(&folder, stem), folder, stem, extension })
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

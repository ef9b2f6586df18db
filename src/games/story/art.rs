//! The files under `images/`. `props/pine.96x128.png` is the sheet `props/pine`, with frames of that size.

use std::collections::BTreeMap;

use glam::{UVec2, ivec2};

use crate::base::IndexedImage;
use crate::formats::map::Grid;
use crate::formats::{FormatError, png};
use crate::games::picture::{self, Indexer};
use crate::rpg::Cutout;
use crate::rpg::content::{Id, Style};
use crate::vfs::{FileError, Vfs};

const MAX_FRAMES: usize = 4096;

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

struct File {
    name: String,
    path: String,
    cell: Option<UVec2>,
}

pub struct Pictures(BTreeMap<Id, File>);

impl Pictures {
    /// A mod's sheet replaces the game's even if its frames are of another size.
    pub fn list(files: &Vfs) -> Self {
        let mut paths = Vec::from_iter(
            files
                .files_under("images")
                .filter(|path| [".PNG", ".BMP", ".PCX"].iter().any(|end| path.ends_with(end))),
        );
        paths.sort_by_key(|path| files.layer(path));
        let file = |path: &str| {
            let stem = path["images/".len()..path.len() - ".png".len()].to_lowercase();
            let (name, cell) = split(&stem);
            (Id::of(name), File { name: name.into(), path: path.into(), cell })
        };
        Self(paths.into_iter().map(file).collect())
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.values().map(|file| file.name.as_str())
    }

    /// Frames are anchored at the middle of their bottom edge. Empty ones at the end are dropped.
    pub fn load(&self, id: Id, files: &Vfs, style: &Style) -> Option<Result<Vec<Cutout>, FileError>> {
        let File { path, cell, .. } = self.0.get(&id)?;
        let foot = |size: UVec2| ivec2(size.x as i32 / 2, size.y as i32 - 1);
        Some(files.load(path, |bytes| {
            let (image, _) = Indexer::new(&style.palette, &style.cycles)
                .index(picture::parse(bytes)?, bytes.starts_with(png::SIGNATURE));
            let Some(cell) = *cell else { return Ok(vec![(image.clone(), foot(image.size()))]) };
            if cell.min_element() == 0 || cell.cmpgt(image.size()).any() {
                return Err(FormatError::Elsewhere(format!(
                    "it has no room for a frame of {}x{}",
                    cell.x, cell.y
                )));
            }
            let mut cuts =
                Vec::from_iter(picture::cut(&image, Grid { cell, margin: 0, spacing: 0 }).take(MAX_FRAMES));
            while cuts.pop_if(|cut| cut.is_none()).is_some() {}
            let frame = |cut: Option<picture::Cut>| {
                cut.map_or((IndexedImage::default(), foot(cell)), |cut| (cut.image, foot(cell) - cut.inset))
            };
            Ok(cuts.into_iter().map(frame).collect())
        }))
    }

    /// How many frames a sheet has room for, which a PNG's header tells.
    pub fn capacity(&self, id: Id, files: &Vfs) -> i32 {
        let count = |File { path, cell, .. }: &File| {
            let size = files.load(path, |bytes| {
                match bytes.get(16..24).filter(|_| bytes.starts_with(png::SIGNATURE)) {
                    Some(sides) => Ok(UVec2::from_array(
                        [0, 1].map(|axis| u32::from_be_bytes(sides.as_chunks().0[axis])),
                    )),
                    None => Ok(picture::parse(bytes)?.size),
                }
            });
            let size = size.ok()?;
            Some(
                (size / cell.unwrap_or(size).max(UVec2::ONE))
                    .as_u64vec2()
                    .element_product()
                    .min(MAX_FRAMES as u64) as i32,
            )
        };
        self.0.get(&id).and_then(count).unwrap_or(0)
    }
}

//! Builds a level's library from the file tree. A key is a prefix and a path, joined with `_`.

use std::collections::BTreeMap;

use glam::IVec2;

use crate::base::{IndexedImage, Transparency};
use crate::draw::{Atlas, ImageGroup};
use crate::formats::{Bitmap, FormatError, Pixels, ani, bmp, pcx, pid, wav};
use crate::platformer::{Frame, Key, Library};
use crate::vfs::{FileError, Vfs};

/// Best first. Level 12 has 24-bit PCX leftovers with the numbers of real tiles.
const PICTURE_FORMATS: [&str; 3] = ["PID", "BMP", "PCX"];
/// Keeps sums of offsets and positions within 32 bits.
const MAX_OFFSET: i32 = 1 << 15;

/// The first run of digits, which is how the game numbers frames and finds a custom level's base.
pub fn first_number(name: &str) -> Option<i32> {
    name.split(|letter: char| !letter.is_ascii_digit()).find(|run| !run.is_empty())?.parse().ok()
}

pub fn load(
    files: &Vfs,
    level: u32,
    atlas: &mut Atlas,
    group: &ImageGroup,
    warnings: &mut Vec<String>,
) -> Library {
    let level = format!("LEVEL{level}");
    let roots = [(level.as_str(), "LEVEL"), ("GAME", "GAME"), ("CLAW", "CLAW")];
    let of_kind = |kind: &'static str| {
        roots.iter().flat_map(move |(root, prefix)| entries(files, format!("{root}/{kind}"), prefix))
    };
    let mut library = Library::default();
    let mut attempt =
        |outcome: Result<(), FileError>| warnings.extend(outcome.err().map(|error| error.to_string()));

    for entry in of_kind("ANIS").filter(|entry| entry.extension == "ANI") {
        attempt(
            files.load(entry.path, ani::parse).map(|ani| library.add_animation(entry.key(), ani.records)),
        );
    }
    for entry in of_kind("SOUNDS").filter(|entry| entry.extension == "WAV") {
        attempt(
            files
                .load(entry.path, |bytes| wav::parse(bytes)?.decode())
                .map(|sound| library.add_sound(entry.key(), sound)),
        );
    }
    for entry in best_pictures(files, of_kind("IMAGES").chain(entries(files, format!("{level}/TILES"), ""))) {
        attempt(files.load(entry.path, |bytes| picture(bytes, entry.extension)).and_then(
            |(image, offset)| {
                let id =
                    atlas.add(group, &image).map_err(|cause| files.blame(entry.path, cause.to_string()))?;
                let frame =
                    Frame { number: entry.number(), image: id, size: image.size().as_ivec2(), offset };
                library.add_frame(Key::of(&entry.set), frame);
                Ok(())
            },
        ));
    }
    library
}

struct Entry<'a> {
    path: &'a str,
    /// The key of its folder.
    set: String,
    stem: &'a str,
    extension: &'a str,
}

impl Entry<'_> {
    fn key(&self) -> Key {
        Key::of(&self.set).join(self.stem)
    }

    fn number(&self) -> i32 {
        first_number(self.stem).unwrap_or(0)
    }
}

fn entries<'a>(files: &'a Vfs, folder: String, prefix: &'a str) -> impl Iterator<Item = Entry<'a>> {
    files.files_under(&folder).filter_map(move |path| {
        let (folders, name) = path[folder.len()..].rsplit_once('/')?;
        let (stem, extension) = name.rsplit_once('.')?;
        let set = format!("{prefix}{}", folders.replace('/', "_")).trim_start_matches('_').to_owned();
        Some(Entry { path, set, stem, extension })
    })
}

/// One file for each frame: the latest mod's, then the best format's, then the first by name.
fn best_pictures<'a>(
    files: &Vfs,
    entries: impl Iterator<Item = Entry<'a>>,
) -> impl Iterator<Item = Entry<'a>> {
    let mut best = BTreeMap::new();
    for entry in entries {
        let Some(format) = PICTURE_FORMATS.iter().rev().position(|&known| known == entry.extension) else {
            continue;
        };
        let (frame, rank) = ((entry.set.clone(), entry.number()), (files.layer(entry.path), format));
        if best.get(&frame).is_none_or(|(held, _)| rank > *held) {
            best.insert(frame, (rank, entry));
        }
    }
    best.into_values().map(|(_, entry)| entry)
}

fn picture(bytes: &[u8], extension: &str) -> Result<(IndexedImage, IVec2), FormatError> {
    let Bitmap { size, pixels, .. } = match extension {
        "BMP" => bmp::parse(bytes)?,
        "PCX" => pcx::parse(bytes)?,
        _ => {
            return pid::parse(bytes).map(|pid| {
                (pid.image, pid.offset.clamp(IVec2::splat(-MAX_OFFSET), IVec2::splat(MAX_OFFSET)))
            });
        }
    };
    match pixels {
        Pixels::Indexed { indices, .. } => {
            Ok((IndexedImage::new(size, indices, Transparency::Key(0)), IVec2::ZERO))
        }
        Pixels::True(_) => Err(FormatError::Unsupported("a true-colour sprite".into())),
    }
}

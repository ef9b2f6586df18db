//! Sheets of pictures, by the names of their archives or files.

use glam::{UVec2, ivec2, uvec2};

use super::install::Install;
use crate::base::{IndexedImage, Palette, Transparency};
use crate::formats::cycle::Cycle;
use crate::formats::picture::{self, Format, PixelBudget};
use crate::formats::{FormatError, grp};
use crate::import::picture::{GameTables, Indexer};
use crate::rpg::AnchoredImage;
use crate::vfs::FileError;

pub const SCREEN: UVec2 = uvec2(320, 200);
const SCREEN_PIXELS: usize = (SCREEN.x * SCREEN.y) as usize;

/// The two ranges of the palette that the original rotates.
pub const PALETTE_CYCLES: [Cycle; 2] = [Cycle::new(224..=231, 16), Cycle::new(244..=252, 16)];

pub const FIELD_ARCHIVE: &str = "wmap";
pub const HEAD_ARCHIVE: &str = "hdgrp";
pub const EFFECT_ARCHIVE: &str = "eft";
pub const CLOUD_ARCHIVE: &str = "cloud";
/// The ending's heading, epilogue and credits, as pictures.
pub const ENDING_TEXT_ARCHIVE: &str = "endword";
/// The ending's film, whose frames are whole screens.
pub const FILM_ARCHIVE: &str = "kend";
pub const TITLE_SCREEN: &str = "title.big";
pub const DEFEAT_SCREEN: &str = "dead.big";
/// The oval of light round the hero in a cave.
pub const CAVE_MASK: &str = "3_shadow.msk";

/// Every sheet but the fighters' own.
pub const SHEETS: [&str; 11] = [
    "mmap",
    "smap",
    FIELD_ARCHIVE,
    HEAD_ARCHIVE,
    EFFECT_ARCHIVE,
    CLOUD_ARCHIVE,
    ENDING_TEXT_ARCHIVE,
    FILM_ARCHIVE,
    TITLE_SCREEN,
    DEFEAT_SCREEN,
    CAVE_MASK,
];

/// `None` if the install lacks it.
pub fn sheet(
    name: &str,
    install: &Install,
    palette: &Palette,
) -> Option<Result<Vec<AnchoredImage>, FileError>> {
    let files = &install.files;
    match name {
        TITLE_SCREEN | DEFEAT_SCREEN if files.contains(name) => {
            Some(files.load(name, raw_screen).map(|screen| vec![screen]))
        }
        CAVE_MASK if files.contains(name) => Some(files.read(name).map(|bytes| vec![mask(&bytes)])),
        _ if !install.has_archive(name) => None,
        FILM_ARCHIVE => Some(install.archive(name, raw_screen)),
        _ => Some(sprites(name, install, palette)),
    }
}

/// Remakes allow a PNG file in the place of any sprite. A GIF, an Aseprite file or an LBM serves too, with its
/// first frame.
fn sprites(archive: &str, install: &Install, palette: &Palette) -> Result<Vec<AnchoredImage>, FileError> {
    let tables = GameTables::default();
    // It is made only if there is such a file, since it is large.
    let mut indexer = None;
    let mut budget = PixelBudget::default();
    let mut remarks = Vec::new();
    let sheet = install.archive(archive, |bytes| {
        // A sprite's size could spell the short signature of a BMP or a PCX.
        if matches!(picture::format_of(bytes), Err(_) | Ok(Format::Bmp | Format::Pcx)) {
            // Mods leave the odd entry broken, which costs one picture and not the sheet.
            return Ok(grp::sprite(bytes).unwrap_or_default());
        }
        budget.spend_on_file(bytes)?;
        let indexer = indexer.get_or_insert_with(|| Indexer::new(palette, &PALETTE_CYCLES, &tables));
        let image = indexer.index(picture::parse(bytes)?, &mut remarks);
        let bottom_left = ivec2(0, image.size().y as i32);
        Ok((image, bottom_left))
    });
    if let Some(remark) = remarks.first() {
        log::warn!("{archive}.grp: not every picture in it is shown as it is; of the first, {remark}");
    }
    sheet
}

/// It is anchored at its middle.
fn whole_screen(indices: Vec<u8>, transparency: Transparency) -> AnchoredImage {
    (IndexedImage::new(SCREEN, indices, transparency), SCREEN.as_ivec2() / 2)
}

/// An index for each pixel, and no header.
fn raw_screen(bytes: &[u8]) -> Result<AnchoredImage, FormatError> {
    let indices = bytes
        .get(..SCREEN_PIXELS)
        .ok_or(FormatError::Truncated { what: "a picture", offset: bytes.len() })?;
    Ok(whole_screen(indices.into(), Transparency::Opaque))
}

/// The lengths of runs that are dark and clear in turn. What they do not reach is dark.
fn mask(bytes: &[u8]) -> AnchoredImage {
    const CLEAR: u8 = 0;
    const DARK: u8 = 1;

    let runs = grp::words(bytes).into_iter().zip([DARK, CLEAR].into_iter().cycle());
    let pixels = runs.flat_map(|(len, index)| std::iter::repeat_n(index, len.cast_unsigned().into()));
    let mut indices = Vec::from_iter(pixels.take(SCREEN_PIXELS));
    indices.resize(SCREEN_PIXELS, DARK);
    whole_screen(indices, Transparency::Key(CLEAR))
}

//! Which pictures, colours and sounds are for what.

use std::collections::BTreeMap;

use glam::ivec2;

use super::art::{
    CAVE_MASK, CLOUD_ARCHIVE, DEFEAT_SCREEN, EFFECT_ARCHIVE, ENDING_TEXT_ARCHIVE, FILM_ARCHIVE,
    PALETTE_CYCLES, SCREEN, TITLE_SCREEN,
};
use super::install::Install;
use super::program::ProgramTables;
use crate::base::Palette;
use crate::formats::cycle::Cycle;
use crate::formats::{FormatError, grp, palette};
use crate::rpg::Iso;
use crate::rpg::content::{
    Ambience, Ending, Flourish, GameStyle, Id, Pic, PlaceLight, Slide, Strip, Text, words,
};
use crate::rpg::dos::{EFFECT_SOUNDS, HEAD_SHEET, SCENE_SHEET, WORLD_SHEET};
use crate::text::Script;
use crate::vfs::FileError;

pub const TITLE_MUSIC: Id = Id(16);
const ENDING_MUSIC: Id = Id(23);
const MAIN_PALETTE: &str = "mmap.col";
const ENDING_PALETTE: &str = "endcol.col";

/// The effects that the original shows for its three support actions.
const HEALING_EFFECT: i32 = 0;
const POISONING_EFFECT: i32 = 30;
const CURING_EFFECT: i32 = 36;

/// The heading and the two pages of the epilogue come before the film, and the credits after it.
const PAGES_BEFORE_FILM: usize = 3;
const FILM_FRAME_TICKS: u32 = 5;
/// A page of text stays up for this long, and a tick more for each pixel of its height.
const PAGE_BASE_TICKS: u32 = 120;

struct PaletteFile {
    colors: Palette,
    cycles: Vec<Cycle>,
}

impl PaletteFile {
    /// The game's are 6-bit tables. A mod's may be in GIMP's format, which can have cycles.
    fn parse(bytes: &[u8]) -> Result<Self, FormatError> {
        if bytes.starts_with(b"GIMP") {
            let colors = Palette::new(&palette::parse(bytes, "gpl")?);
            for remark in palette::remarks(bytes) {
                log::warn!("a palette of the mod: {remark}");
            }
            return Ok(Self { colors, cycles: palette::cycles(bytes) });
        }
        let table = bytes.get(..palette::TABLE_BYTES);
        let table = table.ok_or(FormatError::Truncated { what: "the palette", offset: bytes.len() })?;
        Ok(Self { colors: Palette::new(&palette::widen_six_bit(table)), cycles: Vec::new() })
    }
}

pub fn style(install: &Install, script: Script) -> Result<GameStyle, FileError> {
    let PaletteFile { colors, mut cycles } = install.files.load(MAIN_PALETTE, PaletteFile::parse)?;
    cycles.extend(PALETTE_CYCLES);
    Ok(GameStyle {
        title: words("金庸群俠傳", "Heroes of Jin Yong"),
        script,
        // A floor tile is 36x18, and the camera's cell is at 145, 117 of the screen.
        iso: Iso { half: ivec2(18, 9), eye: ivec2(-15, 17) },
        view: SCREEN,
        wide_height: 360,
        frame: SCREEN.as_ivec2(),
        page: (28, 4),
        step_ticks: 4,
        frame_ticks: 3,
        palette: colors,
        cycles,
        sheets: vec![WORLD_SHEET, SCENE_SHEET, HEAD_SHEET, Id::of(CLOUD_ARCHIVE), Id::of(CAVE_MASK)],
        walk: Strip { sheet: WORLD_SHEET, first: 2501, len: 7 },
        fidget: Strip { sheet: WORLD_SHEET, first: 2529, len: 6 },
        boat: Strip { sheet: WORLD_SHEET, first: 3715, len: 4 },
        clouds: Strip { sheet: Id::of(CLOUD_ARCHIVE), first: 0, len: 4 },
        casts_shadows: false,
        gloom: Some(only_frame_of(CAVE_MASK)),
        title_picture: Some(only_frame_of(TITLE_SCREEN)),
        title_music: Some(TITLE_MUSIC),
        defeat_picture: Some(only_frame_of(DEFEAT_SCREEN)),
    })
}

fn only_frame_of(file: &str) -> Pic {
    Pic { sheet: Id::of(file), frame: 0 }
}

/// The game has no light but the torch that the hero carries in a cave.
pub fn ambience(program: &ProgramTables) -> Ambience {
    Ambience {
        dark: PlaceLight {
            ambient: program.cave_ambient,
            torch: Some(program.torch),
            shadows: true,
            wall_height: program.wall_height,
            ..PlaceLight::default()
        },
        glowing: program.glowing.clone(),
        ..Ambience::default()
    }
}

/// The frames of all the effects lie end to end in one archive.
pub fn flourishes(program: &ProgramTables) -> BTreeMap<Id, Flourish> {
    let mut flourishes = BTreeMap::new();
    let mut first = 0;
    for (number, &len) in (0..).zip(&program.effect_lengths) {
        let particles = match number {
            HEALING_EFFECT | CURING_EFFECT => "mending",
            POISONING_EFFECT => "venom",
            _ => "sparks",
        };
        let flourish = Flourish {
            frames: Strip { sheet: Id::of(EFFECT_ARCHIVE), first, len: len.into() },
            sound: Some(Id(EFFECT_SOUNDS + number)),
            effect: Some(Id::of(particles)),
        };
        flourishes.insert(Id(number), flourish);
        first += i32::from(len);
    }
    flourishes
}

/// The heading and the epilogue, the film if there is one, and the credits.
pub fn ending(install: &Install) -> Result<Ending, FileError> {
    let mut slides = slides_of(install, ENDING_TEXT_ARCHIVE, page_ticks)?;
    let film = slides_of(install, FILM_ARCHIVE, |_| FILM_FRAME_TICKS)?;
    let film_start = slides.len().min(PAGES_BEFORE_FILM);
    slides.splice(film_start..film_start, film);
    slides.push(Slide { text: words("劇終", "The End"), ..Slide::default() });

    let mut palette = None;
    if install.files.contains(ENDING_PALETTE) {
        palette = Some(install.files.load(ENDING_PALETTE, PaletteFile::parse)?.colors);
    }
    Ok(Ending { slides, music: Some(ENDING_MUSIC), palette })
}

fn page_ticks(sprite: &[u8]) -> u32 {
    grp::sprite(sprite).map_or(0, |(page, _)| PAGE_BASE_TICKS + page.size().y)
}

/// A slide for each entry of an archive.
fn slides_of(install: &Install, archive: &str, ticks_of: fn(&[u8]) -> u32) -> Result<Vec<Slide>, FileError> {
    let durations = install.archive(archive, |bytes| Ok(ticks_of(bytes)))?;
    let sheet = Id::of(archive);
    let slides = (0..).zip(durations);
    Ok(slides
        .map(|(frame, ticks)| Slide { pic: Some(Pic { sheet, frame }), text: Text::None, ticks: Some(ticks) })
        .collect())
}

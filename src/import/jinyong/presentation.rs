//! Which pictures, colours and sounds are for what.

use std::collections::BTreeMap;

use glam::ivec2;

use super::art;
use super::import::numbered;
use super::install::Install;
use super::tables::Tables;
use crate::base::{Palette, Rgb};
use crate::formats::map::Cycle;
use crate::formats::{FormatError, grp, palette};
use crate::rpg::Iso;
use crate::rpg::content::{Ending, Flourish, GameStyle, Id, Pic, Slide, Strip, Text, words};
use crate::rpg::dos::{EFFECT_SOUNDS, HEAD_SHEET, SCENE_SHEET, WORLD_SHEET};
use crate::text::Script;
use crate::vfs::FileError;

pub const CYCLES: [Cycle; 2] =
    [Cycle { first: 224, last: 231, ticks: 16 }, Cycle { first: 244, last: 252, ticks: 16 }];
pub const TITLE_MUSIC: Id = Id(16);

/// A mod's may be in GIMP's format, which can have cycles.
pub fn palette(install: &Install, name: &str) -> Result<(Palette, Vec<Cycle>), FileError> {
    install.files.load(name, |bytes| {
        if bytes.starts_with(b"GIMP") {
            return Ok::<_, FormatError>((
                Palette::new(&palette::parse(bytes, "gpl")?),
                palette::cycles(bytes),
            ));
        }
        let bytes =
            bytes.get(..768).ok_or(FormatError::Truncated { what: "the palette", offset: bytes.len() })?;
        let colors =
            bytes.as_chunks::<3>().0.iter().map(|color| color.map(|value| value << 2 | value >> 4 & 3));
        Ok((
            Palette::new(&Vec::from_iter(colors.map(|[red, green, blue]| Rgb(red, green, blue)))),
            Vec::new(),
        ))
    })
}

pub fn style((palette, cycles): (Palette, Vec<Cycle>), script: Script) -> GameStyle {
    let (strip, still) =
        (|sheet, first, len| Strip { sheet, first, len }, |name| Some(Pic { sheet: Id::of(name), frame: 0 }));
    GameStyle {
        title: words("金庸群俠傳", "Heroes of Jin Yong"),
        script,
        iso: Iso { half: ivec2(18, 9), eye: ivec2(-15, 17) },
        view: art::SCREEN,
        wide_height: 360,
        frame: art::SCREEN.as_ivec2(),
        page: (28, 4),
        step_ticks: 4,
        frame_ticks: 3,
        palette,
        cycles: [&cycles[..], &CYCLES].concat(),
        sheets: vec![WORLD_SHEET, SCENE_SHEET, HEAD_SHEET, Id::of("cloud"), Id::of("3_shadow.msk")],
        walk: strip(WORLD_SHEET, 2501, 7),
        fidget: strip(WORLD_SHEET, 2529, 6),
        boat: strip(WORLD_SHEET, 3715, 4),
        clouds: strip(Id::of("cloud"), 0, 4),
        casts_shadows: false,
        gloom: still("3_shadow.msk"),
        title_picture: still("title.big"),
        title_music: Some(TITLE_MUSIC),
        defeat_picture: still("dead.big"),
    }
}

pub fn flourishes(tables: &Tables) -> BTreeMap<Id, Flourish> {
    let mut first = 0;
    numbered((0..).zip(&tables.effect_lengths).map(|(number, &len)| {
        let frames = Strip { sheet: Id::of("eft"), first, len: len.into() };
        first += frames.len;
        let effect = match number {
            0 | 36 => "mending",
            30 => "venom",
            _ => "sparks",
        };
        Flourish { frames, sound: Some(Id(EFFECT_SOUNDS + number)), effect: Some(Id::of(effect)) }
    }))
}

/// The heading and the epilogue, the film if there is one, and the credits.
pub fn ending(install: &Install) -> Result<Ending, FileError> {
    let slides = |name, ticks: fn(&[u8]) -> u32| -> Result<Vec<_>, FileError> {
        let slide = |(frame, ticks)| Slide {
            pic: Some(Pic { sheet: Id::of(name), frame }),
            text: Text::None,
            ticks: Some(ticks),
        };
        Ok((0..).zip(install.archive(name, |bytes| Ok(ticks(bytes)))?).map(slide).collect())
    };
    // Text stays up for as long as it is tall.
    let mut pages = slides("endword", |bytes| grp::sprite(bytes).map_or(0, |text| 120 + text.0.size().y))?;
    let at = pages.len().min(3);
    pages.splice(at..at, slides("kend", |_| 5)?);
    pages.push(Slide { text: words("劇終", "The End"), ..Slide::default() });
    let palette = install.files.contains("endcol.col").then(|| palette(install, "endcol.col")).transpose()?;
    Ok(Ending { slides: pages, music: Some(Id(23)), palette: palette.map(|loaded| loaded.0) })
}

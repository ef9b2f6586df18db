//! What `rpg.toml` says: how the game looks, and how it starts.

use glam::{IVec2, UVec2, ivec2, uvec2};

use super::art::Sheets;
use super::linker::{Kind, Linker};
use super::mistakes::Mistake;
use super::schema::{Manifest, Name, StatedCycle};
use crate::base::Palette;
use crate::formats::cycle::{Cycle, MAX_CYCLES};
use crate::formats::palette;
use crate::import::assets::best_file;
use crate::import::assets::formats::PALETTE_FORMATS;
use crate::import::native::manifest::check_game_id;
use crate::rpg::Iso;
use crate::rpg::content::{Bag, GameStyle, Id, Pic, Strip};
use crate::rpg::world::{CellMotion, GameData, GameState, World};

const FORMAT_VERSION: u32 = 1;
const MIN_VIEW: UVec2 = uvec2(320, 200);
const MAX_VIEW: UVec2 = UVec2::splat(2048);
const MIN_CELL: IVec2 = IVec2::splat(8);
const MAX_CELL: IVec2 = IVec2::splat(256);

/// A page of dialog has this many lines. Its columns are what is left of the frame beside the portrait.
const PAGE_LINES: usize = 4;
const PAGE_MARGINS_PX: usize = 96;
const COLUMN_PX: usize = 8;

pub fn style(manifest: &Manifest, sheets: &Sheets, linker: &mut Linker) -> GameStyle {
    check_values(manifest, linker);
    let palette = read_palette(&manifest.palette, linker);
    let (palette, mut cycles) = linker.unless_mistaken(&manifest.palette, palette).unwrap_or_default();
    for stated in &manifest.cycles {
        let StatedCycle(cycle) = *stated.get_ref();
        if cycle.first > cycle.last {
            linker.remark(stated, "a cycle is left out: its first index is above its last");
        } else if cycles.len() == MAX_CYCLES {
            linker.remark(stated, format_args!("only the first {MAX_CYCLES} cycles run"));
            break;
        } else {
            cycles.push(cycle);
        }
    }

    // Values that are out of range have been blamed, and must not break the search for more mistakes.
    let view = manifest.view.get_ref().min(MAX_VIEW);
    let cell = manifest.cell.get_ref().clamp(MIN_CELL, MAX_CELL);
    // Menus and dialog keep to a frame of 4 by 3 in the middle of the view.
    let frame_width = (view.y * 4 / 3).max(MIN_VIEW.x).min(view.x);
    let mist = linker.optional_id(Kind::Picture, &manifest.mist).unwrap_or_default();
    GameStyle {
        title: manifest.title.clone(),
        script: manifest.script,
        iso: Iso { half: cell / 2, eye: ivec2(0, cell.y) },
        view,
        wide_height: view.y,
        frame: uvec2(frame_width, view.y).as_ivec2(),
        page: ((frame_width.max(MIN_VIEW.x) as usize - PAGE_MARGINS_PX) / COLUMN_PX, PAGE_LINES),
        step_ticks: 8,
        frame_ticks: 5,
        palette,
        cycles,
        sheets: sheets.names().map(Id::of).collect(),
        clouds: Strip { sheet: mist, first: 0, len: sheets.capacity(mist) },
        casts_shadows: true,
        title_picture: linker
            .optional_id(Kind::Picture, &manifest.title_picture)
            .map(|sheet| Pic { sheet, frame: 0 }),
        title_music: linker.optional_id(Kind::Music, &manifest.title_music),
        ..GameStyle::default()
    }
}

fn check_values(manifest: &Manifest, linker: &mut Linker) {
    if *manifest.format.get_ref() != FORMAT_VERSION {
        linker.mistake(&manifest.format, Mistake::WrongFormat);
    }
    if let Err(error) = check_game_id(manifest.id.get_ref()) {
        linker.mistake(&manifest.id, error);
    }
    let view = *manifest.view.get_ref();
    if view.clamp(MIN_VIEW, MAX_VIEW) != view {
        linker.mistake(&manifest.view, Mistake::ViewSize);
    }
    let cell = *manifest.cell.get_ref();
    if cell.clamp(MIN_CELL, MAX_CELL) != cell {
        linker.mistake(&manifest.cell, Mistake::CellSize);
    }
}

/// Its colours, and the cycles that its file states.
fn read_palette(name: &Name, linker: &mut Linker) -> Result<(Palette, Vec<Cycle>), Mistake> {
    let files = linker.files;
    let stem = format!("palettes/{}", name.get_ref());
    let file = best_file(files, &[stem], &PALETTE_FORMATS).ok_or(Mistake::NoPalette)?;
    let bytes = files.read(&file.path)?;
    let colors = palette::parse(&bytes, file.format).map_err(|cause| files.blame(&file.path, cause))?;
    linker.remark_on_file(&file.path, palette::remarks(&bytes));
    Ok((Palette::new(&colors), palette::cycles(&bytes)))
}

/// The tables and the places must have been read.
pub fn set_start(manifest: &Manifest, content: &mut GameData, linker: &mut Linker) {
    let party = Vec::from_iter(manifest.party.get_ref().iter().map(|role| linker.id(Kind::Role, role)));
    if !(1..=World::MAX_PARTY).contains(&party.len()) {
        linker.mistake(&manifest.party, Mistake::PartySize);
    }
    let hero_figure = party.first().and_then(|&hero| content.figures.get(&content.tables.roles[hero].figure));
    content.style.walk = hero_figure.map(|figure| figure.stance).unwrap_or_default();

    content.overworld = linker.id(Kind::Place, &manifest.world);
    content.money = linker.id(Kind::Item, &manifest.money);
    content.prologue = linker.optional_id(Kind::Script, &manifest.prologue);
    let (place, cell) = linker.destination(&manifest.start);
    let items =
        manifest.bag.iter().map(|(item, &count)| (linker.id(Kind::Item, item), i32::from(count).max(1)));
    content.start = GameState {
        party,
        bag: Bag(items.collect()),
        place,
        hero: CellMotion::at(cell),
        music: content.tables.places[place].music,
        ..GameState::default()
    };
}

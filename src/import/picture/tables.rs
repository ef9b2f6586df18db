//! Tells whether an indexed picture was painted with the game's colour table, or with one of its own.

use std::collections::BTreeMap;

use crate::base::Rgb;
use crate::formats::picture::color_search::is_alike;
use crate::formats::picture::{Outline, PixelBudget};
use crate::formats::{palette, png};
use crate::vfs::path::extension;
use crate::vfs::{Original, Vfs};

/// Keeps the search short in a folder of countless palettes.
const MAX_TABLES: usize = 1000;

/// Every colour table that a game's art may have been painted with.
#[derive(Default)]
pub struct GameTables(Vec<Vec<Rgb>>);

impl GameTables {
    /// The palettes of a game and its mods, and what they were before they were edited.
    pub fn of(files: &Vfs) -> Self {
        let mut budget = PixelBudget::default();
        let mut tables = palettes(files, &mut budget);
        // `extract --convert` writes a PID in greys when it finds no palette for it.
        if files.files_under("").any(|path| path.ends_with(".PID")) {
            tables.push((0..=255).map(|grey| Rgb(grey, grey, grey)).collect());
        }

        add_tables_of_edited_palettes(&mut tables, count_png_tables(files, &mut budget));
        Self(tables)
    }

    pub fn iter(&self) -> impl Iterator<Item = &[Rgb]> {
        self.0.iter().map(Vec::as_slice)
    }
}

/// Editing a palette restyles the art, which keeps the old colours in its tables. Such a table is in most of
/// the game's pictures, or is in several and is still half like a known one.
fn add_tables_of_edited_palettes(tables: &mut Vec<Vec<Rgb>>, counts: PngTableCounts) {
    let mut shared = Vec::from_iter(counts.by_table);
    shared.retain(|(table, pictures)| table.len() == 3 * 256 && *pictures > 1);
    shared.sort_by_key(|&(_, pictures)| std::cmp::Reverse(pictures));
    for (table, pictures) in shared.into_iter().take(MAX_TABLES) {
        let table: &[Rgb] = bytemuck::cast_slice(&table);
        if 2 * pictures > counts.total || tables.iter().any(|known| is_edit_of(table, known)) {
            tables.push(table.into());
        }
    }
}

/// Whether a picture's table is `known`: in each index that is used, and not just by chance.
pub fn is_same(table: &[Rgb], known: &[Rgb], is_used: &[bool; 256]) -> bool {
    let agrees = |index: usize| known.get(index).is_some_and(|&color| is_alike(color, table[index]));
    (1..table.len().min(256)).all(|index| !is_used[index] || agrees(index)) && is_half_like(table, known)
}

/// Index 0 is left out: artists give the transparent index any colour that stands out.
fn is_half_like(table: &[Rgb], known: &[Rgb]) -> bool {
    let alike = table.iter().zip(known).skip(1).filter(|(own, known)| is_alike(**own, **known)).count();
    alike > 0 && 2 * (alike + 1) >= table.len()
}

/// Black is left out: tables are padded with it, so two that have nothing in common agree in it.
fn is_edit_of(table: &[Rgb], known: &[Rgb]) -> bool {
    let painted = |colors: &[Rgb]| colors.iter().skip(1).filter(|&&color| color != Rgb::BLACK).count();
    let pairs = table.iter().zip(known).skip(1);
    let alike = pairs.filter(|&(&own, &known)| own != Rgb::BLACK && is_alike(own, known)).count();
    2 * alike > painted(table).min(painted(known))
}

/// The palette files of the game and its mods.
fn palettes(files: &Vfs, budget: &mut PixelBudget) -> Vec<Vec<Rgb>> {
    let paths = files.files_under("").filter(|path| path.split('/').any(|part| part == "PALETTES"));
    // Claw keeps its large blend tables there too, and trying each as text would slow every start.
    let paths = paths.filter(|path| !path.ends_with(".CLT"));
    let mut tables = Vec::new();
    for path in paths.take(MAX_TABLES) {
        let original = files.read_original(path).map(|original| (original.layer, original.bytes));
        let latest = files.layer(path).zip(files.read(path).ok());
        for (layer, bytes) in original.into_iter().chain(latest) {
            if budget.spend_on_file(&bytes).is_err() {
                return tables;
            }
            // A broken palette is reported when a level asks for it.
            let Ok(table) = palette::parse(&bytes, &extension(path.as_ref())) else { continue };
            // A mod's short palette is fitted to the game's, so its indices are not the game's.
            let has_game_indices = layer == 0 || table.len() >= 256;
            if has_game_indices && tables.last() != Some(&table) {
                tables.push(table);
            }
        }
    }
    tables
}

/// Of the game's own PNGs, under all mods.
#[derive(Default)]
struct PngTableCounts {
    total: usize,
    /// How many have each table, which is three bytes a colour.
    by_table: BTreeMap<Vec<u8>, usize>,
}

fn count_png_tables(files: &Vfs, budget: &mut PixelBudget) -> PngTableCounts {
    let mut counts = PngTableCounts::default();
    for path in files.files_under("").filter(|path| path.ends_with(".PNG")) {
        let Some(Original { layer: 0, bytes }) = files.read_original(path) else { continue };
        if budget.spend_on_picture(Outline::default(), bytes.len()).is_err() {
            break;
        }
        counts.total += 1;
        if let Some(table) = png::table(&bytes) {
            *counts.by_table.entry(table).or_default() += 1;
        }
    }
    counts
}

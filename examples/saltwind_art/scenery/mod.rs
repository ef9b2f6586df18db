//! Everything but the characters: palettes, backdrops, tiles, props, pickups and lettering.

mod backdrops;
mod noise;
mod paint;
mod props;
mod sets;
mod shape;
mod theme;
mod tiles;

use std::path::Path;
use std::{fs, io};

use crate::canvas::save_sheet;
use crate::palette::{self, Palette};
use theme::Theme;

const COLUMNS: i32 = 16;

pub fn write(folder: &Path) -> io::Result<()> {
    for theme in Theme::ALL {
        let (name, palette) = (theme.name(), theme.palette());
        let save =
            |part, frames: &[_]| save_sheet(folder, &format!("{name}_{part}"), frames, COLUMNS, &palette);
        for (part, layer) in ["sky", "far", "near"].into_iter().zip(backdrops::draw(theme)) {
            save(part, &[layer])?;
        }
        save("tiles", &tiles::draw(theme))?;
        save("props", &props::draw(theme))?;
        save_palette(folder, name, &palette)?;
    }
    save_palette(folder, "harbour_dusk", &theme::harbour_dusk())?;
    save_sheet(folder, "landmarks", &props::landmarks::draw(), 3, &Theme::Harbour.palette())?;
    let shared = palette::shared();
    sets::draw().iter().try_for_each(|(name, frames)| save_sheet(folder, name, frames, COLUMNS, &shared))
}

fn save_palette(folder: &Path, name: &str, palette: &Palette) -> io::Result<()> {
    let rows = palette.map(|[red, green, blue]| format!("{red:3} {green:3} {blue:3}\n")).concat();
    let folder = folder.join("palettes");
    fs::create_dir_all(&folder)?;
    fs::write(folder.join(format!("{name}.gpl")), format!("GIMP Palette\nName: {name}\nColumns: 8\n{rows}"))
}

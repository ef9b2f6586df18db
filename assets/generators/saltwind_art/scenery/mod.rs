//! Everything but the characters: palettes, backdrops, tiles, props, pickups and lettering.

mod backdrops;
mod drawing;
mod props;
mod sets;
mod theme;
mod tiles;

use std::io;
use std::path::Path;

use crate::palette;
use crate::tools::canvas::save_sheet;
use crate::tools::ramp::save_palette;
use theme::Theme;

const COLUMNS: i32 = 16;

pub fn write(folder: &Path) -> io::Result<()> {
    for theme in Theme::ALL {
        let name = theme.name();
        let palette = theme.palette();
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
    for (name, frames) in sets::draw() {
        save_sheet(folder, name, &frames, COLUMNS, &shared)?;
    }
    Ok(())
}

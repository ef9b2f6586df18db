//! Draws Qingya's pictures and palette: `cargo run --example qingya_art [FOLDER]`.

mod buildings;
mod cast;
mod cel_shading;
#[cfg(test)]
#[path = "../tools/committed.rs"]
mod committed;
mod effects;
mod ground;
mod icons;
mod materials;
mod model;
mod noise;
mod paintings;
mod palette;
mod particles;
mod portraits;
mod props;
mod roof;
mod solids;
#[path = "../tools/art/mod.rs"]
mod tools;
mod writing;

use std::io;
use std::path::Path;

use tools::canvas::{Canvas, save_sheet};
use tools::png_file;
use tools::ramp::save_palette;

/// Frames of one size, which are saved as one picture.
struct Sheet {
    name: String,
    frames: Vec<Canvas>,
    columns: i32,
}

impl Sheet {
    fn of(name: String, count: i32, draw: impl Fn(i32) -> Canvas) -> Self {
        Self { name, frames: (0..count).map(draw).collect(), columns: 8 }
    }
}

const GAME_FOLDER: &str = "assets/qingya";

fn main() -> io::Result<()> {
    let folder = std::env::args_os().nth(1).unwrap_or(GAME_FOLDER.into());
    generate(Path::new(&folder))
}

fn generate(folder: &Path) -> io::Result<()> {
    let palette = palette::palette();
    save_palette(folder, "main", &palette)?;

    let sheets = [
        ground::sheets(),
        props::sheets(),
        cast::sheets(),
        effects::sheets(),
        particles::sheets(),
        icons::sheets(),
    ];
    for sheet in sheets.iter().flatten() {
        save_sheet(folder, &sheet.name, &sheet.frames, sheet.columns, &palette)?;
    }

    let pictures = [buildings::pictures(), portraits::pictures(), paintings::pictures()];
    for (name, picture) in pictures.iter().flatten() {
        png_file::save(&folder.join(format!("images/{name}.png")), picture, &palette)?;
    }
    Ok(())
}

#[test]
fn gives_the_committed_files() {
    let files = committed::Committed {
        game_folder: GAME_FOLDER,
        subfolders: &["images", "palettes"],
        hand_written: &[],
        is_same_file: png_file::is_same_file,
    };
    files.assert_given_by(generate);
}

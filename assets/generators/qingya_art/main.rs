//! Draws Qingya's pictures and palette: `cargo run --example qingya_art [FOLDER]`.

mod brush;
mod buildings;
mod cast;
mod effects;
mod ground;
mod icons;
mod materials;
mod model;
mod paintings;
mod palette;
mod portraits;
mod props;
mod roof;
mod solids;
#[path = "../studio/art/mod.rs"]
mod studio;
mod writing;

use std::path::PathBuf;

use studio::canvas::{Canvas, save_sheet};
use studio::ramp::save_palette;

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

fn main() -> std::io::Result<()> {
    let folder = std::env::args_os().nth(1).map_or_else(|| "assets/qingya".into(), PathBuf::from);
    let palette = palette::palette();
    save_palette(&folder, "main", &palette)?;
    for Sheet { name, frames, columns } in
        [ground::sheets(), props::sheets(), cast::sheets(), effects::sheets(), icons::sheets()]
            .into_iter()
            .flatten()
    {
        save_sheet(&folder, &name, &frames, columns, &palette)?;
    }
    for (name, picture) in
        [buildings::pictures(), portraits::pictures(), paintings::pictures()].into_iter().flatten()
    {
        picture.save(&folder.join(format!("images/{name}.png")), &palette)?;
    }
    Ok(())
}

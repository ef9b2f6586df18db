//! Palettes as ramps of eight, dark to light.

use std::path::Path;
use std::{fs, io};

pub type Rgb = [u8; 3];
pub type Palette = [Rgb; 256];

/// The first index of a ramp.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ramp(pub u8);

impl Ramp {
    /// From 0, the darkest, to 7.
    pub fn shade(self, shade: i32) -> u8 {
        self.0 + shade.clamp(0, 7) as u8
    }
}

/// Its shade 0 is index 0, which is transparent.
pub const INK: Ramp = Ramp(0);

/// A palette of these ramps, black elsewhere. Each color is 0xRRGGBB.
pub fn palette_of(ramps: &[(Ramp, [u32; 8])]) -> Palette {
    let mut palette = [[0; 3]; 256];
    for (ramp, colors) in ramps {
        for (shade, color) in (0..).zip(colors) {
            let [_, red, green, blue] = color.to_be_bytes();
            palette[usize::from(ramp.shade(shade))] = [red, green, blue];
        }
    }
    palette
}

pub fn save_palette(folder: &Path, name: &str, palette: &Palette) -> io::Result<()> {
    let rows = palette.map(|[red, green, blue]| format!("{red:3} {green:3} {blue:3}\n")).concat();
    let folder = folder.join("palettes");
    fs::create_dir_all(&folder)?;
    fs::write(folder.join(format!("{name}.gpl")), format!("GIMP Palette\nName: {name}\nColumns: 8\n{rows}"))
}

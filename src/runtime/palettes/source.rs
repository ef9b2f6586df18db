//! Where colours come from: the game, a built-in look, or a file.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use glam::{Mat3, Vec3, vec3};

use super::Fit;
use crate::base::{Palette, Rgb};
use crate::formats::map::Cycle;
use crate::formats::palette;
use crate::runtime::home::name_of;
use crate::vfs::{FileError, read_stream};

/// Its name in the settings file, its title, and what it does to a colour.
pub struct Look(&'static str, &'static str, fn(Rgb) -> Rgb);

pub static LOOKS: [Look; 7] = [
    Look("own", "Original", |color| color),
    Look("four-greens", "Four greens", four_greens),
    Look("sepia", "Sepia", sepia),
    Look("night", "Night", night),
    Look("protanopia", "Red-blind aid", |color| daltonised(color, PROTAN, TO_GREEN_AND_BLUE)),
    Look("deuteranopia", "Green-blind aid", |color| daltonised(color, DEUTAN, TO_GREEN_AND_BLUE)),
    Look("tritanopia", "Blue-blind aid", |color| daltonised(color, TRITAN, TO_RED_AND_GREEN)),
];

fn four_greens(color: Rgb) -> Rgb {
    let shade = [0.34, 0.52, 0.72].iter().filter(|&&step| color.oklab().x > step).count();
    Rgb::from_u32([0x12_2A1C, 0x3A_6640, 0x86_B05A, 0xDC_F0B4][shade])
}

fn sepia(color: Rgb) -> Rgb {
    let lightness = color.oklab().x;
    let warmth = lightness * (1.25 - lightness);
    Rgb::from_oklab(vec3(lightness, 0.05 * warmth, 0.14 * warmth))
}

/// Bright warm colours, which are mostly flames and gold, keep their light.
fn night(color: Rgb) -> Rgb {
    let day = color.oklab();
    let glow = ((day.x - 0.7) * 8.0).clamp(0.0, 1.0) * ((day.z - 0.08) * 20.0).clamp(0.0, 1.0);
    let moonlit = day * vec3(0.66, 0.35, 0.3) + vec3(0.0, -0.01, -0.075) * day.x.sqrt();
    Rgb::from_oklab(moonlit.lerp(day, glow))
}

type Rows = [[f32; 3]; 3];

// What is seen of linear red, green and blue without each kind of cone (Machado, Oliveira and Fernandes, 2009).
const PROTAN: Rows = [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]];
const DEUTAN: Rows = [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]];
const TRITAN: Rows = [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.147], [0.005, 0.691, 0.304]];
const TO_GREEN_AND_BLUE: Rows = [[0.0; 3], [0.7, 1.0, 0.0], [0.7, 0.0, 1.0]];
const TO_RED_AND_GREEN: Rows = [[1.0, 0.0, 0.7], [0.0, 1.0, 0.7], [0.0; 3]];

fn through(rows: Rows, light: Vec3) -> Vec3 {
    Mat3::from_cols_array_2d(&rows).transpose() * light
}

/// Moves the part of a colour that the eye would miss into the channels that it sees.
fn daltonised(color: Rgb, eye: Rows, shift: Rows) -> Rgb {
    let light = color.linear();
    Rgb::from_linear(light + through(shift, light - through(eye, light)))
}

/// Read again whenever it is saved.
pub struct PaletteFile {
    path: PathBuf,
    colors: Vec<Rgb>,
    cycles: Vec<Cycle>,
    /// The other reading of a bare table that is dark enough to be taken for 6-bit.
    as_eight_bit: Option<Vec<Rgb>>,
    stamp: Option<(SystemTime, u64)>,
}

impl PaletteFile {
    pub fn open(path: &Path) -> Result<Self, FileError> {
        let (stamp, bytes) = (stamp_of(path), read_stream(path)?);
        let extension = path.extension().unwrap_or_default().to_string_lossy();
        let colors = palette::parse(&bytes, &extension).map_err(|cause| FileError::new(path, cause))?;
        let as_eight_bit = palette::parse(&bytes, "act").ok().filter(|other| *other != colors);
        Ok(Self {
            path: std::path::absolute(path).unwrap_or_else(|_| path.into()),
            colors,
            cycles: palette::cycles(&bytes),
            as_eight_bit,
            stamp,
        })
    }

    /// `None` if it has not changed. A broken file keeps its old colours.
    pub fn reload(&mut self) -> Option<Result<(), FileError>> {
        self.stamp = Some(stamp_of(&self.path).filter(|&stamp| Some(stamp) != self.stamp)?);
        Some(Self::open(&self.path).map(|fresh| *self = fresh))
    }
}

/// Asking by path sees a file that an editor replaces, and works on network drives, where a watch does not.
fn stamp_of(path: &Path) -> Option<(SystemTime, u64)> {
    let metadata = path.metadata().ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}

pub enum Source {
    Look(&'static Look),
    File(PaletteFile),
}

impl Source {
    /// As the settings file names it.
    pub fn key(&self) -> String {
        match self {
            Self::Look(look) => look.0.into(),
            Self::File(file) => file.path.display().to_string(),
        }
    }

    pub fn title(&self) -> String {
        match self {
            Self::Look(look) => look.1.into(),
            Self::File(file) => name_of(&file.path),
        }
    }

    pub fn cycles(&self) -> &[Cycle] {
        if let Self::File(file) = self { &file.cycles } else { &[] }
    }

    pub fn may_be_eight_bit(&self) -> bool {
        matches!(self, Self::File(file) if file.as_eight_bit.is_some())
    }

    pub fn restyle(&self, own: &Palette, fit: Fit, eight_bit: bool) -> Palette {
        let colors = match self {
            Self::Look(look) => return Palette::from_fn(|index| look.2(own[index])),
            Self::File(file) => file.as_eight_bit.as_ref().filter(|_| eight_bit).unwrap_or(&file.colors),
        };
        match fit {
            Fit::BySize => own.restyled(colors),
            Fit::Nearest => own.fitted(colors),
            Fit::ByIndex => Palette::from_fn(|index| *colors.get(usize::from(index)).unwrap_or(&own[index])),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_aid_parts_colours_that_its_eye_confuses_and_leaves_greys_alone() {
        let confused = [
            (PROTAN, Rgb(220, 60, 50), Rgb(70, 105, 50)),
            (DEUTAN, Rgb(210, 80, 60), Rgb(90, 150, 60)),
            (TRITAN, Rgb(60, 130, 230), Rgb(40, 150, 150)),
        ];
        for (Look(name, _, aid), (eye, first, second)) in LOOKS[4..].iter().zip(confused) {
            let seen = |color: Rgb| Rgb::from_linear(through(eye, color.linear())).oklab();
            let (before, after) =
                (seen(first).distance(seen(second)), seen(aid(first)).distance(seen(aid(second))));
            assert!(after > 2.0 * before, "{name}: {before} to {after}");
            assert_eq!(aid(Rgb(128, 128, 128)), Rgb(128, 128, 128));
        }
    }
}

//! Aids for colour blindness, which apply on top of any palette.

use glam::{Mat3, Vec3};
use serde::{Deserialize, Serialize};

use crate::base::{Palette, Rgb};

/// Each is named for the kind of colour blindness that it is for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ColorAid {
    #[default]
    Off,
    Protanopia,
    Deuteranopia,
    Tritanopia,
}

impl ColorAid {
    pub fn apply(self, palette: &Palette) -> Palette {
        let (eye, shift) = match self {
            Self::Off => return palette.clone(),
            Self::Protanopia => (PROTAN, TO_GREEN_AND_BLUE),
            Self::Deuteranopia => (DEUTAN, TO_GREEN_AND_BLUE),
            Self::Tritanopia => (TRITAN, TO_RED_AND_GREEN),
        };
        Palette::from_fn(|index| daltonised(palette[index], eye, shift))
    }
}

/// A matrix, row by row.
type Rows = [[f32; 3]; 3];

// What is seen of linear red, green and blue without each kind of cone (Machado, Oliveira and Fernandes, 2009).
const PROTAN: Rows = [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]];
const DEUTAN: Rows = [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]];
const TRITAN: Rows = [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.147], [0.005, 0.691, 0.304]];
const TO_GREEN_AND_BLUE: Rows = [[0.0; 3], [0.7, 1.0, 0.0], [0.7, 0.0, 1.0]];
const TO_RED_AND_GREEN: Rows = [[1.0, 0.0, 0.7], [0.0, 1.0, 0.7], [0.0; 3]];

fn multiply(rows: Rows, light: Vec3) -> Vec3 {
    Mat3::from_cols_array_2d(&rows).transpose() * light
}

/// Moves the part of a colour that the eye would miss into the channels that it sees.
fn daltonised(color: Rgb, eye: Rows, shift: Rows) -> Rgb {
    let light = color.linear();
    let missed = light - multiply(eye, light);
    Rgb::from_linear(light + multiply(shift, missed))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_aid_parts_colours_that_its_eye_confuses_and_leaves_greys_alone() {
        let confused = [
            (ColorAid::Protanopia, PROTAN, Rgb(220, 60, 50), Rgb(70, 105, 50)),
            (ColorAid::Deuteranopia, DEUTAN, Rgb(210, 80, 60), Rgb(90, 150, 60)),
            (ColorAid::Tritanopia, TRITAN, Rgb(60, 130, 230), Rgb(40, 150, 150)),
        ];
        for (kind, eye, first, second) in confused {
            let aid = |color| kind.apply(&Palette::new(&[color]))[0];
            let seen = |color: Rgb| Rgb::from_linear(multiply(eye, color.linear())).oklab();
            let before = seen(first).distance(seen(second));
            let after = seen(aid(first)).distance(seen(aid(second)));
            assert!(after > 2.0 * before, "{kind:?}: {before} to {after}");
            assert_eq!(aid(Rgb(128, 128, 128)), Rgb(128, 128, 128));
        }
    }
}

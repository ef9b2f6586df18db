//! The built-in looks: functions that recolour any game. They work in Oklab, or in linear light.

use glam::{Mat3, Vec3, vec3};

use crate::base::Rgb;

pub struct Look {
    /// As the settings file spells it.
    pub name: &'static str,
    pub title: &'static str,
    pub recolor: fn(Rgb) -> Rgb,
}

/// The first is the game's own colours.
pub static LOOKS: [Look; 7] = [
    Look { name: "own", title: "Original", recolor: |color| color },
    Look { name: "four-greens", title: "Four greens", recolor: four_greens },
    Look { name: "sepia", title: "Sepia", recolor: sepia },
    Look { name: "night", title: "Night", recolor: night },
    Look {
        name: "protanopia",
        title: "Red-blind aid",
        recolor: |color| daltonised(color, PROTAN, TO_GREEN_AND_BLUE),
    },
    Look {
        name: "deuteranopia",
        title: "Green-blind aid",
        recolor: |color| daltonised(color, DEUTAN, TO_GREEN_AND_BLUE),
    },
    Look {
        name: "tritanopia",
        title: "Blue-blind aid",
        recolor: |color| daltonised(color, TRITAN, TO_RED_AND_GREEN),
    },
];

fn four_greens(color: Rgb) -> Rgb {
    const GREENS: [u32; 4] = [0x12_2A1C, 0x3A_6640, 0x86_B05A, 0xDC_F0B4];
    const LIGHTNESS_STEPS: [f32; 3] = [0.34, 0.52, 0.72];
    let lightness = color.oklab().x;
    let shade = LIGHTNESS_STEPS.iter().filter(|&&step| lightness > step).count();
    Rgb::from_u32(GREENS[shade])
}

fn sepia(color: Rgb) -> Rgb {
    let lightness = color.oklab().x;
    let warmth = lightness * (1.25 - lightness);
    Rgb::from_oklab(vec3(lightness, 0.05 * warmth, 0.14 * warmth))
}

/// Bright warm colours, which are mostly flames and gold, keep their light.
fn night(color: Rgb) -> Rgb {
    let day = color.oklab();
    let brightness = ((day.x - 0.7) * 8.0).clamp(0.0, 1.0);
    let yellowness = ((day.z - 0.08) * 20.0).clamp(0.0, 1.0);
    let glow = brightness * yellowness;
    let moonlit = day * vec3(0.66, 0.35, 0.3) + vec3(0.0, -0.01, -0.075) * day.x.sqrt();
    Rgb::from_oklab(moonlit.lerp(day, glow))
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
            (PROTAN, Rgb(220, 60, 50), Rgb(70, 105, 50)),
            (DEUTAN, Rgb(210, 80, 60), Rgb(90, 150, 60)),
            (TRITAN, Rgb(60, 130, 230), Rgb(40, 150, 150)),
        ];
        for (Look { name, recolor: aid, .. }, (eye, first, second)) in LOOKS[4..].iter().zip(confused) {
            let seen = |color: Rgb| Rgb::from_linear(multiply(eye, color.linear())).oklab();
            let before = seen(first).distance(seen(second));
            let after = seen(aid(first)).distance(seen(aid(second)));
            assert!(after > 2.0 * before, "{name}: {before} to {after}");
            assert_eq!(aid(Rgb(128, 128, 128)), Rgb(128, 128, 128));
        }
    }
}

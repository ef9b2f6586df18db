//! The enemies, as an Aseprite file with a tag for each.

use std::f64::consts::TAU;

use glam::DVec2;

use crate::art::canvas::Canvas;
use crate::art::paint::sprite;
use crate::art::ramp::{INK, Palette};
use crate::art::shape::{Shape, disc, oval, polygon, rect, stroke, union};
use crate::aseprite;
use crate::palette::{PLUM, ROSE, STEEL};

const FRAMES: u16 = 4;
const FRAME_MILLIS: u16 = 90;
/// Of the file, in which each enemy is centred.
const SIDE: u16 = 72;
const CEL_CHUNK: u16 = 0x2005;
/// Uncompressed, so that the file does not depend on a deflate library.
const RAW_CEL: u16 = 0;
/// Visible and editable, of pixels, at the top level, in the normal blend mode, and opaque.
const PLAIN_LAYER: [u16; 5] = [3, 0, 0, 0, 255];

/// Draws a frame, given how far through the animation it is, from 0 to 1.
type Drawing = fn(f64) -> Canvas;

const ENEMIES: [(&str, Drawing); 4] = [("drone", drone), ("turret", turret), ("mine", mine), ("boss", boss)];

pub fn to_aseprite(palette: &Palette) -> Vec<u8> {
    let mut frames = Vec::new();
    let mut tags = Vec::new();
    for (name, draw) in ENEMIES {
        let first = frames.len() as u16;
        tags.push((name, [first, first + FRAMES - 1], 0, 0));
        for frame in 0..FRAMES {
            frames.push((FRAME_MILLIS, vec![cel(&draw(f64::from(frame) / f64::from(FRAMES)))]));
        }
    }
    let colors = palette.map(|[red, green, blue]| [red, green, blue, 255]);
    let header =
        [aseprite::palette(256, 0, &colors), aseprite::layer("body", PLAIN_LAYER), aseprite::tags(&tags)];
    frames[0].1.splice(0..0, header);
    aseprite::aseprite([SIDE; 2], 8, &frames)
}

fn cel(canvas: &Canvas) -> Vec<u8> {
    let size = [canvas.width as u16, canvas.height as u16];
    let start = aseprite::cel_start(0, size.map(|side| (SIDE - side) as i16 / 2), RAW_CEL, 0);
    aseprite::chunk(CEL_CHUNK, &[start, aseprite::words(&size), canvas.indices().into()])
}

/// Tapering arms round `(middle, middle)`, which have turned by one arm when `phase` reaches 1.
fn arms(middle: f64, count: u8, length: f64, width: f64, curl: f64, phase: f64) -> Shape {
    union((0..count).map(|arm| {
        let angle = (f64::from(arm) + phase) / f64::from(count) * TAU;
        let knots = [0.3, 0.7, 1.0].map(|share| {
            let point = middle + DVec2::from_angle(angle - curl * share) * length * share;
            [point.x, point.y, width * (1.15 - share) + 0.5]
        });
        stroke(knots.as_flattened())
    }))
}

fn paint_eye(canvas: &mut Canvas, middle: f64, radius: f64, phase: f64) {
    canvas.paint(disc(middle, middle, radius + 1.0), |_, _| INK.shade(1));
    canvas.round(disc(middle, middle, radius), ROSE, if phase < 0.5 { 4 } else { 5 });
}

fn drone(phase: f64) -> Canvas {
    sprite(20, 20, |canvas| {
        let tip = 9.0 + (phase * TAU).sin() * 5.0;
        canvas.bevel(
            polygon(&[10.0, 6.0, 1.0, tip - 3.0, 3.0, tip + 4.0, 10.0, 14.0]).with_mirror(10),
            PLUM,
            4,
        );
        canvas.round(oval(10, 10, 4.5, 6), PLUM, 5);
        paint_eye(canvas, 10.0, 2.2, phase);
    })
}

fn turret(phase: f64) -> Canvas {
    sprite(24, 24, |canvas| {
        canvas.bevel(rect(2, 2, 20, 20) & disc(12, 12, 12), STEEL, 2);
        canvas.round(arms(12.0, 4, 10.0, 5.0, 0.0, phase), STEEL, 4);
        canvas.round(disc(12, 12, 6.5), PLUM, 4);
        paint_eye(canvas, 12.0, 3.0, phase);
    })
}

fn mine(phase: f64) -> Canvas {
    sprite(36, 36, |canvas| {
        canvas.round(arms(18.0, 5, 16.0, 9.0, 0.8, phase), STEEL, 4);
        canvas.round(disc(18, 18, 9.5), PLUM, 4);
        paint_eye(canvas, 18.0, 4.5, phase);
    })
}

fn boss(phase: f64) -> Canvas {
    sprite(SIDE.into(), SIDE.into(), |canvas| {
        canvas.round(arms(36.0, 9, 34.0, 15.0, 1.0, phase), PLUM, 4);
        canvas.round(disc(36, 36, 21), STEEL, 3);
        canvas.tint(arms(36.0, 8, 22.0, 1.0, 0.0, 0.5) & disc(36, 36, 21), -2);
        for lamp in 0..8 {
            let at = 36.0 + DVec2::from_angle(f64::from(lamp) / 8.0 * TAU) * 17.0;
            let is_lit = f64::from(lamp % 4) / 4.0 == phase;
            canvas.round(disc(at.x, at.y, 2), ROSE, if is_lit { 6 } else { 2 });
        }
        canvas.round(disc(36, 36, 13), PLUM, 4);
        paint_eye(canvas, 36.0, 8.5, phase);
        canvas.paint(oval(35, 36, 1.8, 6), |_, _| INK.shade(1));
    })
}

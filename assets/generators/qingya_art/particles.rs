//! The small pictures that `effects/` uses. Each is drawn about the middle of its frame, and particles point right.

use std::f64::consts::PI;

use glam::DVec2;

use crate::Sheet;
use crate::palette::*;
use crate::tools::canvas::Canvas;
use crate::tools::shape::{Shape, disc, oval, polygon, rect};

const SIDE: i32 = 15;
const MIDDLE: f64 = SIDE as f64 / 2.0;

fn frame(draw: impl FnOnce(&mut Canvas)) -> Canvas {
    let mut canvas = Canvas::new(SIDE, SIDE);
    draw(&mut canvas);
    canvas
}

fn paint(canvas: &mut Canvas, shape: Shape, index: u8) {
    canvas.paint(shape.moved(MIDDLE, MIDDLE), |_, _| index);
}

/// Its rays are `reach` long, and the notches between them `waist` from its middle.
fn star(rays: i32, reach: f64, waist: f64) -> Shape {
    let corner = |step: i32| {
        DVec2::from_angle(f64::from(step) * PI / f64::from(rays)) * if step % 2 == 0 { reach } else { waist }
    };
    polygon(&Vec::from_iter((0..2 * rays).flat_map(|step| corner(step).to_array())))
}

/// A maple's, in one of four shades.
fn leaf(shade: i32) -> Canvas {
    frame(|canvas| {
        paint(canvas, star(5, 5.2, 2.4), AUTUMN + (shade + 2));
        paint(canvas, star(5, 3.0, 1.2), AUTUMN + shade);
    })
}

fn bamboo_leaf(shade: i32) -> Canvas {
    frame(|canvas| {
        paint(canvas, oval(0, 0, 4.6, 1.4), LEAF + (shade + 3));
        paint(canvas, rect(-3.5, -0.5, 6, 1), LEAF + (shade + 5));
    })
}

/// It turns edge-on and back.
fn petal(step: i32) -> Canvas {
    let breadth = [1.6, 1.1, 0.6, 1.1][step as usize];
    frame(|canvas| {
        paint(canvas, oval(0, 0, 2.2, breadth), BLOSSOM + 2);
        paint(canvas, oval(0.6, -0.3, 1.3, breadth * 0.7), BLOSSOM + (step % 2));
    })
}

/// It opens and closes.
fn twinkle(step: i32) -> Canvas {
    let reach = [1.0, 2.0, 4.0, 3.0, 2.0, 1.0][step as usize];
    frame(|canvas| {
        paint(canvas, rect(-reach - 0.5, -0.5, 2.0 * reach + 1.0, 1), MIST + 1);
        paint(canvas, rect(-0.5, -reach - 0.5, 1, 2.0 * reach + 1.0), MIST + 1);
        paint(canvas, disc(0, 0, reach * 0.4), MIST + 0);
    })
}

fn shard(_: i32) -> Canvas {
    frame(|canvas| {
        paint(canvas, polygon(&[-5.0, 0.0, -1.5, -2.2, 6.5, 0.0, -1.5, 2.2]), ICE + 4);
        paint(canvas, polygon(&[-5.0, 0.5, -1.5, -2.2, 6.5, 0.5]), ICE + 1);
    })
}

fn crescent(_: i32) -> Canvas {
    frame(|canvas| {
        paint(canvas, oval(-2, 0, 5.5, 7) - oval(-5, 0, 6, 8), ICE + 2);
        paint(canvas, oval(-2, 0, 5.5, 7) - oval(-3.5, 0, 6, 8), ICE + 0);
    })
}

fn pebble(number: i32) -> Canvas {
    let size = 2.2 + f64::from(number) * 0.6;
    frame(|canvas| {
        paint(canvas, star(3, size * 1.1, size * 0.9), STONE + 2);
        paint(canvas, star(3, size * 0.7, size * 0.6).moved(-0.4, -0.6), STONE + 5);
    })
}

/// It swells, and then bursts.
fn bubble(step: i32) -> Canvas {
    let radius = 2.0 + f64::from(step) * 0.8;
    frame(|canvas| {
        let skin = disc(0, 0, radius).rim(1.1);
        if step == 3 {
            paint(canvas, skin - star(4, 9.0, 1.6), BLOSSOM + 2);
        } else {
            paint(canvas, skin, BLOSSOM + 4);
            paint(canvas, disc(-radius / 2.0, -radius / 2.0, 0.8), BLOSSOM + 1);
        }
    })
}

/// A paper one, which hangs by its cord.
fn lantern(_: i32) -> Canvas {
    frame(|canvas| {
        paint(canvas, rect(-0.5, -7.5, 1, 15), WOOD + 1);
        paint(canvas, rect(-2.5, -5.5, 5, 10), WOOD + 2);
        paint(canvas, oval(0, -0.5, 4.9, 4.3), FIRE + 6);
        paint(canvas, oval(0, -0.5, 3.9, 3.9), FIRE + 5);
        paint(canvas, oval(0, -0.5, 2.6, 3.6), FIRE + 3);
        paint(canvas, oval(0, -0.5, 1.4, 2.4), glow(0.0));
        paint(canvas, rect(-0.5, 5.5, 1, 2), FIRE + 5);
    })
}

pub fn sheets() -> Vec<Sheet> {
    let sheet =
        |name: &str, count, draw: fn(i32) -> Canvas| Sheet::of(format!("particles/{name}"), count, draw);
    vec![
        sheet("leaf", 4, leaf),
        sheet("bamboo_leaf", 2, bamboo_leaf),
        sheet("petal", 4, petal),
        sheet("twinkle", 6, twinkle),
        sheet("shard", 1, shard),
        sheet("crescent", 1, crescent),
        sheet("pebble", 3, pebble),
        sheet("bubble", 4, bubble),
        Sheet::of("props/paper_lantern".into(), 1, lantern),
    ]
}

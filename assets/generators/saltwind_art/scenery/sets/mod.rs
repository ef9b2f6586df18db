//! Pictures that every level uses, in the shared colours.

mod breakables;
mod devices;
mod logo;
mod numerals;
mod pickups;

use crate::tools::canvas::Canvas;

pub fn draw() -> [(&'static str, Vec<Canvas>); 21] {
    let frames = |count: i32, frame: fn(i32) -> Canvas| (0..count).map(frame).collect();
    [
        ("coin", frames(6, pickups::coin)),
        ("gem", frames(4, pickups::gem)),
        ("chest", vec![pickups::chest()]),
        ("fish", vec![pickups::fish()]),
        ("knives", vec![pickups::knives()]),
        ("life", vec![pickups::otter_head(24)]),
        ("compass", frames(6, pickups::compass)),
        ("glitter", frames(8, pickups::glitter)),
        ("hud", pickups::hud()),
        ("crate", frames(6, breakables::wooden_crate)),
        ("keg", frames(6, breakables::keg)),
        ("crumble", frames(8, breakables::crumble)),
        ("flag", frames(9, devices::flag)),
        ("lift", vec![devices::lift()]),
        ("trap", frames(4, devices::trap)),
        ("rope", vec![devices::rope()]),
        ("torch", frames(4, devices::torch)),
        ("sign", vec![devices::sign()]),
        ("points", [10, 50, 100, 500, 1000].map(numerals::points).into()),
        ("digits", frames(10, numerals::digit)),
        ("logo", vec![logo::draw()]),
    ]
}

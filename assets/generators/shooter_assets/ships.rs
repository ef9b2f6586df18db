//! The players' ships, and all that is fired or gathered.

use crate::art::canvas::Canvas;
use crate::art::paint::sprite;
use crate::art::ramp::Ramp;
use crate::art::shape::{disc, oval, polygon, rect};
use crate::palette::{CYAN, FLAME, GOLD, LIME, ROSE, STEEL};

/// Two frames of each player's, nose up.
pub fn ships() -> [Canvas; 4] {
    [ship(CYAN, 2.5), ship(CYAN, 4.0), ship(GOLD, 2.5), ship(GOLD, 4.0)]
}

fn ship(livery: Ramp, flame_length: f64) -> Canvas {
    sprite(24, 24, |canvas| {
        canvas.round(oval(12, 19, 2, flame_length), FLAME, 5);
        canvas.bevel(polygon(&[12, 7, 3, 14, 2, 19, 8, 17, 12, 17]).with_mirror(12), livery, 3);
        canvas.bevel(rect(4, 9, 2, 8).with_mirror(12), STEEL, 4);
        canvas.round(polygon(&[12, 1, 9, 9, 9, 18, 15, 18, 15, 9]), STEEL, 5);
        // The cockpit is all of the ship that a bullet can hit.
        canvas.round(oval(12, 12, 2, 3), livery, 5);
    })
}

/// Each player's shot, the enemies' bullet and a gem. They point right.
pub fn pellets() -> [Canvas; 4] {
    let bullet = sprite(11, 7, |canvas| {
        canvas.paint(oval(5.5, 3.5, 3.7, 2.3), |_, _| ROSE.shade(4));
        canvas.paint(oval(6, 3.5, 2.2, 1), |_, _| ROSE.shade(7));
    });
    let gem = sprite(11, 7, |canvas| canvas.round(disc(5.5, 3.5, 2.1), LIME, 5));
    [shot(CYAN), shot(GOLD), bullet, gem]
}

fn shot(livery: Ramp) -> Canvas {
    let mut canvas = Canvas::new(11, 7);
    canvas.paint(oval(6, 3.5, 5.5, 1.4), |x, y| livery.shade(2 + x / 2 - (y - 3).abs() * 2));
    canvas
}

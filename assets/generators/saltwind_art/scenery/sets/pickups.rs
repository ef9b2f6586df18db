//! Things to collect, and their badges on the status bar.

use std::f64::consts::FRAC_PI_4;

use crate::palette::{CREAM, FUR, GOLD, INK, NAVY, RED, SPRAY, STEEL, TEAL, WOOD};
use crate::tools::canvas::Canvas;
use crate::tools::paint::sprite;
use crate::tools::shape::{Shape, disc, line, oval, polygon, rect, stroke};

fn sparkle(x: i32, y: i32, reach: i32) -> Shape {
    rect(x - reach, y, reach * 2 + 1, 1) + rect(x, y - reach, 1, reach * 2 + 1)
}

pub fn coin(frame: i32) -> Canvas {
    // As it spins: its half width, and how much of its edge shows.
    let (half, edge) =
        [(7.0, 0.0), (5.2, 0.8), (2.8, 1.2), (1.0, 1.0), (2.8, -1.2), (5.2, -0.8)][frame as usize];
    sprite(16, 16, |coin| {
        coin.flat(oval(8.0 + edge, 8, half, 7) + rect(7, 1, 2, 14), GOLD, 3);
        let face = oval(8.0 - edge, 8, half, 7);
        coin.bevel(face, GOLD, 5);

        // The sunken field and the diamond on it.
        if half > 2.0 {
            let field = oval(8.0 - edge, 8, half * 0.7, 5);
            coin.flat(field.clone(), GOLD, 3);
            coin.flat(field.clone() & field.moved(1, 1), GOLD, 4);
            coin.flat(
                polygon(&[0.0, -4.0, half * 0.45, 0.0, 0.0, 4.0, -half * 0.45, 0.0]).moved(8.0 - edge, 8),
                GOLD,
                6,
            );
        }
    })
}

pub fn gem(frame: i32) -> Canvas {
    let mut gem = sprite(20, 20, |gem| {
        // The whole stone in its darkest shade, then the lighter facets.
        gem.flat(polygon(&[5, 3, 15, 3, 19, 8, 10, 19, 1, 8]), TEAL, 3);
        gem.flat(polygon(&[5, 3, 15, 3, 19, 8, 1, 8]), TEAL, 5);
        gem.flat(polygon(&[1, 8, 6, 8, 10, 19]), TEAL, 4);
        gem.flat(polygon(&[6, 8, 14, 8, 10, 19]), TEAL, 5);
        gem.flat(polygon(&[10, 3, 14, 8, 6, 8]), TEAL, 7);
        gem.flat(polygon(&[5, 3, 6, 8, 1, 8]), TEAL, 6);

        // A band of light that crosses it.
        gem.tint(line(&[0, 0, -10, 20], 3).moved(frame * 6 + 1, 0), 2);
    });
    if frame > 0 {
        gem.flat(sparkle(frame * 5, 4, 3 - (frame - 2).abs()), STEEL, 7);
    }
    gem
}

pub fn chest() -> Canvas {
    sprite(36, 28, |chest| {
        // The lid and the boards.
        chest.round(rect(8, 8, 20, 12).grown(6) & rect(0, 0, 36, 13), RED, 3);
        for board in 0..3 {
            chest.bevel(rect(2, 14 + board * 4, 32, 5), WOOD, 3);
        }

        // The gold bands.
        chest.bevel(rect(6, 2, 4, 25).with_mirror(18), GOLD, 4);
        chest.bevel(rect(1, 11, 34, 3), GOLD, 4);
        chest.flat(rect(2, 14, 32, 1), WOOD, 0);

        // The lock and its keyhole.
        chest.bevel(rect(15, 10, 6, 8).grown(1), GOLD, 5);
        chest.flat(disc(18, 13, 1.5) + rect(17, 13, 2, 4), INK, 1);
    })
}

pub fn fish() -> Canvas {
    sprite(24, 16, |fish| {
        // The tail and the fin.
        fish.bevel(polygon(&[1, 2, 8, 8, 1, 14, 3, 8]) + polygon(&[9, 1, 16, 4, 10, 6]), NAVY, 5);

        // The body, its belly and its gills.
        fish.round(oval(14, 8.5, 9, 5), SPRAY, 4);
        fish.recolor(oval(15, 12, 7, 3), CREAM, 3);
        fish.tint(line(&[17, 5, 16, 8, 17, 11], 1) + line(&[11, 8, 13, 9], 1), -2);

        // The eye.
        fish.flat(rect(18, 6, 2, 2), STEEL, 7);
        fish.set(19, 7, INK.shade(1));
    })
}

fn knife(picture: &mut Canvas, angle: f64) {
    let place = |shape: Shape| shape.rotated(angle).moved(10, 10);

    // The blade and its bright side.
    picture.flat(place(polygon(&[-2.4, 3.0, -2.4, -6.0, 0.0, -12.0, 2.4, -6.0, 2.4, 3.0])), STEEL, 4);
    picture.flat(place(polygon(&[-2.4, 3.0, -2.4, -6.0, 0.0, -12.0, 0.2, 3.0])), STEEL, 7);

    // The handle, guard and pommel.
    picture.flat(place(rect(-1.4, 3, 2.8, 6)), RED, 3);
    picture.flat(place(rect(-4, 2.4, 8, 2) + disc(0, 9.5, 1.7)), GOLD, 5);
}

pub fn knives() -> Canvas {
    sprite(20, 20, |pair| {
        knife(pair, -FRAC_PI_4);
        knife(pair, FRAC_PI_4);
    })
}

pub fn otter_head(size: i32) -> Canvas {
    let fit = |shape: Shape| shape.scaled(f64::from(size) / 24.0);
    sprite(size, size, |head| {
        // The ears and the head.
        head.round(fit(disc(3.4, 9.5, 2.2).with_mirror(12)), FUR, 3);
        head.round(fit(oval(12, 14, 10.4, 8)), FUR, 5);

        // The bandana, its tails and its spots.
        head.round(fit(oval(12, 10, 9, 7.5) & rect(0, 0, 24, 9)), RED, 4);
        head.flat(fit(stroke(&[18, 5, 3, 21, 2, 2]) + stroke(&[19, 6, 2, 22, 6, 2])), RED, 4);
        head.flat(fit(rect(7, 6, 2, 1) + rect(11, 4, 2, 1) + rect(14, 7, 2, 1)), CREAM, 6);

        // The muzzle.
        head.flat(fit(oval(12, 18.5, 7.5, 3.6)), CREAM, 4);
        head.flat(fit(oval(8.6, 16.8, 4.4, 2.6).with_mirror(12)), CREAM, 6);

        // The eyes, nose and mouth.
        head.flat(fit(rect(6, 11, 2, 3).with_mirror(12) + polygon(&[9, 14, 15, 14, 12, 17])), INK, 1);
        head.flat(fit(line(&[11, 17, 10, 19, 8, 18], 1.1).with_mirror(12)), FUR, 2);

        // The eyes' glints, and the whiskers.
        head.flat(fit(rect(6, 11, 1, 1) + rect(16, 11, 1, 1)), STEEL, 7);
        head.flat(fit((line(&[1, 15, 4, 16], 1) + line(&[1, 19, 4, 18], 1)).with_mirror(12)), CREAM, 7);
    })
}

pub fn compass(frame: i32) -> Canvas {
    let swing = [0.0, 0.45, 0.7, 0.3, -0.35, -0.45][frame as usize];
    let mut compass = sprite(32, 32, |compass| {
        // The ring and the case.
        compass.round(disc(16, 5, 4).rim(2), GOLD, 5);
        compass.round(disc(16, 18, 13), GOLD, 5);
        compass.flat(disc(16, 18, 10), GOLD, 2);

        // The dial and its marks.
        compass.flat(disc(16, 18, 9), CREAM, 4);
        compass.flat(disc(16, 18, 9) & disc(17, 20, 9), CREAM, 7);
        compass.flat(rect(7, 17, 2, 2).with_mirror(16) + rect(15, 9, 2, 2) + rect(15, 25, 2, 2), WOOD, 3);

        // The needle.
        for (tip, ramp) in [(-9, RED), (9, NAVY)] {
            compass.flat(polygon(&[-3, 0, 0, tip, 3, 0]).rotated(swing).moved(16, 18), ramp, 4);
        }
        compass.flat(disc(16, 18, 1.4), GOLD, 6);
    });
    compass.flat(sparkle(7, 10, [0, 2, 4, 2, 0, 0][frame as usize]), STEEL, 7);
    compass
}

pub fn glitter(frame: i32) -> Canvas {
    let mut glitter = Canvas::new(24, 24);
    for (x, y, start) in [(6, 7, 0), (18, 11, 3), (9, 18, 5)] {
        if let Some(&reach) = [1, 3, 1].get((frame - start) as usize) {
            glitter.flat(sparkle(x, y, reach), GOLD, 6);
            glitter.flat(sparkle(x, y, reach / 2), STEEL, 7);
        }
    }
    glitter
}

/// The badges for money, health, knives and lives.
pub fn hud() -> Vec<Canvas> {
    let mut money = Canvas::new(20, 20);
    money.stamp(&coin(0), 2, 2);
    let heart = sprite(20, 20, |heart| {
        heart.round(disc(6, 7, 4.7).with_mirror(10) + polygon(&[2, 9, 10, 6, 18, 9, 10, 18]), RED, 4);
        heart.flat(rect(4, 5, 2, 2), RED, 7);
    });
    vec![money, heart, sprite(20, 20, |badge| knife(badge, FRAC_PI_4)), otter_head(20)]
}

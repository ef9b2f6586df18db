//! The title and the two endings.

mod landscape;
mod lettering;

use glam::{DAffine3, DVec3};

use crate::buildings;
use crate::cast::Action;
use crate::cast::people::HERO;
use crate::materials::crag;
use crate::model::{Fragment, Model, at};
use crate::noise::{Random, fractal_noise, value_noise};
use crate::palette::*;
use crate::props::miniatures::{little_house, tree};
use crate::props::mountains::{hill, peak};
use crate::props::plants::{self, NEEDLES};
use crate::props::rocks::falling_water;
use crate::tools::canvas::Canvas;
use crate::tools::shape::{disc, line, polygon, stroke};
use landscape::{HEIGHT, Landscape, WIDTH};

/// The place that shows at a pixel, this far towards us.
fn pixel(x: i32, y: i32, near: i32) -> DVec3 {
    at(x - WIDTH / 2, near, HEIGHT - y + near / 2)
}

/// Columns of rock, each its x, top row, nearness and girth, with shrubs on their ledges.
fn cliff(model: &mut Model, columns: &[[i32; 4]], ramp: Ramp, moss: Ramp) {
    for &[x, top, near, girth] in columns {
        let foot = pixel(x, HEIGHT + 20, near);
        let random = &mut Random(x);
        model.rock(foot, at(girth, girth * 3 / 4, HEIGHT + 20 - top), 0.2, x + top, crag(ramp, moss));
        for _ in 0..girth / 8 {
            let ledge = pixel(x, top + 14, near) + at(random.within(girth) * 0.8, girth * 2 / 3, 0);
            for _ in 0..4 {
                model.foliage(
                    ledge + at(random.within(7), random.within(5), random.within(3)),
                    at(1, 1, 0.7) * random.between(2.5, 5),
                    NEEDLES,
                    PINE + 4,
                    random,
                );
            }
        }
    }
}

/// A waterfall that widens as it drops from `lip`.
fn cascade(model: &mut Model, lip: DVec3, width: f64, drop: f64) {
    let point = |u: f64, v: f64| {
        let spread = width * (0.45 + v.powf(0.4) * 0.9 + value_noise(v * 14.0, u * 3.0, 2) * 0.22);
        lip + at(
            (u - 0.5) * spread + v.sqrt() * width * 0.5 - width * 0.3,
            -9.0 + v.powf(0.2) * 18.0,
            -v * drop,
        )
    };
    model.patch([2, 40], point, falling_water);
}

/// Water along x, y, width..., between dark banks.
fn stream(landscape: &mut Landscape, course: &[i32], whiteness: f64) {
    let mut layer = Canvas::new(WIDTH, HEIGHT);
    let bed = stroke(course);
    layer.paint(bed.grown(3), |x, y| {
        let swirl = fractal_noise(f64::from(x) / 14.0, f64::from(y) / 3.0, 4);
        match bed.distance(x, y) + swirl * 3.0 {
            1.2.. => 0,
            0.0.. => RIVER + 1,
            _ if swirl + whiteness > 0.45 => foam(swirl * 6.0 - f64::from(y) / 4.0),
            _ if swirl + whiteness > 0.1 => RIVER + 6,
            _ => RIVER + 5,
        }
    });
    landscape.stamp(&layer);
}

fn title() -> Canvas {
    // The sky, the sun and a streak of cloud across it.
    let mut landscape = Landscape::new(&[HAZE + 4, HAZE + 6, HAZE + 7, PLASTER + 6], 170.0);
    landscape.sun([528.0, 62.0, 24.0], RED + 5, PLASTER + 7);
    landscape.blend(|x, y| {
        (
            HAZE + 7,
            1.6 - (y - 72.0 + value_noise(x / 26.0, 0.0, 1) * 5.0).abs() / 2.5 - (x - 540.0).abs() / 50.0,
        )
    });

    // Three ranks of peaks, with mist between.
    landscape.peaks(
        &[[200, 128, 40], [275, 150, 36], [400, 142, 44], [470, 120, 34], [560, 84, 40], [625, 110, 40]],
        [HAZE + 5, HAZE + 4],
    );
    landscape.mist(HAZE + 7, 150.0, 215.0);
    landscape.peaks(
        &[[185, 168, 30], [228, 200, 26], [440, 190, 28], [492, 158, 30], [600, 140, 36]],
        [HAZE + 3, HAZE + 2],
    );
    landscape.mist(HAZE + 6, 195.0, 265.0);
    landscape.peaks(&[[170, 240, 30], [215, 285, 30], [470, 256, 32], [425, 296, 30]], [HAZE + 1, HAZE + 0]);

    // The cliff on the left, with its waterfall, red pavilion and trees.
    landscape.add_models(|model| {
        cliff(
            model,
            &[
                [20, 52, -30, 44],
                [76, 84, -20, 36],
                [118, 128, -6, 22],
                [-2, 130, 20, 30],
                [40, 178, 22, 22],
                [132, 196, 18, 22],
                [106, 232, 34, 18],
                [158, 262, 30, 20],
            ],
            CLIFF,
            GRASS,
        );
        cascade(model, pixel(72, 88, 36), 17.0, 260.0);
        little_house(model, pixel(30, 60, -10), 2, RED + 4, TILE);
        model.placed(pixel(116, 131, -2), 0.55, |model| plants::pine(model, 1));
        model.placed(pixel(134, 199, 24), 0.42, |model| plants::maple(model, 0));
        model.placed(pixel(30, 184, 30), 0.45, |model| plants::pine(model, 0));
    });
    landscape.mist(HAZE + 5, 262.0, 350.0);

    // The near cliffs, where the hero stands.
    landscape.add_models(|model| {
        cliff(
            model,
            &[
                [612, 262, -10, 46],
                [548, 284, 0, 40],
                [508, 326, 16, 24],
                [590, 322, 34, 34],
                [14, 326, 0, 40],
                [66, 348, 10, 26],
            ],
            CLIFF,
            GRASS,
        );
        model.placed(pixel(610, 270, -4), 1.35, |model| plants::pine(model, 0));
        model.placed(pixel(622, 338, 44), 0.8, |model| plants::maple(model, 0));
        model.placed(pixel(14, 340, 20), 1.0, |model| plants::bamboo(model, 1));
        model.placed(pixel(542, 286, 6), 0.9, |model| {
            model.within(DAffine3::from_rotation_z(1.1), |model| HERO.build(model, Action::Stand))
        });
    });
    landscape.birds(400, 168, HAZE + 0);
    lettering::write(&mut landscape.unblended, 152, 26);
    landscape.finish(&[HAZE, CLIFF, PINE, PLASTER])
}

fn ending_sword() -> Canvas {
    // The sunset, and two ranks of peaks.
    let mut landscape = Landscape::new(&[DUSK + 1, DUSK + 3, DUSK + 5, DUSK + 6, DUSK + 7], 170.0);
    landscape.sun([500.0, 176.0, 46.0], APRICOT + 7, APRICOT + 6);
    landscape.peaks(
        &[[300, 104, 44], [372, 138, 40], [425, 172, 40], [585, 160, 40], [630, 112, 40]],
        [DUSK + 5, DUSK + 4],
    );
    landscape.mist(DUSK + 6, 180.0, 235.0);
    landscape.peaks(&[[330, 176, 40], [400, 206, 44], [620, 180, 44]], [DUSK + 3, DUSK + 2]);
    landscape.mist(DUSK + 4, 215.0, 280.0);

    // The cliffs round the sluice.
    landscape.add_models(|model| {
        cliff(
            model,
            &[
                [16, 44, -70, 46],
                [84, 84, -80, 40],
                [150, 110, -90, 40],
                [222, 96, -70, 34],
                [150, 150, -4, 78],
                [186, 176, 50, 26],
                [84, 166, 60, 22],
                [262, 160, -10, 28],
                [40, 160, 30, 44],
                [232, 206, 60, 30],
                [290, 240, 30, 26],
            ],
            CAVE,
            PINE,
        );
        model.placed(pixel(150, 150, 10), 1.0, |model| {
            model.on_grid();
            buildings::sluice_house(model);

            // The splintered gate.
            for (x, lean) in [(-15, -3), (-11, 4), (14, 5)] {
                model.rod(at(x, 22, 50), at(x + lean, 27, 30 + lean), 1.8, WOOD + 4);
            }

            // The flood.
            model.patch(
                [6, 12],
                |u, v| {
                    at(
                        (u - 0.5) * (32.0 + v * 50.0),
                        10.0 + v.powf(0.7) * 62.0,
                        24.0 - v * v * 190.0 * v.sqrt(),
                    )
                },
                |fragment: Fragment| falling_water(Fragment { z: fragment.z - fragment.y, ..fragment }),
            );
        });
        model.placed(pixel(228, 102, -60), 0.6, |model| plants::pine(model, 1));
    });

    // Dusk falls over them.
    landscape.dim(DUSK + 2, 0.3);
    landscape.blend(|x, y| (DUSK + 3, (y - 225.0 + fractal_noise(x / 50.0, y / 10.0, 3) * 24.0) / 80.0));

    // A pine, reeds and the hero, as silhouettes on a ridge.
    let mut near = Model::new(WIDTH, HEIGHT, 0);

    near.placed(pixel(606, 216, 0), 1.25, |model| plants::pine(model, 1));
    for clump in 0..5 {
        near.placed(pixel(400 + clump * 55, 250 - clump.min(2) * 14, 0), 0.6, |model| {
            plants::reeds(model, clump)
        })
    }
    let mut silhouettes = near.render();
    // He walks away under a straw hat, his sword on his back and his sash in the wind.
    let wanderer = polygon(&[-9, -37, 0, -43, 10, -36])
        + disc(1, -35, 3)
        + polygon(&[-3, -32, 3, -32, 5, -22, 3, -19, 7, -8, -10, -9, -4, -20, -7, -21])
        + line(&[3, -9, 6, -1, 9, -1], 2.4)
        + line(&[-4, -9, -8, -2, -6, 0], 2.4)
        + line(&[-11, -36, 8, -14], 1.4)
        + stroke(&[-3, -21, 2, -11, -22, 2, -15, -19, 2, -21, -21, 1]);
    silhouettes.fill(wanderer.moved(498, 212), INK + 1);
    landscape.blend(|x, y| {
        let ridge = 212.0 + (470.0 - x).max(0.0).powi(2) / 190.0 + fractal_noise(x / 14.0, 0.0, 2) * 3.0;
        let is_dark = y > ridge || silhouettes.get(x as i32, y as i32) != 0;
        (DUSK + 0, if is_dark { 1.0 } else { 0.0 })
    });
    landscape.mist(DUSK + 0, 255.0, 320.0);
    landscape.birds(360, 84, DUSK + 1);
    landscape.finish(&[DUSK, APRICOT, CAVE, SILVER, TILE])
}

fn ending_water() -> Canvas {
    // The dawn, and two ranks of peaks.
    let mut landscape = Landscape::new(&[HAZE + 4, HAZE + 6, APRICOT + 7, APRICOT + 6], 120.0);
    landscape.sun([128.0, 82.0, 22.0], GOLD + 7, PLASTER + 7);
    landscape.peaks(
        &[[30, 70, 44], [110, 98, 44], [200, 76, 40], [440, 66, 40], [520, 92, 44], [610, 58, 44]],
        [HAZE + 5, HAZE + 4],
    );
    landscape.mist(HAZE + 7, 90.0, 140.0);
    landscape.peaks(&[[70, 112, 50], [235, 104, 36], [410, 108, 36], [570, 110, 54]], [HAZE + 3, HAZE + 2]);
    landscape.mist(HAZE + 6, 122.0, 165.0);

    // The cliff and its red pavilion, with a waterfall to each side.
    landscape.add_models(|model| {
        cliff(
            model,
            &[
                [320, 48, -20, 40],
                [280, 88, 0, 22],
                [362, 80, 0, 22],
                [320, 112, 24, 20],
                [254, 128, 10, 18],
                [388, 124, 10, 18],
            ],
            CLIFF,
            GRASS,
        );
        little_house(model, pixel(320, 54, -2), 1, RED + 4, TILE);
        for x in [297, 344] {
            cascade(model, pixel(x, 62, 30), 9.0, 200.0);
        }
    });
    landscape.mist(HAZE + 6, 135.0, 185.0);

    // Terraced fields.
    landscape.terraces(172.0, 4.0, GRASS, 6);
    landscape.blend(|_, y| (HAZE + 6, if y > 155.0 { (205.0 - y) / 60.0 } else { 0.0 }));
    landscape.terraces(204.0, 7.0, GRASS, 5);
    landscape.terraces(256.0, 11.0, GRASS, 4);

    // A stream down each valley.
    stream(
        &mut landscape,
        &[296, 172, 4, 262, 184, 6, 268, 198, 8, 200, 216, 12, 196, 244, 17, 100, 282, 26, 60, 370, 44],
        0.0,
    );
    stream(
        &mut landscape,
        &[345, 172, 4, 384, 185, 6, 378, 200, 8, 446, 220, 12, 440, 248, 17, 540, 286, 26, 590, 370, 44],
        0.0,
    );

    // The trees and houses of the two villages.
    landscape.add_models(|model| {
        let random = &mut Random(4);
        for (x, y) in [(24, 232), (150, 200), (500, 204), (618, 232)] {
            for color in [PINE + 4, LEAF + 4, PINE + 4, MAPLE + 4, LEAF + 3] {
                let down = random.within(9) as i32;
                tree(model, pixel(x + random.within(24) as i32, y + down, down * 2), color);
            }
        }
        for (x, y, roof) in [
            (84, 218, TILE),
            (122, 232, TILE),
            (62, 246, STRAW),
            (548, 224, STRAW),
            (514, 240, STRAW),
            (584, 250, TILE),
        ] {
            little_house(model, pixel(x, y, (y - 200) * 2), 1, PLASTER + 6, roof);
        }
    });

    // Low mist.
    landscape.blend(|x, y| {
        (HAZE + 7, 0.9 - (y - 166.0 + fractal_noise(x / 50.0, y / 6.0, 7) * 14.0).abs() / 16.0)
    });
    landscape.add_models(|model| {
        // The ridge that parts the valleys, and the heights beyond each.
        for (variant, (x, y)) in (0..).zip([(10, 206), (632, 212), (44, 196), (322, 246), (596, 198)]) {
            model.placed(pixel(x, y, (y - 200) * 2), 1.0, |model| peak(model, variant % 3));
        }
        for (variant, (x, y)) in
            (0..).zip([(288, 240), (358, 238), (300, 266), (346, 270), (264, 262), (384, 260)])
        {
            model.placed(pixel(x, y, (y - 200) * 2), 1.0, |model| hill(model, variant));
        }
    });

    // Shade in the foreground, and birds.
    landscape.blend(|_, y| (PINE + 1, (y - 262.0) / 120.0));
    landscape.birds(470, 52, HAZE + 0);
    landscape.finish(&[HAZE, CLIFF, PLASTER, PINE, GRASS, RIVER, APRICOT])
}

pub fn pictures() -> Vec<(String, Canvas)> {
    vec![
        ("title".into(), title()),
        ("ending_sword".into(), ending_sword()),
        ("ending_water".into(), ending_water()),
    ]
}

//! The world map's woods and landmarks.

use glam::DVec3;

use super::plants::{NEEDLES, ROUND_LEAF};

use super::{Prop, plants};
use crate::buildings::{self, window};

use crate::model::{Model, at};
use crate::noise::Random;
use crate::palette::*;
use crate::roof::Roof;

pub const PROPS: &[Prop] = &[
    Prop { name: "grove", variants: 6, shadow_radius: 20, build: grove },
    Prop { name: "mark_village", variants: 1, shadow_radius: 0, build: village },
    Prop { name: "mark_bamboo", variants: 1, shadow_radius: 22, build: bamboo },
    Prop { name: "mark_town", variants: 1, shadow_radius: 0, build: town },
    Prop { name: "mark_temple", variants: 1, shadow_radius: 0, build: temple },
];

/// A conifer if its color is `PINE + 4`, and otherwise a round tree.
pub fn tree(model: &mut Model, root: DVec3, color: u8) {
    let random = &mut Random(root.x as i32);
    model.rod(root, root + at(0, 0, 9), 1, WOOD + 3);
    if color == PINE + 4 {
        for tier in 0..3 {
            model.foliage(
                root + at(0, 0, 8 + tier * 6),
                at(7 - tier * 2, 6 - tier * 2, 2.5),
                NEEDLES,
                color,
                random,
            );
        }
    } else {
        model.foliage(root + at(0, 0, 13), at(8, 7, 6.5), ROUND_LEAF, color, random);
    }
}

fn grove(model: &mut Model, variant: i32) {
    let kinds = [PINE + 4, PINE + 4, LEAF + 3, PINE + 4, GRASS + 5, LEAF + 3, PINE + 4, MAPLE + 4, STRAW + 4];
    for (root, &color) in [at(1, -12, 0), at(-13, 0, 0), at(13, 2, 0), at(-1, 11, 0)]
        .into_iter()
        .zip(&kinds[variant as usize..])
    {
        tree(model, root + at(variant - 2, 0, 0), color);
    }
}

/// Built at its own size, so that its tiles stay crisp.
pub fn little_house(model: &mut Model, base: DVec3, storeys: i32, wall: u8, ramp: Ramp) {
    model.placed(base, 1.0, |model| {
        model.on_grid();
        for storey in 0..storeys {
            let half = 9 - storey;
            let floor = storey * 15;

            // The walls, the door and a window.
            model.block(at(0, 0, floor), at(half, half - 2, 15), wall);
            model.block(at(0, half - 2, floor), at(2, 0.3, 8), WOOD + 1);
            model.with_axes_swapped(|model| window(model, at(0, half, floor + 4), 4, 4, WOOD));

            let reach = if storey + 1 == storeys { 1.0 } else { 0.4 };
            Roof { ramp, reach, ..Roof::new(at(half + 3, half + 1, floor + 14), 9, 5) }.build(model);
        }
    });
}

fn village(model: &mut Model, _: i32) {
    tree(model, at(-22, -24, 0), LEAF + 4);
    tree(model, at(30, -20, 0), MAPLE + 4);
    little_house(model, at(3, -36, 0), 1, PLASTER + 6, TILE);
    little_house(model, at(-20, -2, 0), 1, EARTH + 7, STRAW);
    little_house(model, at(20, 0, 0), 1, PLASTER + 6, STRAW);
}

fn bamboo(model: &mut Model, _: i32) {
    for (variant, root) in (0..).zip([at(-20, -2, 0), at(0, -16, 0), at(21, -2, 0)]) {
        model.placed(root, 0.55, |model| plants::bamboo(model, variant));
    }
    // A gateway, to tell it from any other thicket.
    for x in [-9, 9] {
        model.rod(at(x, 14, 0), at(x, 14, 20), 1.2, RED + 4);
    }
    model.placed(at(0, 14, 0), 1.0, |model| Roof::new(at(15, 6, 20), 6, 11).build(model));
}

fn town(model: &mut Model, _: i32) {
    little_house(model, at(0, -26, 0), 3, PLASTER + 6, TILE);
    little_house(model, at(-19, 0, 0), 1, PLASTER + 6, TILE);
    little_house(model, at(21, 2, 0), 2, PLASTER + 6, TILE);
    buildings::lantern(model, at(0, 12, 22));
}

fn temple(model: &mut Model, _: i32) {
    tree(model, at(-30, -8, 0), PINE + 4);
    tree(model, at(32, 6, 0), MAPLE + 4);
    little_house(model, at(14, -20, 0), 4, PLASTER + 6, TILE);
    little_house(model, at(-10, 2, 0), 2, RED + 4, TILE);
}

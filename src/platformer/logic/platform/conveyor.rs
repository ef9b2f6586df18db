//! Conveyor belts, and unseen currents. They push the hero, and are no floor.

use serde::{Deserialize, Serialize};

use crate::base::Rect;
use crate::platformer::content::rules::Wake;
use crate::platformer::content::{Key, Placement, key};
use crate::platformer::hero::Hero;
use crate::platformer::logic::Behaviour;
use crate::platformer::world::{Context, Object};

/// One piece of a belt.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Conveyor {
    area: Rect,
    speed: i32,
}

impl Conveyor {
    /// Only the left half of a piece drawn with `half_pieces` pushes.
    pub fn place(placed: &Placement, max_speed: i32, half_pieces: Key, cx: &mut Context) {
        let mut me = Object::placed(placed, cx.rules.world.loot.z, Wake::Near, &cx.level.assets);
        let speed = placed.speed.clamp(-max_speed, max_speed);
        let mut area = me.picture_area(&cx.level.assets);
        if me.sprite.images == half_pieces {
            area.right = me.px().x;
        }
        let direction = if speed < 0 { key!("belt_left") } else { key!("belt_right") };
        me.play(direction.join(frame_millis(speed)));
        cx.spawn(me, Self { area, speed });
    }
}

/// The animations of belts are named for the time that each frame lasts.
fn frame_millis(speed: i32) -> &'static str {
    match speed.abs() {
        300.. => "50",
        150.. => "100",
        75.. => "200",
        _ => "500",
    }
}

impl Behaviour for Conveyor {
    fn update(&mut self, _: &mut Object, hero: &mut Hero, _: &mut Context) {
        let lower_half = Rect { top: 0, ..hero.object.body };
        if hero.object.area(lower_half).overlaps(self.area) {
            hero.push(self.speed);
        }
    }
}

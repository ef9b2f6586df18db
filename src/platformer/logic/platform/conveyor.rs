use serde::{Deserialize, Serialize};

use crate::base::Rect;
use crate::platformer::content::rules::Wake;
use crate::platformer::content::{Key, Placement, key};
use crate::platformer::hero::Hero;
use crate::platformer::logic::Behaviour;
use crate::platformer::world::{Context, Object};

/// The least speed for each of the belt's animations.
const PACES: [(i32, &str); 4] = [(300, "50"), (150, "100"), (75, "200"), (0, "500")];

/// A piece of a belt, or an unseen current. It pushes, and is no floor.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Conveyor {
    area: Rect,
    speed: i32,
}

impl Conveyor {
    /// Only the left half of a piece drawn with `half_pieces` pushes.
    pub fn place(placed: &Placement, max_speed: i32, half_pieces: Key, cx: &mut Context) {
        let mut me = Object::placed(placed, cx.rules.world.loot.z, Wake::Near, &cx.level.assets);
        let (mut area, speed) =
            (me.area(me.picture(&cx.level.assets)), placed.speed.clamp(-max_speed, max_speed));
        if me.sprite.images == half_pieces {
            area.right = me.px().x;
        }
        let pace = PACES.iter().find(|pace| speed.abs() >= pace.0).map_or("", |pace| pace.1);
        me.play(if speed < 0 { key!("belt_left") } else { key!("belt_right") }.join(pace));
        cx.spawn(me, Self { area, speed });
    }
}

impl Behaviour for Conveyor {
    fn update(&mut self, _: &mut Object, hero: &mut Hero, _: &mut Context) {
        if hero.object.area(Rect { top: 0, ..hero.object.body }).overlaps(self.area) {
            hero.push(self.speed);
        }
    }
}

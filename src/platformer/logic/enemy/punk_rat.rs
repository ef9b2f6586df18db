use glam::{IVec2, ivec2};
use serde::{Deserialize, Serialize};

use super::Patrol;
use super::{AiContext, EnemyAction, EnemyAi};
use crate::base::Rect;
use crate::platformer::content::{Placement, key};
use crate::platformer::logic::hazard::GroundCannon;
use crate::platformer::world::{Context, Object, Strike, StrikeKind};

/// From the cannon, as its art faces.
const PERCH: IVec2 = ivec2(-8, -20);
const WALK_PX: i32 = 22;
const FIRES_WITHIN: IVec2 = ivec2(640, 240);

/// Walks along the top of a cannon, and lights it from the breech whenever the hero is in front of the muzzle.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct PunkRat {
    /// -1 or 1: the way that the cannon points.
    aim: i32,
    is_lighting: bool,
}

impl EnemyAi for PunkRat {
    fn place(&mut self, placed: &Placement, me: &mut Object, patrol: &mut Patrol, cx: &mut Context) {
        // By its real name, which its animations' names begin with.
        let images = cx.rules.names.get("ground_cannon").copied().unwrap_or(key!("ground_cannon"));
        let mut cannon = Object::new(images, me.px(), cx.rules.world.platforms.z, &cx.level.assets);
        (cannon.sprite.mirrored, cannon.wake) = (me.sprite.mirrored, me.wake);
        self.aim = cannon.oriented(IVec2::X).x;
        me.place(GroundCannon::set_down(cannon, cx) + me.oriented(PERCH));
        *patrol = Patrol::new(&Placement { limits: Rect::default(), ..placed.clone() }, me.px());
        patrol.bound(WALK_PX);
    }

    fn decide(&mut self, turn: &mut AiContext) -> EnemyAction {
        if std::mem::take(&mut self.is_lighting) {
            turn.cx.strike(Strike::by(turn.me, StrikeKind::Spark, Rect::new(-WALK_PX, 0, WALK_PX, 40), 0, 0));
            return turn.perform("RECOIL");
        }
        let is_at_breech = turn.cruise() && (turn.me.px().x - turn.patrol.home.x) * self.aim <= 0;
        self.is_lighting =
            is_at_breech && turn.hero_within(FIRES_WITHIN).is_some_and(|offset| offset.x * self.aim > 0);
        if self.is_lighting { turn.perform("STRIKE") } else { EnemyAction::Patrol }
    }

    fn wounded(&mut self, _: &Strike) {
        self.is_lighting = false;
    }
}

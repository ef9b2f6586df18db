//! The punk rat brings a cannon, walks along its top, and lights it from the breech whenever the hero is in
//! front of the muzzle.

use glam::{IVec2, ivec2};
use serde::{Deserialize, Serialize};

use super::{AiContext, EnemyAction, EnemyAi, Patrol};
use crate::base::Rect;
use crate::platformer::content::rules::StrikeKind;
use crate::platformer::content::{Placement, key};
use crate::platformer::logic::hazard::GroundCannon;
use crate::platformer::world::{Context, Object, Strike};

/// From the cannon, as its art faces.
const PERCH: IVec2 = ivec2(-8, -20);
/// To each side of the perch.
const WALK_PX: i32 = 22;
/// From the rat: where the cannon is, wherever on it he stands.
const SPARK_BOX: Rect = Rect::new(-WALK_PX, 0, WALK_PX, 40);
const FIRES_WITHIN: IVec2 = ivec2(640, 240);

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct PunkRat {
    /// The side that the cannon points to.
    aim: i32,
    is_lighting: bool,
}

impl EnemyAi for PunkRat {
    fn configure(&mut self, placed: &Placement, me: &mut Object, patrol: &mut Patrol, cx: &mut Context) {
        // The cannon needs its real name and not the alias, since its animations' names begin with that.
        let images = cx.rules.names.get("ground_cannon").copied().unwrap_or(key!("ground_cannon"));
        let mut cannon = Object::new(images, me.px(), cx.rules.world.platforms.z, &cx.level.assets);
        cannon.sprite.mirrored = me.sprite.mirrored;
        cannon.wake = me.wake;
        self.aim = cannon.oriented(IVec2::X).x;
        let cannon_at = GroundCannon::spawn(cannon, cx);

        me.place(cannon_at + me.oriented(PERCH));
        let without_limits = Placement { limits: Rect::default(), ..placed.clone() };
        *patrol = Patrol::new(&without_limits, me.px());
        patrol.limit_to(WALK_PX);
    }

    fn decide(&mut self, ai: &mut AiContext) -> EnemyAction {
        if self.is_lighting {
            self.is_lighting = false;
            ai.cx.strike(Strike::by(ai.me, StrikeKind::Spark, SPARK_BOX, 0));
            return ai.perform("RECOIL");
        }
        let is_at_an_end = ai.cruise();
        let is_at_breech = is_at_an_end && (ai.me.px().x - ai.patrol.home.x) * self.aim <= 0;
        let has_target = ai.hero_within(FIRES_WITHIN).is_some_and(|offset| offset.x * self.aim > 0);
        self.is_lighting = is_at_breech && has_target;
        if self.is_lighting { ai.perform("STRIKE") } else { EnemyAction::OneTick }
    }

    fn on_wound(&mut self, _: &Strike) {
        self.is_lighting = false;
    }
}

//! The rat throws bombs on sight, and drops them on anyone who passes below.

use serde::{Deserialize, Serialize};

use super::{AiContext, AttackHeight, EnemyAction, EnemyAi};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Rat;

impl EnemyAi for Rat {
    fn decide(&mut self, ai: &mut AiContext) -> EnemyAction {
        if ai.has_clear_shot() {
            return ai.shoot();
        }
        let bombing_reach = ai.cx.rules.world.enemy.bombing_reach;
        let hero_is_below = ai.hero_within(bombing_reach).is_some_and(|offset| offset.y > 0);
        if hero_is_below { ai.shoot_aimed(AttackHeight::Low) } else { ai.patrol() }
    }
}

//! The soldier shoots on sight, and strikes anyone too close for that. Knife throwers and archers are soldiers
//! with other tables.

use serde::{Deserialize, Serialize};

use super::{AiContext, AttackHeight, EnemyAction, EnemyAi};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Soldier;

impl EnemyAi for Soldier {
    fn decide(&mut self, ai: &mut AiContext) -> EnemyAction {
        if ai.can_reach_hero() {
            ai.melee()
        } else if ai.has_clear_shot() {
            ai.call_out();
            ai.shoot_aimed(AttackHeight::low_if(ai.hero.is_ducking()))
        } else {
            ai.chase_or_patrol()
        }
    }
}

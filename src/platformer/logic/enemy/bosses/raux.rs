use serde::{Deserialize, Serialize};

use crate::platformer::logic::enemy::Threat;
use crate::platformer::logic::enemy::{AiContext, EnemyAction, EnemyAi};
use crate::platformer::world::{Strike, StrikeKind};

const VAULT_MARGIN_PX: i32 = 20;
const LONGEST_VAULT_PX: i32 = 500;

/// A fencer who leaps away from a blow, or over it, and answers each one that lands.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Raux {
    ripostes: bool,
    is_vaulting: bool,
}

impl EnemyAi for Raux {
    const IS_BOSS: bool = true;

    fn decide(&mut self, turn: &mut AiContext) -> EnemyAction {
        self.is_vaulting = false;
        if turn.range().is_none() {
            turn.stand(0)
        } else if std::mem::take(&mut self.ripostes) || turn.can_reach() && turn.is_rested() {
            turn.melee()
        } else if turn.can_reach() {
            turn.square_up()
        } else {
            turn.approach()
        }
    }

    fn watch(&mut self, turn: &mut AiContext) {
        if self.is_vaulting {
            turn.cx.strike(Strike::by(
                turn.me,
                StrikeKind::EnemyBlow,
                turn.me.body,
                turn.rules.touch_damage,
                0,
            ));
        }
    }

    fn evade(&mut self, _: Threat, turn: &mut AiContext) -> Option<EnemyAction> {
        match turn.roll(0, 99) {
            ..10 => turn.hop_back("JUMPBACK"),
            10..20 => turn.hop("JUMP", 0, 90),
            20..50 => {
                let px = turn.room(turn.heading(), LONGEST_VAULT_PX) - VAULT_MARGIN_PX;
                self.is_vaulting = turn.range().is_some_and(|hero| px > hero + VAULT_MARGIN_PX);
                if self.is_vaulting { turn.hop("JUMP", px, 130) } else { None }
            }
            _ => None,
        }
    }

    fn wounded(&mut self, _: &Strike) {
        (self.ripostes, self.is_vaulting) = (true, false);
    }
}

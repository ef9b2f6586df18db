//! La Rauxe is a fencer who leaps away from an attack, or over it, and answers each one that lands.

use serde::{Deserialize, Serialize};

use crate::platformer::logic::enemy::{AiContext, EnemyAction, EnemyAi, NearThreat};
use crate::platformer::world::Strike;

const EVASION_PERCENT: [(Evasion, i32); 4] =
    [(Evasion::HopBack, 10), (Evasion::HopUp, 10), (Evasion::Vault, 30), (Evasion::None, 50)];
const HOP_UP_HEIGHT_PX: i32 = 90;
const LONGEST_VAULT_PX: i32 = 500;
const VAULT_HEIGHT_PX: i32 = 130;
/// He lands this far inside the end of his floor, and vaults only if that is as far beyond the hero.
const VAULT_MARGIN_PX: i32 = 20;

#[derive(Clone, Copy)]
enum Evasion {
    HopBack,
    HopUp,
    Vault,
    None,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Raux {
    /// He has been hurt, and strikes next.
    ripostes: bool,
    /// Meanwhile his whole body hurts.
    is_vaulting: bool,
}

impl EnemyAi for Raux {
    const IS_BOSS: bool = true;

    fn decide(&mut self, ai: &mut AiContext) -> EnemyAction {
        self.is_vaulting = false;
        if !ai.notices_hero() {
            return ai.idle();
        }
        if self.ripostes {
            self.ripostes = false;
            return ai.melee();
        }
        if !ai.can_reach_hero() {
            return ai.approach();
        }
        if ai.is_cooling_down() { ai.stand_ready() } else { ai.melee() }
    }

    fn every_tick(&mut self, ai: &mut AiContext) {
        if self.is_vaulting {
            ai.hurt_on_touch(ai.me.body, ai.rules.touch_damage);
        }
    }

    fn evade(&mut self, _: NearThreat, ai: &mut AiContext) -> Option<EnemyAction> {
        match ai.choose(EVASION_PERCENT) {
            Evasion::HopBack => ai.hop_back("JUMPBACK"),
            Evasion::HopUp => ai.hop("JUMP", 0, HOP_UP_HEIGHT_PX),
            Evasion::Vault => {
                let px = ai.room(ai.heading(), LONGEST_VAULT_PX) - VAULT_MARGIN_PX;
                self.is_vaulting = ai.hero_distance().is_some_and(|distance| px > distance + VAULT_MARGIN_PX);
                if self.is_vaulting { ai.hop("JUMP", px, VAULT_HEIGHT_PX) } else { None }
            }
            Evasion::None => None,
        }
    }

    fn on_wound(&mut self, _: &Strike) {
        self.ripostes = true;
        self.is_vaulting = false;
    }
}

//! The tiger guard lunges, slashes and flips. No blow can hurt him while he lunges.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::{AiContext, Defence, EnemyAction, EnemyAi, NearThreat, Patrol, use_other_images};
use crate::platformer::content::rules::StrikeKind;
use crate::platformer::content::{Placement, key};
use crate::platformer::world::{Context, Object, Strike};

/// The Smarts of a white tiger.
const WHITE: i32 = 1;
const ATTACKS_WITHIN_PX: i32 = 200;
const COOLDOWN_MS: RangeInclusive<i32> = 1250..=2000;
const ATTACK_PERCENT: [(TigerAttack, i32); 3] =
    [(TigerAttack::Lunge, 40), (TigerAttack::Slashes, 40), (TigerAttack::FlipAndSlash, 20)];
/// After the first.
const FURTHER_SLASHES: RangeInclusive<i32> = 1..=3;
const FLIP_PX: i32 = 100;
const FLIP_HEIGHT_PX: i32 = 40;

#[derive(Clone, Copy)]
enum TigerAttack {
    Lunge,
    Slashes,
    FlipAndSlash,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Tiger {
    /// He makes these before he decides anything else.
    slashes_owed: i32,
}

impl EnemyAi for Tiger {
    fn configure(&mut self, placed: &Placement, me: &mut Object, _: &mut Patrol, cx: &mut Context) {
        if placed.smarts == WHITE {
            use_other_images(me, cx);
        }
    }

    fn decide(&mut self, ai: &mut AiContext) -> EnemyAction {
        if self.slashes_owed > 0 {
            self.slashes_owed -= 1;
            return ai.melee();
        }
        if ai.hero_distance().is_none_or(|px| px > ATTACKS_WITHIN_PX) {
            return ai.chase_or_patrol();
        }
        if ai.is_cooling_down() {
            return if ai.can_reach_hero() { ai.stand_ready() } else { ai.approach() };
        }

        ai.start_cooldown(COOLDOWN_MS);
        ai.face_hero();
        match ai.choose(ATTACK_PERCENT) {
            TigerAttack::Lunge => ai.strike(key!("lunge")),
            TigerAttack::Slashes => {
                self.slashes_owed = ai.roll(FURTHER_SLASHES);
                ai.melee()
            }
            TigerAttack::FlipAndSlash => {
                self.slashes_owed = 1;
                ai.cry(key!("flip"));
                ai.hop("FRONTFLIP", FLIP_PX, FLIP_HEIGHT_PX).unwrap_or(EnemyAction::OneTick)
            }
        }
    }

    fn evade(&mut self, _: NearThreat, ai: &mut AiContext) -> Option<EnemyAction> {
        if ai.table_chance(key!("hop")) { ai.hop_back("BACKFLIP") } else { None }
    }

    fn defend(&mut self, strike: &Strike, ai: &mut AiContext) -> Defence {
        let is_lunging = matches!(ai.current, EnemyAction::Melee { blow, .. } if blow == key!("lunge"));
        if is_lunging && strike.kind == StrikeKind::Blow { Defence::Miss } else { ai.guard(strike) }
    }

    fn on_wound(&mut self, _: &Strike) {
        self.slashes_owed = 0;
    }
}

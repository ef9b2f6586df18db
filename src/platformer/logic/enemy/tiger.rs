use serde::{Deserialize, Serialize};

use super::{AiContext, Defence, EnemyAction, EnemyAi};
use super::{Patrol, Threat};
use crate::platformer::content::{Placement, key};
use crate::platformer::world::{Context, Object, Strike, StrikeKind};

const ATTACKS_WITHIN_PX: i32 = 200;
const FLIP_PX: i32 = 100;

/// Lunges, slashes and flips. Only blows and magic hurt him.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Tiger {
    slashes_owed: i32,
}

impl EnemyAi for Tiger {
    fn place(&mut self, placed: &Placement, me: &mut Object, _: &mut Patrol, cx: &mut Context) {
        if let Some(images) =
            cx.rules.enemies.get(&me.name).and_then(|rules| rules.other_images).filter(|_| placed.smarts == 1)
        {
            me.sprite.images = images;
        }
    }

    fn decide(&mut self, turn: &mut AiContext) -> EnemyAction {
        if self.slashes_owed > 0 {
            self.slashes_owed -= 1;
            return turn.melee();
        }
        if turn.range().is_none_or(|px| px > ATTACKS_WITHIN_PX) {
            return turn.roam();
        }
        if !turn.is_rested() {
            return if turn.can_reach() { turn.square_up() } else { turn.approach() };
        }
        turn.tire(1250, 2000);
        turn.face_hero();
        match turn.roll(0, 99) {
            ..40 => turn.strike(key!("lunge")),
            40..80 => {
                self.slashes_owed = turn.roll(1, 3);
                turn.melee()
            }
            _ => {
                self.slashes_owed = 1;
                turn.cry(key!("flip"));
                turn.hop("FRONTFLIP", FLIP_PX, 40).unwrap_or(EnemyAction::Patrol)
            }
        }
    }

    fn evade(&mut self, _: Threat, turn: &mut AiContext) -> Option<EnemyAction> {
        if turn.chances(key!("hop")) { turn.hop_back("BACKFLIP") } else { None }
    }

    fn defend(&mut self, strike: &Strike, turn: &mut AiContext) -> Defence {
        let is_lunging = matches!(turn.current, EnemyAction::Melee { blow, .. } if blow == key!("lunge"));
        if is_lunging && strike.source == StrikeKind::Blow { Defence::Miss } else { turn.guard(strike) }
    }

    fn wounded(&mut self, _: &Strike) {
        self.slashes_owed = 0;
    }
}

use serde::{Deserialize, Serialize};

use super::Patrol;
use super::{AiContext, Defence, EnemyAction, EnemyAi};
use crate::platformer::content::{Placement, key};
use crate::platformer::world::{Context, Object, Strike, StrikeKind};

const SHELL_FRAMES: std::ops::RangeInclusive<i32> = 800..=802;
const SHOVE_SPEED: i32 = 350;
const LONGEST_CHARGE_PX: i32 = 300;

/// Hides in its shell, and comes out to charge and snip. The bombing sort lobs from where it is.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Crab {
    act: Act,
    is_bomber: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
enum Act {
    #[default]
    Withdrawing,
    Hiding,
    Emerging,
    Charging,
    Attacking,
}

impl EnemyAi for Crab {
    fn place(&mut self, placed: &Placement, me: &mut Object, _: &mut Patrol, cx: &mut Context) {
        self.is_bomber = placed.user[0] > 0;
        if let Some(images) =
            cx.rules.enemies.get(&me.name).and_then(|rules| rules.other_images).filter(|_| self.is_bomber)
        {
            me.sprite.images = images;
        }
    }

    fn decide(&mut self, turn: &mut AiContext) -> EnemyAction {
        let next;
        (self.act, next) = match (self.act, turn.range()) {
            (Act::Withdrawing, _) => {
                if self.is_bomber {
                    turn.tire(3000, 3000)
                } else {
                    turn.tire(1000, 3000)
                }
                (Act::Hiding, EnemyAction::Patrol)
            }
            (Act::Hiding, Some(_)) if turn.is_rested() => (Act::Emerging, turn.perform("CROUCH4")),
            (Act::Hiding, _) => (Act::Hiding, turn.stand(0)),
            (Act::Emerging, Some(_)) if self.is_bomber => (Act::Attacking, turn.shoot(false)),
            (Act::Emerging, Some(px)) => {
                turn.face_hero();
                let (px, speed) =
                    ((px - turn.rules.reach.x).clamp(0, LONGEST_CHARGE_PX), turn.roll(300, 500));
                (Act::Charging, turn.stride(&turn.rules.pace, px, speed, false))
            }
            (Act::Charging, _) => (Act::Attacking, turn.melee()),
            (Act::Emerging | Act::Attacking, _) => (Act::Withdrawing, turn.perform("CROUCH1")),
        };
        next
    }

    fn defend(&mut self, strike: &Strike, turn: &mut AiContext) -> Defence {
        if !SHELL_FRAMES.contains(&turn.me.sprite.frame) || strike.source == StrikeKind::Magic {
            return Defence::Suffer(strike.damage);
        }
        turn.me.velocity.x = strike.push(turn.me) * SHOVE_SPEED;
        turn.cry(key!("shell"));
        Defence::Answer(turn.current)
    }

    fn is_liftable(&self, _: u32) -> bool {
        self.act == Act::Hiding
    }
}

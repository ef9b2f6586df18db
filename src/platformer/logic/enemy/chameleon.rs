use glam::IVec2;
use serde::{Deserialize, Serialize};

use super::{AiContext, EnemyAction, EnemyAi};
use crate::platformer::content::key;
use crate::platformer::units::Millis;

const FADE_TICKS: u32 = 28;
const FADED_FRAME: i32 = 901;
const REAPPEARS_WITHIN_PX: i32 = 300;
const BETWEEN_VANISHINGS: Millis = Millis(1000);

/// Lashes with its tongue, or fades away and is somewhere else.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Chameleon {
    act: Act,
    may_vanish_at: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
enum Act {
    #[default]
    Seen,
    Fading(u32),
    Gone,
    Appearing(u32),
}

impl Chameleon {
    fn hunt(&mut self, turn: &mut AiContext) -> EnemyAction {
        let Some(px) = turn.range() else { return turn.patrol() };
        let (roll, is_near) = (turn.roll(0, 99), turn.can_reach());
        if roll >= if is_near { 60 } else { 66 } && turn.cx.shared.clock >= self.may_vanish_at {
            self.act = Act::Fading(0);
            turn.cry(key!("vanish"));
            turn.me.hold_frame(FADED_FRAME);
            EnemyAction::Patrol
        } else if !is_near && turn.room(turn.hero.object.px().x.cmp(&turn.me.px().x) as i32, 8) > 0 {
            turn.face_hero();
            turn.stride(
                &turn.rules.pace,
                (px - turn.rules.reach.x).clamp(20, 120),
                turn.rules.pace_speed,
                false,
            )
        } else if is_near && roll < 40 && turn.is_rested() {
            turn.tire(750, 1250);
            turn.melee()
        } else {
            turn.pause(200, 400)
        }
    }
}

impl EnemyAi for Chameleon {
    fn decide(&mut self, turn: &mut AiContext) -> EnemyAction {
        self.act = match self.act {
            Act::Seen => return self.hunt(turn),
            Act::Fading(FADE_TICKS) => {
                self.act = Act::Gone;
                return EnemyAction::Wait(Millis(turn.roll(0, 1500)).ticks());
            }
            Act::Fading(ticks) => Act::Fading(ticks + 1),
            Act::Gone => {
                let [left, right] = [-1, 1].map(|side| turn.room(side, REAPPEARS_WITHIN_PX));
                let shift = turn.roll(-left, right);
                turn.me.place(turn.me.px() + IVec2::X * shift);
                turn.face_hero();
                Act::Appearing(FADE_TICKS)
            }
            Act::Appearing(0) => {
                self.may_vanish_at = turn.cx.shared.clock + BETWEEN_VANISHINGS.ticks();
                Act::Seen
            }
            Act::Appearing(ticks) => Act::Appearing(ticks - 1),
        };
        if let Act::Fading(ticks) | Act::Appearing(ticks) = self.act {
            turn.me.sprite.fade = (255 * ticks / FADE_TICKS) as u8;
        }
        EnemyAction::Patrol
    }

    fn is_elusive(&self) -> bool {
        self.act != Act::Seen
    }
}

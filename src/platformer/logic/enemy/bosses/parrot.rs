use glam::{IVec2, ivec2};
use serde::{Deserialize, Serialize};

use crate::platformer::content::{Placement, key};
use crate::platformer::logic::enemy::Patrol;
use crate::platformer::logic::enemy::seagull::{peck, swoop};
use crate::platformer::logic::enemy::{AiContext, Defence, EnemyAction, EnemyAi};
use crate::platformer::logic::{Flash, Objective};
use crate::platformer::units::Fine;
use crate::platformer::world::{ArenaSignal, Context, Object, Strike, Tally};

const HITS_TO_PERCH: u8 = 3;
const OVER_MARROW: IVec2 = ivec2(0, -85);
const BEAT_IF_NONE_PX: i32 = 300;

/// Marrow's bird. It cannot die: the third hit sends it to its perch, and the bridge shuts while it sits there.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Parrot {
    act: Act,
    hits: u8,
    attempt: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
enum Act {
    #[default]
    Cruising,
    Swooping {
        velocity: IVec2,
        down_to: i32,
    },
    Perching,
    Fetching,
}

/// Returns whether it is there.
fn fly_to(place: IVec2, speed: i32, turn: &mut AiContext) -> bool {
    let step = (Fine::from_px(place) - turn.me.position).0.clamp(IVec2::splat(-speed), IVec2::splat(speed));
    turn.me.position += Fine(step);
    turn.me.sprite.mirrored = if step.x == 0 { turn.me.sprite.mirrored } else { step.x > 0 };
    step == IVec2::ZERO
}

impl Parrot {
    fn cruise(turn: &mut AiContext) -> Act {
        let (home, speed) = (turn.patrol.home, turn.rules.pace_speed);
        fly_to(turn.me.px().with_y(home.y), speed / 2, turn);
        let has_turned = turn.cruise();
        let prey = turn
            .hero_within(turn.rules.notice)
            .filter(|offset| has_turned && offset.x * turn.heading() > 0 && offset.y > 0);
        match prey.zip(turn.rules.dash.as_ref()) {
            Some((offset, dash)) if turn.percent(75) => {
                turn.cry(key!("swoop"));
                Act::Swooping { velocity: swoop(offset, dash.speed), down_to: turn.hero.object.px().y }
            }
            _ => Act::Cruising,
        }
    }
}

impl EnemyAi for Parrot {
    fn place(&mut self, _: &Placement, _: &mut Object, patrol: &mut Patrol, _: &mut Context) {
        patrol.bound(BEAT_IF_NONE_PX);
    }

    fn decide(&mut self, turn: &mut AiContext) -> EnemyAction {
        let (is_called, speed) = (turn.cx.shared.signals.hear(ArenaSignal::Whistle), turn.rules.pace_speed);
        self.act = match self.act {
            _ if is_called => {
                self.hits = 0;
                let marrow = turn.cx.shared.boss_at.unwrap_or_default() + OVER_MARROW;
                turn.pose(&turn.rules.pace);
                if fly_to(marrow, 2 * speed, turn) {
                    turn.cx.shared.signals.send(ArenaSignal::Grasp);
                }
                Act::Fetching
            }
            _ if self.hits >= HITS_TO_PERCH || turn.range().is_none() => {
                let is_home = fly_to(turn.patrol.home, speed, turn);
                if is_home {
                    _ = turn.stand(0)
                } else {
                    turn.pose(&turn.rules.pace)
                }
                Act::Perching
            }
            Act::Swooping { velocity, down_to }
                if turn.me.px().y < down_to && turn.patrol.allows(turn.me.px().x, velocity.x) =>
            {
                turn.me.position += Fine(velocity);
                peck(turn);
                self.act
            }
            _ => Self::cruise(turn),
        };
        EnemyAction::Patrol
    }

    fn watch(&mut self, turn: &mut AiContext) {
        if turn.cx.is_new_attempt(&mut self.attempt) {
            self.hits = 0;
        }
        // The bridge stays shut until Marrow is in the air, so that there is time to get off it.
        if self.hits >= HITS_TO_PERCH
            || self.act == Act::Fetching
                && turn.cx.shared.boss_at.is_some_and(|marrow| marrow.y >= turn.patrol.home.y - OVER_MARROW.y)
        {
            turn.cx.shared.signals.send(ArenaSignal::Bridge);
        }
    }

    fn defend(&mut self, strike: &Strike, turn: &mut AiContext) -> Defence {
        (self.hits, self.act) = (self.hits + 1, Act::Cruising);
        Flash::of_hit(key!("enemy_hit"), turn.me, strike, turn.cx);
        turn.cry(key!("hit"));
        turn.memory.recovers_at = turn.cx.shared.clock + turn.rules.recovery.ticks();
        Defence::Answer(turn.perform("HIT"))
    }

    fn is_elusive(&self) -> bool {
        matches!(self.act, Act::Perching | Act::Fetching)
    }

    fn objective(&self, _: &Object, _: Tally) -> Option<Objective> {
        Some(Objective::elsewhere(8 * i32::from(HITS_TO_PERCH.saturating_sub(self.hits))))
    }
}

use glam::{IVec2, ivec2};
use serde::{Deserialize, Serialize};

use super::{AiContext, EnemyAction, EnemyAi};
use crate::platformer::content::key;
use crate::platformer::content::rules::Tactic;
use crate::platformer::logic::Projectile;
use crate::platformer::units::count_down;

const LEAP_SPEED: i32 = 720;
const LONGEST_CHASE_TICKS: u32 = 100;
const SHAKE_TICKS: u32 = 18;

/// Works through the tactics of the phase that his health has come to, and roars between phases.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Boss {
    act: Act,
    phase: usize,
    tactics_used: usize,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
enum Act {
    #[default]
    Waiting,
    Roaring,
    Pausing(u32),
    Chasing(u32),
    Pawing,
    Charging(u32),
    Stunned(u32),
    Leaping,
    Slamming,
}

impl EnemyAi for Boss {
    const IS_BOSS: bool = true;

    fn decide(&mut self, turn: &mut AiContext) -> EnemyAction {
        let (rules, finished) = (turn.rules, turn.me.animator.finished());
        let pause = Act::Pausing(rules.phases.get(self.phase).map_or(0, |phase| phase.pause.ticks()));
        let (speed, charge_ticks, stun_ticks) =
            rules.dash.as_ref().map_or((0, 0, 0), |dash| (dash.speed, dash.time.ticks(), dash.rest.ticks()));
        self.act = match self.act {
            Act::Waiting if turn.hero_within(rules.notice).is_none() => return turn.stand(0),
            Act::Waiting => roar(turn),
            Act::Roaring | Act::Slamming if finished => pause,
            Act::Pausing(mut ticks) => {
                turn.face_hero();
                turn.stand(0);
                if count_down(&mut ticks) {
                    return self.begin_next(turn, pause);
                }
                Act::Pausing(ticks)
            }
            Act::Chasing(0) => pause,
            Act::Chasing(_) if turn.hero_within(rules.reach).is_some() => {
                self.act = pause;
                return turn.melee();
            }
            Act::Chasing(ticks) => {
                turn.approach();
                Act::Chasing(ticks - 1)
            }
            Act::Pawing if finished => Act::Charging(charge_ticks),
            Act::Charging(ticks) => charge(turn, speed, ticks).unwrap_or(Act::Stunned(stun_ticks)),
            Act::Stunned(0) => pause,
            Act::Stunned(ticks) => {
                turn.pose("STUNNED");
                Act::Stunned(ticks - 1)
            }
            // A mind is asked only on the ground, so he has landed.
            Act::Leaping => slam(turn),
            waiting @ (Act::Roaring | Act::Slamming | Act::Pawing) => waiting,
        };
        EnemyAction::Patrol
    }

    fn is_guarded(&self) -> bool {
        matches!(self.act, Act::Waiting | Act::Roaring)
    }
}

impl Boss {
    fn begin_next(&mut self, turn: &mut AiContext, pause: Act) -> EnemyAction {
        let phases = &turn.rules.phases;
        if phases
            .get(self.phase + 1)
            .is_some_and(|next| 100 * turn.health.now <= next.from_percent * turn.health.full)
        {
            (self.phase, self.tactics_used, self.act) = (self.phase + 1, 0, roar(turn));
            return EnemyAction::Patrol;
        }
        let tactics = phases.get(self.phase).map_or(&[][..], |phase| &phase.tactics);
        let tactic = tactics.get(self.tactics_used % tactics.len().max(1));
        self.tactics_used += 1;
        self.act = match tactic {
            None | Some(Tactic::Strike) => Act::Chasing(LONGEST_CHASE_TICKS),
            Some(Tactic::Charge) => {
                turn.pose("WARN");
                Act::Pawing
            }
            Some(Tactic::Shoot) => {
                self.act = pause;
                return turn.shoot(false);
            }
            Some(Tactic::Slam) => {
                let reach = (turn.hero.object.px().x - turn.me.px().x).clamp(-300, 300);
                turn.me.velocity = ivec2(reach * turn.cx.rules.world.gravity / (2 * LEAP_SPEED), -LEAP_SPEED);
                turn.pose("LEAP");
                Act::Leaping
            }
        };
        EnemyAction::Patrol
    }
}

fn roar(turn: &mut AiContext) -> Act {
    turn.face_hero();
    turn.pose("ROAR");
    (turn.cx.shared.boss, turn.cx.shared.camera.shake_ticks) = (Some(turn.health), 2 * SHAKE_TICKS);
    Act::Roaring
}

/// `None` once he has run into a wall, or out of floor or breath.
fn charge(turn: &mut AiContext, speed: i32, ticks: u32) -> Option<Act> {
    let (heading, terrain) = (turn.heading(), turn.cx.terrain);
    turn.pose("CHARGE");
    if ticks > 0
        && turn.patrol.allows(turn.me.px().x, heading)
        && turn.me.has_floor_at(heading, terrain)
        && !turn.me.slide(heading * speed, terrain)
    {
        return Some(Act::Charging(ticks - 1));
    }
    jolt(turn);
    turn.cx.sound_at(key!("boss_slam"), turn.me.px());
    None
}

/// Sends his low shot along the floor, both ways.
fn slam(turn: &mut AiContext) -> Act {
    turn.me.velocity = IVec2::ZERO;
    turn.pose("SLAM");
    jolt(turn);
    if let Some(wave) = &turn.rules.low_shot {
        for _ in 0..2 {
            Projectile::launch(wave.projectile, turn.me, wave.muzzle, None, turn.cx);
            turn.me.sprite.mirrored ^= true;
        }
    }
    Act::Slamming
}

fn jolt(turn: &mut AiContext) {
    turn.cx.shared.camera.shake_ticks = SHAKE_TICKS;
    turn.cx.effect(key!("rubble"), turn.me.feet());
    turn.cx.rumble(70, SHAKE_TICKS as u16);
}

//! A boss for games of one's own, whom the tables describe in full. He works through the tactics of the phase
//! that his health has come to, and roars between phases.

use glam::{IVec2, ivec2};
use serde::{Deserialize, Serialize};

use super::{AiContext, EnemyAction, EnemyAi};
use crate::platformer::content::key;
use crate::platformer::content::rules::Tactic;
use crate::platformer::logic::Projectile;
use crate::platformer::units::count_down;
use crate::platformer::world::Rumble;

const SLAM_TAKE_OFF_SPEED: i32 = 720;
const LONGEST_SLAM_PX: i32 = 300;
const LONGEST_CHASE_TICKS: u32 = 100;
const ROAR_SHAKE_TICKS: u32 = 36;
const IMPACT_SHAKE_TICKS: u32 = 18;
const IMPACT_RUMBLE: Rumble = Rumble { percent: 70, ticks: IMPACT_SHAKE_TICKS as u16 };

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Boss {
    #[serde(rename = "act")]
    state: BossState,
    phase: usize,
    /// In this phase.
    tactics_used: usize,
}

/// Each number is the ticks that are left.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
enum BossState {
    /// The hero has yet to come near.
    #[default]
    Waiting,
    Roaring,
    Pausing(u32),
    Chasing(u32),
    /// He warns of a charge.
    Pawing,
    Charging(u32),
    Stunned(u32),
    Leaping,
    Slamming,
}

impl EnemyAi for Boss {
    const IS_BOSS: bool = true;

    fn decide(&mut self, ai: &mut AiContext) -> EnemyAction {
        let animation_is_over = ai.me.animator.finished();
        self.state = match self.state {
            BossState::Waiting if !ai.notices_hero() => return ai.idle(),
            BossState::Waiting => roar(ai),
            BossState::Roaring | BossState::Slamming if animation_is_over => self.pause(ai),
            BossState::Pausing(mut ticks) => {
                ai.face_hero();
                ai.idle();
                if count_down(&mut ticks) {
                    return self.begin_next_tactic(ai);
                }
                BossState::Pausing(ticks)
            }
            BossState::Chasing(0) | BossState::Stunned(0) => self.pause(ai),
            BossState::Chasing(_) if ai.can_reach_hero() => {
                self.state = self.pause(ai);
                return ai.melee();
            }
            BossState::Chasing(ticks) => {
                ai.approach();
                BossState::Chasing(ticks - 1)
            }
            BossState::Pawing if animation_is_over => {
                BossState::Charging(ai.rules.dash.as_ref().map_or(0, |dash| dash.time.ticks()))
            }
            BossState::Charging(ticks) => charge(ai, ticks),
            BossState::Stunned(ticks) => {
                ai.keep_playing("STUNNED");
                BossState::Stunned(ticks - 1)
            }
            // An AI is asked only on the ground, so he has landed.
            BossState::Leaping => slam(ai),
            unchanged @ (BossState::Roaring | BossState::Slamming | BossState::Pawing) => unchanged,
        };
        EnemyAction::OneTick
    }

    fn is_parrying(&self) -> bool {
        matches!(self.state, BossState::Waiting | BossState::Roaring)
    }
}

impl Boss {
    /// The state between two tactics.
    fn pause(&self, ai: &AiContext) -> BossState {
        BossState::Pausing(ai.rules.phases.get(self.phase).map_or(0, |phase| phase.pause.ticks()))
    }

    fn begin_next_tactic(&mut self, ai: &mut AiContext) -> EnemyAction {
        if let Some(next_phase) = ai.rules.phases.get(self.phase + 1)
            && 100 * ai.health.now <= next_phase.from_percent * ai.health.full
        {
            self.phase += 1;
            self.tactics_used = 0;
            self.state = roar(ai);
            return EnemyAction::OneTick;
        }

        let tactics = ai.rules.phases.get(self.phase).map_or(&[][..], |phase| &phase.tactics);
        let tactic = tactics.get(self.tactics_used % tactics.len().max(1));
        self.tactics_used += 1;
        self.state = match tactic {
            None | Some(Tactic::Strike) => BossState::Chasing(LONGEST_CHASE_TICKS),
            Some(Tactic::Charge) => {
                ai.keep_playing("WARN");
                BossState::Pawing
            }
            Some(Tactic::Shoot) => {
                self.state = self.pause(ai);
                return ai.shoot();
            }
            Some(Tactic::Slam) => leap_at_hero(ai),
        };
        EnemyAction::OneTick
    }
}

/// The first roar brings up his health bar.
fn roar(ai: &mut AiContext) -> BossState {
    ai.face_hero();
    ai.keep_playing("ROAR");
    ai.cx.shared.boss = Some(ai.health);
    ai.cx.shared.camera.shake_ticks = ROAR_SHAKE_TICKS;
    BossState::Roaring
}

/// He is stunned once he runs into a wall, or out of floor or time.
fn charge(ai: &mut AiContext, ticks_left: u32) -> BossState {
    let dash = ai.rules.dash.as_ref();
    let speed = dash.map_or(0, |dash| dash.speed);
    let heading = ai.heading();
    ai.keep_playing("CHARGE");
    let goes_on = ticks_left > 0
        && ai.patrol.allows(ai.me.px().x, heading)
        && ai.me.has_floor_at(heading, ai.cx.terrain)
        && !ai.me.move_sideways(heading * speed, ai.cx.terrain);
    if goes_on {
        return BossState::Charging(ticks_left - 1);
    }
    show_impact(ai);
    ai.cx.sound_at(key!("boss_slam"), ai.me.px());
    BossState::Stunned(dash.map_or(0, |dash| dash.rest.ticks()))
}

fn leap_at_hero(ai: &mut AiContext) -> BossState {
    let across_px = (ai.hero.object.px().x - ai.me.px().x).clamp(-LONGEST_SLAM_PX, LONGEST_SLAM_PX);
    // He is in the air for 2 v / g seconds.
    let speed_across = across_px * ai.cx.rules.world.gravity / (2 * SLAM_TAKE_OFF_SPEED);
    ai.me.velocity = ivec2(speed_across, -SLAM_TAKE_OFF_SPEED);
    ai.keep_playing("LEAP");
    BossState::Leaping
}

/// Sends his low shot along the floor, both ways.
fn slam(ai: &mut AiContext) -> BossState {
    ai.me.velocity = IVec2::ZERO;
    ai.keep_playing("SLAM");
    show_impact(ai);
    if let Some(wave) = &ai.rules.low_shot {
        for _ in 0..2 {
            Projectile::launch(wave.projectile, ai.me, wave.muzzle, None, ai.cx);
            ai.turn_round();
        }
    }
    BossState::Slamming
}

fn show_impact(ai: &mut AiContext) {
    ai.cx.shared.camera.shake_ticks = IMPACT_SHAKE_TICKS;
    ai.cx.effect(key!("rubble"), ai.me.feet());
    ai.cx.rumble(IMPACT_RUMBLE);
}

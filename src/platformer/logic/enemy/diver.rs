use glam::{IVec2, ivec2};
use serde::{Deserialize, Serialize};

use super::{AiContext, EnemyAction, EnemyAi};
use crate::platformer::content::Attribute;
use crate::platformer::content::rules::Element;
use crate::platformer::units::{Fine, count_down};

/// A bird or a fish. It cruises its beat, rears up as a warning, and dashes at where the hero then is.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Diver {
    /// With the ticks until it may attack.
    Cruising(u32),
    Warning,
    Dashing {
        velocity: IVec2,
        ticks: u32,
    },
}

impl Default for Diver {
    fn default() -> Self {
        Self::Cruising(0)
    }
}

impl EnemyAi for Diver {
    fn decide(&mut self, turn: &mut AiContext) -> EnemyAction {
        let Some(dash) = &turn.rules.dash else { return turn.stand(0) };
        match self {
            Self::Cruising(rest) => {
                let prey = turn
                    .hero_within(turn.rules.notice)
                    .filter(|&offset| is_its_element(turn, turn.me.px() + offset));
                if count_down(rest) && prey.is_some() {
                    turn.face_hero();
                    turn.pose("WARN");
                    *self = Self::Warning;
                } else {
                    cruise(turn);
                }
            }
            Self::Warning if turn.me.animator.finished() => {
                let aim =
                    (turn.hero.object.px() - turn.me.px()).clamp(IVec2::splat(-1000), IVec2::splat(1000));
                turn.face_hero();
                turn.pose("DIVE");
                *self = Self::Dashing {
                    velocity: aim * dash.speed / aim.length_squared().isqrt().max(1),
                    ticks: dash.time.ticks(),
                };
            }
            // A flinch has cut the warning short.
            Self::Warning => turn.pose("WARN"),
            Self::Dashing { velocity, ticks } => {
                if count_down(ticks) || !glide(turn, *velocity) {
                    *self = Self::Cruising(dash.rest.ticks());
                }
            }
        }
        EnemyAction::Patrol
    }
}

/// To and fro, and back to the height at which it was placed.
fn cruise(turn: &mut AiContext) {
    let (speed, heading) = (turn.rules.pace_speed, turn.heading());
    glide(turn, ivec2(0, (Fine::from_px(turn.patrol.home) - turn.me.position).0.y.clamp(-speed, speed)));
    if !turn.patrol.allows(turn.me.px().x, heading) || !glide(turn, ivec2(heading * speed, 0)) {
        turn.me.sprite.mirrored ^= turn.patrol.allows(turn.me.px().x, -heading);
    }
    turn.pose(&turn.rules.pace);
}

/// Returns whether it could move, with its leading edge still in its element.
fn glide(turn: &mut AiContext, velocity: IVec2) -> bool {
    let edge = (turn.me.position + Fine(velocity)).px() + velocity.signum() * turn.me.body.max();
    let is_free = is_its_element(turn, edge);
    if is_free {
        turn.me.position += Fine(velocity);
    }
    is_free
}

fn is_its_element(turn: &AiContext, point: IVec2) -> bool {
    match turn.cx.terrain.at(point) {
        Attribute::Water => turn.rules.element == Element::Water,
        Attribute::Solid => false,
        _ => turn.rules.element != Element::Water && point.x >= 0 && point.x < turn.cx.terrain.size().x,
    }
}

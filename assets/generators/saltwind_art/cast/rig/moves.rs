//! Motions that suit any body.

use glam::{Vec2, vec2};

use super::set::Step;
use super::shape::heading;
use super::{AnimationSet, Face, Pose};

/// One frame for each cue, evenly spaced around a cycle. `motion` is given the point on a unit circle.
pub fn cycle(base: Pose, cues: &[&'static str], motion: impl Fn(Pose, Vec2) -> Pose) -> Vec<Step> {
    let mut steps = Vec::new();
    for (number, &cue) in cues.iter().enumerate() {
        let phase = 360.0 * number as f32 / cues.len() as f32;
        steps.push((motion(Pose { phase, ..base }, heading(phase)), cue));
    }
    steps
}

/// The hips sink by `depth`, and the hands follow late.
pub fn breathe(base: Pose, cues: &[&'static str], depth: f32) -> Vec<Step> {
    cycle(base, cues, |pose, turn| Pose {
        shift: pose.shift + Vec2::Y * depth * (0.51 - turn.x / 2.0),
        hands: pose.hands.map(|hand| hand - Vec2::Y * depth * 0.6 * turn.y),
        ..pose
    })
}

pub struct Gait {
    /// How far a foot reaches ahead, in pixels like the rest.
    pub stride: f32,
    /// How high a foot is raised.
    pub lift: f32,
    /// How far the hips rise and sink.
    pub bounce: f32,
    pub arm_swing: f32,
}

impl Gait {
    /// Two paces, starting as the near foot lands.
    pub fn steps(&self, base: Pose, cues: &[&'static str]) -> Vec<Step> {
        cycle(base, cues, |mut pose, turn| {
            for (side, turn) in [turn, -turn].into_iter().enumerate() {
                let raised = (-turn.y).max(0.0);
                pose.feet[side] = vec2(pose.feet[side].x * 0.4 + turn.x * self.stride, -raised * self.lift);
                pose.toes[side] = raised * (12.0 - 35.0 * turn.x);
                pose.hands[side].x -= turn.x * self.arm_swing;
            }
            pose.shift.y += self.bounce * heading(pose.phase * 2.0).y;
            Pose { aim: pose.aim + 4.0 * turn.y, ..pose }
        })
    }
}

/// A knocked-out body turns once head over heels.
pub fn tumble(base: Pose) -> Vec<Step> {
    cycle(base.face(Face::Out), &["70ms"; 8], |pose, _| Pose { spin: -pose.phase - 45.0, ..pose })
}

/// Adds an enemy's `hit` and `dying`, given its pose at rest and as a blow lands.
pub fn add_hit_and_dying(set: &mut AnimationSet, rest: Pose, struck: Pose) {
    let recover = |share: f32| Pose {
        shift: struck.shift.lerp(rest.shift, share),
        lean: struck.lean * (1.0 - share),
        head_tilt: struck.head_tilt * (1.0 - share),
        aim: struck.aim + (rest.aim - struck.aim) * share,
        hands: [0, 1].map(|side| struck.hands[side].lerp(rest.hands[side], share)),
        phase: 240.0 * share,
        ..rest.face(Face::Hurt)
    };
    let reel = [(struck.face(Face::Alarm), "70ms"), (struck.face(Face::Hurt).phase(90), "100ms")];
    set.once(
        "hit",
        reel.into_iter().chain([(recover(0.4), "70ms"), (recover(0.8).face(Face::Blink), "60ms")]),
    );
    set.repeat("dying", tumble(Pose { shift: rest.shift, ..struck }));
}

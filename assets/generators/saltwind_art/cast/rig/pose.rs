//! A pose, and the joints that it gives to a body of some build.

use glam::{Vec2, ivec2, vec2};

use super::shape::{Shape, crescent, heading, tube};
use super::{Face, Pen, Tone};
use crate::palette::SPRAY;

/// What a character has in hand.
#[derive(Clone, Copy, PartialEq)]
pub enum Held {
    Nothing,
    Weapon,
    Missile,
    /// A fuse or a charge that has been lit.
    Fire,
    /// A ladder. Whoever holds it is seen from behind.
    Ladder,
}

/// The streak that a weapon leaves, along an ellipse.
#[derive(Clone, Copy, PartialEq)]
pub struct Smear {
    centre: Vec2,
    radii: Vec2,
    angles: [f32; 2],
    width: f32,
}

impl Smear {
    pub fn draw(&self, pen: &mut Pen) {
        for (share, shade) in [(1.0, 4), (0.75, 6), (0.45, 7)] {
            pen.flat(crescent(self.centre, self.radii, self.angles, self.width * share), Tone(SPRAY, shade));
        }
    }
}

/// The index of the near side in a pair of limbs or eyes.
pub const NEAR: usize = 0;
/// The index of the far side.
pub const FAR: usize = 1;

/// One frame of a character. Pairs hold the near side, then the far one.
#[derive(Clone, Copy, PartialEq)]
pub struct Pose {
    /// From where the hips are at rest.
    pub shift: Vec2,
    /// The torso's tilt forward, in degrees.
    pub lean: f32,
    /// The head's tilt forward, in degrees.
    pub head_tilt: f32,
    /// The torso's length, as a share of its length at rest.
    pub stretch: f32,
    /// Turns the whole figure about the cell's centre, in degrees.
    pub spin: f32,
    /// From the ground under the cell's centre.
    pub feet: [Vec2; 2],
    /// How far the toes point down, in degrees.
    pub toes: [f32; 2],
    /// From the shoulders.
    pub hands: [Vec2; 2],
    pub held: Held,
    /// Where the weapon points, in degrees.
    pub aim: f32,
    /// How far tails and cloth are lifted, in degrees.
    pub wind: f32,
    /// Where their ripple is in its cycle, in degrees.
    pub phase: f32,
    pub face: Face,
    pub smear: Option<Smear>,
}

const fn point(x: i32, y: i32) -> Vec2 {
    vec2(x as f32, y as f32)
}

impl Pose {
    pub const REST: Self = Self {
        shift: Vec2::ZERO,
        lean: 0.0,
        head_tilt: 0.0,
        stretch: 1.0,
        spin: 0.0,
        feet: [Vec2::ZERO; 2],
        toes: [0.0; 2],
        hands: [Vec2::ZERO; 2],
        held: Held::Weapon,
        aim: 0.0,
        wind: 0.0,
        phase: 0.0,
        face: Face::Calm,
        smear: None,
    };

    /// Shifts the hips and tilts the torso.
    pub const fn body(self, x: i32, y: i32, lean: i32) -> Self {
        Self { shift: point(x, y), lean: lean as f32, ..self }
    }

    pub const fn head_tilt(self, degrees: i32) -> Self {
        Self { head_tilt: degrees as f32, ..self }
    }

    pub const fn stretch(self, percent: i32) -> Self {
        Self { stretch: percent as f32 / 100.0, ..self }
    }

    pub const fn spin(self, degrees: i32) -> Self {
        Self { spin: degrees as f32, ..self }
    }

    /// Each is x, y and how far the toe points down.
    pub const fn feet(self, near: [i32; 3], far: [i32; 3]) -> Self {
        let feet = [point(near[0], near[1]), point(far[0], far[1])];
        Self { feet, toes: [near[2] as f32, far[2] as f32], ..self }
    }

    pub const fn hands(self, near: [i32; 2], far: [i32; 2]) -> Self {
        Self { hands: [point(near[0], near[1]), point(far[0], far[1])], ..self }
    }

    pub const fn hold(self, held: Held) -> Self {
        Self { held, ..self }
    }

    pub const fn aim(self, degrees: i32) -> Self {
        Self { aim: degrees as f32, ..self }
    }

    pub const fn wind(self, degrees: i32) -> Self {
        Self { wind: degrees as f32, ..self }
    }

    pub const fn phase(self, degrees: i32) -> Self {
        Self { phase: degrees as f32, ..self }
    }

    pub const fn face(self, face: Face) -> Self {
        Self { face, ..self }
    }

    /// Adds a streak along an ellipse, between two angles in degrees.
    pub fn smear(self, [x, y, half_width, half_height]: [i32; 4], from: i32, to: i32, width: i32) -> Self {
        let centre = point(x, y);
        let radii = point(half_width, half_height);
        let angles = ivec2(from, to).as_vec2().to_array();
        Self { smear: Some(Smear { centre, radii, angles, width: width as f32 }), ..self }
    }

    /// From -1 to 1, for a point that follows the root of a tail by `lag` degrees of its cycle.
    pub fn ripple(&self, lag: f32) -> f32 {
        heading(self.phase - lag).y
    }

    /// A torso keeps some of its bulk as it stretches.
    pub fn torso_scale(&self) -> Vec2 {
        vec2(self.stretch.powf(-0.4), self.stretch)
    }
}

/// An arm or a leg.
#[derive(Clone, Copy)]
pub struct Limb {
    /// The shoulder or hip.
    pub root: Vec2,
    /// The elbow or knee.
    pub joint: Vec2,
    /// The hand or ankle.
    pub tip: Vec2,
}

impl Limb {
    /// Two bones of one length, which stretch to a tip beyond their reach. `side` is 1 or -1.
    pub fn reach(root: Vec2, tip: Vec2, bone: f32, side: f32) -> Self {
        let half = (tip - root) / 2.0;
        let bend = (bone * bone - half.length_squared()).max(0.0).sqrt();
        let joint = root + half + half.normalize_or_zero().perp() * bend * side;
        Self { root, joint, tip }
    }

    /// The point this far back from the tip.
    pub fn before_tip(self, distance: f32) -> Vec2 {
        self.tip.move_towards(self.joint, distance)
    }

    /// The heading of the lower bone.
    pub fn angle(self) -> f32 {
        (self.tip - self.joint).to_angle().to_degrees()
    }

    pub fn shape(self, radii: [f32; 3]) -> Shape {
        tube(&[self.root, self.joint, self.tip], &radii)
    }
}

/// A body's measures in pixels.
pub struct Proportions {
    /// Below the cell's centre, as is the ankle.
    pub hip_height: f32,
    pub ankle_height: f32,
    /// From between the hips, as are the shoulders.
    pub neck: Vec2,
    pub shoulders: [Vec2; 2],
    pub hip_spread: f32,
    pub arm_bone: f32,
    pub leg_bone: f32,
    pub foot_length: f32,
}

pub struct Joints {
    pub hip: Vec2,
    pub neck: Vec2,
    pub arms: [Limb; 2],
    pub legs: [Limb; 2],
}

impl Proportions {
    pub fn joints(&self, pose: &Pose) -> Joints {
        let hip = (vec2(0.0, self.hip_height) + pose.shift).round();
        let on_torso = |point: Vec2| hip + heading(pose.lean).rotate(point * pose.torso_scale());
        let arms = [0, 1].map(|side| {
            let shoulder = on_torso(self.shoulders[side]);
            let hand = pose.hands[side];
            // The shoulder follows a long reach.
            Limb::reach(shoulder + hand * 0.12, (shoulder + hand).round(), self.arm_bone, 1.0)
        });
        let legs = [0, 1].map(|side| {
            let root = hip + Vec2::X * [-self.hip_spread, self.hip_spread][side];
            // A pointed toe lifts the ankle rather than sink into the ground.
            let tiptoe = self.foot_length * heading(pose.toes[side]).y.max(0.0);
            let ankle = vec2(pose.feet[side].x, self.ankle_height + pose.feet[side].y.min(-tiptoe));
            Limb::reach(root, ankle.round(), self.leg_bone, -1.0)
        });
        Joints { hip, neck: on_torso(self.neck), arms, legs }
    }
}

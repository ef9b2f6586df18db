//! The centre of the view. It is part of the rules, because it decides which objects are awake.

use glam::IVec2;
use serde::{Deserialize, Serialize};

use crate::platformer::content::rules::{CameraRules, WorldRules};
use crate::platformer::units::{FINE, Fine};

const PAN_SPEED: i32 = 400;
/// On each tick it goes one part in this many of the way: sideways to a boss, and to the height of a landing.
const LEAN_EASING: i32 = 24;
const LANDING_EASING: i32 = 8;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Camera {
    pub position: Fine,
    pub previous: Fine,
    /// How far it has panned up or down from the hero, in fine units.
    look: i32,
    /// And how far sideways, to keep a boss in view.
    lean: i32,
    pub shake_ticks: u32,
    /// A place that it pans to, and leaves the hero for.
    pub focus: Option<IVec2>,
}

impl Camera {
    pub fn on(hero: Fine, rules: &WorldRules) -> Self {
        let position = hero + Fine::from_px(rules.camera.offset);
        Self { position, previous: position, ..Self::default() }
    }

    /// Sends it towards a place, and returns whether it is there.
    pub fn pan_to(&mut self, place: IVec2) -> bool {
        self.focus = Some(place);
        self.position == Fine::from_px(place)
    }

    /// Eases towards the middle between the hero and a boss who is this far from him.
    pub fn lean_towards(&mut self, boss: Option<IVec2>, rules: &WorldRules) {
        let most = rules.half_wide_view.x / 3;
        let near = rules.half_wide_view * IVec2::new(2, 1);
        let wanted = match boss {
            Some(offset) if offset.abs().cmplt(near).all() => (offset.x / 2).clamp(-most, most),
            _ => 0,
        };
        self.lean += ((wanted * FINE - self.lean) / LEAN_EASING).clamp(-PAN_SPEED, PAN_SPEED);
    }

    /// `gaze` is `UP`, `DOWN` or 0.
    pub fn follow(&mut self, hero: Fine, is_airborne: bool, gaze: i32, world: &WorldRules) {
        let rules = &world.camera;
        let look_speed = if gaze == 0 { rules.ground_speed } else { rules.look_speed };
        self.look += (gaze * rules.look_px * FINE - self.look).clamp(-look_speed, look_speed);
        self.shake_ticks = self.shake_ticks.saturating_sub(1);
        if let Some(focus) = self.focus {
            return self.move_by((Fine::from_px(focus) - self.position).0, PAN_SPEED);
        }

        let goal = hero + Fine::from_px(rules.offset) + Fine(IVec2::new(self.lean, self.look));
        let mut gap = (goal - self.position).0;
        if gap.abs().max_element() > rules.snap_px * FINE {
            *self = Self::on(hero, world);
            return;
        }
        gap.y = vertical_step(gap.y, is_airborne, rules);
        self.move_by(gap, if is_airborne { rules.air_speed } else { rules.ground_speed });
    }

    fn move_by(&mut self, step: IVec2, max_speed: i32) {
        self.position += Fine(step.clamp(IVec2::splat(-max_speed), IVec2::splat(max_speed)));
    }
}

/// A camera with slack lets a jump go by, and eases to the height at which the hero lands.
fn vertical_step(gap: i32, is_airborne: bool, rules: &CameraRules) -> i32 {
    let slack = rules.slack_px * FINE;
    if slack <= 0 {
        gap
    } else if is_airborne {
        gap - gap.clamp(-slack, slack)
    } else {
        gap / LANDING_EASING + gap.signum()
    }
}

use glam::IVec2;
use serde::{Deserialize, Serialize};

use crate::platformer::content::rules::WorldRules;
use crate::platformer::units::{FINE, Fine};

/// The centre of the view. It is part of the rules, because it decides which objects are awake.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Camera {
    pub position: Fine,
    pub previous: Fine,
    /// How far it has panned up or down from the hero, in fine units.
    look: i32,
    pub shake_ticks: u32,
}

impl Camera {
    pub fn on(hero: Fine, rules: &WorldRules) -> Self {
        let position = hero + Fine::from_px(rules.camera.offset);
        Self { position, previous: position, ..Self::default() }
    }

    /// `gaze` is -1 for up, 1 for down and 0 for neither.
    pub fn follow(&mut self, hero: Fine, airborne: bool, gaze: i32, rules: &WorldRules) {
        let (world, rules) = (rules, &rules.camera);
        let pan_speed = if gaze == 0 { rules.ground_speed } else { rules.look_speed };
        self.look += (gaze * rules.look_px * FINE - self.look).clamp(-pan_speed, pan_speed);
        self.shake_ticks = self.shake_ticks.saturating_sub(1);

        let mut gap = (hero + Fine::from_px(rules.offset) - self.position).0 + IVec2::Y * self.look;
        if gap.abs().max_element() > rules.snap_px * FINE {
            *self = Self::on(hero, world);
            return;
        }
        if rules.slack_px > 0 {
            // It lets a jump go by, and eases to the height at which he lands.
            let beyond = gap.y - gap.y.clamp(-rules.slack_px * FINE, rules.slack_px * FINE);
            gap.y = if airborne { beyond } else { gap.y / 8 + gap.y.signum() };
        }
        let speed = IVec2::splat(if airborne { rules.air_speed } else { rules.ground_speed });
        self.position += Fine(gap.clamp(-speed, speed));
    }
}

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
    pub fn at(position: Fine) -> Self {
        Self { position, previous: position, ..Self::default() }
    }

    /// `gaze` is -1 for up, 1 for down and 0 for neither.
    pub fn follow(&mut self, hero: Fine, airborne: bool, gaze: i32, rules: &WorldRules) {
        let rules = &rules.camera;
        let pan_speed = if gaze == 0 { rules.ground_speed } else { rules.look_speed };
        self.look += (gaze * rules.look_px * FINE - self.look).clamp(-pan_speed, pan_speed);
        self.shake_ticks = self.shake_ticks.saturating_sub(1);

        let gap = (hero - self.position).0 + IVec2::Y * self.look;
        if gap.abs().max_element() > rules.snap_px * FINE {
            *self = Self::at(hero);
            return;
        }
        let speed = IVec2::splat(if airborne { rules.air_speed } else { rules.ground_speed });
        self.position += Fine(gap.clamp(-speed, speed));
    }
}

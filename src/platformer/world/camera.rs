use glam::IVec2;
use serde::{Deserialize, Serialize};

use crate::platformer::content::rules::WorldRules;
use crate::platformer::units::{FINE, Fine};

const PAN_SPEED: i32 = 400;
const LEAN_EASING: i32 = 24;

/// The centre of the view. It is part of the rules, because it decides which objects are awake.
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
        let is_near = |offset: &IVec2| offset.abs().cmplt(rules.half_wide_view * IVec2::new(2, 1)).all();
        let wanted = boss.filter(is_near).map_or(0, |offset| (offset.x / 2).clamp(-most, most));
        self.lean += ((wanted * FINE - self.lean) / LEAN_EASING).clamp(-PAN_SPEED, PAN_SPEED);
    }

    /// `gaze` is -1 for up, 1 for down and 0 for neither.
    pub fn follow(&mut self, hero: Fine, airborne: bool, gaze: i32, rules: &WorldRules) {
        let (world, rules) = (rules, &rules.camera);
        let pan_speed = if gaze == 0 { rules.ground_speed } else { rules.look_speed };
        self.look += (gaze * rules.look_px * FINE - self.look).clamp(-pan_speed, pan_speed);
        self.shake_ticks = self.shake_ticks.saturating_sub(1);

        if let Some(focus) = self.focus {
            let speed = IVec2::splat(PAN_SPEED);
            self.position += Fine((Fine::from_px(focus) - self.position).0.clamp(-speed, speed));
            return;
        }
        let mut gap =
            (hero + Fine::from_px(rules.offset) - self.position).0 + IVec2::new(self.lean, self.look);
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

//! A light that burns for as long as its bearer is there.

use glam::{I16Vec2, Vec2};
use serde::Deserialize;

use super::{Bounded, Color, Moment, Percent, read_as_table};
use crate::draw::Light;

/// In game pixels.
pub(super) type Radius = Bounded<1, { Light::MAX_RADIUS as i32 }>;
/// In percent. At 100, a white light alone shows the colours at its centre as painted.
pub(super) type Intensity = Bounded<0, 800>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(remote = "Self", default, deny_unknown_fields)]
pub struct LightSource {
    pub color: Color,
    pub radius: Radius,
    pub intensity: Intensity,
    /// How much of its strength it may lose as it wavers.
    pub flicker: Percent,
    /// From its bearer, in game pixels.
    pub offset: I16Vec2,
    /// Whether walls block it.
    pub shadows: bool,
}
read_as_table!(LightSource);

impl Default for LightSource {
    fn default() -> Self {
        Self {
            color: Color::default(),
            radius: Bounded::of::<128>(),
            intensity: Bounded::of::<100>(),
            flicker: Percent::default(),
            offset: I16Vec2::ZERO,
            shadows: true,
        }
    }
}

impl LightSource {
    /// Its light, for a bearer at `position`. Lights with different seeds waver apart.
    pub fn at(&self, position: Vec2, moment: Moment, seed: u32) -> Light {
        let light = self.steady_at(position);
        if moment.is_calm {
            // As bright as it would be on average.
            light.intensity(1.0 - self.flicker.share() / 2.0)
        } else {
            light.flicker(self.flicker.share(), moment.ticks, seed)
        }
    }

    pub(super) fn steady_at(&self, position: Vec2) -> Light {
        let light = Light::new(position + self.offset.as_vec2(), self.radius.get() as f32)
            .color(self.color.0)
            .intensity(self.intensity.share());
        if self.shadows { light } else { light.without_shadows() }
    }
}

//! A light that dies away, as of a shot, a blast or lightning.

use glam::{I16Vec2, Vec2};
use serde::Deserialize;

use super::light::{Intensity, Radius};
use super::{Bounded, Color, LightSource, Moment, Percent, read_as_table};
use crate::draw::Light;

/// Its first fields are those of a [`LightSource`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(remote = "Self", default, deny_unknown_fields)]
pub struct Flash {
    pub color: Color,
    pub radius: Radius,
    pub intensity: Intensity,
    pub offset: I16Vec2,
    pub shadows: bool,
    /// How long it lasts.
    pub ticks: Bounded<1, 600>,
}
read_as_table!(Flash);

impl Default for Flash {
    fn default() -> Self {
        let LightSource { color, radius, intensity, offset, shadows, .. } = LightSource::default();
        Self { color, radius, intensity, offset, shadows, ticks: Bounded::of::<20>() }
    }
}

impl Flash {
    /// A calm flash swells and sinks, and reaches this share of its strength.
    const CALM_PEAK: f32 = 0.3;

    /// Its light, if it began when the clock showed `began` and is not yet over.
    pub fn at(&self, position: Vec2, began: u32, moment: Moment) -> Option<Light> {
        let strength = self.strength(began, moment);
        let Self { color, radius, intensity, offset, shadows, .. } = *self;
        let source = LightSource { color, radius, intensity, offset, shadows, flicker: Percent::default() };
        (strength > 0.0).then(|| source.steady_at(position).intensity(strength))
    }

    /// From 1 as it begins to 0 when it is over.
    pub fn strength(&self, began: u32, moment: Moment) -> f32 {
        let left = (1.0 - moment.since(began) / self.ticks.get() as f32).max(0.0);
        if moment.is_calm { Self::CALM_PEAK * 4.0 * left * (1.0 - left) } else { left * left }
    }
}

//! A light, a line effect or an emitter that a level places. It is no object, and changes only the look.

use crate::base::Rect;

#[derive(Clone, Debug)]
pub struct PlacedEffect {
    /// One pixel, if it was given no size.
    pub area: Rect,
    pub source: EffectSource,
}

#[derive(Clone, Debug)]
pub enum EffectSource {
    /// One of those in the game's `effects/`.
    Named(String),
    /// What its entry there would hold.
    Table(toml::Table),
}

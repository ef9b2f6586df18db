//! Synthesis for sound effects.

pub mod clip;
pub mod master;
pub mod materials;
pub mod sources;

pub struct Effect {
    /// Its file's stem.
    pub name: &'static str,
    /// Relative to full scale.
    pub loudness_db: f32,
    pub make: fn() -> clip::Clip,
}

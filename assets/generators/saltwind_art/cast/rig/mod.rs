//! What every character is built with.

pub mod face;
pub mod moves;
mod pen;
mod pose;
mod set;
pub mod shape;

pub use face::Face;
pub use pen::{Pen, Tone};
pub use pose::{FAR, Held, Joints, Limb, NEAR, Pose, Proportions};
pub use set::AnimationSet;

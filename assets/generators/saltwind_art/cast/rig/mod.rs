//! What every character is built with.

pub mod face;
pub mod moves;
mod pen;
mod pose;
mod set;
pub mod shape;

pub use face::Face;
pub use pen::{Pen, Tone};
pub use pose::{Build, FAR, Joints, Limb, NEAR, Pose, Prop};
pub use set::Set;

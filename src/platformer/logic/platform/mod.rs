//! Things that bear the hero, and things that move him.

mod conveyor;
mod elevator;
mod path;
mod peg;
mod plank;
mod rope;
mod spring;
mod stone;

pub use conveyor::Conveyor;
pub use elevator::{DrivenElevator, Elevator};
pub use path::PathElevator;
pub use peg::{CrumblingPeg, TogglePeg};
pub use plank::Plank;
pub use rope::{DrawnRope, Rope};
pub use spring::{Blower, Spring};
pub use stone::{Stone, TroddenStone};

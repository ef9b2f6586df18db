//! The game's screens, on a stack. All are drawn, bottom up, and only the top one is updated.
//!
//! A screen never makes another. It returns a transition, and the stack opens what that asks for.

pub mod combat;
pub mod dialog;
pub mod entries;
pub mod explore;
pub mod finale;
mod keys;
pub mod menu;
pub mod naming;
mod scene;
mod stack;
mod transition;

pub use scene::Scene;
pub use stack::SceneStack;

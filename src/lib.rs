//! A GPU-first engine for indexed-colour games.
//!
//! Bitmaps stay at one byte a pixel all the way to the fragment shader, which looks each up in a
//! palette. [`draw`] describes a frame, and [`GpuRenderer`] or [`SoftwareRenderer`] draws it.
//! [`kit`] runs a game of one's own in a window.
//! `docs/architecture.md` has the layers and the flow of a frame.

#![forbid(unsafe_code)]
// Much of the engine is so far reached only through the program.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

mod audio;
mod base;
#[cfg(feature = "cli")]
mod cli;
#[warn(missing_docs)]
pub mod draw;
mod formats;
#[cfg(feature = "cli")]
mod frontend;
mod game;
mod import;
mod input;
#[warn(missing_docs)]
pub mod kit;
mod platformer;
mod render;
mod rpg;
#[cfg(feature = "cli")]
mod runtime;
mod text;
mod ui;
mod vfs;

pub use base::{IndexedImage, Palette, Rgb, Screenshot, Transparency};
pub use glam;
pub use render::gpu::{GpuRenderer, TargetEncoding};
pub use render::software::SoftwareRenderer;

/// For this package's own program, tests and benchmarks. It is no part of the public interface, and
/// may change in any release.
#[doc(hidden)]
pub mod internal;

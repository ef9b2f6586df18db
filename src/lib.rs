//! A GPU-first engine for indexed-colour games.
//!
//! Bitmaps stay at one byte a pixel all the way to the fragment shader, which looks each up in a
//! palette. [`draw`] describes a frame, and [`GpuRenderer`] or [`SoftwareRenderer`] draws it.
//! [`EmbeddedRenderer`] draws it on a wgpu device of your own.
//! [`kit`] runs a game of one's own, and [`prelude`] has the names that most games use.
//! `docs/library.md` is a tutorial, and `palcade new FOLDER` writes a project with this program:
//!
#![cfg_attr(feature = "window", doc = concat!("```no_run\n", include_str!("../examples/first.rs"), "```"))]
//!
//! | Cargo feature | Adds |
//! |---|---|
//! | None | Drawing, the renderers, and the `kit::App` contract |
//! | `window` | `kit::Setup`, which runs a game in a window or for a test, and `kit::Assets` |
//! | `games` | `kit::Rpg`, with both genres and their importers |
//! | `cli`, the default | Both of those, `kit::Rpg::play`, and the program |

#![forbid(unsafe_code)]

#[cfg(feature = "window")]
mod audio;
mod base;
#[cfg(feature = "cli")]
mod cli;
#[warn(missing_docs)]
pub mod draw;
mod formats;
#[cfg(feature = "window")]
mod frontend;
mod game;
#[cfg(feature = "games")]
mod import;
mod input;
#[warn(missing_docs)]
pub mod kit;
#[cfg(feature = "games")]
mod platformer;
pub mod prelude;
mod render;
#[cfg(feature = "games")]
mod rpg;
#[cfg(feature = "window")]
mod runtime;
mod text;
mod ui;
#[cfg(any(feature = "window", feature = "games"))]
mod vfs;
#[cfg(feature = "cli")]
mod viewer;

pub use base::{IndexedImage, Palette, Rgb, Screenshot, Transparency, colors};
pub use glam;
pub use render::gpu::{EmbeddedRenderer, GpuRenderer, TargetEncoding, TargetFormat};
pub use render::software::SoftwareRenderer;
pub use wgpu;

#[doc(hidden)]
pub mod internal;

/// Has rustdoc compile the code of the tutorial and the reference.
#[cfg(all(doctest, feature = "window"))]
#[doc = include_str!("../docs/library.md")]
#[doc = include_str!("../docs/library-reference.md")]
struct LibraryDocs;

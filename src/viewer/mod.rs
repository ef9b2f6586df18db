//! `palcade view`: shows an artist's picture, animation or map, and exports it.
//!
//! [`files`] reads an [`artwork`], which can paint any part of any of its frames. [`export`] needs no more.
//! In a window the artwork is a [`game`], drawn from [`pieces`], and a [`host`] runs it under the front end.

mod artwork;
mod backdrop;
mod bar;
mod camera;
mod colors;
mod controls;
mod export;
mod files;
mod frontend;
mod game;
mod host;
mod pages;
mod pieces;
mod playback;
mod reload;
mod sheet;
mod timeline;

pub use export::{Export, ExportFormat};
pub use files::{Inputs, MAX_FRAMES_A_SECOND, Request};
pub use frontend::frontend_of;
pub use host::ViewerHost;

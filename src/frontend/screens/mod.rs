//! Builds the pages that every host has. A screen can read the front end's state, and can change none of it.

pub(super) mod browser;
pub(super) mod controls;
pub(super) mod looks;
pub(super) mod settings;
pub(super) mod studio;

use std::path::Path;

pub use controls::clip_row;
pub use settings::{FILTERS, filter_name, filter_rows};

use super::command::HostCommand;
use super::page::{Page, Row, WIDE};
use super::studio::Studio;
use crate::base::Palette;
use crate::runtime::palettes::Palettes;
use crate::runtime::{ActiveDevice, Home, Settings};
use crate::text::Message;

/// All that a screen may look at, besides its host.
pub struct Context<'a> {
    pub settings: &'a Settings,
    pub home: &'a Home,
    pub device: &'a ActiveDevice,
    pub palettes: &'a Palettes,
    /// The game's own colours.
    pub own: Palette,
    /// Whether the game can draw its hero in other colours.
    pub has_hero: bool,
    pub studio: &'a Studio,
}

pub fn error_page<C: HostCommand>(cause: &Message, rows: impl IntoIterator<Item = Row<C>>) -> Page<C> {
    Page::new("That did not work", WIDE, rows).note(cause.clone())
}

/// A sentence with a path on the line under it.
pub fn with_path(sentence: &'static str, path: &Path) -> Message {
    Message::Lines(vec![sentence.into(), Message::verbatim(path.display())])
}

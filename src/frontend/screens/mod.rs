//! Builds the pages that every host has. A screen can read the front end's state, and can change none of it.

pub(super) mod browser;
pub(super) mod clip;
pub(super) mod controls;
pub(super) mod files;
pub(super) mod looks;
mod rebinding;
pub(super) mod settings;
pub(super) mod studio;

use std::path::Path;

pub use clip::clip_row;
pub use settings::{FILTERS, filter_name, filter_rows};

use super::command::{Command, HostCommand};
use super::page::{Page, Row, WIDE};
use super::studio::Studio;
use crate::base::Palette;
use crate::input::{Action, Actions, Scheme};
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
    /// A library game's own actions, as it has bound them.
    pub default_scheme: Option<&'a Scheme>,
}

impl Context<'_> {
    pub fn is_library_game(&self) -> bool {
        self.default_scheme.is_some()
    }

    /// Those that mean something in this game.
    pub fn engine_actions(&self) -> Actions {
        if self.is_library_game() { Action::IN_LIBRARY_GAMES } else { Actions::all() }
    }

    /// A library game's own actions, as the player has bound them.
    pub fn scheme(&self) -> Option<Scheme> {
        let (scheme, _unknown) = self.settings.scheme_from(self.default_scheme?);
        Some(scheme)
    }
}

/// A pause menu's rows for the looks, the studio and GIFs.
pub fn picture_rows<C: HostCommand>(cx: &Context) -> Vec<Row<C>> {
    let mut rows = vec![
        Row::new("Looks")
            .starts_group()
            .value(cx.palettes.source().title())
            .runs(Command::OpenLooks { remembers: true }),
        Row::new("Palette studio").runs(Command::OpenStudio),
    ];
    rows.extend(clip_row(cx));
    rows
}

pub fn error_page<C: HostCommand>(cause: &Message, rows: impl IntoIterator<Item = Row<C>>) -> Page<C> {
    Page::new("That did not work", WIDE, rows).note(cause.clone())
}

/// A sentence with a path on the line under it.
pub fn with_path(sentence: &'static str, path: &Path) -> Message {
    Message::Lines(vec![sentence.into(), Message::verbatim(path.display())])
}

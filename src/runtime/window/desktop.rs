//! What is particular to a desktop's window. `browser.rs` has the same items for a page.

use std::fmt::Display;

use winit::window::WindowAttributes;

pub use super::awake::KeepAwake;
use crate::base::BoxError;
use crate::runtime::console;

/// In a page, the browser sizes the window and paces its frames, and nothing may wait for the GPU.
pub const IS_PAGE: bool = false;

/// Makes a new window's attributes fit the platform.
pub fn adapt(attributes: WindowAttributes) -> WindowAttributes {
    attributes
}

/// A renderer is ready. Until then, a page shows that it is loading.
pub fn announce_picture() {}

/// The program has ended well. A desktop's window just closes.
pub fn announce_end() {}

/// Shows why the program has failed, to a player who would not see it printed.
pub fn announce_failure(error: &dyn Display) {
    console::show_if_unseen(error);
}

/// Gives advice on a failure of the window, if the platform has any.
pub fn explain(_: &BoxError) {}

/// Has a panic shown to the player. On a desktop, Rust prints it.
pub fn announce_panics() {}

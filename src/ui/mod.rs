//! What all menus are made with, the engine's and the games': one painter, and one list cursor.

mod area;
mod cursor;
mod painter;
mod picture;
mod repeat;
mod text_box;
pub mod theme;

pub use area::Area;
pub use cursor::ListCursor;
pub use painter::{LINE_HEIGHT, Painter, TEXT_HEIGHT, TextStyle, paragraph_size};
pub use picture::{Picture, PictureSlot};
pub use repeat::{KeyRepeat, RepeatRate};
pub use text_box::{Line, draw_text_box};

pub use crate::draw::Align;

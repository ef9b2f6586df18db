//! The contract of a game of one's own.

use super::Tick;
use crate::base::Palette;
use crate::draw::DrawList;

/// A game: sixty ticks a second, and a picture whenever the screen wants one.
///
/// If a tick depends on nothing but the game and its [`Tick`], a replay takes the same course every time.
pub trait App {
    /// Advances 1/60 s.
    fn tick(&mut self, tick: &mut Tick);

    /// Draws a frame. `blend` is the fraction of a tick that has passed since the last one, from 0 to 1.
    /// For smooth motion, draw each thing that far from where it was before the last tick to where it is.
    fn draw(&self, blend: f32, out: &mut DrawList);

    /// The colours of the next frame. Return others, and everything is recoloured at no cost.
    ///
    /// The default, [`Palette::standard`], stands for the palette that the game's assets use. Pictures are
    /// fitted to that one, whatever is returned here. So choose it with `Assets::use_palette` or `set_palette`,
    /// and derive a fade or a flash from it.
    fn palette(&self) -> Palette {
        Palette::standard()
    }

    /// While this is true, keys that type give [`Tick::typed`] and are not held, and an input method can be used.
    fn wants_text(&self) -> bool {
        false
    }

    /// While this is true, Escape and Start reach the game as [`Button::Menu`](super::Button::Menu), and do not
    /// open the engine's menu. Leave the player a way to [open it](Tick::open_menu).
    fn handles_menu(&self) -> bool {
        false
    }
}

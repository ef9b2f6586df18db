//! Decorations, which stand on the middle of their cell's bottom edge.

mod cavern;
mod deck;
mod garrison;
pub mod landmarks;
mod quayside;

pub use cavern::crystals;

use super::theme::Theme;
use crate::tools::canvas::Canvas;
use crate::tools::paint::sprite;

const SIZE: i32 = 96;

type Prop = fn(&mut Canvas);

pub fn draw(theme: Theme) -> [Canvas; 8] {
    let props = match theme {
        Theme::Harbour => quayside::PROPS,
        Theme::Ship => deck::PROPS,
        Theme::Caves => cavern::PROPS,
        Theme::Fort => garrison::PROPS,
    };
    props.map(|prop| sprite(SIZE, SIZE, prop))
}

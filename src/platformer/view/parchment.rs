//! The look of the platformer's own screens: scrolls, ribbons and stars, all made of boxes, so that a
//! game needs no art for them.

use std::fmt::Display;

use glam::{IVec2, Vec2, ivec2, vec2};

use super::draw_order;
use crate::base::Rgb;
use crate::draw::DrawList;
use crate::text;
use crate::ui::{Align, Area, Painter, TEXT_HEIGHT, TextStyle};

/// The shades of one material.
#[derive(Clone, Copy)]
pub struct Shades {
    pub dark: Rgb,
    pub middle: Rgb,
    pub light: Rgb,
}

pub const WOOD: Shades = Shades { dark: Rgb(31, 18, 32), middle: Rgb(115, 74, 57), light: Rgb(176, 134, 81) };
pub const PAPER: Shades =
    Shades { dark: Rgb(189, 152, 123), middle: Rgb(218, 188, 152), light: Rgb(237, 217, 181) };
pub const CLOTH: Shades = Shades { dark: Rgb(82, 15, 49), middle: Rgb(171, 34, 54), light: Rgb(210, 57, 57) };
pub const GOLD: Shades =
    Shades { dark: Rgb(152, 84, 28), middle: Rgb(248, 208, 70), light: Rgb(255, 253, 210) };
const OUTLINE: Rgb = WOOD.dark;
const DIMMING: u8 = 110;

const STAR: [&str; 9] = [
    "....#....",
    "...###...",
    "...###...",
    "#########",
    ".#######.",
    "..#####..",
    "..#####..",
    ".###.###.",
    ".##...##.",
];
const STAR_DOT_PX: f32 = 3.0;

/// Positions are from the view's top left corner.
pub struct Parchment<'a> {
    painter: Painter<'a>,
}

impl<'a> Parchment<'a> {
    /// It draws over the HUD.
    pub fn new(out: &'a mut DrawList) -> Self {
        out.set_layer(draw_order::OVER_HUD);
        Self { painter: Painter::new(out) }
    }

    pub fn view_size(&self) -> Vec2 {
        self.painter.size()
    }

    /// Darkens all that is behind.
    pub fn dim(&mut self) {
        self.painter.tint(self.painter.view(), WOOD.dark, DIMMING);
    }

    /// `at` is half way up the text.
    pub fn text(&mut self, text: impl Display, at: Vec2, style: TextStyle) -> f32 {
        self.painter.text(text, (at - Vec2::Y * TEXT_HEIGHT / 2.0).floor(), style)
    }

    /// Paper between two rollers, hanging from the middle of its top edge.
    pub fn scroll(&mut self, top: Vec2, size: Vec2) {
        let centre = top + vec2(0.0, size.y / 2.0);
        for (inset, color) in [(-2.0, OUTLINE), (0.0, PAPER.dark), (6.0, PAPER.middle), (18.0, PAPER.light)] {
            self.block(centre, size - vec2(inset, 2.0 * inset), color);
        }
        self.roller(top, size.x);
        self.roller(top + vec2(0.0, size.y), size.x);
    }

    /// A rod with paper wound on it, and a knob at each end.
    fn roller(&mut self, centre: Vec2, paper_width: f32) {
        const KNOB_SIZE: Vec2 = vec2(6.0, 10.0);
        let rod_length = paper_width + 28.0;
        self.bevel(centre, vec2(rod_length, 6.0), WOOD);
        self.bevel(centre, vec2(paper_width + 8.0, 12.0), PAPER);
        self.bevel(centre - Vec2::X * rod_length / 2.0, KNOB_SIZE, GOLD);
        self.bevel(centre + Vec2::X * rod_length / 2.0, KNOB_SIZE, GOLD);
    }

    /// A ribbon in the middle of the view, this fraction of the way down it.
    pub fn banner(&mut self, text: impl Display, height: f32) {
        self.ribbon(text, self.view_size() * vec2(0.5, height), GOLD.light);
    }

    /// Bold text on a strip of cloth.
    pub fn ribbon(&mut self, text: impl Display, centre: Vec2, color: Rgb) {
        let centre = centre.round();
        let size = vec2(text::width(&text) + 40.0, 26.0);

        // The tails hang a little lower, behind it, and each has a notch.
        let tails = centre + Vec2::Y * 6.0;
        for (grown, tail_color) in [(2.0, OUTLINE), (0.0, CLOTH.dark)] {
            for row in -10..=10_i8 {
                let length = size.x + 24.0 + 2.0 * f32::from(row.abs());
                self.block(tails + Vec2::Y * f32::from(row), vec2(length, 1.0) + grown, tail_color);
            }
        }

        self.bevel(centre, size, CLOTH);
        let style = TextStyle::new(color).align(Align::Center).bold().shadow(CLOTH.dark, Vec2::Y);
        self.text(text, centre, style);
    }

    /// A name on the left and a value on the right, with a row of dots between them.
    pub fn entry(&mut self, name: &str, value: impl Display, centre: Vec2, half_width: f32) {
        let to_edge = Vec2::X * half_width;
        let name_width = self.text(name, centre - to_edge, TextStyle::new(WOOD.middle));
        let value_width = self.text(value, centre + to_edge, TextStyle::new(WOOD.dark).align(Align::Right));

        let first_dot = (name_width - half_width + 6.0) as i32;
        let dots_end = (half_width - value_width - 4.0) as i32;
        for x in (first_dot..dots_end).step_by(4) {
            self.block(centre + vec2(x as f32, 6.0), Vec2::ONE, PAPER.dark);
        }
    }

    /// Gold, and lit from the top left.
    pub fn earned_star(&mut self, centre: Vec2) {
        self.star(centre, OUTLINE, |dot| match dot.x + dot.y {
            ..-2 => GOLD.light,
            -2..4 => GOLD.middle,
            4.. => GOLD.dark,
        });
    }

    pub fn missing_star(&mut self, centre: Vec2) {
        self.star(centre, PAPER.dark, |_| PAPER.middle);
    }

    fn star(&mut self, centre: Vec2, edge: Rgb, color_of: fn(IVec2) -> Rgb) {
        for dot in star_dots() {
            self.block(centre + dot.as_vec2() * STAR_DOT_PX, Vec2::splat(STAR_DOT_PX + 2.0), edge);
        }
        for dot in star_dots() {
            self.block(centre + dot.as_vec2() * STAR_DOT_PX, Vec2::splat(STAR_DOT_PX), color_of(dot));
        }
    }

    /// An outlined block, lit from above.
    fn bevel(&mut self, centre: Vec2, size: Vec2, shades: Shades) {
        self.block(centre, size + vec2(2.0, 0.0), OUTLINE);
        self.block(centre, size + vec2(0.0, 2.0), OUTLINE);
        self.block(centre, size, shades.dark);
        self.block(centre - Vec2::Y, size - vec2(0.0, 2.0), shades.middle);
        self.block(centre - vec2(0.0, size.y / 2.0 - 2.0), vec2(size.x, 2.0), shades.light);
    }

    fn block(&mut self, centre: Vec2, size: Vec2, color: Rgb) {
        self.painter.fill(Area { corner: (centre - size / 2.0).floor(), size }, color);
    }
}

/// From the star's middle.
fn star_dots() -> impl Iterator<Item = IVec2> {
    let middle = STAR.len() as i32 / 2;
    (0..)
        .zip(STAR)
        .flat_map(move |(y, row)| row.match_indices('#').map(move |(x, _)| ivec2(x as i32, y) - middle))
}

use std::fmt;

use glam::{Vec2, vec2};

use crate::base::Rgb;
use crate::draw::{DrawList, Fill};
use crate::text::{Font, Ink};

const GOLD: Rgb = Rgb(249, 202, 90);
const LINE_HEIGHT: f32 = Font::HEIGHT + 3.0;
const MARGIN: f32 = 6.0;
const PADDING: Vec2 = vec2(6.0, 3.0);
const SHADE: u8 = 205;

#[derive(Clone, Copy)]
pub struct Line<'a> {
    text: fmt::Arguments<'a>,
    style: Style,
}

#[derive(Clone, Copy)]
enum Style {
    Title,
    Plain,
    Faint,
}

impl<'a> Line<'a> {
    pub fn title(text: fmt::Arguments<'a>) -> Self {
        Self { text, style: Style::Title }
    }

    pub fn plain(text: fmt::Arguments<'a>) -> Self {
        Self { text, style: Style::Plain }
    }

    pub fn faint(text: fmt::Arguments<'a>) -> Self {
        Self { text, style: Style::Faint }
    }
}

/// Lines of text on a dark pane, over everything else.
pub struct Panel<'a> {
    font: &'a Font,
    /// Where it sits in the view: 0 is the left or top, and 1 the right or bottom.
    anchor: Vec2,
}

impl<'a> Panel<'a> {
    pub fn at(font: &'a Font, anchor: Vec2) -> Self {
        Self { font, anchor }
    }

    pub fn draw(&self, lines: &[Line], out: &mut DrawList) {
        self.draw_styled(lines.iter().map(|line| (line.text, line.style)), out);
    }

    /// For plain lines whose number is not known beforehand.
    pub fn draw_plain(&self, lines: impl Iterator<Item = impl fmt::Display> + Clone, out: &mut DrawList) {
        self.draw_styled(lines.map(|text| (text, Style::Plain)), out);
    }

    fn draw_styled(
        &self,
        lines: impl Iterator<Item = (impl fmt::Display, Style)> + Clone,
        out: &mut DrawList,
    ) {
        let width =
            lines.clone().map(|(text, _)| self.font.width(format_args!("{text}"))).fold(0.0, f32::max);
        let size = vec2(width, lines.clone().count() as f32 * LINE_HEIGHT) + 2.0 * PADDING;
        let room = out.layout().view().as_vec2() - size - 2.0 * MARGIN;
        // Text that is too wide loses its start: a message ends with the file's name and the cause.
        let corner = (room * self.anchor).min(room).round() + MARGIN;
        let inks = [GOLD, Rgb::WHITE, Rgb(165, 165, 175)].map(|color| Ink::new(color, out));

        out.set_layer(i32::MAX);
        out.fill(Fill::new(corner, size, 0).palette(inks[Style::Title as usize].0).opacity(SHADE));
        for (number, (text, style)) in lines.enumerate() {
            let text = format_args!("{text}");
            let indent = ((width - self.font.width(text)) * self.anchor.x).round();
            let at = corner + PADDING + vec2(indent, number as f32 * LINE_HEIGHT + 1.0);
            self.font.draw(text, at, inks[style as usize], out);
        }
    }
}

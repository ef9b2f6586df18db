use std::fmt;

use glam::{Vec2, vec2};

use super::{Font, Ink};
use crate::base::Rgb;
use crate::draw::{DrawList, Fill};

const GOLD: Rgb = Rgb(249, 202, 90);
const LINE_HEIGHT: f32 = Font::HEIGHT + 3.0;
const MARGIN: f32 = 6.0;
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
    padding: Vec2,
    framed: bool,
}

impl<'a> Panel<'a> {
    pub fn centred(font: &'a Font) -> Self {
        Self { font, anchor: Vec2::splat(0.5), padding: vec2(28.0, 14.0), framed: true }
    }

    pub fn at(font: &'a Font, anchor: Vec2) -> Self {
        Self { font, anchor, padding: vec2(6.0, 3.0), framed: false }
    }

    pub fn moved_to(self, anchor: Vec2) -> Self {
        Self { anchor, ..self }
    }

    pub fn draw(&self, lines: &[Line], out: &mut DrawList) {
        let widths = lines.iter().map(|line| self.font.width(line.text));
        let pane = self.open(widths, out);
        lines.iter().enumerate().for_each(|(number, line)| pane.write(number, *line, out));
    }

    /// Plain text of any number of lines.
    #[allow(dead_code, reason = "it is for games to use")]
    pub fn draw_text(&self, text: &str, out: &mut DrawList) {
        let pane = self.open(text.lines().map(|line| self.font.width(format_args!("{line}"))), out);
        text.lines()
            .enumerate()
            .for_each(|(number, line)| pane.write(number, Line::plain(format_args!("{line}")), out));
    }

    /// A title over choices, one of them marked.
    #[allow(dead_code, reason = "it is for games to use")]
    pub fn draw_menu<const N: usize>(
        &self,
        title: &str,
        choices: [&str; N],
        cursor: usize,
        out: &mut DrawList,
    ) {
        let widths =
            [title].into_iter().chain(choices).map(|text| self.font.width(format_args!("> {text} <")));
        let pane = self.open(widths, out);
        pane.write(0, Line::title(format_args!("{title}")), out);
        for (number, choice) in choices.into_iter().enumerate() {
            match number == cursor {
                true => pane.write(number + 1, Line::plain(format_args!("> {choice} <")), out),
                false => pane.write(number + 1, Line::faint(format_args!("{choice}")), out),
            }
        }
    }

    /// Draws the pane behind lines of these widths.
    fn open(&self, widths: impl Iterator<Item = f32>, out: &mut DrawList) -> Pane<'a> {
        let text = widths.fold(Vec2::ZERO, |size, width| vec2(size.x.max(width), size.y + LINE_HEIGHT));
        let size = text + 2.0 * self.padding;
        let room = out.layout().view().as_vec2() - size - 2.0 * MARGIN;
        // Text that is too wide loses its start: a message ends with the file's name and the cause.
        let corner = (room * self.anchor).min(room).round() + MARGIN;
        let inks = [GOLD, Rgb::WHITE, Rgb(165, 165, 175)].map(|color| Ink::new(color, out));

        out.set_layer(i32::MAX);
        let gold = inks[Style::Title as usize].0;
        out.fill(Fill::new(corner, size, 0).palette(gold).opacity(SHADE));
        if self.framed {
            for y in [0.0, size.y - 1.0] {
                out.fill(Fill::new(corner + vec2(0.0, y), vec2(size.x, 1.0), Ink::INDEX).palette(gold));
            }
        }
        Pane { font: self.font, corner: corner + self.padding, width: text.x, align: self.anchor.x, inks }
    }
}

struct Pane<'a> {
    font: &'a Font,
    corner: Vec2,
    width: f32,
    align: f32,
    inks: [Ink; 3],
}

impl Pane<'_> {
    fn write(&self, number: usize, line: Line, out: &mut DrawList) {
        let indent = ((self.width - self.font.width(line.text)) * self.align).round();
        let at = self.corner + vec2(indent, number as f32 * LINE_HEIGHT + 1.0);
        self.font.draw(line.text, at, self.inks[line.style as usize], out);
    }
}

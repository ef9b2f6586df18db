//! A few lines of text on a dark pane, over everything else: a sign's words, or the frame's figures.

use std::fmt::Display;

use glam::{Vec2, vec2};

use super::area::Area;
use super::painter::Painter;
use super::theme;
use crate::base::Rgb;
use crate::draw::{DrawList, Font, Text};

/// Between the pane and the view's edges.
const MARGIN: f32 = 6.0;
/// Between the text and the pane's edges.
const PADDING: Vec2 = vec2(6.0, 3.0);
const PANE_OPACITY: u8 = 205;
const GREY: Rgb = Rgb(165, 165, 175);

#[derive(Clone, Copy)]
pub struct Line<T> {
    text: T,
    color: Rgb,
}

impl<T> Line<T> {
    pub fn title(text: T) -> Self {
        Self { text, color: theme::ACCENT }
    }

    pub fn plain(text: T) -> Self {
        Self { text, color: Rgb::WHITE }
    }

    pub fn faint(text: T) -> Self {
        Self { text, color: GREY }
    }
}

/// How the lines are set.
struct LineStyle {
    font: Font,
    /// Under each line.
    gap: f32,
    /// The width that a line may have.
    room: f32,
}

impl LineStyle {
    fn text<T: Display>(&self, content: T) -> Text<T> {
        let text = Text::new(content, Vec2::ZERO, 0).font(&self.font);
        if text.size().x > self.room { text.wrap(self.room) } else { text }
    }

    /// The size of as many of the first lines as fit in a height, and how many those are.
    fn fit<T: Display>(&self, lines: impl IntoIterator<Item = Line<T>>, height: f32) -> (Vec2, usize) {
        let mut total = Vec2::ZERO;
        let mut count = 0;
        for line in lines {
            let size = self.text(line.text).size();
            if count > 0 && total.y + size.y + self.gap > height {
                break;
            }
            total = vec2(total.x.max(size.x), total.y + size.y + self.gap);
            count += 1;
        }
        (total, count)
    }
}

/// `anchor` places the pane in the view, and the lines in the pane: 0 is the left or the top, and 1 the
/// right or the bottom. The list is left on its top layer.
///
/// Lines that do not fit are wrapped. If they would then cover over half of the view's height, the pane has
/// the small font, and leaves out any last lines that there is still no room for.
pub fn draw_text_box<T: Display>(
    list: &mut DrawList,
    anchor: Vec2,
    lines: impl IntoIterator<Item = Line<T>> + Clone,
) {
    let view = list.layout().view().as_vec2();
    let room = view - 2.0 * (MARGIN + PADDING);
    let as_written = LineStyle { font: Font::default(), gap: 3.0, room: f32::INFINITY };
    let wrapped = LineStyle { font: Font::default(), room: room.x, ..as_written };
    let size_in = |style: &LineStyle| style.fit(lines.clone(), f32::INFINITY).0;
    let style = if size_in(&as_written).cmple(room).all() {
        as_written
    } else if size_in(&wrapped).y <= view.y / 2.0 {
        wrapped
    } else {
        LineStyle { font: Font::small(), gap: 0.0, ..wrapped }
    };
    let (text_size, count) = style.fit(lines.clone(), room.y);

    list.reset_settings();
    list.set_layer(i32::MAX);
    let size = text_size + 2.0 * PADDING;
    let slack = view - size - 2.0 * MARGIN;
    // Text that is too long loses its start: a message ends with the file's name and the cause.
    let corner = (slack * anchor).min(slack).round() + MARGIN;
    Painter::new(list).tint(Area { corner, size }, Rgb::BLACK, PANE_OPACITY);

    let mut at = corner + PADDING + Vec2::Y;
    for line in lines.into_iter().take(count) {
        let text = style.text(line.text);
        let size = text.size();
        let indent = ((text_size.x - size.x) * anchor.x).round();
        list.text_in(line.color, text.at(at + Vec2::X * indent));
        at.y += size.y + style.gap;
    }
}

//! A few lines of text on a dark pane, over everything else: a sign's words, or the frame's figures.

use std::fmt::Display;

use glam::{Vec2, vec2};

use super::area::Area;
use super::painter::{Painter, TEXT_HEIGHT};
use super::theme;
use crate::base::Rgb;
use crate::draw::DrawList;
use crate::text;

const LINE_HEIGHT: f32 = TEXT_HEIGHT + 3.0;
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

/// `anchor` places the pane in the view, and the lines in the pane: 0 is the left or the top, and 1 the
/// right or the bottom. The list is left on its top layer.
pub fn draw_text_box<T: Display>(
    list: &mut DrawList,
    anchor: Vec2,
    lines: impl IntoIterator<Item = Line<T>> + Clone,
) {
    let mut text_size = Vec2::ZERO;
    for line in lines.clone() {
        text_size.x = text_size.x.max(text::width(line.text));
        text_size.y += LINE_HEIGHT;
    }

    list.reset_settings();
    list.set_layer(i32::MAX);
    let mut painter = Painter::new(list);
    let size = text_size + 2.0 * PADDING;
    let slack = painter.size() - size - 2.0 * MARGIN;
    // Text that is too wide loses its start: a message ends with the file's name and the cause.
    let corner = (slack * anchor).min(slack).round() + MARGIN;
    painter.tint(Area { corner, size }, Rgb::BLACK, PANE_OPACITY);

    let mut at = corner + PADDING + Vec2::Y;
    for line in lines {
        let indent = ((text_size.x - text::width(&line.text)) * anchor.x).round();
        painter.text(&line.text, at + Vec2::X * indent, line.color);
        at.y += LINE_HEIGHT;
    }
}

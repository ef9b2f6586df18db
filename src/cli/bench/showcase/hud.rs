//! The large counter and the graph of frame times.

use std::collections::VecDeque;
use std::time::Duration;

use glam::{Vec2, vec2};

use super::climb::holds_60;
use crate::base::Rgb;
use crate::text::{self, Translator};
use crate::ui::{Align, Area, LINE_HEIGHT, Painter, TEXT_HEIGHT, TextStyle, theme};

pub const GOOD: Rgb = Rgb(110, 220, 120);
const MARGIN: f32 = 10.0;
const PADDING: f32 = 8.0;
const OPACITY: u8 = 215;
const COUNTER_SCALE: f32 = 4.0;

const BARS: usize = 120;
const BAR_WIDTH: f32 = 2.0;
/// Each bar is the mean of the frames of this long, so that the graph goes at one speed on any machine.
const BAR_TIME: Duration = Duration::from_millis(60);
const GRAPH_HEIGHT: f32 = 60.0;
/// The top of the graph. The line of 60 frames a second is half way up.
const GRAPH_TOP: Duration = Duration::from_nanos(1_000_000_000 / 30);
/// The figures are the mean of this many bars.
const BARS_IN_FIGURES: usize = 5;

#[derive(Clone, Copy, Default)]
struct Bar {
    frames: u32,
    time: Duration,
}

#[derive(Default)]
pub struct FrameGraph {
    /// Oldest first.
    bars: VecDeque<Bar>,
    growing: Bar,
}

impl FrameGraph {
    pub fn add_frame(&mut self, frame: Duration) {
        self.growing.frames += 1;
        self.growing.time += frame;
        if self.growing.time >= BAR_TIME {
            if self.bars.len() == BARS {
                self.bars.pop_front();
            }
            self.bars.push_back(std::mem::take(&mut self.growing));
        }
    }

    fn recent_frame(&self) -> Option<Duration> {
        let recent = self.bars.iter().rev().take(BARS_IN_FIGURES);
        let frames = recent.clone().map(|bar| bar.frames).sum();
        recent.map(|bar| bar.time).sum::<Duration>().checked_div(frames)
    }

    /// In the bottom right corner, over a footer of this height.
    pub fn draw(&self, footer: f32, painter: &mut Painter) {
        let size = vec2(BARS as f32 * BAR_WIDTH, GRAPH_HEIGHT + 2.0 * TEXT_HEIGHT);
        let panel = Area { corner: painter.size() - size - (MARGIN + PADDING) - Vec2::Y * footer, size };
        painter.tint(panel.grown(PADDING), theme::BACKGROUND, OPACITY);

        let foot = panel.end();
        for (age, bar) in (1..).zip(self.bars.iter().rev()) {
            let frame = bar.time / bar.frames;
            let height = (frame.div_duration_f32(GRAPH_TOP) * GRAPH_HEIGHT).clamp(1.0, GRAPH_HEIGHT);
            let corner = foot - vec2(age as f32 * BAR_WIDTH, height);
            painter.fill(Area { corner, size: vec2(BAR_WIDTH, height) }, color_of(frame));
        }
        let line = Area::new(panel.corner.x, foot.y - GRAPH_HEIGHT / 2.0, size.x, 1.0);
        painter.fill(line, theme::TEXT);
        let label = TextStyle::new(theme::TEXT).shadow(theme::BACKGROUND, Vec2::ONE);
        painter.text("60 fps", line.corner - Vec2::Y * TEXT_HEIGHT, label);

        if let Some(frame) = self.recent_frame() {
            let rate = format!("{:.0} fps", 1.0 / frame.as_secs_f64());
            draw_large(&rate, panel.corner - Vec2::Y * 4.0, 2.0, color_of(frame), painter);
            let style = TextStyle::new(theme::FAINT).align(Align::Right);
            let millis = 1000.0 * frame.as_secs_f64();
            painter.text(format_args!("{millis:.1} ms"), vec2(foot.x, panel.corner.y + 10.0), style);
        }
    }
}

pub fn color_of(frame: Duration) -> Rgb {
    if holds_60(frame) { GOOD } else { theme::ERROR }
}

/// What the counter says.
pub struct Counter {
    /// Empty for a stage that has no count.
    pub count: String,
    pub unit: text::Message,
    pub work: text::Message,
    pub state: text::Message,
}

impl Counter {
    /// In the top left corner.
    pub fn draw(&self, translator: &Translator, painter: &mut Painter) {
        let [unit, work, state] =
            [&self.unit, &self.work, &self.state].map(|text| translator.translate(text));
        let count_width =
            if self.count.is_empty() { 0.0 } else { text::width(&self.count) * COUNTER_SCALE + 12.0 };
        let width = (count_width + 2.0 * text::width(&unit)).max(text::width(&work)).max(text::width(&state));
        let counter_height = 58.0;
        let panel = Area {
            corner: Vec2::splat(MARGIN + PADDING),
            size: vec2(width, counter_height + 2.0 * LINE_HEIGHT),
        };
        painter.tint(panel.grown(PADDING), theme::BACKGROUND, OPACITY);

        draw_large(&self.count, panel.corner - Vec2::Y * 10.0, COUNTER_SCALE, theme::ACCENT, painter);
        draw_large(&unit, panel.corner + vec2(count_width, 18.0), 2.0, theme::TEXT, painter);
        painter.text(work, panel.corner + Vec2::Y * counter_height, theme::FAINT);
        painter.text(state, panel.corner + Vec2::Y * (counter_height + LINE_HEIGHT), theme::TEXT);
    }
}

/// Draws bold text with each pixel of the font as a box of `scale`.
pub fn draw_large(line: &str, mut corner: Vec2, scale: f32, color: Rgb, painter: &mut Painter) {
    for glyph in line.chars().map(text::glyph) {
        // The strokes of a Chinese character are too close to be thickened.
        let thickening = if glyph.width > 8 { 0.0 } else { (0.7 * scale).round() };
        for (y, mut row) in (0_u8..).zip(glyph.rows) {
            while row != 0 {
                let start = row.leading_zeros();
                let len = (row << start).leading_ones();
                let at = corner + vec2(start as f32, y.into()) * scale;
                painter.fill(Area { corner: at, size: vec2(len as f32 * scale + thickening, scale) }, color);
                row &= u16::MAX.unbounded_shr(start + len);
            }
        }
        corner.x += f32::from(glyph.width) * scale;
    }
}

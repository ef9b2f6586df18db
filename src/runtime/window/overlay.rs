//! What the window shows over any program: its figures, and passing notices.

use std::time::Duration;

use glam::vec2;

use crate::draw::{DrawList, FrameStats};
use crate::ui::{Area, Line, Painter, draw_text_box, paragraph_size, theme};

const NOTICE_TIME: Duration = Duration::from_secs(2);
const TIME_TO_READ_A_BYTE: Duration = Duration::from_millis(40);
const LEAST_ROOM: f32 = 200.0;
/// Figures are averaged over this long, so that they can be read.
const SAMPLE_TIME: Duration = Duration::from_millis(500);

#[derive(Clone, Copy, Default)]
struct Sample {
    frames: u32,
    elapsed: Duration,
    longest: Duration,
    busy: Duration,
}

#[derive(Default)]
pub struct Overlay {
    /// What an input method is putting together.
    pub composing: String,
    pub shows_figures: bool,
    pub adapter: String,
    notice: Option<(String, Duration)>,
    gathering: Sample,
    shown: Sample,
    stats: FrameStats,
}

impl Overlay {
    pub fn notify(&mut self, text: String) {
        let time = NOTICE_TIME + TIME_TO_READ_A_BYTE * text.len().min(200) as u32;
        self.notice = Some((text, time));
    }

    /// `elapsed` is the time since the frame before, and `busy` the part of it spent making this one.
    pub fn count_frame(&mut self, elapsed: Duration, busy: Duration, stats: FrameStats) {
        let sample = &mut self.gathering;
        *sample = Sample {
            frames: sample.frames + 1,
            elapsed: sample.elapsed + elapsed,
            longest: sample.longest.max(elapsed),
            busy: sample.busy + busy,
        };
        if sample.elapsed >= SAMPLE_TIME {
            self.shown = std::mem::take(sample);
        }
        self.stats = stats;
        self.notice.take_if(|(_, left)| {
            *left = left.saturating_sub(elapsed);
            left.is_zero()
        });
    }

    /// Beside the menu, if there is room.
    pub fn draw_notices(&self, menu_width: f32, painter: &mut Painter) {
        let left = if painter.size().x - menu_width >= LEAST_ROOM { menu_width } else { 0.0 };
        let room = painter.size() - vec2(left, 0.0);
        let notice = self.notice.as_ref().map_or("", |notice| &notice.0);
        for (text, height) in [(notice, 0.03), (&self.composing, 0.9)] {
            if !text.is_empty() {
                let size = paragraph_size(text, room.x - 40.0);
                let area =
                    Area { corner: ((room - size) * vec2(0.5, height)).round() + vec2(left, 2.0), size };
                painter.card(area.grown(6.0));
                painter.paragraph(text, area, theme::TEXT);
            }
        }
    }

    pub fn draw_figures(&self, out: &mut DrawList) {
        if self.shows_figures {
            let millis = |time: Duration| time.as_secs_f32() * 1000.0;
            let frames = self.shown.frames.max(1);
            let (frame, busy) = (millis(self.shown.elapsed / frames), millis(self.shown.busy / frames));
            let rate = if frame > 0.0 { 1000.0 / frame } else { 0.0 };
            let FrameStats { sprites, particles, draw_calls, uploaded_bytes } = self.stats;
            draw_text_box(
                out,
                vec2(0.0, 1.0),
                [
                    Line::title(format_args!("{rate:.0} fps")),
                    Line::plain(format_args!(
                        "frame {frame:.1} ms, worst {:.1}, drawing {busy:.1}",
                        millis(self.shown.longest)
                    )),
                    Line::plain(format_args!("{sprites} sprites, {particles} particles")),
                    Line::plain(format_args!(
                        "{draw_calls} draw calls, {:.1} KiB uploaded",
                        uploaded_bytes as f32 / 1024.0
                    )),
                    Line::faint(format_args!("{}", self.adapter)),
                ],
            );
        }
    }
}

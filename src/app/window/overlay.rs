//! What the window shows over any program: its figures, and passing notices.

use std::time::Duration;

use glam::vec2;

use crate::app::Stage;
use crate::draw::{DrawList, FrameStats};
use crate::ui::{Font, Line, Panel};

const NOTICE_TIME: Duration = Duration::from_secs(3);
/// Figures are averaged over this long, so that they can be read.
const SAMPLE_TIME: Duration = Duration::from_millis(500);

#[derive(Clone, Copy, Default)]
struct Sample {
    frames: u32,
    elapsed: Duration,
    longest: Duration,
    busy: Duration,
}

pub struct Overlay {
    pub font: Font,
    pub shows_figures: bool,
    pub adapter: String,
    notice: Option<(String, Duration)>,
    gathering: Sample,
    shown: Sample,
    stats: FrameStats,
}

impl Overlay {
    pub fn new(stage: &mut Stage, shows_figures: bool) -> Self {
        let (adapter, gathering, shown, stats) = Default::default();
        Self {
            font: Font::new(&mut stage.atlas),
            shows_figures,
            adapter,
            notice: None,
            gathering,
            shown,
            stats,
        }
    }

    pub fn notify(&mut self, text: String, stage: &mut Stage) {
        self.font.prepare(&text, &mut stage.atlas);
        self.notice = Some((text, Duration::ZERO));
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
        self.notice.take_if(|(_, age)| {
            *age += elapsed;
            *age > NOTICE_TIME
        });
    }

    pub fn draw(&self, out: &mut DrawList) {
        self.draw_figures(out);
        if let Some((text, _)) = &self.notice {
            Panel::at(&self.font, vec2(0.5, 0.1)).draw(&[Line::plain(format_args!("{text}"))], out);
        }
    }

    pub fn draw_figures(&self, out: &mut DrawList) {
        if self.shows_figures {
            let millis = |time: Duration| time.as_secs_f32() * 1000.0;
            let frames = self.shown.frames.max(1);
            let (frame, busy) = (millis(self.shown.elapsed / frames), millis(self.shown.busy / frames));
            let rate = if frame > 0.0 { 1000.0 / frame } else { 0.0 };
            let FrameStats { sprites, particles, draw_calls, uploaded_bytes } = self.stats;
            Panel::at(&self.font, vec2(0.0, 1.0)).draw(
                &[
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
                out,
            );
        }
    }
}

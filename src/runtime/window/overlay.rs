//! What the window shows over any program: the frame's figures, and passing notices.

use std::time::Duration;

use glam::{Vec2, vec2};

use crate::draw::{DrawList, FrameBuilder, FrameStats};
use crate::ui::{Area, Line, Painter, draw_text_box, paragraph_size, theme};

/// A notice stays for this long, and for a little more with each byte.
const NOTICE_TIME: Duration = Duration::from_secs(2);
const TIME_TO_READ_A_BYTE: Duration = Duration::from_millis(40);
const MOST_BYTES_READ: usize = 200;
/// With less than this beside a menu, notices go over the menu.
const LEAST_ROOM: f32 = 200.0;
/// As fractions of the view's height.
const NOTICE_TOP: f32 = 0.03;
const COMPOSING_TOP: f32 = 0.9;
/// Figures are averaged over this long, so that they can be read.
const SAMPLE_TIME: Duration = Duration::from_millis(500);

/// The times of some frames, added up.
#[derive(Clone, Copy, Default)]
struct FrameTimes {
    frames: u32,
    elapsed: Duration,
    longest: Duration,
    busy: Duration,
}

#[derive(Default)]
pub struct Overlay {
    pub shows_figures: bool,
    pub adapter: String,
    notice: String,
    notice_time_left: Duration,
    gathering: FrameTimes,
    shown: FrameTimes,
    stats: FrameStats,
}

impl Overlay {
    pub fn show_notice(&mut self, text: String) {
        self.notice_time_left = NOTICE_TIME + TIME_TO_READ_A_BYTE * text.len().min(MOST_BYTES_READ) as u32;
        self.notice = text;
    }

    /// Goes under any notice that is showing.
    pub fn add_notice(&mut self, text: &str) {
        self.show_notice(format!("{}\n{text}", self.notice).trim_start().into());
    }

    /// `elapsed` is the time since the frame before, and `busy` the part of it spent making this one.
    pub fn count_frame(&mut self, elapsed: Duration, busy: Duration, stats: FrameStats) {
        self.stats = stats;
        self.gathering.frames += 1;
        self.gathering.elapsed += elapsed;
        self.gathering.longest = self.gathering.longest.max(elapsed);
        self.gathering.busy += busy;
        if self.gathering.elapsed >= SAMPLE_TIME {
            self.shown = std::mem::take(&mut self.gathering);
        }

        self.notice_time_left = self.notice_time_left.saturating_sub(elapsed);
        if self.notice_time_left.is_zero() {
            self.notice.clear();
        }
    }

    /// Draws the notice, and what an input method is composing.
    pub fn draw_notices(&self, composing: &str, menu_width: f32, menus: &mut DrawList) {
        let mut painter = Painter::new(menus);
        let left = if painter.size().x - menu_width >= LEAST_ROOM { menu_width } else { 0.0 };
        let room = Area { corner: vec2(left, 2.0), size: painter.size() - vec2(left, 0.0) };
        draw_card(&self.notice, room, NOTICE_TOP, &mut painter);
        draw_card(composing, room, COMPOSING_TOP, &mut painter);
    }

    pub fn draw_figures(&self, frame: &mut FrameBuilder) {
        if !self.shows_figures {
            return;
        }
        // The figures take the smaller pixels, unless those are the game's and a filter would change the text.
        let is_game_finer = frame.list.layout().view().x > frame.menus.layout().view().x;
        let out =
            if is_game_finer && !frame.list.has_post_passes() { &mut frame.list } else { &mut frame.menus };
        let millis = |time: Duration| time.as_secs_f32() * 1000.0;
        let frames = self.shown.frames.max(1);
        let frame_ms = millis(self.shown.elapsed / frames);
        let worst_ms = millis(self.shown.longest);
        let busy_ms = millis(self.shown.busy / frames);
        let rate = if frame_ms > 0.0 { 1000.0 / frame_ms } else { 0.0 };
        let FrameStats { sprites, particles, draw_calls, passes, uploaded_bytes, .. } = self.stats;
        let uploaded_kib = uploaded_bytes as f32 / 1024.0;

        let bottom_left = Vec2::Y;
        draw_text_box(
            out,
            bottom_left,
            [
                Line::title(format_args!("{rate:.0} fps")),
                Line::plain(format_args!(
                    "frame {frame_ms:.1} ms, worst {worst_ms:.1}, drawing {busy_ms:.1}"
                )),
                Line::plain(format_args!("{sprites} sprites, {particles} particles")),
                Line::plain(format_args!(
                    "passes {passes}, draw calls {draw_calls}, {uploaded_kib:.1} KiB uploaded"
                )),
                Line::faint(format_args!("{}", self.adapter)),
            ],
        );
    }
}

/// It is centred across `room`, and `down` is how far down it is, from 0 to 1.
fn draw_card(text: &str, room: Area, down: f32, painter: &mut Painter) {
    if text.is_empty() {
        return;
    }
    let size = paragraph_size(text, room.size.x - 40.0);
    let area = Area { corner: room.corner + ((room.size - size) * vec2(0.5, down)).round(), size };
    painter.card(area.grown(6.0));
    painter.paragraph(text, area, theme::TEXT);
}

#[test]
fn the_figures_are_whole_and_inside_a_view_of_any_size() {
    use glam::uvec2;

    use crate::base::{Palette, Rgb};
    use crate::draw::{Layout, Renderer, Scaling};
    use crate::render::software::SoftwareRenderer;

    let adapter =
        "llvmpipe (LLVM 15.0.6, 256 bits), Vulkan, llvmpipe Mesa 22.3.6 (LLVM 15.0.6), a software adapter";
    let overlay = Overlay { shows_figures: true, adapter: adapter.into(), ..Overlay::default() };
    for (view, zoom) in
        [([320, 180], 4), ([320, 180], 1), ([160, 144], 5), ([160, 144], 1), ([64, 64], 11), ([64, 64], 3)]
    {
        let view = uvec2(view[0], view[1]);
        let mut frame = FrameBuilder::default();
        frame.list.begin(Layout::new(view * zoom, view, Scaling::Whole), &Palette::default());
        frame.list.set_background(Rgb::WHITE);
        frame.begin_menus();
        overlay.draw_figures(&mut frame);
        let mut renderer = SoftwareRenderer::default();
        renderer.render(&frame.finish()).unwrap();
        let shot = renderer.screenshot().unwrap();

        let last = shot.size - 1;
        let sides = (0..=last.y).flat_map(|y| [(0, y), (last.x, y)]);
        let mut edges = sides.chain((0..=last.x).flat_map(|x| [(x, 0), (x, last.y)]));
        assert!(edges.all(|(x, y)| shot.pixel(x, y) == Some(Rgb::WHITE)), "{view} at {zoom}");
        // The first line is the only one in the accent, and the last the only one in light grey.
        assert!(shot.pixels.contains(&theme::ACCENT), "{view} at {zoom}");
        assert!(
            shot.pixels.iter().any(|pixel| (128..255).contains(&pixel.0) && pixel.0 == pixel.1),
            "{view} at {zoom}"
        );
    }
}

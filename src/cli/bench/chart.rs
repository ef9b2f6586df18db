//! Frame time against count on logarithmic axes, drawn by the engine itself.

use glam::{UVec2, Vec2, uvec2, vec2};

use super::measure::Measurement;
use super::report::grouped;
use super::search::FRAME_BUDGET_MS;
use super::workload::Workload;
use crate::base::{Palette, Rgb, Screenshot};
use crate::draw::{FrameBuilder, Layout, RenderError, Renderer, Scaling};
use crate::render::software::SoftwareRenderer;
use crate::ui::{Align, Area, Painter, TextStyle};

const VIEW: UVec2 = uvec2(960, 540);
/// The plot's bottom left corner, and from there to its top right.
const ORIGIN: Vec2 = vec2(80.0, 490.0);
const EXTENT: Vec2 = vec2(830.0, -420.0);
const LABEL_GAP: f32 = 8.0;

const BACKGROUND: Rgb = Rgb(16, 16, 32);
const GRID: Rgb = Rgb(48, 48, 72);
const LABEL: Rgb = Rgb(165, 165, 180);
const TARGET: Rgb = Rgb(110, 220, 120);
const SERIES: [(Workload, Rgb); 2] =
    [(Workload::Sprites, Rgb(255, 176, 59)), (Workload::Particles, Rgb(90, 200, 250))];

/// The range of both axes, in powers of ten: counts across, and milliseconds up.
struct Axes {
    least: Vec2,
    most: Vec2,
}

impl Axes {
    /// They are widened to whole powers, and to take in the line of 60 frames a second.
    fn around(points: impl Iterator<Item = Vec2> + Clone) -> Self {
        Self {
            least: points.clone().fold(vec2(3.0, 1.0), Vec2::min).floor(),
            most: points.fold(vec2(4.0, 2.0), Vec2::max).ceil(),
        }
    }

    fn to_view(&self, point: Vec2) -> Vec2 {
        ORIGIN + (point - self.least) / (self.most - self.least) * EXTENT
    }

    fn draw(&self, painter: &mut Painter) {
        for power in self.least.x as i32..=self.most.x as i32 {
            let foot = self.to_view(self.least.with_x(power as f32));
            draw_line(foot, foot + EXTENT.with_x(0.0), 0.5, GRID, painter);
            let style = TextStyle::new(LABEL).align(Align::Center);
            painter.text(grouped(10_u64.pow(power as u32)), foot + Vec2::Y * LABEL_GAP, style);
        }
        for power in self.least.y as i32..=self.most.y as i32 {
            let millis = 10_f32.powi(power);
            self.draw_rule(millis, &format!("{millis} ms"), GRID, LABEL, painter);
        }
        self.draw_rule(FRAME_BUDGET_MS as f32, "60 fps", TARGET, TARGET, painter);
    }

    fn draw_rule(&self, millis: f32, label: &str, line_color: Rgb, label_color: Rgb, painter: &mut Painter) {
        let left = self.to_view(self.least.with_y(millis.log10()));
        draw_line(left, left + EXTENT.with_y(0.0), 0.5, line_color, painter);
        painter.text(label, left - LABEL_GAP, TextStyle::new(label_color).align(Align::Right));
    }
}

pub fn draw_chart(measured: &[Measurement]) -> Result<Screenshot, RenderError> {
    let mut frame = FrameBuilder::default();
    frame.list.begin(Layout::new(VIEW * 2, VIEW, Scaling::Whole), &Palette::default());
    frame.list.set_background(BACKGROUND);
    frame.list.set_border(BACKGROUND);
    let painter = &mut Painter::new(&mut frame.list);

    let counted = measured.iter().filter(|row| row.count > 0);
    let axes = Axes::around(counted.clone().map(point_of));
    axes.draw(painter);
    if let Some(Measurement { machine, .. }) = measured.first() {
        painter.text(
            format!("Frame time at {} by count", machine.resolution),
            vec2(ORIGIN.x, 14.0),
            Rgb::WHITE,
        );
        painter.text(&machine.adapter, vec2(ORIGIN.x, 36.0), LABEL);
    }

    for (number, (workload, color)) in SERIES.into_iter().enumerate() {
        let rows = counted.clone().filter(|row| row.workload == workload);
        draw_series(rows.map(|row| axes.to_view(point_of(row))).collect(), color, painter);
        painter.text(workload.name(), vec2(740.0 + 90.0 * number as f32, 14.0), color);
    }

    let mut renderer = SoftwareRenderer::default();
    renderer.render(&frame.finish())?;
    renderer.screenshot()
}

/// In powers of ten.
fn point_of(row: &Measurement) -> Vec2 {
    vec2(row.count as f32, row.sustained_ms() as f32).map(f32::log10)
}

fn draw_series(mut points: Vec<Vec2>, color: Rgb, painter: &mut Painter) {
    points.sort_by(|a, b| a.x.total_cmp(&b.x));
    for pair in points.windows(2) {
        draw_line(pair[0], pair[1], 1.0, color, painter);
    }
    for point in points {
        draw_dot(point, 4.0, color, painter);
    }
}

/// It is a dot at every half pixel.
fn draw_line(from: Vec2, to: Vec2, width: f32, color: Rgb, painter: &mut Painter) {
    let steps = (from.distance(to) * 2.0).ceil().max(1.0);
    for step in 0..=steps as u32 {
        draw_dot(from.lerp(to, step as f32 / steps), width, color, painter);
    }
}

fn draw_dot(centre: Vec2, width: f32, color: Rgb, painter: &mut Painter) {
    painter.fill(Area { corner: centre - width / 2.0, size: Vec2::splat(width) }, color);
}

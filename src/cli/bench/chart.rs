//! Frame time against count on logarithmic axes, drawn by the engine itself.

use glam::{UVec2, Vec2, uvec2, vec2};

use super::report::grouped;
use super::{Measurement, Workload};
use crate::base::{Palette, Rgb, Screenshot};
use crate::draw::{DrawList, Layout, RenderError, Renderer, Scaling};
use crate::render::software::SoftwareRenderer;
use crate::runtime::Stage;
use crate::text;

const VIEW: UVec2 = uvec2(960, 540);
const ORIGIN: Vec2 = vec2(80.0, 490.0);
const EXTENT: Vec2 = vec2(830.0, -420.0);
const SERIES: [(Workload, Rgb); 2] =
    [(Workload::Sprites, Rgb(255, 176, 59)), (Workload::Particles, Rgb(90, 200, 250))];

pub fn draw_chart(measured: &[Measurement]) -> Result<Screenshot, RenderError> {
    let mut stage = Stage::default();
    let out = &mut stage.list;
    out.begin(Layout::new(VIEW * 2, VIEW, Scaling::Whole), &Palette::default());
    out.set_background(Rgb(16, 16, 32));
    let [white, grey, grid, green] = [Rgb::WHITE, Rgb(165, 165, 180), Rgb(48, 48, 72), Rgb(110, 220, 120)];

    // In powers of ten, widened to whole ones and to take in the 60 fps line.
    let point = |row: &Measurement| vec2(row.count as f32, row.frame_ms as f32).map(f32::log10);
    let points = || measured.iter().filter(|row| row.count > 0).map(point);
    let least = points().fold(vec2(3.0, 1.0), Vec2::min).floor();
    let most = points().fold(vec2(4.0, 2.0), Vec2::max).ceil();
    let place = |point: Vec2| ORIGIN + (point - least) / (most - least) * EXTENT;

    for power in least.x as i32..=most.x as i32 {
        let (foot, label) = (place(least.with_x(power as f32)), grouped(10_u64.pow(power as u32)));
        line(foot, foot + EXTENT.with_x(0.0), 0.5, grid, out);
        out.text(format_args!("{label}"), (foot + vec2(-text::width(&label) / 2.0, 8.0)).round(), grey);
    }
    let mut rule = |millis: f32, label: String, color, ink| {
        let left = place(least.with_y(millis.log10()));
        line(left, left + EXTENT.with_y(0.0), 0.5, color, out);
        out.text(format_args!("{label}"), (left - vec2(text::width(&label) + 8.0, 8.0)).round(), ink);
    };
    for millis in (least.y as i32..=most.y as i32).map(|power| 10_f32.powi(power)) {
        rule(millis, format!("{millis} ms"), grid, grey);
    }
    rule(1000.0 / 60.0, "60 fps".into(), green, green);

    out.text(format_args!("Frame time at 1920x1080 by count"), vec2(ORIGIN.x, 14.0), white);
    out.text(format_args!("{}", measured.first().map_or("", |row| &row.adapter)), vec2(ORIGIN.x, 36.0), grey);
    for (number, (workload, color)) in SERIES.into_iter().enumerate() {
        let mut series: Vec<_> = measured
            .iter()
            .filter(|row| row.workload == workload && row.count > 0)
            .map(point)
            .map(place)
            .collect();
        series.sort_by(|a, b| a.x.total_cmp(&b.x));
        let ink = color;
        series.windows(2).for_each(|pair| line(pair[0], pair[1], 1.0, ink, out));
        series.iter().for_each(|&at| line(at, at, 4.0, ink, out));
        out.text(format_args!("{}", workload.name()), vec2(740.0 + 90.0 * number as f32, 14.0), ink);
    }

    let mut renderer = SoftwareRenderer::default();
    renderer.render(&stage.finish())?;
    renderer.screenshot()
}

fn line(from: Vec2, to: Vec2, width: f32, ink: Rgb, out: &mut DrawList) {
    let steps = (from.distance(to) * 2.0).ceil().max(1.0);
    for step in 0..=steps as u32 {
        out.fill_rgb(from.lerp(to, step as f32 / steps) - width / 2.0, Vec2::splat(width), ink, u8::MAX);
    }
}

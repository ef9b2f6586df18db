//! The result of a run: as a card on the screen, and as files.

use std::path::PathBuf;
use std::time::Duration;

use glam::{Vec2, vec2};
use serde_json::json;

use super::climb::{Peak, holds_60};
use super::hud::{color_of, draw_large};
use super::stages::{self, TOUR};
use super::tour::Peaks;
use crate::base::{BoxError, Screenshot};
use crate::cli::bench::machine::Machine;
use crate::cli::bench::report::grouped;
use crate::cli::bench::workload::Workload;
use crate::formats::png;
use crate::frontend::draw_logo;
use crate::runtime::{Home, home};
use crate::text::{self, Message, Translator};
use crate::ui::{Align, Area, LINE_HEIGHT, Painter, TextStyle, paragraph_size, theme};
use crate::vfs::storage;

const WIDTH: f32 = 740.0;
const PADDING: f32 = 18.0;
const HEADING_HEIGHT: f32 = 50.0;
const ROW_HEIGHT: f32 = 56.0;
const COUNT_SCALE: f32 = 3.0;

pub struct Card {
    pub peaks: Peaks,
    pub machine: Machine,
    /// The player changed a count or a stage.
    pub is_steered: bool,
}

fn is_at_limit(workload: Workload, peak: Peak) -> bool {
    peak.count == *stages::info(workload).counts.end()
}

impl Card {
    /// Writes the picture, and the JSON beside it. Returns the picture's path.
    pub fn save(&self, picture: &Screenshot, home: &Home) -> Result<PathBuf, BoxError> {
        // The picture of an earlier run may have been moved away from its JSON.
        let folder = home.screenshots();
        let paths = home::numbered_paths(&folder, "showcase", "png");
        let path = home::first_unused(paths.filter(|path| !storage::exists(&path.with_extension("json"))));
        let exported = storage::export(&path, &png::encode(picture)?)?;
        storage::export(&path.with_extension("json"), format!("{:#}\n", self.to_json()).as_bytes())?;
        Ok(exported)
    }

    fn to_json(&self) -> serde_json::Value {
        let millis = |time: Duration| time.as_micros() as f64 / 1000.0;
        let mut measured = Vec::new();
        for (workload, peak) in TOUR.into_iter().zip(self.peaks) {
            let Some(peak) = peak else { continue };
            let info = stages::info(workload);
            measured.push(json!({
                "stage": info.unit.to_string(),
                "work": info.work.to_string(),
                "count": peak.count,
                "frame_ms": millis(peak.frame),
                "longest_frame_ms": millis(peak.longest_frame),
                "holds_60_fps": holds_60(peak.frame),
                "at_limit": is_at_limit(workload, peak),
            }));
        }
        json!({ "machine": self.machine, "steered": self.is_steered, "stages": measured })
    }

    /// In the middle of the view, but for `footer` at the bottom.
    pub fn draw(&self, footer: f32, translator: &Translator, painter: &mut Painter) {
        let width = WIDTH.min(painter.size().x - 2.0 * PADDING);
        let Machine { resolution, adapter, build, system } = &self.machine;
        let machine = format!("{adapter}\n{system}\n{resolution}, {build}");
        let method = translator.look_up(
            "Timed in a window, with vsync off if it can be: the mean frame of 1.5 s, without the longest",
        );
        let machine_height = paragraph_size(&machine, width).y;
        let method_height = paragraph_size(method, width).y;

        let rows_height = TOUR.len() as f32 * ROW_HEIGHT;
        let size = vec2(width, HEADING_HEIGHT + rows_height + 10.0 + machine_height + method_height);
        let area = Area { corner: ((painter.size() - Vec2::Y * footer - size) / 2.0).round(), size };
        painter.card(area.grown(PADDING));

        draw_logo(area.corner, 0.0, painter);
        let right = vec2(area.end().x, area.corner.y);
        let style = |color| TextStyle::new(color).align(Align::Right);
        painter.text(translator.look_up("The most at 60 frames a second"), right, style(theme::TEXT).bold());
        if self.is_steered {
            let mark = translator.look_up("The player steered this run");
            painter.text(mark, right + Vec2::Y * LINE_HEIGHT, style(theme::ERROR));
        }

        let mut row = Area::new(area.corner.x, area.corner.y + HEADING_HEIGHT, width, ROW_HEIGHT);
        for (workload, peak) in TOUR.into_iter().zip(self.peaks) {
            painter.fill(Area { size: vec2(width, 1.0), ..row }, theme::SURFACE);
            self.draw_row(workload, peak, row, translator, painter);
            row.corner.y += ROW_HEIGHT;
        }
        painter.fill(Area { size: vec2(width, 1.0), ..row }, theme::SURFACE);
        let corner = row.corner + Vec2::Y * 10.0;
        painter.paragraph(&machine, Area { corner, size }, theme::TEXT);
        painter.paragraph(method, Area { corner: corner + Vec2::Y * machine_height, size }, theme::FAINT);
    }

    fn draw_row(
        &self,
        workload: Workload,
        peak: Option<Peak>,
        row: Area,
        translator: &Translator,
        painter: &mut Painter,
    ) {
        let count_of = |peak: &Option<Peak>| peak.map_or("-".into(), |peak| grouped(peak.count.into()));
        let width_of = |peak| text::width(count_of(peak)) * COUNT_SCALE;
        let column = self.peaks.iter().map(width_of).fold(0.0, f32::max);
        let is_held = peak.is_some_and(|peak| holds_60(peak.frame));
        let color = if is_held { theme::ACCENT } else { theme::DIM };
        draw_large(
            &count_of(&peak),
            row.corner + vec2(column - width_of(&peak), 1.0),
            COUNT_SCALE,
            color,
            painter,
        );

        let info = stages::info(workload);
        let words = row.corner + vec2(column + 16.0, 2.0);
        draw_large(&translator.translate(&info.unit), words, 2.0, theme::TEXT, painter);
        let room = row.end().x - words.x;
        painter.text_within(&translator.translate(&info.work), words + Vec2::Y * 34.0, room, theme::FAINT);

        let verdict = match peak {
            None => "Skipped".into(),
            Some(peak) => {
                let template = match is_held {
                    false => "Too slow: {} fps",
                    true if is_at_limit(workload, peak) => "The stage's limit: {} fps",
                    true => "{} fps",
                };
                Message::from(template).with(format!("{:.1}", 1.0 / peak.frame.as_secs_f64()))
            }
        };
        let style =
            TextStyle::new(peak.map_or(theme::FAINT, |peak| color_of(peak.frame))).align(Align::Right);
        painter.text(translator.translate(&verdict), vec2(row.end().x, words.y + 14.0), style);
    }
}

//! Measurements as a table, and as lines of JSON.

use std::fmt;

use comfy_table::CellAlignment;
use comfy_table::presets::{ASCII_MARKDOWN, NOTHING};

use super::measure::Measurement;
use super::scenes::SIZE;
use super::workload::Workload;
use crate::draw::Layout;
use crate::formats::{FormatError, text};

/// Reads what `--json` or `--save` wrote.
pub fn parse(bytes: &[u8]) -> Result<Vec<Measurement>, FormatError> {
    let text = text::decode(bytes);
    let mistake = |cause: serde_json::Error| {
        FormatError::at_line(cause.line(), format!("not a benchmark's result ({cause})"))
    };
    serde_json::Deserializer::from_str(&text).into_iter().collect::<Result<_, _>>().map_err(mistake)
}

/// 1234567 as 1,234,567.
pub fn grouped(number: u64) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

pub struct Report<'a> {
    pub rows: &'a [Measurement],
    /// What they are compared with, if anything.
    pub earlier: &'a [Measurement],
    pub layout: Layout,
    pub is_markdown: bool,
}

impl Report<'_> {
    /// How many times faster a row is than it was, or for a highest count, how many times higher.
    fn gain(&self, now: &Measurement) -> Option<f64> {
        // The first release did not name its resolution, and found its highest counts with one frame in flight.
        let is_alike = |was: &&Measurement| {
            was.workload == now.workload
                && was.most_at_60_fps == now.most_at_60_fps
                && (was.machine.resolution.is_empty() || was.machine.resolution == now.machine.resolution)
                && (was.throughput_ms.is_some() || !was.most_at_60_fps)
        };
        let mut alike = self.earlier.iter().filter(is_alike);
        if now.most_at_60_fps {
            alike.next().map(|was| f64::from(now.count) / f64::from(was.count))
        } else {
            alike.find(|was| was.count == now.count).map(|was| was.frame_ms / now.frame_ms)
        }
    }

    fn table(&self) -> comfy_table::Table {
        let mut header = vec![
            "workload",
            "count",
            "frame ms",
            "p99 ms",
            "frames/s",
            "CPU ms",
            "GPU ms",
            "draws",
            "bytes sent",
            "items/s",
        ];
        if !self.earlier.is_empty() {
            header.push("gain");
        }
        let mut table = comfy_table::Table::new();
        table.load_style(if self.is_markdown { ASCII_MARKDOWN } else { NOTHING }).set_header(header);

        for row in self.rows.iter().filter(|row| !row.most_at_60_fps) {
            let mut cells = vec![
                row.workload.name().into(),
                if row.count == 0 { String::new() } else { grouped(row.count.into()) },
                format!("{:.2}", row.frame_ms),
                format!("{:.2}", row.frame_p99_ms),
                format!("{:.1}", 1000.0 / row.sustained_ms()),
                format!("{:.3}", row.submit_ms),
                row.gpu_ms.map_or("-".into(), |time| format!("{time:.2}")),
                row.draw_calls.to_string(),
                grouped(row.uploaded_bytes),
                grouped(row.items_per_second),
            ];
            cells.extend(self.gain(row).map(|gain| format!("{gain:.2}x")));
            table.add_row(cells);
        }

        for (number, column) in table.column_iter_mut().enumerate() {
            if self.is_markdown {
                column.set_cell_alignment(if number == 0 {
                    CellAlignment::Left
                } else {
                    CellAlignment::Right
                });
            } else if number == 0 {
                column.set_padding((0, 0));
            } else {
                column.set_padding((2, 0)).set_cell_alignment(CellAlignment::Right);
            }
        }
        table
    }
}

/// The lines round the table.
impl Report<'_> {
    fn heading(&self, first: &Measurement) -> Vec<String> {
        let mut lines = Vec::from_iter(first.machine.to_string().lines().map(String::from));
        let view = self.layout.view();
        if view != SIZE {
            lines.push(format!("showing {}x{} of the scene", view.x, view.y));
        }
        if let Some(Measurement { machine, .. }) = self.earlier.first() {
            let parts = [&machine.resolution, &machine.adapter, &machine.build];
            let known = Vec::from_iter(parts.into_iter().map(String::as_str).filter(|part| !part.is_empty()));
            lines.push(format!("compared with {}", known.join("; ")));
        }
        lines
    }

    fn highest_counts(&self) -> Vec<String> {
        let line_of = |row: &Measurement| {
            let gain = self.gain(row).map(|gain| format!("  {gain:.2}x")).unwrap_or_default();
            format!("Most {} at 60 frames a second: {}{gain}", row.workload.name(), grouped(row.count.into()))
        };
        self.rows.iter().filter(|row| row.most_at_60_fps).map(line_of).collect()
    }

    fn pass_times(&self) -> Vec<String> {
        let line_of = |row: &Measurement| {
            let passes =
                Vec::from_iter(row.pass_ms.iter().map(|(name, millis)| format!("{name} {millis:.3}")));
            let count =
                if row.count == 0 { String::new() } else { format!("{} ", grouped(row.count.into())) };
            format!("GPU ms of each pass of {count}{}: {}", row.workload.name(), passes.join(", "))
        };
        self.rows.iter().filter(|row| row.pass_ms.len() > 1 && !row.most_at_60_fps).map(line_of).collect()
    }

    fn legend(&self) -> Vec<String> {
        let mut lines = vec![
            "Frame ms is the median until a frame is drawn; CPU ms is the part until it is submitted, on all cores.".into(),
            "Frames/s is with two frames in flight, as in a game. GPU ms includes the uploads.".into(),
        ];
        for workload in Workload::ALL {
            if self.rows.iter().any(|row| row.workload == workload) {
                lines.push(format!("{}: {}", workload.name(), workload.description()));
            }
        }
        lines
    }
}

impl fmt::Display for Report<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Some(first) = self.rows.first() else { return Ok(()) };
        // Markdown would run plain lines together.
        let bullet = if self.is_markdown { "- " } else { "" };
        let paragraph = |lines: Vec<String>| {
            Vec::from_iter(lines.iter().map(|line| format!("{bullet}{line}"))).join("\n")
        };
        let mut paragraphs = vec![
            paragraph(self.heading(first)),
            self.table().trim_fmt(),
            paragraph(self.highest_counts()),
            paragraph(self.pass_times()),
            paragraph(self.legend()),
        ];
        paragraphs.retain(|paragraph| !paragraph.is_empty());
        writeln!(out, "{}", paragraphs.join("\n\n"))
    }
}

//! Measurements as a table, and as lines of JSON.

use std::fmt;

use comfy_table::CellAlignment;
use comfy_table::presets::NOTHING;

use super::measure::Measurement;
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
}

impl Report<'_> {
    /// How many times faster a row is than it was, or for a highest count, how many times higher.
    fn gain(&self, now: &Measurement) -> Option<f64> {
        let is_alike =
            |was: &&Measurement| was.workload == now.workload && was.most_at_60_fps == now.most_at_60_fps;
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
        table.load_style(NOTHING).set_header(header);

        for row in self.rows.iter().filter(|row| !row.most_at_60_fps) {
            let mut cells = vec![
                row.workload.name().into(),
                if row.count == 0 { String::new() } else { grouped(row.count.into()) },
                format!("{:.2}", row.frame_ms),
                format!("{:.2}", row.frame_p99_ms),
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
            if number == 0 {
                column.set_padding((0, 0));
            } else {
                column.set_padding((2, 0)).set_cell_alignment(CellAlignment::Right);
            }
        }
        table
    }
}

impl fmt::Display for Report<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Some(first) = self.rows.first() else { return Ok(()) };
        let output = self.layout.output();
        let view = self.layout.view();
        writeln!(out, "{}x{} on {}", output.x, output.y, first.adapter)?;
        if view != output {
            writeln!(out, "showing {}x{} of the scene", view.x, view.y)?;
        }
        if let Some(was) = self.earlier.first() {
            writeln!(out, "compared with {}", was.adapter)?;
        }
        writeln!(out, "\n{}\n", self.table().trim_fmt())?;

        for row in self.rows.iter().filter(|row| row.pass_ms.len() > 1) {
            writeln!(out, "GPU ms of each pass of {}:", row.workload.name())?;
            for (name, millis) in &row.pass_ms {
                writeln!(out, "  {name:<20}{millis:>8.3}")?;
            }
            writeln!(out)?;
        }

        for row in self.rows.iter().filter(|row| row.most_at_60_fps) {
            write!(out, "Most {} at 60 frames a second: {}", row.workload.name(), grouped(row.count.into()))?;
            if let Some(gain) = self.gain(row) {
                write!(out, "  {gain:.2}x")?;
            }
            writeln!(out)?;
        }
        writeln!(
            out,
            "Frame ms is the median until a frame is drawn; CPU ms is the part until it is submitted."
        )?;
        for workload in Workload::ALL {
            if self.rows.iter().any(|row| row.workload == workload) {
                writeln!(out, "{}: {}", workload.name(), workload.description())?;
            }
        }
        Ok(())
    }
}

//! Measurements as a table, and as lines of JSON.

use std::fmt;

use super::{Measurement, Workload};
use crate::formats::{FormatError, text};

/// Reads what `--json` or `--save` wrote.
pub fn parse(bytes: &[u8]) -> Result<Vec<Measurement>, FormatError> {
    let text = text::decode(bytes);
    let mistake = |cause: serde_json::Error| FormatError::Line {
        line: cause.line(),
        cause: format!("not a benchmark's result ({cause})"),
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

pub struct Table<'a> {
    pub rows: &'a [Measurement],
    pub earlier: &'a [Measurement],
}

impl Table<'_> {
    /// How many times faster a row is than it was, or for a highest count, how many times higher.
    fn gain(&self, now: &Measurement) -> Option<f64> {
        let mut alike = self
            .earlier
            .iter()
            .filter(|was| (was.workload, was.most_at_60_fps) == (now.workload, now.most_at_60_fps));
        match now.most_at_60_fps {
            true => alike.next().map(|was| f64::from(now.count) / f64::from(was.count)),
            false => alike.find(|was| was.count == now.count).map(|was| was.frame_ms / now.frame_ms),
        }
    }
}

impl fmt::Display for Table<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Some(first) = self.rows.first() else { return Ok(()) };
        writeln!(out, "1920x1080 on {}", first.adapter)?;
        self.earlier.first().iter().try_for_each(|was| writeln!(out, "compared with {}", was.adapter))?;
        let compared = if self.earlier.is_empty() { "" } else { "   gain" };
        writeln!(
            out,
            "\nworkload        count  frame ms    p99 ms    CPU ms    GPU ms  draws  bytes sent       items/s{compared}"
        )?;
        let gain = |row| self.gain(row).map_or(String::new(), |gain| format!("  {gain:.2}x"));
        for row in self.rows.iter().filter(|row| !row.most_at_60_fps) {
            let Measurement { frame_ms, frame_p99_ms, submit_ms, draw_calls, .. } = row;
            let count = if row.count == 0 { String::new() } else { grouped(row.count.into()) };
            let gpu_ms = row.gpu_ms.map_or("-".into(), |time| format!("{time:.2}"));
            write!(
                out,
                "{:<10}{count:>11}{frame_ms:>10.2}{frame_p99_ms:>10.2}{submit_ms:>10.3}{gpu_ms:>10}",
                row.workload.name()
            )?;
            writeln!(
                out,
                "{draw_calls:>7}{:>12}{:>14}{}",
                grouped(row.uploaded_bytes),
                grouped(row.items_per_second),
                gain(row)
            )?;
        }
        writeln!(out)?;
        for row in self.rows.iter().filter(|row| row.most_at_60_fps) {
            writeln!(
                out,
                "Most {} at 60 frames a second: {}{}",
                row.workload.name(),
                grouped(row.count.into()),
                gain(row)
            )?;
        }
        writeln!(
            out,
            "Frame ms is the median until a frame is drawn; CPU ms is the part until it is submitted."
        )?;
        let mut shown = Workload::ALL
            .into_iter()
            .filter(|&workload| self.rows.iter().any(|row| row.workload == workload));
        shown.try_for_each(|workload| writeln!(out, "{}: {}", workload.name(), workload.description()))
    }
}

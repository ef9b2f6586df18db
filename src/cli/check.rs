use std::collections::{BTreeMap, BTreeSet};
use std::io::Write;

use anyhow::{Error, Result};
use serde::Serialize;

use super::options::GameOptions;
use super::progress::ProgressLine;
use crate::draw::Atlas;
use crate::platformer::Faults;

/// Load every level without a GPU, and list what is unsupported or missing
#[derive(clap::Args)]
pub struct Check {
    #[command(flatten)]
    game: GameOptions,
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
}

#[derive(Default, Serialize)]
struct Report {
    game: String,
    levels: Vec<u32>,
    unsupported: BTreeMap<String, usize>,
    missing: BTreeSet<String>,
    warnings: BTreeSet<String>,
}

impl Check {
    pub fn run(self) -> Result<()> {
        let report = self.report()?;
        let mut out = std::io::stdout().lock();
        if self.json {
            return Ok(writeln!(out, "{}", serde_json::to_string(&report)?)?);
        }
        writeln!(out, "{}: can be started, with levels {:?}", report.game, report.levels)?;
        report
            .unsupported
            .iter()
            .try_for_each(|(name, count)| writeln!(out, "unsupported logic: `{name}` ({count} placed)"))?;
        report.missing.iter().try_for_each(|name| writeln!(out, "missing: {name}"))?;
        report.warnings.iter().try_for_each(|warning| writeln!(out, "warning: {warning}"))?;
        Ok(())
    }

    /// Fails if the first level does: a later one that is broken is only a warning.
    fn report(&self) -> Result<Report> {
        let source = self.game.open()?;
        let mut report = Report { game: source.about().id.clone(), ..Report::default() };
        let mut line = ProgressLine::new();
        for &number in &source.about().levels {
            line.show(format_args!("level {number}"));
            let (mut atlas, mut faults) = (Atlas::default(), Faults::default());
            let images = atlas.group();
            match source.load(number, &mut atlas, &images, &mut faults) {
                Ok(level) => {
                    let gaps = level.gaps();
                    for (name, (count, _)) in gaps.logics {
                        *report.unsupported.entry(name).or_default() += count;
                    }
                    report.missing.extend(gaps.assets.into_keys());
                    report.levels.push(number);
                }
                Err(error) if report.levels.is_empty() => return Err(Error::from_boxed(error)),
                Err(error) => faults.broken.push(error.to_string()),
            }
            report.warnings.extend(faults.broken.into_iter().chain(faults.remarks));
        }
        Ok(report)
    }
}

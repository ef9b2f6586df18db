use std::collections::{BTreeMap, BTreeSet};
use std::io::Write;

use anyhow::{Error, Result};
use serde::Serialize;

use super::options::GameOptions;
use super::progress::ProgressLine;
use crate::draw::Atlas;
use crate::import;
use crate::platformer::Faults;
use crate::rpg::audit::Audit;
use crate::runtime::terminal;

/// Load every level, script and battle without a GPU, and list what is unsupported or missing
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
    /// What it holds, in words.
    #[serde(skip)]
    extent: String,
    unsupported: BTreeMap<String, usize>,
    missing: BTreeSet<String>,
    warnings: BTreeSet<String>,
}

impl Check {
    pub fn run(self) -> Result<()> {
        let report = self.report()?;
        let mut out = terminal::out();
        if self.json {
            return Ok(writeln!(out, "{}", serde_json::to_string(&report)?)?);
        }
        writeln!(out, "{}: can be started, with {}", report.game, report.extent)?;
        report
            .unsupported
            .iter()
            .try_for_each(|(name, count)| writeln!(out, "unsupported: `{name}` ({count} in use)"))?;
        report.missing.iter().try_for_each(|name| writeln!(out, "missing: {name}"))?;
        report.warnings.iter().try_for_each(|warning| writeln!(out, "warning: {warning}"))?;
        Ok(())
    }

    /// Fails if the first level does: a later one that is broken is only a warning.
    fn report(&self) -> Result<Report> {
        if let Some(source) = import::open_rpg(&self.game.location()).map_err(Error::from_boxed)? {
            let (content, Audit { unsupported, missing, warnings, .. }) =
                (source.content(), Audit::of(&*source));
            let (places, scripts, battles) =
                (content.maps.len(), content.scripts.len(), content.battles.len());
            let extent = format!("{places} maps, {scripts} scripts and {battles} battles");
            return Ok(Report {
                game: content.id.clone(),
                extent,
                unsupported,
                missing,
                warnings,
                ..Report::default()
            });
        }
        let source = self.game.open()?;
        let mut report = Report { game: source.about().id.clone(), ..Report::default() };
        let mut line = ProgressLine::new();
        for &number in &source.about().levels {
            line.show(format_args!("level {number}"));
            let (mut atlas, mut faults) = (Atlas::default(), Faults::default());
            let images = atlas.group();
            match source.load(number, &mut atlas, &images, &mut faults) {
                Ok(level) => {
                    let gaps = level.missing_content();
                    for (name, mentions) in gaps.logics {
                        *report.unsupported.entry(name).or_default() += mentions.count;
                    }
                    report.missing.extend(gaps.assets.into_keys());
                    report.levels.push(number);
                }
                Err(error) if report.levels.is_empty() => return Err(Error::from_boxed(error)),
                Err(error) => faults.broken.push(error.to_string()),
            }
            report.warnings.extend(faults.broken.into_iter().chain(faults.remarks));
        }
        Ok(Report { extent: format!("levels {:?}", report.levels), ..report })
    }
}

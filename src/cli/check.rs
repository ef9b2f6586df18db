//! `palcade check`: loads a whole game, and lists what is wrong with it.

use std::collections::{BTreeMap, BTreeSet};
use std::io::Write;

use anyhow::{Error, Result};
use serde::Serialize;

use super::options::GameOptions;
use super::progress::ProgressLine;
use crate::draw::Atlas;
use crate::import;
use crate::platformer::{LevelSource, LoadReport};
use crate::rpg::RpgSource;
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
        let report = match import::open_rpg(&self.game.location()).map_err(Error::from_boxed)? {
            Some(source) => Report::of_rpg(&*source),
            None => Report::of_platformer(&*self.game.open()?)?,
        };
        let mut out = terminal::out();
        if self.json {
            writeln!(out, "{}", serde_json::to_string(&report)?)?;
        } else {
            report.write_plainly(&mut out)?;
        }
        Ok(())
    }
}

impl Report {
    fn of_rpg(source: &dyn RpgSource) -> Self {
        let content = source.content();
        let Audit { unsupported, missing, warnings, .. } = Audit::of(source);
        let extent = format!(
            "{} maps, {} scripts and {} battles",
            content.maps.len(),
            content.scripts.len(),
            content.battles.len()
        );
        Self { game: content.id.clone(), levels: Vec::new(), extent, unsupported, missing, warnings }
    }

    /// Fails if the first level does: a later one that is broken is only a warning.
    fn of_platformer(source: &dyn LevelSource) -> Result<Self> {
        let mut report = Self { game: source.info().id.clone(), ..Self::default() };
        let mut progress = ProgressLine::new();
        for &number in &source.info().levels {
            progress.show(format_args!("level {number}"));
            let mut atlas = Atlas::default();
            let images = atlas.group();
            let mut loading = LoadReport::default();
            match source.load(number, &mut atlas, &images, &mut loading) {
                Ok(level) => {
                    let missing = level.missing_content();
                    for (logic, mentions) in missing.logics {
                        *report.unsupported.entry(logic).or_default() += mentions.count;
                    }
                    report.missing.extend(missing.assets.into_keys());
                    report.levels.push(number);
                }
                Err(error) if report.levels.is_empty() => return Err(Error::from_boxed(error)),
                Err(error) => loading.broken.push(error.to_string()),
            }
            report.warnings.extend(loading.broken);
            report.warnings.extend(loading.remarks);
        }
        report.extent = format!("levels {:?}", report.levels);
        Ok(report)
    }

    fn write_plainly(&self, out: &mut impl Write) -> std::io::Result<()> {
        writeln!(out, "{}: can be started, with {}", self.game, self.extent)?;
        for (name, count) in &self.unsupported {
            writeln!(out, "unsupported: `{name}` ({count} in use)")?;
        }
        for name in &self.missing {
            writeln!(out, "missing: {name}")?;
        }
        for warning in &self.warnings {
            writeln!(out, "warning: {warning}")?;
        }
        Ok(())
    }
}

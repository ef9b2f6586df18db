use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, bail};

use super::options::GameOptions;
use super::outputs::{self, write_file};
use super::progress::ProgressLine;
use crate::base::TICKS_PER_SECOND;
use crate::draw::Atlas;
use crate::game::replay::{Replay, ReplayHeader};
use crate::platformer::{Search, SearchProgress};
use crate::runtime::playthrough::mods;
use crate::runtime::terminal;

/// Search for inputs that finish a level
#[derive(clap::Args)]
pub struct Solve {
    #[command(flatten)]
    game: GameOptions,
    /// The level to solve [default: the first]
    #[arg(long, value_name = "N")]
    level: Option<u32>,
    /// Ignore enemies, shots and hazards
    #[arg(long)]
    invulnerable: bool,
    /// Where to write the replay
    #[arg(long, value_name = "FILE")]
    record: PathBuf,
    /// Give up after exploring this many situations
    #[arg(long, value_name = "N", default_value_t = 20_000)]
    limit: usize,
}

impl Solve {
    pub fn run(self) -> Result<()> {
        let campaign = self.game.start(self.level, 0, self.invulnerable, &mut Atlas::default())?;
        outputs::check(&[&self.record], &outputs::files_of(&campaign, &self.game.location()))?;
        let mut line = ProgressLine::new();
        line.show(format_args!("measuring the level"));
        let mut search = match Search::new(campaign.level(), campaign.world()) {
            Ok(search) => search,
            Err(nearest) => bail!(
                "no way leads to an exit; the nearest that the hero gets is {}, {}",
                nearest.x,
                nearest.y
            ),
        };
        let describe = |SearchProgress { explored, best_position: at, percent, boss_percent }| {
            let fight =
                boss_percent.map(|left| format!(" with {left}% of the boss left,")).unwrap_or_default();
            format!("{percent}% of the way,{fight} at {}, {}, after {explored} situations", at.x, at.y)
        };
        while search.progress().explored < self.limit && search.advance() {
            line.show(format_args!("{}", describe(search.progress())));
        }
        drop(line);

        let Some(route) = search.route() else {
            bail!("no route found; it got {}", describe(search.progress()))
        };
        let header = ReplayHeader { mods: mods::names(&self.game.location()), ..campaign.header() };
        let mut replay = Replay { header, holds: Vec::new() };
        route.iter().for_each(|&actions| replay.push(actions));
        write_file(&self.record, replay.to_string())?;
        let (seconds, explored) = (route.len() as u32 / TICKS_PER_SECOND, search.progress().explored);
        Ok(writeln!(
            terminal::out(),
            "found a route of {seconds} s after {explored} situations: {}",
            self.record.display()
        )?)
    }
}

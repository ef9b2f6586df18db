//! `palcade solve`: searches for a replay that finishes a level.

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
use crate::runtime::{Home, check_outputs, terminal};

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
        check_outputs(&[&self.record], &outputs::files_of(&campaign, &self.game.location()), &Home::find())?;
        let mut line = ProgressLine::new();
        line.show(format_args!("measuring the level"));
        let mut search = Search::new(campaign.level(), campaign.world())?;
        while search.progress().explored < self.limit && search.advance() {
            line.show(format_args!("{}", describe(search.progress())));
        }
        drop(line);

        let Some(route) = search.route() else {
            bail!("no route found; it got {}", describe(search.progress()))
        };
        let header = ReplayHeader { mods: mods::names(&self.game.location()), ..campaign.header() };
        let mut replay = Replay { header, holds: Vec::new() };
        for &actions in &route {
            replay.push(actions);
        }
        write_file(&self.record, replay.to_string())?;

        let seconds = route.len() as u32 / TICKS_PER_SECOND;
        let explored = search.progress().explored;
        let path = self.record.display();
        writeln!(terminal::out(), "found a route of {seconds} s after {explored} situations: {path}")?;
        Ok(())
    }
}

fn describe(progress: SearchProgress) -> String {
    let SearchProgress { explored, best_position: at, percent, boss_percent } = progress;
    let fight = match boss_percent {
        Some(left) => format!(" with {left}% of the boss left,"),
        None => String::new(),
    };
    format!("{percent}% of the way,{fight} at {}, {}, after {explored} situations", at.x, at.y)
}

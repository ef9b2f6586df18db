use std::io::Write;

use anyhow::{Error, Result, anyhow};
use serde_json::json;

use super::options::GameOptions;
use crate::import;
use crate::rpg::AutoBattle;
use crate::rpg::battle::Outcome;
use crate::runtime::terminal;

/// Fight one battle of a role-playing game, with the computer on both sides
#[derive(clap::Args)]
pub struct Battle {
    #[command(flatten)]
    game: GameOptions,
    /// The battle's number or name
    id: String,
    /// Roles by number or name, unless the battle has a fixed team [default: those it expects, or the hero]
    #[arg(long, value_name = "R,R,...", value_delimiter = ',')]
    party: Vec<String>,
    /// Raise the party to this level first [default: the one that the battle expects]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(i32).range(1..=30))]
    level: Option<i32>,
    /// The first run's random seed
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Fight it this many times, and print the win rate and the rounds
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    runs: u32,
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
}

impl Battle {
    pub fn run(self) -> Result<()> {
        let location = self.game.location();
        let source = import::open_rpg(&location).map_err(Error::from_boxed)?;
        let blame = |cause| anyhow!("{}: {cause}", location.game.display());
        let source = source.ok_or_else(|| blame("it is no role-playing game, and has no battles".into()))?;
        for remark in source.remarks() {
            log::warn!("{remark}");
        }
        let mut trial =
            AutoBattle::new(source.content(), &self.id, &self.party, self.level).map_err(blame)?;
        let runs = Vec::from_iter((0..self.runs).map(|run| trial.run(self.seed.wrapping_add(run.into()))));

        let (outcome, rounds) = runs[0];
        let winner =
            outcome.map_or("none", |outcome| if outcome == Outcome::Won { "party" } else { "enemies" });
        let mean = |total: u64| total as f64 / f64::from(self.runs);
        let win_rate = mean(runs.iter().filter(|run| run.0 == Some(Outcome::Won)).count() as u64);
        let lengths = || runs.iter().map(|run| u64::from(run.1));
        let (mean_rounds, least, most) =
            (mean(lengths().sum()), lengths().min().unwrap_or(0), lengths().max().unwrap_or(0));
        let line = match (self.json, self.runs) {
            (true, runs) => json!({ "winner": winner, "rounds": rounds, "runs": runs, "win_rate": win_rate, "mean_rounds": mean_rounds }).to_string(),
            (false, 1) => format!("winner: {winner}, in round {rounds}"),
            (false, runs) => format!("won {:.1}% of {runs} runs; {mean_rounds:.1} rounds on average, from {least} to {most}", 100.0 * win_rate),
        };
        Ok(writeln!(terminal::out(), "{line}")?)
    }
}

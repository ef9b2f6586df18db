//! `palcade battle`: fights a battle with the computer on both sides, and prints how it went.

use std::io::Write;

use anyhow::{Error, Result, anyhow, bail};
use serde_json::json;

use super::options::GameOptions;
use crate::import;
use crate::rpg::battle::Outcome;
use crate::rpg::{AutoBattle, BattleReport};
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
        let game = location.game.display();
        let Some(source) = source else { bail!("{game}: it is no role-playing game, and has no battles") };
        for remark in source.remarks() {
            log::warn!("{remark}");
        }
        let mut battle = AutoBattle::new(source.content(), &self.id, &self.party, self.level)
            .map_err(|cause| anyhow!("{game}: {cause}"))?;

        let reports =
            Vec::from_iter((0..self.runs).map(|run| battle.run(self.seed.wrapping_add(run.into()))));
        let summary = Summary::of(&reports);
        let line = if self.json { summary.to_json() } else { summary.to_sentence() };
        writeln!(terminal::out(), "{line}")?;
        Ok(())
    }
}

struct Summary {
    first: BattleReport,
    runs: usize,
    win_rate: f64,
    mean_rounds: f64,
    least_rounds: u32,
    most_rounds: u32,
}

impl Summary {
    /// Of at least one run.
    fn of(reports: &[BattleReport]) -> Self {
        let runs = reports.len();
        let wins = reports.iter().filter(|report| report.is_won()).count();
        let rounds = reports.iter().map(|report| report.rounds);
        Self {
            first: reports[0],
            runs,
            win_rate: wins as f64 / runs as f64,
            mean_rounds: rounds.clone().map(f64::from).sum::<f64>() / runs as f64,
            least_rounds: rounds.clone().min().unwrap_or(0),
            most_rounds: rounds.max().unwrap_or(0),
        }
    }

    fn first_winner(&self) -> &'static str {
        match self.first.outcome {
            Some(Outcome::Won) => "party",
            Some(Outcome::Lost | Outcome::Fled) => "enemies",
            None => "none",
        }
    }

    fn to_json(&self) -> String {
        let line = json!({
            "winner": self.first_winner(),
            "rounds": self.first.rounds,
            "runs": self.runs,
            "win_rate": self.win_rate,
            "mean_rounds": self.mean_rounds,
        });
        line.to_string()
    }

    fn to_sentence(&self) -> String {
        let Self { runs, mean_rounds, least_rounds, most_rounds, .. } = self;
        if *runs == 1 {
            return format!("winner: {}, in round {}", self.first_winner(), self.first.rounds);
        }
        let percent = 100.0 * self.win_rate;
        format!(
            "won {percent:.1}% of {runs} runs; {mean_rounds:.1} rounds on average, from {least_rounds} to {most_rounds}"
        )
    }
}

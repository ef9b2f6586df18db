use anyhow::{Result, bail};

use super::options::GameOptions;

/// Fight one battle of a role-playing game, with the computer on both sides
#[derive(clap::Args)]
pub struct Battle {
    #[command(flatten)]
    game: GameOptions,
    /// The battle's number or name
    id: String,
}

impl Battle {
    pub fn run(self) -> Result<()> {
        bail!("{} has no battle {}", self.game.open()?.about().id, self.id)
    }
}

//! `palcade completions`: a script for a shell.

use std::io::Write;

use anyhow::Result;
use clap::CommandFactory;
use clap_complete::Shell;

use crate::runtime::terminal;

const EXAMPLES: &str = "Examples:
  palcade completions bash > ~/.local/share/bash-completion/completions/palcade
  palcade completions fish > ~/.config/fish/completions/palcade.fish";

/// Print a script that lets a shell complete palcade's commands and options
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Completions {
    shell: Shell,
}

impl Completions {
    pub fn run(self) -> Result<()> {
        // Given standard output itself, the generator would panic on a closed pipe.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut super::Arguments::command(), "palcade", &mut script);
        Ok(terminal::out().write_all(&script)?)
    }
}

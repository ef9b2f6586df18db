//! The command line, and the only user of clap and anyhow.

mod battle;
pub mod bench;
mod check;
mod completions;
mod doctor;
mod extract;
mod inspect;
mod launch;
pub mod launcher;
mod new;
mod options;
mod outputs;
mod pack;
mod play;
mod progress;
mod solve;
mod view;

use std::io::{self, Write};
use std::panic;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::error::ErrorKind;
use clap::{Parser, Subcommand};

use crate::runtime::{Home, console, crash, terminal, window};
use crate::vfs::storage;

const EXAMPLES: &str = "Examples:
  palcade
  palcade play ~/Games/Claw --level 1
  palcade play ~/Games/Claw --palette sweetie-16.hex
  palcade view hero.aseprite
  palcade inspect ~/Games/Claw/CLAW.REZ
  palcade extract saltwind mine && palcade play mine
  palcade new my-game
  palcade bench
  palcade doctor";

/// A GPU-first engine for indexed-colour games.
#[derive(Parser)]
#[command(name = "palcade", version, after_help = EXAMPLES)]
struct Arguments {
    /// With none, it opens the launcher
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    Play(Box<play::Play>),
    View(view::View),
    Inspect(inspect::Inspect),
    Check(check::Check),
    Extract(extract::Extract),
    Pack(pack::Pack),
    New(new::New),
    Battle(battle::Battle),
    Solve(solve::Solve),
    Bench(bench::Bench),
    Doctor(doctor::Doctor),
    Completions(completions::Completions),
}

impl Command {
    fn run(self) -> Result<()> {
        match self {
            Self::Play(command) => command.run(),
            Self::View(command) => command.run(),
            Self::Inspect(command) => command.run(),
            Self::Check(command) => command.run(),
            Self::Extract(command) => command.run(),
            Self::Pack(command) => command.run(),
            Self::New(command) => command.run(),
            Self::Battle(command) => command.run(),
            Self::Solve(command) => command.run(),
            Self::Bench(command) => command.run(),
            Self::Doctor(command) => command.run(),
            Self::Completions(command) => command.run(),
        }
    }
}

/// Exits with 0 when done, 1 on bad input or a missing device, and 2 on wrong usage.
pub fn main() -> ExitCode {
    console::join_parent();
    terminal::start_log();
    crash::leave_log_on_panic(Home::find());
    window::announce_panics();
    let outcome = panic::catch_unwind(run).unwrap_or_else(|cause| {
        window::announce_failure(&crash::request_for_log(&Home::find()));
        panic::resume_unwind(cause)
    });
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        // Whoever was reading, such as `head`, has all that it wanted.
        Err(error) if is_broken_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            _ = writeln!(terminal::err(), "palcade: {error}");
            window::announce_failure(&error);
            ExitCode::FAILURE
        }
    }
}

fn run() -> Result<()> {
    // A page has no arguments. Saying so keeps the commands out of its download.
    if cfg!(target_family = "wasm") {
        return launch::run(None);
    }
    let error = match Arguments::try_parse() {
        Ok(Arguments { command: Some(command) }) => return command.run(),
        Ok(Arguments { command: None }) => return launch::run(None),
        Err(error) => error,
    };

    // A lone path is how a desktop hands over what is dropped on the program's icon.
    let arguments = Vec::from_iter(std::env::args_os().skip(1).map(PathBuf::from));
    if let [path] = &arguments[..]
        && error.kind() == ErrorKind::InvalidSubcommand
        && storage::exists(path)
    {
        return launch::run(Some(path));
    }

    // clap quotes a wrong argument as it is, so it is asked again with any control codes escaped.
    let escaped = std::env::args_os().map(|argument| terminal::escaped(&argument.to_string_lossy()));
    exit_with(Arguments::try_parse_from(escaped).err().unwrap_or(error))
}

fn exit_with(error: clap::Error) -> ! {
    // The help and the version are no failures.
    if error.use_stderr() {
        window::announce_failure(&error);
    }
    error.exit()
}

fn is_broken_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref().is_some_and(|error: &io::Error| error.kind() == io::ErrorKind::BrokenPipe)
}

/// Ends the program as clap does.
fn wrong_usage(message: impl std::fmt::Display) -> ! {
    exit_with(clap::Error::raw(ErrorKind::ArgumentConflict, terminal::escaped(&format!("{message}\n"))))
}

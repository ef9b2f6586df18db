//! What a crash leaves behind: a log, and the inputs so far as a replay.

use std::backtrace::Backtrace;
use std::env::consts::{ARCH, OS};
use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;

use super::home::Home;
use super::terminal;
use crate::game::replay::{self, Hold, Replay};
use crate::vfs::storage::{self, File, TempFolder};

const LOG: &str = "crash.log";
const REPLAY: &str = "crash.replay";
/// Holds a folder for each game that is being played.
const JOURNALS: &str = "playing";

fn crash_log(cause: impl Display) -> String {
    let version = env!("CARGO_PKG_VERSION");
    let arguments = Vec::from_iter(std::env::args_os().map(|word| word.to_string_lossy().into_owned()));
    let log = format!("palcade {version} on {OS} {ARCH}\n{}\n{cause}\n", arguments.join(" "));
    match storage::user_folder() {
        Some(folder) => shorten_user_folder(&log, &folder),
        None => log,
    }
}

/// The log is for sending to others, and the folder has the user's name in it.
fn shorten_user_folder(log: &str, folder: &Path) -> String {
    let folder = folder.to_string_lossy();
    let folder = folder.trim_end_matches(['/', '\\']);
    if folder.is_empty() {
        return log.into();
    }
    let mut pieces = log.split(folder);
    let mut short = pieces.next().unwrap_or_default().to_owned();
    for after in pieces {
        let is_longer_name = after.starts_with(char::is_alphanumeric);
        short += if is_longer_name { folder } else { "~" };
        short += after;
    }
    short
}

fn ask_for_report(path: &Path) {
    _ = writeln!(terminal::err(), "palcade: please send {} with a report", path.display());
}

/// For a player who has no terminal to read.
pub fn request_for_log(home: &Home) -> String {
    format!("palcade has crashed. Please send {} with a report.", home.path().join(LOG).display())
}

pub fn leave_log_on_panic(home: Home) {
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        report(panic);
        let path = home.path().join(LOG);
        let log = crash_log(format_args!("{panic}\n\n{}", Backtrace::force_capture()));
        if storage::write(&path, log.as_bytes()).is_ok() {
            ask_for_report(&path);
        }
    }));
}

/// A fault in a driver gives no chance to write anything. So a report is kept up to date during play, in a
/// folder of its own, and thrown away if all ends well.
pub struct Journal {
    /// Locked for as long as its writer lives.
    replay: File,
    line: Vec<u8>,
    folder: TempFolder,
}

impl Journal {
    pub fn begin(home: &Home, so_far: &Replay) -> io::Result<Self> {
        let journals = home.path().join(JOURNALS);
        storage::create_folder(&journals)?;
        let folder = TempFolder::create_in(&journals, "game")?;
        let mut replay = File::create_new(&folder.path().join(REPLAY))?;
        replay.lock()?;
        replay.write_all(so_far.to_string().as_bytes())?;
        let cause = "It ended without warning: by a fault in a driver, a kill, or a loss of power.";
        File::create_new(&folder.path().join(LOG))?.write_all(crash_log(cause).as_bytes())?;
        Ok(Self { replay, line: Vec::with_capacity(256), folder })
    }

    pub fn add(&mut self, hold: Hold) -> io::Result<()> {
        self.line.clear();
        write!(self.line, "{}", replay::lines_of(&[hold]))?;
        self.replay.write_all(&self.line)
    }

    /// Keeps the replay alone, since the panic has left a better log.
    pub fn keep_after_panic(self, home: &Home) -> io::Result<()> {
        drop(self.replay);
        let kept = home.path().join(REPLAY);
        storage::rename(&self.folder.path().join(REPLAY), &kept)?;
        ask_for_report(&kept);
        Ok(())
    }
}

/// Makes a report of any journal whose writer is dead.
pub fn recover(home: &Home) {
    for folder in storage::children(&home.path().join(JOURNALS)) {
        let is_writer_dead =
            storage::open(&folder.join(REPLAY)).is_ok_and(|replay| matches!(replay.try_lock(), Ok(true)));
        if is_writer_dead && move_files(&folder, home.path()).is_ok() {
            _ = storage::remove_folder(&folder);
            log::warn!(
                "the last game ended without warning; {LOG} and {REPLAY} are in {}",
                home.path().display()
            );
        }
    }
}

/// A journal of the first release may have saves in folders of its own.
fn move_files(from: &Path, to: &Path) -> io::Result<()> {
    let entries = storage::walk(from, storage::WalkOptions::default(), |_| true).flatten();
    let files: Vec<_> = entries.filter(|entry| entry.kind == storage::Kind::File).collect();
    for file in files {
        let target = to.join(file.path.strip_prefix(from).map_err(io::Error::other)?);
        storage::create_folder(target.parent().unwrap_or(to))?;
        storage::rename(&file.path, &target)?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::shorten_user_folder;

    #[test]
    fn the_user_s_folder_is_shortened_wherever_it_stands() {
        let log = "/home/al/bin/palcade play /home/al --mod=/home/al/m /home/alice";
        assert_eq!(
            shorten_user_folder(log, "/home/al/".as_ref()),
            "~/bin/palcade play ~ --mod=~/m /home/alice"
        );
        assert_eq!(shorten_user_folder(log, "/".as_ref()), log);
    }
}

//! Plays an [`App`] in a window, inside the engine's front end.

use std::fmt;
use std::path::PathBuf;

use glam::UVec2;

use super::app_run::AppRun;
use super::host::AppHost;
use super::run_files::RunFiles;
use super::{App, Error, Setup, Store, Tick};
use crate::audio::{BankChoice, Speakers};
use crate::draw::Atlas;
use crate::frontend::Frontend;
use crate::runtime::saves::StoreFile;
use crate::runtime::settings::ViewSetting;
use crate::runtime::window::{Display, WindowOptions};
use crate::runtime::{Home, SettingsFile, check_outputs, entropy, terminal};
use crate::text::Message;

/// Names a replay to play in the players' place.
const REPLAY_VARIABLE: &str = "PALCADE_REPLAY";
/// Names a file to write the run's replay to.
const RECORD_VARIABLE: &str = "PALCADE_RECORD";

#[derive(Debug, thiserror::Error)]
#[error("cannot open a window: no display was found (`Setup::headless` needs none)")]
struct NoDisplay;

impl Setup {
    /// Plays the game that `start` makes in a window, until the player or the game quits.
    ///
    /// Escape and Start open the engine's menu, with the player's settings, the rebinding of actions, the palette
    /// studio, GIFs and replays. A filter or a shader that the player has chosen takes the place of the game's own.
    ///
    /// If `PALCADE_RECORD` names a file, the run's replay is written to it. If `PALCADE_REPLAY` names one, it is
    /// [played](Self::replay). Warnings go to standard error, unless you have set a logger for the `log` crate
    /// before this call.
    ///
    /// # Errors
    /// If there is no display, or the setup has a mistake, or `start` or the game [fails](Tick::fail), or the
    /// store cannot be written at the end. The error prints as plain words when `main` returns it.
    pub fn run<A: App>(mut self, start: impl FnOnce(&mut Tick) -> Result<A, Error>) -> Result<(), Error> {
        let path_in = |name| std::env::var_os(name).filter(|path| !path.is_empty()).map(PathBuf::from);
        self.replay = path_in(REPLAY_VARIABLE).or(self.replay);
        self.record = path_in(RECORD_VARIABLE);
        play(self, Home::find(), start).map_err(|error| PlainError(error).into())
    }
}

/// Plays a game that has no files and no actions of its own. It is short for [`Setup::new`] and [`Setup::run`].
/// `start` puts the game's images in the atlas.
///
/// # Errors
/// As for [`Setup::run`].
pub fn run<A: App>(
    title: &str,
    view: UVec2,
    start: impl FnOnce(&mut Atlas) -> Result<A, Error>,
) -> Result<(), Error> {
    Setup::new(title, view).run(|tick| start(tick.assets.atlas()))
}

/// Rust prints an error that `main` returns with `Debug`, which would show its fields and not its message.
#[derive(thiserror::Error)]
#[error("{0}")]
struct PlainError(#[source] Error);

impl fmt::Debug for PlainError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}", self.0)
    }
}

fn play<A: App>(
    setup: Setup,
    home: Home,
    start: impl FnOnce(&mut Tick) -> Result<A, Error>,
) -> Result<(), Error> {
    terminal::start_log();
    let frontend = open(&setup, &home, start, Speakers::new)?;
    let display = Display::connect().map_err(|_| NoDisplay)?;
    display.run(WindowOptions::new(&setup.title, home), frontend, |mut frontend, outcome| {
        frontend.store_studio_edits();
        let finished = frontend.host.finish();
        outcome?;
        Ok(finished?)
    })
}

pub fn open<A: App>(
    setup: &Setup,
    home: &Home,
    start: impl FnOnce(&mut Tick) -> Result<A, Error>,
    speakers: impl FnOnce(BankChoice) -> Speakers,
) -> Result<Frontend<AppHost<A>>, Error> {
    if let Some(path) = &setup.record {
        check_outputs(&[path], setup.replay.as_slice(), home)?;
    }
    let mut loaded = SettingsFile::new(home).load();
    // The game is promised exactly this view.
    loaded.settings.picture.view = ViewSetting::Exact(setup.view);

    let mut store_file = None;
    let mut warnings = Vec::new();
    let mut from = setup.prepare(entropy(), |game| {
        let (file, warning) = open_store(home, game);
        warnings.extend(warning);
        store_file = file;
        let values = store_file.as_ref().map(|file| file.values().clone()).unwrap_or_default();
        Store { values, ..Store::default() }
    })?;
    from.tick.preferences = loaded.settings.general.preferences();
    // A replay must play the same files from start to end.
    if from.replay.is_none() {
        from.tick.assets.watch();
    }
    // Files that can be edited mean a maker at work. A player has no use for remarks on them.
    from.shows_asset_notices = from.tick.assets.is_watched();
    let (bound, unknown_actions) = loaded.settings.scheme_from(&from.scheme);
    for cause in unknown_actions {
        warnings.push(Message::verbatim(format_args!("{}: {cause}", home.settings().display())));
    }
    let default_scheme = std::mem::replace(&mut from.scheme, bound);

    let mut run = AppRun::start(from, start)?;
    if run.replay.is_some() {
        run.session.notices.add("Playing a replay");
    }
    for warning in warnings {
        run.session.notices.warn(warning);
    }
    let files = RunFiles::new(home.clone(), default_scheme.game.clone(), store_file, setup.record.clone());
    let host = AppHost { run, default_scheme, files };
    let speakers = speakers(loaded.settings.sound.bank.clone());
    let mut frontend = Frontend::new(host, home.clone(), loaded, speakers);
    frontend.apply_saved_palette();
    Ok(frontend)
}

/// A game whose store cannot be read is played without one. The message is for the player.
fn open_store(home: &Home, game: &str) -> (Option<StoreFile>, Option<Message>) {
    match StoreFile::open(home, game) {
        Ok((file, damage)) => (Some(file), damage.map(Message::verbatim)),
        Err(error) => {
            (None, Some(Message::Lines(vec!["Nothing will be stored".into(), Message::verbatim(error)])))
        }
    }
}

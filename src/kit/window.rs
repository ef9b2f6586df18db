//! Plays an [`App`] in a window, inside the engine's front end.

use super::app_run::AppRun;
use super::host::AppHost;
use super::run_files::RunFiles;
use super::{App, Error, Setup, Store, Tick};
use crate::audio::{BankChoice, Speakers};
use crate::frontend::Frontend;
use crate::runtime::saves::StoreFile;
use crate::runtime::settings::ViewSetting;
use crate::runtime::window::{Display, WindowOptions};
use crate::runtime::{Home, SettingsFile, check_outputs, entropy, terminal};
use crate::text::Message;

#[derive(Debug, thiserror::Error)]
#[error("cannot open a window: no display was found (`Setup::headless` needs none)")]
struct NoDisplay;

pub fn run<A: App>(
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

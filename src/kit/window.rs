//! Plays an [`App`] in a window, inside the engine's front end.

use super::app_run::AppRun;
use super::host::AppHost;
use super::{App, Error, Setup, Store, Tick};
use crate::audio::{BankChoice, Speakers};
use crate::frontend::Frontend;
use crate::runtime::saves::StoreFile;
use crate::runtime::settings::ViewSetting;
use crate::runtime::window::{Display, WindowOptions};
use crate::runtime::{Home, SettingsFile, entropy};

#[derive(Debug, thiserror::Error)]
#[error("cannot open a window: no display was found (`Setup::headless` needs none)")]
struct NoDisplay;

pub fn run<A: App>(
    setup: Setup,
    home: Home,
    start: impl FnOnce(&mut Tick) -> Result<A, Error>,
) -> Result<(), Error> {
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
    let mut loaded = SettingsFile::new(home).load();
    // The game is promised exactly this view.
    loaded.settings.picture.view = ViewSetting::Exact(setup.view);

    let mut store_file = None;
    let mut warnings = Vec::new();
    let mut from = setup.prepare(entropy(), |game| {
        let (file, fault) = StoreFile::open(home, game);
        warnings.extend(fault.as_ref().map(ToString::to_string));
        Store { values: store_file.insert(file).values().clone(), ..Store::default() }
    })?;
    from.tick.preferences = loaded.settings.general.preferences();
    // A replay must play the same files from start to end.
    if from.replay.is_none() {
        from.tick.assets.watch();
    }
    let (bound, unknown_actions) = loaded.settings.scheme_from(&from.scheme);
    warnings.extend(unknown_actions.iter().map(|cause| format!("{}: {cause}", home.settings().display())));
    let default_scheme = std::mem::replace(&mut from.scheme, bound);

    let mut run = AppRun::start(from, start)?;
    for warning in warnings {
        run.session.notices.warn(warning);
    }
    let host = AppHost::new(run, default_scheme, store_file, home.clone(), setup.record.clone());
    let speakers = speakers(loaded.settings.sound.bank.clone());
    let mut frontend = Frontend::new(host, home.clone(), loaded, speakers);
    frontend.apply_saved_palette();
    Ok(frontend)
}

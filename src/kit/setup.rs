//! Describes a game to the engine, and starts it without a window.

use std::path::PathBuf;

use glam::UVec2;

use super::app_run::{AppRun, RunStart};
use super::id::id_of;
use super::{Action, App, AssetSource, Assets, Direction, Error, Headless, Random, Store, Tick};
use crate::draw::Layout;
use crate::input::{DefaultControls, Scheme};
use crate::runtime::DeviceReplayInput;

/// What the engine must know of a game before it starts.
///
/// ```
/// use palcade::draw::DrawList;
/// use palcade::glam::uvec2;
/// use palcade::kit::{Action, App, Key, Setup, Tick};
///
/// const JUMP: Action = Action::new("Jump").keys(0, &[Key::Space]);
///
/// struct Jumps(u32);
///
/// impl App for Jumps {
///     fn tick(&mut self, tick: &mut Tick) {
///         self.0 += u32::from(tick.pressed(JUMP));
///     }
///
///     fn draw(&self, _: f32, _: &mut DrawList) {}
/// }
///
/// let setup = Setup::new("Jumps", uvec2(320, 180)).action(JUMP);
/// // `setup.run(|_| Ok(Jumps(0)))` would play it in a window.
/// let mut game = setup.headless(|_| Ok(Jumps(0)))?;
/// game.hold(Key::Space);
/// game.run(60)?;
/// assert_eq!(game.app().0, 1);
/// # Ok::<(), palcade::kit::Error>(())
/// ```
#[must_use]
pub struct Setup {
    pub(super) title: String,
    pub(super) view: UVec2,
    pub(super) assets: AssetSource,
    pub(super) actions: Vec<DefaultControls>,
    pub(super) seed: Option<u64>,
    pub(super) replay: Option<PathBuf>,
    pub(super) record: Option<PathBuf>,
}

#[derive(Debug, thiserror::Error)]
#[error("the view is {}x{}, and each side must be from 1 to {}", .0.x, .0.y, Layout::MAX_SIDE)]
struct BadView(UVec2);

impl Setup {
    /// A game that shows `view` game pixels, scaled to fill its window.
    ///
    /// Its store, its bindings and its edits in the palette studio are kept under `title`. So give each game a
    /// title of its own, and keep it as it is.
    pub fn new(title: &str, view: UVec2) -> Self {
        let assets = AssetSource::default();
        Self {
            title: title.into(),
            view,
            assets,
            actions: Vec::new(),
            seed: None,
            replay: None,
            record: None,
        }
    }

    /// Says where [`Tick::assets`] finds its files. It is usually [`assets!()`](crate::assets).
    pub fn assets(self, assets: AssetSource) -> Self {
        Self { assets, ..self }
    }

    /// Adds an action. The engine's menu lists them in the order that they are added.
    pub fn action(mut self, action: Action) -> Self {
        self.actions.push(action.into());
        self
    }

    /// Adds a direction.
    pub fn direction(mut self, direction: Direction) -> Self {
        self.actions.extend(<[DefaultControls; 4]>::from(direction));
        self
    }

    /// Fixes the seed of [`Tick::random`]. Without this, it is new in each window, and 0 in a headless run.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }

    /// Plays a replay in the players' place, with its seed and its store. The run ends when the replay does.
    pub fn replay(self, path: impl Into<PathBuf>) -> Self {
        Self { replay: Some(path.into()), ..self }
    }

    /// Starts the game with no window, GPU or sound device, for a test. It has the default settings and an
    /// empty store, and touches none of the player's files.
    ///
    /// # Errors
    /// If the setup has a mistake, or `start` fails.
    pub fn headless<A: App>(
        self,
        start: impl FnOnce(&mut Tick) -> Result<A, Error>,
    ) -> Result<Headless<A>, Error> {
        self.headless_with(Store::default(), start)
    }

    /// As [`Self::headless`], with the store that an earlier run has [left](Headless::store).
    ///
    /// # Errors
    /// As for [`Self::headless`].
    pub fn headless_with<A: App>(
        self,
        store: Store,
        start: impl FnOnce(&mut Tick) -> Result<A, Error>,
    ) -> Result<Headless<A>, Error> {
        Ok(Headless::new(AppRun::start(self.prepare(0, |_| store)?, start)?))
    }

    /// A replay has its own seed and store. Otherwise `seed` is used if the setup has none, and `open_store` is
    /// called with the game's id.
    pub(super) fn prepare(
        &self,
        seed: u64,
        open_store: impl FnOnce(&str) -> Store,
    ) -> Result<RunStart, Error> {
        if self.view.min_element() == 0 || self.view.max_element() > Layout::MAX_SIDE {
            return Err(BadView(self.view).into());
        }
        let scheme = Scheme::new(&id_of(&self.title), &self.actions)?;
        let replay =
            self.replay.as_ref().map(|path| DeviceReplayInput::open(path, &scheme, self.view)).transpose()?;
        let (seed, store) = match &replay {
            Some(replay) => {
                let store = Store { values: replay.store.clone(), ..Store::default() };
                (replay.seed.or(self.seed).unwrap_or_default(), store)
            }
            None => (self.seed.unwrap_or(seed), open_store(&scheme.game)),
        };
        let assets = Assets::open(self.assets.clone())?;
        let tick = Tick { assets, store, random: Random::new(seed), ..Tick::default() };
        Ok(RunStart { view: self.view, scheme, seed, tick, replay, shows_asset_notices: true })
    }
}

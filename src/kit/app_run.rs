//! One run of an [`App`]: its session, with its actions, its recording and any replay.

use std::sync::Arc;

use glam::UVec2;

use super::app_game::AppGame;
use super::controls::TickControls;
use super::{App, Error, Tick};
use crate::base::Palette;
use crate::draw::Layout;
use crate::input::{Action as EngineAction, Actions, DeviceInput, MAX_PLAYERS, PadFamily, Scheme, TickInput};
use crate::runtime::settings::ViewSetting;
use crate::runtime::{DeviceRecorder, DeviceReplayInput, Playable, Recorded, Session, Step};
use crate::text::Message;

pub struct AppRun<A: App> {
    pub session: Session<AppGame<A>>,
    /// As the player has bound them.
    pub scheme: Arc<Scheme>,
    pub pad_families: [PadFamily; MAX_PLAYERS],
    pub recorder: DeviceRecorder,
    /// If there is one, it plays in the players' place.
    pub replay: Option<DeviceReplayInput>,
    shows_asset_notices: bool,
}

/// All that a game begins with.
pub struct RunStart {
    pub view: UVec2,
    pub scheme: Scheme,
    pub seed: u64,
    /// It has the assets, the store, the random stream of that seed and the player's preferences.
    pub tick: Tick,
    pub replay: Option<DeviceReplayInput>,
    /// Whether they are shown over the game. They are logged in any case.
    pub shows_asset_notices: bool,
}

impl<A: App> AppRun<A> {
    pub fn start(from: RunStart, start: impl FnOnce(&mut Tick) -> Result<A, Error>) -> Result<Self, Error> {
        let RunStart { view, scheme, seed, mut tick, replay, shows_asset_notices } = from;
        let scheme = Arc::new(scheme);
        let recorder = DeviceRecorder::new(&scheme, seed, &tick.store.values);
        tick.controls = Arc::new(TickControls { scheme: Arc::clone(&scheme), ..TickControls::default() });
        let app = start(&mut tick)?;
        check(&mut tick)?;

        let atlas = std::mem::take(tick.assets.atlas());
        let mut session = Session::new(Box::new(AppGame::new(app, tick, &scheme.game, view)), atlas);
        session.ends_on_refused_particles = true;
        session.picture.view = ViewSetting::Exact(view);
        // The mouse is placed by the last frame's layout, and the first tick may come before any frame.
        session.frame.list.begin(Layout::unscaled(view), &Palette::default());
        let mut run =
            Self { session, scheme, pad_families: Default::default(), recorder, replay, shows_asset_notices };
        run.pass_on_notices();
        Ok(run)
    }

    pub fn tick(&self) -> &Tick {
        &self.session.game.tick
    }

    pub fn tick_mut(&mut self) -> &mut Tick {
        &mut self.session.game.tick
    }

    /// The session has the atlas, since frames are made from it. The assets have it while they may add to it.
    pub fn with_atlas<T>(&mut self, work: impl FnOnce(&mut Session<AppGame<A>>) -> T) -> T {
        self.swap_atlas();
        let outcome = work(&mut self.session);
        self.swap_atlas();
        self.pass_on_notices();
        outcome
    }

    fn swap_atlas(&mut self) {
        std::mem::swap(&mut self.session.frame.atlas, self.session.game.tick.assets.atlas());
    }

    pub fn pass_on_notices(&mut self) {
        for notice in self.session.game.tick.assets.take_notices() {
            log::warn!("{notice}");
            if self.shows_asset_notices {
                self.session.notices.add(notice.to_string());
            }
        }
    }

    /// Whether a press that gives these opens the engine's menu, and so does not reach the game.
    pub fn opens_menu(&self, actions: Actions) -> bool {
        let goes_to_game = self.replay.is_none() && self.session.game.app.handles_menu();
        actions.contains(EngineAction::Menu) && !goes_to_game
    }

    /// What the game gets of the devices' input.
    fn interpret(&self, mut input: DeviceInput) -> DeviceInput {
        input.actions &= EngineAction::IN_LIBRARY_GAMES;
        if self.opens_menu(input.actions) {
            input.actions.remove(EngineAction::Menu);
        }
        input.typed = input.typed.filter(|_| self.session.game.app.wants_text());
        self.scheme.add_actions_to(&mut input);
        input
    }
}

/// Gives the error that the game has ended with, if it has.
fn check(tick: &mut Tick) -> Result<(), Error> {
    let of_store = tick.store.failure.take().map(Error::from);
    tick.failure.take().or(of_store).map_or(Ok(()), Err)
}

impl<A: App> Playable for AppRun<A> {
    type Game = AppGame<A>;
    type Input = DeviceInput;

    fn session(&mut self) -> &mut Session<AppGame<A>> {
        &mut self.session
    }

    fn step(&mut self, live: DeviceInput) -> Result<Step, Error> {
        let now = match &mut self.replay {
            Some(replay) => replay.next(),
            None => Some(self.interpret(live)),
        };
        let Some(now) = now else { return Ok(Step::ReplayEnded) };
        if self.recorder.push(&now) == Recorded::Last {
            self.session.notices.warn(Message::from("The replay is full, and ends here"));
        }
        let controls = TickControls {
            now,
            before: self.tick().controls.now.clone(),
            scheme: Arc::clone(&self.scheme),
            pad_families: self.pad_families,
        };
        self.tick_mut().controls = Arc::new(controls);
        self.with_atlas(|session| session.tick(TickInput::default()))?;
        check(self.tick_mut())?;
        Ok(Step::Ticked)
    }
}

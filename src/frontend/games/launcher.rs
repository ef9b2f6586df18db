//! The launcher's state: the games that have been found, and the one that runs behind its menus.

use std::path::Path;
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use super::command::Launch;
use crate::base::{BoxError, TICKS_PER_SECOND, task};
use crate::game::replay::{Replay, ReplayHeader};
use crate::import::{self, DEFAULT_GAME, FoundGame, SearchPlaces};
use crate::input::{Action, Actions};
use crate::runtime::playthrough::{ReplayInput, StartOptions};
use crate::runtime::saves::SaveAccess;
use crate::runtime::{Home, Playable, Playthrough};
use crate::ui::{Painter, theme};

/// The backdrop fades out for this long before another is loaded, so that running down a list loads none.
const FADE_TIME: Duration = Duration::from_millis(220);
/// No more of a fade passes in one frame, so that it is seen even after a slow load.
const LONGEST_FADE_STEP: Duration = Duration::from_millis(55);
/// Saltwind plays itself for this long, and then starts again.
const DEMO_TICKS: usize = 40 * TICKS_PER_SECOND as usize;
/// A role-playing game's opening is skipped, unless it is longer than this.
const LONGEST_OPENING_TICKS: usize = 3000;
const BACKDROP_HERO: &str = "小俠";

pub struct Launcher {
    games: Vec<FoundGame>,
    /// Searching takes a while, so it runs in the background.
    search_results: Receiver<FoundGame>,
    /// The backdrop that is running. It is `None` once the demo has ended.
    shown: Option<Launch>,
    /// The backdrop that should be.
    wanted: Launch,
    /// From zero, when the backdrop is in full view, to [`FADE_TIME`], when it is hidden.
    fade: Duration,
}

impl Launcher {
    /// It begins with the demo behind it, which [`start_backdrop`] starts.
    pub fn new(places: SearchPlaces) -> Result<Self, BoxError> {
        let (sender, search_results) = channel();
        task::spawn("search", move || places.search(|game| sender.send(game).is_ok()))?;
        let games = vec![FoundGame::at(Path::new(DEFAULT_GAME))?];
        Ok(Self { games, search_results, shown: Some(demo()), wanted: demo(), fade: FADE_TIME })
    }

    pub fn games(&self) -> &[FoundGame] {
        &self.games
    }

    pub fn add(&mut self, game: FoundGame) {
        if self.games.iter().all(|known| known.path != game.path) {
            self.games.push(game);
        }
    }

    pub fn remove(&mut self, path: &Path) {
        self.games.retain(|game| game.path != path);
    }

    /// Takes the next game that the search has found, and returns whether there was one.
    pub fn poll_search(&mut self) -> bool {
        let Ok(game) = self.search_results.try_recv() else { return false };
        self.add(game);
        true
    }

    /// Notes that a backdrop has just been started. It fades in.
    pub fn set_backdrop(&mut self, launch: Launch) {
        self.shown = Some(launch.clone());
        self.wanted = launch;
        self.fade = FADE_TIME;
    }

    /// The demo fades out, and starts again if it is still wanted.
    pub fn end_demo(&mut self) {
        self.shown = None;
    }

    pub fn ask_for_backdrop(&mut self, launch: Launch) {
        if launch != self.wanted {
            self.wanted = launch;
            self.fade = self.fade.min(LONGEST_FADE_STEP);
        }
    }

    /// Fades towards the backdrop that was last asked for. Returns it when it is time to start it.
    pub fn advance_fade(&mut self, elapsed: Duration) -> Option<Launch> {
        let elapsed = elapsed.min(LONGEST_FADE_STEP);
        if self.shown.as_ref() == Some(&self.wanted) {
            self.fade = self.fade.saturating_sub(elapsed);
        } else if self.fade < FADE_TIME {
            self.fade = (self.fade + elapsed).min(FADE_TIME);
        } else {
            self.set_backdrop(self.wanted.clone());
            return Some(self.wanted.clone());
        }
        None
    }

    pub fn draw_fade(&self, painter: &mut Painter) {
        if !self.fade.is_zero() {
            let opacity = (self.fade.div_duration_f32(FADE_TIME) * 255.0) as u8;
            painter.tint(painter.view(), theme::BACKGROUND, opacity);
        }
    }
}

/// The backdrop that plays itself.
pub fn demo() -> Launch {
    Launch { game: DEFAULT_GAME.into(), level: Some(1), ..Launch::default() }
}

/// Starts a game to run behind the launcher. It skips any title, which would be a second menu.
pub fn start_backdrop(launch: &Launch, home: &Home) -> Result<Playthrough, BoxError> {
    let start = |header| {
        Playthrough::start(StartOptions {
            location: launch.location(),
            header,
            home: home.clone(),
            saves: SaveAccess::ReadOnly,
        })
    };
    if *launch == demo() {
        let whole = import::demo();
        let mut backdrop = start(whole.header.clone())?;
        let mut beginning = Replay::default();
        for actions in whole.into_ticks().take(DEMO_TICKS) {
            beginning.push(actions);
        }
        backdrop.replay = Some(ReplayInput::of(beginning.holds));
        return Ok(backdrop);
    }

    let header = ReplayHeader { level: launch.level, invulnerable: true, ..ReplayHeader::default() };
    let is_platformer = launch.level.is_some() || import::is_level(&launch.game);
    if is_platformer {
        return start(header);
    }
    let mut backdrop = start(ReplayHeader { name: Some(BACKDROP_HERO.into()), ..header })?;
    skip_opening(&mut backdrop)?;
    Ok(backdrop)
}

/// Presses through the opening's talk, until the hero is free to walk and so has a menu of the game's own.
fn skip_opening(backdrop: &mut Playthrough) -> Result<(), BoxError> {
    let taps = [Actions::only(Action::Confirm), Actions::empty()].into_iter().cycle();
    for actions in taps.take(LONGEST_OPENING_TICKS) {
        let status = backdrop.session.game.status();
        if status.handles_menu && !status.is_busy {
            break;
        }
        backdrop.step(actions.into())?;
    }
    Ok(())
}

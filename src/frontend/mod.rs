//! A session in a window: real time, sound, and the menus around it.

mod browser;
mod cheats;
mod controls;
mod launcher;
mod menu;
mod page;
mod pause;
mod saves;
mod settings;
mod studio;
#[cfg(test)]
mod tests;

use std::hash::{BuildHasher, RandomState};
use std::path::Path;
use std::time::Duration;

use cheats::CheatListener;
use glam::UVec2;
use launcher::{Launcher, Scene};
use menu::Menu;
use studio::Studio;

use crate::audio::Speakers;
use crate::game::Cue;
use crate::game::replay::ReplayHeader;
use crate::input::{Action, Actions};
use crate::runtime::clock::Accumulator;
use crate::runtime::feed::Fed;
use crate::runtime::library::{self, Found};
use crate::runtime::watcher::Watcher;
use crate::runtime::window::{Desk, Flow, PadIdentity, Program, Request};
use crate::runtime::{Error, Feed, Home, Session, Settings, SettingsFile, Stage, palettes};
use crate::ui::Painter;

const PALETTE_POLL: Duration = Duration::from_millis(100);
/// The launcher and the studio move the picture this far, or the hero would be behind them.
const ASIDE: f32 = 84.0;

pub struct Player {
    /// The game being played, or the one that runs behind the launcher.
    pub session: Session,
    is_playing: bool,
    home: Home,
    settings: Settings,
    feed: Option<Feed>,
    speakers: Speakers,
    watcher: Option<Watcher>,
    clock: Accumulator,
    since_poll: Duration,
    /// Chosen in a menu, and held for a tick so that a recording has it too.
    queued: Actions,
    cheats: CheatListener,
    /// The pad that was used last, and whether that was after any key.
    pad: Option<PadIdentity>,
    is_pad_in_use: bool,
    /// The game has yet to hear of a change of device or bindings.
    owes_prompts: bool,

    menu: Menu,
    studio: Studio,
    /// Present if the program began with it.
    launcher: Option<Launcher>,
    flow: Flow,
}

impl Player {
    /// Plays one game, and ends with it.
    pub fn new(
        session: Session,
        feed: Option<Feed>,
        home: Home,
        settings: Settings,
        speakers: Speakers,
    ) -> Self {
        let mut player = Self {
            cheats: CheatListener::new(&*session.game),
            session,
            is_playing: true,
            speakers,
            home,
            settings,
            feed,
            watcher: None,
            clock: Accumulator::default(),
            since_poll: Duration::ZERO,
            queued: Actions::empty(),
            pad: None,
            is_pad_in_use: false,
            owes_prompts: true,

            menu: Menu::default(),
            studio: Studio::default(),
            launcher: None,
            flow: Flow::Continue,
        };
        player.session.palettes.discover(&player.home.palettes());
        player.welcome();
        player
    }

    pub fn with_launcher(
        home: Home,
        settings: Settings,
        speakers: Speakers,
        stage: &mut Stage,
    ) -> Result<Self, Error> {
        let (launcher, session) = Launcher::open(&home, &settings, stage)?;
        let mut player = Self {
            is_playing: false,
            launcher: Some(launcher),
            ..Self::new(session, None, home, settings, speakers)
        };
        player.open(Self::launcher_page);
        Ok(player)
    }

    /// Starts with the palette that the settings name.
    pub fn wear_usual_palette(&mut self) {
        if let Err(error) = self.session.palettes.choose(self.settings.picture.palette.as_ref()) {
            self.session.complain(error);
        }
        self.session.palettes.forget_edits();
    }

    /// Autosaves and keeps the studio's edits, as the player leaves the game.
    pub fn part(&mut self, stage: &Stage) {
        if let Err(error) = self.autosave_on_leaving(stage) {
            self.session.complain(error);
        }
        self.keep_studio_edits();
    }

    fn autosave_on_leaving(&mut self, stage: &Stage) -> Result<(), Error> {
        if self.autosaves() {
            self.session.autosave_on_leaving(&stage.atlas);
        }
        Ok(self.session.finish_saving()?)
    }

    fn autosaves(&self) -> bool {
        self.is_playing && self.feed.is_none() && self.settings.general.autosave
    }

    /// Edits that have not been exported become a palette among the player's own.
    fn keep_studio_edits(&mut self) {
        if !self.session.palettes.has_unexported_edits() {
            return;
        }
        match palettes::export_file(&self.session, &self.home) {
            Ok(path) => {
                self.session.palettes.note_export();
                self.session.palettes.discover(&self.home.palettes());
                self.session.complain(format_args!("Your colours are kept in: {}", path.display()));
            }
            Err(error) => self.session.complain(error),
        }
    }

    /// Readies everything that belongs to one session.
    fn welcome(&mut self) {
        // A replay must play the same files from start to end.
        let is_live = self.is_playing && self.feed.is_none();
        self.watcher =
            is_live.then(|| Watcher::new(&crate::import::editable_paths(&self.session.location))).flatten();
        if is_live {
            self.session.keep_journal();
        }
        self.cheats = CheatListener::new(&*self.session.game);
        (self.clock, self.studio) = Default::default();
        self.speakers.cue(&Cue::SceneChanged);
        self.follow_config();
    }

    fn follow_config(&mut self) {
        (self.session.picture, self.owes_prompts) = (self.settings.picture.clone(), true);

        self.session.game.set_preferences(self.settings.general.preferences());
        self.speakers.set_volumes(self.settings.sound.volumes());
    }

    /// A change holds for this run even if it cannot be stored.
    fn configure(&mut self, change: impl FnOnce(&mut Settings)) {
        let before = self.settings.clone();
        change(&mut self.settings);
        if self.settings == before {
            return;
        }
        if let Err(error) = SettingsFile::new(&self.home).store(&before, &self.settings) {
            self.session.notice = Some(format!("The change was not stored\n{error}"));
        }
        if self.settings.sound.bank != before.sound.bank {
            self.speakers.set_bank(self.settings.sound.bank.clone());
        }
        self.follow_config();
    }

    /// Puts another session in this one's place, which keeps the player's choice of palette.
    fn replace_session(&mut self, mut next: Session, is_playing: bool) {
        self.keep_studio_edits();
        if let Some(notice) = self.session.notice.take() {
            next.add_notice(notice);
        }
        std::mem::swap(&mut next.palettes, &mut self.session.palettes);
        next.palettes.forget_edits();
        next.tick_limit = self.session.tick_limit;
        (self.session, self.is_playing, self.feed) = (next, is_playing, None);
        self.welcome();
    }

    /// If it does not start, everything is as it was.
    fn play(&mut self, scene: &Scene, load: Option<&str>, stage: &mut Stage) -> Result<(), Error> {
        self.part(stage);
        let seed = Some(RandomState::new().hash_one(()));
        let header =
            ReplayHeader { level: scene.level, seed, load: load.map(Into::into), ..ReplayHeader::default() };
        let session = Session::start(scene.location(), header, &self.home, false, stage)?;
        self.replace_session(session, true);
        self.close_menus();
        Ok(())
    }

    /// A palette recolours the game. Anything else had better be a game or a level, and is played.
    fn open_dropped(&mut self, path: &Path, stage: &mut Stage) -> Result<(), Error> {
        if let Some(game) = self.menu.page.mods_of.clone() {
            self.add_mod(&game, path);
        } else if path.is_dir() || crate::runtime::home::has_extension(path, &["rez", "zip"]) {
            let found = Found::near(path)?;
            self.add_game(&found);
            self.play(&self.scene_of(&found, None), None, stage)?;
        } else if let Err(error) = self.session.palettes.choose(path) {
            if !library::is_level(path) {
                return Err(error.into());
            }
            let data = library::data_for(path, &self.home, &self.settings);
            self.play(&Scene { game: path.into(), data, ..Scene::default() }, None, stage)?;
        } else {
            self.session.notice = Some(format!("Palette: {}", self.session.palettes.source().title()));
        }
        Ok(())
    }

    fn is_running(&self) -> bool {
        !self.is_playing || !self.menu.is_open() || self.is_in_studio() && self.studio.runs
    }

    fn tick(&mut self, desk: &mut Desk, stage: &mut Stage) -> Result<(), Error> {
        if !self.is_playing {
            return self.tick_backdrop(stage);
        }
        let (actions, gesture) = match self.menu.is_open() {
            true => (Actions::empty(), None),
            false if self.queued != Actions::empty() => (std::mem::take(&mut self.queued), None),
            false => {
                let input = desk.controls.take_tick(stage.list.layout());
                (input.actions, input.gesture)
            }
        };
        match self.feed.as_mut().map(|feed| feed.play(&mut self.session, stage, false)).transpose()? {
            None => self.session.step(actions, gesture, stage)?,
            Some(Fed::Tick) => {}
            Some(Fed::Waiting) => return Ok(()),
            Some(Fed::Ended) => {
                self.flow = Flow::Quit;
                return Ok(());
            }
        }
        let mut is_pause_asked = false;
        for cue in self.session.cues() {
            match *cue {
                Cue::Rumble { percent, ticks } if desk.controls.is_pad_in_use => {
                    desk.pads.rumble((f32::from(percent) * self.settings.pad.rumble.fraction()) as u8, ticks);
                }
                Cue::Pause => is_pause_asked = true,
                Cue::Sound(..) | Cue::Loop { .. } | Cue::SceneChanged => self.speakers.cue(cue),
                _ => {}
            }
        }
        if is_pause_asked {
            self.interrupt();
        }
        if self.autosaves() {
            self.session.autosave_if_due(&stage.atlas);
        }
        if self.session.is_out_of_ticks() {
            self.flow = Flow::Quit;
        } else if self.session.is_over() {
            self.leave(stage)?;
        }
        Ok(())
    }

    /// Back to the launcher, if there is one.
    fn leave(&mut self, stage: &mut Stage) -> Result<(), Error> {
        if self.launcher.is_none() {
            self.flow = Flow::Quit;
            return Ok(());
        }
        self.part(stage);
        self.return_to_launcher(stage)
    }

    /// What the engine itself looks for in the player's presses during play.
    fn listen(&mut self, desk: &mut Desk) {
        self.cheats.listen(&mut desk.controls);
        while let Some(press) = desk.controls.next_press() {
            let is_the_game_s = self.feed.is_none() && self.session.game.status().handles_menu;
            if self.actions_of(press).contains(Action::Menu) && !is_the_game_s {
                return self.open(Self::pause_page);
            }
        }
    }

    fn follow_files(&mut self, elapsed: Duration, stage: &mut Stage) {
        if self.watcher.as_mut().is_some_and(Watcher::has_settled) {
            self.session.reload(stage);
        }
        self.since_poll += elapsed;
        if self.since_poll >= PALETTE_POLL {
            self.since_poll = Duration::ZERO;
            self.session.notice = self.session.palettes.reload().or(self.session.notice.take());
        }
    }
}

impl Program for Player {
    fn advance(&mut self, elapsed: Duration, desk: &mut Desk, stage: &mut Stage) -> Result<Flow, Error> {
        let (pad, is_pad_in_use) = (desk.pads.identities().next(), desk.controls.is_pad_in_use);
        if (pad, is_pad_in_use) != (self.pad.as_ref(), self.is_pad_in_use) {
            (self.pad, self.is_pad_in_use, self.owes_prompts) = (pad.cloned(), is_pad_in_use, true);
            self.refresh();
        }
        if std::mem::take(&mut self.owes_prompts) {
            let prompts = self.prompts();
            self.session.game.set_prompts(prompts);
        }

        if !self.menu.is_open() {
            self.listen(desk);
        }
        if self.menu.is_open() {
            self.steer(elapsed, desk, stage);
            desk.controls.suppress_after_menu();
        }
        self.tend_launcher(elapsed, stage);

        if self.is_running() {
            self.clock.add(elapsed);
        }
        while self.flow == Flow::Continue && self.is_running() && self.clock.take_step() {
            match self.tick(desk, stage) {
                Err(error) if self.launcher.is_some() => {
                    self.return_to_launcher(stage)?;
                    self.apologise(&error);
                }
                outcome => outcome?,
            }
        }
        self.speakers.set_music(self.session.game.music());
        self.speakers.set_paused(!self.is_running() && !self.menu.page.is_heard);
        self.session.palettes.pass(elapsed);
        self.session.palettes.spotlight = self.studio.spotlight().filter(|_| self.is_in_studio());
        self.follow_files(elapsed, stage);
        desk.notice = self.session.notice.take().or(desk.notice.take());
        Ok(self.flow)
    }

    fn draw(&mut self, output: UVec2, stage: &mut Stage) {
        let is_still = !self.is_running() || self.flow == Flow::Quit;
        self.session.draw(output, if is_still { 1.0 } else { self.clock.blend() }, stage);

        self.menu.upload_picture(&mut stage.atlas);
        stage.world_shift = if self.is_in_studio() || !self.is_playing { ASIDE } else { 0.0 };
        if self.is_in_studio() {
            self.studio.observe(self.session.palettes.shown(), stage.list.palette());
        }
    }

    fn draw_menus(&mut self, painter: &mut Painter) {
        self.draw_veil(painter);
        if self.menu.is_open() {
            self.menu.draw(painter);
        }
        if self.is_in_studio() {
            self.studio.draw(&self.session.palettes, painter);
        }
    }

    fn menu_width(&self) -> f32 {
        self.menu.page.width
    }

    fn settings(&self) -> &Settings {
        &self.settings
    }

    fn is_waiting(&self) -> bool {
        self.menu.is_open()
    }

    fn wants_text(&self) -> bool {
        !self.menu.is_open() && self.session.game.status().wants_text
    }

    fn interrupt(&mut self) {
        if self.feed.is_none() && !self.menu.is_open() {
            self.open(Self::pause_page);
        } else if self.is_in_studio() {
            self.studio.runs = false;
            self.refresh();
        }
    }

    fn obey(&mut self, request: Request, stage: &mut Stage) {
        match request {
            Request::Fullscreen(fills) => self.configure(|settings| settings.picture.fullscreen = fills),
            Request::Studio if self.is_in_studio() => self.go_back(),
            Request::Studio => self.open_studio(),
            Request::Open(path) => {
                _ = self.open_dropped(&path, stage).inspect_err(|error| self.apologise(error))
            }
        }
        self.refresh();
    }
}

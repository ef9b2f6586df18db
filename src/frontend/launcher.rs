//! The list of games, over whichever of them is chosen, running.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use glam::Vec2;

use super::Player;
use super::browser::Wanted;
use super::page::{Heading, NARROW, Page, Row, WIDE};
use super::settings::on_or_off;
use crate::formats::map::LEVEL_FORMATS;
use crate::game::replay::ReplayHeader;
use crate::import::Location;
use crate::input::{Action, Actions};
use crate::runtime::home::name_of;
use crate::runtime::library::{self, BUILT_IN, Found};
use crate::runtime::window::Flow;
use crate::runtime::{Error, Home, Session, Settings, Stage};
use crate::ui::{Area, Painter, theme};

/// The backdrop fades for this long before another is loaded, so that running down a list loads none.
const FADE: Duration = Duration::from_millis(220);
/// Saltwind plays itself for this long, and then starts again.
const DEMO_TICKS: usize = 40 * 60;
const LONGEST_OPENING_TICKS: usize = 3000;
/// The games that need the player's own data, and what that is.
const CLASSICS: [(&str, &str); 2] = [
    ("claw", "Needs your own copy: the folder with CLAW.REZ."),
    ("jinyong", "Needs your own copy: the folder with RANGER.GRP and MMAP.GRP."),
];

/// A place to start in.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Scene {
    pub game: PathBuf,
    pub data: Option<PathBuf>,
    pub mods: Vec<PathBuf>,
    pub level: Option<u32>,
}

impl Scene {
    pub fn location(&self) -> Location {
        Location { game: self.game.clone(), data: self.data.clone(), mods: self.mods.clone(), bundle: None }
    }

    fn of_demo() -> Self {
        Self { game: BUILT_IN[0].into(), level: Some(1), ..Self::default() }
    }

    /// It skips any title, which would be a second menu.
    fn as_backdrop(&self, home: &Home, stage: &mut Stage) -> Result<Session, Error> {
        let name = (self.level.is_none() && !library::is_level(&self.game)).then(|| "小俠".into());
        let header = match *self == Self::of_demo() {
            true => library::demo().header,
            false => ReplayHeader { level: self.level, name, invulnerable: true, ..ReplayHeader::default() },
        };
        let has_opening = header.name.is_some();
        let mut session = Session::start(self.location(), header, home, true, stage)?;
        // Talk goes by unseen, until the hero is free to walk and so has a menu of the game's own.
        for actions in
            [Action::Confirm.into(), Actions::empty()].into_iter().cycle().take(LONGEST_OPENING_TICKS)
        {
            if !has_opening || session.game.status().handles_menu && !session.game.status().is_busy {
                break;
            }
            session.step(actions, None, stage)?;
        }
        Ok(session)
    }
}

pub struct Launcher {
    games: Vec<Found>,
    /// Searching takes a while, so it has a thread of its own.
    found: Receiver<Found>,
    /// What is running behind, and what should be.
    shown: Option<Scene>,
    wanted: Scene,
    /// The inputs that are left of the demo, the next last.
    demo: Vec<Actions>,
    /// How much of the fade to black has gone by.
    veil: Duration,
}

impl Launcher {
    pub fn open(home: &Home, settings: &Settings, stage: &mut Stage) -> Result<(Self, Session), Error> {
        let session = Scene::of_demo().as_backdrop(home, stage)?;
        let ((sender, found), home, added) = (channel(), home.clone(), settings.games.folders.clone());
        std::thread::spawn(move || library::search(&home, &added, |game| sender.send(game).is_ok()));
        let games = vec![Found::at(BUILT_IN[0].as_ref())?];
        let mut launcher =
            Self { games, found, shown: None, wanted: Scene::default(), demo: Vec::new(), veil: FADE };
        launcher.show(Scene::of_demo());
        Ok((launcher, session))
    }

    /// Notes that a scene has just been started.
    fn show(&mut self, scene: Scene) {
        self.demo.clear();
        if scene == Scene::of_demo() {
            self.demo.extend(library::demo().into_ticks().take(DEMO_TICKS));
            self.demo.reverse();
        }
        (self.shown, self.wanted, self.veil) = (Some(scene.clone()), scene, FADE);
    }

    fn add(&mut self, game: Found) {
        if self.games.iter().all(|known| known.path != game.path) {
            self.games.push(game);
        }
    }
}

fn blurb_of(game: &Found) -> String {
    match game.id.as_str() {
        "saltwind" if game.is_built_in() => {
            "Run, climb and fence from the harbour to the fort, and win back the compass.".into()
        }
        "qingya" if game.is_built_in() => {
            "A short tale of the martial world, with companions, duels and two endings.".into()
        }
        _ => game.path.display().to_string(),
    }
}

impl Player {
    pub(super) fn tend_launcher(&mut self, elapsed: Duration, stage: &mut Stage) {
        let Some(launcher) = &mut self.launcher else { return };
        if let Ok(game) = launcher.found.try_recv() {
            launcher.add(game);
            return self.refresh();
        }
        if self.is_playing {
            return;
        }
        if let Some(scene) =
            self.menu.row().and_then(|row| row.scene.as_ref()).filter(|&scene| *scene != launcher.wanted)
        {
            (launcher.wanted, launcher.veil) = (scene.clone(), launcher.veil.min(FADE / 4));
        }
        let elapsed = elapsed.min(FADE / 4);
        if launcher.shown.as_ref() == Some(&launcher.wanted) {
            launcher.veil = launcher.veil.saturating_sub(elapsed);
        } else if launcher.veil < FADE {
            launcher.veil = (launcher.veil + elapsed).min(FADE);
        } else {
            launcher.show(launcher.wanted.clone());
            // What does not start says why when it is played.
            if let Ok(session) = launcher.wanted.as_backdrop(&self.home, stage) {
                self.replace_session(session, false);
            }
        }
    }

    pub(super) fn tick_backdrop(&mut self, stage: &mut Stage) -> Result<(), Error> {
        let Some(launcher) = &mut self.launcher else { return Ok(()) };
        launcher.shown.take_if(|_| launcher.demo.len() == 1);
        self.session.step(launcher.demo.pop().unwrap_or_default(), None, stage)
    }

    pub(super) fn draw_veil(&self, painter: &mut Painter) {
        if let Some(launcher) =
            self.launcher.as_ref().filter(|launcher| !self.is_playing && !launcher.veil.is_zero())
        {
            let opacity = (launcher.veil.div_duration_f32(FADE) * 255.0) as u8;
            painter.tint(Area { corner: Vec2::ZERO, size: painter.size() }, theme::BACKGROUND, opacity);
        }
    }

    pub(super) fn return_to_launcher(&mut self, stage: &mut Stage) -> Result<(), Error> {
        let Some(launcher) = &mut self.launcher else { return Ok(()) };
        let session = Scene::of_demo().as_backdrop(&self.home, stage)?;
        launcher.show(Scene::of_demo());
        self.replace_session(session, false);
        self.close_menus();
        self.open(Self::launcher_page);
        Ok(())
    }

    /// With the mods that are on.
    pub(super) fn scene_of(&self, game: &Found, level: Option<u32>) -> Scene {
        let names = self.settings.mods.get(&game.id).into_iter().flatten();
        let mods = names.map(|name| self.home.mods(&game.id).join(name)).collect();
        Scene { game: game.path.clone(), data: None, mods, level }
    }

    fn opening_of(&self, game: &Found) -> Scene {
        self.scene_of(game, game.levels.first().copied())
    }

    pub(super) fn add_game(&mut self, game: &Found) {
        self.launcher.iter_mut().for_each(|launcher| launcher.add(game.clone()));
        self.configure(|settings| settings.games.add(&game.path));
    }

    pub(super) fn launcher_page(&self) -> Page {
        let games = self.launcher.as_ref().map_or(&[][..], |launcher| &launcher.games);
        let row = |game: &Found| {
            let has_twin =
                !game.is_built_in() && games.iter().filter(|other| other.id == game.id).count() > 1;
            let row = Row::new(library::title_of(&game.id)).help(blurb_of(game)).scene(self.opening_of(game));
            let (row, game) = (if has_twin { row.value(name_of(&game.path)) } else { row }, game.clone());
            row.opens(move |player| player.game_page(&game))
        };
        let absent = CLASSICS.iter().filter(|(id, _)| games.iter().all(|game| game.id != *id));
        let absent = absent.map(|(id, needs)| {
            Row::new(library::title_of(id)).tone(theme::DIM).help(needs).does(Self::browse_for_game)
        });
        let others = [
            Row::new("Add a game")
                .apart()
                .help("A game's folder, a zip or a level. You can also drop one on this window.")
                .does(Self::browse_for_game),
            Row::new("Settings").opens(Self::settings_page),
            Row::new("Quit").does(|player| player.flow = Flow::Quit),
        ];
        let rows = games.iter().map(row).chain(absent).chain(others);
        Page { heading: Heading::Logo, ..Page::new("256 colours, all yours", NARROW, rows) }
    }

    fn browse_for_game(&mut self) {
        static EXTENSIONS: LazyLock<Vec<&str>> =
            LazyLock::new(|| [&["rez", "zip"][..], &LEVEL_FORMATS].concat());
        let wanted = Wanted::file("Add a game", &EXTENSIONS, |player, path, reach| {
            if library::is_level(&path) {
                return player.open_dropped(&path, reach.stage);
            }
            let game = Found::near(&path)?;
            player.add_game(&game);
            player.swap_screen(move |player| player.game_page(&game));
            Ok(())
        });
        self.browse(wanted.or_folder());
    }

    fn game_page(&self, game: &Found) -> Page {
        let custom = game.custom_levels();
        let leading_to = |label: &str, page: fn(&Self, &Found) -> Page| {
            let game = game.clone();
            Row::new(label).opens(move |player| page(player, &game))
        };

        let mut rows = self.start_rows(&game.id, &self.scene_of(game, None));
        if game.levels.len() > 1 {
            rows.push(leading_to("Levels", Self::levels_page).value(game.levels.len()));
        }
        if !custom.is_empty() {
            rows.push(leading_to("Custom levels", Self::custom_levels_page).value(custom.len()));
        }
        let on = self.settings.mods.get(&game.id).map_or(0, Vec::len);
        rows.push(leading_to("Mods", Self::mods_page).apart().value(if on > 0 {
            on.to_string()
        } else {
            String::new()
        }));
        if self.settings.games.folders.contains(&game.path) {
            let path = game.path.clone();
            rows.push(
                Row::new("Remove from the list").help("Its files and saves stay where they are.").does(
                    move |player| {
                        player.configure(|settings| settings.games.folders.retain(|folder| *folder != path));
                        player
                            .launcher
                            .iter_mut()
                            .for_each(|launcher| launcher.games.retain(|game| game.path != path));
                        player.go_back();
                    },
                ),
            );
        }
        Page::new(
            library::title_of(&game.id),
            NARROW,
            rows.into_iter().map(|row| row.scene(self.opening_of(game))),
        )
    }

    fn levels_page(&self, game: &Found) -> Page {
        let row =
            |&level: &u32| playing(Row::new(format!("Level {level}")), self.scene_of(game, Some(level)));
        Page::new("Levels", NARROW, game.levels.iter().map(row))
    }

    fn custom_levels_page(&self, game: &Found) -> Page {
        let row = |level: PathBuf| {
            let row = Row::new(level.file_stem().unwrap_or_default().to_string_lossy());
            let scene = Scene { game: level, data: Some(game.path.clone()), ..self.scene_of(game, None) };
            let id = game.id.clone();
            row.scene(scene.clone()).tries(move |player, reach| player.open_custom_level(&id, &scene, reach))
        };
        Page::new("Custom levels", 270.0, game.custom_levels().into_iter().map(row))
    }

    fn change_mods(&mut self, game: &str, change: impl FnOnce(&mut Vec<PathBuf>)) {
        self.configure(|settings| change(settings.mods.entry(game.into()).or_default()));
    }

    pub(super) fn add_mod(&mut self, game: &str, path: &Path) {
        let name = path.strip_prefix(self.home.mods(game)).unwrap_or(path).to_owned();
        self.change_mods(game, |on| {
            on.extend(Some(name).filter(|name| !on.contains(name) && name.to_str().is_some()))
        });
    }

    fn mods_page(&self, game: &Found) -> Page {
        let row = |(place, (name, is_on)): (usize, (PathBuf, bool))| {
            let (id, mover) = (game.id.clone(), game.id.clone());
            let row = Row::new(name_of(&name)).value(on_or_off(is_on)).scene(self.opening_of(game));
            if !is_on {
                return row.does(move |player| player.add_mod(&id, &name));
            }
            row.tone(theme::ACCENT)
                .help("Left and right move it up and down. Where mods overlap, the lowest wins.")
                .does(move |player| player.change_mods(&id, |on| _ = on.remove(place)))
                .turns(move |player, by| {
                    player.change_mods(&mover, |on| {
                        let other = place.saturating_add_signed(by.signum() as isize).min(on.len() - 1);
                        on.swap(place, other);
                    });
                })
        };
        let id = game.id.clone();
        let add = Row::new("Add a mod")
            .apart()
            .help(format_args!(
                "A folder or a zip. Drop one on this window, or put it in:\n{}",
                self.home.mods(&id).display()
            ))
            .does(move |player| {
                let id = id.clone();
                let wanted = Wanted::file("Add a mod", &["zip"], move |player, path, _| {
                    player.add_mod(&id, &path);
                    player.go_back();
                    Ok(())
                });
                player.browse(wanted.or_folder());
            });
        let rows = library::mods_of(&game.id, &self.home, &self.settings)
            .into_iter()
            .enumerate()
            .map(row)
            .chain([add]);
        Page { mods_of: Some(game.id.clone()), ..Page::new("Mods", WIDE, rows) }
    }
}

pub fn playing(row: Row, scene: Scene) -> Row {
    row.scene(scene.clone()).tries(move |player, reach| player.play(&scene, None, reach.stage))
}

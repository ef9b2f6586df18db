//! Builds a world from rows of text, with stand-in art that has the events the rules wait for.

use std::sync::Arc;

use glam::{IVec2, UVec2, ivec2};

use crate::base::{Pcm, Rect};
use crate::draw::ImageId;
use crate::formats::ani::Record;
use crate::formats::map::{self, Attributes, Plane, TileKind};
use crate::game::{Action, Actions, Cue, Input};
use crate::platformer::content::Placement;
use crate::platformer::hero::Stats;
use crate::platformer::world::Object;
use crate::platformer::{Frame, Key, Level, Library, Music, Scenery, World};

pub const TILE: i32 = 64;
/// In the order of their attribute codes.
const TILES: &str = ".#-H^";

const IMAGE_SETS: &str = "CLAW LEVEL_OFFICER LEVEL_SOLDIER LEVEL_RAT LEVEL_PEG LEVEL_CRATES LEVEL_POWDERKEG LEVEL_HEALTH \
    LEVEL_RATBOMB LEVEL_MUSKETBALL GAME_BULLETS GAME_MAGICCLAW GAME_TREASURE_COINS GAME_TREASURE_RINGS_RED \
    GAME_TREASURE_CROWNS_BLUE GAME_WARP GAME_MAPPIECE GAME_CATNIPS_NIP1 GAME_POWERUPS_GHOST GAME_POWERUPS_FIRESWORD \
    GAME_POWERUPS_INVULNERABLE GAME_POWERUPS_EXTRALIFE GAME_AMMO_SHOTBAG GAME_PROJECTILES_FIRESWORD GAME_CURSES_LIFE";

/// Each plays these events for 100 ms apiece, and stops.
const ANIMATIONS: [(&str, &[i16]); 4] = [
    (
        "CLAW_SWIPE CLAW_JUMPSWIPE CLAW_DUCKSWIPE CLAW_PUNCH CLAW_KICK CLAW_UPPERCUT CLAW_THROW CLAW_LIFT LEVEL_CRATEBREAK \
         LEVEL_OFFICER_STRIKE LEVEL_OFFICER_STRIKE1 LEVEL_OFFICER_HITLOW LEVEL_OFFICER_HITHIGH LEVEL_SOLDIER_STRIKE \
         LEVEL_SOLDIER_STRIKE1 LEVEL_RAT_THROWEASTWEST LEVEL_RAT_THROWSOUTH LEVEL_POWDERKEG_EXPLODE LEVEL_RATBOMB_EXPLODE \
         GAME_DYNAMITEEXPLO",
        &[0, 1, 0],
    ),
    ("CLAW_PISTOL CLAW_JUMPPISTOL CLAW_DUCKPISTOL CLAW_MAGIC CLAW_POSTDYNAMITE", &[0, 2, 3]),
    ("CLAW_DAMAGE1 CLAW_DAMAGE2", &[1, 0, 0]),
    ("CLAW_POWERUPSWIPE", &[5, 1, 0]),
];

fn library() -> Library {
    let mut library = Library::default();
    for set in IMAGE_SETS.split_whitespace() {
        let size = IVec2::splat(if set.contains("BULLETS") || set.contains("BALL") { 8 } else { 48 });
        // Kegs and bombs are drawn well below their positions, and the tables allow for that.
        let offset = ivec2(0, if set.contains("KEG") || set.contains("BOMB") { 44 } else { 0 });
        (1..=12).for_each(|number| {
            library.add_frame(
                Key::of(set),
                Frame { number, image: ImageId::default(), size, offset, inset: IVec2::ZERO },
            )
        });
    }
    let record = |step, repeat, millis, event| Record {
        flags: 0,
        step,
        repeat,
        motion: 0,
        param: 1,
        millis,
        event,
        delta: [0; 2],
        cue: None,
    };
    for (names, events) in ANIMATIONS {
        let records = || {
            (1..)
                .zip(events)
                .map(|(nth, &event)| record(3, if nth == events.len() { 9 } else { 0 }, 100, event))
        };
        names.split_whitespace().for_each(|name| library.add_animation(Key::of(name), records().collect()));
    }
    library.add_animation(Key::of("GAME_FORWARD50"), vec![record(1, 3, 50, 0), record(0, 9, 0, 0)]);
    library.add_animation(Key::of("GAME_CYCLE100"), vec![record(1, 0, 100, 0)]);
    library.add_sound(Key::of("LEVEL_DRIP"), Pcm { rate: 1000, stereo: false, samples: vec![0; 500] });
    library
}

pub struct Map(map::Map);

/// `#` is solid, `-` a one-way floor, `H` a ladder and `^` deadly. The hero's feet are in the `@`.
pub fn map(rows: &[&str]) -> Map {
    let cells = rows.iter().flat_map(|row| row.chars());
    let start = cells.clone().position(|cell| cell == '@').unwrap() as i32;
    let width = rows[0].len() as i32;
    let size = UVec2::new(width as u32, rows.len() as u32);
    let cells = cells.map(|cell| TILES.find(cell).unwrap_or(0) as u32).collect();
    let plane = Plane { cells, ..Plane::new("", size, IVec2::splat(TILE), 0) };
    let kind = |code| TileKind { size: IVec2::splat(TILE), attributes: Attributes::Single(code) };
    let start = ivec2(start % width * TILE + TILE / 2, start / width * TILE + 3);
    Map(map::Map {
        start,
        main_plane: Some(0),
        planes: vec![plane],
        tile_kinds: (0..TILES.len() as i32).map(kind).collect(),
        ..Default::default()
    })
}

/// Twenty tiles of floor, with the hero on the third. What is placed in row 3 stands on it too.
pub fn hall() -> Map {
    let air = "....................";
    map(&[air, air, air, "..@.................", "####################"])
}

impl Map {
    /// Places an object in the middle of a tile.
    pub fn with(self, logic: &str, images: &str, tile: (i32, i32)) -> Self {
        self.with_fields(logic, images, tile, |_| ())
    }

    pub fn with_fields(
        mut self,
        logic: &str,
        images: &str,
        tile: (i32, i32),
        edit: impl FnOnce(&mut Placement),
    ) -> Self {
        let position = IVec2::from(tile) * TILE + TILE / 2;
        let mut placed =
            Placement { logic: logic.into(), image_set: images.into(), position, ..Placement::default() };
        edit(&mut placed);
        self.0.objects.push(placed);
        self
    }

    /// An enemy who stays where he is put.
    pub fn with_guard(self, logic: &str, tile: (i32, i32)) -> Self {
        self.with_fields(logic, &format!("LEVEL_{logic}"), tile, |placed| placed.user[0] = 1)
    }

    pub fn start(self) -> Play {
        self.start_in_level(1)
    }

    pub fn start_in_level(self, number: u32) -> Play {
        let scenery =
            Scenery { number, library: library(), palettes: Default::default(), music: Music::default() };
        let level = Level::new(self.0, scenery, Arc::new(crate::games::claw_rules())).unwrap();
        let world = World::new(&level, Stats::new(&level.rules.hero), 0, false);
        Play { level, world, input: Input::default(), cues: Vec::new() }
    }
}

pub struct Play {
    pub level: Level,
    pub world: World,
    pub cues: Vec<Cue>,
    input: Input,
}

impl Play {
    pub fn hold(&mut self, actions: &[Action], ticks: u32) -> &mut Self {
        for _ in 0..ticks {
            self.input = self.input.then(Actions::of(actions));
            self.world.tick(&self.level, self.input, &mut self.cues);
        }
        self
    }

    pub fn wait(&mut self, ticks: u32) -> &mut Self {
        self.hold(&[], ticks)
    }

    /// Presses a button, and waits for what it starts to finish.
    pub fn tap(&mut self, action: Action) -> &mut Self {
        self.hold(&[action], 1).wait(30)
    }

    /// Ends a life, and waits until he is back.
    pub fn die(&mut self) -> &mut Self {
        let lives = self.stats().lives;
        self.world.hero.object.place(self.level.terrain().size());
        self.wait(260);
        assert_eq!((self.stats().lives, self.world.hero.is_dying()), (lives - 1, false));
        self
    }

    /// The highest that he gets above where he is, while these are held.
    pub fn rise(&mut self, actions: &[Action], held: u32) -> i32 {
        let start = self.at().y;
        (0..60)
            .map(|tick| start - self.hold(if tick < held { actions } else { &[] }, 1).at().y)
            .max()
            .unwrap()
    }

    pub fn at(&self) -> IVec2 {
        self.world.hero.object.px()
    }

    /// The tile that his feet are in.
    pub fn tile(&self) -> (i32, i32) {
        (self.world.hero.object.feet() / TILE).into()
    }

    pub fn state(&self) -> &'static str {
        self.world.hero.state_name()
    }

    pub fn stats(&self) -> &Stats {
        &self.world.hero.stats
    }

    pub fn health(&self) -> i32 {
        self.stats().health
    }

    /// By the name of the logic's type, awake or not.
    pub fn all(&self, logic: &str) -> Vec<&Object> {
        self.world
            .population
            .all()
            .filter(|actor| actor.logic.type_name() == logic)
            .map(|actor| &actor.object)
            .collect()
    }

    pub fn the(&self, logic: &str) -> &Object {
        let [only] = self.all(logic)[..] else { panic!("there is not exactly one {logic}") };
        only
    }

    /// Those that can still be hit.
    pub fn intact(&self, logic: &str) -> usize {
        self.all(logic).iter().filter(|object| object.hit_box.is_some()).count()
    }

    pub fn sounds_heard(&self) -> usize {
        self.cues.iter().filter(|cue| matches!(cue, Cue::Sound(..))).count()
    }
}

/// Limits from the middle of one tile to the middle of another.
pub fn track(from: (i32, i32), to: (i32, i32)) -> Rect {
    Rect::spanning(IVec2::from(from) * TILE + TILE / 2, IVec2::from(to) * TILE + TILE / 2)
}

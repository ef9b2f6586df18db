//! Builds a world from rows of text, with stand-in art that has the events the rules wait for.

use std::sync::Arc;

use glam::{IVec2, UVec2, ivec2};

use crate::base::{Pcm, Rect};
use crate::draw::ImageId;
use crate::formats::ani::{Record, Repeat, Step};
use crate::formats::map::{self, Attributes, Plane, PlaneStyle, TileKind};
use crate::game::Cue;
use crate::input::{Action, Actions, Input};
use crate::platformer::content::Placement;
use crate::platformer::content::rules::{CheatToggle, StrikeKind};
use crate::platformer::hero::Stats;
use crate::platformer::world::{Object, Strike};
use crate::platformer::{Key, Level, LevelAssets, LevelMusic, LevelTheme, Rules, SpriteFrame, World};

pub const TILE: i32 = 64;
/// In the order of their attribute codes, and then a post.
const TILES: &str = ".#-H^!";

const IMAGE_SETS: &str = "CLAW LEVEL_RATBOMB LEVEL_MUSKETBALL GAME_BULLETS GAME_MAGICCLAW GAME_TREASURE_COINS \
    GAME_TREASURE_RINGS_RED GAME_TREASURE_CROWNS_BLUE GAME_PROJECTILES_FIRESWORD GAME_PROJECTILES_ICESWORD LEVEL_GEM \
    LEVEL_CANNON LEVEL_CANNONBALL LEVEL_HERMITCRAB LEVEL_BOMBERCRAB LEVEL_BOSSNAME LEVEL_SPLASH LEVEL_FIRESHIELD";

/// Each plays these events for 100 ms apiece, and stops.
const ANIMATIONS: [(&str, &[i16]); 5] = [
    (
        "CLAW_SWIPE CLAW_JUMPSWIPE CLAW_DUCKSWIPE CLAW_PUNCH CLAW_KICK CLAW_UPPERCUT CLAW_THROW CLAW_LIFT LEVEL_CRATEBREAK \
         LEVEL_POWDERKEG_EXPLODE LEVEL_RATBOMB_EXPLODE GAME_DYNAMITEEXPLO LEVEL_SPRINGYFERN_SPRING LEVEL_CANNON_FIRING \
         LEVEL_TOWERCANNONRIGHT_FIRING LEVEL_GABRIELCANNON_HORZFIRE LEVEL_GABRIELCANNON_VERTIFIRE LEVEL_LASER_LASER GAME_SPLASH",
        &[0, 1, 0],
    ),
    ("CLAW_PISTOL CLAW_JUMPPISTOL CLAW_DUCKPISTOL CLAW_MAGIC CLAW_POSTDYNAMITE", &[0, 2, 3]),
    ("CLAW_DAMAGE1 CLAW_DAMAGE2", &[1, 0, 0]),
    ("CLAW_POWERUPSWIPE", &[5, 1, 0]),
    ("LEVEL_GABRIEL_IDLE1 LEVEL_GABRIEL_IDLE2 LEVEL_PUNKRAT_STRIKE", &[0; 10]),
];

/// Shows one frame for 100 ms.
fn show_frame(frame: i32, event: i16) -> Record {
    Record { step: Step::TO_PARAM, param: frame as i16, millis: 100, event, ..Record::default() }
}

/// Shows each of these frames with its event, and stops.
fn once(frames: impl IntoIterator<Item = (i32, i16)>) -> Vec<Record> {
    let mut records: Vec<_> = frames.into_iter().map(|(frame, event)| show_frame(frame, event)).collect();
    records.last_mut().unwrap().repeat = Repeat::STOP;
    records
}

/// Steps through the frames at 50 ms each, to an end of the set, and stops.
fn sweep(step: Step, until: Repeat) -> Vec<Record> {
    let stop = Record { repeat: Repeat::STOP, ..Record::default() };
    vec![Record { step, repeat: until, millis: 50, ..Record::default() }, stop]
}

/// Every attack in the tables is live on the second of three frames.
fn add_enemy_animations(rules: &Rules, assets: &mut LevelAssets) {
    for enemy in rules.enemies.values() {
        let blows = enemy.melee.iter().chain(&enemy.low_melee).chain(enemy.blows.values());
        let shots = enemy.shot.iter().chain(&enemy.low_shot).chain(enemy.shots.values());
        let attacks = blows
            .map(|blow| (&blow.animation, blow.frames.map(|frames| frames[0])))
            .chain(shots.map(|shot| (&shot.animation, shot.frame)));
        for (name, live) in enemy.flinch.iter().flatten().map(|name| (name, None)).chain(attacks) {
            assets.add_animation(
                enemy.animation(Key::default(), name),
                once([(1, 0), (live.unwrap_or(1), 1), (1, 0)]),
            );
        }
    }
    assets.add_animation(Key::of("LEVEL_HERMITCRAB_HIDE"), vec![show_frame(801, 0)]);
}

/// Every set is of plain squares. An enemy's also has the high frame numbers that the tables name.
fn add_pictures(map: &map::Map, rules: &Rules, assets: &mut LevelAssets) {
    let placed = map.objects.iter().map(|placed| placed.image_set.as_str());
    for set in IMAGE_SETS.split_whitespace().chain(placed) {
        if ["", "LEVEL_NOPE"].contains(&set) {
            continue;
        }
        let size = IVec2::splat(if set.contains("BULLETS") || set.contains("BALL") { 8 } else { 48 });
        // Kegs and bombs are drawn well below their positions, and the tables allow for that.
        let offset = ivec2(0, if set.contains("KEG") || set.contains("RATBOMB") { 44 } else { 0 });
        let is_enemy_of_set = |placed: &Placement| {
            placed.image_set == set && rules.enemies.contains_key(&Key::of(&placed.logic))
        };

        let mut numbers = Vec::from_iter(1..=12);
        if set.contains("CRAB") || map.objects.iter().any(is_enemy_of_set) {
            numbers.extend(200..=802);
        }
        for number in numbers {
            let frame = SpriteFrame { number, image: ImageId::default(), size, offset, inset: IVec2::ZERO };
            assets.add_frame(Key::of(set), frame);
        }
    }
}

fn stand_in_assets(map: &map::Map, rules: &Rules) -> LevelAssets {
    let mut assets = LevelAssets::default();
    add_pictures(map, rules, &mut assets);
    for (names, events) in ANIMATIONS {
        for name in names.split_whitespace() {
            assets.add_animation(Key::of(name), once(events.iter().map(|&event| (1, event))));
        }
    }
    add_enemy_animations(rules, &mut assets);
    for name in ["GAME_FORWARD50", "GAME_FORWARD100", "LEVEL_BREAKPLANK_CRUMBLE", "LEVEL_LAVAHAND"] {
        assets.add_animation(Key::of(name), sweep(Step::NEXT, Repeat::UNTIL_LAST));
    }
    assets.add_animation(Key::of("GAME_BACKWARD100"), sweep(Step::PREVIOUS, Repeat::UNTIL_FIRST));
    for name in
        ["GAME_CYCLE100", "GAME_CYCLE50", "LEVEL_GROUNDBLOWER", "LEVEL_LAVAGEYSER", "LEVEL_GOOVENT_GOOVENT"]
    {
        assets.add_animation(
            Key::of(name),
            vec![Record { step: Step::NEXT, millis: 100, ..Record::default() }],
        );
    }
    assets.add_sound(Key::of("LEVEL_DRIP"), Pcm { rate: 1000, stereo: false, samples: vec![0; 500] });
    assets
}

pub struct TestMap(map::Map);

/// `#` is solid, `-` a one-way floor, `H` a ladder, `^` deadly and `!` a thin post. The hero's feet are in the `@`.
pub fn map(rows: &[&str]) -> TestMap {
    let cells = rows.iter().flat_map(|row| row.chars());
    let start = cells.clone().position(|cell| cell == '@').unwrap() as i32;
    let width = rows[0].len() as i32;
    let size = UVec2::new(width as u32, rows.len() as u32);
    let cells = cells.map(|cell| TILES.find(cell).unwrap_or(0) as u32).collect();
    let plane = Plane { cells, ..Plane::empty("", size, IVec2::splat(TILE), PlaneStyle::at(0)) };
    let kind = |code| TileKind { size: IVec2::splat(TILE), attributes: Attributes::Single(code) };
    let post = TileKind {
        attributes: Attributes::Double { outside: 0, inside: 1, rect: Rect::new(20, 0, 43, 63) },
        ..kind(0)
    };
    let start = ivec2(start % width * TILE + TILE / 2, start / width * TILE + 3);
    TestMap(map::Map {
        start,
        main_plane: Some(0),
        planes: vec![plane],
        tile_kinds: (0..TILES.len() as i32 - 1).map(kind).chain([post]).collect(),
        ..Default::default()
    })
}

/// Twenty tiles of floor, with the hero on the third. What is placed in row 3 stands on it too.
pub fn hall() -> TestMap {
    let air = "....................";
    map(&[air, air, air, "..@.................", "####################"])
}

impl TestMap {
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

    pub fn with_enemy(self, logic: &str, tile: (i32, i32)) -> Self {
        self.with(logic, &format!("LEVEL_{logic}"), tile)
    }

    /// An enemy who stays where he is put.
    pub fn with_guard(self, logic: &str, tile: (i32, i32)) -> Self {
        self.with_fields(logic, &format!("LEVEL_{logic}"), tile, |placed| placed.user[0] = 1)
    }

    pub fn start(self) -> Playtest {
        self.start_in_level(1)
    }

    pub fn start_in_level(self, number: u32) -> Playtest {
        let rules = crate::import::claw_rules();
        let theme = LevelTheme {
            number,
            assets: stand_in_assets(&self.0, &rules),
            palettes: Default::default(),
            music: LevelMusic::default(),
        };
        let level = Level::new(self.0, theme, Arc::new(rules)).unwrap();
        let world = World::new(&level, Stats::new(&level.rules.hero), 0, false);
        Playtest { level, world, input: Input::default(), cues: Vec::new() }
    }
}

/// A level in play. Methods that pass time return it, so that they chain.
pub struct Playtest {
    pub level: Level,
    pub world: World,
    pub cues: Vec<Cue>,
    input: Input,
}

impl Playtest {
    pub fn hold(&mut self, actions: &[Action], ticks: u32) -> &mut Self {
        for _ in 0..ticks {
            self.input = self.input.then(actions.iter().copied().collect::<Actions>());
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
        assert_eq!(self.stats().lives, lives - 1);
        assert!(!self.world.hero.is_dying());
        self
    }

    /// Waits until something is so, and returns how many ticks that took.
    pub fn until(&mut self, most_ticks: u32, is_so: impl Fn(&Self) -> bool) -> Option<u32> {
        (1..=most_ticks).find(|_| is_so(self.wait(1)))
    }

    /// Whether it comes about within ten seconds.
    pub fn eventually(&mut self, is_so: impl Fn(&Self) -> bool) -> bool {
        self.until(600, is_so).is_some()
    }

    /// Lands a strike from the hero's side on the one object of a type, as soon as it can be hit.
    pub fn hit(&mut self, logic: &str, kind: StrikeKind, damage: i32, projectile: Option<&str>) -> &mut Self {
        if self.the(logic).hit_box.is_none() {
            self.until(3000, |play| play.the(logic).hit_box.is_some()).unwrap();
        }
        let target = self.the(logic);
        let hero = &self.world.hero.object;
        let area = target.area(target.hit_box.unwrap());
        let strike = Strike {
            area,
            projectile: projectile.map(Key::of),
            single: true,
            ..Strike::by(hero, kind, area, damage)
        };
        self.world.scratch.strikes.push(strike);
        self.wait(1)
    }

    /// Keeps him from all harm.
    pub fn invulnerable(mut self) -> Self {
        self.world.hero.stats.toggle(CheatToggle::God);
        self
    }

    pub fn boss_health(&self) -> Option<i32> {
        self.world.shared.boss.map(|boss| boss.now)
    }

    /// The highest that he gets above where he is, while these are held.
    pub fn highest_rise(&mut self, actions: &[Action], held: u32) -> i32 {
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

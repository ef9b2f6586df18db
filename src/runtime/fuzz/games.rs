//! Whole games with one file damaged, as by a mod. Each is started, perhaps from a save that was made
//! with the good file, and played.

use std::path::Path;

use glam::UVec2;
use serde_json::Value;

use super::harness::{Sample, fuzz, in_data, in_repository, is_wanted};
use crate::base::{BoxError, Rng};
use crate::draw::{Atlas, DrawList, Layout, ParticlePool};
use crate::game::replay::Replay;
use crate::game::{Cue, DrawOptions, Game, Start};
use crate::import::{self, Location};
use crate::input::{Action, Actions, Input};
use crate::rpg::AutoBattle;
use crate::vfs::storage;

const QUICK_COUNT: u64 = 8;
const LEG_TICKS: usize = 600;
const TICKS_A_FRAME: usize = 10;

/// A stretch of play.
pub struct Leg {
    pub start: Start,
    /// The save that it starts from. The first of a run has none.
    pub saved: Option<Vec<u8>>,
    pub inputs: Vec<Input>,
}

impl Leg {
    fn play(&self, location: &Location) -> Result<Value, BoxError> {
        let mut atlas = Atlas::default();
        let mut game = import::start(location, &self.start, &mut atlas)?;
        if let Some(saved) = &self.saved {
            game.restore(saved, &mut atlas)?;
        }
        play_on(&mut *game, &self.inputs, &mut atlas)
    }
}

/// Ticks a game, and draws it now and then. Returns the state that it ends in.
pub fn play_on(game: &mut dyn Game, inputs: &[Input], atlas: &mut Atlas) -> Result<Value, BoxError> {
    let mut list = DrawList::default();
    let mut pool = ParticlePool::default();
    let mut cues = Vec::new();
    for inputs in inputs.chunks(TICKS_A_FRAME) {
        for &input in inputs {
            game.tick(input, &mut cues);
            game.load_assets(atlas)?;
        }
        for cue in cues.drain(..) {
            if let Cue::Particles(emitter) = cue {
                pool.emit(&emitter);
            }
        }
        list.begin(Layout::unscaled(UVec2::new(640, 360)), &game.palette());
        game.draw(DrawOptions { blend: 0.5, classic: false, hero_palette: None }, &mut list);
    }
    Ok(game.state())
}

/// Cuts a run of the good game into legs.
fn legs(game: &Path, start: &Start, inputs: &[Input]) -> Vec<Leg> {
    let mut atlas = Atlas::default();
    let mut game = import::start(&Location::at(game), start, &mut atlas).unwrap();
    let mut legs = Vec::new();
    for inputs in inputs.chunks(LEG_TICKS) {
        let saved = (!legs.is_empty()).then(|| game.save());
        for &input in inputs {
            game.tick(input, &mut Vec::new());
            game.load_assets(&mut atlas).unwrap();
        }
        legs.push(Leg { start: start.clone(), saved, inputs: inputs.to_vec() });
    }
    legs
}

/// The last part of the game's path names its folder of replays.
pub fn legs_of_replay(game: impl AsRef<Path>, number: u32) -> Vec<Leg> {
    let name = game.as_ref().file_name().unwrap().display();
    let bytes = std::fs::read(in_repository(&format!("tests/replays/{name}/{number:02}.replay"))).unwrap();
    let replay = Replay::parse(&bytes).unwrap();
    let header = &replay.header;
    let start = Start {
        level: header.level,
        seed: header.seed.unwrap_or_default(),
        invulnerable: header.invulnerable,
        ..Start::default()
    };
    legs(game.as_ref(), &start, &Vec::from_iter(replay.into_inputs()))
}

/// One action at a time, each held for up to half a second.
fn random_inputs(ticks: usize) -> Vec<Input> {
    use Action::*;

    let choices = [Left, Right, Right, Up, Down, Jump, Attack, Confirm, Confirm, Confirm, Cancel];
    let mut rng = Rng::new(1);
    let mut input = Input::default();
    let mut inputs = Vec::new();
    while inputs.len() < ticks {
        let action = *rng.pick(&choices).unwrap();
        for _ in 0..rng.within(1..=30) {
            input = input.then(action.into());
            inputs.push(input);
        }
        input = input.then(Actions::empty());
        inputs.push(input);
    }
    inputs.truncate(ticks);
    inputs
}

/// The game's files whose paths have any of these parts.
fn files_of(game: &Path, parts: &[&str]) -> Vec<Sample> {
    let files = import::all_files(game).unwrap();
    let paths = files.files_under("").filter(|path| parts.iter().any(|part| path.contains(part)));
    let sample =
        |path| Sample { path: files.spelling(path).unwrap().into(), bytes: files.read(path).unwrap() };
    paths.map(sample).collect()
}

/// `play` is given the game with the damaged file laid over it, and that file's path.
fn fuzz_as_mod(reader: &str, game: &Path, parts: &[&str], play: impl Fn(&Location, &Path, &mut Rng)) {
    if !is_wanted(reader) {
        return;
    }
    fuzz(reader, &files_of(game, parts), QUICK_COUNT, |bad, rng| {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join(&bad.path);
        storage::write(&path, &bad.bytes).unwrap();
        play(&Location { mods: vec![folder.path().into()], ..Location::at(game) }, &path, rng);
    });
}

/// A damaged game may well be refused. It must only not panic.
fn play_any(legs: &[Leg], location: &Location, rng: &mut Rng) {
    _ = rng.pick(legs).unwrap().play(location);
}

/// Plays a damaged level of Saltwind by itself, with the tile set that its Tiled maps use.
fn play_as_lone_level(level: &Path) {
    let tile_set = level.with_file_name("harbour.tsx");
    std::fs::copy(in_repository("assets/saltwind/levels/harbour.tsx"), tile_set).unwrap();
    let leg =
        Leg { start: Start { level: Some(1), ..Start::default() }, saved: None, inputs: random_inputs(300) };
    _ = leg.play(&Location::at(level));
}

#[test]
fn no_damaged_file_makes_a_platformer_panic() {
    let game = Path::new("saltwind");
    let legs = Vec::from_iter((1..=4).flat_map(|level| legs_of_replay(game, level)));
    fuzz_as_mod("platformer-rules", game, &[".TOML"], |location, _, rng| play_any(&legs, location, rng));
    fuzz_as_mod("level-text", game, &["EXAMPLE.TXT", "THEMES/", "HARBOUR.TXT"], |location, path, rng| {
        // The example is none of the game's own levels.
        if path.ends_with("example.txt") { play_as_lone_level(path) } else { play_any(&legs, location, rng) }
    });
    fuzz_as_mod("tmx", game, &[".TMX"], |_, path, _| play_as_lone_level(path));
}

#[test]
fn no_damaged_file_makes_a_story_panic() {
    let game = Path::new("qingya");
    let legs = legs_of_replay(game, 1);
    fuzz_as_mod("story-tables", game, &[".TOML"], |location, _, rng| play_any(&legs, location, rng));
    fuzz_as_mod("story-scripts", game, &["SCRIPTS/"], |location, _, rng| play_any(&legs, location, rng));
}

#[test]
#[ignore = "needs Heroes of Jin Yong's data in PALCADE_DATA"]
fn no_damaged_file_makes_jin_yong_panic() {
    const LAST_BATTLE: i32 = 139;

    let game = in_data("jinyong");
    let start = Start { name: Some("小俠".into()), ..Start::default() };
    let legs = legs(&game, &start, &random_inputs(20 * LEG_TICKS));
    fuzz_as_mod("jinyong", &game, &["RANGER", "ALL", "KDEF", "TALK", "WAR"], |location, _, rng| {
        play_any(&legs, location, rng);
        let Ok(Some(source)) = import::open_rpg(location) else { return };
        let number = rng.within(0..=LAST_BATTLE).to_string();
        if let Ok(mut battle) = AutoBattle::new(source.content(), &number, &[], None) {
            battle.run(0);
        }
    });
}

//! Whole games with one file damaged, as by a mod. Each is started, perhaps from a save that was made
//! with the good file, and played.

use std::path::{Path, PathBuf};

use glam::UVec2;
use serde_json::Value;

use super::{Sample, fuzz, in_data, in_repository, is_wanted};
use crate::base::BoxError;
use crate::base::Rng;
use crate::draw::{Atlas, DrawList, Layout, ParticlePool};
use crate::game::replay::Replay;
use crate::game::{Cue, DrawOptions, Game, Start};
use crate::import::{self, Location};
use crate::input::{Action, Actions, Input};
use crate::rpg::AutoBattle;

const QUICK_COUNT: u64 = 8;
const LEG_TICKS: usize = 600;
const TICKS_A_FRAME: usize = 10;

/// A stretch of play.
pub struct Leg {
    pub start: Start,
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

pub fn play_on(game: &mut dyn Game, inputs: &[Input], atlas: &mut Atlas) -> Result<Value, BoxError> {
    let (mut list, mut pool, mut cues) = (DrawList::default(), ParticlePool::default(), Vec::new());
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
    let (location, mut atlas) = (Location { game: game.into(), ..Location::default() }, Atlas::default());
    let mut game = import::start(&location, start, &mut atlas).unwrap();
    let leg = |(number, inputs): (usize, &[Input])| {
        let saved = (number > 0).then(|| game.save());
        for &input in inputs {
            game.tick(input, &mut Vec::new());
            game.load_assets(&mut atlas).unwrap();
        }
        Leg { start: start.clone(), saved, inputs: inputs.to_vec() }
    };
    inputs.chunks(LEG_TICKS).enumerate().map(leg).collect()
}

/// The game's last name is that of its folder of replays.
pub fn legs_of_replay(game: impl AsRef<Path>, number: u32) -> Vec<Leg> {
    let name = game.as_ref().file_name().unwrap().display();
    let bytes = std::fs::read(in_repository(&format!("tests/replays/{name}/{number:02}.replay"))).unwrap();
    let replay = Replay::parse(&bytes).unwrap();
    let (level, seed) = (replay.header.level, replay.header.seed.unwrap_or_default());
    let start = Start { level, seed, invulnerable: replay.header.invulnerable, ..Start::default() };
    legs(game.as_ref(), &start, &Vec::from_iter(replay.into_inputs()))
}

fn fumbling(ticks: usize) -> Vec<Input> {
    use Action::*;
    let choices = [Left, Right, Right, Up, Down, Jump, Attack, Confirm, Confirm, Confirm, Cancel];
    let (mut dice, mut input) = (Rng::new(1), Input::default());
    let presses = std::iter::repeat_with(|| {
        let held = std::iter::repeat_n((*dice.pick(&choices).unwrap()).into(), dice.within(1..=30) as usize);
        held.chain([Actions::empty()])
    });
    let follow = |actions| {
        input = input.then(actions);
        input
    };
    presses.flatten().take(ticks).map(follow).collect()
}

/// The game's files whose paths have any of these parts.
fn files_of(game: &Path, parts: &[&str]) -> Vec<Sample> {
    let files = import::all_files(game).unwrap();
    let paths = files.files_under("").filter(|path| parts.iter().any(|part| path.contains(part)));
    let sample =
        |path| Sample { path: files.spelling(path).unwrap().into(), bytes: files.read(path).unwrap() };
    paths.map(sample).collect()
}

/// `play` is given the game with the damaged file laid over it.
fn fuzz_as_mod(reader: &str, game: &Path, parts: &[&str], play: impl Fn(Location, PathBuf, &mut Rng)) {
    if is_wanted(reader) {
        fuzz(reader, &files_of(game, parts), QUICK_COUNT, |bad, dice| {
            let folder = tempfile::tempdir().unwrap();
            let path = folder.path().join(&bad.path);
            crate::vfs::storage::write(&path, &bad.bytes).unwrap();
            play(
                Location { game: game.into(), mods: vec![folder.path().into()], ..Location::default() },
                path,
                dice,
            );
        });
    }
}

fn any_of(legs: &[Leg]) -> impl Fn(Location, PathBuf, &mut Rng) {
    |location, _, dice| _ = dice.pick(legs).unwrap().play(&location)
}

#[test]
fn no_damaged_file_makes_a_platformer_panic() {
    let (game, legs) =
        ("saltwind", Vec::from_iter((1..=4).flat_map(|level| legs_of_replay("saltwind", level))));
    fuzz_as_mod("platformer-rules", game.as_ref(), &[".TOML"], any_of(&legs));

    let leg = Leg { start: Start { level: Some(1), ..Start::default() }, saved: None, inputs: fumbling(300) };
    let alone = |_, level: PathBuf, _: &mut Rng| {
        let tiles = level.with_file_name("harbour.tsx");
        std::fs::copy(in_repository("assets/saltwind/levels/harbour.tsx"), tiles).unwrap();
        _ = leg.play(&Location { game: level, ..Location::default() });
    };
    fuzz_as_mod(
        "level-text",
        game.as_ref(),
        &["EXAMPLE.TXT", "THEMES/", "HARBOUR.TXT"],
        |location, path, dice| match path.ends_with("example.txt") {
            true => alone(location, path, dice),
            false => any_of(&legs)(location, path, dice),
        },
    );
    fuzz_as_mod("tmx", game.as_ref(), &[".TMX"], alone);
}

#[test]
fn no_damaged_file_makes_a_story_panic() {
    let (game, legs) = ("qingya", legs_of_replay("qingya", 1));
    fuzz_as_mod("story-tables", game.as_ref(), &[".TOML"], any_of(&legs));
    fuzz_as_mod("story-scripts", game.as_ref(), &["SCRIPTS/"], any_of(&legs));
}

#[test]
#[ignore = "needs Heroes of Jin Yong's data in PALCADE_DATA"]
fn no_damaged_file_makes_jin_yong_panic() {
    let game = in_data("jinyong");
    let start = Start { name: Some("小俠".into()), ..Start::default() };
    let (legs, parts) =
        (legs(&game, &start, &fumbling(20 * LEG_TICKS)), ["RANGER", "ALL", "KDEF", "TALK", "WAR"]);
    fuzz_as_mod("jinyong", &game, &parts, |location, path, dice| {
        any_of(&legs)(location.clone(), path, dice);
        if let Ok(Some(source)) = import::open_rpg(&location) {
            let battle = dice.within(0..=139).to_string();
            _ = AutoBattle::new(source.content(), &battle, &[], None).map(|mut trial| trial.run(0));
        }
    });
}

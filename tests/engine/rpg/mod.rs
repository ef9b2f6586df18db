//! Role-playing games, played as a player would but with no window.

mod ambience;
mod authoring;
pub mod dos;
mod jinyong;
mod qingya;
mod tiled;

use std::path::Path;

use palcade::draw::Atlas;
use palcade::internal::game::replay::Replay;
use palcade::internal::game::{Game, Start};
use palcade::internal::import::{Location, start};
use palcade::internal::input::{Action, Actions, Input};
use serde_json::{Value, json};

pub struct Player {
    game: Box<dyn Game>,
    atlas: Atlas,
    input: Input,
    /// All the dialog that it has paged through.
    read: String,
}

impl Player {
    /// With a name, a new game; with none, the title.
    fn new(game: impl AsRef<Path>, mods: &[&Path], name: Option<&str>) -> Self {
        let location =
            Location { mods: mods.iter().map(Into::into).collect(), ..Location::at(game.as_ref()) };
        let mut atlas = Atlas::default();
        let game =
            start(&location, &Start { name: name.map(Into::into), ..Start::default() }, &mut atlas).unwrap();
        Self { game, atlas, input: Input::default(), read: String::new() }
    }

    /// Plays lines of a replay.
    fn play(&mut self, lines: &str) -> &mut Self {
        for hold in Replay::parse(lines.as_bytes()).unwrap().holds {
            for _ in 0..hold.ticks {
                self.input = self.input.then(hold.input.actions).with(hold.input.gesture);
                self.game.tick(self.input, &mut Vec::new());
            }
            self.game.load_assets(&mut self.atlas).unwrap();
        }
        self
    }

    fn press(&mut self, action: Action) -> &mut Self {
        for actions in [action.into(), Actions::empty()] {
            self.input = self.input.then(actions);
            self.game.tick(self.input, &mut Vec::new());
        }
        self
    }

    fn get(&self, key: &str) -> Value {
        self.game.state()[key].clone()
    }

    fn wait(&mut self) -> &mut Self {
        assert!((0..20_000).any(|_| self.play("10").get("busy") == false), "{}", self.game.state());
        self
    }

    /// Waits and pages through dialog until something else is asked.
    fn settle(&mut self) -> &mut Self {
        while let Some(page) = self.wait().get("text").as_str() {
            self.read += page;
            self.press(Action::Confirm);
        }
        self
    }

    fn choose(&mut self, label: &str) -> &mut Self {
        let choices = self.get("choices");
        let place = choices
            .as_array()
            .into_iter()
            .flatten()
            .position(|choice| choice.as_str().unwrap().contains(label));
        let place = place.unwrap_or_else(|| panic!("no {label} in {}", self.game.state()));
        while self.get("cursor") != place {
            self.press(Action::Down);
        }
        self.press(Action::Confirm).settle()
    }

    /// Lets the computer fight every battle that comes.
    fn fight(&mut self) -> &mut Self {
        loop {
            match self.settle().get("screen").as_str() {
                Some("team") => self.choose("開打"),
                Some("battle") => self.choose("自動"),
                _ => return self,
            };
        }
    }

    fn save(&self) -> Value {
        serde_json::from_slice(&self.game.save()).unwrap()
    }

    fn load(&mut self, saved: Value) -> &mut Self {
        self.game.restore(saved.to_string().as_bytes(), &mut self.atlas).unwrap();
        self
    }

    /// Changes the world through a save.
    fn edit(&mut self, change: impl FnOnce(&mut Value)) -> &mut Self {
        let mut saved = self.save();
        change(&mut saved["world"]);
        saved["map_digest"] = Value::Null;
        self.load(saved)
    }

    fn stand(&mut self, scene: i32, cell: [i32; 2]) -> &mut Self {
        self.edit(|world| {
            world["place"] = json!(scene);
            world["facing"] = json!("up");
            world["hero"] = json!({ "cell": cell, "from": cell, "tick": 0, "ticks": 0 });
        })
    }

    /// From dialog before a battle: saves, fights, loads, and checks that the same dialog and battle follow.
    fn assert_loading_goes_back_to_dialog(&mut self) {
        let saved = self.save();
        let before = self.game.state();
        assert_eq!(before["screen"], "dialog");
        let after = self.fight().get("screen");
        assert_ne!(self.get("hash"), before["hash"]);
        self.load(saved);
        assert_eq!(self.get("hash"), before["hash"]);
        assert_eq!(self.get("text"), before["text"]);
        assert!(!self.settle().get("battle").is_null());
        assert_eq!(self.fight().get("screen"), after);
    }
}

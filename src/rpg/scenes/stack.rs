//! The scenes that are open, and the transitions between them.

use serde::{Deserialize, Serialize};

use super::combat::Combat;
use super::explore::Explore;
use super::keys::Keys;
use super::scene::{Scene, run_script};
use super::transition::{Destination, NewScene, Reply, Transition};
use crate::input::Input;
use crate::rpg::content::{Facing, Text};
use crate::rpg::world::World;
use crate::ui::KeyRepeat;

/// Scripts that set each other off get no further than this in a tick.
const MAX_TRANSITIONS: usize = 16;

#[derive(Clone, Serialize, Deserialize)]
pub struct SceneStack {
    /// Bottom first.
    pub scenes: Vec<Scene>,
    repeat: KeyRepeat<Facing>,
}

impl SceneStack {
    /// It starts the world afresh.
    pub fn at_title(world: &mut World) -> Self {
        Self::of(Scene::open_all(Destination::Title, world))
    }

    pub fn new_game(world: &mut World) -> Self {
        Self::of(Scene::open_all(Destination::NewGame, world))
    }

    /// On the map, with nothing going on.
    pub fn exploring() -> Self {
        Self::of(vec![Scene::Explore(Explore::default())])
    }

    fn of(scenes: Vec<Scene>) -> Self {
        Self { scenes, repeat: KeyRepeat::default() }
    }

    pub fn top(&self) -> &Scene {
        self.scenes.last().unwrap_or(&Scene::Title)
    }

    /// The battle that is being fought, whatever is open over it.
    pub fn combat(&self) -> Option<&Combat> {
        self.scenes.iter().find_map(|scene| match scene {
            Scene::Combat(combat) => Some(&**combat),
            _ => None,
        })
    }

    /// Whether something is taking time, and no key is awaited.
    pub fn is_busy(&self, world: &World) -> bool {
        match self.top() {
            Scene::Explore(explore) => explore.is_busy(world),
            Scene::Script(_) => true,
            Scene::Combat(combat) => combat.aim().is_none(),
            _ => false,
        }
    }

    pub fn show_notice(&mut self, text: Text, world: &mut World) {
        self.scenes.push(Scene::open(NewScene::Notice(text), world));
    }

    pub fn tick(&mut self, input: Input, world: &mut World) {
        world.tick();
        let keys = Keys::read(input, &mut self.repeat);
        let Some(top) = self.scenes.last_mut() else { return };
        let mut transition = top.update(&keys, world);

        // A scene that is uncovered, and a script that is opened, go on within the same tick.
        let mut count = 0;
        while !matches!(transition, Transition::Stay) {
            let reply = self.apply(transition, world);
            transition = match (self.scenes.last_mut(), reply) {
                (Some(top), Some(reply)) => top.resume(reply, world),
                (Some(Scene::Script(machine)), None) if count < MAX_TRANSITIONS => run_script(machine, world),
                _ => Transition::Stay,
            };
            count += 1;
        }
    }

    /// Returns the reply of a scene that has closed.
    fn apply(&mut self, transition: Transition, world: &mut World) -> Option<Reply> {
        match transition {
            Transition::Stay => {}
            Transition::Push(new) => self.scenes.push(Scene::open(new, world)),
            Transition::Pop(reply) => {
                self.scenes.pop();
                return Some(reply);
            }
            Transition::Replace(new) => {
                self.scenes.pop();
                self.scenes.push(Scene::open(new, world));
            }
            Transition::Unwind(new) => {
                self.scenes.truncate(1);
                self.scenes.push(Scene::open(new, world));
            }
            Transition::Reset(destination) => self.scenes = Scene::open_all(destination, world),
        }
        None
    }
}

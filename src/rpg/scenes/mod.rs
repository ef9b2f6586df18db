//! Screens, on a stack. All are drawn, bottom up, and only the top one is updated.

pub mod combat;
pub mod dialog;
mod explore;
pub mod finale;
mod keys;
pub mod menu;
pub mod naming;

use combat::Combat;
use dialog::Dialog;
pub use explore::Explore;
use finale::Finale;
use keys::{Keys, Repeat};
use menu::{Menu, Page};
use naming::Naming;
use serde::{Deserialize, Serialize};

use super::battle::BattleOption;
use super::content::{Id, Team};
use super::script::{Answer, Machine, Request};
use super::world::World;
use crate::input::Input;

#[derive(Clone, Serialize, Deserialize)]
pub enum Scene {
    Title,
    Naming(Naming),
    Explore(Explore),
    Script(Machine),
    Dialog(Dialog),
    /// A mod waits for any key.
    Key,
    Menu(Menu),
    Combat(Box<Combat>),
    Defeat,
    Finale(Finale),
}

/// What a scene hands to the one below as it closes.
#[derive(Clone, Copy)]
pub enum Reply {
    None,
    Answer(Answer),
    Offer(BattleOption),
}

pub enum Turn {
    Stay,
    Push(Scene),
    Pop(Reply),
    Replace(Scene),
    /// Closes all but the bottom scene, and may open another.
    Unwind(Option<Scene>),
    Reset(Vec<Scene>),
}

impl Scene {
    pub fn title(world: &mut World) -> Vec<Self> {
        *world = World::begin(world.content.clone(), world.state.dice.clone());
        world.state.shade = 0;
        vec![Self::Title, Menu::open(Page::Title, world)]
    }

    pub fn new_game(world: &mut World) -> Vec<Self> {
        (world.state.arrived_at, world.state.shade) = (world.state.clock, World::BLACK);
        let prologue = world.content.prologue.map(|script| Self::Script(Machine::new(script, None, None)));
        [Self::Explore(Explore::default())].into_iter().chain(prologue).collect()
    }

    fn battle(battle: Id, lenient: bool, world: &mut World) -> Self {
        match world.content.battles.get(&battle).map(|battle| &battle.team) {
            Some(Team::Chosen(musts)) => {
                let others = world.state.party.iter().filter(|member| !musts.contains(member));
                Menu::open(
                    Page::Team { battle, lenient, picked: musts.iter().chain(others).copied().collect() },
                    world,
                )
            }
            _ => Combat::open(battle, &world.state.party.clone(), lenient, world),
        }
    }

    fn update(&mut self, keys: &Keys, world: &mut World) -> Turn {
        match self {
            Self::Title | Self::Defeat => Turn::Stay,
            Self::Naming(naming) => naming.update(keys, world),
            Self::Explore(explore) => explore.update(keys, world),
            Self::Script(machine) => run(machine, world),
            Self::Dialog(dialog) => dialog.update(keys),
            Self::Key => {
                let key = keys
                    .way
                    .map(|way| way as usize)
                    .or(keys.goes_on().then_some(4))
                    .or(keys.back.then_some(5));
                key.map_or(Turn::Stay, |key| Turn::Pop(Reply::Answer(key)))
            }
            Self::Menu(menu) => menu.update(keys, world),
            Self::Combat(combat) => combat.update(keys, world),
            Self::Finale(finale) => finale.update(keys, world),
        }
    }

    /// The scene above has closed.
    fn resume(&mut self, reply: Reply, world: &mut World) -> Turn {
        match (self, reply) {
            (Self::Script(machine), _) => {
                if let Reply::Answer(answer) = reply {
                    machine.answer(answer, world);
                }
                run(machine, world)
            }
            (Self::Explore(explore), _) => explore.resume(world),
            (Self::Menu(menu), _) => menu.resume(world),
            (Self::Combat(combat), _) => combat.resume(reply, world),
            _ => Turn::Stay,
        }
    }
}

fn run(machine: &mut Machine, world: &mut World) -> Turn {
    let request = match machine.run(world) {
        Ok(request) => request,
        Err(fault) => {
            log::warn!("{fault}");
            return Turn::Replace(Dialog::notice(&fault.to_string().into(), world));
        }
    };
    Turn::Push(match request {
        Request::Tick => return Turn::Stay,
        Request::Done => return Turn::Pop(Reply::None),
        Request::Say(speaker, text) => Dialog::open(Some(speaker), &text, world),
        Request::Notice(text) => Dialog::notice(&text, world),
        Request::Ask(question, answers) => Menu::choice(question, answers),
        Request::Key => Scene::Key,
        Request::Fight { battle, lenient } => Scene::battle(battle, lenient, world),
        Request::Shop(shop) => Menu::open(Page::Shop { shop, bought: false }, world),
        Request::Defeat => {
            world.state.shade = 0;
            return Turn::Reset(vec![Scene::Defeat, Menu::open(Page::Defeat, world)]);
        }
        Request::Ending(ending) => return Turn::Reset(vec![Finale::open(ending, world)]),
    })
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Stack {
    pub scenes: Vec<Scene>,
    repeat: Repeat,
}

impl Stack {
    /// Scripts that set each other off get no further than this in a tick.
    const MAX_TURNS: usize = 16;

    pub fn new(scenes: Vec<Scene>) -> Self {
        Self { scenes, repeat: Repeat::default() }
    }

    pub fn top(&self) -> &Scene {
        self.scenes.last().unwrap_or(&Scene::Title)
    }

    pub fn combat(&self) -> Option<&Combat> {
        self.scenes
            .iter()
            .find_map(|scene| if let Scene::Combat(combat) = scene { Some(&**combat) } else { None })
    }

    pub fn tick(&mut self, input: Input, world: &mut World) {
        world.tick();
        let keys = self.repeat.read(input);
        let Some(mut turn) = self.scenes.last_mut().map(|top| top.update(&keys, world)) else { return };
        for turns in 0.. {
            let reply = match turn {
                Turn::Stay => return,
                Turn::Pop(reply) => self.scenes.pop().map(|_| reply),
                Turn::Push(scene) => self.keep(self.scenes.len(), [scene]),
                Turn::Replace(scene) => self.keep(self.scenes.len() - 1, [scene]),
                Turn::Unwind(scene) => self.keep(1, scene),
                Turn::Reset(scenes) => self.keep(0, scenes),
            };
            turn = match (self.scenes.last_mut(), reply) {
                (Some(top), Some(reply)) => top.resume(reply, world),
                (Some(Scene::Script(machine)), None) if turns < Self::MAX_TURNS => run(machine, world),
                _ => return,
            };
        }
    }

    fn keep(&mut self, count: usize, then: impl IntoIterator<Item = Scene>) -> Option<Reply> {
        self.scenes.truncate(count);
        self.scenes.extend(then);
        None
    }

    /// Something is taking time, and no key is awaited.
    pub fn is_busy(&self, world: &World) -> bool {
        match self.top() {
            Scene::Explore(explore) => explore.is_busy(world),
            Scene::Script(_) => true,
            Scene::Combat(combat) => combat.aim().is_none(),
            _ => false,
        }
    }
}

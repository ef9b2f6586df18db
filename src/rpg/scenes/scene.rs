//! One screen of any kind: how each is opened, updated and resumed.

use serde::{Deserialize, Serialize};

use super::combat::Combat;
use super::dialog::Dialog;
use super::entries::{Entry, MenuAction, Page};
use super::explore::Explore;
use super::finale::Finale;
use super::keys::Keys;
use super::menu::Menu;
use super::naming::Naming;
use super::transition::{Destination, NewScene, Reply, Transition};
use crate::rpg::content::{Id, Team, Text};
use crate::rpg::script::{Answer, Machine, Request};
use crate::rpg::world::{Signal, World};

#[derive(Clone, Serialize, Deserialize)]
pub enum Scene {
    Title,
    Naming(Naming),
    Explore(Explore),
    Script(Machine),
    Dialog(Dialog),
    /// A mod waits for any key.
    #[serde(rename = "Key")]
    AnyKey,
    Menu(Menu),
    Combat(Box<Combat>),
    Defeat,
    Finale(Finale),
}

impl Scene {
    pub(super) fn open(new: NewScene, world: &mut World) -> Self {
        match new {
            NewScene::Naming => Self::Naming(Naming::new()),
            NewScene::Script(machine) => Self::Script(machine),
            NewScene::Speech(speaker, text) => Self::Dialog(Dialog::new(Some(speaker), &text, world)),
            NewScene::Notice(text) => Self::Dialog(Dialog::new(None, &text, world)),
            NewScene::AnyKey => Self::AnyKey,
            NewScene::Menu(page) => Self::of_menu(Menu::new(page, world), world),
            NewScene::FixedMenu { page, title, entries } => {
                Self::of_menu(Menu::fixed(page, title, entries), world)
            }
            NewScene::Combat { battle, team, may_be_lost } => {
                Self::Combat(Box::new(Combat::new(battle, &team, may_be_lost, world)))
            }
        }
    }

    fn of_menu(menu: Menu, world: &mut World) -> Self {
        // The title's lines decide where the rows are, so an old replay's clicks may land elsewhere.
        if menu.title.may_have_had_other_lines() {
            world.signals.push(Signal::CorrectedRule);
        }
        Self::Menu(menu)
    }

    /// All the scenes of a destination, bottom first.
    pub(super) fn open_all(destination: Destination, world: &mut World) -> Vec<Self> {
        match destination {
            Destination::Title => {
                *world = World::begin(world.content.clone(), world.state.dice.clone());
                world.state.shade = 0;
                vec![Self::Title, Self::Menu(Menu::new(Page::Title, world))]
            }
            Destination::NewGame => {
                world.state.arrived_at = world.state.clock;
                world.state.shade = World::BLACK;
                let mut scenes = vec![Self::Explore(Explore::default())];
                if let Some(prologue) = world.content.prologue {
                    scenes.push(Self::Script(Machine::new(prologue, None, None)));
                }
                scenes
            }
            Destination::Defeat => {
                world.state.shade = 0;
                vec![Self::Defeat, Self::Menu(Menu::new(Page::Defeat, world))]
            }
            Destination::Ending(ending) => vec![Self::Finale(Finale::new(ending, world))],
        }
    }

    pub(super) fn update(&mut self, keys: &Keys, world: &mut World) -> Transition {
        match self {
            Self::Title | Self::Defeat => Transition::Stay,
            Self::Naming(naming) => naming.update(keys, world),
            Self::Explore(explore) => explore.update(keys, world),
            Self::Script(machine) => run_script(machine, world),
            Self::Dialog(dialog) => dialog.update(keys),
            Self::AnyKey => match key_number(keys) {
                Some(number) => Transition::Pop(Reply::Answer(number)),
                None => Transition::Stay,
            },
            Self::Menu(menu) => menu.update(keys, world),
            Self::Combat(combat) => combat.update(keys, world),
            Self::Finale(finale) => finale.update(keys, world),
        }
    }

    /// The scene above has closed.
    pub(super) fn resume(&mut self, reply: Reply, world: &mut World) -> Transition {
        match self {
            Self::Script(machine) => {
                if let Reply::Answer(answer) = reply {
                    machine.answer(answer, world);
                }
                run_script(machine, world)
            }
            Self::Explore(explore) => explore.resume(world),
            Self::Menu(menu) => menu.resume(world),
            Self::Combat(combat) => combat.resume(reply, world),
            _ => Transition::Stay,
        }
    }
}

/// How a script is told of a key: the four directions, then confirm, then back.
fn key_number(keys: &Keys) -> Option<Answer> {
    const CONFIRM: Answer = 4;
    const BACK: Answer = 5;

    if let Some(direction) = keys.direction {
        Some(direction as Answer)
    } else if keys.confirms_or_clicks() {
        Some(CONFIRM)
    } else if keys.back {
        Some(BACK)
    } else {
        None
    }
}

/// Runs a script until it waits for something, and asks for the scene that it waits on.
pub(super) fn run_script(machine: &mut Machine, world: &mut World) -> Transition {
    let request = match machine.run(world) {
        Ok(request) => request,
        Err(fault) => {
            log::warn!("{fault}");
            return Transition::Replace(NewScene::Notice(fault.to_string().into()));
        }
    };
    match request {
        Request::Tick => Transition::Stay,
        Request::Done => Transition::Pop(Reply::None),
        Request::Say(speaker, text) => Transition::Push(NewScene::Speech(speaker, text)),
        Request::Notice(text) => Transition::Push(NewScene::Notice(text)),
        Request::Ask(question, answers) => Transition::Push(choice(question, answers)),
        Request::Key => Transition::Push(NewScene::AnyKey),
        Request::Fight { battle, lenient } => Transition::Push(start_of_battle(battle, lenient, world)),
        Request::Shop(shop) => Transition::Push(NewScene::Menu(Page::Shop { shop, has_bought: false })),
        Request::Defeat => Transition::Reset(Destination::Defeat),
        Request::Ending(ending) => Transition::Reset(Destination::Ending(ending)),
    }
}

fn choice(question: Text, answers: Vec<Text>) -> NewScene {
    let numbered = answers.into_iter().enumerate();
    let entries = numbered.map(|(number, answer)| Entry::new(answer, MenuAction::Answer(number))).collect();
    NewScene::FixedMenu { page: Page::Choice, title: question, entries }
}

/// The choice of a team if the battle has one, with everyone picked, and otherwise the battle itself.
fn start_of_battle(battle: Id, may_be_lost: bool, world: &World) -> NewScene {
    let party = &world.state.party;
    if let Some(setup) = world.content.battles.get(&battle)
        && let Team::Chosen(required) = &setup.team
    {
        let others = party.iter().filter(|member| !required.contains(member));
        let picked = required.iter().chain(others).copied().collect();
        return NewScene::Menu(Page::Team { battle, may_be_lost, picked });
    }
    NewScene::Combat { battle, team: party.clone(), may_be_lost }
}

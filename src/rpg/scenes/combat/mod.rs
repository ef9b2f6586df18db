//! A battle as it is played: whose turn it is, what is being chosen, and what is being shown.

mod aim;
mod orders;
mod timing;

pub use aim::Aim;
use glam::IVec2;
use serde::{Deserialize, Serialize};
pub use timing::Timing;

use super::dialog::Dialog;
use super::{Keys, Reply, Scene, Turn};
use crate::input::Action;
use crate::rpg::battle::{ActionResult, Command, Fight, Outcome, Side};
use crate::rpg::content::{Id, Stat, Text, words};
use crate::rpg::world::{CellMotion, Signal, World};

const INTRO_TICKS: i32 = 60;
const THINKING_TICKS: i32 = 30;
const STEP_TICKS: i32 = 8;
const PAN_TICKS: i32 = 18;
const HURRY: usize = 4;
/// So that the press which gave an order does not hurry it.
const TICKS_TO_HURRY: u32 = 15;

#[derive(Clone, Serialize, Deserialize)]
pub enum Phase {
    Intro,
    /// The player's menu is open.
    Ordering,
    Aiming(Aim),
    /// The computer's pause.
    Thinking,
    Walking {
        route: Vec<IVec2>,
        then: Option<Command>,
    },
    /// The blow being shown is first. After the last the turn passes, unless it has.
    Acting {
        blows: Vec<ActionResult>,
        has_passed: bool,
    },
    /// Victory or defeat, and what is left to tell of it.
    Over(Vec<Text>),
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Combat {
    pub fight: Fight,
    pub phase: Phase,
    /// Since the phase, or its blow, began.
    pub ticks: i32,
    pub walker: CellMotion,
    pub camera: CellMotion,
    /// The HP that the player has been shown, which lags the rules until a blow lands.
    pub shown_hp: Vec<i32>,
    pub auto: bool,
    /// For how long confirm has been down.
    held: u32,
    lenient: bool,
}

impl Combat {
    pub(super) fn open(battle: Id, team: &[Id], lenient: bool, world: &mut World) -> Scene {
        let fight = world.start_fight(battle, team);
        let cells = fight.fighters.iter().map(|fighter| fighter.cell);
        let camera = CellMotion::at(
            fight.field.clamp_camera(cells.sum::<IVec2>() / fight.fighters.len().max(1) as i32),
        );
        let shown_hp = fight.fighters.iter().map(|fighter| fighter.role[Stat::Hp]).collect();
        world.state.shade = World::BLACK;
        let walker = CellMotion::default();
        Scene::Combat(Box::new(Self {
            fight,
            phase: Phase::Intro,
            ticks: 0,
            walker,
            camera,
            shown_hp,
            auto: false,
            held: 0,
            lenient,
        }))
    }

    /// Whether everyone that it names by number is there, as in an edited save they may not be.
    pub fn is_whole(&self) -> bool {
        let (blows, has_actor) = match &self.phase {
            Phase::Intro | Phase::Over(_) => (&[][..], self.fight.outcome.is_none()),
            Phase::Acting { blows, .. } => (&blows[..], true),
            _ => (&[][..], true),
        };
        let marked = blows.iter().flat_map(|blow| &blow.marks).map(|mark| mark.fighter);
        let mut named =
            marked.chain(self.fight.queue.iter().copied()).chain(has_actor.then(|| self.fight.turn()));
        let count = self.fight.fighters.len();
        self.shown_hp.len() == count && named.all(|number| number < count)
    }

    /// Whether it is lost, and the story does not go on from a loss.
    pub fn is_game_over(&self) -> bool {
        self.fight.outcome == Some(Outcome::Lost) && !self.lenient
    }

    pub fn aim(&self) -> Option<&Aim> {
        if let Phase::Aiming(aim) = &self.phase { Some(aim) } else { None }
    }

    pub(super) fn update(&mut self, keys: &Keys, world: &mut World) -> Turn {
        self.auto &= !keys.back;
        if self.aim().is_some() {
            self.pan();
            return self.steer(keys, world);
        }
        self.held = if keys.input.held(Action::Confirm) { self.held + 1 } else { 0 };
        let speed = if world.state.fast_battles || self.held > TICKS_TO_HURRY { HURRY } else { 1 };
        for _ in 0..speed {
            match self.advance(world) {
                Turn::Stay => {}
                turn => return turn,
            }
        }
        Turn::Stay
    }

    fn enter(&mut self, phase: Phase) -> Turn {
        (self.phase, self.ticks) = (phase, 0);
        Turn::Stay
    }

    /// The camera follows the actor, or the middle of what is going on.
    fn pan(&mut self) {
        self.camera.tick();
        let Some(actor) = self.fight.fighters.get(self.fight.turn()).map(|actor| actor.cell) else { return };
        let focus = self.fight.field.clamp_camera(match &self.phase {
            Phase::Intro | Phase::Over(_) | Phase::Acting { .. } => return,
            Phase::Aiming(aim) if aim.by_keys && aim.cursor.manhattan_distance(self.camera.cell) > 4 => {
                aim.cursor
            }
            Phase::Aiming(_) => return,
            _ => actor,
        });
        if !self.camera.is_moving() && self.camera.cell != focus {
            self.camera.go(
                focus,
                if self.camera.cell.manhattan_distance(focus) > 1 { PAN_TICKS } else { STEP_TICKS },
            );
        }
    }

    fn advance(&mut self, world: &mut World) -> Turn {
        let content = world.content.clone();
        let rules = &*content.rules;
        self.ticks += 1;
        self.walker.tick();
        self.pan();
        match &mut self.phase {
            Phase::Intro if world.fade_in() && self.ticks >= INTRO_TICKS => self.begin_turn(world),
            Phase::Ordering if !self.camera.is_moving() => Turn::Push(self.orders(world)),
            Phase::Thinking if self.ticks >= THINKING_TICKS => {
                let plan = rules.plan(&mut self.fight);
                self.enter(Phase::Walking {
                    route: self.fight.walkable_cells().route(plan.walk_to),
                    then: Some(plan.command),
                })
            }
            Phase::Walking { route, then } if !self.walker.is_moving() => match (route.pop(), *then) {
                (Some(next), _) => {
                    self.walker =
                        CellMotion { cell: next, from: self.fight.actor().cell, tick: 0, ticks: STEP_TICKS };
                    self.fight.step(next, rules);
                    Turn::Stay
                }
                (None, Some(command)) => self.act(command, world),
                (None, None) => self.enter(Phase::Ordering),
            },
            Phase::Acting { blows, has_passed } => match (blows.first().cloned(), *has_passed) {
                (Some(blow), _) => self.show(&blow, world),
                (None, true) => self.begin_turn(world),
                (None, false) => {
                    let marks = self.fight.end_turn(rules);
                    let blows = Vec::from_iter(
                        (!marks.is_empty()).then(|| ActionResult { marks, ..ActionResult::default() }),
                    );
                    self.enter(Phase::Acting { blows, has_passed: true })
                }
            },
            Phase::Over(news) if !news.is_empty() => Turn::Push(Dialog::notice(&news.remove(0), world)),
            Phase::Over(_) if world.fade_out() => {
                world.finish_fight(&self.fight);
                Turn::Pop(Reply::Answer(self.fight.outcome.unwrap_or(Outcome::Fled) as usize))
            }
            _ => Turn::Stay,
        }
    }

    fn begin_turn(&mut self, world: &mut World) -> Turn {
        self.show_true_hp();
        let Some(outcome) = self.fight.outcome else {
            let is_players = self.fight.actor().side == Side::Party && !self.auto;
            return self.enter(if is_players { Phase::Ordering } else { Phase::Thinking });
        };
        let verdict = match outcome {
            Outcome::Won => Some(("victory", words("戰鬥勝利", "Victory"))),
            Outcome::Lost => Some(("defeat", words("戰鬥失敗", "Defeat"))),
            Outcome::Fled => None,
        };
        verdict.iter().for_each(|verdict| world.sound(verdict.0));
        let news = world.content.rules.award(&mut self.fight, self.lenient);
        self.enter(Phase::Over(verdict.map(|verdict| verdict.1).into_iter().chain(news).collect()))
    }

    fn act(&mut self, command: Command, world: &World) -> Turn {
        let blows = self.fight.perform(command, &*world.content.rules);
        self.enter(Phase::Acting { blows, has_passed: false })
    }

    fn show_true_hp(&mut self) {
        self.shown_hp = self.fight.fighters.iter().map(|fighter| fighter.role[Stat::Hp]).collect();
    }

    fn show(&mut self, blow: &ActionResult, world: &mut World) -> Turn {
        let timing = Timing::of(blow, &self.fight.actor().role, &world.content);
        let flourish = blow
            .flourish
            .and_then(|flourish| world.content.flourishes.get(&flourish))
            .copied()
            .unwrap_or_default();
        let is_at = |tick: i32| self.ticks == tick + 1;
        world.signals.extend(blow.sound.filter(|_| is_at(timing.sound)).map(Signal::Sound));
        world.signals.extend(flourish.sound.filter(|_| is_at(timing.flourish)).map(Signal::Sound));
        for mark in blow.marks.iter().filter(|_| is_at(timing.impact)) {
            let (fighter, Some((stat, by))) = (&self.fight.fighters[mark.fighter], mark.change) else {
                world.sound("miss");
                continue;
            };
            let is_wound = stat == Stat::Hp && by < 0 && blow.swing.is_some();
            world.signals.extend(flourish.effect.map(|effect| Signal::Effect(effect, fighter.cell)));
            world.signals.extend((is_wound && fighter.side == Side::Party).then_some(Signal::Rumble));
            self.shown_hp[mark.fighter] += if stat == Stat::Hp { by } else { 0 };
        }
        if let Phase::Acting { blows, .. } = &mut self.phase
            && self.ticks > timing.end
        {
            blows.remove(0);
            self.ticks = 0;
        }
        Turn::Stay
    }
}

//! A battle as it is played: whose turn it is, what is being chosen, and what is being shown.

mod aim;
mod menus;
mod timing;

pub use aim::Aim;
use glam::IVec2;
use serde::{Deserialize, Serialize};
pub use timing::ActionTiming;

use super::keys::Keys;
use super::transition::{NewScene, Reply, Transition};
use crate::input::Action;
use crate::rpg::battle::{ActionResult, BattleOption, Command, Fight, Outcome, Side};
use crate::rpg::content::{Id, Stat, Text, words};
use crate::rpg::world::{CellMotion, Signal, World};

const INTRO_TICKS: i32 = 60;
const THINKING_TICKS: i32 = 30;
const STEP_TICKS: i32 = 8;
const PAN_TICKS: i32 = 18;
/// The camera goes to the cursor once it is further off than this.
const CURSOR_SLACK_CELLS: u32 = 4;
/// How many times as fast a battle goes when it is hurried.
const FAST_SPEED: usize = 4;
/// Confirm must be held for longer than this to hurry, so that the press which gave an order does not.
const TICKS_TO_HURRY: u32 = 15;

#[derive(Clone, Serialize, Deserialize)]
pub enum CombatPhase {
    Intro,
    /// The player's menu is open.
    Ordering,
    Aiming(Aim),
    /// The computer's pause.
    Thinking,
    Walking {
        /// The last cell comes first.
        route: Vec<IVec2>,
        then: Option<Command>,
    },
    /// Shows what has been done. After the last result the turn passes, unless it already has.
    Acting {
        /// The one that is being shown is first.
        #[serde(rename = "blows")]
        results: Vec<ActionResult>,
        has_passed: bool,
    },
    /// Victory or defeat, with the notices that are still to be shown.
    Over(Vec<Text>),
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Combat {
    pub fight: Fight,
    pub phase: CombatPhase,
    /// Since the phase began, or the result that is being shown.
    pub ticks: i32,
    /// The step that the actor is taking.
    pub walker: CellMotion,
    pub camera: CellMotion,
    /// The HP that the player has been shown, which lags the rules until a hit lands.
    pub shown_hp: Vec<i32>,
    /// The computer plays the party too.
    pub auto: bool,
    #[serde(rename = "held")]
    confirm_held_ticks: u32,
    /// The story goes on after a defeat.
    #[serde(rename = "lenient")]
    may_be_lost: bool,
}

impl Combat {
    pub(super) fn new(battle: Id, team: &[Id], may_be_lost: bool, world: &mut World) -> Self {
        let fight = world.start_fight(battle, team);
        world.state.shade = World::BLACK;
        let cells = fight.fighters.iter().map(|fighter| fighter.cell);
        let middle = cells.sum::<IVec2>() / fight.fighters.len().max(1) as i32;
        Self {
            phase: CombatPhase::Intro,
            ticks: 0,
            walker: CellMotion::default(),
            camera: CellMotion::at(fight.field.clamp_camera(middle)),
            shown_hp: true_hp(&fight),
            auto: false,
            confirm_held_ticks: 0,
            may_be_lost,
            fight,
        }
    }

    /// Whether everyone that it names by number is there, as in an edited save they may not be.
    pub fn is_whole(&self) -> bool {
        let count = self.fight.fighters.len();
        let is_outside_turns = matches!(self.phase, CombatPhase::Intro | CombatPhase::Over(_));
        let needs_actor = !is_outside_turns || self.fight.outcome.is_none();
        let mut changes = self.results().iter().flat_map(|result| &result.marks);

        self.shown_hp.len() == count
            && (!needs_actor || self.fight.turn() < count)
            && self.fight.queue.iter().all(|&number| number < count)
            && changes.all(|change| change.fighter < count)
    }

    /// Whether it is lost, and the story does not go on from a loss.
    pub fn is_game_over(&self) -> bool {
        self.fight.outcome == Some(Outcome::Lost) && !self.may_be_lost
    }

    pub fn aim(&self) -> Option<&Aim> {
        if let CombatPhase::Aiming(aim) = &self.phase { Some(aim) } else { None }
    }

    /// Those that are still to be shown, starting with the one on screen.
    pub fn results(&self) -> &[ActionResult] {
        if let CombatPhase::Acting { results, .. } = &self.phase { results } else { &[] }
    }

    pub(super) fn update(&mut self, keys: &Keys, world: &mut World) -> Transition {
        if keys.back {
            self.auto = false;
        }
        if self.aim().is_some() {
            self.move_camera();
            self.update_aim(keys, world);
            return Transition::Stay;
        }

        self.confirm_held_ticks =
            if keys.input.held(Action::Confirm) { self.confirm_held_ticks + 1 } else { 0 };
        let is_hurried = world.state.fast_battles || self.confirm_held_ticks > TICKS_TO_HURRY;
        let speed = if is_hurried { FAST_SPEED } else { 1 };
        for _ in 0..speed {
            match self.advance(world) {
                Transition::Stay => {}
                transition => return transition,
            }
        }
        Transition::Stay
    }

    /// A menu or a notice has closed.
    pub(super) fn resume(&mut self, reply: Reply, world: &mut World) -> Transition {
        let Reply::Order(option) = reply else { return self.advance(world) };
        let fight = &self.fight;
        match option {
            BattleOption::Skills => return Transition::Push(menus::skills(fight, world)),
            BattleOption::Items => return Transition::Push(menus::items(fight, world)),
            BattleOption::Status => return Transition::Push(menus::fighters(fight)),
            BattleOption::Hurry => {
                world.state.fast_battles = !world.state.fast_battles;
                return Transition::Push(menus::orders(fight, world));
            }
            BattleOption::Move => self.enter(CombatPhase::Aiming(Aim::for_walk(fight))),
            BattleOption::Do(action) => match world.content.rules.area(fight, action) {
                Some(area) => self.enter(CombatPhase::Aiming(Aim::for_action(action, area, fight))),
                None => self.perform(Command { action, at: fight.actor().cell }, world),
            },
            BattleOption::Auto => {
                self.auto = true;
                self.enter(CombatPhase::Thinking);
            }
        }
        Transition::Stay
    }

    fn enter(&mut self, phase: CombatPhase) {
        self.phase = phase;
        self.ticks = 0;
    }

    fn update_aim(&mut self, keys: &Keys, world: &mut World) {
        let CombatPhase::Aiming(aim) = &mut self.phase else { return };
        if keys.back {
            world.sound("cancel");
            self.enter(CombatPhase::Ordering);
            return;
        }
        if let Some(direction) = keys.direction {
            aim.step(direction, &self.fight);
        }
        if let Some(point) = keys.pointer() {
            aim.point_at(
                world.content.style.iso.for_battle().pointed_at(point, self.camera.cell),
                &self.fight,
            );
        }
        if !keys.confirms_or_clicks() {
            return;
        }

        if !aim.can_be_confirmed(&self.fight, &*world.content.rules) {
            world.sound("cancel");
            return;
        }
        world.sound("confirm");
        let cell = aim.cursor;
        match aim.action {
            Some((action, _)) => self.perform(Command { action, at: cell }, world),
            None => self.walk_to(cell, None),
        }
    }

    /// The camera follows the actor, or a cursor that the keys have taken far off.
    fn move_camera(&mut self) {
        self.camera.tick();
        let Some(actor) = self.fight.fighters.get(self.fight.turn()) else { return };
        let wanted = match &self.phase {
            CombatPhase::Ordering | CombatPhase::Thinking | CombatPhase::Walking { .. } => actor.cell,
            CombatPhase::Aiming(aim)
                if aim.by_keys && aim.cursor.manhattan_distance(self.camera.cell) > CURSOR_SLACK_CELLS =>
            {
                aim.cursor
            }
            _ => return,
        };

        let focus = self.fight.field.clamp_camera(wanted);
        if !self.camera.is_moving() && self.camera.cell != focus {
            let is_one_step = self.camera.cell.manhattan_distance(focus) == 1;
            self.camera.go(focus, if is_one_step { STEP_TICKS } else { PAN_TICKS });
        }
    }

    /// One tick of whatever goes on by itself.
    fn advance(&mut self, world: &mut World) -> Transition {
        self.ticks += 1;
        self.walker.tick();
        self.move_camera();
        match &mut self.phase {
            CombatPhase::Intro => {
                let is_visible = world.fade_in();
                if is_visible && self.ticks >= INTRO_TICKS {
                    self.begin_turn(world);
                }
            }
            CombatPhase::Ordering if !self.camera.is_moving() => {
                return Transition::Push(menus::orders(&self.fight, world));
            }
            CombatPhase::Thinking if self.ticks >= THINKING_TICKS => {
                let plan = world.content.rules.plan(&mut self.fight);
                self.walk_to(plan.walk_to, Some(plan.command));
            }
            CombatPhase::Walking { route, then } if !self.walker.is_moving() => match (route.pop(), *then) {
                (Some(next), _) => self.step_to(next, world),
                (None, Some(command)) => self.perform(command, world),
                (None, None) => self.enter(CombatPhase::Ordering),
            },
            CombatPhase::Acting { results, has_passed } => match results.first().cloned() {
                Some(result) => self.show(&result, world),
                None if *has_passed => self.begin_turn(world),
                None => self.end_turn(world),
            },
            CombatPhase::Over(notices) if !notices.is_empty() => {
                return Transition::Push(NewScene::Notice(notices.remove(0)));
            }
            CombatPhase::Over(_) => return self.leave(world),
            _ => {}
        }
        Transition::Stay
    }

    fn begin_turn(&mut self, world: &mut World) {
        self.shown_hp = true_hp(&self.fight);
        if let Some(outcome) = self.fight.outcome {
            self.announce(outcome, world);
        } else if self.fight.actor().side == Side::Party && !self.auto {
            self.enter(CombatPhase::Ordering);
        } else {
            self.enter(CombatPhase::Thinking);
        }
    }

    fn walk_to(&mut self, cell: IVec2, then: Option<Command>) {
        self.enter(CombatPhase::Walking { route: self.fight.walkable_cells().route(cell), then });
    }

    fn step_to(&mut self, cell: IVec2, world: &World) {
        self.walker = CellMotion { cell, from: self.fight.actor().cell, tick: 0, ticks: STEP_TICKS };
        self.fight.step(cell, &*world.content.rules);
    }

    fn perform(&mut self, command: Command, world: &World) {
        let results = self.fight.perform(command, &*world.content.rules);
        self.enter(CombatPhase::Acting { results, has_passed: false });
    }

    /// The end of a turn may have results of its own, as from poison.
    fn end_turn(&mut self, world: &World) {
        let marks = self.fight.end_turn(&*world.content.rules);
        let mut results = Vec::new();
        if !marks.is_empty() {
            results.push(ActionResult { marks, ..ActionResult::default() });
        }
        self.enter(CombatPhase::Acting { results, has_passed: true });
    }

    fn announce(&mut self, outcome: Outcome, world: &mut World) {
        let mut notices = Vec::new();
        match outcome {
            Outcome::Won => {
                world.sound("victory");
                notices.push(words("戰鬥勝利", "Victory"));
            }
            Outcome::Lost => {
                world.sound("defeat");
                notices.push(words("戰鬥失敗", "Defeat"));
            }
            Outcome::Fled => {}
        }
        notices.extend(world.content.rules.award(&mut self.fight, self.may_be_lost));
        self.enter(CombatPhase::Over(notices));
    }

    /// Fades out, and then tells the script how it ended.
    fn leave(&self, world: &mut World) -> Transition {
        if !world.fade_out() {
            return Transition::Stay;
        }
        world.finish_fight(&self.fight);
        Transition::Pop(Reply::Answer(self.fight.outcome.unwrap_or(Outcome::Fled) as usize))
    }

    /// One tick of a result's sounds and effects.
    fn show(&mut self, result: &ActionResult, world: &mut World) {
        let timing = ActionTiming::of(result, &self.fight.actor().role, &world.content);
        let flourish = result.flourish.and_then(|id| world.content.flourishes.get(&id));
        let flourish = flourish.copied().unwrap_or_default();

        // The count is already 1 in a result's first tick.
        let now = self.ticks - 1;
        if now == timing.sound {
            world.signals.extend(result.sound.map(Signal::Sound));
        }
        if now == timing.flourish {
            world.signals.extend(flourish.sound.map(Signal::Sound));
        }
        if now == timing.impact {
            self.show_impact(result, flourish.effect, world);
        }
        if now >= timing.end
            && let CombatPhase::Acting { results, .. } = &mut self.phase
        {
            results.remove(0);
            self.ticks = 0;
        }
    }

    fn show_impact(&mut self, result: &ActionResult, effect: Option<Id>, world: &mut World) {
        for mark in &result.marks {
            let Some((stat, change)) = mark.change else {
                world.sound("miss");
                continue;
            };
            let fighter = &self.fight.fighters[mark.fighter];
            if let Some(effect) = effect {
                world.signals.push(Signal::Effect(effect, fighter.cell));
            }
            if stat == Stat::Hp {
                let is_struck = change < 0 && result.swing.is_some();
                if is_struck && fighter.side == Side::Party {
                    world.signals.push(Signal::Rumble);
                }
                self.shown_hp[mark.fighter] += change;
            }
        }
    }
}

fn true_hp(fight: &Fight) -> Vec<i32> {
    fight.fighters.iter().map(|fighter| fighter.role[Stat::Hp]).collect()
}

//! Runs a script's instructions until one of them has to wait, and goes on from there when it is answered.

use serde::{Deserialize, Serialize};

use super::timed::TimedOp;
use crate::rpg::content::{Code, Id, Op, Speaker, Text, words};
use crate::rpg::dos;
use crate::rpg::world::World;

const MAX_OPS_PER_TICK: usize = 500_000;
/// Calls that have yet to return: those made since the script last waited, and all of them.
const MAX_NEW_CALLS: usize = 64;
const MAX_CALLS: usize = 10_000;
/// A jump that leaves any code, and so returns from it.
const RETURN: i32 = i32::MIN;

/// What a script needs of the player, or of time, before it can go on.
#[derive(Debug)]
pub enum Request {
    /// To be run again on the next tick.
    Tick,
    Say(Speaker, Text),
    Notice(Text),
    /// A question, and the answers to choose from.
    Ask(Text, Vec<Text>),
    /// Any key, for a mod.
    Key,
    Fight {
        battle: Id,
        lenient: bool,
    },
    Shop(Id),
    Defeat,
    Ending(Id),
    Done,
}

/// Which of a request's outcomes came about, in the order of its jumps.
pub type Answer = usize;

#[derive(Debug, thiserror::Error)]
pub enum ScriptError {
    #[error("script {0} calls itself without end, and was stopped")]
    EndlessCalls(String),
    #[error("script {0} runs without end, and was stopped")]
    EndlessLoop(String),
}

/// A script that has been called, and has yet to return.
#[derive(Clone, Serialize, Deserialize)]
struct CallFrame {
    code: Code,
    /// Where its next instruction is.
    at: usize,
}

impl CallFrame {
    /// Whether all that is left of it leads straight to its end.
    fn is_finished(&self) -> bool {
        let Code::Ops(ops) = &self.code else { return false };
        let mut at = self.at;
        loop {
            match ops.get(at) {
                None | Some(Op::Stop) => return true,
                Some(&Op::Jump(by @ 0..)) => at += 1 + by as usize,
                Some(_) => return false,
            }
        }
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
enum Waiting {
    #[default]
    Nothing,
    #[serde(rename = "Show")]
    Timed(TimedOp),
    /// For an answer, which picks one of these jumps.
    Jumps(Vec<i32>),
    /// A mod wants the answer in its variables.
    Mod(dos::Query),
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Machine {
    script: Id,
    frames: Vec<CallFrame>,
    waiting: Waiting,
    /// A word of the next instruction, and what a mod has made it.
    patch: Option<(usize, i16)>,
    /// The event that fired, and the item that was used on it.
    pub(super) event: Option<Id>,
    pub(super) item: Option<Id>,
}

impl Machine {
    pub fn new(script: Id, event: Option<Id>, item: Option<Id>) -> Self {
        let mut machine = Self { script, event, item, ..Self::default() };
        machine.call(vec![Op::Call(script)]);
        machine
    }

    pub fn answer(&mut self, answer: Answer, world: &mut World) {
        match std::mem::take(&mut self.waiting) {
            Waiting::Jumps(jumps) => self.jump(jumps.get(answer).copied().unwrap_or(0)),
            Waiting::Mod(query) => query.answer(answer, &mut world.state.memory),
            other => self.waiting = other,
        }
    }

    /// Runs until something has to be waited for.
    pub fn run(&mut self, world: &mut World) -> Result<Request, ScriptError> {
        let most_frames = MAX_CALLS.min(self.frames.len() + MAX_NEW_CALLS);
        for _ in 0..MAX_OPS_PER_TICK {
            if let Waiting::Timed(timed) = &mut self.waiting {
                if timed.advance(world) {
                    return Ok(Request::Tick);
                }
                self.waiting = Waiting::Nothing;
            }
            if self.frames.len() > most_frames {
                return Err(ScriptError::EndlessCalls(self.name(world)));
            }
            let Some(op) = self.fetch(world) else {
                world.state.memory.sketches.clear();
                return Ok(Request::Done);
            };
            if let Some(request) = self.execute(op, world) {
                return Ok(request);
            }
        }
        Err(ScriptError::EndlessLoop(self.name(world)))
    }

    fn name(&self, world: &World) -> String {
        world.content.name_of(self.script).to_string()
    }

    /// The next instruction, or `None` once every call has returned.
    fn fetch(&mut self, world: &World) -> Option<Op> {
        let CallFrame { code, at } = self.frames.last_mut()?;
        let (op, len) = match code {
            Code::Ops(ops) => (ops.get(*at).cloned().unwrap_or(Op::Jump(RETURN)), 1),
            Code::Dos(words) => {
                dos::decode(words.get(*at..).unwrap_or_default(), self.patch.take(), &world.content)
            }
        };
        *at = at.saturating_add(len);
        Some(op)
    }

    /// One that leaves the code returns from it.
    fn jump(&mut self, by: i32) {
        let Some(frame) = self.frames.last_mut() else { return };
        match frame.at.checked_add_signed(by as isize) {
            Some(at) => frame.at = at,
            None => {
                self.frames.pop();
            }
        }
    }

    fn call(&mut self, code: impl Into<Code>) {
        self.frames.push(CallFrame { code: code.into(), at: 0 });
    }

    fn follow_mod(&mut self, outcome: dos::ModOutcome) -> Option<Request> {
        match outcome {
            dos::ModOutcome::Continue => {}
            dos::ModOutcome::Patch { word, value } => self.patch = Some((word, value)),
            dos::ModOutcome::Call(op) => self.call(vec![op]),
            dos::ModOutcome::AwaitKey(query) => {
                self.waiting = Waiting::Mod(query);
                return Some(Request::Key);
            }
            dos::ModOutcome::Ask { query, question, answers } => {
                self.waiting = Waiting::Mod(query);
                return Some(Request::Ask(question, answers));
            }
        }
        None
    }

    fn ask(&mut self, request: Request, jumps: &[i32]) -> Option<Request> {
        self.waiting = Waiting::Jumps(jumps.into());
        Some(request)
    }

    /// Returns what it must wait for, if anything.
    fn execute(&mut self, op: Op, world: &mut World) -> Option<Request> {
        match op {
            Op::Say(speaker, text) => return Some(Request::Say(speaker, with_hero_name(&text, world))),
            Op::Notice(text) => return Some(Request::Notice(with_hero_name(&text, world))),
            Op::Ask(question, answers) => {
                let (answers, jumps): (_, Vec<_>) = answers.into_iter().unzip();
                return self.ask(Request::Ask(with_hero_name(&question, world), answers), &jumps);
            }
            Op::Fight { battle, lenient, jumps } => {
                return self.ask(Request::Fight { battle, lenient }, &jumps);
            }
            Op::Shop(shop, jumps) => return self.ask(Request::Shop(shop), &jumps),
            Op::Defeat => return Some(Request::Defeat),
            Op::Ending(ending) => return Some(Request::Ending(ending)),
            Op::Extended(code, operands) => return self.follow_mod(dos::execute(code, operands, world)),
            Op::Unsupported(name) => {
                let notice = words("不支援的指令：{}", "This script needs {}, which is not supported.");
                return Some(Request::Notice(notice.with(name)));
            }

            Op::Stop => self.jump(RETURN),
            Op::Jump(by) => self.jump(by),
            Op::Branch(condition, [if_so, if_not]) => {
                self.jump(if self.holds(&condition, world) { if_so } else { if_not })
            }
            Op::Pick(jumps) => {
                if let Some(&by) = jumps.get(world.state.dice.roll(jumps.len() as i32) as usize) {
                    self.jump(by);
                }
            }
            Op::Call(script) => {
                // A tail call takes no room, so a menu that ends by calling itself can repeat for ever.
                self.frames.pop_if(|frame| frame.is_finished());
                if let Some(code) = world.content.scripts.get(&script) {
                    self.call(code.clone());
                }
            }
            Op::Do(ops) => self.call(ops),
            op => self.change_world(op, world),
        }
        None
    }

    fn change_world(&mut self, op: Op, world: &mut World) {
        if let Some(timed) = TimedOp::begin(&op, world) {
            self.waiting = Waiting::Timed(timed);
            return;
        }
        let sequel = self.act(op, world);
        if !sequel.is_empty() {
            self.call(sequel);
        }
    }
}

fn with_hero_name(text: &Text, world: &World) -> Text {
    text.replace("{hero}", &world.role(world.hero()).name)
}

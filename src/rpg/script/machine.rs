use serde::{Deserialize, Serialize};

use super::show::Show;
use crate::rpg::content::{Code, Id, Op, Speaker, Text, words};
use crate::rpg::dos;
use crate::rpg::world::World;

const MAX_OPS_PER_TICK: usize = 500_000;
/// Calls that have yet to return: those made since the script last waited, and all of them.
const MAX_NEW_CALLS: usize = 64;
const MAX_CALLS: usize = 10_000;

/// What a script needs of the player, or of time, before it can go on.
#[derive(Debug)]
pub enum Request {
    Tick,
    Say(Speaker, Text),
    Notice(Text),

    Ask(Text, Vec<Text>),
    Key,
    Fight { battle: Id, lenient: bool },
    Shop(Id),
    Defeat,
    Ending(Id),
    Done,
}

/// Which of a request's outcomes came about, in the order of its jumps.
pub type Answer = usize;

#[derive(Debug, thiserror::Error)]
#[error("script {script} {cause}, and was stopped")]
pub struct Fault {
    script: String,
    cause: &'static str,
}

#[derive(Clone, Serialize, Deserialize)]
struct Frame {
    code: Code,
    at: usize,
}

impl Frame {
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
pub(in crate::rpg) enum Waiting {
    #[default]
    Nothing,
    Show(Show),
    Jumps(Vec<i32>),
    /// A mod wants the answer in its variables.
    Mod(dos::Query),
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Machine {
    script: Id,
    frames: Vec<Frame>,
    pub(in crate::rpg) waiting: Waiting,
    /// A word of the next instruction, and what a mod has made it.
    pub(in crate::rpg) patch: Option<(usize, i16)>,
    /// The event that fired, and the item that was used on it.
    pub(super) event: Option<Id>,
    pub(super) item: Option<Id>,
}

impl Machine {
    pub fn new(script: Id, event: Option<Id>, item: Option<Id>) -> Self {
        let frames = vec![Frame { code: vec![Op::Call(script)].into(), at: 0 }];
        Self { script, frames, event, item, ..Self::default() }
    }

    pub fn answer(&mut self, answer: Answer, world: &mut World) {
        match std::mem::take(&mut self.waiting) {
            Waiting::Jumps(jumps) => self.jump(jumps.get(answer).copied().unwrap_or(0)),
            Waiting::Mod(query) => query.answer(answer, &mut world.state.memory),
            other => self.waiting = other,
        }
    }

    /// Runs until something has to be waited for.
    pub fn run(&mut self, world: &mut World) -> Result<Request, Fault> {
        let most_frames = MAX_CALLS.min(self.frames.len() + MAX_NEW_CALLS);
        for _ in 0..MAX_OPS_PER_TICK {
            if let Waiting::Show(show) = &mut self.waiting {
                if show.advance(world) {
                    return Ok(Request::Tick);
                }
                self.waiting = Waiting::Nothing;
            }
            if self.frames.len() > most_frames {
                return Err(self.fault("calls itself without end", world));
            }
            let Some(op) = self.fetch(world) else {
                world.state.memory.sketches.clear();
                return Ok(Request::Done);
            };
            if let Some(request) = self.execute(op, world) {
                return Ok(request);
            }
        }
        Err(self.fault("runs without end", world))
    }

    fn fault(&self, cause: &'static str, world: &World) -> Fault {
        Fault { script: world.content.name_of(self.script).to_string(), cause }
    }

    fn fetch(&mut self, world: &World) -> Option<Op> {
        let Frame { code, at } = self.frames.last_mut()?;
        let (op, len) = match code {
            Code::Ops(ops) => (ops.get(*at).cloned().unwrap_or(Op::Jump(i32::MIN)), 1),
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
            None => _ = self.frames.pop(),
        }
    }

    pub(in crate::rpg) fn call(&mut self, code: impl Into<Code>) {
        self.frames.push(Frame { code: code.into(), at: 0 });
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

    fn execute(&mut self, op: Op, world: &mut World) -> Option<Request> {
        let mut wait = |jumps: &[i32], request| {
            self.waiting = Waiting::Jumps(jumps.into());
            Some(request)
        };
        let named = |text: &Text| text.replace("{hero}", &world.role(world.hero()).name);
        match op {
            Op::Say(speaker, text) => return Some(Request::Say(speaker, named(&text))),
            Op::Notice(text) => return Some(Request::Notice(named(&text))),
            Op::Ask(question, answers) => {
                let (answers, jumps): (_, Vec<_>) = answers.into_iter().unzip();
                return wait(&jumps, Request::Ask(named(&question), answers));
            }
            Op::Fight { battle, lenient, jumps } => return wait(&jumps, Request::Fight { battle, lenient }),
            Op::Shop(shop, jumps) => return wait(&jumps, Request::Shop(shop)),
            Op::Defeat => return Some(Request::Defeat),
            Op::Ending(ending) => return Some(Request::Ending(ending)),
            Op::Extended(code, operands) => return self.follow_mod(dos::execute(code, operands, world)),

            Op::Stop => self.jump(i32::MIN),
            Op::Jump(by) => self.jump(by),
            Op::Branch(test, jumps) => self.jump(jumps[usize::from(!self.holds(&test, world))]),
            Op::Pick(jumps) => self.jump(*jumps.get(world.state.dice.roll(jumps.len() as i32) as usize)?),
            Op::Call(script) => {
                // A menu that ends by calling itself can then repeat for ever.
                self.frames.pop_if(|frame| frame.is_finished());
                self.call(world.content.scripts.get(&script)?.clone());
            }
            Op::Do(ops) => self.call(ops),
            Op::Unsupported(name) => {
                let notice = words("不支援的指令：{}", "This script needs {}, which is not supported.");
                return Some(Request::Notice(notice.with(name)));
            }
            op => match Show::of(&op, world) {
                Some(show) => self.waiting = Waiting::Show(show),
                None => {
                    let sequel = self.act(op, world);
                    self.frames.extend((!sequel.is_empty()).then(|| Frame { code: sequel.into(), at: 0 }));
                }
            },
        }
        None
    }
}

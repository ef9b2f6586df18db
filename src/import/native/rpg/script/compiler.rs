//! Compiles a script's lines into instructions.

use std::collections::VecDeque;

use serde::de::{DeserializeOwned, IntoDeserializer};

use super::line::Line;
use crate::base::TICKS_PER_SECOND;
use crate::formats::spelling::{self, UnknownWord};
use crate::import::native::rpg::linker::{Kind, Linker};
use crate::import::native::rpg::mistakes::Mistake;
use crate::import::native::rpg::schema::Name;
use crate::rpg::content::{Condition, Id, KnownSkill, Op, Speaker, Text, words};
use crate::rpg::world::GameData;

const COMMANDS: [&str; 26] = [
    "say", "tell", "ask", "if", "give", "take", "set", "unset", "battle", "shop", "go", "join", "leave",
    "rest", "learn", "raise", "music", "sound", "effect", "wait", "fade", "face", "call", "stop", "defeat",
    "ending",
];
/// The words that close a block.
const CLOSERS: [&str; 6] = ["end", "else", "option", "win", "lose", "flee"];
/// In the order of a battle's jumps.
const BATTLE_OUTCOMES: [&str; 3] = ["win", "lose", "flee"];
const FADE_IN: Op = Op::Fade(false);
const FADE_OUT: Op = Op::Fade(true);
const MAX_NESTING: usize = 32;
const MAX_NUMBER: i32 = 32_000;

pub fn compile(lines: VecDeque<Line>, content: &mut GameData, linker: &mut Linker) -> Vec<Op> {
    let mut compiler = Compiler { lines, content, linker, depth: 0 };
    let ops = compiler.block();
    if let Some(mut stray) = compiler.lines.pop_front() {
        let word = stray.word();
        linker.mistake(&word, Mistake::StrayCloser(word.get_ref().clone()));
    }
    ops
}

struct Compiler<'a, 'b> {
    /// Those that are still to be read.
    lines: VecDeque<Line>,
    content: &'a mut GameData,
    linker: &'a mut Linker<'b>,
    /// How many blocks are open.
    depth: usize,
}

/// Blocks.
impl Compiler<'_, '_> {
    /// Up to whatever closes it, which is left.
    fn block(&mut self) -> Vec<Op> {
        let mut ops = Vec::new();
        self.depth += 1;
        while let Some(mut line) = self.lines.pop_front_if(|line| !CLOSERS.contains(&line.peek().as_str())) {
            if self.depth > MAX_NESTING {
                self.linker.mistake(&line.position(), Mistake::NestedTooDeep { limit: MAX_NESTING });
                self.lines.clear();
                break;
            }
            ops.extend(self.whole_command(&mut line));
        }
        self.depth -= 1;
        ops
    }

    /// A command that must take the rest of its line.
    fn whole_command(&mut self, line: &mut Line) -> Vec<Op> {
        let ops = self.command(line);
        if line.peek() == "or" {
            self.linker.mistake(&line.word(), Mistake::Or);
        } else if !line.is_finished() {
            let word = line.word();
            self.linker.mistake(&word, Mistake::ExtraWord(word.get_ref().clone()));
        }
        ops
    }

    /// Compiles more of a line, apart from the lines below it. If that has a mistake, the words are left out
    /// with a remark, and the game still starts.
    fn attempt<T>(&mut self, line: &mut Line, read: impl FnOnce(&mut Compiler, &mut Line) -> T) -> Option<T> {
        let cursor_before = line.cursor;
        let result = self.linker.attempt(|linker| {
            let mut alone =
                Compiler { lines: VecDeque::new(), content: self.content, linker, depth: self.depth };
            read(&mut alone, line)
        });
        if result.is_none() {
            line.cursor = cursor_before;
            line.remark_on_rest(self.linker);
        }
        result
    }

    /// The block after `else`, `win`, `lose` or `flee`. A command on that word's line is its first.
    fn block_after(&mut self, keyword: &str, mut line: Line) -> Vec<Op> {
        let mut ops = Vec::new();
        let command = line.rest().to_owned();
        if !line.is_finished()
            && let Some(compiled) = self.attempt(&mut line, |alone, line| alone.whole_command(line))
        {
            let remark =
                format!("`{command}` belongs on a line of its own after `{keyword}`, and is read so");
            self.linker.remark(&line.position(), remark);
            ops = compiled;
        }
        ops.extend(self.block());
        ops
    }

    /// The rest of the next line, if it begins with this word.
    fn next_line_if(&mut self, keyword: &str) -> Option<Line> {
        let mut line = self.lines.pop_front_if(|line| line.peek() == keyword)?;
        line.word();
        Some(line)
    }

    /// Reads the `end` of a block. It may repeat the word that opened it, as in `end if`.
    fn end(&mut self, opener: &Name) {
        match self.next_line_if("end") {
            Some(mut line) => {
                line.accept(&opener.get_ref().to_lowercase());
                line.remark_on_rest(self.linker);
            }
            None => self.linker.mistake(opener, Mistake::NoEnd(opener.get_ref().clone())),
        }
    }
}

/// The words that a command takes.
impl Compiler<'_, '_> {
    fn id(&mut self, kind: Kind, line: &mut Line) -> Id {
        self.linker.id(kind, &line.word())
    }

    fn number(&mut self, line: &mut Line) -> i32 {
        let word = line.word();
        let number = spelling::number(word.get_ref(), -MAX_NUMBER..=MAX_NUMBER);
        self.linker.unless_mistaken(&word, number).unwrap_or(0)
    }

    /// A number of items, which is 1 unless it is given.
    fn count(&mut self, line: &mut Line) -> i32 {
        let is_given = line.peek().starts_with(|first: char| first.is_ascii_digit() || "+-".contains(first));
        if is_given { self.number(line) } else { 1 }
    }

    /// A stat or a facing, by the name that tables have for it.
    fn choice<T: DeserializeOwned>(&mut self, line: &mut Line) -> Option<T> {
        let word = line.word();
        let parsed: Result<T, serde::de::value::Error> =
            T::deserialize(word.get_ref().to_lowercase().into_deserializer());
        self.linker.unless_mistaken(&word, parsed)
    }

    /// The game keeps a list of all its lines too.
    fn text(&mut self, line: &mut Line) -> Text {
        let text = line.text();
        self.content.lines.push(text.clone());
        text
    }
}

/// Commands.
impl Compiler<'_, '_> {
    fn command(&mut self, line: &mut Line) -> Vec<Op> {
        let word = line.word();
        match word.get_ref().to_lowercase().as_str() {
            "if" => self.if_block(&word, line),
            "ask" => self.ask_block(&word, line),
            "battle" => self.battle_block(&word, line),
            "go" => self.go(line),
            "join" => self.join(line),
            "ending" => vec![FADE_OUT, Op::Ending(self.id(Kind::Ending, line))],
            command => Vec::from_iter(self.single_op(command, line)),
        }
    }

    /// The commands that are one instruction each. `None` if the line gives none.
    fn single_op(&mut self, command: &str, line: &mut Line) -> Option<Op> {
        Some(match command {
            "say" => Op::Say(Speaker::Role(self.id(Kind::Role, line)), self.text(line)),
            "tell" => Op::Notice(self.text(line)),
            "give" => Op::Give(self.id(Kind::Item, line), self.count(line)),
            "take" => Op::Adjust(self.id(Kind::Item, line), -self.count(line)),
            "set" if line.rest().is_empty() => {
                self.linker.remark(&line.position(), "this `set` names no flag");
                return None;
            }
            "set" => Op::Flag(self.linker.provide(Kind::Flag, line.word().get_ref()), true),
            "unset" => Op::Flag(self.linker.flag(&line.word()), false),
            "shop" => Op::Shop(self.id(Kind::Shop, line), [0, 0]),
            "leave" => Op::Leave(self.id(Kind::Role, line)),
            "rest" => Op::Rest(None),
            "learn" => {
                let role = self.id(Kind::Role, line);
                let known = KnownSkill { skill: self.id(Kind::Skill, line), mastery: 0 };
                Op::Learn { role, known, place: None, announce: true }
            }
            "raise" => {
                let role = self.id(Kind::Role, line);
                let stat = self.choice(line);
                let by = self.number(line);
                Op::Raise { role, stat: stat?, by, announce: true }
            }
            "music" => Op::Music(self.id(Kind::Music, line)),
            "sound" => Op::Sound(self.id(Kind::Sound, line)),
            "effect" => Op::Effect(self.id(Kind::Effect, line)),
            "wait" => {
                let millis = self.number(line);
                Op::Wait(millis * TICKS_PER_SECOND as i32 / 1000)
            }
            "fade" => {
                let way = line.word();
                let is_out = spelling::look_up("fade", way.get_ref(), &[("in", false), ("out", true)]);
                Op::Fade(self.linker.unless_mistaken(&way, is_out)?)
            }
            "face" => Op::Face(self.choice(line)?),
            "call" => Op::Call(self.id(Kind::Script, line)),
            "stop" => Op::Stop,
            "defeat" => Op::Defeat,
            _ => {
                let candidates: &[&str] = if self.linker.may_suggest() { &COMMANDS } else { &[] };
                let unknown = UnknownWord::new("command", command, candidates.iter().copied());
                self.linker.mistake(&line.position(), unknown);
                line.skip_rest();
                return None;
            }
        })
    }

    /// A place, one of its marks, and perhaps a facing.
    fn go(&mut self, line: &mut Line) -> Vec<Op> {
        let destination = self.linker.destination(&(line.word(), line.word()));
        let facing = if line.is_finished() { None } else { self.choice(line) };
        Op::journey(destination, facing)
    }

    fn join(&mut self, line: &mut Line) -> Vec<Op> {
        let role = self.id(Kind::Role, line);
        let news = words("{} 加入了隊伍", "{} joins the party").with(&self.content.tables.roles[role].name);
        vec![Op::Join(role), Op::Sound(Id::of("level_up")), Op::Notice(news)]
    }

    /// `else if` shares its `end` with the first `if`.
    fn if_block(&mut self, opener: &Name, line: &mut Line) -> Vec<Op> {
        let mut arms = vec![(self.condition(line), self.block())];
        let mut otherwise = Vec::new();
        while let Some(mut line) = self.next_line_if("else") {
            if !line.accept("if") {
                otherwise = self.block_after("else", line);
                break;
            }
            arms.push((self.any_condition(&mut line), self.block()));
        }
        self.end(opener);
        chain_of_branches(arms, otherwise)
    }

    /// The rest of an `else if`, where each `or` stands for another `else if` with the same block.
    fn any_condition(&mut self, line: &mut Line) -> Condition {
        let mut conditions = vec![self.condition(line)];
        while line.peek() == "or" {
            let after_or = self.attempt(line, |alone, line| {
                line.word();
                alone.condition(line)
            });
            let Some(condition) = after_or else { break };
            let remark = "tests are joined only by `and`, so this `or` is read as another `else if`";
            self.linker.remark(&line.position(), remark);
            conditions.push(condition);
        }
        line.remark_on_rest(self.linker);
        if conditions.len() == 1 {
            return conditions.remove(0);
        }
        let none_holds = Condition::All(conditions.into_iter().map(negated).collect());
        negated(none_holds)
    }

    /// Tests that are joined by `and`.
    fn condition(&mut self, line: &mut Line) -> Condition {
        let mut tests = Vec::new();
        loop {
            let is_negated = line.accept("not");
            let test = self.test(line);
            tests.push(if is_negated { negated(test) } else { test });
            if !line.accept("and") {
                return Condition::All(tests);
            }
        }
    }

    fn test(&mut self, line: &mut Line) -> Condition {
        let word = line.word();
        match word.get_ref().to_lowercase().as_str() {
            "has" => Condition::Has(self.id(Kind::Item, line), self.count(line)),
            "using" => Condition::Using(self.id(Kind::Item, line)),
            "with" => Condition::InParty(self.id(Kind::Role, line)),
            "stat" => {
                let role = self.id(Kind::Role, line);
                let stat = self.choice(line);
                let least = self.number(line);
                match stat {
                    Some(stat) => Condition::Within { role, stat, least, most: i32::MAX },
                    None => Condition::All(Vec::new()),
                }
            }
            _ => Condition::Flag(self.linker.flag(&word)),
        }
    }

    fn ask_block(&mut self, opener: &Name, line: &mut Line) -> Vec<Op> {
        let question = self.text(line);
        let mut answers = Vec::new();
        let mut arms = Vec::new();
        while let Some(mut option) = self.next_line_if("option") {
            answers.push(self.text(&mut option));
            arms.push(self.block());
        }
        if arms.is_empty() {
            self.linker.mistake(opener, Mistake::NoOptions);
        }
        self.end(opener);
        Op::fork(|jumps| Op::Ask(question, answers.into_iter().zip(jumps).collect()), arms)
    }

    /// Unless it says otherwise, a loss is the end of the game and flight the end of the script.
    fn battle_block(&mut self, opener: &Name, line: &mut Line) -> Vec<Op> {
        let battle = self.id(Kind::Battle, line);
        let mut arms = vec![Vec::new(), vec![Op::Defeat], vec![Op::Stop]];
        let mut given = Vec::new();
        while let Some((outcome, line)) = self.next_battle_outcome() {
            let keyword = BATTLE_OUTCOMES[outcome];
            if given.contains(&outcome) {
                let remark = format!("this `{keyword}` replaces an earlier one of the same battle");
                self.linker.remark(&line.position(), remark);
            } else {
                given.push(outcome);
            }
            arms[outcome] = self.block_after(keyword, line);
        }
        if !given.is_empty() {
            self.end(opener);
        }

        // A battle leaves the screen black.
        for arm in arms.iter_mut().filter(|arm| !matches!(arm[..], [Op::Defeat])) {
            arm.insert(0, FADE_IN);
        }
        Op::fork(|jumps| Op::Fight { battle, lenient: false, jumps: [jumps[0], jumps[1], jumps[2]] }, arms)
    }

    /// Its index among the outcomes, and the rest of its line.
    fn next_battle_outcome(&mut self) -> Option<(usize, Line)> {
        let mut outcomes = BATTLE_OUTCOMES.into_iter().enumerate();
        outcomes.find_map(|(outcome, keyword)| Some((outcome, self.next_line_if(keyword)?)))
    }
}

fn negated(condition: Condition) -> Condition {
    Condition::Not(condition.into())
}

/// Runs the first block whose condition holds.
fn chain_of_branches(arms: Vec<(Condition, Vec<Op>)>, otherwise: Vec<Op>) -> Vec<Op> {
    // Each block has a branch before it, and a jump to the end after it.
    let total = otherwise.len() + arms.iter().map(|(_, block)| block.len() + 2).sum::<usize>();
    let mut ops = Vec::with_capacity(total);
    for (condition, block) in arms {
        ops.push(Op::Branch(condition, [0, block.len() as i32 + 1]));
        ops.extend(block);
        ops.push(Op::Jump((total - ops.len() - 1) as i32));
    }
    ops.extend(otherwise);
    ops
}

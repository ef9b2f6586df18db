//! Compiles the scripts that authors write. A line is a command and its words, and `end` closes a block.

use std::collections::VecDeque;

use serde::de::{DeserializeOwned, IntoDeserializer};
use toml::Spanned;

use super::linker::{File, Linker};
use super::schema::Name;
use crate::base::TICKS_PER_SECOND;
use crate::formats::text;
use crate::rpg::content::{Condition, Id, KnownSkill, Op, Speaker, Text, words};
use crate::rpg::world::GameData;

const COMMANDS: [&str; 26] = [
    "say", "tell", "ask", "if", "give", "take", "set", "unset", "battle", "shop", "go", "join", "leave",
    "rest", "learn", "raise", "music", "sound", "effect", "wait", "fade", "face", "call", "stop", "defeat",
    "ending",
];
const CLOSERS: [&str; 6] = ["end", "else", "option", "win", "lose", "flee"];
const OUTCOMES: [&str; 3] = ["win", "lose", "flee"];
const MAX_NESTING: usize = 32;

/// A line without its comment, read word by word.
struct Line {
    text: String,
    /// How much of the text has been read, and where in its file the line is.
    read: usize,
    offset: usize,
}

impl Line {
    fn rest(&self) -> &str {
        &self.text[self.read..]
    }

    /// Where no text is expected, even `#1` begins a comment.
    fn is_finished(&self) -> bool {
        self.rest().is_empty() || self.rest().starts_with(['#', '＃'])
    }

    fn take_rest(&mut self) -> Name {
        let rest = Spanned::new(self.offset..self.offset, self.rest().into());
        self.read = self.text.len();
        rest
    }

    /// The next word, and what follows it. Full-width letters and punctuation are read as the plain ones,
    /// and a colon or a comma as a space.
    fn split(&self) -> (String, &str) {
        let is_gap = |letter: char| letter.is_whitespace() || ":：,，".contains(letter);
        let rest = self.rest().trim_start_matches(is_gap);
        let (word, rest) = rest.split_at(rest.find(is_gap).unwrap_or(rest.len()));
        let word = word.chars().map(|letter| text::narrow(letter).unwrap_or(letter)).collect();
        (word, rest.trim_start_matches(is_gap))
    }

    fn word(&mut self) -> Name {
        let (word, rest) = self.split();
        self.read = self.text.len() - rest.len();
        Spanned::new(self.offset..self.offset, word)
    }

    fn peek(&self) -> String {
        self.split().0.to_lowercase()
    }

    /// Reads the next word only if it is this one.
    fn accept(&mut self, keyword: &str) -> bool {
        let is_next = self.peek() == keyword;
        if is_next {
            self.word();
        }
        is_next
    }

    fn text(&mut self) -> Text {
        let rest = self.take_rest().get_ref().replace("\\n", "\n");
        rest.split_once(['|', '｜'])
            .map_or(rest.trim().into(), |(chinese, english)| words(chinese.trim(), english.trim()))
    }

    fn remark_on_surplus(&mut self, linker: &mut Linker) {
        if !self.is_finished() {
            let rest = self.take_rest();
            linker.remark(&rest, &format!("`{}` means nothing here, and is left out", rest.get_ref()));
        }
    }
}

pub struct Script {
    id: Id,
    file: File,
    lines: VecDeque<Line>,
}

/// Cuts a file at each `script NAME`, and declares the names.
pub fn split(file: File, linker: &mut Linker) -> Vec<Script> {
    linker.file = file.clone();
    let (mut scripts, mut offset) = (Vec::<Script>::new(), 0);
    for text in file.text.split_inclusive('\n') {
        let mut line = Line { text: text::without_comment(text.trim()), read: 0, offset };
        offset += text.len();
        if line.is_finished() {
            continue;
        }
        match scripts.last_mut() {
            _ if line.accept("script") => {
                let name = line.word();
                line.remark_on_surplus(linker);
                scripts.push(Script {
                    id: linker.declare("script", &name),
                    file: file.clone(),
                    lines: VecDeque::new(),
                });
            }
            Some(script) => script.lines.push_back(line),
            None => linker.fault(&line.word(), "a file of scripts begins with `script NAME`"),
        }
    }
    scripts
}

impl Script {
    pub fn compile(self, content: &mut GameData, linker: &mut Linker) {
        linker.file = self.file;
        let mut compiler = Compiler { lines: self.lines, content, linker, depth: 0 };
        let ops = compiler.block();
        if let Some(mut stray) = compiler.lines.pop_front() {
            let word = stray.word();
            linker.fault(&word, &format!("this `{}` belongs to no `if`, `ask` or `battle`", word.get_ref()));
        }
        content.scripts.insert(self.id, ops.into());
    }
}

struct Compiler<'a, 'b> {
    lines: VecDeque<Line>,
    content: &'a mut GameData,
    linker: &'a mut Linker<'b>,
    depth: usize,
}

impl Compiler<'_, '_> {
    /// Up to whatever closes it, which is left.
    fn block(&mut self) -> Vec<Op> {
        let mut ops = Vec::new();
        self.depth += 1;
        while let Some(mut line) = self.lines.pop_front_if(|line| !CLOSERS.contains(&line.peek().as_str())) {
            if self.depth > MAX_NESTING {
                self.linker.fault(&line.word(), "blocks are nested more than 32 deep");
                self.lines.clear();
                break;
            }
            ops.extend(self.command(&mut line));
            self.finish(&mut line);
        }
        self.depth -= 1;
        ops
    }

    fn finish(&mut self, line: &mut Line) {
        if line.is_finished() {
            return;
        }
        let word = line.word();
        let cause = match word.get_ref().to_lowercase().as_str() {
            "or" => "tests are joined only by `and`; write an `else if` for the other case".into(),
            _ => format!("`{}` is one word too many", word.get_ref()),
        };
        self.linker.fault(&word, &cause);
    }

    /// Compiles more of a line, apart from the lines below it. If that has a fault, the words are left out
    /// with a remark, and the game still starts.
    fn attempt<T>(&mut self, line: &mut Line, read: impl FnOnce(&mut Compiler, &mut Line) -> T) -> Option<T> {
        let start = line.read;
        let result = self.linker.attempt(|linker| {
            let mut alone =
                Compiler { lines: VecDeque::new(), content: self.content, linker, depth: self.depth };
            read(&mut alone, line)
        });
        if result.is_none() {
            line.read = start;
            line.remark_on_surplus(self.linker);
        }
        result
    }

    /// The block after `else`, `win`, `lose` or `flee`. A command on that word's line is its first.
    fn block_after(&mut self, keyword: &str, mut line: Line) -> Vec<Op> {
        let mut ops = Vec::new();
        if !line.is_finished() {
            let command = line.rest().to_owned();
            let compiled = self.attempt(&mut line, |alone, line| {
                let ops = alone.command(line);
                alone.finish(line);
                ops
            });
            if let Some(compiled) = compiled {
                let remark =
                    format!("`{command}` belongs on a line of its own after `{keyword}`, and is read so");
                self.linker.remark(&line.take_rest(), &remark);
                ops = compiled;
            }
        }
        ops.extend(self.block());
        ops
    }

    /// The rest of the next line, if it begins with this word.
    fn arm(&mut self, word: &str) -> Option<Line> {
        let mut line = self.lines.pop_front_if(|line| line.peek() == word)?;
        line.word();
        Some(line)
    }

    fn end(&mut self, opener: &Name) {
        match self.arm("end") {
            Some(mut line) => {
                line.accept(&opener.get_ref().to_lowercase());
                line.remark_on_surplus(self.linker);
            }
            None => self.linker.fault(opener, &format!("this `{}` has no `end`", opener.get_ref())),
        }
    }

    fn id(&mut self, kind: &str, line: &mut Line) -> Id {
        self.linker.id(kind, &line.word())
    }

    fn number(&mut self, line: &mut Line, default: Option<i32>) -> i32 {
        let is_absent =
            !line.peek().starts_with(|first: char| first.is_ascii_digit() || "+-".contains(first));
        default.filter(|_| is_absent).unwrap_or_else(|| {
            let word = line.word();
            text::number(word.get_ref(), -32_000, 32_000)
                .inspect_err(|cause| self.linker.fault(&word, cause))
                .unwrap_or(0)
        })
    }

    fn choice<T: DeserializeOwned>(&mut self, line: &mut Line) -> Option<T> {
        let word = line.word();
        let parsed: Result<_, serde::de::value::Error> =
            T::deserialize(word.get_ref().to_lowercase().into_deserializer());
        parsed.inspect_err(|cause| self.linker.fault(&word, &cause.to_string())).ok()
    }

    fn text(&mut self, line: &mut Line) -> Text {
        self.content.lines.push(line.text());
        self.content.lines.last().cloned().unwrap_or_default()
    }

    fn command(&mut self, line: &mut Line) -> Vec<Op> {
        let word = line.word();
        let op = match word.get_ref().to_lowercase().as_str() {
            "if" => return self.branch(&word, line),
            "ask" => return self.ask(&word, line),
            "battle" => return self.battle(&word, line),
            "go" => {
                let to = self.linker.destination(&(line.word(), line.word()));
                return Op::journey(to, (!line.is_finished()).then(|| self.choice(line)).flatten());
            }
            "say" => Some(Op::Say(Speaker::Role(self.id("role", line)), self.text(line))),
            "tell" => Some(Op::Notice(self.text(line))),
            "give" => Some(Op::Give(self.id("item", line), self.number(line, Some(1)))),
            "take" => Some(Op::Adjust(self.id("item", line), -self.number(line, Some(1)))),
            "set" if line.rest().is_empty() => {
                self.linker.remark(&word, "this `set` names no flag");
                None
            }
            "set" => Some(Op::Flag(self.linker.provide("flag", line.word().get_ref()), true)),
            "unset" => Some(Op::Flag(self.linker.flag(&line.word()), false)),
            "shop" => Some(Op::Shop(self.id("shop", line), [0, 0])),
            "join" => {
                let role = self.id("role", line);
                let news =
                    words("{} 加入了隊伍", "{} joins the party").with(&self.content.tables.roles[role].name);
                return vec![Op::Join(role), Op::Sound(Id::of("level_up")), Op::Notice(news)];
            }
            "leave" => Some(Op::Leave(self.id("role", line))),
            "rest" => Some(Op::Rest(None)),
            "learn" => {
                let (role, skill) = (self.id("role", line), self.id("skill", line));
                Some(Op::Learn { role, known: KnownSkill { skill, mastery: 0 }, place: None, announce: true })
            }
            "raise" => {
                let (role, stat, by) = (self.id("role", line), self.choice(line), self.number(line, None));
                stat.map(|stat| Op::Raise { role, stat, by, announce: true })
            }
            "music" => Some(Op::Music(self.id("music", line))),
            "sound" => Some(Op::Sound(self.id("sound", line))),
            "effect" => Some(Op::Effect(self.id("effect", line))),
            "wait" => Some(Op::Wait(self.number(line, None) * TICKS_PER_SECOND as i32 / 1000)),
            "fade" => {
                let way = line.word();
                text::look_up("fade", way.get_ref(), &[("in", false), ("out", true)])
                    .inspect_err(|cause| self.linker.fault(&way, cause))
                    .ok()
                    .map(Op::Fade)
            }
            "face" => self.choice(line).map(Op::Face),
            "call" => Some(Op::Call(self.id("script", line))),
            "stop" => Some(Op::Stop),
            "defeat" => Some(Op::Defeat),
            "ending" => return vec![Op::Fade(true), Op::Ending(self.id("ending", line))],
            other => {
                self.linker.fault(&word, &self.linker.unknown("command", other, COMMANDS));
                line.take_rest();
                None
            }
        };
        Vec::from_iter(op)
    }

    /// `else if` shares its `end` with the first `if`.
    fn branch(&mut self, opener: &Name, line: &mut Line) -> Vec<Op> {
        let mut arms = vec![(self.condition(line), self.block())];
        let mut otherwise = Vec::new();
        while let Some(mut line) = self.arm("else") {
            if !line.accept("if") {
                otherwise = self.block_after("else", line);
                break;
            }
            arms.push((self.alternatives(&mut line), self.block()));
        }
        self.end(opener);

        let total = otherwise.len() + arms.iter().map(|(_, then)| then.len() + 2).sum::<usize>();
        let mut ops = Vec::with_capacity(total);
        for (test, then) in arms {
            ops.push(Op::Branch(test, [0, then.len() as i32 + 1]));
            ops.extend(then);
            ops.push(Op::Jump((total - ops.len() - 1) as i32));
        }
        ops.extend(otherwise);
        ops
    }

    /// The rest of an `else if`, where each `or` stands for another `else if` with the same block.
    fn alternatives(&mut self, line: &mut Line) -> Condition {
        let mut tests = vec![self.condition(line)];
        while line.peek() == "or" {
            let Some((or, test)) = self.attempt(line, |alone, line| (line.word(), alone.condition(line)))
            else {
                break;
            };
            self.linker
                .remark(&or, "tests are joined only by `and`, so this `or` is read as another `else if`");
            tests.push(test);
        }
        line.remark_on_surplus(self.linker);
        if tests.len() == 1 {
            return tests.remove(0);
        }
        let none_holds = Condition::All(tests.into_iter().map(|test| Condition::Not(test.into())).collect());
        Condition::Not(none_holds.into())
    }

    fn condition(&mut self, line: &mut Line) -> Condition {
        let mut tests = Vec::new();
        loop {
            let is_negated = line.accept("not");
            let word = line.word();
            let test = match word.get_ref().to_lowercase().as_str() {
                "has" => Condition::Has(self.id("item", line), self.number(line, Some(1))),
                "using" => Condition::Using(self.id("item", line)),
                "with" => Condition::InParty(self.id("role", line)),
                "stat" => {
                    let (role, stat, least) =
                        (self.id("role", line), self.choice(line), self.number(line, None));
                    stat.map_or(Condition::All(Vec::new()), |stat| Condition::Within {
                        role,
                        stat,
                        least,
                        most: i32::MAX,
                    })
                }
                _ => Condition::Flag(self.linker.flag(&word)),
            };
            tests.push(if is_negated { Condition::Not(test.into()) } else { test });
            if !line.accept("and") {
                return Condition::All(tests);
            }
        }
    }

    fn ask(&mut self, opener: &Name, line: &mut Line) -> Vec<Op> {
        let (question, mut answers, mut arms) = (self.text(line), Vec::new(), Vec::new());
        while let Some(mut option) = self.arm("option") {
            answers.push(self.text(&mut option));
            arms.push(self.block());
        }
        if arms.is_empty() {
            self.linker.fault(opener, "an `ask` is followed by lines of `option`");
        }
        self.end(opener);
        Op::fork(|jumps| Op::Ask(question, answers.into_iter().zip(jumps).collect()), arms)
    }

    /// Unless it says otherwise, a loss is the end of the game and flight the end of the script.
    fn battle(&mut self, opener: &Name, line: &mut Line) -> Vec<Op> {
        let battle = self.id("battle", line);
        let mut arms = vec![Vec::new(), vec![Op::Defeat], vec![Op::Stop]];
        let mut is_given = [false; OUTCOMES.len()];
        while let Some((outcome, line)) =
            OUTCOMES.iter().enumerate().find_map(|(outcome, word)| Some((outcome, self.arm(word)?)))
        {
            let word = OUTCOMES[outcome];
            if std::mem::replace(&mut is_given[outcome], true) {
                let at = Spanned::new(line.offset..line.offset, ());
                self.linker.remark(&at, &format!("this `{word}` replaces an earlier one of the same battle"));
            }
            arms[outcome] = self.block_after(word, line);
        }
        if is_given.contains(&true) {
            self.end(opener);
        }
        arms.iter_mut()
            .filter(|arm| !matches!(arm[..], [Op::Defeat]))
            .for_each(|arm| arm.insert(0, Op::Fade(false)));
        Op::fork(|jumps| Op::Fight { battle, lenient: false, jumps: [jumps[0], jumps[1], jumps[2]] }, arms)
    }
}

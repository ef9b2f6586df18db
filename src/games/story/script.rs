//! Compiles the scripts that authors write. A line is a command and its words, and `end` closes a block.

use std::collections::VecDeque;

use serde::de::{DeserializeOwned, IntoDeserializer};
use toml::Spanned;

use super::linker::{File, Linker};
use super::schema::Name;
use crate::base::TICKS_PER_SECOND;
use crate::formats::text;
use crate::rpg::content::{Content, Id, Known, Text, words};
use crate::rpg::script::{Op, Speaker, Test};

const COMMANDS: [&str; 26] = [
    "say", "tell", "ask", "if", "give", "take", "set", "unset", "battle", "shop", "go", "join", "leave",
    "rest", "learn", "raise", "music", "sound", "effect", "wait", "fade", "face", "call", "stop", "defeat",
    "ending",
];
const CLOSERS: [&str; 6] = ["end", "else", "option", "win", "lose", "flee"];
const MAX_NESTING: usize = 32;

/// What is left of a line, and where in its file the line is.
struct Line {
    rest: String,
    offset: usize,
}

impl Line {
    /// Full-width letters and punctuation are read as the plain ones, and a colon or a comma as a space.
    fn word(&mut self) -> Name {
        let is_gap = |letter: char| letter.is_whitespace() || ":：,，".contains(letter);
        let rest = self.rest.trim_start_matches(is_gap);
        let (word, rest) = rest.split_at(rest.find(is_gap).unwrap_or(rest.len()));
        let word = word.chars().map(|letter| text::narrow(letter).unwrap_or(letter)).collect();
        self.rest = rest.trim_start_matches(is_gap).into();
        Spanned::new(self.offset..self.offset, word)
    }

    fn peek(&self) -> String {
        Self { rest: self.rest.clone(), offset: 0 }.word().get_ref().to_lowercase()
    }

    fn text(&mut self) -> Text {
        let rest = std::mem::take(&mut self.rest).replace("\\n", "\n");
        rest.split_once(['|', '｜'])
            .map_or(rest.trim().into(), |(chinese, english)| words(chinese.trim(), english.trim()))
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
        let mut line = Line { rest: text.trim().into(), offset };
        offset += text.len();
        if line.rest.is_empty() || line.rest.starts_with(['#', '＃']) {
            continue;
        }
        match scripts.last_mut() {
            _ if line.peek() == "script" => {
                let (_, name) = (line.word(), line.word());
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
    pub fn compile(self, content: &mut Content, linker: &mut Linker) {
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
    content: &'a mut Content,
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
            if !line.rest.is_empty() && !line.rest.starts_with(['#', '＃']) {
                let word = line.word();
                self.linker.fault(&word, &format!("`{}` is one word too many", word.get_ref()));
            }
        }
        self.depth -= 1;
        ops
    }

    /// The rest of the next line, if it begins with this word.
    fn arm(&mut self, word: &str) -> Option<Line> {
        let mut line = self.lines.pop_front_if(|line| line.peek() == word)?;
        line.word();
        Some(line)
    }

    fn end(&mut self, opener: &Name) {
        if self.arm("end").is_none() {
            self.linker.fault(opener, &format!("this `{}` has no `end`", opener.get_ref()));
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
                return Op::journey(to, (!line.rest.is_empty()).then(|| self.choice(line)).flatten());
            }
            "say" => Some(Op::Say(Speaker::Role(self.id("role", line)), self.text(line))),
            "tell" => Some(Op::Notice(self.text(line))),
            "give" => Some(Op::Give(self.id("item", line), self.number(line, Some(1)))),
            "take" => Some(Op::Adjust(self.id("item", line), -self.number(line, Some(1)))),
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
                Some(Op::Learn { role, known: Known { skill, mastery: 0 }, place: None, announce: true })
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
                self.linker.fault(&word, &text::unknown("command", other, COMMANDS));
                line.rest.clear();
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
            if line.word().get_ref() != "if" {
                otherwise = self.block();
                break;
            }
            arms.push((self.condition(&mut line), self.block()));
        }
        self.end(opener);
        arms.into_iter().rfold(otherwise, |otherwise, (test, then)| Op::when(test, then, otherwise))
    }

    fn condition(&mut self, line: &mut Line) -> Test {
        let mut tests = Vec::new();
        loop {
            let is_negated = line.peek() == "not" && !line.word().get_ref().is_empty();
            let word = line.word();
            let test = match word.get_ref().as_str() {
                "has" => Test::Has(self.id("item", line), self.number(line, Some(1))),
                "using" => Test::Using(self.id("item", line)),
                "with" => Test::InParty(self.id("role", line)),
                "stat" => {
                    let (role, stat, least) =
                        (self.id("role", line), self.choice(line), self.number(line, None));
                    stat.map_or(Test::All(Vec::new()), |stat| Test::Within {
                        role,
                        stat,
                        least,
                        most: i32::MAX,
                    })
                }
                _ => Test::Flag(self.linker.flag(&word)),
            };
            tests.push(if is_negated { Test::Not(test.into()) } else { test });
            if line.peek() != "and" {
                return Test::All(tests);
            }
            line.word();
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
        let (battle, mut arms, mut has_arms) =
            (self.id("battle", line), vec![Vec::new(), vec![Op::Defeat], vec![Op::Stop]], false);
        while let Some(outcome) =
            ["win", "lose", "flee"].into_iter().position(|word| self.arm(word).is_some())
        {
            (arms[outcome], has_arms) = (self.block(), true);
        }
        if has_arms {
            self.end(opener);
        }
        arms.iter_mut()
            .filter(|arm| !matches!(arm[..], [Op::Defeat]))
            .for_each(|arm| arm.insert(0, Op::Fade(false)));
        Op::fork(|jumps| Op::Fight { battle, lenient: false, jumps: [jumps[0], jumps[1], jumps[2]] }, arms)
    }
}

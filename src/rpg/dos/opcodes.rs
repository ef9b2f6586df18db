//! The original's 68 instructions, as ours.

use glam::ivec2;

use super::{HERO, frame};
use crate::rpg::content::{
    Access, Condition, EventEdit, Facing, FrameTrack, Id, KnownSkill, Op, Plane, Speaker, Stat, words,
};
use crate::rpg::world::GameData;

/// How many words follow each opcode.
const OPERANDS: [u8; 68] = [
    0, 3, 2, 13, 3, 2, 4, 0, 1, 2, 1, 2, 0, 0, 0, 1, 3, 5, 3, 2, 2, 1, 0, 2, 0, 4, 5, 3, 5, 5, 4, 3, 2, 3, 2,
    4, 3, 1, 4, 1, 1, 3, 2, 3, 6, 2, 2, 2, 2, 2, 7, 0, 0, 0, 0, 4, 1, 0, 0, 0, 5, 2, 6, 2, 0, 0, 1, 1,
];
const LONGEST: usize = 14;
/// As an operand: keep this word, or mean this scene or event.
const SAME: i16 = -2;
const INN_MENDS_INJURY_BELOW: i32 = 33;

/// The script that an importer supplies for an opcode that is part of the story, such as the tournament.
pub const fn routine(opcode: i16) -> Id {
    Id(-1000 - opcode as i32)
}

/// Every instruction of a script, whether it can be reached or not.
pub fn instructions<'a>(mut code: &'a [i16], content: &'a GameData) -> impl Iterator<Item = Op> + 'a {
    std::iter::from_fn(move || {
        let (op, len) = (!code.is_empty()).then(|| decode(code, None, content))?;
        code = code.get(len..).unwrap_or_default();
        Some(op)
    })
}

/// The first instruction, and its length.
pub fn decode(code: &[i16], patch: Option<(usize, i16)>, content: &GameData) -> (Op, usize) {
    let mut words: [i16; LONGEST] = std::array::from_fn(|at| code.get(at).copied().unwrap_or(-1));
    if let Some((word, value)) = patch.and_then(|(at, value)| Some((words.get_mut(at)?, value))) {
        *word = value;
    }
    let [opcode, operands @ ..] = words;
    let Ok(number) = usize::try_from(opcode) else { return (Op::Stop, 1) };
    let Some(&count) = OPERANDS.get(number).filter(|&&count| usize::from(count) < code.len()) else {
        return (Op::Unsupported(format!("opcode {opcode}")), code.len());
    };
    (translate(opcode, operands, content), 1 + usize::from(count))
}

fn translate(opcode: i16, raw: [i16; LONGEST - 1], content: &GameData) -> Op {
    let [a, b, c, d, e, f, g, ..] = raw.map(i32::from);
    let (this, cell) = (Id::numbered, ivec2);
    let branch = |test, yes, no| Op::Branch(test, [yes, no]);
    let ask = |chinese, english| {
        Op::Ask(words(chinese, english), vec![(words("是", "Yes"), a), (words("否", "No"), b)])
    };
    let within = |role, stat, least, most| Condition::Within { role, stat, least, most };
    let raise = |stat| Op::Raise { role: Id(a), stat, by: b, announce: true };
    let raise_hero = |stat| Op::Raise { role: HERO, stat, by: a, announce: false };
    let track =
        |event, first: i32, last: i32| FrameTrack { event: this(event), first: first / 2, last: last / 2 };
    let pair = || Op::Animate(vec![track(a, b, c), track(d, e, e + c - b)]);
    let event = |edit| Op::Event { place: this(a), event: this(b), edit };
    let plane = Plane::OF_SCENES[b.clamp(0, 5) as usize];
    let value = |word: i16| if b < 3 { frame(word) } else { word };
    // Gaining an item or fame may bring the invitation.
    let invite = |op| Op::Do(vec![op, Op::Call(routine(2))]);
    match opcode {
        0 => Op::Redraw,
        1 => {
            let figure = Some(Id(b)).filter(|_| !matches!(c, 2 | 3));
            let (on_top, on_right) = (matches!(c, 0 | 2 | 4), matches!(c, 1 | 4));
            let line = content.lines.get(a as usize).cloned().unwrap_or_default();
            Op::Say(Speaker::Head { figure, on_top, on_right }, line)
        }
        2 => invite(Op::Give(Id(a), b)),
        3 => {
            let write = event(EventEdit::Words(std::array::from_fn(|at| {
                Some(raw[2 + at]).filter(|&word| word != SAME)
            })));
            if b == -1 { Op::Do(vec![write, event(EventEdit::Unmark)]) } else { write }
        }
        4 => branch(Condition::Using(Id(a)), b, c),
        5 => ask("是否與之過招？", "Cross blades?"),
        6 => Op::Fight { battle: Id(a), lenient: d == 1, jumps: [b, c, c] },
        7 => Op::Stop,
        8 => Op::PartingMusic(Id(a)),
        9 => ask("是否要求加入？", "Ask them to join?"),
        10 => Op::Join(Id(a)),
        11 => ask("是否住宿過夜？", "Stay the night?"),
        12 => Op::Rest(Some(INN_MENDS_INJURY_BELOW)),
        13 | 14 => Op::Fade(opcode == 14),
        15 | 24 => Op::Defeat,
        16 => branch(Condition::InParty(Id(a)), b, c),
        17 => Op::Cell { place: this(a), plane, cell: cell(c, d), value: value(raw[4]) },
        18 | 43 => branch(Condition::Has(Id(a), 1), b, c),
        19 => Op::Put(cell(a, b)),
        20 => branch(Condition::PartyIsFull, a, b),
        21 => Op::Leave(Id(a)),
        22 => Op::DrainParty,
        23 => Op::Set(Id(a), Stat::Poisoning, b),
        25 => Op::Pan(cell(a, b), cell(c, d)),
        26 => event(EventEdit::Advance([raw[2], raw[3], raw[4]])),
        27 => Op::Animate(vec![track(a, b, c)]),
        28 => branch(within(Id(a), Stat::Morality, b, c), d, e),
        29 => branch(within(Id(a), Stat::Attack, b, i32::MAX), d, e),
        30 => Op::Walk(cell(c - a, d - b)),
        31 => branch(Condition::Has(content.money, a), b, c),
        32 => Op::Adjust(Id(a), b),
        33 => Op::Learn {
            role: Id(a),
            known: KnownSkill { skill: Id(b), mastery: 0 },
            place: None,
            announce: c == 0,
        },
        34 => raise(Stat::Aptitude),
        35 => {
            let known = KnownSkill { skill: Id(c), mastery: d };
            Op::Learn { role: Id(a), known, place: usize::try_from(b).ok(), announce: false }
        }
        36 => branch(if a >= 256 { Condition::Compared } else { within(HERO, Stat::Sex, a, a) }, b, c),
        37 => raise_hero(Stat::Morality),
        38 => Op::Replace { place: this(a), plane, old: value(raw[2]), new: value(raw[3]) },
        39 => Op::Admit(Some(Id(a)), Access::Open),
        40 => Op::Face(Facing::numbered(a)),
        41 => Op::Carry { role: Id(a), item: Id(b), count: c },
        42 => branch(Condition::AnyWoman, a, b),
        44 => pair(),
        45 => raise(Stat::Speed),
        46 => raise(Stat::MaxMp),
        47 => raise(Stat::Attack),
        48 => raise(Stat::MaxHp),
        49 => Op::Set(Id(a), Stat::MpNature, b),
        50 if a > 128 => {
            branch(Condition::All([a, b, c, d, e].map(|item| Condition::Has(Id(item), 1)).into()), f, g)
        }
        50 => super::extended::instruction(raw[0], std::array::from_fn(|at| raw[1 + at])),
        52 => Op::Report(HERO, Stat::Morality),
        53 => Op::Report(HERO, Stat::Fame),
        55 => branch(Condition::TalksBy { event: this(a), script: this(b) }, c, d),
        56 => invite(raise_hero(Stat::Fame)),
        60 => branch(Condition::Shows { place: this(a), event: this(b), frame: frame(raw[2]).into() }, d, e),
        61 => {
            let holds_book =
                |event| Condition::Shows { place: None, event: Some(Id(event)), frame: 4664 / 2 };
            branch(Condition::All((11..=24).map(holds_book).collect()), a, b)
        }
        62 => Op::Do(vec![Op::Hide, pair(), Op::Fade(true), Op::Ending(Id(0))]),
        63 => Op::Set(Id(a), Stat::Sex, b),
        66 => Op::Music(Id(a)),
        67 => Op::Sound(Id(a)),
        _ => Op::Call(routine(opcode)),
    }
}

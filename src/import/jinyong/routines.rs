//! The parts of the story that the original keeps in its program, written as scripts.

use crate::rpg::content::{Access, Condition, EventEdit, FrameTrack, Id, Op, Speaker, Stat, Text};
use crate::rpg::dos::{HERO, routine};

/// Each inn's scene, its merchant's event, and the events at its door.
const INNS: [(i32, i32, &[i32]); 5] = [
    (1, 16, &[17, 18]),
    (3, 14, &[15, 16]),
    (40, 20, &[21, 22]),
    (60, 16, &[17, 18]),
    (61, 9, &[10, 11, 12]),
];
const MERCHANT: i32 = 111;
const CHAMPIONS: [[i32; 6]; 5] = [
    [8, 21, 23, 31, 32, 43],
    [7, 11, 14, 20, 33, 34],
    [10, 12, 19, 22, 56, 68],
    [13, 55, 62, 67, 70, 71],
    [26, 57, 60, 64, 3, 69],
];
/// The scenes and events where companions wait.
const HOMES: [(i32, &[i32]); 24] = [
    (0, &[0]),
    (49, &[2]),
    (4, &[1]),
    (44, &[0, 1]),
    (37, &[5]),
    (30, &[0]),
    (59, &[0]),
    (40, &[3, 7, 8]),
    (56, &[1]),
    (1, &[7, 8, 10]),
    (77, &[0]),
    (54, &[0]),
    (62, &[3, 4]),
    (60, &[2, 15]),
    (52, &[1, 2]),
    (61, &[0, 8]),
    (78, &[0]),
    (18, &[0, 1]),
    (69, &[0, 1]),
    (45, &[0]),
    (42, &[6, 7]),
    (8, &[8]),
    (7, &[6]),
    (80, &[1]),
];

type Line<'a> = &'a dyn Fn(i32, i32) -> Op;

fn set(place: i32, event: i32, words: [i16; 8]) -> Op {
    let edit = EventEdit::Words(std::array::from_fn(|at| words.get(at).copied()));
    Op::Event { place: Id::numbered(place), event: Some(Id(event)), edit }
}

fn clear(place: i32, events: impl IntoIterator<Item = i32>) -> Vec<Op> {
    events.into_iter().map(|event| set(place, event, [0, 0, -1, -1, -1, -1, -1, -1])).collect()
}

fn person(script: i16, picture: i16) -> [i16; 8] {
    [1, 1, script, -1, -1, picture, picture, picture]
}

pub fn all(lines: &[Text], roles: impl Iterator<Item = Id>) -> Vec<(Id, Vec<Op>)> {
    let say = |line: i32, head: i32| {
        let speaker = Speaker::Head { figure: Some(Id(head)), on_top: head != 0, on_right: head == 0 };
        Op::Say(speaker, lines.get(line as usize).cloned().unwrap_or_default())
    };
    let hints = Op::fork(Op::Pick, (2547..2565).map(|line| vec![say(line, 114)]).collect());
    let closed = [(2, Access::Steep), (38, Access::Steep), (75, Access::Shut), (80, Access::Shut)];
    let opening = [Op::Admit(None, Access::Open)]
        .into_iter()
        .chain(closed.map(|(place, access)| Op::Admit(Some(Id(place)), access)));
    let homes = HOMES.into_iter().flat_map(|(place, events)| clear(place, events.iter().copied()));
    let parting = roles
        .flat_map(|role| Op::when(Condition::InParty(role), vec![Op::Leave(role)], Vec::new()))
        .chain(homes);
    let routines = [
        (2, invitation()),
        (51, hints),
        (54, opening.collect()),
        (57, stone_door()),
        (58, tournament(&say)),
        (59, parting.collect()),
        (64, shop(&say)),
        (65, merchant_moves_on()),
    ];
    routines.map(|(opcode, ops)| (routine(opcode), ops)).into()
}

fn invitation() -> Vec<Op> {
    let famous = Condition::Within { role: HERO, stat: Stat::Fame, least: 200, most: i32::MAX };
    let books = (144..=157).map(|book| Condition::Has(Id(book), 1));
    let is_due =
        Condition::All(books.chain([famous, Condition::Not(Condition::Has(Id(189), 1).into())]).collect());
    Op::when(is_due, vec![set(70, 11, person(932, 7968))], Vec::new())
}

fn stone_door() -> Vec<Op> {
    let track = |event, first: i32, last: i32| FrameTrack {
        event: Id::numbered(event),
        first: first / 2,
        last: last / 2,
    };
    let pieces = [(2, 7690), (3, 7748), (4, 7806)].map(|(event, first)| track(event, first, first + 56));
    vec![
        Op::Animate(vec![track(-1, 7664, 7674)]),
        Op::Animate(pieces.into_iter().chain([track(-1, 7676, 7688)]).collect()),
    ]
}

fn tournament(say: Line) -> Vec<Op> {
    let beaten = |champion| Id::of(&format!("champion {champion}"));
    let mut ops = Vec::from_iter((0..30).map(|champion| Op::Flag(beaten(champion), false)));
    for (group, heads) in (0..).zip(CHAMPIONS) {
        let bout = |(champion, head)| {
            let fight = |jumps: Vec<i32>| Op::Fight {
                battle: Id(102 + champion),
                lenient: false,
                jumps: [jumps[0], jumps[1], jumps[1]],
            };
            let fight = Op::fork(fight, vec![vec![Op::Fade(false), say(2890, 0)], vec![Op::Defeat]]);
            let fresh =
                [vec![Op::Flag(beaten(champion), true), say(2854 + champion, head)], fight, vec![Op::Stop]]
                    .concat();
            Op::when(Condition::Flag(beaten(champion)), Vec::new(), fresh)
        };
        // A draw of someone already beaten falls through, and draws again.
        let mut draw = Op::fork(Op::Pick, (6 * group..).zip(heads).map(bout).collect());
        draw.push(Op::Jump(-1 - draw.len() as i32));
        ops.extend(vec![Op::Do(draw); 3]);
        if group < 4 {
            ops.extend([say(2891, 70), Op::Fade(true), Op::Rest(Some(50)), Op::Fade(false), say(2892, 0)]);
        }
    }
    ops.extend((2884..).zip([0, 70, 12, 64, 19]).map(|(line, head)| say(line, head)));
    ops.extend(
        [vec![Op::Fade(true)], clear(-1, 24..=72), vec![Op::Fade(false), say(2889, 0), Op::Give(Id(143), 1)]]
            .concat(),
    );
    ops
}

fn shop(say: Line) -> Vec<Op> {
    let at_inn = |(number, (place, _, doors)): (i32, (i32, i32, &[i32]))| {
        let trade = Op::fork(
            |jumps| Op::Shop(Id(number), [jumps[0], jumps[1]]),
            vec![vec![say(2976, MERCHANT)], Vec::new()],
        );
        let watch = doors.iter().map(|&door| set(place, door, [0, 0, -1, -1, 939, -1, -1, -1]));
        Op::when(
            Condition::At(Id(place)),
            [say(2974, MERCHANT)].into_iter().chain(trade).chain(watch).collect(),
            Vec::new(),
        )
    };
    (0..).zip(INNS).flat_map(at_inn).collect()
}

fn merchant_moves_on() -> Vec<Op> {
    let leave = |(place, merchant, doors): (i32, i32, &[i32])| {
        Op::when(Condition::At(Id(place)), clear(place, doors.iter().copied().chain([merchant])), Vec::new())
    };
    let arrive = INNS.map(|(place, merchant, _)| vec![set(place, merchant, person(938, 8256))]);
    INNS.into_iter().flat_map(leave).chain(Op::fork(Op::Pick, arrive.into())).collect()
}

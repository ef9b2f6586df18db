//! The parts of the story that the original keeps in its program, written as scripts.
//!
//! The numbers are the game's own: of lines of dialog, heads, scenes, events, items, scripts and pictures.

use std::ops::{Range, RangeInclusive};

use crate::rpg::content::{Access, Condition, EventEdit, FrameTrack, Id, Op, Speaker, Stat, Text};
use crate::rpg::dos::{HERO, Routine, frame};

const HERO_HEAD: i32 = 0;

pub fn all(lines: &[Text], roles: &[Id]) -> [(Routine, Vec<Op>); 8] {
    let dialog = Dialog(lines);
    [
        (Routine::Invitation, invitation()),
        (Routine::Hint, hint(dialog)),
        (Routine::OpenScenes, open_scenes()),
        (Routine::StoneDoor, stone_door()),
        (Routine::Tournament, tournament(dialog)),
        (Routine::CompanionsLeave, companions_leave(roles)),
        (Routine::Shop, shop(dialog)),
        (Routine::MerchantMovesOn, merchant_moves_on()),
    ]
}

#[derive(Clone, Copy)]
struct Dialog<'a>(&'a [Text]);

impl Dialog<'_> {
    /// The hero speaks from the bottom right, and everyone else from the top left.
    fn say(self, line: i32, head: i32) -> Op {
        let is_hero = head == HERO_HEAD;
        let speaker = Speaker::Head { figure: Some(Id(head)), on_top: !is_hero, on_right: is_hero };
        Op::Say(speaker, self.0.get(line as usize).cloned().unwrap_or_default())
    }
}

/// As a script or a picture of an event.
const NONE: i16 = -1;

/// What an event is turned into. It keeps its cell.
#[derive(Clone, Copy)]
struct NewEvent {
    blocks: bool,
    talk_script: i16,
    step_script: i16,
    picture: i16,
}

impl NewEvent {
    const CLEARED: Self = Self { blocks: false, talk_script: NONE, step_script: NONE, picture: NONE };

    /// Someone or something that stands in the way, and can be talked to.
    const fn standing(talk_script: i16, picture: i16) -> Self {
        Self { blocks: true, talk_script, step_script: NONE, picture }
    }

    /// With no scene, in the present one.
    fn put(self, scene: Option<Id>, event: i32) -> Op {
        let blocks = self.blocks.into();
        // No rule reads the label, which the original sets as it does `blocks`.
        let label = blocks;
        let item_script = NONE;
        // The three pictures are the first of its animation, the last, and the one shown now.
        let Self { talk_script, step_script, picture, .. } = self;
        let words = [blocks, label, talk_script, item_script, step_script, picture, picture, picture];
        let edit = EventEdit::Words(std::array::from_fn(|at| words.get(at).copied()));
        Op::Event { place: scene, event: Some(Id(event)), edit }
    }
}

fn clear_events(scene: Option<Id>, events: impl IntoIterator<Item = i32>) -> Vec<Op> {
    events.into_iter().map(|event| NewEvent::CLEARED.put(scene, event)).collect()
}

fn only_if(condition: Condition, ops: Vec<Op>) -> Vec<Op> {
    Op::when(condition, ops, Vec::new())
}

fn invitation() -> Vec<Op> {
    const FAME_NEEDED: i32 = 200;
    const FOURTEEN_BOOKS: RangeInclusive<i32> = 144..=157;
    const INVITATION_ITEM: Id = Id(189);
    const HERO_HOME: Id = Id(70);
    const INVITATION_EVENT: i32 = 11;
    const INVITATION: NewEvent = NewEvent::standing(932, 7968);

    let mut conditions = Vec::from_iter(FOURTEEN_BOOKS.map(|book| Condition::Has(Id(book), 1)));
    conditions.push(Condition::Within { role: HERO, stat: Stat::Fame, least: FAME_NEEDED, most: i32::MAX });
    conditions.push(Condition::Not(Condition::Has(INVITATION_ITEM, 1).into()));
    only_if(Condition::All(conditions), vec![INVITATION.put(Some(HERO_HOME), INVITATION_EVENT)])
}

fn hint(dialog: Dialog) -> Vec<Op> {
    const HINT_LINES: Range<i32> = 2547..2565;
    const HINT_GIVER_HEAD: i32 = 114;

    Op::fork(Op::Pick, HINT_LINES.map(|line| vec![dialog.say(line, HINT_GIVER_HEAD)]).collect())
}

/// Every scene can then be entered, but for a few.
fn open_scenes() -> Vec<Op> {
    const STEEP_SCENES: [Id; 2] = [Id(2), Id(38)];
    const SHUT_SCENES: [Id; 2] = [Id(75), Id(80)];

    let mut ops = vec![Op::Admit(None, Access::Open)];
    ops.extend(STEEP_SCENES.map(|scene| Op::Admit(Some(scene), Access::Steep)));
    ops.extend(SHUT_SCENES.map(|scene| Op::Admit(Some(scene), Access::Shut)));
    ops
}

/// The hero winds up, and then strikes while the three pieces of the door fall apart.
fn stone_door() -> Vec<Op> {
    const WIND_UP_PICTURES: RangeInclusive<i16> = 7664..=7674;
    const STRIKE_PICTURES: RangeInclusive<i16> = 7676..=7688;
    const PIECE_PICTURES_BY_EVENT: [(Id, RangeInclusive<i16>); 3] =
        [(Id(2), 7690..=7746), (Id(3), 7748..=7804), (Id(4), 7806..=7862)];

    let mut strike = Vec::from(PIECE_PICTURES_BY_EVENT.map(|(event, pictures)| track(Some(event), pictures)));
    strike.push(track(None, STRIKE_PICTURES));
    vec![Op::Animate(vec![track(None, WIND_UP_PICTURES)]), Op::Animate(strike)]
}

/// With no event, for the hero.
fn track(event: Option<Id>, pictures: RangeInclusive<i16>) -> FrameTrack {
    FrameTrack { event, first: frame(*pictures.start()).into(), last: frame(*pictures.end()).into() }
}

const GROUP_SIZE: usize = 6;
/// The tournament's opponents. They are numbered from 0, through all the groups.
const CHAMPION_HEADS: [[i32; GROUP_SIZE]; 5] = [
    [8, 21, 23, 31, 32, 43],
    [7, 11, 14, 20, 33, 34],
    [10, 12, 19, 22, 56, 68],
    [13, 55, 62, 67, 70, 71],
    [26, 57, 60, 64, 3, 69],
];

/// The hero fights three of each group, and rests between the groups.
fn tournament(dialog: Dialog) -> Vec<Op> {
    const BOUTS_IN_A_GROUP: usize = 3;

    let champion_count = CHAMPION_HEADS.as_flattened().len() as i32;
    let mut ops = Vec::from_iter((0..champion_count).map(|champion| Op::Flag(beaten_flag(champion), false)));
    for (group, heads) in CHAMPION_HEADS.into_iter().enumerate() {
        if group > 0 {
            ops.extend(rest_between_groups(dialog));
        }
        let first_champion = (group * GROUP_SIZE) as i32;
        let bouts = (first_champion..).zip(heads).map(|(champion, head)| bout(dialog, champion, head));
        // A draw of someone already beaten falls through to this jump, and draws again.
        let mut draw = Op::fork(Op::Pick, bouts.collect());
        draw.push(Op::Jump(-1 - draw.len() as i32));
        ops.extend(vec![Op::Do(draw); BOUTS_IN_A_GROUP]);
    }
    ops.extend(award_the_staff(dialog));
    ops
}

fn beaten_flag(champion: i32) -> Id {
    Id::of(&format!("champion {champion}"))
}

/// It does nothing if this champion is beaten already, and otherwise ends the draw.
fn bout(dialog: Dialog, champion: i32, head: i32) -> Vec<Op> {
    const FIRST_CHALLENGE_LINE: i32 = 2854;
    const FIRST_BATTLE: i32 = 102;
    const VICTORY_LINE: i32 = 2890;

    let battle = Id(FIRST_BATTLE + champion);
    let won = vec![Op::Fade(false), dialog.say(VICTORY_LINE, HERO_HEAD)];
    let lost = vec![Op::Defeat];
    let fight = |jumps: Vec<i32>| Op::Fight { battle, lenient: false, jumps: [jumps[0], jumps[1], jumps[1]] };

    let mut ops =
        vec![Op::Flag(beaten_flag(champion), true), dialog.say(FIRST_CHALLENGE_LINE + champion, head)];
    ops.extend(Op::fork(fight, vec![won, lost]));
    ops.push(Op::Stop);
    Op::when(Condition::Flag(beaten_flag(champion)), Vec::new(), ops)
}

fn rest_between_groups(dialog: Dialog) -> [Op; 5] {
    const BEFORE_REST_LINE: i32 = 2891;
    const BEFORE_REST_HEAD: i32 = 70;
    const AFTER_REST_LINE: i32 = 2892;
    const MENDS_INJURY_BELOW: i32 = 50;

    [
        dialog.say(BEFORE_REST_LINE, BEFORE_REST_HEAD),
        Op::Fade(true),
        Op::Rest(Some(MENDS_INJURY_BELOW)),
        Op::Fade(false),
        dialog.say(AFTER_REST_LINE, HERO_HEAD),
    ]
}

fn award_the_staff(dialog: Dialog) -> Vec<Op> {
    const FIRST_CLOSING_LINE: i32 = 2884;
    const CLOSING_HEADS: [i32; 5] = [HERO_HEAD, 70, 12, 64, 19];
    const TOURNAMENT_EVENTS: RangeInclusive<i32> = 24..=72;
    const LAST_LINE: i32 = 2889;
    const STAFF: Id = Id(143);

    let mut ops =
        Vec::from_iter((FIRST_CLOSING_LINE..).zip(CLOSING_HEADS).map(|(line, head)| dialog.say(line, head)));
    ops.push(Op::Fade(true));
    ops.extend(clear_events(None, TOURNAMENT_EVENTS));
    ops.extend([Op::Fade(false), dialog.say(LAST_LINE, HERO_HEAD), Op::Give(STAFF, 1)]);
    ops
}

/// The scenes where companions wait, each with their events.
const COMPANION_HOMES: [(i32, &[i32]); 24] = [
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

/// They leave the party, and vanish from the world.
fn companions_leave(roles: &[Id]) -> Vec<Op> {
    let mut ops = Vec::new();
    for &role in roles {
        ops.extend(only_if(Condition::InParty(role), vec![Op::Leave(role)]));
    }
    for (scene, events) in COMPANION_HOMES {
        ops.extend(clear_events(Some(Id(scene)), events.iter().copied()));
    }
    ops
}

/// One merchant travels between the inns.
struct Inn {
    scene: Id,
    merchant_event: i32,
    door_events: &'static [i32],
}

/// In the order of their shops.
const INNS: [Inn; 5] = [
    Inn { scene: Id(1), merchant_event: 16, door_events: &[17, 18] },
    Inn { scene: Id(3), merchant_event: 14, door_events: &[15, 16] },
    Inn { scene: Id(40), merchant_event: 20, door_events: &[21, 22] },
    Inn { scene: Id(60), merchant_event: 16, door_events: &[17, 18] },
    Inn { scene: Id(61), merchant_event: 9, door_events: &[10, 11, 12] },
];

fn shop(dialog: Dialog) -> Vec<Op> {
    const MERCHANT_HEAD: i32 = 111;
    const GREETING_LINE: i32 = 2974;
    const SOLD_LINE: i32 = 2976;
    /// Its script makes the merchant move on when the hero goes out.
    const WATCHED_DOOR: NewEvent = NewEvent { step_script: 939, ..NewEvent::CLEARED };

    let mut ops = Vec::new();
    for (shop, inn) in (0..).map(Id).zip(INNS) {
        let bought = vec![dialog.say(SOLD_LINE, MERCHANT_HEAD)];
        let mut trade = vec![dialog.say(GREETING_LINE, MERCHANT_HEAD)];
        trade.extend(Op::fork(|jumps| Op::Shop(shop, [jumps[0], jumps[1]]), vec![bought, Vec::new()]));
        trade.extend(inn.door_events.iter().map(|&door| WATCHED_DOOR.put(Some(inn.scene), door)));
        ops.extend(only_if(Condition::At(inn.scene), trade));
    }
    ops
}

/// He leaves this inn, and turns up at any of the five.
fn merchant_moves_on() -> Vec<Op> {
    const MERCHANT: NewEvent = NewEvent::standing(938, 8256);

    let mut ops = Vec::new();
    for inn in INNS {
        let events = inn.door_events.iter().copied().chain([inn.merchant_event]);
        ops.extend(only_if(Condition::At(inn.scene), clear_events(Some(inn.scene), events)));
    }
    let arrivals = INNS.map(|inn| vec![MERCHANT.put(Some(inn.scene), inn.merchant_event)]);
    ops.extend(Op::fork(Op::Pick, arrivals.into()));
    ops
}

//! Turns the original's instructions into the engine's.

use std::ops::RangeInclusive;

use super::instruction::{Animation, Instruction, Jumps, MAX_WORDS};
use super::mod_op;
use super::numbers::{HERO, Routine, frame};
use super::operands::{OperandReader, holds_pictures};
use crate::rpg::content::{
    Access, Condition, EventEdit, Facing, FrameTrack, Id, KnownSkill, Op, Plane, Speaker, Stat, Text, words,
};
use crate::rpg::world::GameData;

/// Closes a script. Any negative opcode is taken for it.
const END: i16 = -1;
/// Among the new words of an event: leave this one as it is.
const KEEP_WORD: i16 = -2;
/// As the event to edit: the one that fired, which also loses its mark on the map.
const FIRED_EVENT_UNMARKED: i32 = -1;
/// Mods test the flag of their comparisons by asking for a sex from this up.
const FIRST_FLAG_TEST: i32 = 256;
/// Instruction 50 is a mod's if its first word is no higher than this, and otherwise that word is an item.
const LAST_MOD_SUB_CODE: i16 = 128;
const INN_MENDS_INJURY_BELOW: i32 = 33;
/// The events of the last scene that each take one of the fourteen books, and their picture once they have.
const BOOK_STANDS: RangeInclusive<i32> = 11..=24;
const PLACED_BOOK_PICTURE: i16 = 4664;
/// The game has only one.
const THE_ENDING: Id = Id(0);

/// Every instruction of a script, whether it can be reached or not.
pub fn instructions<'a>(mut code: &'a [i16], content: &'a GameData) -> impl Iterator<Item = Op> + 'a {
    std::iter::from_fn(move || {
        if code.is_empty() {
            return None;
        }
        let (op, len) = decode(code, None, content);
        code = code.get(len..).unwrap_or_default();
        Some(op)
    })
}

/// The first instruction, and its length in words. `patch` is one of its words, and what a mod has made that.
pub fn decode(code: &[i16], patch: Option<(usize, i16)>, content: &GameData) -> (Op, usize) {
    let mut words: [i16; MAX_WORDS] = std::array::from_fn(|at| code.get(at).copied().unwrap_or(END));
    if let Some((at, value)) = patch
        && let Some(word) = words.get_mut(at)
    {
        *word = value;
    }

    let [opcode, operands @ ..] = words;
    if opcode <= END {
        return (Op::Stop, 1);
    }
    let mut reader = OperandReader::new(&operands);
    let instruction = Instruction::decode(opcode, &mut reader);
    let len = 1 + reader.words_read();
    match instruction {
        Some(instruction) if len <= code.len() => (translate(instruction, content), len),
        // There is no telling where the next instruction begins.
        _ => (Op::Unsupported(format!("opcode {opcode}")), code.len()),
    }
}

fn translate(instruction: Instruction, content: &GameData) -> Op {
    use Instruction::*;

    match instruction {
        Stop => Op::Stop,
        Die { .. } | LoadOrQuit => Op::Defeat,
        Fight { battle, won, lost, lenient } => {
            Op::Fight { battle, lenient: lenient == 1, jumps: [won, lost, lost] }
        }
        Ending { lead, second } => {
            Op::Do(vec![Op::Hide, animate_pair(lead, second), Op::Fade(true), Op::Ending(THE_ENDING)])
        }
        FiveItemsOrModOp { words } => five_items_or_mod_op(words),

        Say { line, head, style } => {
            Op::Say(speaker(head, style), content.lines.get(line as usize).cloned().unwrap_or_default())
        }
        AskToFight { jumps } => ask(words("是否與之過招？", "Cross blades?"), jumps),
        AskToJoin { jumps } => ask(words("是否要求加入？", "Ask them to join?"), jumps),
        AskToStay { jumps } => ask(words("是否住宿過夜？", "Stay the night?"), jumps),
        ShowMorality => Op::Report(HERO, Stat::Morality),
        ShowFame => Op::Report(HERO, Stat::Fame),

        IfUsingItem { item, jumps } => Op::Branch(Condition::Using(item), jumps),
        IfHasItem { item, jumps } => Op::Branch(Condition::Has(item, 1), jumps),
        IfHasMoney { amount, jumps } => Op::Branch(Condition::Has(content.money, amount), jumps),
        IfInParty { role, jumps } => Op::Branch(Condition::InParty(role), jumps),
        IfPartyIsFull { jumps } => Op::Branch(Condition::PartyIsFull, jumps),
        IfAnyWoman { jumps } => Op::Branch(Condition::AnyWoman, jumps),
        IfMorality { role, least, most, jumps } => if_within(role, Stat::Morality, least..=most, jumps),
        IfAttack { role, least, jumps, .. } => if_within(role, Stat::Attack, least..=i32::MAX, jumps),
        IfHeroSex { sex: FIRST_FLAG_TEST.., jumps } => Op::Branch(Condition::Compared, jumps),
        IfHeroSex { sex, jumps } => if_within(HERO, Stat::Sex, sex..=sex, jumps),
        IfTalkScript { event, script, jumps } => Op::Branch(Condition::TalksBy { event, script }, jumps),
        IfEventShows { scene, event, picture, jumps } => Op::Branch(shows(scene, event, picture), jumps),
        IfAllBooksPlaced { jumps } => {
            let each_is_placed = BOOK_STANDS.map(|stand| shows(None, Some(Id(stand)), PLACED_BOOK_PICTURE));
            Op::Branch(Condition::All(each_is_placed.collect()), jumps)
        }

        GiveItem { item, count } => then_check_invitation(Op::Give(item, count)),
        AdjustItem { item, count } => Op::Adjust(item, count),
        GiveToRole { role, item, count } => Op::Carry { role, item, count },
        Join { role } => Op::Join(role),
        Leave { role } => Op::Leave(role),
        Rest => Op::Rest(Some(INN_MENDS_INJURY_BELOW)),
        DrainParty => Op::DrainParty,

        SetPoisoning { role, value } => Op::Set(role, Stat::Poisoning, value),
        SetMpNature { role, value } => Op::Set(role, Stat::MpNature, value),
        SetSex { role, value } => Op::Set(role, Stat::Sex, value),
        RaiseAptitude { role, by } => raise(role, Stat::Aptitude, by),
        RaiseSpeed { role, by } => raise(role, Stat::Speed, by),
        RaiseMaxMp { role, by } => raise(role, Stat::MaxMp, by),
        RaiseAttack { role, by } => raise(role, Stat::Attack, by),
        RaiseMaxHp { role, by } => raise(role, Stat::MaxHp, by),
        RaiseMorality { by } => raise_hero_silently(Stat::Morality, by),
        RaiseFame { by } => then_check_invitation(raise_hero_silently(Stat::Fame, by)),
        Learn { role, skill, quiet } => {
            Op::Learn { role, known: KnownSkill { skill, mastery: 0 }, place: None, announce: quiet == 0 }
        }
        SetSkill { role, slot, skill, mastery } => {
            let known = KnownSkill { skill, mastery };
            Op::Learn { role, known, place: usize::try_from(slot).ok(), announce: false }
        }

        EditEvent { scene, event, words } => edit_event(scene, event, words),
        AdvanceEvent { scene, event, by } => Op::Event { place: scene, event, edit: EventEdit::Advance(by) },
        SetCell { scene, plane, cell, value } => {
            Op::Cell { place: scene, plane, cell, value: cell_value(plane, value) }
        }
        ReplaceInPlane { scene, plane, old, new } => {
            Op::Replace { place: scene, plane, old: cell_value(plane, old), new: cell_value(plane, new) }
        }
        OpenScene { scene } => Op::Admit(Some(scene), Access::Open),

        PlaceHero { cell } => Op::Put(cell),
        Face { facing } => Op::Face(Facing::numbered(facing)),
        Walk { from, to } => Op::Walk(to - from),
        Pan { from, to } => Op::Pan(from, to),
        Animate { animation } => Op::Animate(vec![track(animation)]),
        AnimatePair { lead, second } => animate_pair(lead, second),
        Redraw => Op::Redraw,
        FadeIn => Op::Fade(false),
        FadeOut => Op::Fade(true),
        PlayMusic { music } => Op::Music(music),
        SetPartingMusic { music } => Op::PartingMusic(music),
        PlaySound { sound } => Op::Sound(sound),

        Hint => call(Routine::Hint),
        OpenScenes => call(Routine::OpenScenes),
        StoneDoor => call(Routine::StoneDoor),
        Tournament => call(Routine::Tournament),
        CompanionsLeave => call(Routine::CompanionsLeave),
        Shop => call(Routine::Shop),
        MerchantMovesOn => call(Routine::MerchantMovesOn),
    }
}

fn call(routine: Routine) -> Op {
    Op::Call(routine.script())
}

/// Gaining an item or fame may make the invitation due.
fn then_check_invitation(op: Op) -> Op {
    Op::Do(vec![op, call(Routine::Invitation)])
}

/// The style says where the box goes, and on which side the portrait is.
fn speaker(head: Id, style: i32) -> Speaker {
    match style {
        0 => Speaker::Head { figure: Some(head), on_top: true, on_right: false },
        1 => Speaker::Head { figure: Some(head), on_top: false, on_right: true },
        2 => Speaker::Head { figure: None, on_top: true, on_right: false },
        3 => Speaker::Head { figure: None, on_top: false, on_right: false },
        4 => Speaker::Head { figure: Some(head), on_top: true, on_right: true },
        _ => Speaker::Head { figure: Some(head), on_top: false, on_right: false },
    }
}

fn ask(question: Text, [yes, no]: Jumps) -> Op {
    Op::Ask(question, vec![(words("是", "Yes"), yes), (words("否", "No"), no)])
}

fn if_within(role: Id, stat: Stat, range: RangeInclusive<i32>, jumps: Jumps) -> Op {
    Op::Branch(Condition::Within { role, stat, least: *range.start(), most: *range.end() }, jumps)
}

fn shows(scene: Option<Id>, event: Option<Id>, picture: i16) -> Condition {
    Condition::Shows { place: scene, event, frame: frame(picture).into() }
}

fn raise(role: Id, stat: Stat, by: i32) -> Op {
    Op::Raise { role, stat, by, announce: true }
}

fn raise_hero_silently(stat: Stat, by: i32) -> Op {
    Op::Raise { role: HERO, stat, by, announce: false }
}

fn edit_event(scene: Option<Id>, event: i32, words: [i16; 11]) -> Op {
    let edit = |edit| Op::Event { place: scene, event: Id::numbered(event), edit };
    let write = edit(EventEdit::Words(words.map(|word| (word != KEEP_WORD).then_some(word))));
    if event == FIRED_EVENT_UNMARKED { Op::Do(vec![write, edit(EventEdit::Unmark)]) } else { write }
}

fn cell_value(plane: Plane, word: i16) -> i16 {
    if holds_pictures(plane) { frame(word) } else { word }
}

fn track(animation: Animation) -> FrameTrack {
    FrameTrack {
        event: animation.event,
        first: animation.first_picture / 2,
        last: animation.last_picture / 2,
    }
}

/// The lead sets the length of both.
fn animate_pair(lead: Animation, second: Animation) -> Op {
    let last_picture = second.first_picture + lead.last_picture - lead.first_picture;
    Op::Animate(vec![track(lead), track(Animation { last_picture, ..second })])
}

fn five_items_or_mod_op(words: [i16; 7]) -> Op {
    let [sub_code, operands @ ..] = words;
    if sub_code <= LAST_MOD_SUB_CODE {
        return mod_op::to_op(sub_code, operands);
    }
    let mut reader = OperandReader::new(&words);
    let items: [Id; 5] = reader.read();
    Op::Branch(Condition::All(items.map(|item| Condition::Has(item, 1)).into()), reader.read())
}

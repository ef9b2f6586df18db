//! Carries out the instructions of mods.

use serde::{Deserialize, Serialize};

use super::addresses;
use super::mod_op::{Address, ModOp, PictureSheet, Value, Variable};
use super::numbers::{HEAD_SHEET, SCENE_SHEET, frame};
use super::operands::{holds_pictures, scene_plane};
use super::record_access::{self, EVENTS, RecordWord};
use crate::base::TICKS_PER_SECOND;
use crate::rpg::content::{Id, Op, Pic, Text, words};
use crate::rpg::world::{Memory, Sketch, World};

/// Where a called script finds its four arguments.
const FIRST_ARGUMENT: Variable = 0x7100;
const MAX_MENU_LINES: i16 = 500;
/// What DOS gives for up, right, left, down, confirm and cancel, which is the order of the answers.
const KEY_CODES: [i16; 6] = [158, 156, 154, 152, 13, 27];

/// What the script must do after a mod's instruction.
pub enum ModOutcome {
    Continue,
    /// Replace a word of its next instruction.
    Patch {
        word: usize,
        value: i16,
    },
    Call(Op),
    AwaitKey(Query),
    Ask {
        query: Query,
        question: Text,
        answers: Vec<Text>,
    },
}

/// Where the player's answer goes.
#[derive(Clone, Serialize, Deserialize)]
pub enum Query {
    Key(Variable),
    YesOrNo,
    Menu { into: Variable, lines: usize },
}

impl Query {
    pub fn answer(self, answer: usize, memory: &mut Memory) {
        match self {
            Self::Key(into) => memory.set(into, KEY_CODES[answer.min(KEY_CODES.len() - 1)]),
            Self::YesOrNo => memory.set_flag(answer == 0),
            // Lines count from 1, and 0 is for cancelling.
            Self::Menu { into, lines } => {
                memory.set(into, if answer < lines { answer as i16 + 1 } else { 0 })
            }
        }
    }
}

pub fn execute(sub_code: i16, words: [i16; 6], world: &mut World) -> ModOutcome {
    let Some(op) = ModOp::from_words(sub_code, words) else { return ModOutcome::Continue };
    let memory = &world.state.memory;
    match op {
        ModOp::PatchNextInstruction { source, word, .. } => {
            ModOutcome::Patch { word: word.resolve(memory) as usize, value: memory.get(source) }
        }
        ModOp::Wait { millis, .. } => {
            ModOutcome::Call(Op::Wait(i32::from(millis.resolve(memory)) * TICKS_PER_SECOND as i32 / 1000))
        }
        ModOp::CallScript { script, arguments, .. } => {
            call_script(script, arguments, &mut world.state.memory)
        }
        ModOp::AwaitKey { result } => ModOutcome::AwaitKey(Query::Key(result)),
        ModOp::AskYesOrNo { question, .. } => ask_yes_or_no(text_at(question, world)),
        ModOp::Menu { line_count, lines, result, .. } => {
            menu(line_count.resolve(memory), lines, result, world)
        }
        op => {
            apply(op, world);
            ModOutcome::Continue
        }
    }
}

/// The instructions that only change the world, or the variables in it.
fn apply(op: ModOp, world: &mut World) {
    let codepage = world.content.codepage;
    let here = world.state.place;
    let memory = &mut world.state.memory;
    match op {
        ModOp::Set { result, value } => memory.set(result, value),
        ModOp::WriteArray { width, array, index, value, .. } => {
            let element = array.wrapping_add(index.resolve(memory));
            memory.set(element, width.truncate(value.resolve(memory)));
        }
        ModOp::ReadArray { width, array, index, result, .. } => {
            let element = array.wrapping_add(index.resolve(memory));
            memory.set(result, width.truncate(memory.get(element)));
        }
        ModOp::Arithmetic { operator, result, left, right, .. } => {
            let value = operator.apply(memory.get(left), right.resolve(memory));
            memory.set(result, value);
        }
        ModOp::Compare { comparison, left, right, .. } => {
            memory.set_flag(comparison.holds(memory.get(left), right.resolve(memory)));
        }
        ModOp::Random { below, result, .. } => {
            let value = world.state.dice.roll(below.resolve(memory).into());
            memory.set(result, value as i16);
        }
        ModOp::ClearVariables => memory.clear(),

        ModOp::LoadLine { line, result, .. } => {
            if let Some(line) = world.content.lines.get(line.resolve(memory) as usize) {
                memory.set_string(result, &codepage.encode(line.chinese()));
            }
        }
        ModOp::LoadName { table, record, result, .. } => {
            let record = record.resolve_id(memory);
            if let Some(name) = record_access::name_of(world, table, record) {
                let bytes = codepage.encode(name.chinese());
                world.state.memory.set_string(result, &bytes);
            }
        }
        ModOp::FormatNumber { result, pattern, number, .. } => {
            let formatted = format_number(&codepage.decode(&memory.string(pattern)), number.resolve(memory));
            memory.set_string(result, &codepage.encode(&formatted));
        }
        ModOp::StringLength { string, result } => memory.set(result, memory.string(string).len() as i16),
        ModOp::JoinStrings { result, first, second } => {
            memory.set_string(result, &[memory.string(first), memory.string(second)].concat());
        }
        ModOp::Spaces { result, count, .. } => {
            memory.set_string(result, &vec![b' '; count.resolve(memory).max(0) as usize]);
        }

        ModOp::WriteRecord { table, record, byte_offset, value, .. } => {
            let value = value.resolve(memory);
            record_word(table, record, byte_offset, world).write(world, value);
        }
        ModOp::ReadRecord { table, record, byte_offset, result, .. } => {
            let value = record_word(table, record, byte_offset, world).read(world);
            world.state.memory.set(result, value);
        }
        ModOp::WriteEvent { scene, event, word, value, .. } => {
            let value = value.resolve(memory);
            event_word(scene, event, word, world).write(world, value);
        }
        ModOp::ReadEvent { scene, event, word, result, .. } => {
            let value = event_word(scene, event, word, world).read(world);
            world.state.memory.set(result, value);
        }
        ModOp::WriteCell { scene, plane, cell, value, .. } => {
            let scene = Id::numbered(scene.resolve(memory)).unwrap_or(here);
            let plane = scene_plane(plane.resolve(memory));
            let cell = cell.resolve(memory);
            let value = value.resolve(memory);
            world.set_cell(scene, plane, cell, if holds_pictures(plane) { frame(value) } else { value });
        }
        ModOp::ReadCell { scene, plane, cell, result, .. } => {
            let scene = Id::numbered(scene.resolve(memory)).unwrap_or(here);
            let plane = scene_plane(plane.resolve(memory));
            let cell = cell.resolve(memory);
            let stored = world.cell_of(scene, plane, cell);
            let value = if holds_pictures(plane) { 2 * stored } else { stored };
            world.state.memory.set(result, value as i16);
        }
        ModOp::WriteAddress { base: Address(base), value, offset, .. } => {
            let address = base + i32::from(offset.resolve(memory));
            let value = value.resolve(memory);
            addresses::write(world, address, value.into());
        }
        ModOp::ReadAddress { base: Address(base), result, offset, .. } => {
            let address = base + i32::from(offset.resolve(memory));
            let value = addresses::read(world, address);
            world.state.memory.set(result, value as i16);
        }

        ModOp::SetPartyMember { slot, role, .. } => {
            let slot = slot.resolve(memory) as usize;
            let role = Id::numbered(role.resolve(memory));
            set_party_member(slot, role, world);
        }
        ModOp::GetPartyMember { slot, result, .. } => {
            let member = world.state.party.get(slot.resolve(memory) as usize);
            memory.set(result, member.map_or(-1, |role| role.0 as i16));
        }
        ModOp::CountItem { item, result, .. } => {
            memory.set(result, world.state.bag.count(item.resolve_id(memory)) as i16);
        }
        ModOp::SetWorldPosition { cell, .. } => world.state.outside = cell.resolve(memory),

        ModOp::DrawText { string, corner, .. } => {
            let text = codepage.decode(&memory.string(string)).into();
            memory.sketch(Sketch::Text(corner.resolve(memory), text));
        }
        ModOp::DrawPanel { corner, size, .. } => {
            memory.sketch(Sketch::Panel(corner.resolve(memory), size.resolve(memory)));
        }
        ModOp::DrawPicture { sheet, position, picture, .. } => {
            let pic = pic_of(sheet, picture.resolve(memory));
            memory.sketch(Sketch::Picture(position.resolve(memory), pic));
        }

        ModOp::Debug => {}
        // These steer the script, and `execute` has dealt with them.
        ModOp::PatchNextInstruction { .. }
        | ModOp::Wait { .. }
        | ModOp::CallScript { .. }
        | ModOp::AwaitKey { .. }
        | ModOp::AskYesOrNo { .. }
        | ModOp::Menu { .. } => {}
    }
}

fn text_at(string: Variable, world: &World) -> Text {
    world.content.codepage.decode(&world.state.memory.string(string)).into()
}

fn call_script(script: Value, arguments: [Value; 4], memory: &mut Memory) -> ModOutcome {
    // All are read before any is written, since a script may pass on its own arguments.
    let script = script.resolve_id(memory);
    let arguments = arguments.map(|argument| argument.resolve(memory));
    for (variable, argument) in (FIRST_ARGUMENT..).zip(arguments) {
        memory.set(variable, argument);
    }
    ModOutcome::Call(Op::Call(script))
}

fn ask_yes_or_no(question: Text) -> ModOutcome {
    ModOutcome::Ask {
        query: Query::YesOrNo, question, answers: vec![words("是", "Yes"), words("否", "No")]
    }
}

fn menu(line_count: i16, lines: Variable, result: Variable, world: &World) -> ModOutcome {
    let mut answers = Vec::new();
    for line in 0..line_count.min(MAX_MENU_LINES) {
        let string = world.state.memory.get(lines.wrapping_add(line));
        answers.push(text_at(string, world));
    }
    let query = Query::Menu { into: result, lines: answers.len() };
    answers.push(words("取消", "Cancel"));
    ModOutcome::Ask { query, question: Text::None, answers }
}

fn record_word(table: i16, record: Value, byte_offset: Value, world: &World) -> RecordWord {
    let memory = &world.state.memory;
    let index = (byte_offset.resolve(memory) / 2) as usize;
    RecordWord { table, scene: world.state.place, record: record.resolve_id(memory), index }
}

fn event_word(scene: Value, event: Value, word: Value, world: &World) -> RecordWord {
    let memory = &world.state.memory;
    let scene = Id::numbered(scene.resolve(memory)).unwrap_or(world.state.place);
    RecordWord {
        table: EVENTS,
        scene,
        record: event.resolve_id(memory),
        index: word.resolve(memory) as usize,
    }
}

/// The party has no gaps here, so a role that is put in an empty slot joins at its end.
fn set_party_member(slot: usize, role: Option<Id>, world: &mut World) {
    let party = &mut world.state.party;
    match (party.get(slot).copied(), role) {
        (Some(_), Some(role)) => party[slot] = role,
        (Some(member), None) => world.leave(member),
        (None, Some(role)) if party.len() < World::MAX_PARTY => party.push(role),
        (None, _) => {}
    }
}

fn pic_of(sheet: PictureSheet, picture: i16) -> Pic {
    match sheet {
        PictureSheet::Heads => Pic { sheet: HEAD_SHEET, frame: picture.into() },
        PictureSheet::Scene => Pic { sheet: SCENE_SHEET, frame: frame(picture).into() },
    }
}

/// C's `%d`, with any width.
fn format_number(pattern: &str, number: i16) -> String {
    let Some((before, rest)) = pattern.split_once('%') else { return pattern.into() };
    let Some((width, after)) = rest.split_once('d') else { return pattern.into() };
    let width = usize::from(width.parse::<u8>().unwrap_or(0));
    format!("{before}{number:width$}{after}")
}

//! Instruction 50, which modders made into a small programming language.

use glam::{IVec2, ivec2};
use serde::{Deserialize, Serialize};

use super::{HEAD_SHEET, Record, SCENE_SHEET, frame};
use crate::base::TICKS_PER_SECOND;
use crate::formats::codepage::Codepage;
use crate::rpg::content::{Facing, Id, Op, Pic, Plane, TICKS_PER_DOS_TICK, Table, Text, words};
use crate::rpg::script::{Machine, Request, Waiting};
use crate::rpg::world::{CellMotion, Memory, Sketch, World};

const ARGUMENTS: i16 = 0x7100;
const MAX_MENU_LINES: i16 = 500;
const ITEM_USER: usize = 38;

/// The addresses in the DOS program that mods are known to use.
const SCENE: i32 = 0x1D_295E;
const SCENE_X: i32 = 0x1D_295C;
const SCENE_Y: i32 = 0x1D_295A;
const WORLD_X: i32 = 0x1C_0B88;
const WORLD_Y: i32 = 0x1C_0B8C;
const TICK: i32 = 0x1C_0B90;
const FACING: i32 = 0x05_44F2;
const BAG: i32 = 0x18_FE2C;
const BAG_END: i32 = BAG + 800;

/// Where the player's answer goes.
#[derive(Clone, Serialize, Deserialize)]
pub enum Query {
    Key(i16),
    YesOrNo,
    Menu { into: i16, lines: usize },
}

impl Query {
    pub fn answer(self, answer: usize, memory: &mut Memory) {
        match self {
            // The four facings, then confirm and cancel.
            Self::Key(into) => memory.set(into, [158, 156, 154, 152, 13, 27][answer.min(5)]),
            Self::YesOrNo => memory.set_flag(answer == 0),
            Self::Menu { into, lines } => {
                memory.set(into, if answer < lines { answer as i16 + 1 } else { 0 })
            }
        }
    }
}

fn address(low: i16, high: i16) -> i32 {
    i32::from(low as u16) | i32::from(high) << 16
}

pub(super) fn instruction(code: i16, operands: [i16; 6]) -> Op {
    let address = address(operands[2], operands[3]);
    let is_known =
        matches!(address, SCENE | SCENE_X | SCENE_Y | WORLD_X | WORLD_Y | TICK | FACING | BAG..BAG_END);
    match code {
        25 | 26 if !is_known => Op::Unsupported(format!("instruction 50.{code} at DOS address {address:#X}")),
        0..=6 | 8..=12 | 16..=27 | 32..=43 | 48 => Op::Extended(code, operands),
        _ => Op::Unsupported(format!("instruction 50.{code}")),
    }
}

pub fn execute(
    code: i16,
    [a, b, c, d, e, f]: [i16; 6],
    machine: &mut Machine,
    world: &mut World,
) -> Option<Request> {
    // Each bit of `a` makes one operand a variable's number. These are the values that it would then have.
    let held = [b, c, d, e, f].map(|operand| (operand, world.state.memory.get(operand)));
    let arg = |bit: u8, operand: usize| if a >> bit & 1 == 1 { held[operand].1 } else { held[operand].0 };
    let [bb, cc, dd, ee, ff] = [0, 1, 2, 3, 4];
    let id = |bit, operand| Id(arg(bit, operand).into());
    let point = |bit, operand| ivec2(arg(bit, operand).into(), arg(bit + 1, operand + 1).into());
    let sized = |value: i16| if b == 1 { value & 0xFF } else { value };
    let (codepage, here) = (world.content.codepage, world.state.place);
    let place = Id::numbered(arg(0, bb)).unwrap_or(here);
    let plane = Plane::OF_SCENES[arg(1, cc).clamp(0, 5) as usize];
    let is_picture = matches!(plane, Plane::Ground | Plane::Wall | Plane::Overlay);
    let text = |memory: &Memory, at| Text::from(codepage.decode(&memory.string(at)));
    let mut ask = |query, request| {
        machine.waiting = Waiting::Mod(query);
        Some(request)
    };
    let memory = &mut world.state.memory;
    match code {
        0 => memory.set(a, b),
        1 => memory.set(c.wrapping_add(arg(0, dd)), sized(arg(1, ee))),
        2 => memory.set(e, sized(memory.get(c.wrapping_add(arg(0, dd))))),
        3 => memory.set(c, calculate(b, memory.get(d), arg(0, ee))),
        4 => memory.set_flag(compare(b, memory.get(c), arg(0, dd))),
        5 => memory.clear(),
        8 => memory.set_string(c, &codepage.encode(world.content.lines.get(arg(0, bb) as usize)?.chinese())),
        9 => memory.set_string(b, &codepage.encode(&format(text(memory, c).chinese(), arg(0, dd)))),
        10 => memory.set(b, memory.string(a).len() as i16),
        11 => memory.set_string(a, &[memory.string(b), memory.string(c)].concat()),
        12 => memory.set_string(b, &vec![b' '; arg(0, cc).max(0) as usize]),
        16 => _ = record_word(world, b, (here, id(0, cc)), arg(1, dd) / 2, Some(arg(2, ee))),
        17 => {
            let word = record_word(world, b, (here, id(0, cc)), arg(1, dd) / 2, None);
            world.state.memory.set(e, word);
        }
        18 => match (world.state.party.get_mut(arg(0, bb) as usize), Id::numbered(arg(1, cc))) {
            (Some(member), Some(role)) => *member = role,
            (Some(&mut member), None) => world.leave(member),
            (None, role) => {
                world.state.party.extend(role.filter(|_| world.state.party.len() < World::MAX_PARTY))
            }
        },
        19 => memory.set(c, world.state.party.get(arg(0, bb) as usize).map_or(-1, |role| role.0 as i16)),
        20 => memory.set(c, world.state.bag.count(id(0, bb)) as i16),
        21 => _ = record_word(world, EVENTS, (place, id(1, cc)), arg(2, dd), Some(arg(3, ee))),
        22 => {
            let word = record_word(world, EVENTS, (place, id(1, cc)), arg(2, dd), None);
            world.state.memory.set(e, word);
        }
        23 => world.set_cell(
            place,
            plane,
            point(2, dd),
            if is_picture { frame(arg(4, ff)) } else { arg(4, ff) },
        ),
        24 => {
            let value = world.cell_of(place, plane, point(2, dd));
            world.state.memory.set(f, (if is_picture { 2 * value } else { value }) as i16);
        }
        25 => poke(world, address(c, d) + i32::from(arg(1, ff)), arg(0, ee).into()),
        26 => {
            let value = peek(world, address(c, d) + i32::from(arg(0, ff)));
            world.state.memory.set(e, value as i16);
        }
        27 => {
            let (tables, id) = (&world.state.tables, id(0, cc));
            let names = [
                &tables.roles[id].name,
                &tables.items[id].name,
                &tables.places[id].name,
                &tables.skills[id].name,
            ];
            memory.set_string(d, &codepage.encode(names.get(b as usize)?.chinese()));
        }
        32 => machine.patch = Some((arg(0, cc) as usize, memory.get(b))),
        33 => memory.sketch(Sketch::Text(point(0, cc), text(memory, b))),
        34 => memory.sketch(Sketch::Panel(point(0, bb), point(2, dd))),
        35 => return ask(Query::Key(a), Request::Key),
        36 => {
            return ask(
                Query::YesOrNo,
                Request::Ask(text(memory, b), vec![words("是", "Yes"), words("否", "No")]),
            );
        }
        37 => machine.call(vec![Op::Wait(i32::from(arg(0, bb)) * TICKS_PER_SECOND as i32 / 1000)]),
        38 => memory.set(c, world.state.dice.roll(arg(0, bb).into()) as i16),
        39 | 40 => {
            let starts = (0..arg(0, bb).min(MAX_MENU_LINES)).map(|line| memory.get(c.wrapping_add(line)));
            let lines: Vec<_> =
                starts.map(|start| text(memory, start)).chain([words("取消", "Cancel")]).collect();
            return ask(Query::Menu { into: d, lines: lines.len() - 1 }, Request::Ask(Text::None, lines));
        }
        41 => {
            let (sheet, frame) =
                if b == 1 { (HEAD_SHEET, arg(2, ee)) } else { (SCENE_SHEET, frame(arg(2, ee))) };
            memory.sketch(Sketch::Picture(point(0, cc), Pic { sheet, frame: frame.into() }));
        }
        42 => world.state.outside = point(0, bb),
        43 => {
            (1..5).for_each(|at| memory.set(ARGUMENTS + i16::from(at) - 1, arg(at, at.into())));
            machine.call(vec![Op::Call(id(0, bb))]);
        }
        _ => {}
    }
    None
}

fn calculate(operator: i16, left: i16, right: i16) -> i16 {
    match operator {
        0 => left.wrapping_add(right),
        1 => left.wrapping_sub(right),
        2 => left.wrapping_mul(right),
        3 => left.checked_div(right).unwrap_or(0),
        4 => left.checked_rem(right).unwrap_or(0),
        _ => (left as u16).checked_div(right as u16).unwrap_or(0) as i16,
    }
}

fn compare(operator: i16, left: i16, right: i16) -> bool {
    let outcomes =
        [left < right, left <= right, left == right, left != right, left >= right, left > right, true];
    outcomes.get(operator as usize) == Some(&true)
}

/// C's `%d`, with any width.
fn format(pattern: &str, number: i16) -> String {
    let parts = pattern.split_once('%').and_then(|(before, rest)| Some((before, rest.split_once('d')?)));
    let Some((before, (width, after))) = parts else { return pattern.into() };
    format!("{before}{number:width$}{after}", width = width.parse::<u8>().unwrap_or(0).into())
}

const EVENTS: i16 = -1;

/// Reads a word of a record, having first written it if there is a value.
fn record_word(
    world: &mut World,
    table: i16,
    key @ (place, id): (Id, Id),
    at: i16,
    value: Option<i16>,
) -> i16 {
    fn access<T, K>(table: &mut Table<T, K>, key: K, at: usize, value: Option<i16>, codepage: Codepage) -> i16
    where
        T: Record + Default + PartialEq,
        K: Ord + Copy,
    {
        let mut words = table[key].to_words(codepage);
        if let (Some(word), Some(value)) = (words.get_mut(at), value) {
            *word = value;
            table.set(key, table[key].clone().with_words(&words, codepage));
            words = table[key].to_words(codepage);
        }
        words.get(at).copied().unwrap_or(0)
    }
    let (tables, codepage, at) = (&mut world.state.tables, world.content.codepage, at as usize);
    let word = match table {
        0..=3 if at == 0 => id.0 as i16,
        1 if at == ITEM_USER => world.users(id).next().map_or(-1, |user| user.0 as i16),
        0 => access(&mut tables.roles, id, at, value, codepage),
        1 => access(&mut tables.items, id, at, value, codepage),
        2 => access(&mut tables.places, id, at, value, codepage),
        3 => access(&mut tables.skills, id, at, value, codepage),
        4 => access(&mut tables.shops, id, at, value, codepage),
        _ => access(&mut tables.events, key, at, value, codepage),
    };
    let (spare, name) = (
        &mut world.state.memory.spare,
        format!("{table} {} {} {at}", if table == EVENTS { place.0 } else { 0 }, id.0),
    );
    match value {
        Some(value) if value == word => _ = spare.remove(&name),
        Some(value) => _ = spare.insert(name.clone(), value),
        None => {}
    }
    spare.get(&name).copied().unwrap_or(word)
}

fn peek(world: &World, address: i32) -> i32 {
    let now = &world.state;
    match address {
        SCENE => now.place.0,
        SCENE_X => now.hero.cell.x,
        SCENE_Y => now.hero.cell.y,
        WORLD_X => now.outside.x,
        WORLD_Y => now.outside.y,
        TICK => now.clock / TICKS_PER_DOS_TICK,
        FACING => now.facing as i32,
        BAG..BAG_END => {
            let (item, count) = now.bag.0.get((address - BAG) as usize / 4).copied().unwrap_or((Id(-1), 0));
            if (address - BAG) % 4 < 2 { item.0 } else { count }
        }
        _ => 0,
    }
}

fn poke(world: &mut World, address: i32, value: i32) {
    let (IVec2 { x, y }, now) = (world.state.hero.cell, &mut world.state);
    match address {
        SCENE if world.content.maps.contains_key(&Id(value)) => {
            now.place = Id(value);
            world.map = world.map_of(Id(value));
        }
        SCENE_X => now.hero = CellMotion::at(ivec2(value, y)),
        SCENE_Y => now.hero = CellMotion::at(ivec2(x, value)),
        WORLD_X => now.outside.x = value,
        WORLD_Y => now.outside.y = value,
        FACING => now.facing = Facing::numbered(value),
        BAG..BAG_END => match now.bag.0.get_mut((address - BAG) as usize / 4) {
            Some(slot) if (address - BAG) % 4 < 2 => slot.0 = Id(value),
            Some(slot) => slot.1 = value,
            None => {}
        },
        _ => {}
    }
}

//! The addresses in the DOS program that mods are known to read and write, and what they stand for here.

use crate::rpg::content::{Facing, Id, TICKS_PER_DOS_TICK};
use crate::rpg::world::{CellMotion, World};

const SCENE: i32 = 0x1D_295E;
const SCENE_X: i32 = 0x1D_295C;
const SCENE_Y: i32 = 0x1D_295A;
const WORLD_X: i32 = 0x1C_0B88;
const WORLD_Y: i32 = 0x1C_0B8C;
const TICK: i32 = 0x1C_0B90;
const FACING: i32 = 0x05_44F2;
const BAG: i32 = 0x18_FE2C;
/// Each slot of the bag is two words: an item and its count.
const BAG_SLOT_BYTES: i32 = 4;
const BAG_SLOTS: i32 = 200;
const BAG_END: i32 = BAG + BAG_SLOTS * BAG_SLOT_BYTES;
const EMPTY_BAG_SLOT: (Id, i32) = (Id(-1), 0);

pub fn is_emulated(address: i32) -> bool {
    matches!(address, SCENE | SCENE_X | SCENE_Y | WORLD_X | WORLD_Y | TICK | FACING | BAG..BAG_END)
}

fn bag_slot(address: i32) -> usize {
    ((address - BAG) / BAG_SLOT_BYTES) as usize
}

fn is_item_word(address: i32) -> bool {
    (address - BAG) % BAG_SLOT_BYTES < 2
}

/// Any other address holds 0.
pub fn read(world: &World, address: i32) -> i32 {
    let state = &world.state;
    match address {
        SCENE => state.place.0,
        SCENE_X => state.hero.cell.x,
        SCENE_Y => state.hero.cell.y,
        WORLD_X => state.outside.x,
        WORLD_Y => state.outside.y,
        TICK => state.clock / TICKS_PER_DOS_TICK,
        FACING => state.facing as i32,
        BAG..BAG_END => {
            let (item, count) = state.bag.0.get(bag_slot(address)).copied().unwrap_or(EMPTY_BAG_SLOT);
            if is_item_word(address) { item.0 } else { count }
        }
        _ => 0,
    }
}

/// Writing to any other address, or to the tick, does nothing.
pub fn write(world: &mut World, address: i32, value: i32) {
    let state = &mut world.state;
    match address {
        SCENE if world.content.maps.contains_key(&Id(value)) => {
            state.place = Id(value);
            world.map = world.map_of(Id(value));
        }
        SCENE_X => state.hero = CellMotion::at(state.hero.cell.with_x(value)),
        SCENE_Y => state.hero = CellMotion::at(state.hero.cell.with_y(value)),
        WORLD_X => state.outside.x = value,
        WORLD_Y => state.outside.y = value,
        FACING => state.facing = Facing::numbered(value),
        BAG..BAG_END => match state.bag.0.get_mut(bag_slot(address)) {
            Some((item, _)) if is_item_word(address) => *item = Id(value),
            Some((_, count)) => *count = value,
            None => {}
        },
        _ => {}
    }
}

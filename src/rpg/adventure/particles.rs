//! Starts the particles of a place's weather, of its events, and of single effects.

use glam::{IVec2, ivec2};

use crate::base::mix;
use crate::draw::Timing;
use crate::game::Cue;
use crate::rpg::content::{Effect, Id, Map};
use crate::rpg::world::World;

const BURST_TICKS: u16 = 30;
/// Weather falls this much beyond a map, so that it fills a view at the map's edge.
const WEATHER_MARGIN_PX: IVec2 = ivec2(800, 600);

fn parts_of(effect: Option<Id>, world: &World) -> &[Effect] {
    effect.and_then(|id| world.content.effects.get(&id)).map(Vec::as_slice).unwrap_or_default()
}

/// The weather of the place that the hero is in, over its map or over a battlefield there.
pub fn start_weather(world: &World, map: &Map, cues: &mut Vec<Cue>) {
    let iso = world.content.style.iso;
    let extent = iso.half * (map.size.x + map.size.y) + WEATHER_MARGIN_PX;
    for (part, number) in parts_of(world.place().weather, world).iter().zip(1..) {
        cues.push(Cue::Particles(part.spread(iso.centre(map.size / 2), extent, mix(number))));
    }
}

/// Those that go on for ever, such as a fire's.
pub fn start_event_effects(world: &World, cues: &mut Vec<Cue>) {
    for (id, event) in world.placed_events() {
        let ground = world.content.style.iso.centre(event.cell);
        for part in parts_of(event.effect, world) {
            cues.push(Cue::Particles(part.emitter(ground, Timing::Forever, id.0 as u32)));
        }
    }
}

/// `tick` makes each burst look different.
pub fn burst(effect: Id, cell: IVec2, tick: u64, world: &World, cues: &mut Vec<Cue>) {
    let ground = world.content.style.iso.centre(cell);
    // Halved, so that counting on from it cannot overflow.
    let first_seed = mix((tick as u32).wrapping_add_signed(cell.x)) / 2;
    for (part, seed) in parts_of(Some(effect), world).iter().zip(first_seed..) {
        cues.push(Cue::Particles(part.emitter(ground, Timing::Loop(BURST_TICKS), seed)));
    }
}

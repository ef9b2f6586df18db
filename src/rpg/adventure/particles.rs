//! Starts the particles of a map's weather, of what stands on it, and of single effects.

use glam::IVec2;

use crate::base::mix;
use crate::draw::{Emitter, Timing};
use crate::game::Cue;
use crate::rpg::asset_cache::AssetCache;
use crate::rpg::content::{Effect, Id, cells_between};
use crate::rpg::scenery::{Scenery, spread_weather};
use crate::rpg::world::World;

const BURST_TICKS: u16 = 30;

pub struct ParticleCues<'a> {
    pub world: &'a World,
    pub assets: &'a AssetCache,
    pub cues: &'a mut Vec<Cue>,
}

impl ParticleCues<'_> {
    /// A part whose picture is missing is left out. The maker was told of that when the game was opened.
    fn start(&mut self, part: &Effect, emitter: Emitter) {
        self.cues.extend(self.assets.with_picture(part, emitter).map(Cue::Particles));
    }

    /// Its weather and its fixtures' particles, all of which are in the air at once.
    pub fn start_scenery(&mut self, scenery: Scenery) {
        let iso = self.world.content.style.iso;
        let size = scenery.map.size;
        for (part, emitter) in spread_weather(scenery.weather(), scenery.map, &self.world.content) {
            self.start(part, emitter);
        }

        for (cell, fixture) in scenery.fixtures(cells_between(IVec2::ZERO, size - 1)) {
            if let Some(effect) = fixture.effect {
                let seed = mix((cell.x << 16 ^ cell.y) as u32);
                self.start_lasting(effect, iso.centre(cell) + fixture.offset.as_ivec2(), seed);
            }
        }
    }

    /// Those of the place's events, such as a fire's.
    pub fn start_events(&mut self) {
        for (id, event) in self.world.placed_events() {
            if let Some(effect) = event.effect {
                self.start_lasting(effect, self.world.content.style.iso.centre(event.cell), id.0 as u32);
            }
        }
    }

    fn start_lasting(&mut self, effect: Id, ground: IVec2, first_seed: u32) {
        for (part, number) in self.world.content.parts_of(effect).iter().zip(0..) {
            self.start(part, part.emitter(ground, Timing::Forever, first_seed.wrapping_add(number)));
        }
    }

    /// `tick` makes each burst look different.
    pub fn burst(&mut self, effect: Id, cell: IVec2, tick: u64) {
        let ground = self.world.content.style.iso.centre(cell);
        // Halved, so that counting on from it cannot overflow.
        let first_seed = mix((tick as u32).wrapping_add_signed(cell.x)) / 2;
        for (part, seed) in self.world.content.parts_of(effect).iter().zip(first_seed..) {
            self.start(part, part.emitter(ground, Timing::Loop(BURST_TICKS), seed));
        }
    }
}

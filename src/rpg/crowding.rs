//! Finds the places that have more lights, line effects or particles than can be shown at once.

use glam::IVec2;

use super::content::{Effect, Fixture, Id, Map, Place, cells_between};
use super::scenery::{MAX_LIGHTS, MAX_LINE_EFFECTS, MAX_LINE_PIXELS, spread_weather};
use super::world::GameData;
use crate::draw::{BLOCK_SLOTS, ParticlePool};

/// A warning for each limit that a place passes. Every event counts, whatever its flags.
pub fn crowded_places(content: &GameData) -> Vec<String> {
    const VIEW: &str = "one view shows";
    let mut warnings = Vec::new();
    for (id, place) in content.tables.places.iter() {
        let Some((map, name)) = content.maps.get(&id).zip(content.names.get(&id)) else { continue };
        let totals = Totals::of(id, place, map, content);
        for (total, what, holder, limit) in [
            (totals.lights, "lights", VIEW, MAX_LIGHTS as u64),
            (totals.line_effects, "line effects", VIEW, MAX_LINE_EFFECTS as u64),
            (totals.line_pixels, "pixels of line effects", VIEW, MAX_LINE_PIXELS as u64),
            (
                totals.particles,
                "lasting particles",
                "there is room for",
                ParticlePool::DEFAULT_CAPACITY.into(),
            ),
        ] {
            if total > limit {
                warnings.push(format!("the place `{name}` has {total} {what}, and {holder} only {limit}"));
            }
        }
    }
    warnings
}

#[derive(Default)]
struct Totals {
    lights: u64,
    line_effects: u64,
    line_pixels: u64,
    /// As the pool counts them, in whole blocks.
    particles: u64,
}

impl Totals {
    fn of(id: Id, place: &Place, map: &Map, content: &GameData) -> Self {
        let ambience = &content.ambience;
        let own = ambience.places.get(&id);
        let mut totals = Self::default();

        let weather = place.weather.into_iter().chain(own.and_then(|own| own.weather));
        for (_, emitter) in spread_weather(weather, map, content) {
            totals.add_particles(emitter.count);
        }
        for (_, fixture) in own.into_iter().flat_map(|own| &own.fixtures) {
            totals.add_fixture(fixture, content);
        }
        for fixture in cells_between(IVec2::ZERO, map.size - 1).flat_map(|cell| ambience.of_prop(map, cell)) {
            totals.add_fixture(fixture, content);
        }
        for (_, event) in content.tables.events.between((id, Id::FIRST_NAMED), (id, Id(i32::MAX))) {
            totals.add_effect(event.effect, content);
            for fixture in ambience.of_picture(event.sheet) {
                totals.add_fixture(fixture, content);
            }
        }
        totals
    }

    fn add_fixture(&mut self, fixture: &Fixture, content: &GameData) {
        self.lights += u64::from(fixture.light.is_some());
        if let Some((_, area)) = fixture.lines {
            self.line_effects += 1;
            self.line_pixels += area.size().element_product() as u64;
        }
        self.add_effect(fixture.effect, content);
    }

    fn add_effect(&mut self, effect: Option<Id>, content: &GameData) {
        for count in effect.into_iter().flat_map(|effect| content.parts_of(effect)).map(Effect::count) {
            self.add_particles(count);
        }
    }

    fn add_particles(&mut self, count: u32) {
        self.particles += u64::from(count.next_multiple_of(BLOCK_SLOTS));
    }
}

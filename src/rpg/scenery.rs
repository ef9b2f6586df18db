//! The map that is on screen, with its light and all that gives off light or particles.

use glam::{IVec2, ivec2};

use crate::base::mix;
use crate::draw::Emitter;
use crate::rpg::battle::Fight;
use crate::rpg::content::{Effect, Fixture, Id, Map, PlaceAmbience, PlaceLight};
use crate::rpg::world::{GameData, World};

/// The most that one view shows of its fixtures. These keep a frame within the renderer's limits.
pub const MAX_LIGHTS: usize = 1024;
pub const MAX_LINE_EFFECTS: usize = 30;
/// Of the boxes of those line effects together, since all that is in them is drawn again.
pub const MAX_LINE_PIXELS: usize = 1_000_000;

/// Weather falls this much beyond a map, so that it fills a view at the map's edge.
const WEATHER_MARGIN_PX: IVec2 = ivec2(800, 600);
/// Of all its parts together, which leaves the pool room for the rest.
const MAX_WEATHER_PARTICLES: u32 = 100_000;

/// The place that the hero is in, or a battlefield there.
#[derive(Clone, Copy)]
pub struct Scenery<'a> {
    pub world: &'a World,
    pub map: &'a Map,
    /// A battlefield's name.
    field: Option<Id>,
}

impl<'a> Scenery<'a> {
    pub fn of_place(world: &'a World) -> Self {
        Self { world, map: &world.map, field: None }
    }

    pub fn of_battle(fight: &'a Fight, world: &'a World) -> Self {
        Self { world, map: &fight.field, field: Some(fight.setup.field) }
    }

    fn own_ambience(&self) -> Option<&'a PlaceAmbience> {
        self.world.content.ambience.places.get(&self.field.unwrap_or(self.world.state.place))
    }

    /// A battlefield that has none of its own is lit as the place around it is.
    fn ambience(&self) -> Option<&'a PlaceAmbience> {
        self.own_ambience().or_else(|| self.world.content.ambience.places.get(&self.world.state.place))
    }

    pub fn is_dark(&self) -> bool {
        self.field.is_none() && self.world.place().dark && !self.world.state.lamp
    }

    pub fn lighting(&self) -> PlaceLight {
        if self.is_dark() {
            return self.world.content.ambience.dark;
        }
        self.ambience().map(|ambience| ambience.lighting).unwrap_or_default()
    }

    /// The effects that fall over all of it.
    pub fn weather(&self) -> impl Iterator<Item = Id> + use<> {
        self.world.place().weather.into_iter().chain(self.ambience().and_then(|ambience| ambience.weather))
    }

    /// Each with its cell: those of the props on some cells, and all the others.
    pub fn fixtures(self, cells: impl Iterator<Item = IVec2>) -> impl Iterator<Item = (IVec2, &'a Fixture)> {
        let Self { world, map, field } = self;
        let ambience = &world.content.ambience;
        let on = |cell: IVec2, fixtures: &'a [Fixture]| fixtures.iter().map(move |fixture| (cell, fixture));

        // A game with none need not look at its cells, of which a world map has very many.
        let cells = cells.take_while(|_| !ambience.pictures.is_empty());
        let of_props = cells.flat_map(move |cell| on(cell, ambience.of_prop(map, cell)));
        let events = world.placed_events().filter(move |_| field.is_none());
        let of_events = events.flat_map(move |(_, event)| on(event.cell, ambience.of_picture(event.sheet)));
        let placed = self.own_ambience().into_iter().flat_map(|ambience| &ambience.fixtures);
        of_props.chain(of_events).chain(placed.map(|(cell, fixture)| (*cell, fixture)))
    }
}

/// Each part of these effects, with the emitter that spreads it over a whole map.
pub fn spread_weather<'a>(
    effects: impl Iterator<Item = Id>,
    map: &Map,
    content: &'a GameData,
) -> Vec<(&'a Effect, Emitter)> {
    let iso = content.style.iso;
    let centre = iso.centre(map.size / 2);
    let extent = iso.half * map.size.element_sum() + WEATHER_MARGIN_PX;
    let parts = Vec::from_iter(effects.flat_map(|effect| content.parts_of(effect)));
    let most = MAX_WEATHER_PARTICLES / parts.len().max(1) as u32;
    let spread = |(part, number): (&'a Effect, u32)| (part, part.spread(centre, extent, most, mix(number)));
    parts.into_iter().zip(1..).map(spread).collect()
}

//! What a save of a role-playing game holds, and how it is fitted to files that may have changed since.

use std::collections::HashSet;
use std::sync::Arc;

use glam::IVec2;
use serde::{Deserialize, Serialize};

use super::content::{Event, Facing, cells_between};
use super::scenes::{Scene, SceneStack};
use super::world::{CellMotion, GameData, GameState, World};

#[derive(Serialize, Deserialize)]
pub struct AdventureSave {
    /// Of the map that the hero is on. A save of version 1, or of the original program, has none.
    pub map_digest: Option<u32>,
    pub world: GameState,
    pub stack: SceneStack,
}

pub struct Resumed {
    pub world: World,
    pub stack: SceneStack,
    /// What the player should know.
    pub changes: Vec<&'static str>,
}

#[derive(Debug, thiserror::Error)]
pub enum ResumeError {
    #[error("the game no longer has the hero")]
    NoHero,
    #[error("the game no longer has the place that the hero is in")]
    NoPlace,
    #[error("the place that the hero is in has nowhere to stand")]
    NoRoom,
    #[error("its battle names a fighter who is not there")]
    BrokenBattle,
    #[error("it is in a battle, and the game no longer has all that the battle needs")]
    NoBattle,
}

impl AdventureSave {
    pub fn of(world: &World, stack: &SceneStack) -> Self {
        Self { map_digest: Some(digest_of(world)), world: world.state.clone(), stack: stack.clone() }
    }

    pub fn resume(self, content: Arc<GameData>) -> Result<Resumed, ResumeError> {
        let Self { map_digest, world: state, mut stack } = self;
        if !state.party.first().is_some_and(|&hero| content.tables.roles.contains(hero)) {
            return Err(ResumeError::NoHero);
        }
        if !content.maps.contains_key(&state.place) || stack.scenes.is_empty() {
            return Err(ResumeError::NoPlace);
        }
        let mut world = World::new(content, state);
        let mut changes = Vec::new();

        // A battle has its own copy of the party and the bag, so those are left as they are until the next load.
        if stack.combat().is_none() {
            world.state.bring_back_absent();
        }
        let lacks_something = world.state.set_aside_absent();
        if lacks_something {
            changes.push("What the game no longer has is kept until it is back");
        }
        for scene in &mut stack.scenes {
            let Scene::Combat(combat) = scene else { continue };
            if !combat.is_whole() {
                return Err(ResumeError::BrokenBattle);
            }
            if lacks_something || !world.content.battles.contains_key(&combat.fight.battle) {
                return Err(ResumeError::NoBattle);
            }
            world.attach_data_to(&mut combat.fight);
        }

        if is_misplaced(&world, &stack, map_digest) {
            let cell = nearest_free_cell(&world).ok_or(ResumeError::NoRoom)?;
            world.state.hero = CellMotion::at(cell);
            changes.push("The map has changed, so the hero has been moved");
        }
        Ok(Resumed { world, stack, changes })
    }
}

/// Of where one can walk. Saves hold it, so what goes into it must not change.
fn digest_of(world: &World) -> u32 {
    let mut digest = crc32fast::Hasher::new();
    digest.update(&Vec::from_iter(cells_of(world).map(|cell| u8::from(world.map.is_walkable(cell)))));
    let obstacles =
        world.placed_events().filter(|(_, event)| event.blocks).filter_map(|(_, event)| event.area);
    for side in obstacles.flat_map(<[i32; 4]>::from) {
        digest.update(&side.to_le_bytes());
    }
    digest.finalize()
}

fn cells_of(world: &World) -> impl Iterator<Item = IVec2> + use<> {
    cells_between(IVec2::ZERO, world.map.size - 1)
}

/// A script may put the hero anywhere, so an odd cell is wrong only if the map has changed or he cannot leave it.
fn is_misplaced(world: &World, stack: &SceneStack, map_digest: Option<u32>) -> bool {
    let cell = world.state.hero.cell;
    match map_digest {
        _ if world.is_sailing() => false,
        Some(then) => then != digest_of(world) && !playable_cells(world).contains(&cell),
        None => {
            let can_step = Facing::neighbours(cell).into_iter().any(|next| world.can_step(cell, next));
            !can_step && !world.map.is_walkable(cell) && matches!(stack.scenes[..], [Scene::Explore(_)])
        }
    }
}

/// The cells that lead out of the place or set something off or, with none, those of someone to talk to.
fn goal_cells(world: &World) -> Vec<IVec2> {
    let place = world.place();
    let mut goals = place.exits.clone();
    if place.link.is_some() {
        goals.push(place.link_cell);
    }
    if world.is_outdoors() {
        goals.extend(world.state.tables.places.iter().flat_map(|(_, place)| &place.doors));
        goals.extend(world.state.boat.map(|boat| boat.cell));
    }
    goals.extend(cells_with_event(world, |event| event.on_step.is_some()));
    if goals.is_empty() {
        goals.extend(cells_with_event(world, |event| event.on_talk.is_some()));
    }
    goals
}

fn cells_with_event(world: &World, is_wanted: fn(&Event) -> bool) -> impl Iterator<Item = IVec2> {
    cells_of(world).filter(move |&cell| world.events_at(cell).any(|(_, event)| is_wanted(event)))
}

/// The free cells from which a goal can be walked to. On a map with none, every free cell.
fn playable_cells(world: &World) -> HashSet<IVec2> {
    let goals = goal_cells(world);
    let mut frontier = Vec::from_iter(goals.iter().copied().flat_map(Facing::neighbours));
    frontier.extend(goals);

    // Whoever stands in a doorway may step aside, so only the map itself shuts a way.
    let mut playable = HashSet::new();
    while let Some(cell) = frontier.pop() {
        if world.map.is_walkable(cell) && playable.insert(cell) {
            frontier.extend(Facing::neighbours(cell));
        }
    }
    let is_free =
        |cell: &IVec2| world.map.is_walkable(*cell) && !world.events_at(*cell).any(|(_, event)| event.blocks);
    playable.retain(is_free);
    if playable.is_empty() { cells_of(world).filter(is_free).collect() } else { playable }
}

/// One that sets nothing off.
fn nearest_free_cell(world: &World) -> Option<IVec2> {
    let here = world.state.hero.cell.as_i64vec2();
    let playable = playable_cells(world);
    let quiet =
        cells_of(world).filter(|cell| playable.contains(cell) && world.events_at(*cell).next().is_none());
    quiet.min_by_key(|cell| cell.as_i64vec2().manhattan_distance(here))
}

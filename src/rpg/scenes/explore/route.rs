//! Finds the way to where the player has clicked.

use glam::{IVec2, ivec2};

use super::triggers::Trigger;
use crate::rpg::flood_fill::FloodFill;
use crate::rpg::world::World;

/// In steps.
const LONGEST_ROUTE: i32 = 80;
/// From a cell that is clicked to those whose figures or houses may be drawn over it, likeliest first.
const BODY_OFFSETS: [IVec2; 5] = [ivec2(0, 0), ivec2(1, 1), ivec2(1, 0), ivec2(0, 1), ivec2(2, 2)];

#[derive(Clone, Copy, PartialEq, Eq)]
enum StepTriggers {
    Avoid,
    Cross,
}

/// The cells from the hero to the one that was clicked, or as near as can be. The last cell comes first.
pub fn route_to(clicked: IVec2, world: &World) -> Vec<IVec2> {
    let goal = intended_cell(clicked, world);
    // He goes round doorways and other triggers, if there is a way round.
    let mut reachable = flood_towards(goal, StepTriggers::Avoid, world);
    if reachable.distance(goal).is_none() {
        reachable = flood_towards(goal, StepTriggers::Cross, world);
    }
    let nearest = reachable.cells().min_by_key(|cell| cell.distance_squared(goal));
    reachable.route(nearest.unwrap_or(world.state.hero.cell))
}

/// A click on someone's body, or on a house with a door, means them. A click on a labelled doorway is exact.
fn intended_cell(clicked: IVec2, world: &World) -> IVec2 {
    if world.events_at(clicked).any(|(_, event)| !event.label.is_empty()) {
        return clicked;
    }
    let mut bodies = BODY_OFFSETS.into_iter().map(|offset| clicked + offset);
    bodies.find(|&cell| is_door_or_person(cell, world)).unwrap_or(clicked)
}

fn is_door_or_person(cell: IVec2, world: &World) -> bool {
    world.door_at(cell).is_some()
        || world.events_at(cell).any(|(_, event)| event.blocks && Trigger::Talk.script_of(event).is_some())
}

fn flood_towards(goal: IVec2, triggers: StepTriggers, world: &World) -> FloodFill {
    let start = world.state.hero.cell;
    FloodFill::new(start, LONGEST_ROUTE, |from, to| {
        let is_avoided = triggers == StepTriggers::Avoid
            && world.events_at(from).any(|(_, event)| Trigger::Step.script_of(event).is_some());
        let ends_walk = from == goal || is_avoided || world.exit_at(from).is_some();
        if ends_walk && from != start {
            return false;
        }
        world.can_step(from, to) || (to == goal && is_door_or_person(to, world))
    })
}

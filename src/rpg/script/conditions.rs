//! What a script can ask about the world.

use super::Machine;
use crate::rpg::content::{Condition, FEMALE, Id, Stat};
use crate::rpg::world::World;

impl Machine {
    /// A place of `None` is the one that the hero is in, and an event of `None` the one that fired, if any did.
    pub(super) fn event_key(&self, place: Option<Id>, event: Option<Id>, world: &World) -> Option<(Id, Id)> {
        Some((place.unwrap_or(world.state.place), event.or(self.event)?))
    }

    pub(super) fn holds(&self, condition: &Condition, world: &World) -> bool {
        let state = &world.state;
        let find_event =
            |place, event| self.event_key(place, event, world).map(|key| &state.tables.events[key]);
        match *condition {
            Condition::Not(ref condition) => !self.holds(condition, world),
            Condition::All(ref conditions) => conditions.iter().all(|condition| self.holds(condition, world)),
            Condition::Flag(flag) => state.flags.contains(&flag),
            Condition::Using(item) => self.item == Some(item),
            Condition::Has(item, count) => state.bag.count(item) >= count,
            Condition::InParty(role) => state.party.contains(&role),
            Condition::PartyIsFull => state.party.len() >= World::MAX_PARTY,
            Condition::AnyWoman => world.members().any(|(_, role)| role[Stat::Sex] == FEMALE),
            Condition::Within { role, stat, least, most } => (least..=most).contains(&world.role(role)[stat]),
            Condition::At(place) => state.place == place,
            Condition::TalksBy { event, script } => {
                find_event(None, event).is_some_and(|event| event.on_talk == script)
            }
            Condition::Shows { place, event, frame } => {
                find_event(place, event).is_some_and(|event| event.first == frame)
            }
            Condition::Compared => state.memory.flag(),
        }
    }
}

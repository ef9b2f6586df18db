//! Sets off the scripts of the events on a cell.

use glam::IVec2;

use crate::rpg::content::{Event, Id};
use crate::rpg::script::Machine;
use crate::rpg::world::World;

/// What the hero does to an event.
#[derive(Clone, Copy)]
pub enum Trigger {
    Step,
    Talk,
    /// He shows it this item.
    Item(Id),
}

impl Trigger {
    pub(super) fn script_of(self, event: &Event) -> Option<Id> {
        let script = match self {
            Self::Step => event.on_step,
            Self::Talk => event.on_talk,
            Self::Item(_) => event.on_item,
        };
        // A number below 1 stands for no script.
        script.filter(|script| script.0 > 0)
    }

    /// Starts the script of the first event on the cell that has one for this.
    pub fn fire(self, cell: IVec2, world: &mut World) -> Option<Machine> {
        let (id, event) = world.events_at(cell).find(|(_, event)| self.script_of(event).is_some())?;
        let script = self.script_of(event)?;
        if let Some(flag) = event.spends {
            world.state.flags.insert(flag);
        }
        world.state.listener = Some(id);

        let item = if let Self::Item(item) = self { Some(item) } else { None };
        Some(Machine::new(script, Some(id), item))
    }

    /// Fires on the cell that the hero is facing.
    pub fn fire_ahead(self, world: &mut World) -> Option<Machine> {
        self.fire(world.state.hero.cell + world.state.facing.step(), world)
    }
}

//! Takes the party from the world into a [`Fight`], and back.

use glam::IVec2;

use super::World;
use crate::rpg::battle::{Fight, Fighter, Outcome, Side};
use crate::rpg::content::{Id, Stat, Tables, Team};

impl World {
    /// A battle with a fixed team ignores `team`.
    pub fn start_fight(&self, battle: Id, team: &[Id]) -> Fight {
        let mut fight =
            Fight { battle, bag: self.state.bag.clone(), dice: self.state.dice.clone(), ..Fight::default() };
        self.attach_data_to(&mut fight);

        let team = if let Team::Fixed(fixed) = &fight.setup.team { fixed } else { team };
        for (&role, &cell) in team.iter().zip(&fight.setup.posts) {
            fight.fighters.push(self.fighter(role, Side::Party, cell));
        }
        for &(role, cell) in &fight.setup.enemies {
            fight.fighters.push(self.fighter(role, Side::Enemies, cell));
        }
        fight.begin(&*self.content.rules);
        fight
    }

    /// A copy of a role, who enters with at least 1 HP.
    fn fighter(&self, id: Id, side: Side, cell: IVec2) -> Fighter {
        let mut role = self.role(id).clone();
        role[Stat::Hp] = role[Stat::Hp].max(1);
        Fighter { id, role, side, cell, ..Fighter::default() }
    }

    /// Gives a fight the parts of the game's data that it uses, which a save leaves out.
    pub fn attach_data_to(&self, fight: &mut Fight) {
        fight.setup = self.content.battles.get(&fight.battle).cloned().unwrap_or_default();
        fight.field = self.content.fields.get(&fight.setup.field).cloned().unwrap_or_default();
        fight.tables = Tables {
            items: self.state.tables.items.clone(),
            skills: self.state.tables.skills.clone(),
            ..Tables::default()
        };
    }

    /// Takes the party, the bag and the dice back. Enemies were copies, and so are whole again.
    pub fn finish_fight(&mut self, fight: &Fight) {
        for fighter in fight.fighters.iter().filter(|fighter| fighter.side == Side::Party) {
            self.state.tables.roles.set(fighter.id, fighter.role.clone());
        }
        self.state.bag = fight.bag.clone();
        self.state.dice = fight.dice.clone();
        if fight.outcome == Some(Outcome::Won) {
            self.state.battles_won += 1;
        }
    }
}

//! A battle with no window and no player.

use std::sync::Arc;

use super::battle::Outcome;
use super::content::{Id, Stat};
use super::dice::Dice;
use super::world::{GameData, World};
use crate::formats::text::unknown;

pub struct AutoBattle {
    world: World,
    battle: Id,
    party: Vec<Id>,
}

impl AutoBattle {
    /// With no party it is the one that the battle expects, or else the hero alone. So is the level.
    pub fn new(
        content: &Arc<GameData>,
        battle: &str,
        party: &[String],
        level: Option<i32>,
    ) -> Result<Self, String> {
        let find = |what, name: &str, known: Vec<Id>| {
            let names = known.iter().filter_map(|id| content.names.get(id)).map(String::as_str);
            Some(Id::parse(name.trim()))
                .filter(|id| known.contains(id))
                .ok_or_else(|| unknown(what, name, names))
        };
        let battle = find("battle", battle, content.battles.keys().copied().collect())?;
        let party = party
            .iter()
            .map(|role| find("role", role, content.tables.roles.iter().map(|role| role.0).collect()));
        let (party, (expected, expected_level)) =
            (party.collect::<Result<Vec<_>, _>>()?, &content.battles[&battle].expects);

        let mut world = World::begin(content.clone(), Dice::default());
        let party = [party, expected.clone()]
            .into_iter()
            .find(|party| !party.is_empty())
            .unwrap_or(vec![world.hero()]);
        for &member in &party {
            let role = &mut world.state.tables.roles[member];
            let levels = level.unwrap_or(*expected_level).min(Stat::Level.cap()) - role[Stat::Level];
            if levels > 0 {
                content.rules.level_up(role, levels, &mut world.state.dice);
            }
        }
        Ok(Self { world, battle, party })
    }

    /// How it ended, if it did, and in which round.
    pub fn run(&mut self, seed: u64) -> (Option<Outcome>, u32) {
        self.world.state.dice = Dice::new(seed);
        let mut fight = self.world.start_fight(self.battle, &self.party);
        fight.play_out(&*self.world.content.rules);
        (fight.outcome, fight.round.max(1))
    }
}

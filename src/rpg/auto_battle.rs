//! A battle with the computer on both sides, and no window.

use std::sync::Arc;

use crate::formats::spelling::UnknownWord;
use crate::rpg::battle::Outcome;
use crate::rpg::content::{Id, Stat};
use crate::rpg::dice::Dice;
use crate::rpg::world::{GameData, World};

/// One battle and one party, which can be fought again and again.
pub struct AutoBattle {
    world: World,
    battle: Id,
    party: Vec<Id>,
}

#[derive(Clone, Copy)]
pub struct BattleReport {
    /// `None` if it was given up.
    pub outcome: Option<Outcome>,
    /// The one that it ended in.
    pub rounds: u32,
}

impl BattleReport {
    pub fn is_won(&self) -> bool {
        self.outcome == Some(Outcome::Won)
    }
}

impl AutoBattle {
    /// With no party it takes the one that the battle expects, or else the hero alone. With no level, likewise.
    pub fn new(
        content: &Arc<GameData>,
        battle: &str,
        party: &[String],
        level: Option<i32>,
    ) -> Result<Self, UnknownWord> {
        let battle = find("battle", battle, &Vec::from_iter(content.battles.keys().copied()), content)?;
        let (expected_party, expected_level) = &content.battles[&battle].expects;
        let roles = Vec::from_iter(content.tables.roles.iter().map(|(id, _)| id));
        let mut party =
            party.iter().map(|name| find("role", name, &roles, content)).collect::<Result<Vec<_>, _>>()?;

        let mut world = World::begin(content.clone(), Dice::default());
        if party.is_empty() {
            party.clone_from(expected_party);
        }
        if party.is_empty() {
            party.push(world.hero());
        }
        let level = level.unwrap_or(*expected_level).min(Stat::Level.cap());
        for &member in &party {
            let role = &mut world.state.tables.roles[member];
            let levels_short = level - role[Stat::Level];
            if levels_short > 0 {
                content.rules.level_up(role, levels_short, &mut world.state.dice);
            }
        }
        Ok(Self { world, battle, party })
    }

    pub fn run(&mut self, seed: u64) -> BattleReport {
        self.world.state.dice = Dice::new(seed);
        let mut fight = self.world.start_fight(self.battle, &self.party);
        fight.play_out(&*self.world.content.rules);
        BattleReport { outcome: fight.outcome, rounds: fight.round.max(1) }
    }
}

/// The id among `known` that a name or a number stands for.
fn find(what: &'static str, name: &str, known: &[Id], content: &GameData) -> Result<Id, UnknownWord> {
    let id = Id::parse(name.trim());
    if known.contains(&id) {
        return Ok(id);
    }
    let names = known.iter().filter_map(|id| content.names.get(id)).map(String::as_str);
    Err(UnknownWord::new(what, name, names))
}

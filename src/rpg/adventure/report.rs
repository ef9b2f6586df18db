//! A role-playing game's state as JSON, which `--state` prints.

use serde_json::{Value, json};

use super::Adventure;
use crate::game::state_hash;
use crate::rpg::battle::Fighter;
use crate::rpg::content::{Id, Stat};
use crate::rpg::scenes::Scene;
use crate::rpg::scenes::entries::Page;
use crate::rpg::world::World;

impl Adventure {
    pub(super) fn report(&self) -> Value {
        let World { content, state, .. } = &self.world;
        let party = Vec::from_iter(self.world.members().map(|(_, role)| role.name.chinese()));
        let bag = Vec::from_iter(state.bag.0.iter().map(|&(item, count)| (content.name_of(item), count)));
        let mut report = json!({
            "game": content.id,
            "tick": self.ticks,
            "screen": self.screen_name(),
            "hash": state_hash(&(state, &self.stack)),
            "busy": self.stack.is_busy(&self.world),
            "scene": (!self.world.is_outdoors()).then(|| content.name_of(state.place)),
            "cell": state.hero.cell,
            "text": null,
            "battle": self.current_battle().map(|battle| content.name_of(battle)),
            "party": party,
            "bag": bag,
            "battles_won": state.battles_won,
            "ending": null,
            "choices": null,
            "cursor": null,
            "fighters": self.fighters(),
        });
        match self.stack.top() {
            Scene::Dialog(dialog) => report["text"] = json!(dialog.page().chinese()),
            Scene::Finale(finale) => report["ending"] = content.name_of(finale.ending),
            Scene::Menu(menu) => {
                report["choices"] = menu.entries.iter().map(|entry| entry.label.chinese()).collect();
                report["cursor"] = json!(menu.cursor.index);
            }
            _ => {}
        }
        report
    }

    /// From the choice of a team on.
    fn current_battle(&self) -> Option<Id> {
        self.battle_being_prepared().or(self.stack.combat().map(|combat| combat.fight.battle))
    }

    fn fighters(&self) -> Vec<Value> {
        let Some(combat) = self.stack.combat() else { return Vec::new() };
        let describe = |Fighter { role, cell, .. }: &Fighter| json!({ "name": role.name.chinese(), "cell": cell, "hp": role[Stat::Hp] });
        combat.fight.living().map(|(_, fighter)| describe(fighter)).collect()
    }

    fn screen_name(&self) -> &'static str {
        match self.stack.top() {
            Scene::Title => "title",
            Scene::Naming(_) => "name",
            Scene::Explore(_) | Scene::Script(_) if self.world.is_outdoors() => "world",
            Scene::Explore(_) | Scene::Script(_) => "scene",
            Scene::Dialog(_) | Scene::AnyKey => "dialog",
            Scene::Combat(_) => "battle",
            Scene::Defeat => "defeat",
            Scene::Finale(_) => "ending",
            Scene::Menu(menu) => match menu.page {
                Page::Title | Page::OldSaves => "title",
                Page::Roll => "roll",
                Page::Defeat => "defeat",
                Page::Shop { .. } => "shop",
                Page::Team { .. } => "team",
                Page::Choice | Page::Confirm => "choice",
                Page::Orders | Page::BattleList => "battle",
                _ => "menu",
            },
        }
    }
}

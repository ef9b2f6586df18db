//! The battle's menus, which only yield orders.

use crate::rpg::battle::{BattleAction, BattleOption, Fight};
use crate::rpg::content::{ItemKind, Text, words};
use crate::rpg::scenes::entries::{Entry, MenuAction, Page, Topic, check_mark};
use crate::rpg::scenes::menu::sorted_items;
use crate::rpg::scenes::transition::NewScene;
use crate::rpg::world::World;

/// What the fighter whose turn it is may do.
pub fn orders(fight: &Fight, world: &World) -> NewScene {
    let mut entries = Vec::new();
    for line in world.content.rules.menu(fight) {
        entries.push(Entry::new(line.label, MenuAction::Order(line.option)).enabled_if(line.is_enabled));
    }
    entries.push(Entry::new(words("自動", "Auto"), MenuAction::Order(BattleOption::Auto)));
    let fast = Entry::new(words("加速", "Fast"), MenuAction::Order(BattleOption::Hurry));
    entries.push(fast.note(check_mark(world.state.fast_battles)));
    NewScene::FixedMenu { page: Page::Orders, title: Text::None, entries }
}

pub fn skills(fight: &Fight, world: &World) -> NewScene {
    let actor = fight.actor();
    let mut entries = Vec::new();
    for known in &actor.role.skills {
        let cost = world.content.rules.skill_cost(fight, known.skill);
        let note = match actor.cooldowns.get(&known.skill) {
            Some(&rounds) => words("候{}", "in {}").with(rounds),
            None => cost.mp.into(),
        };
        let entry =
            Entry::new(&fight.tables.skills[known.skill].name, order(BattleAction::Skill(known.skill)));
        entries
            .push(entry.note(note).enabled_if(cost.is_usable).about(Topic::Skill(known.skill, known.rank())));
    }
    NewScene::FixedMenu { page: Page::BattleList, title: words("武功", "Skills"), entries }
}

pub fn items(fight: &Fight, world: &World) -> NewScene {
    let mut entries = Vec::new();
    for stack in sorted_items(fight.inventory(), world) {
        if matches!(stack.item.purpose, ItemKind::Medicine | ItemKind::Thrown) {
            let entry = Entry::new(&stack.item.name, order(BattleAction::Item(stack.id)));
            entries.push(entry.note(stack.count).about(Topic::Item(stack.id)));
        }
    }
    NewScene::FixedMenu { page: Page::BattleList, title: words("物品", "Items"), entries }
}

pub fn fighters(fight: &Fight) -> NewScene {
    let mut entries = Vec::new();
    for (number, fighter) in fight.living() {
        entries.push(Entry::new(&fighter.role.name, MenuAction::None).about(Topic::Fighter(number)));
    }
    NewScene::FixedMenu { page: Page::BattleList, title: words("狀態", "Status"), entries }
}

fn order(action: BattleAction) -> MenuAction {
    MenuAction::Order(BattleOption::Do(action))
}

//! Carries out what a chosen entry does.

use crate::rpg::battle::Aid;
use crate::rpg::content::{Id, ItemKind, MALE, Stat, Text, words};
use crate::rpg::scenes::entries::{Entry, MenuAction, Page};
use crate::rpg::scenes::explore::Trigger;
use crate::rpg::scenes::transition::{Destination, NewScene, Reply, Transition};
use crate::rpg::script::Machine;
use crate::rpg::world::{Signal, World};

/// `page` is that of the entry's menu.
pub fn perform(action: MenuAction, page: &mut Page, world: &mut World) -> Transition {
    match action {
        MenuAction::None => Transition::Stay,
        MenuAction::Back => Transition::Pop(Reply::None),
        MenuAction::Open(page) => Transition::Push(NewScene::Menu(page)),
        MenuAction::Answer(answer) => Transition::Pop(Reply::Answer(answer)),
        MenuAction::Order(option) => Transition::Pop(Reply::Order(option)),

        MenuAction::ReturnToTitle => Transition::Reset(Destination::Title),
        MenuAction::NameHero => Transition::Replace(NewScene::Naming),
        MenuAction::RollHero => {
            world.name_and_roll_hero("");
            Transition::Stay
        }
        MenuAction::BeginGame => Transition::Reset(Destination::NewGame),
        MenuAction::Import(slot) => send(Signal::Import(slot), world),
        MenuAction::SwitchLanguage => send(Signal::SwitchLanguage, world),
        MenuAction::Quit => send(Signal::Quit, world),
        MenuAction::System => {
            world.signals.push(Signal::SystemMenu);
            // What is saved from there should not open on this menu.
            if matches!(page, Page::Main) { Transition::Pop(Reply::None) } else { Transition::Stay }
        }

        MenuAction::Treat { aid, healer, patient } => notice(treat(aid, healer, patient, world)),
        MenuAction::Offer { item, to } => offer(item, to, world),
        MenuAction::Give { item, to } => Transition::Replace(NewScene::Notice(world.use_item(item, to))),
        MenuAction::Present(item) => match Trigger::Item(item).fire_ahead(world) {
            Some(machine) => Transition::Unwind(NewScene::Script(machine)),
            None => notice(words("這裡用不上。", "It is of no use here.")),
        },
        MenuAction::RunScript(script) => {
            Transition::Unwind(NewScene::Script(Machine::new(script, None, None)))
        }

        MenuAction::Buy(ware) => {
            if let Page::Shop { shop, has_bought } = page {
                *has_bought |= world.buy(*shop, ware).is_some();
            }
            Transition::Stay
        }
        MenuAction::Pick(role) => {
            if let Page::Team { picked, .. } = page {
                toggle(role, picked);
            }
            Transition::Stay
        }
        MenuAction::Fight => match *page {
            Page::Team { battle, may_be_lost, ref picked } => {
                Transition::Replace(NewScene::Combat { battle, team: picked.clone(), may_be_lost })
            }
            _ => Transition::Stay,
        },
    }
}

fn send(signal: Signal, world: &mut World) -> Transition {
    world.signals.push(signal);
    Transition::Stay
}

fn notice(text: Text) -> Transition {
    Transition::Push(NewScene::Notice(text))
}

fn toggle(role: Id, picked: &mut Vec<Id>) {
    if picked.contains(&role) {
        picked.retain(|&other| other != role);
    } else {
        picked.push(role);
    }
}

/// Returns what to tell the player.
fn treat(aid: Aid, healer_id: Id, patient_id: Id, world: &mut World) -> Text {
    let mut healer = world.role(healer_id).clone();
    let mut patient = world.role(patient_id).clone();
    let other = if healer_id == patient_id { None } else { Some(&mut patient) };
    let Some(amount) = world.content.rules.treat(aid, &mut healer, other, &mut world.state.dice) else {
        return words("{}太累了。", "{} is too tired.").with(&healer.name);
    };

    let report = if aid == Aid::Heal {
        words("{} 恢復生命 {}", "{} regains {} HP")
    } else {
        words("{} 解毒 {}", "{} loses {} poison")
    };
    let report = report.with(&patient.name).with(amount.abs());
    // The healer goes last: of one who treats himself, that is the copy that has changed.
    *world.role_mut(patient_id) = patient;
    *world.role_mut(healer_id) = healer;
    report
}

fn offer(item: Id, to: Id, world: &mut World) -> Transition {
    let Some(question) = warning(item, to, world) else { return notice(world.use_item(item, to)) };
    let entries = vec![
        Entry::new(words("是", "Yes"), MenuAction::Give { item, to }),
        Entry::new(words("否", "No"), MenuAction::Back),
    ];
    Transition::Push(NewScene::FixedMenu { page: Page::Confirm, title: question, entries })
}

/// What to ask before an item is given, if anything.
fn warning(id: Id, to: Id, world: &World) -> Option<Text> {
    let item = &world.state.tables.items[id];
    if item.unmans && world.role(to)[Stat::Sex] == MALE {
        let question =
            words("修練此書必先揮劍自宮，仍要修練嗎？", "A man who studies this is a man no longer. Go on?");
        return Some(question);
    }
    if item.purpose != ItemKind::Book {
        return None;
    }
    let reader = world.role(world.displaced_user(id, to)?);
    Some(words("{}正在修練此書，要換人嗎？", "{} is studying it. Take it away?").with(&reader.name))
}

//! What choosing an entry does.

use serde::{Deserialize, Serialize};

use super::{Entry, Menu, Page};
use crate::rpg::battle::{Aid, BattleOption};
use crate::rpg::content::{Id, ItemKind, Stat, Text, words};
use crate::rpg::scenes::combat::Combat;
use crate::rpg::scenes::dialog::Dialog;
use crate::rpg::scenes::explore::trigger;
use crate::rpg::scenes::naming::Naming;
use crate::rpg::scenes::{Reply, Scene, Turn};
use crate::rpg::script::Machine;
use crate::rpg::world::{Signal, World};

#[derive(Clone, Serialize, Deserialize)]
pub enum Act {
    None,
    Back,
    Open(Page),
    Answer(usize),
    Order(BattleOption),

    Title,
    Name,
    Roll,
    Begin,
    Import(u8),
    Language,
    System,
    Quit,

    Treat {
        aid: Aid,
        giver: Id,
        patient: Id,
    },
    /// Asks first, if there is anything to ask, and then hands it over.
    Offer {
        item: Id,
        to: Id,
    },
    Hand {
        item: Id,
        to: Id,
    },
    /// Shows a story item to whoever is faced.
    Present(Id),
    Run(Id),
    Buy(usize),
    Pick(Id),
    Fight,
}

impl Act {
    pub(super) fn perform(self, page: &mut Page, world: &mut World) -> Turn {
        let tell = |text: Text, world: &World| Turn::Push(Dialog::notice(&text, world));
        match (self, page) {
            (Self::Back, _) => return Turn::Pop(Reply::None),
            (Self::Open(page), _) => return Turn::Push(Menu::open(page, world)),
            (Self::Answer(answer), _) => return Turn::Pop(Reply::Answer(answer)),
            (Self::Order(offer), _) => return Turn::Pop(Reply::Offer(offer)),
            (Self::Title, _) => return Turn::Reset(Scene::title(world)),
            (Self::Name, _) => return Turn::Replace(Naming::open()),
            (Self::Begin, _) => return Turn::Reset(Scene::new_game(world)),
            (Self::Roll, _) => _ = world.name_and_roll_hero(""),
            (Self::Import(slot), _) => world.signals.push(Signal::Import(slot)),
            (Self::Language, _) => world.signals.push(Signal::SwitchLanguage),
            (Self::Quit, _) => world.signals.push(Signal::Quit),
            (Self::System, page) => {
                world.signals.push(Signal::SystemMenu);
                // What is saved from there should not open on this menu.
                if matches!(page, Page::Main) {
                    return Turn::Pop(Reply::None);
                }
            }

            (Self::Treat { aid, giver, patient }, _) => {
                return tell(treat(aid, giver, patient, world), world);
            }
            (Self::Offer { item, to }, _) => {
                let Some(question) = misgiving(item, to, world) else {
                    return tell(world.use_item(item, to), world);
                };
                let answers = vec![
                    Entry::new(words("是", "Yes"), Self::Hand { item, to }),
                    Entry::new(words("否", "No"), Self::Back),
                ];
                return Turn::Push(Menu::fixed(Page::Confirm, question, answers));
            }
            (Self::Hand { item, to }, _) => {
                return Turn::Replace(Dialog::notice(&world.use_item(item, to), world));
            }
            (Self::Present(item), _) => {
                let faced = world.state.hero.cell + world.state.facing.step();
                return match trigger(faced, |event| event.on_item, Some(item), world) {
                    Some(script) => Turn::Unwind(Some(script)),
                    None => tell(words("這裡用不上。", "It is of no use here."), world),
                };
            }
            (Self::Run(script), _) => {
                return Turn::Unwind(Some(Scene::Script(Machine::new(script, None, None))));
            }
            (Self::Buy(number), Page::Shop { shop, bought }) => *bought |= world.buy(*shop, number).is_some(),
            (Self::Pick(role), Page::Team { picked, .. }) => match picked.contains(&role) {
                true => picked.retain(|&other| other != role),
                false => picked.push(role),
            },
            (Self::Fight, Page::Team { battle, lenient, picked }) => {
                return Turn::Replace(Combat::open(*battle, picked, *lenient, world));
            }
            _ => {}
        }
        Turn::Stay
    }
}

fn treat(aid: Aid, giver: Id, patient: Id, world: &mut World) -> Text {
    let [mut healer, mut sufferer] = [giver, patient].map(|id| world.role(id).clone());
    let other = (giver != patient).then_some(&mut sufferer);
    let Some(amount) = world.content.rules.treat(aid, &mut healer, other, &mut world.state.dice) else {
        return words("{}太累了。", "{} is too tired.").with(&healer.name);
    };
    let news = if aid == Aid::Heal {
        words("{} 恢復生命 {}", "{} regains {} HP")
    } else {
        words("{} 解毒 {}", "{} loses {} poison")
    };
    let news = news.with(&sufferer.name).with(amount.abs());
    *world.role_mut(patient) = sufferer;
    *world.role_mut(giver) = healer;
    news
}

fn misgiving(id: Id, to: Id, world: &World) -> Option<Text> {
    let item = &world.state.tables.items[id];
    if item.unmans && world.role(to)[Stat::Sex] == 0 {
        return Some(words(
            "修練此書必先揮劍自宮，仍要修練嗎？",
            "A man who studies this is a man no longer. Go on?",
        ));
    }
    let reader = world.displaced_user(id, to).filter(|_| item.purpose == ItemKind::Book)?;
    Some(
        words("{}正在修練此書，要換人嗎？", "{} is studying it. Take it away?")
            .with(&world.role(reader).name),
    )
}

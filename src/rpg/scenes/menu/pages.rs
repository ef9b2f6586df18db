//! What each menu lists.

use serde::{Deserialize, Serialize};

use super::{Act, Entry, Topic};
use crate::rpg::battle::Aid;
use crate::rpg::content::{Id, Item, ItemKind, Quest, Role, Stat, Team, Text, words};
use crate::rpg::world::World;
use crate::text;

/// Why a member of the party is being picked.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Errand {
    Status,
    Giver(Aid),
    Patient(Aid, Id),
    Hand(Id),
    Dismiss,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub enum Page {
    Title,
    OldSaves,
    Roll,
    Defeat,
    #[default]
    Main,
    Members(Errand),
    Items,
    Journal,
    Shop {
        shop: Id,
        bought: bool,
    },
    Team {
        battle: Id,
        lenient: bool,
        picked: Vec<Id>,
    },
    /// These four are given their entries.
    Choice,
    Confirm,
    Orders,
    Particulars,
}

impl Page {
    pub(super) fn list(&self, tab: i32, search: &str, world: &World) -> Option<(Text, Vec<Entry>)> {
        let line = |chinese, english, act| Entry::new(words(chinese, english), act);
        let load = || line("載入進度", "Load", Act::System);
        Some(match self {
            Self::Title => {
                let mut entries = vec![line("新的故事", "New game", Act::Name), load()];
                entries.extend(
                    (!world.content.old_saves.is_empty())
                        .then(|| line("DOS 進度", "DOS saves", Act::Open(Self::OldSaves))),
                );
                entries.extend([line("English", "中文", Act::Language), line("離開", "Quit", Act::Quit)]);
                (Text::None, entries)
            }
            Self::OldSaves => {
                let slot = |&slot: &u8| {
                    Entry::new(words("進度 {}", "Slot {}").with(i32::from(slot)), Act::Import(slot))
                };
                (Text::None, world.content.old_saves.iter().map(slot).collect())
            }
            Self::Roll => {
                let entries = [line("就這樣", "Keep", Act::Begin), line("再擲一次", "Roll again", Act::Roll)];
                (words("根骨", "Gifts"), entries.map(|entry| entry.about(Topic::Role(world.hero()))).into())
            }
            Self::Defeat => (Text::None, vec![load(), line("回到開頭", "Title", Act::Title)]),
            Self::Main => (Text::None, main(world)),
            Self::Members(errand) => members(*errand, world),
            Self::Items => items(tab, search, world),
            Self::Journal => (words("札記", "Journal"), journal(world)),
            Self::Shop { shop, .. } => wares(*shop, world),
            Self::Team { battle, picked, .. } => {
                (words("誰出戰？", "Who fights?"), team(*battle, picked, world))
            }
            Self::Choice | Self::Confirm | Self::Orders | Self::Particulars => return None,
        })
    }
}

fn main(world: &World) -> Vec<Entry> {
    let (content, mut entries) = (&world.content, Vec::new());
    let open = |chinese, english, page| Entry::new(words(chinese, english), Act::Open(page));
    entries.extend((!content.journal.is_empty()).then(|| open("札記", "Journal", Page::Journal)));
    entries
        .extend([open("物品", "Items", Page::Items), open("狀態", "Status", Page::Members(Errand::Status))]);
    for aid in
        [Aid::Heal, Aid::Cure].into_iter().filter(|aid| content.rules.abilities().contains(&aid.ability()))
    {
        entries.push(Entry::new(aid.ability().name(), Act::Open(Page::Members(Errand::Giver(aid)))));
    }
    if world.is_outdoors() && !content.leave_scripts.is_empty() {
        entries.push(
            open("離隊", "Dismiss", Page::Members(Errand::Dismiss)).only_if(world.state.party.len() > 1),
        );
    }
    entries.push(Entry::new(words("系統", "System"), Act::System));
    entries
}

fn members(errand: Errand, world: &World) -> (Text, Vec<Entry>) {
    let entry = |(id, role): (Id, &Role)| {
        let line = |act| Entry::new(&role.name, act).about(Topic::Role(id));
        match errand {
            Errand::Status => line(Act::None),
            Errand::Giver(aid) => {
                let can = world
                    .content
                    .rules
                    .treat(aid, &mut role.clone(), None, &mut world.state.dice.clone())
                    .is_some();
                line(Act::Open(Page::Members(Errand::Patient(aid, id))))
                    .note(role[aid.ability()])
                    .only_if(can)
            }
            Errand::Patient(aid, giver) => line(Act::Treat { aid, giver, patient: id }),
            Errand::Hand(item) => {
                let note = if world.users(item).any(|user| user == id) { "●" } else { "" };
                let held = &world.state.tables.items[item];
                line(Act::Offer { item, to: id })
                    .note(note)
                    .only_if(held.purpose == ItemKind::Medicine || held.suits(id, role))
            }
            Errand::Dismiss => {
                let farewell = world.content.leave_scripts.get(&id).filter(|_| id != world.hero());
                line(farewell.map_or(Act::None, |&script| Act::Run(script))).only_if(farewell.is_some())
            }
        }
    };
    let title = match errand {
        Errand::Status => words("狀態", "Status"),
        Errand::Giver(_) => words("誰動手？", "By whom?"),
        Errand::Patient(..) | Errand::Hand(_) => words("給誰？", "For whom?"),
        Errand::Dismiss => words("誰離隊？", "Who leaves?"),
    };
    (title, world.members().map(entry).collect())
}

/// Some of the bag, in the order of its names' sounds.
pub fn sorted_items<'a>(slots: &[(Id, i32)], world: &'a World) -> Vec<(Id, i32, &'a Item)> {
    let mut items =
        Vec::from_iter(slots.iter().map(|&(id, count)| (id, count, &world.state.tables.items[id])));
    items.sort_by_cached_key(|entry| text::spelling(entry.2.name.chinese()));
    items
}

fn items(tab: i32, search: &str, world: &World) -> (Text, Vec<Entry>) {
    use ItemKind::*;
    let tabs: [(_, _, &[_]); 6] = [
        ("全部", "All", &[Story, Weapon, Armour, Book, Medicine, Thrown]),
        ("藥品", "Medicine", &[Medicine]),
        ("裝備", "Equipment", &[Weapon, Armour]),
        ("秘笈", "Books", &[Book]),
        ("暗器", "Thrown", &[Thrown]),
        ("劇情", "Story", &[Story]),
    ];
    let (chinese, english, purposes) = tabs[tab.rem_euclid(6) as usize];
    let is_wanted = |item: &Item| {
        purposes.contains(&item.purpose)
            && [item.name.chinese(), item.name.english()].iter().any(|name| text::matches(name, search))
    };
    let listed = sorted_items(&world.state.bag.0, world).into_iter().filter(|entry| is_wanted(entry.2));
    let entries = listed.map(|(id, count, item)| {
        let act =
            if item.purpose == Story { Act::Present(id) } else { Act::Open(Page::Members(Errand::Hand(id))) };
        let note = format!("{}{count}", if world.users(id).next().is_some() { "●" } else { "" });
        Entry::new(&item.name, act).note(note).about(Topic::Item(id)).only_if(item.purpose != Thrown)
    });
    (if search.is_empty() { words(chinese, english) } else { format!("{search}_").into() }, entries.collect())
}

/// What is left to do comes first.
fn journal(world: &World) -> Vec<Entry> {
    let is_set = |flag| world.state.flags.contains(&flag);
    let mut quests =
        Vec::from_iter(world.content.journal.iter().filter(|quest| quest.from.is_none_or(is_set)));
    quests.sort_by_key(|quest| is_set(quest.until));
    let entry = |quest: &Quest| {
        let entry = Entry::new(&quest.title, Act::None).about(Topic::Text(quest.hint.clone()));
        if is_set(quest.until) { entry.note("✓").only_if(false) } else { entry }
    };
    quests.into_iter().map(entry).collect()
}

fn wares(shop: Id, world: &World) -> (Text, Vec<Entry>) {
    let (tables, money) = (&world.state.tables, world.state.bag.count(world.content.money));
    let stocked = tables.shops[shop]
        .wares
        .iter()
        .enumerate()
        .filter(|entry| entry.1.stock.is_none_or(|stock| stock > 0));
    let entries = stocked.map(|(number, ware)| {
        Entry::new(&tables.items[ware.item].name, Act::Buy(number))
            .note(ware.price)
            .about(Topic::Item(ware.item))
            .only_if(ware.price <= money)
    });
    (Text::from("{} {}").with(&tables.items[world.content.money].name).with(money), entries.collect())
}

fn team(battle: Id, picked: &[Id], world: &World) -> Vec<Entry> {
    let must = |id| matches!(world.content.battles.get(&battle).map(|battle| &battle.team), Some(Team::Chosen(musts)) if musts.contains(&id));
    let begin = Entry::new(words("開打", "Fight"), Act::Fight)
        .about(Topic::Role(world.hero()))
        .only_if(!picked.is_empty());
    let members = world.members().map(|(id, role)| {
        let mark = if picked.contains(&id) { "●" } else { "○" };
        Entry::new(&role.name, Act::Pick(id))
            .note(mark)
            .about(Topic::Role(id))
            .only_if(!must(id) && role[Stat::MaxHp] > 0)
    });
    [begin].into_iter().chain(members).collect()
}

//! What each menu lists.

use crate::rpg::battle::Aid;
use crate::rpg::content::{Id, Item, ItemKind, Quest, Role, Stat, Team, Text, words};
use crate::rpg::scenes::entries::{Entry, MemberPurpose, MenuAction, Page, Topic, check_mark};
use crate::rpg::world::World;
use crate::text;

/// Marks an item that someone has equipped or is studying.
const IN_USE: &str = "●";

pub struct Listing {
    pub title: Text,
    pub entries: Vec<Entry>,
}

impl Listing {
    fn untitled(entries: Vec<Entry>) -> Self {
        Self { title: Text::None, entries }
    }
}

/// `None` for a page that is given its entries.
pub fn list(page: &Page, tab: i32, search: &str, world: &World) -> Option<Listing> {
    Some(match page {
        Page::Title => title(world),
        Page::OldSaves => old_saves(world),
        Page::Roll => roll(world),
        Page::Defeat => defeat(),
        Page::Main => main(world),
        Page::Members(purpose) => members(*purpose, world),
        Page::Items => items(tab, search, world),
        Page::Journal => journal(world),
        Page::Shop { shop, .. } => wares(*shop, world),
        Page::Team { battle, picked, .. } => team(*battle, picked, world),
        Page::Choice | Page::Confirm | Page::Orders | Page::BattleList => return None,
    })
}

fn opening(label: Text, page: Page) -> Entry {
    Entry::new(label, MenuAction::Open(page))
}

/// Loading is done in the engine's own menu.
fn load() -> Entry {
    Entry::new(words("載入進度", "Load"), MenuAction::System)
}

fn title(world: &World) -> Listing {
    let mut entries = vec![Entry::new(words("新的故事", "New game"), MenuAction::NameHero), load()];
    if !world.content.old_saves.is_empty() {
        entries.push(opening(words("DOS 進度", "DOS saves"), Page::OldSaves));
    }
    // Each language names the other.
    entries.push(Entry::new(words("English", "中文"), MenuAction::SwitchLanguage));
    entries.push(Entry::new(words("離開", "Quit"), MenuAction::Quit));
    Listing::untitled(entries)
}

fn old_saves(world: &World) -> Listing {
    let mut entries = Vec::new();
    for &slot in &world.content.old_saves {
        entries.push(Entry::new(words("進度 {}", "Slot {}").with(i32::from(slot)), MenuAction::Import(slot)));
    }
    Listing::untitled(entries)
}

fn roll(world: &World) -> Listing {
    let entries = vec![
        Entry::new(words("就這樣", "Keep"), MenuAction::BeginGame).about(Topic::Role(world.hero())),
        Entry::new(words("再擲一次", "Roll again"), MenuAction::RollHero).about(Topic::Role(world.hero())),
    ];
    Listing { title: words("根骨", "Gifts"), entries }
}

fn defeat() -> Listing {
    Listing::untitled(vec![load(), Entry::new(words("回到開頭", "Title"), MenuAction::ReturnToTitle)])
}

fn main(world: &World) -> Listing {
    let content = &world.content;
    let mut entries = Vec::new();
    if !content.journal.is_empty() {
        entries.push(opening(words("札記", "Journal"), Page::Journal));
    }
    entries.push(opening(words("物品", "Items"), Page::Items));
    entries.push(opening(words("狀態", "Status"), Page::Members(MemberPurpose::Status)));
    for aid in [Aid::Heal, Aid::Cure] {
        if content.rules.abilities().contains(&aid.ability()) {
            entries.push(opening(aid.ability().name(), Page::Members(MemberPurpose::Healer(aid))));
        }
    }
    if world.is_outdoors() && !content.leave_scripts.is_empty() {
        let dismiss = opening(words("離隊", "Dismiss"), Page::Members(MemberPurpose::Dismiss));
        entries.push(dismiss.enabled_if(world.state.party.len() > 1));
    }
    entries.push(Entry::new(words("系統", "System"), MenuAction::System));
    Listing::untitled(entries)
}

fn members(purpose: MemberPurpose, world: &World) -> Listing {
    let title = match purpose {
        MemberPurpose::Status => words("狀態", "Status"),
        MemberPurpose::Healer(_) => words("誰動手？", "By whom?"),
        MemberPurpose::Patient(..) | MemberPurpose::Recipient(_) => words("給誰？", "For whom?"),
        MemberPurpose::Dismiss => words("誰離隊？", "Who leaves?"),
    };
    let entries = world.members().map(|(id, role)| member(id, role, purpose, world).about(Topic::Role(id)));
    Listing { title, entries: entries.collect() }
}

fn member(id: Id, role: &Role, purpose: MemberPurpose, world: &World) -> Entry {
    match purpose {
        MemberPurpose::Status => Entry::new(&role.name, MenuAction::None),
        MemberPurpose::Healer(aid) => {
            // It is tried on copies, to learn whether he is able to.
            let trial =
                world.content.rules.treat(aid, &mut role.clone(), None, &mut world.state.dice.clone());
            let entry = opening(role.name.clone(), Page::Members(MemberPurpose::Patient(aid, id)));
            entry.note(role[aid.ability()]).enabled_if(trial.is_some())
        }
        MemberPurpose::Patient(aid, healer) => {
            Entry::new(&role.name, MenuAction::Treat { aid, healer, patient: id })
        }
        MemberPurpose::Recipient(item_id) => {
            let item = &world.state.tables.items[item_id];
            let is_user = world.users(item_id).any(|user| user == id);
            Entry::new(&role.name, MenuAction::Offer { item: item_id, to: id })
                .note(if is_user { IN_USE } else { "" })
                .enabled_if(item.purpose == ItemKind::Medicine || role.qualifies_for(item, id))
        }
        MemberPurpose::Dismiss => match world.content.leave_scripts.get(&id) {
            Some(&script) if id != world.hero() => Entry::new(&role.name, MenuAction::RunScript(script)),
            _ => Entry::new(&role.name, MenuAction::None).enabled_if(false),
        },
    }
}

/// Some number of one item.
pub struct ItemStack<'a> {
    pub id: Id,
    pub count: i32,
    pub item: &'a Item,
}

/// Items and their counts, in the order of their names' pinyin.
pub fn sorted_items<'a>(slots: &[(Id, i32)], world: &'a World) -> Vec<ItemStack<'a>> {
    let items = &world.state.tables.items;
    let mut stacks =
        Vec::from_iter(slots.iter().map(|&(id, count)| ItemStack { id, count, item: &items[id] }));
    stacks.sort_by_cached_key(|stack| text::spelling(stack.item.name.chinese()));
    stacks
}

struct BagTab {
    chinese: &'static str,
    english: &'static str,
    kinds: &'static [ItemKind],
}

const BAG_TABS: [BagTab; 6] = {
    use ItemKind::{Armour, Book, Medicine, Story, Thrown, Weapon};
    [
        BagTab { chinese: "全部", english: "All", kinds: &[Story, Weapon, Armour, Book, Medicine, Thrown] },
        BagTab { chinese: "藥品", english: "Medicine", kinds: &[Medicine] },
        BagTab { chinese: "裝備", english: "Equipment", kinds: &[Weapon, Armour] },
        BagTab { chinese: "秘笈", english: "Books", kinds: &[Book] },
        BagTab { chinese: "暗器", english: "Thrown", kinds: &[Thrown] },
        BagTab { chinese: "劇情", english: "Story", kinds: &[Story] },
    ]
};

fn items(tab: i32, search: &str, world: &World) -> Listing {
    let tab = &BAG_TABS[tab.rem_euclid(BAG_TABS.len() as i32) as usize];
    let mut entries = Vec::new();
    for ItemStack { id, count, item } in sorted_items(&world.state.bag.0, world) {
        let is_found =
            text::matches(item.name.chinese(), search) || text::matches(item.name.english(), search);
        if !is_found || !tab.kinds.contains(&item.purpose) {
            continue;
        }
        let action = match item.purpose {
            ItemKind::Story => MenuAction::Present(id),
            _ => MenuAction::Open(Page::Members(MemberPurpose::Recipient(id))),
        };
        let mark = if world.users(id).next().is_some() { IN_USE } else { "" };
        let entry = Entry::new(&item.name, action).note(format!("{mark}{count}")).about(Topic::Item(id));
        entries.push(entry.enabled_if(item.purpose != ItemKind::Thrown));
    }
    let title = if search.is_empty() { words(tab.chinese, tab.english) } else { format!("{search}_").into() };
    Listing { title, entries }
}

/// What is left to do comes first.
fn journal(world: &World) -> Listing {
    let flags = &world.state.flags;
    let has_begun = |quest: &&Quest| quest.from.is_none_or(|flag| flags.contains(&flag));
    let mut quests = Vec::from_iter(world.content.journal.iter().filter(has_begun));
    quests.sort_by_key(|quest| flags.contains(&quest.until));

    let mut entries = Vec::new();
    for quest in quests {
        let entry = Entry::new(&quest.title, MenuAction::None).about(Topic::Text(quest.hint.clone()));
        let is_done = flags.contains(&quest.until);
        entries.push(if is_done { entry.note("✓").enabled_if(false) } else { entry });
    }
    Listing { title: words("札記", "Journal"), entries }
}

fn wares(shop: Id, world: &World) -> Listing {
    let tables = &world.state.tables;
    let money = world.state.bag.count(world.content.money);
    let mut entries = Vec::new();
    for (number, ware) in tables.shops[shop].wares.iter().enumerate() {
        if ware.stock.is_none_or(|stock| stock > 0) {
            let entry = Entry::new(&tables.items[ware.item].name, MenuAction::Buy(number));
            entries
                .push(entry.note(ware.price).about(Topic::Item(ware.item)).enabled_if(ware.price <= money));
        }
    }
    Listing { title: purse(world), entries }
}

/// The money's name, and how much the party has.
pub fn purse(world: &World) -> Text {
    let money = world.content.money;
    Text::from("{} {}").with(&world.state.tables.items[money].name).with(world.state.bag.count(money))
}

fn team(battle: Id, picked: &[Id], world: &World) -> Listing {
    let required: &[Id] = match world.content.battles.get(&battle).map(|setup| &setup.team) {
        Some(Team::Chosen(required)) => required,
        _ => &[],
    };
    let fight = Entry::new(words("開打", "Fight"), MenuAction::Fight).about(Topic::Role(world.hero()));
    let mut entries = vec![fight.enabled_if(!picked.is_empty())];
    for (id, role) in world.members() {
        let entry = Entry::new(&role.name, MenuAction::Pick(id)).note(check_mark(picked.contains(&id)));
        entries
            .push(entry.about(Topic::Role(id)).enabled_if(!required.contains(&id) && role[Stat::MaxHp] > 0));
    }
    Listing { title: words("誰出戰？", "Who fights?"), entries }
}

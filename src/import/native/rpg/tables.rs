//! The files in `tables/`: roles, items, skills, shops, battles, endings, effects and quests.

use super::art::Sheets;
use super::layout::MANIFEST;
use super::linker::{Kind, Linker, id_of, in_place_of};
use super::mistakes::Mistake;
use super::schema::{self, Manifest, Name, Named};
use crate::draw::{Emitter, ParticlePool};
use crate::rpg::content::{
    Battle, Effect, Ending, Figure, Flourish, Id, Item, KnownSkill, Pic, Quest, Role, Shape, Shop, Skill,
    Slide, Stat, Stats, Strip, Swing, Ware,
};
use crate::rpg::world::{GameData, World};

const DEFAULT_STEPS: i32 = 3;
/// A figure's sheets have as many frames for each facing.
const FACINGS: i32 = 4;
/// A skill has its numbers for each rank. In this format they are all the same.
const RANKS: usize = 10;

pub fn declare_names(table: &schema::Tables, linker: &mut Linker) {
    declare_each(Kind::Role, &table.role, linker);
    declare_each(Kind::Item, &table.item, linker);
    declare_each(Kind::Skill, &table.skill, linker);
    declare_each(Kind::Shop, &table.shop, linker);
    declare_each(Kind::Battle, &table.battle, linker);
    declare_each(Kind::Ending, &table.ending, linker);
    declare_each(Kind::Effect, &table.effect, linker);
    declare_each(Kind::Flourish, &table.flourish, linker);
}

fn declare_each<T>(kind: Kind, entries: &Named<T>, linker: &mut Linker) {
    for name in entries.keys() {
        linker.declare(kind, name);
    }
}

/// Every name must have been declared, and the places read.
pub fn define(
    table: schema::Tables,
    manifest: &Manifest,
    sheets: &Sheets,
    content: &mut GameData,
    linker: &mut Linker,
) {
    for (name, entry) in table.role {
        let figure = figure(entry.figure.as_ref().unwrap_or(&name), sheets, linker);
        content.tables.roles.define(id_of(&name), role(&name, entry, &figure, sheets, linker));
        content.figures.insert(figure.stance.sheet, figure);
    }
    for (name, entry) in table.item {
        content.tables.items.define(id_of(&name), item(&name, entry, manifest, linker));
    }
    for (name, entry) in table.skill {
        content.tables.skills.define(id_of(&name), skill(&name, entry, linker));
    }
    for (name, prices) in table.shop {
        content.tables.shops.define(id_of(&name), shop(prices, linker));
    }
    for (name, entry) in table.battle {
        content.battles.insert(id_of(&name), battle(entry, linker));
    }
    for (name, entry) in table.ending {
        content.endings.insert(id_of(&name), ending(entry, linker));
    }
    for (name, effect) in table.flourish {
        content.flourishes.insert(id_of(&name), flourish(&name, &effect, sheets, linker));
    }
    for (name, parts) in table.effect {
        check_parts(&name, &parts, sheets, linker);
        content.effects.insert(id_of(&name), parts);
    }
    for schema::Quest { title, hint, from, until } in table.quest {
        let from = from.map(|flag| linker.flag(&flag));
        content.journal.push(Quest { title, hint, from, until: linker.flag(&until) });
    }
}

pub fn check_parts(effect: &Name, parts: &[Effect], sheets: &Sheets, linker: &mut Linker) {
    check_pictures(effect, parts, sheets, linker);
    let room = ParticlePool::DEFAULT_CAPACITY;
    for count in parts.iter().map(Effect::count).filter(|&count| count > room) {
        linker.remark(
            effect,
            format!("a part has {count} particles at once, and there is room for only {room}"),
        );
    }
    for key in parts.iter().flat_map(Effect::backward_ranges) {
        linker.remark(effect, format!("`{key}` has its greater value first, so only that is used"));
    }
}

/// Sees that the pictures of an effect's parts are there, and not too long.
fn check_pictures(effect: &Name, parts: &[Effect], sheets: &Sheets, linker: &mut Linker) {
    for picture in parts.iter().filter_map(Effect::picture_name) {
        let frames = sheets.capacity(linker.id(Kind::Picture, &in_place_of(effect, picture)));
        let limit = Emitter::MAX_FRAMES;
        if frames as usize > limit {
            linker.mistake(effect, Mistake::TooManyFrames { picture: picture.into(), frames, limit });
        }
    }
}

/// A figure is the sheets of one name in `figures/` and, if they are there, in `attacks/` and `portraits/`.
fn figure(name: &Name, sheets: &Sheets, linker: &mut Linker) -> Figure {
    let stance = linker.picture("figures", name);
    let name = name.get_ref().to_lowercase();
    let attacks = Id::of(&format!("attacks/{name}"));
    let portrait = format!("portraits/{name}");
    Figure {
        portrait: linker.has(Kind::Picture, &portrait).then(|| Pic { sheet: Id::of(&portrait), frame: 0 }),
        stance: Strip { sheet: stance, first: 0, len: sheets.capacity(stance) / FACINGS },
        swings: (sheets.capacity(attacks) >= FACINGS).then_some(attacks),
    }
}

fn role(name: &Name, entry: schema::Role, figure: &Figure, sheets: &Sheets, linker: &mut Linker) -> Role {
    if entry.skills.len() > Role::MAX_SKILLS {
        linker.mistake(name, Mistake::TooManySkills);
    }
    let skills =
        entry.skills.iter().map(|skill| KnownSkill { skill: linker.id(Kind::Skill, skill), mastery: 0 });
    let mut role = Role {
        name: entry.name,
        figure: figure.stance.sheet,
        stats: with_defaults(entry.stats),
        skills: skills.collect(),
        ..Role::default()
    };
    let frames = figure.swings.map_or(0, |attacks| sheets.capacity(attacks) / FACINGS);
    role.swings[0] = Swing { frames, effect_at: frames / 2, sound_at: frames / 3 };
    role.restore();
    role
}

/// An author need state only `hp` and `mp`, and not their maximums too.
fn with_defaults(mut stats: Stats) -> Stats {
    stats[Stat::MaxHp] = stats[Stat::MaxHp].max(stats[Stat::Hp]).max(1);
    stats[Stat::MaxMp] = stats[Stat::MaxMp].max(stats[Stat::Mp]);
    stats[Stat::Level] = stats[Stat::Level].max(1);
    stats[Stat::Range] = stats[Stat::Range].max(1);
    if stats[Stat::Steps] == 0 {
        stats[Stat::Steps] = DEFAULT_STEPS;
    }
    stats
}

fn item(name: &Name, entry: schema::Item, manifest: &Manifest, linker: &mut Linker) -> Item {
    if entry.icon.is_some() && manifest.icons.is_none() {
        linker.remark(name, format!("its `icon` is not shown, since {MANIFEST} names no `icons`"));
    }
    let icon = entry.icon.zip(manifest.icons.as_ref());
    Item {
        name: entry.name,
        about: entry.about,
        icon: icon.map(|(frame, sheet)| Pic { sheet: id_of(sheet), frame: frame.into() }),
        purpose: entry.kind,
        adds: entry.adds,
        needs: entry.needs,
        only_for: linker.optional_id(Kind::Role, &entry.only_for),
        teaches: linker.optional_id(Kind::Skill, &entry.teaches),
        flourish: linker.optional_id(Kind::Flourish, &entry.flourish),
        ..Item::default()
    }
}

fn skill(name: &Name, entry: schema::Skill, linker: &mut Linker) -> Skill {
    let is_square = entry.shape == Shape::Square;
    if !is_square && entry.radius.is_some_and(|radius| radius > 0) {
        linker.remark(name, "its `radius` counts only with `shape = \"square\"`");
    }
    let radius = if is_square { entry.radius.unwrap_or(1) } else { 0 };
    Skill {
        flourish: linker.optional_id(Kind::Flourish, &entry.flourish),
        name: entry.name,
        about: entry.about,
        harm: entry.kind,
        shape: entry.shape,
        cost: entry.cost.into(),
        cooldown: entry.cooldown.into(),
        poison: entry.poison.into(),
        power: [entry.power.into(); RANKS],
        reach: [entry.reach.unwrap_or(1).into(); RANKS],
        radius: [radius.into(); RANKS],
        ..Skill::default()
    }
}

/// Its wares are in the order in which they were written.
fn shop(prices: Named<u16>, linker: &mut Linker) -> Shop {
    let mut prices = Vec::from_iter(prices);
    prices.sort_by_key(|(item, _)| item.span().start);
    let wares = prices.into_iter().map(|(item, price)| Ware {
        item: linker.id(Kind::Item, &item),
        price: price.into(),
        stock: None,
    });
    Shop { wares: wares.collect() }
}

/// The party stands on the field's marks 1, 2, 3 and so on.
fn battle(entry: schema::Battle, linker: &mut Linker) -> Battle {
    let field = linker.id(Kind::Place, &entry.field);
    // The first of those marks must be there.
    linker.mark(field, &in_place_of(&entry.field, "1"));
    let post = |number: usize| Some(linker.marks.get(&field)?.get(&number.to_string())?.centre());
    let posts = (1..=World::MAX_PARTY).map_while(post).collect();

    let mut enemies = Vec::new();
    for (mark, role) in &entry.enemies {
        enemies.push((linker.id(Kind::Role, role), linker.mark(field, mark).centre()));
    }
    let music = linker.optional_id(Kind::Music, &entry.music);
    let expected_party = entry.party.iter().map(|role| linker.id(Kind::Role, role)).collect();
    Battle {
        name: entry.name,
        field,
        posts,
        enemies,
        music,
        expects: (expected_party, entry.level.into()),
        experience: entry.experience.into(),
        can_flee: entry.flee.unwrap_or(true),
        ..Battle::default()
    }
}

fn ending(entry: schema::Ending, linker: &mut Linker) -> Ending {
    let pic = linker.optional_id(Kind::Picture, &entry.picture).map(|sheet| Pic { sheet, frame: 0 });
    Ending {
        slides: entry.pages.into_iter().map(|text| Slide { pic, text, ticks: None }).collect(),
        music: linker.optional_id(Kind::Music, &entry.music),
        palette: None,
    }
}

/// It shows the sheet of its own name in `effects/`, and plays the sound of that name if there is one.
fn flourish(name: &Name, effect: &Name, sheets: &Sheets, linker: &mut Linker) -> Flourish {
    let sheet = linker.picture("effects", name);
    Flourish {
        frames: Strip { sheet, first: 0, len: sheets.capacity(sheet) },
        sound: linker.has(Kind::Sound, name.get_ref()).then(|| id_of(name)),
        effect: Some(linker.id(Kind::Effect, effect)),
    }
}

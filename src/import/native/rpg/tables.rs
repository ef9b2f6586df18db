//! Reads a whole game: first every name, and then everything that refers to one.

use std::collections::HashSet;

use glam::ivec2;
use toml::Spanned;

use super::art::Sheets as Pictures;
use super::layout::{MANIFEST, RULES};
use super::linker::Linker;
use super::maps::Legend;
use super::schema::{self, Manifest, Name};
use super::{places, script};
use crate::base::BoxError;
use crate::base::Palette;
use crate::formats::map::Cycle;
use crate::formats::palette;
use crate::import::assets::best_file;
use crate::import::assets::formats::PALETTE_FORMATS;
use crate::rpg::Iso;
use crate::rpg::battle::{SharedFormula, Simple};
use crate::rpg::content::{
    Bag, Battle, Ending, Figure, Flourish, GameStyle, Id, Item, KnownSkill, Pic, Quest, Role, Shape, Shop,
    Skill, Slide, Stat, Strip, Swing, Ware,
};
use crate::rpg::standoffs;
use crate::rpg::world::{CellMotion, GameData, GameState, World};
use crate::vfs::Vfs;

const FORMAT: u32 = 1;
const DEFAULT_STEPS: i32 = 3;

/// Also returns remarks on what is missing but not needed.
pub fn read(
    files: &Vfs,
    pictures: &Pictures,
    formula: SharedFormula,
    remarks: &mut Vec<String>,
) -> Result<GameData, BoxError> {
    let linker = &mut Linker::new(files);
    let manifest = linker.parse::<Manifest>(MANIFEST);
    let tuning = files
        .contains(RULES)
        .then(|| linker.parse(RULES))
        .flatten()
        .map(|parsed| parsed.1)
        .unwrap_or_default();
    let tables = Vec::from_iter(
        linker.paths("tables", ".TOML").iter().filter_map(|path| linker.parse::<schema::Tables>(path)),
    );
    let places = Vec::from_iter(
        linker.paths("places", ".TOML").iter().filter_map(|path| linker.parse::<schema::Place>(path)),
    );
    let scripts = Vec::from_iter(linker.paths("scripts", ".TXT").iter().filter_map(|path| linker.open(path)));
    linker.check()?;
    let (manifest_file, manifest) = manifest.ok_or("the manifest was not read")?;

    pictures.names().for_each(|name| _ = linker.provide("picture", name));
    crate::import::assets::names::stems_in(files, "sounds")
        .for_each(|name| _ = linker.provide("sound", &name));
    crate::import::assets::names::stems_in(files, "music")
        .for_each(|name| _ = linker.provide("music", &name));
    for (file, table) in &tables {
        linker.file = file.clone();
        declare(table, linker);
    }
    let scripts = Vec::from_iter(scripts.into_iter().flat_map(|file| script::split(file, linker)));

    linker.file = manifest_file.clone();
    let mut content = GameData {
        id: manifest.id.get_ref().clone(),
        rules: Box::new(Simple { tuning, formula }),
        ..GameData::default()
    };
    content.style = style(&manifest, pictures, linker);
    let mut legend = Legend::new(&manifest.fringes, pictures, linker);
    let mut tiles = HashSet::new();
    for (file, table) in &tables {
        linker.file = file.clone();
        for name in table.tile.keys().filter(|name| !tiles.insert((files.layer(&file.path), name.get_ref())))
        {
            linker.remark(name, &format!("this replaces the tile `{}` of another table", name.get_ref()));
        }
        legend.extend(&table.tile, linker);
    }
    places::read(&places, &legend, &mut content, linker);
    for (file, table) in tables {
        linker.file = file;
        link(table, &manifest, pictures, &mut content, linker);
    }
    for script in scripts {
        script.compile(&mut content, linker);
    }
    linker.file = manifest_file;
    begin(&manifest, &mut content, linker);
    linker.check_flags();
    linker.check()?;
    content.names = std::mem::take(&mut linker.names);
    remarks.extend(linker.take_remarks());
    remarks.extend(standoffs(&content));
    Ok(content)
}

fn declare(table: &schema::Tables, linker: &mut Linker) {
    let kinds: [(_, Vec<&Name>); 8] = [
        ("role", table.role.keys().collect()),
        ("item", table.item.keys().collect()),
        ("skill", table.skill.keys().collect()),
        ("shop", table.shop.keys().collect()),
        ("battle", table.battle.keys().collect()),
        ("ending", table.ending.keys().collect()),
        ("effect", table.effect.keys().collect()),
        ("flourish", table.flourish.keys().collect()),
    ];
    for (kind, names) in kinds {
        names.into_iter().for_each(|name| _ = linker.declare(kind, name));
    }
}

fn style(manifest: &Manifest, pictures: &Pictures, linker: &mut Linker) -> GameStyle {
    let (view, cell, id) = (*manifest.view.get_ref(), *manifest.cell.get_ref(), manifest.id.get_ref());
    if *manifest.format.get_ref() != FORMAT {
        linker
            .fault(&manifest.format, "this palcade reads `format = 1`; the game may be made for a newer one");
    }
    if let Err(cause) = crate::import::native::manifest::check_game_id(id) {
        linker.fault(&manifest.id, &cause.to_string());
    }
    if view.x < 320 || view.y < 200 || view.max_element() > 2048 {
        linker.fault(&manifest.view, "`view` must be from 320x200 to 2048x2048");
    }
    if cell.min_element() < 8 || cell.max_element() > 256 {
        linker.fault(&manifest.cell, "each side of `cell` must be 8 to 256");
    }
    let path =
        best_file(linker.files, &[format!("palettes/{}", manifest.palette.get_ref())], &PALETTE_FORMATS)
            .map(|file| file.path);
    let colors = path.map(|path| {
        linker
            .files
            .load(&path, |bytes| {
                palette::parse(bytes, &path[path.len() - 3..]).map(|colors| (colors, palette::cycles(bytes)))
            })
            .map_err(|error| error.to_string())
    });
    let colors = colors
        .unwrap_or_else(|| Err("`palettes/` has no such palette".into()))
        .inspect_err(|cause| linker.fault(&manifest.palette, cause));
    let (colors, mut cycles) = colors.unwrap_or_default();
    cycles.extend(manifest.cycles.iter().map(|&(first, last, ticks)| Cycle {
        first,
        last,
        ticks: ticks.into(),
    }));

    let (view, cell) = (view.min(glam::UVec2::splat(2048)), cell.clamp(ivec2(8, 8), ivec2(256, 256)));
    let frame = ivec2((view.y as i32 * 4 / 3).clamp(320, 2048).min(view.x as i32), view.y as i32);
    let mist = linker.maybe("picture", &manifest.mist).unwrap_or_default();
    GameStyle {
        title: manifest.title.clone(),
        script: manifest.script,
        iso: Iso { half: cell / 2, eye: ivec2(0, cell.y) },
        view,
        wide_height: view.y,
        frame,
        page: ((frame.x.max(320) as usize - 96) / 8, 4),
        step_ticks: 8,
        frame_ticks: 5,
        palette: Palette::new(&colors),
        cycles,
        sheets: pictures.names().map(Id::of).collect(),
        clouds: Strip { sheet: mist, first: 0, len: pictures.capacity(mist) },
        casts_shadows: true,
        title_picture: linker.maybe("picture", &manifest.title_picture).map(|sheet| Pic { sheet, frame: 0 }),
        title_music: linker.maybe("music", &manifest.title_music),
        ..GameStyle::default()
    }
}

fn link(
    table: schema::Tables,
    manifest: &Manifest,
    pictures: &Pictures,
    content: &mut GameData,
    linker: &mut Linker,
) {
    let key = |name: &Name| Id::of(&name.get_ref().to_lowercase());
    for (name, entry) in table.role {
        let role = role(&name, entry, pictures, content, linker);
        content.tables.roles.define(key(&name), role);
    }
    for (name, item) in table.item {
        if item.icon.is_some() && manifest.icons.is_none() {
            linker.remark(&name, &format!("its `icon` is not shown, since {MANIFEST} names no `icons`"));
        }
        let icon = item
            .icon
            .zip(manifest.icons.as_ref())
            .map(|(frame, sheet)| Pic { sheet: key(sheet), frame: frame.into() });
        let (only_for, teaches) =
            (linker.maybe("role", &item.only_for), linker.maybe("skill", &item.teaches));
        let schema::Item { name: title, about, kind: purpose, adds, needs, flourish, .. } = item;
        let flourish = linker.maybe("flourish", &flourish);
        content.tables.items.define(
            key(&name),
            Item {
                name: title,
                about,
                icon,
                purpose,
                adds,
                needs,
                only_for,
                teaches,
                flourish,
                ..Item::default()
            },
        );
    }
    for (name, skill) in table.skill {
        if skill.radius.is_some_and(|radius| radius > 0) && skill.shape != Shape::Square {
            linker.remark(&name, "its `radius` counts only with `shape = \"square\"`");
        }
        content.tables.skills.define(key(&name), self::skill(skill, linker));
    }
    for (name, wares) in table.shop {
        let mut wares = Vec::from_iter(wares);
        wares.sort_by_key(|ware| ware.0.span().start);
        let wares = wares.iter().map(|(item, price)| Ware {
            item: linker.id("item", item),
            price: (*price).into(),
            stock: None,
        });
        content.tables.shops.define(key(&name), Shop { wares: wares.collect() });
    }
    content.battles.extend(table.battle.into_iter().map(|(name, entry)| (key(&name), battle(entry, linker))));
    for (name, ending) in table.ending {
        let pic = linker.maybe("picture", &ending.picture).map(|sheet| Pic { sheet, frame: 0 });
        let slides = ending.pages.into_iter().map(|text| Slide { pic, text, ticks: None }).collect();
        content.endings.insert(
            key(&name),
            Ending { slides, music: linker.maybe("music", &ending.music), palette: None },
        );
    }
    for (name, effect) in table.flourish {
        let sheet = linker.picture("effects/", &name);
        let frames = Strip { sheet, first: 0, len: pictures.capacity(sheet) };
        let sound = linker.has("sound", name.get_ref()).then(|| key(&name));
        content
            .flourishes
            .insert(key(&name), Flourish { frames, sound, effect: Some(linker.id("effect", &effect)) });
    }
    content.effects.extend(table.effect.into_iter().map(|(name, parts)| (key(&name), parts)));
    for schema::Quest { title, hint, from, until } in table.quest {
        content.journal.push(Quest {
            title,
            hint,
            from: from.map(|from| linker.flag(&from)),
            until: linker.flag(&until),
        });
    }
}

fn role(
    name: &Name,
    role: schema::Role,
    pictures: &Pictures,
    content: &mut GameData,
    linker: &mut Linker,
) -> Role {
    let look = role.figure.as_ref().unwrap_or(name);
    let sheet = |folder: &str| Id::of(&format!("{folder}/{}", look.get_ref().to_lowercase()));
    let (stance, swings) = (linker.picture("figures/", look), sheet("attacks"));
    let [len, frames] = [stance, swings].map(|sheet| pictures.capacity(sheet) / 4);
    let portrait = linker
        .has("picture", &format!("portraits/{}", look.get_ref()))
        .then(|| Pic { sheet: sheet("portraits"), frame: 0 });
    content.figures.insert(
        stance,
        Figure {
            portrait,
            stance: Strip { sheet: stance, first: 0, len },
            swings: (frames > 0).then_some(swings),
        },
    );

    if role.skills.len() > Role::MAX_SKILLS {
        linker.fault(name, "a role can have at most ten skills");
    }
    let mut stats = role.stats;
    for (stat, least) in [
        (Stat::MaxHp, stats[Stat::Hp].max(1)),
        (Stat::MaxMp, stats[Stat::Mp]),
        (Stat::Level, 1),
        (Stat::Range, 1),
    ] {
        stats[stat] = stats[stat].max(least);
    }
    stats[Stat::Steps] = if stats[Stat::Steps] == 0 { DEFAULT_STEPS } else { stats[Stat::Steps] };
    let skills =
        role.skills.iter().map(|skill| KnownSkill { skill: linker.id("skill", skill), mastery: 0 }).collect();
    let mut role = Role { name: role.name, figure: stance, stats, skills, ..Role::default() };
    role.swings[0] = Swing { frames, effect_at: frames / 2, sound_at: frames / 3 };
    role.restore();
    role
}

fn skill(skill: schema::Skill, linker: &mut Linker) -> Skill {
    let radius = if skill.shape == Shape::Square { skill.radius.unwrap_or(1) } else { 0 };
    Skill {
        flourish: linker.maybe("flourish", &skill.flourish),
        name: skill.name,
        about: skill.about,
        harm: skill.kind,
        shape: skill.shape,
        cost: skill.cost.into(),
        cooldown: skill.cooldown.into(),
        poison: skill.poison.into(),
        power: [skill.power.into(); 10],
        reach: [skill.reach.unwrap_or(1).into(); 10],
        radius: [radius.into(); 10],
        ..Skill::default()
    }
}

/// The party stands on the field's marks 1, 2, 3 and so on.
fn battle(battle: schema::Battle, linker: &mut Linker) -> Battle {
    let field = linker.id("place", &battle.field);
    linker.mark(field, &Spanned::new(battle.field.span(), "1".into()));
    let post = |number: usize| Some(linker.marks.get(&field)?.get(&number.to_string())?.centre());
    Battle {
        posts: (1..=World::MAX_PARTY).map_while(post).collect(),
        enemies: battle
            .enemies
            .iter()
            .map(|(mark, role)| (linker.id("role", role), linker.mark(field, mark).centre()))
            .collect(),
        music: linker.maybe("music", &battle.music),
        expects: (battle.party.iter().map(|role| linker.id("role", role)).collect(), battle.level.into()),
        name: battle.name,
        field,
        experience: battle.experience.into(),
        can_flee: battle.flee.unwrap_or(true),
        ..Battle::default()
    }
}

fn begin(manifest: &Manifest, content: &mut GameData, linker: &mut Linker) {
    let party = Vec::from_iter(manifest.party.get_ref().iter().map(|role| linker.id("role", role)));
    if !(1..=World::MAX_PARTY).contains(&party.len()) {
        linker.fault(&manifest.party, "`party` must have one to six roles");
    }
    let figure = party.first().and_then(|&hero| content.figures.get(&content.tables.roles[hero].figure));
    content.style.walk = figure.map(|figure| figure.stance).unwrap_or_default();
    (content.overworld, content.money) =
        (linker.id("place", &manifest.world), linker.id("item", &manifest.money));
    content.prologue = linker.maybe("script", &manifest.prologue);
    let (place, cell) = linker.destination(&manifest.start);
    let bag = Bag(manifest
        .bag
        .iter()
        .map(|(item, &count)| (linker.id("item", item), i32::from(count).max(1)))
        .collect());
    content.start = GameState {
        party,
        bag,
        place,
        hero: CellMotion::at(cell),
        music: content.tables.places[place].music,
        ..GameState::default()
    };
}

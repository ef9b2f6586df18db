//! Reads an install's tables, scripts and maps into the engine's.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::ivec2;

use super::art::{self, HEAD_ARCHIVE};
use super::database::{self, Database};
use super::install::Install;
use super::maps::{self, FIELD_SHEET, OVERWORLD, SCENE_BYTES};
use super::program::ProgramTables;
use super::{battles, old_saves, presentation, routines, talk};
use crate::formats::codepage::Codepage;
use crate::formats::grp;
use crate::rpg::battle::Classic;
use crate::rpg::content::{Code, Facing, Figure, Id, Item, Pic, Place, Strip, Table, Tables};
use crate::rpg::dos::{HEAD_SHEET, HERO, SCENE_SHEET, WORLD_SHEET, frame};
use crate::rpg::world::{CellMotion, GameData, GameState};
use crate::vfs::FileError;

pub const ID: &str = "jinyong";

const SCENES_FILE: &str = "allsin.grp";
const MONEY: Id = Id(174);
const COMPASS: Id = Id(182);
/// The two books that a man must give up his manhood to study.
const UNMANNING_BOOKS: [Id; 2] = [Id(78), Id(93)];
/// The world's sheet has an icon for each item from this frame on.
const FIRST_ICON_FRAME: i32 = 3501;
/// The battlefields' sheet has each head's fighter in four facings from this frame on.
const FIRST_STANCE_FRAME: i32 = 2553;

#[derive(Debug, thiserror::Error)]
#[error("the game starts in scene {0}, which it does not have")]
struct NoStartScene(i32);

pub fn read(install: &Install, remarks: &mut Vec<String>) -> Result<GameData, FileError> {
    let program = ProgramTables::read(install, remarks)?;
    let database = Database::read(install, "ranger.grp")?;
    let codepage = program.encoding.unwrap_or_else(|| database.guess_codepage());
    let dialog = talk::read(install, program.encoding)?;

    let mut content = GameData {
        id: ID.into(),
        style: presentation::style(install, dialog.script)?,
        rules: Box::new(battle_rules(&program)),
        tables: tables(&database, &install.files.read("alldef.grp")?, codepage, &program),
        overworld: OVERWORLD,
        money: MONEY,
        compass: Some(COMPASS),
        battles: install.files.load(battles::FILE, |bytes| battles::parse(bytes, codepage))?,
        leave_scripts: program.leave_scripts().collect(),
        endings: [(Id(0), presentation::ending(install)?)].into(),
        flourishes: presentation::flourishes(&program),
        effects: program.effects.iter().map(|(name, parts)| (Id::of(name), parts.clone())).collect(),
        ambience: presentation::ambience(&program),
        old_saves: old_saves::slots(install),
        names: art::SHEETS.map(|name| (Id::of(name), name.into())).into(),
        lines: dialog.lines,
        codepage,
        ..GameData::default()
    };
    add_scripts(&mut content, install)?;
    add_maps(&mut content, install, &program)?;
    add_figures(&mut content, install)?;
    content.start =
        start(&content, &database, &program).map_err(|cause| install.files.blame(SCENES_FILE, cause))?;
    Ok(content)
}

fn numbered<T>(records: impl IntoIterator<Item = T>) -> BTreeMap<Id, T> {
    (0..).map(Id).zip(records).collect()
}

fn battle_rules(program: &ProgramTables) -> Classic {
    let pairs = program
        .pairs
        .iter()
        .map(|&[weapon, skill, bonus]| (Id(weapon.into()), Id(skill.into()), bonus.into()));
    Classic { levels: program.levels.iter().map(|&total| total.into()).collect(), pairs: pairs.collect() }
}

fn tables(database: &Database, events: &[u8], codepage: Codepage, program: &ProgramTables) -> Tables {
    let items = database::records(&database.items, codepage).map(|(id, item): (Id, Item)| {
        let icon = Some(Pic { sheet: WORLD_SHEET, frame: FIRST_ICON_FRAME + id.0 });
        (id, Item { icon, unmans: UNMANNING_BOOKS.contains(&id), ..item })
    });
    let scenes = database::records(&database.scenes, codepage);
    let places: Table<_> =
        scenes.map(|(id, place)| (id, Place { dark: program.caves.contains(&id), ..place })).collect();
    // The file has room for more scenes than there are.
    let events = database::events(events, codepage).take_while(|((scene, _), _)| places.contains(*scene));
    Tables {
        roles: database::records(&database.roles, codepage).collect(),
        items: items.collect(),
        skills: database::records(&database.skills, codepage).collect(),
        shops: database::records(&database.shops, codepage).collect(),
        events: events.collect(),
        places,
    }
}

fn add_scripts(content: &mut GameData, install: &Install) -> Result<(), FileError> {
    let scripts = install.archive("kdef", |bytes| Ok(grp::words(bytes)))?;
    content.scripts = numbered(scripts.into_iter().map(|words| Code::Dos(words.into())));

    let roles = Vec::from_iter(content.tables.roles.iter().map(|(role, _)| role));
    for (routine, ops) in routines::all(&content.lines, &roles) {
        content.scripts.insert(routine.script(), ops.into());
    }
    Ok(())
}

fn add_maps(content: &mut GameData, install: &Install, program: &ProgramTables) -> Result<(), FileError> {
    let scene_tiles = maps::tiles(SCENE_SHEET, program);
    let scene_count = content.tables.places.iter().count();
    let scenes = install.files.read(SCENES_FILE)?;
    let scenes = scenes.chunks_exact(SCENE_BYTES).take(scene_count);
    content.maps = numbered(scenes.map(|bytes| maps::scene(bytes, &scene_tiles).into()));
    content.maps.insert(OVERWORLD, maps::world(install, program)?.into());

    let field_tiles = maps::tiles(FIELD_SHEET, program);
    content.fields =
        numbered(install.archive("warfld", |bytes| Ok(Arc::new(maps::field(bytes, &field_tiles))))?);
    Ok(())
}

/// A head's number selects its portrait, its stance in battle and its archive of attacks.
fn add_figures(content: &mut GameData, install: &Install) -> Result<(), FileError> {
    let portrait_count = install.archive(HEAD_ARCHIVE, |_| Ok(()))?.len() as i32;
    let heads_of_roles = content.tables.roles.iter().map(|(_, role)| role.figure.0);
    for head in (0..portrait_count).chain(heads_of_roles) {
        let attacks = format!("fight{head:03}");
        let figure = Figure {
            portrait: (head < portrait_count).then_some(Pic { sheet: HEAD_SHEET, frame: head }),
            stance: Strip { sheet: FIELD_SHEET, first: FIRST_STANCE_FRAME + 4 * head, len: 1 },
            swings: Some(Id::of(&attacks)),
        };
        content.figures.insert(Id(head), figure);
        content.names.insert(Id::of(&attacks), attacks);
    }
    Ok(())
}

fn start(
    content: &GameData,
    database: &Database,
    program: &ProgramTables,
) -> Result<GameState, NoStartScene> {
    let [scene, x, y, picture] = program.start;
    let place = Id(scene.into());
    if !content.maps.contains_key(&place) || !content.tables.roles.contains(HERO) {
        return Err(NoStartScene(place.0));
    }
    Ok(GameState {
        place,
        hero: CellMotion::at(ivec2(x.into(), y.into())),
        pose: Some(frame(picture).into()),
        facing: Facing::Right,
        ..database.header.to_state()
    })
}

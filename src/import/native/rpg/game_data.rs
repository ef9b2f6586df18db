//! Reads a whole game: first its files, then every name in them, and then everything that refers to a name.

use std::collections::HashSet;

use super::ambience::{self, AmbienceFile};
use super::art::Sheets;
use super::layout::{MANIFEST, RULES};
use super::legend::Legend;
use super::linker::{Kind, Linker, Parsed, TextFile};
use super::mistakes::Mistakes;
use super::schema::{self, Manifest};
use super::{manifest, places, script, tables};
use crate::import::assets::names::stems_in;
use crate::rpg::battle::{SharedFormula, Simple};
use crate::rpg::world::GameData;
use crate::rpg::{crowded_places, standoffs};
use crate::vfs::Vfs;

/// What is missing but not needed goes to `remarks`.
pub fn read(
    files: &Vfs,
    sheets: &Sheets,
    formula: SharedFormula,
    remarks: &mut Vec<String>,
) -> Result<GameData, Mistakes> {
    let linker = &mut Linker::new(files);
    let manifest = linker.parse::<Manifest>(MANIFEST);
    let tuning = if files.contains(RULES) { linker.parse(RULES).map(|parsed| parsed.value) } else { None };
    let tables: Vec<_> =
        linker.paths("tables", ".TOML").into_iter().filter_map(|path| linker.parse(path)).collect();
    let places: Vec<_> =
        linker.paths("places", ".TOML").into_iter().filter_map(|path| linker.parse(path)).collect();
    let effects: Vec<_> =
        linker.paths("effects", ".TOML").into_iter().filter_map(|path| linker.parse(path)).collect();
    let scripts: Vec<_> =
        linker.paths("scripts", ".TXT").into_iter().filter_map(|path| linker.open(path)).collect();
    // A file that cannot be read would make every name in it unknown.
    let manifest = match manifest {
        Some(manifest) if !linker.has_mistakes() => manifest,
        _ => return Err(linker.mistakes()),
    };

    let mut content = GameData {
        id: manifest.value.id.get_ref().clone(),
        rules: Box::new(Simple { tuning: tuning.unwrap_or_default(), formula }),
        ..GameData::default()
    };
    link(ParsedFiles { manifest, tables, places, effects, scripts }, sheets, &mut content, linker);
    if linker.has_mistakes() {
        return Err(linker.mistakes());
    }

    content.names = std::mem::take(&mut linker.names);
    remarks.extend(linker.remarks());
    remarks.extend(standoffs(&content));
    remarks.extend(crowded_places(&content));
    Ok(content)
}

/// Within each list, the game's files come first and then each mod's.
struct ParsedFiles {
    manifest: Parsed<Manifest>,
    tables: Vec<Parsed<schema::Tables>>,
    places: Vec<Parsed<schema::Place>>,
    effects: Vec<Parsed<AmbienceFile>>,
    scripts: Vec<TextFile>,
}

fn link(files: ParsedFiles, sheets: &Sheets, content: &mut GameData, linker: &mut Linker) {
    provide_assets(sheets, linker);
    for table in &files.tables {
        linker.file = table.file.clone();
        tables::declare_names(&table.value, linker);
    }
    for effects in &files.effects {
        linker.file = effects.file.clone();
        ambience::declare_names(&effects.value, linker);
    }
    let scripts = Vec::from_iter(files.scripts.into_iter().flat_map(|file| script::split(file, linker)));

    let manifest = &files.manifest.value;
    linker.file = files.manifest.file.clone();
    content.style = manifest::style(manifest, sheets, linker);
    let legend = read_legend(manifest, &files.tables, sheets, linker);
    places::read(&files.places, &legend, content, linker);
    for table in files.tables {
        linker.file = table.file;
        tables::define(table.value, manifest, sheets, content, linker);
    }
    ambience::define(files.effects, sheets, content, linker);
    for script in scripts {
        script.compile(content, linker);
    }

    linker.file = files.manifest.file.clone();
    manifest::set_start(manifest, content, linker);
    linker.check_flags();
}

/// Pictures, sounds and music are named by their files.
fn provide_assets(sheets: &Sheets, linker: &mut Linker) {
    for name in sheets.names() {
        linker.provide(Kind::Picture, name);
    }
    for name in stems_in(linker.files, "sounds") {
        linker.provide(Kind::Sound, &name);
    }
    for name in stems_in(linker.files, "music") {
        linker.provide(Kind::Music, &name);
    }
}

fn read_legend<'a>(
    manifest: &Manifest,
    tables: &[Parsed<schema::Tables>],
    sheets: &'a Sheets,
    linker: &mut Linker,
) -> Legend<'a> {
    let mut legend = Legend::new(&manifest.fringes, sheets, linker);
    // A mod may define a tile again, and only a repeat within one game or mod is remarked on.
    let mut defined = HashSet::new();
    for table in tables {
        linker.file = table.file.clone();
        let layer = linker.files.layer(&table.file.path);
        for name in table.value.tile.keys() {
            if !defined.insert((layer, name.get_ref())) {
                linker.remark(name, format!("this replaces the tile `{}` of another table", name.get_ref()));
            }
        }
        legend.add_tiles(&table.value.tile, linker);
    }
    legend
}

//! Looks a game over for what it asks of the engine, or of its own files, in vain.

use std::collections::{BTreeMap, BTreeSet};

use super::dos;
use super::source::RpgSource;
use crate::base::BoxError;
use crate::rpg::content::{Code, Id, Op};
use crate::rpg::world::GameData;

/// A DOS map has thousands of tiles from one sheet, so only the first are looked at. Tile 0 is blank.
const TILES_LOOKED_AT: usize = 1000;

#[derive(Default)]
pub struct Audit {
    /// How often each instruction that the engine lacks is used.
    pub unsupported: BTreeMap<String, usize>,
    pub missing: BTreeSet<String>,
    pub warnings: BTreeSet<String>,
}

impl Audit {
    pub fn of(source: &dyn RpgSource) -> Self {
        let mut auditor = Auditor {
            content: source.content(),
            audit: Self { warnings: source.remarks().into_iter().collect(), ..Self::default() },
            sheets: BTreeSet::new(),
            sounds: BTreeSet::new(),
            songs: BTreeSet::new(),
        };
        auditor.read_scripts();
        auditor.read_presentation();
        auditor.read_battles();
        auditor.open_files(source)
    }
}

/// An audit in progress, with the files that it has found to be needed.
struct Auditor<'a> {
    content: &'a GameData,
    audit: Audit,
    sheets: BTreeSet<Id>,
    sounds: BTreeSet<Id>,
    songs: BTreeSet<Id>,
}

impl Auditor<'_> {
    fn read_scripts(&mut self) {
        for code in self.content.scripts.values() {
            match code {
                Code::Ops(ops) => self.read_ops(ops),
                Code::Dos(words) => self.read_ops(&Vec::from_iter(dos::instructions(words, self.content))),
            }
        }
    }

    fn read_ops(&mut self, ops: &[Op]) {
        let content = self.content;
        for op in ops {
            match *op {
                Op::Do(ref ops) => self.read_ops(ops),
                Op::Unsupported(ref name) => *self.audit.unsupported.entry(name.clone()).or_default() += 1,
                Op::Call(script) if !content.scripts.contains_key(&script) => {
                    self.note_missing("script", script)
                }
                Op::Fight { battle, .. } if !content.battles.contains_key(&battle) => {
                    self.note_missing("battle", battle)
                }
                Op::Give(item, _) if !content.tables.items.contains(item) => self.note_missing("item", item),
                Op::Join(role) if !content.tables.roles.contains(role) => self.note_missing("role", role),
                Op::Sound(sound) => {
                    self.sounds.insert(sound);
                }
                Op::Music(song) | Op::PartingMusic(song) => {
                    self.songs.insert(song);
                }
                _ => {}
            }
        }
    }

    fn read_presentation(&mut self) {
        let content = self.content;
        self.sheets.extend(&content.style.sheets);
        for map in content.maps.values().chain(content.fields.values()) {
            self.sheets.extend(map.tiles.iter().skip(1).take(TILES_LOOKED_AT).map(|tile| tile.pic.sheet));
        }
        for flourish in content.flourishes.values() {
            self.sheets.insert(flourish.frames.sheet);
            self.sounds.extend(flourish.sound);
        }
        for (_, place) in content.tables.places.iter() {
            self.songs.extend(place.music);
            self.songs.extend(place.parting_music);
        }
    }

    fn read_battles(&mut self) {
        let content = self.content;
        for battle in content.battles.values() {
            if !content.fields.contains_key(&battle.field) {
                self.note_missing("battlefield", battle.field);
            }
            self.songs.extend(battle.music);
            for &(role, _) in &battle.enemies {
                if !content.tables.roles.contains(role) {
                    self.note_missing("role", role);
                }
                if let Some(figure) = content.figures.get(&content.tables.roles[role].figure) {
                    self.sheets.extend(figure.swings);
                }
            }
        }
    }

    fn open_files(mut self, source: &dyn RpgSource) -> Audit {
        for sheet in std::mem::take(&mut self.sheets) {
            self.note_file("pictures", sheet, source.sheet(sheet));
        }
        for sound in std::mem::take(&mut self.sounds) {
            self.note_file("sound", sound, source.sound(sound));
        }
        for song in std::mem::take(&mut self.songs) {
            self.note_file("music", song, source.song(song));
        }
        self.audit
    }

    fn note_file<T>(&mut self, what: &str, id: Id, loaded: Option<Result<T, BoxError>>) {
        match loaded {
            None => self.note_missing(what, id),
            Some(Err(error)) => {
                self.audit.warnings.insert(error.to_string());
            }
            Some(Ok(_)) => {}
        }
    }

    fn note_missing(&mut self, what: &str, id: Id) {
        self.audit.missing.insert(format!("{what} {}", self.content.name_of(id)).replace('"', ""));
    }
}

//! Looks a game over for what it asks of the engine, or of its own files, in vain.

use std::collections::{BTreeMap, BTreeSet};

use super::content::{Code, Id, Op};
use super::dos;
use super::source::Source;
use super::world::GameData;
use crate::base::BoxError;

#[derive(Default)]
pub struct Audit {
    pub unsupported: BTreeMap<String, usize>,
    pub missing: BTreeSet<String>,
    pub warnings: BTreeSet<String>,
    sounds: BTreeSet<Id>,
    songs: BTreeSet<Id>,
}

impl Audit {
    pub fn of(source: &dyn Source) -> Self {
        let content = source.content();
        let mut audit = Self { warnings: source.remarks().into_iter().collect(), ..Self::default() };
        for code in content.scripts.values() {
            match code {
                Code::Ops(ops) => ops.iter().for_each(|op| audit.read(op, content)),
                Code::Dos(words) => dos::instructions(words, content).for_each(|op| audit.read(&op, content)),
            }
        }

        let mut sheets = BTreeSet::from_iter(content.style.sheets.iter().copied());
        let maps = content.maps.values().chain(content.fields.values());
        sheets.extend(maps.flat_map(|map| map.tiles.iter().skip(1).take(1000).map(|tile| tile.pic.sheet)));
        sheets.extend(content.flourishes.values().map(|flourish| flourish.frames.sheet));
        audit.sounds.extend(content.flourishes.values().filter_map(|flourish| flourish.sound));
        audit.songs.extend(
            content
                .tables
                .places
                .iter()
                .flat_map(|(_, place)| place.music.into_iter().chain(place.parting_music)),
        );
        for battle in content.battles.values() {
            audit.need("battlefield", battle.field, content.fields.contains_key(&battle.field), content);
            audit.songs.extend(battle.music);

            for &(role, _) in &battle.enemies {
                audit.need("role", role, content.tables.roles.contains(role), content);
                sheets.extend(
                    content.figures.get(&content.tables.roles[role].figure).and_then(|figure| figure.swings),
                );
            }
        }

        sheets.into_iter().for_each(|sheet| audit.open("pictures", sheet, source.sheet(sheet), content));
        std::mem::take(&mut audit.sounds)
            .into_iter()
            .for_each(|sound| audit.open("sound", sound, source.sound(sound), content));
        std::mem::take(&mut audit.songs)
            .into_iter()
            .for_each(|song| audit.open("music", song, source.song(song), content));
        audit
    }

    fn read(&mut self, op: &Op, content: &GameData) {
        match *op {
            Op::Do(ref ops) => ops.iter().for_each(|op| self.read(op, content)),
            Op::Unsupported(ref name) => *self.unsupported.entry(name.clone()).or_default() += 1,
            Op::Call(script) => self.need("script", script, content.scripts.contains_key(&script), content),
            Op::Fight { battle, .. } => {
                self.need("battle", battle, content.battles.contains_key(&battle), content)
            }
            Op::Give(item, _) => self.need("item", item, content.tables.items.contains(item), content),
            Op::Join(role) => self.need("role", role, content.tables.roles.contains(role), content),
            Op::Sound(sound) => _ = self.sounds.insert(sound),
            Op::Music(song) | Op::PartingMusic(song) => _ = self.songs.insert(song),
            _ => {}
        }
    }

    fn need(&mut self, what: &str, id: Id, exists: bool, content: &GameData) {
        self.missing.extend((!exists).then(|| format!("{what} {}", content.name_of(id)).replace('"', "")));
    }

    fn open<T>(&mut self, what: &str, id: Id, loaded: Option<Result<T, BoxError>>, content: &GameData) {
        self.need(what, id, loaded.is_some(), content);
        self.warnings.extend(loaded.and_then(Result::err).map(|error| error.to_string()));
    }
}

//! Finds a layer or a group by its name, and tells the developer of a name that is wrong.

use std::collections::BTreeSet;
use std::sync::mpsc::Sender;
use std::sync::{Mutex, PoisonError};

use crate::formats::spelling::UnknownWord;
use crate::formats::tiled::scene::LayerName;
use crate::kit::assets::report::AssetNotice;

/// A game that makes up names would otherwise fill memory with them.
const MAX_NAMES_TOLD: usize = 20;

pub struct LayerFinder {
    map_path: String,
    names: Vec<LayerName>,
    notices: Sender<AssetNotice>,
    /// The unknown and ambiguous names that have been asked for. Each is told once.
    told: Mutex<BTreeSet<String>>,
}

impl LayerFinder {
    pub fn new(map_path: &str, names: Vec<LayerName>, notices: Sender<AssetNotice>) -> Self {
        Self { map_path: map_path.into(), names, notices, told: Mutex::default() }
    }

    /// The place of a layer that is no group. A game may ask whether there is one, so an unknown name is not told.
    pub fn layer(&self, name: &str) -> Option<usize> {
        Some(self.find(name, |known| !known.is_group)?.layers.start)
    }

    /// A layer or a group that the game expects to be there.
    pub fn expected(&self, name: &str) -> Option<&LayerName> {
        let found = self.find(name, |_| true);
        if found.is_none() {
            let known = self.names.iter().flat_map(|known| [known.name.as_str(), known.path.as_str()]);
            self.tell_once(name, || UnknownWord::new("layer", name, known).to_string());
        }
        found
    }

    /// A whole path wins, since a layer outside any group has no other.
    fn find(&self, name: &str, is_wanted: fn(&LayerName) -> bool) -> Option<&LayerName> {
        let wanted = || self.names.iter().filter(|known| is_wanted(known));
        let is_path = wanted().any(|known| known.path == name);
        let mut found = wanted().filter(|known| name == if is_path { &known.path } else { &known.name });
        let first = found.next()?;
        if let Some(second) = found.next() {
            self.tell_once(name, || {
                if first.path == second.path {
                    format!("several of its layers are named `{name}`, and the one at the back is used")
                } else {
                    format!(
                        "`{name}` is taken as `{}`, and may be `{}`, so write which",
                        first.path, second.path
                    )
                }
            });
        }
        self.tell_if_group_hides_layer(name);
        Some(first)
    }

    /// Such a name gives the layer where only layers are wanted, and the group everywhere else.
    fn tell_if_group_hides_layer(&self, name: &str) {
        if self.names.iter().any(|known| known.is_group && known.path == name)
            && let Some(layer) = self.names.iter().find(|known| !known.is_group && known.name == name)
        {
            self.tell_once(name, || {
                format!("`{name}` names both a group and the layer `{}`, so rename one", layer.path)
            });
        }
    }

    fn tell_once(&self, name: &str, remark: impl FnOnce() -> String) {
        let mut told = self.told.lock().unwrap_or_else(PoisonError::into_inner);
        if told.len() < MAX_NAMES_TOLD && !told.contains(name) {
            told.insert(name.into());
            // A map may outlive the assets that would hear of it.
            self.notices.send(AssetNotice::Remark(format!("{}: {}", self.map_path, remark()))).ok();
        }
    }
}

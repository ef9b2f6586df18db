//! Finds entries of the tables that another entry hides.

use std::collections::HashMap;

use toml::de::DeTable;

use super::item::ItemVariant;
use super::{Finding, Item};
use crate::platformer::Key;

/// The tables whose entries are known by a [`Key`].
const KEYED_TABLES: [&str; 6] = ["enemies", "projectiles", "blasts", "eruptions", "effects", "auras"];

/// Each name that an earlier one has in another letter case.
pub fn names(document: &DeTable) -> Vec<Finding> {
    let mut found = Vec::new();
    for table in KEYED_TABLES.iter().filter_map(|&name| document.get(name)?.get_ref().as_table()) {
        let mut names = Vec::from_iter(table.keys());
        names.sort_by_key(|name| name.span().start);
        let mut spellings = HashMap::new();
        for name in names {
            let spelling = name.get_ref();
            if let Some(earlier) = spellings.insert(Key::of(spelling), spelling) {
                let message =
                    format!("`{spelling}` and `{earlier}` are one name, and only one of them is used");
                found.push(Finding { offset: name.span().start, message });
            }
        }
    }
    found
}

/// The byte offset of each item.
pub fn item_offsets(document: &DeTable) -> Vec<usize> {
    let items = document.get("items").and_then(|items| items.get_ref().as_array());
    items.iter().flat_map(|items| items.iter()).map(|item| item.span().start).collect()
}

/// Each item that has the id or the images of an earlier one.
pub fn items(items: &[Item], offsets: &[usize]) -> Vec<Finding> {
    let mut found = Vec::new();
    let mut first_with_id = HashMap::new();
    let mut first_with_images = HashMap::new();
    for (item, &offset) in items.iter().zip(offsets) {
        let mut remark = None;
        for ItemVariant { id, images } in item.variants() {
            if *first_with_images.entry(images).or_insert(offset) != offset {
                remark =
                    Some("an earlier item has these images, and is picked up in this one's place".into());
            }
            if *first_with_id.entry(id).or_insert(offset) != offset {
                remark = Some(format!("an earlier item has the id {id}, and is dropped in this one's place"));
            }
        }
        if let Some(message) = remark {
            found.push(Finding { offset, message });
        }
    }
    found
}

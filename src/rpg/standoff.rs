//! Finds enemies that the party cannot get at, so that a battle may have no end.

use std::collections::{BTreeMap, HashSet};

use glam::IVec2;

use crate::rpg::content::{Battle, Facing, Id, Map};
use crate::rpg::flood_fill::FloodFill;
use crate::rpg::world::GameData;

/// A warning for each battle with an enemy that nobody can walk up to. Whether a weapon carries that far
/// depends on the party of the day.
pub fn standoffs(content: &GameData) -> Vec<String> {
    let mut regions = BTreeMap::new();
    let mut warnings = Vec::new();
    for (&id, battle) in &content.battles {
        let Some(field) = content.fields.get(&battle.field) else { continue };
        let posts = Vec::from_iter(battle.posts.iter().map(IVec2::to_array));
        let region = regions.entry((battle.field, posts)).or_insert_with(|| region_of(battle, field));
        if let Some((role, cell)) = stranded(battle, region) {
            let way_out = if battle.can_flee { "" } else { ", and nobody can flee" };
            let warning = format!(
                "battle {}: the party cannot walk up to {} at {}, {}{way_out}",
                content.name_of(id),
                content.name_of(role),
                cell.x,
                cell.y,
            );
            warnings.push(warning.replace('"', ""));
        }
    }
    warnings
}

/// Every cell that one of the party can walk to.
fn region_of(battle: &Battle, field: &Map) -> HashSet<IVec2> {
    let mut region = HashSet::new();
    for &post in &battle.posts {
        if !region.contains(&post) {
            region.extend(FloodFill::new(post, i32::MAX, |_, to| field.is_walkable(to)).cells());
        }
    }
    region
}

/// The first enemy with no cell of the region beside it, and where it stands.
fn stranded(battle: &Battle, region: &HashSet<IVec2>) -> Option<(Id, IVec2)> {
    let is_beside = |cell: IVec2| Facing::neighbours(cell).iter().any(|next| region.contains(next));
    battle.enemies.iter().copied().find(|&(_, cell)| !is_beside(cell))
}

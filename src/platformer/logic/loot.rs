//! What a crate or an enemy drops.

use glam::IVec2;
use serde::{Deserialize, Serialize};

use super::Pickup;
use crate::platformer::content::Placement;
use crate::platformer::world::{Context, Tally};

const EMPTY_SLOT: u8 = 0;
const COIN_ID: u8 = 0;

/// Loot ids, which the table of items gives the meaning of.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Loot([u8; Self::SLOTS as usize]);

impl Loot {
    pub const SLOTS: i32 = 9;

    /// The ids are Powerup and the eight numbers of the two user rects.
    pub fn of(placed: &Placement) -> Self {
        let in_rects = placed.user_rects.into_iter().flat_map(<[i32; 4]>::from);
        Self::from_ids([placed.powerup].into_iter().chain(in_rects))
    }

    pub fn one(id: i32) -> Self {
        Self::from_ids([id])
    }

    fn from_ids(ids: impl IntoIterator<Item = i32>) -> Self {
        let mut slots = [EMPTY_SLOT; Self::SLOTS as usize];
        for (slot, id) in slots.iter_mut().zip(ids) {
            *slot = id.try_into().unwrap_or(EMPTY_SLOT);
        }
        Self(slots)
    }

    /// Counts its treasure towards the level's.
    pub fn add_to_totals(self, cx: &mut Context) {
        for (item, _) in self.ids_or_coin().filter_map(|id| cx.rules.loot(id)) {
            cx.shared.count_treasure(item.gives, Tally::HIDDEN);
        }
    }

    pub fn drop_all(self, position: IVec2, warp_to: IVec2, cx: &mut Context) {
        for id in self.ids_or_coin() {
            Pickup::drop(id, position, warp_to, cx);
        }
    }

    /// With every slot empty there is still a coin, as in the original's crates.
    pub fn ids_or_coin(self) -> impl Iterator<Item = i32> {
        let coin = self.0.iter().all(|&id| id == EMPTY_SLOT).then_some(COIN_ID);
        self.0.into_iter().filter(|&id| id != EMPTY_SLOT).chain(coin).map(i32::from)
    }
}

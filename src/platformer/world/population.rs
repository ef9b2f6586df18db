//! Keeps the objects near the camera in one short list, and the rest where they cost nothing.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::IVec2;
use serde::{Deserialize, Serialize};

use super::Object;
use crate::base::Rect;
use crate::platformer::content::rules::Wake;
use crate::platformer::logic::Logic;

/// Sleepers are kept in cells that are 512 pixels square.
const CELL_SHIFT: u32 = 9;
const LAST_CELL: IVec2 = IVec2::splat(0xFFFF);
/// The windows move in steps of this many pixels, so sleepers are looked at only now and then.
const WINDOW_STEP: i32 = 32;

/// An object, and the logic that drives it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Actor {
    pub object: Object,
    pub logic: Logic,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Population {
    /// By rising z, so that platforms move before their riders.
    pub awake: Vec<Actor>,
    /// By cell. Clones of a world share these until one of them changes a cell.
    asleep: Arc<BTreeMap<u32, Arc<Vec<Actor>>>>,
    /// Of the windows, when sleepers were last looked at.
    centre: Option<IVec2>,
}

fn cell_of(point: IVec2) -> IVec2 {
    (point >> CELL_SHIFT).clamp(IVec2::ZERO, LAST_CELL)
}

/// Cells of one row are consecutive.
fn cell_number(cell: IVec2) -> u32 {
    (cell.y as u32) << 16 | cell.x as u32
}

fn rows_of(area: Rect) -> impl Iterator<Item = std::ops::RangeInclusive<u32>> {
    let first = cell_of(area.min());
    let last = cell_of(area.max());
    (first.y..=last.y).map(move |y| cell_number(first.with_y(y))..=cell_number(last.with_y(y)))
}

impl Population {
    /// Takes in new objects, drops those that are gone, and wakes or rests the others by their
    /// distance from `centre`. `windows` holds half the size of the near, normal and far windows.
    pub fn update(&mut self, spawned: &mut Vec<Actor>, centre: IVec2, windows: &[IVec2; 3]) {
        let centre = (centre + WINDOW_STEP / 2) / WINDOW_STEP * WINDOW_STEP;
        let is_in_range = |actor: &Actor| match actor.object.wake {
            Wake::Always => true,
            window => (actor.object.px() - centre).abs().cmple(windows[window as usize]).all(),
        };

        self.awake.append(spawned);
        self.put_to_sleep(is_in_range);
        if self.centre != Some(centre) {
            self.centre = Some(centre);
            self.wake_up(Rect::around(centre, windows[Wake::Far as usize]), is_in_range);
        }
        self.awake.sort_unstable_by_key(|actor| (actor.object.z, actor.object.id));
    }

    fn put_to_sleep(&mut self, is_in_range: impl Fn(&Actor) -> bool) {
        for mut actor in self.awake.extract_if(.., |actor| actor.object.gone || !is_in_range(actor)) {
            if !actor.object.gone && actor.logic.persists() {
                actor.object.previous = actor.object.position;
                let cell = Arc::make_mut(&mut self.asleep).entry(cell_number(cell_of(actor.object.px())));
                Arc::make_mut(cell.or_default()).push(actor);
            }
        }
    }

    /// It looks before it writes, since a write copies whatever is shared with another world.
    fn wake_up(&mut self, area: Rect, is_in_range: impl Fn(&Actor) -> bool) {
        for row in rows_of(area) {
            if !self.asleep.range(row.clone()).any(|(_, cell)| cell.iter().any(&is_in_range)) {
                continue;
            }
            for (_, cell) in Arc::make_mut(&mut self.asleep).range_mut(row) {
                if cell.iter().any(&is_in_range) {
                    self.awake.extend(Arc::make_mut(cell).extract_if(.., |actor| is_in_range(actor)));
                }
            }
        }
    }

    pub fn copy_from(&mut self, other: &Self) {
        self.awake.clone_from(&other.awake);
        self.asleep = Arc::clone(&other.asleep);
        self.centre = other.centre;
    }

    /// The sleepers in an area, and some beside it.
    pub fn asleep_near(&self, area: Rect) -> impl Iterator<Item = &Actor> {
        rows_of(area).flat_map(|row| self.asleep.range(row)).flat_map(|(_, cell)| cell.iter())
    }

    pub fn all(&self) -> impl Iterator<Item = &Actor> {
        self.awake.iter().chain(self.asleep.values().flat_map(|cell| cell.iter()))
    }
}

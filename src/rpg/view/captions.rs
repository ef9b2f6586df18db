//! The words over the map while nothing else is open: the place's name, what is nearby, and what to do next.

use glam::{IVec2, ivec2};

use super::colors::{CREAM, DARK, GOLD};
use super::painter::ScenePainter;
use super::transform::MapTransform;
use crate::base::Rect;
use crate::rpg::content::Text;
use crate::ui::Align;

/// How long a place's name is shown.
const NAME_TICKS: i32 = 150;
/// Labels are shown within this many steps of the hero.
const LABEL_CELLS: u32 = 5;
/// From a cell up to its label, over a person or a house, and over bare ground.
const HIGH_LABEL_PX: i32 = 84;
const LOW_LABEL_PX: i32 = 16;
const BACKING_OPACITY: u8 = 170;

pub fn draw(painter: &mut ScenePainter) {
    let world = painter.cx.world;
    let state = &world.state;
    if state.shade > 0 {
        return;
    }

    let name = &world.place().name;
    if state.clock - state.arrived_at < NAME_TICKS && !name.is_empty() {
        painter.plaque(name, ivec2(0, 8 - painter.half.y), GOLD);
    }
    if world.is_outdoors() && world.content.compass.is_some_and(|compass| state.bag.count(compass) > 0) {
        draw_footnote(&format!("{}, {}", state.hero.cell.x, state.hero.cell.y).into(), painter);
    }
    if let Some(quest) = world.content.journal.iter().find(|quest| quest.is_open(&state.flags)) {
        draw_footnote(&Text::from("◆ {}").with(&quest.title), painter);
    }

    for (_, event) in world.placed_events() {
        let rise = if event.blocks || world.is_outdoors() { HIGH_LABEL_PX } else { LOW_LABEL_PX };
        draw_label(&event.label, event.cell, rise, painter);
    }
    if world.is_outdoors() && !painter.cx.options.classic {
        for (_, place) in state.tables.places.iter() {
            if let Some(&door) = place.doors.first() {
                draw_label(&place.name, door, HIGH_LABEL_PX, painter);
            }
        }
    }
}

/// In the bottom left corner.
fn draw_footnote(text: &Text, painter: &mut ScenePainter) {
    let corner = ivec2(6 - painter.half.x, painter.half.y - 20);
    painter.tint(Rect::new(-6, -2, painter.width(text) + 5, 17).moved(corner), DARK, BACKING_OPACITY);
    painter.text(text, corner, Align::Left, CREAM);
}

/// Over a cell, if it is near the hero.
fn draw_label(label: &Text, cell: IVec2, rise: i32, painter: &mut ScenePainter) {
    let world = painter.cx.world;
    if label.is_empty() || cell.manhattan_distance(world.state.hero.cell) > LABEL_CELLS {
        return;
    }
    let transform = MapTransform::new(world.content.style.iso, world.focus(), painter.cx.options);
    let top = transform.cell(cell).round().as_ivec2() - IVec2::Y * rise;
    let half_width = painter.width(label) / 2 + 4;
    painter.tint(Rect::new(-half_width, -1, half_width, 17).moved(top), DARK, BACKING_OPACITY);
    painter.text(label, top, Align::Center, GOLD);
}

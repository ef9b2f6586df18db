//! Draws the level again inside the boxes of its line effects: water, haze and the like.

use super::context::ViewContext;
use super::draw_order::{BACKGROUND, HALOS, LINE_EFFECTS};
use super::transform::ViewTransform;
use crate::base::{Rect, Rgb};
use crate::draw::{DrawList, PaletteRow};
use crate::platformer::content::LevelEffects;

/// A box has a table of lines for its scenery, one for its reflection, and one for its objects.
const TABLES_TO_A_BOX: usize = 3;
const VOID: i32 = BACKGROUND - 1;

/// The list's camera must be that of the main plane.
pub fn draw(cx: &ViewContext, transform: &ViewTransform, out: &mut DrawList) {
    let effects = &cx.level.effects;
    let moment = cx.moment();
    let most_lines_to_a_box = TABLES_TO_A_BOX * out.layout().scene().y as usize;
    let most_boxes = LevelEffects::MAX_BOXES_IN_VIEW.min(DrawList::MAX_SCANLINES / most_lines_to_a_box);
    // Neighbours mostly have the same effect, and so share a palette.
    let mut last_palette: Option<(usize, PaletteRow)> = None;

    for site in effects.lines.overlapping(transform.visible_area()).take(most_boxes) {
        let Some(lines) = effects.at(site).lines else { continue };
        let row = match last_palette {
            Some((effect, row)) if effect == site.effect => row,
            _ => lines.add_palette(out),
        };
        last_palette = Some((site.effect, row));

        if !cx.level.has_backdrop() {
            fill_void(site.area.intersection(transform.visible_area()), out);
        }
        out.set_layer(LINE_EFFECTS);
        if lines.reflection.get() == 0 || site.is_covered {
            lines.draw_waves(site.area, VOID..=LINE_EFFECTS - 1, row, moment, out);
        } else {
            // The reflection goes behind the objects, so that it hides no swimmer.
            lines.draw_waves(site.area, VOID..=HALOS, row, moment, out);
            lines.draw_reflection(site.area, VOID..=LINE_EFFECTS - 1, row, moment, out);
            lines.draw_waves(site.area, HALOS + 1..=LINE_EFFECTS - 1, row, moment, out);
        }
    }
}

/// What is drawn again must cover what was drawn first, even where the level has nothing to show.
fn fill_void(area: Rect, out: &mut DrawList) {
    out.set_layer(VOID);
    out.fill_rgb(area.min().as_vec2(), area.size().as_vec2(), Rgb::BLACK, u8::MAX);
}

//! Draws the level again inside the boxes of its line effects: water, haze and the like.

use super::context::ViewContext;
use super::draw_order::{BACKGROUND, HALOS, LINE_EFFECTS};
use super::transform::ViewTransform;
use crate::base::{Rect, Rgb};
use crate::draw::{DrawList, PaletteRow};
use crate::platformer::content::{LevelEffects, LineBudget};

const VOID: i32 = BACKGROUND - 1;

/// The list's camera must be that of the main plane.
pub fn draw(cx: &ViewContext, transform: &ViewTransform, out: &mut DrawList) {
    let effects = &cx.level.effects;
    let moment = cx.moment();
    let view = transform.visible_area();
    let mut budget = LineBudget::new(view, cx.level.rules.world.half_wide_view);
    // Neighbours mostly have the same effect, and so share a palette.
    let mut last_palette: Option<(usize, PaletteRow)> = None;

    for site in effects.lines.overlapping(view).take(LevelEffects::MAX_BOXES_IN_VIEW) {
        let Some(lines) = effects.at(site).lines else { continue };
        if !budget.spend(site, &lines) {
            break;
        }
        let row = match last_palette {
            Some((effect, row)) if effect == site.effect => row,
            _ => lines.add_palette(out),
        };
        last_palette = Some((site.effect, row));

        if !cx.level.has_backdrop() {
            fill_void(site.area.intersection(view), out);
        }
        out.set_layer(LINE_EFFECTS);
        if site.reflects(&lines) {
            // The reflection goes behind the objects, so that it hides no swimmer.
            lines.draw_waves(site.area, VOID..=HALOS, row, moment, out);
            lines.draw_reflection(site.area, VOID..=LINE_EFFECTS - 1, row, moment, out);
            lines.draw_waves(site.area, HALOS + 1..=LINE_EFFECTS - 1, row, moment, out);
        } else {
            lines.draw_waves(site.area, VOID..=LINE_EFFECTS - 1, row, moment, out);
        }
    }
}

/// What is drawn again must cover what was drawn first, even where the level has nothing to show.
fn fill_void(area: Rect, out: &mut DrawList) {
    out.set_layer(VOID);
    out.fill_rgb(area.min().as_vec2(), area.size().as_vec2(), Rgb::BLACK, u8::MAX);
}

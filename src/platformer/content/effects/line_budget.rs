//! Bounds the work of one view's line effects, each of which draws its box again.

use glam::IVec2;

use super::Site;
use crate::base::Rect;
use crate::game::effects::LineEffect;

/// What is left for more boxes. Drawing keeps to it, and loading warns of a level that passes it.
pub struct LineBudget {
    view: Rect,
    pixels: i64,
    rows: i64,
}

impl LineBudget {
    /// The area that may be drawn again, in widest views.
    pub const MAX_VIEWS: i64 = 4;
    /// The height of all tables of lines, in views. It fits a draw list at 16,384 lines to a view.
    pub const MAX_VIEW_HEIGHTS: i64 = 30;

    pub fn new(view: Rect, half_wide_view: IVec2) -> Self {
        let widest = view.size().max(2 * half_wide_view).as_i64vec2();
        Self {
            view,
            pixels: Self::MAX_VIEWS * widest.element_product(),
            rows: Self::MAX_VIEW_HEIGHTS * i64::from(view.size().y),
        }
    }

    /// Takes the cost of a box, and returns whether there was that much left.
    pub fn spend(&mut self, site: &Site, lines: &LineEffect) -> bool {
        let in_view = |area: Rect| area.intersection(self.view).size().max(IVec2::ZERO).as_i64vec2();
        let whole = in_view(site.area);
        self.pixels -= whole.element_product();
        self.rows -= whole.y;
        if site.reflects(lines) {
            let mirror = in_view(lines.reflection_area(site.area));
            self.pixels -= mirror.element_product();
            // The objects in front of a reflection take a table of their own.
            self.rows -= mirror.y + whole.y;
        }
        self.pixels >= 0 && self.rows >= 0
    }
}

//! Draws the studio's grid of colours, and its crosshair over the picture.

use glam::{Vec2, vec2};

use super::{CELL, COLUMNS, Crosshair, GRID, Studio};
use crate::draw::PaletteRow;
use crate::frontend::view::TITLE_TOP;
use crate::runtime::palettes::Palettes;
use crate::ui::{Align, Area, Painter, TextStyle, theme};

const SAMPLE_SIZE: Vec2 = vec2(24.0, 16.0);
/// A sample with its index and its hexadecimal colour.
const CAPTION_SIZE: Vec2 = vec2(118.0, 16.0);
/// From the crosshair's centre.
const ARMS: [Area; 4] = [
    Area::new(-7.0, 0.0, 5.0, 1.0),
    Area::new(3.0, 0.0, 5.0, 1.0),
    Area::new(0.0, -7.0, 1.0, 5.0),
    Area::new(0.0, 3.0, 1.0, 5.0),
];

impl Studio {
    pub fn draw(&self, palettes: &Palettes, painter: &mut Painter) {
        let colors = painter.add_palette(&self.colors);
        self.draw_grid(palettes, colors, painter);
        self.draw_picked(colors, painter);
        if let Some(crosshair) = self.crosshair {
            self.draw_crosshair(crosshair, colors, painter);
        }
    }

    /// Each mark has a dark edge, so that it shows on any colour.
    fn draw_grid(&self, palettes: &Palettes, colors: PaletteRow, painter: &mut Painter) {
        painter.outline(GRID.grown(1.0), theme::DIM);
        for index in 0..=u8::MAX {
            let cell = cell_of(index);
            painter.swatch(cell, colors, index);
            let is_in_own_cycle = palettes.cycles().any(|cycle| cycle.indices().contains(&index));
            if self.is_cycling[usize::from(index)] || is_in_own_cycle {
                let dot = Area { corner: cell.corner + vec2(5.0, 3.0), size: vec2(2.0, 1.0) };
                painter.fill(dot.grown(1.0), theme::BACKGROUND);
                painter.fill(dot, theme::TEXT);
            }
        }

        for cell in self.ramp.clone().map(cell_of) {
            let underline = Area::new(cell.corner.x, cell.end().y - 1.0, CELL.x, 1.0);
            painter.fill(Area { size: underline.size + Vec2::Y, ..underline }, theme::BACKGROUND);
            painter.fill(underline, theme::ACCENT);
        }

        let picked = cell_of(self.index);
        painter.outline(picked.grown(2.0), theme::BACKGROUND);
        painter.outline(picked.grown(1.0), if self.has_cursor() { theme::ACCENT } else { theme::TEXT });
    }

    /// It is on the title's line, at the right.
    fn draw_picked(&self, colors: PaletteRow, painter: &mut Painter) {
        let sample = Area { corner: vec2(GRID.end().x - SAMPLE_SIZE.x, TITLE_TOP), size: SAMPLE_SIZE };
        painter.swatch(sample, colors, self.index);
        painter.outline(sample, theme::DIM);
        let style = TextStyle::new(theme::TEXT).align(Align::Right);
        painter.text(self.index, sample.corner - Vec2::X * 6.0, style);
    }

    fn draw_caption(&self, index: u8, corner: Vec2, colors: PaletteRow, painter: &mut Painter) {
        let sample = Area { corner, size: SAMPLE_SIZE };
        painter.swatch(sample, colors, index);
        painter.outline(sample, theme::DIM);
        let beside = corner + Vec2::X * (SAMPLE_SIZE.x + 6.0);
        painter.text(format_args!("{index:3} #{}", self.colors[index]), beside, theme::TEXT);
    }

    fn draw_crosshair(&self, crosshair: Crosshair, colors: PaletteRow, painter: &mut Painter) {
        let centre = crosshair.position.floor();
        for (edge, color) in [(1.0, theme::BACKGROUND), (0.0, theme::TEXT)] {
            for arm in ARMS {
                painter.fill(Area { corner: centre + arm.corner, ..arm }.grown(edge), color);
            }
        }
        if let Some(index) = crosshair.index {
            let corner = (centre + 14.0).min(painter.size() - CAPTION_SIZE - 6.0);
            painter.card(Area { corner, size: CAPTION_SIZE }.grown(4.0));
            self.draw_caption(index, corner, colors, painter);
        }
    }
}

fn cell_of(index: u8) -> Area {
    let cell = vec2((index % COLUMNS).into(), (index / COLUMNS).into());
    Area { corner: GRID.corner + cell * CELL, size: CELL }
}

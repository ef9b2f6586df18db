//! A panel of paragraphs and tables, which flow into whatever room the view has.

use glam::{IVec2, ivec2};

use super::colors::{CREAM, GREY};
use super::painter::{ScenePainter, wrap};
use crate::base::{Rect, Rgb};
use crate::rpg::content::Text;
use crate::ui::Align;

/// From the panel's edges to its text.
pub const PADDING: IVec2 = ivec2(8, 6);
const ROW_PX: i32 = 17;
/// A row is left out unless this much of it is inside the padding.
const LEAST_ROW_PX: i32 = 14;
const COLUMN_GAP_PX: i32 = 12;
/// The least space between a fact's name and its value.
const VALUE_GAP_PX: i32 = 6;
const MAX_COLUMNS: i32 = 3;
/// A panel stays this far below the top of the view.
const TOP_MARGIN_PX: i32 = 3;

pub enum Block {
    Paragraph(Text, Rgb),
    /// In as many columns as fit.
    Facts(Vec<Fact>),
    /// In pixels.
    Gap(i32),
}

pub struct Fact {
    name: Text,
    value: Text,
}

impl Fact {
    pub fn new(name: impl Into<Text>, value: impl Into<Text>) -> Self {
        Self { name: name.into(), value: value.into() }
    }
}

/// Draws a panel that is as high as its blocks, and moves up if it must and can. Returns where it went.
pub fn draw_panel(blocks: &[Block], room: Rect, painter: &mut ScenePainter) -> Rect {
    let width = room.right + 1 - room.left - 2 * PADDING.x;
    let height: i32 = blocks.iter().map(|block| height_of(block, width, painter)).sum();
    let wanted_bottom = room.top + height + 2 * PADDING.y;
    let overflow = (wanted_bottom - room.bottom).max(0);
    let top = (room.top - overflow).max(TOP_MARGIN_PX - painter.half.y).min(room.top);
    let area = Rect { top, bottom: wanted_bottom.min(room.bottom), ..room };
    painter.panel(area);

    let last_row_top = area.bottom - PADDING.y - LEAST_ROW_PX;
    let mut corner = area.min() + PADDING;
    for block in blocks {
        draw_block(block, corner, width, last_row_top, painter);
        corner.y += height_of(block, width, painter);
    }
    area
}

fn height_of(block: &Block, width: i32, painter: &ScenePainter) -> i32 {
    match block {
        Block::Gap(height) => *height,
        Block::Paragraph(text, _) => wrap(&painter.translate(text), width).count() as i32 * ROW_PX,
        Block::Facts(facts) => {
            facts.len().div_ceil(columns_for(facts, width, painter) as usize) as i32 * ROW_PX
        }
    }
}

fn columns_for(facts: &[Fact], width: i32, painter: &ScenePainter) -> i32 {
    let widths = facts.iter().map(|fact| painter.width(&fact.name) + painter.width(&fact.value));
    let least_pitch = widths.max().unwrap_or(0) + VALUE_GAP_PX + COLUMN_GAP_PX;
    ((width + COLUMN_GAP_PX) / least_pitch).clamp(1, MAX_COLUMNS)
}

/// Rows that would start below `last_row_top` are left out.
fn draw_block(block: &Block, corner: IVec2, width: i32, last_row_top: i32, painter: &mut ScenePainter) {
    match block {
        Block::Gap(_) => {}
        Block::Paragraph(text, color) => {
            let rows = (corner.y..=last_row_top).step_by(ROW_PX as usize);
            for (y, line) in rows.zip(wrap(&painter.translate(text), width)) {
                painter.verbatim(line, corner.with_y(y), Align::Left, *color);
            }
        }
        Block::Facts(facts) => {
            let columns = columns_for(facts, width, painter);
            let pitch = ivec2((width + COLUMN_GAP_PX) / columns, ROW_PX);
            for (number, fact) in (0..).zip(facts) {
                let at = corner + pitch * ivec2(number % columns, number / columns);
                if at.y <= last_row_top {
                    painter.text(&fact.name, at, Align::Left, GREY);
                    painter.text(&fact.value, at + IVec2::X * (pitch.x - COLUMN_GAP_PX), Align::Right, CREAM);
                }
            }
        }
    }
}

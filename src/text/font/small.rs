//! The engine's own small font, which is drawn in `assets/ui/small_font.txt`.

use glam::{ivec2, uvec2};

use crate::base::Bitmask;
use crate::formats::font::{BitmapFont, Glyph, LineMetrics};

/// Blocks of glyphs. Each has a line that names its characters, and then a line for each row of pixels.
const SOURCE: &str = include_str!("../../../assets/ui/small_font.txt");
const METRICS: LineMetrics = LineMetrics { ascent: 9, descent: 2 };
/// The blank pixels after each glyph.
const SPACING: i32 = 1;
const SPACE_WIDTH: i32 = 3;

pub fn font() -> BitmapFont {
    let mut font = BitmapFont { metrics: METRICS, ..BitmapFont::default() };
    let lines = SOURCE.lines().filter(|line| !line.is_empty());
    let lines = Vec::from_iter(lines.map(|line| Vec::from_iter(line.split_ascii_whitespace())));
    for block in lines.chunks(1 + METRICS.height() as usize) {
        let (names, rows) = block.split_first().expect("a chunk is not empty");
        for (number, name) in names.iter().enumerate() {
            let size = uvec2(rows[0][number].len() as u32, rows.len() as u32);
            let picture =
                Bitmask::from_fn(size, |at| rows[at.y as usize][number].as_bytes()[at.x as usize] == b'#');
            let glyph =
                Glyph { advance: size.x as i32 + SPACING, corner: ivec2(0, -METRICS.ascent), picture };
            font.glyphs.insert(name.parse().expect("a name is one character"), glyph);
        }
    }

    const NO_BREAK_SPACE: char = '\u{A0}';
    const SOFT_HYPHEN: char = '\u{AD}';
    for (blank, advance) in [(' ', SPACE_WIDTH), (NO_BREAK_SPACE, SPACE_WIDTH), (SOFT_HYPHEN, 0)] {
        font.glyphs.insert(blank, Glyph { advance, ..Glyph::default() });
    }
    font
}

#[test]
fn it_has_all_of_latin_1_and_digits_that_line_up() {
    let glyphs = font().glyphs;
    let lacking = (' '..='~').chain('\u{A0}'..='ÿ').filter(|character| !glyphs.contains_key(character));
    assert_eq!(String::from_iter(lacking), "");
    assert!(('0'..='9').all(|digit| glyphs[&digit].advance == 6));
}

//! Lays text out in lines. All sizes here are in the font's pixels.

use glam::{IVec2, ivec2};

use crate::base::{Bitmask, Rect};
use crate::text::{self, Font, LineLimit};

/// Which part of a line of text is at the position that it is drawn at.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Align {
    /// Its start.
    #[default]
    Left,
    /// Its middle.
    Center,
    /// Its end.
    Right,
}

impl Align {
    /// How much of a width lies to the left of the position.
    pub(crate) fn fraction(self) -> f32 {
        match self {
            Self::Left => 0.0,
            Self::Center => 0.5,
            Self::Right => 1.0,
        }
    }

    fn start_of(self, width: i32) -> i32 {
        -(f64::from(width) * f64::from(self.fraction())) as i32
    }
}

#[derive(Clone, Copy, Debug)]
pub enum LineBreaks {
    Never,
    AsWritten,
    /// As written, and also to keep within this many game pixels.
    ToFit(f32),
}

/// All that decides where a text's characters go.
#[derive(Clone, Debug)]
pub struct Paragraph {
    pub font: Font,
    /// Game pixels along one of the font's.
    pub scale: u32,
    pub align: Align,
    pub breaks: LineBreaks,
    /// Under each line.
    pub line_gap: i32,
    /// Any further lines are left out.
    pub max_lines: usize,
}

impl Default for Paragraph {
    fn default() -> Self {
        Self {
            font: Font::default(),
            scale: 1,
            align: Align::Left,
            breaks: LineBreaks::AsWritten,
            line_gap: 0,
            max_lines: usize::MAX,
        }
    }
}

/// No text is drawn further than this from its position, which leaves room for sums.
const FARTHEST: i32 = 1 << 29;

impl Paragraph {
    pub fn size(&self, characters: &str) -> IVec2 {
        let mut size = IVec2::ZERO;
        self.for_lines(characters, |line| {
            let (width, metrics) = self.font.measure(line);
            size.x = size.x.max(width);
            size.y = size.y.saturating_add(metrics.height() + self.line_gap);
        });
        size
    }

    /// A box that holds every stroke, from the text's position.
    pub fn bounds(&self, characters: &str) -> Rect {
        let size = self.size(characters).min(IVec2::splat(FARTHEST));
        Rect::with_size(ivec2(self.align.start_of(size.x), 0), size).grown(self.font.overhang())
    }

    /// Fills a mask with the strokes in an area, which is counted from the text's position.
    pub fn stamp(&self, characters: &str, area: Rect, mask: &mut Bitmask) {
        mask.reset(area.size().as_uvec2());
        let reach = area.grown(self.font.overhang());
        let mut top = 0;
        self.for_lines(characters, |line| {
            if top > reach.bottom {
                return;
            }
            let (width, metrics) = self.font.measure(line);
            let mut pen = ivec2(self.align.start_of(width.min(FARTHEST)), top + metrics.ascent);
            top += metrics.height() + self.line_gap;
            if top <= reach.top {
                return;
            }
            for character in line.chars() {
                if pen.x > reach.right {
                    break;
                }
                self.font.stamp(character, pen - area.min(), mask);
                pen.x += self.font.advance(character);
            }
        });
    }

    fn for_lines(&self, characters: &str, mut visit: impl FnMut(&str)) {
        let mut count = 0;
        self.for_all_lines(characters, |line| {
            count += 1;
            if count <= self.max_lines {
                visit(line);
            }
        });
    }

    fn for_all_lines(&self, characters: &str, mut visit: impl FnMut(&str)) {
        if let LineBreaks::Never = self.breaks {
            return visit(characters);
        }
        for written in characters.split('\n') {
            let written = written.strip_suffix('\r').unwrap_or(written);
            match self.breaks {
                LineBreaks::ToFit(width) if !written.is_empty() => {
                    let limit = LineLimit::Pixels(&self.font, width / self.scale as f32);
                    for line in text::wrap(written, limit) {
                        visit(line);
                    }
                }
                _ => visit(written),
            }
        }
    }
}

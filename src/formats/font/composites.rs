//! Bounds the work of outlining a TrueType font's glyphs. A composite glyph includes others, and thirty that each
//! include the next twice are a billion outlines. `ttf-parser` limits only their depth.

use ttf_parser::{Face, GlyphId, Tag, loca};

use crate::formats::{Reader, Result, check_limit};

/// A glyph's cost is its points and its components, with those of all that it includes.
const MAX_GLYPH_COST: u64 = 100_000;
const MAX_FONT_COST: u64 = 100_000_000;
const MAX_DEPTH: u64 = 31;
const BOUNDS_BYTES: usize = 8;

/// The flags of a component.
const ARGUMENTS_ARE_WORDS: u16 = 0x01;
const ARGUMENTS_ARE_AN_OFFSET: u16 = 0x02;
const HAS_ONE_SCALE: u16 = 0x08;
const HAS_NEXT: u16 = 0x20;
const HAS_TWO_SCALES: u16 = 0x40;
const HAS_MATRIX: u16 = 0x80;

pub fn check(face: &Face) -> Result<()> {
    let Some(mut glyphs) = GlyphCosts::of(face) else { return Ok(()) };
    for number in 0..face.number_of_glyphs() {
        glyphs.cost(GlyphId(number), 0)?;
    }
    Ok(())
}

struct GlyphCosts<'a> {
    places: loca::Table<'a>,
    glyphs: &'a [u8],
    /// By glyph, and the sum of them all.
    known: Vec<Option<u64>>,
    total: u64,
}

impl<'a> GlyphCosts<'a> {
    /// `None` for a font with no TrueType outlines.
    fn of(face: &Face<'a>) -> Option<Self> {
        // Of two tables with one tag, the parser outlines with the last.
        let table = |tag| {
            let raw = face.raw_face();
            let record =
                raw.table_records.into_iter().filter(|record| record.tag == Tag::from_bytes(tag)).last()?;
            raw.data.get(record.offset as usize..)?.get(..record.length as usize)
        };
        let tables = face.tables();
        let format = tables.head.index_to_location_format;
        let places = loca::Table::parse(tables.maxp.number_of_glyphs, format, table(b"loca")?)?;
        Some(Self { places, glyphs: table(b"glyf")?, known: vec![None; places.len().into()], total: 0 })
    }

    fn cost(&mut self, id: GlyphId, depth: u64) -> Result<u64> {
        check_limit("the depth of a glyph's components", depth, MAX_DEPTH)?;
        let Some(bytes) = self.places.glyph_range(id).and_then(|range| self.glyphs.get(range)) else {
            return Ok(0);
        };
        if let Some(cost) = self.known[usize::from(id.0)] {
            return Ok(cost);
        }

        let mut reader = Reader::new(bytes, "a glyph");
        // The parser gives up where a glyph is cut short, so that part costs nothing.
        let contours = reader.u16_be().unwrap_or(0).cast_signed();
        reader.skip(BOUNDS_BYTES);
        let cost = match contours {
            ..0 => self.cost_of_components(&mut reader, depth)?,
            0 => 0,
            // Each contour gives the number of its last point.
            1.. => u64::from(reader.skip(2 * (contours as usize - 1)).u16_be().unwrap_or(0)) + 1,
        };
        self.total += cost;
        check_limit("the number of points in the font", self.total, MAX_FONT_COST)?;
        self.known[usize::from(id.0)] = Some(cost);
        Ok(cost)
    }

    fn cost_of_components(&mut self, reader: &mut Reader, depth: u64) -> Result<u64> {
        let mut cost = 0;
        while let (Ok(flags), Ok(number)) = (reader.u16_be(), reader.u16_be()) {
            cost += 1 + self.cost(GlyphId(number), depth + 1)?;
            check_limit("the number of points in a glyph", cost, MAX_GLYPH_COST)?;
            if flags & HAS_NEXT == 0 {
                break;
            }
            reader.skip(placement_bytes(flags));
        }
        Ok(cost)
    }
}

/// What follows a component's glyph number, as the parser reads it: it skips no arguments but an offset.
fn placement_bytes(flags: u16) -> usize {
    let has = |flag| flags & flag != 0;
    let offset = match (has(ARGUMENTS_ARE_AN_OFFSET), has(ARGUMENTS_ARE_WORDS)) {
        (false, _) => 0,
        (true, false) => 2,
        (true, true) => 4,
    };
    let scales = [(HAS_MATRIX, 8), (HAS_TWO_SCALES, 4), (HAS_ONE_SCALE, 2)];
    offset + scales.into_iter().find(|&(flag, _)| has(flag)).map_or(0, |(_, bytes)| bytes)
}

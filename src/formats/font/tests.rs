use super::*;

pub const BDF: &str = "\
COMMENT Before the start, as some tools put it
STARTFONT 2.1
FONTBOUNDINGBOX 18 6 0 -2
STARTPROPERTIES 2
CHARSET_REGISTRY \"ISO10646\"
CHARSET_ENCODING \"1\"
ENDPROPERTIES
CHARS 2
STARTCHAR j
ENCODING 106
DWIDTH 2 0
BBX 2 3 -1 -1
BITMAP
40
40
80
ENDCHAR
STARTCHAR wide
ENCODING 12345
DWIDTH 19 0
BBX 18 1 0 3
BITMAP
C00140
ENDCHAR
ENDFONT
";

/// The advance, and then each pixel from the pen.
fn described(glyph: &Glyph) -> (i32, Vec<[i32; 2]>) {
    let Glyph { advance, corner, picture } = glyph;
    let mut pixels = Vec::new();
    for y in 0..picture.height() as i32 {
        let set = (0..16 * picture.columns() as i32)
            .filter(|x| picture.word(x / 16, y) & (0x8000 >> (x % 16)) != 0);
        pixels.extend(set.map(|x| [corner.x + x, corner.y + y]));
    }
    (*advance, pixels)
}

#[test]
fn a_bdf_glyph_stands_on_the_baseline_and_may_be_wide() {
    let font = bdf::parse(BDF.as_bytes()).unwrap();
    assert_eq!((font.metrics, font.overhang), (LineMetrics { ascent: 4, descent: 2 }, 1));
    assert_eq!(described(&font.glyphs[&'j']), (2, vec![[0, -2], [0, -1], [-1, 0]]));
    assert_eq!(described(&font.glyphs[&'\u{3039}']), (19, vec![[0, -4], [1, -4], [15, -4], [17, -4]]));
    assert_eq!(described(&font.glyphs[&' ']), (3, vec![]));

    let from_windows = format!("\u{FEFF}{}", BDF.replace('\n', " \r\n\r\n").replace("C00140", "c00140"));
    assert_eq!(bdf::parse(from_windows.as_bytes()).unwrap(), font);
}

#[test]
fn a_bdf_font_s_codes_are_those_of_its_character_set() {
    for (registry, encoding, code, character) in [
        ("ISO8859", "1", 0x99, '\u{99}'),
        ("ISO8859", "2", 0xB1, 'ą'),
        ("KOI8", "R", 0xC1, 'а'),
        ("Microsoft", "CP1251", 0xDF, 'Я'),
        ("IBM", "CP437", 0x03, '♥'),
        ("IBM", "CP437", 0xFE, '■'),
        ("Misc", "FontSpecific", 0x41, 'A'),
        ("Adobe", "FontSpecific", 0xE9, 'é'),
        ("GB2312.1980", "0", 0x3D70, '金'),
        ("Big5.ETen", "0", 0xAAF7, '金'),
    ] {
        let text =
            BDF.replace("ISO10646", registry).replace("\"1\"", encoding).replace("12345", &code.to_string());
        let font = bdf::parse(text.as_bytes()).unwrap();
        assert_eq!(font.glyphs.get(&character).map(|glyph| glyph.advance), Some(19), "{registry}");
    }
}

#[test]
fn a_bad_bdf_font_is_refused_with_its_line() {
    for (good, bad, message) in [
        ("STARTFONT", "START", "not a BDF font"),
        ("ENDFONT", "", "damaged BDF font: it ends before `ENDFONT`"),
        ("BBX 2 3", "BBX 2 99999", "line 12: value 2 of `BBX` must be a number from 0 to 512"),
        ("BBX 2 3", "BBX 2 4", "line 17: the glyph has 3 rows, and its `BBX` says 4"),
        ("C00140", "C001", "line 23: expected 18 pixels in hexadecimal, or `ENDCHAR`"),
        ("STARTCHAR wide", "", "line 19: this glyph has no `STARTCHAR`"),
        ("ISO10646", "JISX0208", "the character set \"jisx0208-1\" is not supported"),
        ("CHARS 2", "SIZE 8 75 75 2", "a BDF font with shades of grey is not supported"),
        ("CHARS 2", "ENDFONT", "damaged font: none of its characters has a stroke"),
    ] {
        assert_eq!(bdf::parse(BDF.replace(good, bad).as_bytes()).unwrap_err().to_string(), message);
    }
}

#[cfg(feature = "window")]
pub mod with_window {
    use glam::uvec2;
    use ttf_parser::{Face, Tag};

    use super::*;
    use crate::base::{Rgb, Rng};
    use crate::formats::{Bitmap, Pixels};

    /// Two rows of two cells, each of 3x3 pixels.
    pub const GRID: &str = "\
        #.#...\
        #.#.#.\
        ....#.\
        #.....\
        ......\
        ......";

    fn grid_picture(has_alpha: bool) -> Bitmap {
        let color_of = |pixel| if pixel == b'#' || has_alpha { Rgb::BLACK } else { Rgb::WHITE };
        let alpha =
            has_alpha.then(|| GRID.bytes().map(|pixel| if pixel == b'#' { 255 } else { 0 }).collect());
        Bitmap {
            size: uvec2(6, 6),
            bits_per_pixel: 32,
            pixels: Pixels::True(GRID.bytes().map(color_of).collect()),
            alpha,
        }
    }

    #[test]
    fn a_grid_is_read_on_any_background_with_its_baseline_under_the_capitals() {
        for has_alpha in [false, true] {
            let font = grid::parse(&grid_picture(has_alpha), &FontGrid::new(uvec2(3, 3), "Hj'")).unwrap();
            assert_eq!(font.metrics, LineMetrics { ascent: 2, descent: 1 });
            assert_eq!(described(&font.glyphs[&'j']), (3, vec![[1, -1], [1, 0]]));
            assert_eq!(described(&font.glyphs[&'\'']), (3, vec![[0, -2]]));
        }
    }

    #[test]
    fn a_grid_may_be_proportional_and_leave_cells_out() {
        let parse = |cell, characters| {
            grid::parse(&grid_picture(true), &FontGrid::new(cell, characters).proportional())
        };
        let font = parse(uvec2(3, 3), " j").unwrap();
        assert_eq!(described(&font.glyphs[&'j']), (2, vec![[0, -2], [0, -1]]));
        assert_eq!(described(&font.glyphs[&' ']), (2, vec![]));
        assert_eq!(described(&parse(uvec2(3, 3), "H\n'").unwrap().glyphs[&'\'']), (2, vec![[0, -2]]));
        for characters in ["\n'", "\u{FEFF}\r\n'\n\n\n"] {
            assert_eq!(described(&parse(uvec2(3, 3), characters).unwrap().glyphs[&'\'']), (2, vec![[0, -3]]));
        }
        assert_eq!(described(&parse(uvec2(3, 1), "H\n\n\n'").unwrap().glyphs[&'\'']), (2, vec![[0, -1]]));
        assert_eq!(parse(uvec2(3, 3), "♥\u{FE0F}e\u{301}").unwrap(), parse(uvec2(3, 3), "♥é").unwrap());

        for (cell, characters, message) in [
            (uvec2(3, 3), "abcde", "the number of cells that the characters take is 5, and the limit is 4"),
            (uvec2(7, 3), "a", "the number of cells that the characters take is 1, and the limit is 0"),
            (uvec2(0, 3), "a", "a cell's side is 0, which is not valid"),
            (uvec2(3, 3), "", "damaged font: none of its characters has a stroke"),
        ] {
            assert_eq!(parse(cell, characters).unwrap_err().to_string(), message);
        }
    }

    #[test]
    fn a_soft_hyphen_keeps_its_cell_in_a_grid_of_latin_1() {
        let cells = ' '..='ÿ';
        let pixels = cells.clone().map(|character| if character == 'é' { Rgb::BLACK } else { Rgb::WHITE });
        let picture = Bitmap {
            size: uvec2(16, 14),
            bits_per_pixel: 24,
            pixels: Pixels::True(pixels.collect()),
            alpha: None,
        };
        let font = grid::parse(&picture, &FontGrid::new(uvec2(1, 1), String::from_iter(cells))).unwrap();
        assert_eq!(described(&font.glyphs[&'é']), (1, vec![[0, -1]]));
    }

    /// A box from (100, -100) to (300, 500). Its four points are on the curve, and each is a step from the last.
    const STEM: [i16; 17] =
        [1, 100, -100, 300, 500, 3, 0, 0x0101, 0x0101, 100, 0, 200, 0, -100, 600, 0, -600];
    const UNICODE_PLATFORM: i16 = 0;

    /// A font of 1000 units to the em, whose `I` is [`STEM`].
    pub fn truetype() -> Vec<u8> {
        truetype_of(UNICODE_PLATFORM, &[STEM.into()])
    }

    /// The glyphs are numbered from 1, and the first is `I`.
    fn truetype_of(platform: i16, glyphs: &[Vec<i16>]) -> Vec<u8> {
        let mut places = vec![0, 0];
        for glyph in glyphs {
            places.push(places[places.len() - 1] + glyph.len() as i16);
        }
        let tables: [(&[u8; 4], &[i16]); 7] = [
            (b"cmap", &[0, 1, platform, 3, 0, 12, 6, 12, 0, b'I' as i16, 1, 1]),
            (b"glyf", &glyphs.concat()),
            (b"head", &[1, 0, 0, 0, 0, 0, 0, 0, 0, 1000, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]),
            (b"hhea", &[1, 0, 900, -200, 100, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2]),
            (b"hmtx", &[500, 0, 400, 100]),
            (b"loca", &places),
            (b"maxp", &[0, 0x5000, glyphs.len() as i16 + 1]),
        ];
        let mut directory = vec![0, 1, 0, 0, 0, tables.len() as u8, 0, 0, 0, 0, 0, 0];
        let mut contents = Vec::new();
        for (tag, words) in tables {
            let offset = 12 + 16 * tables.len() + contents.len();
            directory.extend(tag);
            directory.extend([0, offset as u32, 2 * words.len() as u32].map(u32::to_be_bytes).as_flattened());
            contents.extend(words.iter().flat_map(|word| word.to_be_bytes()));
        }
        [directory, contents].concat()
    }

    #[test]
    fn an_outline_font_s_size_is_its_em() {
        let font = OutlineFont::parse(&truetype(), 10).unwrap();
        assert_eq!(font.metrics, LineMetrics { ascent: 9, descent: 3 });
        let stem = (-5..1).flat_map(|y| [[1, y], [2, y]]);
        assert_eq!(described(font.glyph('I').unwrap()), (4, stem.collect()));
        assert_eq!(font.glyph('J'), None);
    }

    /// A font in which each of some glyphs includes the next twice, and the last is a stem.
    fn nested(depth: i16) -> Vec<u8> {
        let doubling =
            (1..=depth).map(|number| vec![-1, 0, 0, 0, 0, 0x22, number + 1, 0, 0x02, number + 1, 0]);
        truetype_of(UNICODE_PLATFORM, &Vec::from_iter(doubling.chain([STEM.into()])))
    }

    #[test]
    fn an_outline_font_that_could_not_be_drawn_is_refused() {
        assert_eq!(described(OutlineFont::parse(&nested(3), 10).unwrap().glyph('I').unwrap()).1.len(), 12);

        let including_itself = vec![-1, 0, 0, 0, 0, 0x02, 1, 0];
        for (font, message) in [
            (nested(30), "the number of points in a glyph is 196606, and the limit is 100000"),
            (
                truetype_of(UNICODE_PLATFORM, &[including_itself]),
                "the depth of a glyph's components is 32, and the limit is 31",
            ),
            (truetype_of(1, &[STEM.into()]), "a font with no Unicode character map is not supported"),
        ] {
            assert_eq!(OutlineFont::parse(&font, 500).err().unwrap().to_string(), message);
        }
    }

    #[test]
    fn a_huge_glyph_is_refused_by_the_header_or_else_left_out() {
        let tall = STEM.map(|word| if word.abs() == 600 { 10 * word } else { word });
        let mut font = truetype_of(UNICODE_PLATFORM, &[tall.into()]);
        assert_eq!(OutlineFont::parse(&font, 500).unwrap().glyph('I'), None);

        let head = Face::parse(&font, 0).unwrap().raw_face().table(Tag::from_bytes(b"head")).unwrap();
        let y_max = head.as_ptr().addr() - font.as_ptr().addr() + 42;
        font[y_max..][..2].copy_from_slice(&6000_i16.to_be_bytes());
        assert_eq!(OutlineFont::parse(&font, 10).unwrap().glyph('I').unwrap().picture.height(), 60);
        assert_eq!(
            OutlineFont::parse(&font, 500).err().unwrap().to_string(),
            "the longer side of the font's bounding box at this size is 3000, and the limit is 2048"
        );
    }

    #[test]
    fn no_damage_to_a_font_causes_a_panic() {
        let mut random = Rng::new(5);
        let mut damaged = |good: &[u8], bytes: &[u8]| {
            let mut bad = good.to_vec();
            for _ in 0..=random.bits() % 3 {
                bad[random.bits() as usize % good.len()] = bytes[random.bits() as usize % bytes.len()];
            }
            bad
        };
        let mut opened = [0, 0];
        for _ in 0..4000 {
            let font = OutlineFont::parse(&damaged(&truetype(), &[0, 1, 3, 0x7F, 0x80, 0xFF]), 12);
            opened[0] += u32::from(font.is_ok_and(|font| font.glyph('I').is_some()));
            opened[1] += u32::from(bdf::parse(&damaged(BDF.as_bytes(), b"09- \n")).is_ok());
        }
        assert!(opened.iter().all(|count| (100..3900).contains(count)), "{opened:?}");
    }
}

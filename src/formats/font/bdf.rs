//! BDF, the text format of bitmap fonts.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use encoding_rs::{BIG5, Encoding, GBK};
use glam::{IVec2, ivec2};

use super::{BitmapFont, Glyph, LineMetrics, MAX_SIZE_PX};
use crate::base::Bitmask;
use crate::formats::{FormatError, Result, text};

const WHAT: &str = "BDF font";
const LENGTHS: RangeInclusive<i32> = 0..=MAX_SIZE_PX as i32;
const OFFSETS: RangeInclusive<i32> = -(MAX_SIZE_PX as i32)..=MAX_SIZE_PX as i32;

/// By code, with the pictures that the IBM PC shows for control codes.
const CP437: &str = concat!(
    "\0☺☻♥♦♣♠•◘○◙♂♀♪♫☼►◄↕‼¶§▬↨↑↓→←∟↔▲▼",
    " !\"#$%&'()*+,-./0123456789:;<=>?",
    "@ABCDEFGHIJKLMNOPQRSTUVWXYZ[\\]^_",
    "`abcdefghijklmnopqrstuvwxyz{|}~⌂",
    "ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒ",
    "áíóúñÑªº¿⌐¬½¼¡«»░▒▓│┤╡╢╖╕╣║╗╝╜╛┐",
    "└┴┬├─┼╞╟╚╔╩╦╠═╬╧╨╤╥╙╘╒╓╫╪┘┌█▄▌▐▀",
    "αßΓπΣσµτΦΘΩδ∞φε∩≡±≥≤⌠⌡÷≈°∙·√ⁿ²■\u{A0}",
);

pub fn parse(bytes: &[u8]) -> Result<BitmapFont> {
    let text = text::decode(bytes);
    let lines = (1..).zip(text.lines()).filter_map(|(number, line)| BdfLine::new(number, line));
    let mut lines = lines.filter(|line| line.keyword != "COMMENT");
    if lines.next().is_none_or(|first| first.keyword != "STARTFONT") {
        return Err(FormatError::NotA("a BDF font"));
    }

    let mut header = BdfHeader::default();
    let mut glyphs = BTreeMap::new();
    loop {
        let line = next_of(&mut lines)?;
        match line.keyword {
            "ENDFONT" => break,
            "STARTCHAR" => {
                let charset = Charset::of(&header)?;
                let (code, glyph) = read_glyph(&mut lines, &header)?;
                // A glyph with no code, such as a ligature, stands for no character.
                if let Some(character) = code.and_then(|code| charset.character(code)) {
                    glyphs.entry(character).or_insert(glyph);
                }
            }
            _ => header.read(line)?,
        }
    }
    let metrics = LineMetrics {
        ascent: header.ascent.unwrap_or(header.bounds.top()),
        descent: header.descent.unwrap_or(-header.bounds.offset.y),
    };
    BitmapFont::new(metrics, glyphs)
}

fn next_of<'a>(lines: &mut impl Iterator<Item = BdfLine<'a>>) -> Result<BdfLine<'a>> {
    lines.next().ok_or(FormatError::Inconsistent { what: WHAT, problem: "it ends before `ENDFONT`" })
}

/// Reads from after `STARTCHAR` to `ENDCHAR`. Returns the glyph with its code.
fn read_glyph<'a>(
    lines: &mut impl Iterator<Item = BdfLine<'a>>,
    header: &BdfHeader,
) -> Result<(Option<u32>, Glyph)> {
    let mut code = None;
    let mut advance = header.advance;
    let mut bounds = header.bounds;
    loop {
        let line = next_of(lines)?;
        match line.keyword {
            "ENCODING" => code = u32::try_from(line.number(0, -1..=i32::MAX)?).ok(),
            "DWIDTH" => advance = Some(line.number(0, LENGTHS)?),
            "BBX" => bounds = Bounds::read(line)?,
            "BITMAP" => break,
            "STARTCHAR" | "ENDCHAR" | "ENDFONT" => {
                return Err(line.error("the glyph before this has no `BITMAP`"));
            }
            _ => {}
        }
    }

    let mut rows = Vec::new();
    let mut line = next_of(lines)?;
    while line.keyword != "ENDCHAR" {
        rows.push(line.row_of(bounds.size.x)?);
        line = next_of(lines)?;
    }
    // A row of no pixels is an empty line.
    if rows.len() != bounds.size.y as usize && bounds.size.x > 0 {
        return Err(line.error(format!(
            "the glyph has {} rows, and its `BBX` says {}",
            rows.len(),
            bounds.size.y
        )));
    }
    let picture = Bitmask::from_fn(bounds.size.as_uvec2(), |at| {
        let digit = char::from(rows[at.y as usize][at.x as usize / 4]).to_digit(16);
        digit.is_some_and(|bits| bits & (0b1000 >> (at.x % 4)) != 0)
    });
    let corner = ivec2(bounds.offset.x, -bounds.top());
    Ok((code, Glyph { advance: advance.unwrap_or(bounds.size.x), corner, picture }))
}

/// A box of pixels, with its bottom left corner at `offset` to the right of the pen and above it.
#[derive(Clone, Copy, Default)]
struct Bounds {
    size: IVec2,
    offset: IVec2,
}

impl Bounds {
    fn read(line: BdfLine) -> Result<Self> {
        Ok(Self {
            size: ivec2(line.number(0, LENGTHS)?, line.number(1, LENGTHS)?),
            offset: ivec2(line.number(2, OFFSETS)?, line.number(3, OFFSETS)?),
        })
    }

    fn top(self) -> i32 {
        self.offset.y + self.size.y
    }
}

/// What the lines outside the glyphs say.
#[derive(Default)]
struct BdfHeader<'a> {
    bounds: Bounds,
    advance: Option<i32>,
    ascent: Option<i32>,
    descent: Option<i32>,
    registry: &'a str,
    encoding: &'a str,
}

impl<'a> BdfHeader<'a> {
    fn read(&mut self, line: BdfLine<'a>) -> Result<()> {
        match line.keyword {
            "FONTBOUNDINGBOX" => self.bounds = Bounds::read(line)?,
            "DWIDTH" => self.advance = Some(line.number(0, LENGTHS)?),
            "FONT_ASCENT" => self.ascent = Some(line.number(0, OFFSETS)?),
            "FONT_DESCENT" => self.descent = Some(line.number(0, OFFSETS)?),
            "CHARSET_REGISTRY" => self.registry = line.values.trim_matches('"'),
            "CHARSET_ENCODING" => self.encoding = line.values.trim_matches('"'),
            // The fourth value is the number of bits in a pixel.
            "SIZE" if line.values.split_whitespace().nth(3).is_some_and(|bits| bits != "1") => {
                return Err(FormatError::Unsupported("a BDF font with shades of grey".into()));
            }
            "ENCODING" | "BITMAP" => return Err(line.error("this glyph has no `STARTCHAR`")),
            _ => {}
        }
        Ok(())
    }
}

/// What the glyphs' codes stand for.
#[derive(Clone, Copy)]
enum Charset {
    Unicode,
    /// The IBM PC's, which `encoding_rs` lacks.
    Cp437,
    /// A code is a character's bytes in this encoding. The number holds bits to set in a two-byte code first:
    /// GB 2312 fonts leave out the high bit of each byte.
    Legacy(&'static Encoding, u16),
}

impl Charset {
    fn of(&BdfHeader { registry, encoding, .. }: &BdfHeader) -> Result<Self> {
        let name = format!("{registry}-{encoding}").to_lowercase();
        let family = name.split(['.', '-']).next().unwrap_or_default();
        Ok(match family {
            "" | "iso10646" | "unicode" | "iso646" | "ascii" => Self::Unicode,
            // Such a font names no character set, so its codes are taken as they are.
            _ if name.contains("fontspecific") => Self::Unicode,
            _ if name.split('-').any(|part| matches!(part, "cp437" | "ibm437" | "437")) => Self::Cp437,
            "iso8859" if encoding == "1" => Self::Unicode,
            "gb2312" => Self::Legacy(GBK, 0x8080),
            "gbk" => Self::Legacy(GBK, 0),
            "big5" => Self::Legacy(BIG5, 0),
            _ => {
                let known =
                    [&name, encoding].into_iter().find_map(|label| Encoding::for_label(label.as_bytes()));
                let unknown = || FormatError::Unsupported(format!("the character set {name:?}"));
                Self::Legacy(known.filter(|known| known.is_single_byte()).ok_or_else(unknown)?, 0)
            }
        })
    }

    fn character(self, code: u32) -> Option<char> {
        let (encoding, high_bits) = match self {
            Self::Unicode => return char::from_u32(code),
            Self::Cp437 => return CP437.chars().nth(code as usize),
            Self::Legacy(encoding, high_bits) => (encoding, high_bits),
        };
        let bytes = match u8::try_from(code) {
            Ok(byte) => &[byte][..],
            Err(_) => &(u16::try_from(code).ok()? | high_bits).to_be_bytes(),
        };
        encoding.decode_without_bom_handling_and_without_replacement(bytes)?.parse().ok()
    }
}

/// A line of the file that is not blank.
#[derive(Clone, Copy)]
struct BdfLine<'a> {
    number: usize,
    keyword: &'a str,
    values: &'a str,
}

impl<'a> BdfLine<'a> {
    fn new(number: usize, text: &'a str) -> Option<Self> {
        let text = text.trim();
        let (keyword, values) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
        (!text.is_empty()).then_some(Self { number, keyword, values: values.trim() })
    }

    /// The value at a place, counted from 0.
    fn number(self, place: usize, allowed: RangeInclusive<i32>) -> Result<i32> {
        let value = self.values.split_whitespace().nth(place).and_then(|value| value.parse().ok());
        value.filter(|value| allowed.contains(value)).ok_or_else(|| {
            let (least, most) = allowed.into_inner();
            self.error(format!(
                "value {} of `{}` must be a number from {least} to {most}",
                place + 1,
                self.keyword
            ))
        })
    }

    /// Its hexadecimal digits, each of which is four pixels.
    fn row_of(self, width: i32) -> Result<&'a [u8]> {
        let digits = self.keyword.as_bytes();
        if !digits.iter().all(u8::is_ascii_hexdigit) || 4 * digits.len() < width as usize {
            return Err(self.error(format!("expected {width} pixels in hexadecimal, or `ENDCHAR`")));
        }
        Ok(digits)
    }

    fn error(self, cause: impl Into<String>) -> FormatError {
        FormatError::at_line(self.number, cause.into())
    }
}

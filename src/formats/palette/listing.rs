//! Palettes written as text: JASC, GIMP, Paint.NET and plain hexadecimal.

use crate::base::Rgb;
use crate::formats::{FormatError, Result};

const JASC: &str = "JASC-PAL";
const GIMP: &str = "GIMP Palette";

#[derive(Debug, thiserror::Error)]
enum Mistake {
    #[error("`{0}` is not a number of colours")]
    NotACount(String),
    #[error("it promises {promised} colours and has {found}")]
    TooFew { promised: usize, found: usize },
    #[error("`{0}` is not three numbers from 0 to 255")]
    NotDecimal(String),
    #[error("`{0}` is not a colour such as 1a2b3c")]
    NotHexadecimal(String),
}

#[derive(Clone, Copy)]
struct Line<'a> {
    number: usize,
    /// Without outer spaces.
    text: &'a str,
}

impl Line<'_> {
    fn blame(self, mistake: Mistake) -> FormatError {
        FormatError::at_line(self.number, mistake)
    }
}

pub fn has_signature(bytes: &[u8]) -> bool {
    bytes.starts_with(JASC.as_bytes()) || bytes.starts_with(GIMP.as_bytes())
}

/// `None` if the text is no kind of palette.
pub fn parse(text: &str) -> Option<Result<Vec<Rgb>>> {
    let lines = (1..).zip(text.lines()).map(|(number, text)| Line { number, text: text.trim() });
    let lines = Vec::from_iter(lines.filter(|line| !line.text.is_empty() && !is_comment(line.text)));
    let (first, rest) = lines.split_first()?;
    if first.text.eq_ignore_ascii_case(JASC) {
        return Some(jasc(rest));
    }
    if first.text.eq_ignore_ascii_case(GIMP) {
        return Some(gimp(rest));
    }
    // The first line may hold no more than a list's opening bracket.
    let first_word = lines.iter().find_map(|line| words(line.text).next())?;
    hex_digits(first_word)?;
    Some(hexadecimal(text, &lines))
}

fn is_comment(line: &str) -> bool {
    let Some(after_hash) = line.strip_prefix('#') else {
        return line.starts_with(';') || line.starts_with("//");
    };
    let reads_as_words = !after_hash.starts_with(|next: char| next.is_ascii_hexdigit())
        || after_hash.contains(char::is_whitespace);
    // `#1a2b3g` is a mistyped colour, which must not vanish and shift every later index.
    reads_as_words && !words(line).next().is_some_and(is_meant_as_color)
}

fn jasc(lines: &[Line]) -> Result<Vec<Rgb>> {
    let [_version, count, colors @ ..] = lines else {
        return Err(FormatError::Inconsistent {
            what: "palette",
            problem: "it ends before its number of colours",
        });
    };
    let promised = count.text.parse().map_err(|_| count.blame(Mistake::NotACount(count.text.into())))?;
    if colors.len() < promised {
        return Err(FormatError::undecodable("palette")(Mistake::TooFew { promised, found: colors.len() }));
    }
    colors.iter().map(decimal).collect()
}

fn gimp(lines: &[Line]) -> Result<Vec<Rgb>> {
    let is_heading = |text: &str| text.starts_with(char::is_alphabetic) && text.contains(':');
    lines.iter().filter(|line| !line.text.starts_with('#') && !is_heading(line.text)).map(decimal).collect()
}

/// Whatever follows the three numbers is the colour's name.
fn decimal(line: &Line) -> Result<Rgb> {
    let words = line.text.split(|letter: char| letter.is_whitespace() || letter == ',');
    let mut channels = words.filter(|word| !word.is_empty()).map_while(|word| word.parse().ok());
    if let Some(red) = channels.next()
        && let Some(green) = channels.next()
        && let Some(blue) = channels.next()
    {
        return Ok(Rgb(red, green, blue));
    }
    Err(line.blame(Mistake::NotDecimal(line.text.into())))
}

fn hexadecimal(text: &str, lines: &[Line]) -> Result<Vec<Rgb>> {
    let mut colors = Vec::new();
    for &line in lines {
        colors.extend(colors_on(line)?);
    }
    // Paint.NET puts alpha first and the web puts it last. Its files have `;` comments or are all opaque.
    let all_opaque = colors.iter().all(|digits| digits.len() == 8 && digits[..2].eq_ignore_ascii_case("ff"));
    let is_alpha_first = all_opaque || text.trim_start().starts_with(';');
    let without_alpha =
        colors.iter().map(|digits| if is_alpha_first { &digits[digits.len() - 6..] } else { &digits[..6] });
    Ok(without_alpha.flat_map(|digits| u32::from_str_radix(digits, 16)).map(Rgb::from_u32).collect())
}

/// The digits of each colour on a line. A line begins with a colour, and a name may follow each.
fn colors_on(line: Line<'_>) -> Result<Vec<&str>> {
    let words = Vec::from_iter(words(without_comment(line.text)));
    let has_hashes = words.first().is_some_and(|first| first.starts_with('#'));
    let mut colors = Vec::new();
    for (position, word) in words.into_iter().enumerate() {
        if let Some(digits) = hex_digits(word) {
            // A name such as `facade` is told from a colour by having no `#`.
            let is_name = has_hashes && word.bytes().all(|byte| byte.is_ascii_alphabetic());
            if !is_name {
                colors.push(digits);
            }
        } else if position == 0 || is_mistyped(word) || (has_hashes && is_hash_and_digits(word)) {
            // To pass over one such as `#f00` would shift all later indices.
            return Err(line.blame(Mistake::NotHexadecimal(word.into())));
        }
    }
    Ok(colors)
}

fn without_comment(line: &str) -> &str {
    let comment = line.match_indices([';', '#', '/']).find(|&(at, _)| is_comment_after_color(&line[at..]));
    comment.map_or(line, |(at, _)| &line[..at])
}

/// A `;` between two colours parts them, and any other starts a comment.
fn is_comment_after_color(rest: &str) -> bool {
    let Some(after_semicolon) = rest.strip_prefix(';') else {
        return rest.starts_with("# ") || rest.starts_with("//");
    };
    let up_to_next = after_semicolon.split(';').next().unwrap_or_default();
    !words(up_to_next).next().is_some_and(is_meant_as_color)
}

fn is_meant_as_color(word: &str) -> bool {
    hex_digits(word).is_some() || is_mistyped(word)
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    let is_separator = |letter: char| letter.is_whitespace() || ",;\"'[]".contains(letter);
    line.split(is_separator).filter(|word| !word.is_empty())
}

fn without_prefix(word: &str) -> &str {
    ["#", "0x", "0X"].iter().find_map(|prefix| word.strip_prefix(prefix)).unwrap_or(word)
}

/// `None` unless the word is a colour, with or without its alpha.
fn hex_digits(word: &str) -> Option<&str> {
    let digits = without_prefix(word);
    (matches!(digits.len(), 6 | 8) && digits.bytes().all(|byte| byte.is_ascii_hexdigit())).then_some(digits)
}

/// One typo away from a colour: it has a digit too few or too many, or one wrong letter.
fn is_mistyped(word: &str) -> bool {
    let digits = without_prefix(word);
    let strays = digits.bytes().filter(|byte| !byte.is_ascii_hexdigit()).count();
    let has_number = digits.bytes().any(|byte| byte.is_ascii_digit());
    has_number && matches!((digits.len(), strays), (5 | 7, 0) | (6 | 8, 1))
}

fn is_hash_and_digits(word: &str) -> bool {
    let digits = word.strip_prefix('#').unwrap_or_default();
    digits.len() >= 3 && digits.bytes().all(|byte| byte.is_ascii_hexdigit())
}

//! Palettes written as text: JASC, GIMP, Paint.NET and plain hexadecimal.

use super::{FormatError, Result, Rgb};

const JASC: &str = "JASC-PAL";
const GIMP: &str = "GIMP Palette";

/// A line's number, and its text without outer spaces.
type Line<'a> = (usize, &'a str);

pub fn has_signature(bytes: &[u8]) -> bool {
    bytes.starts_with(JASC.as_bytes()) || bytes.starts_with(GIMP.as_bytes())
}

/// `None` if the text is no kind of palette.
pub fn parse(text: &str) -> Option<Result<Vec<Rgb>>> {
    let lines = (1..).zip(text.lines().map(str::trim));
    let lines: Vec<Line> = lines.filter(|(_, line)| !line.is_empty() && !is_comment(line)).collect();
    let (&(_, first), rest) = lines.split_first()?;
    if first.eq_ignore_ascii_case(JASC) {
        Some(jasc(rest))
    } else if first.eq_ignore_ascii_case(GIMP) {
        let is_heading = |line: &str| line.starts_with(char::is_alphabetic) && line.contains(':');
        Some(
            rest.iter()
                .filter(|(_, line)| !line.starts_with('#') && !is_heading(line))
                .map(decimal)
                .collect(),
        )
    } else {
        let starts_with_color = hex_digits(words(text_of_first_color(&lines)?).next()?).is_some();
        starts_with_color.then(|| hexadecimal(&lines, text.trim_start().starts_with(';')))
    }
}

/// Of the first line that is more than a list's opening bracket.
fn text_of_first_color<'a>(lines: &[Line<'a>]) -> Option<&'a str> {
    lines.iter().map(|line| line.1).find(|text| words(text).next().is_some())
}

fn is_comment(line: &str) -> bool {
    // `#1a2b3g` is a mistyped colour, which must not vanish and shift every later index.
    let is_remark =
        |rest: &str| !rest.starts_with(|next: char| next.is_ascii_hexdigit()) || rest.contains(' ');
    let is_color = words(line).next().is_some_and(|word| hex_digits(word).is_some() || is_mistyped(word));
    line.starts_with(';')
        || line.starts_with("//")
        || line.strip_prefix('#').is_some_and(is_remark) && !is_color
}

fn jasc(lines: &[Line]) -> Result<Vec<Rgb>> {
    let [_version, (line, count), colors @ ..] = lines else {
        return Err(FormatError::damaged("palette")("it ends before its number of colours"));
    };
    let cause = format!("`{count}` is not a number of colours");
    let count: usize = count.parse().map_err(|_| FormatError::Line { line: *line, cause })?;
    if colors.len() < count {
        return Err(FormatError::damaged("palette")(format!(
            "it promises {count} colours and has {}",
            colors.len()
        )));
    }
    colors.iter().map(decimal).collect()
}

fn decimal(&(line, text): &Line) -> Result<Rgb> {
    let words = text.split(|letter: char| letter.is_whitespace() || letter == ',');
    let mut channels = words.filter(|word| !word.is_empty()).map(|word| word.parse().ok());
    let mut color = || Some(Rgb(channels.next()??, channels.next()??, channels.next()??));
    color().ok_or_else(|| FormatError::Line {
        line,
        cause: format!("`{text}` is not three numbers from 0 to 255"),
    })
}

fn hexadecimal(lines: &[Line], has_paint_net_comment: bool) -> Result<Vec<Rgb>> {
    let mut colors = Vec::new();
    for &(line, text) in lines {
        let mistake =
            |word| FormatError::Line { line, cause: format!("`{word}` is not a colour such as 1a2b3c") };
        let mut words = words(without_comment(text)).peekable();
        let Some(&first) = words.peek() else { continue };
        hex_digits(first).ok_or_else(|| mistake(first))?;
        for word in words {
            // A name may follow a colour. One such as `facade` is told from a colour by having no `#`.
            let may_be_name = word.bytes().all(|byte| byte.is_ascii_alphabetic()) && first.starts_with('#');
            match hex_digits(word) {
                Some(digits) if !may_be_name => colors.push(digits),
                // In a row of `#` colours, to pass over one such as `#f00` would shift all later indices.
                None if is_mistyped(word) || first.starts_with('#') && is_hash_and_digits(word) => {
                    return Err(mistake(word));
                }
                _ => {}
            }
        }
    }
    // Paint.NET puts alpha first and the web puts it last. Its files have `;` comments or are all opaque.
    let all_opaque = colors.iter().all(|digits| digits.len() == 8 && digits[..2].eq_ignore_ascii_case("ff"));
    let alpha_first = all_opaque || has_paint_net_comment;
    let six =
        colors.iter().map(|digits| if alpha_first { &digits[digits.len() - 6..] } else { &digits[..6] });
    Ok(six.flat_map(|digits| u32::from_str_radix(digits, 16)).map(Rgb::from_u32).collect())
}

/// A `;` between two colours parts them, and any other starts a comment.
fn without_comment(line: &str) -> &str {
    let starts_comment = |&(at, mark): &(usize, &str)| match mark {
        ";" => {
            let next = line[at + 1..].split(';').next().and_then(|rest| words(rest).next());
            next.is_none_or(|word| hex_digits(word).is_none() && !is_mistyped(word))
        }
        "#" => line[at + 1..].starts_with(' '),
        _ => line[at..].starts_with("//"),
    };
    line.match_indices([';', '#', '/']).find(starts_comment).map_or(line, |(at, _)| &line[..at])
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    let parts = |letter: char| letter.is_whitespace() || ",;\"'[]".contains(letter);
    line.split(parts).filter(|word| !word.is_empty())
}

fn without_prefix(word: &str) -> &str {
    ["#", "0x", "0X"].iter().find_map(|prefix| word.strip_prefix(prefix)).unwrap_or(word)
}

fn hex_digits(word: &str) -> Option<&str> {
    let digits = without_prefix(word);
    (matches!(digits.len(), 6 | 8) && digits.bytes().all(|byte| byte.is_ascii_hexdigit())).then_some(digits)
}

/// One slip away from a colour.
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

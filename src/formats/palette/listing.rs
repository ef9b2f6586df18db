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
        // Paint.NET puts alpha first and the web puts it last. Its files have `;` comments or are all opaque.
        let all_opaque =
            lines.iter().all(|(_, line)| line.len() == 8 && line.to_uppercase().starts_with("FF"));
        let alpha_first = all_opaque || text.trim_start().starts_with(';');
        hex_digits(first).map(|_| lines.iter().map(|line| hexadecimal(line, alpha_first)).collect())
    }
}

fn is_comment(line: &str) -> bool {
    // `#1a2b3g` is a mistyped colour, which must not vanish and shift every later index.
    let is_remark =
        |rest: &str| !rest.starts_with(|next: char| next.is_ascii_hexdigit()) || rest.contains(' ');
    line.starts_with(';')
        || line.starts_with("//")
        || line.strip_prefix('#').is_some_and(is_remark) && hex_digits(line).is_none()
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

fn hexadecimal(&(line, text): &Line, alpha_first: bool) -> Result<Rgb> {
    let digits =
        hex_digits(text).map(|digits| if alpha_first { &digits[digits.len() - 6..] } else { &digits[..6] });
    let packed = digits.and_then(|digits| u32::from_str_radix(digits, 16).ok());
    let mistake = || FormatError::Line { line, cause: format!("`{text}` is not a colour such as 1a2b3c") };
    packed.map(Rgb::from_u32).ok_or_else(mistake)
}

/// The six or eight digits that a line starts with.
fn hex_digits(line: &str) -> Option<&str> {
    let word = line.split_whitespace().next()?.trim_end_matches([',', ';']);
    let digits = ["#", "0x", "0X"].iter().find_map(|prefix| word.strip_prefix(prefix)).unwrap_or(word);
    (matches!(digits.len(), 6 | 8) && digits.bytes().all(|byte| byte.is_ascii_hexdigit())).then_some(digits)
}

//! Text as editors save it.

/// Reads UTF-8, or UTF-16 with a byte-order mark, and ends every line with a plain line feed.
/// Bytes of other encodings become replacement characters, which is harmless in comments and names.
pub fn decode(bytes: &[u8]) -> String {
    let utf16 = |body: &[u8], unit: fn([u8; 2]) -> u16| {
        String::from_utf16_lossy(&body.as_chunks().0.iter().map(|&pair| unit(pair)).collect::<Vec<_>>())
    };
    let text = match bytes {
        [0xFF, 0xFE, body @ ..] => utf16(body, u16::from_le_bytes),
        [0xFE, 0xFF, body @ ..] => utf16(body, u16::from_be_bytes),
        _ => String::from_utf8_lossy(bytes).into_owned(),
    };
    // DOS tools end a file with Ctrl-Z.
    text.trim_start_matches('\u{FEFF}').trim_end_matches('\x1A').replace("\r\n", "\n").replace('\r', "\n")
}

/// As [`decode`], but what is not Unicode is read as the GBK or Big5 of a Chinese Windows.
pub fn decode_chinese(bytes: &[u8]) -> String {
    if str::from_utf8(bytes).is_ok() || matches!(bytes, [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..]) {
        return decode(bytes);
    }
    decode(super::codepage::Codepage::detect([bytes]).decode(bytes).as_bytes())
}

/// The number of the line that a byte is on.
pub fn line_at(text: &str, offset: usize) -> usize {
    text.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1
}

/// Parses TOML. An error has its line, and points out the punctuation of a Chinese input method.
pub fn toml<T: serde::de::DeserializeOwned>(text: &str) -> Result<T, super::FormatError> {
    toml::from_str(text).map_err(|error| {
        let (span, message) = (error.span().unwrap_or_default(), error.message().trim());
        let line = line_at(text, span.start);
        let unquoted =
            text.lines().nth(line - 1).unwrap_or_default().split('"').step_by(2).flat_map(str::chars);
        let stray =
            unquoted.take_while(|&letter| letter != '#').find_map(|letter| Some((letter, narrow(letter)?)));
        let cause = stray.map_or(message.into(), |(wide, plain)| match plain {
            ' ' => "a space here is not a plain one; type it again".into(),
            _ => format!("`{wide}` is full-width; type `{plain}`"),
        });
        super::FormatError::Line { line, cause }
    })
}

/// The ASCII that full-width punctuation, digits and letters stand for.
pub fn narrow(letter: char) -> Option<char> {
    match letter {
        '\u{FF01}'..='\u{FF5E}' => char::from_u32(letter as u32 - 0xFEE0),
        '“' | '”' => Some('"'),
        '‘' | '’' => Some('\''),
        '【' => Some('['),
        '】' => Some(']'),
        '、' => Some(','),
        '。' => Some('.'),
        '\u{3000}' | '\u{A0}' => Some(' '),
        _ => None,
    }
}

/// The first run of digits, which is how Claw numbers frames and finds a custom level's base.
pub fn first_number(name: &str) -> Option<i32> {
    name.split(|letter: char| !letter.is_ascii_digit()).find(|run| !run.is_empty())?.parse().ok()
}

/// Says that a word is not one of those known, and which was probably meant.
pub fn unknown<'a>(what: &str, word: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let distance = |name: &str| strsim::damerau_levenshtein(&word.to_lowercase(), &name.to_lowercase());
    match known.into_iter().map(|name| (distance(name), name)).min() {
        Some((edits, name)) if edits <= 1 + word.len() / 4 => {
            format!("unknown {what} `{word}`; did you mean `{name}`?")
        }
        _ => format!("unknown {what} `{word}`"),
    }
}

/// What a word stands for, in any letter case.
pub fn look_up<T: Copy>(what: &str, word: &str, known: &[(&str, T)]) -> Result<T, String> {
    let found = known.iter().find(|(name, _)| name.eq_ignore_ascii_case(word));
    found.map(|entry| entry.1).ok_or_else(|| unknown(what, word, known.iter().map(|entry| entry.0)))
}

pub fn number<T: std::str::FromStr + PartialOrd + std::fmt::Display>(
    word: &str,
    least: T,
    most: T,
) -> Result<T, String> {
    let value = word.parse().ok().filter(|value| *value >= least && *value <= most);
    value.ok_or_else(|| format!("`{word}` is not a whole number from {least} to {most}"))
}

#[cfg(test)]
mod tests {
    use super::decode;

    #[test]
    fn marks_and_line_ends_are_normalised() {
        assert_eq!(decode(b"\xEF\xBB\xBFa\r\nb\rc\x1A"), "a\nb\nc");
        assert_eq!(decode(b"\xFF\xFEa\0\r\0\n\0"), "a\n");
        assert_eq!(decode(b"\xFE\xFF\0a"), "a");
    }
}

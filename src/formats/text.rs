//! Text as editors save it: its encoding, its comments and its full-width punctuation.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{BIG5, Encoding, GBK, WINDOWS_1252};
use unicode_normalization::UnicodeNormalization;

/// The detector is told what to expect by a country's domain. Singapore's stands for both Chinese scripts.
pub const CHINESE: Option<&[u8]> = Some(b"sg");
/// The detector reads only some 5 MB a second.
const SAMPLE_BYTES: usize = 1 << 16;

/// Reads Unicode or a Windows code page. Lines end in a line feed, and accents are joined to their letters.
pub fn decode(bytes: &[u8]) -> String {
    decode_verbatim(bytes, None).nfc().collect()
}

/// As [`decode`], for a format that mostly holds Chinese, of which a word or two could pass for Korean.
pub fn decode_chinese(bytes: &[u8]) -> String {
    decode_verbatim(bytes, CHINESE).nfc().collect()
}

/// Leaves accents as they are, for text that names files to the operating system.
pub fn decode_verbatim(bytes: &[u8], expected: Option<&[u8]>) -> String {
    let (text, ..) = encoding_of(bytes, expected).decode(bytes);
    // Some tools put a byte-order mark before the one that is there, and those of DOS end with Ctrl-Z.
    text.trim_start_matches('\u{FEFF}').trim_end_matches('\x1A').replace("\r\n", "\n").replace('\r', "\n")
}

/// The detector's guess. A byte-order mark overrules it in [`Encoding::decode`].
pub fn encoding_of(bytes: &[u8], expected: Option<&[u8]>) -> &'static Encoding {
    detector_of(bytes).guess(expected, Utf8Detection::Allow)
}

/// A text has so few accents or Chinese characters that its encoding hangs on what was expected.
#[derive(Debug, thiserror::Error)]
#[error("it is read as {}, but could be {}; save it as UTF-8 to be sure", chosen.name(), other.name())]
pub struct AmbiguousEncoding {
    chosen: &'static Encoding,
    other: &'static Encoding,
}

/// For a remark to the text's author. It has no bearing on how the text is read.
pub fn ambiguity(bytes: &[u8], expected: Option<&[u8]>) -> Option<AmbiguousEncoding> {
    if Encoding::for_bom(bytes).is_some() || str::from_utf8(bytes).is_ok() {
        return None;
    }
    let detector = detector_of(bytes);
    let chosen = detector.guess(expected, Utf8Detection::Allow);
    let other = detector.guess(if expected.is_some() { None } else { CHINESE }, Utf8Detection::Allow);
    // Nearly every Western word could be Chinese, so a text that is read as Western is let pass.
    let is_ambiguous =
        chosen != other && chosen != WINDOWS_1252 && [WINDOWS_1252, GBK, BIG5].contains(&other);
    is_ambiguous.then_some(AmbiguousEncoding { chosen, other })
}

fn detector_of(bytes: &[u8]) -> EncodingDetector {
    let sample_end = bytes.len().min(Encoding::ascii_valid_up_to(bytes) + SAMPLE_BYTES);
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[..sample_end], sample_end == bytes.len());
    detector
}

/// Cuts a comment off words that the player will read. A `#` begins one only after a space, or between
/// Chinese and a space, and never before a digit. So `C#` and `No. #1` are text, and `\#` always is.
pub fn without_comment(text: &str) -> String {
    let comment = text
        .match_indices(['#', '＃'])
        .find(|&(at, mark)| begins_comment(&text[..at], &text[at + mark.len()..]));
    let end = comment.map_or(text.len(), |(at, _)| at);
    text[..end].trim_end().replace("\\#", "#")
}

/// Whether a `#` between these two texts begins a comment.
fn begins_comment(before: &str, after: &str) -> bool {
    let before = before.chars().next_back().unwrap_or(' ');
    let after = after.chars().next().unwrap_or(' ');
    let stands_apart = before.is_whitespace() || (!before.is_ascii() && after.is_whitespace());
    stands_apart && !after.is_numeric()
}

/// The number of the line that a byte is on.
pub fn line_at(text: &str, offset: usize) -> usize {
    text.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1
}

/// The ASCII that full-width punctuation, digits and letters stand for.
pub fn narrow(letter: char) -> Option<char> {
    match letter {
        '！'..='～' => char::from_u32(letter as u32 - '！' as u32 + '!' as u32),
        '“' | '”' => Some('"'),
        '‘' | '’' => Some('\''),
        '【' => Some('['),
        '】' => Some(']'),
        '、' => Some(','),
        '。' => Some('.'),
        // The ideographic space, and the one that does not break.
        '\u{3000}' | '\u{A0}' => Some(' '),
        _ => None,
    }
}

/// The first run of digits, which is how Claw numbers frames and finds a custom level's base.
pub fn first_number(name: &str) -> Option<i32> {
    name.split(|letter: char| !letter.is_ascii_digit()).find(|run| !run.is_empty())?.parse().ok()
}

#[cfg(test)]
mod tests {
    use encoding_rs::{SHIFT_JIS, WINDOWS_1251};

    use super::*;

    #[test]
    fn marks_and_line_ends_are_normalised() {
        assert_eq!(decode(b"\xEF\xBB\xBFa\r\nb\rc\x1A"), "a\nb\nc");
        assert_eq!(decode(b"\xFF\xFEa\0\r\0\n\0"), "a\n");
        assert_eq!(decode(b"\xFE\xFF\0a"), "a");
        assert_eq!(decode("\u{FEFF}\u{FEFF}a".as_bytes()), "a");
    }

    #[test]
    fn each_locale_s_code_page_is_read() {
        for (encoding, text) in [
            (GBK, "title 海盗湾"),
            (BIG5, "title 海盜灣"),
            (SHIFT_JIS, "title 海賊の入り江"),
            (WINDOWS_1251, "title Бухта"),
            (WINDOWS_1252, "title Cala del Tiburón"),
        ] {
            assert_eq!(decode(&encoding.encode(text).0), text);
        }
        for (encoding, text) in
            [(GBK, "tell 你好"), (BIG5, "tell 鐵匠"), (WINDOWS_1252, "tell Un café, merci")]
        {
            assert_eq!(decode_chinese(&encoding.encode(text).0), text);
        }
    }

    #[test]
    fn a_word_that_is_misread_is_remarked_on() {
        for (encoding, text, expected, is_misread) in [
            (WINDOWS_1252, "tell Höhle", CHINESE, true),
            (WINDOWS_1252, "tell It’s mine", CHINESE, true),
            (WINDOWS_1252, "title Höhle", None, false),
            (GBK, "title 你好", None, true),
            (GBK, "title 海盗湾", None, false),
            (GBK, "tell 你好", CHINESE, false),
            (encoding_rs::UTF_8, "tell Höhle", CHINESE, false),
        ] {
            let bytes = encoding.encode(text).0;
            assert_eq!(decode_verbatim(&bytes, expected) != text, is_misread, "{text}");
            assert_eq!(ambiguity(&bytes, expected).is_some(), is_misread, "{text}");
        }
    }

    #[test]
    fn an_accent_joins_its_letter_even_in_a_long_file() {
        let text = "Tiburo\u{301}n ".repeat(SAMPLE_BYTES / 4);
        assert!(decode(text.as_bytes()) == "Tiburón ".repeat(SAMPLE_BYTES / 4));
    }

    #[test]
    fn a_comment_is_cut_and_other_hashes_stay() {
        for (typed, shown) in [
            ("Hello # to do", "Hello"),
            ("Hello\t#to do", "Hello"),
            ("你好。＃ 待改", "你好。"),
            ("Room #1 in C# # why", "Room #1 in C#"),
            (r"Press \# now", "Press # now"),
        ] {
            assert_eq!(without_comment(typed), shown);
        }
    }
}

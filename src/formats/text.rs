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

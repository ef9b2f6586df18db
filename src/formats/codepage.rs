//! The two encodings of Chinese under DOS and Windows. No file says which it is in.

use encoding_rs::{BIG5, Encoding, GBK};
use serde::Deserialize;

use super::text;

const ENOUGH_SAMPLES: usize = 500;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Codepage {
    #[default]
    Big5,
    Gbk,
}

impl Codepage {
    /// That of most of these strings. Each is judged alone, since one damaged byte rules an encoding out.
    pub fn detect<'a>(samples: impl IntoIterator<Item = &'a [u8]>) -> Self {
        let guess = |sample| text::encoding_of(up_to_nul(sample), text::CHINESE);
        let guesses = Vec::from_iter(samples.into_iter().take(ENOUGH_SAMPLES).map(guess));
        let count = |encoding| guesses.iter().filter(|&&guess| guess == encoding).count();
        if count(GBK) > count(BIG5) { Self::Gbk } else { Self::Big5 }
    }

    fn encoding(self) -> &'static Encoding {
        match self {
            Self::Big5 => BIG5,
            Self::Gbk => GBK,
        }
    }

    /// Up to the first NUL. A record's field may end in half a character, which is left out.
    pub fn decode(self, bytes: &[u8]) -> String {
        let (text, _) = self.encoding().decode_without_bom_handling(up_to_nul(bytes));
        text.trim_end_matches(char::REPLACEMENT_CHARACTER).into()
    }

    pub fn encode(self, text: &str) -> Vec<u8> {
        let (bytes, ..) = self.encoding().encode(text);
        bytes.into_owned()
    }
}

fn up_to_nul(bytes: &[u8]) -> &[u8] {
    bytes.split(|&byte| byte == 0).next().unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::Codepage;

    #[test]
    fn each_is_told_from_the_other() {
        for (codepage, text) in [
            (Codepage::Big5, "少俠，請問你要去哪裡？"),
            (Codepage::Gbk, "少俠，請問你要去哪裡？"),
            (Codepage::Gbk, "少侠，请问你要去哪里？"),
        ] {
            let bytes = codepage.encode(text);
            assert_eq!(Codepage::detect([&bytes[..]]).decode(&bytes), text);
        }
    }

    #[test]
    fn a_damaged_line_shows_its_damage_and_spoils_no_other() {
        let sound = Codepage::Big5.encode("少俠，請問你要去哪裡？");
        let damaged = [&sound[..4], b"\x81\x40", &sound[4..7]].concat();
        assert_eq!(Codepage::detect([&sound[..], &damaged, &sound]), Codepage::Big5);
        assert_eq!(Codepage::Big5.decode(&damaged), "少俠\u{FFFD}@，");
    }
}

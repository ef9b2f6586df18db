//! The two encodings of Chinese under DOS and Windows. No file says which it is in.

use encoding_rs::{BIG5, Encoding, GBK};
use serde::Deserialize;

const COMMONEST: [char; 12] = ['的', '一', '是', '不', '了', '我', '你', '人', '之', '可', '力', '，'];
const ENOUGH_SAMPLES: usize = 500;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Codepage {
    #[default]
    Big5,
    Gbk,
}

impl Codepage {
    /// The one in which the text has more of the commonest characters, which both scripts share.
    pub fn detect<'a>(samples: impl IntoIterator<Item = &'a [u8]>) -> Self {
        let sense = |codepage: Self, sample| codepage.decode(sample).matches(COMMONEST).count() as isize;
        let samples = samples.into_iter().take(ENOUGH_SAMPLES);
        let lead: isize = samples.map(|sample| sense(Self::Gbk, sample) - sense(Self::Big5, sample)).sum();
        if lead > 0 { Self::Gbk } else { Self::Big5 }
    }

    fn encoding(self) -> &'static Encoding {
        if self == Self::Big5 { BIG5 } else { GBK }
    }

    /// Up to the first NUL, and without whatever is no character.
    pub fn decode(self, bytes: &[u8]) -> String {
        let bytes = bytes.split(|&byte| byte == 0).next().unwrap_or_default();
        self.encoding().decode_without_bom_handling(bytes).0.replace('\u{FFFD}', "")
    }

    pub fn encode(self, text: &str) -> Vec<u8> {
        self.encoding().encode(text).0.into_owned()
    }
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
}

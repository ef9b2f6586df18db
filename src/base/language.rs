//! The languages that the interface can be shown in.

/// A language that the engine's menus can be shown in.
#[warn(missing_docs)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Language {
    /// English.
    #[default]
    English,
    /// Chinese in simplified characters.
    Simplified,
    /// Chinese in traditional characters.
    Traditional,
}

impl Language {
    /// From a tag such as `zh-Hant-HK`.
    pub fn of_locale(tag: &str) -> Self {
        let has = |parts: &[&str]| tag.split(['-', '_', '.']).any(|part| parts.contains(&part));
        if !has(&["zh"]) {
            Self::English
        } else if !has(&["Hans"]) && has(&["Hant", "TW", "HK", "MO"]) {
            Self::Traditional
        } else {
            Self::Simplified
        }
    }
}

#[test]
fn a_locale_s_script_counts_for_more_than_its_place() {
    use Language::*;
    let languages = ["en-HK", "zh", "zh-CN", "zh-Hans-HK", "zh_TW.UTF-8", "zh-Hant"].map(Language::of_locale);
    assert_eq!(languages, [English, Simplified, Simplified, Simplified, Traditional, Traditional]);
}

//! From sounds to characters, and back.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use pinyin::{ToPinyin, ToPinyinMulti};

use super::Script;

/// Surnames, and what people put in names, which come before other everyday characters.
const FAVOURITES: &str = "小大李王张刘陈杨黄赵吴周徐孙马朱胡郭何林高罗郑梁谢宋唐许韩冯邓曹彭曾萧田董袁潘于蒋蔡余杜叶程苏魏吕丁任沈姚\
    卢姜崔钟谭陆汪范金石廖贾夏韦傅方白邹孟熊秦邱江尹薛段雷侯龙史陶黎贺顾毛郝龚邵万钱严武戴莫孔向汤令狐慕容欧阳一天云风山水月星明青\
    文华玉飞海平安宁心思子君剑侠虾米无不之中国建伟强军杰涛超勇峰鹏宇浩辰轩然雪梅兰竹菊花春秋冬英丽美芳燕婷敏静娜灵珊瑶若如诗雨晴";

/// As it is typed, with `v` for `ü`.
fn keys(reading: &str) -> String {
    reading.replace('ü', "v")
}

fn readings(letter: char) -> impl Iterator<Item = String> {
    letter.to_pinyin_multi().into_iter().flatten().map(|reading| keys(reading.plain()))
}

/// Each syllable's characters, and whether it is their main reading.
static SYLLABLES: LazyLock<BTreeMap<String, Vec<(char, bool)>>> = LazyLock::new(|| {
    let mut syllables = BTreeMap::<_, Vec<(char, bool)>>::new();
    for letter in '\u{4E00}'..='\u{9FFF}' {
        for (place, reading) in readings(letter).enumerate() {
            let letters = syllables.entry(reading).or_default();
            if letters.last().is_none_or(|last| last.0 != letter) {
                letters.push((letter, place == 0));
            }
        }
    }
    syllables
});

/// What the start of some typed letters may stand for.
#[derive(Debug, Default)]
pub struct Candidates {
    /// Likeliest first.
    pub letters: Vec<char>,
    /// How many of the typed letters a choice uses up.
    pub used: usize,
}

impl Candidates {
    /// Takes the longest start of `typed` that is a syllable, or the beginning of some.
    /// `uses` says how often the game itself has each character.
    pub fn of(typed: &str, script: Script, uses: impl Fn(char) -> usize) -> Self {
        let starting =
            |start: &str| Vec::from_iter(SYLLABLES.iter().filter(|entry| entry.0.starts_with(start)));
        let is_syllable =
            |start: &str| SYLLABLES.contains_key(start) && start.contains(['a', 'e', 'i', 'o', 'u', 'v']);
        let mut starts = (1..=typed.len()).rev().filter_map(|len| typed.get(..len));
        let Some(start) =
            starts.find(|&start| is_syllable(start) || start == typed && !starting(start).is_empty())
        else {
            return Self::default();
        };
        let mut syllables = starting(start);
        syllables.retain(|entry| entry.0 == start || !is_syllable(start));

        let favourites = script.convert(FAVOURITES);
        let mut found: Vec<_> = syllables.into_iter().flat_map(|entry| entry.1).copied().collect();
        found.sort_by_cached_key(|&(letter, is_main)| {
            let favour = favourites.find(letter).filter(|_| is_main).unwrap_or(usize::MAX);
            (favour, 2 * script.rarity(letter) + 3 * u8::from(!is_main), std::cmp::Reverse(uses(letter)))
        });
        let mut seen = std::collections::BTreeSet::new();
        let letters = found.into_iter().map(|entry| entry.0).filter(|&letter| seen.insert(letter));
        Self { letters: letters.collect(), used: start.len() }
    }
}

/// A key that sorts text by its sound.
pub fn spelling(text: &str) -> Vec<String> {
    let sound = |letter: char| {
        letter.to_pinyin().map_or_else(|| letter.to_lowercase().collect(), |sound| keys(sound.plain()))
    };
    text.chars().map(sound).collect()
}

/// Whether `query` spells a run of the text's characters, each by itself or by the start of any of its readings.
pub fn matches(text: &str, query: &str) -> bool {
    fn spells(text: &str, query: &str) -> bool {
        let Some(letter) = text.chars().next().filter(|_| !query.is_empty()) else { return query.is_empty() };
        let rest = &text[letter.len_utf8()..];
        readings(letter).chain([letter.to_string()]).any(|reading| {
            let mut ends = reading.char_indices().map(|(at, key)| at + key.len_utf8());
            ends.any(|end| query.strip_prefix(&reading[..end]).is_some_and(|query| spells(rest, query)))
        })
    }
    let (text, query) = (text.to_lowercase(), query.to_lowercase());
    query.is_empty() || text.char_indices().any(|(at, _)| spells(&text[at..], &query))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn everyday_characters_and_main_readings_come_first() {
        let place = |typed, script, letter| {
            Candidates::of(typed, script, |_| 0).letters.iter().position(|&it| it == letter)
        };
        assert_eq!(place("xiao", Script::Simplified, '小'), Some(0));
        assert_eq!(place("lv", Script::Traditional, '呂'), Some(0));
        assert!(place("xia", Script::Traditional, '蝦') < place("xia", Script::Traditional, '虾'));
        assert!(place("xia", Script::Traditional, '給') > place("xia", Script::Traditional, '下'));
        assert!(
            place("chang", Script::Simplified, '长').is_some()
                && place("zh", Script::Simplified, '长').is_some()
        );
        assert_eq!(Candidates::of("xiaoxiami", Script::Simplified, |_| 0).used, 4);
    }

    #[test]
    fn over_twenty_thousand_characters_can_be_typed() {
        assert!(SYLLABLES.values().flatten().filter(|entry| entry.1).count() > 20_000);
    }

    #[test]
    fn search_takes_initials_syllables_characters_and_english() {
        assert!(["xhd", "xiaohuandan", "huand", "還丹", ""].iter().all(|query| matches("小還丹", query)));
        assert!(!matches("小還丹", "hx") && matches("Iron Sword", "swo"));
        assert!(spelling("白") < spelling("安").max(spelling("草")));
    }
}

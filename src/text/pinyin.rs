//! From pinyin to Chinese characters, and back.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;
use std::sync::LazyLock;

use pinyin::{ToPinyin, ToPinyinMulti};

use super::script::{Rarity, Script};

/// Surnames, and what people put in names, which come before other everyday characters.
const FAVOURITES: &str = "小大李王张刘陈杨黄赵吴周徐孙马朱胡郭何林高罗郑梁谢宋唐许韩冯邓曹彭曾萧田董袁潘于蒋蔡余杜叶程苏魏吕丁任沈姚\
    卢姜崔钟谭陆汪范金石廖贾夏韦傅方白邹孟熊秦邱江尹薛段雷侯龙史陶黎贺顾毛郝龚邵万钱严武戴莫孔向汤令狐慕容欧阳一天云风山水月星明青\
    文华玉飞海平安宁心思子君剑侠虾米无不之中国建伟强军杰涛超勇峰鹏宇浩辰轩然雪梅兰竹菊花春秋冬英丽美芳燕婷敏静娜灵珊瑶若如诗雨晴";
/// Unicode's block of unified ideographs.
const IDEOGRAPHS: RangeInclusive<char> = '\u{4E00}'..='\u{9FFF}';
/// As they are typed.
const VOWELS: [char; 6] = ['a', 'e', 'i', 'o', 'u', 'v'];

/// One way of reading a character.
#[derive(Clone, Copy)]
struct Reading {
    character: char,
    /// It is the character's commonest.
    is_main: bool,
}

/// The characters that can be read as each syllable.
static SYLLABLES: LazyLock<BTreeMap<String, Vec<Reading>>> = LazyLock::new(|| {
    let mut syllables = BTreeMap::<_, Vec<Reading>>::new();
    for character in IDEOGRAPHS {
        for (number, syllable) in syllables_of(character).enumerate() {
            let readings = syllables.entry(syllable).or_default();
            // Readings that differ only in tone count once.
            if readings.last().is_none_or(|last| last.character != character) {
                readings.push(Reading { character, is_main: number == 0 });
            }
        }
    }
    syllables
});

/// A keyboard has `v` for `ü`.
fn as_typed(syllable: &str) -> String {
    syllable.replace('ü', "v")
}

/// The main one comes first.
fn syllables_of(character: char) -> impl Iterator<Item = String> {
    character.to_pinyin_multi().into_iter().flatten().map(|reading| as_typed(reading.plain()))
}

/// Interjections with no vowel, such as `n` and `hm`, are taken for the start of something longer.
fn is_syllable(letters: &str) -> bool {
    SYLLABLES.contains_key(letters) && letters.contains(VOWELS)
}

/// What the start of some typed letters may stand for.
#[derive(Debug, Default)]
pub struct Candidates {
    /// Likeliest first.
    pub characters: Vec<char>,
    /// How many of the typed letters a choice uses up.
    pub letters_used: usize,
}

impl Candidates {
    /// Takes all of `typed` if it is the beginning of some syllable, and otherwise its longest start that
    /// is a whole one. `uses` says how often the game itself has each character.
    pub fn of(typed: &str, script: Script, uses: impl Fn(char) -> usize) -> Self {
        for len in (1..=typed.len()).rev() {
            let Some(start) = typed.get(..len) else { continue };
            let mut readings: Vec<Reading> = Vec::new();
            if is_syllable(start) {
                readings.extend(&SYLLABLES[start]);
            } else if start == typed {
                let completions = SYLLABLES.iter().filter(|(syllable, _)| syllable.starts_with(start));
                readings.extend(completions.flat_map(|(_, readings)| readings));
            }
            if !readings.is_empty() {
                return Self { characters: ranked(readings, script, uses), letters_used: len };
            }
        }
        Self::default()
    }
}

/// Each character once: favourites, then by how common the reading is, then by the game's own use.
fn ranked(mut readings: Vec<Reading>, script: Script, uses: impl Fn(char) -> usize) -> Vec<char> {
    let favourites = script.convert(FAVOURITES);
    readings.sort_by_cached_key(|&Reading { character, is_main }| {
        let favourite = if is_main { favourites.find(character) } else { None };
        (
            favourite.unwrap_or(usize::MAX),
            obscurity(script.rarity(character), is_main),
            Reverse(uses(character)),
        )
    });
    let mut seen = BTreeSet::new();
    readings.retain(|reading| seen.insert(reading.character));
    readings.iter().map(|reading| reading.character).collect()
}

/// A lesser reading counts against a character more than one level of rarity does, and less than two.
fn obscurity(rarity: Rarity, is_main_reading: bool) -> u8 {
    2 * rarity as u8 + if is_main_reading { 0 } else { 3 }
}

/// A key that sorts text by its sound.
pub fn spelling(text: &str) -> Vec<String> {
    let mut sounds = Vec::new();
    for character in text.chars() {
        sounds.push(match character.to_pinyin() {
            Some(reading) => as_typed(reading.plain()),
            None => character.to_lowercase().collect(),
        });
    }
    sounds
}

/// Whether `query` spells a run of the text's characters, each by itself or by the start of any of its readings.
pub fn matches(text: &str, query: &str) -> bool {
    let text = text.to_lowercase();
    let query = query.to_lowercase();
    query.is_empty() || text.char_indices().any(|(at, _)| spells_start_of(&text[at..], &query))
}

fn spells_start_of(text: &str, query: &str) -> bool {
    if query.is_empty() {
        return true;
    }
    let mut characters = text.chars();
    let Some(first) = characters.next() else { return false };
    for spelling in syllables_of(first).chain([first.to_string()]) {
        for (at, letter) in spelling.char_indices() {
            if let Some(rest_of_query) = query.strip_prefix(&spelling[..at + letter.len_utf8()])
                && spells_start_of(characters.as_str(), rest_of_query)
            {
                return true;
            }
        }
    }
    false
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rank(typed: &str, script: Script, wanted: char) -> usize {
        let candidates = Candidates::of(typed, script, |_| 0).characters;
        candidates.iter().position(|&character| character == wanted).expect("it is a candidate")
    }

    #[test]
    fn everyday_characters_and_main_readings_come_first() {
        assert_eq!(rank("xiao", Script::Simplified, '小'), 0);
        assert_eq!(rank("lv", Script::Traditional, '呂'), 0);
        assert!(rank("xia", Script::Traditional, '蝦') < rank("xia", Script::Traditional, '虾'));
        assert!(rank("xia", Script::Traditional, '給') > rank("xia", Script::Traditional, '下'));
    }

    #[test]
    fn a_character_is_found_by_any_reading_or_the_start_of_one() {
        for typed in ["chang", "zh"] {
            assert!(Candidates::of(typed, Script::Simplified, |_| 0).characters.contains(&'长'), "{typed}");
        }
        assert_eq!(Candidates::of("xiaoxiami", Script::Simplified, |_| 0).letters_used, 4);
    }

    #[test]
    fn over_twenty_thousand_characters_can_be_typed() {
        assert!(SYLLABLES.values().flatten().filter(|reading| reading.is_main).count() > 20_000);
    }

    #[test]
    fn search_takes_initials_syllables_characters_and_english() {
        for query in ["xhd", "xiaohuandan", "huand", "還丹", ""] {
            assert!(matches("小還丹", query), "{query}");
        }
        assert!(!matches("小還丹", "hx"));
        assert!(matches("Iron Sword", "swo"));
    }

    #[test]
    fn names_sort_by_their_sound() {
        assert!(spelling("安") < spelling("白"));
        assert!(spelling("白") < spelling("草"));
    }
}

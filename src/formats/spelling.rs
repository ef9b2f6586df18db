//! Finds the known word that a typed one was probably meant to be.

/// Comparing two words takes the product of their lengths.
const LONGEST_WORD_TO_CORRECT: usize = 100;

/// The known name that a word is probably a typo of.
pub fn nearest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    if word.len() > LONGEST_WORD_TO_CORRECT {
        return None;
    }
    let word = word.to_lowercase();
    let length = word.chars().count();
    let most_edits = 1 + word.len() / 4;
    let alike_in_length =
        known.into_iter().filter(|name| name.chars().count().abs_diff(length) <= most_edits);
    let (edits, name) =
        alike_in_length.map(|name| (strsim::osa_distance(&word, &name.to_lowercase()), name)).min()?;
    (edits <= most_edits).then_some(name)
}

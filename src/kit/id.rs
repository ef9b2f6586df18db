//! The id that a game's saves, bindings and edits are kept under.

/// A file's name has room for this many letters of any script.
const LETTERS_OF_AN_ID: usize = 40;

/// It is safe as a file's name. Its prefix keeps it apart from the engine's games and from Windows' devices.
pub fn id_of(title: &str) -> String {
    let title = title.to_lowercase();
    let words =
        Vec::from_iter(title.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()));
    let name = String::from_iter(words.join("-").chars().take(LETTERS_OF_AN_ID));
    if name.replace('-', " ") == title && !name.is_empty() {
        format!("app-{name}")
    } else {
        // What was left out may be all that tells two titles apart.
        format!("app-{name}-{:08x}", crc32fast::hash(title.as_bytes()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_title_gives_an_id_of_its_own_that_can_name_a_file() {
        assert_eq!(["Star Catcher", "青崖"].map(id_of), ["app-star-catcher", "app-青崖"]);
        let long = "𠀀".repeat(300);
        let ids = ["", "..", "../a", "a", "a+", "a++", "a b", "a-b", "C:\\a\n", &long, &long[4..]].map(id_of);
        assert_eq!(std::collections::BTreeSet::from_iter(&ids).len(), ids.len());
        for id in ids {
            assert!(
                id.len() < 200 && id.chars().all(|letter| letter.is_alphanumeric() || letter == '-'),
                "{id}"
            );
        }
    }
}

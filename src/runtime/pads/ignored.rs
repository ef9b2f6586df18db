//! The pads that SDL's variables hide. Steam hides a real pad this way when it offers a virtual twin.

use crate::formats::text;
use crate::vfs::storage;

/// A vendor and a product.
type Model = (u16, u16);

const STEAM_VIRTUAL_PAD: Model = (0x28DE, 0x11FF);

#[derive(Default)]
pub struct IgnoreList {
    hidden: Vec<Model>,
    only_shown: Vec<Model>,
    allows_steam: bool,
}

impl IgnoreList {
    pub fn new(variable: impl Fn(&str) -> Option<String>) -> Self {
        let list = |name| variable(name).map(|list| models_in(name, &list)).unwrap_or_default();
        let allows_steam = variable("SDL_GAMECONTROLLER_ALLOW_STEAM_VIRTUAL_GAMEPAD");
        Self {
            hidden: list("SDL_GAMECONTROLLER_IGNORE_DEVICES"),
            only_shown: list("SDL_GAMECONTROLLER_IGNORE_DEVICES_EXCEPT"),
            allows_steam: allows_steam.is_some_and(|value| !["", "0", "false"].contains(&value.as_str())),
        }
    }

    pub fn contains(&self, model: Model) -> bool {
        if model == STEAM_VIRTUAL_PAD && self.allows_steam {
            false
        } else if self.only_shown.is_empty() {
            self.hidden.contains(&model)
        } else {
            !self.only_shown.contains(&model)
        }
    }
}

/// `0x045e/0x028e,0x054c/0x05c4`, or `@` and the name of a file that holds such a list.
fn models_in(variable: &str, list: &str) -> Vec<Model> {
    let list = match list.strip_prefix('@').map(|path| storage::read(path.as_ref())) {
        Some(Ok(bytes)) => text::decode(&bytes),
        Some(Err(error)) => {
            log::warn!("{variable}: {error}");
            return Vec::new();
        }
        None => list.to_owned(),
    };
    let list = list.to_ascii_lowercase();
    let words = list.split(|letter: char| !letter.is_ascii_alphanumeric());
    let ids = Vec::from_iter(words.filter_map(|word| u16::from_str_radix(word.strip_prefix("0x")?, 16).ok()));
    let (pairs, odd) = ids.as_chunks();
    if !odd.is_empty() || pairs.is_empty() && !list.trim().is_empty() {
        log::warn!("{variable}: expected pairs such as 0x045e/0x028e");
    }
    pairs.iter().map(|&[vendor, product]| (vendor, product)).collect()
}

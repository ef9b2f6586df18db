//! What the manifests of both genres have in common.

#[derive(Debug, thiserror::Error)]
#[error("`id` must be lower-case letters, digits, - and _")]
pub struct GameIdError;

/// The id names a folder of saves, and is one word in a replay.
pub fn check_game_id(id: &str) -> Result<(), GameIdError> {
    if !id.is_empty() && id.chars().all(is_id_letter) { Ok(()) } else { Err(GameIdError) }
}

fn is_id_letter(letter: char) -> bool {
    matches!(letter, '-' | '_') || (letter.is_alphanumeric() && !letter.is_uppercase())
}

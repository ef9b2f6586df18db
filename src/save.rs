//! A saved game: one line of magic, version, game, checksum and caption, and then the game's own JSON.

use serde_json::Value;

use crate::formats::FormatError;

const MAGIC: &str = "palcade-save";
const VERSION: u32 = 1;

/// The caption tells a player what is saved, such as `Level 3`.
pub fn encode(game: &str, caption: &str, state: &Value) -> Vec<u8> {
    let (body, caption) = (state.to_string(), caption.replace(char::is_control, " "));
    format!("{MAGIC} {VERSION} {game} {:08x} {caption}\n{body}", crc32fast::hash(body.as_bytes()))
        .into_bytes()
}

/// The caption and the state, which is still to be parsed: a list of saves needs only the first.
pub fn decode<'a>(bytes: &'a [u8], game: &str) -> Result<(String, &'a [u8]), FormatError> {
    let damaged = |cause: &str| FormatError::Damaged { what: "save", cause: cause.into() };
    let (head, body) = bytes.split_at(bytes.iter().position(|&byte| byte == b'\n').map_or(0, |end| end + 1));
    let head = String::from_utf8_lossy(head);
    let [MAGIC, version, saved_game, checksum, ref caption @ ..] =
        head.split_whitespace().collect::<Vec<_>>()[..]
    else {
        return Err(FormatError::NotA("a palcade save"));
    };
    let version: u32 = version.parse().map_err(|_| damaged("it has no version"))?;
    if version > VERSION {
        return Err(FormatError::Unsupported(format!("a save of version {version}, from a newer palcade,")));
    }
    if saved_game != game {
        return Err(FormatError::Unsupported(format!("playing {game} from a save of {saved_game}")));
    }
    if u32::from_str_radix(checksum, 16) != Ok(crc32fast::hash(body)) {
        return Err(damaged("its checksum does not match"));
    }
    Ok((caption.join(" "), body))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_whole_save_of_this_game_and_version_opens() {
        let state = serde_json::json!({ "score": 100 });
        let saved = encode("claw", "Level\n3", &state);
        assert_eq!(decode(&saved, "claw").unwrap(), ("Level 3".into(), state.to_string().as_bytes()));
        assert!((0..saved.len()).all(|len| decode(&saved[..len], "claw").is_err()));
        assert!(decode(&saved, "other").unwrap_err().to_string().contains("a save of claw"));
        assert!(decode(b"palcade-save 2 claw 0\n", "claw").unwrap_err().to_string().contains("newer"));
    }
}

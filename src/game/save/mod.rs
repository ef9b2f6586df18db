//! A saved game, in three lines: a header, its [`Provenance`] as JSON, and the game's own state as JSON.
//!
//! The header is `palcade-save VERSION GAME CRC32 CAPTION`.

mod migrations;

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

const MAGIC: &str = "palcade-save";
/// Each migration leads to the next version.
pub const VERSION: u32 = 1 + migrations::ALL.len() as u32;

/// Why some bytes are not a save that can be loaded.
#[derive(Debug, thiserror::Error)]
pub enum SaveError {
    #[error("not a palcade save")]
    NotASave,
    #[error("damaged save: its checksum does not match")]
    Checksum,
    #[error("damaged save: {0}")]
    Json(#[from] serde_json::Error),
    #[error("it is a save of version {0}, from a newer palcade")]
    Newer(u32),
    #[error("it is a save of {0}")]
    OtherGame(String),
}

impl SaveError {
    /// If it is not, the save may be whole, and of use elsewhere.
    pub fn is_damage(&self) -> bool {
        !matches!(self, Self::Newer(_) | Self::OtherGame(_))
    }
}

/// What the engine knows of how a save was made. One of version 1 has none of it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Provenance {
    /// By name, in the order that they were laid over the game.
    pub mods: Vec<String>,
    pub run: Option<Run>,
}

/// One game from its start to its end, across any number of saves and loads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Run {
    pub id: u64,
    /// How long it has been played.
    pub ticks: u64,
}

/// A save whose checksum holds. Its state is still to be parsed, since a list of saves does not need it.
#[derive(Debug)]
pub struct DecodedSave<'a> {
    pub version: u32,
    /// Tells a player what is saved, such as `Level 3`.
    pub caption: String,
    pub provenance: Provenance,
    state: &'a [u8],
}

impl<'a> DecodedSave<'a> {
    /// The game's JSON, in the current version's shape.
    pub fn state(&self) -> Result<Cow<'a, [u8]>, SaveError> {
        let pending = &migrations::ALL[self.version as usize - 1..];
        if pending.is_empty() {
            return Ok(self.state.into());
        }
        let mut state = serde_json::from_slice(self.state)?;
        for migrate in pending {
            state = migrate(state);
        }
        Ok(serde_json::to_vec(&state)?.into())
    }
}

/// The state becomes the file in place, because that of a large level is tens of megabytes.
pub fn encode(game: &str, caption: &str, provenance: &Provenance, state: Vec<u8>) -> Vec<u8> {
    let caption = caption.replace(char::is_control, " ");
    let provenance = serde_json::to_string(provenance).expect("it is plain data") + "\n";
    let mut bytes = state;
    bytes.splice(..0, provenance.into_bytes());
    let checksum = checksum(VERSION, game, &caption, &bytes);
    bytes.splice(..0, format!("{MAGIC} {VERSION} {game} {checksum:08x} {caption}\n").into_bytes());
    bytes
}

pub fn decode<'a>(bytes: &'a [u8], game: &str) -> Result<DecodedSave<'a>, SaveError> {
    let (first_line, body) = split_line(bytes);
    let first_line = String::from_utf8_lossy(first_line);
    let header = SaveHeader::parse(&first_line).ok_or(SaveError::NotASave)?;
    header.verify(body, game)?;

    let (provenance, state) = if header.version == 1 {
        (Provenance::default(), body)
    } else {
        let (provenance, state) = split_line(body);
        (serde_json::from_slice(provenance)?, state)
    };
    Ok(DecodedSave { version: header.version, caption: header.caption.into(), provenance, state })
}

/// The id of the game that a save says it is of.
pub fn game_of(bytes: &[u8]) -> Result<String, SaveError> {
    let first_line = String::from_utf8_lossy(split_line(bytes).0);
    Ok(SaveHeader::parse(&first_line).ok_or(SaveError::NotASave)?.game.into())
}

/// The first line of a save.
struct SaveHeader<'a> {
    version: u32,
    game: &'a str,
    /// `None` if that field is damaged.
    checksum: Option<u32>,
    caption: &'a str,
}

impl<'a> SaveHeader<'a> {
    fn parse(line: &'a str) -> Option<Self> {
        let mut fields = line.splitn(5, ' ');
        if fields.next() != Some(MAGIC) {
            return None;
        }
        Some(Self {
            version: fields.next()?.parse().ok()?,
            game: fields.next().unwrap_or_default(),
            checksum: fields.next().and_then(|field| u32::from_str_radix(field, 16).ok()),
            caption: fields.next().unwrap_or_default(),
        })
    }

    /// Tells a damaged save from a whole one that is not for this game or this palcade.
    fn verify(&self, body: &[u8], game: &str) -> Result<(), SaveError> {
        if self.version > VERSION {
            // One flipped bit in its digit makes a version of ours look newer. The checksum then still fits ours.
            let is_flipped =
                |known: u32| (known ^ self.version).is_power_of_two() && self.checksum_fits(known, body);
            let is_damaged = self.version < 10 && (1..=VERSION).any(is_flipped);
            return Err(if is_damaged { SaveError::Checksum } else { SaveError::Newer(self.version) });
        }
        // The checksum of version 1 leaves out the header, so a name that is one letter off is taken for damage.
        let is_name_damaged = self.version == 1 && strsim::levenshtein(self.game, game) == 1;
        if self.version == 0 || !self.checksum_fits(self.version, body) || is_name_damaged {
            return Err(SaveError::Checksum);
        }
        if self.game != game {
            return Err(SaveError::OtherGame(self.game.into()));
        }
        Ok(())
    }

    fn checksum_fits(&self, version: u32, body: &[u8]) -> bool {
        !body.is_empty() && self.checksum == Some(checksum(version, self.game, self.caption, body))
    }
}

fn checksum(version: u32, game: &str, caption: &str, body: &[u8]) -> u32 {
    let mut checksum = crc32fast::Hasher::new();
    if version > 1 {
        checksum.update(format!("{version} {game} {caption}\n").as_bytes());
    }
    checksum.update(body);
    checksum.finalize()
}

/// The first line, and all after it.
fn split_line(bytes: &[u8]) -> (&[u8], &[u8]) {
    match bytes.iter().position(|&byte| byte == b'\n') {
        Some(end) => (&bytes[..end], &bytes[end + 1..]),
        None => (bytes, &[]),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const STATE: &[u8] = br#"{"score":100}"#;

    fn first_version() -> Vec<u8> {
        [format!("{MAGIC} 1 claw {:08x} Level 3\n", crc32fast::hash(STATE)).as_bytes(), STATE].concat()
    }

    #[test]
    fn a_save_reads_back_with_its_version() {
        let provenance = Provenance { mods: vec!["a\nb".into()], run: Some(Run { id: u64::MAX, ticks: 7 }) };
        let saved = encode("claw", "Level\n3", &provenance, STATE.into());
        let decoded = decode(&saved, "claw").unwrap();
        assert_eq!((decoded.version, decoded.caption.as_str()), (VERSION, "Level 3"));
        assert_eq!(decoded.provenance, provenance);
        assert_eq!(decoded.state().unwrap(), STATE);
        assert_eq!(decode(&first_version(), "claw").unwrap().version, 1);
    }

    #[test]
    fn a_cut_or_any_flipped_bit_is_damage_or_changes_nothing() {
        for saved in [encode("claw", "Level 3", &Provenance::default(), STATE.into()), first_version()] {
            let good = decode(&saved, "claw").unwrap().state().unwrap();
            assert!((0..saved.len()).all(|len| decode(&saved[..len], "claw").unwrap_err().is_damage()));
            for bit in 0..8 * saved.len() {
                let mut flipped = saved.clone();
                flipped[bit / 8] ^= 1 << (bit % 8);
                match decode(&flipped, "claw") {
                    Ok(decoded) => assert_eq!(decoded.state().unwrap(), good, "bit {bit}"),
                    Err(error) => assert!(error.is_damage(), "bit {bit}: {error}"),
                }
            }
        }
    }

    #[test]
    fn a_save_of_another_game_or_a_newer_version_is_no_damage() {
        for saved in [encode("claw", "", &Provenance::default(), STATE.into()), first_version()] {
            assert!(matches!(decode(&saved, "other"), Err(SaveError::OtherGame(game)) if game == "claw"));
        }
        assert!(matches!(decode(b"palcade-save 3 claw 0\n", "claw"), Err(SaveError::Newer(3))));
        assert!(matches!(decode(b"palcade-save 40\nanything", "claw"), Err(SaveError::Newer(40))));
    }
}

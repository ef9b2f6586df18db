//! A save that travels inside a recording, since its slot may be written again.

use std::fmt;
use std::io::{self, Read};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use flate2::Compression;
use flate2::read::{ZlibDecoder, ZlibEncoder};

use crate::vfs::storage::MAX_FILE_BYTES;

/// A save's file, compressed. As text it is in Base64.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EmbeddedSave(Vec<u8>);

impl EmbeddedSave {
    pub fn new(file: &[u8]) -> Self {
        let mut compressed = Vec::new();
        let mut encoder = ZlibEncoder::new(file, Compression::new(2));
        encoder.read_to_end(&mut compressed).expect("reading from memory cannot fail");
        Self(compressed)
    }

    pub fn parse(text: &str) -> Option<Self> {
        BASE64_STANDARD.decode(text).ok().map(Self)
    }

    /// A file that inflates past the limit is cut there, and then fails its checksum.
    pub fn bytes(&self) -> io::Result<Vec<u8>> {
        let mut file = Vec::new();
        ZlibDecoder::new(&self.0[..]).take(MAX_FILE_BYTES).read_to_end(&mut file)?;
        Ok(file)
    }
}

impl fmt::Display for EmbeddedSave {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&BASE64_STANDARD.encode(&self.0))
    }
}

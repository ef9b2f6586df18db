//! The checksum by which tools and tests compare two simulations.

use std::io::{BufWriter, Write};

use flate2::CrcWriter;
use serde::Serialize;

/// The `hash` of [`super::Game::state`]: a checksum of a simulation's JSON, which is never held whole.
pub fn state_hash(simulation: &impl Serialize) -> String {
    let mut writer = BufWriter::new(CrcWriter::new(std::io::sink()));
    serde_json::to_writer(&mut writer, simulation).expect("a world is plain data");
    writer.flush().expect("a sink takes anything");
    format!("{:08x}", writer.get_ref().crc().sum())
}

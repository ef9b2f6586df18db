//! `palcade inspect`: prints facts about files, as an outline or as JSON.

mod describe;

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use serde_json::{Value, json};

use crate::base::BoxError;
use crate::import::{self, Location};
use crate::runtime::terminal;

/// Describe game files, pictures and palettes
#[derive(clap::Args)]
pub struct Inspect {
    /// REZ, WWD, PID, ANI, XMI, WAV or CLT files, pictures and palettes in any format, or a role-playing game's folder
    #[arg(required = true)]
    paths: Vec<PathBuf>,
    /// Print one line of JSON for each file
    #[arg(long)]
    json: bool,
}

impl Inspect {
    /// A bad file does not stop the others from being described.
    pub fn run(self) -> Result<()> {
        let mut out = terminal::out();
        let mut errors = Vec::new();
        for path in &self.paths {
            match facts_about(path) {
                Ok(facts) if self.json => writeln!(out, "{facts}")?,
                Ok(facts) => {
                    writeln!(out, "{}", path.display())?;
                    write_plainly(&facts, 1, &mut out)?;
                }
                Err(error) => {
                    if self.json {
                        writeln!(
                            out,
                            "{}",
                            json!({ "path": path.to_string_lossy(), "error": error.to_string() })
                        )?;
                    }
                    errors.push(error.to_string());
                }
            }
        }
        if !errors.is_empty() {
            // The program's name is put before the first.
            bail!(errors.join("\npalcade: "));
        }
        Ok(())
    }
}

fn facts_about(path: &Path) -> Result<Value, BoxError> {
    let mut facts = match import::open_rpg(&Location::at(path))? {
        Some(source) => describe::rpg(source.content()),
        None => describe::file(path)?,
    };
    facts["path"] = path.to_string_lossy().into();
    Ok(facts)
}

/// An indented outline, without the checksums that only programs want.
fn write_plainly(facts: &Value, depth: usize, out: &mut impl Write) -> std::io::Result<()> {
    let indent = "  ".repeat(depth);
    let fields = facts.as_object().into_iter().flatten();
    for (name, value) in fields.filter(|(name, _)| *name != "path" && !name.ends_with("crc32")) {
        match value {
            Value::Array(items) if items.is_empty() => {}
            Value::Object(_) => {
                writeln!(out, "{indent}{name}:")?;
                write_plainly(value, depth + 1, out)?;
            }
            Value::Array(items) if items.first().is_some_and(Value::is_object) => {
                for (number, item) in items.iter().enumerate() {
                    writeln!(out, "{indent}{name} {number}:")?;
                    write_plainly(item, depth + 1, out)?;
                }
            }
            _ => writeln!(out, "{indent}{name}: {}", value.to_string().replace('"', "").replace(',', ", "))?,
        }
    }
    Ok(())
}

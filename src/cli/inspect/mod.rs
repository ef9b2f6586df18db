mod describe;

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use serde_json::{Value, json};

use crate::base::BoxError;
use crate::import::{self, Location};
use crate::runtime::terminal;

/// Describe game files and palettes
#[derive(clap::Args)]
pub struct Inspect {
    /// REZ, WWD, PID, ANI, XMI, WAV, CLT, PCX or BMP files, palettes in any format, or a role-playing game's folder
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
        let mut faults = Vec::new();
        for path in &self.paths {
            let described = describe(path).inspect_err(|fault| faults.push(fault.to_string()));
            match (described, self.json) {
                (Ok(facts), true) => writeln!(out, "{facts}")?,
                (Err(fault), true) => writeln!(
                    out,
                    "{}",
                    json!({ "path": path.to_string_lossy(), "error": fault.to_string() })
                )?,
                (Ok(facts), false) => {
                    writeln!(out, "{}", path.display())?;
                    write_plainly(&facts, 1, &mut out)?;
                }
                (Err(_), false) => {}
            }
        }
        if !faults.is_empty() {
            bail!(faults.join("\npalcade: "));
        }
        Ok(())
    }
}

fn describe(path: &Path) -> Result<Value, BoxError> {
    let location = Location { game: path.into(), ..Location::default() };
    let Some(source) = import::open_rpg(&location)? else { return Ok(describe::file(path)?) };
    let content = source.content();
    let (tables, counted) = (&content.tables, |count: usize| json!({ "count": count }));
    let counts = json!({
        "roles": tables.roles.iter().count(),
        "items": tables.items.iter().count(),
        "scenes": tables.places.iter().count(),
        "skills": tables.skills.iter().count(),
        "shops": tables.shops.iter().count(),
    });
    // The engine's own routines have numbers below 0.
    let scripts = content.scripts.keys().filter(|script| script.0 >= 0).count();
    Ok(json!({
        "path": path.to_string_lossy(),
        "game": content.id,
        "ranger": { "counts": counts },
        "talk": counted(content.lines.len()),
        "kdef": counted(scripts),
        "war": counted(content.battles.len()),
    }))
}

/// An indented outline, without the checksums that only programs want.
fn write_plainly(facts: &Value, depth: usize, out: &mut impl Write) -> std::io::Result<()> {
    let indent = "  ".repeat(depth);
    let fields = facts.as_object().into_iter().flatten();
    for (name, value) in fields.filter(|(name, _)| *name != "path" && !name.ends_with("crc32")) {
        match value {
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

//! Mods as saves and recordings name them: without their place on this machine.

use std::path::Path;

use crate::import::Location;
use crate::vfs::path::{file_name, has_extension};
use crate::vfs::storage;

pub fn names(location: &Location) -> Vec<String> {
    location.mods.iter().map(|path| name_of(path)).collect()
}

/// Those of these names that are not on, as a list for the player. `None` if all are on.
pub fn absent(wanted: &[String], location: &Location) -> Option<String> {
    let on: Vec<String> = names(location).iter().map(|name| name.to_lowercase()).collect();
    let absent: Vec<&str> =
        wanted.iter().map(String::as_str).filter(|name| !on.contains(&name.to_lowercase())).collect();
    if absent.is_empty() { None } else { Some(absent.join(", ")) }
}

/// A mod has the same name as a folder and as a zip.
fn name_of(path: &Path) -> String {
    // `.` has a name only once it is resolved.
    let mut path =
        if path.file_name().is_some() { path.into() } else { storage::real_path(path).unwrap_or_default() };
    if has_extension(&path, &["zip"]) {
        path.set_extension("");
    }
    file_name(&path)
}

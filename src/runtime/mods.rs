//! Mods as saves and recordings name them: without their place on this machine.

use std::path::Path;

use crate::import::Location;
use crate::runtime::home;

pub fn names(location: &Location) -> Vec<String> {
    location.mods.iter().map(|path| name_of(path)).collect()
}

/// Those of these names that are not on, as a list for the player.
pub fn absent(wanted: &[String], location: &Location) -> Option<String> {
    let on = Vec::from_iter(names(location).iter().map(|name| name.to_lowercase()));
    let absent = wanted.iter().filter(|name| !on.contains(&name.to_lowercase()));
    let absent = Vec::from_iter(absent.map(String::as_str));
    (!absent.is_empty()).then(|| absent.join(", "))
}

/// A mod has the same name as a folder and as a zip.
fn name_of(path: &Path) -> String {
    // `.` has a name only once it is resolved.
    let path = if path.file_name().is_some() { path.into() } else { path.canonicalize().unwrap_or_default() };
    let is_zip = home::has_extension(&path, &["zip"]);
    home::name_of(&if is_zip { path.with_extension("") } else { path })
}

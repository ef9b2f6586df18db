//! Brings the JSON of an older save up to date, a version at a time.
//!
//! To change the shape of a save, add a function to the end of [`ALL`], which raises the version.
//! Never change one that has been released.

use serde_json::{Value, json};

/// The first takes version 1 to 2. A migration must not panic on a state that someone has edited.
pub const ALL: [fn(Value) -> Value; 1] = [make_room_for_digests];

/// Version 2 names the level or map that it was saved in. For an older save, that is not known.
fn make_room_for_digests(mut state: Value) -> Value {
    // Only a role-playing game had a version number of its own.
    match state.as_object_mut().and_then(|fields| fields.remove("format")) {
        Some(_) => {
            state["map_digest"] = Value::Null;
            state
        }
        None => json!({ "level": null, "run": state }),
    }
}

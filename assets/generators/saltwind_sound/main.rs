//! Writes Saltwind's sound effects and music: `cargo run --example saltwind_sound [FOLDER]`.

mod effects;
mod songs;
#[path = "../studio/sound/mod.rs"]
mod studio;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    studio::write("assets/saltwind", effects::all(), &songs::SONGS)
}

//! Writes Qingya's sound effects and music: `cargo run --example qingya_sound [FOLDER]`.

mod band;
mod battle;
mod interface;
mod songs;
#[path = "../studio/sound/mod.rs"]
mod studio;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let recipes = [interface::RECIPES, battle::RECIPES].into_iter().flatten();
    let clips = recipes.map(|&(name, loudness, make)| (name, make().into_one_shot(loudness)));
    studio::write("assets/qingya", clips, &songs::SONGS)
}

//! The sound effects, each a few synthesised layers brought to the loudness of its role.

mod ambience;
mod creatures;
mod hero;
mod jingles;
mod world;

use crate::tools::effects::clip::Clip;

pub fn all() -> impl Iterator<Item = (&'static str, Clip)> {
    let one_shots = [hero::RECIPES, world::RECIPES, creatures::RECIPES, jingles::RECIPES]
        .into_iter()
        .flatten()
        .map(|&(name, loudness, make)| (name, make().into_one_shot(loudness)));
    let loops = ambience::RECIPES.iter().map(|&(name, loudness, make)| (name, make().into_loop(loudness)));
    one_shots.chain(loops)
}

//! The sound effects, each a few synthesised layers brought to the loudness of its role.

mod ambience;
mod creatures;
mod hero;
mod instruments;
mod jingles;
mod looping;
mod world;

use crate::tools::effects::clip::Clip;

pub fn all() -> impl Iterator<Item = (&'static str, Clip)> {
    let lists = [hero::EFFECTS, world::EFFECTS, creatures::EFFECTS, jingles::EFFECTS];
    let one_shots = lists
        .into_iter()
        .flatten()
        .map(|effect| (effect.name, (effect.make)().into_one_shot(effect.loudness_db)));
    let loops =
        ambience::EFFECTS.iter().map(|effect| (effect.name, (effect.make)().into_loop(effect.loudness_db)));
    one_shots.chain(loops)
}

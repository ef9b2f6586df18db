//! The scores, one to a file. Every tune keeps to five notes, over bare fifths.

mod battle;
mod boss;
mod cave;
mod ending;
mod summit;
mod temple;
mod title;
mod town;
mod village;
mod world;

use crate::tools::music::score::Song;

pub const SONGS: [Song; 10] = [
    title::SONG,
    world::SONG,
    village::SONG,
    town::SONG,
    temple::SONG,
    cave::SONG,
    summit::SONG,
    battle::SONG,
    boss::SONG,
    ending::SONG,
];

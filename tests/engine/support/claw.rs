//! A two-level game in Claw's formats: a corridor with coins, a flag and a map piece.

use std::fs;
use std::path::Path;

use super::encode::{self, Files, Placed};

pub const START: [i32; 2] = [480, 451];
pub const HERO_INDEX: u8 = 200;

pub fn palette() -> Vec<u8> {
    (0..=255).flat_map(|index: u8| [index, index / 2, index / 4]).collect()
}

pub fn level(number: u32) -> Vec<u8> {
    let air = format!("#{}#", ".".repeat(46));
    let floor = "#".repeat(48);
    let rows = [[air.as_str(); 8].as_slice(), &[floor.as_str(); 4]].concat();
    let on_floor = |logic, images, x| Placed { logic, images, at: [x, 480] };
    let mut objects: Vec<_> =
        (0..8).map(|coin| on_floor("TreasurePowerup", "GAME_TREASURE_COINS", 700 + 90 * coin)).collect();
    objects.extend([
        on_floor("BehindAniCandy", "LEVEL_TORCH", 300),
        on_floor("FirstSuperCheckpoint", "GAME_WARP", 1600),
        on_floor("SpecialPowerup", "GAME_MAPPIECE", 2400),
        on_floor("Unheard", "", 900),
    ]);
    encode::wwd(&format!("Claw - Level {number}"), &rows, START, &objects)
}

pub fn files() -> Files {
    let block = |side, index| encode::pid(side, side, move |_, _| index);
    let ding: Vec<_> = (0..3000).map(|at| (128.0 + 100.0 * (at as f32 * 0.5).sin()) as u8).collect();
    let tune = encode::xmi(&[0xC0, 19, 0x90, 60, 100, 110, 120, 0x90, 67, 100, 110, 120]);
    let mut files = Files::from([
        ("CLAW/IMAGES/FRAME001.PID".into(), encode::pid(32, 112, |_, _| HERO_INDEX)),
        ("CLAW/ANIS/WALK.ANI".into(), encode::ani(&[(1, 80, 0, ""), (1, 80, 0, "GAME_NOTHING")])),
        ("GAME/IMAGES/TREASURE/COINS/1.PID".into(), block(16, 250)),
        ("GAME/IMAGES/MAPPIECE/1.PID".into(), block(32, 240)),
        ("GAME/IMAGES/WARP/1.PID".into(), block(32, 230)),
        ("GAME/SOUNDS/COIN.WAV".into(), encode::wav(&ding)),
        ("GAME/MUSIC/POWERUP.XMI".into(), tune.clone()),
    ]);
    for number in [1, 2] {
        let own = [
            ("WORLDS/WORLD.WWD", level(number)),
            ("PALETTES/MAIN.PAL", palette()),
            ("TILES/ACTION/001.PID", encode::pid(64, 64, |x, y| 40 + (x ^ y) as u8)),
            ("IMAGES/TORCH/1.PID", block(16, 220)),
            ("MUSIC/PLAY.XMI", tune.clone()),
        ];
        files.extend(own.map(|(path, bytes)| (format!("LEVEL{number}/{path}"), bytes)));
    }
    files
}

pub fn write(files: &Files, folder: &Path) {
    for (path, bytes) in files {
        fs::create_dir_all(folder.join(path).parent().unwrap()).unwrap();
        fs::write(folder.join(path), bytes).unwrap();
    }
}

//! Saving a file while the game runs in a window, as seen in Xvfb's frame buffer.
#![cfg(target_os = "linux")]

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::Child;
use std::time::{Duration, Instant};

use palcade::Rgb;

use super::{SMALL_PICTURE, square};
use crate::support::program::{PROGRAM, Sandbox};

/// A colour of the harbour's palette that this level does not show.
const VIOLET: Rgb = Rgb(0xB9, 0x62, 0xC2);
const GREEN: Rgb = Rgb(0, 255, 0);
const BLUE: Rgb = Rgb(0, 0, 255);
const PIXELS: usize = 640 * 360;

/// Ends with the test, however that ends.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        _ = (self.0.kill(), self.0.wait());
    }
}

/// Returns the screen once it shows what is awaited. The limit only keeps a failure from hanging.
fn await_screen(sandbox: &Sandbox, what: &str, shows: impl Fn(&[Rgb]) -> bool) -> Vec<Rgb> {
    let start = Instant::now();
    while start.elapsed() < Duration::from_secs(60) {
        let file = fs::read(sandbox.path("Xvfb_screen0")).unwrap();
        let pixels = file[file.len() - 4 * PIXELS..].chunks(4).map(|bgr| Rgb(bgr[2], bgr[1], bgr[0]));
        let screen = Vec::from_iter(pixels);
        if shows(&screen) {
            println!("{what}: {:?}", start.elapsed());
            return screen;
        }
        std::thread::sleep(Duration::from_millis(10));
    }
    panic!("gave up waiting for {what}");
}

#[test]
fn saved_files_show_with_the_hero_where_he_stood_and_a_broken_one_shows_its_error() {
    // A green hero and violet blocks, with nothing behind them.
    let sandbox = Sandbox::new();
    let level = "tile # solid\nobject D decoration image=block\ngrid\n.\n.\n.@...D....\n##########\nend";
    sandbox.write("level.txt", level);
    sandbox.write("mod/images/block.png", square(2, VIOLET));
    sandbox.write("mod/palettes/hero.hex", "00ff00\n");
    sandbox.write("mod/effects/dark.toml", "");
    let server = sandbox.command("Xvfb", "-displayfd 1 -screen 0 640x360x24 -nolisten tcp -fbdir .").spawn();
    let mut server = Process(server.expect("Xvfb"));
    let display = BufReader::new(server.0.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap();
    let mut game = sandbox.command(PROGRAM, &format!("play level.txt --mod mod {SMALL_PICTURE}"));
    let _game = Process(game.env("DISPLAY", format!(":{display}")).spawn().unwrap());

    let count = |screen: &[Rgb], color| screen.iter().filter(|&&pixel| pixel == color).count();
    let await_violet = |what, pixels| await_screen(&sandbox, what, |screen| count(screen, VIOLET) == pixels);
    let column_of = |screen: &[Rgb], color| screen.iter().position(|&pixel| pixel == color).unwrap() % 640;
    let stood = column_of(&await_violet("the start", 4), GREEN);
    sandbox.write("mod/images/block.png", square(10, VIOLET));
    await_violet("a picture", 100);
    sandbox.write("level.txt", level.replace(".@...D....", ".....D.D.@"));
    let whole = await_violet("a level", 200);

    sandbox.write("mod/images/block.png", &square(12, VIOLET)[..40]);
    // Only a long notice reaches here, between the middle of the top and the score.
    let has_text = |screen: &[Rgb]| {
        screen.chunks(640).take(60).flat_map(|row| &row[400..500]).any(|pixel| pixel.0 > 200)
    };
    assert!(!has_text(&whole));
    let broken = await_screen(&sandbox, "an error", has_text);

    assert_eq!(count(&broken, VIOLET), 200);
    sandbox.write("mod/images/block.png", square(12, VIOLET));
    await_violet("the mended picture", 288);

    sandbox.write("mod/palettes/hero.hex", "0000ff\n");
    let last = await_screen(&sandbox, "a palette", |screen| count(screen, BLUE) > 500);
    assert!(column_of(&last, BLUE).abs_diff(stood) < 32);

    sandbox.write("mod/effects/dark.toml", "ambient = '#000000'");
    await_violet("darkness", 0);
    sandbox.write(
        "mod/effects/dark.toml",
        "ambient = '#000000'\neffects.it = { images = ['block'], unlit = true }",
    );
    await_violet("an effect", 288);

    let stream = "effects.it = { images = ['hero'], particles = { picture = 'block', fade = 'never' } }";
    sandbox.write("mod/effects/dark.toml", stream);
    await_screen(&sandbox, "a stream", |screen| count(screen, VIOLET) > 500);
    sandbox.write("mod/effects/dark.toml", "");
    await_violet("the end of the stream", 288);
}

//! What a playthrough leaves behind when the program fails.

use std::panic::{AssertUnwindSafe, catch_unwind};

use super::*;
use crate::input::{Action, Actions};
use crate::runtime::headless;
use crate::runtime::saves::slots;

fn start(home: &Home, header: ReplayHeader) -> Playthrough {
    let location = Location::at("saltwind");
    Playthrough::start(StartOptions { location, header, home: home.clone(), saves: SaveAccess::ReadWrite })
        .unwrap()
}

fn walk_and_save(playthrough: &mut Playthrough) {
    for _ in 0..40 {
        playthrough.tick(Actions::only(Action::Right).into()).unwrap();
    }
    playthrough.save(slots::AUTO);
}

#[test]
fn a_panic_leaves_a_replay_that_reaches_the_same_state() {
    let folder = tempfile::tempdir().unwrap();
    let home = Home::at(folder.path());
    let mut playthrough = start(&home, ReplayHeader { level: Some(1), ..ReplayHeader::default() });
    walk_and_save(&mut playthrough);
    playthrough.resume(slots::AUTO).unwrap();
    walk_and_save(&mut playthrough);
    let hash = playthrough.session.game.state()["hash"].take();
    _ = catch_unwind(AssertUnwindSafe(move || {
        let _dropped_in_the_panic = playthrough;
        panic!("a fault");
    }));

    let replay = Replay::parse(&std::fs::read(folder.path().join("crash.replay")).unwrap()).unwrap();
    let mut again = start(&home, replay.header);
    again.replay = Some(ReplayInput::of(replay.holds));
    headless::run(&mut again).unwrap();
    assert_eq!(again.session.game.state()["hash"], hash);
}

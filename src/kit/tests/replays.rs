//! A replay takes the course that was recorded, whatever has changed on the machine.

use std::fs;

use glam::vec2;

use super::*;

/// All that a tick can tell a game.
fn everything(tick: &mut Tick) -> String {
    let players = tick.players().map(|player| {
        let axes = (player.right_stick(), player.left_trigger());
        (player.has_pad(), player.pressed(FIRE), player.direction(MOVE), player.held(PadButton::North), axes)
    });
    let others = (tick.held(Key::Q), tick.held(Button::Left), tick.mouse(), tick.wheel(), tick.typed());
    let runs: u32 = tick.store.get("ticks").unwrap().unwrap_or(0);
    tick.store.set("ticks", &(runs + 1));
    format!("{players:?} {others:?} {} {runs}", tick.random.fraction())
}

#[test]
fn every_device_the_seed_and_the_store_come_back() {
    let mut store = Store::default();
    store.set("ticks", &40);
    let mut game = setup().seed(99).headless_with(store, |_| Probe::new(everything)).unwrap();
    game.app_mut().wants_text = true;
    let mut random = Random::new(1);
    for _ in 0..300 {
        let key = *random.pick(&[Key::Q, Key::A, Key::Space, Key::Up]).unwrap();
        let number = random.range(0..4);
        match random.range(0..9) {
            0 => game.hold(key),
            1 => game.release(key),
            2 => game.player(number).set_right_stick(random.direction() * random.fraction()),
            3 => game.player(number).set_triggers(random.fraction(), random.fraction()),
            4 => game.player(number).tap(PadButton::North),
            5 => game.player(number).unplug(),
            6 => game.move_mouse(vec2(random.range(0.0..320.0), 9.0)),
            7 => game.turn_wheel(1),
            _ => game.type_text("# 金"),
        }
        game.run(random.range(0..3)).unwrap();
    }
    let home = TempHome::with_settings("");
    fs::write(home.path("a.replay"), game.recording()).unwrap();

    let mut again = setup().replay(home.path("a.replay")).headless(|_| Probe::new(everything)).unwrap();
    again.hold(Key::Q);
    again.run(u64::MAX).unwrap();
    assert!(again.is_over());
    assert_eq!(again.app().seen, game.app().seen);
    assert_eq!(again.recording(), game.recording());
}

#[test]
fn one_saved_from_the_menu_needs_none_of_the_player_s_bindings_and_spares_their_store() {
    let home = TempHome::with_settings("[action_keys.app-test]\nfire-1 = ['Z']");
    let mut game = home.open(setup(), |_| Probe::new(everything));
    game.press(&[Key::Z, Key::Esc, Key::Up, Key::Up, Key::Up, Key::Enter]);
    assert!(game.notice().ends_with("app-test-0001.replay"));

    let other_home = TempHome::with_settings("");
    let replayed = setup().replay(home.path("replays/app-test-0001.replay"));
    let mut again = other_home.open(replayed, |_| Probe::new(everything));
    while again.frame() == Flow::Continue {}
    again.frontend.host.finish().unwrap();
    assert!(again.app().seen[0].starts_with("[(false, true"));
    assert_eq!(again.app().seen, game.app().seen);
    assert!(!other_home.path("saves").exists());
}

#[test]
fn a_replay_that_cannot_be_played_is_named_with_the_cause() {
    let home = TempHome::with_settings("");
    fs::write(home.path("a.replay"), "game saltwind\n60 right").unwrap();
    let error = setup().replay(home.path("a.replay")).headless(|_| Probe::new(everything)).err().unwrap();
    assert!(error.to_string().ends_with("a.replay: line 1: it is a replay of saltwind"), "{error}");
}

#[test]
fn a_mouse_outside_the_view_is_refused() {
    let home = TempHome::with_settings("");
    fs::write(home.path("a.replay"), "1 mouse:319/179\n1 mouse:5/180").unwrap();
    let error = setup().replay(home.path("a.replay")).headless(|_| Probe::new(everything)).err().unwrap();
    assert!(error.to_string().ends_with("`mouse:5/180` is outside the view, which is 320x180"), "{error}");
}

#[test]
fn a_run_is_not_recorded_over_the_replay_that_it_plays() {
    let home = TempHome::with_settings("");
    fs::write(home.path("a.replay"), "60 right").unwrap();
    let setup = Setup { record: Some(home.path("./a.replay")), ..setup().replay(home.path("a.replay")) };
    let opened =
        window::open(&setup, &Home::at(home.0.path()), |_| Probe::new(|_| ()), |_| Speakers::silent());
    assert!(opened.err().unwrap().to_string().contains("it is an input"));
}

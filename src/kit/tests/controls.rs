//! What a game reads of its players.

use glam::{Vec2, vec2};

use super::*;

#[test]
fn a_press_and_a_release_each_last_one_tick_however_short_the_tap() {
    let mut game = probe(|tick| (tick.pressed(FIRE), tick.held(FIRE), tick.released(FIRE)));
    game.hold(Key::Space);
    assert_eq!(next(&mut game, 2), [(true, true, false), (false, true, false)]);
    game.hold(Key::F);
    game.release(Key::Space);
    assert_eq!(next(&mut game, 1), [(false, true, false)], "its other key holds it");
    game.release(Key::F);
    assert_eq!(next(&mut game, 2), [(false, false, true), (false, false, false)]);
    game.tap(FIRE);
    assert_eq!(next(&mut game, 2), [(true, true, false), (false, false, true)]);
}

#[test]
fn each_of_four_players_has_their_own_keys_and_pad() {
    let mut game = probe(|tick| tick.players().map(|player| (player.held(FIRE), player.direction(MOVE))));
    game.hold(Key::A);
    game.hold(Key::RightCtrl);
    game.player(2).hold(PadButton::Down);
    game.player(3).set_left_stick(vec2(0.25, 0.5));
    game.player(3).set_triggers(0.0, 0.5);
    let expected = [(false, Vec2::NEG_X), (true, Vec2::ZERO), (false, Vec2::Y), (true, vec2(0.25, 0.5))];
    assert_eq!(next(&mut game, 1), [expected]);
    game.player(3).unplug();
    assert_eq!(next(&mut game, 1)[0][3], (false, Vec2::ZERO));
}

#[test]
fn one_player_s_hold_hides_no_other_player_s_press() {
    let mut game = probe(|tick| tick.pressed(FIRE));
    game.player(0).hold(FIRE);
    game.run(2).unwrap();
    game.player(1).hold(FIRE);
    assert_eq!(next(&mut game, 1), [true, false, true]);
}

#[test]
fn a_slant_is_no_faster_and_a_gentle_push_is_slower() {
    let mut game = probe(|tick| [tick.movement(), tick.direction(MOVE)]);
    game.hold(Key::W);
    game.hold(Key::D);
    assert_eq!(next(&mut game, 1), [[vec2(1.0, -1.0).normalize(); 2]]);
    game.release(Key::W);
    game.release(Key::D);
    game.player(1).point(MOVE, vec2(0.5, 0.0));
    assert_eq!(next(&mut game, 1), [[vec2(0.5, 0.0); 2]]);
    game.hold(Key::W);
    assert_eq!(next(&mut game, 1)[0][0], vec2(0.5, -1.0).normalize(), "a stick locks out no key");
}

#[test]
fn the_mouse_is_in_game_pixels_within_the_view_even_after_a_large_screenshot() {
    let mut game = probe(|tick| (tick.mouse(), tick.wheel(), tick.pressed(MouseButton::Left)));
    game.screenshot_at(uvec2(700, 700)).unwrap();
    game.move_mouse(vec2(12.7, 40.0));
    game.turn_wheel(-2);
    game.tap(MouseButton::Left);
    assert_eq!(next(&mut game, 2), [(vec2(12.0, 40.0), -2, true), (vec2(12.0, 40.0), 0, false)]);
    game.move_mouse(vec2(-5.0, 900.0));
    assert_eq!(next(&mut game, 1)[0].0, vec2(0.0, 179.0));
}

#[test]
fn typing_lets_go_of_nothing_and_keeps_its_order_with_keys() {
    let mut game = probe(|tick| match tick.typed() {
        Some(letter) => letter,
        None if tick.pressed(Key::Delete) => '<',
        None if tick.pressed(Button::Confirm) => '!',
        None if tick.released(Button::Left) => '?',
        None => ' ',
    });
    game.app_mut().wants_text = true;
    game.hold(Button::Left);
    game.run(1).unwrap();
    game.type_text("ab");
    game.tap(Key::Delete);
    game.type_text("世");
    game.tap(Key::Enter);
    assert_eq!(String::from_iter(next(&mut game, 6)), " ab<世! ");

    game.type_text("late");
    game.app_mut().wants_text = false;
    assert_eq!(next(&mut game, 1), [' ']);
}

#[test]
fn no_tap_is_lost_however_soon_it_follows_another() {
    let mut game = probe(|tick| tick.pressed(Button::Down));
    for _ in 0..3 {
        game.tap(Button::Down);
    }
    assert_eq!(next(&mut game, 7), [true, false, true, false, true, false, false]);
}

#[test]
fn escape_and_start_reach_a_headless_game_only_if_they_would_in_a_window() {
    let mut game = probe(|tick| tick.pressed(Key::Esc) || tick.pressed(PadButton::Start));
    for handles_menu in [false, true] {
        game.app_mut().handles_menu = handles_menu;
        for control in [Control::from(Key::Esc), PadButton::Start.into()] {
            game.tap(control);
            assert_eq!(next(&mut game, 1), [handles_menu]);
            assert_eq!(game.asked_for_menu(), !handles_menu);
            assert_eq!((next(&mut game, 1), game.asked_for_menu()), (vec![false], false));
        }
    }
}

#[test]
fn a_label_names_the_player_s_own_key_until_they_have_a_pad() {
    let mut game = probe(|tick| tick.players().map(|player| player.label(FIRE)));
    assert_eq!(next(&mut game, 1), [["Space", "RightCtrl", "RT", "RT"]]);
    game.player(1).tap(PadButton::South);
    assert_eq!(next(&mut game, 1), [["Space", "RT", "RT", "RT"]]);
}

#[test]
#[should_panic = "the action \"Jump\" was not given to `Setup::action`"]
fn an_action_that_the_setup_lacks_is_named() {
    next(&mut probe(|tick| tick.held(Action::new("Jump"))), 1);
}

#[test]
fn a_setup_with_a_mistake_says_what_it_is() {
    let error = |setup: Setup| setup.headless(|_| Probe::new(|_| ())).err().unwrap().to_string();
    assert!(error(setup().action(Action::new("move up!"))).contains("both known as `move-up`"));
    assert!(error(setup().action(Action::new("?"))).contains("no letter or digit"));
    assert!(error(Setup::new("Test", uvec2(0, 180))).starts_with("the view is 0x180"));
}

#[test]
fn a_held_backspace_erases_once_and_then_again_and_again() {
    let mut game = probe(|tick| {
        let mut text = String::from("a世");
        tick.edit(&mut text);
        text == "a"
    });
    game.hold(Key::Backspace);
    let erasures = (0..).zip(next(&mut game, 31)).filter(|&(_, has_erased)| has_erased);
    assert_eq!(Vec::from_iter(erasures.map(|(tick, _)| tick)), [0, 24, 27, 30]);
    game.release(Key::Backspace);
    assert_eq!(next(&mut game, 5), [false; 5]);
}

#[test]
fn waiting_in_vain_is_an_error() {
    let mut game = probe(|_| ());
    assert_eq!(
        game.run_until(3, |_| false).unwrap_err().to_string(),
        "what was waited for did not come within 3 ticks"
    );
}

//! Sound triggers and ambience.

use super::harness::{Playtest, hall, track};
use crate::game::Cue;
use crate::input::Action::{Left, Right};
use crate::platformer::content::Placement;

fn trigger(logic: &str, smarts: i32) -> Playtest {
    hall()
        .with_fields(logic, "", (5, 3), |placed| {
            placed.animation = "LEVEL_DRIP".into();
            placed.smarts = smarts;
        })
        .start()
}

fn there_and_back(play: &mut Playtest) -> usize {
    play.hold(&[Right], 80).hold(&[Left], 80).sounds_heard()
}

#[test]
fn a_trigger_plays_once_a_life_or_a_level_or_on_every_entry() {
    for (logic, smarts, heard) in
        [("SoundTrigger", 0, [1, 2]), ("ClawDialogSoundTrigger", 1, [1, 1]), ("SoundTrigger", -1, [2, 4])]
    {
        let mut play = trigger(logic, smarts);
        assert_eq!([there_and_back(&mut play), there_and_back(play.die())], heard, "{logic} {smarts}");
    }
}

/// The volume and pan of the loop that plays, once any fade is over.
fn last_loop(play: &mut Playtest) -> Option<(i32, i32)> {
    play.wait(70).cues.clear();
    play.wait(10)
        .cues
        .iter()
        .find_map(|cue| if let Cue::Loop { gain, .. } = cue { Some((gain.volume, gain.pan)) } else { None })
}

#[test]
fn ambience_is_heard_within_its_area() {
    let area = |placed: &mut Placement| {
        placed.animation = "LEVEL_DRIP".into();
        placed.damage = 60;
        placed.limits = track((6, 0), (12, 4));
    };
    let mut play = hall().with_fields("AmbientSound", "", (9, 3), area).start();
    assert_eq!([last_loop(&mut play), last_loop(play.hold(&[Right], 80))], [None, Some((60, 0))]);
}

#[test]
fn a_spot_of_sound_fades_and_pans_with_distance() {
    assert_eq!(last_loop(&mut trigger("SpotAmbientSound", 0)), Some((68, 48)));
}

//! Picking, editing and exporting colours in the studio.

use glam::uvec2;

use super::Harness;
use crate::base::Rgb;
use crate::frontend::games::command::Exit;
use crate::import::FoundGame;
use crate::runtime::settings::LanguageSetting;
use crate::runtime::window::Program;

const SKY: (f32, f32) = (600.0, 60.0);

fn in_studio() -> Harness {
    let mut harness = Harness::in_play();
    harness.keys("Esc");
    harness.choose("Palette studio");
    harness
}

fn sky(harness: &mut Harness) -> Rgb {
    harness.picture().pixels[SKY.1 as usize * 640 + SKY.0 as usize]
}

#[test]
fn a_pixel_is_picked_lit_up_recoloured_and_undone() {
    let mut harness = in_studio();
    let before = sky(&mut harness);
    harness.click(SKY.0, SKY.1);
    assert!(harness.rows().contains(&format!("Red={}", before.0)));
    harness.choose("Light it up");
    assert_eq!(sky(&mut harness), Rgb(255, 64, 208));
    harness.go_to("Red");
    harness.keys("Left Left Left");
    assert_eq!(sky(&mut harness), Rgb(before.0 - 3, before.1, before.2));
    harness.choose("Undo");
    assert_eq!(sky(&mut harness), before);
}

#[test]
fn an_exported_mod_and_an_exported_palette_look_as_play_did() {
    let mut harness = in_studio();
    let own = harness.session().game.palette();
    harness.drop_file(harness.write("two.hex", "102030\nf0e0d0"));
    harness.choose("Export a mod/Export a palette");
    // A palette has no pattern, so each colour is what its pattern comes to.
    let styled = harness.session().palettes.flattened(&own).0;
    for (shown, own) in styled.colors().iter().zip(own.colors()) {
        let mixed = Rgb(0x10, 0x20, 0x30).towards(Rgb(0xF0, 0xE0, 0xD0), own.luma());
        // A colour that is nearly one of the two has no dots of the other.
        assert!(shown.luma().abs_diff(mixed.luma()) <= 9, "{shown} for {own}");
    }

    harness.drop_file(harness.folder.path().join("palettes/saltwind-0001.gpl"));
    assert_eq!(harness.rows()[0], "Palette=saltwind-0001.gpl");
    assert_eq!(harness.session().palettes.styled(&own), styled);
    harness.keys("Esc");
    harness.choose("All games/Saltwind/Mods/colours-0001");
    harness.keys("Esc");
    harness.choose("New game");
    assert_eq!(harness.session().game.palette(), styled);
}

#[test]
fn a_cycle_comes_back_from_an_exported_palette_and_from_either_kind_of_game_s_mod() {
    for (game, start) in [("Saltwind", "Levels/Level 1"), ("Qingya", "New game")] {
        let mut harness = Harness::at_launcher();
        harness.frontend.add_game(&FoundGame::at(game.to_lowercase().as_ref()).unwrap());
        harness.frontend.refresh();
        harness.choose(game);
        harness.choose(start);
        harness.frontend.open_studio();
        harness.go_to("Cycle");
        harness.keys("Left");
        let cycles = Vec::from_iter(harness.session().palettes.cycles());
        assert_eq!(Vec::from_iter(cycles.iter().map(|cycle| cycle.rate())), [(1, 2)]);
        harness.choose("Export a mod/Export a palette/Undo");
        harness.drop_file(harness.folder.path().join(format!("palettes/{}-0001.gpl", game.to_lowercase())));
        assert_eq!(Vec::from_iter(harness.session().palettes.cycles()), cycles);

        harness.frontend.host.playthrough.session.palettes.choose("own".as_ref()).unwrap();
        harness.frontend.exit(Exit::ToLauncher).unwrap();

        harness.choose(&format!("{game}/Mods/colours-0001"));
        harness.frames(90);
        let mut next_color = || {
            harness.frames(2);
            harness.session().frame.list.palette()[cycles[0].first]
        };
        assert_ne!(next_color(), next_color(), "{game}");
    }
}

#[test]
fn the_game_waits_behind_the_studio_while_its_cycles_run_in_any_direction() {
    let mut harness = in_studio();
    let state = harness.session().game.state();
    harness.choose("Direction/Blend/Cycle");
    let cycles = Vec::from_iter(harness.session().palettes.cycles());
    assert!(cycles.len() == 1 && cycles[0].to_string().ends_with(" 4 backwards blend"), "{cycles:?}");
    let mut next_color = || {
        harness.frames(4);
        harness.session().frame.list.palette()[cycles[0].first]
    };
    assert_ne!(next_color(), next_color());
    assert_eq!(harness.session().game.state(), state);

    harness.choose("Game");
    assert_ne!(harness.session().game.state(), state);
    harness.frontend.player_left();
    assert!(harness.rows().contains(&"Game=Paused".into()));
}

#[test]
fn match_says_what_auto_chose_and_a_reset_can_be_undone() {
    let mut harness = in_studio();
    let own = sky(&mut harness);
    harness.click(SKY.0, SKY.1);
    harness.go_to("Hue");
    harness.keys("Right Left");
    assert!(harness.rows().contains(&"Undo=0".into()) && !harness.session().palettes.has_edits());
    harness.choose("Hue/Hue/Hue");
    let turned = sky(&mut harness);
    harness.choose("Reset");
    assert!(turned != own && sky(&mut harness) == own);
    harness.choose("Undo");
    assert_eq!(sky(&mut harness), turned);

    harness.drop_file(harness.write("two.hex", "102030\nf0e0d0"));
    for fit in ["Auto: Dither", "Dither", "Nearest", "By index", "Auto: Dither"] {
        assert!(harness.rows().contains(&format!("Match={fit}")), "{:?}", harness.rows());
        harness.choose("Match");
    }
}

#[test]
fn every_row_is_in_view_at_1080p_and_720p_and_can_be_reached_at_480p() {
    let mut harness = in_studio();
    harness.drop_file(harness.write("dark.pal", [63; 768]));
    let rows = harness.rows();
    assert!(rows.contains(&"Depth=6-bit".into()) && rows.contains(&"Export a mod".into()));
    for language in [LanguageSetting::English, LanguageSetting::Simplified, LanguageSetting::Traditional] {
        for classic in [false, true] {
            harness.frontend.change_settings(|settings| {
                settings.general.language = language;
                settings.picture.classic = classic;
            });
            harness.frontend.refresh();
            harness.size = uvec2(1920, 1080);
            harness.frames(1);
            assert!(harness.frontend.menu.view().rows_shown() >= rows.len(), "{language:?} {classic}");
        }
    }
    harness.frontend.change_settings(|settings| settings.picture.classic = false);
    harness.size = uvec2(1280, 720);
    harness.frames(1);
    assert!(harness.frontend.menu.view().rows_shown() >= rows.len());

    harness.size = uvec2(640, 480);
    harness.keys("Up");
    assert!((10..rows.len()).contains(&harness.frontend.menu.view().rows_shown()));
    harness.click(100.0, 435.0);
    assert!(harness.folder.path().join("mods/saltwind/colours-0001").exists());
}

#[test]
fn the_hero_is_not_behind_the_studio() {
    let mut harness = in_studio();
    let before = harness.picture();
    harness.drop_file(harness.write("green.hex", "00ff00"));
    harness.choose("Apply to");
    harness.frames(30);
    let after = harness.picture();
    let shown = (0..after.pixels.len()).filter(|at| at % 640 > 220 && after.pixels[*at] == Rgb(0, 255, 0));
    assert!(shown.count() > 800 && !before.pixels.contains(&Rgb(0, 255, 0)));

    harness.keys("Esc Esc P");
    assert_eq!(harness.frontend.take_notice().unwrap().to_string(), "The hero's palette: Original");
}

#[test]
fn edits_come_back_with_their_game_and_stay_out_of_others() {
    let mut harness = in_studio();
    harness.click(SKY.0, SKY.1);
    harness.go_to("Red");
    harness.keys("Left Left Left");
    let edited = sky(&mut harness);
    harness.keys("Esc");
    harness.choose("All games/Qingya/New game");
    harness.frames(2);
    assert!(harness.session().palettes.style().edits.is_empty());

    harness.frontend.exit(Exit::ToLauncher).unwrap();
    harness.choose("Saltwind/Levels/Level 1");
    harness.frames(60);
    assert!(harness.picture().pixels.contains(&edited));
}

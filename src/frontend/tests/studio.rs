//! Picking, editing and exporting colours in the studio.

use super::Harness;
use crate::base::Rgb;
use crate::frontend::games::command::Exit;
use crate::import::FoundGame;
use crate::runtime::window::Program;

const SKY: (f32, f32) = (600.0, 60.0);

fn in_studio() -> Harness {
    let mut harness = Harness::in_play();
    harness.keys("Esc");
    harness.choose("Palette studio");
    harness.frontend.player_left();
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
    let styled = harness.session().palettes.styled(&own);
    assert!(styled.colors().iter().all(|color| ["102030", "f0e0d0"].contains(&&*color.to_string())));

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
fn the_hero_is_not_behind_the_studio() {
    let mut harness = in_studio();
    let before = harness.picture();
    harness.drop_file(harness.write("green.hex", "00ff00"));
    harness.choose("Apply to");
    harness.frames(30);
    let after = harness.picture();
    let shown = (0..after.pixels.len()).filter(|at| at % 640 > 220 && after.pixels[*at] == Rgb(0, 255, 0));
    assert!(shown.count() > 800 && !before.pixels.contains(&Rgb(0, 255, 0)));
}

#[test]
fn edits_are_kept_as_a_palette_on_leaving_unless_they_were_exported() {
    for exports in [false, true] {
        let mut harness = in_studio();
        harness.click(SKY.0, SKY.1);
        harness.go_to("Red");
        harness.keys("Left Left Left");
        let edited = sky(&mut harness);
        if exports {
            harness.choose("Export a palette");
        }
        harness.keys("Esc");
        harness.choose("All games/Saltwind/Levels/Level 1");
        let kept = crate::vfs::storage::children(&harness.frontend.home.palettes());
        assert_eq!(kept.len(), 1);
        harness.drop_file(kept[0].clone());
        harness.frames(60);
        assert!(harness.picture().pixels.contains(&edited));
    }
}

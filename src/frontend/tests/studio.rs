use super::Seat;
use crate::base::Rgb;
use crate::runtime::library::Found;
use crate::runtime::window::Program;

const SKY: (f32, f32) = (600.0, 60.0);

fn in_studio() -> Seat {
    let mut seat = Seat::in_play();
    seat.keys("Esc");
    seat.choose("Palette studio");
    seat.player.interrupt();
    seat
}

fn sky(seat: &mut Seat) -> Rgb {
    seat.picture().pixels[SKY.1 as usize * 640 + SKY.0 as usize]
}

#[test]
fn a_pixel_is_picked_lit_up_recoloured_and_undone() {
    let mut seat = in_studio();
    let before = sky(&mut seat);
    seat.click(SKY.0, SKY.1);
    assert!(seat.rows().contains(&format!("Red={}", before.0)));
    seat.choose("Light it up");
    assert_eq!(sky(&mut seat), Rgb(255, 64, 208));
    seat.go_to("Red");
    seat.keys("Left Left Left");
    assert_eq!(sky(&mut seat), Rgb(before.0 - 3, before.1, before.2));
    seat.choose("Undo");
    assert_eq!(sky(&mut seat), before);
}

#[test]
fn an_exported_mod_and_an_exported_palette_look_as_play_did() {
    let mut seat = in_studio();
    let own = seat.player.session.game.palette();
    seat.drop_file(seat.write("two.hex", "102030\nf0e0d0"));
    seat.choose("Export a mod/Export a palette");
    let styled = seat.player.session.palettes.styled(&own);
    assert!(styled.colors().iter().all(|color| ["102030", "f0e0d0"].contains(&&*color.to_string())));

    seat.drop_file(seat.folder.path().join("palettes/saltwind-0001.gpl"));
    assert_eq!(seat.rows()[0], "Palette=saltwind-0001.gpl");
    assert_eq!(seat.player.session.palettes.styled(&own), styled);
    seat.keys("Esc");
    seat.choose("All games/Saltwind/Mods/colours-0001");
    seat.keys("Esc");
    seat.choose("New game");
    assert_eq!(seat.player.session.game.palette(), styled);
}

#[test]
fn a_cycle_comes_back_from_an_exported_palette_and_from_either_kind_of_game_s_mod() {
    for (game, start) in [("Saltwind", "Levels/Level 1"), ("Qingya", "New game")] {
        let mut seat = Seat::at_launcher();
        seat.player.add_game(&Found::at(game.to_lowercase().as_ref()).unwrap());
        seat.player.refresh();
        seat.choose(game);
        seat.choose(start);
        seat.player.open_studio();
        seat.go_to("Cycle");
        seat.keys("Left");
        let cycles = Vec::from_iter(seat.player.session.palettes.cycles());
        assert_eq!(Vec::from_iter(cycles.iter().map(|cycle| cycle.ticks)), [2]);
        seat.choose("Export a mod/Export a palette/Undo");
        seat.drop_file(seat.folder.path().join(format!("palettes/{}-0001.gpl", game.to_lowercase())));
        assert_eq!(Vec::from_iter(seat.player.session.palettes.cycles()), cycles);

        seat.player.session.palettes.choose("own".as_ref()).unwrap();
        seat.player.leave(&mut seat.stage).unwrap();

        seat.choose(&format!("{game}/Mods/colours-0001"));
        seat.frames(90);
        let colors = [(); 2].map(|()| (seat.frames(2), seat.stage.list.palette()[cycles[0].first]).1);
        assert_ne!(colors[0], colors[1], "{game}");
    }
}

#[test]
fn the_hero_is_not_behind_the_studio() {
    let mut seat = in_studio();
    let before = seat.picture();
    seat.drop_file(seat.write("green.hex", "00ff00"));
    seat.choose("Apply to");
    seat.frames(30);
    let after = seat.picture();
    let shown = (0..after.pixels.len()).filter(|at| at % 640 > 220 && after.pixels[*at] == Rgb(0, 255, 0));
    assert!(shown.count() > 800 && !before.pixels.contains(&Rgb(0, 255, 0)));
}

#[test]
fn edits_are_kept_as_a_palette_on_leaving_unless_they_were_exported() {
    for exports in [false, true] {
        let mut seat = in_studio();
        seat.click(SKY.0, SKY.1);
        seat.go_to("Red");
        seat.keys("Left Left Left");
        let edited = sky(&mut seat);
        if exports {
            seat.choose("Export a palette");
        }
        seat.keys("Esc");
        seat.choose("All games/Saltwind/Levels/Level 1");
        let kept = crate::runtime::home::children(&seat.player.home.palettes());
        assert_eq!(kept.len(), 1);
        seat.drop_file(kept[0].clone());
        seat.frames(60);
        assert!(seat.picture().pixels.contains(&edited));
    }
}

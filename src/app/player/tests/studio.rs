use super::Seat;
use crate::app::window::Program;
use crate::base::Rgb;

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

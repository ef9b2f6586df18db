use std::collections::BTreeMap;

use glam::{Vec2, uvec2, vec2};
use serde::de::DeserializeOwned;

use super::*;
use crate::SoftwareRenderer;
use crate::base::{Palette, Rect, Rgb};
use crate::draw::{Atlas, DrawList, Fill, Layout, ParticlePool, Renderer};
use crate::formats::toml_text;

const SIDE: u32 = 32;
const START: Moment = Moment { ticks: 0.0, is_calm: false };

fn read<T: DeserializeOwned>(table: &str) -> Result<T, String> {
    let mut tables: BTreeMap<String, T> =
        toml_text::parse(&format!("\nit = {table}")).map_err(|error| error.to_string())?;
    Ok(tables.remove("it").unwrap())
}

/// The grey of each pixel, in a palette where that is also its index.
fn greys(draw: impl FnOnce(&mut DrawList)) -> Vec<u8> {
    let mut list = DrawList::default();
    list.begin(Layout::unscaled(uvec2(SIDE, SIDE)), &Palette::from_fn(|index| Rgb(index, index, index)));
    draw(&mut list);
    let mut renderer = SoftwareRenderer::default();
    renderer.render(&list.finish(&Atlas::default(), &ParticlePool::default())).unwrap();
    renderer.screenshot().unwrap().pixels.iter().map(|color| color.0).collect()
}

#[test]
fn a_mistake_names_its_line_its_key_and_what_is_allowed() {
    for (table, key, advice) in [
        ("{ radius = 513 }", "`radius`", "from 1 to 512"),
        ("{ intensity = 1.5 }", "`intensity`", "a whole number"),
        ("{ color = \"orange\" }", "`color`", "#ffb060"),
        ("{ color = \"+fb060\" }", "`color`", "#ffb060"),
        ("{ offset = 3 }", "`offset`", "2 i16"),
        ("{ colour = \"#ffffff\" }", "`colour`", "`color`"),
    ] {
        let error = read::<LightSource>(table).unwrap_err();
        assert!(["line 2", key, advice].iter().all(|part| error.contains(part)), "{table}: {error}");
    }
}

#[test]
fn the_largest_light_can_be_drawn_and_a_calm_one_is_steady() {
    let torch: LightSource =
        read("{ radius = 512, intensity = 80, flicker = 100, color = \"FFFFFF\" }").unwrap();
    let lit_at = |clock, is_calm| {
        greys(|list| {
            list.set_ambient(Rgb::BLACK);
            list.light(torch.at(Vec2::ZERO, Moment::new(clock, 0.0, is_calm), 1));
            list.fill(Fill::new(Vec2::ZERO, Vec2::splat(SIDE as f32), 200));
        })[0]
    };
    assert!((1..30).any(|clock| lit_at(clock, false) != lit_at(0, false)));
    assert!((1..30).all(|clock| lit_at(clock, true) == lit_at(0, true)));
    assert!(lit_at(0, true) > 0);
}

#[test]
fn a_flash_dies_away_even_as_the_clock_goes_round_and_a_calm_one_swells_gently() {
    let flash: Flash = read("{ ticks = 10 }").unwrap();
    for began in [7, Moment::CLOCK_SPAN - 2] {
        let strength = |age, is_calm| flash.strength(began, Moment::new(began + age, 0.0, is_calm));
        assert_eq!([0, 5, 10, 99].map(|age| strength(age, false)), [1.0, 0.25, 0.0, 0.0]);
        assert_eq!([0, 5, 10].map(|age| strength(age, true)), [0.0, 0.3, 0.0]);
    }
    assert!(flash.at(Vec2::ZERO, 1, START).is_none());
}

#[test]
fn water_tints_its_box_and_mirrors_what_is_above_it() {
    let water: LineEffect =
        read("{ tint = 200, tint_amount = 50, reflection = 8, reflection_opacity = 100 }").unwrap();
    let picture = greys(|list| {
        list.fill(Fill::new(Vec2::ZERO, Vec2::splat(SIDE as f32), 100));
        list.fill(Fill::new(vec2(0.0, 15.0), vec2(SIDE as f32, 1.0), 0));
        let row = water.add_palette(list);
        let area = Rect::new(8, 16, 23, 31);
        water.draw_waves(area, 0..=0, row, START, list);
        water.draw_reflection(area, 0..=0, row, START, list);
    });
    let at = |x: usize, y: usize| picture[y * SIDE as usize + x];
    assert_eq!([at(7, 28), at(8, 28), at(23, 31), at(24, 28)], [100, 150, 150, 100]);
    assert_eq!([at(12, 15), at(12, 16), at(12, 17)], [0, 100, 150]);
}

#[test]
fn waves_stay_within_their_sway_and_calm_ones_well_within() {
    let waves: LineEffect = read("{ sway = 10 }").unwrap();
    let widest = |is_calm| {
        let sways =
            (0..500).map(|step| waves.sway_at(step as f32, Moment::new(3 * step, 0.0, is_calm)).abs());
        sways.fold(0.0, f32::max)
    };
    assert!((9.0..=10.0).contains(&widest(false)));
    assert!((3.0..=4.0).contains(&widest(true)));
}

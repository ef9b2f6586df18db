use glam::{uvec2, vec2};

use super::*;
use crate::draw::{Blend, Blending, Emitter, FrameStats};

fn dot(index: u8) -> Fill {
    Fill::new(Vec2::ZERO, Vec2::ONE, index)
}

fn opaque(range: Range<usize>) -> (Content, Blending) {
    (Content::Quads(range), Blending::Opaque)
}

fn blended(range: Range<usize>) -> (Content, Blending) {
    (Content::Quads(range), Blending::Alpha)
}

fn batches_of(part: &FramePart) -> Vec<(Content, Blending)> {
    part.batches.iter().map(|batch| (batch.content.clone(), batch.blending)).collect()
}

fn finish(list: &mut DrawList) -> FramePart<'_> {
    let mut pool = ParticlePool::default();
    pool.emit(&Emitter::default());
    list.finish_part(&Atlas::default(), &pool)
}

#[test]
fn layers_are_sorted_and_keep_their_own_order() {
    let mut list = DrawList::default();
    for (index, layer) in (0..).zip([5, -1, 5, 0, -1]) {
        list.set_layer(layer);
        list.fill(dot(index));
    }
    let part = finish(&mut list);
    assert_eq!(Vec::from_iter(part.quads.iter().map(|quad| quad.style.index)), [1, 4, 3, 0, 2]);
    assert_eq!(batches_of(&part), [opaque(0..5)]);
}

#[test]
fn no_mix_of_blending_makes_more_than_five_batches() {
    let mut list = DrawList::default();
    for layer in 0..100 {
        list.set_layer(layer);
        if layer == 50 {
            list.particles(Vec2::ZERO, 0.0);
        }
        list.fill(dot(0).opacity(if layer % 2 == 0 { 255 } else { 254 }));
    }
    let mut pool = ParticlePool::default();
    pool.emit(&Emitter::default());
    let batch = pool.batches(ParticleGroup(0), ParticleView::default()).next().unwrap();
    let particles = (Content::Particles(batch), Blending::Alpha);
    let expected = [opaque(0..1), blended(1..50), particles, opaque(50..51), blended(51..100)];
    assert_eq!(batches_of(&finish(&mut list)), expected);
}

#[test]
fn only_what_multiplies_is_in_a_batch_that_multiplies() {
    let mut list = DrawList::default();
    let blends = [Blend::Add, Blend::Multiply, Blend::Multiply, Blend::Over];
    list.sprites(blends.map(|blend| Sprite::new(Default::default(), Vec2::ZERO).blend(blend)));
    let expected = [blended(0..1), (Content::Quads(1..3), Blending::Multiply), opaque(3..4)];
    assert_eq!(batches_of(&finish(&mut list)), expected);
}

#[test]
fn cameras_and_light_that_is_off_split_no_batch() {
    let mut list = DrawList::default();
    for step in 0..4 {
        list.set_camera(vec2(step as f32, 0.0));
        list.set_lit(step % 2 == 0);
        list.fill(dot(0));
    }
    list.light(Light::new(vec2(-900.0, 0.0), 100.0));
    let part = finish(&mut list);
    assert_eq!(batches_of(&part), [opaque(0..4)]);
    assert!(part.lighting.is_none());
}

#[test]
fn text_is_layered_with_the_rest_and_takes_none_of_the_palettes() {
    let mut list = DrawList::default();
    list.begin(Layout::unscaled(uvec2(32, 16)), &Palette::default());
    list.set_layer(1);
    list.text_in(Rgb::WHITE, Text::new("金a", Vec2::ZERO, 0));
    list.text_in(Rgb::BLACK, Text::new(7, Vec2::ZERO, 0));
    list.fill(dot(0));
    list.set_layer(0);
    list.fill(dot(1));
    list.text_in(Rgb::WHITE, Text::new("", Vec2::ZERO, 0));
    list.fill(dot(2));

    let part = finish(&mut list);
    assert_eq!(batches_of(&part), [opaque(0..2), (Content::Text(0..3), Blending::Opaque), opaque(2..3)]);
    assert_eq!(Vec::from_iter(part.text_tiles.iter().map(|tile| tile.position[0])), [0, 16, 0]);
    assert_eq!(part.palettes.len(), 1);
}

#[test]
fn a_huge_map_is_asked_only_for_the_cells_near_the_view() {
    let mut list = DrawList::default();
    list.begin(Layout::unscaled(uvec2(320, 160)), &Palette::default());
    list.set_camera(vec2(80_000.0, 80_000.0));
    list.tile_map(TileMap::new(uvec2(8000, 6000), uvec2(16, 16)), |_| Tile::filled(1));
    assert_eq!(finish(&mut list).tile_cells.len(), 22 * 12);
}

/// Why a frame of 1080p with this in it cannot be rendered.
fn refusal(draw: impl FnOnce(&mut DrawList)) -> Option<String> {
    let mut list = DrawList::default();
    list.begin(Layout::unscaled(uvec2(1920, 1080)), &Palette::default());
    draw(&mut list);
    let stats = FrameStats::of(&list.finish(&Atlas::default(), &ParticlePool::default()));
    stats.err().map(|error| error.to_string())
}

#[test]
fn a_frame_past_a_limit_is_an_error_that_names_it() {
    let add_palettes = |list: &mut DrawList, count, different: u32| {
        for number in 0..count {
            list.add_palette(&Palette::new(&[Rgb::from_u32(1 + number % different)]));
        }
    };
    assert_eq!(refusal(|list| add_palettes(list, 1000, 254)), None);
    assert_eq!(
        refusal(|list| add_palettes(list, 255, 255)).unwrap(),
        "the number of palettes is 256, and the limit is 255"
    );

    let add_lights = |list: &mut DrawList, count, radius| {
        for _ in 0..count {
            list.light(Light::new(Vec2::ZERO, radius));
        }
    };
    assert_eq!(refusal(|list| add_lights(list, 4096, 512.0)), None);
    assert_eq!(
        refusal(|list| add_lights(list, 4097, 9.0)).unwrap(),
        "the number of lights in view is 4097, and the limit is 4096"
    );
    assert_eq!(
        refusal(|list| add_lights(list, 1, 513.0)).unwrap(),
        "a light's radius is 513, and the limit is 512"
    );

    let tiny_tiles = TileMap::new(UVec2::MAX, UVec2::ONE);
    assert!(
        refusal(|list| list.tile_map(tiny_tiles, |_| Tile::default()))
            .unwrap()
            .contains("tiles near the view")
    );
    let add_fine_walls = |list: &mut DrawList| {
        list.begin(Layout::unscaled(uvec2(8000, 8000)), &Palette::default());
        list.set_walls(Walls::new(uvec2(4, 4)), |_| true);
    };
    assert!(refusal(add_fine_walls).unwrap().contains("wall cells"));
    let add_rasters = |list: &mut DrawList| {
        for _ in 0..500 {
            list.add_raster(0.0..f32::INFINITY, |_| Scanline::default());
        }
    };
    assert!(refusal(add_rasters).unwrap().contains("scanlines"));
}

#[test]
fn what_has_no_meaning_is_an_error() {
    let mut earlier = DrawList::default();
    let raster = earlier.add_raster(0.0..1.0, |_| Scanline::default());
    assert!(refusal(|list| list.set_raster(Some(raster))).unwrap().contains("another frame"));
    earlier.begin(earlier.layout(), &Palette::default());
    earlier.set_raster(Some(raster));
    assert!(finish(&mut earlier).fault.is_some());

    let flat_tiles = TileMap::new(UVec2::ONE, UVec2::X);
    assert!(refusal(|list| list.tile_map(flat_tiles, |_| Tile::default())).unwrap().contains("no size"));
    assert!(
        refusal(|list| list.set_walls(Walls::new(uvec2(16, 3)), |_| true)).unwrap().contains("at least 4")
    );
}

#[test]
fn text_has_its_own_limit_and_is_not_cut_into_pieces_far_beyond_it() {
    let page = ("金".repeat(100) + "\n").repeat(50);
    let refusal = refusal(|list| {
        list.begin(Layout::unscaled(uvec2(1600, 800)), &Palette::default());
        for _ in 0..400 {
            list.text(Text::new(&page, Vec2::ZERO, 1));
        }
    });
    assert_eq!(refusal.unwrap(), "the number of pieces of text is 1005000, and the limit is 1000000");
}

#[test]
fn nothing_is_drawn_at_a_position_that_is_not_a_number() {
    for position in [Vec2::NAN, vec2(f32::NAN, 4.0), vec2(4.0, f32::NAN)] {
        let mut list = DrawList::default();
        list.begin(Layout::unscaled(uvec2(32, 32)), &Palette::default());
        list.text(Text::new("H", position, 1));
        list.fill(Fill::circle(position, 9.0, 1));
        list.fill(Fill::line(position, Vec2::ONE, 1.0, 1));
        list.fill(Fill::line(Vec2::ONE, position, 3.0, 1));
        list.light(Light::new(position, 20.0));
        list.tile_map(TileMap::new(uvec2(4, 4), uvec2(8, 8)).at(position), |_| Tile::filled(1));
        let part = finish(&mut list);
        assert_eq!(batches_of(&part), []);
        assert!(part.lighting.is_none());
    }
}

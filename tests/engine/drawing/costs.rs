//! What a frame costs a GPU, in the things that can be counted exactly.

use palcade::draw::{Atlas, Emitter, Fill, FrameStats, ImageId, Renderer, Sprite, Tile, TileMap};
use palcade::glam::{UVec2, Vec2, uvec2, vec2};
use palcade::{GpuRenderer, IndexedImage, Rgb, Transparency};

use crate::pictures::{BATCH_BYTES, Fixture, gpu, noise_palette};

const REGION_BYTES: u64 = 16;
const BLOCK_BYTES: u64 = 64;

fn stats_of(fixture: &mut Fixture, gpu: &mut GpuRenderer, draw: impl FnOnce(&mut Fixture)) -> FrameStats {
    fixture.begin(1);
    draw(fixture);
    fixture.render(gpu).1
}

/// It has a key, and uses it only if it `has_hole`.
fn add_square(side: u32, has_hole: bool, atlas: &mut Atlas) -> ImageId {
    let image = IndexedImage::from_fn(UVec2::splat(side), Transparency::Key(0), |x, y| {
        u8::from(!has_hole || x + y > 0)
    });
    let group = atlas.group();
    atlas.add(&group, &image).unwrap()
}

#[test]
fn a_new_image_uploads_only_itself_even_on_a_new_page() {
    let mut fixture = Fixture::default();
    let mut gpu = gpu();
    let first = add_square(1000, false, &mut fixture.atlas);
    stats_of(&mut fixture, &mut gpu, |_| ());
    for side in [10, 2048, 10, 2048, 2048, 2048, 2048, 2048] {
        add_square(side, false, &mut fixture.atlas);
        let uploaded = stats_of(&mut fixture, &mut gpu, |_| ()).uploaded_bytes;
        assert_eq!(uploaded, u64::from(side * side) + REGION_BYTES);
    }
    assert_eq!(fixture.atlas.page_count(), 7);
    fixture.list.sprite(Sprite::new(first, Vec2::ZERO));
    assert!(fixture.picture(&mut gpu).pixels.iter().all(|&pixel| pixel == noise_palette(0)[1]));
}

#[test]
fn images_that_fill_scattered_gaps_upload_only_themselves() {
    let mut fixture = Fixture::default();
    let mut gpu = gpu();
    let image = IndexedImage::new(UVec2::splat(64), vec![1; 64 * 64], Transparency::Opaque);
    let [lasting, reloaded] = [(); 2].map(|()| fixture.atlas.group());
    for number in 0..1000 {
        fixture.atlas.add(if number % 50 == 0 { &reloaded } else { &lasting }, &image).unwrap();
    }
    stats_of(&mut fixture, &mut gpu, |_| ());
    fixture.atlas.free(reloaded);
    for _ in 0..20 {
        fixture.atlas.add(&lasting, &image).unwrap();
    }
    let uploaded = stats_of(&mut fixture, &mut gpu, |_| ()).uploaded_bytes;
    assert!(uploaded <= 20 * 64 * 64 + 1000 * REGION_BYTES, "{uploaded}");
}

#[test]
fn an_emitter_that_ends_or_is_stopped_uploads_only_itself() {
    let mut fixture = Fixture::default();
    let mut gpu = gpu();
    fixture.pool.emit(&Emitter::burst(100).life(1..=1));
    fixture.pool.emit(&Emitter::stream(100).tag(1));
    fixture.pool.emit(&Emitter::stream(5000));
    let mut upload = |fixture: &mut Fixture| stats_of(fixture, &mut gpu, |_| ()).uploaded_bytes;
    upload(&mut fixture);
    fixture.pool.tick();
    assert_eq!(upload(&mut fixture), BLOCK_BYTES);
    fixture.pool.stop(1);
    assert_eq!(upload(&mut fixture), BLOCK_BYTES);
}

#[test]
fn small_emitters_run_only_their_own_vertices() {
    let mut gpu = gpu();
    let mut cost_of = |counts: &[u32]| {
        let mut fixture = Fixture::default();
        for &count in counts {
            fixture.pool.emit(&Emitter::stream(count));
        }
        let stats = stats_of(&mut fixture, &mut gpu, |fixture| fixture.list.particles(Vec2::ZERO, 0.0));
        (stats.vertices, stats.draw_calls)
    };
    assert_eq!(cost_of(&[16]), (4 * 16, 1));
    assert_eq!(cost_of(&[16; 100]), (4 * 1600, 1));
    assert_eq!(cost_of(&[12_800]), (4 * 12_800, 1));
    // The first twelve small ones share the large one's call.
    assert_eq!(cost_of(&[&[128][..], &[16; 100]].concat()), (4 * (13 * 128 + 88 * 16), 2));
}

#[test]
fn sprites_run_in_whole_blocks_in_one_call_and_one_pass() {
    let mut fixture = Fixture::default();
    let mut gpu = gpu();
    let sprite = Sprite::new(add_square(2, true, &mut fixture.atlas), Vec2::ZERO);
    for (count, slots) in [(1, 1), (128, 128), (129, 256), (10_000, 79 * 128)] {
        let stats = stats_of(&mut fixture, &mut gpu, |fixture| {
            fixture.list.sprites(std::iter::repeat_n(sprite, count))
        });
        assert_eq!((stats.vertices, stats.draw_calls, stats.passes), (4 * slots, 1, 1));
    }
    let stats = stats_of(&mut fixture, &mut gpu, |fixture| fixture.list.sprites([sprite; 4]));
    assert_eq!(stats.uploaded_bytes, 4 * 12 + BATCH_BYTES);
}

#[test]
fn what_has_no_holes_is_drawn_with_no_discard() {
    let mut fixture = Fixture::default();
    let mut gpu = gpu();
    let solid = add_square(8, false, &mut fixture.atlas);
    let holed = add_square(8, true, &mut fixture.atlas);
    let mut calls_of = |draw: &dyn Fn(&mut Fixture)| {
        let stats = stats_of(&mut fixture, &mut gpu, draw);
        (stats.solid_draw_calls, stats.draw_calls)
    };
    let in_turn = |groups: &'static [(bool, usize)]| {
        move |fixture: &mut Fixture| {
            for &(has_hole, count) in groups {
                for _ in 0..count {
                    fixture.list.sprite(Sprite::new(if has_hole { holed } else { solid }, Vec2::ZERO));
                }
            }
        }
    };
    assert_eq!(calls_of(&in_turn(&[(false, 100)])), (1, 1));
    assert_eq!(calls_of(&in_turn(&[(false, 100), (true, 100)])), (1, 2));
    assert_eq!(calls_of(&in_turn(&[(true, 1), (false, 100), (true, 1)])), (1, 3));
    assert_eq!(calls_of(&in_turn(&[(true, 1), (false, 3), (true, 1), (false, 3)])), (0, 1));

    let map = TileMap::new(uvec2(4, 4), uvec2(8, 8));
    for (last, expected) in [(Tile::filled(1), 1), (Tile::new(holed), 0), (Tile::default(), 0)] {
        let tile_at = |cell| if cell == uvec2(3, 3) { last } else { Tile::new(solid) };
        assert_eq!(calls_of(&|fixture| fixture.list.tile_map(map, tile_at)), (expected, 1));
    }

    let fill = Fill::new(Vec2::ZERO, vec2(9.0, 9.0), 1);
    let lit = |fixture: &mut Fixture| {
        fixture.list.set_ambient(Rgb(9, 9, 9));
        fixture.list.fill(fill);
    };
    assert_eq!(calls_of(&lit).0, 1);
    assert_eq!(calls_of(&|fixture| fixture.list.fill(fill.opacity(99).dithered())), (0, 1));
}

#[test]
fn the_device_s_time_takes_in_the_uploads_and_is_absent_for_a_frame_that_is_not_timed() {
    let mut fixture = Fixture::default();
    let mut gpu = gpu();
    add_square(2048, false, &mut fixture.atlas);
    stats_of(&mut fixture, &mut gpu, |_| ());
    // OpenGL ES has no timestamps.
    if let Some(whole) = gpu.device_time().unwrap() {
        assert!(whole > gpu.pass_times().unwrap()[0].time);
    }
    gpu.set_timed(false);
    stats_of(&mut fixture, &mut gpu, |_| ());
    assert_eq!(gpu.device_time().unwrap(), None);
}

#[test]
fn a_translucent_sprite_stays_so_when_the_solid_ones_round_it_are_set_apart() {
    let mut fixture = Fixture::default();
    let solid = Sprite::new(add_square(8, false, &mut fixture.atlas), vec2(20.0, 0.0));
    let holed = Sprite::new(add_square(8, true, &mut fixture.atlas), vec2(40.0, 0.0));
    let reference = fixture.begin(1).picture;
    fixture.list.sprite(holed);
    fixture.list.fill(Fill::new(Vec2::ZERO, Vec2::ONE, 1).opacity(0));
    for _ in 0..20 {
        fixture.list.sprite(solid);
    }
    let picture = fixture.picture(&mut gpu());
    assert_eq!(
        [0, 20, 40].map(|x| picture.pixels[x]),
        [reference.pixels[0], noise_palette(0)[1], reference.pixels[0]]
    );
}

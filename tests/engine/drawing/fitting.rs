//! Frames that are put into another palette.

use std::collections::HashSet;

use palcade::draw::{
    Blend, DrawList, Fill, Fitting, ImageId, Light, Scanline, Sprite, Tile, TileMap, Transform,
};
use palcade::glam::{BVec2, Vec2, uvec2, vec2};
use palcade::internal::base::mix;
use palcade::{GpuRenderer, IndexedImage, Palette, Rgb, Screenshot, SoftwareRenderer, TargetEncoding};

use crate::pictures::{Fixture, VIEW, noise_palette, renderers_with_tolerance};
use crate::support::reference::pixels_apart;

type Images = [(ImageId, IndexedImage)];

fn colors(count: usize, seed: u32) -> Vec<Rgb> {
    noise_palette(seed).colors()[..count].to_vec()
}

fn fitting(count: usize, seed: u32) -> Fitting {
    Fitting::dithered(&noise_palette(0), &colors(count, seed))
}

/// Opaque things of every kind, all over the view and moved by `scroll`. It sets no camera.
fn draw_scenery(list: &mut DrawList, images: &Images, scroll: Vec2) {
    let map = TileMap::new(uvec2(7, 5), uvec2(7, 9)).at(scroll).wrap(BVec2::TRUE);
    list.tile_map(map, |cell| Tile::filled((cell.x + 7 * cell.y) as u8));
    for (number, (image, _)) in (0..).zip(images.iter().cycle().take(20)) {
        let position = vec2((mix(number) % 150) as f32, (mix(!number) % 90) as f32) - 10.0 + scroll;
        list.sprite(Sprite::new(*image, position).flip(BVec2::new(number % 2 == 0, false)));
    }
    list.fill(Fill::new(vec2(20.0, 30.0) + scroll, vec2(41.0, 23.0), 99));
    list.transformed(Sprite::new(images[1].0, vec2(90.0, 5.0) + scroll), Transform::default().scale(2.0));
}

#[test]
fn both_renderers_fit_alike_on_either_kind_of_target() {
    let mut fixture = Fixture::default();
    let images = fixture.add_images();
    let mut gpus = [TargetEncoding::Plain, TargetEncoding::Srgb].map(|it| GpuRenderer::new(it).unwrap());
    for (zoom, count) in [(1, 200), (2, 2), (3, 16)] {
        fixture.begin(zoom);
        let list = &mut fixture.list;
        list.set_fitting(Some(&fitting(count, 1)));
        list.set_clip(vec2(0.0, 6.0), VIEW.as_vec2());
        list.set_ambient(Rgb(150, 140, 200));
        list.light(Light::new(vec2(60.0, 40.0), 50.0));
        draw_scenery(list, &images, vec2(0.5, 1.25));
        list.fill(Fill::new(vec2(3.0, 70.0), vec2(150.0, 1.0), 7));
        list.sprite(Sprite::new(images[0].0, vec2(9.0, 9.0)).opacity(200).dithered());
        list.sprite(Sprite::new(images[0].0, vec2(50.0, 9.0)).opacity(60).dithered());
        list.figure(Sprite::new(images[1].0, vec2(120.0, 40.0)));
        list.set_pattern_corner(Some(vec2(1.5, 2.0)));
        list.sprite(Sprite::new(images[5].0, vec2(70.0, 30.0)));
        list.set_flat(true);
        list.sprite(Sprite::new(images[5].0, vec2(100.0, 60.0)));
        list.set_flat(false);
        let waves = list.add_raster(60.0..80.0, |y| Scanline::scrolled(vec2(y % 5.0, 0.0)));
        let floor = list.add_raster(80.0..97.0, |_| Scanline::scrolled(Vec2::ZERO).scale(2.0));
        for (raster, top) in [(waves, 60.0), (floor, 75.0)] {
            list.set_raster(Some(raster));
            list.sprite(Sprite::new(images[6].0, vec2(20.0, top)));
        }

        let expected = fixture.picture(&mut SoftwareRenderer::default());
        for gpu in &mut gpus {
            assert_eq!(pixels_apart(&fixture.picture(gpu), &expected, 0), 0, "zoom {zoom}");
        }
    }
}

#[test]
fn blended_and_lit_pixels_land_in_the_palette() {
    let mut fixture = Fixture::default();
    let images = fixture.add_images();
    fixture.begin(2);
    let list = &mut fixture.list;
    list.set_fitting(Some(&fitting(12, 1)));
    list.set_ambient(Rgb(90, 90, 160));
    draw_scenery(list, &images, Vec2::ZERO);
    for (blend, x) in [(Blend::Over, 40.0), (Blend::Add, 80.0), (Blend::Multiply, 120.0)] {
        list.fill(Fill::circle(vec2(x, 50.0), 30.0, 5).blend(blend).opacity(100));
    }
    for (mut renderer, _) in renderers_with_tolerance(0) {
        let shown = HashSet::<Rgb>::from_iter(fixture.picture(&mut *renderer).pixels);
        let is_in_palette = shown.is_subset(&HashSet::from_iter(colors(12, 1)));
        assert!(is_in_palette && shown.len() > 8, "{shown:?} on {}", renderer.adapter());
    }
}

#[test]
fn the_pattern_moves_with_what_it_is_on() {
    const ZOOM: u32 = 3;

    let mut fixture = Fixture::default();
    let images = fixture.add_images();
    let fitting = fitting(4, 1);
    for (mut renderer, _) in renderers_with_tolerance(0) {
        let mut scrolled_by = |pixels: u32| {
            fixture.begin(ZOOM);
            fixture.list.set_fitting(Some(&fitting));
            draw_scenery(&mut fixture.list, &images, Vec2::splat(-(pixels as f32) / ZOOM as f32));
            fixture.picture(&mut *renderer)
        };
        let still = scrolled_by(0);
        for pixels in [1, 3, 7, 26] {
            let scrolled = scrolled_by(pixels);
            let size = still.size - pixels;
            let at = |picture: &Screenshot, x, y| picture.pixels[(y * picture.size.x + x) as usize];
            let points = (0..size.y).flat_map(|y| (0..size.x).map(move |x| (x, y)));
            let crawled = points.filter(|&(x, y)| at(&scrolled, x, y) != at(&still, x + pixels, y + pixels));
            assert_eq!(crawled.count(), 0, "{pixels} pixels on {}", renderer.adapter());
        }
    }
}

#[test]
fn boxes_that_share_a_pattern_have_no_seam_and_a_flat_one_has_one_colour() {
    let mut fixture = Fixture::default();
    let mut picture = |set: fn(&mut DrawList), widths: &[f32]| {
        fixture.begin(1);
        fixture.list.set_fitting(Some(&Fitting::dithered(&noise_palette(0), &[Rgb::BLACK, Rgb::WHITE])));
        fixture.list.palette_mut()[3] = Rgb(120, 120, 120);
        set(&mut fixture.list);
        let mut left = 0.0;
        for &width in widths {
            fixture.list.fill(Fill::new(vec2(left, 0.0), vec2(width, VIEW.y as f32), 3));
            left += width;
        }
        fixture.picture(&mut SoftwareRenderer::default()).pixels
    };
    let whole = picture(|_| {}, &[200.0]);
    assert!(picture(|_| {}, &[17.0, 183.0]) != whole);
    assert!(picture(|list| list.set_pattern_corner(Some(Vec2::ZERO)), &[17.0, 183.0]) == whole);
    assert!(picture(|_| {}, &[1.0; 200]) == whole);
    let flat = picture(|list| list.set_flat(true), &[200.0]);
    assert!(flat.iter().all(|&pixel| pixel == flat[0]));
}

#[test]
fn a_fade_mixes_the_pictures_of_two_fittings_or_of_one_and_none() {
    let mut fixture = Fixture::default();
    let images = fixture.add_images();
    let [first, second] = [1, 2].map(|seed| fitting(8, seed));
    for (mut renderer, _) in renderers_with_tolerance(0) {
        let mut picture = |new, old, share| {
            fixture.begin(1);
            draw_scenery(&mut fixture.list, &images, Vec2::ZERO);
            fixture.list.set_fitting(new);
            fixture.list.fade_from_fitting(old, share);
            fixture.picture(&mut *renderer).pixels
        };
        for (new, old) in [(Some(&first), Some(&second)), (None, Some(&first)), (Some(&second), None)] {
            let ends = picture(new, None, 0).into_iter().zip(picture(old, None, 0));
            let expected = Vec::from_iter(ends.map(|(new, old)| new.towards(old, 100)));
            assert!(picture(new, old, 100) == expected);
        }
    }
}

#[test]
fn a_figure_is_outlined_only_in_a_few_colours() {
    let mut fixture = Fixture::default();
    let (dot, _) = fixture.add_images()[2];
    let night = Palette::new(&[Rgb::WHITE]);
    let mut lit_pixels = |shades: u8| {
        let greys = Vec::from_iter(
            (0..shades).map(|shade| Rgb::BLACK.towards(Rgb::WHITE, 255 / (shades - 1) * shade)),
        );
        fixture.begin(1);
        fixture.list.set_background(Rgb::BLACK);
        fixture.list.palette_mut().clone_from(&night);
        fixture.list.set_fitting(Some(&Fitting::dithered(&night, &greys)));
        fixture.list.figure(Sprite::new(dot, vec2(9.0, 9.0)));
        fixture
            .picture(&mut SoftwareRenderer::default())
            .pixels
            .iter()
            .filter(|&&pixel| pixel == Rgb::WHITE)
            .count()
    };
    assert_eq!([2, 4, 16].map(&mut lit_pixels), [4, 4, 0]);
}

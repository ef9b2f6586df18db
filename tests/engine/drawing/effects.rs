//! Each effect, alone and with the others, against the plain reference.

use std::collections::HashSet;

use palcade::draw::{
    Blend, DrawList, Fill, ImageId, Light, Raster, Scanline, Sprite, Tile, TileMap, Transform, Walls,
};
use palcade::glam::{BVec2, IVec2, UVec2, Vec2, ivec2, uvec2, uvec3, vec2};
use palcade::internal::base::mix;
use palcade::{IndexedImage, Palette, Rgb};

use crate::pictures::{BLENDING_TOLERANCE, Fixture, VIEW, noise_palette, renderers_with_tolerance};
use crate::support::reference::light::{Lamp, Lighting};
use crate::support::reference::{Line, Paint, Reference, pixels_apart, texel};

/// Far from the origin, and between pixels at every zoom but 4.
const CAMERA: Vec2 = vec2(5003.25, -2001.75);
const GLOWING: std::ops::RangeInclusive<u8> = 64..=70;

/// Draws the same in a list and in the reference.
struct Both<'a> {
    list: &'a mut DrawList,
    reference: Reference,
    images: &'a [(ImageId, IndexedImage)],
    palette: Palette,
    /// Counts the choices that have been made.
    choices: u32,
}

/// How near to the reference a frame must be.
#[derive(Clone, Copy, PartialEq)]
enum Nearness {
    Exact,
    /// Exact in software.
    Blended,
    /// A pixel on the very edge of a turned texel may fall on either side.
    Turned,
}

fn assert_like_reference(nearness: Nearness, draw: impl Fn(&mut Both)) {
    let mut fixture = Fixture::default();
    let images = fixture.add_images();
    let mut renderers =
        renderers_with_tolerance(if nearness == Nearness::Blended { BLENDING_TOLERANCE } else { 0 });
    for zoom in 1..=3 {
        let reference = fixture.begin(zoom);
        let mut both = Both {
            list: &mut fixture.list,
            reference,
            images: &images,
            palette: noise_palette(0),
            choices: 0,
        };
        both.list.set_camera(CAMERA);
        both.reference.settings.camera = CAMERA;
        draw(&mut both);
        let expected = both.reference.picture;
        assert!(HashSet::<&Rgb>::from_iter(&expected.pixels).len() > 8, "the scene is nearly empty");

        let allowed = if nearness == Nearness::Turned { expected.pixels.len() / 1000 } else { 0 };
        for (renderer, tolerance) in &mut renderers {
            let apart = pixels_apart(&fixture.picture(&mut **renderer), &expected, *tolerance);
            assert!(apart <= allowed, "{apart} pixels at zoom {zoom} on {}", renderer.adapter());
        }
    }
}

impl Both<'_> {
    /// From 0 to one less than `count`.
    fn choose(&mut self, count: u32) -> u32 {
        self.choices += 1;
        mix(self.choices) % count
    }

    /// In or near the view, to an eighth of a pixel.
    fn position(&mut self) -> Vec2 {
        CAMERA + vec2(self.choose(1600) as f32, self.choose(1100) as f32) / 8.0 - 30.0
    }

    fn flip(&mut self) -> BVec2 {
        BVec2::new(self.choose(2) == 0, self.choose(2) == 0)
    }

    fn image(&mut self) -> (ImageId, IndexedImage) {
        let number = self.choose(self.images.len() as u32);
        self.images[number as usize].clone()
    }

    /// Sprites in the reference's present style, and a box.
    fn sprites(&mut self, count: u32, opacity: u8, blend: Blend) {
        let palette = self.palette.clone();
        let paint = Paint { palette: &palette, opacity, blend };
        let is_dithered = self.reference.settings.is_dithered;
        for _ in 0..count {
            let (id, image) = self.image();
            let position = self.position();
            let flip = self.flip();
            let mut sprite = Sprite::new(id, position).flip(flip).opacity(opacity).blend(blend);
            if let Some(index) = self.reference.settings.silhouette {
                sprite = sprite.silhouette(index);
            }
            self.list.sprite(if is_dithered { sprite.dithered() } else { sprite });
            self.reference.sprite(&image, position, flip, paint);
        }

        let position = self.position();
        let size = vec2(30.25, 11.5);
        let index = self.reference.settings.silhouette.unwrap_or(77);
        let fill = Fill::new(position, size, index).opacity(opacity).blend(blend);
        self.list.fill(if is_dithered { fill.dithered() } else { fill });
        self.reference.fill(position, size, index, paint);
    }

    fn turned_sprites(&mut self, count: u32) {
        for _ in 0..count {
            let (id, image) = self.image();
            let position = self.position();
            let flip = self.flip();
            let pivot = vec2(self.choose(20) as f32, self.choose(20) as f32);
            let scale = vec2(self.choose(9) as f32 - 3.5, self.choose(6) as f32 + 1.0) / 2.0;
            let angle = (self.choose(24) as f32 * 15.0).to_radians();
            self.list.transformed(
                Sprite::new(id, position).flip(flip),
                Transform::about(pivot).stretch(scale).turn(angle),
            );
            self.reference.turned(&image, (position, pivot), (scale, angle), flip, opaque(&self.palette));
        }
    }

    /// A ring, a disc, and thin lines whose slopes put no pixel half way between two rows.
    fn lines_and_circles(&mut self) {
        let centre = CAMERA.as_ivec2() + ivec2(80, 50);
        for (radius, width) in [(55, 3), (9, 100)] {
            self.list.fill(Fill::ring(centre.as_vec2(), radius as f32, width as f32, radius as u8));
            let is_within = |pixel: IVec2, radius: i32| {
                radius >= 0 && pixel.distance_squared(centre) <= radius * (radius + 1)
            };
            self.reference.game_pixels(opaque(&self.palette), |pixel| {
                (is_within(pixel, radius) && !is_within(pixel, radius - width)).then_some(radius as u8)
            });
        }
        let ends =
            [(91, 0), (0, -33), (41, 41), (-75, 20), (12, 63), (-8, -45), (61, -2), (0, 0)].map(IVec2::from);
        for (index, delta) in (100..).zip(ends) {
            self.list.fill(Fill::line(centre.as_vec2(), (centre + delta).as_vec2(), 1.0, index));
            let steps = delta.abs().max_element();
            let step_at =
                |step: i32| (delta.as_vec2() * step as f32 / steps.max(1) as f32).round().as_ivec2();
            let pixels: HashSet<_> = (0..=steps).map(|step| centre + step_at(step)).collect();
            self.reference
                .game_pixels(opaque(&self.palette), |pixel| pixels.contains(&pixel).then_some(index));
        }
    }

    /// Cells are empty, filled, or have an image that is mirrored, inset and perhaps too large.
    fn tile_map(&mut self, cells: UVec2, wraps: BVec2, opacity: u8) {
        const TILE: IVec2 = ivec2(24, 20);
        let images = self.images;
        let look = |cell: UVec2| {
            let bits = mix(cell.x << 16 | cell.y);
            let inset = ivec2((bits >> 8) as i32 % 9, (bits >> 16) as i32 % 9) - 3;
            (bits as usize % (images.len() + 2), BVec2::new(bits & 64 != 0, bits & 128 != 0), inset)
        };
        let position = self.position() - 40.0;
        let map = TileMap::new(cells, TILE.as_uvec2()).at(position).wrap(wraps).opacity(opacity);
        self.list.tile_map(map, |cell| match look(cell) {
            (0, ..) => Tile::default(),
            (1, ..) => Tile::filled(cell.x as u8),
            (number, flip, inset) => Tile::new(images[number - 2].0).flip(flip).inset(inset.as_i16vec2()),
        });

        self.reference.layer(position, Paint { opacity, ..opaque(&self.palette) }, |pixel| {
            let cell = pixel.div_euclid(TILE);
            let cell = IVec2::select(wraps, cell.rem_euclid(cells.as_ivec2()), cell).as_uvec2();
            match look(cell) {
                _ if cell.cmpge(cells).any() => None,
                (0, ..) => None,
                (1, ..) => Some(cell.x as u8),
                (number, flip, inset) => texel(&images[number - 2].1, pixel.rem_euclid(TILE) - inset, flip),
            }
        });
    }

    fn upright_scene(&mut self) {
        self.choices = 0;
        self.tile_map(uvec2(5, 3), BVec2::TRUE, u8::MAX);
        self.sprites(20, u8::MAX, Blend::Over);
        self.lines_and_circles();
    }

    /// For what the list has already, and redraws.
    fn in_reference_alone(&mut self, draw: fn(&mut Self)) {
        let list = std::mem::take(self.list);
        draw(self);
        *self.list = list;
    }

    fn clip(&mut self, position: Vec2, size: Vec2) {
        self.list.set_clip(CAMERA + position, size);
        self.reference.settings.clip = Some((CAMERA + position, size));
    }

    /// `line_at` is given a height in the view. The top 20 and bottom 10 game pixels have no lines.
    fn raster(&mut self, line_at: impl Fn(f32) -> Line) -> Raster {
        let other_row = self.list.add_palette(&noise_palette(1));
        let zoom = self.reference.zoom as f32;
        let top = (CAMERA.y * zoom + 0.5).floor();
        let lines = &mut self.reference.settings.lines;
        *lines = vec![None; self.reference.picture.size.y as usize];
        self.list.add_raster(CAMERA.y + 20.0..CAMERA.y + VIEW.y as f32 - 10.0, |height| {
            let line = lines[(height * zoom - top) as usize].insert(line_at(height - CAMERA.y));
            let scanline =
                Scanline::scrolled(line.scroll).scale(line.scale).turn(line.angle).opacity(line.opacity);
            if line.palette.is_some() { scanline.palette(other_row) } else { scanline }
        })
    }

    /// Some lights are out of view, and some are inside walls.
    fn lights(&mut self, count: u32) {
        let mut lighting = Lighting::new(&self.palette, GLOWING);
        self.list.set_glowing(GLOWING);
        self.list.set_ambient(Rgb(102, 51, 153));
        lighting.ambient = uvec3(51, 26, 77);

        lighting.wall_size = ivec2(14, 9);
        lighting.wall_depth = 12;
        let first_cell = CAMERA.as_ivec2() / lighting.wall_size - 3;
        lighting.walls =
            (0..25).map(|_| first_cell + ivec2(self.choose(17) as i32, self.choose(16) as i32)).collect();
        self.list.set_walls(Walls::new(uvec2(14, 9)).depth(12), |cell| lighting.walls.contains(&cell));

        for number in 0..count {
            let centre = self.position().as_ivec2();
            let radius = if number < 4 { 40 + self.choose(120) } else { 3 + self.choose(12) };
            let fifths = uvec3(self.choose(6), self.choose(6), self.choose(6));
            let color = Rgb(51 * fifths.x as u8, 51 * fifths.y as u8, 51 * fifths.z as u8);
            let light = Light::new(centre.as_vec2(), radius as f32).color(color).intensity(1.25);
            let casts_shadows = number % 4 != 3;
            self.list.light(if casts_shadows { light } else { light.without_shadows() });
            lighting.lamps.push(Lamp { centre, radius: radius as i32, levels: fifths * 32, casts_shadows });
        }
        self.reference.settings.lighting = Some(lighting);
    }
}

fn opaque(palette: &Palette) -> Paint<'_> {
    Paint { palette, opacity: u8::MAX, blend: Blend::Over }
}

fn wave(height: f32) -> Line {
    let palette = (height > 50.0).then(|| noise_palette(1));
    Line {
        scroll: vec2(5.0 * (height / 3.0).sin(), 2.0 * (height / 5.0).cos()),
        scale: 1.0,
        angle: 0.0,
        palette,
        opacity: 255,
    }
}

#[test]
fn a_camera_and_a_clip_move_and_cut_everything() {
    assert_like_reference(Nearness::Exact, |both| {
        both.sprites(10, u8::MAX, Blend::Over);
        both.clip(vec2(20.5, -7.0), vec2(300.0, 71.25));
        both.upright_scene();
    });
}

#[test]
fn silhouettes_and_dithering_mix_no_colours() {
    assert_like_reference(Nearness::Exact, |both| {
        both.reference.settings.silhouette = Some(9);
        both.sprites(10, u8::MAX, Blend::Over);
        both.reference.settings.silhouette = None;
        both.reference.settings.is_dithered = true;
        for opacity in [0, 7, 8, 100, 128, 247, 248] {
            both.sprites(4, opacity, Blend::Over);
        }
    });
}

#[test]
fn multiplying_and_translucent_maps_blend() {
    assert_like_reference(Nearness::Blended, |both| {
        both.upright_scene();
        both.sprites(8, u8::MAX, Blend::Multiply);
        both.tile_map(uvec2(4, 4), BVec2::FALSE, 150);
        both.sprites(8, 90, Blend::Multiply);
        both.sprites(3, 200, Blend::Add);
    });
}

#[test]
fn turned_and_scaled_sprites_keep_whole_texels() {
    assert_like_reference(Nearness::Turned, |both| both.turned_sprites(25));
}

#[test]
fn a_transform_that_changes_nothing_gives_the_plain_sprite() {
    assert_like_reference(Nearness::Exact, |both| {
        for _ in 0..30 {
            let (id, image) = both.image();
            let position = both.position();
            let flip = both.flip();
            both.list.transformed(Sprite::new(id, position).flip(flip), Transform::default());
            both.reference.sprite(&image, position, flip, opaque(&both.palette));
        }
    });
}

#[test]
fn tile_maps_wrap_along_either_axis_whatever_their_size() {
    assert_like_reference(Nearness::Exact, |both| {
        both.tile_map(uvec2(60_000, 50_000), BVec2::TRUE, u8::MAX);
        both.tile_map(uvec2(3, 2), BVec2::new(true, false), u8::MAX);
        both.tile_map(uvec2(2, 1), BVec2::new(false, true), u8::MAX);
        both.tile_map(uvec2(3, 3), BVec2::FALSE, u8::MAX);
    });
}

#[test]
fn a_raster_scrolls_and_recolours_each_line() {
    assert_like_reference(Nearness::Exact, |both| {
        let raster = both.raster(wave);
        both.list.set_raster(Some(raster));
        both.upright_scene();
    });
}

#[test]
fn a_raster_scales_and_turns_lines_into_a_floor() {
    assert_like_reference(Nearness::Turned, |both| {
        let floor = |height: f32| Line {
            scroll: vec2(0.0, -900.0 / height),
            scale: height / 40.0,
            angle: 0.3,
            ..wave(height)
        };
        let raster = both.raster(floor);
        both.list.set_raster(Some(raster));
        both.upright_scene();
        both.turned_sprites(5);
    });
}

#[test]
fn a_redraw_reflects_what_was_seen_of_the_layers_that_it_names() {
    assert_like_reference(Nearness::Exact, |both| {
        both.clip(vec2(25.0, 38.5), vec2(200.0, 21.5));
        both.upright_scene();
        let first_clip = both.reference.settings.clip;
        both.list.set_layer(1);
        both.sprites(10, u8::MAX, Blend::Over);

        both.list.set_layer(2);
        both.clip(vec2(10.0, 60.0), vec2(140.0, 27.0));
        let mirror = |height: f32| Line {
            scroll: vec2(1.0, 2.0 * (60.0 - height)),
            opacity: (5.0 * (100.0 - height)) as u8,
            ..wave(height)
        };
        let raster = both.raster(mirror);
        both.list.set_raster(Some(raster));
        both.list.redraw(0..=0);

        both.reference.settings.first_clip = first_clip;
        both.in_reference_alone(Both::upright_scene);
    });
}

#[test]
fn light_and_shadow_stay_in_the_palette() {
    for count in [0, 4, 300] {
        assert_like_reference(Nearness::Exact, |both| {
            both.lights(count);
            both.upright_scene();
            both.reference.settings.silhouette = Some(200);
            both.sprites(2, u8::MAX, Blend::Over);

            both.reference.settings.silhouette = None;
            both.reference.settings.lighting = None;
            both.list.set_lit(false);
            both.sprites(3, u8::MAX, Blend::Over);
        });
    }
}

#[test]
fn light_shades_what_covers_under_a_raster_and_not_what_adds() {
    assert_like_reference(Nearness::Blended, |both| {
        both.lights(6);
        let raster = both.raster(wave);
        both.list.set_raster(Some(raster));
        both.upright_scene();
        both.sprites(4, 140, Blend::Over);
        both.sprites(4, 200, Blend::Add);
    });
}

#[test]
fn a_redraw_reaches_as_far_beyond_the_view_as_a_map_s_margin() {
    assert_like_reference(Nearness::Exact, |both| {
        let map = TileMap::new(uvec2(1000, 1000), uvec2(5, 5)).at(CAMERA - 500.0).margin(60);
        both.list.tile_map(map, |cell| Tile::filled((cell.x + 7 * cell.y) as u8));
        let index_at = |pixel: IVec2| Some((pixel.x / 5 + 7 * (pixel.y / 5)) as u8);
        both.reference.layer(CAMERA - 500.0, opaque(&both.palette), index_at);

        let raster = both.raster(|height| Line { scroll: vec2(0.0, -height - 55.0), ..wave(0.0) });
        both.list.set_raster(Some(raster));
        both.list.redraw(0..=0);
        both.reference.layer(CAMERA - 500.0, opaque(&both.palette), index_at);
    });
}

#[test]
fn a_wide_line_covers_the_pixels_near_it() {
    assert_like_reference(Nearness::Turned, |both| {
        both.sprites(10, u8::MAX, Blend::Over);
        let from = CAMERA.floor() + vec2(20.0, 80.0);
        let delta = vec2(111.0, -58.0);
        both.list.fill(Fill::line(from, from + delta, 7.0, 5));
        both.reference.game_pixels(opaque(&both.palette), |pixel| {
            let offset = pixel.as_vec2() - from;
            let is_along = (-0.5..delta.length() + 0.5).contains(&delta.normalize().dot(offset));
            (is_along && delta.normalize().perp_dot(offset).abs() < 3.5).then_some(5)
        });
    });
}

#[test]
fn a_lit_redraw_with_holes_leaves_what_is_behind_them() {
    assert_like_reference(Nearness::Blended, |both| {
        both.lights(5);
        both.upright_scene();
        both.list.set_layer(1);
        both.sprites(6, 100, Blend::Add);

        both.list.set_layer(2);
        both.clip(vec2(7.5, 12.0), vec2(131.0, 70.0));
        let raster = both.raster(wave);
        both.list.set_raster(Some(raster));
        both.list.redraw(0..=0);
        both.in_reference_alone(Both::upright_scene);
    });
}

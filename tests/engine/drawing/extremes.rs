//! No number that a game can pass makes a renderer panic, hang or fail without naming a limit.

use palcade::Rgb;
use palcade::draw::{
    DrawList, Fill, ImageId, Light, RenderError, Scanline, Sprite, Tile, TileMap, Transform, Walls,
};
use palcade::glam::{BVec2, I16Vec2, UVec2, Vec2};
use palcade::internal::base::mix;

use crate::pictures::{Fixture, renderers_with_tolerance};

const FLOATS: [f32; 14] = [
    0.0,
    -0.0,
    1.0,
    3.5,
    40.0,
    90.0,
    -25.0,
    1e-20,
    1e-4,
    70_000.0,
    -3e9,
    f32::MAX,
    f32::NEG_INFINITY,
    f32::NAN,
];
const WHOLES: [u32; 8] = [0, 1, 7, 16, 33, 2048, 1 << 31, u32::MAX];

/// Seeded choices among the extremes.
struct Extremes(u32);

impl Extremes {
    fn choose<T: Copy>(&mut self, choices: &[T]) -> T {
        self.0 += 1;
        choices[mix(self.0) as usize % choices.len()]
    }

    fn float(&mut self) -> f32 {
        self.choose(&FLOATS)
    }

    fn point(&mut self) -> Vec2 {
        Vec2::new(self.float(), self.float())
    }

    fn size(&mut self) -> UVec2 {
        UVec2::new(self.choose(&WHOLES), self.choose(&WHOLES))
    }

    fn draw_one(&mut self, image: ImageId, list: &mut DrawList) {
        match self.choose(&[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10]) {
            0 => list.set_camera(self.point()),
            1 => list.set_clip(self.point(), self.point()),
            2 => list.sprite(Sprite::new(image, self.point()).opacity(99).dithered()),
            3 => {
                let transform = Transform::about(self.point()).stretch(self.point()).turn(self.float());
                list.transformed(Sprite::new(image, self.point()), transform);
            }
            4 => list.fill(Fill::line(self.point(), self.point(), self.float(), 1)),
            5 => list.fill(Fill::ring(self.point(), self.float(), self.float(), 2)),
            6 => {
                let map = TileMap::new(self.size(), self.size()).at(self.point());
                let wraps = BVec2::new(self.choose(&[true, false]), self.choose(&[true, false]));
                let inset = self.choose(&[I16Vec2::ZERO, I16Vec2::MIN, I16Vec2::MAX]);
                list.tile_map(map.wrap(wraps), |_| Tile::new(image).inset(inset));
            }
            7 => {
                let line = Scanline::scrolled(self.point()).scale(self.float()).turn(self.float());
                let raster = list.add_raster(self.float()..self.float(), |_| line);
                list.set_raster(Some(raster));
            }
            8 => list.redraw(i32::MIN..=i32::MAX),
            9 => {
                list.set_ambient(Rgb::BLACK);
                let light = Light::new(self.point(), self.float()).intensity(self.float());
                list.light(light.flicker(self.float(), self.float(), 0));
                list.light(Light::new(self.point(), 512.0).intensity(self.float()));
            }
            _ => list.set_walls(Walls::new(self.size()).depth(self.choose(&WHOLES)), |cell| cell.x % 2 == 0),
        }
    }
}

#[test]
fn extreme_numbers_give_a_picture_or_name_a_limit() {
    let mut fixture = Fixture::default();
    let (image, _) = fixture.add_images().remove(6);
    let mut renderers = renderers_with_tolerance(0);
    let mut extremes = Extremes(0);
    let mut pictures = 0;
    for frame in 0..800 {
        fixture.begin(1 + frame % 3);
        for _ in 0..6 {
            extremes.draw_one(image, &mut fixture.list);
        }
        for (renderer, _) in &mut renderers {
            match renderer.render(&fixture.list.finish(&fixture.atlas, &fixture.pool)) {
                Ok(_) => pictures += 1,
                Err(RenderError::TooLarge { .. } | RenderError::Invalid(_)) => {}
                Err(error) => panic!("frame {frame} on {}: {error}", renderer.adapter()),
            }
            renderer.wait().unwrap();
        }
    }
    assert!(pictures > 600, "only {pictures} frames were within the limits");
}

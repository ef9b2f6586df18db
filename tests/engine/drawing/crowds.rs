//! A crowd is the same picture as its sprites are one by one, however it reaches the renderer.

use std::ops::Range;

use palcade::draw::{Blend, DrawList, Fill, ImageId, Renderer, Scanline, Sprite, Transform};
use palcade::glam::{BVec2, Vec2, uvec2, vec2};
use palcade::internal::base::mix;
use palcade::{Screenshot, SoftwareRenderer};

use crate::pictures::{Fixture, VIEW, gpu, noise_palette};

/// Several shares for each core, and no whole number of blocks.
const LARGE: usize = 50_001;
const MISPLACED: &str = "a crowd that was staged can be rendered once, by the renderer that lent the memory";

#[derive(Clone, Copy)]
struct Cast<'a> {
    images: &'a [ImageId],
    /// That of every seventh sprite.
    blend: Blend,
}

impl Cast<'_> {
    /// One in nine is in view, and covers some that came before it.
    fn sprite(self, number: usize) -> Sprite {
        let bits = mix(number as u32);
        let position = (uvec2(bits, mix(bits)) % (VIEW * 6)).as_vec2() / 2.0 - 20.0;
        let sprite = Sprite::new(self.images[number % self.images.len()], position);
        let blend = if number.is_multiple_of(7) { self.blend } else { Blend::Over };
        sprite.flip(BVec2::new(bits & 1 == 0, false)).blend(blend)
    }

    /// Some have no area, and some no angle.
    fn turned(self, number: usize) -> (Sprite, Transform) {
        let angle = if number.is_multiple_of(11) { f32::NAN } else { number as f32 };
        (
            self.sprite(LARGE + number),
            Transform::about(vec2(3.5, 2.0)).scale((number % 5) as f32 / 2.0).turn(angle),
        )
    }

    /// Between things that are drawn out of order, and under a reflection.
    fn draw(self, len: usize, as_crowds: bool, list: &mut DrawList) {
        list.set_layer(2);
        list.fill(Fill::new(Vec2::ZERO, Vec2::splat(9.0), 5));
        list.set_layer(1);
        if as_crowds {
            list.crowd(len, |range| range.map(|number| self.sprite(number)));
            list.transformed_crowd(len, |range| range.map(|number| self.turned(number)));
        } else {
            list.sprites((0..len).map(|number| self.sprite(number)));
            for (sprite, transform) in (0..len).map(|number| self.turned(number)) {
                list.transformed(sprite, transform);
            }
        }
        list.set_layer(0);
        list.fill(Fill::new(Vec2::ZERO, Vec2::splat(60.0), 9));

        list.set_layer(3);
        let raster = list.add_raster(90.0..95.0, |_| Scanline::scrolled(vec2(0.0, -50.0)));
        list.set_clip(vec2(0.0, 90.0), vec2(50.0, 5.0));
        list.set_raster(Some(raster));
        list.redraw(1..=1);
    }
}

fn images_of(fixture: &mut Fixture) -> Vec<ImageId> {
    fixture.add_images().into_iter().filter(|(_, image)| image.size().x < 100).map(|(id, _)| id).collect()
}

fn picture_of(
    fixture: &mut Fixture,
    renderer: &mut dyn Renderer,
    draw: impl Fn(&mut DrawList),
) -> Screenshot {
    fixture.begin(2);
    draw(&mut fixture.list);
    fixture.picture(renderer)
}

#[test]
fn a_crowd_is_its_sprites_in_order_whether_it_is_staged_or_not() {
    let mut fixture = Fixture::default();
    let images = images_of(&mut fixture);
    let in_one_part = &images[..images.len() - 1];
    let renderers: [&mut dyn Renderer; 2] = [&mut gpu(), &mut SoftwareRenderer::default()];
    for renderer in renderers {
        for (images, blend, len) in [
            (in_one_part, Blend::Over, 0),
            (in_one_part, Blend::Over, 3000),
            (in_one_part, Blend::Add, LARGE),
            (in_one_part, Blend::Multiply, 5000),
            (&images, Blend::Over, 5000),
        ] {
            let cast = Cast { images, blend };
            let expected = picture_of(&mut fixture, renderer, |list| cast.draw(len, false, list));
            for staging in [renderer.staging(), None] {
                let is_staged = staging.is_some() && len == LARGE;
                fixture.list.set_staging(staging);
                let picture = picture_of(&mut fixture, renderer, |list| cast.draw(len, true, list));
                assert!(picture.pixels == expected.pixels, "{len} {blend:?} on {}", renderer.adapter());
                // Only what is not staged can be rendered again.
                let frame = fixture.list.finish(&fixture.atlas, &fixture.pool);
                assert_eq!(renderer.render(&frame).is_err(), is_staged);
            }
        }
    }
}

#[test]
fn a_crowd_may_leave_sprites_out_or_give_several_for_a_number() {
    let mut fixture = Fixture::default();
    let images = images_of(&mut fixture);
    let cast = Cast { images: &images[..2], blend: Blend::Over };
    let mut gpu = gpu();
    let some_of =
        |range: Range<usize>| range.filter(|number| number % 300 < 100).map(|number| cast.sprite(number));
    let expected = picture_of(&mut fixture, &mut gpu, |list| list.sprites(some_of(0..5000)));
    fixture.list.set_staging(gpu.staging());
    assert!(picture_of(&mut fixture, &mut gpu, |list| list.crowd(5000, some_of)).pixels == expected.pixels);

    let pairs_of =
        |range: Range<usize>| range.flat_map(|number| [number, LARGE + number].map(|at| cast.sprite(at)));
    let expected = picture_of(&mut fixture, &mut gpu, |list| list.sprites(pairs_of(0..5000)));
    fixture.list.set_staging(gpu.staging());
    assert!(picture_of(&mut fixture, &mut gpu, |list| list.crowd(5000, pairs_of)).pixels == expected.pixels);
}

#[test]
fn each_part_of_a_large_crowd_covers_the_parts_before_it() {
    const PART: usize = 1000;
    let mut fixture = Fixture::default();
    let dot = images_of(&mut fixture)[2];
    // Each part has a dot in its own column, and one in the next for the following part to cover.
    let sprite = |number: usize| {
        let part = number / PART;
        let position =
            if number % PART < 2 { vec2((part + number % PART) as f32, 0.0) } else { Vec2::NEG_ONE };
        Sprite::new(dot, position).silhouette(part as u8)
    };
    let mut gpu = gpu();
    for staging in [gpu.staging(), None] {
        fixture.begin(1);
        fixture.list.set_staging(staging);
        fixture.list.crowd(100 * PART, |range| range.map(sprite));
        assert_eq!(fixture.picture(&mut gpu).pixels[..100], noise_palette(0).colors()[..100]);
    }
}

#[test]
fn a_staged_crowd_is_rendered_once_by_its_lender_and_is_an_error_anywhere_else() {
    let mut fixture = Fixture::default();
    let sprite = Sprite::new(images_of(&mut fixture)[2], Vec2::ZERO);
    let mut lender = gpu();
    fixture.begin(1);
    fixture.list.set_staging(lender.staging());
    let stale_loan = lender.staging();
    fixture.list.crowd(LARGE, |range| range.map(|_| sprite));
    assert!(lender.staging().is_none(), "frames that are never rendered would pile up");

    let frame = fixture.list.finish(&fixture.atlas, &fixture.pool);
    let refusal_of = |renderer: &mut dyn Renderer| renderer.render(&frame).unwrap_err().to_string();
    assert_eq!(refusal_of(&mut gpu()), MISPLACED);
    assert_eq!(refusal_of(&mut SoftwareRenderer::default()), MISPLACED);
    assert_eq!(lender.render(&frame).unwrap().sprites, LARGE as u64);
    assert_eq!(refusal_of(&mut lender), MISPLACED);

    fixture.begin(1);
    fixture.list.set_staging(stale_loan);
    fixture.list.crowd(LARGE, |range| range.map(|_| sprite));
    assert_eq!(fixture.render(&mut SoftwareRenderer::default()).1.sprites, LARGE as u64);
}

#[test]
fn a_crowd_past_the_limit_is_an_error_and_is_never_built() {
    let mut fixture = Fixture::default();
    fixture.list.crowd(usize::MAX, |_| -> [Sprite; 0] { panic!("it was asked for sprites") });
    let error =
        SoftwareRenderer::default().render(&fixture.list.finish(&fixture.atlas, &fixture.pool)).unwrap_err();
    assert!(error.to_string().ends_with("the limit is 16000000"), "{error}");
}

#[test]
fn a_sprite_that_is_only_pivoted_about_its_middle_is_where_an_upright_one_is() {
    let mut fixture = Fixture::default();
    let (image, pixels) = fixture.add_images().remove(0);
    let middle = pixels.size().as_vec2() / 2.0;
    let corner = vec2(7.0, 12.0);
    let renderers: [&mut dyn Renderer; 2] = [&mut gpu(), &mut SoftwareRenderer::default()];
    for renderer in renderers {
        fixture.begin(1);
        fixture.list.sprite(Sprite::new(image, corner));
        let upright = fixture.picture(renderer);
        fixture.begin(1);
        fixture.list.transformed(Sprite::new(image, corner + middle), Transform::about(middle));
        assert!(fixture.picture(renderer).pixels == upright.pixels);
    }
}

//! Text, and frames in two parts, on both renderers. With no adapter these fail; they do not skip.

use glam::{IVec2, UVec2, Vec2, ivec2, uvec2, vec2};

use super::gpu::{GpuRenderer, TargetEncoding};
use super::software::SoftwareRenderer;
use crate::base::{Palette, Rgb, Screenshot};
use crate::draw::{
    Crt, Emitter, Fill, Filter, FrameBuilder, Layout, Light, Renderer, Scaling, Scanline, Text,
};
use crate::text;

const BACKGROUND: Rgb = Rgb(10, 20, 30);
const ORANGE: Rgb = Rgb(250, 130, 7);
const BLUE: Rgb = Rgb(3, 90, 200);

/// Asserts that every renderer draws each pixel of the frame in the colour that `expected` gives for it.
fn assert_drawn(builder: &mut FrameBuilder, expected: impl Fn(IVec2) -> Rgb) {
    let renderers: [Box<dyn Renderer>; 3] = [
        Box::new(SoftwareRenderer::default()),
        Box::new(GpuRenderer::new(TargetEncoding::Plain).unwrap()),
        Box::new(GpuRenderer::new(TargetEncoding::Srgb).unwrap()),
    ];
    assert_drawn_by(renderers, builder, expected);
}

fn assert_drawn_by(
    renderers: impl IntoIterator<Item = Box<dyn Renderer>>,
    builder: &mut FrameBuilder,
    expected: impl Fn(IVec2) -> Rgb,
) {
    for mut renderer in renderers {
        renderer.render(&builder.finish()).unwrap();
        let Screenshot { size, pixels } = renderer.screenshot().unwrap();
        for (number, pixel) in (0..).zip(pixels) {
            let at = uvec2(number % size.x, number / size.x).as_ivec2();
            assert_eq!(pixel, expected(at), "at {at} on {}", renderer.adapter());
        }
    }
}

/// Whether a line of text has a stroke at this many pixels from its corner.
fn has_stroke(line: &str, mut at: IVec2) -> bool {
    for character in line.chars() {
        let glyph = text::glyph(character);
        let width = i32::from(glyph.width);
        if (0..width).contains(&at.x) && (0..16).contains(&at.y) {
            return glyph.rows[at.y as usize] & (0x8000 >> at.x) != 0;
        }
        at.x -= width;
    }
    false
}

#[test]
fn text_is_the_font_s_pixels_at_any_zoom_and_off_every_edge() {
    const VIEW: UVec2 = uvec2(50, 24);
    const LINE: &str = "金g█一庸";
    const CORNERS: [IVec2; 2] = [ivec2(-5, -6), ivec2(3, 11)];

    for zoom in [1, 3] {
        let mut builder = FrameBuilder::default();
        let list = &mut builder.list;
        list.begin(Layout::new(VIEW * zoom, VIEW, Scaling::Whole), &Palette::default());
        list.set_background(BACKGROUND);
        for corner in CORNERS {
            list.text_in(ORANGE, Text::new(LINE, corner.as_vec2(), 0));
        }
        list.fill_rgb(vec2(20.0, 0.0), vec2(2.0, 24.0), BLUE, u8::MAX);

        assert_drawn(&mut builder, |pixel| {
            let at = pixel / zoom as i32;
            if (20..22).contains(&at.x) {
                BLUE
            } else if CORNERS.iter().any(|corner| has_stroke(LINE, at - corner)) {
                ORANGE
            } else {
                BACKGROUND
            }
        });
    }
}

#[test]
fn an_outline_and_a_shadow_lie_round_the_strokes_under_a_camera_and_a_clip() {
    const VIEW: UVec2 = uvec2(90, 40);
    const LINE: &str = "金g█一庸";
    const GREY: Rgb = Rgb(70, 70, 70);
    const CORNER: IVec2 = ivec2(-7, -3);

    for (zoom, scale) in [(1, 1), (2, 3)] {
        let mut builder = FrameBuilder::default();
        let list = &mut builder.list;
        list.begin(Layout::new(VIEW * zoom, VIEW, Scaling::Whole), &Palette::default());
        let row = list.add_palette(&Palette::new(&[ORANGE, BLUE, GREY]));
        list.set_clip(Vec2::ZERO, vec2(80.0, 40.0));
        list.set_camera(vec2(500.0, 300.0));
        let text = Text::new(LINE, list.camera() + CORNER.as_vec2(), 0);
        list.text(text.scale(scale).outline(1).shadow(2).palette(row));

        let is_near_stroke = |at| (0..9).any(|step| has_stroke(LINE, at + ivec2(step % 3, step / 3) - 1));
        assert_drawn(&mut builder, |pixel| {
            let game_pixel = pixel / zoom as i32;
            match (game_pixel - CORNER) / scale as i32 {
                _ if game_pixel.x >= 80 => Rgb::BLACK,
                at if has_stroke(LINE, at) => ORANGE,
                at if is_near_stroke(at) => BLUE,
                at if is_near_stroke(at - 1) => GREY,
                _ => Rgb::BLACK,
            }
        });
    }
}

#[test]
fn translucent_text_hides_its_own_shadow() {
    let mut builder = FrameBuilder::default();
    builder.list.begin(Layout::unscaled(uvec2(20, 20)), &Palette::new(&[Rgb(255, 0, 0), Rgb(0, 255, 0)]));
    builder.list.set_background(Rgb(0, 0, 255));
    builder.list.text(Text::new('金', Vec2::ZERO, 0).shadow(1).opacity(51));
    // An sRGB target blends light, and so gives other bytes.
    let renderers: [Box<dyn Renderer>; 2] =
        [Box::new(SoftwareRenderer::default()), Box::new(GpuRenderer::new(TargetEncoding::Plain).unwrap())];
    assert_drawn_by(renderers, &mut builder, |at| match (has_stroke("金", at), has_stroke("金", at - 1)) {
        (true, _) => Rgb(51, 0, 204),
        (false, true) => Rgb(0, 51, 204),
        (false, false) => Rgb(0, 0, 255),
    });
}

#[test]
fn the_hud_is_over_every_layer_with_none_of_the_game_s_settings() {
    let mut builder = FrameBuilder::default();
    let list = &mut builder.list;
    list.begin(Layout::unscaled(uvec2(8, 1)), &Palette::new(&[Rgb::BLACK, ORANGE, BLUE]));
    list.set_camera(vec2(100.0, 0.0));
    list.set_ambient(Rgb::BLACK);
    list.light(Light::new(vec2(900.0, 0.0), 4.0));
    list.set_layer(i32::MAX);
    list.fill(Fill::new(vec2(100.0, 0.0), vec2(8.0, 1.0), 1));
    list.set_clip(Vec2::ZERO, Vec2::ONE);
    let raster = list.add_raster(0.0..1.0, |_| Scanline::scrolled(Vec2::X));
    list.set_raster(Some(raster));

    list.begin_hud();
    assert_eq!((list.camera(), list.layer()), (Vec2::ZERO, 0));
    list.fill(Fill::new(vec2(2.0, 0.0), vec2(2.0, 1.0), 1));
    list.set_layer(i32::MIN);
    list.fill(Fill::new(vec2(3.0, 0.0), vec2(3.0, 1.0), 2));
    assert_drawn(&mut builder, |at| match at.x {
        2..4 => ORANGE,
        4..6 => BLUE,
        _ => Rgb::BLACK,
    });
}

#[test]
fn menus_are_drawn_after_resampling_and_filters_in_the_output_s_own_pixels() {
    for filter in [Filter::Pixels, Filter::Smooth, Filter::Crt(Crt::default().curvature(100))] {
        let mut builder = FrameBuilder::default();
        // The picture is 50x25, with a border of 5 on each side.
        builder.list.begin(Layout::new(uvec2(60, 25), uvec2(20, 10), Scaling::Fit), &Palette::default());
        builder.list.set_filter(filter);
        builder.begin_menus().text_in(ORANGE, Text::new("金g", vec2(1.0, 2.0), 0));
        assert_drawn(
            &mut builder,
            |pixel| if has_stroke("金g", pixel - ivec2(6, 2)) { ORANGE } else { Rgb::BLACK },
        );
    }
}

#[test]
fn menus_have_their_own_pixels_and_colours_over_a_world_that_is_moved_aside() {
    // The second count is enough for the software renderer to sort them on several threads.
    for copies in [1, 40_000] {
        let mut builder = FrameBuilder::default();
        let world = &mut builder.list;
        world.begin(Layout::new(uvec2(80, 40), uvec2(20, 10), Scaling::Whole), &Palette::new(&[ORANGE]));
        world.set_background(BACKGROUND);
        for _ in 0..copies {
            // Only the move brings this into view.
            world.fill(Fill::new(vec2(-5.0, 0.0), vec2(4.0, 1.0), 0));
        }
        world.particles(Vec2::ZERO, 0.0);
        builder.particles.emit(&Emitter::burst(1).at(ivec2(0, 5)).colors(0..=0));

        builder.world_shift = 20.0;
        let menus = builder.begin_menus();
        *menus.palette_mut() = Palette::new(&[BLUE]);
        menus.fill(Fill::new(Vec2::ZERO, vec2(3.0, 40.0), 0));

        assert_drawn(&mut builder, |pixel| match (pixel.x, pixel.y) {
            (0..3, _) => BLUE,
            (3..16, 0..4) | (20..24, 20..24) => ORANGE,
            _ => BACKGROUND,
        });
    }
}

#[test]
fn a_changed_glyph_uploads_only_itself() {
    let mut renderer = GpuRenderer::new(TargetEncoding::Plain).unwrap();
    let mut builder = FrameBuilder::default();
    let mut upload = |line: &str| {
        builder.list.begin(Layout::unscaled(uvec2(200, 16)), &Palette::default());
        builder.list.text_in(ORANGE, Text::new(line, Vec2::ZERO, 0));
        renderer.render(&builder.finish()).unwrap().uploaded_bytes
    };
    upload("Score 100 points");
    assert_eq!(upload("Score 100 points"), 0);
    assert_eq!(upload("Score 150 points"), size_of::<crate::draw::TextTile>() as u64);
    assert_drawn(&mut builder, |at| if has_stroke("Score 150 points", at) { ORANGE } else { Rgb::BLACK });
}

#[test]
fn an_enlarged_scene_blends_only_the_pixels_that_an_edge_crosses() {
    let mut builder = FrameBuilder::default();
    let layout = Layout::new(uvec2(5, 5), uvec2(4, 4), Scaling::Fit).suited_to(Filter::Pixels);
    builder.list.begin(layout, &Palette::new(&[Rgb::BLACK, Rgb(200, 200, 200)]));
    builder.list.fill(Fill::new(vec2(1.0, 0.0), vec2(2.0, 4.0), 1));
    // The box runs from 1.25 to 3.75 of the output.
    let renderers: [&mut dyn Renderer; 2] =
        [&mut SoftwareRenderer::default(), &mut GpuRenderer::new(TargetEncoding::Plain).unwrap()];
    for renderer in renderers {
        renderer.render(&builder.finish()).unwrap();
        let row = renderer.screenshot().unwrap().pixels;
        for (pixel, grey) in row.iter().zip([0, 150, 200, 150, 0]) {
            assert!(pixel.0.abs_diff(grey) <= 1, "{:?} on {}", &row[..5], renderer.adapter());
        }
    }
}

//! The post passes: filters, a user's shader, and what a frame with neither is spared.

use std::f32::consts::TAU;

use palcade::draw::{
    Atlas, Crt, DrawList, Fill, Filter, FrameStats, Layout, ParticlePool, RenderError, Renderer, Scaling,
    Shader, ShaderError, Sprite,
};
use palcade::glam::{UVec2, Vec2, uvec2, vec2};
use palcade::internal::formats::{Pixels, png};
use palcade::{
    GpuRenderer, IndexedImage, Palette, Rgb, Screenshot, SoftwareRenderer, TargetEncoding, Transparency,
};

use crate::support::golden::golden;
use crate::support::program::Sandbox;
use crate::support::reference::difference;

const VIEW: UVec2 = uvec2(60, 60);
const NEGATIVE: &str = "fn shade(uv: vec2f) -> vec3f { return 1.0 - picture(uv); }";

fn gpu() -> GpuRenderer {
    GpuRenderer::new(TargetEncoding::Plain).unwrap()
}

fn both_renderers() -> [Box<dyn Renderer>; 2] {
    [Box::new(gpu()), Box::new(SoftwareRenderer::default())]
}

/// A black frame with index 1 in `color`.
fn list_of(output: UVec2, color: Rgb, filter: Filter) -> DrawList {
    let mut list = DrawList::default();
    list.begin(Layout::new(output, VIEW, Scaling::Fit), &Palette::new(&[Rgb::BLACK, color]));
    list.set_filter(filter);
    list
}

fn flat(output: UVec2, color: Rgb, filter: Filter) -> DrawList {
    let mut list = list_of(output, color, filter);
    list.fill(Fill::new(Vec2::ZERO, VIEW.as_vec2(), 1));
    list
}

fn render(list: &mut DrawList, renderer: &mut dyn Renderer) -> Result<FrameStats, RenderError> {
    renderer.render(&list.finish(&Atlas::default(), &ParticlePool::default()))
}

fn picture(mut list: DrawList, renderer: &mut dyn Renderer) -> Screenshot {
    render(&mut list, renderer).unwrap();
    renderer.screenshot().unwrap()
}

fn pixel(picture: &Screenshot, x: u32, y: u32) -> Rgb {
    picture.pixels[(y * picture.size.x + x) as usize]
}

/// What a display of gamma 2.2 gives.
fn light_of(Rgb(red, green, blue): Rgb) -> f32 {
    mean(&[red, green, blue].map(|value| (f32::from(value) / 255.0).powf(2.2)))
}

/// The mean light of each row.
fn rows_of(picture: &Screenshot) -> Vec<f32> {
    let light = |row: &[Rgb]| row.iter().copied().map(light_of).sum::<f32>();
    picture.pixels.chunks(picture.size.x as usize).map(|row| light(row) / row.len() as f32).collect()
}

fn mean(values: &[f32]) -> f32 {
    values.iter().sum::<f32>() / values.len() as f32
}

#[test]
fn a_frame_runs_only_the_passes_that_it_needs_and_software_says_what_it_leaves_out() {
    let crt = Filter::Crt(Crt::default());
    let shader = Shader::new(NEGATIVE).unwrap();
    let mut renderers = both_renderers();
    // The passes and the effects left out, on the GPU and in software.
    for (side, filter, has_shader, expected) in [
        (180, Filter::Pixels, false, [(1, 0), (1, 0)]),
        (150, Filter::Pixels, false, [(2, 0), (2, 0)]),
        (180, Filter::Smooth, false, [(6, 0), (1, 1)]),
        (60, Filter::Smooth, false, [(1, 0), (1, 0)]),
        (180, crt, false, [(5, 0), (2, 1)]),
        (180, crt, true, [(6, 0), (2, 2)]),
        (180, Filter::Pixels, true, [(2, 0), (1, 1)]),
        (180, Filter::Pixels, false, [(1, 0), (1, 0)]),
    ] {
        let mut list = flat(UVec2::splat(side), Rgb::WHITE, filter);
        if has_shader {
            list.set_shader(&shader, 0.0);
        }
        let stats = renderers.each_mut().map(|renderer| render(&mut list, &mut **renderer).unwrap());
        assert_eq!(stats.map(|stats| (stats.passes, stats.effects_left_out)), expected, "{side} {filter:?}");
    }
}

/// A white slope of one pixel in two, smoothed at a zoom of 4.
fn smoothed_slope(corner: Vec2, renderer: &mut dyn Renderer) -> Screenshot {
    let mut atlas = Atlas::default();
    let group = atlas.group();
    let slope = IndexedImage::from_fn(uvec2(48, 40), Transparency::Opaque, |x, y| u8::from(y > x / 2 + 4));
    let mut list = list_of(VIEW * 4, Rgb::WHITE, Filter::Smooth);
    list.sprite(Sprite::new(atlas.add(&group, &slope).unwrap(), corner));
    renderer.render(&list.finish(&atlas, &ParticlePool::default())).unwrap();
    renderer.screenshot().unwrap()
}

#[test]
fn smooth_makes_steps_a_straight_sharp_edge_that_moves_by_fractions_of_a_game_pixel() {
    let mut renderer = gpu();
    for quarters in 0..4 {
        let picture = smoothed_slope(vec2(4.0, 4.0) + quarters as f32 / 4.0, &mut renderer);
        for x in 60..160 {
            let column = Vec::from_iter((0..160).map(|y| f32::from(pixel(&picture, x, y).0) / 255.0));
            let edge = column.iter().map(|white| 1.0 - white).sum::<f32>();
            // The line through the middle of each step. Blocks are up to 1.75 pixels from it.
            let corner = 16.0 + quarters as f32;
            let ideal = corner + 18.0 + (x as f32 + 0.5 - corner) / 2.0;
            assert!((edge - ideal).abs() < 0.5, "{edge} for {ideal} at {x}, moved by {quarters}");
            let greys = column.iter().filter(|white| (0.1..0.9).contains(*white)).count();
            assert!(greys <= 3, "{greys} at {x}");
        }
    }
}

#[test]
fn smooth_keeps_flat_colour_and_the_full_contrast_of_a_thin_stroke() {
    const INK: Rgb = Rgb(240, 180, 60);
    for encoding in [TargetEncoding::Plain, TargetEncoding::Srgb] {
        let mut renderer = GpuRenderer::new(encoding).unwrap();
        for zoom in [2, 3, 6] {
            let plain = picture(flat(VIEW * zoom, INK, Filter::Smooth), &mut renderer);
            assert!(plain.pixels.iter().all(|&pixel| pixel == INK), "{encoding:?} at {zoom}");

            let mut list = list_of(VIEW * zoom, INK, Filter::Smooth);
            list.fill(Fill::new(vec2(30.0, 10.0), vec2(1.0, 40.0), 1));
            let stroke = picture(list, &mut renderer);
            let red_at = |x| pixel(&stroke, x * zoom + zoom / 2, 30 * zoom).0;
            let reds = [29, 30, 31].map(red_at);
            assert!(reds[1] > 225 && reds[0].max(reds[2]) < 25, "{reds:?}, {encoding:?} at {zoom}");
        }
    }
}

#[test]
fn the_crt_has_lines_but_no_moire_and_keeps_the_light_at_any_scale() {
    for mut renderer in both_renderers() {
        for side in [80, 120, 126, 150, 180, 189, 240, 270, 360] {
            for color in [Rgb(40, 60, 30), Rgb(128, 128, 128), Rgb(250, 190, 60)] {
                let list = flat(UVec2::splat(side), color, Filter::Crt(Crt::default()));
                let rows = rows_of(&picture(list, &mut *renderer));
                let case = format!("{color} at {side} on {}", renderer.adapter());
                let light = mean(&rows) / light_of(color);
                assert!((light - 1.0).abs() < 0.06, "{light}, {case}");

                // The depth of the wave that fits the picture this many times.
                let depth = |waves: u32| {
                    let turn = |y: usize| Vec2::from_angle(TAU * (waves * y as u32) as f32 / side as f32);
                    let sum: Vec2 = rows.iter().enumerate().map(|(y, &row)| turn(y) * row).sum();
                    sum.length() / rows.iter().sum::<f32>()
                };
                assert!((1..side / 8).all(|waves| depth(waves) < 0.004), "moire, {case}");
                assert!((side / 8..=side / 2).any(|waves| depth(waves) > 0.08), "no lines, {case}");
            }
        }
    }
}

#[test]
fn software_s_crt_is_the_gpu_s_without_the_glow() {
    for (side, curvature) in [(120, 0), (180, 0), (150, 0), (270, 100)] {
        let filter = Filter::Crt(Crt::default().strength(30).curvature(curvature));
        let [gpu, software] = both_renderers()
            .map(|mut renderer| picture(flat(UVec2::splat(side), Rgb(200, 120, 60), filter), &mut *renderer));
        assert!(difference(&gpu, &software) <= 4, "{} at {side}", difference(&gpu, &software));
        assert_eq!(pixel(&gpu, 0, 0) == Rgb::BLACK, curvature > 0);
    }
}

#[test]
fn the_crt_s_glow_lights_the_dark_beside_a_bright_shape() {
    let mut list = list_of(VIEW * 3, Rgb::WHITE, Filter::Crt(Crt::default()));
    list.fill(Fill::new(Vec2::ZERO, vec2(20.0, 60.0), 1));
    let picture = picture(list, &mut gpu());
    let [near, further, far] = [22, 26, 45].map(|x| pixel(&picture, 3 * x, 90).1);
    assert!(near > 25 && (1..near).contains(&further) && far == 0, "{near} {further} {far}");
}

#[test]
fn a_shader_gets_the_picture_its_sizes_and_the_time_on_either_kind_of_target() {
    let reporter = "fn shade(uv: vec2f) -> vec3f {
        let facts = vec3f(screen.size.x, screen.view.y, screen.seconds) / 255.0;
        return select(facts, 1.0 - picture(uv), uv.y < 0.5);
    }";
    for encoding in [TargetEncoding::Plain, TargetEncoding::Srgb] {
        let mut list = flat(uvec2(200, 150), Rgb(200, 120, 5), Filter::Pixels);
        list.set_shader(&Shader::new(reporter).unwrap(), 7.0);
        let picture = picture(list, &mut GpuRenderer::new(encoding).unwrap());
        let seen = [(100, 10), (100, 140), (10, 10)].map(|(x, y)| pixel(&picture, x, y));
        assert_eq!(seen, [Rgb(55, 135, 250), Rgb(150, 60, 7), Rgb::BLACK], "{encoding:?}");
    }
}

#[test]
fn a_mistake_in_a_shader_is_told_with_its_own_line() {
    let head = "// 我的\nfn shade(uv: vec2f) -> vec3f {\n";
    for (rest, expected_line) in [
        ("return pictrue(uv);\n}", 3),
        ("let a = 1.0\nreturn vec3f(a);\n}", 4),
        ("let a = 1.0;\nreturn uv;\n}", 4),
        ("let a = 1.0;\n\nreturn picture(uv) + uv;\n}", 5),
        ("return picture(uv);\n\n", 3),
        ("return picture(uv);\n}\nfn picture() {}", 5),
        ("return picture(uv);\n}\n@group(1) @binding(0) var mine: texture_2d<f32>;", 5),
        ("return picture(uv);\n}\n\noverride gain: f32;", 6),
    ] {
        let error = Shader::new(&format!("{head}{rest}")).unwrap_err();
        assert!(
            matches!(error, ShaderError::Mistake { line, .. } if line == expected_line),
            "{rest}: {error}"
        );
    }
    for wrong in ["", "fn shade(uv: vec2f) -> vec4f { return uv.xyxy; }", "fn shade() {}", "const shade = 1;"]
    {
        assert_eq!(Shader::new(wrong), Err(ShaderError::NoShadeFunction), "{wrong}");
    }
    for (body, cause) in [
        (format!("return vec3f(uv.x{});", "+1".repeat(20_000)), "over 256 operators"),
        (format!("return vec3f(uv.x{});", "+min(1,1)".repeat(7000)), "over 256 operators"),
        (format!("return vec3f(uv.x{});", "+array<f32,1>(1)[0]".repeat(3000)), "over 256 operators"),
        (format!("return {}", "(".repeat(20_000)), "recursion"),
        ("var many: array<vec3f, 50000000>; return many[u32(uv.x)];".into(), "the limit is 16384"),
    ] {
        let error = Shader::new(&format!("{head}{body}}}")).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    assert!(Shader::new(&format!("/* /* */ {} */{NEGATIVE}", "* ".repeat(400))).is_ok());
    let longest = NEGATIVE.to_owned() + &" ".repeat(Shader::MAX_BYTES - NEGATIVE.len());
    assert!(Shader::new(&longest).is_ok());
    assert_eq!(Shader::new(&(longest + " ")), Err(ShaderError::TooLarge(Shader::MAX_BYTES + 1)));
}

#[test]
fn a_side_or_a_percentage_past_its_limit_is_an_error_and_an_empty_window_is_none() {
    let too_long = uvec2(Layout::MAX_SIDE + 1, 2);
    for mut renderer in both_renderers() {
        let mut attempt = |layout, crt| {
            let mut list = DrawList::default();
            list.begin(layout, &Palette::default());
            list.set_filter(Filter::Crt(crt));
            match render(&mut list, &mut *renderer) {
                Ok(_) => None,
                Err(RenderError::TooLarge { value, limit, .. }) => Some((value, limit)),
                Err(error) => panic!("{error}"),
            }
        };
        for layout in [
            Layout::unscaled(too_long),
            Layout::new(VIEW, too_long, Scaling::Fit),
            Layout::widescreen(too_long, 2, 100),
            Layout::widescreen(VIEW, too_long.x, 100),
        ] {
            assert_eq!(attempt(layout, Crt::default()), Some((8193, 8192)), "{layout:?}");
        }
        for crt in [Crt::default().strength(101), Crt::default().curvature(101)] {
            assert_eq!(attempt(Layout::unscaled(VIEW), crt), Some((101, 100)));
        }
        assert_eq!(attempt(Layout::new(UVec2::ZERO, VIEW, Scaling::Fit), Crt::default()), None);
        assert_eq!(attempt(Layout::widescreen(uvec2(100, 1), 100, u32::MAX), Crt::default()), None);
    }
}

/// The hero on Saltwind's title.
const TITLE: &[u8] = include_bytes!("filters/source.png");

#[test]
fn golden_pictures() {
    let title = png::parse(TITLE).unwrap();
    let Pixels::True(colors) = title.pixels else { panic!("it is indexed") };
    let mut palette = colors.clone();
    palette.sort_by_key(|color| color.to_u32());
    palette.dedup();
    let index_of = |color| palette.iter().position(|&known| known == color).unwrap() as u8;
    let image =
        IndexedImage::new(title.size, colors.into_iter().map(index_of).collect(), Transparency::Opaque);
    let mut atlas = Atlas::default();
    let group = atlas.group();
    let image = atlas.add(&group, &image).unwrap();

    let film = Shader::new(include_str!("../../examples/old_film.wgsl")).unwrap();
    let crt = Crt::default();
    let [mut gpu, mut software] = both_renderers();
    for (name, zoom, filter) in [
        ("docs/pictures/filter-pixels", 3, Filter::Pixels),
        ("docs/pictures/filter-smooth", 3, Filter::Smooth),
        ("docs/pictures/filter-crt", 3, Filter::Crt(crt)),
        ("docs/pictures/filter-shader", 3, Filter::Pixels),
        ("tests/engine/filters/smooth", 2, Filter::Smooth),
        ("tests/engine/filters/crt", 2, Filter::Crt(crt)),
        ("tests/engine/filters/curved", 3, Filter::Crt(crt.curvature(100))),
        ("tests/engine/filters/curved-in-software", 3, Filter::Crt(crt.curvature(100))),
    ] {
        let mut list = DrawList::default();
        list.begin(Layout::new(title.size * zoom, title.size, Scaling::Whole), &Palette::new(&palette));
        list.sprite(Sprite::new(image, Vec2::ZERO));
        list.set_filter(filter);
        if name.ends_with("shader") {
            list.set_shader(&film, 1.0);
        }
        let renderer = if name.ends_with("software") { &mut software } else { &mut gpu };
        renderer.render(&list.finish(&atlas, &ParticlePool::default())).unwrap();
        let seen = renderer.screenshot().unwrap();

        // Devices round bilinear samples differently, and sharpening magnifies that.
        let difference = difference(&seen, &golden(&format!("{name}.png"), &seen));
        assert!(difference <= 8, "{name} is off by {difference}; if it should be, run with PALCADE_BLESS=1");
    }
}

#[test]
fn the_options_choose_a_filter_and_a_shader_and_classic_turns_both_off() {
    let sandbox = Sandbox::new();
    sandbox.write("negative.wgsl", NEGATIVE);
    let shot =
        |options: &str| sandbox.picture(&format!("saltwind --view 160x90 --size 320x180 {options}"), "5");
    let plain = shot("");
    assert!(shot("--filter pixels") == plain);
    let [smooth, crt, weak] =
        ["smooth", "crt", "crt --crt-strength 20"].map(|name| shot(&format!("--filter {name}")));
    assert!(smooth != plain && difference(&weak, &plain) < difference(&crt, &plain));
    let negative = |&Rgb(red, green, blue): &Rgb| Rgb(!red, !green, !blue);
    assert!(
        shot("--filter smooth --shader negative.wgsl")
            .pixels
            .into_iter()
            .eq(smooth.pixels.iter().map(negative))
    );
    assert!(shot("--classic --filter crt --shader negative.wgsl") == shot("--classic"));
}

#[test]
fn the_program_names_a_shader_s_mistake_and_what_software_leaves_out() {
    let sandbox = Sandbox::new();
    sandbox.write("broken.wgsl", "\u{FEFF}fn shade(uv: vec2f) -> vec3f {\r\n  return pictrue(uv);\r\n}");
    let play = "play claw --headless --ticks 1 --size 1280x960 --screenshot shot.png";
    let refusal = sandbox.refusal(&format!("{play} --shader broken.wgsl"));
    assert!(
        refusal.starts_with("palcade: broken.wgsl: line 2: ") && refusal.contains("pictrue"),
        "{refusal}"
    );

    for (filter, is_told) in [("smooth", true), ("pixels", false)] {
        let output = sandbox.attempt(&format!("{play} --renderer software --filter {filter}"), "");
        assert!(output.status.success());
        assert_eq!(String::from_utf8_lossy(&output.stderr).contains("left out"), is_told);
    }
}

#[test]
fn the_benchmark_times_each_pass() {
    let bench = "bench empty --filter crt --view 64x36 --size 192x108 --frames 2 --json";
    let result = Sandbox::new().run(bench, "").remove(0);
    let names = Vec::from_iter(result["pass_ms"].as_array().unwrap().iter().map(|pass| &pass[0]));
    if result["gpu_ms"].is_null() {
        assert!(names.is_empty());
    } else {
        assert_eq!(names, ["world", "shrink glow", "glow across", "glow down", "crt"]);
    }
}

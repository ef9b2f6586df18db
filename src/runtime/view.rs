//! What the picture settings make of a game's framing.

use glam::{UVec2, vec2};

use super::settings::{PictureSettings, ScalingSetting, ViewSetting};
use crate::base::Rgb;
use crate::draw::{DrawList, Layout, Scaling};
use crate::game::Framing;

pub fn layout(picture: &PictureSettings, framing: Framing, output: UVec2) -> Layout {
    let wanted = as_set(picture, framing, output);
    let least = framing.least;
    // A picture that cannot widen is scaled to the screen, where a wide view would take a whole scale.
    let is_bounded = framing.max_wide_width <= least.x && !picture.classic;
    if wanted.view().cmpge(least).all() && !is_bounded {
        return wanted;
    }
    let pixel = vec2(1.0, if has_tall_pixels(picture, framing) { 1.2 } else { 1.0 });
    let room = output.max(UVec2::ONE).as_vec2() / pixel;
    let view = (room / (room / least.as_vec2()).min_element()).round().as_uvec2();
    showing(view.with_x(view.x.min(framing.max_wide_width)).max(least), picture, framing, output)
}

fn has_tall_pixels(picture: &PictureSettings, framing: Framing) -> bool {
    let was_stretched = framing.classic.x * 5 == framing.classic.y * 8;
    picture.aspect_correction && was_stretched && !picture.classic
}

fn showing(view: UVec2, picture: &PictureSettings, framing: Framing, output: UVec2) -> Layout {
    let scaling = if picture.scaling == ScalingSetting::Whole { Scaling::Whole } else { Scaling::Fit };
    if has_tall_pixels(picture, framing) {
        Layout::with_tall_pixels(output, view, scaling)
    } else {
        Layout::new(output, view, scaling)
    }
}

fn as_set(picture: &PictureSettings, framing: Framing, output: UVec2) -> Layout {
    let fixed = match picture.view {
        ViewSetting::Exact(view) => Some(view),
        view => (view == ViewSetting::Original || picture.classic).then_some(framing.classic),
    };
    let height =
        if picture.view == ViewSetting::Close { framing.wide_height * 3 / 4 } else { framing.wide_height };
    let is_tall = has_tall_pixels(picture, framing);
    let view = match (fixed, picture.scaling) {
        (Some(view), _) if picture.classic => return Layout::new(output, view, Scaling::Whole),
        (Some(view), _) => view,
        (None, ScalingSetting::Smooth) if is_tall => {
            let width = output.x * height * 6 / 5 / output.y.max(1);
            UVec2::new(width.min(framing.max_wide_width), height)
        }
        (None, ScalingSetting::Smooth) => return Layout::widescreen(output, height, framing.max_wide_width),
        (None, ScalingSetting::Whole) => {
            let most = UVec2::new(framing.max_wide_width, height + height / 8).max(UVec2::ONE);
            whole_view(output, most, is_tall)
        }
    };
    showing(view, picture, framing, output)
}

/// The largest view within `most` that fills the output's height at a whole scale.
fn whole_view(output: UVec2, most: UVec2, is_tall: bool) -> UVec2 {
    let scale_for = |room: UVec2| room.y.div_ceil(most.y).max(1);
    let view = match Layout::tall_block(scale_for(output)) {
        _ if !is_tall => output / scale_for(output),
        Some(block) => output / block,
        None => {
            let room = output.with_y(output.y * 5 / 6);
            room / scale_for(room)
        }
    };
    view.min(most)
}

/// Darkens the gap under each row of game pixels, and the corners of the tube.
pub fn draw_crt(out: &mut DrawList) {
    const RINGS: u8 = 6;
    let (view, zoom) = (out.layout().view().as_vec2(), out.layout().zoom());
    out.set_layer(i32::MAX);
    let mut shade = |corner, size, opacity| out.fill_rgb(corner, size, Rgb::BLACK, opacity);
    // At one scene pixel a row there is no room between rows, so every other one is the gap.
    let (pitch, gap) = if zoom == 1 { (2, 1.0) } else { (1, (zoom / 3).max(1) as f32 / zoom as f32) };
    for y in (pitch..=view.y as usize).step_by(pitch) {
        shade(vec2(0.0, y as f32 - gap), vec2(view.x, gap), if zoom < 3 { 70 } else { 115 });
    }
    for ring in 1..=RINGS {
        let edge = (view.y / 90.0 * f32::from(ring)).round();
        shade(vec2(0.0, 0.0), vec2(view.x, edge), 9);
        shade(vec2(0.0, view.y - edge), vec2(view.x, edge), 9);
        shade(vec2(0.0, 0.0), vec2(edge, view.y), 9);
        shade(vec2(view.x - edge, 0.0), vec2(edge, view.y), 9);
    }
}

#[cfg(test)]
mod tests {
    use glam::uvec2;

    use super::*;

    #[test]
    fn a_still_picture_is_whole_on_any_screen_and_a_poster_fills_it() {
        let poster = Framing {
            classic: uvec2(640, 480),
            wide_height: 480,
            max_wide_width: 640,
            least: uvec2(640, 480),
        };
        let title = Framing {
            classic: uvec2(320, 200),
            wide_height: 216,
            max_wide_width: 900,
            least: uvec2(320, 200),
        };
        for output in
            [(640, 480), (1366, 768), (1280, 1024), (1920, 1080), (3440, 1440), (3840, 2160)].map(UVec2::from)
        {
            for view in [
                ViewSetting::Wide,
                ViewSetting::Close,
                ViewSetting::Original,
                ViewSetting::Exact(uvec2(200, 150)),
            ] {
                let picture = PictureSettings { view, ..PictureSettings::default() };
                for framing in [poster, title] {
                    assert!(layout(&picture, framing, output).view().cmpge(framing.least).all(), "{output}");
                }
                assert_eq!(layout(&picture, poster, output).placement().1.y, output.y);
            }
        }
    }

    #[test]
    fn tall_pixels_at_a_whole_scale_are_whole_blocks_or_else_whole_columns() {
        let title = Framing {
            classic: uvec2(320, 200),
            wide_height: 216,
            max_wide_width: 900,
            least: uvec2(320, 200),
        };
        let picture = |view| PictureSettings {
            view,
            scaling: ScalingSetting::Whole,
            aspect_correction: true,
            ..PictureSettings::default()
        };
        for (output, shown) in [
            ((1600, 1200), (1600, 1200)),
            ((1920, 1080), (1280, 1000)),
            ((2560, 1440), (1920, 1400)),
            ((1280, 720), (960, 720)),
            ((640, 400), (320, 240)),
        ] {
            let original = layout(&picture(ViewSetting::Original), title, output.into());
            assert_eq!(original.placement().1, shown.into());
            for view in [ViewSetting::Wide, ViewSetting::Close] {
                let layout = layout(&picture(view), title, output.into());
                let pixel = layout.placement().1.as_vec2() / layout.view().as_vec2();
                assert!(pixel.x.fract() == 0.0 && (1.12..1.34).contains(&(pixel.y / pixel.x)), "{layout:?}");
                assert!(pixel.y < 4.0 || pixel.y == layout.zoom() as f32, "{layout:?}");
            }
        }
    }

    #[test]
    fn each_setting_changes_the_layout_by_itself() {
        let framing =
            Framing { classic: uvec2(320, 200), wide_height: 300, max_wide_width: 640, least: UVec2::ONE };
        let shown = |change: fn(&mut PictureSettings)| {
            let mut picture = PictureSettings::default();
            change(&mut picture);
            let layout = layout(&picture, framing, uvec2(1280, 720));
            [layout.view(), layout.placement().1].map(<(u32, u32)>::from)
        };
        assert_eq!(shown(|_| ()), [(533, 300), (1279, 720)]);
        assert_eq!(shown(|picture| picture.scaling = ScalingSetting::Whole), [(426, 240), (1278, 720)]);
        assert_eq!(shown(|picture| picture.view = ViewSetting::Original), [(320, 200), (1152, 720)]);
        assert_eq!(shown(|picture| picture.aspect_correction = true), [(640, 300), (1280, 720)]);
        assert_eq!(shown(|picture| picture.classic = true), [(320, 200), (960, 600)]);
    }
}

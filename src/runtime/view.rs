//! Chooses a frame's layout, from the player's picture settings and the views that the game is made for.

use glam::{UVec2, vec2};

use super::settings::{PictureSettings, ScalingSetting, ViewSetting};
use crate::draw::{Layout, Scaling};
use crate::game::Framing;

/// A 4:3 monitor showed 320x200 with pixels that were 6/5 as tall as they were wide.
const TALL_PIXEL: UVec2 = UVec2::new(5, 6);
/// A sliver of a window would otherwise ask for more.
const LARGEST_VIEW: UVec2 = UVec2::splat(Layout::MAX_SIDE);

pub fn layout(picture: &PictureSettings, framing: Framing, output: UVec2) -> Layout {
    let wanted = layout_as_set(picture, framing, output);
    let shows_enough = wanted.view().cmpge(framing.least).all();
    // A picture that cannot widen is scaled to the screen, where a wide view would take a whole scale.
    let cannot_widen = framing.max_wide_width <= framing.least.x && !picture.classic;
    if shows_enough && !cannot_widen {
        return wanted;
    }
    layout_of(smallest_view(picture, framing, output), picture, framing, output)
}

/// The smallest view of the output's shape that has all of [`Framing::least`].
fn smallest_view(picture: &PictureSettings, framing: Framing, output: UVec2) -> UVec2 {
    let pixel_height =
        if has_tall_pixels(picture, framing) { TALL_PIXEL.y as f32 / TALL_PIXEL.x as f32 } else { 1.0 };
    let room = output.max(UVec2::ONE).as_vec2() / vec2(1.0, pixel_height);
    let scale = (room / framing.least.as_vec2()).min_element();
    let view = (room / scale).round().as_uvec2();
    view.with_x(view.x.min(framing.max_wide_width)).min(LARGEST_VIEW).max(framing.least)
}

fn has_tall_pixels(picture: &PictureSettings, framing: Framing) -> bool {
    let is_16_by_10 = framing.classic.x * 10 == framing.classic.y * 16;
    picture.aspect_correction && is_16_by_10 && !picture.classic
}

fn layout_of(view: UVec2, picture: &PictureSettings, framing: Framing, output: UVec2) -> Layout {
    let scaling = match picture.scaling {
        ScalingSetting::Smooth => Scaling::Fit,
        ScalingSetting::Whole => Scaling::Whole,
    };
    if has_tall_pixels(picture, framing) {
        Layout::with_tall_pixels(output, view, scaling)
    } else {
        Layout::new(output, view, scaling)
    }
}

fn layout_as_set(picture: &PictureSettings, framing: Framing, output: UVec2) -> Layout {
    let height = match picture.view {
        ViewSetting::Exact(view) if picture.classic => return Layout::new(output, view, Scaling::Whole),
        _ if picture.classic => return Layout::new(output, framing.classic, Scaling::Whole),
        ViewSetting::Exact(view) => return layout_of(view, picture, framing, output),
        ViewSetting::Original => return layout_of(framing.classic, picture, framing, output),
        ViewSetting::Close => framing.wide_height * 3 / 4,
        ViewSetting::Wide => framing.wide_height,
    };
    let is_tall = has_tall_pixels(picture, framing);
    let view = match picture.scaling {
        ScalingSetting::Smooth if is_tall => {
            let width = output.x * height * TALL_PIXEL.y / TALL_PIXEL.x / output.y.max(1);
            UVec2::new(width.min(framing.max_wide_width).min(LARGEST_VIEW.x), height)
        }
        ScalingSetting::Smooth => return Layout::widescreen(output, height, framing.max_wide_width),
        ScalingSetting::Whole => {
            // An eighth more height is allowed, so that a whole scale seldom has to be much larger.
            let most = UVec2::new(framing.max_wide_width, height + height / 8).max(UVec2::ONE);
            whole_view(output, most, is_tall)
        }
    };
    layout_of(view, picture, framing, output)
}

/// The largest view within `most` that fills the output's height at a whole scale.
fn whole_view(output: UVec2, most: UVec2, is_tall: bool) -> UVec2 {
    let scale_for = |room: UVec2| room.y.div_ceil(most.y).max(1);
    let view = if !is_tall {
        output / scale_for(output)
    } else if let Some(block) = Layout::tall_block(scale_for(output)) {
        output / block
    } else {
        let room = output.with_y(output.y * TALL_PIXEL.x / TALL_PIXEL.y);
        room / scale_for(room)
    };
    view.min(most)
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

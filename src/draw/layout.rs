//! How the view, in game pixels, maps to the output.

use glam::{UVec2, Vec2, Vec2Swizzles};

#[cfg(feature = "window")]
use super::filter::Filter;

/// The engine's menus are laid out for a view of at least this size.
#[cfg(feature = "window")]
const LEAST_MENU_VIEW: UVec2 = UVec2::new(480, 360);
/// An instance has one byte for its zoom.
const MAX_ZOOM: u32 = u8::MAX as u32;
/// What one percent of curvature adds to [`Layout::bend`].
const BEND_PER_PERCENT: Vec2 = Vec2::new(0.0005, 0.0008);

/// What to do when the output is no whole multiple of the view.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Scaling {
    /// Use the largest whole multiple, and leave a border.
    Whole,
    /// Fill the output. Pixels stay even and sharp, with one blended pixel at their edges.
    Fit,
}

/// A view, the scene that it is drawn as, and that scene's place in the output.
///
/// The scene is always a whole multiple of the view, so indices are never filtered. Only when it
/// cannot be shown pixel for pixel is it drawn apart and resampled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    output: UVec2,
    view: UVec2,
    zoom: u32,
    scene: UVec2,
    /// The scene's size in the output.
    shown: UVec2,
    /// That of a CRT, in percent. It is here so that the mouse follows the picture.
    curvature: u8,
    /// A side that was asked for, and is over the limit.
    excess_side: Option<u32>,
}

impl Layout {
    /// The longest side of an output or a view. A frame with a longer one is refused by renderers, with
    /// [`RenderError::TooLarge`](super::RenderError::TooLarge).
    pub const MAX_SIDE: u32 = 8192;

    /// One output pixel for each game pixel.
    pub fn unscaled(output: UVec2) -> Self {
        Self::new(output, output, Scaling::Whole)
    }

    /// Shows all of `view`, centred and with square pixels. A side of 0, such as a minimised window
    /// has, is drawn as 1.
    pub fn new(output: UVec2, view: UVec2, scaling: Scaling) -> Self {
        let excess_side = Self::excess_of(output.max(view));
        let output = Self::clamped(output);
        let view = Self::clamped(view);
        let whole_scale = (output / view).min_element().min(MAX_ZOOM);
        let shown = if scaling == Scaling::Whole && whole_scale > 0 {
            view * whole_scale
        } else {
            let fitting_scale = (output.as_dvec2() / view.as_dvec2()).min_element();
            (view.as_dvec2() * fitting_scale).round().as_uvec2().clamp(UVec2::ONE, output)
        };
        let zoom = if shown == view * whole_scale {
            whole_scale
        } else {
            (whole_scale + 1).min(Self::largest_zoom(view))
        };
        Self { output, view, zoom, scene: view * zoom, shown, curvature: 0, excess_side }
    }

    /// Chooses a view that fills the output and is about `ideal_height` high, preferring a whole scale.
    /// The view is never wider than `max_width`.
    pub fn widescreen(output: UVec2, ideal_height: u32, max_width: u32) -> Self {
        let excess_side = Self::excess_of(output.max(UVec2::splat(ideal_height)));
        let output = Self::clamped(output);
        let ideal_height = ideal_height.clamp(1, Self::MAX_SIDE);
        let zoom = ((output.y + ideal_height / 2) / ideal_height).clamp(1, MAX_ZOOM);
        // Rounding up crops less than one game pixel, where rounding down would leave a border.
        let view = output.map(|side| side.div_ceil(zoom));
        let is_near_ideal = view.y.abs_diff(ideal_height) <= ideal_height / 8;
        if is_near_ideal {
            let view = view.with_x(view.x.min(max_width.max(1)));
            let scene = (view * zoom).min(output);
            return Self { output, view, zoom, scene, shown: scene, curvature: 0, excess_side };
        }

        let width = (output.x * ideal_height + output.y / 2) / output.y;
        Self {
            excess_side,
            ..Self::new(output, UVec2::new(width.min(max_width), ideal_height), Scaling::Fit)
        }
    }

    /// The same picture from the whole zoom that is nearest to its scale, which may be the one below. A 720p
    /// window then draws 960x540 and enlarges it, in place of drawing 1080p. A filter needs the finer scene.
    #[cfg(feature = "window")]
    pub(crate) fn suited_to(self, filter: Filter) -> Self {
        if filter != Filter::Pixels || !self.needs_resampling() {
            return self;
        }
        let scale = (self.shown.as_vec2() / self.view.as_vec2()).max_element();
        let zoom = (scale.round() as u32).clamp(1, self.zoom);
        Self { zoom, scene: self.view * zoom, ..self }
    }

    /// Fills the output at a whole zoom. The last column and row of game pixels may be cropped.
    #[cfg(feature = "cli")]
    pub(crate) fn zoomed(output: UVec2, zoom: u32) -> Self {
        let whole = Self::unscaled(output);
        let zoom = zoom.clamp(1, MAX_ZOOM);
        Self { view: whole.output.map(|side| side.div_ceil(zoom)), zoom, ..whole }
    }

    /// Shows `view` with pixels about a fifth taller than wide, as a 4:3 monitor showed 320x200.
    pub fn with_tall_pixels(output: UVec2, view: UVec2, scaling: Scaling) -> Self {
        let square = Self::new(output, view, scaling);
        let Self { output, view, .. } = square;
        let largest_zoom = Self::largest_zoom(view);

        let room = (output / view).min(UVec2::splat(largest_zoom));
        let largest_block = (1..=room.y).rev().filter_map(Self::tall_block).find(|block| block.x <= room.x);
        if scaling == Scaling::Whole
            && let Some(block) = largest_block
        {
            // Shrinking keeps a whole block sharp, where stretching would blend its edges.
            let zoom = block.y;
            return Self { zoom, scene: view * zoom, shown: view * block, ..square };
        }

        // With no room for blocks, a whole scale still keeps the columns exact.
        let stretched_view = view.with_y(view.y * 6 / 5);
        let shown = Self::new(output, stretched_view, scaling).shown;
        let zoom = shown.x.div_ceil(view.x).min(largest_zoom);
        Self { zoom, scene: view * zoom, shown, ..square }
    }

    /// The block of output pixels that has this height and is nearest to 5:6. There is none below a height
    /// of 4, where it would be square or far too tall.
    pub(crate) fn tall_block(height: u32) -> Option<UVec2> {
        if height < 4 {
            return None;
        }
        Some(UVec2::new((height * 5 + 3) / 6, height))
    }

    /// The same part of the output, pixel for pixel, with a zoom that makes menus look alike over any game.
    #[cfg(feature = "window")]
    pub(crate) fn for_menus(self) -> Self {
        self.for_menus_of_height(LEAST_MENU_VIEW.y)
    }

    /// The same for a menu that needs more height, and so has smaller pixels.
    #[cfg(feature = "window")]
    pub(crate) fn for_menus_of_height(self, height: u32) -> Self {
        let zoom = (self.shown / LEAST_MENU_VIEW.max(UVec2::new(0, height))).min_element().max(1);
        Self {
            view: self.shown.map(|side| side.div_ceil(zoom)),
            zoom,
            scene: self.shown,
            curvature: 0,
            ..self
        }
    }

    /// A layout that will be refused must still be safe to fill a list by.
    fn clamped(size: UVec2) -> UVec2 {
        size.clamp(UVec2::ONE, UVec2::splat(Self::MAX_SIDE))
    }

    fn excess_of(size: UVec2) -> Option<u32> {
        Some(size.max_element()).filter(|&side| side > Self::MAX_SIDE)
    }

    fn largest_zoom(view: UVec2) -> u32 {
        (Self::MAX_SIDE / view.max_element()).min(MAX_ZOOM)
    }

    /// The size of the window or the picture that is drawn, in its own pixels.
    pub fn output(&self) -> UVec2 {
        self.output
    }

    /// How much of the game is in view, in game pixels.
    pub fn view(&self) -> UVec2 {
        self.view
    }

    /// Scene pixels along one game pixel. Positions are kept to this fraction of a game pixel.
    pub fn zoom(&self) -> u32 {
        self.zoom
    }

    /// The size that the view is drawn at, before any resampling.
    pub(crate) fn scene(&self) -> UVec2 {
        self.scene
    }

    /// The scene's size in the output.
    pub(crate) fn shown(&self) -> UVec2 {
        self.shown
    }

    /// The scene's size in game pixels. It is less than the view where the output crops that.
    pub(crate) fn shown_view(&self) -> Vec2 {
        self.scene.as_vec2() / self.zoom as f32
    }

    /// The corner and the size of the picture in the output. The rest is border.
    pub fn placement(&self) -> (UVec2, UVec2) {
        ((self.output - self.shown) / 2, self.shown)
    }

    /// From output pixels, such as the mouse's, to game pixels. A point in the border lies outside the view.
    pub fn to_view(self, point: Vec2) -> Vec2 {
        let scale = self.scene.as_vec2() / self.shown.as_vec2() / self.zoom as f32;
        let point = point - self.placement().0.as_vec2();
        let flat = point / self.shown.as_vec2();
        point * scale + (self.bent(flat) - flat) * self.shown_view()
    }

    pub(super) fn with_curvature(self, curvature: u8) -> Self {
        Self { curvature, ..self }
    }

    /// How far past the scene's edges the picture's corners look, as a fraction of half its size.
    pub(crate) fn bend(&self) -> Vec2 {
        f32::from(self.curvature) * BEND_PER_PERCENT
    }

    /// The point of the scene that a point of the picture shows. Both go from 0 to 1.
    #[inline]
    pub(crate) fn bent(&self, point: Vec2) -> Vec2 {
        let centred = 2.0 * point - 1.0;
        point + 0.5 * centred * self.bend() * centred.yx() * centred.yx()
    }

    pub(super) fn excess_side(&self) -> Option<u32> {
        self.excess_side
    }

    pub(crate) fn needs_resampling(&self) -> bool {
        self.scene != self.shown
    }
}

#[cfg(test)]
mod tests {
    use glam::uvec2;

    use super::*;

    #[test]
    fn common_screens_are_filled_at_a_whole_scale() {
        for (output, view, zoom) in [
            ((1920, 1080), (960, 540), 2),
            ((2560, 1440), (854, 480), 3),
            ((3840, 2160), (960, 540), 4),
            ((1920, 1200), (960, 600), 2),
            ((640, 480), (640, 480), 1),
        ] {
            let layout = Layout::widescreen(output.into(), 540, 1280);
            assert_eq!((layout.view, layout.zoom, layout.shown), (view.into(), zoom, output.into()));
            assert!(!layout.needs_resampling());
        }
    }

    #[test]
    fn an_odd_scale_is_drawn_larger_and_shrunk() {
        let layout = Layout::widescreen(uvec2(1280, 720), 540, 1280);
        assert_eq!(
            (layout.view, layout.scene, layout.shown),
            (uvec2(960, 540), uvec2(1920, 1080), uvec2(1280, 720))
        );
    }

    #[test]
    fn the_nearest_zoom_shows_the_same_view_in_the_same_place() {
        for (output, zoom) in
            [((1280, 720), 1), ((1600, 900), 2), ((800, 450), 1), ((1920, 1080), 2), ((2200, 1238), 2)]
        {
            let finer = Layout::new(output.into(), uvec2(960, 540), Scaling::Fit);
            let nearest = finer.suited_to(Filter::Pixels);
            assert_eq!((nearest.zoom, nearest.scene), (zoom, uvec2(960, 540) * zoom));
            assert_eq!(finer.suited_to(Filter::Smooth), finer);
            assert_eq!((nearest.view, nearest.placement()), (finer.view, finer.placement()));
        }
    }

    #[test]
    fn whole_scaling_leaves_a_border() {
        let layout = Layout::new(uvec2(1920, 1080), uvec2(640, 480), Scaling::Whole);
        assert_eq!(layout.placement(), (uvec2(320, 60), uvec2(1280, 960)));
        assert!(!layout.needs_resampling());
    }

    #[test]
    fn tall_pixels_make_a_dos_screen_four_by_three_and_the_mouse_follows() {
        let layout = Layout::with_tall_pixels(uvec2(1920, 1080), uvec2(320, 200), Scaling::Fit);
        assert_eq!(layout.placement(), (uvec2(240, 0), uvec2(1440, 1080)));
        assert_eq!(layout.to_view(Vec2::new(600.0, 540.0)).round(), Vec2::new(80.0, 100.0));
    }

    #[test]
    fn menus_are_drawn_in_the_output_s_pixels_and_are_never_curved() {
        let layout = Layout::widescreen(uvec2(1280, 720), 540, 1280).with_curvature(100);
        let menus = layout.for_menus();
        assert_eq!((menus.view, menus.zoom, menus.scene), (uvec2(640, 360), 2, uvec2(1280, 720)));
        assert_eq!(menus.to_view(Vec2::new(20.0, 10.0)), Vec2::new(10.0, 5.0));
        assert_eq!(layout.to_view(Vec2::ZERO).round(), Vec2::new(-24.0, -22.0));
        assert_eq!(layout.to_view(Vec2::new(640.0, 0.0)), Vec2::new(480.0, 0.0));
    }

    #[test]
    fn any_sizes_give_a_scene_that_can_be_drawn() {
        let sides = [0, 1, 2, 479, 1080, 8191, 8192, u32::MAX];
        let sizes: Vec<_> = sides.iter().flat_map(|&x| sides.map(|y| uvec2(x, y))).collect();
        for &output in &sizes {
            for &view in &sizes {
                assert_drawable(Layout::widescreen(output, view.y, view.x));
                for scaling in [Scaling::Fit, Scaling::Whole] {
                    assert_drawable(Layout::new(output, view, scaling));
                    assert_drawable(Layout::with_tall_pixels(output, view, scaling));
                }
            }
        }
    }

    fn assert_drawable(layout: Layout) {
        assert!((1..=MAX_ZOOM).contains(&layout.zoom), "{layout:?}");
        assert_eq!(layout.scene, Layout::clamped(layout.scene), "{layout:?}");
        assert!(layout.shown.cmple(layout.output).all(), "{layout:?}");
    }
}

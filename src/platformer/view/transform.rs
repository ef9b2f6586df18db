//! From the level's coordinates to the view's, at a moment between two ticks.

use glam::{BVec2, I64Vec2, IVec2, Vec2, ivec2};

use super::context::ViewContext;
use crate::base::{Rect, mix};
use crate::draw::Layout;
use crate::formats::map::{LayerAppearance, PlaneKind};
use crate::game::DrawOptions;
use crate::platformer::content::Plane;
use crate::platformer::units::{FINE, Fine};
use crate::platformer::world::Object;

/// Fine units in a pixel.
const PIXEL: i64 = FINE as i64;
/// Parts of a tick, in which a backdrop's drift is timed.
const TICK: i64 = 256;

/// Works in integers until the last step, so that tiles never part and sprites never drift against them.
pub struct ViewTransform {
    options: DrawOptions,
    /// In game pixels.
    view_size: IVec2,
    zoom: i64,
    level_height_px: i32,
    /// In parts of a [`TICK`].
    clock: i64,
    /// Where the camera is, in fine units.
    camera: I64Vec2,
    /// The view's top left corner on the main plane, in fine units.
    corner: I64Vec2,
}

impl ViewTransform {
    pub fn new(cx: &ViewContext, layout: Layout) -> Self {
        let camera = &cx.world.shared.camera;
        let mut transform = Self {
            options: cx.options,
            view_size: layout.view().as_ivec2(),
            zoom: layout.zoom().into(),
            level_height_px: cx.level.terrain().size().y,
            clock: i64::from(cx.clock()) * TICK + (cx.options.blend * TICK as f32) as i64,
            camera: interpolate(camera.previous, camera.position, cx.options)
                + shake(cx).as_i64vec2() * PIXEL,
            corner: I64Vec2::ZERO,
        };
        transform.corner = transform.corner_on_plane(&cx.level.planes[cx.level.main_plane], BVec2::FALSE);
        transform
    }

    /// The view's top left corner on a plane, in fine units. It stops at edges that do not repeat,
    /// and a plane that is smaller than the view is centred.
    pub fn corner_on_plane(&self, plane: &Plane, repeats: BVec2) -> I64Vec2 {
        let centre = self.whole_if_classic(self.camera * plane.style.movement_percent.as_i64vec2() / 100);
        if let PlaneKind::Backdrop { drift } = plane.style.kind {
            let x = centre.x + i64::from(drift) * self.clock / TICK;
            return I64Vec2::new(x, self.top_on_backdrop(plane.tile_size.y));
        }

        let corner = centre - (self.view_size / 2).as_i64vec2() * PIXEL;
        let slack = (plane.size_px() - self.view_size).as_i64vec2();
        let least = slack.min(I64Vec2::ZERO) / 2;
        let most = slack.max(slack / 2);
        I64Vec2::select(repeats | plane.style.wraps, corner, corner.clamp(least * PIXEL, most * PIXEL))
    }

    /// The view goes from a backdrop's top to its bottom as it goes from the level's top to its bottom.
    fn top_on_backdrop(&self, height_px: i32) -> i64 {
        let slack = i64::from((height_px - self.view_size.y).max(0));
        let level_slack = i64::from((self.level_height_px - self.view_size.y).max(1));
        (self.corner.y * slack / level_slack).clamp(0, slack * PIXEL)
    }

    /// The view's top left corner on a layer from Tiled, in fine units.
    pub fn corner_on_layer(&self, movement_percent: IVec2, layer: &LayerAppearance) -> I64Vec2 {
        let centre_from_origin =
            self.corner + (self.view_size / 2 - layer.parallax_origin).as_i64vec2() * PIXEL;
        let lag = self.whole_if_classic(centre_from_origin * (100 - movement_percent).as_i64vec2() / 100);
        self.corner - lag - layer.offset.as_i64vec2() * PIXEL
    }

    fn whole_if_classic(&self, fine: I64Vec2) -> I64Vec2 {
        if self.options.classic { fine / PIXEL * PIXEL } else { fine }
    }

    /// An offset in fine units as game pixels, on the grid of the scene's pixels.
    pub fn offset_to_view(&self, offset: I64Vec2) -> Vec2 {
        let scene_pixels = (offset * self.zoom).div_euclid(I64Vec2::splat(PIXEL));
        scene_pixels.as_vec2() / self.zoom as f32
    }

    pub fn object_to_view(&self, object: &Object) -> Vec2 {
        self.offset_to_view(interpolate(object.previous, object.position, self.options) - self.corner)
    }

    pub fn point_to_view(&self, point: Fine) -> Vec2 {
        self.offset_to_view(point.0.as_i64vec2() - self.corner)
    }

    /// The view's top left corner on the main plane, in game pixels.
    pub fn corner(&self) -> Vec2 {
        -self.offset_to_view(-self.corner)
    }

    /// The part of the main plane that is in view.
    pub fn visible_area(&self) -> Rect {
        let corner = (self.corner / PIXEL).as_ivec2();
        Rect::spanning(corner, corner + self.view_size)
    }
}

/// Where something is between the last two ticks, in fine units. The classic look has whole pixels only.
fn interpolate(previous: Fine, position: Fine, options: DrawOptions) -> I64Vec2 {
    if options.classic {
        return Fine::from_px(position.px()).0.as_i64vec2();
    }
    let moved = ((position - previous).0.as_vec2() * options.blend).round().as_ivec2();
    (previous.0 + moved).as_i64vec2()
}

/// How far the camera is jolted in this tick, in pixels.
fn shake(cx: &ViewContext) -> IVec2 {
    if cx.world.shared.camera.shake_ticks == 0 || cx.is_calm {
        return IVec2::ZERO;
    }
    let most = cx.level.rules.world.camera.shake_px.max(0);
    let random = mix(cx.clock());
    ivec2((random & 0xFFFF) as i32, (random >> 16) as i32) % (2 * most + 1) - most
}

//! From the level's coordinates to the view's, between two ticks.

use glam::{BVec2, I64Vec2, IVec2, Vec2, ivec2};

use super::Manner;
use crate::base::{Rect, mix};
use crate::draw::Layout;
use crate::formats::map::{Layer, PlaneKind};
use crate::game::DrawOptions;
use crate::platformer::content::{Level, Plane};
use crate::platformer::units::{FINE, Fine};
use crate::platformer::world::{Object, World};

const FINE64: i64 = FINE as i64;

/// Works in integers until the last step, so that tiles never part and sprites never drift against them.
pub struct Lens {
    look: DrawOptions,
    view: IVec2,
    zoom: i64,
    level_height: i32,
    /// In 1/256 tick.
    clock: i64,
    centre: I64Vec2,
    /// The view's top left corner on the main plane, in fine units.
    corner: I64Vec2,
}

impl Lens {
    pub fn new(world: &World, level: &Level, Manner { look, calm }: Manner, layout: Layout) -> Self {
        let (view, zoom) = (layout.view().as_ivec2(), layout.zoom().into());
        let (level_height, clock) =
            (level.terrain().size().y, i64::from(world.shared.clock) * 256 + (look.blend * 256.0) as i64);
        let mut lens =
            Self { look, view, zoom, level_height, clock, centre: I64Vec2::ZERO, corner: I64Vec2::ZERO };
        let camera = &world.shared.camera;
        lens.centre = lens.between(camera.previous, camera.position);
        if camera.shake_ticks > 0 && !calm {
            let (bits, most) = (mix(world.shared.clock), level.rules.world.camera.shake_px.max(0));
            let jolt = ivec2(bits as i32 & 0xFFFF, (bits >> 16) as i32) % (2 * most + 1) - most;
            lens.centre += Fine::from_px(jolt).0.as_i64vec2();
        }
        lens.corner = lens.corner_on(&level.planes[level.main_plane], BVec2::FALSE);
        lens
    }

    fn between(&self, previous: Fine, position: Fine) -> I64Vec2 {
        if self.look.classic {
            return Fine::from_px(position.px()).0.as_i64vec2();
        }
        (previous.0 + ((position - previous).0.as_vec2() * self.look.blend).round().as_ivec2()).as_i64vec2()
    }

    /// The view's top left corner on a plane, in fine units. It stops at edges that do not repeat,
    /// and a plane that is smaller than the view is centred.
    pub fn corner_on(&self, plane: &Plane, repeats: BVec2) -> I64Vec2 {
        let mut centre = self.centre * plane.style.movement_percent.as_i64vec2() / 100;
        if self.look.classic {
            centre = centre / FINE64 * FINE64;
        }
        if let PlaneKind::Backdrop { drift } = plane.style.kind {
            let (slack, level_slack) = (
                i64::from((plane.tile_size.y - self.view.y).max(0)),
                (self.level_height - self.view.y).max(1),
            );
            let x = centre.x + i64::from(drift) * self.clock / 256;
            return I64Vec2::new(
                x,
                (self.corner.y * slack / i64::from(level_slack)).clamp(0, slack * FINE64),
            );
        }
        let corner = centre - (self.view / 2).as_i64vec2() * FINE64;
        let slack = (plane.size_px() - self.view).as_i64vec2();
        let stopped = corner.clamp(slack.min(I64Vec2::ZERO) / 2 * FINE64, slack.max(slack / 2) * FINE64);
        I64Vec2::select(repeats | plane.style.wraps, corner, stopped)
    }

    /// The view's top left corner on a layer from Tiled, in fine units.
    pub fn corner_on_layer(&self, percent: IVec2, layer: &Layer) -> I64Vec2 {
        let from_origin = self.corner + (self.view / 2 - layer.parallax_origin).as_i64vec2() * FINE64;
        let mut lag = from_origin * (100 - percent).as_i64vec2() / 100;
        if self.look.classic {
            lag = lag / FINE64 * FINE64;
        }
        self.corner - lag - layer.offset.as_i64vec2() * FINE64
    }

    /// An offset in fine units as game pixels, on the grid of the scene's pixels.
    pub fn to_view(&self, offset: I64Vec2) -> Vec2 {
        (offset * self.zoom).div_euclid(I64Vec2::splat(FINE64)).as_vec2() / self.zoom as f32
    }

    pub fn project(&self, object: &Object) -> Vec2 {
        self.to_view(self.between(object.previous, object.position) - self.corner)
    }

    pub fn project_fine(&self, position: Fine) -> Vec2 {
        self.to_view(position.0.as_i64vec2() - self.corner)
    }

    pub fn corner(&self) -> Vec2 {
        -self.to_view(-self.corner)
    }

    /// The part of the main plane in view.
    pub fn area(&self) -> Rect {
        let corner = (self.corner / FINE64).as_ivec2();
        Rect::spanning(corner, corner + self.view)
    }

    pub fn blend(&self) -> f32 {
        self.look.blend
    }
}

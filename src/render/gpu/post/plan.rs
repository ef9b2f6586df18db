//! Which post passes a frame needs, in order.

use glam::UVec2;

use crate::draw::{Filter, Frame, Layout};
use crate::render::gpu::pipelines::{self, shader};

/// Game pixels along one texel of the glow.
const GLOW_TEXEL_PX: f32 = 2.0;

/// One full-screen pass. Each reads the picture of the pass before it, and the first reads the scene.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Pass {
    Resample,
    InterpolateAcross,
    InterpolateDown,
    FindEdges,
    FollowEdges,
    Sharpen,
    GlowShrink,
    GlowAcross,
    GlowDown,
    Crt,
    User,
}

const SMOOTH: [Pass; 5] =
    [Pass::InterpolateAcross, Pass::InterpolateDown, Pass::FindEdges, Pass::FollowEdges, Pass::Sharpen];
const CRT: [Pass; 4] = [Pass::GlowShrink, Pass::GlowAcross, Pass::GlowDown, Pass::Crt];

/// The last of them draws at the size that the picture is shown at.
pub fn passes(frame: &Frame, has_shader: bool) -> impl Iterator<Item = Pass> + Clone + use<> {
    let filter: &[Pass] = match frame.post.filter {
        // At a zoom of 1 there is nothing between game pixels to fill.
        Filter::Smooth if frame.layout.zoom() > 1 => &SMOOTH,
        Filter::Crt(_) => &CRT,
        _ if frame.layout.needs_resampling() => &[Pass::Resample],
        _ => &[],
    };
    filter.iter().copied().chain(has_shader.then_some(Pass::User))
}

/// What comes before the source of any pass.
pub fn prelude(is_srgb: bool) -> String {
    pipelines::full_screen_prelude(is_srgb) + shader!("post/pass")
}

impl Pass {
    pub fn name(self) -> &'static str {
        match self {
            Self::Resample => "resample",
            Self::InterpolateAcross => "interpolate across",
            Self::InterpolateDown => "interpolate down",
            Self::FindEdges => "find edges",
            Self::FollowEdges => "follow edges",
            Self::Sharpen => "sharpen",
            Self::GlowShrink => "shrink glow",
            Self::GlowAcross => "glow across",
            Self::GlowDown => "glow down",
            Self::Crt => "crt",
            Self::User => "shader",
        }
    }

    /// `None` for the user's, which comes with the frame.
    pub fn source(self) -> Option<&'static str> {
        Some(match self {
            Self::Resample => shader!("post/resample"),
            Self::InterpolateAcross => shader!("post/across", "post/interpolate"),
            Self::InterpolateDown => shader!("post/down", "post/interpolate"),
            Self::FindEdges => shader!("post/find_edges"),
            Self::FollowEdges => shader!("post/follow_edges"),
            Self::Sharpen => shader!("post/sharpen"),
            Self::GlowShrink => shader!("post/gamma", "post/glow_shrink"),
            Self::GlowAcross => shader!("post/gamma", "post/across", "post/glow_blur"),
            Self::GlowDown => shader!("post/gamma", "post/down", "post/glow_blur"),
            Self::Crt => shader!("post/gamma", "post/crt"),
            Self::User => return None,
        })
    }

    /// The size of the picture that it draws.
    pub fn size(self, layout: Layout) -> UVec2 {
        match self {
            Self::InterpolateAcross | Self::InterpolateDown | Self::FollowEdges => layout.scene(),
            Self::FindEdges => layout.shown_view().ceil().as_uvec2(),
            Self::GlowShrink | Self::GlowAcross | Self::GlowDown => {
                (layout.shown_view() / GLOW_TEXEL_PX).ceil().as_uvec2()
            }
            Self::Resample | Self::Sharpen | Self::Crt | Self::User => layout.shown(),
        }
    }

    /// The pass whose picture it reads besides the previous one. With none, that is the scene.
    pub fn earlier_input(self) -> Option<Self> {
        (self == Self::FollowEdges).then_some(Self::InterpolateDown)
    }

    /// An earlier pass of the same size whose picture is finished with, and can be drawn over.
    pub fn overwrites(self) -> Option<Self> {
        match self {
            Self::FollowEdges => Some(Self::InterpolateAcross),
            Self::GlowDown => Some(Self::GlowShrink),
            _ => None,
        }
    }
}

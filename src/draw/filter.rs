//! What is done to the picture after it is drawn, and before the engine's menus are.

use std::sync::Arc;

/// How game pixels become the output's. [`DrawList::set_filter`](super::DrawList::set_filter) takes one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Filter {
    /// Sharp blocks.
    #[default]
    Pixels,
    /// Steps become slopes and curves, and edges stay sharp. The software renderer leaves it out.
    Smooth,
    /// A picture tube. The software renderer leaves out its glow.
    Crt(Crt),
}

impl Filter {
    pub(crate) fn curvature(self) -> u8 {
        match self {
            Self::Crt(crt) => crt.curvature,
            _ => 0,
        }
    }
}

/// A picture tube's beam, mask, glow and curve. It keeps the picture's brightness.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Crt {
    pub(crate) strength: u8,
    pub(crate) curvature: u8,
}

impl Default for Crt {
    /// Flat, and at a strength of 70.
    fn default() -> Self {
        Self { strength: 70, curvature: 0 }
    }
}

impl Crt {
    /// The most strength and curvature that renderers accept.
    pub const MAX_PERCENT: u8 = 100;

    /// How plain the beam, the mask and the glow are, from 0 to 100.
    #[must_use]
    pub fn strength(self, percent: u8) -> Self {
        Self { strength: percent, ..self }
    }

    /// How far the glass bulges, from 0 to 100.
    #[must_use]
    pub fn curvature(self, percent: u8) -> Self {
        Self { curvature: percent, ..self }
    }
}

/// A pass of one's own, in WGSL, which runs after the filter. The software renderer leaves it out.
///
/// Make it once with [`Shader::new`], and give it to [`DrawList::set_shader`](super::DrawList::set_shader)
/// in each frame. Copies share its source.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shader {
    pub(crate) source: Arc<str>,
}

impl Shader {
    /// The longest source.
    pub const MAX_BYTES: usize = 64 << 10;
}

/// Why some WGSL is no [`Shader`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ShaderError {
    /// It is longer than [`Shader::MAX_BYTES`].
    #[error("its number of bytes is {0}, and the limit is {limit}", limit = Shader::MAX_BYTES)]
    TooLarge(usize),
    /// The function is missing, or has other types.
    #[error("it must define `fn shade(uv: vec2f) -> vec3f`")]
    NoShadeFunction,
    /// A mistake that is on no one line.
    #[error("{0}")]
    Invalid(String),
    /// Lines count from 1.
    #[error("line {line}: {cause}")]
    #[expect(missing_docs)]
    Mistake { line: usize, cause: String },
}

/// The post-processing that a frame asks for.
#[derive(Clone, Debug, Default)]
pub struct Post {
    pub filter: Filter,
    pub shader: Option<Shader>,
    /// The time that the shader is told.
    pub seconds: f32,
}

//! What an embedder draws into.

use wgpu::{TextureFormat, TextureSampleType};

use crate::draw::RenderError;

/// The attachments of the passes or textures that an [`EmbeddedRenderer`](crate::EmbeddedRenderer) draws in.
///
/// ```
/// use palcade::TargetFormat;
/// use palcade::wgpu::TextureFormat;
///
/// let target = TargetFormat::new(TextureFormat::Rgba16Float).samples(4).depth(TextureFormat::Depth32Float);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TargetFormat {
    pub(super) color: TextureFormat,
    pub(super) samples: u32,
    pub(super) depth: Option<TextureFormat>,
}

impl TargetFormat {
    /// One colour attachment, with one sample a pixel and no depth. The format is that of the view.
    ///
    /// An sRGB or a floating-point format is given linear light. Any other is given the palette's own values.
    pub fn new(color: TextureFormat) -> Self {
        Self { color, samples: 1, depth: None }
    }

    /// With this many samples a pixel.
    #[must_use]
    pub fn samples(self, samples: u32) -> Self {
        Self { samples, ..self }
    }

    /// With a depth or stencil attachment in the pass, which is neither tested nor written.
    #[must_use]
    pub fn depth(self, format: TextureFormat) -> Self {
        Self { depth: Some(format), ..self }
    }

    pub(super) fn takes_linear_light(self) -> bool {
        use TextureFormat::{Rg11b10Ufloat, Rgba16Float, Rgba32Float};
        self.color.has_srgb_suffix() || matches!(self.color, Rgba16Float | Rgba32Float | Rg11b10Ufloat)
    }

    /// The device judges the rest, when it is asked for a pipeline.
    pub(super) fn check(self) -> Result<(), RenderError> {
        let holds_fractions =
            matches!(self.color.sample_type(None, None), Some(TextureSampleType::Float { .. }));
        if !holds_fractions || self.color.components() < 3 {
            let problem = format!("{:?} does not hold red, green and blue as fractions", self.color);
            return Err(RenderError::UnsuitableTarget(problem));
        }
        Ok(())
    }

    /// A view does not tell its own format, which may differ from its texture's in being sRGB.
    pub(super) fn check_texture(self, texture: &wgpu::Texture) -> Result<(), RenderError> {
        let problem = if !texture.usage().contains(wgpu::TextureUsages::RENDER_ATTACHMENT) {
            "its texture lacks the usage RENDER_ATTACHMENT".into()
        } else if texture.dimension() != wgpu::TextureDimension::D2 {
            "its texture is not two-dimensional".into()
        } else if texture.format().remove_srgb_suffix() != self.color.remove_srgb_suffix() {
            format!("it is {:?}, and the renderer was made for {:?}", texture.format(), self.color)
        } else if texture.sample_count() != self.samples {
            format!(
                "its sample count is {}, and the renderer was made for {}",
                texture.sample_count(),
                self.samples
            )
        } else {
            return Ok(());
        };
        Err(RenderError::UnsuitableTarget(problem))
    }
}

impl From<TextureFormat> for TargetFormat {
    fn from(color: TextureFormat) -> Self {
        Self::new(color)
    }
}

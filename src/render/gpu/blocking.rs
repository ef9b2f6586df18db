//! Constructors that wait for a device. A desktop may do that and a browser may not, so nothing else does.

use super::context::Power;
use super::offscreen::{GpuRenderer, TargetEncoding};
#[cfg(feature = "cli")]
use super::surface::{GpuSurface, SurfaceOptions};
use crate::draw::RenderError;

impl GpuRenderer {
    /// Opens the fastest adapter, which may be a software one.
    ///
    /// # Errors
    /// If there is none, or it refuses a device.
    pub fn new(encoding: TargetEncoding) -> Result<Self, RenderError> {
        Self::with_power(encoding, Power::High)
    }

    pub(crate) fn with_power(encoding: TargetEncoding, power: Power) -> Result<Self, RenderError> {
        pollster::block_on(Self::request(encoding, power))
    }
}

#[cfg(feature = "cli")]
impl GpuSurface {
    pub fn new<W>(window: std::sync::Arc<W>, options: SurfaceOptions) -> Result<Self, RenderError>
    where
        W: wgpu::DisplayAndWindowHandle + std::fmt::Debug + 'static,
    {
        pollster::block_on(Self::request(window, options))
    }
}

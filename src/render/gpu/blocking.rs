//! Constructors that wait for a device. A desktop may do that and a browser may not, so nothing else does.

use super::adapters::Power;
use super::offscreen::{GpuRenderer, TargetEncoding};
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

//! Chooses among the machine's adapters, and goes on to the next when one fails.

use wgpu::DeviceType;

use crate::draw::RenderError;

/// Which adapter to take where there are two, as in many laptops.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Power {
    /// The one that uses less power.
    Low,
    /// The faster one.
    High,
}

/// The `WGPU_*` environment variables apply. A browser's WebGPU is taken if it has an adapter, and else WebGL2.
pub async fn instance(descriptor: wgpu::InstanceDescriptor) -> wgpu::Instance {
    wgpu::util::new_instance_with_webgpu_detection(descriptor.with_env()).await
}

/// Calls `open` with the preferred adapter, and then with each other one until it succeeds.
/// If it never does, the error is that of the preferred one.
pub async fn open_first_working<T>(
    instance: &wgpu::Instance,
    surface: Option<&wgpu::Surface<'_>>,
    power: Power,
    open: impl AsyncFn(&wgpu::Adapter) -> Result<T, RenderError>,
) -> Result<T, RenderError> {
    let preference = match power {
        Power::Low => wgpu::PowerPreference::LowPower,
        Power::High => wgpu::PowerPreference::HighPerformance,
    };
    let options = wgpu::RequestAdapterOptions {
        power_preference: wgpu::PowerPreference::from_env().unwrap_or(preference),
        compatible_surface: surface,
        ..Default::default()
    };
    let preferred = instance
        .request_adapter(&options)
        .await
        .map_err(|cause| RenderError::NoAdapter(cause.to_string()))?;
    let error = match open(&preferred).await {
        Ok(opened) => return Ok(opened),
        Err(error) => error,
    };

    let failed = preferred.get_info();
    let mut others = instance.enumerate_adapters(wgpu::Backends::all()).await;
    others.retain(|adapter| adapter.get_info() != failed);
    others.retain(|adapter| surface.is_none_or(|surface| adapter.is_surface_supported(surface)));
    others.sort_by_key(|adapter| rank(adapter.get_info().device_type, power));
    for adapter in others {
        let info = adapter.get_info();
        match open(&adapter).await {
            Ok(opened) => {
                log::warn!("{}: {error}; using {} on {:?}", failed.name, info.name, info.backend);
                return Ok(opened);
            }
            Err(cause) => log::debug!("{}: {cause}", info.name),
        }
    }
    Err(error)
}

/// The lowest is tried first.
fn rank(kind: DeviceType, power: Power) -> u8 {
    match (kind, power) {
        (DeviceType::IntegratedGpu, Power::Low) | (DeviceType::DiscreteGpu, Power::High) => 0,
        (DeviceType::Cpu, _) => 2,
        _ => 1,
    }
}

//! A device, and the errors that it reports.

use std::pin::pin;
use std::sync::{Arc, OnceLock};
use std::task::{self, Poll, Waker};

use glam::{UVec2, UVec3};
use wgpu::ErrorFilter;

use crate::draw::RenderError;

pub fn device_error(cause: impl ToString) -> RenderError {
    RenderError::Device(cause.to_string())
}

/// A device and its queue.
#[derive(Clone)]
pub struct Context {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    info: wgpu::AdapterInfo,
    largest_side: u32,
    /// OpenGL ES cannot interpolate without perspective.
    pub has_linear_interpolation: bool,
    /// The first thing that went wrong on the device. An embedder's device reports to its owner instead.
    failure: Arc<OnceLock<String>>,
}

impl Context {
    pub fn required_limits() -> wgpu::Limits {
        wgpu::Limits::downlevel_webgl2_defaults()
    }

    /// The device has WebGL2's limits on any adapter, so what draws on one draws on all.
    pub async fn request(adapter: &wgpu::Adapter) -> Result<Self, RenderError> {
        let offered = adapter.limits();
        let baseline = Self::required_limits();
        let descriptor = wgpu::DeviceDescriptor {
            label: Some("palcade"),
            required_features: adapter.features() & wgpu::Features::TIMESTAMP_QUERY,
            required_limits: baseline.using_resolution(offered.clone()).using_alignment(offered),
            ..Default::default()
        };
        let (device, queue) = adapter.request_device(&descriptor).await.map_err(device_error)?;

        // Left alone, wgpu panics on these.
        let failure = Arc::new(OnceLock::new());
        let on_error = Arc::clone(&failure);
        device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| {
            on_error.get_or_init(|| error.to_string());
        }));
        let on_loss = Arc::clone(&failure);
        device.set_device_lost_callback(move |_, message| {
            on_loss.get_or_init(|| format!("it was lost ({message})"));
        });
        let largest_side = device.limits().max_texture_dimension_2d;
        let info = adapter.get_info();
        let flags = adapter.get_downlevel_capabilities().flags;
        let has_linear_interpolation = flags.contains(wgpu::DownlevelFlags::LINEAR_INTERPOLATION);
        Ok(Self { device, queue, info, largest_side, has_linear_interpolation, failure })
    }

    /// Shares an embedder's device, and leaves its handlers alone.
    pub fn adopt(device: &wgpu::Device, queue: &wgpu::Queue) -> Result<Self, RenderError> {
        let limits = device.limits();
        let mut lacks = Vec::new();
        Self::required_limits().check_limits_with_fail_fn(&limits, false, |name, needed, given| {
            lacks.push(format!("its {name} is {given}, and {needed} is needed"));
        });
        if !lacks.is_empty() {
            return Err(RenderError::UnsuitableDevice(lacks.join("; ")));
        }
        let info = device.adapter_info();
        let context = Self {
            device: device.clone(),
            queue: queue.clone(),
            largest_side: limits.max_texture_dimension_2d,
            has_linear_interpolation: info.backend != wgpu::Backend::Gl,
            info,
            failure: Arc::default(),
        };
        context.catching(|| context.probe()).map_err(device_error)??;
        Ok(context)
    }

    /// Fails if the device is lost. wgpu reports a loss only to the device's owner, so this tries to map
    /// a buffer, which a lost device cannot do.
    pub fn probe(&self) -> Result<(), RenderError> {
        let buffer = self.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("probe"),
            size: wgpu::MAP_ALIGNMENT,
            // Vulkan refuses a buffer that is only for mapping.
            usage: wgpu::BufferUsages::MAP_WRITE | wgpu::BufferUsages::COPY_SRC,
            mapped_at_creation: true,
        });
        buffer.get_mapped_range_mut(..).map(drop).map_err(|_| device_error("it was lost"))
    }

    /// Returns the errors that `work` causes, which the device's handler then never hears of.
    /// Native devices answer at once. One that does not is not waited for.
    pub fn catching<T>(&self, work: impl FnOnce() -> T) -> Result<T, wgpu::Error> {
        let internal = self.device.push_error_scope(ErrorFilter::Internal);
        let memory = self.device.push_error_scope(ErrorFilter::OutOfMemory);
        let validation = self.device.push_error_scope(ErrorFilter::Validation);
        let outcome = work();
        let errors = [validation, memory, internal].map(|scope| {
            match pin!(scope.pop()).poll(&mut task::Context::from_waker(Waker::noop())) {
                Poll::Ready(error) => error,
                Poll::Pending => None,
            }
        });
        // Of the three, a failed validation is the likeliest to be only the result of another.
        errors.into_iter().flatten().next_back().map_or(Ok(outcome), Err)
    }

    /// Fails once anything has gone wrong on the device.
    pub fn check(&self) -> Result<(), RenderError> {
        match self.failure.get() {
            Some(failure) => Err(device_error(failure)),
            None => Ok(()),
        }
    }

    /// Of a texture.
    pub fn largest_side(&self) -> u32 {
        self.largest_side
    }

    /// Fails if the device cannot make a texture of this size.
    pub fn check_size(&self, size: UVec2) -> Result<(), RenderError> {
        let value = size.max_element().into();
        let limit = self.largest_side().into();
        if value > limit {
            return Err(RenderError::TooLarge { what: "the picture's longer side", value, limit });
        }
        Ok(())
    }

    /// Waits until the device has done all that it was given.
    pub fn wait(&self) -> Result<(), RenderError> {
        self.wait_for(None)
    }

    /// Waits for one submission, or with `None` for all.
    pub fn wait_for(&self, submission_index: Option<wgpu::SubmissionIndex>) -> Result<(), RenderError> {
        self.device.poll(wgpu::PollType::Wait { submission_index, timeout: None }).map_err(device_error)?;
        self.check()
    }

    /// The adapter and its driver, for people to read.
    pub fn describe(&self) -> String {
        let wgpu::AdapterInfo { name, backend, driver, driver_info, device_type, .. } = &self.info;
        let kind = if *device_type == wgpu::DeviceType::Cpu { "a software adapter" } else { "" };
        // A browser keeps some of these to itself.
        let parts = [name.as_str(), &format!("{backend:?}"), &format!("{driver} {driver_info}"), kind];
        Vec::from_iter(parts.map(str::trim).into_iter().filter(|part| !part.is_empty())).join(", ")
    }

    /// The size's `z` is the number of layers.
    pub fn texture(
        &self,
        label: &str,
        size: UVec3,
        format: wgpu::TextureFormat,
        usage: wgpu::TextureUsages,
    ) -> wgpu::Texture {
        self.device.create_texture(&wgpu::TextureDescriptor {
            label: Some(label),
            size: wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: size.z },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage,
            view_formats: &[],
            texture_binding_view_dimension: None,
        })
    }

    /// A texture that one pass draws into and a later one reads.
    pub fn pass_target(&self, label: &str, size: UVec2, format: wgpu::TextureFormat) -> wgpu::TextureView {
        let usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::TEXTURE_BINDING;
        self.texture(label, size.extend(1), format, usage).create_view(&Default::default())
    }

    pub fn buffer(&self, label: &str, size: u64, usage: wgpu::BufferUsages) -> wgpu::Buffer {
        self.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some(label),
            size,
            usage,
            mapped_at_creation: false,
        })
    }

    /// Binds resources in order, from binding 0.
    pub fn bind(
        &self,
        layout: &wgpu::BindGroupLayout,
        resources: &[wgpu::BindingResource],
    ) -> wgpu::BindGroup {
        let entry = |(binding, resource)| wgpu::BindGroupEntry { binding, resource };
        let entries: Vec<_> = (0..).zip(resources.iter().cloned()).map(entry).collect();
        self.device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries: &entries })
    }
}

//! The GPU renderer in a window.

use std::sync::Arc;

use glam::UVec2;
use wgpu::{CurrentSurfaceTexture, PresentMode, TextureFormat};

use super::adapters::{self, Power};
use super::context::{Context, device_error};
use super::painter::GpuPainter;
use super::readback;
use crate::base::Screenshot;
use crate::draw::{Frame, FrameStats, RenderError, Staging};

const FORMATS: [TextureFormat; 4] = [
    TextureFormat::Bgra8Unorm,
    TextureFormat::Rgba8Unorm,
    TextureFormat::Bgra8UnormSrgb,
    TextureFormat::Rgba8UnormSrgb,
];

/// How a window is drawn to.
#[derive(Clone, Copy, Debug)]
pub struct SurfaceOptions {
    /// The window's size as it opens.
    pub size: UVec2,
    /// Each frame waits for the display.
    pub vsync: bool,
    /// Which of two adapters to take.
    pub power: Power,
    /// An adapter that runs on the CPU counts as none.
    pub hardware_only: bool,
    /// A browser's WebGL2 is taken even if it has WebGPU.
    pub avoids_webgpu: bool,
}

/// The GPU renderer, drawing into a window.
pub struct GpuSurface {
    /// The image for the next frame. It comes first, so that it is dropped before its surface.
    acquired: Option<wgpu::SurfaceTexture>,
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    is_configured: bool,
    painter: GpuPainter,
}

impl GpuSurface {
    /// Asks for an adapter that can present to the window, and for a device on it.
    pub async fn request<W>(window: Arc<W>, options: SurfaceOptions) -> Result<Self, RenderError>
    where
        W: wgpu::DisplayAndWindowHandle + std::fmt::Debug + 'static,
    {
        let display = Box::new(Arc::clone(&window));
        let mut descriptor = wgpu::InstanceDescriptor::new_with_display_handle(display);
        descriptor.backends.set(wgpu::Backends::BROWSER_WEBGPU, !options.avoids_webgpu);
        let instance = adapters::instance(descriptor).await;
        let surface =
            instance.create_surface(window).map_err(|cause| RenderError::NoAdapter(cause.to_string()))?;

        let open = async |adapter: &wgpu::Adapter| open(&surface, adapter, options).await;
        let (painter, config) =
            adapters::open_first_working(&instance, Some(&surface), options.power, open).await?;
        Ok(Self { acquired: None, surface, config, is_configured: true, painter })
    }

    /// Gets the image for the next frame, if the window can give one. This is where vsync is waited for.
    /// After an error, make a new surface.
    pub fn acquire(&mut self, size: UVec2) -> Result<(), RenderError> {
        if size != UVec2::new(self.config.width, self.config.height) {
            self.acquired = None;
            self.is_configured = false;
        }
        if self.acquired.is_none() {
            self.try_to_acquire(size)?;
        }
        // The surface went out of date, as it does in a resize, and will do once it is configured again.
        if self.acquired.is_none() && !self.is_configured {
            self.try_to_acquire(size)?;
        }
        Ok(())
    }

    fn try_to_acquire(&mut self, size: UVec2) -> Result<(), RenderError> {
        if !self.is_configured {
            self.config.width = size.x;
            self.config.height = size.y;
            configure(&self.surface, &self.painter.context, &self.config)?;
        }
        let answer = self.surface.get_current_texture();
        self.is_configured =
            !matches!(answer, CurrentSurfaceTexture::Suboptimal(_) | CurrentSurfaceTexture::Outdated);
        self.acquired = match answer {
            CurrentSurfaceTexture::Success(texture) | CurrentSurfaceTexture::Suboptimal(texture) => {
                Some(texture)
            }
            CurrentSurfaceTexture::Timeout
            | CurrentSurfaceTexture::Occluded
            | CurrentSurfaceTexture::Outdated => None,
            CurrentSurfaceTexture::Lost | CurrentSurfaceTexture::Validation => {
                return Err(device_error("the surface was lost"));
            }
        };
        Ok(())
    }

    /// Lends its upload memory for the next frame, if that can be presented.
    pub fn staging(&self) -> Option<Staging> {
        self.acquired.as_ref().and_then(|_| self.painter.memory.lend())
    }

    /// `None` if the window could not take a frame just now. After an error, make a new surface.
    pub fn present(
        &mut self,
        frame: &Frame,
        before_present: impl FnOnce(),
    ) -> Result<Option<FrameStats>, RenderError> {
        self.acquire(frame.layout.output())?;
        let Some(texture) = self.acquired.take() else { return Ok(None) };
        let stats = self.painter.paint(frame, &texture.texture.create_view(&Default::default()), None)?;
        before_present();
        self.painter.context.queue.present(texture);
        Ok(Some(stats))
    }

    /// Paints the frame again, since a surface cannot always be read.
    pub fn screenshot(&mut self, frame: &Frame) -> Result<Screenshot, RenderError> {
        let target = self.painter.create_target(frame.layout.output())?;
        self.painter.paint(frame, &target, None)?;
        readback::screenshot(&self.painter.context, target.texture())
    }

    /// The adapter and its driver, for people to read.
    pub fn adapter(&self) -> String {
        self.painter.context.describe()
    }
}

/// Fails if this adapter cannot be used with the window, which only configuring the surface shows for sure.
async fn open(
    surface: &wgpu::Surface<'_>,
    adapter: &wgpu::Adapter,
    options: SurfaceOptions,
) -> Result<(GpuPainter, wgpu::SurfaceConfiguration), RenderError> {
    let info = adapter.get_info();
    if options.hardware_only && info.device_type == wgpu::DeviceType::Cpu {
        return Err(RenderError::NoAdapter(format!("{} is not hardware", info.name)));
    }
    let config = configuration(surface, adapter, options)
        .ok_or_else(|| device_error("the window offers no 8-bit format"))?;
    let mut painter = GpuPainter::new(Context::request(adapter).await?, config.format)?;
    painter.warm_up()?;
    configure(surface, &painter.context, &config)?;
    Ok((painter, config))
}

fn configure(
    surface: &wgpu::Surface,
    context: &Context,
    config: &wgpu::SurfaceConfiguration,
) -> Result<(), RenderError> {
    context.check_size(UVec2::new(config.width, config.height))?;
    surface.configure(&context.device, config);
    context.check()
}

fn configuration(
    surface: &wgpu::Surface,
    adapter: &wgpu::Adapter,
    options: SurfaceOptions,
) -> Option<wgpu::SurfaceConfiguration> {
    // They are offered best first. Plain formats blend as the software renderer does.
    let offered = surface.get_capabilities(adapter).formats.into_iter();
    let format =
        offered.filter(|format| FORMATS.contains(format)).min_by_key(TextureFormat::has_srgb_suffix)?;
    let present_mode = if options.vsync { PresentMode::Fifo } else { PresentMode::AutoNoVsync };

    // Each frame that waits for vsync is a frame of input lag. Without vsync, a second keeps the GPU busy.
    // On Metal 1 means two drawables, and the display holds both of them in full screen.
    let is_metal = adapter.get_info().backend == wgpu::Backend::Metal;
    let desired_maximum_frame_latency = if options.vsync && !is_metal { 1 } else { 2 };

    let size = options.size.max(UVec2::ONE);
    let default = surface.get_default_config(adapter, size.x, size.y)?;
    Some(wgpu::SurfaceConfiguration { format, present_mode, desired_maximum_frame_latency, ..default })
}

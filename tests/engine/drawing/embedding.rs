//! The renderer on a device that is not its own.

use std::collections::HashSet;
use std::sync::{Arc, Mutex};

use palcade::draw::{
    Atlas, DrawList, Filter, Fitting, Frame, ImageId, Layout, Light, ParticlePool, RenderError, Renderer,
    Scaling, Sprite,
};
use palcade::glam::{UVec2, uvec2, vec2};
use palcade::wgpu::{self, TextureFormat, TextureUsages};
use palcade::{
    EmbeddedRenderer, GpuRenderer, IndexedImage, Rgb, SoftwareRenderer, TargetFormat, Transparency,
};

use crate::pictures::noise_palette;

/// A row is a multiple of 256 bytes in every format.
const SIZE: UVec2 = uvec2(64, 32);
const PLAIN: TextureFormat = TextureFormat::Rgba8Unorm;
const DRAWABLE: TextureUsages = TextureUsages::RENDER_ATTACHMENT.union(TextureUsages::COPY_SRC);

/// Someone else's program.
struct Host {
    device: wgpu::Device,
    queue: wgpu::Queue,
}

impl Host {
    fn new() -> Self {
        Self::with_limits(EmbeddedRenderer::required_limits())
    }

    fn with_limits(required_limits: wgpu::Limits) -> Self {
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
        let adapter = pollster::block_on(instance.request_adapter(&Default::default())).unwrap();
        let descriptor = wgpu::DeviceDescriptor { required_limits, ..Default::default() };
        let (device, queue) = pollster::block_on(adapter.request_device(&descriptor)).unwrap();
        Self { device, queue }
    }

    fn renderer(&self, target: impl Into<TargetFormat>) -> EmbeddedRenderer {
        EmbeddedRenderer::new(&self.device, &self.queue, target).unwrap()
    }

    fn refusal(&self, target: impl Into<TargetFormat>) -> String {
        EmbeddedRenderer::new(&self.device, &self.queue, target).err().unwrap().to_string()
    }

    fn encoder(&self) -> wgpu::CommandEncoder {
        self.device.create_command_encoder(&Default::default())
    }

    fn view(&self, format: TextureFormat, sample_count: u32, usage: TextureUsages) -> wgpu::TextureView {
        let texture = self.device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width: SIZE.x, height: SIZE.y, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage,
            view_formats: &[],
            texture_binding_view_dimension: None,
        });
        texture.create_view(&Default::default())
    }

    /// What `paint` shows in a pass of its own.
    fn painted_by(&self, renderer: &EmbeddedRenderer) -> Result<Vec<Rgb>, RenderError> {
        let view = self.view(PLAIN, 1, DRAWABLE);
        let attachment = wgpu::RenderPassColorAttachment {
            view: &view,
            depth_slice: None,
            resolve_target: None,
            ops: Default::default(),
        };
        let mut encoder = self.encoder();
        let descriptor =
            wgpu::RenderPassDescriptor { color_attachments: &[Some(attachment)], ..Default::default() };
        renderer.paint(&mut encoder.begin_render_pass(&descriptor))?;
        self.queue.submit([encoder.finish()]);
        Ok(self.read(&view))
    }

    /// The colours that a screen would show.
    fn read(&self, view: &wgpu::TextureView) -> Vec<Rgb> {
        let texture = view.texture();
        let pixel_bytes = texture.format().block_copy_size(None).unwrap();
        let buffer = &self.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: (pixel_bytes * SIZE.element_product()).into(),
            usage: wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        let layout =
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(pixel_bytes * SIZE.x), ..Default::default() };
        let mut encoder = self.encoder();
        encoder.copy_texture_to_buffer(
            texture.as_image_copy(),
            wgpu::TexelCopyBufferInfo { buffer, layout },
            texture.size(),
        );
        self.queue.submit([encoder.finish()]);
        buffer.map_async(wgpu::MapMode::Read, .., |_| ());
        self.device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
        let bytes = buffer.get_mapped_range(..).unwrap();
        bytes.chunks(pixel_bytes as usize).map(|pixel| color_of(texture.format(), pixel)).collect()
    }
}

fn color_of(format: TextureFormat, pixel: &[u8]) -> Rgb {
    let channel = |number: usize| match format.remove_srgb_suffix() {
        TextureFormat::Rgba8Unorm => pixel[number],
        TextureFormat::Bgra8Unorm => pixel[2 - number],
        TextureFormat::Rgb10a2Unorm => {
            let bits = u32::from_le_bytes(pixel.try_into().unwrap()) >> (10 * number) & 1023;
            (bits as f32 * 255.0 / 1023.0).round() as u8
        }
        TextureFormat::Rgba16Float => {
            // A positive half float is a float with a narrower exponent.
            let half = u16::from_le_bytes(pixel.as_chunks().0[number]);
            let light = f32::from_bits(u32::from(half) << 13) * 2_f32.powi(112);
            let encoded =
                if light <= 0.003_130_8 { 12.92 * light } else { 1.055 * light.powf(1.0 / 2.4) - 0.055 };
            (encoded * 255.0).round() as u8
        }
        other => panic!("{other:?}"),
    };
    Rgb(channel(0), channel(1), channel(2))
}

/// Every index of a palette, partly lit.
struct Game {
    atlas: Atlas,
    pool: ParticlePool,
    list: DrawList,
    image: ImageId,
}

impl Game {
    fn new() -> Self {
        let mut atlas = Atlas::default();
        let image = IndexedImage::new(uvec2(16, 16), (0..=255).collect(), Transparency::Opaque);
        let group = atlas.group();
        let image = atlas.add(&group, &image).unwrap();
        Self { atlas, pool: ParticlePool::default(), list: DrawList::default(), image }
    }

    fn begin(&mut self, output: UVec2, palette: u32) -> &mut DrawList {
        self.list.begin(Layout::new(output, SIZE / 2, Scaling::Whole), &noise_palette(palette));
        self.list.set_ambient(Rgb(90, 90, 90));
        self.list.light(Light::new(vec2(24.0, 8.0), 12.0));
        self.list.sprite(Sprite::new(self.image, vec2(16.0, 0.0)));
        self.list.set_lit(false);
        self.list.sprite(Sprite::new(self.image, vec2(0.0, 0.0)));
        &mut self.list
    }

    fn frame(&mut self, output: UVec2, palette: u32) -> Frame<'_> {
        self.begin(output, palette);
        self.list.finish(&self.atlas, &self.pool)
    }
}

fn drawn_by(mut renderer: impl Renderer, frame: &Frame) -> Vec<Rgb> {
    renderer.render(frame).unwrap();
    let pixels = renderer.screenshot().unwrap().pixels;
    assert!(HashSet::<&Rgb>::from_iter(&pixels).len() > 200);
    pixels
}

fn in_software(frame: &Frame) -> Vec<Rgb> {
    drawn_by(SoftwareRenderer::default(), frame)
}

#[test]
fn every_ordinary_format_gets_the_palette_s_colours() {
    use TextureFormat::{Bgra8Unorm, Bgra8UnormSrgb, Rgb10a2Unorm, Rgba8UnormSrgb, Rgba16Float};

    let host = Host::new();
    let mut game = Game::new();
    let frame = game.frame(SIZE, 0);
    for format in [PLAIN, Rgba8UnormSrgb, Bgra8Unorm, Bgra8UnormSrgb, Rgb10a2Unorm, Rgba16Float] {
        let view = host.view(format, 1, DRAWABLE);
        host.renderer(format).render(&frame, &view).unwrap();
        assert!(host.read(&view) == in_software(&frame), "{format:?}");
    }
}

#[test]
fn blending_and_filters_are_those_of_the_engine_s_own_device_even_in_srgb() {
    let host = Host::new();
    let mut game = Game::new();
    let ghost = Sprite::new(game.image, vec2(7.0, 3.0)).opacity(128);
    let list = game.begin(SIZE, 0);
    list.sprite(ghost);
    list.set_filter(Filter::Smooth);
    let frame = game.list.finish(&game.atlas, &game.pool);

    let view = host.view(TextureFormat::Rgba8UnormSrgb, 1, DRAWABLE);
    host.renderer(TextureFormat::Rgba8UnormSrgb).render(&frame, &view).unwrap();
    assert!(host.read(&view) == drawn_by(GpuRenderer::new(Default::default()).unwrap(), &frame));
}

#[test]
fn in_a_pass_it_covers_the_viewport_alone_whatever_the_samples_and_depth() {
    const CORNER: UVec2 = uvec2(9, 5);
    const INSET: UVec2 = uvec2(32, 16);

    let host = Host::new();
    let mut game = Game::new();
    let frame = game.frame(INSET, 0);
    let mut expected = vec![Rgb(0, 255, 0); SIZE.element_product() as usize];
    for (y, row) in (CORNER.y..).zip(in_software(&frame).chunks(INSET.x as usize)) {
        expected[(y * SIZE.x + CORNER.x) as usize..][..row.len()].copy_from_slice(row);
    }

    for (samples, depth) in [
        (1, TextureFormat::Depth16Unorm),
        (4, TextureFormat::Depth24PlusStencil8),
        (1, TextureFormat::Stencil8),
    ] {
        let mut renderer = host.renderer(TargetFormat::new(PLAIN).samples(samples).depth(depth));
        let mut encoder = host.encoder();
        renderer.prepare(&mut encoder, &frame).unwrap();

        let resolved = host.view(PLAIN, 1, DRAWABLE);
        let multisampled = host.view(PLAIN, samples, TextureUsages::RENDER_ATTACHMENT);
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: if samples > 1 { &multisampled } else { &resolved },
                depth_slice: None,
                resolve_target: (samples > 1).then_some(&resolved),
                ops: wgpu::Operations {
                    load: wgpu::LoadOp::Clear(wgpu::Color::GREEN),
                    store: wgpu::StoreOp::Store,
                },
            })],
            // Its depth is all 0, which hides whatever is tested, and it is read-only.
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: &host.view(depth, samples, TextureUsages::RENDER_ATTACHMENT),
                depth_ops: None,
                stencil_ops: None,
            }),
            ..Default::default()
        });
        pass.set_viewport(CORNER.x as f32, CORNER.y as f32, INSET.x as f32, INSET.y as f32, 0.5, 1.0);
        renderer.paint(&mut pass).unwrap();
        drop(pass);
        host.queue.submit([encoder.finish()]);
        assert!(host.read(&resolved) == expected, "{samples} samples, {depth:?}");
    }
}

#[test]
fn two_frames_share_an_encoder_and_nothing_is_drawn_until_it_is_submitted() {
    let host = Host::new();
    let mut game = Game::new();
    let mut renderer = host.renderer(PLAIN);
    let views = [0, 1].map(|_| host.view(PLAIN, 1, DRAWABLE));
    let mut encoder = host.encoder();
    for (palette, view) in (0..).zip(&views) {
        renderer.encode(&mut encoder, &game.frame(SIZE, palette), view).unwrap();
    }
    assert!(host.read(&views[0]).iter().all(|&pixel| pixel == Rgb::BLACK));

    host.queue.submit([encoder.finish()]);
    for (palette, view) in (0..).zip(&views) {
        assert!(host.read(view) == in_software(&game.frame(SIZE, palette)));
    }
}

#[test]
fn a_dropped_encoder_s_uploads_are_made_again_and_a_submitted_one_s_are_not() {
    let host = Host::new();
    let mut game = Game::new();
    let frame = game.frame(SIZE, 0);
    let mut renderer = host.renderer(PLAIN);
    let first = renderer.prepare(&mut host.encoder(), &frame).unwrap().uploaded_bytes;

    let view = host.view(PLAIN, 1, DRAWABLE);
    assert_eq!(renderer.render(&frame, &view).unwrap().uploaded_bytes, first);
    assert!(host.read(&view) == in_software(&frame));
    assert!(renderer.render(&frame, &view).unwrap().uploaded_bytes < first / 10);
}

#[test]
fn after_a_dropped_encoder_nothing_is_painted_until_the_next_frame_which_is_whole() {
    let host = Host::new();
    let mut game = Game::new();
    let list = game.begin(SIZE, 0);
    list.set_fitting(Some(&Fitting::nearest(&noise_palette(0), noise_palette(0).colors())));
    list.set_filter(Filter::Smooth);
    let frame = game.list.finish(&game.atlas, &game.pool);

    let mut renderer = host.renderer(PLAIN);
    let [mut first, mut second, mut third] = [(); 3].map(|()| host.encoder());
    renderer.prepare(&mut first, &frame).unwrap();
    renderer.prepare(&mut second, &frame).unwrap();
    drop(first);
    host.queue.submit([second.finish()]);
    assert!(matches!(host.painted_by(&renderer), Err(RenderError::EncoderDropped)));

    renderer.prepare(&mut third, &frame).unwrap();
    host.queue.submit([third.finish()]);
    let expected = drawn_by(GpuRenderer::new(Default::default()).unwrap(), &frame);
    assert!(host.painted_by(&renderer).unwrap() == expected);
}

#[test]
fn a_refused_frame_leaves_the_last_picture() {
    let host = Host::new();
    let mut game = Game::new();
    let mut renderer = host.renderer(PLAIN);
    let view = host.view(PLAIN, 1, DRAWABLE);
    renderer.render(&game.frame(SIZE, 0), &view).unwrap();

    // The output fits the device, and the scene that it is resampled from does not.
    game.list.begin(Layout::new(uvec2(2000, 20), uvec2(1500, 15), Scaling::Fit), &noise_palette(1));
    let refusal = renderer.render(&game.list.finish(&game.atlas, &game.pool), &view).unwrap_err();
    assert_eq!(refusal.to_string(), "the picture's longer side is 3000, and the limit is 2048");
    assert!(host.painted_by(&renderer).unwrap() == in_software(&game.frame(SIZE, 0)));
}

#[test]
fn an_unsuitable_device_or_target_is_an_error_that_says_why() {
    let small = wgpu::Limits { max_texture_array_layers: 4, ..EmbeddedRenderer::required_limits() };
    let refusal = Host::with_limits(small).refusal(PLAIN);
    assert_eq!(refusal, "the device is unsuitable: its max_texture_array_layers is 4, and 256 is needed");

    // wgpu panics on any error that reaches the device's own handler.
    let host = Host::new();
    for format in [TextureFormat::R8Unorm, TextureFormat::Rgba8Uint, TextureFormat::Depth32Float] {
        assert!(host.refusal(format).contains(&format!("{format:?} does not hold red, green and blue")));
    }
    assert!(host.refusal(TextureFormat::Rgb9e5Ufloat).contains("Rgb9e5Ufloat"));
    assert!(host.refusal(TargetFormat::new(PLAIN).samples(3)).contains("ample count 3"));
    assert!(host.refusal(TargetFormat::new(PLAIN).depth(TextureFormat::Bgra8Unorm)).contains("Bgra8Unorm"));

    let mut game = Game::new();
    let mut renderer = host.renderer(PLAIN);
    for (view, cause) in [
        (host.view(PLAIN, 1, TextureUsages::COPY_SRC), "lacks the usage RENDER_ATTACHMENT"),
        (
            host.view(TextureFormat::Bgra8Unorm, 1, DRAWABLE),
            "is Bgra8Unorm, and the renderer was made for Rgba8Unorm",
        ),
        (host.view(TextureFormat::Rgba8UnormSrgb, 1, DRAWABLE), "Rgba8UnormSrgb"),
        (host.view(PLAIN, 4, TextureUsages::RENDER_ATTACHMENT), "sample count is 4"),
    ] {
        let refusal = renderer.render(&game.frame(SIZE, 0), &view).unwrap_err().to_string();
        assert!(refusal.starts_with("the target is unsuitable") && refusal.contains(cause), "{refusal}");
    }
    let view = host.view(PLAIN, 1, DRAWABLE);
    let refusal = renderer.render(&game.frame(uvec2(4000, 32), 0), &view).unwrap_err().to_string();
    assert_eq!(refusal, "the picture's longer side is 4000, and the limit is 2048");

    renderer.render(&game.frame(SIZE, 0), &view).unwrap();
    assert!(host.read(&view) == in_software(&game.frame(SIZE, 0)));
}

#[test]
fn the_host_still_hears_of_its_own_errors_and_of_a_loss_which_is_no_panic() {
    let host = Host::new();
    let heard = Arc::new(Mutex::new(Vec::new()));
    let on_error = Arc::clone(&heard);
    host.device.on_uncaptured_error(Arc::new(move |_| on_error.lock().unwrap().push("error")));
    let on_loss = Arc::clone(&heard);
    host.device.set_device_lost_callback(move |_, _| on_loss.lock().unwrap().push("loss"));

    let mut game = Game::new();
    let mut renderer = host.renderer(PLAIN);
    let view = host.view(PLAIN, 1, DRAWABLE);
    renderer.render(&game.frame(SIZE, 0), &view).unwrap();
    host.view(PLAIN, 3, DRAWABLE);
    assert_eq!(heard.lock().unwrap().first(), Some(&"error"));

    heard.lock().unwrap().clear();
    host.device.destroy();
    _ = host.device.poll(wgpu::PollType::wait_indefinitely());
    let refusal = renderer.render(&game.frame(SIZE, 1), &view).unwrap_err().to_string();
    assert!(refusal.contains("lost") && host.refusal(PLAIN).contains("lost"), "{refusal}");
    assert_eq!(*heard.lock().unwrap(), ["loss"]);
}

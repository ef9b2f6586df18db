//! A palcade picture inside a wgpu program of its own: in one render pass with a triangle, multisampled and
//! with a depth buffer. It needs no window, and writes `embed.png` or the file that you name.

use std::error::Error;

use palcade::draw::{Atlas, DrawList, Fill, Layout, Light, ParticlePool, Scaling};
use palcade::glam::{UVec2, Vec2, uvec2, vec2};
use palcade::wgpu::{self, TextureFormat, TextureUsages};
use palcade::{EmbeddedRenderer, Palette, Rgb, Screenshot, TargetFormat};

/// Its rows are a multiple of 256 bytes, as a copy from the GPU needs.
const SCENE: UVec2 = uvec2(960, 540);
const COLOR: TextureFormat = TextureFormat::Rgba8UnormSrgb;
const DEPTH: TextureFormat = TextureFormat::Depth32Float;
const SAMPLES: u32 = 4;

/// The game's pixels, and where they are shown in the scene.
const VIEW: UVec2 = uvec2(160, 120);
const INSET_CORNER: UVec2 = uvec2(440, 90);
const INSET: UVec2 = uvec2(480, 360);

const TRIANGLE: &str = "
struct Corner { @builtin(position) clip: vec4f, @location(0) color: vec4f }

@vertex
fn vertex(@builtin(vertex_index) number: u32) -> Corner {
    let places = array(vec2f(-0.9, -0.8), vec2f(0.2, -0.8), vec2f(-0.45, 0.8));
    var color = vec4f(0.0, 0.0, 0.0, 1.0);
    color[number] = 1.0;
    return Corner(vec4f(places[number], 0.5, 1.0), color);
}

@fragment
fn fragment(corner: Corner) -> @location(0) vec4f {
    return corner.color;
}";

/// A moon over a town, with one lamp.
fn draw_game() -> DrawList {
    let palette = Palette::from_fn(|index| {
        let Rgb(red, green, blue) =
            [Rgb(70, 90, 200), Rgb(255, 230, 150), Rgb(220, 130, 110)][usize::from(index % 3)];
        let shade = |channel: u8| (u32::from(channel) * u32::from(255 - index) / 255) as u8;
        Rgb(shade(red), shade(green), shade(blue))
    });
    let [sky, yellow, brick] = [0, 1, 2];

    let mut list = DrawList::default();
    list.begin(Layout::new(INSET, VIEW, Scaling::Whole), &palette);
    list.set_ambient(Rgb(110, 110, 130));
    list.light(Light::new(vec2(60.0, 95.0), 80.0).intensity(0.55));
    list.fill(Fill::new(Vec2::ZERO, VIEW.as_vec2(), sky));
    for (house, height) in [40.0, 62.0, 34.0, 52.0, 44.0].into_iter().enumerate() {
        let corner = vec2(32.0 * house as f32 + 2.0, 120.0 - height);
        list.fill(Fill::new(corner, vec2(28.0, height), brick));
        list.fill(Fill::new(corner + 8.0, vec2(6.0, 8.0), yellow));
    }
    list.set_lit(false);
    list.fill(Fill::circle(vec2(124.0, 26.0), 13.0, yellow));
    list
}

fn draw_scene() -> Result<Screenshot, Box<dyn Error>> {
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    let adapter = pollster::block_on(instance.request_adapter(&Default::default()))?;
    let required_limits = EmbeddedRenderer::required_limits();
    let descriptor = wgpu::DeviceDescriptor { required_limits, ..Default::default() };
    let (device, queue) = pollster::block_on(adapter.request_device(&descriptor))?;

    let mut renderer =
        EmbeddedRenderer::new(&device, &queue, TargetFormat::new(COLOR).samples(SAMPLES).depth(DEPTH))?;
    let mut encoder = device.create_command_encoder(&Default::default());
    renderer.prepare(&mut encoder, &draw_game().finish(&Atlas::default(), &ParticlePool::default()))?;

    let resolved = attachment(&device, COLOR, 1);
    let mut pass = begin_pass(&device, &mut encoder, &resolved);
    pass.set_pipeline(&triangle_pipeline(&device));
    pass.draw(0..3, 0..1);
    let [corner, size] = [INSET_CORNER.as_vec2(), INSET.as_vec2()];
    pass.set_viewport(corner.x, corner.y, size.x, size.y, 0.0, 1.0);
    renderer.paint(&mut pass)?;
    drop(pass);

    queue.submit([encoder.finish()]);
    read_back(&device, &queue, resolved.texture())
}

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args_os().nth(1).unwrap_or("embed.png".into());
    std::fs::write(path, draw_scene()?.to_png()?)?;
    Ok(())
}

// The rest is plain wgpu.

fn attachment(device: &wgpu::Device, format: TextureFormat, sample_count: u32) -> wgpu::TextureView {
    let readable = if sample_count == 1 { TextureUsages::COPY_SRC } else { TextureUsages::empty() };
    let texture = device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width: SCENE.x, height: SCENE.y, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: TextureUsages::RENDER_ATTACHMENT | readable,
        view_formats: &[],
        texture_binding_view_dimension: None,
    });
    texture.create_view(&Default::default())
}

fn begin_pass<'a>(
    device: &wgpu::Device,
    encoder: &'a mut wgpu::CommandEncoder,
    resolved: &wgpu::TextureView,
) -> wgpu::RenderPass<'a> {
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[Some(wgpu::RenderPassColorAttachment {
            view: &attachment(device, COLOR, SAMPLES),
            depth_slice: None,
            resolve_target: Some(resolved),
            ops: wgpu::Operations {
                load: wgpu::LoadOp::Clear(wgpu::Color::BLACK),
                store: wgpu::StoreOp::Store,
            },
        })],
        depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
            view: &attachment(device, DEPTH, SAMPLES),
            depth_ops: Some(wgpu::Operations {
                load: wgpu::LoadOp::Clear(1.0),
                store: wgpu::StoreOp::Discard,
            }),
            stencil_ops: None,
        }),
        ..Default::default()
    })
}

fn triangle_pipeline(device: &wgpu::Device) -> wgpu::RenderPipeline {
    let source = wgpu::ShaderSource::Wgsl(TRIANGLE.into());
    let module = &device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: None,
        layout: None,
        vertex: wgpu::VertexState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            buffers: &[],
        },
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            targets: &[Some(COLOR.into())],
        }),
        primitive: Default::default(),
        depth_stencil: Some(wgpu::DepthStencilState {
            format: DEPTH,
            depth_write_enabled: Some(true),
            depth_compare: Some(wgpu::CompareFunction::Less),
            stencil: Default::default(),
            bias: Default::default(),
        }),
        multisample: wgpu::MultisampleState { count: SAMPLES, ..Default::default() },
        multiview_mask: None,
        cache: None,
    })
}

fn read_back(
    device: &wgpu::Device,
    queue: &wgpu::Queue,
    texture: &wgpu::Texture,
) -> Result<Screenshot, Box<dyn Error>> {
    let buffer = &device.create_buffer(&wgpu::BufferDescriptor {
        label: None,
        size: (4 * SCENE.element_product()).into(),
        usage: wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST,
        mapped_at_creation: false,
    });
    let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(4 * SCENE.x), ..Default::default() };
    let mut encoder = device.create_command_encoder(&Default::default());
    encoder.copy_texture_to_buffer(
        texture.as_image_copy(),
        wgpu::TexelCopyBufferInfo { buffer, layout },
        texture.size(),
    );
    queue.submit([encoder.finish()]);
    buffer.map_async(wgpu::MapMode::Read, .., |_| ());
    device.poll(wgpu::PollType::wait_indefinitely())?;
    let bytes = buffer.get_mapped_range(..)?;
    let pixels = bytes.as_chunks().0.iter().map(|&[red, green, blue, _]| Rgb(red, green, blue)).collect();
    Ok(Screenshot { size: SCENE, pixels })
}

#[test]
fn the_inset_is_the_software_renderer_s_picture_and_the_triangle_is_still_there() {
    use palcade::draw::Renderer;

    let mut software = palcade::SoftwareRenderer::default();
    software.render(&draw_game().finish(&Atlas::default(), &ParticlePool::default())).unwrap();
    let expected = software.screenshot().unwrap();
    assert!(std::collections::HashSet::<&Rgb>::from_iter(&expected.pixels).len() > 20);

    let scene = draw_scene().unwrap();
    let pixel = |at: UVec2| scene.pixel(at.x, at.y).unwrap();
    for (number, &color) in (0..).zip(&expected.pixels) {
        let at = uvec2(number % INSET.x, number / INSET.x);
        assert_eq!(pixel(INSET_CORNER + at), color, "at {at}");
    }
    assert_eq!(pixel(INSET_CORNER - 1), Rgb::BLACK);
    assert!(pixel(uvec2(264, 80)).2 > 240);
}

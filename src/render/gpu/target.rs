//! What a render pass draws into.

use glam::UVec2;

/// A pass clears all of the view, and then draws only in the box with this corner and size.
#[derive(Clone, Copy)]
pub struct PassTarget<'a> {
    pub view: &'a wgpu::TextureView,
    pub corner: UVec2,
    pub size: UVec2,
    pub clear: wgpu::Color,
}

impl<'view> PassTarget<'view> {
    pub fn all_of(view: &'view wgpu::TextureView, clear: wgpu::Color) -> Self {
        let size = UVec2::new(view.texture().width(), view.texture().height());
        Self { view, corner: UVec2::ZERO, size, clear }
    }

    pub fn begin<'a>(
        &self,
        encoder: &'a mut wgpu::CommandEncoder,
        timestamp_writes: Option<wgpu::RenderPassTimestampWrites>,
    ) -> wgpu::RenderPass<'a> {
        let mut pass = Self::begin_whole(encoder, self.view, self.clear, timestamp_writes);
        let Self { corner, size, .. } = *self;
        pass.set_viewport(corner.x as f32, corner.y as f32, size.x as f32, size.y as f32, 0.0, 1.0);
        pass.set_scissor_rect(corner.x, corner.y, size.x, size.y);
        pass
    }

    /// Begins a pass over all of a view. It sets no viewport, since a view of one mip level does not tell its size.
    pub fn begin_whole<'a>(
        encoder: &'a mut wgpu::CommandEncoder,
        view: &wgpu::TextureView,
        clear: wgpu::Color,
        timestamp_writes: Option<wgpu::RenderPassTimestampWrites>,
    ) -> wgpu::RenderPass<'a> {
        let attachment = wgpu::RenderPassColorAttachment {
            view,
            depth_slice: None,
            resolve_target: None,
            ops: wgpu::Operations { load: wgpu::LoadOp::Clear(clear), store: wgpu::StoreOp::Store },
        };
        encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(attachment)],
            timestamp_writes,
            ..Default::default()
        })
    }
}

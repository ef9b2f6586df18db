//! Writes PNG files. It is in every build, so that a game's tests can save what they see.

use glam::UVec2;
use png::{ColorType, Encoder};

use crate::base::Screenshot;

impl Screenshot {
    /// The bytes of a PNG file.
    ///
    /// ```
    /// # use palcade::{Rgb, Screenshot, glam::uvec2};
    /// let shot = Screenshot { size: uvec2(2, 1), pixels: vec![Rgb::BLACK, Rgb::WHITE] };
    /// assert!(shot.to_png()?.starts_with(b"\x89PNG"));
    /// # Ok::<(), std::io::Error>(())
    /// ```
    ///
    /// # Errors
    /// If it has no pixels, or not as many as its size says.
    pub fn to_png(&self) -> std::io::Result<Vec<u8>> {
        write(self.size, bytemuck::cast_slice(&self.pixels), |encoder| encoder.set_color(ColorType::Rgb))
    }
}

pub(super) fn write(
    size: UVec2,
    bytes: &[u8],
    describe: impl FnOnce(&mut Encoder<&mut Vec<u8>>),
) -> std::io::Result<Vec<u8>> {
    let mut file = Vec::new();
    let mut encoder = Encoder::new(&mut file, size.x, size.y);
    encoder.set_compression(png::Compression::Fast);
    describe(&mut encoder);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(bytes)?;
    writer.finish()?;
    Ok(file)
}

//! How a new window looks to the desktop: its size, its icon and its name.

use glam::UVec2;
use winit::dpi::PhysicalSize;
use winit::monitor::MonitorHandle;
use winit::window::{Icon, Window, WindowAttributes};

use crate::base::Rgb;
use crate::formats::png;

const USUAL_SIZES: [UVec2; 4] =
    [UVec2::new(1920, 1080), UVec2::new(1600, 900), UVec2::new(1280, 720), UVec2::new(960, 540)];

pub fn attributes(title: &str, size: UVec2) -> WindowAttributes {
    let attributes = Window::default_attributes()
        .with_title(title)
        .with_inner_size(PhysicalSize::new(size.x, size.y))
        .with_window_icon(icon());
    // Docks group windows by this. It is the program's name, so that a game made with the library has its own.
    #[cfg(target_os = "linux")]
    if let Ok(program) = std::env::current_exe()
        && let Some(id) = program.file_name().and_then(|name| name.to_str())
    {
        return winit::platform::wayland::WindowAttributesExtWayland::with_name(attributes, id, id);
    }
    attributes
}

pub fn default_size(monitor: Option<MonitorHandle>) -> UVec2 {
    let screen = monitor.map(|monitor| UVec2::from(<(u32, u32)>::from(monitor.size())));
    screen.filter(|screen| screen.min_element() > 1).map_or(USUAL_SIZES[0], size_on)
}

/// The largest usual size that leaves room for a title bar and the desktop's panels.
fn size_on(screen: UVec2) -> UVec2 {
    let room = screen * 9 / 10;
    USUAL_SIZES.into_iter().find(|size| size.cmple(room).all()).unwrap_or(room)
}

fn icon() -> Option<Icon> {
    let picture = png::parse(include_bytes!("../../../assets/ui/icon.png")).ok()?;
    let UVec2 { x: width, y: height } = picture.size;
    let colors = (0..(width * height) as usize).map(|pixel| picture.pixels.color_at(pixel));
    let bytes = colors.flat_map(|Rgb(red, green, blue)| [red, green, blue, u8::MAX]);
    Icon::from_rgba(bytes.collect(), width, height).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_icon_can_be_read() {
        assert!(icon().is_some());
    }

    #[test]
    fn the_first_window_leaves_a_tenth_of_the_screen() {
        let sizes =
            [(3840, 2160), (1920, 1080), (1366, 768), (800, 600)].map(|screen| size_on(screen.into()));
        assert_eq!(sizes, [(1920, 1080), (1600, 900), (960, 540), (720, 540)].map(UVec2::from));
    }
}

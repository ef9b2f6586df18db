//! How a new window looks to the desktop: its size, its icon and its name.

use glam::UVec2;
use winit::dpi::PhysicalSize;
use winit::monitor::MonitorHandle;
use winit::window::{Icon, Window, WindowAttributes};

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

/// A palette of four swatches.
fn icon() -> Option<Icon> {
    const SIDE: u32 = 64;
    const BORDER: u32 = 4;
    const GROUND: [u8; 4] = [26, 28, 44, 255];
    const SWATCHES: [[[u8; 4]; 2]; 2] =
        [[[249, 202, 90, 255], [222, 84, 74, 255]], [[64, 166, 224, 255], [88, 186, 112, 255]]];
    const QUARTER: u32 = SIDE / 2;

    let is_in_swatch = |at: u32| (BORDER..QUARTER - BORDER).contains(&(at % QUARTER));
    let mut pixels = Vec::new();
    for y in 0..SIDE {
        for x in 0..SIDE {
            let swatch = SWATCHES[(y / QUARTER) as usize][(x / QUARTER) as usize];
            pixels.extend(if is_in_swatch(x) && is_in_swatch(y) { swatch } else { GROUND });
        }
    }
    Icon::from_rgba(pixels, SIDE, SIDE).ok()
}

/// Windows gives a program that is started from the desktop a console too. A terminal's own is kept.
pub fn close_own_console() {
    #[cfg(windows)]
    {
        use win32console::console::WinConsole;
        let users = WinConsole::get_process_list().unwrap_or_default();
        if users.iter().filter(|&&process| process != 0).count() == 1 {
            _ = WinConsole::free_console();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_window_leaves_a_tenth_of_the_screen() {
        let sizes =
            [(3840, 2160), (1920, 1080), (1366, 768), (800, 600)].map(|screen| size_on(screen.into()));
        assert_eq!(sizes, [(1920, 1080), (1600, 900), (960, 540), (720, 540)].map(UVec2::from));
    }
}

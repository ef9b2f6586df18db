//! Runs the viewer under the front end's menus: it takes the mouse and follows the files.

mod commands;

use std::path::Path;
use std::time::Duration;

use commands::{run, run_or_tell};
use glam::{UVec2, Vec2};

use super::bar::{Bar, Probe, draw_cross};
use super::controls::{ViewerCommand, ViewerScreen};
use super::files::Request;
use super::game::Viewer;
use super::pages::{self, OpenFile};
use super::reload::Reloader;
use crate::base::{BoxError, Palette};
use crate::draw::{Atlas, Layout};
use crate::frontend::page::Page;
use crate::frontend::screens::Context;
use crate::frontend::{Frontend, Host, Screen};
use crate::import::is_artwork;
use crate::input::{Action, Actions, InputBuffer, Press};
use crate::runtime::window::Program;
use crate::runtime::{ActiveDevice, Devices, Home, Session, Settings};
use crate::text::Message;
use crate::ui::{Area, Painter};
use crate::vfs::FileError;
use crate::vfs::path::file_name;

pub struct ViewerHost {
    pub session: Session<Viewer>,
    request: Request,
    /// The size that a sheet was last cut into, even if it is now shown whole.
    last_cell: Option<UVec2>,
    /// Leaving goes back to the launcher.
    pub is_from_launcher: bool,
    home: Home,
    reloader: Reloader,
    bar: Bar,
    are_hints_stale: bool,
    device: ActiveDevice,
    /// In the window's pixels.
    mouse: Option<Vec2>,
    /// Notches that wait for the mouse's position in this frame.
    wheel: i32,
    is_menu_open: bool,
    /// Those of the last frame that was drawn.
    layout: Layout,
    menu_zoom: u32,
    is_filtered: bool,
    /// The player is told of them only when they change.
    told_remarks: Vec<String>,
}

impl ViewerHost {
    pub fn open(request: Request, home: Home) -> Result<Self, FileError> {
        let (reloader, loaded) = Reloader::open(&request)?;
        let mut host = Self {
            session: Session::new(Box::new(Viewer::new(loaded)), Atlas::default()),
            request,
            last_cell: None,
            is_from_launcher: false,
            home,
            reloader,
            bar: Bar::default(),
            are_hints_stale: true,
            device: ActiveDevice::default(),
            mouse: None,
            wheel: 0,
            is_menu_open: false,
            layout: Layout::unscaled(UVec2::ONE),
            menu_zoom: 1,
            is_filtered: false,
            told_remarks: Vec::new(),
        };
        host.artwork_changed();
        Ok(host)
    }

    pub fn viewer(&self) -> &Viewer {
        &self.session.game
    }

    /// If it cannot be read, the file that was showing stays.
    fn open_instead(&mut self, request: Request) -> Result<(), FileError> {
        let (reloader, loaded) = Reloader::open(&request)?;
        self.session.game.open(loaded);
        self.request = request;
        self.last_cell = None;
        self.reloader = reloader;
        self.artwork_changed();
        Ok(())
    }

    fn artwork_changed(&mut self) {
        self.bar.name = file_name(&self.request.path);
        self.bar.error = None;
        self.bar.probe = None;
        self.are_hints_stale = true;
        let remarks = self.viewer().artwork.remarks();
        for new in remarks.iter().filter(|remark| !self.told_remarks.contains(remark)) {
            self.session.notices.add(Message::from("Note: {}").with(new.clone()));
        }
        self.told_remarks = remarks;
    }

    fn follow_files(&mut self, elapsed: Duration) -> bool {
        match self.reloader.poll(elapsed, &self.request) {
            None => return false,
            Some(Ok(loaded)) => {
                self.session.game.replace(loaded);
                self.artwork_changed();
            }
            Some(Err(error)) => self.show_file_error(error),
        }
        true
    }

    /// It stays until the file is good again. The folder is left out, since the line is short.
    fn show_file_error(&mut self, error: FileError) {
        let path = self.request.path.display().to_string();
        let line = Some(error.to_string().replacen(&path, &self.bar.name, 1));
        if self.bar.error != line {
            log::warn!("{error}");
            self.bar.error = line;
        }
    }

    fn output(&self) -> UVec2 {
        self.layout.output()
    }

    /// In game pixels from the window's corner. A pad points at the middle.
    fn pointer(&self) -> Option<Vec2> {
        let layout = self.layout;
        let point = if self.device.is_pad { self.viewer().camera.middle() } else { self.mouse? };
        // The layout may be of a zoom that has just been left, but it knows a CRT's curve.
        let unbent = layout.to_view(point) * layout.zoom() as f32;
        (!self.is_over_bar(point)).then(|| unbent / self.viewer().camera.zoom.times as f32)
    }

    /// `point` is in the window's pixels.
    fn is_over_bar(&self, point: Vec2) -> bool {
        point.y >= self.output().as_vec2().y - self.bar.height_px(self.output())
    }

    /// Returns the command of a hint that was clicked.
    fn follow_mouse(&mut self, input: &mut InputBuffer) -> Option<ViewerCommand> {
        let output = self.output();
        let mouse = input.take_mouse(Layout::unscaled(output));
        let drag = input.take_drag();
        if self.is_menu_open {
            self.mouse = None;
            return None;
        }
        if let Some(mouse) = mouse {
            self.mouse = Some(mouse.position);
            input.is_pad_in_use = false;
        }
        let click = mouse.filter(|mouse| mouse.clicked).map(|mouse| mouse.position - drag);
        let is_click_on_bar = click.is_some_and(|click| self.is_over_bar(click));

        let camera = &mut self.session.game.camera;
        if is_click_on_bar {
            input.set_dragging(false);
        } else if drag != Vec2::ZERO {
            camera.pan(-drag);
        }
        for _ in 0..self.wheel.abs() {
            camera.step_zoom(-self.wheel.signum(), self.mouse.unwrap_or(camera.middle()));
        }
        self.wheel = 0;
        self.bar.command_at(click?, output)
    }

    /// `menu_width` is in the menus' pixels.
    fn prepare_frame(&mut self, menu_width: f32) {
        let output = self.output();
        let left = menu_width * self.menu_zoom as f32;
        let bottom = if self.is_menu_open { 0.0 } else { self.bar.height_px(output) };
        let room = Area::new(left, 0.0, output.x as f32 - left, output.y as f32 - bottom);

        let Session { game: viewer, frame, .. } = &mut self.session;
        viewer.camera.keeps_to_grid = self.is_filtered;
        viewer.camera.set_sizes(viewer.artwork.size(), room);
        if let Err(cause) = viewer.load_view(output, &mut frame.atlas) {
            self.show_file_error(FileError::new(&self.request.path, cause));
        }

        let pixel = self.pointer().and_then(|point| self.viewer().camera.pixel_at(point));
        let wanted = pixel.map(|pixel| (pixel, self.viewer().playback.frame()));
        if self.bar.probe.map(|probe| (probe.pixel, probe.frame)) != wanted {
            self.bar.probe = pixel.and_then(|pixel| Probe::at(pixel, &mut self.session.game));
        }
    }
}

impl Host for ViewerHost {
    type Game = Viewer;
    type Command = ViewerCommand;

    /// The camera makes room for any menu.
    const IS_MOVED_ASIDE: bool = false;
    /// A file always opens as it is.
    const KEEPS_EDITS: bool = false;

    fn session(&self) -> &Session<Viewer> {
        &self.session
    }

    fn session_mut(&mut self) -> &mut Session<Viewer> {
        &mut self.session
    }

    fn page(&self, screen: &ViewerScreen, cx: &Context) -> Page<ViewerCommand> {
        let file = OpenFile {
            viewer: self.viewer(),
            request: &self.request,
            is_from_launcher: self.is_from_launcher,
        };
        pages::page_of(*screen, &file, cx)
    }

    fn execute(
        frontend: &mut Frontend<Self>,
        command: ViewerCommand,
        _: &mut Devices,
    ) -> Result<(), BoxError> {
        run(frontend, command)
    }

    fn runs_behind_studio(&self) -> bool {
        true
    }

    fn handle_press(frontend: &mut Frontend<Self>, press: Press, actions: Actions) {
        if let Press::Wheel(notches) = press {
            frontend.host.wheel += notches;
        } else if actions.contains(Action::Menu) || press == Press::RightClick {
            frontend.open(Screen::Host(ViewerScreen::Menu));
        } else if actions.is_disjoint(Action::DIRECTIONS | Action::NextPalette)
            && let Some(command) = ViewerCommand::of(press)
        {
            run_or_tell(frontend, command);
        }
    }

    fn run_game(
        frontend: &mut Frontend<Self>,
        elapsed: Duration,
        devices: &mut Devices,
    ) -> Result<(), BoxError> {
        // A click that closes a menu must not go on to pan what was behind it.
        if frontend.host.is_menu_open {
            devices.input.set_dragging(false);
            devices.input.take_drag();
        }
        frontend.host.is_menu_open = frontend.screen().is_some();
        if let Some(command) = frontend.host.follow_mouse(&mut devices.input) {
            run_or_tell(frontend, command);
        }
        if frontend.host.follow_files(elapsed) {
            frontend.refresh();
        }
        frontend.advance_game(Self::session_mut, elapsed, devices)?;

        let is_in_studio = matches!(frontend.screen(), Some(Screen::Studio));
        // A game stops behind a menu, but what a sheet's rows do can be seen only in motion.
        let plays_behind_menu =
            matches!(frontend.screen(), Some(Screen::Host(screen)) if *screen != ViewerScreen::Menu);
        let Viewer { playback, artwork, shows_indices, .. } = &mut *frontend.host.session.game;
        *shows_indices = is_in_studio;
        if plays_behind_menu {
            playback.advance(elapsed, artwork);
        }

        if frontend.host.device.update(devices) | std::mem::take(&mut frontend.host.are_hints_stale) {
            let settings = frontend.settings().clone();
            let ViewerHost { bar, session, device, .. } = &mut frontend.host;
            bar.set_hints(&session.game, device, &settings);
        }
        frontend.host.is_menu_open = frontend.screen().is_some();
        let menu_width = frontend.status().menu_width;
        frontend.host.prepare_frame(menu_width);
        Ok(())
    }

    /// A picture or a map is shown. A palette restyles it, or gives a PID the colours that it lacks.
    fn open_path(frontend: &mut Frontend<Self>, path: &Path) -> Result<(), BoxError> {
        let host = &mut frontend.host;
        if is_artwork(path) {
            host.open_instead(Request::of(path))?;
            frontend.close_menus();
            return Ok(());
        }
        let with_palette = Request { palette: Some(path.into()), ..host.request.clone() };
        if host.request.needs_palette() && host.open_instead(with_palette).is_ok() {
            return Ok(());
        }
        frontend.open_palette_or_shader(path)
    }

    fn follow_settings(&mut self, _: &Settings) {
        self.are_hints_stale = true;
    }

    fn is_still(&self) -> bool {
        let is_moving = self.viewer().can_play() && self.viewer().playback.is_playing;
        !is_moving && !self.session.palettes.has_cycles()
    }

    fn draw_under_menus(&mut self) {
        self.layout = self.session.frame.list.layout();
        self.menu_zoom = self.session.frame.menus.layout().zoom();
        self.is_filtered = self.session.frame.list.has_post_passes();
        if self.is_menu_open {
            return;
        }
        let layout = Bar::layout(self.output());
        let Session { game: viewer, frame, .. } = &mut self.session;
        frame.menus.begin(layout, &Palette::default());
        let painter = &mut Painter::new(&mut frame.menus);
        self.bar.draw(viewer, self.mouse.map(|mouse| layout.to_view(mouse)), layout.shown_view(), painter);
        if self.device.is_pad && !self.bar.is_hidden {
            draw_cross(layout.to_view(viewer.camera.middle()).floor(), painter);
        }
    }
}

//! Carries out the viewer's commands.

use glam::UVec2;

use super::ViewerHost;
use crate::base::BoxError;
use crate::formats::Patch;
use crate::frontend::page::stepped;
use crate::frontend::screens::{FILTERS, filter_name};
use crate::frontend::{Frontend, Screen};
use crate::import::is_artwork;
use crate::runtime::home;
use crate::runtime::window::Program;
use crate::text::Message;
use crate::vfs::storage;
use crate::viewer::backdrop::Backdrop;
use crate::viewer::camera::Zoom;
use crate::viewer::controls::ViewerCommand;
use crate::viewer::export::{Export, ExportFormat};
use crate::viewer::files::{MAX_FRAMES_A_SECOND, Request};
use crate::viewer::game::Viewer;
use crate::viewer::sheet::{SheetError, likely_cell};

impl ViewerHost {
    fn cut(&mut self, cell: Option<UVec2>) -> Result<(), BoxError> {
        self.session.game.artwork.cut(cell, self.request.frame_time())?;
        self.last_cell = self.request.cell.or(self.last_cell);
        self.request.cell = cell;
        self.session.game.artwork_changed();
        self.artwork_changed();
        Ok(())
    }

    fn toggle_cut(&mut self) -> Result<(), BoxError> {
        let artwork = &mut self.session.game.artwork;
        let whole = artwork.sheet_size().ok_or(SheetError::NotAStill)?;
        if artwork.size() != whole {
            return self.cut(None);
        }
        let cell = match self.last_cell.filter(|&last| last != whole && last.cmple(whole).all()) {
            Some(last) => last,
            None => likely_cell(&artwork.paint(0, Patch::of_whole(whole, 1))?),
        };
        self.cut(Some(cell))
    }

    /// Files that cannot be shown are passed over.
    fn step_file(&mut self, by: i32) -> Result<(), BoxError> {
        let path = storage::absolute(&self.request.path)?;
        let mut files = storage::children(path.parent().unwrap_or(&path));
        let at = files.iter().position(|file| *file == path).unwrap_or(0);
        files.rotate_left(at);
        if by < 0 {
            files.reverse();
        }
        for file in files.iter().filter(|&file| *file != path && is_artwork(file)) {
            match self.open_instead(Request { palette: self.request.palette.clone(), ..Request::of(file) }) {
                Ok(()) => return Ok(()),
                Err(error) => self.session.notices.show(Message::verbatim(error)),
            }
        }
        Ok(())
    }

    /// Writes a new file among the screenshots: the frame that is showing, or the loop that is playing.
    fn export(&mut self, format: ExportFormat) -> Result<(), BoxError> {
        let Viewer { artwork, playback, .. } = &mut *self.session.game;
        let frames = match format {
            ExportFormat::Png => vec![playback.frame()],
            ExportFormat::Gif => artwork.sequence(playback.tag()),
        };
        let export = Export::of(artwork, &frames, format)?;
        let stem = self.request.path.file_stem().unwrap_or_default().to_string_lossy();
        let path = home::numbered_path(&self.home.screenshots(), &stem, format.extension());
        let path = storage::export(&path, &export.bytes)?;

        self.session.notices.show(Message::from("Saved: {}").with(path.display().to_string()));
        for remark in export.remarks {
            self.session.notices.add(Message::from("Note: {}").with(remark));
        }
        Ok(())
    }
}

pub fn run(frontend: &mut Frontend<ViewerHost>, command: ViewerCommand) -> Result<(), BoxError> {
    let host = &mut frontend.host;
    let viewer = &mut *host.session.game;
    let under_pointer = host.mouse.filter(|_| !host.device.is_pad);
    let anchor =
        under_pointer.filter(|mouse| viewer.camera.is_in_room(*mouse)).unwrap_or(viewer.camera.middle());
    match command {
        ViewerCommand::Zoom(direction) => viewer.camera.step_zoom(direction, anchor),
        ViewerCommand::Fit => viewer.camera.fit(),
        ViewerCommand::ActualSize => viewer.camera.set_zoom(Zoom::ACTUAL_SIZE, anchor),
        ViewerCommand::TogglePlay => viewer.playback.is_playing = !viewer.playback.is_playing,
        ViewerCommand::StepFrame(by) => viewer.playback.step(by, &viewer.artwork),
        ViewerCommand::StepTag(by) => {
            let tags = Vec::from_iter([None].into_iter().chain((0..viewer.artwork.tags().len()).map(Some)));
            viewer.playback.set_tag(stepped(&tags, &viewer.playback.tag(), by), &viewer.artwork);
        }
        ViewerCommand::ToggleLayer(layer) => {
            viewer.toggle_layer(layer);
            host.bar.probe = None;
        }
        ViewerCommand::ToggleBlend => viewer.playback.blends = !viewer.playback.blends,
        ViewerCommand::Cut(cell) => host.cut(cell)?,
        ViewerCommand::ToggleCut => host.toggle_cut()?,
        ViewerCommand::StepRate(by) => {
            let rate = &mut host.request.frames_a_second;
            *rate = rate.saturating_add_signed(by).clamp(1, MAX_FRAMES_A_SECOND);
            host.cut(host.request.cell)?;
        }
        ViewerCommand::StepBackdrop(by) => {
            viewer.backdrop = stepped(&Backdrop::choices(viewer.artwork.background()), &viewer.backdrop, by);
        }
        ViewerCommand::StepFilter => {
            frontend.change_settings(|all| all.picture.filter = stepped(&FILTERS, &all.picture.filter, 1));
            let name = filter_name(frontend.settings().picture.filter);
            frontend.host.session.notices.show(Message::from("Filter: {}").with(name));
        }
        ViewerCommand::ToggleBar => host.bar.is_hidden = !host.bar.is_hidden,
        ViewerCommand::Open(path) => host.open_instead(Request::of(&path))?,
        ViewerCommand::StepFile(by) => host.step_file(by)?,
        ViewerCommand::Export(format) => host.export(format)?,
        ViewerCommand::OpenScreen(screen) => frontend.open(Screen::Host(screen)),
        ViewerCommand::OpenStudio => frontend.open_studio(),
    }
    Ok(())
}

pub fn run_or_tell(frontend: &mut Frontend<ViewerHost>, command: ViewerCommand) {
    if let Err(error) = run(frontend, command) {
        frontend.show_error(Message::verbatim(error));
    }
}

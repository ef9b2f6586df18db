//! Keeps the last ten seconds of play, and saves them as a GIF.
//!
//! Twenty-five times in each second of play, the game is drawn again at one pixel for each of its own, painted
//! in software and packed into a [`History`]. So a clip is the same with any renderer and in any window, and no
//! frame waits for a GPU to give its picture back. All that is slow is left until a clip is saved.

mod codec;
mod colors;
mod encode;
mod history;
#[cfg(test)]
mod tests;

use std::path::PathBuf;
use std::time::Duration;

use history::History;

use super::home::numbered_path;
use super::session::Session;
use crate::base::task::{self, Task};
use crate::base::{BoxError, TICKS_PER_SECOND};
use crate::draw::{DrawList, FrameStats, Layout};
use crate::game::Game;
use crate::render::software::SoftwarePainter;
use crate::text::Message;
use crate::vfs::storage;

const LENGTH: Duration = Duration::from_secs(10);
/// A GIF counts in hundredths of a second, so it can keep this rate evenly, and not 30 or 60.
const FRAME_TIME: Duration = Duration::from_millis(40);

/// A frame beyond any of these would take too long to paint again, and is left out.
const MAX_VIEW_PIXELS: u32 = 2560 * 1600;
const MAX_SPRITES: u64 = 20_000;
const MAX_PARTICLES: u64 = 200_000;
/// On a slow machine frames are kept less often, so that play has this many times as long as they take.
const PLAY_TO_COST: u32 = 4;

#[derive(Default)]
pub struct ClipRecorder {
    /// It is made for the first frame.
    history: Option<History>,
    list: DrawList,
    painter: SoftwarePainter,
    /// How long has been played. Pauses are no part of it.
    played: Duration,
    /// The moment of play that the next frame should show.
    due: Duration,
    last_cost: Duration,
    /// The last moment whose frame was too heavy.
    left_out: Option<Duration>,
    saving: Option<Task<Result<PathBuf, BoxError>>>,
}

/// Keeping frames.
impl ClipRecorder {
    /// Call it after each frame, with the count of ticks so far and the figures of the frame that was shown.
    /// Returns whether it has kept one.
    pub fn record(
        &mut self,
        session: &mut Session<impl Game + ?Sized>,
        ticks: u64,
        shown: &FrameStats,
    ) -> bool {
        self.played = time_of(ticks);
        if self.played < self.due || ticks == 0 {
            return false;
        }
        // A game can be drawn at any moment within its last tick, which keeps motion even at this rate.
        let tick_start = time_of(ticks - 1);
        let moment = self.due.max(tick_start);
        let blend = (moment - tick_start).div_duration_f32(self.played - tick_start);
        self.due += FRAME_TIME;
        if self.due <= self.played {
            self.due = moment + FRAME_TIME;
        }

        let is_light = shown.sprites <= MAX_SPRITES && shown.particles <= MAX_PARTICLES;
        let is_kept = is_light && self.keep_frame(session, moment, blend);
        if !is_kept {
            self.left_out = Some(moment);
        }
        is_kept
    }

    fn keep_frame(
        &mut self,
        session: &mut Session<impl Game + ?Sized>,
        moment: Duration,
        blend: f32,
    ) -> bool {
        let view = session.frame.list.layout().view();
        if view.element_product() > MAX_VIEW_PIXELS {
            return false;
        }
        // The session's own list must keep its layout, which places the mouse.
        std::mem::swap(&mut self.list, &mut session.frame.list);
        session.draw_world(Layout::unscaled(view), blend);
        std::mem::swap(&mut self.list, &mut session.frame.list);
        self.list.clear_post_passes();

        let frame = self.list.finish(&session.frame.atlas, &session.frame.particles);
        self.history
            .get_or_insert_default()
            .push(view, moment, |pixels| self.painter.paint(&frame, pixels).is_ok())
    }

    /// Says how long the frame that was just kept took. One slow frame may be chance, so it takes two to count.
    pub fn pace(&mut self, cost: Duration) {
        let usual_cost = cost.min(self.last_cost);
        self.last_cost = cost;
        self.due += (usual_cost * PLAY_TO_COST).saturating_sub(FRAME_TIME);
    }

    /// Drops the frames, and their memory. A clip that is being saved is still written.
    pub fn forget(&mut self) {
        self.history = None;
        self.left_out = None;
    }
}

/// Saving.
impl ClipRecorder {
    /// Starts to write a GIF in a folder, and returns what to tell the player.
    pub fn save(&mut self, folder: PathBuf) -> Message {
        if self.saving.is_some() {
            return "The last GIF is still being saved".into();
        }
        let start = (self.played + FRAME_TIME / 2).saturating_sub(LENGTH);
        let has_gaps = self.left_out.is_some_and(|moment| moment >= start);
        let segments = self.history.as_ref().map(|history| history.since(start)).unwrap_or_default();
        if segments.is_empty() {
            return if has_gaps {
                "This picture is too large or too busy for a GIF"
            } else {
                "Nothing has been played yet"
            }
            .into();
        }

        let write = move || {
            let gif = encode::gif_of(segments, start)?;
            let path = numbered_path(&folder, "palcade", "gif");
            Ok(storage::export(&path, &gif)?)
        };
        match task::spawn("clip", write) {
            Ok(task) => self.saving = Some(task),
            Err(error) => return Message::verbatim(error),
        }
        if has_gaps { "Saving a GIF, without its busiest moments…" } else { "Saving a GIF…" }.into()
    }

    /// What to tell the player, once a save has ended.
    pub fn take_notice(&mut self) -> Option<Message> {
        Some(match self.saving.take_if(|task| task.is_finished())?.wait()? {
            Ok(path) => Message::from("Saved: {}").with(path.display().to_string()),
            Err(error) => Message::verbatim(error),
        })
    }
}

/// Quitting waits for a clip that is being saved.
impl Drop for ClipRecorder {
    fn drop(&mut self) {
        if let Some(Err(error)) = self.saving.take().and_then(Task::wait) {
            log::warn!("{error}");
        }
    }
}

fn time_of(ticks: u64) -> Duration {
    Duration::from_secs(ticks) / TICKS_PER_SECOND
}

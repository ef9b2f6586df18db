//! Flocks of Saltwind's cast. The CPU works out where every one is for every frame, from its number and the time,
//! so nothing is stored for a sprite and any count can follow any other.

use glam::{UVec2, Vec2, vec2};

use super::cast::{Actor, flight_path};
use super::scenery::{self, Scenery, Still};
use super::{Moment, Stage};
use crate::base::{BoxError, Palette, mix};
use crate::draw::{DrawList, FrameBuilder, Layout, PaletteRow, Sprite};

/// From the back.
const FLOCKS: [&str; 9] = ["fish", "gunner", "gem", "bomber", "pike", "coin", "crab", "gull", "hero"];
/// Each flock has this many leaders along its path, and each other member circles one of them.
const LEADERS: usize = 256;
/// How long after a flock's head its tail passes.
const FLOCK_SECONDS: f32 = 2.4;
/// The point of the harbour's backdrops that is in the middle.
const HARBOUR_X: f32 = 400.0;

#[derive(Clone, Copy)]
struct Leader {
    sprite: Sprite,
    /// Turns and scales the places of those who circle it.
    swirl: Vec2,
}

struct Flocks(Vec<Actor>);

impl Flocks {
    fn new(scenery: &Scenery) -> Result<Self, BoxError> {
        let actors = FLOCKS.iter().map(|name| Actor::new(name, "walk", &scenery.level.assets));
        Ok(Self(actors.collect::<Result<_, _>>()?))
    }

    fn draw(&self, moment: Moment, out: &mut DrawList) {
        let view = out.layout().view().as_vec2();
        for (flock, actor) in self.0.iter().enumerate() {
            let len = (moment.count as usize + flock) / FLOCKS.len();
            let leaders: [_; LEADERS] =
                std::array::from_fn(|number| leader(actor, flock, number, view, moment));
            out.crowd(len, |range| {
                // The first members are drawn last, so that a flock grows outwards from behind.
                range.map(|place| member(&leaders, len - 1 - place))
            });
        }
    }
}

fn leader(actor: &Actor, flock: usize, number: usize, view: Vec2, moment: Moment) -> Leader {
    // With their bits reversed, however few numbers are in use are spread along the whole flock.
    let along = f32::from((number as u8).reverse_bits()) / LEADERS as f32;
    let time = moment.seconds - along * FLOCK_SECONDS;
    let point = flight_path(flock, time);
    let goes_right = flight_path(flock, time + 0.05).x > point.x;
    let centre = view * (0.5 + point * vec2(0.45, 0.41));

    let own = (mix(number as u32) >> 16) as f32 / 65536.0;
    let width = view.y * (0.03 + along).sqrt() * (1.08 - along);
    let swirl = Vec2::from_angle((1.0 + own) * moment.seconds + number as f32) * width;
    Leader { sprite: actor.sprite(centre, goes_right, moment.seconds + own), swirl }
}

#[inline]
fn member(leaders: &[Leader; LEADERS], number: usize) -> Sprite {
    /// Each doubling of a flock widens it by this share of the view's height, or so.
    const REACH_A_DOUBLING: f32 = 0.008;
    const LEAST_REACH: f32 = 0.15;

    let Leader { sprite, swirl } = leaders[number % LEADERS];
    // The bits of a float are close to its logarithm.
    let rank = (number / 64 + 1) as i32 as f32;
    let doublings = (rank.to_bits() - 1_f32.to_bits()) as i32 as f32 / (1 << 23) as f32;
    let bits = mix(number as u32);
    let place = vec2(f32::from(bits as i16), f32::from((bits >> 16) as i16)) / 32768.0;
    sprite.moved(swirl.rotate(place) * (LEAST_REACH + REACH_A_DOUBLING * doublings))
}

/// Each pixel of a sprite is one of a 1080p screen, so that there is room for many.
pub struct Swarm {
    scenery: Scenery,
    flocks: Flocks,
    still: Option<Still>,
}

impl Swarm {
    pub fn new(scenery: Scenery) -> Result<Self, BoxError> {
        Ok(Self { flocks: Flocks::new(&scenery)?, scenery, still: None })
    }
}

impl Stage for Swarm {
    fn layout(&self, output: UVec2) -> Layout {
        Layout::zoomed(output, (output.y + 360) / 1080)
    }

    fn palette(&self) -> Palette {
        self.scenery.palette().clone()
    }

    fn prepare(&mut self, _: u32, output: UVec2, frame: &mut FrameBuilder) -> Result<(), BoxError> {
        let view = self.layout(output).view();
        if let Some(old) = self.still.take_if(|still| still.size != view) {
            old.free(&mut frame.atlas);
        }
        if self.still.is_none() {
            self.still = Some(Still::new(&self.scenery, HARBOUR_X, view, frame)?);
        }
        Ok(())
    }

    fn draw(&self, moment: Moment, out: &mut DrawList) {
        self.scenery.cycle(out.palette_mut(), moment.seconds);
        if let Some(still) = &self.still {
            still.draw(out);
        }
        self.flocks.draw(moment, out);
    }
}

/// The sprites are as large as in the game, and the scenery goes by.
pub struct LargeSwarm {
    scenery: Scenery,
    flocks: Flocks,
}

impl LargeSwarm {
    /// In game pixels a second.
    const CAMERA_SPEED: f32 = 120.0;

    pub fn new(scenery: Scenery) -> Result<Self, BoxError> {
        Ok(Self { flocks: Flocks::new(&scenery)?, scenery })
    }
}

impl Stage for LargeSwarm {
    fn layout(&self, output: UVec2) -> Layout {
        scenery::layout(output)
    }

    fn changes_looks(&self) -> bool {
        true
    }

    fn palette(&self) -> Palette {
        self.scenery.palette().clone()
    }

    fn draw(&self, moment: Moment, out: &mut DrawList) {
        self.scenery.cycle(out.palette_mut(), moment.seconds);
        let corner = scenery::corner_of(out.layout().view(), 320.0);
        self.scenery.draw(corner, moment.seconds * Self::CAMERA_SPEED, PaletteRow::default(), out);
        self.flocks.draw(moment, out);
    }
}

//! What objects tell the route solver: where they can take the hero, and what is left to do in a boss fight.

use glam::IVec2;

use crate::base::Rect;
use crate::platformer::content::Level;
use crate::platformer::content::rules::{Power, Surface};
use crate::platformer::world::Object;

/// A lift is taken to stop this often along its way.
const STOP_EVERY_PX: i32 = 56;
const MAX_STOPS_IN_A_LEG: i32 = 512;

/// Everything in a level, beyond its terrain, that bears on where the hero can go.
pub struct Landmarks<'a> {
    pub level: &'a Level,
    pub carriers: Vec<Carrier>,
    pub launch_pads: Vec<LaunchPad>,
    pub warps: Vec<Warp>,
    /// The ways out, and the places where fights for one begin.
    pub exits: Vec<Rect>,
    /// Cells of the terrain that give way under him.
    pub trapdoors: Vec<IVec2>,
    pub supplies: Vec<Supply>,
}

/// A spring or a vent.
pub struct LaunchPad {
    pub area: Rect,
    pub height_px: i32,
}

#[derive(Clone, Copy)]
pub struct Warp {
    pub area: Rect,
    pub destination: IVec2,
}

/// A pickup that never runs out.
pub struct Supply {
    pub meets: Need,
    pub area: Rect,
}

/// Something that he can stand on or hang from, and everywhere that it takes him.
pub struct Carrier {
    pub surface: Surface,
    /// Its positions, in the order in which it passes them.
    pub stops: Vec<IVec2>,
    /// In px/s.
    pub speed: i32,
    pub service: Service,
}

/// When a carrier moves.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Service {
    /// It stays at its one stop, and may give way.
    Foothold,
    /// It goes round its stops whether or not he is there.
    Circular,
    /// It waits at its first stop, and then goes round them.
    OnDemand,
    /// It waits at its first stop, and ends at its last.
    OneWay,
    /// It goes round, and he catches it in mid-air.
    Rope,
}

impl<'a> Landmarks<'a> {
    pub fn new(level: &'a Level) -> Self {
        Self {
            level,
            carriers: Vec::new(),
            launch_pads: Vec::new(),
            warps: Vec::new(),
            exits: Vec::new(),
            trapdoors: Vec::new(),
            supplies: Vec::new(),
        }
    }

    pub fn add_foothold(&mut self, object: &Object, surface: Surface) {
        if !object.is_intangible {
            self.add_lift(surface, &[object.px()], 1, Service::Foothold);
        }
    }

    /// One that goes straight from each of these corners to the next.
    pub fn add_lift(&mut self, surface: Surface, corners: &[IVec2], speed: i32, service: Service) {
        let mut stops = Vec::from_iter(corners.first().copied());
        for (&from, &to) in corners.iter().zip(corners.iter().skip(1)) {
            if from == to {
                continue;
            }
            let count = ((to - from).abs().max_element() / STOP_EVERY_PX + 1).min(MAX_STOPS_IN_A_LEG);
            for stop in 1..=count {
                let part = (to - from).as_i64vec2() * i64::from(stop) / i64::from(count);
                stops.push(from + part.as_ivec2());
            }
        }
        self.carriers.push(Carrier { surface, stops, speed: speed.max(1), service });
    }
}

/// What is left to do about one object, to win a boss fight.
#[derive(Clone, Copy, Debug)]
pub struct Objective {
    /// Any measure that falls as the fight goes well. Beating a boss is worth about 100.
    pub steps: i32,
    /// Where the hero is wanted now, if by this object.
    pub at: Option<IVec2>,
    pub needs: Option<Need>,
    /// It is what is left once the boss is beaten, when no other counts.
    pub is_after_victory: bool,
}

/// What the hero must have with him.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Need {
    Power(Power),
    Dynamite,
}

impl Objective {
    /// Steps for each percent of the health of a boss who takes an errand or two to wound.
    pub const PER_HARD_WON_PERCENT: i32 = 3;
    /// Steps for a button or a crack that must be worked before the boss can be hurt.
    pub const SWITCH_TO_WORK: i32 = 16;
    /// Steps that are left after a victory.
    pub const BOSS_IS_DYING: i32 = 2;
    pub const GEM_IS_FLYING: i32 = 1;

    pub fn at(object: &Object, steps: i32) -> Self {
        Self { steps, at: Some(object.px()), needs: None, is_after_victory: false }
    }

    pub fn after_victory(at: Option<IVec2>, steps: i32) -> Self {
        Self { steps, at, needs: None, is_after_victory: true }
    }

    /// It is some other object that the hero must go to.
    pub fn elsewhere(steps: i32) -> Self {
        Self { steps, at: None, needs: None, is_after_victory: false }
    }
}

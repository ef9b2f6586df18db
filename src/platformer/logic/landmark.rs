//! What objects mean for someone who plans a route.

use glam::IVec2;

use crate::base::Rect;
use crate::platformer::Level;
use crate::platformer::content::rules::{Power, Surface};
use crate::platformer::world::Object;

/// A lift is taken to stop this often along its way.
const STOP_EVERY_PX: i32 = 56;
const MAX_STOPS_IN_A_LEG: i32 = 512;

/// Everything in a level, beyond its terrain, that bears on where the hero can go.
pub struct Landmarks<'a> {
    pub level: &'a Level,
    pub carriers: Vec<Carrier>,
    /// Each with the height that it sends him.
    pub springs: Vec<(Rect, i32)>,
    pub warps: Vec<(Rect, IVec2)>,
    /// The ways out, and the places where fights for one begin.
    pub exits: Vec<Rect>,
    /// Cells of the terrain that give way under him.
    pub trapdoors: Vec<IVec2>,
    pub supplies: Vec<(Need, Rect)>,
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
        let (carriers, springs, warps, exits, trapdoors, supplies) = Default::default();
        Self { level, carriers, springs, warps, exits, trapdoors, supplies }
    }

    pub fn add_foothold(&mut self, object: &Object, surface: Surface) {
        if !object.is_intangible {
            self.add_lift(surface, &[object.px()], 1, Service::Foothold);
        }
    }

    /// One that goes straight from each of these corners to the next.
    pub fn add_lift(&mut self, surface: Surface, corners: &[IVec2], speed: i32, service: Service) {
        let legs = corners.windows(2).filter(|leg| leg[0] != leg[1]).flat_map(|leg| {
            let count = ((leg[1] - leg[0]).abs().max_element() / STOP_EVERY_PX + 1).min(MAX_STOPS_IN_A_LEG);
            (1..=count).map(move |stop| {
                leg[0] + ((leg[1] - leg[0]).as_i64vec2() * i64::from(stop) / i64::from(count)).as_ivec2()
            })
        });
        let stops = corners.iter().take(1).copied().chain(legs).collect();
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
    pub is_prize: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Need {
    Power(Power),
    Dynamite,
}

impl Objective {
    pub fn at(object: &Object, steps: i32) -> Self {
        Self { steps, at: Some(object.px()), needs: None, is_prize: false }
    }

    pub fn prize(at: Option<IVec2>, steps: i32) -> Self {
        Self { steps, at, needs: None, is_prize: true }
    }

    pub fn elsewhere(steps: i32) -> Self {
        Self { steps, at: None, needs: None, is_prize: false }
    }

    /// It wants him there only if `wanted`.
    pub fn when(self, wanted: bool) -> Self {
        Self { at: self.at.filter(|_| wanted), ..self }
    }
}

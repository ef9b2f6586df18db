//! Lets each strike of a tick meet the hero, and then the objects in their order.

use std::collections::{BTreeMap, HashMap};

use super::grid::{FEW, Grid};
use super::{Actor, Context, Object, ObjectId, Strike, StrikeKind};
use crate::base::Rect;
use crate::platformer::hero::Hero;

pub fn deliver_strikes(hero: &mut Hero, awake: &mut [Actor], cx: &mut Context) {
    let mut crowd = None;
    // A hit may add strikes of its own.
    for count in 0.. {
        let Some(&strike) = cx.scratch.strikes.get(count) else { break };
        if count == FEW {
            crowd = Some(Crowd::of(awake));
        }
        deliver(&strike, crowd.as_mut(), hero, awake, cx);
    }
}

fn deliver(
    strike: &Strike,
    mut crowd: Option<&mut Crowd>,
    hero: &mut Hero,
    awake: &mut [Actor],
    cx: &mut Context,
) {
    let mut landed = strike.source.hurts_hero() && strike.reaches(&hero.object) && hero.struck(strike, cx);
    let near = crowd.as_mut().map(|crowd| crowd.near(strike, awake));
    let everyone = if near.is_some() { 0..0 } else { 0..awake.len() };
    for number in everyone.chain(near.into_iter().flatten()) {
        if landed && strike.single {
            break;
        }
        let Actor { object, logic } = &mut awake[number];
        if object.gone || !strike.reaches(object) || !logic.feels(strike.source) {
            continue;
        }
        let before = hit_area(object);
        if logic.struck(object, strike, hero, cx) {
            strike.mark(object);
            landed = true;
        }
        if let Some(crowd) = &mut crowd {
            crowd.follow(number, &awake[number], before);
        }
    }
    if !landed {
        return;
    }

    let owner = match &crowd {
        Some(crowd) => crowd.numbers.get(&strike.owner).copied(),
        None => awake.iter().position(|actor| actor.object.id == strike.owner),
    };
    if let Some(number) = owner {
        let Actor { object, logic } = &mut awake[number];
        let before = hit_area(object);
        logic.landed_hit(object, cx);
        if let Some(crowd) = &mut crowd {
            crowd.follow(number, &awake[number], before);
        }
    }
}

fn hit_area(object: &Object) -> Option<Rect> {
    object.hit_box.filter(|_| !object.gone).map(|hit_box| object.area(hit_box))
}

/// An index of the objects, for a tick with so many strikes that trying each on every object would be slow.
struct Crowd {
    numbers: HashMap<ObjectId, usize>,
    /// Those that feel each kind of strike. Each is made when it is first needed.
    targets: BTreeMap<StrikeKind, Grid>,
}

impl Crowd {
    fn of(awake: &[Actor]) -> Self {
        let numbers = awake.iter().enumerate().map(|(number, actor)| (actor.object.id, number)).collect();
        Self { numbers, targets: BTreeMap::new() }
    }

    /// The numbers of the objects that a strike may meet, in order.
    fn near(&mut self, strike: &Strike, awake: &[Actor]) -> Vec<usize> {
        let targets = self.targets.entry(strike.source).or_insert_with(|| {
            let mut targets = Grid::default();
            for (number, actor) in awake.iter().enumerate() {
                if let Some(area) = hit_area(&actor.object).filter(|_| actor.logic.feels(strike.source)) {
                    targets.insert(number, area);
                }
            }
            targets
        });
        let mut near = Vec::from_iter(targets.near(strike.area));
        near.sort();
        near.dedup();
        near
    }

    /// A hit can turn or move an object.
    fn follow(&mut self, number: usize, actor: &Actor, before: Option<Rect>) {
        let Some(area) = hit_area(&actor.object).filter(|&area| Some(area) != before) else { return };
        for (_, targets) in self.targets.iter_mut().filter(|(source, _)| actor.logic.feels(**source)) {
            targets.insert(number, area);
        }
    }
}

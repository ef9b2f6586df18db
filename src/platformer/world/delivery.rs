//! Lets each strike of a tick meet the hero, and then the objects in their order.

use std::collections::{BTreeMap, HashMap};

use super::grid::{BoxGrid, FEW};
use super::{Actor, Context, Object, ObjectId, Strike};
use crate::base::Rect;
use crate::platformer::content::rules::StrikeKind;
use crate::platformer::hero::Hero;

pub fn deliver_strikes(hero: &mut Hero, awake: &mut [Actor], cx: &mut Context) {
    let mut targets = Targets { awake, index: None };
    // A hit may add strikes of its own, so the list grows as it is read.
    let mut delivered = 0;
    while let Some(&strike) = cx.scratch.strikes.get(delivered) {
        if delivered == FEW {
            targets.index = Some(TargetIndex::of(targets.awake));
        }
        targets.deliver(&strike, hero, cx);
        delivered += 1;
    }
}

/// The objects that strikes can meet, each known by its number in `awake`.
struct Targets<'a> {
    awake: &'a mut [Actor],
    index: Option<TargetIndex>,
}

impl Targets<'_> {
    fn deliver(&mut self, strike: &Strike, hero: &mut Hero, cx: &mut Context) {
        let mut has_hit =
            strike.kind.hurts_hero() && strike.reaches(&hero.object) && hero.on_strike(strike, cx);
        for number in self.candidates(strike) {
            if has_hit && strike.single {
                break;
            }
            let Actor { object, logic } = &self.awake[number];
            if object.gone || !strike.reaches(object) || !logic.reacts_to(strike.kind) {
                continue;
            }
            self.change(number, |Actor { object, logic }| {
                if logic.on_strike(object, strike, hero, cx) {
                    strike.mark(object);
                    has_hit = true;
                }
            });
        }
        if has_hit && let Some(owner) = self.number_of(strike.owner) {
            self.change(owner, |Actor { object, logic }| logic.on_hit_landed(object, cx));
        }
    }

    /// Those that a strike may meet, in order: the near ones if there is an index, and otherwise all.
    fn candidates(&mut self, strike: &Strike) -> impl Iterator<Item = usize> + use<> {
        match &mut self.index {
            Some(index) => (0..0).chain(index.near(strike, self.awake)),
            None => (0..self.awake.len()).chain(Vec::new()),
        }
    }

    fn number_of(&self, id: ObjectId) -> Option<usize> {
        match &self.index {
            Some(index) => index.numbers.get(&id).copied(),
            None => self.awake.iter().position(|actor| actor.object.id == id),
        }
    }

    /// A hit can turn or move an object, which the index must then follow.
    fn change(&mut self, number: usize, change: impl FnOnce(&mut Actor)) {
        let actor = &mut self.awake[number];
        let before = hit_area(&actor.object);
        change(actor);
        if let Some(index) = &mut self.index
            && hit_area(&actor.object) != before
        {
            for (&kind, grid) in &mut index.by_kind {
                add_target(grid, kind, number, actor);
            }
        }
    }
}

fn hit_area(object: &Object) -> Option<Rect> {
    if object.gone { None } else { object.hit_box.map(|hit_box| object.area(hit_box)) }
}

fn add_target(grid: &mut BoxGrid, kind: StrikeKind, number: usize, actor: &Actor) {
    if let Some(area) = hit_area(&actor.object)
        && actor.logic.reacts_to(kind)
    {
        grid.insert(number, area);
    }
}

/// For a tick with so many strikes that trying each on every object would be slow.
struct TargetIndex {
    numbers: HashMap<ObjectId, usize>,
    /// Those that react to each kind of strike. Each grid is made when it is first needed.
    by_kind: BTreeMap<StrikeKind, BoxGrid>,
}

impl TargetIndex {
    fn of(awake: &[Actor]) -> Self {
        let numbers = awake.iter().enumerate().map(|(number, actor)| (actor.object.id, number)).collect();
        Self { numbers, by_kind: BTreeMap::new() }
    }

    fn near(&mut self, strike: &Strike, awake: &[Actor]) -> Vec<usize> {
        let grid = self.by_kind.entry(strike.kind).or_insert_with(|| {
            let mut grid = BoxGrid::default();
            for (number, actor) in awake.iter().enumerate() {
                add_target(&mut grid, strike.kind, number, actor);
            }
            grid
        });
        let mut near = Vec::from_iter(grid.near(strike.area));
        near.sort();
        near.dedup();
        near
    }
}

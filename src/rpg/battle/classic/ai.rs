//! How the computer fights under the classic rules: it tries its options in a fixed order, and takes the first
//! that yields a plan.
//!
//! Conditions are tried from left to right and stop early. That decides which dice are rolled, so their order
//! is part of the rules.

use std::cmp::Reverse;

use glam::IVec2;

use super::{Classic, LEAST_ABILITY, STAMINA_TO_TREAT, can_give};
use crate::rpg::battle::positioning::FiringCells;
use crate::rpg::battle::{Aid, BattleAction, BattleRules, Fight, Fighter, Plan, Side};
use crate::rpg::content::Stat::*;
use crate::rpg::content::{Item, ItemKind, Role, Stat};
use crate::rpg::dice::Dice;

const RESTS_BELOW_STAMINA: i32 = 10;
const CRITICAL_HP: i32 = 20;
const TREATS_OWN_INJURY_OVER: i32 = 50;
const TREATS_ALLY_INJURY_OVER: i32 = 40;
/// An ability is thought to help with an ailment that is less than this much greater.
const AILMENT_MARGIN: i32 = 30;

/// Each is a divisor of the maximum, and the chance in ten of acting on a value below that share.
type ShareOdds = [(i32, i32)];
const HEALS_SELF: &ShareOdds = &[(2, 3), (3, 5), (4, 7), (5, 9)];
const HEALS_ALLY: &ShareOdds = &[(2, 7), (3, 8), (4, 9), (5, 10)];
const RESTORES_MP: &ShareOdds = &[(2, 2), (3, 4), (4, 6), (5, 8)];
const RETREATS: &ShareOdds = &[(4, 6), (5, 8)];

/// Each is a least value, and the chance in ten of acting on one that reaches it.
type ThresholdOdds = [(i32, i32)];
const THINKS_OF_ALLIES_BY_ABILITY: &ThresholdOdds = &[(20, 4), (40, 6), (60, 8)];
const CURES_ALLY_BY_POISON: &ThresholdOdds = &[(11, 4), (21, 6), (31, 8), (41, 10)];
const ALWAYS_THINKS_OF_ALLIES_FROM_ABILITY: i32 = 80;

/// These four are chances in ten.
const CONSIDERS_RETREAT: i32 = 5;
const ACTS_IN_CHARACTER: i32 = 7;
const ENEMY_THROWS_TO_WOUND: i32 = 6;
const THROWS_TO_POISON: i32 = 3;

/// It poisons if its poisoning beats its attack by more than one roll of the first, and beats one of the second.
const POISON_MARGIN_DIE: i32 = 50;
const POISON_ABILITY_DIE: i32 = 150;
const FULLY_POISONED: i32 = 95;
const POISONS_STRONGEST_OVER_APTITUDE: i32 = 60;
/// One of the party throws to wound if a roll of its throwing is over this.
const THROWING_ROLL_TO_BEAT: i32 = 20;

const NOBLE_MORALITY: i32 = 75;
const WICKED_MORALITY: i32 = 25;
const CLEVER_APTITUDE: i32 = 70;

/// One turn's thinking, for the fight's actor.
pub struct ClassicAi<'a> {
    pub rules: &'a Classic,
    pub fight: &'a Fight,
    pub dice: &'a mut Dice,
}

pub struct Decision {
    pub plan: Plan,
    /// The help that it calls for, which its allies then put first.
    pub asks_for: Option<Aid>,
}

impl From<Plan> for Decision {
    fn from(plan: Plan) -> Self {
        Self { plan, asks_for: None }
    }
}

/// The stat that healing, or else curing, brings down.
fn ailment(aid: Aid) -> Stat {
    if aid == Aid::Heal { Injury } else { Poison }
}

fn can_help(aid: Aid, giver: &Role, patient: &Role) -> bool {
    let ability = giver[aid.ability()];
    ability >= LEAST_ABILITY && ability > patient[ailment(aid)] - AILMENT_MARGIN
}

fn strength(fighter: &Fighter) -> i32 {
    fighter.role[Attack] + fighter.role[Hp]
}

/// Of all of a side, the fallen included.
struct SideStrength {
    total: i32,
    mean: i32,
}

impl SideStrength {
    fn of<'a>(side: impl Iterator<Item = &'a Fighter>) -> Self {
        let mut total = 0;
        let mut count = 0;
        for fighter in side {
            total += strength(fighter);
            count += 1;
        }
        Self { total, mean: total / count.max(1) }
    }
}

impl<'a> ClassicAi<'a> {
    pub fn decide(mut self) -> Decision {
        let me = self.me();
        if me[Stamina] < RESTS_BELOW_STAMINA {
            return self.here(BattleAction::Rest).into();
        }
        let needs_healing = me[Hp] < CRITICAL_HP
            || me[Injury] > TREATS_OWN_INJURY_OVER
            || self.finds_low(me[Hp], me[MaxHp], HEALS_SELF);
        if needs_healing && let Some(decision) = self.treat_self(Aid::Heal) {
            return decision;
        }
        let needs_curing = self.dice.chance_in_ten(me[Poison] / 10);
        if needs_curing && let Some(decision) = self.treat_self(Aid::Cure) {
            return decision;
        }

        self.restore_mp()
            .or_else(|| self.treat_ally(Aid::Heal))
            .or_else(|| self.treat_ally(Aid::Cure))
            .or_else(|| self.retreat())
            .or_else(|| self.support())
            .or_else(|| self.poison())
            .or_else(|| self.throw())
            .unwrap_or_else(|| self.attack())
            .into()
    }

    fn me(&self) -> &'a Role {
        &self.fight.actor().role
    }

    fn other_allies(&self) -> impl Iterator<Item = &'a Fighter> + use<'a> {
        let turn = self.fight.turn();
        self.fight.allies().filter(move |&(number, _)| number != turn).map(|(_, ally)| ally)
    }

    fn foes(&self) -> impl Iterator<Item = &'a Fighter> + use<'a> {
        self.fight.foes().map(|(_, foe)| foe)
    }

    fn own_strength(&self) -> SideStrength {
        SideStrength::of(self.fight.fighters.iter().filter(|fighter| self.fight.is_ally(fighter)))
    }

    fn foe_strength(&self) -> SideStrength {
        SideStrength::of(self.fight.fighters.iter().filter(|fighter| !self.fight.is_ally(fighter)))
    }

    fn finds_low(&mut self, value: i32, maximum: i32, odds: &ShareOdds) -> bool {
        odds.iter().any(|&(divisor, chance)| value < maximum / divisor && self.dice.chance_in_ten(chance))
    }

    fn finds_high(&mut self, value: i32, odds: &ThresholdOdds) -> bool {
        odds.iter().any(|&(least, chance)| value >= least && self.dice.chance_in_ten(chance))
    }

    fn here(&self, action: BattleAction) -> Plan {
        Plan::at(self.fight.actor().cell, action)
    }

    /// Retreats, and takes the first medicine that is wanted.
    fn use_medicine(&self, is_wanted: impl Fn(&Item) -> bool) -> Option<Plan> {
        let &(id, _) = self.fight.inventory().iter().find(|&&(id, _)| {
            let item = &self.fight.tables.items[id];
            item.purpose == ItemKind::Medicine && is_wanted(item)
        })?;
        Some(Plan::at(self.fight.cell_to_retreat_to(), BattleAction::Item(id)))
    }

    /// By its own ability, or with medicine, or else by asking an ally.
    fn treat_self(&mut self, aid: Aid) -> Option<Decision> {
        let me = self.me();
        // The original heals at any HP under 20, and so a weakling who is whole would do nothing else.
        let is_ailing = me[ailment(aid)] > 0 || (aid == Aid::Heal && me[Hp] < me[MaxHp]);
        if !is_ailing {
            return None;
        }
        if can_give(aid, me) && can_help(aid, me, me) {
            return Some(self.here(BattleAction::Aid(aid)).into());
        }
        let helps = |item: &Item| if aid == Aid::Heal { item.adds[Hp] > 0 } else { item.adds[Poison] < 0 };
        if let Some(plan) = self.use_medicine(helps) {
            return Some(plan.into());
        }

        // It attacks all the same, and from nearer to the helper if it can.
        let helper = self.other_allies().find(|ally| can_help(aid, &ally.role, me))?;
        let mut plan = self.attack();
        let near_helper = self.fight.cell_towards(helper.cell);
        if self.can_hit(plan.command.action, near_helper, plan.command.at) {
            plan.walk_to = near_helper;
        }
        Some(Decision { plan, asks_for: Some(aid) })
    }

    fn restore_mp(&mut self) -> Option<Plan> {
        let me = self.me();
        if self.finds_low(me[Mp], me[MaxMp], RESTORES_MP) {
            self.use_medicine(|item| item.adds[Mp] > 0)
        } else {
            None
        }
    }

    fn treat_ally(&mut self, aid: Aid) -> Option<Plan> {
        let me = self.me();
        let ability = me[aid.ability()];
        let thinks_of_allies = me[Stamina] > STAMINA_TO_TREAT
            && (self.finds_high(ability, THINKS_OF_ALLIES_BY_ABILITY)
                || ability >= ALWAYS_THINKS_OF_ALLIES_FROM_ABILITY);
        if !thinks_of_allies {
            return None;
        }
        let patient = self
            .other_allies()
            .find(|ally| can_help(aid, me, &ally.role) && self.seems_in_need(ally, aid))?;
        Some(self.aid(aid, patient))
    }

    fn seems_in_need(&mut self, ally: &Fighter, aid: Aid) -> bool {
        let role = &ally.role;
        if ally.asks_for == Some(aid) {
            true
        } else if aid == Aid::Heal {
            role[Hp] < CRITICAL_HP.min(role[MaxHp])
                || role[Injury] > TREATS_ALLY_INJURY_OVER
                || self.finds_low(role[Hp], role[MaxHp], HEALS_ALLY)
        } else {
            self.finds_high(role[Poison], CURES_ALLY_BY_POISON)
        }
    }

    fn retreat(&mut self) -> Option<Plan> {
        let me = self.me();
        let retreats = self.dice.chance_in_ten(CONSIDERS_RETREAT)
            && (me[Hp] < CRITICAL_HP || self.finds_low(me[Hp], me[MaxHp], RETREATS));
        retreats.then(|| Plan::at(self.fight.cell_to_retreat_to(), BattleAction::Rest))
    }

    /// A weakling on the much stronger side looks after whoever of that side needs it most.
    fn support(&mut self) -> Option<Plan> {
        let foes = self.foe_strength();
        let is_weakling = strength(self.fight.actor()) < foes.mean / 2;
        if !is_weakling || self.own_strength().total <= 2 * foes.total {
            return None;
        }
        let aid = [Aid::Heal, Aid::Cure].into_iter().find(|&aid| can_give(aid, self.me()))?;
        let need = |Fighter { role, .. }: &Fighter| {
            if aid == Aid::Heal { role[MaxHp] - role[Hp] } else { role[Poison] }
        };
        let in_need = self.fight.allies().map(|(_, ally)| ally).filter(|ally| need(ally) > 0);
        let patient = in_need.min_by_key(|ally| Reverse(need(ally)))?;
        Some(self.aid(aid, patient))
    }

    fn poison(&mut self) -> Option<Plan> {
        let me = self.me();
        let poisons = me[Poisoning] - me[Attack] > self.dice.roll(POISON_MARGIN_DIE)
            && me[Poisoning] > self.dice.roll(POISON_ABILITY_DIE);
        if !poisons {
            return None;
        }
        let picks_strongest =
            me[Aptitude] > POISONS_STRONGEST_OVER_APTITUDE && self.dice.chance_in_ten(ACTS_IN_CHARACTER);
        let mut victims = self
            .foes()
            .filter(|foe| foe.role[Poison] < FULLY_POISONED && foe.role[Resistance] < me[Poisoning]);
        // Otherwise the original means to take the nearest, but takes the first.
        let victim = if picks_strongest {
            victims.min_by_key(|foe| Reverse(foe.role[Attack]))
        } else {
            victims.next()
        };
        Some(self.aid(Aid::Poison, victim?))
    }

    fn throw(&mut self) -> Option<Plan> {
        let fight = self.fight;
        let &(item, _) =
            fight.inventory().iter().find(|&&(id, _)| self.wants_to_throw(&fight.tables.items[id]))?;
        let target = self.choose_target()?;
        Some(self.move_into_range(BattleAction::Item(item), target).unwrap_or_else(|| self.attack()))
    }

    /// It must promise more than an attack would. The party is more sparing with its things than enemies are.
    fn wants_to_throw(&mut self, item: &Item) -> bool {
        if item.purpose != ItemKind::Thrown {
            return false;
        }
        let me = self.me();
        let is_in_party = self.fight.actor().side == Side::Party;
        let to_beat = if is_in_party { 3 * me[Attack] / 2 } else { me[Attack] };
        if item.adds[Hp].abs() > to_beat {
            let throws = if is_in_party {
                self.dice.roll(me[Throwing]) > THROWING_ROLL_TO_BEAT
            } else {
                self.dice.chance_in_ten(ENEMY_THROWS_TO_WOUND)
            };
            if throws {
                return true;
            }
        }
        item.adds[Poison] > to_beat && self.dice.chance_in_ten(THROWS_TO_POISON)
    }

    /// The noble go for the strongest, the wicked for the weakest, and the clever for a healer. Ties go to the first.
    fn choose_target(&mut self) -> Option<&'a Fighter> {
        let me = self.me();
        if me[Morality] >= NOBLE_MORALITY && self.dice.chance_in_ten(ACTS_IN_CHARACTER) {
            self.foes().min_by_key(|foe| Reverse(foe.role[Attack]))
        } else if me[Morality] <= WICKED_MORALITY && self.dice.chance_in_ten(ACTS_IN_CHARACTER) {
            self.weakest_foe()
        } else if me[Aptitude] >= CLEVER_APTITUDE && self.dice.chance_in_ten(ACTS_IN_CHARACTER) {
            self.healer_to_stop().or_else(|| self.weakest_foe())
        } else {
            self.fight.nearest_foe(self.fight.actor().cell)
        }
    }

    fn weakest_foe(&self) -> Option<&'a Fighter> {
        self.foes().min_by_key(|foe| foe.role[Attack])
    }

    /// The foes' best healer, unless its own side has a poisoner.
    fn healer_to_stop(&self) -> Option<&'a Fighter> {
        if self.fight.allies().any(|(_, ally)| ally.role[Poisoning] > LEAST_ABILITY) {
            return None;
        }
        self.foes()
            .min_by_key(|foe| Reverse(foe.role[Medicine]))
            .filter(|foe| foe.role[Medicine] >= LEAST_ABILITY)
    }

    fn can_hit(&self, action: BattleAction, from: IVec2, target: IVec2) -> bool {
        let area = self.rules.area(self.fight, action);
        area.is_some_and(|area| FiringCells::new(self.fight, area, target).contains(from))
    }

    /// `None` if the target cannot be reached in this turn.
    fn move_into_range(&self, action: BattleAction, target: &Fighter) -> Option<Plan> {
        let area = self.rules.area(self.fight, action)?;
        Some(Plan::aimed(self.fight.cell_to_hit_from(area, target.cell)?, action, target.cell))
    }

    /// If the target is out of reach, a strong fighter attacks instead, and any other rests on the way there.
    fn aid(&mut self, aid: Aid, target: &Fighter) -> Plan {
        if let Some(plan) = self.move_into_range(BattleAction::Aid(aid), target) {
            plan
        } else if self.me()[Attack] > self.own_strength().mean {
            self.attack()
        } else {
            Plan::at(self.fight.cell_towards(target.cell), BattleAction::Rest)
        }
    }

    /// With a skill at random. If the target is out of reach it goes that way, and hits the nearest foe or rests.
    fn attack(&mut self) -> Plan {
        // Both are rolled for even by one who cannot attack.
        let skills = &self.me().skills;
        let known = skills.get(self.dice.roll(skills.len() as i32) as usize);
        let target = self.choose_target();
        let (action, target) = match (known, target) {
            (Some(known), Some(target)) if self.rules.can_attack(self.fight) => {
                (BattleAction::Skill(known.skill), target)
            }
            _ => return self.here(BattleAction::Rest),
        };
        if let Some(plan) = self.move_into_range(action, target) {
            return plan;
        }
        let walk_to = self.fight.cell_towards(target.cell);
        match self.fight.nearest_foe(walk_to) {
            Some(foe) if self.can_hit(action, walk_to, foe.cell) => Plan::aimed(walk_to, action, foe.cell),
            _ => Plan::at(walk_to, BattleAction::Rest),
        }
    }
}

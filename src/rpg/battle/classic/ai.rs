//! How the original's computer fights: it takes the first of its stages that yields a plan.

use super::{Classic, can_give};
use crate::rpg::battle::{Aid, BattleAction, BattleRules, Command, Fight, Fighter, Plan, Side};
use crate::rpg::content::Stat::*;
use crate::rpg::content::{Item, ItemKind, Role, Stat};
use crate::rpg::dice::Dice;

pub struct Mind<'a> {
    pub rules: &'a Classic,
    pub fight: &'a Fight,
    pub dice: &'a mut Dice,
}

/// What an aid mends.
fn ailment(aid: Aid) -> Stat {
    if aid == Aid::Heal { Injury } else { Poison }
}

fn can_mend(aid: Aid, giver: &Role, patient: &Role) -> bool {
    giver[aid.ability()] >= 20 && giver[aid.ability()] > patient[ailment(aid)] - 30
}

fn strength(fighter: &Fighter) -> i32 {
    fighter.role[Attack] + fighter.role[Hp]
}

impl<'a> Mind<'a> {
    fn me(&self) -> &'a Role {
        &self.fight.actor().role
    }

    /// Also returns any call for help.
    pub fn plan(mut self) -> (Plan, Option<Aid>) {
        let me = self.me();
        if me[Stamina] < 10 {
            return (self.fight.stay(BattleAction::Rest), None);
        }
        for aid in [Aid::Heal, Aid::Cure] {
            let is_urgent = match aid {
                Aid::Heal => {
                    me[Hp] < 20
                        || me[Injury] > 50
                        || self.is_low(me[Hp], me[MaxHp], &[(2, 3), (3, 5), (4, 7), (5, 9)])
                }
                _ => self.dice.roll(10) < me[Poison] / 10,
            };
            if let Some(answer) = is_urgent.then(|| self.tend_self(aid)).flatten() {
                return answer;
            }
        }
        let stages: [fn(&mut Self) -> Option<Plan>; 7] = [
            Self::drink,
            |mind| mind.tend_ally(Aid::Heal),
            |mind| mind.tend_ally(Aid::Cure),
            Self::retreat,
            Self::support,
            Self::poison,
            Self::throw,
        ];
        let plan = stages.into_iter().find_map(|stage| stage(&mut self));
        (plan.unwrap_or_else(|| self.attack()), None)
    }

    /// Below one part in so many, with so many chances in ten.
    fn is_low(&mut self, now: i32, most: i32, odds: &[(i32, i32)]) -> bool {
        odds.iter().any(|&(parts, chance)| now < most / parts && self.dice.tenths(chance))
    }

    fn take(&self, wanted: impl Fn(&Item) -> bool) -> Option<Plan> {
        let mut items = self.fight.inventory().iter().map(|slot| (slot.0, &self.fight.tables.items[slot.0]));
        let (item, _) = items.find(|(_, item)| item.purpose == ItemKind::Medicine && wanted(item))?;
        Some(Fight::stand(self.fight.refuge(), BattleAction::Item(item)))
    }

    fn tend_self(&mut self, aid: Aid) -> Option<(Plan, Option<Aid>)> {
        let (me, turn) = (self.me(), self.fight.turn());
        // The original heals at any HP under 20, and so a weakling who is whole would do nothing else.
        let is_ailing = me[ailment(aid)] > 0 || aid == Aid::Heal && me[Hp] < me[MaxHp];
        if !is_ailing {
            return None;
        }
        if can_give(aid, me) && can_mend(aid, me, me) {
            return Some((self.fight.stay(BattleAction::Aid(aid)), None));
        }
        if let Some(plan) =
            self.take(|item| if aid == Aid::Heal { item.adds[Hp] > 0 } else { item.adds[Poison] < 0 })
        {
            return Some((plan, None));
        }
        let (_, helper) =
            self.fight.allies().find(|(number, ally)| *number != turn && can_mend(aid, &ally.role, me))?;
        let (attack, beside) = (self.attack(), self.fight.towards(helper.cell));
        let area = self.rules.area(self.fight, attack.command.deed);
        let still_hits =
            area.is_some_and(|area| self.fight.ranges(area, attack.command.at)(beside).is_some());
        Some((if still_hits { Plan { walk_to: beside, ..attack } } else { attack }, Some(aid)))
    }

    fn drink(&mut self) -> Option<Plan> {
        let is_low = self.is_low(self.me()[Mp], self.me()[MaxMp], &[(2, 2), (3, 4), (4, 6), (5, 8)]);
        self.take(|item| is_low && item.adds[Mp] > 0)
    }

    fn tend_ally(&mut self, aid: Aid) -> Option<Plan> {
        let (me, fight, ability) = (self.me(), self.fight, self.me()[aid.ability()]);
        let odds = [(20, 4), (40, 6), (60, 8)];
        if me[Stamina] <= 50
            || !(odds.iter().any(|&(least, chance)| ability >= least && self.dice.tenths(chance))
                || ability >= 80)
        {
            return None;
        }
        let mut allies =
            fight.allies().filter(|(number, ally)| *number != fight.turn() && can_mend(aid, me, &ally.role));
        let (patient, _) = allies.find(|(_, Fighter { role, plea, .. })| {
            *plea == Some(aid)
                || match aid {
                    Aid::Heal => {
                        role[Hp] < 20.min(role[MaxHp])
                            || role[Injury] > 40
                            || self.is_low(role[Hp], role[MaxHp], &[(2, 7), (3, 8), (4, 9), (5, 10)])
                    }
                    _ => [(10, 4), (20, 6), (30, 8), (40, 10)]
                        .iter()
                        .any(|&(over, chance)| role[Poison] > over && self.dice.tenths(chance)),
                }
        })?;
        Some(self.assist(BattleAction::Aid(aid), patient))
    }

    fn retreat(&mut self) -> Option<Plan> {
        let me = self.me();
        let flees = self.dice.tenths(5) && (me[Hp] < 20 || self.is_low(me[Hp], me[MaxHp], &[(4, 6), (5, 8)]));
        flees.then(|| Fight::stand(self.fight.refuge(), BattleAction::Rest))
    }

    /// The sum and the number of a side's strengths, the fallen included.
    fn might(&self, friendly: bool) -> (i32, i32) {
        let side =
            self.fight.fighters.iter().filter(|other| (other.side == self.fight.actor().side) == friendly);
        side.fold((0, 0), |(sum, count), fighter| (sum + strength(fighter), count + 1))
    }

    /// A weakling on the stronger side looks after the others.
    fn support(&mut self) -> Option<Plan> {
        let ((ours, _), (theirs, count), fight) = (self.might(true), self.might(false), self.fight);
        if theirs / count.max(1) / 2 <= strength(fight.actor()) || ours <= 2 * theirs {
            return None;
        }
        let aid = [Aid::Heal, Aid::Cure].into_iter().find(|&aid| can_give(aid, self.me()))?;
        let need = |role: &Role| if aid == Aid::Heal { role[MaxHp] - role[Hp] } else { role[Poison] };
        let (patient, _) =
            fight.allies().filter(|ally| need(&ally.1.role) > 0).min_by_key(|ally| -need(&ally.1.role))?;
        Some(self.assist(BattleAction::Aid(aid), patient))
    }

    fn poison(&mut self) -> Option<Plan> {
        let me = self.me();
        if me[Poisoning] - me[Attack] <= self.dice.roll(50) || self.dice.roll(150) >= me[Poisoning] {
            return None;
        }
        let is_shrewd = me[Aptitude] > 60 && self.dice.tenths(7);
        let victims = self
            .fight
            .foes()
            .filter(|(_, foe)| foe.role[Poison] < 95 && foe.role[Resistance] < me[Poisoning]);
        let (victim, _) = victims.min_by_key(|(_, foe)| if is_shrewd { -foe.role[Attack] } else { 0 })?;
        Some(self.assist(BattleAction::Aid(Aid::Poison), victim))
    }

    fn throw(&mut self) -> Option<Plan> {
        let (me, fight) = (self.me(), self.fight);
        let is_ours = fight.actor().side == Side::Party;
        let bar = if is_ours { 3 * me[Attack] / 2 } else { me[Attack] };
        let &(item, _) = fight.inventory().iter().find(|slot| {
            let item = &fight.tables.items[slot.0];
            item.purpose == ItemKind::Thrown
                && (item.adds[Hp].abs() > bar
                    && if is_ours { self.dice.roll(me[Throwing]) > 20 } else { self.dice.tenths(6) }
                    || item.adds[Poison] > bar && self.dice.tenths(3))
        })?;
        let target = self.target()?;
        Some(self.reach(BattleAction::Item(item), target).unwrap_or_else(|| self.attack()))
    }

    fn target(&mut self) -> Option<usize> {
        let (me, fight) = (self.me(), self.fight);
        let least = |key: fn(&Role) -> i32| fight.foes().min_by_key(|foe| key(&foe.1.role)).map(|foe| foe.0);
        if me[Morality] >= 75 && self.dice.tenths(7) {
            least(|role| -role[Attack])
        } else if me[Morality] <= 25 && self.dice.tenths(7) {
            least(|role| role[Attack])
        } else if me[Aptitude] >= 70 && self.dice.tenths(7) {
            let has_poisoner = fight.allies().any(|ally| ally.1.role[Poisoning] > 20);
            let healer = least(|role| -role[Medicine])
                .filter(|&foe| fight.fighters[foe].role[Medicine] >= 20 && !has_poisoner);
            healer.or_else(|| least(|role| role[Attack]))
        } else {
            fight.nearest_foe(fight.actor().cell)
        }
    }

    fn reach(&self, deed: BattleAction, target: usize) -> Option<Plan> {
        let at = self.fight.fighters[target].cell;
        Some(Plan {
            walk_to: self.fight.stance(self.rules.area(self.fight, deed)?, at)?,
            command: Command { deed, at },
        })
    }

    /// Help that cannot reach becomes an attack if the helper is a fighter, and otherwise a rest on the way.
    fn assist(&mut self, deed: BattleAction, target: usize) -> Plan {
        let (sum, count) = self.might(true);
        self.reach(deed, target).unwrap_or_else(|| match self.me()[Attack] > sum / count.max(1) {
            true => self.attack(),
            false => Fight::stand(self.fight.towards(self.fight.fighters[target].cell), BattleAction::Rest),
        })
    }

    fn attack(&mut self) -> Plan {
        let (me, fight) = (self.me(), self.fight);
        let known = me
            .skills
            .get(self.dice.roll(me.skills.len() as i32) as usize)
            .filter(|_| self.rules.can_attack(fight));
        let Some((deed, target)) = known.map(|known| BattleAction::Skill(known.skill)).zip(self.target())
        else {
            return fight.stay(BattleAction::Rest);
        };
        self.reach(deed, target).unwrap_or_else(|| {
            let walk_to = fight.towards(fight.fighters[target].cell);
            let nearest = fight.nearest_foe(walk_to).map(|foe| fight.fighters[foe].cell);
            let hit = nearest.filter(|&at| {
                self.rules.area(fight, deed).is_some_and(|area| fight.ranges(area, at)(walk_to).is_some())
            });
            hit.map_or(Fight::stand(walk_to, BattleAction::Rest), |at| Plan {
                walk_to,
                command: Command { deed, at },
            })
        })
    }
}

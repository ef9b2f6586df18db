//! Both rule sets, with worked numbers. Dice that start at 1 roll 16838, 5758, 10113, 17515 and 31051.

use std::collections::BTreeMap;

use glam::{IVec2, ivec2};

use super::simple::Tuning;
use super::*;
use crate::rpg::content::Stat::*;
use crate::rpg::content::{
    Footing, Id, Item, ItemKind, KnownSkill, Map, Plane, Role, Shape, Skill, Stat, Stats, Tile,
};
use crate::rpg::dice::Dice;

const SKILL: Id = Id(1);
const ITEM: Id = Id(2);

fn stats(values: &[(Stat, i32)]) -> Stats {
    BTreeMap::from_iter(values.iter().copied()).into()
}

/// `h` is ours and `e` an enemy, in reading order, each with 100 HP and the skill. `#` is a wall and `~` water.
fn fight(rows: &[&str], skill: Skill) -> Fight {
    let tiles = [Tile::default(), Tile { footing: Footing::Water, ..Tile::default() }];
    let mut field = Map::new(ivec2(rows[0].len() as i32, rows.len() as i32), tiles.into());
    let mut fight = Fight { dice: Dice::raw(1), round: 1, ..Fight::default() };
    let stats = stats(&[(Hp, 100), (MaxHp, 100), (Level, 1)]);
    let role = Role { stats, skills: vec![KnownSkill { skill: SKILL, mastery: 0 }], ..Role::default() };
    for (y, row) in (0..).zip(rows) {
        for (x, letter) in (0..).zip(row.chars()) {
            let cell = ivec2(x, y);
            let fighter = |side| Fighter { role: role.clone(), cell, side, ..Fighter::default() };
            match letter {
                '#' => field.set(Plane::Wall, cell, 1),
                '~' => field.set(Plane::Ground, cell, 1),
                'h' => fight.fighters.push(fighter(Side::Party)),
                'e' => fight.fighters.push(fighter(Side::Enemies)),
                _ => {}
            }
        }
    }
    fight.tables.skills.define(SKILL, skill);
    Fight { field: field.into(), queue: (0..fight.fighters.len()).collect(), ..fight }
}

fn skill(shape: Shape, power: i32, reach: i32) -> Skill {
    let radius = if shape == Shape::Square { 1 } else { 0 };
    Skill {
        shape,
        power: [power; Skill::RANKS],
        reach: [reach; Skill::RANKS],
        radius: [radius; Skill::RANKS],
        ..Skill::default()
    }
}

impl Fight {
    fn given(mut self, fighter: usize, values: &[(Stat, i32)]) -> Self {
        for &(stat, value) in values {
            self.fighters[fighter].role[stat] = value;
        }
        self
    }

    /// Returns each fighter who is marked, with the change that is shown.
    fn does(&mut self, action: BattleAction, at: (i32, i32), rules: &dyn BattleRules) -> Vec<(usize, i32)> {
        let marks =
            self.perform(Command { action, at: at.into() }, rules).into_iter().flat_map(|blow| blow.marks);
        marks.map(|mark| (mark.fighter, mark.change.map_or(0, |change| change.1))).collect()
    }
}

fn classic() -> Classic {
    Classic { levels: vec![50, 150, 300], pairs: vec![(ITEM, SKILL, 30)] }
}

fn duel(row: &str) -> Fight {
    fight(&[row], skill(Shape::Single, 30, 12)).given(0, &[(Attack, 30)]).given(1, &[(Defence, 5)])
}

#[test]
fn a_classic_strike_has_the_damage_of_the_published_formula() {
    // (3 x 30 + 30) / 2 = 60 against 3 x 5 is 30, and both rolls are 18.
    let mut near = duel("he");
    assert_eq!(near.does(BattleAction::Skill(SKILL), (1, 0), &classic()), [(1, -30)]);
    assert_eq!(near.fighters[1].role[Injury], 3);
    assert_eq!(near.fighters[0].earned, 8);
    assert_eq!(duel("h....e").does(BattleAction::Skill(SKILL), (5, 0), &classic()), [(1, -26)]);
    assert_eq!(duel("h..........e").does(BattleAction::Skill(SKILL), (11, 0), &classic()), [(1, -20)]);
    // A blow that is turned still does a tenth of 60, plus 1 and less 3.
    assert_eq!(
        duel("he").given(1, &[(Defence, 99)]).does(BattleAction::Skill(SKILL), (1, 0), &classic()),
        [(1, -4)]
    );
}

#[test]
fn a_weapon_pairs_with_its_skill_and_a_double_strike_lands_twice() {
    let mut armed = duel("he");
    armed.fighters[0].role.weapon = Some(ITEM);
    assert_eq!(armed.does(BattleAction::Skill(SKILL), (1, 0), &classic()), [(1, -50)]);
    assert_eq!(
        duel("he").given(0, &[(DoubleStrike, 1)]).does(BattleAction::Skill(SKILL), (1, 0), &classic()).len(),
        2
    );
}

#[test]
fn a_skill_falls_to_the_rank_that_can_be_paid_for() {
    let mut fight =
        fight(&["he"], Skill { cost: 10, ..skill(Shape::Single, 0, 1) }).given(0, &[(Mp, 25), (Stamina, 99)]);
    fight.fighters[0].role.skills[0].mastery = 900;
    assert_eq!(classic().skill_cost(&fight, SKILL), SkillCost { mp: 20, is_usable: true });
}

#[test]
fn each_shape_hits_its_own_cells_and_no_ally() {
    let hit = |shape, at| {
        let marks = fight(&["h.ee", "he.e", "e..e"], skill(shape, 0, 3)).does(
            BattleAction::Skill(SKILL),
            at,
            &classic(),
        );
        Vec::from_iter(marks.into_iter().map(|mark| mark.0))
    };
    assert_eq!(hit(Shape::Single, (2, 0)), [1]);
    assert_eq!(hit(Shape::Line, (1, 0)), [1, 2]);
    assert_eq!(hit(Shape::Cross, (0, 0)), [6, 1, 2]);
    assert_eq!(hit(Shape::Square, (1, 1)), [6, 4, 1]);
}

#[test]
fn water_and_fighters_stop_a_walk_and_only_walls_an_aim() {
    let mut fight = fight(&["h~.", "e#.", "..."], Skill::default());
    fight.fighters[0].steps = 9;
    assert_eq!(Vec::from_iter(fight.walkable_cells().cells()), [IVec2::ZERO]);
    assert_eq!(
        [(2, 0), (1, 1), (1, 2)].map(|cell| fight.aimable_cells(IVec2::ZERO, 3).distance(cell.into())),
        [Some(2), None, Some(3)]
    );
}

#[test]
fn the_quick_go_first_and_further_and_waiting_goes_last() {
    let mut fight = fight(&["hhe"], Skill::default())
        .given(0, &[(Speed, 30)])
        .given(1, &[(Speed, 30), (Injury, 40)])
        .given(2, &[(Speed, 60)]);
    classic().begin_round(&mut fight);
    assert_eq!(&fight.queue[..], &[2, 1, 0][..]);
    assert_eq!([0, 1, 2].map(|number| fight.fighters[number].steps), [2, 1, 4]);
    fight.does(BattleAction::Wait, (0, 0), &classic());
    fight.end_turn(&classic());
    assert_eq!(fight.queue, [1, 0, 2]);
}

#[test]
fn poison_cure_and_heal() {
    let doctor = || {
        fight(&["hhe"], Skill::default())
            .given(0, &[(Poisoning, 60), (Curing, 30), (Medicine, 40), (Stamina, 60)])
    };
    assert_eq!(
        doctor().given(2, &[(Resistance, 20)]).does(BattleAction::Aid(Aid::Poison), (2, 0), &classic()),
        [(2, 10)]
    );
    assert_eq!(
        doctor().given(1, &[(Poison, 50)]).does(BattleAction::Aid(Aid::Cure), (1, 0), &classic()),
        [(1, -10)]
    );
    assert_eq!(
        doctor().given(1, &[(Poison, 51)]).does(BattleAction::Aid(Aid::Cure), (1, 0), &classic()),
        [(1, 0)]
    );
    assert_eq!(
        doctor().given(1, &[(Hp, 1), (Injury, 30)]).does(BattleAction::Aid(Aid::Heal), (1, 0), &classic()),
        [(1, 33)]
    );
    let mut ailing = doctor().given(1, &[(Injury, 40), (Poison, 30)]).given(2, &[(Hp, 2), (Poison, 99)]);
    assert_eq!(
        Vec::from_iter(classic().end_round(&mut ailing).iter().map(|mark| mark.change)),
        [Some((Hp, -5)), Some((Hp, -1))]
    );
}

#[test]
fn a_hidden_weapon_is_used_up() {
    let mut fight = duel("he").given(0, &[(Throwing, 30)]);
    fight
        .tables
        .items
        .define(ITEM, Item { purpose: ItemKind::Thrown, adds: stats(&[(Hp, -60)]), ..Item::default() });
    fight.bag.add(ITEM, 1);
    // (-60 / 4 - 3 - 2 x 30) / 3
    assert_eq!(fight.does(BattleAction::Item(ITEM), (1, 0), &classic()), vec![(1, -26)]);
    assert_eq!(fight.bag.count(ITEM), 0);
}

#[test]
fn victory_brings_levels_a_lesson_and_a_product() {
    let mut fight = duel("he").given(0, &[(Aptitude, 90), (Growth, 5)]);
    let book = Item {
        teaches: Some(SKILL),
        study_cost: 100,
        crafting_cost: 100,
        material: Some(Id(7)),
        products: vec![(Id(8), 2)],
        ..Item::default()
    };
    fight.tables.items.define(ITEM, book);
    fight.bag.add(Id(7), 3);
    fight.fighters[0].role.book = Some(ITEM);
    fight.setup.experience = 160;
    fight.outcome = Some(Outcome::Won);
    classic().award(&mut fight, false);
    let hero = &fight.fighters[0].role;
    // Two levels at once, with a gift of 1 + 16838 % 6 = 3.
    assert_eq!([Level, Attack, MaxHp, MaxMp, Study].map(|stat| hero[stat]), [3, 36, 136, 48, 0]);
    assert_eq!(hero.skills[0].mastery, 100);
    assert_eq!(&fight.bag.0[..], &[(Id(7), 1), (Id(8), 1)][..]);
}

#[test]
fn the_classic_computer_rests_heals_and_goes_round_walls() {
    let foe = || fight(&["e#h", "..."], skill(Shape::Single, 0, 1)).given(0, &[(Stamina, 99)]);
    assert_eq!(classic().plan(&mut foe().given(0, &[(Stamina, 5)])).command.action, BattleAction::Rest);
    assert_eq!(
        classic().plan(&mut foe().given(0, &[(Hp, 10), (Medicine, 30)])).command.action,
        BattleAction::Aid(Aid::Heal)
    );
    for (steps, cell, action) in [(2, (1, 1), BattleAction::Rest), (3, (2, 1), BattleAction::Skill(SKILL))] {
        let mut fight = foe();
        fight.fighters[0].steps = steps;
        let plan = classic().plan(&mut fight);
        assert_eq!(plan.walk_to, cell.into());
        assert_eq!(plan.command.action, action);
    }
}

#[test]
fn simple_damage_is_attack_less_six_tenths_of_defence_within_a_tenth() {
    let range = |attack, defence| {
        let attacker = Combatant { attack, ..Combatant::default() };
        let defender = Combatant { defence, ..Combatant::default() };
        let mut dice = Dice::raw(1);
        let all =
            Vec::from_iter((0..500).map(|_| Tuning::default().damage(&attacker, &defender, 0, &mut dice)));
        (*all.iter().min().unwrap(), *all.iter().max().unwrap())
    };
    assert_eq!(range(130, 50), (90, 110));
    assert_eq!(range(5, 50), (1, 1));
}

#[test]
fn the_quick_are_missed_more_often() {
    let percent_missed = |speed| {
        let mut dice = Dice::raw(1);
        let defender = Combatant { speed, ..Combatant::default() };
        let mut misses = 0;
        for _ in 0..10_000 {
            if !Tuning::default().hits(&Combatant::default(), &defender, &mut dice) {
                misses += 1;
            }
        }
        f64::from(misses) / 100.0
    };
    // 5%, and 1% more for each point of speed, up to 30%.
    assert_eq!(percent_missed(-5), 0.0);
    assert!((14.0..16.0).contains(&percent_missed(10)));
    assert!((29.0..31.0).contains(&percent_missed(99)));
}

#[test]
fn a_simple_enemy_goes_for_the_weakest_and_attacks_plainly_while_its_skill_cools() {
    let rules = Simple { tuning: Tuning { whim_percent: 0, ..Tuning::default() }, formula: None };
    let cooling = Skill { cooldown: 1, cost: 4, ..skill(Shape::Single, 5, 1) };
    let mut fight = fight(&["eh", "h."], cooling).given(0, &[(Mp, 8), (MaxMp, 8)]).given(2, &[(Hp, 90)]);
    let actions = [(); 5].map(|()| {
        let command = rules.plan(&mut fight).command;
        assert_eq!(command.at, ivec2(0, 1));
        fight.perform(command, &rules);
        rules.end_round(&mut fight);
        command.action
    });
    assert_eq!(
        actions,
        [
            BattleAction::Skill(SKILL),
            BattleAction::Attack,
            BattleAction::Skill(SKILL),
            BattleAction::Attack,
            BattleAction::Attack
        ]
    );
}

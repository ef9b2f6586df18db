//! Qingya's battles under another formula, with no window. `cargo run --example custom_rules`

use palcade::kit::{Combatant, Dice, Error, Formula, Rpg};

const RUNS: u64 = 100;

/// Armour takes a share of a blow, and whoever is nearly dead hits twice as hard.
struct LastStand;

impl Formula for LastStand {
    fn damage(&self, attacker: &Combatant, defender: &Combatant, power: i32, dice: &mut Dice) -> i32 {
        let fury = if 4 * attacker.hp <= attacker.max_hp { 2 } else { 1 };
        fury * (attacker.attack + power) * 20 / (20 + defender.defence) + dice.roll(3)
    }
}

/// The battles won, and the rounds that they all took.
fn tally(game: &Rpg, battle: &str) -> Result<(u32, u32), Error> {
    (0..RUNS).try_fold((0, 0), |(won, rounds), seed| {
        game.battle(battle, seed).map(|verdict| (won + u32::from(verdict.won), rounds + verdict.rounds))
    })
}

fn main() -> Result<(), Error> {
    let (usual, custom) = (Rpg::open("qingya")?, Rpg::open("qingya")?.with_formula(LastStand)?);
    for battle in ["wolves", "chief", "lu"] {
        let (before, after) = (tally(&usual, battle)?.0, tally(&custom, battle)?.0);
        println!("{battle}: {before} of {RUNS} won, and {after} with a last stand");
    }
    // `custom.play()` would open the whole game in a window, under these rules.
    Ok(())
}

#[test]
fn the_formula_changes_how_battles_go() -> Result<(), Error> {
    let game = Rpg::open("qingya")?;
    assert_ne!(tally(&game, "wolves")?, tally(&game.with_formula(LastStand)?, "wolves")?);
    Ok(())
}

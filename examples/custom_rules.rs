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

#[derive(Debug, Default, PartialEq)]
struct Tally {
    won: u32,
    rounds: u32,
}

fn tally(game: &Rpg, battle: &str) -> Result<Tally, Error> {
    let mut tally = Tally::default();
    for seed in 0..RUNS {
        let verdict = game.battle(battle, seed)?;
        tally.rounds += verdict.rounds;
        if verdict.won {
            tally.won += 1;
        }
    }
    Ok(tally)
}

fn main() -> Result<(), Error> {
    let usual = Rpg::open("qingya")?;
    let custom = Rpg::open("qingya")?.with_formula(LastStand)?;
    for battle in ["wolves", "chief", "lu"] {
        let before = tally(&usual, battle)?.won;
        let after = tally(&custom, battle)?.won;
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

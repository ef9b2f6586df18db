//! What the hero takes from one level to the next.

use serde::{Deserialize, Serialize};

use crate::platformer::content::rules::{CheatToggle, HeroRules, Weapon};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Stats {
    pub health: i32,
    /// Counting the one being played.
    pub lives: i32,
    pub score: u32,
    pub weapon: Weapon,
    pub(super) ammo: [i32; 3],
    /// Once he has, save points no longer save.
    pub has_cheated: bool,
    /// A bit for each [`CheatToggle`] that is on.
    #[serde(rename = "boons")]
    cheats: u16,
}

impl Stats {
    pub fn new(rules: &HeroRules) -> Self {
        Self {
            health: rules.health,
            lives: rules.lives,
            score: 0,
            weapon: rules.weapons.first().copied().unwrap_or(Weapon::Pistol),
            ammo: rules.ammo,
            has_cheated: false,
            cheats: 0,
        }
    }

    pub fn has(&self, cheat: CheatToggle) -> bool {
        self.cheats & (1 << cheat as u16) != 0
    }

    pub fn toggle(&mut self, cheat: CheatToggle) {
        self.cheats ^= 1 << cheat as u16;
    }

    /// A speed or a height, raised by half if this cheat is on.
    pub fn boosted(&self, value: i32, cheat: CheatToggle) -> i32 {
        if self.has(cheat) { value * 3 / 2 } else { value }
    }

    pub fn ammo(&self, weapon: Weapon) -> i32 {
        self.ammo[weapon as usize]
    }

    pub fn add_ammo(&mut self, weapon: Weapon, amount: i32, rules: &HeroRules) {
        self.ammo[weapon as usize] = (self.ammo(weapon) + amount).min(rules.max_ammo);
    }

    pub fn next_weapon(&mut self, rules: &HeroRules) {
        let later = rules.weapons.iter().skip_while(|&&weapon| weapon != self.weapon).skip(1);
        self.weapon = later.chain(&rules.weapons).next().copied().unwrap_or(self.weapon);
    }

    pub fn add_life(&mut self, rules: &HeroRules) {
        self.lives = (self.lives + 1).min(rules.max_lives);
    }

    /// Returns whether that earned a life.
    pub fn add_score(&mut self, points: u32, rules: &HeroRules) -> bool {
        let earned = |score: u32| score.checked_div(rules.extra_life_every);
        let before = earned(self.score);
        self.score = self.score.saturating_add(points);
        let earns_life = earned(self.score) > before;
        if earns_life {
            self.add_life(rules);
        }
        earns_life
    }
}

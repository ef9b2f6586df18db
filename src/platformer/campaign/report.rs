//! A campaign's state as JSON, which `--state` prints.

use serde_json::{Value, json};

use super::Campaign;
use super::screen::CampaignScreen;
use crate::game::{Game, state_hash};
use crate::platformer::content::Key;
use crate::platformer::content::rules::Weapon;
use crate::platformer::world::{Actor, LevelPhase};

impl Campaign {
    pub(super) fn report(&self) -> Value {
        let world = self.world();
        let stats = &world.hero.stats;
        let objects = world.population.awake.iter().map(|actor| {
            let at = actor.object.px();
            json!({ "logic": self.logic_name(actor), "x": at.x, "y": at.y })
        });
        let ammo = [Weapon::Pistol, Weapon::Magic, Weapon::Dynamite].map(|weapon| stats.ammo(weapon));
        json!({
            "game": self.id(),
            "tick": self.ticks,
            "screen": self.screen_name(),
            "hash": state_hash(&self.state),
            "level": self.state.setup.level,
            "finished": world.finished(),
            "camera": world.shared.camera.position.px(),
            "hero": {
                "x": world.hero.object.px().x,
                "y": world.hero.object.px().y,
                "state": world.hero.state_name(),
                "health": stats.health,
                "lives": stats.lives,
                "score": stats.score,
                "ammo": ammo,
            },
            "objects": Vec::from_iter(objects),
        })
    }

    fn screen_name(&self) -> &'static str {
        match (self.state.screen, self.world().phase) {
            (CampaignScreen::Title | CampaignScreen::Menu(_) | CampaignScreen::Help, _) => "title",
            (CampaignScreen::Loading, _) => "loading",
            (CampaignScreen::Ending, _) => "ending",
            (_, LevelPhase::Won) => "tally",
            (_, LevelPhase::Lost) => "game_over",
            _ => "play",
        }
    }

    /// The name that the level placed it by, or else that of its logic's type.
    fn logic_name(&self, actor: &Actor) -> &str {
        let placed = self.level().rules.logics.keys().find(|name| Key::of(name) == actor.object.name);
        placed.map_or(actor.logic.type_name(), String::as_str)
    }
}

//! Draws the stack of scenes. Nothing here changes the game.

mod battle;
mod battle_hud;
mod captions;
mod colors;
mod details;
mod dialog;
mod explore;
mod flow;
mod landscape;
mod lights;
mod menu;
mod painter;
mod stills;
mod transform;

use painter::ScenePainter;
pub use painter::{LitFlash, ViewContext};

use super::content::Id;
use super::scenes::combat::Combat;
use super::scenes::{Scene, SceneStack};
use super::world::World;
use crate::draw::DrawList;

/// Tells `need` of every sheet that the scenes may draw from.
pub fn list_sheets(stack: &SceneStack, world: &World, mut need: impl FnMut(Id)) {
    let style = &world.content.style;
    for scene in &stack.scenes {
        let picture = match scene {
            Scene::Title => style.title_picture,
            Scene::Defeat => style.defeat_picture,
            Scene::Finale(finale) => finale.slide(world).and_then(|slide| slide.pic),
            _ => None,
        };
        if let Some(picture) = picture {
            need(picture.sheet);
        }
        match scene {
            Scene::Explore(_) | Scene::Naming(_) => list_sheets_of_map(world, &mut need),
            Scene::Combat(combat) => list_sheets_of_battle(combat, world, &mut need),
            _ => {}
        }
    }
}

fn list_sheets_of_map(world: &World, need: &mut impl FnMut(Id)) {
    for &sheet in &world.content.style.sheets {
        need(sheet);
    }
    if let Some(decor) = &world.map.decor {
        need(decor.sheet);
    }
}

fn list_sheets_of_battle(combat: &Combat, world: &World, need: &mut impl FnMut(Id)) {
    let field = &combat.fight.field;
    need(match &field.decor {
        Some(decor) => decor.sheet,
        None => field.tile(1).pic.sheet,
    });
    for flourish in world.content.flourishes.values() {
        need(flourish.frames.sheet);
    }
    for fighter in &combat.fight.fighters {
        if let Some(figure) = world.content.figures.get(&fighter.role.figure)
            && let Some(swings) = figure.swings
        {
            need(swings);
        }
    }
}

pub fn draw(stack: &SceneStack, cx: ViewContext, out: &mut DrawList) {
    let painter = &mut ScenePainter::begin(cx, out);
    let combat = stack.combat();
    if let Some(combat) = combat {
        battle::draw(combat, painter);
    } else if let Some(Scene::Explore(explore)) = stack.scenes.first() {
        explore::draw(explore, painter);
    }

    painter.end_lighting();

    // Of the menus that are open, only the top one is seen.
    let top_menu = stack.scenes.iter().rposition(|scene| matches!(scene, Scene::Menu(_)));
    for (number, scene) in stack.scenes.iter().enumerate() {
        match scene {
            Scene::Title => stills::draw_title(painter),
            Scene::Defeat => stills::draw_defeat(painter),
            Scene::Finale(finale) => stills::draw_finale(finale, painter),
            Scene::Naming(naming) => stills::draw_naming(naming, painter),
            Scene::Explore(_) if stack.scenes.len() == 1 => captions::draw(painter),
            Scene::Script(_) => dialog::draw_sketches(painter),
            Scene::Dialog(dialog) => dialog::draw(dialog, painter),
            Scene::Menu(menu) if Some(number) == top_menu => menu::draw(menu, combat, painter),
            Scene::Combat(combat) => battle_hud::draw(combat, painter),
            _ => {}
        }
    }
}

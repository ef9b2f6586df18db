//! Draws the stack of scenes. Nothing here changes the game.

mod battle;
mod dialog;
mod landscape;
mod menu;
mod pen;
mod sheet;
mod stills;
mod voice;

use pen::Pen;
pub use voice::Voice;

use super::content::Id;
use super::gallery::Gallery;
use super::scenes::{Scene, Stack};
use super::world::World;
use crate::draw::DrawList;
use crate::game::DrawOptions;

/// Names every sheet that the scenes may draw from.
pub fn sheets(stack: &Stack, world: &World, mut need: impl FnMut(Id)) {
    let content = &world.content;
    for scene in &stack.scenes {
        match scene {
            Scene::Title => content.style.title_picture.into_iter().for_each(|pic| need(pic.sheet)),
            Scene::Defeat => content.style.defeat_picture.into_iter().for_each(|pic| need(pic.sheet)),
            Scene::Finale(finale) => {
                finale.slide(world).and_then(|slide| slide.pic).into_iter().for_each(|pic| need(pic.sheet))
            }
            Scene::Explore(_) | Scene::Naming(_) => {
                let decor = world.map.decor.as_ref().map(|decor| decor.sheet);
                content.style.sheets.iter().copied().chain(decor).for_each(&mut need);
            }
            Scene::Combat(combat) => {
                let field = &combat.fight.field;
                need(field.decor.as_ref().map_or(field.tile(1).pic.sheet, |decor| decor.sheet));
                content.flourishes.values().for_each(|flourish| need(flourish.frames.sheet));
                let figures = combat
                    .fight
                    .fighters
                    .iter()
                    .filter_map(|fighter| content.figures.get(&fighter.role.figure));
                figures.filter_map(|figure| figure.swings).for_each(&mut need);
            }
            _ => {}
        }
    }
}

pub fn draw(
    stack: &Stack,
    world: &World,
    gallery: &Gallery,
    voice: &Voice,
    look: DrawOptions,
    out: &mut DrawList,
) {
    let pen = &mut Pen::new(world, gallery, voice, look, out);
    match (stack.combat(), stack.scenes.first()) {
        (Some(combat), _) => battle::field(combat, world, pen),
        (None, Some(Scene::Explore(explore))) => landscape::place(explore, world, pen),
        _ => {}
    }
    overlays(stack, world, pen);
}

fn overlays(stack: &Stack, world: &World, pen: &mut Pen) {
    let last_menu = stack.scenes.iter().rposition(|scene| matches!(scene, Scene::Menu(_)));
    for (number, scene) in stack.scenes.iter().enumerate() {
        match scene {
            Scene::Title => stills::title(world, pen),
            Scene::Defeat => stills::defeat(world, pen),
            Scene::Finale(finale) => stills::finale(finale, world, pen),
            Scene::Naming(naming) => stills::naming(naming, world, pen),
            Scene::Explore(_) if stack.combat().is_none() => {
                dialog::captions(stack.scenes.len() == 1, world, pen)
            }
            Scene::Script(_) => dialog::sketches(world, pen),
            Scene::Dialog(dialog) => dialog::draw(dialog, world, pen),
            Scene::Menu(menu) if Some(number) == last_menu => menu::draw(menu, stack.combat(), world, pen),
            Scene::Combat(combat) => battle::overlay(combat, world, pen),
            _ => {}
        }
    }
}

//! Finds the views in which a level has placed more effects than are shown.

use glam::IVec2;

use crate::draw::Light;
use crate::platformer::content::{EffectParticles, LevelEffects, LineBudget};

pub fn remarks(effects: &LevelEffects, half_view: IVec2) -> Vec<String> {
    let LevelEffects { lights, emitters, lines, .. } = effects;
    let mut remarks = Vec::new();
    let mut remark = |crowd: Option<IVec2>, what: String| {
        remarks.extend(crowd.map(|IVec2 { x, y }| {
            format!("there are more than {what} around {x}, {y}, and only so many are shown")
        }));
    };

    for (sites, margin, limit, what) in [
        (lights, Light::MAX_RADIUS as i32, LevelEffects::MAX_LIGHTS_IN_VIEW, "lights"),
        (emitters, LevelEffects::EMITTER_MARGIN_PX, LevelEffects::MAX_EMITTERS_IN_VIEW, "emitters"),
        (lines, 0, LevelEffects::MAX_BOXES_IN_VIEW, "boxes of line effects"),
    ] {
        let crowd = sites.crowd(half_view + margin, |view| sites.overlapping(view).nth(limit).is_some());
        remark(crowd, format!("{limit} {what}"));
    }

    let crowd = emitters.crowd(half_view + LevelEffects::EMITTER_MARGIN_PX, |view| {
        let sites = emitters.overlapping(view).take(LevelEffects::MAX_EMITTERS_IN_VIEW);
        sites.map(|site| effects.at(site).particles.slots()).sum::<u32>() > EffectParticles::MAX_SLOTS
    });
    remark(crowd, format!("{} particles", EffectParticles::MAX_SLOTS));

    let crowd = lines.crowd(half_view, |view| {
        let mut budget = LineBudget::new(view, half_view);
        let mut sites = lines.overlapping(view).take(LevelEffects::MAX_BOXES_IN_VIEW);
        sites.any(|site| effects.at(site).lines.is_some_and(|effect| !budget.spend(site, &effect)))
    });
    let limits = format!(
        "{} views of line effects, or {} in height,",
        LineBudget::MAX_VIEWS,
        LineBudget::MAX_VIEW_HEIGHTS
    );
    remark(crowd, limits);
    remarks
}

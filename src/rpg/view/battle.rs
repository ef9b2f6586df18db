use glam::{IVec2, ivec2};

use super::landscape::{self, Lens, Piece, Tier};
use super::pen::{Align, Hue, Pen};
use super::sheet;
use crate::base::Rect;
use crate::draw::PaletteRow;
use crate::rpg::battle::{ActionResult, Fight, Fighter, Side, StatChange};
use crate::rpg::content::{Pic, Stat, words};
use crate::rpg::gallery::{DIAMOND, OUTLINE};
use crate::rpg::scenes::combat::{Combat, Phase, Timing};
use crate::rpg::world::{CellMotion, World};

const FLASH_TICKS: i32 = 8;

/// The blow being shown, and when its parts come.
fn blow<'a>(combat: &'a Combat, world: &World) -> Option<(&'a ActionResult, Timing)> {
    let Phase::Acting { blows, .. } = &combat.phase else { return None };
    blows.first().map(|blow| (blow, Timing::of(blow, &combat.fight.actor().role, &world.content)))
}

fn glide(combat: &Combat, number: usize) -> CellMotion {
    let is_walking = number == combat.fight.turn() && combat.walker.is_moving();
    if is_walking { combat.walker } else { CellMotion::at(combat.fight.fighters[number].cell) }
}

fn pose(combat: &Combat, number: usize, world: &World, pen: &Pen) -> Option<Pic> {
    let Fighter { role, facing, .. } = &combat.fight.fighters[number];
    let figure = world.content.figures.get(&role.figure)?;
    let kind = blow(combat, world).and_then(|blow| blow.0.swing).filter(|_| number == combat.fight.turn());
    let swinging = kind.map(|kind| role.swing_for(kind)).map(|kind| {
        let (before, len) =
            (role.swings[..kind].iter().map(|swing| swing.frames).sum::<i32>(), role.swings[kind].frames);
        let frame = (combat.ticks / world.content.style.frame_ticks).min(len - 1);
        Pic { sheet: figure.swings.unwrap_or_default(), frame: 4 * before + *facing as i32 * len + frame }
    });
    let standing = landscape::stride(
        figure.stance,
        *facing,
        glide(combat, number).is_moving().then_some(combat.ticks),
        world,
    );
    Some(swinging.filter(|&pic| pen.gallery.frame(pic).is_some()).unwrap_or(standing))
}

pub fn field(combat: &Combat, world: &World, pen: &mut Pen) {
    let (fight, style) = (&combat.fight, &world.content.style);
    let (map, lens, blow) =
        (&*fight.field, Lens::new(style.iso.for_battle(), combat.camera, pen.look), blow(combat, world));
    let mut pieces = landscape::ground(map, &lens, pen);
    if let Some(aim) = combat.aim() {
        let hue = aim.deed.map_or(Hue::Blue, |(_, area)| if area.friendly { Hue::Green } else { Hue::Red });
        aim.allowed.iter().for_each(|&cell| pen.picture(DIAMOND, lens.at(cell), pen.ink(hue), 90));
        let hue = if aim.allowed.contains(&aim.cursor) { Hue::Gold } else { Hue::Grey };
        aim.covered(fight)
            .into_iter()
            .for_each(|cell| pen.picture(DIAMOND, lens.at(cell), pen.ink(hue), 170));
    }
    let mut ghosts = Vec::new();
    for (number, fighter) in fight.living() {
        let glide = glide(combat, number);
        let mut at = lens.gliding(glide);
        landscape::shadow(at, world, pen);
        if world.state.shade == 0 && (!pen.look.classic || number == fight.turn()) {
            let hue = if number == fight.turn() { Hue::Gold } else { side_hue(fighter) };
            pen.picture(OUTLINE, at, pen.ink(hue), if number == fight.turn() { u8::MAX } else { 130 });
        }
        let is_wound = |mark: &StatChange| {
            mark.fighter == number && mark.change.is_some_and(|change| change.0 == Stat::Hp && change.1 < 0)
        };
        let hurt_for = blow
            .as_ref()
            .filter(|blow| blow.0.marks.iter().any(is_wound))
            .map_or(-1, |blow| combat.ticks - blow.1.impact - 1);
        let is_reeling = (0..FLASH_TICKS).contains(&hurt_for);
        at.x += if is_reeling && !pen.voice.calm { [2.0, -2.0][hurt_for as usize / 2 % 2] } else { 0.0 };
        let opacity = if combat.shown_hp[number] > 0 {
            255
        } else {
            (255 - 255 * hurt_for / Timing::FLOAT).clamp(0, 255) as u8
        };
        let row = if is_reeling { pen.flash } else { PaletteRow::default() };
        if let Some(pic) = pose(combat, number, world, pen) {
            pieces.push(Piece { row, opacity, ..Piece::walker(pic, at, map, glide) });
            ghosts.push((pic, at, row, opacity / 3));
        }
    }
    if let Some((blow, timing)) = &blow
        && let Some(frames) =
            blow.flourish.and_then(|id| world.content.flourishes.get(&id)).map(|flourish| flourish.frames)
        && let Some(number) = Some((combat.ticks - timing.flourish).div_euclid(style.frame_ticks))
            .filter(|at| (0..frames.len).contains(at))
    {
        pieces.extend(
            blow.cells
                .iter()
                .map(|&cell| Piece::new(frames.frame(number), lens.at(cell), map, cell, Tier::Effect)),
        );
    }
    landscape::stand(pieces, pen);
    if !pen.look.classic && blow.is_none() {
        ghosts.sort_by(|a, b| a.1.y.total_cmp(&b.1.y));
        ghosts.into_iter().for_each(|(pic, at, row, opacity)| pen.picture(pic, at, row, opacity));
    }
    lens.particles(pen);
}

fn side_hue(fighter: &Fighter) -> Hue {
    if fighter.side == Side::Party { Hue::Green } else { Hue::Red }
}

pub fn overlay(combat: &Combat, world: &World, pen: &mut Pen) {
    let (fight, iso) = (&combat.fight, world.content.style.iso);
    if world.state.shade > 0 || fight.fighters.is_empty() {
        return;
    }
    let lens = Lens::new(iso.for_battle(), combat.camera, pen.look);
    let (gallery, figures) = (pen.gallery, &world.content.figures);
    let above = |number: usize| {
        let standing = figures
            .get(&fight.fighters[number].role.figure)
            .and_then(|figure| gallery.frame(figure.stance.frame(0)));
        lens.gliding(glide(combat, number)).round().as_ivec2()
            - IVec2::Y * (standing.map_or(0, |frame| frame.anchor.y) + 7)
    };
    for (number, fighter) in
        fight.living().filter(|entry| combat.shown_hp[entry.0] > 0 && !pen.look.classic).collect::<Vec<_>>()
    {
        let hue = if fighter.role[Stat::Poison] > 0 { Hue::Violet } else { side_hue(fighter) };
        pen.bar(
            Rect::new(-12, 0, 12, 3).moved(above(number)),
            (combat.shown_hp[number], fighter.role[Stat::MaxHp]),
            hue,
        );
    }
    let top = ivec2(0, 4 - pen.half.y);
    match (&combat.phase, blow(combat, world)) {
        (_, Some((blow, timing))) => {
            if !blow.title.is_empty() {
                pen.plaque(&blow.title, top, Hue::Gold);
            }
            let age = combat.ticks - timing.impact;
            for mark in blow.marks.iter().filter(|_| (1..=Timing::FLOAT).contains(&age)) {
                let (text, hue) = match mark.change {
                    None => (words("閃開", "Miss"), Hue::Paper),
                    Some((Stat::Hp, by)) => {
                        (format!("{by:+}").into(), if by < 0 { Hue::Gold } else { Hue::Green })
                    }
                    Some((stat, by)) => {
                        (format!("{by:+}").into(), if stat == Stat::Poison { Hue::Violet } else { Hue::Blue })
                    }
                };
                let at = above(mark.fighter) - IVec2::Y * (22 - (20 - age).max(0).pow(2) / 18);
                let half = pen.width(&text) / 2 + 2;
                pen.fill(Rect::new(-half, 0, half, 16).moved(at), Hue::Night, 200);
                pen.text(&text, at, Align::Centre, hue);
            }
        }
        (Phase::Intro, _) if !fight.setup.name.is_empty() => pen.plaque(&fight.setup.name, top, Hue::Gold),
        (Phase::Over(_), _) => return,
        _ if combat.auto => {
            pen.plaque(&words("自動：按取消接手", "Auto: cancel to take over"), top, Hue::Grey)
        }
        _ => {}
    }

    let target = combat.aim().and_then(|aim| fight.at(aim.cursor)).filter(|&target| target != fight.turn());
    let is_roomy = pen.half.x >= 240;
    let right = pen.half - sheet::CARD - 4;
    let cards = [
        (Some(fight.turn()).filter(|_| is_roomy || target.is_none()), right),
        (target, if is_roomy { right.with_x(4 - pen.half.x) } else { right }),
    ];
    for (number, corner) in cards {
        number.into_iter().for_each(|number| {
            sheet::card(&fight.fighters[number].role, combat.shown_hp[number], corner, world, pen)
        });
    }
    if is_roomy {
        order_of_turns(&combat.fight, pen);
    }
}

fn order_of_turns(fight: &Fight, pen: &mut Pen) {
    let waiting = fight.queue.iter().take(8).map(|&number| &fight.fighters[number]);
    let heading = words("第 {} 回合", "Round {}").with(fight.round as i32);
    let lines = Vec::from_iter(
        [(&heading, Hue::Gold)].into_iter().chain(waiting.map(|next| (&next.role.name, side_hue(next)))),
    );
    let (width, corner) = (
        lines.iter().map(|line| pen.width(line.0)).max().unwrap_or(0),
        ivec2(pen.half.x - 10, 8 - pen.half.y),
    );
    pen.panel(Rect::new(-width - 7, -5, 6, 17 * lines.len() as i32 + 3).moved(corner));
    (0..)
        .zip(lines)
        .for_each(|(row, (text, hue))| pen.text(text, corner + IVec2::Y * 17 * row, Align::Right, hue));
}

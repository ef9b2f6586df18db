//! Descriptions of roles, items and skills, which flow into whatever room the view has.

use glam::{IVec2, ivec2};

use super::dialog::portrait;
use super::pen::{Align, Hue, Pen};
use crate::base::Rect;
use crate::rpg::content::{Id, KnownSkill, Role, Shape, Skill, SkillEffect, Stat, Text, words};
use crate::rpg::world::World;

pub const CARD: IVec2 = ivec2(186, 74);
const ROW: i32 = 17;
const MARGIN: IVec2 = ivec2(8, 6);

enum Block {
    Words(Text, Hue),
    /// Names and values, in columns.
    Facts(Vec<(Text, Text)>),
    Gap(i32),
}

/// A panel as high as its blocks, which moves up if it must and can. Returns where it went.
fn panel(blocks: &[Block], room: Rect, pen: &mut Pen) -> Rect {
    let inner = |area: Rect| Rect::spanning(area.min() + MARGIN, area.max() - MARGIN);
    let out = pen.out.take();
    let bottom = flow(blocks, inner(room), pen) + MARGIN.y;
    pen.out = out;
    let top = (room.top - (bottom - room.bottom).max(0)).max(3 - pen.half.y).min(room.top);
    let area = Rect { top, bottom: bottom.min(room.bottom), ..room };
    pen.panel(area);
    flow(blocks, inner(area), pen);
    area
}

fn flow(blocks: &[Block], area: Rect, pen: &mut Pen) -> i32 {
    let (width, mut y) = (area.right + 1 - area.left, area.top);
    let fits = |y: i32, pen: &Pen| y + 14 <= area.bottom || pen.out.is_none();
    for block in blocks {
        match block {
            Block::Gap(height) => y += height,
            Block::Words(text, hue) => {
                for line in pen.lines(text, width) {
                    if fits(y, pen) {
                        pen.letters(&line, ivec2(area.left, y), Align::Left, *hue);
                    }
                    y += ROW;
                }
            }
            Block::Facts(facts) => {
                let widest =
                    facts.iter().map(|(name, value)| pen.width(name) + pen.width(value)).max().unwrap_or(0);
                let across = ((width + 12) / (widest + 18)).clamp(1, 3);
                let step = (width + 12) / across;
                for (number, (name, value)) in (0..).zip(facts) {
                    let at = ivec2(area.left + number % across * step, y + number / across * ROW);
                    if fits(at.y, pen) {
                        pen.text(name, at, Align::Left, Hue::Grey);
                        pen.text(value, at + IVec2::X * (step - 12), Align::Right, Hue::Paper);
                    }
                }
                y += (facts.len() as i32 + across - 1) / across * ROW;
            }
        }
    }
    y
}

/// A portrait, a name, and bars of HP and MP.
fn heading(role: &Role, hp: i32, area: Rect, world: &World, pen: &mut Pen) {
    portrait(role.figure, area.min(), world, pen);
    let (left, level) = (area.left + 73, Text::from(format!("Lv{}", role[Stat::Level])));
    let has_room = left + pen.width(&role.name) + pen.width(&level) < area.right;
    pen.clipped(&role.name, ivec2(left, area.top + 1), area.right + 4 - left, Hue::Gold);
    pen.text(
        if has_room { &level } else { &Text::None },
        ivec2(area.right, area.top + 1),
        Align::Right,
        Hue::Grey,
    );
    let ailing = if role[Stat::Poison] > 0 { Hue::Violet } else { Hue::Green };
    for (top, now, most, hue) in
        [(19, hp.max(0), Stat::MaxHp, ailing), (43, role[Stat::Mp], Stat::MaxMp, Hue::Blue)]
    {
        let top = area.top + top;
        pen.text(
            &if most == Stat::MaxHp { Stat::Hp } else { Stat::Mp }.name(),
            ivec2(left, top),
            Align::Left,
            Hue::Grey,
        );
        pen.text(&format!("{now}/{}", role[most]).into(), ivec2(area.right, top), Align::Right, Hue::Paper);
        pen.bar(Rect::new(left, top + 17, area.right, top + 21), (now, role[most]), hue);
    }
}

pub fn card(role: &Role, hp: i32, corner: IVec2, world: &World, pen: &mut Pen) {
    pen.panel(Rect::spanning(corner, corner + CARD - 1));
    heading(role, hp, Rect::spanning(corner + 3, corner + CARD - 8), world, pen);
}

/// A small view has no room for both sides of it, and `tab` turns it over.
pub fn role(role: &Role, tab: i32, area: Rect, world: &World, pen: &mut Pen) {
    let (tables, rules) = (&world.state.tables, &world.content.rules);
    let value = |stat: Stat| (stat.name(), role.equipped(stat, &tables.items).into());
    let troubles = [Stat::Injury, Stat::Poison].into_iter().filter(|&stat| role[stat] > 0);
    let abilities = Block::Facts(rules.abilities().iter().copied().chain(troubles).map(value).collect());

    let goal = rules.next_level(role[Stat::Level]).map_or(String::new(), |goal| format!("/{goal}"));
    let mut holdings = vec![(Stat::Experience.name(), format!("{}{goal}", role[Stat::Experience]).into())];
    let held = [
        (words("武器", "Weapon"), role.weapon),
        (words("護具", "Armour"), role.armour),
        (Stat::Study.name(), role.book),
    ];
    holdings
        .extend(held.into_iter().filter_map(|(slot, item)| Some((slot, tables.items[item?].name.clone()))));
    holdings.extend(role.book.map(|_| (words("修練點數", "Study points"), role[Stat::Study].into())));
    let rank = |known: &KnownSkill| {
        if rules.has_ranks() { Text::from(known.rank() as i32 + 1) } else { Text::None }
    };
    let skills = role.skills.iter().map(|known| (tables.skills[known.skill].name.clone(), rank(known)));
    let back = [Block::Facts(holdings), Block::Gap(4), Block::Facts(skills.collect())];

    let is_roomy = area.bottom - area.top > 240;
    let blocks: Vec<_> = match (is_roomy, tab % 2) {
        (true, _) => [Block::Gap(72), abilities, Block::Gap(4)].into_iter().chain(back).collect(),
        (false, 0) => vec![Block::Gap(70), abilities],
        (false, _) => back.into(),
    };
    let area = panel(&blocks, area, pen);
    if is_roomy || tab % 2 == 0 {
        heading(role, role[Stat::Hp], Rect::spanning(area.min() + 6, area.max() - MARGIN), world, pen);
    }
}

pub fn item(id: Id, area: Rect, world: &World, pen: &mut Pen) {
    let item = &world.state.tables.items[id];
    let is_plain = |entry: &(Stat, i32)| entry.0 != Stat::MpNature;
    let mut facts = Vec::from_iter(
        item.adds.nonzero().filter(is_plain).map(|(stat, by)| (stat.name(), format!("{by:+}").into())),
    );
    let need = |(stat, need): (Stat, i32)| {
        (stat.name(), format!("{}{}", if need < 0 { "≤" } else { "≥" }, need.abs()).into())
    };
    facts.extend(item.needs.nonzero().filter(is_plain).map(need));
    let mut blocks = vec![
        Block::Gap(44),
        Block::Words(item.about.clone(), Hue::Paper),
        Block::Gap(3),
        Block::Facts(facts),
    ];
    let teaches = item
        .teaches
        .map(|skill| words("可學：{}", "Teaches {}").with(&world.state.tables.skills[skill].name));
    let users = world.users(id).map(|user| words("{} 使用中", "{} has it").with(&world.role(user).name));
    blocks.extend(teaches.into_iter().chain(users).map(|line| Block::Words(line, Hue::Green)));
    let area = panel(&blocks, area, pen);
    item.icon.into_iter().for_each(|icon| pen.centred(icon, area.min() + 27, pen.unfaded));
    let name = Rect::new(area.left + 52, area.top + 9, area.right - 4, 0);
    pen.paragraph(&item.name, name, Align::Left, Hue::Gold);
    pen.text(
        &format!("×{}", world.state.bag.count(id)).into(),
        ivec2(area.right - 8, area.top + 29),
        Align::Right,
        Hue::Grey,
    );
}

pub fn skill(skill: &Skill, rank: usize, area: Rect, pen: &mut Pen) {
    let shape = match skill.shape {
        Shape::Single => words("點", "Single"),
        Shape::Line => words("線", "Line"),
        Shape::Cross => words("十字", "Cross"),
        Shape::Square => words("面", "Square"),
    };
    let power =
        if skill.harm == SkillEffect::Heal { words("療傷", "Heals") } else { words("威力", "Power") };
    let figures = [
        (power, skill.power[rank]),
        (Stat::Range.name(), skill.reach[rank]),
        (words("回氣", "Cooldown"), skill.cooldown),
        (Stat::Poison.name(), skill.poison),
    ];
    let facts = figures.into_iter().filter(|figure| figure.1 > 0).map(|(name, value)| (name, value.into()));
    let facts = Block::Facts([(words("範圍", "Shape"), shape)].into_iter().chain(facts).collect());
    let blocks =
        [Block::Words(skill.name.clone(), Hue::Gold), Block::Words(skill.about.clone(), Hue::Paper), facts];
    panel(&blocks, Rect { right: area.right.min(area.left + 260), ..area }, pen);
}

pub fn note(text: &Text, area: Rect, pen: &mut Pen) {
    panel(&[Block::Words(text.clone(), Hue::Paper)], area, pen);
}

//! The panels that describe a role, an item or a skill.

use glam::{IVec2, ivec2};

use super::colors::{BLUE, CREAM, GOLD, GREEN, GREY, VIOLET};
use super::flow::{self, Block, Fact};
use super::painter::ScenePainter;
use crate::base::{Rect, Rgb};
use crate::rpg::content::{Id, Item, Role, Shape, Skill, SkillEffect, Stat, Text, words};
use crate::rpg::world::World;
use crate::ui::Align;

pub const CARD_SIZE: IVec2 = ivec2(186, 74);
/// In a room that is higher than this, a role's two sides are shown together.
const HEIGHT_FOR_BOTH_SIDES: i32 = 240;
const MAX_SKILL_WIDTH: i32 = 260;

/// A portrait, a name, and bars of HP and MP, in a small panel.
pub fn draw_card(role: &Role, hp: i32, corner: IVec2, painter: &mut ScenePainter) {
    painter.panel(Rect::spanning(corner, corner + CARD_SIZE - 1));
    draw_heading(role, hp, Rect::spanning(corner + 3, corner + CARD_SIZE - 8), painter);
}

fn draw_heading(role: &Role, hp: i32, area: Rect, painter: &mut ScenePainter) {
    let figure = painter.cx.world.content.figures.get(&role.figure);
    painter.portrait(figure.and_then(|figure| figure.portrait), area.min());

    let Rect { left, top, right, .. } = area;
    let left = left + ScenePainter::PORTRAIT_PX + 5;
    painter.clipped_text(&role.name, ivec2(left, top + 1), right + 4 - left, GOLD);
    let level = Text::from(format!("Lv{}", role[Stat::Level]));
    if left + painter.width(&role.name) + painter.width(&level) < right {
        painter.text(&level, ivec2(right, top + 1), Align::Right, GREY);
    }

    let hp_color = if role[Stat::Poison] > 0 { VIOLET } else { GREEN };
    let hp = Meter { stat: Stat::Hp, value: hp.max(0), most: role[Stat::MaxHp], color: hp_color };
    let mp = Meter { stat: Stat::Mp, value: role[Stat::Mp], most: role[Stat::MaxMp], color: BLUE };
    hp.draw(ivec2(left, top + 19), right, painter);
    mp.draw(ivec2(left, top + 43), right, painter);
}

/// A stat's name and its numbers, over a bar.
struct Meter {
    stat: Stat,
    value: i32,
    most: i32,
    color: Rgb,
}

impl Meter {
    fn draw(&self, corner: IVec2, right: i32, painter: &mut ScenePainter) {
        let Self { stat, value, most, color } = *self;
        painter.text(&stat.name(), corner, Align::Left, GREY);
        painter.verbatim(format_args!("{value}/{most}"), corner.with_x(right), Align::Right, CREAM);
        painter.bar(Rect::new(corner.x, corner.y + 17, right, corner.y + 21), value, most, color);
    }
}

/// Its front has the abilities, and its back the belongings and skills. Where there is no room for both,
/// `tab` turns it over.
pub fn draw_role(role: &Role, tab: i32, room: Rect, painter: &mut ScenePainter) {
    let world = painter.cx.world;
    let shows_both = room.bottom - room.top > HEIGHT_FOR_BOTH_SIDES;
    let shows_front = shows_both || tab % 2 == 0;

    // The first gap is for the heading.
    let mut blocks = Vec::new();
    if shows_both {
        blocks.extend([Block::Gap(72), abilities(role, world), Block::Gap(4)]);
    } else if shows_front {
        blocks.extend([Block::Gap(70), abilities(role, world)]);
    }
    if shows_both || !shows_front {
        blocks.extend([belongings(role, world), Block::Gap(4), skills(role, world)]);
    }

    let area = flow::draw_panel(&blocks, room, painter);
    if shows_front {
        draw_heading(
            role,
            role[Stat::Hp],
            Rect::spanning(area.min() + 6, area.max() - flow::PADDING),
            painter,
        );
    }
}

/// Injury and poison are listed only for one who has them.
fn abilities(role: &Role, world: &World) -> Block {
    let ailments = [Stat::Injury, Stat::Poison].into_iter().filter(|&stat| role[stat] > 0);
    let stats = world.content.rules.abilities().iter().copied().chain(ailments);
    let facts = stats.map(|stat| Fact::new(stat.name(), role.equipped(stat, &world.state.tables.items)));
    Block::Facts(facts.collect())
}

fn belongings(role: &Role, world: &World) -> Block {
    let experience = match world.content.rules.next_level(role[Stat::Level]) {
        Some(goal) => format!("{}/{goal}", role[Stat::Experience]),
        None => role[Stat::Experience].to_string(),
    };
    let mut facts = vec![Fact::new(Stat::Experience.name(), experience)];

    let slots = [
        (words("武器", "Weapon"), role.weapon),
        (words("護具", "Armour"), role.armour),
        (Stat::Study.name(), role.book),
    ];
    for (slot, item) in slots {
        if let Some(item) = item {
            facts.push(Fact::new(slot, &world.state.tables.items[item].name));
        }
    }
    if role.book.is_some() {
        facts.push(Fact::new(words("修練點數", "Study points"), role[Stat::Study]));
    }
    Block::Facts(facts)
}

fn skills(role: &Role, world: &World) -> Block {
    let mut facts = Vec::new();
    for known in &role.skills {
        let rank =
            if world.content.rules.has_ranks() { Text::from(known.rank() as i32 + 1) } else { Text::None };
        facts.push(Fact::new(&world.state.tables.skills[known.skill].name, rank));
    }
    Block::Facts(facts)
}

pub fn draw_item(id: Id, room: Rect, painter: &mut ScenePainter) {
    /// For the icon, the name and the count.
    const HEADING_PX: i32 = 44;

    let world = painter.cx.world;
    let item = &world.state.tables.items[id];
    let mut blocks = vec![
        Block::Gap(HEADING_PX),
        Block::Paragraph(item.about.clone(), CREAM),
        Block::Gap(3),
        effects_and_needs(item),
    ];
    if let Some(skill) = item.teaches {
        let name = &world.state.tables.skills[skill].name;
        blocks.push(Block::Paragraph(words("可學：{}", "Teaches {}").with(name), GREEN));
    }
    for user in world.users(id) {
        blocks.push(Block::Paragraph(words("{} 使用中", "{} has it").with(&world.role(user).name), GREEN));
    }
    let area = flow::draw_panel(&blocks, room, painter);

    if let Some(icon) = item.icon {
        painter.centred_picture(icon, area.min() + 27, painter.unfaded);
    }
    let name_corner = area.min() + ivec2(52, 9);
    painter.paragraph(&item.name, name_corner, area.right - 3 - name_corner.x, Align::Left, GOLD);
    let count = world.state.bag.count(id);
    painter.verbatim(format_args!("×{count}"), ivec2(area.right - 8, area.top + 29), Align::Right, GREY);
}

/// The nature of one's MP is a kind and not an amount, so it is left out.
fn effects_and_needs(item: &Item) -> Block {
    let mut facts = Vec::new();
    for (stat, change) in item.adds.nonzero() {
        if stat != Stat::MpNature {
            facts.push(Fact::new(stat.name(), format!("{change:+}")));
        }
    }
    for (stat, need) in item.needs.nonzero() {
        if stat != Stat::MpNature {
            // A negative need is an upper limit.
            let comparison = if need < 0 { "≤" } else { "≥" };
            facts.push(Fact::new(stat.name(), format!("{comparison}{}", need.abs())));
        }
    }
    Block::Facts(facts)
}

pub fn draw_skill(skill: &Skill, rank: usize, room: Rect, painter: &mut ScenePainter) {
    let shape = match skill.shape {
        Shape::Single => words("點", "Single"),
        Shape::Line => words("線", "Line"),
        Shape::Cross => words("十字", "Cross"),
        Shape::Square => words("面", "Square"),
    };
    let mut facts = vec![Fact::new(words("範圍", "Shape"), shape)];

    let power =
        if skill.harm == SkillEffect::Heal { words("療傷", "Heals") } else { words("威力", "Power") };
    let amounts = [
        (power, skill.power[rank]),
        (Stat::Range.name(), skill.reach[rank]),
        (words("回氣", "Cooldown"), skill.cooldown),
        (Stat::Poison.name(), skill.poison),
    ];
    for (name, amount) in amounts {
        if amount > 0 {
            facts.push(Fact::new(name, amount));
        }
    }

    let blocks = [
        Block::Paragraph(skill.name.clone(), GOLD),
        Block::Paragraph(skill.about.clone(), CREAM),
        Block::Facts(facts),
    ];
    flow::draw_panel(&blocks, Rect { right: room.right.min(room.left + MAX_SKILL_WIDTH), ..room }, painter);
}

pub fn draw_note(text: &Text, room: Rect, painter: &mut ScenePainter) {
    flow::draw_panel(&[Block::Paragraph(text.clone(), CREAM)], room, painter);
}

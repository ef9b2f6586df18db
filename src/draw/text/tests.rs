use glam::{IVec2, Vec2, ivec2, uvec2, vec2};

use super::{Align, Text};
use crate::base::{Palette, Rect};
use crate::draw::{Atlas, DrawList, Font, Layout, ParticlePool};

fn small(content: &str) -> Text<&str> {
    Text::new(content, vec2(100.0, 50.0), 1).font(&Font::small())
}

/// The pixels that a text covers in a view of 200x100, from the position that `small` gives it.
fn strokes_of(text: Text<&str>) -> Vec<IVec2> {
    let mut list = DrawList::default();
    list.begin(Layout::unscaled(uvec2(200, 100)), &Palette::default());
    list.text(text);
    let mut strokes = Vec::new();
    for tile in list.finish(&Atlas::default(), &ParticlePool::default()).world.text_tiles {
        let corner = IVec2::from(tile.position.map(i32::from)) - ivec2(100, 50);
        for (y, row) in (0..).zip(tile.rows) {
            let set = (0..16).filter(|x| row & (0x8000 >> x) != 0);
            strokes.extend(set.map(|x| corner + ivec2(x, y) * i32::from(tile.zoom)));
        }
    }
    strokes
}

fn bounds_of(text: Text<&str>) -> Rect {
    strokes_of(text).into_iter().map(|at| Rect::spanning(at, at)).reduce(Rect::union).unwrap()
}

#[test]
fn a_size_counts_every_line_and_the_scale() {
    for (text, size) in [
        (small(""), vec2(0.0, 11.0)),
        (small("HH "), vec2(15.0, 11.0)),
        (small("H\tH"), vec2(24.0, 11.0)),
        (small("H\r\n\nHHH"), vec2(18.0, 33.0)),
        (small("HH").scale(3), vec2(36.0, 33.0)),
        (small("HH").scale(0), Vec2::ZERO),
        (small("HH HH HH").wrap(27.0), vec2(27.0, 22.0)),
        (small("HH HH HH").wrap(26.0), vec2(12.0, 33.0)),
        (small("HH HH HH").wrap(54.0).scale(2), vec2(54.0, 44.0)),
        (small("HH\n\nH").wrap(f32::NAN), vec2(6.0, 44.0)),
        (Text::new("山高水长，后会", Vec2::ZERO, 1).wrap(64.0), vec2(64.0, 32.0)),
    ] {
        assert_eq!(text.size(), size, "{text:?}");
    }
}

#[test]
fn each_line_is_aligned_by_itself() {
    // The last column of each letter is blank.
    for (align, left) in [(Align::Left, 0), (Align::Center, -9), (Align::Right, -18)] {
        assert_eq!(bounds_of(small("HHH").align(align)), Rect::new(left, 2, left + 16, 8));
        let second_line = strokes_of(small("HHH\nH").align(align)).into_iter().filter(|at| at.y == 13);
        assert_eq!(Vec::from_iter(second_line.map(|at| at.x)), [left / 3, left / 3 + 4]);
    }
}

#[test]
fn a_character_from_unifont_shares_the_baseline_and_makes_its_own_line_higher() {
    let unifont_baseline = bounds_of(small("H").font(&Font::default())).bottom;
    let strokes = strokes_of(small("H金"));
    let letter = strokes.iter().filter(|at| at.x < 6);
    assert_eq!(letter.map(|at| at.y).max(), Some(unifont_baseline));
    assert_eq!(small("H金\nH").size(), vec2(22.0, 27.0));
}

#[test]
fn only_what_is_near_the_view_costs_instances() {
    let page = "H".repeat(3000) + "\n";
    let page = page.repeat(100);
    let bounds = bounds_of(small(&page).align(Align::Center).at(vec2(100.0, -500.0)));
    assert!(
        bounds.left >= -302 && bounds.right <= 101 && bounds.top >= -52 && bounds.bottom <= 51,
        "{bounds:?}"
    );
    assert!(bounds.right >= 99 && bounds.bottom >= 45, "{bounds:?}");
    for far in [f32::NEG_INFINITY, -1e9, 1e9, f32::INFINITY] {
        assert_eq!(strokes_of(small("H").scale(64).at(Vec2::splat(far))), []);
    }
}

#[test]
fn a_glyph_that_overhangs_its_box_or_is_wider_than_a_tile_is_drawn_whole() {
    let font = Font::from_bdf(crate::formats::font::tests::BDF.as_bytes()).unwrap();
    let mut strokes = Vec::from_iter(strokes_of(small("j\u{3039}").font(&font)).iter().map(IVec2::to_array));
    strokes.sort_unstable();
    assert_eq!(strokes, [[-1, 4], [0, 2], [0, 3], [2, 0], [3, 0], [17, 0], [19, 0]]);
}

#[test]
fn accents_are_composed_and_characters_with_no_picture_are_left_out() {
    for (typed, clean) in [
        ("\u{FEFF}♥\u{FE0F}!", "♥!"),
        ("a\u{200B}b\u{200D}c\u{200E}d\u{AD}e", "abcde"),
        ("cafe\u{301}", "café"),
        ("Viê\u{323}t \u{1112}\u{1161}\u{11AB}", "Việt 한"),
    ] {
        for font in [Font::default(), Font::small()] {
            assert_eq!(strokes_of(small(typed).font(&font)), strokes_of(small(clean).font(&font)), "{clean}");
            assert_eq!(small(typed).font(&font).size(), small(clean).font(&font).size(), "{clean}");
        }
    }
}

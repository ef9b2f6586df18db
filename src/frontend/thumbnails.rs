//! The pictures on the page of looks: one small indexed picture of the game, drawn with each look's palette.

use glam::UVec2;

use super::cards::CardGrid;
use crate::base::{Palette, Rgb};
use crate::draw::Layout;
use crate::formats::distinct_colors;
use crate::game::Game;
use crate::runtime::{Session, thumbnail};
use crate::ui::{Area, Painter, Picture, PictureSlot};

#[derive(Default)]
pub struct Thumbnails {
    picture: PictureSlot,
    /// The size that the picture was taken at, in the output's pixels.
    size: UVec2,
    /// By a look's position. Each is worked out when its card first comes into view.
    looks: Vec<Option<LookColors>>,
}

struct LookColors {
    /// What each of the game's indices comes to.
    preview: Palette,
    /// The look's own, without repeats.
    strip: Palette,
    strip_len: usize,
}

impl Thumbnails {
    /// The next that are drawn show the game and the looks as they then are.
    pub fn forget(&mut self) {
        self.picture.set(None);
        self.size = UVec2::ZERO;
        self.looks.clear();
    }

    /// `cards` are those in view, each with its look's position.
    pub fn draw(
        &mut self,
        cards: &[(usize, Area)],
        grid: CardGrid,
        session: &mut Session<impl Game + ?Sized>,
    ) {
        let size = grid.picture_size.as_uvec2() * session.frame.menus.layout().zoom();
        if size != self.size {
            self.size = size;
            self.picture.set(picture_of(session, size));
        }
        self.picture.upload(&mut session.frame.atlas);

        self.looks.resize_with(session.palettes.sources().len(), || None);
        for &(position, card) in cards {
            let look = self.looks[position].get_or_insert_with(|| LookColors::of(position, session));
            let mut painter = Painter::new(&mut session.frame.menus);
            painter.fine_picture(&self.picture, card.corner, &look.preview);
            look.draw_strip(grid.strip_of(card), &mut painter);
        }
    }
}

impl LookColors {
    fn of(position: usize, session: &Session<impl Game + ?Sized>) -> Self {
        let own = session.game.palette();
        let aid = session.picture.color_aid;
        let colors = colors_of(session.palettes.sources()[position].colors(false), &own);
        Self {
            preview: aid.apply(&session.palettes.preview(position, &own)),
            strip: aid.apply(&Palette::new(&colors)),
            strip_len: colors.len(),
        }
    }

    fn draw_strip(&self, strip: Area, painter: &mut Painter) {
        let row = painter.add_palette(&self.strip);
        // Of more colours than it has pixels, it shows an even share.
        let stripes = self.strip_len.min(strip.size.x as usize);
        let edge = |stripe: usize| strip.corner.x + (strip.size.x * stripe as f32 / stripes as f32).round();
        for stripe in 0..stripes {
            let area = Area::new(edge(stripe), strip.corner.y, edge(stripe + 1) - edge(stripe), strip.size.y);
            painter.swatch(area, row, (stripe * self.strip_len / stripes) as u8);
        }
    }
}

/// A look's colours without repeats. One that has none leaves the game in its own.
pub fn colors_of(look: &[Rgb], own: &Palette) -> Vec<Rgb> {
    let colors = if look.is_empty() { own.unpadded() } else { look };
    distinct_colors(colors, usize::MAX).unwrap_or_default()
}

fn picture_of(session: &Session<impl Game + ?Sized>, size: UVec2) -> Option<Picture> {
    let frame = &session.frame;
    let mut list = session.draw_plain(Layout::unscaled(frame.list.layout().view()));
    list.clear_post_passes();
    let palette = session.game.palette();
    let image = thumbnail::take_indexed(&list.finish(&frame.atlas, &frame.particles), size, &palette)?;
    Some(Picture { image, palette })
}

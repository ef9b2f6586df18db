//! A game's particle effects, one at a time: left and right choose. `cargo run --example particles [GAME]`

use palcade::Palette;
use palcade::draw::DrawList;
use palcade::glam::{UVec2, Vec2, ivec2, uvec2};
use palcade::kit::{self, App, Button, Error, Rpg, Tick};

const VIEW: UVec2 = uvec2(320, 180);
const TICKS_BETWEEN_BURSTS: u32 = 120;

struct Gallery {
    game: Rpg,
    shown: usize,
    ticks: u32,
}

impl App for Gallery {
    fn tick(&mut self, tick: &mut Tick) {
        let names = self.game.effects();
        let turn = isize::from(tick.pressed(Button::Right)) - isize::from(tick.pressed(Button::Left));
        if turn != 0 {
            (self.shown, self.ticks) =
                ((self.shown as isize + turn).rem_euclid(names.len().max(1) as isize) as usize, 0);
        }
        if let Some(name) = names.get(self.shown).filter(|_| self.ticks.is_multiple_of(TICKS_BETWEEN_BURSTS))
        {
            if self.ticks == 0 {
                println!("{name}");
            }
            tick.clear_particles();
            self.game.effect(name, ivec2(160, 110)).into_iter().for_each(|emitter| tick.emit(emitter));
        }
        self.ticks += 1;
    }

    fn palette(&self) -> Palette {
        self.game.palette()
    }

    fn draw(&self, blend: f32, out: &mut DrawList) {
        out.particles(Vec2::ZERO, blend);
    }
}

fn main() -> Result<(), Error> {
    let game = Rpg::open(std::env::args().nth(1).unwrap_or("qingya".into()))?;
    kit::run("Particles", VIEW, |_| Ok(Gallery { game, shown: 0, ticks: 0 }))
}

#[test]
fn there_are_a_dozen_and_each_has_particles() {
    let game = Rpg::open("qingya").unwrap();
    let count = |name| game.effect(name, ivec2(0, 0)).iter().map(|emitter| emitter.count).sum::<u32>();
    assert!(game.effects().len() >= 12 && game.effects().into_iter().all(|name| count(name) > 0));
}

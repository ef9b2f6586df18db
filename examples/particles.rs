//! A game's particle effects, one at a time: left and right choose. `cargo run --example particles [GAME]`

use palcade::Palette;
use palcade::draw::DrawList;
use palcade::glam::{UVec2, Vec2, ivec2, uvec2};
use palcade::kit::{self, App, Button, Error, Rpg, Tick};

const VIEW: UVec2 = uvec2(320, 180);
const TICKS_BETWEEN_BURSTS: u32 = 120;

struct EffectViewer {
    game: Rpg,
    shown: usize,
    ticks: u32,
}

impl App for EffectViewer {
    fn tick(&mut self, tick: &mut Tick) {
        let names = self.game.effects();
        for (button, step) in [(Button::Left, -1), (Button::Right, 1)] {
            if tick.pressed(button) {
                self.shown = (self.shown as isize + step).rem_euclid(names.len().max(1) as isize) as usize;
                self.ticks = 0;
            }
        }
        if self.ticks.is_multiple_of(TICKS_BETWEEN_BURSTS)
            && let Some(name) = names.get(self.shown)
        {
            if self.ticks == 0 {
                println!("{name}");
            }
            tick.clear_particles();
            for emitter in self.game.effect(name, ivec2(160, 110)) {
                tick.emit(emitter);
            }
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
    kit::run("Particles", VIEW, |_| Ok(EffectViewer { game, shown: 0, ticks: 0 }))
}

#[test]
fn there_are_a_dozen_and_each_has_particles() {
    let game = Rpg::open("qingya").unwrap();
    let count = |name| game.effect(name, ivec2(0, 0)).iter().map(|emitter| emitter.count).sum::<u32>();
    assert!(game.effects().len() >= 12 && game.effects().into_iter().all(|name| count(name) > 0));
}

//! Particle effects, one at a time: `cargo run --example particles`. Name an RPG after that to see its own.
//! Left and right choose, Enter pauses, and down stops the births.

use palcade::draw::{Atlas, Blend, DrawList, Emitter, Fade, ImageId, ParticleGroup, Timing};
use palcade::glam::{IVec2, UVec2, Vec2, ivec2, u16vec2, uvec2};
use palcade::kit::{self, App, Button, Error, Rpg, Tick};
use palcade::{IndexedImage, Palette, Rgb, Transparency};

const VIEW: UVec2 = uvec2(320, 180);
const GROUND: IVec2 = ivec2(160, 120);
const TICKS_BETWEEN_BURSTS: u32 = 180;
/// The night, fire from 1 to 5, smoke at 6 and 7, and water at 8 and 9.
const COLORS: [u32; 10] =
    [0x101828, 0xFFF3B0, 0xFFD84F, 0xFFA82B, 0xF5761C, 0xA3251C, 0x414D61, 0x788999, 0xDFF5FC, 0x519FDB];
/// Each digit is an index of the palette.
const LEAF: [&str; 5] = ["00033300", "03333330", "44444443", "04444400", "00444000"];

struct Effect {
    name: String,
    parts: Vec<Emitter>,
}

fn own_effects(leaf: ImageId) -> Vec<Effect> {
    let stream = |count| Emitter::stream(count).at(GROUND);
    let burst = |count| Emitter::burst(count).at(GROUND - ivec2(0, 50)).blend(Blend::Add);

    let smoke = stream(60).speed(90..=130).cone(-100..=-75).life(120..=180).discs().size(4..=6);
    let flames = stream(300).area(u16vec2(14, 4)).velocity(-40..=40, -220..=-60).size(1..=2).ramp(1, 5);
    let campfire = vec![smoke.scale(60, 400).gradient(&[5, 6, 7, 7]).opacity(150), flames.blend(Blend::Add)];

    let stars = burst(900).speed(300..=1100).drag(6).gravity(2).life(60..=130).ramp(1, 5).fade(Fade::Late);
    let rays = burst(40).speed(500..=700).facing_outward().angle(90..=90).streak(9).ramp(8, 9).delay(6);

    let jet = stream(2000).speed(900..=1100).cone(-100..=-80).gravity(24).life(120..=170).ramp(8, 9);
    let vortex = stream(1500).ring(90..=100).squash(45).speed(-420..=-300).life(50..=60).ramp(9, 8);
    let leaves = stream(150).at(VIEW.as_ivec2() / 2).area(u16vec2(400, 260)).velocity(20..=90, 50..=110);
    let effects = [
        ("campfire", campfire),
        ("firework", vec![stars, rays]),
        ("fountain", vec![jet.floor(0..=24).bounce(45)]),
        ("vortex", vec![vortex.fade(Fade::InOut)]),
        ("leaves", vec![leaves.life(200..=300).picture(leaf).spin(-180..=180).fade(Fade::InOut)]),
    ];
    effects.into_iter().map(|(name, parts)| Effect { name: name.into(), parts }).collect()
}

struct Viewer {
    effects: Vec<Effect>,
    palette: Palette,
    shown: usize,
    ticks: u32,
    is_paused: bool,
}

impl Viewer {
    fn new(effects: Vec<Effect>, palette: Palette) -> Self {
        Self { effects, palette, shown: 0, ticks: 0, is_paused: false }
    }

    fn of_own_effects(atlas: &mut Atlas) -> Result<Self, Error> {
        let index_at = |x: u32, y: u32| LEAF[y as usize].as_bytes()[x as usize] - b'0';
        let group = atlas.group();
        let leaf = atlas.add(&group, &IndexedImage::from_fn(uvec2(8, 5), Transparency::Key(0), index_at))?;
        Ok(Self::new(own_effects(leaf), Palette::new(&COLORS.map(Rgb::from_u32))))
    }

    fn of_game(path: &str, atlas: &mut Atlas) -> Result<Self, Error> {
        let mut game = Rpg::open(path)?;
        game.load_effect_pictures(atlas);
        let effect = |name: &str| Effect { name: name.into(), parts: game.effect(name, GROUND) };
        Ok(Self::new(game.effects().into_iter().map(effect).collect(), game.palette()))
    }
}

impl App for Viewer {
    fn tick(&mut self, tick: &mut Tick) {
        let count = self.effects.len().max(1);
        for (button, step) in [(Button::Left, count - 1), (Button::Right, 1)] {
            if tick.pressed(button) {
                self.shown = (self.shown + step) % count;
                self.ticks = 0;
                self.is_paused = false;
            }
        }
        if tick.pressed(Button::Confirm) {
            self.is_paused = !self.is_paused;
            tick.pause_particles(ParticleGroup::default(), self.is_paused);
        }
        if tick.pressed(Button::Down) {
            // No emitter here has been given a tag, so all have tag 0.
            tick.stop_particles(0);
        }

        let Some(effect) = self.effects.get(self.shown).filter(|_| !self.is_paused) else { return };
        if self.ticks == 0 {
            println!("{}", effect.name);
            tick.clear_particles();
        }
        for &emitter in &effect.parts {
            let repeats = emitter.timing == Timing::Burst && self.ticks.is_multiple_of(TICKS_BETWEEN_BURSTS);
            if self.ticks == 0 || repeats {
                tick.emit(emitter);
            }
        }
        self.ticks += 1;
    }

    fn palette(&self) -> Palette {
        self.palette.clone()
    }

    fn draw(&self, blend: f32, out: &mut DrawList) {
        out.set_background(self.palette[0]);
        out.particles(Vec2::ZERO, blend);
    }
}

fn main() -> Result<(), Error> {
    kit::run("Particles", VIEW, |atlas| match std::env::args().nth(1) {
        Some(path) => Viewer::of_game(&path, atlas),
        None => Viewer::of_own_effects(atlas),
    })
}

#[test]
fn a_pool_takes_every_effect() {
    let atlas = &mut Atlas::default();
    for (viewer, least) in [(Viewer::of_own_effects(atlas), 5), (Viewer::of_game("qingya", atlas), 12)] {
        let effects = viewer.unwrap().effects;
        assert!(effects.len() >= least);
        for Effect { name, parts } in effects {
            let mut pool = palcade::draw::ParticlePool::default();
            for emitter in parts {
                pool.try_emit(&emitter).unwrap();
            }
            assert!(!pool.is_empty(), "{name}");
        }
    }
}

//! Night Tide, a twin-stick shooter for one or two players. `cargo run --example shooter`

use std::f32::consts::{FRAC_PI_2, TAU};

use palcade::prelude::*;

const MOVE: Direction =
    Direction::new("Move").left_stick().d_pad().keys(0, &[Key::WASD]).keys(1, &[Key::ARROWS]);
const AIM: Direction = Direction::new("Aim").right_stick();
// Player 1 has the left of the keyboard, and player 2 the right.
const FIRE: Action =
    Action::new("Fire").buttons(&[PadButton::South]).keys(0, &[Key::Space]).keys(1, &[Key::Enter]);
const BOMB: Action =
    Action::new("Bomb").buttons(&[PadButton::RightTrigger]).keys(0, &[Key::E]).keys(1, &[Key::RightShift]);
const VIEW: Vec2 = vec2(480.0, 270.0);
/// In pixels a tick. Positions are the view's, so what stands on the map drifts left by this much.
const SCROLL: f32 = 0.5;
/// The map repeats after this long, and each lap is harder.
const LAP_TICKS: u32 = 3840;
/// Gems that arrive in the same tick are one pickup, or a single bomb would give every gun.
const PICKUPS_FOR_A_GUN: u32 = 25;
// What a ship has at the start of each life.
const BOMBS: u32 = 2;
const SHIELD_TICKS: u32 = 180;

// Indices in `night.gpl`, which has ramps of eight from dark to light.
const BLACK: u8 = 1;
const WHITE: u8 = 15;
const PLAYER_COLORS: [u8; 2] = [61, 69];
const FLAME: u8 = 88;

/// A kind of enemy. In each volley it fires `arms` clusters of bullets, evenly spread round it.
struct Kind {
    /// Its class in the map, and its tag in `enemies.aseprite`.
    name: &'static str,
    radius: f32,
    health: u32,
    reload_ticks: u32,
    arms: u32,
    cluster: u32,
}

const DRONE: Kind = Kind { name: "drone", radius: 9.0, health: 2, reload_ticks: 1, arms: 0, cluster: 0 };
const TURRET: Kind = Kind { name: "turret", radius: 10.0, health: 16, reload_ticks: 90, arms: 1, cluster: 6 };
const MINE: Kind = Kind { name: "mine", radius: 13.0, health: 50, reload_ticks: 50, arms: 5, cluster: 6 };
const BOSS: Kind = Kind { name: "boss", radius: 28.0, health: 400, reload_ticks: 26, arms: 6, cluster: 15 };

#[derive(Clone, Copy)]
struct Body {
    position: Vec2,
    velocity: Vec2,
}

impl Body {
    /// Moves it, and returns whether it is still within `margin` of the view.
    fn advance(&mut self, margin: f32) -> bool {
        self.position += self.velocity;
        self.is_in_view(margin)
    }

    fn is_in_view(self, margin: f32) -> bool {
        self.position == self.position.clamp(Vec2::splat(-margin), VIEW + margin)
    }

    fn touches(self, other: Self, reach: f32) -> bool {
        self.position.distance(other.position) < reach
    }

    /// The way to the nearest of some others.
    fn way_to(self, others: impl Iterator<Item = Self>) -> Option<Vec2> {
        let offsets = others.map(|other| other.position - self.position);
        offsets.min_by_key(|offset| offset.length() as u32)?.try_normalize()
    }

    fn shown_at(self, blend: f32) -> Vec2 {
        self.position - self.velocity * (1.0 - blend)
    }
}

struct Ship {
    player: usize,
    body: Body,
    aim: Vec2,
    pickups: u32,
    bombs: u32,
    shield_ticks: u32,
}

struct Enemy {
    kind: &'static Kind,
    look: Asset<SpriteAnimation>,
    body: Body,
    health: u32,
    age: u32,
    is_flashing: bool,
}

#[derive(Default)]
struct Round {
    ships: Vec<Ship>,
    enemies: Vec<Enemy>,
    /// The players' own, each with its player.
    shots: Vec<(usize, Body)>,
    bullets: Vec<Body>,
    gems: Vec<Body>,
    lives: u32,
    score: u32,
    ticks: u32,
}

struct Game {
    palette: Asset<Palette>,
    map: Asset<Map>,
    ships: Asset<Sheet>,
    /// Each player's shot, the enemies' bullet, and a gem.
    pellets: Asset<Sheet>,
    shot: Asset<Sound>,
    blast: Asset<Sound>,
    chime: Asset<Sound>,
    round: Round,
    best: u32,
    flash: u8,
    is_calm: bool,
    help: [String; 2],
}

impl Game {
    fn new(tick: &mut Tick) -> Result<Self, Error> {
        tick.audio.play_music(&*tick.assets.music("music/theme.mid")?);
        Ok(Self {
            palette: tick.assets.use_palette("palettes/night.gpl")?,
            map: tick.assets.map("sea.tmx")?,
            ships: tick.assets.sheet("images/ships.24x24.png")?,
            pellets: tick.assets.sheet("images/pellets.11x7.png")?,
            shot: tick.assets.sound("sounds/shot.wav")?,
            blast: tick.assets.sound("sounds/blast.wav")?,
            chime: tick.assets.sound("sounds/chime.wav")?,
            round: Round::default(),
            best: tick.store.get("best")?.unwrap_or(0),
            flash: 0,
            is_calm: false,
            help: Default::default(),
        })
    }

    fn join(&mut self, player: usize) {
        if self.round.ships.is_empty() {
            self.round = Round { lives: 2, ..Round::default() };
        }
        if self.round.ships.iter().all(|ship| ship.player != player) {
            let body = Body { position: vec2(60.0, 110.0 + 50.0 * player as f32), velocity: Vec2::ZERO };
            let ship =
                Ship { player, body, aim: Vec2::X, pickups: 0, bombs: BOMBS, shield_ticks: SHIELD_TICKS };
            self.round.ships.push(ship);
            self.round.lives += 3;
        }
    }

    fn spawn_enemies(&mut self, tick: &mut Tick) -> Result<(), Error> {
        let Round { enemies, ships, ticks, .. } = &mut self.round;
        let mut arrivals = Vec::new();
        let edge = (*ticks as f32 * SCROLL + VIEW.x + 30.0) % self.map.size().x as f32;
        for object in self.map.objects().filter(|object| (edge..edge + SCROLL).contains(&object.center.x)) {
            let kind = [&TURRET, &MINE, &BOSS].into_iter().find(|kind| kind.name == object.class);
            arrivals.extend(kind.map(|kind| (kind, object.center.with_x(VIEW.x + 30.0))));
        }
        if *ticks % 150 == 60 {
            let side = (VIEW / 2.0 + tick.random.direction() * 999.0).clamp(Vec2::splat(-20.0), VIEW + 20.0);
            arrivals.extend((0..3 + *ticks / 1200).map(|_| (&DRONE, side + tick.random.direction() * 15.0)));
        }
        for (kind, position) in arrivals {
            let look = tick.assets.animation("images/enemies.aseprite", kind.name)?;
            let body = Body { position, velocity: vec2(-SCROLL, 0.0) };
            let health = kind.health * (3 + *ticks / LAP_TICKS) * (1 + ships.len() as u32) / 6;
            enemies.push(Enemy { kind, look, body, health, age: 0, is_flashing: false });
        }
        Ok(())
    }

    fn fly_ships(&mut self, tick: &mut Tick) {
        let Round { ships, enemies, shots, bullets, gems, ticks, .. } = &mut self.round;
        for ship in ships {
            let player = tick.player(ship.player);
            let next = ship.body.position + player.direction(MOVE) * 2.2;
            ship.body.velocity = next.clamp(Vec2::splat(8.0), VIEW - 8.0) - ship.body.position;
            ship.body.advance(0.0);
            ship.shield_ticks = ship.shield_ticks.saturating_sub(1);

            // The stick aims and fires. The button fires at the nearest enemy.
            let targets = enemies.iter().map(|enemy| enemy.body).filter(|body| body.is_in_view(0.0));
            let nearest = ship.body.way_to(targets).unwrap_or(Vec2::X);
            let aim = player.direction(AIM).try_normalize().or(player.held(FIRE).then_some(nearest));
            ship.aim = ship.aim.rotate_towards(aim.unwrap_or(ship.aim), 0.3);
            if aim.is_some() && *ticks % 6 == 0 {
                let guns = (2 + ship.pickups / PICKUPS_FOR_A_GUN).min(7);
                for gun in 0..guns {
                    let turn = (gun as f32 - (guns - 1) as f32 / 2.0) * 0.06;
                    let velocity = Vec2::from_angle(turn).rotate(ship.aim) * 6.0;
                    shots.push((ship.player, Body { position: ship.body.position + velocity, velocity }));
                }
                tick.play(&self.shot.pitch(1.1 - guns as f32 * 0.05));
            }

            if player.pressed(BOMB) && ship.bombs > 0 {
                ship.bombs -= 1;
                ship.shield_ticks = ship.shield_ticks.max(60);
                gems.append(bullets);
                for enemy in enemies.iter_mut() {
                    enemy.health = enemy.health.saturating_sub(40);
                }
                self.flash = 220;
                tick.emit(sparks(1500, ship.body).speed(1900..=2400).drag(2).life(30..=50));
                tick.play(&self.blast.pitch(0.5));
                tick.rumble(ship.player, 0.6, 20);
            }
        }
    }

    fn fly_enemies(&mut self) {
        let Round { ships, enemies, bullets, ticks, .. } = &mut self.round;
        let lap = *ticks / LAP_TICKS;
        enemies.retain_mut(|Enemy { kind, body, age, .. }| {
            *age += 1;
            let way = body.way_to(ships.iter().map(|ship| ship.body)).unwrap_or(Vec2::NEG_X);
            if kind.name == DRONE.name {
                body.velocity = (body.velocity + way * 0.04).clamp_length_max(1.1 + lap as f32 * 0.15);
            } else if kind.name == BOSS.name {
                let goal = vec2(370.0, 135.0 + (*age as f32 / 90.0).sin() * 70.0);
                body.velocity = (goal - body.position) * 0.02;
            }
            if *age % kind.reload_ticks == 0 && body.is_in_view(0.0) {
                let arms = if kind.arms > 1 { kind.arms + lap } else { kind.arms };
                let first = if arms > 1 { *age as f32 * 0.013 } else { way.to_angle() };
                for (arm, place) in (0..kind.cluster).flat_map(|place| (0..arms).map(move |arm| (arm, place)))
                {
                    let angle = first + TAU * arm as f32 / arms as f32 + (place % 3) as f32 * 0.04;
                    let speed = 0.6 + lap as f32 * 0.06 + (place / 3) as f32 * 0.04;
                    let way = Vec2::from_angle(angle);
                    bullets.push(Body { position: body.position + way * kind.radius, velocity: way * speed });
                }
            }
            body.advance(60.0)
        });
        bullets.retain_mut(|bullet| bullet.advance(8.0));
    }

    fn hit_enemies(&mut self, tick: &mut Tick) {
        let Round { enemies, shots, bullets, gems, lives, score, .. } = &mut self.round;
        shots.retain_mut(|(_, shot)| shot.advance(8.0));
        for enemy in enemies.iter_mut() {
            let hits = shots.extract_if(.., |(_, shot)| shot.touches(enemy.body, enemy.kind.radius)).count();
            enemy.health = enemy.health.saturating_sub(hits as u32);
            enemy.is_flashing = hits > 0 && enemy.kind.name != BOSS.name;
        }
        for Enemy { kind, body, .. } in enemies.extract_if(.., |enemy| enemy.health == 0) {
            *score += kind.health * 10;
            for _ in 0..1 + kind.health / 8 {
                gems.push(Body { velocity: tick.random.direction() * 1.5, ..body });
            }
            tick.emit(sparks(40 + kind.health * 5, body).speed(50..=kind.radius as i16 * 70));
            tick.play(&self.blast.pan(body.position.x / VIEW.x - 0.5).pitch(14.0 / kind.radius));
            if kind.name == BOSS.name {
                gems.append(bullets);
                *lives += 1;
                self.flash = 255;
            }
        }
    }

    fn hit_ships(&mut self, tick: &mut Tick) {
        let Round { ships, enemies, bullets, lives, .. } = &mut self.round;
        for ship in ships.iter_mut().filter(|ship| ship.shield_ticks == 0) {
            let is_shot = bullets.iter().any(|bullet| bullet.touches(ship.body, 3.5));
            let mut fliers = enemies.iter().filter(|enemy| enemy.kind.name != TURRET.name);
            if is_shot || fliers.any(|enemy| enemy.body.touches(ship.body, enemy.kind.radius)) {
                *lives = lives.saturating_sub(1);
                ship.pickups = ship.pickups.min(5 * PICKUPS_FOR_A_GUN) / 2;
                ship.bombs = BOMBS;
                ship.shield_ticks = SHIELD_TICKS;
                bullets.retain(|bullet| !bullet.touches(ship.body, 70.0));
                self.flash = 140;
                tick.emit(sparks(600, ship.body).speed(100..=1400));
                tick.play(&self.blast.pitch(0.7));
                tick.rumble(ship.player, 1.0, 30);
            }
        }
        if *lives == 0 {
            ships.clear();
        }
    }

    fn gather_gems(&mut self, tick: &mut Tick) {
        let Round { ships, gems, score, .. } = &mut self.round;
        gems.retain_mut(|gem| {
            let way = gem.way_to(ships.iter().map(|ship| ship.body)).unwrap_or(Vec2::NEG_X);
            gem.velocity = gem.velocity * 0.95 + way * 0.2;
            gem.advance(60.0)
        });
        for ship in ships {
            let count = gems.extract_if(.., |gem| gem.touches(ship.body, 12.0)).count() as u32;
            if count > 0 {
                ship.pickups += 1;
                *score += count * 5;
                tick.play(&self.chime.pitch(1.0 + (ship.pickups as f32 / PICKUPS_FOR_A_GUN as f32).fract()));
            }
        }
    }

    fn draw_map(&self, blend: f32, out: &mut DrawList) {
        let time = self.round.ticks as f32 + blend - 1.0;
        let width = self.map.size().x as f32;
        let scroll = (time * SCROLL).rem_euclid(width);
        let swell_at = |y: f32| Scanline::scrolled(Vec2::X * (y / 7.0 + time / 25.0).sin() * 3.0);
        let swell = out.add_raster(0.0..VIEW.y, swell_at);
        for (layer, raster) in [("sea", Some(swell)), ("land", None)] {
            out.set_raster(raster);
            for lap in [-1.0, 0.0, 1.0] {
                out.set_camera(vec2(scroll - lap * width, 0.0));
                self.map.draw_layer(layer, out, self.round.ticks);
            }
        }
        out.set_camera(Vec2::ZERO);
        for beacon in self.map.objects().filter(|object| object.class == "beacon") {
            let position = beacon.center.with_x((beacon.center.x - scroll + 100.0).rem_euclid(width) - 100.0);
            out.light(Light::new(position, 90.0).color(Rgb(255, 190, 110)).flicker(0.15, time, beacon.id));
        }
    }

    fn draw_hud(&self, out: &mut DrawList) {
        let Round { ships, enemies, lives, score, ticks, .. } = &self.round;
        let label = |words, x, y, ink| Text::new(words, vec2(x, y), ink).font(&Font::small()).outline(BLACK);
        out.begin_hud();
        out.text(label(format!("{score}"), 240.0, 3.0, WHITE).scale(2).align(Align::Center));
        out.text(label(format!("Best {}", self.best), 474.0, 4.0, WHITE).align(Align::Right));
        if ships.is_empty() {
            out.text(label("NIGHT TIDE".into(), 240.0, 70.0, FLAME + 5).scale(5).align(Align::Center));
            out.text(label(self.help.join("\n"), 240.0, 140.0, WHITE).align(Align::Center));
            return;
        }
        let hearts = "♥".repeat(*lives as usize);
        out.text(label(format!("Lap {}  {hearts}", 1 + ticks / LAP_TICKS), 6.0, 4.0, WHITE));
        for &Ship { player, bombs, .. } in ships {
            let bombs = format!("Bombs {}", "★".repeat(bombs as usize));
            out.text(label(bombs, 6.0, 16.0 + 12.0 * player as f32, PLAYER_COLORS[player]));
        }
        if let Some(boss) = enemies.iter().find(|enemy| enemy.kind.name == BOSS.name) {
            let length = boss.health as f32 / 4.0;
            out.fill(Fill::new(vec2(240.0 - length / 2.0, 262.0), vec2(length, 3.0), FLAME + 4));
        }
    }
}

impl App for Game {
    fn tick(&mut self, tick: &mut Tick) {
        self.flash = self.flash.saturating_sub(6);
        self.is_calm = tick.prefers_calm();
        // The flash of the last life keeps a late press from wiping the score off the screen.
        let can_join = self.flash == 0 || !self.round.ships.is_empty();
        for player in 0..2 {
            let [fire, bomb] = [FIRE, BOMB].map(|action| tick.player(player).label(action));
            self.help[player] = format!("Player {}: {fire} joins and fires, {bomb} bombs", player + 1);
            if can_join && tick.player(player).pressed(FIRE) {
                self.join(player);
            }
        }
        self.round.ticks += 1;
        self.fly_ships(tick);
        self.fly_enemies();
        self.hit_enemies(tick);
        self.gather_gems(tick);
        if !self.round.ships.is_empty() {
            self.spawn_enemies(tick).unwrap_or_else(|error| tick.fail(error));
            self.hit_ships(tick);
        }
        self.best = self.best.max(self.round.score);
        tick.store.set("best", &self.best);
    }

    fn draw(&self, blend: f32, out: &mut DrawList) {
        let Round { ships, enemies, shots, bullets, gems, ticks, .. } = &self.round;
        out.set_ambient(Rgb(150, 150, 200));
        out.set_glowing(56..=95);
        self.draw_map(blend, out);

        out.set_lit(false);
        for Enemy { kind, look, body, age, is_flashing, .. } in enemies {
            let sprite = look.at(*age).centered(body.shown_at(blend));
            out.sprite(if *is_flashing { sprite.silhouette(WHITE) } else { sprite });
            out.light(Light::new(body.position, kind.radius * 4.0).color(Rgb(255, 70, 130)).intensity(0.6));
        }
        out.particles(Vec2::ZERO, blend);
        out.sprites(gems.iter().map(|gem| self.pellets.frame(3).centered(gem.shown_at(blend))));
        let turned = |frame, body: Body| {
            self.pellets.frame(frame).turned(body.shown_at(blend), body.velocity.to_angle())
        };
        out.transformed_crowd(shots.len(), |range| shots[range].iter().map(|&(by, shot)| turned(by, shot)));
        for ship in ships {
            let position = ship.body.shown_at(blend);
            let image = self.ships.frame(ship.player * 2 + *ticks as usize / 3 % 2);
            let (sprite, transform) = image.turned(position, ship.aim.to_angle() + FRAC_PI_2);
            out.transformed(sprite, transform);
            out.light(Light::new(position, 80.0).color(self.palette[PLAYER_COLORS[ship.player]]));
            let shield = Fill::ring(position, 15.0, 1.0, PLAYER_COLORS[ship.player]);
            out.fill(shield.opacity((ship.shield_ticks * 4).min(255) as u8));
        }
        out.transformed_crowd(bullets.len(), |range| bullets[range].iter().map(|&bullet| turned(2, bullet)));
        self.draw_hud(out);
    }

    fn palette(&self) -> Palette {
        self.palette.towards(Rgb::WHITE, if self.is_calm { 0 } else { self.flash })
    }
}

fn sparks(count: u32, from: Body) -> Emitter {
    Emitter::burst(count).at(from.position).drag(6).size(1..=2).ramp(FLAME + 7, FLAME + 1).blend(Blend::Add)
}

fn setup() -> Setup {
    let setup = Setup::new("Night Tide", VIEW.as_uvec2());
    let setup = setup.assets(palcade::assets!("$CARGO_MANIFEST_DIR/examples/shooter/assets"));
    setup.direction(MOVE).direction(AIM).action(FIRE).action(BOMB)
}

fn main() -> Result<(), Error> {
    setup().run(Game::new)
}

#[test]
fn two_players_aim_bomb_and_keep_their_best_score() -> Result<(), Error> {
    let mut game = setup().headless(Game::new)?;
    game.hold(Key::Space);
    game.player(1).tap(FIRE);
    game.player(1).set_right_stick(Vec2::NEG_Y);
    game.run(30)?;
    assert!(game.app().round.ships[1].aim.abs_diff_eq(Vec2::NEG_Y, 0.01));
    assert!(game.audio().played(&game.app().shot) && game.audio().music().is_some());

    game.release(Key::Space);
    game.app_mut().round.lives = 99;
    game.run_until(LAP_TICKS.into(), |game| game.app().round.bullets.len() > 1000)?;
    let before = game.screenshot()?.pixel(2, 260);
    game.player(1).tap(BOMB);
    game.run(1)?;
    assert!(game.app().round.gems.len() > 1000 && !game.emitters().is_empty());
    assert_eq!(game.rumbles()[0].player, 1);
    assert!(game.screenshot()?.pixel(2, 260).unwrap().0 > before.unwrap().0 + 100, "the palette flashes");

    game.run(200)?;
    let again = setup().headless_with(game.store().clone(), Game::new)?;
    assert!(again.app().best > 5000 && again.app().best == game.app().round.score);
    assert_eq!(game.notices(), [""; 0]);
    Ok(())
}

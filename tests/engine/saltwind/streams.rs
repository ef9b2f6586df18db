//! What effects put in the pool of particles as a game goes on, and what they leave alone.

use palcade::draw::{Atlas, Emitter, ParticlePool};
use palcade::internal::game::{Cue, Game, Start};
use palcade::internal::import::{self, Location};
use palcade::internal::input::{Action, Actions, Input};

use crate::support::program::Sandbox;

/// A count that no emitter of the game's own has.
const MARK: u32 = 1001;

/// A game on a floor of 200 tiles, with a pool that is given its cues as the runtime's is.
struct Run {
    game: Box<dyn Game>,
    atlas: Atlas,
    pool: ParticlePool,
    input: Input,
    /// The emitters with the [`MARK`] that have been started.
    started: Vec<Emitter>,
    scene_changes: u32,
    sandbox: Sandbox,
}

impl Run {
    /// `ahead` is the row that the hero stands in, from the cell on his right.
    fn new(ahead: &str, effects: &str) -> Self {
        let sandbox = Sandbox::new();
        let floor = "#".repeat(200);
        let legend = "palette harbour\ntile # solid\ntile ! death";
        sandbox.write("level.txt", format!("{legend}\ngrid\n.\n.\n.\n.\n.\n.....@{ahead}\n{floor}\nend\n"));
        sandbox.write("mod/effects/mine.toml", effects.replace("MARK", &MARK.to_string()));
        let location = Location {
            game: sandbox.path("level.txt"),
            mods: vec![sandbox.path("mod")],
            ..Location::default()
        };
        let mut atlas = Atlas::default();
        let game = import::start(&location, &Start::default(), &mut atlas).unwrap();
        let pool = ParticlePool::default();
        Self { game, atlas, pool, input: Input::default(), started: Vec::new(), scene_changes: 0, sandbox }
    }

    fn hold(&mut self, actions: impl Into<Actions>, ticks: u32) {
        let actions = actions.into();
        for _ in 0..ticks {
            self.input = self.input.then(actions);
            let mut cues = Vec::new();
            self.game.tick(self.input, &mut cues);
            self.pool.tick();
            for cue in cues {
                self.play(cue);
            }
        }
    }

    fn wait(&mut self, ticks: u32) {
        self.hold(Actions::empty(), ticks);
    }

    fn play(&mut self, cue: Cue) {
        match cue {
            Cue::Particles(emitter) => {
                self.pool.try_emit(&emitter).unwrap();
                self.started.extend(Some(emitter).filter(|it| it.count == MARK));
            }
            Cue::StopParticles(tag) => self.pool.stop(tag),
            Cue::SceneChanged => {
                self.pool.clear();
                self.scene_changes += 1;
            }
            _ => {}
        }
    }

    fn hero_x(&self) -> i32 {
        super::hero(&self.game.state(), "x") as i32
    }
}

#[test]
fn a_fixed_stream_is_in_the_pool_once_and_only_near_the_view() {
    let mut run =
        Run::new("", "effects.it = { at = [[200, 50]], particles = { count = MARK, life = [300, 300] } }");
    run.wait(400);
    assert_eq!((run.started.len(), run.pool.len()), (1, u64::from(MARK)));
    run.hold(Action::Right, 900);
    run.wait(300);
    assert_eq!((run.started.len(), run.pool.len()), (1, 0));
    run.hold(Action::Left, 900);
    assert!(run.started.len() == 2 && run.started[1].warm);
}

#[test]
fn streams_take_half_the_pool_at_most() {
    let crowd = "effects.it = { at = [[10, 9], [20, 9], [30, 9], [40, 9]], particles.count = 30000 }";
    let mut run = Run::new("", crowd);
    run.wait(200);
    assert_eq!(run.pool.len(), 60_000);
}

#[test]
fn a_stream_follows_its_bearer_and_turns_with_it() {
    let trail = "[effects.it]\nimages = ['hero']\n\
                 particles = { count = MARK, position = [-20, 0], speed = [9, 9], cone = [170, 200] }";
    let mut run = Run::new("", trail);
    for (action, behind, cone) in [(Action::Right, -20, [170, 200]), (Action::Left, 20, [-20, 10])] {
        run.hold(action, 20);
        for _ in 0..20 {
            run.hold(action, 1);
            let emitter = run.started.last().unwrap();
            assert!(
                (emitter.position.x - run.hero_x() - behind).abs() < 8 && emitter.cone == cone,
                "{emitter:?}"
            );
        }
    }
    run.wait(100);
    assert_eq!(run.pool.len(), u64::from(MARK));
}

#[test]
fn a_long_lived_trail_leaves_room_in_the_pool() {
    let mut run =
        Run::new("", "effects.it = { images = ['hero'], particles = { count = MARK, life = [900, 900] } }");
    run.hold(Action::Right, 1200);
    assert!((20_000..40_000).contains(&run.pool.len()), "{}", run.pool.len());
}

#[test]
fn a_stream_runs_wherever_its_particles_are_born() {
    for (keys, runs) in
        [("position = [-5000, 0]", true), ("area = [10000, 9]", true), ("life = [9, 9]", false)]
    {
        let mut run = Run::new(
            "",
            &format!("effects.it = {{ at = [[5200, 50]], particles = {{ count = MARK, {keys} }} }}"),
        );
        run.wait(50);
        assert_eq!(run.started.len(), usize::from(runs), "{keys}");
    }
}

#[test]
fn streams_start_again_in_the_air_after_a_rewind_a_death_a_load_and_a_reload() {
    let mut run = Run::new("...!!!", "effects.it = { at = [[200, 50]], particles.count = MARK }");
    let assert_started = |run: &mut Run, times| {
        run.wait(100);
        assert_eq!((run.started.len(), run.pool.len()), (times, u64::from(MARK)));
        assert!(run.started.iter().all(|emitter| emitter.warm));
    };
    assert_started(&mut run, 1);
    run.hold(Action::Rewind, 20);
    assert_started(&mut run, 2);

    run.hold(Action::Right, 70);
    run.wait(400);
    assert_eq!(run.scene_changes, 2);
    assert_started(&mut run, 3);

    // The runtime clears the pool after each of these.
    let saved = run.game.save();
    run.game.restore(&saved, &mut run.atlas).unwrap();
    run.pool.clear();
    assert_started(&mut run, 4);

    run.sandbox.write(
        "mod/effects/mine.toml",
        format!("effects.new = {{ at = [[300, 50]], particles.count = {MARK} }}"),
    );
    run.game.reload(&mut run.atlas).unwrap();
    run.pool.clear();
    assert_started(&mut run, 5);
    assert_eq!(run.started[4].position.x, 300);
}

/// After a jump, whose landing is the event `dust`.
fn landed(effects: &str) -> Run {
    let mut run = Run::new("", effects);
    run.wait(30);
    run.hold(Action::Jump, 30);
    run.wait(60);
    run
}

#[test]
fn an_effect_on_an_event_changes_neither_the_hash_nor_the_save() {
    let plain = landed("");
    let rich = landed("effects.it = { events = ['dust'], flash.ticks = 600, particles.count = MARK }");
    assert!(!rich.started.is_empty() && !plain.game.state()["hash"].is_null());
    assert_eq!(rich.game.state(), plain.game.state());
    assert_eq!(rich.game.save(), plain.game.save());
}

#[test]
fn an_event_heeds_a_seed_and_starts_nothing_that_lasts() {
    let with = |keys: &str| {
        landed(&format!("effects.it = {{ events = ['dust'], particles = {{ count = MARK, {keys} }} }}"))
    };
    assert_ne!(with("seed = 1").started[0].seed, with("seed = 2").started[0].seed);
    assert!(with("timing = 'forever'").started.is_empty());
}

#[test]
fn saltwind_has_the_content_digest_that_it_was_released_with() {
    let location = Location { game: "saltwind".into(), ..Location::default() };
    let game = import::start(&location, &Start::default(), &mut Atlas::default()).unwrap();
    assert_eq!(game.content_digest(), 0x11E8_598F);
}

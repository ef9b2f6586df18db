use glam::{ivec2, u16vec2, vec2};

use super::*;
use crate::draw::ImageId;

fn error_of(text: &str) -> String {
    toml::from_str::<Emitter>(text).unwrap_err().message().into()
}

fn as_in_files() -> Emitter {
    Emitter::burst(16).seed(0).colors(1..=255)
}

#[test]
fn only_an_emitter_made_in_code_with_no_colours_leaves_them_to_the_palette() {
    let plain = Emitter::burst(1);
    assert!(plain.takes_any_color());

    let assigned = Emitter { colors: [1, 3], ..plain };
    let [given, left_out] = ["colors = [1, 255]", ""].map(|text| toml::from_str(text).unwrap());
    for emitter in [plain.colors(1..=255), plain.ramp(1, 255), assigned, given, left_out] {
        assert!(!emitter.takes_any_color(), "{emitter:?}");
    }
}

#[test]
fn a_position_goes_to_the_nearest_pixel() {
    assert_eq!(Emitter::default().at(vec2(-2.6, 7.5)).position, ivec2(-3, 8));
    assert_eq!(Emitter::default().at(ivec2(i32::MAX - 1, i32::MIN)).position, ivec2(i32::MAX - 1, i32::MIN));
}

#[test]
fn each_key_sets_what_its_builder_method_does() {
    let burst = as_in_files();
    for (text, built) in [
        (
            "count = 200\nposition = [1, 2]\ncolors = [1, 3]",
            Emitter { count: 200, ..burst }.at(ivec2(1, 2)).colors(1..=3),
        ),
        (
            "count = 5\ntiming = 'forever'\narea = [3, 4]",
            Emitter { count: 5, ..burst }.timing(Timing::Forever).area(u16vec2(3, 4)),
        ),
        ("velocity_x = [-1, 2]\nvelocity_y = [3, 4]\nround = true", burst.velocity(-1..=2, 3..=4).round()),
        ("colors = [9, 7]\ncoloring = 'ramp'\nblend = 'add'", burst.ramp(9, 7).blend(Blend::Add)),
        ("timing = { loop = 9 }\nwarm = true", burst.timing(Timing::Loop(9)).warm()),
        ("timing = 'until_stopped'\ndelay = 4", burst.timing(Timing::UntilStopped).delay(4)),
        ("speed = [-5, 6]\ncone = [-100, -80]\nsquash = 50", burst.speed(-5..=6).cone(-100..=-80).squash(50)),
        ("ring = [7, 8]\noutward = true\nstreak = 3", burst.ring(7..=8).facing_outward().streak(3)),
        (
            "gravity = 9\ndrag = 2\nfloor = [5, 6]\nbounce = 40",
            burst.gravity(9).drag(2).floor(5..=6).bounce(40),
        ),
        ("disc = true\nsize = [2, 3]\nscale = [50, 300]", burst.discs().size(2..=3).scale(50, 300)),
        (
            "angle = [0, 90]\nspin = [-9, 9]\nlife = [1, 4000]",
            burst.angle(0..=90).spin(-9..=9).life(1..=4000),
        ),
        ("gradient = [5, 90, 2]\nfade = 'in_out'", burst.gradient(&[5, 90, 2]).fade(Fade::InOut)),
        (
            "group = 3\ntag = 4\nseed = 5\nopacity = 6",
            burst.group(ParticleGroup(3)).tag(4).seed(5).opacity(6),
        ),
    ] {
        assert_eq!(toml::from_str(text), Ok(built), "{text}");
    }
}

#[test]
fn a_picture_is_a_name_until_it_is_given_its_frames() {
    let read: Emitter =
        toml::from_str("picture = '叶/Leaf'\nanimation = { loop = 4 }\nsilhouette = true").unwrap();
    assert_eq!(read.picture_name(), Some("叶/Leaf"));

    let built = as_in_files().picture(ImageId(7)).animation(Animation::Loop(4)).silhouette();
    assert_eq!(read.frames(&[ImageId(7)]), built);
    assert_eq!(built.picture_name(), None);
}

#[test]
fn a_bad_value_is_refused_with_its_key_and_the_cause() {
    for (text, message) in [
        ("life = [1, 4001]", "`life` has 4001, and must be from 0 to 4000"),
        ("drag = 101", "`drag` has 101, and must be from 0 to 100"),
        ("opacity = 300", "`opacity`: invalid value: integer `300`, expected u8"),
        ("spin = [9, -9]", "`spin` must have its lesser value first"),
        ("gradient = []", "`gradient` has 0 colours, and may have from 1 to 8"),
        ("gradient = [1, 2, 3, 4, 5, 6, 7, 8, 9]", "`gradient` has 9 colours, and may have from 1 to 8"),
        ("blend = 'multiply'", "`blend` must be `over` or `add` for particles"),
        ("bounce = 50", "`bounce` needs a `floor`"),
        ("cone = [0, 90]", "`cone` needs a `speed` or a `ring`"),
        ("speed = [1, 2]\nvelocity_x = [0, 0]", "`velocity_x` has no effect beside `speed`"),
        ("picture = 'a'\ncolors = [1, 2]", "`colors` has no effect on a `picture` without `silhouette`"),
        ("picture = 'a'\nanimation = { loop = 0 }", "`animation` has 0, and must be from 1 to 255"),
        (&format!("picture = '{}'", "a".repeat(49)), "`picture`: a name may have 48 bytes"),
    ] {
        assert_eq!(error_of(text), message);
    }
    assert!(error_of("colour = 1").starts_with("unknown field `colour`"));
    assert!(error_of("fade = 'in'").starts_with("`fade`: unknown variant `in`"));

    let nine_frames = Emitter::burst(1).frames(&[ImageId(1); 9]);
    assert_eq!(
        nine_frames.check().unwrap_err().to_string(),
        "`picture` has 9 frames, and may have from 1 to 8"
    );
}

#[test]
fn a_value_of_the_wrong_type_is_blamed_on_its_own_line() {
    let error =
        crate::formats::toml_text::parse::<Emitter>("count = 3\n\nlife = 'long'\nseed = 1").unwrap_err();
    assert!(error.to_string().starts_with("line 3: `life`: invalid type"), "{error}");
}

//! How one colour is painted over another. The modes are those of the W3C's compositing standard.

use glam::Vec3;

use crate::base::Rgb;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum BlendMode {
    #[default]
    Normal,
    Multiply,
    Screen,
    Overlay,
    Darken,
    Lighten,
    ColorDodge,
    ColorBurn,
    HardLight,
    SoftLight,
    Difference,
    Exclusion,
    Hue,
    Saturation,
    Color,
    Luminosity,
    Addition,
    Subtract,
    Divide,
}

/// A colour and its opacity.
pub type Pixel = (Rgb, u8);

/// The product of two shares of 255.
pub fn scale(value: u8, share: u8) -> u8 {
    ((u32::from(value) * u32::from(share) + 127) / 255) as u8
}

impl BlendMode {
    pub fn paint(self, (under, under_alpha): Pixel, (over, over_alpha): Pixel) -> Pixel {
        if over_alpha == 0 {
            return (under, under_alpha);
        }
        // Over a translucent pixel, Aseprite gives the mode more weight than the standard does.
        let weight = under_alpha + scale(u8::MAX - under_alpha, scale(under_alpha, over_alpha));
        let over = if self == Self::Normal { over } else { over.towards(self.mix(under, over), weight) };
        if over_alpha == u8::MAX {
            return (over, over_alpha);
        }
        let alpha = over_alpha + scale(under_alpha, u8::MAX - over_alpha);
        // It rounds towards what is under, as Aseprite does.
        let channel = |under: u8, over: u8| {
            let change = (i32::from(over) - i32::from(under)) * i32::from(over_alpha) / i32::from(alpha);
            (i32::from(under) + change) as u8
        };
        (Rgb(channel(under.0, over.0), channel(under.1, over.1), channel(under.2, over.2)), alpha)
    }

    /// The colour where both are opaque.
    fn mix(self, under: Rgb, over: Rgb) -> Rgb {
        let under = under.channels();
        let over = over.channels();
        let by_channel =
            |mix: fn(f32, f32) -> f32| Vec3::from_array(std::array::from_fn(|at| mix(under[at], over[at])));
        let mixed = match self {
            Self::Normal => over,
            Self::Multiply => under * over,
            Self::Screen => by_channel(screen),
            Self::Overlay => by_channel(|under, over| hard_light(over, under)),
            Self::Darken => under.min(over),
            Self::Lighten => under.max(over),
            Self::ColorDodge => by_channel(|under, over| divide(under, 1.0 - over)),
            Self::ColorBurn => by_channel(|under, over| 1.0 - divide(1.0 - under, over)),
            Self::HardLight => by_channel(hard_light),
            Self::SoftLight => by_channel(soft_light),
            Self::Difference => (under - over).abs(),
            Self::Exclusion => under + over - 2.0 * under * over,
            Self::Hue => with_luminosity(with_saturation(over, saturation(under)), luminosity(under)),
            Self::Saturation => with_luminosity(with_saturation(under, saturation(over)), luminosity(under)),
            Self::Color => with_luminosity(over, luminosity(under)),
            Self::Luminosity => with_luminosity(under, luminosity(over)),
            Self::Addition => under + over,
            Self::Subtract => under - over,
            Self::Divide => by_channel(divide),
        };
        let [red, green, blue] = (mixed * 255.0).round().to_array().map(|channel| channel as u8);
        Rgb(red, green, blue)
    }
}

fn screen(under: f32, over: f32) -> f32 {
    under + over - under * over
}

fn divide(under: f32, over: f32) -> f32 {
    if under == 0.0 { 0.0 } else { (under / over).min(1.0) }
}

fn hard_light(under: f32, over: f32) -> f32 {
    if over <= 0.5 { 2.0 * under * over } else { screen(under, 2.0 * over - 1.0) }
}

fn soft_light(under: f32, over: f32) -> f32 {
    if over <= 0.5 {
        return under - (1.0 - 2.0 * over) * under * (1.0 - under);
    }
    let lightest = if under <= 0.25 { ((16.0 * under - 12.0) * under + 4.0) * under } else { under.sqrt() };
    under + (2.0 * over - 1.0) * (lightest - under)
}

fn luminosity(color: Vec3) -> f32 {
    color.dot(Vec3::new(0.3, 0.59, 0.11))
}

fn saturation(color: Vec3) -> f32 {
    color.max_element() - color.min_element()
}

fn with_saturation(color: Vec3, wanted: f32) -> Vec3 {
    let own = saturation(color);
    if own == 0.0 { Vec3::ZERO } else { (color - color.min_element()) * wanted / own }
}

/// A colour that would leave the range is moved towards grey until it fits.
fn with_luminosity(color: Vec3, wanted: f32) -> Vec3 {
    let from_grey = color - luminosity(color);
    let room_below = wanted / (-from_grey.min_element()).max(f32::EPSILON);
    let room_above = (1.0 - wanted) / from_grey.max_element().max(f32::EPSILON);
    wanted + from_grey * room_below.min(room_above).min(1.0)
}

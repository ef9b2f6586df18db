//! Expressions, and the eyes that show them.

#[derive(Clone, Copy, PartialEq)]
pub enum Face {
    Calm,
    Blink,
    Fierce,
    Shout,
    Alarm,
    Hurt,
    /// Knocked out.
    Out,
}

impl Face {
    /// Whether the mouth is open.
    pub fn gapes(self) -> bool {
        matches!(self, Self::Shout | Self::Alarm | Self::Hurt | Self::Out)
    }

    /// The near eye and the far one.
    pub fn eyes(self) -> [&'static str; 2] {
        match self {
            Self::Calm => {
                [".####. #WWW## #WW#W# #WW### .WW### ..WW#.", ".###. #WW## WW#W# WW### WW### .W##."]
            }
            Self::Blink => {
                ["...... ...... ...... #....# .####. ......", "..... ..... ..... #...# .###. ....."]
            }
            Self::Fierce | Self::Shout => {
                ["##.... .###.. #WW### #WW#W# #WW### .wWW#.", "....# ..### ###W# #W#W# #W### .W##."]
            }
            Self::Alarm => [
                ".####. #WWWW# #WWWW# #WW#W# #WW#W# #wWWW# .####.",
                ".###. #WWW# #WWW# #W#W# #W#W# #wWW# .###.",
            ],
            Self::Hurt => ["##.... .###.. ...### .###.. ##....", "...## .###. ##... .###. ...##"],
            Self::Out => [".WWWW. W#WW#W WW##WW WW##WW W#WW#W .wwww.", ".WWW. W#W#W WW#WW W#W#W .www."],
        }
    }

    /// A villain's near eye and far one, which scowl even at rest.
    pub fn glare(self) -> [&'static str; 2] {
        match self {
            Self::Calm => ["###... #Y#### #YY#Y# #YY#Y# .####.", "..### ###Y# #Y#Y# #Y#Y# .###."],
            Self::Fierce | Self::Shout => {
                ["##.... ####.. #WW### #WWRW# #WWRW# .####.", "...## .#### ##WW# #WRW# #WRW# .###."]
            }
            _ => self.eyes(),
        }
    }
}

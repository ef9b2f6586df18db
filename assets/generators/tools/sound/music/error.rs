//! What can be wrong with a score.

#[derive(Debug, thiserror::Error)]
pub enum ScoreError {
    #[error("`{0}` is not a note")]
    NotANote(char),
    #[error("an accidental has no note")]
    LoneAccidental,
    #[error("a chord has no name")]
    EmptyChord,
    #[error("`{0}` is not a chord")]
    NotAChord(String),
    #[error("`{0}` is not part of a figure")]
    NotAFigure(char),
    #[error("`{0}` is not a stroke")]
    NotAStroke(char),
    #[error("`{0}` is not one bar long")]
    BarLength(String),
    #[error("`{tune}` is not {bars} bars long")]
    TuneLength { tune: String, bars: u32 },
    #[error("bar {bar}: program {program} cannot reach key {key}")]
    OutOfRange { bar: u32, program: u8, key: u8 },
    #[error("there are more players than channels")]
    TooManyPlayers,
}

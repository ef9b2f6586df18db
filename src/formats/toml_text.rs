//! TOML as people type it: within limits, and with errors that name the line and the cause.

use toml_parser::lexer::TokenKind;

use super::text::{line_at, narrow};
use super::{FormatError, check_limit};

const MAX_BYTES: u64 = 8 << 20;
/// Two bytes can make a table, and the parser takes over a kilobyte for each.
const MAX_TABLES: u64 = 400_000;

pub fn parse<T: serde::de::DeserializeOwned>(text: &str) -> Result<T, FormatError> {
    check_limit("its number of bytes", text.len() as u64, MAX_BYTES)?;
    let tables = toml_parser::Source::new(text).lex().filter(|token| may_open_table(token.kind())).count();
    check_limit("its number of tables and lists", tables as u64, MAX_TABLES)?;

    toml::from_str(text).map_err(|error| {
        let line = line_at(text, error.span().unwrap_or_default().start);
        let cause = explain(text.lines().nth(line - 1).unwrap_or_default(), error.message());
        FormatError::at_line(line, cause)
    })
}

fn may_open_table(kind: TokenKind) -> bool {
    matches!(kind, TokenKind::Dot | TokenKind::LeftCurlyBracket | TokenKind::LeftSquareBracket)
}

/// The parser's message about a line, unless the line has the punctuation of a Chinese input method.
pub fn explain(line: &str, message: &str) -> String {
    let unquoted = line.split(['"', '\'']).step_by(2).flat_map(str::chars);
    let mut before_comment = unquoted.take_while(|&letter| letter != '#');
    match before_comment.find_map(|letter| Some((letter, narrow(letter)?))) {
        Some((_, ' ')) => "a space here is not a plain one; type it again".into(),
        Some((wide, plain)) => format!("`{wide}` is full-width; type `{plain}`"),
        None => message.trim().into(),
    }
}

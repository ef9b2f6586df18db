//! Finds the mistakes in a user's shader, with no device.

use std::error::Error;

use wgpu::naga::valid::{Capabilities, ValidationFlags, Validator};
use wgpu::naga::{self, AddressSpace, Span};

use super::plan;
use crate::draw::{Shader, ShaderError};

/// The parser recurses once for each operator of a chain such as `a + b + c`, and must not run out of stack.
const MAX_OPERATORS: usize = 256;
/// Each of these ends a line comment in WGSL.
const LINE_BREAKS: &str = "\n\u{B}\u{C}\r\u{85}\u{2028}\u{2029}";
/// Drivers crash on variables that are much larger.
const MAX_TYPE_BYTES: u32 = 16 << 10;

impl Shader {
    /// Checks WGSL that defines `fn shade(uv: vec2f) -> vec3f`. `docs/filters.md` has what it may use.
    ///
    /// ```
    /// use palcade::draw::Shader;
    ///
    /// let negative = Shader::new("fn shade(uv: vec2f) -> vec3f { return 1.0 - picture(uv); }")?;
    /// # Ok::<(), palcade::draw::ShaderError>(())
    /// ```
    ///
    /// # Errors
    /// With the first mistake and its line, or if it is too long.
    pub fn new(wgsl: &str) -> Result<Self, ShaderError> {
        if wgsl.len() > Self::MAX_BYTES {
            return Err(ShaderError::TooLarge(wgsl.len()));
        }
        check_operators(wgsl)?;
        let prelude = plan::prelude(false);
        let source = UserSource { wgsl, start: prelude.len() };

        let module = naga::front::wgsl::parse_str(&(prelude + wgsl)).map_err(|error| {
            let cause = Vec::from_iter([error.message()].into_iter().chain(error.notes())).join("; ");
            source.blame(error.labels().map(|(span, _)| span), &cause)
        })?;
        Validator::new(ValidationFlags::all(), Capabilities::empty()).validate(&module).map_err(|error| {
            source.blame(error.spans().map(|&(span, _)| span), &root_cause(error.as_inner()))
        })?;
        source.refuse_inputs(&module)?;
        source.check_types(&module)?;
        Ok(Self { source: wgsl.into() })
    }
}

/// The user's part of a module.
struct UserSource<'a> {
    wgsl: &'a str,
    /// Its offset in the module's source.
    start: usize,
}

impl UserSource<'_> {
    /// `None` if the span is not in this part.
    fn line_of(&self, span: Span) -> Option<usize> {
        let offset = span.to_range()?.start.checked_sub(self.start)?;
        // The end of the file counts as its last line.
        let before = self.wgsl.get(..offset.min(self.wgsl.trim_end().len()))?;
        Some(before.matches('\n').count() + 1)
    }

    /// Of an error's places, the last is the mistake and the others are what it disagrees with.
    fn blame(&self, spans: impl Iterator<Item = Span>, cause: &str) -> ShaderError {
        let Some(last) =
            spans.filter(Span::is_defined).max_by_key(|span| span.to_range().map(|range| range.start))
        else {
            return ShaderError::Invalid(cause.into());
        };
        match self.line_of(last) {
            Some(line) => ShaderError::Mistake { line, cause: cause.into() },
            // The prelude is right by itself, but for its call of `shade`.
            None => ShaderError::NoShadeFunction,
        }
    }

    /// Nothing would be bound to a resource of the user's, or give an override its value.
    fn refuse_inputs(&self, module: &naga::Module) -> Result<(), ShaderError> {
        let variables = &module.global_variables;
        let resources = variables.iter().filter(|(_, variable)| variable.space != AddressSpace::Private);
        let mut spans = resources
            .map(|(handle, _)| variables.get_span(handle))
            .chain(module.overrides.iter().map(|(handle, _)| module.overrides.get_span(handle)));
        match spans.find_map(|span| self.line_of(span)) {
            Some(line) => {
                let cause = "a shader's only inputs are `picture` and `screen`".into();
                Err(ShaderError::Mistake { line, cause })
            }
            None => Ok(()),
        }
    }

    fn check_types(&self, module: &naga::Module) -> Result<(), ShaderError> {
        for (handle, ty) in module.types.iter() {
            let bytes = ty.inner.size(module.to_ctx());
            if bytes > MAX_TYPE_BYTES {
                let cause =
                    format!("an array or a struct has {bytes} bytes, and the limit is {MAX_TYPE_BYTES}");
                return Err(self.blame([module.types.get_span(handle)].into_iter(), &cause));
            }
        }
        Ok(())
    }
}

/// The operators so far of one argument in brackets.
#[derive(Clone, Copy, Default)]
struct Argument {
    /// Those of the expression round the brackets.
    outside: usize,
    /// The most in an earlier argument.
    most: usize,
}

fn check_operators(wgsl: &str) -> Result<(), ShaderError> {
    let mut operators = 0;
    // Each `<` that may begin a template, within the innermost bracket and within those round it.
    let mut open_angles: usize = 0;
    let mut outer_angles = Vec::new();
    let mut open_brackets: Vec<Argument> = Vec::new();
    for (offset, letter) in without_comments(wgsl) {
        open_angles = match letter {
            '<' if !wgsl[..offset].ends_with('<') && !wgsl[offset + 1..].starts_with(['<', '=']) => {
                open_angles + 1
            }
            '(' | '[' => {
                outer_angles.push(open_angles);
                0
            }
            ')' | ']' => outer_angles.pop().unwrap_or(0),
            '>' => open_angles.saturating_sub(1),
            ';' | '{' | '}' => 0,
            _ => open_angles,
        };
        match letter {
            // The comma of `array<f32, 2>` ends no argument.
            ',' if open_angles > 0 => {}
            ';' | '{' | '}' => operators = 0,
            '(' => open_brackets.push(Argument { outside: operators, most: 0 }),
            ')' => operators = operators.max(open_brackets.pop().unwrap_or_default().most),
            ',' => match open_brackets.last_mut() {
                Some(argument) => {
                    argument.most = argument.most.max(operators);
                    operators = argument.outside;
                }
                None => operators = 0,
            },
            '+' | '-' | '*' | '/' | '%' | '&' | '|' | '^' | '<' | '>' | '.' | '[' => operators += 1,
            _ => {}
        }
        if operators > MAX_OPERATORS {
            let cause = format!("an expression has over {MAX_OPERATORS} operators and dots; split it");
            return Err(ShaderError::Mistake { line: wgsl[..offset].matches('\n').count() + 1, cause });
        }
    }
    Ok(())
}

/// Each character of code, with its offset. Block comments nest.
fn without_comments(wgsl: &str) -> impl Iterator<Item = (usize, char)> {
    let mut letters = wgsl.char_indices().peekable();
    let mut depth = 0;
    std::iter::from_fn(move || {
        loop {
            let (offset, letter) = letters.next()?;
            let mut is_before = |next: char| letters.next_if(|&(_, letter)| letter == next).is_some();
            match letter {
                '/' if is_before('*') => depth += 1,
                '*' if depth > 0 && is_before('/') => depth -= 1,
                '/' if depth == 0 && is_before('/') => {
                    letters.find(|&(_, letter)| LINE_BREAKS.contains(letter))?;
                }
                _ if depth == 0 => return Some((offset, letter)),
                _ => {}
            }
        }
    })
}

fn root_cause(mut error: &dyn Error) -> String {
    while let Some(cause) = error.source() {
        error = cause;
    }
    error.to_string()
}

#[test]
fn shifts_and_comparisons_are_no_templates() {
    assert!(check_operators(&format!("array<u32, 300>({})", "1u << 3, ".repeat(300))).is_ok());
    assert!(check_operators(&format!("array(f(a < b), {})", "1.0, ".repeat(300))).is_ok());
    assert!(check_operators(&"+array<array<f32,(2>>1)>,1>()[0][0]".repeat(3000)).is_err());
}

//! Refuses valid WGSL that a node can't hold or that would stall a driver's compiler.

use std::collections::HashMap;

use naga::{AddressSpace, Expression, Module, Span, Statement};
use obelia_nodes::{
    ShaderError,
    wgsl::{Token, TokenKind, tokens},
};

use super::{Flaw, statements::statements};

/// Each gets its own copy of the code.
const MAX_PASSES: usize = 64;
/// Of what GLSL is translated into, and takes keep.
const MAX_WGSL_BYTES: usize = 16 << 20;
const MAX_VARIABLE_BYTES: u32 = 128 << 10;
/// Drivers inline every call. The largest public shaders reach a tenth of this.
const MAX_INLINED_EXPRESSIONS: usize = 4_000_000;

/// Thousands take a driver very long to compile.
const MAX_CALL_DEPTH: usize = 200;

/// naga copies a constant into each place that names it, so twenty short lines can spell out gigabytes.
const MAX_SPELLED_TOKENS: usize = 2_000_000;

/// naga recurses once for each link, on whichever thread builds a pipeline.
const MAX_CHAIN: usize = 800;

pub(crate) fn check_passes(count: usize) -> Result<(), Flaw> {
    match count {
        ..=MAX_PASSES => Ok(()),
        _ => Err(Flaw::new(None, format!("the shader has {count} passes; the limit is {MAX_PASSES}"))),
    }
}

/// What must be refused before it is parsed.
pub(super) fn check_text(text: &str) -> Result<(), ShaderError> {
    if text.len() > MAX_WGSL_BYTES {
        let message = format!("as WGSL, the shader is larger than the limit of {} MiB", MAX_WGSL_BYTES >> 20);
        return Err(ShaderError { message, span: None });
    }
    check_chains(text)?;
    check_names(text)?;
    check_constants(text)
}

/// Refuses a chain of operators or of `else`s that would overflow a stack.
fn check_chains(text: &str) -> Result<(), ShaderError> {
    // The chain so far and the longest finished one, within each open bracket.
    let (mut outer, mut chain, mut longest) = (vec![], 0, 0);
    let mut code = tokens(text).filter(|token| token.kind != TokenKind::Comment).peekable();
    while let Some(token) = code.next() {
        match token.text {
            "(" | "[" | "{" => outer.push((std::mem::take(&mut chain), std::mem::take(&mut longest))),
            ")" | "]" | "}" => {
                let (before, longest_outside) = outer.pop().unwrap_or_default();
                (chain, longest) = (before.max(chain.max(longest)) + 1, longest_outside);
                if token.text == "}" && code.peek().is_none_or(|next| next.text != "else") {
                    longest = longest.max(std::mem::take(&mut chain));
                }
            }
            "," | ";" => longest = longest.max(std::mem::take(&mut chain)),
            _ => chain += usize::from(token.kind == TokenKind::Symbol),
        }
        if chain + outer.len() > MAX_CHAIN {
            return Err(ShaderError {
                message: "this statement is too long; split it".into(),
                span: Some(token.range()),
            });
        }
    }
    Ok(())
}

/// Code that refilled the tank, or had a `loop_goes_on` of its own, could loop for ever.
fn check_names(text: &str) -> Result<(), ShaderError> {
    const FUEL: [&str; 6] = ["fuel", "alarm", "pays", "goes_on", "listens", "blames"];
    let is_fuel = |word: &str| word.strip_prefix("loop_").is_some_and(|rest| FUEL.contains(&rest));
    tokens(text).find(|token| is_fuel(token.text) || token.text.starts_with("turns_left_")).map_or(Ok(()), |token| {
        Err(ShaderError { message: format!("the name `{}` is reserved", token.text), span: Some(token.range()) })
    })
}

fn check_constants(text: &str) -> Result<(), ShaderError> {
    let code: Vec<_> = tokens(text).filter(|token| token.kind != TokenKind::Comment).collect();
    let mut constants = Constants::default();
    for statement in code.split(|token| token.text == ";") {
        if let Some(keyword) = statement.iter().position(|token| token.text == "const")
            && let [name, value @ ..] = &statement[keyword + 1..]
        {
            constants.unsized_values.entry(name.text).or_default().push(value);
        }
    }
    let mut spelled = 0_usize;
    for token in &code {
        spelled = spelled.saturating_add(constants.size(token.text));
        if spelled > MAX_SPELLED_TOKENS {
            let message = "too much code once every constant is written out".into();
            return Err(ShaderError { message, span: Some(token.range()) });
        }
    }
    Ok(())
}

#[derive(Default)]
struct Constants<'a> {
    /// Functions may each have their own of one name.
    unsized_values: HashMap<&'a str, Vec<&'a [Token<'a>]>>,
    sizes: HashMap<&'a str, usize>,
}

impl<'a> Constants<'a> {
    /// In tokens. Any other word has none.
    fn size(&mut self, name: &'a str) -> usize {
        for value in self.unsized_values.remove(name).unwrap_or_default() {
            let size = value.iter().map(|token| self.size(token.text)).fold(value.len(), usize::saturating_add);
            let largest = self.sizes.entry(name).or_default();
            *largest = size.max(*largest);
        }
        self.sizes.get(name).copied().unwrap_or(0)
    }
}

/// The author's text is the first `length` bytes of what the module was read from.
pub(super) fn check(module: &Module, length: usize) -> Result<(), ShaderError> {
    let own = |span: Span| span.to_range().filter(|range| range.end <= length);
    let refuse = |span, message: &str| Err(ShaderError { message: message.into(), span: own(span) });
    let too_big = |ty| module.types[ty].inner.try_size(module.to_ctx()).is_none_or(|size| size > MAX_VARIABLE_BYTES);
    let size_message = format!("a variable can hold at most {} KiB", MAX_VARIABLE_BYTES >> 10);

    if !module.entry_points.is_empty() {
        return refuse(Span::UNDEFINED, "a node has no entry points; write `fn shade(uv: vec2f) -> vec4f`");
    }
    if let Some((handle, _)) = module.overrides.iter().next() {
        return refuse(module.overrides.get_span(handle), "a node has no overrides; make it a parameter");
    }
    for (handle, global) in module.global_variables.iter() {
        let span = module.global_variables.get_span(handle);
        if global.space != AddressSpace::Private && own(span).is_some() {
            return refuse(span, "a node binds nothing itself; make it a parameter, or `var<private>`");
        }
        if too_big(global.ty) {
            return refuse(span, &size_message);
        }
    }
    let (mut inlined, mut depths) = (Vec::<usize>::new(), Vec::<usize>::new());
    for (handle, function) in module.functions.iter() {
        let locals = function.local_variables.iter().map(|(_, local)| local.ty);
        let zeros = function.expressions.iter().filter_map(|(_, expression)| match expression {
            Expression::ZeroValue(ty) => Some(*ty),
            _ => None,
        });
        if locals.chain(zeros).any(too_big) {
            return refuse(module.functions.get_span(handle), &size_message);
        }
        let callees = statements(&function.body).into_iter().filter_map(|statement| match statement {
            Statement::Call { function, .. } => Some(function.index()),
            _ => None,
        });
        let depth = callees.clone().map(|callee| depths[callee] + 1).max().unwrap_or(0);
        if depth > MAX_CALL_DEPTH {
            return refuse(module.functions.get_span(handle), &format!("calls can nest at most {MAX_CALL_DEPTH} deep"));
        }
        depths.push(depth);
        let size = callees.map(|callee| inlined[callee]).fold(function.expressions.len() + 1, usize::saturating_add);
        if size > MAX_INLINED_EXPRESSIONS {
            return refuse(module.functions.get_span(handle), "too much code once every call is written out");
        }
        inlined.push(size);
    }
    Ok(())
}

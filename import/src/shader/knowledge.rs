//! What is known of a function's numbers at one point in it, whatever a driver's rounding.

use std::collections::HashMap;

use naga::{
    BinaryOperator as Op, Expression, Function, Handle, Literal, LocalVariable, Module, ScalarKind, Statement,
    TypeInner, UnaryOperator,
};

/// Within these no integer overflows, and no float is flushed to zero.
const MAGNITUDES: std::ops::Range<f64> = 1e-6..1e6;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Variable {
    Local(Handle<LocalVariable>),
    /// What it points to, if it is a pointer.
    Argument(u32),
}

/// A number in a variable: one of its first four parts, or else all of it.
pub(super) type Place = (Variable, Option<u32>);

const PARTS: [Option<u32>; 5] = [None, Some(0), Some(1), Some(2), Some(3)];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Number {
    Constant(f64, ScalarKind),
    /// In terms of what the place held when the loop's turn began: `(it + offset) * scale`.
    Relative {
        place: Place,
        offset: f64,
        scale: f64,
    },
}

pub(super) type Places = HashMap<Place, Number>;

pub(super) struct Knowledge<'a> {
    module: &'a Module,
    pub function: &'a Function,
    pub places: Places,
    values: HashMap<Handle<Expression>, Number>,
}

impl<'a> Knowledge<'a> {
    /// At the start of the function.
    pub fn new(module: &'a Module, function: &'a Function, arguments: Places) -> Self {
        let mut known = Self { module, function, places: arguments, values: HashMap::new() };
        for (handle, local) in function.local_variables.iter() {
            match local.init {
                Some(value) => known.store((Variable::Local(handle), None), value),
                None => known.set_to_zero(Variable::Local(handle), &module.types[local.ty].inner),
            }
        }
        known
    }

    /// For a statement that is sure to run, and holds no others.
    pub fn follow(&mut self, statement: &Statement) {
        match statement {
            Statement::Emit(range) => {
                for value in range.clone() {
                    match self.worked_out(&self.function.expressions[value]) {
                        Some(number) => self.values.insert(value, number),
                        None => self.values.remove(&value),
                    };
                }
            }
            &Statement::Store { pointer, value } if let Some(place) = self.place(pointer) => self.store(place, value),
            _ => self.forget(&self.written(&[statement])),
        }
    }

    /// The variables that these statements may change, not counting the statements within them.
    pub fn written(&self, statements: &[&Statement]) -> Vec<Variable> {
        let pointers = statements.iter().flat_map(|statement| match statement {
            Statement::Store { pointer, .. } => std::slice::from_ref(pointer),
            Statement::Call { arguments, .. } => arguments,
            _ => &[],
        });
        pointers.filter_map(|&pointer| self.root(pointer)).collect()
    }

    pub fn forget(&mut self, variables: &[Variable]) {
        places(variables).for_each(|place| _ = self.places.remove(&place));
    }

    /// The constants that a call hands on. A variable that goes in twice could change behind either name.
    pub fn handed_on(&self, arguments: &[Handle<Expression>]) -> Places {
        let mut handed = Places::new();
        for (&argument, index) in arguments.iter().zip(0..) {
            let is_alone = |own| arguments.iter().filter(|&&other| self.root(other) == Some(own)).count() == 1;
            for part in PARTS {
                let number = match self.place(argument) {
                    Some((own @ Variable::Local(_), None)) if is_alone(own) => self.places.get(&(own, part)).copied(),
                    _ => self.value(argument).filter(|_| part.is_none()),
                };
                handed.extend(number.map(|number| ((Variable::Argument(index), part), number)));
            }
        }
        handed
    }

    pub fn value(&self, value: Handle<Expression>) -> Option<Number> {
        match self.function.expressions[value] {
            Expression::Constant(constant) => {
                literal(&self.module.global_expressions[self.module.constants[constant].init])
            }
            Expression::FunctionArgument(index) if self.root(value).is_none() => {
                self.places.get(&(Variable::Argument(index), None)).copied()
            }
            ref other => literal(other).or(self.values.get(&value).copied()),
        }
    }

    fn worked_out(&self, expression: &Expression) -> Option<Number> {
        use Number::{Constant, Relative};
        use ScalarKind::{Float, Sint, Uint};
        match *expression {
            Expression::Load { pointer } => self.places.get(&self.place(pointer)?).copied(),
            Expression::Unary { op: UnaryOperator::Negate, expr } => match self.value(expr)? {
                Constant(number, kind) => constant(-number, kind),
                Relative { .. } => None,
            },
            Expression::As { expr, target } => match self.value(expr)? {
                Constant(number, Sint | Uint) => constant(number, target.kind),
                _ => None,
            },
            Expression::Binary { op, left, right } => match (self.value(left)?, op, self.value(right)?) {
                (Constant(left, kind), Op::Multiply, Constant(right, _)) => constant(left * right, kind),
                (Constant(left, Float), Op::Divide, Constant(right, _)) => constant(left / right, Float),
                // The difference of two floats may be all rounding.
                (Constant(left, kind @ (Sint | Uint)), Op::Add, Constant(right, _)) => constant(left + right, kind),
                (Constant(left, kind @ (Sint | Uint)), Op::Subtract, Constant(right, _)) => {
                    constant(left - right, kind)
                }
                (Relative { place, offset: 0.0, scale: 1.0 }, Op::Add, Constant(offset, _)) => {
                    Some(Relative { place, offset, scale: 1.0 })
                }
                (Relative { place, offset: 0.0, scale: 1.0 }, Op::Subtract, Constant(less, Sint | Float)) => {
                    Some(Relative { place, offset: -less, scale: 1.0 })
                }
                (Relative { place, offset, scale: 1.0 }, Op::Multiply, Constant(scale, Float)) => {
                    Some(Relative { place, offset, scale })
                }
                _ => None,
            },
            _ => None,
        }
    }

    fn store(&mut self, place @ (variable, part): Place, value: Handle<Expression>) {
        match (variable, part) {
            // What is behind a pointer may change under another name.
            (Variable::Argument(_), _) => return self.forget(&[variable]),
            (_, Some(_)) => _ = self.places.remove(&place),
            (_, None) => self.forget(&[variable]),
        }
        // Only a constant is sure to be a single number.
        let single = |&value: &_| self.value(value).filter(|number| matches!(number, Number::Constant(..)));
        let parts = match &self.function.expressions[value] {
            _ if part.is_some() => None,
            Expression::Compose { components, .. } => components.iter().map(single).collect(),
            Expression::Splat { value, .. } => single(value).map(|number| vec![number; 4]),
            _ => None,
        };
        self.places.extend((0..4).map(|part| (variable, Some(part))).zip(parts.unwrap_or_default()));
        self.places.extend(self.value(value).map(|number| (place, number)));
    }

    fn set_to_zero(&mut self, variable: Variable, ty: &TypeInner) {
        let Some((size, scalar)) = ty.vector_size_and_scalar() else { return };
        let parts = if size.is_some() { &PARTS[1..] } else { &PARTS[..1] };
        self.places.extend(parts.iter().filter_map(|&part| Some(((variable, part), constant(0.0, scalar.kind)?))));
    }

    fn place(&self, pointer: Handle<Expression>) -> Option<Place> {
        let is_whole = |pointer| {
            let expression = &self.function.expressions[pointer];
            matches!(expression, Expression::LocalVariable(_) | Expression::FunctionArgument(_))
        };
        match self.function.expressions[pointer] {
            Expression::AccessIndex { base, index: part @ ..4 } if is_whole(base) => {
                Some((self.root(base)?, Some(part)))
            }
            _ => Some((self.root(pointer).filter(|_| is_whole(pointer))?, None)),
        }
    }

    /// The variable that a pointer points into.
    fn root(&self, mut pointer: Handle<Expression>) -> Option<Variable> {
        loop {
            match self.function.expressions[pointer] {
                Expression::Access { base, .. } | Expression::AccessIndex { base, .. } => pointer = base,
                Expression::LocalVariable(local) => return Some(Variable::Local(local)),
                Expression::FunctionArgument(index) => {
                    let ty = &self.module.types[self.function.arguments[index as usize].ty].inner;
                    return ty.pointer_space().map(|_| Variable::Argument(index));
                }
                _ => return None,
            }
        }
    }
}

pub(super) fn places(variables: &[Variable]) -> impl Iterator<Item = Place> {
    variables.iter().flat_map(|&variable| PARTS.map(|part| (variable, part)))
}

fn constant(number: f64, kind: ScalarKind) -> Option<Number> {
    let fits = match kind {
        ScalarKind::Float | ScalarKind::Sint => true,
        ScalarKind::Uint => number >= 0.0,
        _ => false,
    };
    (fits && (number == 0.0 || MAGNITUDES.contains(&number.abs()))).then_some(Number::Constant(number, kind))
}

fn literal(expression: &Expression) -> Option<Number> {
    match *expression {
        Expression::Literal(Literal::F32(number)) => constant(number.into(), ScalarKind::Float),
        Expression::Literal(Literal::I32(number)) => constant(number.into(), ScalarKind::Sint),
        Expression::Literal(Literal::U32(number)) => constant(number.into(), ScalarKind::Uint),
        _ => None,
    }
}

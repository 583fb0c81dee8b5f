//! Finds the loops that count from one constant to another, and so are sure to end.

use std::{collections::HashMap, ptr};

use naga::{BinaryOperator as Op, Block, Expression, Handle, Module, Statement, UnaryOperator};
use obelia_nodes::Shader;

use super::{
    knowledge::{Knowledge, Number, Place, Places, Variable, places},
    statements::{blocks, statements, with_nested},
};

/// The most turns that each such loop takes.
pub(super) struct Counts(HashMap<*const Statement, u64>);

impl Counts {
    pub fn of(shader: &Shader, module: &Module) -> Self {
        let (mut counts, mut arguments) = (Self(HashMap::new()), HashMap::new());
        // Callers come last, and know what they hand on.
        for (handle, function) in module.functions.iter().rev() {
            let is_stage = shader.stages.iter().any(|stage| function.name.as_ref() == Some(&stage.function));
            let given = arguments.remove(&handle).filter(|_| !is_stage).unwrap_or_default();
            let known = Knowledge::new(module, function, given);
            Walk { known, counts: &mut counts, arguments: &mut arguments }.block(&function.body);
        }
        counts
    }

    pub fn turns(&self, of: &Statement) -> Option<u64> {
        self.0.get(&ptr::from_ref(of)).copied()
    }
}

struct Walk<'a> {
    known: Knowledge<'a>,
    counts: &'a mut Counts,
    /// The constants on which all calls of a function agree.
    arguments: &'a mut HashMap<Handle<naga::Function>, Places>,
}

impl Walk<'_> {
    fn block(&mut self, block: &Block) {
        for statement in block.iter() {
            match statement {
                Statement::Loop { body, continuing, break_if } => {
                    let written = self.known.written(&with_nested(vec![statement]));
                    let turns = Turn::count(&mut self.known, &written, [body, continuing], *break_if);
                    self.counts.0.extend(turns.map(|turns| (ptr::from_ref(statement), turns)));
                    self.known.forget(&written);
                }
                Statement::Call { function, arguments, .. } => {
                    let handed = self.known.handed_on(arguments);
                    let agreed = self.arguments.entry(*function).or_insert_with(|| handed.clone());
                    agreed.retain(|place, number| handed.get(place) == Some(number));
                }
                _ => {}
            }
            self.known.follow(statement);
            for inner in blocks(statement) {
                self.block(inner);
                self.known.forget(&self.known.written(&statements(inner)));
            }
        }
    }
}

/// One turn of a loop, followed in terms of what its variables held when it began.
struct Turn<'a, 'b> {
    known: &'a mut Knowledge<'b>,
    /// Every turn makes each of these.
    tests: Vec<Test>,
    /// A `continue` has been passed, so the rest of the body may not run.
    may_skip: bool,
}

/// The loop goes on only while `(counter + offset) * scale` stays on one side of `end`.
struct Test {
    counter: Place,
    offset: f64,
    scale: f64,
    end: f64,
    /// 1 if that is below it, and -1 if above.
    side: f64,
}

impl Turn<'_, '_> {
    fn count(
        known: &mut Knowledge,
        written: &[Variable],
        [body, continuing]: [&Block; 2],
        break_if: Option<Handle<Expression>>,
    ) -> Option<u64> {
        let starts: Places = places(written).filter_map(|place| Some((place, *known.places.get(&place)?))).collect();
        known.places.extend(places(written).map(|place| (place, Number::Relative { place, offset: 0.0, scale: 1.0 })));
        let mut turn = Turn { known, tests: vec![], may_skip: false };
        turn.follow(body);
        turn.may_skip = false;
        turn.follow(continuing);
        break_if.into_iter().for_each(|condition| turn.note(condition, false));
        let turns = turn.tests.iter().filter_map(|test| {
            match (starts.get(&test.counter)?, turn.known.places.get(&test.counter)?) {
                (&Number::Constant(start, _), &Number::Relative { place, offset: step, scale: 1.0 })
                    if place == test.counter =>
                {
                    test.turns(start, step)
                }
                _ => None,
            }
        });
        turns.min()
    }

    fn follow(&mut self, block: &Block) {
        let leaves = |block: &Block| {
            let first = block.iter().find(|statement| !matches!(statement, Statement::Emit(_)));
            matches!(first, Some(Statement::Break | Statement::Return { .. }))
        };
        for statement in block.iter() {
            match statement {
                Statement::Emit(_) => self.known.follow(statement),
                Statement::Store { .. } if !self.may_skip => self.known.follow(statement),
                Statement::Block(inner) => self.follow(inner),
                Statement::If { condition, accept, reject } if leaves(accept) || leaves(reject) => {
                    self.note(*condition, leaves(reject));
                    self.follow(if leaves(reject) { accept } else { reject });
                }
                _ => {
                    let all = with_nested(vec![statement]);
                    self.known.forget(&self.known.written(&all));
                    let is_loop = matches!(statement, Statement::Loop { .. });
                    self.may_skip |= !is_loop && all.iter().any(|inner| matches!(inner, Statement::Continue));
                }
            }
        }
    }

    /// The loop goes on only if the condition is as `needed`.
    fn note(&mut self, condition: Handle<Expression>, needed: bool) {
        let (op, left, right) = match self.known.function.expressions[condition] {
            Expression::Unary { op: UnaryOperator::LogicalNot, expr } => return self.note(expr, !needed),
            Expression::Binary { op, left, right } => (op, left, right),
            _ => return,
        };
        let side = match (op, needed) {
            _ if self.may_skip => return,
            (Op::Less | Op::LessEqual, true) | (Op::Greater | Op::GreaterEqual, false) => 1.0,
            (Op::Greater | Op::GreaterEqual, true) | (Op::Less | Op::LessEqual, false) => -1.0,
            _ => return,
        };
        for (left, right, side) in [(left, right, side), (right, left, -side)] {
            if let Some(Number::Relative { place: counter, offset, scale }) = self.known.value(left)
                && let Some(Number::Constant(end, _)) = self.known.value(right)
            {
                self.tests.push(Test { counter, offset, scale, end, side });
            }
        }
    }
}

impl Test {
    fn turns(&self, start: f64, step: f64) -> Option<u64> {
        let last = self.end / self.scale - self.offset;
        let approaches = step * self.scale * self.side > 0.0;
        // Far from zero a float no longer moves by a small step.
        let moves = start.abs().max(last.abs()) + self.offset.abs() < 1e6 * step.abs().min(1.0);
        (approaches && moves).then(|| ((last - start) / step) as u64 + 1)
    }
}

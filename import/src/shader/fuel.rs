//! Makes every loop end. Loops share one tank of fuel for each pixel and stop when it is empty.
//!
//! A loop that plainly counts to a modest number is left alone. Any other pays ahead for a run of turns and looks
//! at the tank only between runs, so a driver that can tell that the loop is short still unrolls it.

use naga::{Block, Module, Statement};
use obelia_nodes::{Shader, wgsl::tokens};

use super::{counting::Counts, statements::blocks};

/// Work is counted in expressions. This is a sixteenth of the library's `loop_fuel`.
const FREE_WORK: u64 = 1 << 22;
/// Even an empty turn of a loop takes time.
const TURN: u64 = 24;
const LONGEST_RUN: u64 = 32;

#[derive(Clone, Copy, Default)]
struct Work {
    /// What no loop within has paid for.
    unpaid: u64,
    /// The most that is done with an empty tank.
    worst: u64,
}

impl Work {
    fn plain(work: u64) -> Self {
        Self { unpaid: work, worst: work }
    }

    fn and(self, other: Self) -> Self {
        Self { unpaid: self.unpaid.saturating_add(other.unpaid), worst: self.worst.saturating_add(other.worst) }
    }
}

/// A loop that needs fuel.
#[derive(Clone, Copy)]
struct Meter {
    /// In the text.
    start: usize,
    /// The turns of one run, and their work.
    run: u64,
    work: u64,
}

/// `None` if every loop is sure to end soon. `module` was read from `text` and the library after it.
pub(super) fn bounded(text: &str, shader: &Shader, module: &Module) -> Option<String> {
    let counts = &Counts::of(shader, module);
    let (mut work, mut metered) = (vec![], vec![]);
    for (_, function) in module.functions.iter() {
        let total = Walk { counts, work: &work, metered: &mut metered }.block(&function.body);
        work.push(total);
    }
    metered.retain(|meter| meter.start < text.len());
    metered.sort_unstable_by_key(|meter| meter.start);
    let mut text = (!metered.is_empty()).then(|| text.to_owned())?;
    for Meter { start, run, work } in metered.into_iter().rev() {
        let body = start + tokens(&text[start..]).find(|token| token.text == "{")?.range().end;
        let left = format!("turns_left_{start}");
        let refuel = format!("if !loop_goes_on({work}) {{ break; }} {left} = {run};");
        text.insert_str(body, &format!(" if {left} == 0 {{ {refuel} }} {left} -= 1;"));
        text.insert_str(start, &format!("loop_pays({work}); var {left} = {run}; "));
    }
    Some(text)
}

struct Walk<'a> {
    counts: &'a Counts,
    /// Of each earlier function.
    work: &'a [Work],
    metered: &'a mut Vec<Meter>,
}

impl Walk<'_> {
    fn block(&mut self, block: &Block) -> Work {
        let mut total = Work::default();
        for (statement, span) in block.span_iter() {
            let inner = blocks(statement).into_iter().map(|block| self.block(block)).fold(Work::default(), Work::and);
            total = total.and(match statement {
                Statement::Emit(range) => Work::plain(range.clone().count() as u64),
                Statement::Call { function, .. } => self.work[function.index()],
                Statement::Loop { .. } => {
                    let turn = inner.and(Work::plain(TURN));
                    let free_turns = FREE_WORK / turn.worst;
                    match self.counts.turns(statement) {
                        Some(turns) if turns <= free_turns => {
                            Work { unpaid: turn.unpaid * turns, worst: turn.worst * turns }
                        }
                        _ => {
                            let run = free_turns.clamp(1, LONGEST_RUN);
                            let work = (turn.unpaid * run).min(1 << 30);
                            self.metered.extend(span.to_range().map(|range| Meter { start: range.start, run, work }));
                            Work { unpaid: 0, worst: turn.worst * run }
                        }
                    }
                }
                _ => inner,
            });
        }
        total
    }
}

//! Tries a condition at a few moments of the patch, to see whether a plan can count on it.

use std::cell::OnceCell;

use glam::UVec2;
use obelia_nodes::Scene;
use obelia_signal::{Controls, World};

use crate::{
    Tape,
    ir::{Math, Value},
    program::Program,
};

/// Fixed, and heard in silence, so that a plan depends on the patch alone and renders join exactly.
const SECONDS: [f64; 8] = [0.4, 1.1, 1.9, 3.7, 6.1, 13.3, 29.0, 71.9];
/// At how many of them a condition may fail.
const MAX_FAILURES: usize = 1;

pub(in crate::optimise) struct Rehearsal<'a> {
    scene: &'a Scene,
    size: UVec2,
    /// With the values at each moment.
    played: OnceCell<(Controls, Vec<Vec<f64>>)>,
}

impl<'a> Rehearsal<'a> {
    pub fn new(scene: &'a Scene, program: &Program) -> Self {
        let size = program.canvas.map(|side| program.graph.as_const(side).unwrap_or(0.0) as u32).into();
        Self { scene, size, played: OnceCell::new() }
    }

    /// If the uniform `condition` nearly always holds, makes it part of the plan's guard and says so.
    pub(super) fn rely_on(&self, program: &mut Program, condition: Value) -> bool {
        let holds = match program.graph.as_const(condition) {
            Some(known) => known != 0.0,
            None => self.failures(program, condition) <= MAX_FAILURES,
        };
        if holds {
            program.guard = program.graph.math(Math::And, [program.guard, condition]);
        }
        holds
    }

    fn failures(&self, program: &Program, condition: Value) -> usize {
        let world = World::default();
        let (controls, moments) = self.played.get_or_init(|| {
            let mut controls = Controls::default();
            self.scene.load_into(&mut controls);
            controls.resize(self.size);
            controls.step(&world, 0, 0.0);
            let moments = SECONDS.map(|seconds| {
                controls.glide(&world, seconds);
                controls.values().to_vec()
            });
            (controls, moments.into())
        });
        let (tape, params, slots) = Tape::record(&program.graph, &[condition]);
        let fails = |(values, time): &(&Vec<f64>, f64)| {
            let moment = obelia_signal::Moment { time: *time, ..controls.moment(&world) };
            let read = |param: &crate::Param| {
                param.read(param.slot(controls), controls, values, &moment, &mut vec![]).unwrap_or(0.0)
            };
            let mut numbers = params.iter().map(read).collect();
            tape.run(&mut numbers);
            numbers[slots[&condition]] == 0.0
        };
        moments.iter().zip(SECONDS).filter(fails).count()
    }
}

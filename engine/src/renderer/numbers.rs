//! A plan's numbers for one frame: its parameters from the controls, and the rest from its tape.

use glam::UVec2;
use obelia_codegen::{Param, Plan, Slot};
use obelia_signal::{Controls, Moment};

#[derive(Default)]
pub(crate) struct Numbers {
    /// Where each parameter is among the controls' values. One whose node has gone keeps its last value.
    slots: Vec<Option<usize>>,
    pub values: Vec<f32>,
    stack: Vec<f64>,
}

impl Numbers {
    /// Must follow each load of the controls.
    pub fn bind(&mut self, params: &[Param], controls: &Controls) {
        self.slots = params.iter().map(|param| param.slot(controls)).collect();
    }

    pub fn read(&mut self, params: &[Param], controls: &Controls, moment: &Moment) {
        self.values.resize(params.len(), 0.0);
        for ((value, slot), param) in self.values.iter_mut().zip(&self.slots).zip(params) {
            *value = param.read(*slot, controls, controls.values(), moment, &mut self.stack).unwrap_or(*value);
        }
    }

    pub fn size(&self, slots: [Slot; 2]) -> UVec2 {
        UVec2::from(slots.map(|slot| self.values[slot] as u32)).max(UVec2::ONE)
    }

    /// False if the plan would rather not draw this frame.
    pub fn work_out(&mut self, plan: &Plan, controls: &Controls, moment: &Moment) -> bool {
        self.read(&plan.params, controls, moment);
        plan.tape.run(&mut self.values);
        self.values[plan.guard] != 0.0
    }
}

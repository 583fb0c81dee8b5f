//! What the `midi` and `osc_in` nodes share: following one control.

use obelia_graph::mapping::Response;
use obelia_graph::{InputSpec, NodeType, Wired};
use strum::VariantNames;

use super::ports::{SignalPorts, spread};
use crate::reading::Follower;
use crate::smooth::approach;
use crate::{Inputs, Moment, Reading, SignalNode, World};

pub(super) fn with_remote_ports(node_type: NodeType) -> NodeType {
    node_type
        .input(InputSpec::choice("response", Response::VARIANTS, "Pickup waits until the control passes `start`."))
        .takes("start", 0.0, 0.0..1.0, "The position until the control takes over.")
        .takes("smooth", 0.02, 0.0..1.0, "Seconds to follow a knob, which hides its steps. Notes are not smoothed.")
        .takes_bounds()
        .gives("value", "From min to max.")
        .gives("gate", "1 while it is held down. It closes for a step between two presses.")
        .gives("presses", "Presses so far.")
}

pub(super) trait Source: Send {
    fn read(&mut self, inputs: Inputs, world: &World) -> Reading;

    /// Whether it is a key rather than a knob.
    fn is_struck(&self) -> bool {
        false
    }
}

pub(super) struct Remote<S> {
    source: S,
    response: Response,
    state: State,
}

#[derive(Default, serde::Serialize, serde::Deserialize)]
struct State {
    follower: Follower,
    position: Option<f64>,
    gate: bool,
    /// A press that has yet to open the gate.
    press_owed: bool,
    presses: u64,
}

impl<S> Remote<S> {
    pub fn new(wired: &Wired, source: S) -> Self {
        let response = wired.text("response").parse().unwrap_or_default();
        Self { source, response, state: State::default() }
    }
}

impl<S: Source> SignalNode for Remote<S> {
    fn has_state(&self) -> bool {
        true
    }

    fn state(&mut self) -> Option<&mut dyn crate::Remembered> {
        Some(&mut self.state)
    }

    fn follower(&mut self) -> Option<&mut Follower> {
        Some(&mut self.state.follower)
    }

    fn step(&mut self, inputs: Inputs, moment: &Moment) {
        let state = &mut self.state;
        let reading = self.source.read(inputs, moment.world);
        let target = state.follower.follow(reading, self.response, inputs.number("start"));
        let (smooth, threshold) = if self.source.is_struck() { (0.0, 0.0) } else { (inputs.number("smooth"), 0.5) };
        state.position = Some(approach(state.position.unwrap_or(target), target, moment.step_seconds, smooth));

        let presses = state.follower.new_presses();
        state.presses = state.presses.saturating_add(presses);
        let must_close = state.gate && presses > 0;
        state.gate = !must_close && (reading.value > threshold || presses > 0 || state.press_owed);
        state.press_owed = must_close;
    }

    fn read(&self, inputs: Inputs, _: &Moment, outputs: &mut [f64]) {
        let state = &self.state;
        let value = spread(inputs, state.position.unwrap_or(inputs.number("start")));
        outputs.copy_from_slice(&[value, state.gate.into(), state.presses as f64]);
    }
}

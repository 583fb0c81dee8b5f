use obelia_graph::{Family, NodeType};

use super::ports::{SignalPorts, Trigger};
use crate::{Behaviour, Inputs, Moment, SignalDefinition, SignalNode};

pub fn definition() -> SignalDefinition {
    let node_type = NodeType::new("latch", Family::Signal, "Holds a value, counts or toggles at each trigger.")
        .also(&["sample", "hold", "counter", "toggle", "flip-flop"])
        .takes("in", 0.0, 0.0..1.0, "The signal to sample.")
        .takes("trigger", 0.0, 0.0..1.0, "Fires when it rises above 0.5.")
        .takes_whole("wrap", 4.0, 0.0..16.0, "The count returns to 0 here. At 0 it never does.")
        .takes("reset", 0.0, 0.0..1.0, "Holds the count at 0 while above 0.5.")
        .gives("held", "The input as it was at the last trigger.")
        .gives("count", "Triggers so far.")
        .gives("toggle", "0 and 1 by turns.");
    SignalDefinition { node_type, behaviour: Behaviour::node(|_| Latch::default()) }
}

#[derive(Default, serde::Serialize, serde::Deserialize)]
struct Latch {
    trigger: Trigger,
    held: f64,
    count: u64,
}

impl SignalNode for Latch {
    fn has_state(&self) -> bool {
        true
    }

    fn state(&mut self) -> Option<&mut dyn crate::Remembered> {
        Some(self)
    }

    fn step(&mut self, inputs: Inputs, _: &Moment) {
        if self.trigger.fires(inputs.is_on("trigger")) {
            (self.held, self.count) = (inputs.number("in"), self.count.saturating_add(1));
        }
        if inputs.is_on("reset") {
            self.count = 0;
        }
    }

    fn read(&self, inputs: Inputs, _: &Moment, outputs: &mut [f64]) {
        let wrapped = self.count.checked_rem(inputs.number("wrap").round() as u64).unwrap_or(self.count);
        outputs.copy_from_slice(&[self.held, wrapped as f64, (self.count % 2) as f64]);
    }
}

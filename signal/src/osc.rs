//! Open Sound Control as plain data: messages, and the latest values at each address.

use std::fmt;
use std::sync::Arc;

use rosc::{OscPacket, OscType};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::Reading;

/// Enough numbers for a colour.
pub const MOST_VALUES: usize = 4;
const LONGEST_ADDRESS: usize = 256;
/// The addresses remembered. Past this, the half that has been quiet longest is forgotten.
const MOST_ADDRESSES: usize = 4096;
/// Bundles and arrays nest, and a packet of thousands within each other would overflow the stack.
const MOST_NESTED: usize = 256;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct OscMessage {
    pub address: Arc<str>,
    /// A message without numbers is a press.
    #[serde(default)]
    pub values: Vec<f64>,
}

/// What a message controls by its address alone, with no mapping.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target<'a> {
    Input { node: &'a str, input: &'a str },
    Action(&'a str),
}

impl fmt::Display for Target<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Input { node, input } => write!(f, "/input/{node}/{input}"),
            Self::Action(name) => write!(f, "/action/{name}"),
        }
    }
}

impl OscMessage {
    pub fn target(&self) -> Option<Target<'_>> {
        match self.address.strip_prefix('/')?.split_once('/')? {
            ("input", path) => path.rsplit_once('/').map(|(node, input)| Target::Input { node, input }),
            ("action", name) => Some(Target::Action(name)),
            _ => None,
        }
    }

    /// The messages in a UDP packet. A malformed packet has none. Bundles take effect at once, whatever their time.
    pub fn decode(packet: &[u8]) -> Vec<Self> {
        let bundles = packet.windows(7).filter(|tag| tag == b"#bundle").count();
        // Type tags begin with a comma and end with a zero.
        let tags = packet.split(|&byte| byte == 0).filter(|text| text.contains(&b','));
        let arrays = tags.map(|tags| tags.iter().filter(|&&tag| tag == b'[').count()).max().unwrap_or(0);
        let mut messages = Vec::new();
        if bundles + arrays <= MOST_NESTED
            && let Ok((_, packet)) = rosc::decoder::decode_udp(packet)
        {
            flatten(packet, &mut messages);
        }
        messages
    }
}

fn flatten(packet: OscPacket, messages: &mut Vec<OscMessage>) {
    match packet {
        OscPacket::Bundle(bundle) => bundle.content.into_iter().for_each(|packet| flatten(packet, messages)),
        OscPacket::Message(message) => {
            let values: Vec<f64> = message.args.iter().flat_map(numbers).take(MOST_VALUES).collect();
            if message.addr.len() <= LONGEST_ADDRESS && values.iter().all(|value| value.is_finite()) {
                messages.push(OscMessage { address: message.addr.into(), values });
            }
        }
    }
}

fn numbers(argument: &OscType) -> Vec<f64> {
    match argument {
        OscType::Int(value) => vec![f64::from(*value)],
        OscType::Long(value) => vec![*value as f64],
        OscType::Float(value) => vec![f64::from(*value)],
        OscType::Double(value) => vec![*value],
        OscType::Bool(value) => vec![f64::from(*value)],
        OscType::Color(color) => {
            [color.red, color.green, color.blue, color.alpha].map(|part| f64::from(part) / 255.0).into()
        }
        _ => Vec::new(),
    }
}

#[derive(Clone, Default, PartialEq, serde::Serialize, serde::Deserialize)]
struct Address {
    values: [Reading; MOST_VALUES],
    last_message: u64,
}

/// The latest values at each address.
#[derive(Clone, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Osc {
    addresses: FxHashMap<Arc<str>, Address>,
    messages: u64,
}

impl Osc {
    pub fn receive(&mut self, message: &OscMessage) {
        self.messages = self.messages.saturating_add(1);
        if self.addresses.len() >= MOST_ADDRESSES {
            let mut ages: Vec<u64> = self.addresses.values().map(|address| address.last_message).collect();
            let median = *ages.select_nth_unstable(MOST_ADDRESSES / 2).1;
            self.addresses.retain(|_, address| address.last_message >= median);
        }
        let address = self.addresses.entry(message.address.clone()).or_default();
        address.last_message = self.messages;
        if message.values.is_empty() {
            address.values[0].set(1.0, true);
            address.values[0].value = 0.0;
        }
        for (reading, &value) in address.values.iter_mut().zip(&message.values) {
            reading.set_level(value);
        }
    }

    /// The number at `index` in the messages to `address`.
    pub fn read(&self, address: &str, index: usize) -> Reading {
        self.addresses.get(address).and_then(|address| address.values.get(index)).copied().unwrap_or_default()
    }
}

//! Plan and events to frames.
//!
//! An [`Engine`] gives the frame for a time from a scene and the [`Event`]s up to then. It reads no clock and no
//! device, so `render`, `bench`, the tests and the stage all run it. [`live`] puts it on a thread of its own.

mod cache;
mod compiler;
mod engine;
mod error;
mod event;
pub mod export;
mod fastest_stage;
mod folders;
mod gpu;
pub mod live;
pub mod media;
mod mixer;
mod player;
mod renderer;
mod runaways;
mod settling;
mod stopwatch;
pub mod take;
mod trial;

pub use compiler::{Compiler, Pace};
pub use engine::Engine;
pub use error::EngineError;
pub use event::{Event, Master};
pub use fastest_stage::fastest_stage;
pub use folders::settings_folder;
pub use gpu::{Gpu, Readback, Saturation, Texture};
pub use obelia_codegen::Stage;
pub use player::{Optimise, Player, Settings};
pub use renderer::memory::check_memory;
pub use settling::resting_values;
pub use stopwatch::time_frames;
pub use trial::{Trial, TrialError};

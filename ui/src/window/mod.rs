//! The windows. The editor's is eframe's; the output's is a plain one that the engine's thread presents to, so
//! that nothing the editor does can hold it up.

mod awake;
mod displays;
mod editor_window;
mod output;
mod play;
mod programme;

use std::{
    cell::Cell,
    path::Path,
    rc::Rc,
    sync::{Arc, mpsc},
    thread,
    time::Instant,
};

use eframe::UserEvent;
use glam::{UVec2, uvec2};
use obelia_engine::{
    EngineError,
    live::{Live, Options},
};
use parking_lot::Mutex;
use winit::{
    application::ApplicationHandler,
    event::{DeviceEvent, DeviceId, StartCause, WindowEvent},
    event_loop::{ActiveEventLoop, ControlFlow, EventLoop},
    window::WindowId,
};

pub use self::{
    displays::{describe_displays, find_display},
    play::play,
    programme::{Programme, Version},
};
use self::{
    editor_window::{EditorWindow, Shared},
    output::{LOOK_PERIOD, OutputWindow},
};
use crate::{Editor, Host, Launch, Session};

const HARDWARE_SIZE: UVec2 = uvec2(1920, 1080);
const SOFTWARE_SIZE: UVec2 = uvec2(640, 360);

#[derive(Debug, thiserror::Error)]
pub enum WindowError {
    #[error("can't open a window; is there a display? ({0})")]
    Display(#[from] winit::error::EventLoopError),
    #[error("can't open a window: {0}")]
    Window(#[from] winit::error::OsError),
    #[error(transparent)]
    Engine(#[from] EngineError),
    #[error(transparent)]
    File(#[from] obelia_import::Finding),
    #[error("{} exists, and a take never replaces a file", .0.display())]
    TakeExists(std::path::PathBuf),
    #[error("the editor's window can't be drawn; install or update the graphics driver")]
    Graphics,
    #[error("the editor's window failed; start Obelia again to get your work back")]
    Crashed,
}

struct Windows {
    editor_window: EditorWindow,
    editor: Shared,
    output: Option<OutputWindow>,
    live: Rc<Live>,
}

/// Runs the editor until its window closes, on a patch or a set. Without a file it opens the first example, and
/// with a take it offers to export that.
pub fn edit(file: Option<&Path>) -> Result<(), WindowError> {
    let take = file.filter(|file| obelia_engine::take::is_take(file));
    let file = file.filter(|_| take.is_none());
    let event_loop = EventLoop::<UserEvent>::with_user_event().build().inspect(displays::follow_plugs);
    // A mistake in the file is the more useful thing to hear of.
    event_loop.is_err().then(|| file.map(obelia_import::open_uncompiled)).flatten().transpose()?;
    let (event_loop, config) = (event_loop?, obelia_engine::settings_folder());
    let launch = Launch::new(&config, file)?;
    let repainter = Arc::<Mutex<_>>::default();
    let wake = waker(repainter.clone());
    let live = Rc::new(Live::start(Options { scene: launch.scene().clone(), size: SOFTWARE_SIZE, wake })?);
    let editor = Shared::default();

    let first_time = Cell::new(Some((launch, config, take.map(Path::to_owned), live.clone(), editor.clone())));
    let arrive = move |eframe: &eframe::CreationContext| {
        repainter.lock().replace(eframe.egui_ctx.clone());
        let Some((launch, config, take, engine, editor)) = first_time.take() else { return };
        let adapter = eframe.wgpu_render_state.as_ref().map(|state| state.adapter.get_info().device_type);
        let size = if adapter == Some(wgpu_of_eframe::DeviceType::Cpu) { SOFTWARE_SIZE } else { HARDWARE_SIZE };
        let mut opened = launch.into_editor(&eframe.egui_ctx, Host { engine, size, config, native_dialogs: true });
        opened.session.arriving_take = take;
        editor.replace(Some(opened));
    };
    let editor_window = EditorWindow::new(&event_loop, &editor, Rc::new(arrive));
    let mut windows = Windows { editor_window, editor: editor.clone(), output: None, live };
    event_loop.run_app(&mut windows)?;
    let editor = editor.take().ok_or(WindowError::Graphics)?;
    if !windows.editor_window.is_open() {
        return Err(WindowError::Crashed);
    }
    editor.close();
    Ok(())
}

/// Asking egui to repaint takes a lock that a busy editor holds, so the engine leaves that to another thread.
fn waker(repainter: Arc<Mutex<Option<egui::Context>>>) -> Box<dyn Fn() + Send + Sync> {
    let (wish, wishes) = mpsc::sync_channel(1);
    thread::spawn(move || {
        wishes.iter().filter_map(|()| repainter.lock().clone()).for_each(|ctx| ctx.request_repaint())
    });
    Box::new(move || _ = wish.try_send(()))
}

impl Windows {
    fn keep_output(&mut self, event_loop: &ActiveEventLoop, session: &mut Session) {
        if session.output_window && self.output.is_none() {
            let opened = OutputWindow::open(event_loop, self.live.clone(), &session.status);
            self.output = opened.map_err(|error| session.warn(error)).ok();
            session.output_window = self.output.is_some();
        }
        if self.output.take_if(|_| !session.output_window).is_some() {
            session.stage.console.placement.is_full_screen = false;
        }
        if let Some(output) = &mut self.output {
            output.keep(event_loop, &mut session.stage.console.placement, &session.status);
            session.stage.displays.clone_from(&output.displays);
        }
    }
}

impl ApplicationHandler<UserEvent> for Windows {
    fn window_event(&mut self, event_loop: &ActiveEventLoop, window: WindowId, event: WindowEvent) {
        let Some(output) = self.output.as_mut().filter(|output| output.id() == window) else {
            return self.editor_window.forward(|eframe| eframe.window_event(event_loop, window, event));
        };
        if let Some(Editor { session, .. }) = &mut *self.editor.borrow_mut() {
            session.output_window &= event != WindowEvent::CloseRequested;
            output.handle(&event).into_iter().for_each(|key| session.press_on_output(key));
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        self.editor_window.keep_open(event_loop);
        self.editor_window.forward(|eframe| eframe.about_to_wait(event_loop));
        if let Some(editor) = &mut *self.editor.clone().borrow_mut() {
            editor.keep_up();
            self.keep_output(event_loop, &mut editor.session);
        }
        let (next_look, is_open) = (Instant::now() + LOOK_PERIOD, self.editor_window.is_open());
        match event_loop.control_flow() {
            _ if self.output.is_none() && self.editor_window.has_given_up() => event_loop.exit(),
            _ if self.output.is_none() && is_open => {}
            ControlFlow::WaitUntil(sooner) if sooner < next_look && is_open => {}
            ControlFlow::Poll if is_open => {}
            _ => event_loop.set_control_flow(ControlFlow::WaitUntil(next_look)),
        }
    }

    fn exiting(&mut self, event_loop: &ActiveEventLoop) {
        self.output = None;
        self.editor_window.forward(|eframe| eframe.exiting(event_loop));
    }

    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        self.editor_window.forward(|eframe| eframe.resumed(event_loop));
    }

    fn suspended(&mut self, event_loop: &ActiveEventLoop) {
        self.editor_window.forward(|eframe| eframe.suspended(event_loop));
    }

    fn new_events(&mut self, event_loop: &ActiveEventLoop, cause: StartCause) {
        self.editor_window.forward(|eframe| eframe.new_events(event_loop, cause));
    }

    fn user_event(&mut self, event_loop: &ActiveEventLoop, event: UserEvent) {
        self.editor_window.forward(|eframe| eframe.user_event(event_loop, event));
    }

    fn device_event(&mut self, event_loop: &ActiveEventLoop, device: DeviceId, event: DeviceEvent) {
        self.editor_window.forward(|eframe| eframe.device_event(event_loop, device, event));
    }
}

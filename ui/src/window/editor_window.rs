//! The editor's window. eframe can't go on from a lost device, so then the editor moves into a new window.

use std::{
    cell::RefCell,
    panic::{AssertUnwindSafe, catch_unwind},
    rc::Rc,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::{Duration, Instant},
};

use eframe::{CreationContext, EframeWinitApplication, NativeOptions, UserEvent};
use egui::ViewportCommand;
use winit::{
    application::ApplicationHandler,
    event_loop::{ActiveEventLoop, EventLoop},
};

use crate::Editor;

/// eframe can be set up only before the event loop runs. A window that has not been opened holds next to nothing.
const WINDOWS: usize = 100;
/// Each failure in a row waits a second longer than the one before, which adds up to about a minute.
const MOST_FAILURES: u32 = 12;
/// A window that has lasted this long ends a row of failures.
const SOUND_AFTER: Duration = Duration::from_secs(30);

/// eframe draws the editor, and the event loop looks after its session while it is hidden. Empty until it is up.
pub(super) type Shared = Rc<RefCell<Option<Editor>>>;

pub(super) struct EditorWindow {
    open: Option<Eframe>,
    spares: Vec<Eframe>,
    editor: Shared,
    failures: u32,
    /// When it last opened or failed.
    changed_at: Instant,
}

struct Eframe {
    application: EframeWinitApplication<'static>,
    has_lost_device: Arc<AtomicBool>,
}

struct App {
    editor: Shared,
    /// One clock for all windows, since the editor remembers times.
    started: Instant,
    /// Some window managers ignore these until the window shows.
    placement: Vec<ViewportCommand>,
}

impl EditorWindow {
    /// `arrive` is told of each window. For the first, it must put the editor into `editor`.
    pub fn new(event_loop: &EventLoop<UserEvent>, editor: &Shared, arrive: Rc<dyn Fn(&CreationContext)>) -> Self {
        let started = Instant::now();
        let prepare = |_| {
            let has_lost_device = Arc::<AtomicBool>::default();
            let (editor, arrive, is_lost) = (editor.clone(), arrive.clone(), has_lost_device.clone());
            let create = move |eframe: &CreationContext| {
                if let Some(state) = &eframe.wgpu_render_state {
                    state.device.set_device_lost_callback(move |_, _| is_lost.store(true, Ordering::Relaxed));
                }
                let placement = editor.borrow().as_ref().map_or(vec![ViewportCommand::Maximized(true)], placement_of);
                editor.borrow_mut().iter_mut().for_each(|editor| editor.move_to(&eframe.egui_ctx));
                arrive(eframe);
                Ok(Box::new(App { editor, started, placement }) as Box<dyn eframe::App>)
            };
            let viewport = egui::ViewportBuilder::default().with_app_id("obelia").with_min_inner_size([760.0, 480.0]);
            let options = NativeOptions { viewport: viewport.with_inner_size([1200.0, 680.0]), ..Default::default() };
            Eframe {
                application: eframe::create_native("Obelia", options, Box::new(create), event_loop),
                has_lost_device,
            }
        };
        let mut spares: Vec<_> = (0..WINDOWS).map(prepare).collect();
        Self { open: spares.pop(), spares, editor: editor.clone(), failures: 0, changed_at: started }
    }

    pub fn is_open(&self) -> bool {
        self.open.is_some()
    }

    pub fn has_given_up(&self) -> bool {
        !self.is_open() && (self.failures >= MOST_FAILURES || self.spares.is_empty() || self.editor.borrow().is_none())
    }

    pub fn forward(&mut self, event: impl FnOnce(&mut EframeWinitApplication<'static>)) {
        let fails = |open: &mut Eframe| {
            catch_unwind(AssertUnwindSafe(|| event(&mut open.application))).is_err()
                || open.has_lost_device.load(Ordering::Relaxed)
        };
        if let Some(failed) = self.open.take_if(fails) {
            log::error!("the editor's window has failed. The output plays on, and the work is kept");
            // wgpu may panic again as it lets go of a lost device.
            let _ = catch_unwind(AssertUnwindSafe(|| drop(failed)));
            self.failures = if self.changed_at.elapsed() < SOUND_AFTER { self.failures + 1 } else { 1 };
            self.changed_at = Instant::now();
        }
    }

    /// Opens a new window once one has failed and the driver is back.
    pub fn keep_open(&mut self, event_loop: &ActiveEventLoop) {
        if self.is_open() || self.has_given_up() || self.changed_at.elapsed().as_secs() < u64::from(self.failures) - 1 {
            return;
        }
        self.changed_at = Instant::now();
        if !has_device() {
            self.failures += 1;
            return;
        }
        log::warn!("opening the editor's window again");
        self.open = self.spares.pop();
        self.forward(|eframe| eframe.resumed(event_loop));
    }
}

/// Without one, eframe would end the event loop, and the output with it.
fn has_device() -> bool {
    let setup = eframe::egui_wgpu::WgpuSetupCreateNew::without_display_handle();
    let options =
        wgpu_of_eframe::RequestAdapterOptions { power_preference: setup.power_preference, ..Default::default() };
    pollster::block_on(async {
        let Ok(adapter) = wgpu_of_eframe::Instance::new(setup.instance_descriptor).request_adapter(&options).await
        else {
            return false;
        };
        adapter.request_device(&(setup.device_descriptor)(&adapter)).await.is_ok()
    })
}

/// Back to where the editor was, and not over the output.
fn placement_of(editor: &Editor) -> Vec<ViewportCommand> {
    let window = editor.session.ctx.input(|input| input.viewport().clone());
    let commands = [
        window.outer_rect.map(|rect| ViewportCommand::OuterPosition(rect.min)),
        window.inner_rect.map(|rect| ViewportCommand::InnerSize(rect.size())),
        window.maximized.map(ViewportCommand::Maximized),
    ];
    commands.into_iter().flatten().collect()
}

impl eframe::App for App {
    fn raw_input_hook(&mut self, _: &egui::Context, input: &mut egui::RawInput) {
        input.time = Some(self.started.elapsed().as_secs_f64());
    }

    /// A window that is closed from the taskbar while it is hidden comes forward to ask.
    fn logic(&mut self, ctx: &egui::Context, _: &mut eframe::Frame) {
        use ViewportCommand::{CancelClose, Focus, Minimized};
        if ctx.input(|input| input.viewport().close_requested() && input.viewport().visible() == Some(false))
            && let Some(editor) = self.editor.borrow_mut().as_mut().filter(|editor| editor.session.must_ask_to_quit())
        {
            [CancelClose, Minimized(false), Focus].into_iter().for_each(|command| ctx.send_viewport_cmd(command));
            editor.session.run(crate::Command::Quit);
        }
    }

    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        if ui.ctx().cumulative_frame_nr() >= 2 {
            self.placement.drain(..).for_each(|command| ui.ctx().send_viewport_cmd(command));
        }
        self.editor.borrow_mut().iter_mut().for_each(|editor| editor.show(ui));
    }
}

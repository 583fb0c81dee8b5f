//! The engine thread's loop.

use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    sync::{Arc, mpsc},
    time::Instant,
};

use obelia_signal::devices::Devices;

use super::{
    Command, FlashLimiter, Governor, Performance, Report, Status, View,
    pacer::{Pacer, Tick},
    screen::Screen,
    values::moving_values,
    views::Views,
};
use crate::{
    Compiler, Engine, EngineError, Event, Gpu, Pace, Texture,
    compiler::{Build, Urgency},
    media::Consent,
};

/// Seconds between status reports.
const STATUS_PERIOD: f64 = 1.0 / 31.0;
/// Seconds between looks at what a restart would need.
const MEMORY_PERIOD: f64 = 0.25;
/// Enough for a 60 Hz patch to keep its speed on a 24 Hz display.
const MAX_DRAWS: u64 = 4;
/// Views drawn after one frame, besides the output's own.
const MAX_VIEWS: usize = 12;
/// The weight of the newest frame in the status's averages.
const SMOOTHING: f64 = 0.1;
/// Seconds between tries at opening the GPU again.
const REBUILD_PERIOD: f64 = 2.0;
/// Seconds for which the status tells of a failure that has passed.
const FAILURE_SHOWN: f64 = 10.0;

pub(super) struct Show {
    performance: Performance,
    devices: Devices,
    pacer: Pacer,
    screen: Option<Screen>,
    overlay: Option<Texture>,
    /// Made with the first screen, so that it is ready when it is switched on.
    limiter: Option<FlashLimiter>,
    /// `None` keeps the full size.
    governor: Option<Governor>,
    views: Views,
    /// What a new device has to be told again.
    watched: Vec<View>,
    consent: Consent,
    prepared: Option<Arc<Build>>,
    status: Status,
    status_due: f64,
    memory_due: f64,
    rebuild_due: f64,
    /// Of the thread itself, rather than of the patch.
    failure: Option<EngineError>,
    failed_at: f64,
    reports: mpsc::SyncSender<Report>,
    wake: Box<dyn Fn() + Send + Sync>,
}

impl Show {
    pub fn new(
        engine: Engine,
        devices: Devices,
        reports: mpsc::SyncSender<Report>,
        wake: Box<dyn Fn() + Send + Sync>,
    ) -> Self {
        Self {
            performance: Performance::new(engine),
            devices,
            pacer: Pacer::new(),
            screen: None,
            overlay: None,
            limiter: None,
            governor: Some(Governor::default()),
            views: Views::default(),
            watched: vec![],
            consent: Consent::default(),
            prepared: None,
            status: Status::default(),
            status_due: 0.0,
            memory_due: 0.0,
            rebuild_due: 0.0,
            failure: None,
            failed_at: 0.0,
            reports,
            wake,
        }
    }

    fn compiler(&self) -> Compiler {
        self.performance.engine().compiler().clone()
    }

    /// Until the commands' sender is dropped. A lost device or a bug costs a few frames, not the show.
    pub fn run(mut self, commands: &mpsc::Receiver<Command>) {
        let mut has_crashed = false;
        loop {
            let tick = self.pacer.wait();
            let turn = catch_unwind(AssertUnwindSafe(|| {
                let gpu = self.performance.engine().gpu().clone();
                gpu.health().unwrap_or_else(|error| self.fail(error));
                gpu.carry_on();
                let is_broken = gpu.is_lost() || has_crashed;
                if is_broken && tick.time >= self.rebuild_due {
                    (self.rebuild_due, has_crashed) = (tick.time + REBUILD_PERIOD, false);
                    self.rebuild().unwrap_or_else(|error| self.fail(error));
                }
                self.turn(&tick, commands)
            }));
            match turn {
                Ok(true) => {}
                Ok(false) => return,
                Err(_) => has_crashed = true,
            }
        }
    }

    fn rebuild(&mut self) -> Result<(), EngineError> {
        let compiler = Compiler::new(Gpu::open_in(self.performance.engine().gpu().instance.clone())?, Pace::Live);
        log::warn!("the GPU is open again");
        if self.screen.take().is_some() {
            self.status.surfaces_lost += 1;
        }
        compiler.allow(self.consent.clone());
        self.performance.move_to(&compiler);
        (self.views, self.overlay, self.limiter, self.prepared, self.failure) = Default::default();
        self.views.watch(&compiler, self.watched.clone());
        Ok(())
    }

    /// False once nobody is left to give commands.
    fn turn(&mut self, tick: &Tick, commands: &mpsc::Receiver<Command>) -> bool {
        // Only the newest of a run of edits needs loading.
        let mut edit = None;
        loop {
            match commands.try_recv() {
                Ok(Command::Event(event @ Event::Edit(_))) => edit = Some(event),
                Ok(command) => {
                    edit.take().into_iter().for_each(|edit| self.performance.send(tick.time, edit));
                    self.obey(tick.time, command);
                }
                Err(mpsc::TryRecvError::Empty) => break,
                Err(mpsc::TryRecvError::Disconnected) => return false,
            }
        }
        edit.into_iter().for_each(|edit| self.performance.send(tick.time, edit));
        for (time, input) in self.devices.poll(self.pacer.now()) {
            self.performance.hear(time, input, tick.time);
        }
        self.frame(tick.time).unwrap_or_else(|error| self.fail(error));
        self.status.frames += 1;
        self.status.late_frames += tick.missed;
        let fps = 1.0 / (self.pacer.period() * (tick.missed + 1) as f64);
        self.status.fps += (fps - self.status.fps) * SMOOTHING.max(1.0 / self.status.frames as f64);
        self.report(tick.time);
        true
    }

    fn fail(&mut self, error: EngineError) {
        if self.failure.as_ref() != Some(&error) {
            log::error!("{error}");
        }
        (self.failure, self.failed_at) = (Some(error), self.pacer.now());
    }

    fn obey(&mut self, time: f64, command: Command) {
        let compiler = self.compiler();
        match command {
            Command::Event(event) => self.performance.send(time, event),
            Command::Order(order) => self.performance.obey(time, order),
            Command::Prepare(scene) => {
                let options = self.performance.engine().player().settings().options();
                self.prepared = Some(compiler.request(&scene, options, Urgency::Tuning));
            }
            Command::Allow(consent) => {
                compiler.allow(consent.clone());
                self.consent = consent;
            }
            Command::Watch(views) => {
                self.views.watch(&compiler, views.clone());
                self.watched = views;
            }
            Command::Measure(view) => self.views.measure(&compiler, view),
            Command::Overlay(picture) => self.overlay = picture.map(|picture| Screen::overlay(&compiler.gpu, &picture)),
            Command::Attach { surface, size, refresh_hz } => {
                // A window has one swap chain at a time.
                self.screen = None;
                self.screen = Screen::new(&compiler.gpu, surface, size).map_err(|error| self.fail(error)).ok();
                self.set_rate(refresh_hz);
            }
            Command::ResizeSurface(size) => self.screen.iter_mut().for_each(|screen| screen.resize(size)),
            Command::RefreshRate(hz) => self.set_rate(hz),
            Command::KeepSize(keeps) => self.governor = (!keeps).then(Governor::default),
            Command::Detach => {
                self.screen = None;
                self.set_rate(None);
            }
        }
    }

    fn set_rate(&mut self, hz: Option<f64>) {
        let before = self.pacer.period();
        self.pacer.set_rate(hz);
        self.limiter.take_if(|_| self.screen.is_none() || self.pacer.period() != before);
    }

    fn frame(&mut self, time: f64) -> Result<(), EngineError> {
        let (started, compiler, period) = (Instant::now(), self.compiler(), self.pacer.period());
        // Catching up on steps would make a GPU that is already too slow slower still.
        let max_draws = if self.status.frame_ms > period * 1e3 { 1 } else { MAX_DRAWS };
        let fired = self.performance.desk().fired;
        let picture = self.performance.frame(time, max_draws)?;
        let picture = picture.map(|picture| self.limited(picture, time)).transpose()?;
        // Waiting keeps the queue one frame deep, so what is played shows at once.
        let waited = compiler.gpu.wait(None);
        let cost = started.elapsed().as_secs_f64();
        self.status.frame_ms += (cost * 1e3 - self.status.frame_ms) * SMOOTHING;
        let overlay = self.overlay.as_ref().filter(|_| !self.performance.desk().master.blackout);
        if let Some(picture) = &picture
            && self.screen.take_if(|screen| !screen.show(&compiler.gpu, picture, overlay)).is_some()
        {
            self.status.surfaces_lost += 1;
        }
        self.govern(time, cost / period, fired != self.performance.desk().fired);

        // One view always goes through, so that an overloaded machine still shows them all in turn.
        let has_room = self.status.frame_ms < period * 1e3 * 0.7;
        let pacer = &self.pacer;
        let has_time = |drawn| drawn == 0 || has_room && drawn < MAX_VIEWS && pacer.spare() > period * 0.2;
        let draw = AssertUnwindSafe(|| self.views.draw(&compiler, self.performance.engine(), time, has_time));
        if catch_unwind(draw).is_err() {
            // A bug in a preview is no reason to touch the output. They come back when the editor asks for others.
            self.views = Views::default();
        }
        waited
    }

    fn limited(&mut self, picture: Texture, time: f64) -> Result<Texture, EngineError> {
        let (desk, engine) = (self.performance.desk(), self.performance.engine());
        self.status.is_limiting = false;
        if self.screen.is_none() {
            return Ok(picture);
        }
        let limiter =
            self.limiter.get_or_insert_with(|| FlashLimiter::new(engine.compiler(), 1.0 / self.pacer.period()));
        // A blackout must not be slowed down like a flash.
        if !desk.limits_flashes || desk.master.blackout {
            limiter.rest();
            return Ok(picture);
        }
        self.status.is_limiting = limiter.is_acting();
        limiter.limit(&picture, time, engine.world())
    }

    /// Only an audience is worth a blurrier picture.
    fn govern(&mut self, time: f64, load: f64, has_new_scene: bool) {
        let governor = self.governor.as_mut().filter(|_| self.screen.is_some());
        let lowered_to = governor.and_then(|governor| {
            if has_new_scene {
                governor.forgive();
            }
            governor.watch(time, load);
            Some(governor.scale()).filter(|&scale| scale < 1.0)
        });
        if std::mem::replace(&mut self.status.lowered_to, lowered_to) != lowered_to {
            self.performance.send(time, Event::Scale(lowered_to.unwrap_or(1.0)));
        }
    }

    fn report(&mut self, time: f64) {
        let mut reports: Vec<_> = self.views.collect().collect();
        if time >= self.memory_due {
            self.memory_due = time + MEMORY_PERIOD;
            let memory = self.performance.memory();
            if memory != *self.status.memory {
                self.status.memory = memory.into();
            }
        }
        if time >= self.status_due {
            self.status_due = time + STATUS_PERIOD;
            self.failure.take_if(|_| time - self.failed_at > FAILURE_SHOWN);
            let engine = self.performance.engine();
            let (playing, newest) = (engine.player(), engine.newest_player());
            let mut problems = [newest.problems(), &newest.media_problems()].concat();
            for runaway in self.views.runaways() {
                problems.extend((!problems.contains(&runaway)).then_some(runaway));
            }
            reports.push(Report::Status(Box::new(Status {
                gpu: Arc::downgrade(engine.gpu()),
                cached_plans: engine.compiler().cached_count(),
                adapter: engine.gpu().info.name.clone(),
                is_software: engine.gpu().is_software(),
                size: engine.size(),
                time: playing.controls().moment(engine.world()).time,
                compiling: newest.is_compiling(),
                problems,
                failure: newest.failure().or(self.failure.as_ref()).cloned(),
                values: moving_values(playing),
                overview: playing.controls().moment(engine.world()).overview(),
                desk: self.performance.desk().clone(),
                ..self.status.clone()
            })));
        }
        if reports.into_iter().filter_map(|report| self.reports.try_send(report).ok()).count() > 0 {
            (self.wake)();
        }
    }
}

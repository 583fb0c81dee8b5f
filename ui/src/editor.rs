//! One frame of the editor: input, commands, the parts on the screen, and then word to the engine.

use std::{mem, task::Poll};

use egui::{CentralPanel, Context, FocusDirection, Frame, Popup, Ui};
use obelia_graph::Input;

use crate::{
    Command, Document, Host, Session,
    canvas::Canvas,
    chrome, intake,
    panels::{self, Panel},
    prompt::Prompt,
    theme,
};

pub struct Editor {
    pub session: Session,
    canvas: Canvas,
    panels: Vec<Box<dyn Panel>>,
    /// Whether a text field, a menu or a dialog had the keyboard when the last frame ended.
    is_occupied: bool,
    has_fonts: bool,
    pub(crate) health: crate::rescue::Health,
}

impl Editor {
    pub fn new(ctx: &Context, host: Host, document: Document) -> Self {
        theme::install(ctx);
        let session = Session::new(ctx, host, document);
        Self {
            session,
            canvas: Canvas::default(),
            panels: panels::all(),
            is_occupied: false,
            has_fonts: false,
            health: Default::default(),
        }
    }

    /// Carries on in another window, whose context has none of the old one's textures.
    pub(crate) fn move_to(&mut self, ctx: &Context) {
        theme::install(ctx);
        let session = &mut self.session;
        let old = mem::replace(&mut session.ctx, ctx.clone());
        ctx.set_zoom_factor(old.zoom_factor());
        // The sizes of panels, and how far they are scrolled.
        ctx.data_mut(|data| *data = old.data(Clone::clone));
        session.previews.forget_pictures();
        session.gauge.forget_reading();
        (session.overlay, self.has_fonts) = (None, false);
    }

    /// Forgets whatever was half done.
    pub(crate) fn start_afresh(&mut self) {
        (self.canvas, self.panels, self.is_occupied) = (Canvas::default(), panels::all(), false);
        let session = &mut self.session;
        (session.commands, session.selection, session.prompt, session.proposal) = Default::default();
        (session.drawer, session.side_tab, session.pinned) = Default::default();
        session.run(Command::ViewAll);
    }

    pub(crate) fn frame(&mut self, ui: &mut Ui) {
        let ctx = &ui.ctx().clone();
        // Fonts that are installed during a frame arrive with the next.
        if !mem::replace(&mut self.has_fonts, true) {
            return ctx.request_discard("the fonts are new");
        }
        self.session.hear_engine();
        self.session.forget_missing_nodes();
        self.take_input(ctx);
        while !self.session.commands.is_empty() {
            mem::take(&mut self.session.commands).into_iter().for_each(|command| self.run(command));
        }
        self.lay_out(ui);
        self.is_occupied = ctx.text_edit_focused()
            || self.canvas.is_searching()
            || self.session.prompt.is_some()
            || Popup::is_any_open(ctx)
            || ctx.memory(|memory| memory.top_modal_layer().is_some());
        if !ctx.input(|input| input.pointer.any_down()) && !ctx.text_edit_focused() {
            self.session.document.end_gesture();
        }
        self.session.tell_engine();
    }

    fn take_input(&mut self, ctx: &Context) {
        if !self.is_occupied {
            // Tab and the arrows are commands here, not ways to move the focus.
            ctx.memory_mut(|memory| memory.move_focus(FocusDirection::None));
            self.session.take_scene_keys(ctx);
            let pressed = self.session.keymap.take_pressed(ctx);
            self.session.commands.extend(pressed);
        }
        for arrival in intake::arrivals(ctx, !self.is_occupied) {
            if !self.panels.iter_mut().any(|panel| panel.receive(&arrival, &mut self.session)) {
                intake::receive(arrival, &mut self.session);
            }
        }
    }

    fn run(&mut self, command: Command) {
        let session = &mut self.session;
        if !session.can_run(command) {
            return;
        }
        match command {
            Command::Undo => session.document.undo(),
            Command::Redo => session.document.redo(),
            Command::Backdrop => session.backdrop ^= true,
            Command::Gauge => session.shows_gauge ^= true,
            Command::OutputWindow => session.output_window ^= true,
            _ => session.perform(command),
        }
        session.forget_missing_nodes();
        self.canvas.run(command, session);
        self.panels.iter_mut().for_each(|panel| panel.run(command, session));
    }

    fn lay_out(&mut self, ui: &mut Ui) {
        let (ctx, session) = (&ui.ctx().clone(), &mut self.session);
        chrome::menu_bar(ui, &self.panels, session);
        chrome::status_bar(ui, &mut self.panels, session);
        chrome::sidebar(ui, &mut self.panels, session);
        chrome::drawer(ui, &mut self.panels, session);
        let canvas = CentralPanel::default().frame(Frame::new().fill(theme::CANVAS));
        let canvas = canvas.show(ui, |ui| self.canvas.show(ui, session)).response.rect;
        chrome::breadcrumbs(ctx, canvas, session);
        chrome::notice(ctx, canvas, session);
        Prompt::show(ctx, session);
        self.panels.iter_mut().for_each(|panel| panel.each_frame(ctx, session));

        if let Some(Poll::Ready(file)) = session.choosing.as_mut().map(|(_, choice)| choice.poll(ctx))
            && let (Some((port, _)), Some(file)) = (session.choosing.take(), file)
        {
            session.edit([port.set(Input::text(file.to_string_lossy()))]);
        }
    }
}

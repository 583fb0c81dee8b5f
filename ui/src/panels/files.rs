//! New, open, save and quit. Unsaved changes are never dropped without asking.

use std::{path::Path, task::Poll};

use egui::{Context, ViewportCommand};

use super::{Panel, dialog};
use crate::{
    Command, Document, Session, autosave::Autosave, document::ReloadError, file_choice::FileChoice, intake, theme,
};

#[derive(Default)]
pub struct Files {
    opening: Option<FileChoice>,
    saving: Option<FileChoice>,
    /// What waits for the changes to be saved or given up.
    waiting: Option<Departure>,
    title: String,
}

enum Departure {
    Open(Box<Document>),
    Quit,
    /// To quit although the output is live or an export is running.
    Interrupt,
}

impl Panel for Files {
    fn run(&mut self, command: Command, session: &mut Session) {
        match command {
            Command::New => session.open(Document::blank()),
            Command::Open if self.opening.is_none() => self.opening = Some(FileChoice::open(session, "Open")),
            Command::Save => self.save(session),
            Command::SaveAs => self.ask_where(session),
            Command::Quit => self.waiting = Some(Departure::Quit),
            _ => {}
        }
    }

    fn each_frame(&mut self, ctx: &Context, session: &mut Session) {
        if let Some(Poll::Ready(path)) = self.opening.as_mut().map(|choice| choice.poll(ctx)) {
            self.opening = None;
            path.iter().for_each(|path| intake::open(path, session));
        }
        if let Some(Poll::Ready(path)) = self.saving.as_mut().map(|choice| choice.poll(ctx)) {
            self.saving = None;
            match path {
                // The dialog has not asked about the file that the added ending names.
                Some(path) if path.extension().is_none() && !path.with_extension("json").exists() => {
                    write(&path.with_extension("json"), session);
                }
                Some(path) => write(&path, session),
                None => self.waiting = None,
            }
        }
        if ctx.input(|input| input.viewport().close_requested()) && session.must_ask_to_quit() {
            ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            self.waiting = Some(Departure::Quit);
        }
        if let Some(document) = session.arriving.take() {
            self.waiting = Some(Departure::Open(document.into()));
        }
        if session.document.is_in_conflict() {
            ask_which_version(ctx, session);
        } else if self.waiting.is_some()
            && self.saving.is_none()
            && self.may_interrupt(ctx, session)
            && (!session.document.is_modified() || self.ask_to_discard(ctx, session))
        {
            self.depart(ctx, session);
        }
        self.name_window(ctx, &session.document);
    }
}

impl Files {
    fn save(&mut self, session: &mut Session) {
        session.follow_file(Document::follow_file);
        match session.document.file.clone() {
            Some(_) if session.document.is_in_conflict() => {}
            Some(file) => write(&file, session),
            None => self.ask_where(session),
        }
    }

    fn ask_where(&mut self, session: &Session) {
        self.saving
            .get_or_insert_with(|| FileChoice::save(session, "Save as", &format!("{}.json", session.document.name)));
    }

    /// Asks before quitting takes the picture from an audience, or cancels an export.
    fn may_interrupt(&mut self, ctx: &Context, session: &Session) -> bool {
        let (heading, cost, stay) = match (&self.waiting, session.output_window, session.is_exporting) {
            (Some(Departure::Quit), true, false) => ("The output is live", "takes the picture away", "Play on"),
            (Some(Departure::Quit), true, true) => {
                ("The output is live", "takes the picture away, and cancels the export", "Play on")
            }
            (Some(Departure::Quit), false, true) => ("An export is running", "cancels it", "Let it finish"),
            _ => return true,
        };
        let mut ends = false;
        let is_open = question(ctx, "live", heading, &format!("Quitting {cost}."), |ui| {
            ui.add(egui::Button::new(stay).fill(theme::ACCENT_DEEP)).clicked().then(|| ui.close());
            ends = ui.button("Quit").clicked();
        });
        self.waiting = if ends { Some(Departure::Interrupt) } else { is_open.then_some(Departure::Quit) };
        ends
    }

    /// True if the changes are given up.
    fn ask_to_discard(&mut self, ctx: &Context, session: &mut Session) -> bool {
        let mut discards = false;
        let heading = format!("Save the changes to “{}”?", session.document.name);
        let is_open = question(ctx, "unsaved", &heading, "They are lost if you don't.", |ui| {
            let save = ui.button("Save");
            discards = ui.button("Don't save").clicked();
            if ui.button("Cancel").clicked() {
                ui.close();
            }
            if ui.memory(|memory| memory.focused().is_none()) {
                save.request_focus();
            }
            if save.clicked() {
                self.save(session);
            }
        });
        self.waiting.take_if(|_| !is_open);
        discards
    }

    fn depart(&mut self, ctx: &Context, session: &mut Session) {
        match self.waiting.take() {
            Some(Departure::Open(document)) => session.replace_document(*document),
            Some(Departure::Quit | Departure::Interrupt) => {
                session.may_quit = true;
                ctx.send_viewport_cmd(ViewportCommand::Close);
            }
            None => {}
        }
    }

    fn name_window(&mut self, ctx: &Context, document: &Document) {
        let title = format!("{}{} – Obelia", document.name, if document.is_modified() { " •" } else { "" });
        let is_new_window = ctx.cumulative_frame_nr() == 0;
        if title != self.title || is_new_window {
            ctx.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
    }
}

/// False once it has been closed.
fn question(ctx: &Context, id: &'static str, heading: &str, detail: &str, buttons: impl FnOnce(&mut egui::Ui)) -> bool {
    dialog(ctx, id, |ui| {
        ui.set_width(360.0);
        ui.label(theme::heading(heading));
        ui.label(detail);
        ui.add_space(12.0);
        ui.horizontal(buttons);
    })
}

fn ask_which_version(ctx: &Context, session: &mut Session) {
    let heading = format!("“{}” has changed on disk", session.document.name);
    let is_open =
        question(ctx, "conflict", &heading, "It has unsaved changes here too. Loading the file can be undone.", |ui| {
            ui.add(egui::Button::new("Keep mine").fill(theme::ACCENT_DEEP)).clicked().then(|| ui.close());
            if ui.button("Load the file").clicked() {
                session.follow_file(Document::load_the_file);
            }
        });
    if !is_open {
        session.document.keep_own();
    }
}

impl Session {
    /// Tells what came of it.
    pub(super) fn follow_file(&mut self, how: fn(&mut Document) -> Result<bool, ReloadError>) {
        match how(&mut self.document) {
            Ok(false) => {}
            Ok(true) => {
                self.forget_missing_nodes();
                self.say("The patch's file has changed, and has been read again");
            }
            Err(reason) => self.warn(reason),
        }
    }
}

fn write(file: &Path, session: &mut Session) {
    // After a crash, a file that is ahead of the autosave would pass for another program's change.
    session.keep_state();
    session.autosave.iter().for_each(Autosave::flush);
    match session.document.save_as(file) {
        Ok(()) => {
            session.remember_file();
            session.say(format!("Saved {}", file.display()));
        }
        Err(error) => session.warn(format!("Can't save {}: {error}", file.display())),
    }
}

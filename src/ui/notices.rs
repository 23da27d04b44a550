//! Short messages above the world, and the progress of work in the background.

use super::Desk;
use super::tasks::Task;
use super::widgets;
use crate::sim::Tone;
use crate::text::{Text, text};
use crate::view::art::Sprite;
use egui::{Align2, Area, Context, Frame, Order, ProgressBar, RichText, Ui};
use std::path::PathBuf;
use std::time::{Duration, Instant};

const SHOWN_FOR: Duration = Duration::from_secs(6);
/// Quicker work is over before a bar could be read.
const SILENT_FOR: Duration = Duration::from_millis(300);

pub(super) struct Notice {
    pub words: Text,
    tone: Tone,
    file: Option<PathBuf>,
    /// Without one it stays until it is closed.
    until: Option<Instant>,
}

impl Notice {
    pub fn new(words: Text, tone: Tone) -> Self {
        Self { words, tone, file: None, until: Some(Instant::now() + SHOWN_FOR) }
    }

    pub fn lasting(self) -> Self {
        Self { until: None, ..self }
    }

    pub fn expires(&self) -> bool {
        self.until.is_some()
    }

    pub fn of_file(path: PathBuf) -> Self {
        let words = text!("Saved as {}", "Gespeichert als {}", path.display());
        Self { file: Some(path), ..Self::new(words, Tone::Good).lasting() }
    }
}

impl Desk {
    pub(super) fn complain(&mut self, reason: Text) {
        self.notice = Some(Notice::new(reason, Tone::Bad));
    }
}

pub(super) fn show(context: &Context, desk: &mut Desk) {
    desk.notice.take_if(|notice| notice.until.is_some_and(|until| Instant::now() > until));
    // That dialog shows the progress itself.
    let is_studying = desk.dialog == Some(super::desk::Dialog::Study);
    let is_slow = |task: &&Task| task.job.started.elapsed() > SILENT_FOR && !is_studying;
    if desk.notice.is_none() && !desk.tasks.iter().any(|task| is_slow(&task)) {
        return;
    }
    let (theme, language, width) =
        (desk.settings.theme, desk.language(), (context.content_rect().width() - 480.0).clamp(200.0, 560.0));
    let area = Area::new("notices".into())
        .order(Order::Foreground)
        .anchor(Align2::LEFT_TOP, [56.0, 56.0])
        .default_width(width);
    area.show(context, |ui| {
        ui.set_max_width(width);
        let plate = Frame::popup(ui.style()).inner_margin(10);
        for task in desk.tasks.iter().filter(is_slow) {
            plate.show(ui, |ui| ui.horizontal(|ui| progress(ui, desk, task)));
        }
        let Some(notice) = &desk.notice else { return };
        let closed = plate.stroke((1.5, theme.tone(notice.tone))).show(ui, |ui| {
            let closed = ui.horizontal(|ui| {
                let closed =
                    widgets::icon_button(ui, Sprite::Close, language.pick("Close", "Schließen"), false).clicked();
                ui.add(
                    egui::Label::new(RichText::new(notice.words.get(language)).color(theme.tone(notice.tone))).wrap(),
                );
                closed
            });
            if let Some(file) =
                notice.file.as_ref().filter(|_| ui.button(language.pick("Copy the path", "Pfad kopieren")).clicked())
            {
                context.copy_text(file.display().to_string());
            }
            closed.inner
        });
        desk.notice.take_if(|_| closed.inner);
    });
}

pub(super) fn progress(ui: &mut Ui, desk: &Desk, Task { label, job, .. }: &Task) {
    ui.label(label.get(desk.language()));
    match (job.control.progress(), job.control.fraction()) {
        ((_, 0), _) | (_, 0.0) => _ = ui.spinner(),
        (_, done) => {
            let left = (job.started.elapsed().as_secs_f32() * (1.0 - done) / done).ceil();
            ui.add(ProgressBar::new(done).desired_width(160.0).desired_height(10.0));
            ui.label(text!("{left} s left", "noch {left} s").get(desk.language()));
        }
    }
    if ui.button(desk.say("Cancel", "Abbrechen")).clicked() {
        job.control.cancel();
    }
}

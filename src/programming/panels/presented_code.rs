//! The program and its task beside the world in presentation mode.

use crate::playback::run_view::RunViewItem;
use crate::playback::run_view::ShownRun;
use crate::sim;
use crate::text::Phrase;
use crate::text::Text;
use crate::ui::context::PanelContext;
use crate::ui::panes::Panes;
use crate::ui::settings::Settings;
use crate::ui::slots::PanelAppExt;
use crate::ui::slots::Slot;
use crate::view::code;
use crate::view::look::Looks;
use crate::view::miniature::Miniature;
use crate::view::programs::ProgramPainter;
use crate::view::prose::Prose;
use bevy::prelude::App;
use bevy::prelude::InMut;
use bevy::prelude::Res;
use egui::Align2;
use egui::Frame;
use egui::Panel;
use egui::Rect;
use egui::Sense;
use egui::Ui;
use egui::WidgetInfo;
use egui::WidgetType;
use egui::vec2;

pub(super) fn plugin(app: &mut App) {
    app.add_panel(Slot::PresentedCode, show_code);
}

/// In letter sizes.
const DIAGRAM_WIDTH: f32 = 28.0;

pub(super) fn show_code(
    InMut(ui): InMut<Ui>,
    panel: PanelContext,
    run: ShownRun,
    panes: Res<Panes>,
    settings: Res<Settings>,
    looks: Res<Looks>,
) {
    let Some(listing) = run.listing().filter(|_| !panes.hides_presented_code) else {
        return;
    };
    let theme = panel.theme();
    let size = f32::from(settings.code_size);
    let window = ui.available_width();
    let wanted = match listing.source.is_diagram() {
        true => DIAGRAM_WIDTH * size,
        false => code::fitting_width(&listing, size),
    };
    let width = wanted.clamp(0.25 * window, 0.55 * window);
    let pane = Panel::left("presented code").frame(Frame::new().fill(theme.panel()));
    pane.resizable(false)
        .exact_size(width.round())
        .show(ui, |ui| {
            let mut page = ui.max_rect();
            ui.take_available_space();
            let start = &run.simulation.log().start;
            let task = start.spec.task.as_ref();
            let words = task
                .map(|task| task.text.clone())
                .or(listing.task.map(Text::from));
            if let Some(task) = words.filter(|words| !words.en.trim().is_empty()) {
                let room = page
                    .shrink(12.0)
                    .with_max_y(page.top() + 0.25 * page.height());
                let words = Prose::bold(task.get(panel.language()), size, theme.text());
                page.min.y = words
                    .aligned(Align2::LEFT_TOP)
                    .paint(ui.painter(), room)
                    .bottom()
                    + 10.0;
            }
            if let Some(goal) = task.and_then(|task| task.case_of(&start.layout)?.goal.as_ref()) {
                page.min.y = paint_goal(ui, &panel, page, goal, size, &run, &looks) + 10.0;
            }
            if page.top() > ui.max_rect().top() {
                ui.painter()
                    .hline(page.x_range(), page.top() - 1.0, (1.0, theme.line()));
            }
            let programs = ProgramPainter {
                painter: ui.painter(),
                look: looks.of(run.world_type()),
                style: *panel.style,
                size: Some(size),
            };
            programs.paint_all(page, &run);
        });
}

/// Returns where it ends.
fn paint_goal(
    ui: &mut Ui,
    panel: &PanelContext,
    page: Rect,
    goal: &sim::Layout,
    size: f32,
    run: &RunViewItem,
    looks: &Looks,
) -> f32 {
    let theme = panel.theme();
    let room = page
        .shrink2(vec2(12.0, 2.0))
        .with_max_y(page.top() + 0.25 * page.height());
    let name = panel.say(Phrase("Goal", "Ziel"));
    let label = Prose::plain(name, size, theme.weak_text()).aligned(Align2::LEFT_TOP);
    let room = room.with_min_x(label.paint(ui.painter(), room).right() + 12.0);
    let rect = Rect::from_min_size(
        room.min,
        Miniature::fitting(goal.size, room.size(), 2.5 * size),
    );
    let look = looks.of(run.world_type());
    Miniature::new(rect, goal.size).paint(ui.painter(), goal, run.world_type(), look, theme);
    let response = ui.interact(rect, ui.id().with("goal"), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Image, true, name));
    rect.bottom()
}

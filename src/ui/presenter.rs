//! Presentation mode: a small bar with the pinned parameters and the transport, and the code with
//! its task in a size of its own.

use super::command::UiCommand;
use super::context::PanelContext;
use super::panes::Panes;
use super::parameters::pinned;
use super::settings::{CODE_SIZES, Settings};
use super::slots::{PanelAppExt, Slot};
use super::transport;
use super::widgets::{BUTTON_SIDE, command_button, command_button_as, icon_button};
use crate::playback::run_view::{RunViewItem, ShownRun};
use crate::sim;
use crate::text::Text;
use crate::view::art::Sprite;
use crate::view::code;
use crate::view::look::Looks;
use crate::view::miniature::Miniature;
use crate::view::programs::ProgramPainter;
use crate::view::prose::Prose;
use bevy::prelude::{App, InMut, Res, ResMut};
use egui::{
    Align, Align2, Frame, Layout, Panel, Rect, ScrollArea, Sense, Ui, WidgetInfo, WidgetType, vec2,
};

pub(super) fn plugin(app: &mut App) {
    app.add_panel(Slot::PresenterBar, show_bar)
        .add_panel(Slot::PresentedCode, show_code);
}

const SIZE_STEP: u8 = 2;
/// In letter sizes.
const DIAGRAM_WIDTH: f32 = 28.0;

fn show_bar(
    InMut(ui): InMut<Ui>,
    mut panel: PanelContext,
    run: ShownRun,
    panes: Res<Panes>,
    mut settings: ResMut<Settings>,
) {
    let panel = &mut panel;
    if !run.annotations.pinned.is_empty() {
        ui.add_space(4.0);
        let highest = 0.3 * ui.ctx().content_rect().height();
        let rows = ScrollArea::vertical()
            .max_height(highest)
            .min_scrolled_height(highest);
        rows.show(ui, |ui| {
            pinned::show_side_by_side(ui, panel, &run);
            ui.add_space(1.0);
        });
    }
    let row = vec2(ui.available_width(), BUTTON_SIDE + 6.0);
    ui.allocate_ui_with_layout(row, Layout::right_to_left(Align::Center), |ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        command_button_as(ui, panel, UiCommand::Present, Sprite::CLOSE, false);
        if run.listing().is_some() {
            size_buttons(ui, panel, &mut settings.code_size);
            command_button(ui, panel, UiCommand::Editor, !panes.hides_presented_code);
        }
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            transport::controls(ui, panel, &run, settings.keeps_going, None);
        });
    });
}

fn size_buttons(ui: &mut Ui, panel: &PanelContext, size: &mut u8) {
    if icon_button(
        ui,
        Sprite::TEXT_LARGER,
        panel.say("Larger code", "Code größer"),
        false,
    )
    .clicked()
    {
        *size = (*size + SIZE_STEP).min(*CODE_SIZES.end());
    }
    if icon_button(
        ui,
        Sprite::TEXT_SMALLER,
        panel.say("Smaller code", "Code kleiner"),
        false,
    )
    .clicked()
    {
        *size = (*size - SIZE_STEP).max(*CODE_SIZES.start());
    }
}

fn show_code(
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
    let wanted = match listing.is_diagram {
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
    let name = panel.say("Goal", "Ziel");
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

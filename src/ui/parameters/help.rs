//! The foot of the side panel, which explains the parameter under the pointer. A tooltip would
//! cover the next control, or the world in which the change shows.

use crate::playback::run_view::ShownRun;
use crate::sim::params::{Domain, Relevance};
use crate::sim::{Param, Params};
use crate::text::{Text, text};
use crate::ui::slots::{PanelAppExt, Slot};
use crate::ui::tooltip;
use crate::view::Style;
use crate::view::prose::Prose;
use bevy::prelude::{App, InMut, Res, ResMut, Resource};
use egui::{Align2, Frame, Margin, Panel, Rect, Sense, Ui, WidgetInfo, WidgetType};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Pointed>()
        .add_panel(Slot::Details, show);
}

const HEIGHT: f32 = 80.0;
/// For a world that has a help text of more than so many bytes.
const LONG_HELP: usize = 160;
const HEIGHT_FOR_LONG_HELP: f32 = 116.0;
/// A lower panel needs all its room for the controls.
const LOWEST_PANEL: f32 = 440.0;

/// The parameter under the pointer in the latest pass, and its row.
#[derive(Resource, Default)]
pub(super) struct Pointed(pub Option<(&'static Param, Rect)>);

fn show(InMut(ui): InMut<Ui>, style: Res<Style>, run: ShownRun, mut pointed: ResMut<Pointed>) {
    let params = run.simulation.params();
    // Another world may have been shown since.
    let pointed = pointed
        .0
        .take()
        .filter(|(pointed, _)| params.iter().any(|(param, _)| param == *pointed));
    if ui.available_height() < LOWEST_PANEL {
        if let Some((param, row)) = pointed.filter(|_| !ui.input(|input| input.pointer.any_down()))
        {
            tooltip::show(ui.ctx(), row, help(param, params).get(style.language));
        }
        return;
    }
    let param = pointed
        .map(|(param, _)| param)
        .or(run.annotations.explained);
    let words = param
        .map(|param| help(param, params))
        .or(run.presentation.about.clone());
    let words = words.unwrap_or(text!(
        "Point at a parameter to read what it does. Its pin puts it at the top, and shows it when you present.",
        "Zeige auf einen Parameter, um zu lesen, was er bewirkt. Seine Nadel holt ihn nach oben und zeigt ihn beim Vorführen."
));
    let frame = Frame::new()
        .fill(style.theme.raised())
        .inner_margin(Margin::symmetric(12, 5));
    let is_long = params
        .iter()
        .any(|(param, _)| param.help.1.len() > LONG_HELP);
    let height = if is_long {
        HEIGHT_FOR_LONG_HELP
    } else {
        HEIGHT
    };
    let foot = Panel::bottom("help")
        .frame(frame)
        .resizable(false)
        .exact_size(height);
    foot.show(ui, |ui| {
        let words = words.get(style.language);
        let (rect, response) = ui.allocate_exact_size(ui.available_size(), Sense::hover());
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Label, true, words));
        Prose::plain(words, 13.0, style.theme.text())
            .aligned(Align2::LEFT_TOP)
            .paint(ui.painter(), rect);
    });
}

fn help(param: &Param, params: &Params) -> Text {
    if let Relevance::Greyed(reason) = (param.relevance)(params) {
        return Text::from(param.label).join(": ", reason);
    }
    let mut words = Text::from(param.help)
        .join(" ", text!("Default", "Standard"))
        .join(": ", param.show(&param.default_value()));
    if let Domain::Number { range, .. } = &param.domain {
        let range = text!(
            "{} to {} can be typed",
            "{} bis {} lässt sich eintippen",
            range.start(),
            range.end()
        );
        words = words.join("; ", range);
    }
    words.join("", Text::same('.'))
}

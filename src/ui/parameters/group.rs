//! One row with a menu, for parameters whose number depends on others.

use super::row::menu_width;
use super::row::{INSET, allocate, label, part, pin, take_right};
use crate::document::catalog::ParamGroup;
use crate::playback::requests::ViewRequest;
use crate::playback::run_view::RunViewItem;
use crate::sim::params::{Domain, Relevance};
use crate::sim::{Edit, Param, Value};
use crate::text::Phrase;
use crate::ui::context::PanelContext;
use egui::{ComboBox, Grid, PopupCloseBehavior, Ui, UiBuilder, vec2};

pub(super) fn show(
    ui: &mut Ui,
    panel: &mut PanelContext,
    run: &RunViewItem,
    group: &'static ParamGroup,
) {
    let language = panel.language();
    let params = run.simulation.params();
    let present = || {
        group
            .params
            .iter()
            .filter(|param| (param.relevance)(params) != Relevance::Absent)
    };
    let mut values: Vec<_> = present()
        .map(|param| param.show(params.value(param)).get(language).to_owned())
        .collect();
    values.sort_unstable();
    values.dedup();
    let summary = match &values[..] {
        [only] => only,
        _ => panel.say(Phrase("Mixed", "Gemischt")),
    };

    let mut line = allocate(ui, 28.0).shrink2(vec2(INSET, 2.0));
    let ui = &mut ui.new_child(UiBuilder::new().id_salt(group.label).max_rect(line));
    // In line with the other menus, which have a pin beside them.
    take_right(&mut line, 19.0);
    let width = menu_width(line);
    let field = take_right(&mut line, width);
    let label = label(ui, line, group.label.get(language), *panel.style);
    let menu = ComboBox::from_id_salt("group")
        .width(field.width())
        .height(0.7 * ui.ctx().content_rect().height())
        .close_behavior(PopupCloseBehavior::CloseOnClickOutside)
        .selected_text(summary);
    let menu = menu.show_ui(&mut part(ui, field), |ui| {
        Grid::new("members").min_col_width(0.0).show(ui, |ui| {
            for param in present() {
                member(ui, panel, run, param);
                ui.end_row();
            }
        });
    });
    menu.response.labelled_by(label.id);
}

fn member(ui: &mut Ui, panel: &mut PanelContext, run: &RunViewItem, param: &'static Param) {
    let language = panel.language();
    let Domain::Choice { options, .. } = &param.domain else {
        return;
    };
    ui.label(param.label.get(language));
    for option in *options {
        let value = Value::Name(option.name.into());
        let is_chosen = *run.simulation.params().value(param) == value;
        if ui
            .selectable_label(is_chosen, option.label.get(language))
            .clicked()
            && !is_chosen
        {
            panel.edit(Edit::set(param, value));
        }
    }
    if pin(ui, param, run.annotations.pinned.contains(&param), language) {
        panel.send(ViewRequest::TogglePin(param));
    }
}

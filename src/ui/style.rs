//! egui's look, from the named colours of the theme.

use super::screen::Screen;
use super::settings::Settings;
use crate::sim::Tone;
use crate::view::fonts;
use crate::view::theme::{Theme, bold};
use egui::{Context, CornerRadius, FontId, Id, Stroke, TextStyle, vec2};

/// False in the very first pass, whose fonts are not ours yet.
pub(super) fn is_applied(
    context: &Context,
    settings: &Settings,
    theme: Theme,
    screen: Screen,
) -> bool {
    let id = Id::new("style");
    let wanted = (theme, scale(context, settings, screen));
    let applied = context.data(|data| data.get_temp::<(Theme, f32)>(id));
    if applied.is_none() {
        context.set_fonts(fonts::built_in());
        // The scale is a setting, so that it is remembered.
        context.options_mut(|options| options.zoom_with_keyboard = false);
    }
    if applied != Some(wanted) {
        let base = if wanted.0 == Theme::Dark {
            egui::Theme::Dark
        } else {
            egui::Theme::Light
        };
        context.set_theme(base);
        context.style_mut_of(base, |style| dress(style, wanted.0));
        context.set_zoom_factor(wanted.1);
        context.data_mut(|data| data.insert_temp(id, wanted));
        context.request_repaint();
    }
    applied.is_some()
}

/// A presentation grows with the screen, as a film does with its size.
fn scale(context: &Context, settings: &Settings, screen: Screen) -> f32 {
    const PRESENTED_HEIGHT: f32 = 720.0;
    let short_side = context.content_rect().size().min_elem() * context.zoom_factor();
    match screen {
        Screen::Presenting => settings
            .scale
            .max((short_side / PRESENTED_HEIGHT * 4.0 + 0.1).floor() / 4.0),
        _ => settings.scale,
    }
}

fn dress(style: &mut egui::Style, theme: Theme) {
    let body = FontId::proportional(14.0);
    style
        .text_styles
        .extend([(TextStyle::Body, body.clone()), (TextStyle::Button, body)]);
    style.text_styles.extend([
        (TextStyle::Small, FontId::proportional(12.5)),
        (TextStyle::Heading, bold(17.0)),
    ]);
    style.interaction.selectable_labels = false;
    style.spacing.item_spacing = vec2(6.0, 5.0);
    style.spacing.button_padding = vec2(8.0, 3.0);
    style.spacing.interact_size.y = 24.0;
    style.spacing.slider_rail_height = 5.0;
    style.spacing.icon_width = 18.0;
    style.spacing.icon_width_inner = 11.0;

    let visuals = &mut style.visuals;
    visuals.panel_fill = theme.panel();
    visuals.window_fill = theme.panel();
    visuals.extreme_bg_color = theme.raised();
    visuals.window_stroke = Stroke::new(1.0, theme.line());
    visuals.menu_corner_radius = CornerRadius::same(8);
    visuals.error_fg_color = theme.tone(Tone::Bad);
    visuals.weak_text_color = Some(theme.weak_text());
    visuals.selection.bg_fill = theme.panel().lerp_to_gamma(theme.accent(), 0.32);
    visuals.selection.stroke = Stroke::new(1.0, theme.text());
    // Blinking would keep the window drawing.
    visuals.text_cursor.blink = false;
    visuals.slider_trailing_fill = true;
    visuals.handle_shape = egui::style::HandleShape::Rect { aspect_ratio: 0.5 };
    let widgets = &mut visuals.widgets;
    let hovered = theme.raised().lerp_to_gamma(theme.accent(), 0.18);
    for (state, fill) in [
        (&mut widgets.noninteractive, theme.panel()),
        (&mut widgets.inactive, theme.raised()),
        (&mut widgets.open, theme.raised()),
        (&mut widgets.hovered, hovered),
        (&mut widgets.active, hovered),
    ] {
        state.weak_bg_fill = fill;
        state.bg_fill = fill.lerp_to_gamma(theme.line(), 0.8);
        state.corner_radius = CornerRadius::same(5);
        state.fg_stroke.color = theme.text();
    }
    widgets.noninteractive.bg_stroke = Stroke::new(1.0, theme.line());
}

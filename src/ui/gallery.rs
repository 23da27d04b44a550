//! The first minute: the presets with their pictures, unsaved work, and recent files.

use super::{Desk, backup, top_bar};
use crate::play::Player;
use crate::record::{FrameComposer, Framing, PictureSize, Rasteriser};
use crate::scene::Presentation;
use crate::scene::presets::{self, Preset};
use crate::sim::{Deadline, Job, MemoryMeter, Rules};
use crate::text::{Text, text};
use crate::view::Style;
use crate::view::art::Sprite;
use crate::view::stage::Words;
use crate::view::theme::{Theme, bold};
use crate::worlds;
use bevy::prelude::World;
use egui::{
    ColorImage, CornerRadius, CursorIcon, FontId, Frame, Image, Margin, RichText, ScrollArea, Sense, StrokeKind,
};
use egui::{TextureHandle, TextureOptions, Ui, WidgetInfo, WidgetType, vec2};
use std::path::PathBuf;
use std::time::Duration;

const NARROWEST_CARD: f32 = 220.0;
const GAP: f32 = 14.0;
const PICTURE: PictureSize = PictureSize::new(320, 180);

struct Card {
    preset: &'static Preset,
    rules: &'static dyn Rules,
    presentation: Presentation,
    picture: Option<(Theme, TextureHandle)>,
}

#[derive(Default)]
pub(super) struct Gallery {
    cards: Vec<Card>,
    /// The card whose picture is in the making.
    painting: Option<(usize, Theme, Job<Option<ColorImage>>)>,
    backups: Option<Vec<(PathBuf, Duration)>>,
}

impl Gallery {
    pub fn is_painting(&self) -> bool {
        self.painting.is_some()
    }

    pub fn forget_backups(&mut self) {
        self.backups = None;
    }

    fn tend(&mut self, context: &egui::Context, style: Style) {
        if self.cards.is_empty() {
            let card = |preset: &'static Preset| {
                preset.scene().ok().map(|scene| Card {
                    preset,
                    rules: scene.spec.rules,
                    presentation: scene.presentation,
                    picture: None,
                })
            };
            self.cards = presets::ALL.iter().filter_map(card).collect();
        }
        if let Some((index, theme, job)) = &mut self.painting {
            let Some(result) = job.poll() else { return };
            let image = result.ok().flatten().unwrap_or_else(|| ColorImage::filled([1, 1], theme.backdrop()));
            self.cards[*index].picture = Some((*theme, context.load_texture("preset", image, TextureOptions::LINEAR)));
        }
        let lacking =
            self.cards.iter().position(|card| card.picture.as_ref().is_none_or(|(theme, _)| *theme != style.theme));
        let density = context.pixels_per_point().ceil() as u32;
        self.painting = lacking.map(|index| {
            let preset = self.cards[index].preset;
            (index, style.theme, Job::start(move |_| picture(preset, style, density)))
        });
    }
}

/// Shot at twice the size and averaged down, so that small actors keep their looks.
fn picture(preset: &Preset, style: Style, density: u32) -> Option<ColorImage> {
    let mut world = World::new();
    let mut player = Player::new(&mut world, preset.scene().ok()?.build().ok()?, Some(MemoryMeter::default())).ok()?;
    player.seek(preset.picture_tick);
    player.advance(&mut world, 0.0, Deadline::Never);
    let (width, height) = (PICTURE.width * density, PICTURE.height * density);
    let size = PictureSize::new(2 * width, 2 * height);
    let mut composer = FrameComposer::new(size, Framing::World, style);
    composer.words = Words::None;
    let shot = Rasteriser::new(size).draw(&composer.compose(&world, &player));
    let halved = |a: egui::Color32, b| a.lerp_to_gamma(b, 0.5);
    let rows = shot.pixels.chunks(2 * size.width as usize).map(|rows| rows.split_at(size.width as usize));
    let pixels = rows.flat_map(|(upper, lower)| {
        upper.chunks(2).zip(lower.chunks(2)).map(|(a, b)| halved(halved(a[0], a[1]), halved(b[0], b[1])))
    });
    Some(ColorImage::new([width as usize, height as usize], pixels.collect()))
}

pub(super) fn show(ui: &mut Ui, desk: &mut Desk) {
    let style = desk.style();
    desk.gallery.tend(ui.ctx(), style);
    ui.painter().rect_filled(ui.max_rect(), 0.0, style.theme.backdrop().lerp_to_gamma(style.theme.panel(), 0.45));
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        Frame::new().inner_margin(Margin::symmetric(24, 16)).show(ui, |ui| {
            ui.horizontal_wrapped(|ui| {
                let (icon, _) = ui.allocate_exact_size(vec2(36.0, 36.0), Sense::hover());
                Sprite::AppIcon.paint(ui.painter(), icon, egui::Color32::WHITE);
                ui.label(RichText::new("Gridarium").font(bold(24.0)));
                ui.add_space(10.0);
                ui.weak(desk.say(
                    "Pick a scene, or drop a file on this window.",
                    "Wähle eine Szene, oder ziehe eine Datei in dieses Fenster.",
                ));
            });
            ui.scope(|ui| own_files(ui, desk));
            let across = (((ui.available_width() + GAP) / (NARROWEST_CARD + GAP)) as usize).clamp(1, 5);
            let width = ((ui.available_width() + GAP) / across as f32 - GAP).floor().max(40.0);
            let mut chosen = None;
            for rules in worlds::ALL {
                let cards: Vec<_> =
                    desk.gallery.cards.iter().filter(|card| card.rules.name() == rules.name()).collect();
                if !cards.is_empty() {
                    ui.add_space(8.0);
                    ui.heading(rules.title().get(style.language));
                }
                for row in cards.chunks(across) {
                    ui.horizontal(|ui| {
                        ui.spacing_mut().item_spacing.x = GAP;
                        row.iter().for_each(|card| {
                            chosen = chosen.or(card.show(ui, width, style).then_some(card.preset.name))
                        });
                    });
                    ui.add_space(GAP / 2.0);
                }
            }
            chosen.into_iter().for_each(|name| desk.open(name));
        });
    });
}

fn age(age: Duration) -> Text {
    match age.as_secs() / 60 {
        0 => text!("just now", "gerade eben"),
        minutes @ 1..120 => text!("{minutes} min ago", "vor {minutes} Min."),
        minutes @ 120..2880 => text!("{} hours ago", "vor {} Stunden", minutes / 60),
        minutes => text!("{} days ago", "vor {} Tagen", minutes / 1440),
    }
}

fn own_files(ui: &mut Ui, desk: &mut Desk) {
    let (language, folder) = (desk.language(), &desk.home.backups);
    let backups = desk.gallery.backups.get_or_insert_with(|| backup::list(folder)).clone();
    let button = &mut ui.visuals_mut().widgets.inactive;
    (button.weak_bg_fill, button.bg_stroke) = (desk.settings.theme.panel(), (1.0, desk.settings.theme.accent()).into());
    if !backups.is_empty() {
        ui.horizontal_wrapped(|ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            ui.label(desk.say("Go on with unsaved work:", "Ungespeicherte Arbeit fortsetzen:"));
            for (path, since) in backups {
                let name = path.file_stem().unwrap_or_default().to_string_lossy();
                let world = worlds::named(name.split('-').next().unwrap_or_default())
                    .map_or(Text::same(&name), |rules| rules.title().into());
                if ui.button(world.join(", ", age(since)).get(language)).clicked() {
                    desk.open(&path);
                }
            }
        });
    }
    if !desk.settings.recent.is_empty() {
        ui.horizontal_wrapped(|ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            ui.label(desk.say("Recent files:", "Zuletzt geöffnet:"));
            top_bar::recent_files(ui, desk);
        });
    }
}

impl Card {
    /// Whether it was clicked.
    fn show(&self, ui: &mut Ui, width: f32, Style { theme, language }: Style) -> bool {
        let picture_height = (width * PICTURE.height as f32 / PICTURE.width as f32).round();
        let (rect, response) = ui.allocate_exact_size(vec2(width, picture_height + 108.0), Sense::click());
        let [title, about] = [&self.presentation.title, &self.presentation.about]
            .map(|words| words.as_ref().map_or("", |words| words.get(language)));
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, title));
        let painter = ui.painter_at(rect);
        painter.rect_filled(rect, 8.0, theme.panel());
        if let Some((_, texture)) = &self.picture {
            Image::new(texture)
                .corner_radius(CornerRadius { nw: 8, ne: 8, sw: 0, se: 0 })
                .paint_at(ui, rect.with_max_y(rect.min.y + picture_height));
        }
        let mut at = rect.min + vec2(10.0, picture_height + 6.0);
        for (words, font, color) in
            [(title, bold(14.0), theme.text()), (about, FontId::proportional(12.5), theme.weak_text())]
        {
            let galley = painter.layout(words.into(), font, color, width - 20.0);
            let height = galley.size().y;
            painter.galley(at, galley, color);
            at.y += height + 2.0;
        }
        let border =
            if response.hovered() || response.has_focus() { (2.0, theme.accent()) } else { (1.0, theme.line()) };
        painter.rect_stroke(rect, 8.0, border, StrokeKind::Inside);
        response.on_hover_cursor(CursorIcon::PointingHand).clicked()
    }
}

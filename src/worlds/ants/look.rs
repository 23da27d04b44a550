//! Ants on sand, between ponds.

use super::rules::ANT_WORLD;
use super::rules::bots::ColonyMaps;
use super::rules::colonies::Colonies;
use super::rules::colony_map::{DROP_OF_SCENT, Known};
use super::rules::map::{Sight, show_area};
use super::rules::params::VIEW_RANGE;
use super::rules::pieces::{ANT, FOOD, HILL};
use super::rules::territory::Territory;
use crate::digest::Digest;
use crate::document::catalog::CatalogAppExt;
use crate::document::presentation::Overlay;
use crate::sim::{Cell, Identity, Kind, Occupancy, Params, Piece, Roster, Step, Tone};
use crate::text::Phrase;
use crate::view::art::{Sprite, sprite};
use crate::view::board::Board;
use crate::view::canvas::{Canvas, middle, square};
use crate::view::look::{Look, LookAppExt, Placed};
use crate::view::overlays::{TRAILS, VISITS};
use crate::view::teams::{team_badge, team_color};
use crate::view::theme::{INK, Theme, rgb};
use bevy::prelude::*;
use egui::{Color32, Rect, pos2, vec2};

pub(super) fn plugin(app: &mut App) {
    app.add_look(&ANT_WORLD, &AntsLook);
    for overlay in [&TRAILS, &VISITS, &TERRITORY, &SCENT, &EYES] {
        app.add_overlay(&ANT_WORLD, overlay);
    }
}

pub(super) static TERRITORY: Overlay = Overlay {
    name: "territory",
    label: Phrase("Territory", "Reviere"),
};
static SCENT: Overlay = Overlay {
    name: "scent",
    label: Phrase("Scent", "Duft"),
};
static EYES: Overlay = Overlay {
    name: "eyes",
    label: Phrase("A colony's eyes", "Sicht eines Volks"),
};

const ANT_SPRITE: Sprite = sprite!("art/ant");
const CRUMB_SPRITE: Sprite = sprite!("art/crumb");
const HILL_SPRITE: Sprite = sprite!("art/hill");
const WATER_SPRITE: Sprite = sprite!("art/water");
const FOOD_SMALL_SPRITE: Sprite = sprite!("art/food-small");
const FOOD_MEDIUM_SPRITE: Sprite = sprite!("art/food-medium");
const FOOD_LARGE_SPRITE: Sprite = sprite!("art/food-large");

struct AntsLook;

impl AntsLook {
    /// Covers all that a colony's ants do not see now: with what it remembers there, or with
    /// darkness.
    fn veil(&self, canvas: &mut Canvas, board: &Board, colony: u32) {
        let world = board.world;
        let size = canvas.projection.map;
        let theme = canvas.theme;
        let Some(colony_map) = world.resource::<ColonyMaps>().0.get(colony as usize) else {
            return;
        };
        canvas.cell_image(
            board.id.with("veil"),
            Digest::of(&(board.version(canvas), colony)),
            || {
                let remembered = |cell| match colony_map.known(cell) {
                    Known::Nothing => INK,
                    Known::Water => self.terrain(theme).lerp_to_gamma(INK, 0.35),
                    Known::Ground => self.ground(theme).lerp_to_gamma(INK, 0.35),
                    Known::Food => rgb(0xc98a20),
                    Known::Home => team_color(colony, theme),
                    Known::Hill => rgb(0x6b4526),
                };
                let mut colors = size.cells().map(remembered).collect::<Vec<_>>();
                let range = world.resource::<Params>().number(&VIEW_RANGE);
                let ants = world
                    .resource::<Roster>()
                    .tagged(colony)
                    .filter_map(|ant| world.get::<Cell>(ant));
                for cell in ants
                    .flat_map(|ant| ant.around(range as i32))
                    .filter(|cell| size.contains(*cell))
                {
                    colors[size.index(cell)] = Color32::TRANSPARENT;
                }
                colors
            },
        );
    }
}

impl Look for AntsLook {
    fn ground(&self, theme: Theme) -> Color32 {
        theme.pick(0xf5ead0, 0x3a3329)
    }

    fn terrain(&self, theme: Theme) -> Color32 {
        theme.pick(0x7fbfe8, 0x23557f)
    }

    fn dot(&self, identity: &Identity, theme: Theme) -> Color32 {
        if *identity.kind == FOOD {
            rgb(0xf5a31a)
        } else {
            team_color(identity.tag, theme)
        }
    }

    fn icon(&self, kind: &Kind, tag: u32, theme: Theme) -> (Sprite, Color32) {
        match kind {
            _ if *kind == ANT => (ANT_SPRITE, team_color(tag, theme)),
            _ if *kind == FOOD => (FOOD_MEDIUM_SPRITE, Color32::WHITE),
            _ if *kind == HILL => (HILL_SPRITE, Color32::WHITE),
            _ => (WATER_SPRITE, Color32::WHITE),
        }
    }

    fn draw_terrain(&self, canvas: &mut Canvas, occupancy: &Occupancy, cell: Cell) {
        let color = self.terrain(canvas.theme);
        let is_land = |x: i8, y: i8| occupancy.is_walkable(cell + Step::new(x, y));
        let corners = [(-1, -1), (1, -1), (-1, 1), (1, 1)]
            .map(|(x, y)| (vec2(x.into(), y.into()), is_land(x, 0) && is_land(0, y)));
        if corners.iter().all(|(_, juts_out)| !juts_out) {
            canvas.fill(square(cell), color);
        } else {
            // The disc leaves a margin in its picture.
            const DISC: f32 = 30.0 / 64.0;
            for (toward, juts_out) in corners {
                let quarter = Rect::from_two_pos(middle(cell), middle(cell) + toward * 0.5);
                let uv = Rect::from_two_pos(pos2(0.5, 0.5), pos2(0.5, 0.5) + toward * DISC);
                if juts_out {
                    canvas.sprite_part(Sprite::DISC, quarter, uv, color)
                } else {
                    canvas.fill(quarter, color)
                }
            }
        }
        if canvas.cell_pixels() >= 12.0 && Digest::of(&cell).is_multiple_of(3) {
            canvas.sprite(WATER_SPRITE, middle(cell), 0.8, Color32::WHITE);
        }
    }

    fn draw(
        &self,
        canvas: &mut Canvas,
        _: &Board,
        &Placed {
            identity,
            place,
            angle,
            amount,
        }: &Placed,
    ) {
        let color = team_color(identity.tag, canvas.theme);
        let (badge, badge_tint) = team_badge(identity.tag);
        if *identity.kind == FOOD {
            let pile = [FOOD_SMALL_SPRITE, FOOD_MEDIUM_SPRITE, FOOD_LARGE_SPRITE]
                [usize::from(amount > 4) + usize::from(amount > 14)];
            canvas.sprite(pile, place, canvas.points(8.0).max(1.05), Color32::WHITE);
        } else if *identity.kind == HILL {
            let size = canvas.points(18.0).max(1.8);
            canvas.sprite(Sprite::DISC, place, size * 1.25, color);
            canvas.sprite(HILL_SPRITE, place, size, Color32::WHITE);
        } else {
            // Each ant keeps a little to its own side, so that a stack looks like a crowd.
            let aside = |shift: u32| (Digest::of(&identity.id) >> shift & 255) as f32 / 255.0 - 0.5;
            let place = place + vec2(aside(0), aside(8)) * 0.3;
            let size = canvas.points(9.0).max(1.2);
            canvas.turned_sprite(ANT_SPRITE, place, size, angle, color);
            if canvas.cell_pixels() >= 12.0 {
                canvas.sprite(
                    badge,
                    place + vec2(-angle.sin(), angle.cos()) * 0.25 * size,
                    0.3 * size,
                    badge_tint,
                );
            }
            if amount > 0 {
                canvas.turned_sprite(
                    CRUMB_SPRITE,
                    place + vec2(-angle.sin(), angle.cos()) * 0.2 * size,
                    size * 1.6,
                    angle,
                    Color32::WHITE,
                );
            }
        }
    }

    fn underlay(&self, canvas: &mut Canvas, board: &Board) {
        if board.overlays.contains(&SCENT) {
            let size = canvas.projection.map;
            let theme = canvas.theme;
            let colony_maps = &board.world.resource::<ColonyMaps>().0;
            canvas.cell_image(board.id.with("scent"), board.version(canvas), || {
                let strongest = |cell| {
                    colony_maps
                        .iter()
                        .map(|colony_map| colony_map.scent(cell))
                        .zip(0..)
                        .max()
                        .unwrap_or_default()
                };
                let tint = |(scent, tag)| {
                    team_color(tag, theme).gamma_multiply(
                        (0.35 * (f32::from(scent) / f32::from(DROP_OF_SCENT)).sqrt()).min(0.7),
                    )
                };
                size.cells().map(strongest).map(tint).collect()
            });
        }
        if board.overlays.contains(&TERRITORY) {
            let size = canvas.projection.map;
            let theme = canvas.theme;
            let version = Digest::of(&(board.world.resource::<Occupancy>().stamp(), theme));
            canvas.cell_image(board.id.with("territory"), version, || {
                let territory = Territory::of(board.world);
                let tint = |cell| {
                    territory
                        .owner(cell)
                        .map_or(Color32::TRANSPARENT, |(tag, _)| {
                            team_color(tag, theme).gamma_multiply(0.3)
                        })
                };
                size.cells().map(tint).collect()
            });
        }
    }

    fn annotate(&self, canvas: &mut Canvas, board: &Board) {
        for (colony, tag) in board.world.resource::<Colonies>().all.iter().zip(0..) {
            let (badge, tint) = team_badge(tag);
            canvas.sprite(
                badge,
                middle(colony.hill),
                canvas.points(10.0).max(0.8),
                tint,
            );
        }
        if board.overlays.contains(&EYES) {
            self.veil(canvas, board, board.selected.map_or(0, |ant| ant.tag));
        }
    }

    fn inspect(&self, canvas: &mut Canvas, board: &Board, ant: Entity) {
        let Some(Piece { cell, tag, .. }) = Piece::of(board.world, ant) else {
            return;
        };
        let range = board.world.resource::<Params>().number(&VIEW_RANGE) as i32;
        let theme = canvas.theme;
        canvas.flush();
        for (number, (seen, sight)) in cell
            .around(range)
            .zip(show_area(board.world, cell, tag, range))
            .enumerate()
        {
            let tint = match sight {
                Sight::Empty | Sight::Water => theme.panel(),
                Sight::Food => theme.tone(Tone::Warning),
                Sight::Home | Sight::Friend => theme.tone(Tone::Good),
                Sight::Hill | Sight::Foe => theme.tone(Tone::Bad),
            };
            canvas.fill(square(seen).shrink(0.04), tint.gamma_multiply(0.35));
            // With room to spare the number moves into the corner, off what it counts.
            let (shift, height) = if canvas.projection.scale > 32.0 {
                (-0.27, 0.28)
            } else {
                (0.0, 0.55)
            };
            canvas.label(
                middle(seen) + vec2(shift, shift),
                || number.to_string(),
                height,
                theme.text(),
            );
        }
        canvas.outline(square(cell).expand(range as f32), theme.accent());
    }
}

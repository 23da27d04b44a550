//! The ants' own overlays: territory, scent, and the world as one colony knows it.

use super::food::GOLD;
use super::island::{sand, sea};
use crate::digest::Digest;
use crate::document::viewing::Overlay;
use crate::sim::{Cell, Roster};
use crate::text::{Phrase, Text, text};
use crate::view::board::Board;
use crate::view::canvas::Canvas;
use crate::view::cell_image::Edges;
use crate::view::legend::Legend;
use crate::view::teams::team_color;
use crate::view::theme::{INK, Theme, rgb};
use crate::worlds::ants::rules::bots::ColonyMaps;
use crate::worlds::ants::rules::colony_map::{DROP_OF_SCENT, Known};
use crate::worlds::ants::rules::params::{
    BOTS, BotKind, EVAPORATION, FAR_FOOD, SPREAD, VIEW_RANGE, color,
};
use crate::worlds::ants::rules::roads::{RoadMemories, RoadMemory, Scent};
use crate::worlds::ants::rules::territory::Territory;
use egui::Color32;

pub(crate) static TERRITORY: Overlay = Overlay {
    name: "territory",
    label: Phrase("Territory", "Reviere"),
};

pub(super) static SCENT: Overlay = Overlay {
    name: "scent",
    label: Phrase("Scent", "Duft"),
};

pub(super) static EYES: Overlay = Overlay {
    name: "eyes",
    label: Phrase("A colony's eyes", "Sicht eines Volks"),
};

/// The strongest scent that can be told apart.
const FULL_SCENT: f32 = 3.0 * DROP_OF_SCENT as f32;

fn shows_scent(board: &Board) -> bool {
    board.overlays.contains(&SCENT)
        || [Some(&EVAPORATION), Some(&SPREAD)].contains(&board.explained)
}

fn shows_territory(board: &Board) -> bool {
    board.overlays.contains(&TERRITORY) || board.explained == Some(&FAR_FOOD)
}

fn scent_color(colony: u32, share: f32, theme: Theme) -> Color32 {
    team_color(colony, theme).gamma_multiply(0.75 * share.min(1.0).sqrt())
}

fn road_memories<'a>(board: &Board<'a>) -> impl Iterator<Item = &'a RoadMemory> {
    let memories = &board.world.resource::<RoadMemories>().0;
    memories.iter().filter(|memory| memory.is_in_use())
}

/// `share` is of the most that a cell holds.
fn road_scent_color(scent: Scent, share: f32, theme: Theme) -> Color32 {
    match scent {
        Scent::Home => theme
            .pick(0x7a6bff, 0x6f8cff)
            .gamma_multiply(0.34 * share.sqrt()),
        Scent::Food => theme
            .pick(0xff7a00, 0xffa21f)
            .gamma_multiply(0.8 * share.sqrt()),
    }
}

fn road_color(roads: &RoadMemory, cell: Cell, theme: Theme) -> Color32 {
    let [home, food] = [Scent::Home, Scent::Food].map(|scent| {
        road_scent_color(
            scent,
            f32::from(roads.scent(cell, scent)) / f32::from(u16::MAX),
            theme,
        )
    });
    home.blend(food)
}

fn territory_color(colony: u32, theme: Theme) -> Color32 {
    // Laid on thinly, blue would turn the sand grey.
    match theme {
        Theme::Light => team_color(colony, theme)
            .lerp_to_gamma(Color32::WHITE, 0.55)
            .gamma_multiply(0.62),
        Theme::Dark => team_color(colony, theme).gamma_multiply(0.3),
    }
}

/// What hides the unknown. Among a diorama's bright colours, black would look like a hole.
fn fog(canvas: &Canvas) -> Color32 {
    match canvas.is_diorama() {
        true => canvas.theme.pick(0xe4eaf2, 0x1c2238),
        false => INK,
    }
}

fn memory_color(known: Known, colony: u32, theme: Theme, fog: Color32) -> Color32 {
    match known {
        Known::Nothing => fog,
        Known::Water => sea(theme).lerp_to_gamma(INK, 0.35),
        Known::Ground => sand(theme).lerp_to_gamma(INK, 0.35),
        Known::Food => GOLD.lerp_to_gamma(INK, 0.2),
        Known::Home => team_color(colony, theme),
        Known::Hill => rgb(0x6b4526),
    }
}

fn watching_colony(board: &Board) -> u32 {
    board.selected.map_or(0, |ant| ant.tag)
}

pub(super) fn legends(canvas: &Canvas, board: &Board) -> Vec<Legend> {
    let theme = canvas.theme;
    let mut legends = Vec::new();
    if shows_territory(board) {
        let words = text!(
            "this colony gets there first",
            "dieses Volk ist zuerst dort"
        );
        legends.push(Legend::titled(TERRITORY.label).swatch(territory_color(0, theme), words));
    }
    let colonies = board.world.resource::<ColonyMaps>().0.len();
    let road_builders = match board.moment().tick {
        // Before the first round no bot has a memory.
        0 => BOTS[..colonies]
            .iter()
            .filter(|bot| board.params().choice::<BotKind>(bot) == BotKind::Roads)
            .count(),
        _ => road_memories(board).count(),
    };
    if shows_scent(board) && road_builders > 0 {
        let swatch = |scent| road_scent_color(scent, 1.0, theme);
        legends.push(
            Legend::titled(SCENT.label)
                .swatch(
                    swatch(Scent::Food),
                    text!("leads to food", "führt zur Nahrung"),
                )
                .swatch(swatch(Scent::Home), text!("leads home", "führt heim")),
        );
    }
    if shows_scent(board) && road_builders < colonies {
        let ends = [text!("faint", "schwach"), text!("strong", "stark")];
        legends.push(Legend::ramp(SCENT.label, ends, |share| {
            scent_color(0, share, theme)
        }));
    }
    if board.overlays.contains(&EYES) {
        let colony = watching_colony(board);
        let remembered = Text::from(color(colony)).join(" ", text!("remembers", "erinnert sich"));
        legends.push(
            Legend::titled(EYES.label)
                .swatch(
                    memory_color(Known::Ground, colony, theme, fog(canvas)),
                    remembered,
                )
                .swatch(
                    memory_color(Known::Nothing, colony, theme, fog(canvas)),
                    text!("never seen", "nie gesehen"),
                ),
        );
    }
    legends
}

pub(super) fn paint_below(canvas: &mut Canvas, board: &Board) {
    let size = canvas.projection.map;
    let theme = canvas.theme;
    if shows_territory(board) {
        let version = Digest::of(&(board.occupancy().stamp(), theme));
        canvas.cell_image(board.id.with("territory"), version, Edges::Smooth, || {
            let territory = Territory::of(board.world);
            let tint = |cell| match territory.owner(cell) {
                Some((colony, _)) => territory_color(colony, theme),
                None => Color32::TRANSPARENT,
            };
            size.cells().map(tint).collect()
        });
    }
    if shows_scent(board) {
        let colony_maps = &board.world.resource::<ColonyMaps>().0;
        let roads: Vec<_> = road_memories(board).collect();
        canvas.cell_image(
            board.id.with("scent"),
            board.version(canvas),
            Edges::Smooth,
            || {
                let tint = |cell| {
                    let scents = colony_maps.iter().map(|colony_map| colony_map.scent(cell));
                    let (scent, colony) = scents.zip(0..).max().unwrap_or_default();
                    let trail = scent_color(colony, f32::from(scent) / FULL_SCENT, theme);
                    roads.iter().fold(trail, |below, roads| {
                        below.blend(road_color(roads, cell, theme))
                    })
                };
                size.cells().map(tint).collect()
            },
        );
    }
}

/// Covers all that a colony's ants do not see now: with what it remembers there, or with darkness.
pub(super) fn paint_veil(canvas: &mut Canvas, board: &Board) {
    let world = board.world;
    let colony = watching_colony(board);
    let colony_map = world.resource::<ColonyMaps>().0.get(colony as usize);
    let Some(colony_map) = colony_map.filter(|_| board.overlays.contains(&EYES)) else {
        return;
    };
    let size = canvas.projection.map;
    let theme = canvas.theme;
    let fog = fog(canvas);
    let version = Digest::of(&(board.version(canvas), colony, fog));
    canvas.veil(board.id.with("veil"), version, || {
        let remembered = |cell| memory_color(colony_map.known(cell), colony, theme, fog);
        let mut colors: Vec<_> = size.cells().map(remembered).collect();
        let range = board.params().number(&VIEW_RANGE) as i32;
        let ants = world
            .resource::<Roster>()
            .tagged(colony)
            .filter_map(|ant| world.get::<Cell>(ant));
        for cell in ants
            .flat_map(|ant| ant.around(range))
            .filter(|cell| size.contains(*cell))
        {
            colors[size.index(cell)] = Color32::TRANSPARENT;
        }
        colors
    });
}

//! A state machine as a picture: its diagram, and the table of one state.

pub mod diagram;
pub mod pictures;
pub mod table;

use crate::sim::{Ending, Listing, Outcome, Tone};
use crate::text::Text;
use crate::view::prose::Prose;
use crate::view::theme::Theme;
use crate::view::{Style, code};
use crate::worlds::kara::rules::automaton::run::Spot;
use crate::worlds::kara::rules::automaton::{Automaton, file};
use crate::worlds::kara::rules::runner::Runner;
use bevy::prelude::World;
use diagram::Diagram;
use egui::cache::{ComputerMut, FrameCache};
use egui::{Color32, Painter, Rect, Vec2};
use std::sync::Arc;
use table::Table;

/// Where the machine is.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Lit {
    pub state: usize,
    pub spot: Option<Spot>,
    /// The run has ended in an error there.
    pub is_wrong: bool,
}

impl Lit {
    pub fn of(world: &World) -> Option<Self> {
        let run = Runner::shown(world)?.engine.automaton()?;
        Some(Self {
            state: run.lit_state(),
            spot: run.lit,
            is_wrong: world.resource::<Outcome>().ending() == Some(Ending::Error),
        })
    }

    fn fill(self, theme: Theme) -> Color32 {
        match self.is_wrong {
            true => theme.panel().lerp_to_gamma(theme.tone(Tone::Bad), 0.22),
            false => code::glow(theme),
        }
    }

    fn ink(self, theme: Theme) -> Color32 {
        match self.is_wrong {
            true => theme.tone(Tone::Bad),
            false => theme.pick(0xe08600, 0xf5b74a),
        }
    }
}

#[derive(Default)]
struct Reader;

type Parsed = Result<Arc<Automaton>, Text>;

impl ComputerMut<&str, Parsed> for Reader {
    fn compute(&mut self, xml: &str) -> Parsed {
        file::read(xml).map(Arc::new)
    }
}

/// A machine is read once, for as long as it stays on the screen.
pub(crate) fn parsed(context: &egui::Context, xml: &str) -> Parsed {
    context.memory_mut(|memory| {
        memory
            .caches
            .cache::<FrameCache<Parsed, Reader>>()
            .get(xml)
            .clone()
    })
}

/// For films and presentations: the diagram, and beside or below it the running state's table.
pub(super) fn paint(painter: &Painter, page: Rect, world: &World, listing: &Listing, style: Style) {
    let page = page.shrink(10.0);
    let automaton = match parsed(painter.ctx(), listing.source_in(style.language).text()) {
        Ok(automaton) => automaton,
        Err(problem) => {
            Prose::plain(
                problem.get(style.language),
                15.0,
                style.theme.tone(Tone::Bad),
            )
            .paint(painter, page);
            return;
        }
    };
    let lit = Lit::of(world);
    let (above, below) = if page.aspect_ratio() > 1.7 {
        page.split_left_right_at_fraction(0.48)
    } else {
        page.split_top_bottom_at_fraction(0.5)
    };
    let scale = (above.width() / 380.0)
        .min(above.height() / 210.0)
        .clamp(0.75, 1.25);
    let at = |share: f32| Diagram::fitted(painter, &automaton, above, share * scale);
    let diagram = [1.0, 0.9, 0.8]
        .map(at)
        .into_iter()
        .find(|diagram| !diagram.is_crowded());
    diagram
        .unwrap_or_else(|| at(0.7))
        .paint(painter, lit, None, style.theme);
    if let Some(lit) = lit.filter(|lit| !automaton.states[lit.state].is_final) {
        paint_table(painter, below, &automaton, lit, style);
    }
}

/// As large as every state's table fits, so that the size does not jump. One that is still too long is moved up to its lit row.
fn paint_table(painter: &Painter, room: Rect, automaton: &Automaton, lit: Lit, style: Style) {
    let at = |scale: f32, top: f32| {
        Table::for_reading(automaton, lit.state, room.translate(Vec2::Y * top), scale)
    };
    let fits = |scale: &f32| {
        let mut tables = (0..automaton.states.len())
            .map(|state| Table::for_reading(automaton, state, room, *scale));
        tables.all(|table| table.rect.height() <= room.height() && table.has_room_for_commands())
    };
    let scale = [1.25, 1.1, 1.0, 0.9].into_iter().find(fits).unwrap_or(0.8);
    let lit_bottom = lit.spot.map_or(room.top(), |spot| {
        at(scale, 0.0).rows[spot.row.row].whole.bottom()
    });
    let table = at(scale, (room.bottom() - lit_bottom).min(0.0));
    table.paint(&painter.with_clip_rect(room.expand(2.0)), Some(lit), style);
}

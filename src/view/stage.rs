//! What a playing document shows: its world, or two side by side, with legends, the cue's caption
//! and the verdict.

use super::animation::Animation;
use super::board::Board;
use super::board::Look;
use super::canvas::Canvas;
use super::diorama::relief::Bulk;
use super::frame_layout::{CAPTION_SIZE, CARD_ROUNDING, FrameLayout, WIDE_FROM};
use crate::document::viewing::ScoreCard;
use crate::document::viewing::ViewKind;

use super::projection::padded;
use super::projection::{Projection, fitting_scale};
use super::prose::Prose;
use super::{Style, compass, legend, podium};
use crate::document::cue::CueKind;
use crate::playback::camera::{Angles, CameraRig};
use crate::playback::run_view::RunViewItem;
use crate::playback::timetable::REST_SECONDS;
use crate::sim::{Figure, Identity, Occupancy, Simulation, Size, Verdict, verdict, world_type};
use crate::text::Text;
use bevy::prelude::World;
use egui::{Align2, Color32, Painter, Rect, Stroke, StrokeKind, Vec2, vec2};

/// For a line of legends.
const LEGEND_BAND: f32 = 30.0;
/// Above each side of a comparison.
pub(crate) const HEADING_BAND: f32 = 32.0;

/// Whether the picture tells in words what happens.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Words {
    All,
    /// No verdict.
    Cued,
    None,
}

/// How the cues look that add to the picture.
pub(crate) trait CueLook: Sync {
    /// The grid shows what this actor has in mind, as for one that is selected.
    fn explained_actor(&self, run: &RunViewItem) -> Option<Identity>;

    /// Above the world, and below its legends and caption.
    fn paint_on_map(&self, painter: &Painter, side: &Side, stage: &Stage);

    /// Above all else.
    fn paint_over_frame(&self, painter: &Painter, frame: Rect, stage: &Stage);
}

/// All that a stage is drawn with.
#[derive(Clone, Copy)]
pub(crate) struct StageLook {
    pub world: &'static dyn Look,
    pub cues: &'static dyn CueLook,
}

/// One of the maps on a stage.
pub(crate) struct Side<'a> {
    pub board: &'a Board<'a>,
    pub projection: &'a Projection,
    /// And not that of a comparison.
    pub is_main: bool,
}

pub(crate) struct Stage<'a, 'w, 's> {
    pub run: &'a RunViewItem<'w, 's>,
    pub look: StageLook,
    pub style: Style,
    pub words: Words,
}

impl Stage<'_, '_, '_> {
    pub(super) fn map(&self) -> Size {
        self.run.world().resource::<Occupancy>().size()
    }

    /// `None` where the maps are flat: by choice, for want of a driver, or for their size.
    pub fn bulk(&self, map: Size) -> Option<Bulk> {
        self.look.world.bulk(map).filter(|_| self.shows_diorama())
    }

    fn shows_diorama(&self) -> bool {
        self.style.allows_diorama && self.run.annotations.view == ViewKind::Diorama
    }

    /// What a whole map takes on the screen, in cells.
    fn extent(&self) -> Vec2 {
        let flat = padded(self.map());
        let Some(bulk) = self.bulk(self.map()) else {
            return flat;
        };
        let Angles { turn, tilt } = Angles::THREE_QUARTERS;
        let (sine, cosine) = turn.abs().to_radians().sin_cos();
        let turned = flat * cosine + flat.yx() * sine;
        vec2(turned.x, turned.y * tilt.to_radians().cos() + bulk.depth)
    }

    pub fn has_captions(&self) -> bool {
        let mut cues = self.run.presentation.cues.iter();
        self.words != Words::None && cues.any(|cue| matches!(cue.kind, CueKind::Caption(_)))
    }

    /// The heights that are kept free above and below all maps. They depend on nothing that changes
    /// while the run plays, or the map would jump.
    fn bands(&self, caption_size: f32) -> [f32; 2] {
        let lines = if caption_size > CAPTION_SIZE {
            2.0
        } else {
            1.0
        };
        match self.words {
            _ if self.has_captions() => [LEGEND_BAND, lines * 1.37 * caption_size + 16.0],
            // A diorama leaves its corners free for them.
            Words::All if self.bulk(self.map()).is_some() => [0.0, 0.0],
            // Legends and verdict share one.
            Words::All => [0.0, LEGEND_BAND + 6.0],
            Words::Cued | Words::None => [0.0, 0.0],
        }
    }

    fn heading_band(&self) -> f32 {
        match self.run.is_comparing() && self.words != Words::None {
            true => HEADING_BAND,
            false => 0.0,
        }
    }

    /// How many maps lie across and down in this room: whichever shows them larger.
    fn arrangement(&self, room: Vec2) -> Vec2 {
        let beside = vec2(2.0, 1.0);
        let above = vec2(1.0, 2.0);
        match self.run.is_comparing() {
            false => Vec2::splat(1.0),
            true if self.scale_with(room, beside) >= self.scale_with(room, above) => beside,
            true => above,
        }
    }

    fn scale_with(&self, room: Vec2, arrangement: Vec2) -> f32 {
        fitting_scale(
            room / arrangement - Vec2::Y * self.heading_band(),
            self.extent(),
        )
    }

    /// The points a cell with which the stage fits into `room`, and how much of that it takes.
    pub(super) fn fit(&self, room: Vec2, caption_size: f32) -> (f32, Vec2) {
        let bands = Vec2::Y * self.bands(caption_size).iter().sum::<f32>();
        let arrangement = self.arrangement(room - bands);
        let scale = self.scale_with(room - bands, arrangement);
        let map = self.extent() * scale;
        let side = map + Vec2::splat(0.04 * map.min_elem()) + Vec2::Y * self.heading_band();
        (scale, (side * arrangement + bands).min(room))
    }

    /// Fills `viewport`, with all that matters in the layout's room for it. Returns the projection
    /// of each side; the first is that of the main run.
    pub fn paint(
        &self,
        painter: &Painter,
        viewport: Rect,
        layout: &FrameLayout,
    ) -> Vec<Projection> {
        let room = layout.stage;
        let caption_size = layout.caption_size;
        let covered = layout.card.map(|card| card.shrink(CARD_ROUNDING / 2.0));
        let painter = &painter.with_clip_rect(viewport);
        let [above, below] = self.bands(caption_size);
        let mut maps = room
            .with_min_y(room.top() + above)
            .with_max_y(room.bottom() - below);
        maps.max = maps.max.max(maps.min);
        let arrangement = self.arrangement(maps.size());
        let halves = |rect: Rect| -> [Rect; 2] {
            match arrangement {
                Vec2 { x: 2.0, .. } => rect.split_left_right_at_x(maps.center().x).into(),
                Vec2 { y: 2.0, .. } => rect.split_top_bottom_at_y(maps.center().y).into(),
                _ => [rect; 2],
            }
        };

        let mut projections = Vec::new();
        let mut legends = Vec::new();
        for (number, simulation) in self.run.sides().enumerate() {
            let half = halves(maps)[number];
            let half = half.with_min_y((half.top() + self.heading_band()).min(half.bottom()));
            let size = simulation.world().resource::<Occupancy>().size();
            let (viewport, camera) = (halves(viewport)[number], self.run.camera);
            let projection = match self.bulk(size) {
                Some(bulk) => Projection::of_diorama(viewport, half, size, camera, bulk),
                None => Projection::new(viewport, half, size, camera),
            };
            let board = self.board(simulation, number);
            let mut canvas = Canvas::new(painter, projection, self.style.theme, covered);
            board.paint(&mut canvas);
            if self.words != Words::None {
                let side = Side {
                    board: &board,
                    projection: &projection,
                    is_main: number == 0,
                };
                self.look.cues.paint_on_map(painter, &side, self);
            }
            if number == 0 && self.words != Words::None && !self.run.shows_card() {
                legends = board.legends(&canvas);
                if let Some(lens) = &projection.lens {
                    compass::paint(painter, half, lens, self.style.theme);
                }
            }
            if number > 0 && projection.lens.is_some() {
                // Two dioramas would run into each other.
                let across = if arrangement.x > 1.0 {
                    viewport.left_bottom()
                } else {
                    viewport.right_top()
                };
                painter.line_segment([viewport.min, across], (3.0, self.style.theme.panel()));
            }
            projections.push(projection);
        }

        let ground = self.look.world.ground_color(self.style.theme);
        let corner = if self.has_captions() {
            Align2::LEFT_TOP
        } else {
            Align2::LEFT_BOTTOM
        };
        let mut legends_room = room.shrink(8.0);
        if corner == Align2::LEFT_TOP
            && room.width() >= WIDE_FROM
            && self.run.annotations.scores == ScoreCard::Small
        {
            // The line of scores stands in the middle.
            legends_room.set_width(0.3 * room.width());
        }
        let legends = legend::paint(painter, legends_room, corner, &legends, ground, self.style);
        let lowest = projections[projections.len() - 1];
        let floor = self.paint_caption(painter, room, below_map(&lowest, below), caption_size);
        for (simulation, projection) in self.run.sides().zip(&projections) {
            self.paint_heading(painter, simulation.world(), projection);
            let has_neighbour_below = projection.room.bottom() < lowest.room.top();
            let bottom = match has_neighbour_below {
                true => projection.room.bottom(),
                false => floor,
            };
            let mut free = projection
                .room
                .with_max_y(below_map(projection, below).min(bottom));
            if legends.intersects(free.with_min_y(free.bottom() - LEGEND_BAND)) {
                match free.right() - legends.right() >= 0.55 * free.width() {
                    true => free.min.x = legends.right(),
                    false => free.max.y = legends.top(),
                }
            }
            self.paint_podium(painter, simulation.world(), free);
            self.paint_verdict(painter, simulation.world(), free, caption_size);
        }
        projections
    }

    /// The whole maps side by side, and nothing beyond their edges.
    pub fn paint_cropped(&self, painter: &Painter, frame: Rect) -> Vec<Projection> {
        let width = frame.width() / self.run.sides().count() as f32;
        let mut projections = Vec::new();
        for (number, simulation) in self.run.sides().enumerate() {
            let room = frame
                .with_max_x(frame.left() + width)
                .translate(Vec2::X * width * number as f32);
            let size = simulation.world().resource::<Occupancy>().size();
            let mut projection = Projection::new(room, room, size, &CameraRig::default());
            projection.viewport = projection.rect(projection.bounds());
            self.board(simulation, number).paint(&mut Canvas::new(
                painter,
                projection,
                self.style.theme,
                None,
            ));
            painter.rect_stroke(
                projection.viewport,
                0.0,
                (1.0, self.style.theme.weak_text()),
                StrokeKind::Outside,
            );
            projections.push(projection);
        }
        projections
    }

    fn board<'a>(&'a self, simulation: &'a Simulation, number: usize) -> Board<'a> {
        let world = simulation.world();
        let playback = self.run.playback;
        let speed = if playback.is_playing || playback.is_frozen() {
            playback.speed.get()
        } else {
            0.0
        };
        Board {
            world,
            look: self.look.world,
            animation: Animation {
                world,
                moment: playback.moment(world),
                effects: self.style.effects,
                speed: speed as f32,
            },
            overlays: &self.run.annotations.overlays,
            selected: self.run.annotations.selected.or_else(|| {
                self.look
                    .cues
                    .explained_actor(self.run)
                    .filter(|_| self.words != Words::None)
            }),
            followed: self.run.camera.followed(),
            explained: self.run.annotations.explained,
            id: egui::Id::new(("board", simulation.world_type().name, number)),
            revision: simulation.version(),
        }
    }

    /// Returns the height down to which the room is still free.
    pub fn paint_caption(&self, painter: &Painter, room: Rect, bottom: f32, size: f32) -> f32 {
        let caption = self.run.caption();
        let Some(caption) = caption.filter(|_| self.words != Words::None) else {
            return room.bottom();
        };
        let theme = self.style.theme;
        let words = Prose::plain(caption.get(self.style.language), size, theme.panel());
        let room = room.with_max_y(bottom.min(room.bottom()));
        banner(
            painter,
            room,
            Align2::CENTER_BOTTOM,
            words,
            theme.text(),
            Stroke::NONE,
        )
        .top()
    }

    fn shown_verdict<'a>(&self, side: &'a World) -> Option<&'a Verdict> {
        let has_arrived = self.run.playback.moment(side).since >= 0.0;
        verdict(side).filter(|_| self.words == Words::All && has_arrived && !self.tells_on())
    }

    /// At the end of a game between players with names, unless the user is looking into it.
    fn paint_podium(&self, painter: &Painter, side: &World, room: Rect) {
        if self.shown_verdict(side).is_none() || self.run.annotations.selected.is_some() {
            return;
        }
        let report = world_type(side).report;
        let ranking = report.ranking(side);
        // A win for want of a rival earns none.
        if ranking.len() < 2 + report.warnings(side).len()
            || !ranking.iter().any(|figure| figure.is_named)
        {
            return;
        }
        let Style {
            theme, language, ..
        } = self.style;
        let place = |figure: &Figure| podium::Place {
            name: figure.name().get(language).into(),
            remark: figure.value.words().get(language).into(),
            team: figure.tag,
            shares_first: figure.tag.is_some_and(|tag| report.is_leading(side, tag)),
        };
        let places: Vec<_> = ranking.iter().map(place).collect();
        let steps = Rect::from_center_size(
            room.center(),
            podium::PROPORTIONS * (0.72 * room.size().min_elem()),
        );
        let plate = steps
            .expand2(vec2(0.05, 0.0) * steps.width())
            .with_min_y(steps.top() - 6.0);
        painter.rect(
            plate,
            CARD_ROUNDING,
            theme.panel().gamma_multiply(0.96),
            (1.0, theme.line()),
            StrokeKind::Outside,
        );
        podium::paint(painter, steps, &places, theme);
    }

    fn paint_verdict(&self, painter: &Painter, side: &World, room: Rect, caption_size: f32) {
        let Some(verdict) = self.shown_verdict(side) else {
            return;
        };
        let theme = self.style.theme;
        let tone = theme.tone(verdict.ending.tone());
        let words = Prose::bold(
            verdict.words.get(self.style.language),
            0.84 * caption_size,
            tone,
        );
        banner(
            painter,
            room,
            Align2::CENTER_BOTTOM,
            words,
            theme.panel(),
            Stroke::new(2.0, tone),
        );
    }

    /// Whether the film has shown the end of its run, and has gone on to say something else.
    fn tells_on(&self) -> bool {
        let table = &self.run.playback.timetable;
        let Some(end) = table.end.map(|end| table.arrival(end.tick())) else {
            return false;
        };
        let now = self.run.playback.time();
        let mut cues = self.run.presentation.cues.iter().zip(&table.timings);
        now >= end + REST_SECONDS
            && cues.any(|(cue, timing)| {
                cue.kind.is_drawn() && (end..=now).contains(&timing.span.start)
            })
    }

    fn paint_heading(&self, painter: &Painter, side: &World, projection: &Projection) {
        if self.heading_band() == 0.0 {
            return;
        }
        let theme = self.style.theme;
        let map = projection.footprint();
        let bottom = map.top().max(projection.room.top()) + 2.0;
        let band = Rect::from_x_y_ranges(
            projection.room.x_range(),
            bottom - HEADING_BAND - 8.0..=bottom,
        );
        let heading = self.heading(side);
        let words = Prose::bold(heading.get(self.style.language), 15.0, theme.text());
        banner(
            painter,
            band,
            Align2::CENTER_CENTER,
            words,
            theme.panel(),
            Stroke::NONE,
        );
    }

    /// What sets one side of a comparison apart, and its first figure.
    fn heading(&self, side: &World) -> Text {
        let settings = self.run.presentation.compared_settings(side.resource());
        let figures = world_type(side).report.figures(side).into_iter().take(1);
        settings
            .chain(figures.map(|figure| figure.label.join(": ", figure.value.words())))
            .reduce(|all, next| all.join("  ·  ", next))
            .unwrap_or_default()
    }
}

/// In cells, of so many maps side by side.
pub(crate) fn worksheet_extent(map: Size, count: usize) -> Vec2 {
    (padded(map) + Vec2::splat(0.03 * padded(map).min_elem())) * vec2(count as f32, 1.0)
}

/// Where a band of this height ends that lies just below the map.
fn below_map(projection: &Projection, band: f32) -> f32 {
    let map = projection.footprint();
    (map.bottom() + 8.0).min(projection.room.bottom()) + band
}

/// Centred words on a rounded plate, which it returns.
fn banner(
    painter: &Painter,
    room: Rect,
    align: Align2,
    words: Prose,
    fill: Color32,
    stroke: Stroke,
) -> Rect {
    const PADDING: Vec2 = vec2(14.0, 4.0);
    let room = room.shrink2(vec2((0.02 * room.width()).min(8.0), 5.0));
    let words = words.aligned(Align2::CENTER_CENTER);
    let limit = vec2(room.width(), (room.height() / 3.0).max(35.0));
    let galley = words.fitted(painter, limit - 2.0 * PADDING);
    let plate = align.align_size_within_rect(galley.size() + 2.0 * PADDING, room);
    painter.rect(plate, 9.0, fill, stroke, StrokeKind::Inside);
    painter.galley(plate.center_top() + Vec2::Y * PADDING.y, galley, fill);
    plate
}

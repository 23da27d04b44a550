//! Divides a frame between the world and its card.

use super::frame_layout::FrameLayout;
use super::frame_layout::{CAPTION_SIZE, MARGIN};
use super::projection::lies_sideways;
use super::scores::Scores;
use super::stage::Stage;
use crate::document::viewing::ScoreCard;
use bevy::prelude::{Curve, EaseFunction};
use egui::Rect;
use egui::Vec2;
use egui::vec2;

impl FrameLayout {
    /// In the window, where the user's own zoom leaves the card in place.
    pub fn new(frame: Rect, stage: &Stage) -> Self {
        let is_cued = stage.run.camera.is_cued() && stage.run.presentation.is_scripted();
        Self::with_scores(frame, stage, is_cued)
    }

    pub fn of_film(frame: Rect, stage: &Stage) -> Self {
        Self::with_scores(frame, stage, true)
    }

    fn with_scores(frame: Rect, stage: &Stage, steps_aside: bool) -> Self {
        let closeness = match steps_aside && stage.bulk(stage.map()).is_some() {
            true => EaseFunction::SmoothStep
                .sample_clamped((stage.run.camera.zoom() - CLOSE_ZOOM) / CLOSE_ZOOM_SPAN),
            false => 0.0,
        };
        // Of the card, and of the line.
        let shares = |scores| match scores {
            ScoreCard::Auto => vec2(1.0 - closeness, closeness),
            ScoreCard::Shown => Vec2::X,
            ScoreCard::Small => Vec2::Y,
            ScoreCard::Hidden => Vec2::ZERO,
        };
        let annotations = stage.run.annotations;
        let mut shown = shares(annotations.scores);
        if let Some((former, left)) = annotations.former_scores() {
            shown += (shares(former) - shown) * left;
        }
        let layout = match shown.x {
            0.0 => Self::bare(frame),
            share => Self::with_card(frame, stage).withdrawn(frame, 1.0 - share),
        };
        Self {
            score_line: shown.y,
            ..layout
        }
    }

    /// The cards slide out over the nearest edge by this share, and the world takes their room.
    fn withdrawn(self, frame: Rect, share: f32) -> Self {
        let way_out = |card: Rect| match self.stage.right() < frame.right() {
            true => Vec2::X * (frame.right() - card.left() + 2.0),
            false => Vec2::Y * (frame.bottom() - card.top() + 2.0),
        };
        Self {
            stage: self.stage.lerp_towards(&frame, share),
            card: self.card.map(|card| card.translate(way_out(card) * share)),
            headline: self
                .headline
                .map(|card| card.translate(Vec2::Y * (frame.top() - card.bottom() - 2.0) * share)),
            ..self
        }
    }

    fn with_card(frame: Rect, stage: &Stage) -> Self {
        let bare = Self::bare(frame);
        if frame.width() < SMALLEST.x || frame.height() < SMALLEST.y {
            return bare;
        }
        if bare.caption_size > CAPTION_SIZE {
            return bare.upright(frame, stage);
        }
        let least_width = (0.26 * frame.width()).clamp(230.0, 340.0);
        let least_height = least_card_height(frame, stage);
        let (beside, taken_beside) = stage.fit(frame.size() - Vec2::X * least_width, CAPTION_SIZE);
        let (below, taken_below) = stage.fit(frame.size() - Vec2::Y * least_height, CAPTION_SIZE);
        let is_square = 3 * stage.map().width < 4 * stage.map().height && !stage.run.is_comparing();
        let worth = if is_square && frame.aspect_ratio() > 1.2 {
            WORTH_A_COLUMN
        } else {
            1.02
        };
        let is_low = frame.height() < LOWEST_WITH_CARD_BELOW;
        if is_low && beside < WORTH_A_COLUMN * stage.fit(frame.size(), CAPTION_SIZE).0 {
            return bare;
        }
        // What the map leaves over goes to the card.
        let (stage, card) = if is_low || beside >= worth * below {
            let width = (frame.width() - taken_beside.x - MARGIN).clamp(least_width, 520.0);
            let (room, card) = frame.split_left_right_at_x(frame.right() - width.round());
            let card = card.shrink(MARGIN).with_min_x(card.left());
            // A chart that is higher than wide would only look steep.
            let wanted = 110.0 + Scores::of(stage.run).wanted_height() + 0.9 * card.width();
            let spare = (card.height() - wanted).max(0.0);
            (room, card.shrink2(Vec2::Y * (spare / 2.0).round()))
        } else {
            let most = least_height.max(0.36 * frame.height());
            let height = (frame.height() - taken_below.y).clamp(least_height, most);
            let (stage, card) = frame.split_top_bottom_at_y(frame.bottom() - height.round());
            (stage, card.shrink(MARGIN).with_min_y(card.top()))
        };
        Self {
            stage,
            card: Some(card),
            ..bare
        }
    }

    /// A headline, the world as large as it can be, and the card in what is left.
    fn upright(self, frame: Rect, stage: &Stage) -> Self {
        let (headline, rest) = frame.split_top_bottom_at_y(frame.top() + 0.17 * frame.width());
        let least_height = least_card_height(frame, stage);
        let (_, taken) = stage.fit(rest.size() - Vec2::Y * least_height, self.caption_size);
        let most = least_height.max(0.7 * frame.width());
        let is_turned = stage.bulk(stage.map()).is_some()
            && !stage.run.is_comparing()
            && lies_sideways(frame, stage.map());
        let spare = if is_turned {
            0.0
        } else {
            rest.height() - taken.y
        };
        let height = spare.clamp(least_height, most);
        let (stage, card) = rest.split_top_bottom_at_y(rest.bottom() - height.round());
        Self {
            stage,
            card: Some(card.shrink(MARGIN).with_min_y(card.top())),
            headline: Some(headline.shrink(MARGIN)),
            ..self
        }
    }
}

/// From this zoom on the card gives way, and it is gone after so much more.
const CLOSE_ZOOM: f32 = 1.2;
const CLOSE_ZOOM_SPAN: f32 = 0.4;
/// A frame with less room than this either way has no card.
const SMALLEST: Vec2 = vec2(300.0, 240.0);
/// In a lower one a card below would leave too little of the map.
const LOWEST_WITH_CARD_BELOW: f32 = 330.0;
/// In a wide frame the card goes beside a square map, unless that shrinks the map to less than this
/// share.
const WORTH_A_COLUMN: f32 = 0.9;

/// Enough for the title, and for every team's badge and score.
fn least_card_height(frame: Rect, stage: &Stage) -> f32 {
    let run = stage.run;
    let teams = run.world_type().report.ranking(run.world()).len() as f32;
    let across = (0.5 * frame.width() / 64.0).floor().max(4.0);
    (76.0 + 21.0 * (teams / across).ceil().max(2.0)).max(0.2 * frame.size().min_elem())
}

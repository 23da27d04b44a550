//! Divides a frame between the world and the card with its figures, by the shapes of both.

use egui::Rect;

/// The size of the letters in a caption, unless the frame is upright.
pub(super) const CAPTION_SIZE: f32 = 19.0;
pub(super) const CARD_ROUNDING: f32 = 12.0;
/// Between a card and the edge of the frame.
pub(crate) const MARGIN: f32 = 12.0;

pub(crate) struct FrameLayout {
    /// For the maps, their legends and captions.
    pub stage: Rect,
    /// For figures and chart.
    pub card: Option<Rect>,
    /// Where the title has a card of its own.
    pub headline: Option<Rect>,
    /// From 0 to 1, of the line that has the scores in place of the card.
    pub score_line: f32,
    pub caption_size: f32,
}

impl FrameLayout {
    /// The world alone.
    pub fn bare(frame: Rect) -> Self {
        let is_upright = frame.aspect_ratio() < UPRIGHT && frame.width() >= 500.0;
        Self {
            stage: frame,
            card: None,
            headline: None,
            score_line: 0.0,
            caption_size: if is_upright { 30.0 } else { CAPTION_SIZE },
        }
    }
}

/// A frame that is narrower than this for its height is upright.
pub(super) const UPRIGHT: f32 = 0.75;
/// From this width on, the line of scores fits between the corners.
pub(super) const WIDE_FROM: f32 = 800.0;

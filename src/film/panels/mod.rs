//! Films in the window: the strip, the dialog, live recording and stills.

pub mod clips;
pub mod dialog;
mod directing;
mod director_row;
pub mod filming;
pub mod frame_preview;
mod order;
pub mod sounds;
mod speaking;
mod stills;
pub mod strip;
mod takes;
mod talks;
pub mod top_bar;
mod transport;
mod voice;
mod weight;

use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        top_bar::plugin,
        transport::plugin,
        dialog::plugin,
        filming::plugin,
        strip::plugin,
        frame_preview::plugin,
        sounds::plugin,
        takes::plugin,
        stills::plugin,
        directing::plugin,
        talks::plugin,
        voice::plugin,
        weight::plugin,
    ));
}

//! Films in the window: the strip, the dialog, live recording and stills.

pub mod clips;
pub mod dialog;
pub mod filming;
pub mod frame_preview;
pub mod sounds;
mod stills;
pub mod strip;
mod takes;
pub mod top_bar;
mod transport;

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
    ));
}

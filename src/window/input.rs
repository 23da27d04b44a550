//! Mends what `bevy_egui` makes of the modifier keys.

use bevy::prelude::*;
use bevy_egui::{EguiInput, EguiPreUpdateSet};

pub(super) fn plugin(app: &mut App) {
    let mend = (keep_brief_modifiers, drop_unchanged_modifiers);
    app.add_systems(
        PreUpdate,
        mend.after(EguiPreUpdateSet::ProcessInput)
            .before(EguiPreUpdateSet::BeginPass),
    );
}

/// `bevy_egui` reads the modifiers once a frame, so on a slow machine a quick Ctrl+R would arrive
/// as R.
fn keep_brief_modifiers(keys: Res<ButtonInput<KeyCode>>, mut inputs: Query<&mut EguiInput>) {
    use KeyCode::*;
    let command = keys.any_just_released(if cfg!(target_os = "macos") {
        [SuperLeft, SuperRight]
    } else {
        [ControlLeft, ControlRight]
    });
    let shift = keys.any_just_released([ShiftLeft, ShiftRight]);
    for event in inputs
        .iter_mut()
        .flat_map(|input| &mut input.into_inner().events)
    {
        if let egui::Event::Key { modifiers, .. } = event {
            modifiers.command = modifiers.command || command;
            modifiers.shift = modifiers.shift || shift;
        }
    }
}

/// `bevy_egui` reports the modifiers in every frame, and egui takes any event as a reason to draw
/// another.
pub(super) fn drop_unchanged_modifiers(
    mut inputs: Query<&mut EguiInput>,
    mut known: Local<egui::Modifiers>,
) {
    for mut input in &mut inputs {
        input.events.retain(|event| !matches!(event, egui::Event::ModifiersChanged(now) if std::mem::replace(&mut *known, *now) == *now));
    }
}

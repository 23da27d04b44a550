//! Hands the keyboard to egui.
//!
//! `bevy_egui` reads the modifiers once a frame, so on a slow machine a quick Ctrl+V would type a
//! "v". Here each key gets those that were held when it was pressed.

use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::prelude::*;
use bevy_egui::helpers::{bevy_to_egui_key, bevy_to_egui_physical_key};
use bevy_egui::input::{EguiInputEvent, ModifierKeysState};
use bevy_egui::{
    EguiClipboard, EguiGlobalSettings, EguiInput, EguiInputSet, EguiPreUpdateSet,
    PrimaryEguiContext,
};
use egui::Event;

pub(super) fn plugin(app: &mut App) {
    let mut settings = app.world_mut().resource_mut::<EguiGlobalSettings>();
    settings
        .input_system_settings
        .run_write_keyboard_input_messages_system = false;
    app.add_systems(
        PreUpdate,
        (
            hand_on_keys.in_set(EguiInputSet::ReadBevyMessages),
            (drop_unchanged_modifiers, tell_time)
                .after(EguiPreUpdateSet::ProcessInput)
                .before(EguiPreUpdateSet::BeginPass),
        ),
    );
}

/// Bevy's clock is a frame behind, which after a sleep is seconds. A click would then seem to have
/// been held for too long to be one.
fn tell_time(time: Res<Time<Real>>, mut input: Single<&mut EguiInput, With<PrimaryEguiContext>>) {
    input.time = Some(time.startup().elapsed().as_secs_f64());
}

fn hand_on_keys(
    mut keys: MessageReader<KeyboardInput>,
    context: Single<Entity, With<PrimaryEguiContext>>,
    held_at_end: Res<ModifierKeysState>,
    mut held: Local<ModifierKeysState>,
    mut clipboard: ResMut<EguiClipboard>,
    mut events: MessageWriter<EguiInputEvent>,
) {
    for key in keys.read() {
        for event in events_of(key, &mut held, || clipboard.get_text()) {
            events.write(EguiInputEvent {
                context: *context,
                event,
            });
        }
    }
    // That also knows of keys that were let go in another window.
    *held = *held_at_end;
}

fn events_of(
    input: &KeyboardInput,
    held: &mut ModifierKeysState,
    clipboard: impl FnOnce() -> Option<String>,
) -> Vec<Event> {
    let pressed = input.state.is_pressed();
    let mut events = Vec::new();
    match &input.logical_key {
        Key::Shift => held.shift = pressed,
        Key::Control => held.ctrl = pressed,
        Key::Alt => held.alt = pressed,
        Key::Super | Key::Meta => held.win = pressed,
        _ if !pressed || !held.text_input_is_allowed() => {}
        Key::Character(text) if !text.contains(char::is_control) => {
            events.push(Event::Text(text.to_string()))
        }
        Key::Space => events.push(Event::Text(" ".into())),
        _ => {}
    }
    let modifiers = held.to_egui_modifiers();
    let physical_key = bevy_to_egui_physical_key(&input.key_code);
    // The physical key serves layouts without Latin letters.
    let Some(key) = bevy_to_egui_key(&input.logical_key).or(physical_key) else {
        return events;
    };
    events.push(Event::Key {
        key,
        physical_key,
        pressed,
        repeat: false,
        modifiers,
    });
    events.extend(match key {
        _ if !pressed || !modifiers.command => None,
        egui::Key::C => Some(Event::Copy),
        egui::Key::X => Some(Event::Cut),
        egui::Key::V => clipboard().map(Event::Paste),
        _ => None,
    });
    events
}

/// `bevy_egui` reports the modifiers in every frame, and egui takes any event as a reason to draw
/// another.
pub(super) fn drop_unchanged_modifiers(
    mut inputs: Query<&mut EguiInput>,
    mut known: Local<egui::Modifiers>,
) {
    for mut input in &mut inputs {
        input.events.retain(|event| match event {
            Event::ModifiersChanged(now) => std::mem::replace(&mut *known, *now) != *now,
            _ => true,
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use bevy::input::ButtonState::{self, Pressed, Released};

    #[test]
    fn a_key_has_the_modifiers_of_its_own_moment() {
        let command = if cfg!(target_os = "macos") {
            Key::Super
        } else {
            Key::Control
        };
        let letter = Key::Character("v".into());
        let strokes: [(&Key, ButtonState); 5] = [
            (&command, Pressed),
            (&letter, Pressed),
            (&letter, Released),
            (&command, Released),
            (&letter, Pressed),
        ];
        let mut held = ModifierKeysState::default();
        let mut typed = Vec::new();
        for (key, state) in strokes {
            let input = KeyboardInput {
                key_code: KeyCode::F35,
                logical_key: key.clone(),
                state,
                text: None,
                repeat: false,
                window: Entity::PLACEHOLDER,
            };
            typed.extend(events_of(&input, &mut held, || Some("copied".into())));
        }
        typed.retain(|event| !matches!(event, Event::Key { .. }));
        assert_eq!(
            typed,
            [Event::Paste("copied".into()), Event::Text("v".into())]
        );
    }
}

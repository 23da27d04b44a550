//! The Bevy app round the panels. The simulation on screen lives in its `World` and is ticked from `FixedUpdate`.

mod blending;
mod preflight;

use crate::files::Failure;
use crate::record::Textures;
use crate::scene::Document;
use crate::sim::Patience;
use crate::text::{Language, text};
use crate::ui::{self, Desk, settings::Home};
use crate::view::art::Sprite;
use bevy::ecs::schedule::SingleThreadedExecutor;
use bevy::ecs::system::NonSendMarker;
use bevy::log::{Level, LogPlugin};
use bevy::prelude::*;
use bevy::window::{
    Monitor, PrimaryMonitor, PrimaryWindow, RequestRedraw, WindowCreated, WindowMode, WindowResizeConstraints,
};
use bevy::winit::{UpdateMode, WINIT_WINDOWS, WinitSettings};
use bevy_egui::{
    EguiContext, EguiInput, EguiPlugin, EguiPostUpdateSet, EguiPreUpdateSet, EguiPrimaryContextPass, EguiRenderOutput,
    PrimaryEguiContext,
};
use std::path::Path;
use std::time::Duration;

/// Fine enough that gliding looks even on any screen.
const FIXED_STEPS_A_SECOND: f64 = 240.0;
/// The part of a frame that ticks may take. The rest is for drawing and input.
const TICK_BUDGET: Duration = Duration::from_millis(12);
/// How often an idle window wakes, for backups and notices that expire.
const IDLE_WAKE: Duration = Duration::from_secs(1);

/// Runs until the window is closed. `source` is `None` for the gallery.
pub(crate) fn open(document: Document, source: Option<&Path>, program: Option<&Path>) -> Result<(), Failure> {
    preflight::check()?;
    let mut app = App::new();
    let mut desk = Desk::new(app.world_mut(), document, Home::of_user(), Language::of_system())?;
    desk.in_gallery = source.is_none();
    source.into_iter().filter(|source| source.is_file()).for_each(|file| desk.settings.remember(file));
    let is_program = |file: &&Path| crate::files::extension(file) == "java";
    program.or(source).filter(is_program).into_iter().for_each(|file| desk.watch_program(file.into()));
    let window = Window {
        title: "Gridarium".into(),
        name: Some("gridarium".into()),
        resolution: (1280, 720).into(),
        resize_constraints: WindowResizeConstraints { min_width: 320.0, min_height: 240.0, ..default() },
        ..default()
    };
    let log = LogPlugin {
        level: Level::WARN,
        filter: "wgpu=error,naga=error,bevy_render=error,winit=error".into(),
        ..default()
    };
    let idle = UpdateMode::reactive_low_power(IDLE_WAKE);
    app.add_plugins(DefaultPlugins.set(WindowPlugin { primary_window: Some(window), ..default() }).set(log))
        .add_plugins((EguiPlugin { bindless_mode_array_size: None }, blending::plugin))
        .insert_resource(desk)
        .insert_resource(Time::<Fixed>::from_hz(FIXED_STEPS_A_SECOND))
        .insert_resource(WinitSettings { focused_mode: idle, unfocused_mode: idle })
        .insert_resource(Deadline(Patience::Endless))
        .add_systems(First, |mut deadline: ResMut<Deadline>| deadline.0 = Patience::lasting(TICK_BUDGET))
        .add_systems(FixedUpdate, advance)
        .add_systems(Update, (set_icon, fit_small_screen, open_dropped_files, follow_presentation_mode))
        .add_systems(
            PreUpdate,
            (keep_brief_modifiers, drop_unchanged_modifiers)
                .after(EguiPreUpdateSet::ProcessInput)
                .before(EguiPreUpdateSet::BeginPass),
        )
        .add_systems(EguiPrimaryContextPass, show_panels)
        .add_systems(
            PostUpdate,
            film_window.after(EguiPostUpdateSet::ProcessOutput).before(EguiPostUpdateSet::PostProcessOutput),
        )
        .add_systems(Last, catch_up)
        .edit_schedule(FixedUpdate, |schedule| _ = schedule.set_executor(SingleThreadedExecutor::new()));
    match app.run() {
        // Bevy gives 130 for Ctrl-C, which is an orderly end here.
        AppExit::Error(code) if code.get() != 130 => Err(Failure::Surroundings(text!(
            "the window ended on a fault of the graphics system",
            "das Fenster endete mit einem Fehler des Grafiksystems"
        ))),
        _ => Ok(()),
    }
}

#[derive(Resource)]
struct Deadline(Patience);

fn advance(world: &mut World) {
    let (seconds, patience) = (world.resource::<Time<Fixed>>().delta_secs_f64(), world.resource::<Deadline>().0);
    world.resource_scope(|world, mut desk: Mut<Desk>| desk.advance(world, seconds, patience));
}

fn show_panels(world: &mut World) -> Result {
    let context =
        world.query_filtered::<&mut EguiContext, With<PrimaryEguiContext>>().single_mut(world)?.get_mut().clone();
    let builder = egui::UiBuilder::new().layer_id(egui::LayerId::background()).max_rect(context.viewport_rect());
    let mut root = egui::Ui::new(context, "root".into(), builder);
    world.resource_scope(|world, mut desk: Mut<Desk>| ui::show(&mut root, &mut desk, world));
    Ok(())
}

/// Carries out the panels' requests, and lets the window sleep when nothing moves.
fn catch_up(world: &mut World, mut frames_to_go: Local<u32>) {
    /// The renderer is a few frames behind, and needs more at the start.
    const TRAILING_FRAMES: u32 = 4;
    const OPENING: Duration = Duration::from_secs(3);
    let is_busy = world.resource_scope(|world, mut desk: Mut<Desk>| {
        let was_busy = desk.is_busy(world);
        desk.catch_up(world);
        was_busy || desk.is_busy(world)
    });
    let is_opening = world.resource::<Time<Real>>().elapsed() < OPENING;
    *frames_to_go = if is_busy || is_opening { TRAILING_FRAMES } else { frames_to_go.saturating_sub(1) };
    let mode = if *frames_to_go > 0 {
        UpdateMode::reactive_low_power(Duration::from_millis(4))
    } else {
        UpdateMode::reactive_low_power(IDLE_WAKE)
    };
    world.insert_resource(WinitSettings { focused_mode: mode, unfocused_mode: mode });
    if *frames_to_go > 0 {
        world.write_message(RequestRedraw);
    }
}

/// Keeps a copy of egui's textures, so that a recording of the whole window can start at any time.
fn film_window(
    mut desk: ResMut<Desk>,
    mut textures: Local<Textures>,
    mut contexts: Query<(&mut EguiContext, &EguiRenderOutput)>,
) {
    for (mut context, output) in &mut contexts {
        textures.follow(&output.textures_delta);
        desk.film_window(&output.paint_jobs, &textures, context.get_mut().viewport_rect());
    }
}

/// `bevy_egui` reads the modifiers once a frame, so on a slow machine a quick Ctrl+R would arrive as R.
fn keep_brief_modifiers(keys: Res<ButtonInput<KeyCode>>, mut inputs: Query<&mut EguiInput>) {
    use KeyCode::*;
    let command = keys.any_just_released(if cfg!(target_os = "macos") {
        [SuperLeft, SuperRight]
    } else {
        [ControlLeft, ControlRight]
    });
    let shift = keys.any_just_released([ShiftLeft, ShiftRight]);
    for event in inputs.iter_mut().flat_map(|input| &mut input.into_inner().events) {
        if let egui::Event::Key { modifiers, .. } = event {
            (modifiers.command, modifiers.shift) = (modifiers.command || command, modifiers.shift || shift);
        }
    }
}

/// `bevy_egui` reports the modifiers in every frame, and egui takes any event as a reason to draw another.
fn drop_unchanged_modifiers(mut inputs: Query<&mut EguiInput>, mut known: Local<egui::Modifiers>) {
    for mut input in &mut inputs {
        input.events.retain(|event| !matches!(event, egui::Event::ModifiersChanged(now) if std::mem::replace(&mut *known, *now) == *now));
    }
}

fn fit_small_screen(
    monitors: Query<&Monitor, Added<PrimaryMonitor>>,
    mut window: Single<&mut Window, With<PrimaryWindow>>,
) {
    /// Room for a title bar and the desktop's own bar.
    const DECORATION: f32 = 80.0;
    if monitors
        .iter()
        .any(|monitor| (monitor.physical_height as f32 / monitor.scale_factor as f32) < window.height() + DECORATION)
    {
        window.set_maximized(true);
    }
}

fn open_dropped_files(mut drops: MessageReader<FileDragAndDrop>, mut desk: ResMut<Desk>) {
    for drop in drops.read() {
        if let FileDragAndDrop::DroppedFile { path_buf, .. } = drop {
            desk.open(path_buf);
        }
    }
}

fn follow_presentation_mode(desk: Res<Desk>, mut window: Single<&mut Window, With<PrimaryWindow>>) {
    let mode = if desk.presenting {
        WindowMode::BorderlessFullscreen(MonitorSelection::Current)
    } else {
        WindowMode::Windowed
    };
    if window.mode != mode {
        window.mode = mode;
    }
}

fn set_icon(mut created: MessageReader<WindowCreated>, _main_thread: NonSendMarker) {
    const SIDE: u32 = 128;
    for created in created.read() {
        let pixels =
            Sprite::AppIcon.render(SIDE).pixels.iter().flat_map(|pixel| pixel.to_srgba_unmultiplied()).collect();
        let icon = winit::window::Icon::from_rgba(pixels, SIDE, SIDE).ok();
        WINIT_WINDOWS
            .with_borrow(|windows| windows.get_window(created.window).map(|window| window.set_window_icon(icon)));
    }
}

//! A Bevy app without a window, on a thread of its own, which draws the shots of films and stills.
//!
//! It takes a second to start, so there is one for the whole process, opened when first needed.

use super::driver::Driver;
use super::sets::{self, Order, Orders, Patience, PipelinesWaiting, Set};
use super::shot::{Finish, Shot};
use crate::jobs::start_task_pools;
use crate::text::{Text, text};
use bevy::app::{PanicHandlerPlugin, TerminalCtrlCHandlerPlugin};
use bevy::ecs::schedule::SingleThreadedExecutor;
use bevy::log::LogPlugin;
use bevy::prelude::*;
use bevy::render::pipelined_rendering::PipelinedRenderingPlugin;
use bevy::render::render_asset::RenderAssets;
use bevy::render::renderer::{RenderDevice, RenderQueue};
use bevy::render::texture::GpuImage;
use bevy::render::{RenderApp, RenderPlugin};
use bevy::window::ExitCondition;
use bevy::winit::WinitPlugin;
use egui::{Color32, ColorImage};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex, OnceLock};
use wgpu::Backends;

/// A picture that is not whole after so many frames never will be.
const MOST_FRAMES: usize = 500;

static STUDIO: Mutex<Studio> = Mutex::new(Studio {
    open: None,
    tried: Vec::new(),
});
/// That of the window.
static PREFERRED: OnceLock<Driver> = OnceLock::new();

pub(crate) fn prefer(driver: Driver) {
    PREFERRED.set(driver).ok();
}

/// Without a desktop, Mesa's choice among graphics cards fills the terminal with errors. To be called
/// before any other thread runs.
pub(crate) fn quieten_drivers() {
    if cfg!(target_os = "linux") && std::env::var_os("XDG_RUNTIME_DIR").is_none() {
        // SAFETY: there is no other thread yet.
        unsafe { std::env::set_var("NODEVICE_SELECT", "1") };
    }
}

/// How much time a picture is worth.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Effort {
    /// Shadow maps only on a graphics card.
    #[default]
    Usual,
    Utmost,
}

/// A picture for each shot, of the size in pixels that stands beside it. When a driver fails, the
/// next one takes over.
pub(crate) fn draw(shots: &[(Arc<Shot>, UVec2)], effort: Effort) -> Result<Vec<ColorImage>, Text> {
    let mut studio = STUDIO.lock().map_err(|_| none_works())?;
    loop {
        let (driver, requests) = studio.opened().ok_or_else(none_works)?;
        let finish = match effort {
            Effort::Usual if driver.software => Finish::Smooth,
            _ => driver.best_finish(),
        };
        let order = |(shot, size): &(Arc<Shot>, UVec2)| Order {
            shot: shot.clone(),
            size: *size,
            finish,
            is_enlarged: false,
        };
        let (reply, pictures) = channel();
        requests
            .send(Request {
                orders: shots.iter().map(order).collect(),
                reply,
            })
            .ok();
        match pictures.recv() {
            Ok(pictures) => return Ok(pictures),
            Err(_) => studio.open = None,
        }
    }
}

fn none_works() -> Text {
    text!(
        "no graphics driver was found that can draw the diorama",
        "es wurde kein Grafiktreiber gefunden, der das Diorama zeichnen kann"
    )
}

struct Studio {
    open: Option<(Driver, Sender<Request>)>,
    tried: Vec<Driver>,
}

/// The reply is dropped if the driver fails.
struct Request {
    orders: Vec<Order>,
    reply: Sender<Vec<ColorImage>>,
}

impl Studio {
    fn opened(&mut self) -> Option<&(Driver, Sender<Request>)> {
        if self.open.is_none() {
            let allowed = Backends::from_env().unwrap_or(Backends::all());
            let driver =
                *Driver::candidates(PREFERRED.get().copied(), &self.tried, allowed).first()?;
            self.tried.push(driver);
            let (requests, queue) = channel();
            std::thread::spawn(move || serve(driver, queue));
            self.open = Some((driver, requests));
        }
        self.open.as_ref()
    }
}

fn serve(driver: Driver, requests: Receiver<Request>) -> Option<()> {
    let mut app = app(driver)?;
    for Request { orders, reply } in requests {
        reply.send(pictures(&mut app, orders)?).ok();
    }
    Some(())
}

fn app(driver: Driver) -> Option<App> {
    let renderer = RenderPlugin {
        render_creation: driver.open(None)?,
        synchronous_pipeline_compilation: true,
        ..default()
    };
    let no_window = WindowPlugin {
        primary_window: None,
        exit_condition: ExitCondition::DontExit,
        ..default()
    };
    let plugins = DefaultPlugins
        .set(renderer)
        .set(no_window)
        .disable::<WinitPlugin>()
        .disable::<PipelinedRenderingPlugin>()
        // These belong to the process.
        .disable::<LogPlugin>()
        .disable::<PanicHandlerPlugin>()
        .disable::<TerminalCtrlCHandlerPlugin>();
    start_task_pools();
    let mut app = App::new();
    app.add_plugins((plugins, sets::plugin))
        .insert_resource(Patience::Endless);
    app.finish();
    app.cleanup();
    // On the shared pool, the window's own thread could pick up one of its systems and stall.
    for part in app.sub_apps_mut().iter_mut() {
        for (_, schedule) in part.world_mut().resource_mut::<Schedules>().iter_mut() {
            schedule.set_executor(SingleThreadedExecutor::new());
        }
    }
    Some(app)
}

fn pictures(app: &mut App, orders: Vec<Order>) -> Option<Vec<ColorImage>> {
    app.insert_resource(Orders(orders));
    let mut sets = app.world_mut().query::<&Set>();
    for _ in 0..MOST_FRAMES {
        app.update();
        if app.should_exit().is_some() {
            return None;
        }
        let world = app.world();
        let is_settled = sets.iter(world).all(|set| set.frames_to_settle == 0);
        if is_settled && !world.resource::<PipelinesWaiting>().get() {
            let renderer = app.sub_app(RenderApp).world();
            let in_order = sets.iter(world).sort_by_key::<&Set, _>(|set| set.number);
            return in_order
                .map(|set| read_back(renderer, &set.picture))
                .collect();
        }
    }
    None
}

/// Bevy's own read-back arrives some frames later, and each of those would be drawn in vain.
fn read_back(renderer: &World, picture: &Handle<Image>) -> Option<ColorImage> {
    let device = renderer.resource::<RenderDevice>();
    let texture = &renderer
        .resource::<RenderAssets<GpuImage>>()
        .get(picture)?
        .texture;
    let [width, height] = [texture.width(), texture.height()].map(|side| side as usize);
    let row_bytes = RenderDevice::align_copy_bytes_per_row(4 * width);
    let buffer = device.create_buffer(&wgpu::BufferDescriptor {
        label: None,
        size: (row_bytes * height) as u64,
        usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
        mapped_at_creation: false,
    });
    let target = wgpu::TexelCopyBufferInfo {
        buffer: &buffer,
        layout: wgpu::TexelCopyBufferLayout {
            bytes_per_row: Some(row_bytes as u32),
            ..default()
        },
    };
    let mut encoder = device.create_command_encoder(&default());
    encoder.copy_texture_to_buffer(texture.as_image_copy(), target, texture.size());
    renderer
        .resource::<RenderQueue>()
        .submit([encoder.finish()]);

    let (sender, mapped) = channel();
    buffer.map_async(wgpu::MapMode::Read, .., move |result| {
        _ = sender.send(result)
    });
    device.poll(wgpu::PollType::wait_indefinitely()).ok()?;
    mapped.recv().ok()?.ok()?;
    let bytes = buffer.get_mapped_range(..);
    let mut pixels = Vec::with_capacity(width * height);
    for row in bytes.chunks(row_bytes) {
        let texels = row[..4 * width].as_chunks::<4>().0.iter();
        pixels.extend(texels.map(|[red, green, blue, _]| Color32::from_rgb(*red, *green, *blue)));
    }
    Some(ColorImage::new([width, height], pixels))
}

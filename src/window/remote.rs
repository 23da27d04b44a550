//! Reaching the window from other threads, even while it sleeps.

use bevy::platform::cell::SyncCell;
use bevy::prelude::*;
use bevy::winit::{EventLoopProxy, EventLoopProxyWrapper, WinitUserEvent};
use std::sync::mpsc::{self, Receiver, Sender};

type Destination = Box<dyn FnOnce(&mut World) + Send>;

#[derive(Resource, Clone)]
pub(crate) struct Remote {
    destinations: Sender<Destination>,
    event_loop: EventLoopProxy<WinitUserEvent>,
}

#[derive(Resource)]
struct Inbox(SyncCell<Receiver<Destination>>);

pub(super) fn plugin(app: &mut App) {
    let (destinations, inbox) = mpsc::channel();
    let remote =
        Remote { destinations, event_loop: EventLoopProxy::clone(app.world().resource::<EventLoopProxyWrapper>()) };
    close_on_ctrl_c(remote.clone());
    app.insert_resource(remote).insert_resource(Inbox(SyncCell::new(inbox))).add_systems(First, run_errands);
}

/// The first closes the window in good order, and a second does not wait for that.
fn close_on_ctrl_c(remote: Remote) {
    let mut has_asked = false;
    let handler =
        move || if std::mem::replace(&mut has_asked, true) { std::process::exit(130) } else { remote.close() };
    // Without a handler Ctrl-C still ends the program, and the latest backup stays.
    ctrlc::set_handler(handler).ok();
}

fn run_errands(world: &mut World) {
    while let Ok(destination) = world.resource_mut::<Inbox>().0.get().try_recv() {
        destination(world);
    }
}

impl Remote {
    pub(super) fn wake(&self) {
        self.event_loop.send_event(WinitUserEvent::WakeUp).ok();
    }

    /// Does `work` at the start of the next frame, and waits for it. `None` if the window has closed.
    pub fn call<T: Send + 'static>(&self, work: impl FnOnce(&mut World) -> T + Send + 'static) -> Option<T> {
        let (sender, result) = mpsc::channel();
        self.send(move |world| _ = sender.send(work(world)));
        result.recv().ok()
    }

    pub fn close(&self) {
        self.send(|world| _ = world.write_message(AppExit::Success));
    }

    fn send(&self, destination: impl FnOnce(&mut World) + Send + 'static) {
        self.destinations.send(Box::new(destination)).ok();
        self.wake();
    }
}

//! Reaching the window from other threads, even while it sleeps.

use super::watcher;
use crate::files;
use crate::ui::activity::Activity;
use bevy::platform::cell::SyncCell;
use bevy::prelude::*;
use bevy::winit::{EventLoopProxy, EventLoopProxyWrapper, WinitUserEvent};
use std::sync::mpsc;
use std::sync::mpsc::{Receiver, Sender};

type Call = Box<dyn FnOnce(&mut World) + Send>;

#[derive(Resource, Clone)]
pub(crate) struct Remote {
    calls: Sender<Call>,
    event_loop: EventLoopProxy<WinitUserEvent>,
}

#[derive(Resource)]
struct Inbox(SyncCell<Receiver<Call>>);

pub(super) fn plugin(app: &mut App) {
    let (calls, inbox) = mpsc::channel();
    let remote = Remote {
        calls,
        event_loop: EventLoopProxy::clone(app.world().resource::<EventLoopProxyWrapper>()),
    };
    close_on_ctrl_c(remote.clone());
    let of_watcher = remote.clone();
    watcher::follow(move || of_watcher.close());
    app.insert_resource(remote)
        .insert_resource(Inbox(SyncCell::new(inbox)))
        .add_systems(First, run_calls);
}

/// The first closes the window in good order, and a second does not wait for that.
fn close_on_ctrl_c(remote: Remote) {
    let mut has_asked = false;
    let handler = move || {
        if std::mem::replace(&mut has_asked, true) {
            files::exit_interrupted()
        } else {
            remote.close()
        }
    };
    // Without a handler Ctrl-C still ends the program, and the latest backup stays.
    ctrlc::set_handler(handler).ok();
}

/// Exclusive, because a call may do anything.
fn run_calls(world: &mut World) {
    while let Ok(call) = world.resource_mut::<Inbox>().0.get().try_recv() {
        call(world);
        world.resource_mut::<Activity>().is_busy = true;
    }
}

impl Remote {
    pub(super) fn wake(&self) {
        self.event_loop.send_event(WinitUserEvent::WakeUp).ok();
    }

    /// Does `work` at the start of the next frame, and waits for it. `None` if the window has
    /// closed.
    pub fn call<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut World) -> T + Send + 'static,
    ) -> Option<T> {
        let (sender, result) = mpsc::channel();
        self.send(move |world| _ = sender.send(work(world)));
        result.recv().ok()
    }

    pub fn close(&self) {
        self.send(|world| _ = world.write_message(AppExit::Success));
    }

    pub(super) fn send(&self, call: impl FnOnce(&mut World) + Send + 'static) {
        self.calls.send(Box::new(call)).ok();
        self.wake();
    }
}

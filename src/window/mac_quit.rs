//! **Quit** in the menu or the Dock of macOS ends a program without a further frame, so nothing
//! more would be written. This turns it into closing the window.

use super::remote::Remote;
use crate::ui::quitting::Quitting;
use bevy::ecs::system::NonSendMarker;
use bevy::prelude::*;
use std::ffi::{c_char, c_void};
use std::sync::OnceLock;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Startup, take_over_quitting);
}

type Object = *mut c_void;
/// Gets the delegate, the selector and the application, and returns an `NSApplicationTerminateReply`.
type Method = extern "C" fn(Object, Object, Object) -> usize;

#[link(name = "objc")]
unsafe extern "C" {
    fn objc_getClass(name: *const c_char) -> Object;
    fn sel_registerName(name: *const c_char) -> Object;
    fn class_addMethod(class: Object, name: Object, method: Method, types: *const c_char) -> i8;
}

static WINDOW: OnceLock<Remote> = OnceLock::new();

extern "C" fn should_terminate(_: Object, _: Object, _: Object) -> usize {
    const CANCEL: usize = 0;
    if let Some(window) = WINDOW.get() {
        window.send(|world| world.resource_mut::<Quitting>().begin());
    }
    CANCEL
}

fn take_over_quitting(remote: Res<Remote>, _main_thread: NonSendMarker) {
    WINDOW.set(remote.clone()).ok();
    // SAFETY: the method has the signature that the types state, and a missing class is ignored.
    unsafe {
        class_addMethod(
            objc_getClass(c"WinitApplicationDelegate".as_ptr()),
            sel_registerName(c"applicationShouldTerminate:".as_ptr()),
            should_terminate,
            c"Q@:@".as_ptr(),
        );
    }
}

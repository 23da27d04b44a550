//! On Windows the program has no console of its own, so that a double click opens none.

use windows_sys::Win32::Storage::FileSystem::{FILE_TYPE_DISK, FILE_TYPE_PIPE, GetFileType};
use windows_sys::Win32::System::Console::{
    ATTACH_PARENT_PROCESS, AttachConsole, GetStdHandle, STD_ERROR_HANDLE, STD_INPUT_HANDLE,
    STD_OUTPUT_HANDLE, SetStdHandle,
};

/// Uses that of the shell which has started it. Pipes and files stay as they are.
pub(crate) fn attach() {
    // SAFETY: these calls take any handle, and nothing has used the standard streams yet.
    unsafe {
        let given = [STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, STD_ERROR_HANDLE]
            .map(|stream| (stream, GetStdHandle(stream)));
        let redirected = given.map(|(stream, handle)| {
            [FILE_TYPE_DISK, FILE_TYPE_PIPE]
                .contains(&GetFileType(handle))
                .then_some((stream, handle))
        });
        AttachConsole(ATTACH_PARENT_PROCESS);
        for (stream, handle) in redirected.into_iter().flatten() {
            SetStdHandle(stream, handle);
        }
    }
}

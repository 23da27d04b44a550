//! A process with all that it starts, so that none of them outlives the game.

pub(super) use system::ProcessGroup;

#[cfg(unix)]
mod system {
    use crate::code::outside::confinement::Caps;
    use std::io;
    use std::os::unix::process::CommandExt;
    use std::process::{Child, Command};

    /// A process group.
    pub struct ProcessGroup(libc::pid_t);

    impl ProcessGroup {
        pub fn spawn(command: &mut Command, _: Option<Caps>) -> io::Result<(Child, Self)> {
            // SAFETY: `prctl` may be called between fork and exec. It ends the bot even if this
            // program is killed.
            #[cfg(target_os = "linux")]
            unsafe {
                command.pre_exec(|| {
                    libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL);
                    Ok(())
                });
            }
            let child = command.process_group(0).spawn()?;
            let group = Self(child.id() as libc::pid_t);
            Ok((child, group))
        }

        pub fn kill(&self) {
            // SAFETY: a plain system call. The group is the bot's own, and its number is not reused
            // while any of it is left.
            unsafe { libc::killpg(self.0, libc::SIGKILL) };
        }
    }
}

#[cfg(windows)]
mod system {
    use crate::code::outside::confinement::Caps;
    use std::io;
    use std::os::windows::io::{AsRawHandle, HandleOrNull, OwnedHandle};
    use std::os::windows::process::CommandExt;
    use std::process::{Child, Command};
    use windows_sys::Win32::Foundation::HANDLE;
    use windows_sys::Win32::System::JobObjects::{
        AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_ACTIVE_PROCESS,
        JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION, JOB_OBJECT_LIMIT_JOB_MEMORY,
        JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE, JOBOBJECT_EXTENDED_LIMIT_INFORMATION,
        JobObjectExtendedLimitInformation, SetInformationJobObject, TerminateJobObject,
    };
    use windows_sys::Win32::System::Threading::{CREATE_NO_WINDOW, CREATE_SUSPENDED};

    #[link(name = "ntdll")]
    unsafe extern "system" {
        fn NtResumeProcess(process: HANDLE) -> i32;
    }

    /// A job object. Windows ends its processes when its handle is closed, even by a crash.
    pub struct ProcessGroup(OwnedHandle);

    impl ProcessGroup {
        pub fn spawn(command: &mut Command, caps: Option<Caps>) -> io::Result<(Child, Self)> {
            let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
            limits.BasicLimitInformation.LimitFlags =
                JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
            if let Some(caps) = caps {
                limits.BasicLimitInformation.LimitFlags |=
                    JOB_OBJECT_LIMIT_ACTIVE_PROCESS | JOB_OBJECT_LIMIT_JOB_MEMORY;
                limits.BasicLimitInformation.ActiveProcessLimit = caps.processes;
                limits.JobMemoryLimit = caps.memory_bytes as usize;
            }
            // SAFETY: both handles are open during the calls, and `limits` is of the size given.
            unsafe {
                let job = HandleOrNull::from_raw_handle(CreateJobObjectW(
                    std::ptr::null(),
                    std::ptr::null(),
                ));
                let job = OwnedHandle::try_from(job).map_err(|_| io::Error::last_os_error())?;
                SetInformationJobObject(
                    job.as_raw_handle(),
                    JobObjectExtendedLimitInformation,
                    (&raw const limits).cast(),
                    size_of_val(&limits) as u32,
                );
                // It waits until it is in the job, or a child of its own might be too early for that.
                let child = command
                    .creation_flags(CREATE_NO_WINDOW | CREATE_SUSPENDED)
                    .spawn()?;
                AssignProcessToJobObject(job.as_raw_handle(), child.as_raw_handle());
                NtResumeProcess(child.as_raw_handle());
                Ok((child, Self(job)))
            }
        }

        pub fn kill(&self) {
            // SAFETY: the handle is open.
            unsafe { TerminateJobObject(self.0.as_raw_handle(), 1) };
        }
    }
}

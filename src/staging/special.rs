//! Outputs that must be written to and not replaced: devices, pipes and open streams.

use std::fs::File;
use std::io;
use std::path::Path;

use super::paths::{is_descriptor, resolve};

/// As with text frames, a reader is free to go away.
pub(super) fn copy_to(staged: &Path, name: &Path) -> io::Result<()> {
    let resolved = resolve(name);
    let stream = is_descriptor(&resolved).then(|| duplicate(&resolved)).flatten();
    let mut target = stream.map_or_else(|| File::options().append(true).open(name), Ok)?;
    match io::copy(&mut File::open(staged)?, &mut target) {
        Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => Err(cause),
        _ => Ok(()),
    }
}

/// Opening `/dev/fd/1` again would give a file position of its own, and whatever the shell wrote
/// next would land on top of ours.
#[cfg(unix)]
fn duplicate(descriptor: &Path) -> Option<File> {
    use std::os::fd::AsFd;
    let number: i32 = descriptor.file_name()?.to_str()?.parse().ok()?;
    let is_ours = descriptor.parent() == Some(&resolve(Path::new("/dev/fd")));
    let duplicate = match number {
        _ if !is_ours => None,
        1 => io::stdout().as_fd().try_clone_to_owned().ok(),
        2 => io::stderr().as_fd().try_clone_to_owned().ok(),
        #[cfg(target_os = "linux")]
        _ => {
            use rustix::process::{PidfdFlags, PidfdGetfdFlags, getpid, pidfd_getfd, pidfd_open};
            let process = pidfd_open(getpid(), PidfdFlags::empty()).ok()?;
            pidfd_getfd(process, number, PidfdGetfdFlags::empty()).ok()
        }
        // Elsewhere, opening it does duplicate it.
        #[cfg(not(target_os = "linux"))]
        _ => None,
    };
    duplicate.map(File::from)
}

#[cfg(not(unix))]
fn duplicate(_: &Path) -> Option<File> {
    None
}

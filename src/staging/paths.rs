//! Where a path really leads: to a file, or to a device, a pipe or an open stream, which must be
//! written to and not replaced.

use std::fs::File;
use std::io;
use std::path::{Component, Path, PathBuf};

use same_file::Handle;

/// The absolute path with every link followed, though its end may not exist yet.
pub(super) fn resolve(path: &Path) -> PathBuf {
    const MAX_LINKS: u32 = 40;
    let mut resolved = std::env::current_dir().unwrap_or_default();
    follow(&mut resolved, path, &mut { MAX_LINKS });
    resolved
}

/// Such as `/dev/fd/1`. It stands for a stream that is open, not for the file behind that.
pub(super) fn is_descriptor(resolved: &Path) -> bool {
    resolved.parent().is_some_and(|folder| {
        folder == Path::new("/dev/fd") || (folder.starts_with("/proc") && folder.ends_with("fd"))
    })
}

/// Whether `path` leads to descriptor 1, or is the file that stdout was redirected to.
pub fn is_stdout(path: &Path) -> bool {
    let resolved = resolve(path);
    if is_descriptor(&resolved) {
        return resolved == resolve(Path::new("/dev/fd/1"));
    }
    let is_same = || Some(Handle::from_path(path).ok()? == Handle::stdout().ok()?);
    path.is_file() && is_same() == Some(true)
}

fn follow(resolved: &mut PathBuf, path: &Path, links_left: &mut u32) {
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir => drop(resolved.pop()),
            _ => resolved.push(component),
        }
        if let Some(target) =
            resolved.read_link().ok().filter(|_| *links_left > 0 && !is_descriptor(resolved))
        {
            *links_left -= 1;
            resolved.pop();
            follow(resolved, &target, links_left);
        }
    }
}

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

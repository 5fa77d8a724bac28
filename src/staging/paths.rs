//! Where a path really leads.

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

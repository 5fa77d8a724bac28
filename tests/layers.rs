//! The library's modules import in one direction only.

use std::fs;
use std::path::{Path, PathBuf};

/// A module may import only from rows above its own.
const LAYERS: &[&[&str]] = &[
    &["error", "random", "testing"],
    &["cancel", "input", "memory", "names"],
    &["grid", "simd"],
    &["artwork", "summary"],
    &["frost", "life"],
    &["monitor", "picture"],
    &["scene", "staging"],
    &["format"],
    &["render"],
];

fn source() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src")
}

fn files_of(module: &str) -> Vec<PathBuf> {
    let (mut files, mut pending) = (Vec::new(), vec![source().join(module)]);
    while let Some(path) = pending.pop() {
        match fs::read_dir(&path) {
            Ok(entries) => pending.extend(entries.map(|entry| entry.unwrap().path())),
            Err(_) => files.push(path.with_extension("rs")),
        }
    }
    files
}

#[test]
fn every_module_has_a_layer() {
    let root = fs::read_to_string(source().join("lib.rs")).unwrap();
    let lines = root.lines().map(|line| line.trim_start_matches("pub "));
    let declared: Vec<_> =
        lines.filter_map(|line| line.strip_prefix("mod ")?.strip_suffix(';')).collect();
    let mut listed = LAYERS.concat();
    listed.sort_unstable();
    assert_eq!(declared, listed);
}

/// `crate::Name` and `crate::{..}` fail too, since they would hide which module is meant.
#[test]
fn no_module_imports_from_its_own_layer_or_a_later_one() {
    for (depth, layer) in LAYERS.iter().enumerate() {
        for (module, file) in
            layer.iter().flat_map(|m| files_of(m).into_iter().map(move |f| (m, f)))
        {
            let text = fs::read_to_string(&file).unwrap();
            let code = text.lines().filter(|line| !line.trim_start().starts_with("//"));
            for path in code.flat_map(|line| line.split("crate::").skip(1)) {
                let target = path.split(|c: char| !c.is_alphanumeric()).next().unwrap();
                let is_allowed = target == *module || LAYERS[..depth].concat().contains(&target);
                assert!(is_allowed, "{} imports crate::{path}", file.display());
            }
        }
    }
}

//! The library's modules import in one direction only.

use std::fs;
use std::path::{Path, PathBuf};

/// A module may import only from rows above its own.
const LAYERS: &[&[&str]] = &[
    &["error", "parallel", "random", "testing"],
    &["cancel", "input", "light", "memory", "names", "timeline"],
    &["flag", "grid", "monitor", "simd"],
    &["summary"],
    &["frost", "life"],
    &["media", "picture"],
    &["looks", "staging"],
    &["options"],
    &["film"],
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
            Err(_) => files.extend(Some(path.with_extension("rs")).filter(|file| file.exists())),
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

/// What each path in a file names at the top of the crate, whether by `crate::` or by `super::`.
fn top_level_names(file: &Path, text: &str) -> Vec<String> {
    let below_source = file.strip_prefix(source()).unwrap();
    let mut depth = below_source.components().count() - usize::from(file.ends_with("mod.rs"));
    let mut names = Vec::new();
    for line in text.lines().filter(|line| !line.trim_start().starts_with("//")) {
        depth += usize::from(line == "mod tests {");
        let line = line.replace(&"super::".repeat(depth), "crate::");
        let name = |path: &str| path.chars().take_while(|c| c.is_alphanumeric()).collect();
        names.extend(line.split("crate::").skip(1).map(name));
    }
    names
}

#[test]
fn a_path_through_super_is_seen_when_it_leaves_its_module() {
    let text = "use super::a;\nuse super::super::b;\nuse crate::c;";
    let names = |file| top_level_names(&source().join(file), text);
    assert_eq!(names("grid/rect.rs"), ["b", "c"]);
    assert!(names("grid/mod.rs").contains(&"a".into()));
}

/// `crate::Name` and `crate::{..}` fail too, since they would hide which module is meant.
#[test]
fn no_module_imports_from_its_own_layer_or_a_later_one() {
    for (depth, layer) in LAYERS.iter().enumerate() {
        for (module, file) in
            layer.iter().flat_map(|m| files_of(m).into_iter().map(move |f| (m, f)))
        {
            for name in top_level_names(&file, &fs::read_to_string(&file).unwrap()) {
                let is_allowed = name == *module || LAYERS[..depth].concat().contains(&&*name);
                assert!(is_allowed, "{} imports crate::{name}", file.display());
            }
        }
    }
}

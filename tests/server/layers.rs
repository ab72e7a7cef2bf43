//! Imports point one way.

use std::fs;
use std::path::{Path, PathBuf};

/// A module may use only those in the rows above its own.
type Rows = &'static [&'static [&'static str]];

const ROOMS: Rows = &[&["engine"], &["api"], &["server"], &["cli"]];

const SERVER: Rows = &[
    &["time", "secrets", "limits", "scheduler"],
    &["caller", "metrics", "mcp"],
    &["database"],
    &["http"],
    &["players"],
    &["records", "health"],
    &["matches"],
    &["profile", "erasure"],
    &["export"],
];

const ENGINE: Rows = &[
    &["rules", "cpu", "clock"],
    &["budget", "textbook", "language"],
    &["notation"],
    &["lookahead", "solver", "render"],
    &["analysis"],
    &["puzzles"],
    &["serde_impls"],
];

#[test]
fn each_room_imports_only_from_those_above_it() {
    assert!(check("src", "crate::", ROOMS) > 100);
}

#[test]
fn each_part_of_the_engine_imports_only_from_those_above_it() {
    assert!(check("src/engine", "crate::engine::", ENGINE) > 100);
}

#[test]
fn each_part_of_the_server_imports_only_from_those_above_it() {
    assert!(check("src/server", "crate::server::", SERVER) > 30);
}

/// Checks the modules in a folder, which name each other after `prefix`. Returns how many imports there were.
fn check(folder: &str, prefix: &str, rows: Rows) -> usize {
    let row = |module: &str| {
        rows.iter().position(|row| row.contains(&module)).unwrap_or_else(|| panic!("{module} is in no row"))
    };
    let mut checked = 0;
    for entry in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)).unwrap() {
        let path = entry.unwrap().path();
        let module = path.file_stem().unwrap().to_str().unwrap();
        for file in sources(&path).into_iter().filter(|_| !["lib", "main", "mod", "oracle"].contains(&module)) {
            // A doc comment may link to anything.
            let text = fs::read_to_string(&file).unwrap();
            let code: String = text.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
            for import in imports(&code, prefix).filter(|&import| import != module) {
                assert!(row(import) < row(module), "{} imports {import}", file.display());
                checked += 1;
            }
        }
    }
    checked
}

fn sources(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        _ if path.file_stem().is_some_and(|stem| stem.as_encoded_bytes().ends_with(b"tests")) => Vec::new(),
        Ok(entries) => entries.flat_map(|entry| sources(&entry.unwrap().path())).collect(),
        Err(_) => Vec::from_iter(path.extension().is_some_and(|it| it == "rs").then(|| path.to_owned())),
    }
}

/// The modules named after each `prefix`, alone or in braces, outside a file's own tests.
fn imports<'a>(source: &'a str, prefix: &'a str) -> impl Iterator<Item = &'a str> {
    let source = source.split("mod tests {").next().unwrap();
    let paths = source.split(prefix).skip(1).flat_map(|rest| match rest.strip_prefix('{') {
        Some(list) => list.split('}').next().unwrap().split(',').collect(),
        None => vec![rest],
    });
    let names = paths.filter_map(|path| path.trim_start().split(|c: char| !c.is_ascii_lowercase() && c != '_').next());
    names.filter(|name| !name.is_empty())
}

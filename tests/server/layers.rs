//! Imports point one way.

use std::fs;
use std::path::{Path, PathBuf};

/// A module may use only those in the rows above its own.
const ROWS: &[&[&str]] = &[
    &["rules", "cpu", "clock"],
    &["budget", "textbook"],
    &["notation"],
    &["lookahead", "solver", "render", "matchplay"],
    &["analysis", "store"],
    &["puzzles"],
    &["engine", "serial"],
    &["query"],
    &["service"],
    &["wire"],
    &["mcp", "json"],
    &["http"],
    &["cli"],
];

fn row(module: &str) -> usize {
    ROWS.iter().position(|row| row.contains(&module)).unwrap_or_else(|| panic!("{module} is in no row"))
}

fn sources(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        _ if path.file_stem().is_some_and(|stem| stem == "tests") => Vec::new(),
        Ok(entries) => entries.flat_map(|entry| sources(&entry.unwrap().path())).collect(),
        Err(_) => vec![path.into()],
    }
}

/// The modules named after each `crate::`, alone or in braces, outside a file's own tests.
fn imports(source: &str) -> impl Iterator<Item = &str> {
    let source = source.split("mod tests {").next().unwrap();
    let paths = source.split("crate::").skip(1).flat_map(|rest| match rest.strip_prefix('{') {
        Some(list) => list.split('}').next().unwrap().split(',').collect(),
        None => vec![rest],
    });
    paths.filter_map(|path| path.trim_start().split(|c: char| !c.is_ascii_lowercase()).next())
}

#[test]
fn each_module_imports_only_from_the_rows_above_it() {
    let mut checked = 0;
    for entry in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("src")).unwrap() {
        let path = entry.unwrap().path();
        let module = path.file_stem().unwrap().to_str().unwrap();
        for file in sources(&path).into_iter().filter(|_| !["lib", "main", "oracle"].contains(&module)) {
            // A doc comment may link to anything.
            let text = fs::read_to_string(&file).unwrap();
            let code: String = text.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
            for import in imports(&code).filter(|&import| import != module) {
                assert!(row(import) < row(module), "{} imports {import}", file.display());
                checked += 1;
            }
        }
    }
    assert!(checked > 100);
}

//! Runs each fuzz target once on each of its seeds, which needs no fuzzer.

use std::fs;
use std::process::Command;

#[test]
fn each_target_passes_on_its_seeds() {
    let targets = [
        ("book", env!("CARGO_BIN_EXE_book")),
        ("grid", env!("CARGO_BIN_EXE_grid")),
        ("moves", env!("CARGO_BIN_EXE_moves")),
    ];
    for (name, program) in targets {
        let seeds: Vec<_> = fs::read_dir(format!("seeds/{name}")).unwrap().map(|seed| seed.unwrap().path()).collect();
        // With no files, the target would fuzz for ever.
        assert!(!seeds.is_empty());
        let output = Command::new(program).args(&seeds).output().unwrap();
        let log = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.success() && log.matches("Executed ").count() == seeds.len(), "{name}: {log}");
    }
}

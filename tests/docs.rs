//! Runs the `console` examples of the README and the manual.
#![cfg(unix)]

mod common;

use std::fs;
use std::path::Path;

#[test]
fn every_example_prints_what_it_shows() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let pages = fs::read_dir(root.join("docs"))
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .chain([root.join("README.md")]);
    let mut examples = 0;
    for page in pages.map(|path| fs::read_to_string(path).unwrap()) {
        let blocks = page.split("```console").skip(1).map(|rest| rest.split_once("```").unwrap().0);
        for example in blocks.flat_map(|block| block.split("\n$ ").skip(1)) {
            let (line, shown) = example.split_once('\n').unwrap_or((example, ""));
            // The binaries under test stand in for Cargo's release build.
            let line = line
                .strip_prefix("cargo run -q --release --bin ")
                .map_or(line.into(), |rest| rest.replacen(" --", "", 1));
            assert_eq!(
                common::script(&format!("{{ {line}\n}} 2>&1"), root).stdout.trim_end(),
                shown.trim_end(),
                "{line}"
            );
            examples += 1;
        }
    }
    assert!(examples > 10);
}

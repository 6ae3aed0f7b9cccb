//! Planted mistakes are caught on every seed. It takes long, so `make mutants` runs it.
#![cfg(unix)]

mod common;

use std::{env, fs};

use common::script;
use common::submissions::{Variant, right};
use serde_json::Value;
use tempfile::tempdir;

/// The verdicts that an input proves.
const PROVEN: [&str; 2] = ["wrong answer", "crashed"];

/// The seeds on which `mutant` gets away. Its first saved input must tell it from the right solution.
fn escapes(mutant: &Variant, seeds: &[u64]) -> Vec<u64> {
    let folder = tempdir().unwrap();
    mutant.write(folder.path());
    let program = mutant.program;
    let mut is_proven = false;
    let mut is_caught = |seed: u64| {
        script(&format!("testcase grade --only {program} --seed {seed} --json r"), folder.path());
        let report: Value =
            serde_json::from_slice(&fs::read(folder.path().join("r")).unwrap()).unwrap();
        let question = &report["questions"][0];
        if !PROVEN.contains(&question["verdict"].as_str().unwrap()) {
            return false;
        }
        if !is_proven {
            let saved = question["saved"].as_str().unwrap();
            let check = format!("testcase check {program} . --dir '{saved}'");
            let fails_mutant = script(&check, folder.path()).code == Some(1);
            is_proven = fails_mutant && script(&check, &right(mutant.assignment())).code == Some(0);
        }
        is_proven
    };
    seeds.iter().copied().filter(|&seed| !is_caught(seed)).collect()
}

/// `MUTANT_SEEDS` is how many seeds are tried, and `MUTANT_FILTER` picks mutants by their program or name.
fn assert_caught(half: usize) {
    let count = env::var("MUTANT_SEEDS").map_or(10, |count| count.parse().unwrap());
    let seeds: Vec<u64> = (1..=count).collect();
    let filter = env::var("MUTANT_FILTER").unwrap_or_default();
    let mut survivors = Vec::new();
    for mutant in Variant::mutants().iter().skip(half).step_by(2) {
        let title = format!("{}: {}", mutant.program, mutant.name);
        if !filter.split('|').any(|part| title.contains(part)) {
            continue;
        }
        let missed = escapes(mutant, &seeds);
        println!("caught on {} of {count} seeds  {title}", seeds.len() - missed.len());
        if !missed.is_empty() {
            survivors.push(format!("{title}, on the seeds {missed:?}"));
        }
    }
    assert!(survivors.is_empty(), "{}", survivors.join("\n"));
}

#[test]
#[ignore = "for make mutants"]
fn one_half_of_the_mutants_is_caught() {
    assert_caught(0);
}

#[test]
#[ignore = "for make mutants"]
fn the_other_half_is_caught() {
    assert_caught(1);
}

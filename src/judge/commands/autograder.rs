//! `testcase autograder`: a zip for Gradescope, with this program and one secret seed in it.

use std::io::{self, Write};
use std::path::PathBuf;

use zip::write::SimpleFileOptions;

use super::grade::requirement_name;
use super::options::{LimitOptions, assignment};
use crate::filter::arguments::example;
use crate::filter::{Error, Output, Result};
use crate::judge::entry::Entry;
use crate::judge::problems;
use crate::judge::random::Random;
use crate::judge::requirement::Requirement;
use crate::message::escaped;

const SETUP: &str = r#"#!/usr/bin/env bash
set -euo pipefail
if ! command -v @COMPILER@ > /dev/null; then
    apt-get update
    DEBIAN_FRONTEND=noninteractive apt-get install -y @PACKAGE@
fi
chmod go= /autograder/source
chmod u+x /autograder/source/testcase
# An image in which it cannot start should fail now, and not at a student's upload.
/autograder/source/testcase --version
"#;

const RUN: &str = r#"#!/usr/bin/env bash
mkdir -p /autograder/results
chmod go= /autograder/source /autograder/results
/autograder/source/testcase grade /autograder/submission @OPTIONS@ \
    --seed-file /autograder/source/seed --gradescope /autograder/results/results.json
# A failed question is no failure of the autograder.
exit 0
"#;

/// Write a Gradescope autograder that needs no Rust, with one secret seed for all uploads
#[derive(clap::Args)]
#[command(after_help = example("$ testcase autograder comp251-a2 autograder.zip"))]
pub struct Arguments {
    /// The assignment
    #[arg(value_name = "NAME", value_parser = assignment())]
    assignment: String,
    /// The zip to write, which must not exist
    zip: PathBuf,
    /// The seed of its tests [default: a random one, which is printed]
    #[arg(long)]
    seed: Option<u64>,
    /// Do not hold this requirement against anyone; give it once for each
    #[arg(long, value_name = "NAME", value_parser = requirement_name(), hide_possible_values = true, value_delimiter = ',')]
    waive: Vec<Requirement>,
    /// The testcase program for Linux on x86-64, if this one is for another system
    #[arg(long, value_name = "FILE")]
    program: Option<PathBuf>,
    #[command(flatten)]
    limits: LimitOptions,
}

pub fn run(arguments: &Arguments, output: &mut Output) -> Result {
    let Arguments { assignment, zip, .. } = arguments;
    let path = arguments
        .program
        .clone()
        .map_or_else(std::env::current_exe, Ok)
        .map_err(|error| Error::io("testcase", &error))?;
    let program = std::fs::read(&path).map_err(|error| Error::io(path.display(), &error))?;
    if !is_for_linux_on_x86_64(&program) {
        return Err(Error::Usage(
            "Gradescope runs Linux on x86-64; give --program with bin/testcase from the archive for that system".into(),
        ));
    }
    let is_cpp = problems::ALL.iter().any(|problem| {
        problem.facts().assignment == assignment && matches!(problem.facts().entry, Entry::Cpp(_))
    });
    let [compiler, package] =
        if is_cpp { ["g++", "g++"] } else { ["javac", "default-jdk-headless"] };
    // All of these are names from our own tables, or numbers.
    let mut options = vec![format!("--assignment {assignment}")];
    options
        .extend(arguments.waive.iter().map(|requirement| format!("--waive {}", requirement.name)));
    options.extend(arguments.limits.words());
    let seed = arguments.seed.unwrap_or_else(Random::fresh_seed);
    let files = [
        (
            "setup.sh",
            SETUP.replace("@COMPILER@", compiler).replace("@PACKAGE@", package).into_bytes(),
        ),
        ("run_autograder", RUN.replace("@OPTIONS@", &options.join(" ")).into_bytes()),
        ("seed", format!("{seed}\n").into_bytes()),
        ("testcase", program),
    ];
    let write = || -> io::Result<()> {
        // Only its owner may read it, and a zip that exists has a seed that would be lost.
        let folder = std::path::absolute(zip)?.with_file_name("");
        let mut writer = zip::ZipWriter::new(tempfile::NamedTempFile::new_in(folder)?);
        for (name, contents) in &files {
            let mode = if *name == "seed" { 0o600 } else { 0o700 };
            writer.start_file(*name, SimpleFileOptions::default().unix_permissions(mode))?;
            writer.write_all(contents)?;
        }
        Ok(writer.finish()?.persist_noclobber(zip).map(drop)?)
    };
    write().map_err(|error| Error::io(zip.display(), &error))?;
    output.line(format_args!(
        "wrote {} (--seed {seed}); keep it from students",
        escaped(&zip.to_string_lossy())
    ))
}

fn is_for_linux_on_x86_64(program: &[u8]) -> bool {
    const MACHINE: std::ops::Range<usize> = 18..20;
    program.starts_with(b"\x7fELF") && program.get(MACHINE) == Some(&[0x3e, 0])
}

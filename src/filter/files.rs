//! A filter's IN and OUT.
#![allow(missing_docs, reason = "clap would show a struct's comment as a program's description")]

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::time::Instant;

use super::destination::Destination;
use super::error::Result;
use super::input::{Input, Opened};
use super::output::Output;

// The arguments of every filter.
#[derive(clap::Args)]
pub struct Files {
    /// The input file; stdin if it is missing or -
    #[arg(value_name = "IN")]
    input: Option<PathBuf>,
    /// The output file, replaced only by a whole answer; stdout if it is missing or -
    #[arg(value_name = "OUT")]
    output: Option<PathBuf>,
    /// Show the working before the answer, on lines that start with #
    #[arg(long)]
    pub explain: bool,
}

impl Files {
    /// Runs `work` from IN to OUT, which changes only if all goes well.
    pub fn filter(&self, work: impl FnOnce(&mut Input, &mut Output) -> Result) -> Result {
        let opened = Opened::new(self.input.as_deref().filter(|&path| path != Path::new("-")))?;
        let mut input = opened.input()?;
        let mut destination = Destination::open(self.output.as_deref())?;
        if opened.file().is_some_and(|file| destination.writes_into(file)) {
            return Err(
                input.error("the output is redirected to the input; name it as OUT instead")
            );
        }
        destination.write(|output| work(&mut input, output))?;
        // Windows cannot replace a file that is open.
        drop(input);
        drop(opened);
        destination.commit()
    }
}

// The arguments of the course's parts.
#[derive(clap::Args)]
pub struct PartFiles {
    #[command(flatten)]
    files: Files,
    /// Print the execution time on stderr, as is done on a terminal
    #[arg(long)]
    time: bool,
}

impl PartFiles {
    /// Whether `--explain` was given.
    pub fn explain(&self) -> bool {
        self.files.explain
    }

    /// As [`Files::filter`], and then prints the course's `Execution time:` line.
    pub fn filter(&self, work: impl FnOnce(&mut Input, &mut Output) -> Result) -> Result {
        let start = Instant::now();
        self.files.filter(work)?;
        if self.time || io::stderr().is_terminal() {
            super::progress::end();
            let _ = writeln!(io::stderr(), "Execution time: {:.9}", start.elapsed().as_secs_f64());
        }
        Ok(())
    }
}

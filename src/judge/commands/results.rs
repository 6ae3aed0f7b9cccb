//! Gradescope's `results.json`, which must exist whatever happens.
//!
//! It is written before anything is run, and replaced whole after each step, so that even a judge
//! that is killed leaves the marks so far.

use std::path::{Path, PathBuf};

use serde_json::Value;

use super::grader::write_json;
use crate::filter::Result;
use crate::judge::report::json;

pub const UNFINISHED: &str =
    "The autograder was stopped before it had finished. These are the marks so far.";

/// The file, if one was asked for.
pub struct Results<'a> {
    path: Option<&'a Path>,
    latest: Value,
}

impl<'a> Results<'a> {
    /// Runs `work`, which updates the file. If that fails, the file says why.
    pub fn keeping<T>(
        path: Option<&'a Path>,
        work: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let mut results = Self { path, latest: Value::Null };
        results.update(|| json::gradescope(0.0, Vec::new(), UNFINISHED))?;
        work(&mut results).inspect_err(|error| {
            let mut latest = results.latest.take();
            latest["output"] = format!("Grading stopped: {error}").into();
            let _ = results.update(|| latest);
        })
    }

    pub fn update(&mut self, contents: impl FnOnce() -> Value) -> Result {
        let Some(path) = self.path else { return Ok(()) };
        self.latest = contents();
        write_json(path, &self.latest)
    }

    /// What a solution must not read.
    pub fn secret(&self) -> Option<PathBuf> {
        self.path.map(PathBuf::from)
    }
}

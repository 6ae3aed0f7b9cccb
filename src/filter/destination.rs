//! Where an answer goes: standard output, or an OUT.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use super::error::{Error, Result};
use super::output::Output;
use super::target::{self, Target};
use super::{platform, progress};
use crate::message::escaped;

/// Runs `write` on the file at `path`, which changes only if all goes well, or on stdout.
pub fn write_to<T>(path: Option<&Path>, write: impl FnOnce(&mut Output) -> Result<T>) -> Result<T> {
    let mut destination = Destination::open(path)?;
    let value = destination.write(write)?;
    destination.commit()?;
    Ok(value)
}

/// An open destination.
pub struct Destination {
    name: String,
    /// `None` for standard output.
    target: Option<Target>,
}

impl Destination {
    /// Prepares to write, and changes nothing yet.
    pub fn open(path: Option<&Path>) -> Result<Self> {
        let Some(path) = path.filter(|&path| path != Path::new("-") && !target::is_stdout(path))
        else {
            if crate::kernels::system::was_closed(1) || platform::stdout_file().is_none() {
                return Err(Error::Failed("stdout is closed".into()));
            }
            return Ok(Self { name: "stdout".into(), target: None });
        };
        let name = path.to_string_lossy().into_owned();
        let is_like_input = |path: &Path| path.to_string_lossy().to_lowercase().ends_with(".in");
        let real = fs::canonicalize(path).ok().filter(|real| real.is_file());
        if let Some(input) = real
            .as_deref()
            .and_then(|real| [path, real].into_iter().find(|path| is_like_input(path)))
        {
            return Err(Error::Usage(format!(
                "{} is named like an input, so it will not be overwritten; give one IN and then one OUT",
                escaped(&input.to_string_lossy())
            )));
        }
        let target = Target::open(path).map_err(|error| Error::io(&name, &error))?;
        Ok(Self { name, target: Some(target) })
    }

    /// Whether writing would change the regular file `input` while it is read.
    pub fn writes_into(&self, input: &File) -> bool {
        match &self.target {
            Some(target) => platform::is_same_file(input, &target.file),
            None => {
                platform::stdout_file().is_some_and(|stdout| platform::is_same_file(input, &stdout))
            }
        }
    }

    pub fn write<T>(&mut self, write: impl FnOnce(&mut Output) -> Result<T>) -> Result<T> {
        match &mut self.target {
            Some(target) => Output::with(&self.name, &mut target.file, write),
            None => Output::with(&self.name, &mut Stdout { is_widened: false }, write),
        }
    }

    /// Puts what was written in OUT's place.
    pub fn commit(self) -> Result {
        self.target.map_or(Ok(()), Target::commit).map_err(|error| Error::io(&self.name, &error))
    }
}

/// Standard output, which may be a narrow pipe, or the screen that shows the progress line.
struct Stdout {
    is_widened: bool,
}

impl Write for Stdout {
    fn write(&mut self, text: &[u8]) -> io::Result<usize> {
        if text.len() > platform::NARROW_PIPE && !std::mem::replace(&mut self.is_widened, true) {
            platform::widen_pipe(io::stdout());
        }
        progress::hidden(|| platform::when_ready(|| io::stdout().write(text)))
    }

    fn flush(&mut self) -> io::Result<()> {
        platform::when_ready(|| io::stdout().flush())
    }
}

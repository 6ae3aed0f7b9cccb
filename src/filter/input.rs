//! Where a program's text comes from.

use std::fs::File;
use std::io::{self, Read, Seek};
use std::path::Path;
use std::sync::{Arc, atomic::AtomicUsize};

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::{Error, Result, escaped, platform};

/// A named stream of UTF-8.
pub struct Input<'a> {
    name: String,
    pub(super) text: Box<dyn Read + Send + 'a>,
    /// The bytes left in a regular file. Reading any other stream may block.
    pub(super) length: Option<u64>,
    /// The bytes of a pipe that can be read at once, where that is known.
    pub(super) backlog: Option<Arc<AtomicUsize>>,
    /// Whether this is the file that standard output writes to.
    pub(super) is_stdout: bool,
}

impl<'a> Input<'a> {
    /// Reads `bytes`, which are UTF-8, or UTF-16 with a byte-order mark.
    pub fn new(name: &str, bytes: impl Read + Send + 'a) -> Self {
        let text = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes);
        Self {
            name: escaped(name),
            text: Box::new(text),
            length: None,
            backlog: None,
            is_stdout: false,
        }
    }

    /// Opens the file at `path`, or standard input.
    pub fn open(path: Option<&Path>) -> Result<Self> {
        let name = path.map_or("stdin".into(), Path::to_string_lossy);
        let failed = |error| Error::io(&name, &error);
        let file = path.map(File::open).transpose().map_err(failed)?;
        let Some(mut file) = file.or_else(platform::stdin_file) else {
            return Ok(Self::new(&name, io::stdin()));
        };
        let metadata = file.metadata().map_err(failed)?;
        if metadata.is_dir() {
            return Err(failed(io::ErrorKind::IsADirectory.into()));
        }
        let position = file.stream_position().ok().filter(|_| metadata.is_file());
        let length = position.map(|position| metadata.len().saturating_sub(position));
        #[cfg(target_os = "linux")]
        if length.is_none() {
            let relay = super::relay::Relay::new(file);
            return Ok(Self { backlog: Some(relay.backlog()), ..Self::new(&name, relay) });
        }
        let is_stdout = length.is_some() && platform::is_stdout(&metadata);
        Ok(Self { length, is_stdout, ..Self::new(&name, file) })
    }

    /// The same input, under another name in messages.
    pub fn named(self, name: &str) -> Self {
        Self { name: escaped(name), ..self }
    }

    /// An error about this input as a whole.
    pub fn error(&self, problem: impl std::fmt::Display) -> Error {
        Error::Failed(format!("{}: {problem}", self.name))
    }
}

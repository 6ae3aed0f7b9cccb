//! Where a program's text comes from.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::error::{Error, Result};
use super::platform;
use crate::message::escaped;
use crate::read;
use crate::read::file::RegularFile;
use crate::read::reader::{Pacing, Reader, Text};
use crate::read::rules::Rules;
use crate::read::sink::Sink;

/// A file of fewer bytes is read once, as holding its list costs less than a second look.
const WORTH_READING_TWICE: u64 = 8 << 20;

/// An open file, or standard input.
pub struct Opened {
    name: String,
    /// `None` for a console, which needs std's translation.
    file: Option<File>,
}

impl Opened {
    pub fn new(path: Option<&Path>) -> Result<Self> {
        let name = path.map_or("stdin".into(), Path::to_string_lossy).into_owned();
        if path.is_none() && crate::kernels::system::was_closed(0) {
            return Err(Error::Failed("stdin is closed".into()));
        }
        let file = path.map(File::open).transpose().map_err(|error| Error::io(&name, &error))?;
        Ok(Self { name, file: file.or_else(platform::stdin_file) })
    }

    pub fn file(&self) -> Option<&File> {
        self.file.as_ref()
    }

    pub fn input(&self) -> Result<Input<'_>> {
        let Some(file) = &self.file else { return Ok(Input::new(&self.name, io::stdin())) };
        let regular = if platform::is_regular(file) { RegularFile::new(file) } else { Ok(None) };
        let regular = regular.map_err(|error| Error::io(&self.name, &error))?;
        Ok(Input { regular, ..Input::new(&self.name, MaybePipe { file, bytes_read: 0 }) })
    }
}

/// A named text.
pub struct Input<'a> {
    name: String,
    stream: Box<dyn Read + 'a>,
    /// The same text, if it is a large regular file.
    regular: Option<RegularFile<'a>>,
}

impl<'a> Input<'a> {
    /// Reads `bytes`, and calls them `name` in messages.
    pub fn new(name: &str, bytes: impl Read + 'a) -> Self {
        Self { name: escaped(name), stream: Box::new(bytes), regular: None }
    }

    /// Settles the input's layout, and lets `read` go on from there.
    pub(crate) fn read<T>(
        &mut self,
        rules: Rules,
        read: impl FnOnce(Reader) -> std::result::Result<T, read::Error>,
    ) -> Result<T> {
        let text = match &self.regular {
            Some(file) => Text::File(file),
            None => Text::Stream(&mut self.stream),
        };
        Reader::open(text, rules, Pacing::USUAL).and_then(read).map_err(|error| self.error(error))
    }

    /// Streams the input to `sink`, until it ends or the sink is done.
    pub(crate) fn read_into(&mut self, rules: Rules, sink: &mut dyn Sink) -> Result {
        self.read(rules, |reader| reader.read(sink))
    }

    /// As [`Input::read`], if the input is a large file that can be read again. `read` gets that too.
    pub(crate) fn read_file<T>(
        &self,
        rules: Rules,
        read: impl FnOnce(&RegularFile, Reader) -> std::result::Result<T, read::Error>,
    ) -> Result<Option<T>> {
        let is_worth_it =
            |file: &&RegularFile| file.len() >= WORTH_READING_TWICE && file.can_be_read_twice();
        let Some(file) = self.regular.as_ref().filter(is_worth_it) else { return Ok(None) };
        let result = Reader::open(Text::File(file), rules, Pacing::USUAL)
            .and_then(|reader| read(file, reader));
        file.check_unchanged().and(result).map(Some).map_err(|error| self.error(error))
    }

    /// All its bytes, as they are.
    pub fn bytes(&mut self) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.stream.read_to_end(&mut bytes).map_err(|error| self.error(error))?;
        Ok(bytes)
    }

    /// How many bytes it has, if it is a large file.
    pub fn length(&self) -> Option<u64> {
        self.regular.as_ref().map(RegularFile::len)
    }

    /// An error about this input.
    pub fn error(&self, problem: impl Display) -> Error {
        Error::Failed(format!("{}: {problem}", self.name))
    }
}

/// A file that is widened, should it be a pipe, once it has given what one holds at first.
struct MaybePipe<'a> {
    file: &'a File,
    bytes_read: usize,
}

impl Read for MaybePipe<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = platform::when_ready(|| self.file.read(buffer))?;
        if self.bytes_read < platform::NARROW_PIPE {
            self.bytes_read += read;
            if self.bytes_read >= platform::NARROW_PIPE {
                platform::widen_pipe(self.file);
            }
        }
        Ok(read)
    }
}

/// All the bytes of the file at `path`, or of stdin.
pub fn read_all(path: Option<&Path>) -> Result<Vec<u8>> {
    Opened::new(path.filter(|&path| path != Path::new("-")))?.input()?.bytes()
}

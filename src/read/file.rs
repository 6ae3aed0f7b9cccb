//! A regular file, which any number of threads can read at any place, and more than once.

use std::fs::{File, Metadata};
use std::io::{self, Read, Seek, SeekFrom};
use std::ops::Range;
use std::time::{Duration, SystemTime};

use encoding_rs::Encoding;

use super::block::{AHEAD, Block, Origin};
use super::cut::{REACH, Units, unit_size};
use super::error::Error;

/// A file from the position at which it stood when it was opened.
#[derive(Debug)]
pub struct RegularFile<'a> {
    file: &'a File,
    start: u64,
    stamp: Stamp,
}

/// What any write to a file changes.
#[derive(Debug, PartialEq, Eq)]
struct Stamp {
    length: u64,
    modified: Option<SystemTime>,
    /// No program can set this one back. Windows has none in its metadata.
    changed: Option<SystemTime>,
}

impl Stamp {
    fn of(metadata: &Metadata) -> Self {
        #[cfg(unix)]
        let changed = {
            use std::os::unix::fs::MetadataExt;
            let since_epoch = Duration::new(metadata.ctime() as u64, metadata.ctime_nsec() as u32);
            SystemTime::UNIX_EPOCH.checked_add(since_epoch)
        };
        #[cfg(not(unix))]
        let changed = None;
        Self { length: metadata.len(), modified: metadata.modified().ok(), changed }
    }
}

impl<'a> RegularFile<'a> {
    /// `None` for a pipe or the like, and for a small file. That gains nothing, and the sizes that
    /// the system's own files state are not true.
    pub fn new(file: &'a File) -> io::Result<Option<Self>> {
        const SMALL: u64 = 128 << 10;
        Ok(Self::of_any_size(file)?.filter(|file| file.len() > SMALL))
    }

    pub fn of_any_size(mut file: &'a File) -> io::Result<Option<Self>> {
        let metadata = file.metadata()?;
        let start = metadata.is_file().then(|| file.stream_position()).transpose()?;
        Ok(start.map(|start| Self { file, start, stamp: Stamp::of(&metadata) }))
    }

    /// How many bytes there are to read.
    pub fn len(&self) -> u64 {
        self.stamp.length.saturating_sub(self.start)
    }

    /// Reads from the start, whatever has been read before.
    pub fn reader(&self) -> impl Read + use<'a> {
        Cursor { file: self.file, offset: self.start }
    }

    /// Leaves the file's position at its end, as plain reading would.
    pub fn finish(&self) -> Result<(), Error> {
        (&*self.file).seek(SeekFrom::End(0))?;
        self.check_unchanged()
    }

    pub fn check_unchanged(&self) -> Result<(), Error> {
        let is_same = Stamp::of(&self.file.metadata()?) == self.stamp;
        if is_same { Ok(()) } else { Err(Error::changed()) }
    }

    /// Whether any write from now on will show in the file's time. That moves in ticks, so a file
    /// that was written in this tick is waited for, unless ticks are whole seconds.
    pub fn can_be_read_twice(&self) -> bool {
        const TICK: Duration = Duration::from_millis(16);
        let Some(modified) = self.stamp.changed.or(self.stamp.modified) else { return false };
        let since_epoch = modified.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default();
        // A time in the future differs from that of any write.
        let age = modified.elapsed().unwrap_or(Duration::MAX);
        if since_epoch.subsec_nanos() == 0 {
            return age > Duration::from_secs(2);
        }
        std::thread::sleep(TICK.saturating_sub(age));
        true
    }

    /// Fills `block` with just these bytes, as if they were the whole input.
    pub fn fill_exactly(
        &self,
        block: &mut Block,
        bytes: Range<u64>,
        encoding: &'static Encoding,
    ) -> Result<(), Error> {
        let length = (bytes.end - bytes.start) as usize;
        self.read_at(block.room(length, self.start + bytes.start), bytes.start)?;
        block.decode(0..length, encoding, true);
        Ok(())
    }

    /// Fills `block` with the text between the cuts near both ends of `bytes`. The text to be read
    /// starts at `first`, which is a cut.
    pub fn fill(
        &self,
        block: &mut Block,
        first: u64,
        bytes: Range<u64>,
        encoding: &'static Encoding,
    ) -> Result<(), Error> {
        let unit = unit_size(encoding);
        let from = bytes.start.saturating_sub((REACH * unit) as u64).max(first);
        let to = self.len().min(bytes.end + (AHEAD * unit) as u64);
        let room = block.room((to - from) as usize, self.start + from);
        self.read_at(room, from)?;
        let units = Units { bytes: room, encoding };
        let cut_near = |offset: u64| units.cut((offset - from) as usize / unit);
        let is_last = bytes.end >= self.len();
        let start = cut_near(bytes.start) * unit;
        let end = if is_last { room.len() } else { (cut_near(bytes.end) * unit).max(start) };
        let ahead = units.ahead(end / unit);
        block.decode(start..end, encoding, is_last);
        block.ahead = ahead;
        // Positions in the text tell those in the file only if every unit became one byte.
        let is_even = block.text().len() * unit == end - start;
        block.origin = is_even.then_some(Origin { offset: from + start as u64, scale: unit });
        Ok(())
    }

    /// Fills `room` with the bytes from `offset` on.
    pub fn read_at(&self, room: &mut [u8], offset: u64) -> Result<(), Error> {
        match (Cursor { file: self.file, offset: self.start + offset }).read_exact(room) {
            Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => Err(Error::changed()),
            read => Ok(read?),
        }
    }
}

/// A position of its own in a shared file.
struct Cursor<'a> {
    file: &'a File,
    offset: u64,
}

impl Read for Cursor<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        #[cfg(not(windows))]
        let read = std::os::unix::fs::FileExt::read_at(self.file, buffer, self.offset)?;
        #[cfg(windows)]
        let read = std::os::windows::fs::FileExt::seek_read(self.file, buffer, self.offset)?;
        self.offset += read as u64;
        Ok(read)
    }
}

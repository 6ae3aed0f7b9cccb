//! Reads source files into memory, within limits. Nothing of an archive is unpacked by its own names.

use std::io::{self, BufReader, Cursor, Read, Seek};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;

use super::tree::{MOST_ENTRIES, plain_path, too_many_entries, zip_items};
use super::{SourceFile, Submission, ends_with_any, is_hidden};
use crate::message::escaped;

const MOST_SOURCES: usize = 2000;
const LARGEST_SOURCE: u64 = 4 << 20;
const MOST_SOURCE_BYTES: usize = 64 << 20;
const LARGEST_ARCHIVE: u64 = 1 << 30;
/// Archives inside others are held in memory, and may have so many bytes together.
const MOST_INNER_BYTES: u64 = 256 << 20;
const DEEPEST_ARCHIVE: usize = 4;

const SOURCES: [&str; 6] = [".java", ".cpp", ".cc", ".cxx", ".hpp", ".h"];
const GZIPPED_TARS: [&str; 2] = [".tar.gz", ".tgz"];
const ARCHIVES: [&str; 10] =
    [".zip", ".tar", ".tgz", ".gz", ".rar", ".7z", ".xz", ".bz2", ".zst", ".zipx"];

pub fn is_source(name: &str) -> bool {
    ends_with_any(name, &SOURCES)
}

/// The encoding that a student's or a platform's file is in.
pub fn encoding_of(bytes: &[u8]) -> &'static Encoding {
    let detected = || {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(bytes, true);
        detector.guess(None, Utf8Detection::Allow)
    };
    Encoding::for_bom(bytes).map_or_else(detected, |(marked, _)| marked)
}

/// A submission, as far as it has been read.
#[derive(Default)]
pub struct Gatherer {
    submission: Submission,
    entries: usize,
    inner_bytes: u64,
    unpacked_bytes: u64,
    depth: usize,
}

impl Gatherer {
    /// Whether a file of this name can matter.
    pub fn wants(path: &str) -> bool {
        is_source(path) || ends_with_any(path, &ARCHIVES)
    }

    /// Takes a source or an archive that is on a disk.
    pub fn add(&mut self, path: &str, file: impl Read + Seek) -> io::Result<()> {
        if is_source(path) {
            return self.add_source(path, file);
        }
        self.try_archive(path, |this| this.open_archive(&format!("{path}/"), path, file));
        Ok(())
    }

    /// Takes a source or an archive that is in an archive.
    pub fn add_packed(&mut self, path: &str, file: io::Result<impl Read>) -> io::Result<()> {
        if is_source(path) {
            return self.add_source(path, file?);
        }
        self.try_archive(path, |this| {
            let mut bytes = Vec::new();
            let room = MOST_INNER_BYTES.saturating_sub(this.inner_bytes);
            this.inner_bytes += file?.take(room + 1).read_to_end(&mut bytes)? as u64;
            if this.inner_bytes > MOST_INNER_BYTES {
                return Err(io::Error::other("expected at most 256 MiB of archives in archives"));
            }
            this.open_archive(&format!("{path}/"), path, Cursor::new(bytes))
        });
        Ok(())
    }

    pub fn finish(mut self) -> Submission {
        self.submission.files.sort_by(|first, second| first.path.cmp(&second.path));
        self.submission
    }

    /// An archive that cannot be opened costs only itself.
    fn try_archive(&mut self, path: &str, open: impl FnOnce(&mut Self) -> io::Result<()>) {
        let before = self.submission.files.len();
        self.depth += 1;
        let opened = match self.depth {
            ..=DEEPEST_ARCHIVE => open(self),
            _ => Err(io::Error::other("expected archives nested at most 4 deep")),
        };
        self.depth -= 1;
        if let Err(cause) = opened {
            self.submission.files.truncate(before);
            self.submission.unopened.push(escaped(&format!("{path} cannot be opened: {cause}")));
        }
    }

    /// Takes the files of the archive called `name`, with `prefix` before each path.
    pub fn open_archive(
        &mut self,
        prefix: &str,
        name: &str,
        mut file: impl Read + Seek,
    ) -> io::Result<()> {
        if file.seek(io::SeekFrom::End(0))? > LARGEST_ARCHIVE {
            return Err(io::Error::other("expected an archive of at most 1 GiB"));
        }
        file.rewind()?;
        let mut file = BufReader::new(file);
        if ends_with_any(name, &GZIPPED_TARS) {
            return self.open_tar(prefix, &mut flate2::read::MultiGzDecoder::new(file));
        }
        if ends_with_any(name, &[".tar"]) {
            return self.open_tar(prefix, &mut file);
        }
        if !ends_with_any(name, &[".zip"]) {
            return Err(io::Error::other("expected a source file, a .zip, a .tar.gz or a .tar"));
        }
        let mut zip = zip::ZipArchive::new(file)?;
        self.count_entries(zip.len())?;
        for (index, inside) in zip_items(&zip)? {
            if Self::wants(&inside) {
                let file = zip.by_index(index).map_err(io::Error::from);
                self.add_packed(&format!("{prefix}{inside}"), file)?;
            }
        }
        Ok(())
    }

    fn open_tar(&mut self, prefix: &str, file: &mut dyn Read) -> io::Result<()> {
        let room = LARGEST_ARCHIVE.saturating_sub(self.unpacked_bytes);
        for entry in tar::Archive::new(file.take(room)).entries()? {
            let entry = entry?;
            self.count_entries(1)?;
            self.unpacked_bytes = self.unpacked_bytes.saturating_add(entry.size());
            if self.unpacked_bytes > LARGEST_ARCHIVE {
                return Err(io::Error::other("expected at most 1 GiB once it is unpacked"));
            }
            let inside = plain_path(&String::from_utf8_lossy(&entry.path_bytes()));
            if entry.header().entry_type().is_file() && Self::wants(&inside) && !is_hidden(&inside)
            {
                self.add_packed(&format!("{prefix}{inside}"), Ok(entry))?;
            }
        }
        Ok(())
    }

    fn count_entries(&mut self, more: usize) -> io::Result<()> {
        self.entries += more;
        if self.entries > MOST_ENTRIES { Err(too_many_entries()) } else { Ok(()) }
    }

    fn add_source(&mut self, path: &str, file: impl Read) -> io::Result<()> {
        let mut bytes = Vec::new();
        file.take(LARGEST_SOURCE + 1).read_to_end(&mut bytes)?;
        let files = &mut self.submission.files;
        let so_far: usize = files.iter().map(|file| file.text.len()).sum();
        if bytes.len() as u64 > LARGEST_SOURCE
            || so_far + bytes.len() > MOST_SOURCE_BYTES
            || files.len() == MOST_SOURCES
        {
            return Err(io::Error::other(
                "expected at most 2,000 source files, of up to 4 MiB each and 64 MiB in all",
            ));
        }
        let (text, _) = encoding_of(&bytes).decode_with_bom_removal(&bytes);
        files.push(SourceFile { path: path.into(), text: text.into(), is_neighbour: false });
        Ok(())
    }
}

//! The ways in which a text can reach the reader, and a sink that notes what comes of it.

use std::io::{Read, Seek, Write};

use fastrand::Rng;

use crate::read::Error;
use crate::read::file::RegularFile;
use crate::read::reader::{Pacing, Reader, Text};
use crate::read::rules::Rules;
use crate::read::sink::{Flow, Halt, List, Sink};

/// Writes down all that it hears. It refuses the number 13 and is done at 14, as real sinks may.
pub struct Recorder {
    pub takes_all: bool,
    pub heard: Vec<String>,
}

impl Sink for Recorder {
    fn numbers(&mut self, numbers: &[i32]) -> Flow {
        numbers.iter().enumerate().try_for_each(|(index, number)| {
            self.heard.push(number.to_string());
            match number {
                _ if self.takes_all => Ok(()),
                13 => Halt::refuse(13, "better luck").map_err(|halt| halt.after(index)),
                14 => Halt::done(),
                _ => Ok(()),
            }
        })
    }

    fn first_value(&mut self, value: i32) -> Flow {
        // Where a length is ruled out early, the value comes with the others.
        let start = self.heard.iter().rposition(|event| event.starts_with("List"));
        self.heard.insert(start.map_or(0, |start| start + 1), value.to_string());
        Ok(())
    }

    fn other_value(&mut self, text: &[u8]) -> Flow {
        self.heard.push(text.escape_ascii().to_string());
        Ok(())
    }

    fn begin_list(&mut self, list: List) -> Flow {
        self.heard.push(format!("{list:?}"));
        Ok(())
    }

    fn end_list(&mut self) -> Flow {
        self.heard.push("end".into());
        Ok(())
    }

    fn end_line(&mut self) -> Flow {
        self.heard.push("line".into());
        Ok(())
    }
}

/// Gives at most so many bytes a read.
pub struct Trickle<'a> {
    pub text: &'a [u8],
    pub most: usize,
}

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        let length = buffer.len().min(self.most);
        self.text.read(&mut buffer[..length])
    }
}

/// Calls `check` with readers that cut and deliver `text` in different ways, the plainest first.
pub fn each_way(
    rng: &mut Rng,
    text: &[u8],
    rules: Rules,
    mut check: impl FnMut(Result<Reader, Error>, Option<&RegularFile>),
) {
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(text).unwrap();
    file.rewind().unwrap();
    let file = RegularFile::of_any_size(&file).unwrap().unwrap();
    let finest = text.len() / 300 + 1;
    for block in [1 << 15, rng.usize(finest..finest + 5), rng.usize(5..100), rng.usize(100..1500)] {
        let threads = if rng.u8(..16) == 0 { || 3 } else { || 1 };
        let pacing = Pacing { block: 2 * block, bytes_per_thread: 1, threads };
        let most = if block < 100 && rng.bool() { rng.usize(1..20) } else { usize::MAX };
        check(Reader::open(Text::Stream(&mut Trickle { text, most }), rules, pacing), None);
        check(Reader::open(Text::File(&file), rules, pacing), Some(&file));
    }
}

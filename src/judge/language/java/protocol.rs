//! The messages between the judge and its JVMs. The other end is `harness/AlgoPipe.java`.
//!
//! A request is its fields, and a reply has [`MARK`] and its length before them. Numbers are big-endian,
//! and bytes, texts and lists follow their length.

use std::io::{self, BufRead, Read};

/// A JVM's first line. Anything before it is the JVM's own.
const GREETING: &[u8] = b"ALGOFILTERS\n";
/// It shows whether a solution has written between two replies.
const MARK: [u8; 4] = *b"ALGO";
/// The solution shares a process with the harness, so no length is taken on trust.
const LONGEST_REPLY: usize = 128 << 20;

/// A message that is being written.
#[derive(Default)]
pub struct Encoder(Vec<u8>);

impl Encoder {
    pub fn byte(&mut self, byte: u8) -> &mut Self {
        self.0.push(byte);
        self
    }

    pub fn long(&mut self, number: i64) -> &mut Self {
        self.0.extend(number.to_be_bytes());
        self
    }

    pub fn count(&mut self, count: usize) -> &mut Self {
        self.0.extend((count as u32).to_be_bytes());
        self
    }

    pub fn bytes(&mut self, bytes: impl AsRef<[u8]>) -> &mut Self {
        self.count(bytes.as_ref().len());
        self.0.extend(bytes.as_ref());
        self
    }

    pub fn write_to(&self, output: &mut impl io::Write) -> io::Result<()> {
        output.write_all(&self.0)
    }
}

/// What is left to read of a reply.
pub struct Decoder<'a>(pub &'a [u8]);

impl Decoder<'_> {
    pub fn byte(&mut self) -> io::Result<u8> {
        array(&mut self.0).map(|[byte]| byte)
    }

    pub fn long(&mut self) -> io::Result<u64> {
        array(&mut self.0).map(u64::from_be_bytes)
    }

    pub fn count(&mut self) -> io::Result<usize> {
        array(&mut self.0).map(|bytes| u32::from_be_bytes(bytes) as usize)
    }

    pub fn bytes(&mut self) -> io::Result<Vec<u8>> {
        let length = self.count()?;
        Ok(self.0.split_off(..length).ok_or(io::ErrorKind::UnexpectedEof)?.to_vec())
    }

    pub fn text(&mut self) -> io::Result<String> {
        Ok(String::from_utf8_lossy(&self.bytes()?).into_owned())
    }

    pub fn list<T>(&mut self, item: impl Fn(&mut Self) -> io::Result<T>) -> io::Result<Vec<T>> {
        (0..self.count()?).map(|_| item(self)).collect()
    }
}

/// Reads up to the first reply, and says whether the JVM has started.
pub fn read_greeting(input: &mut impl BufRead) -> bool {
    let mut line = Vec::new();
    while line != GREETING {
        line.clear();
        if !matches!(input.read_until(b'\n', &mut line), Ok(1..)) {
            return false;
        }
    }
    true
}

pub fn read_reply(input: &mut impl Read) -> io::Result<Vec<u8>> {
    let mark = array(input)?;
    let length = u32::from_be_bytes(array(input)?) as usize;
    if mark != MARK || length > LONGEST_REPLY {
        return Err(io::ErrorKind::InvalidData.into());
    }
    let mut reply = vec![0; length];
    input.read_exact(&mut reply).map(|()| reply)
}

fn array<const N: usize>(input: &mut impl Read) -> io::Result<[u8; N]> {
    let mut bytes = [0; N];
    input.read_exact(&mut bytes).map(|()| bytes)
}

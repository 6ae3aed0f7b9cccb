//! The bytes that pass between the judge and `java/AlgoHarness.java`. Numbers are big-endian.
//!
//! A request is whether statics are kept, the time limit in nanoseconds, the number, and the lists,
//! each after its length. A reply is the fields of [`read_reply`], in that order.

use std::io::{self, BufRead, Read};
use std::time::Duration;

use crate::judge::case::Case;
use crate::judge::run::{Cost, Ending, Run};
use crate::judge::verdict::{Fault, Verdict};

/// The harness's first line. Anything before it is the JVM's own.
const GREETING: &[u8] = b"ALGOFILTERS\n";
/// The solution shares a process with the harness, so no length is taken on trust.
const LONGEST_TEXT: u64 = 64 << 20;

/// What the harness says of one case.
pub struct Reply {
    /// The limits in its ending are yet to be filled in.
    pub run: Run,
    /// Whether the JVM is unfit for more.
    pub is_last: bool,
    pub has_statics: bool,
}

pub fn write_request(case: &Case, keeps_statics: bool, limit: Duration, bytes: &mut Vec<u8>) {
    bytes.push(keeps_statics.into());
    bytes.extend((limit.as_nanos().min(1 << 56) as i64).to_be_bytes());
    bytes.extend((case.number as i32).to_be_bytes());
    bytes.extend((case.lists.len() as i32).to_be_bytes());
    for list in &case.lists {
        bytes.extend((list.len() as i32).to_be_bytes());
        bytes.extend(list.iter().flat_map(|value| value.to_be_bytes()));
    }
}

/// Reads up to the harness's first reply, and says whether it has started.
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

pub fn read_reply(input: &mut impl Read) -> io::Result<Reply> {
    let [code, has_statics] = array(input)?;
    let mut count = || array(input).map(u64::from_be_bytes);
    let cost = Cost {
        time: Duration::from_nanos(count()?),
        allocated_bytes: count()?,
        comparisons: count()?,
        characters_read: count()?,
        elements_moved: count()?,
        resident_bytes: None,
    };
    let answer = bytes(input)?;
    let printed = bytes(input)?;
    let stderr = bytes(input)?;
    let exception = text(input)?;
    let message = text(input)?;
    let frames = text(input)?;
    let [count] = array(input)?;
    let faults = (0..count).map(|_| fault(input)).collect::<io::Result<_>>()?;
    let ending = match code {
        0 => Ending::Returned,
        1 if message.is_empty() => Ending::Crashed { message: exception.clone(), kind: exception },
        1 => Ending::Crashed { message: format!("{exception}: {message}"), kind: exception },
        2 => Ending::TimeLimit(Duration::ZERO),
        3 => Ending::MemoryLimit { mebibytes: 0 },
        4 if !answer.is_empty() => Ending::Returned,
        4 => Ending::Crashed { kind: "exit".into(), message: "it called System.exit".into() },
        5 => Ending::Unusable(message),
        _ => return Err(io::ErrorKind::InvalidData.into()),
    };
    let is_last = code == 4 || ending.is_costly();
    let run = Run { ending, is_method: true, answer, printed, stderr, frames, faults, cost };
    Ok(Reply { run, is_last, has_statics: has_statics != 0 })
}

fn fault(input: &mut impl Read) -> io::Result<Fault> {
    let verdict = if text(input)? == Verdict::BrokenRule.name() {
        Verdict::BrokenRule
    } else {
        Verdict::WrongAnswer
    };
    Ok(Fault { verdict, kind: text(input)?, message: text(input)? })
}

fn array<const N: usize>(input: &mut impl Read) -> io::Result<[u8; N]> {
    let mut bytes = [0; N];
    input.read_exact(&mut bytes).map(|()| bytes)
}

fn bytes(input: &mut impl Read) -> io::Result<Vec<u8>> {
    let length = u64::from(u32::from_be_bytes(array(input)?));
    let mut bytes = Vec::new();
    input.take(length.min(LONGEST_TEXT)).read_to_end(&mut bytes)?;
    if bytes.len() as u64 == length { Ok(bytes) } else { Err(io::ErrorKind::UnexpectedEof.into()) }
}

fn text(input: &mut impl Read) -> io::Result<String> {
    Ok(String::from_utf8_lossy(&bytes(input)?).into_owned())
}

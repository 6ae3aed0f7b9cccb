//! What one run of a solution left, before anything is made of it.

use std::time::Duration;

use super::verdict::{Fault, Kind};

/// What a run may use.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// Time on a processor or asleep, but not waiting for a core.
    pub time: Duration,
    /// Bytes: resident ones for a process, and the heap for Java.
    pub memory: Option<u64>,
}

impl Limits {
    /// The time that the courses' servers allow.
    pub const USUAL: Self = Self { time: Duration::from_secs(5), memory: None };
    /// However busy the machine, a run ends after so many times its limit on the clock.
    pub const WALL_FACTOR: u32 = 8;

    /// Unless a limit is given, it leaves room in the 768 MB of an autograder.
    pub fn memory_of_a_submission(self) -> u64 {
        self.memory.unwrap_or(512 << 20)
    }
}

/// How a run ended.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Ending {
    #[default]
    Returned,
    /// By an exception of this class, an exit code or a signal.
    Crashed {
        kind: String,
        message: String,
    },
    TimeLimit(Duration),
    MemoryLimit {
        mebibytes: u64,
    },
    /// It wrote without end to this stream.
    Flooded {
        stream: &'static str,
    },
    /// It lacks what the assignment's tests call.
    Unusable(String),
}

/// What a run cost. A count is 0 where there is none.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cost {
    pub time: Duration,
    pub resident_bytes: Option<u64>,
    pub allocated_bytes: u64,
    pub comparisons: u64,
    pub characters_read: u64,
    /// Those of the list that the method was given, by removing others.
    pub elements_moved: u64,
}

/// One run.
#[derive(Clone, Debug, Default)]
pub struct Run {
    pub ending: Ending,
    /// Whether it was a method's, and not a whole program's.
    pub is_method: bool,
    /// Whether a method read the standard input, which holds nothing for it.
    pub has_read_stdin: bool,
    pub answer: Vec<u8>,
    /// What it wrote to stdout, where that is not its answer.
    pub printed: Vec<u8>,
    pub stderr: Vec<u8>,
    /// The solution's own stack frames when it ended, a line each.
    pub frames: String,
    /// The solution's line in which most of the time went, if the run was long enough to tell.
    pub hot_line: String,
    /// What the executor found wrong beside the answer, such as a tree's links.
    pub faults: Vec<Fault>,
    pub cost: Cost,
}

impl Ending {
    /// The class of the exception that ends too deep a recursion.
    pub const STACK_OVERFLOW: &str = "java.lang.StackOverflowError";

    pub fn fault(&self) -> Option<Fault> {
        Some(match self {
            Self::Returned => return None,
            Self::Crashed { kind, message } => Kind::Crash(kind.clone()).with(message),
            Self::TimeLimit(limit) => {
                let seconds = limit.as_millis() as f64 / 1000.0;
                Kind::Time.with(format!("it ran for over {seconds} s"))
            }
            Self::MemoryLimit { mebibytes } => {
                Kind::Memory.with(format!("it used over {mebibytes} MiB"))
            }
            Self::Flooded { stream } => {
                Kind::Flood.with(format!("it was stopped in a flood of output on {stream}"))
            }
            Self::Unusable(message) => Kind::Unusable.with(message),
        })
    }

    /// Whether it takes so long to come about that more of the same are not worth running.
    pub fn is_costly(&self) -> bool {
        match self {
            Self::Returned => false,
            Self::Crashed { kind, .. } => kind == Self::STACK_OVERFLOW || kind.starts_with("exit"),
            _ => true,
        }
    }
}

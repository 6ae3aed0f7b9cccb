//! A compiled solution, in the JVM of `harness/AlgoHarness.java`. A run that leaves the JVM unfit
//! costs only the start of another.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use super::compile::Compiled;
use super::machine::{Machine, Machines, Silence};
use super::protocol::{Decoder, Encoder};
use crate::filter::Result;
use crate::judge::case::Case;
use crate::judge::executor::{Executor, RunOptions};
use crate::judge::problem::Problem;
use crate::judge::requirement::{NO_RECURSION, Requirement};
use crate::judge::run::{Cost, Ending, Limits, Run};
use crate::judge::verdict::{Fault, Kind, State};

const STACK: i64 = 64 << 20;
/// The stack of a method that may not recurse, which a deep tree is certain to overflow.
const SMALL_STACK: i64 = 512 << 10;
/// Small cases are sent so many at a time.
const BATCH_CASES: usize = 256;

/// The kinds of request.
const LOAD: u8 = 0;
const CALL: u8 = 1;
const CALL_WITH_OLD_STATICS: u8 = 2;
const CALL_FOR_SAMPLES: u8 = 3;

/// A solution's classes, and the JVM that has them.
pub struct Solution<'a> {
    machines: &'a Machines,
    machine: Option<Machine>,
    problem: &'static dyn Problem,
    compiled: Arc<Compiled>,
    /// The class with its package.
    class: String,
    has_statics: bool,
}

/// What the harness says of one case.
struct Reply {
    run: Run,
    /// Whether the JVM is unfit for more.
    is_last: bool,
    has_statics: bool,
}

impl<'a> Solution<'a> {
    pub fn new(
        machines: &'a Machines,
        problem: &'static dyn Problem,
        compiled: Arc<Compiled>,
        class: String,
    ) -> Self {
        Self { machines, machine: None, problem, compiled, class, has_statics: false }
    }

    fn load(&self) -> Result<Machine> {
        let stack = if self.problem.facts().requirements.contains(&NO_RECURSION) {
            SMALL_STACK
        } else {
            STACK
        };
        let mut request = Encoder::default();
        request.byte(LOAD).bytes(self.problem.name()).bytes(&self.class);
        request.long(stack).long(Limits::WALL_FACTOR.into()).count(self.compiled.classes.len());
        for class in &self.compiled.classes {
            request.bytes(&class.name).bytes(&class.bytes);
        }
        let machine = self.machines.take_harness()?;
        machine.send(request);
        Ok(machine)
    }

    /// The first call is of the kind `first`, and the others of the kind `later`.
    fn call(
        &mut self,
        cases: &[Case],
        [first, later]: [u8; 2],
        options: RunOptions,
    ) -> Result<Vec<Run>> {
        let mut machine = self.machine.take().map_or_else(|| self.load(), Ok)?;
        let mut request = Encoder::default();
        for (index, case) in cases.iter().enumerate() {
            request.byte(if index == 0 { first } else { later });
            request.long(options.limit.as_nanos().min(1 << 56) as i64).long(case.number);
            request.bytes(self.problem.text(case)?);
        }
        machine.send(request);
        let mut runs = Vec::new();
        for _ in cases {
            let received = machine.receive(options.limit, options.is_unwanted)?;
            let decoded = received
                .and_then(|reply| self.decode(&reply, options.limit).map_err(|_| Silence::Ended));
            let reply = decoded.unwrap_or_else(|silence| {
                let ending = self.ending_of(silence, options.limit);
                let run = Run { ending, stderr: machine.stderr(), ..Run::default() };
                Reply { run, is_last: true, has_statics: false }
            });
            self.has_statics |= reply.has_statics;
            runs.push(reply.run);
            if reply.is_last {
                return Ok(runs);
            }
        }
        self.machine = Some(machine);
        Ok(runs)
    }

    fn ending_of(&self, silence: Silence, limit: Duration) -> Ending {
        match silence {
            Silence::OutOfTime => Ending::TimeLimit(limit),
            Silence::OutOfMemory => Ending::MemoryLimit { mebibytes: self.machines.heap >> 20 },
            Silence::Ended => Ending::Crashed {
                kind: "exit".into(),
                message: "it ended the JVM, or wrote around System.out".into(),
            },
        }
    }

    fn decode(&self, reply: &[u8], limit: Duration) -> io::Result<Reply> {
        const EXITED: u8 = 4;
        let mut reply = Decoder(reply);
        let code = reply.byte()?;
        let has_statics = reply.byte()? != 0;
        let has_read_stdin = reply.byte()? != 0;
        let cost = Cost {
            time: Duration::from_nanos(reply.long()?),
            allocated_bytes: reply.long()?,
            comparisons: reply.long()?,
            characters_read: reply.long()?,
            elements_moved: reply.long()?,
            resident_bytes: None,
        };
        let answer = reply.bytes()?;
        let printed = reply.bytes()?;
        let stderr = reply.bytes()?;
        let exception = reply.text()?;
        let message = reply.text()?;
        let frames = reply.text()?;
        let hot_line = reply.text()?;
        let faults = reply.list(|reply| Ok(fault(&reply.text()?, reply.text()?)))?;
        let ending = match code {
            0 => Ending::Returned,
            1 if message.is_empty() => {
                Ending::Crashed { message: exception.clone(), kind: exception }
            }
            1 => Ending::Crashed { message: format!("{exception}: {message}"), kind: exception },
            2 => self.ending_of(Silence::OutOfTime, limit),
            3 => self.ending_of(Silence::OutOfMemory, limit),
            EXITED if !answer.is_empty() => Ending::Returned,
            EXITED => {
                Ending::Crashed { kind: "exit".into(), message: "it called System.exit".into() }
            }
            5 => Ending::Unusable(message),
            _ => return Err(io::ErrorKind::InvalidData.into()),
        };
        let is_last = code == EXITED || ending.is_costly();
        let is_method = true;
        let run = Run {
            ending,
            is_method,
            has_read_stdin,
            answer,
            printed,
            stderr,
            frames,
            hot_line,
            faults,
            cost,
        };
        Ok(Reply { run, is_last, has_statics })
    }
}

/// A fault by the name that the harness has for its kind.
fn fault(name: &str, message: String) -> Fault {
    let kind = match name {
        "links" => Kind::State(State::Links),
        "size" => Kind::State(State::Size),
        "find" => Kind::State(State::Find),
        "other" => Kind::State(State::OtherChanged),
        "comparator" => Kind::State(State::Comparator),
        _ => Requirement::named(name).map_or(Kind::State(State::Changed), Kind::Broken),
    };
    kind.with(message)
}

impl Executor for Solution<'_> {
    fn run(&mut self, cases: &[Case], options: RunOptions) -> Result<Vec<Run>> {
        let count = cases.iter().take(BATCH_CASES).take_while(|case| case.is_readable()).count();
        self.call(&cases[..count.max(1)], [CALL; 2], options)
    }

    fn restart(&mut self) {
        self.machine = None;
    }

    fn run_sharing_statics(
        &mut self,
        cases: &[Case],
        options: RunOptions,
    ) -> Result<Option<Vec<Run>>> {
        if !self.has_statics {
            return Ok(None);
        }
        self.call(cases, [CALL, CALL_WITH_OLD_STATICS], options).map(Some)
    }

    fn hot_line(&mut self, case: &Case, options: RunOptions) -> Result<String> {
        let cases = std::slice::from_ref(case);
        Ok(self.call(cases, [CALL_FOR_SAMPLES; 2], options)?.remove(0).hot_line)
    }
}

impl Drop for Solution<'_> {
    fn drop(&mut self) {
        if let Some(machine) = self.machine.take() {
            self.machines.leave_harness(machine);
        }
    }
}

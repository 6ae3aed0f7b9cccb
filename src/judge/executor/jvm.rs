//! A Java solution in one warm JVM, which is started again after a run that leaves it unfit.

use std::fs::File;
use std::io::{BufReader, Write};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use tempfile::TempDir;

use super::interface::Executor;
use super::protocol::{self, Reply};
use super::recursion;
use crate::filter::{Error, Result};
use crate::judge::case::Case;
use crate::judge::problem::{Entry, Problem};
use crate::judge::run::{Ending, Limits, Run};
use crate::judge::system::child::Child;
use crate::judge::system::cleanup::in_scratch;
use crate::judge::system::supervise::head_of;
use crate::judge::system::workspace::{Role, Workspace};
use crate::message::escaped;

/// The heap, unless a memory limit is given. It leaves room in the 768 MB of an autograder.
const USUAL_HEAP: u64 = 512 << 20;
/// What a JVM may need beside its heap.
const BESIDE_HEAP: u64 = 768 << 20;
const STACK: u64 = 64 << 20;
/// The stack of a method that may not recurse, which a deep tree is certain to overflow.
const SMALL_STACK: u64 = 512 << 10;
/// Small cases are sent so many at a time.
const BATCH_CASES: usize = 256;

/// Options for any JVM that we start: one collector thread, and nothing written outside its folder.
pub const JVM_OPTIONS: [&str; 4] =
    ["-XX:+IgnoreUnrecognizedVMOptions", "-XX:+UseSerialGC", "-XX:-UsePerfData", "-Xshare:auto"];
/// Variables through which a user's settings would reach every JVM.
pub const JVM_VARIABLES: [&str; 4] =
    ["JAVA_TOOL_OPTIONS", "_JAVA_OPTIONS", "JDK_JAVA_OPTIONS", "CLASSPATH"];

/// A JDK, with the harness compiled for it.
pub struct Jdk {
    pub home: PathBuf,
    pub javac: PathBuf,
    pub harness: PathBuf,
}

/// A compiled Java solution.
pub struct Jvm<'a> {
    running: Option<Running>,
    problem: &'static dyn Problem,
    jdk: &'a Jdk,
    classes: PathBuf,
    /// The class with its package.
    class: String,
    limits: Limits,
    has_statics: bool,
    workspace: Workspace<'a>,
}

/// A live JVM. Threads of their own move the bytes, so that a full pipe holds nothing up.
struct Running {
    child: Child,
    requests: Sender<Vec<u8>>,
    /// `None` says that the harness has started.
    replies: Receiver<Option<Reply>>,
    has_started: bool,
    scratch: TempDir,
}

impl<'a> Jvm<'a> {
    pub fn new(
        problem: &'static dyn Problem,
        jdk: &'a Jdk,
        classes: PathBuf,
        class: String,
        limits: Limits,
        workspace: Workspace<'a>,
    ) -> Self {
        Self { running: None, problem, jdk, classes, class, limits, has_statics: false, workspace }
    }

    fn heap(&self) -> u64 {
        self.limits.memory.unwrap_or(USUAL_HEAP)
    }

    fn start(&self) -> Result<Running> {
        let scratch = self.workspace.new_folder()?;
        let stack =
            if self.problem.facts().iterative_method.is_some() { SMALL_STACK } else { STACK };
        let mut command = Command::new(
            self.jdk.javac.with_file_name(format!("java{}", std::env::consts::EXE_SUFFIX)),
        );
        JVM_VARIABLES.iter().for_each(|variable| _ = command.env_remove(variable));
        command
            .args(JVM_OPTIONS)
            .args([format!("-Xmx{}", self.heap()), format!("-Xms{}", self.heap().min(128 << 20))]);
        // A long loop must let the harness look at it, and a frequent exception must keep its frames.
        command.args([
            "-XX:+UseCountedLoopSafepoints",
            "-XX:LoopStripMiningIter=1000",
            "-XX:-OmitStackTraceInFastThrow",
        ]);
        command.args([
            "-XX:+DisplayVMOutputToStderr",
            "-XX:+DisableAttachMechanism",
            "-Xlog:disable",
        ]);
        command.arg("-cp").arg(&self.jdk.harness).args(["AlgoHarness", self.problem.name()]);
        command.arg(&self.classes).args([
            &self.class,
            &stack.to_string(),
            &Limits::WALL_FACTOR.to_string(),
        ]);
        command.stdin(Stdio::piped()).stdout(Stdio::piped());
        command.stderr(File::create(scratch.path().join("stderr")).map_err(in_scratch)?);
        let reads = [self.jdk.home.clone(), self.jdk.harness.clone()];
        let mut child = self.workspace.spawn(command, Role::Solution, scratch.path(), &reads)?;

        let (mut stdin, stdout) = child.take_pipes().expect("both were asked for");
        let (requests, to_write) = mpsc::channel::<Vec<u8>>();
        let (have_come, replies) = mpsc::sync_channel(BATCH_CASES);
        thread::spawn(move || to_write.iter().try_for_each(|request| stdin.write_all(&request)));
        thread::spawn(move || {
            let mut stdout = BufReader::new(stdout);
            let mut is_open = protocol::read_greeting(&mut stdout) && have_come.send(None).is_ok();
            while is_open {
                is_open = protocol::read_reply(&mut stdout)
                    .is_ok_and(|reply| have_come.send(Some(reply)).is_ok());
            }
        });
        Ok(Running { child, requests, replies, has_started: false, scratch })
    }

    fn run_batch(&mut self, cases: &[Case], keeps_statics: bool) -> Result<Vec<Run>> {
        let mut running = self.running.take().map_or_else(|| self.start(), Ok)?;
        let mut request = Vec::new();
        cases.iter().for_each(|case| {
            protocol::write_request(case, keeps_statics, self.limits.time, &mut request)
        });
        // If the JVM has ended, that shows when its reply is missing.
        let _ = running.requests.send(request);
        let mut runs = Vec::new();
        for _ in cases {
            let Reply { mut run, is_last, has_statics } =
                running.next_reply(self.limits.time, self.heap())?;
            self.has_statics |= has_statics;
            match &mut run.ending {
                Ending::TimeLimit(limit) => *limit = self.limits.time,
                Ending::MemoryLimit { mebibytes } => *mebibytes = self.heap() >> 20,
                _ => {}
            }
            runs.push(run);
            if is_last {
                return Ok(runs);
            }
        }
        self.running = Some(running);
        Ok(runs)
    }
}

impl Running {
    /// The harness keeps the limits. This only steps in if the solution has got around it.
    fn next_reply(&mut self, limit: Duration, heap: u64) -> Result<Reply> {
        const TICK: Duration = Duration::from_millis(200);
        let mut patience =
            limit.saturating_mul(Limits::WALL_FACTOR).saturating_add(Duration::from_secs(30));
        let ending = loop {
            match self.replies.recv_timeout(TICK) {
                Ok(Some(reply)) => return Ok(reply),
                Ok(None) => self.has_started = true,
                Err(RecvTimeoutError::Disconnected) => {
                    break Ending::Crashed {
                        kind: "exit".into(),
                        message: "it ended the JVM, or wrote around System.out".into(),
                    };
                }
                Err(_) if patience.is_zero() => break Ending::TimeLimit(limit),
                Err(_)
                    if self
                        .child
                        .usage()
                        .is_some_and(|usage| usage.resident_bytes > heap + BESIDE_HEAP) =>
                {
                    break Ending::MemoryLimit { mebibytes: 0 };
                }
                Err(_) => patience = patience.saturating_sub(TICK),
            }
        };
        let _ = self.child.end();
        let stderr = head_of(&self.scratch.path().join("stderr"), 4096);
        if !self.has_started {
            return Err(Error::Usage(format!(
                "java does not start: {}",
                escaped(String::from_utf8_lossy(&stderr).trim())
            )));
        }
        Ok(Reply {
            run: Run { ending, stderr, ..Run::default() },
            is_last: true,
            has_statics: false,
        })
    }
}

impl Executor for Jvm<'_> {
    fn run(&mut self, cases: &[Case]) -> Result<Vec<Run>> {
        let count = cases.iter().take(BATCH_CASES).take_while(|case| case.is_readable()).count();
        self.run_batch(&cases[..count.max(1)], false)
    }

    fn limits(&mut self) -> &mut Limits {
        &mut self.limits
    }

    fn restart(&mut self) {
        self.running = None;
    }

    fn run_sharing_statics(&mut self, cases: &[Case]) -> Result<Option<Vec<Run>>> {
        if !self.has_statics || matches!(self.problem.facts().entry, Entry::JavaMain(_)) {
            return Ok(None);
        }
        self.restart();
        self.run_batch(cases, true).map(Some)
    }

    fn recursion_from(&self, method: &str) -> Option<Vec<String>> {
        recursion::find(&self.classes, &self.class.replace('.', "/"), method)
    }
}

//! Live JVMs, and the set of them that serves one submission.

use std::collections::HashMap;
use std::fs::File;
use std::io::{BufReader, BufWriter, Write};
use std::process::Stdio;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use super::compile::Compiled;
use super::jdk::Jdk;
use super::protocol::{self, Encoder};
use crate::filter::{Error, Result};
use crate::judge::run::Limits;
use crate::judge::system::child::Child;
use crate::judge::system::cleanup::in_scratch;
use crate::judge::system::isolation::Isolation;
use crate::judge::system::supervise::head_of;
use crate::judge::system::workspace::{Role, Workspace};
use crate::message::escaped;

/// What a JVM may need beside its heap.
const BESIDE_HEAP: u64 = 768 << 20;
const COMPILER_HEAP: u64 = 384 << 20;

/// For any JVM: one collector thread, the same language everywhere, and nothing written outside.
const OPTIONS: [&str; 10] = [
    "-XX:+IgnoreUnrecognizedVMOptions",
    "-XX:+UseSerialGC",
    "-XX:-UsePerfData",
    "-Xshare:auto",
    "-XX:+DisplayVMOutputToStderr",
    "-XX:+DisableAttachMechanism",
    "-Xlog:disable",
    "-Duser.language=en",
    "-Duser.country=US",
    "-Dfile.encoding=UTF-8",
];
/// A long loop must let the harness look at it, and a frequent exception must keep its frames.
/// Most calls are short, so the usual depth of inlining takes longer to compile than it saves.
const HARNESS_OPTIONS: [&str; 6] = [
    "-XX:+UseCountedLoopSafepoints",
    "-XX:LoopStripMiningIter=1000",
    "-XX:-OmitStackTraceInFastThrow",
    "-XX:MaxInlineLevel=9",
    "-XX:InlineSmallCode=1000",
    "-XX:FreqInlineSize=150",
];

/// The JVMs of one submission. Each is started when it is first needed.
pub struct Machines {
    pub heap: u64,
    isolation: Option<Arc<Isolation>>,
    compiler: Mutex<Compiler>,
    idle: Mutex<Vec<Machine>>,
}

/// The compiler's JVM, and what it has compiled, by fingerprint.
#[derive(Default)]
pub struct Compiler {
    pub machine: Option<Machine>,
    pub known: HashMap<String, Arc<Compiled>>,
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Machines {
    pub fn new(limits: Limits, isolation: Option<Arc<Isolation>>) -> Self {
        let heap = limits.memory_of_a_submission();
        Self { heap, isolation, compiler: Mutex::default(), idle: Mutex::default() }
    }

    pub fn compiler(&self) -> MutexGuard<'_, Compiler> {
        locked(&self.compiler)
    }

    pub fn start_compiler(&self) -> Result<Machine> {
        self.start("AlgoCompiler", COMPILER_HEAP, &["-XX:TieredStopAtLevel=1", "-Xss16m"])
    }

    pub fn start_harness(&self) -> Result<Machine> {
        self.start("AlgoHarness", self.heap, &HARNESS_OPTIONS)
    }

    /// Has a compiler and so many `harnesses` waiting.
    pub fn warm_up(&self, harnesses: usize) -> Result {
        let mut compiler = self.compiler();
        if compiler.machine.is_none() {
            compiler.machine = Some(self.start_compiler()?);
        }
        while locked(&self.idle).len() < harnesses {
            self.leave_harness(self.start_harness()?);
        }
        Ok(())
    }

    /// A harness that another question has left, or else a new one.
    pub fn take_harness(&self) -> Result<Machine> {
        let idle = locked(&self.idle).pop();
        idle.map_or_else(|| self.start_harness(), Ok)
    }

    pub fn leave_harness(&self, machine: Machine) {
        locked(&self.idle).push(machine);
    }

    fn start(&self, main_class: &str, heap: u64, options: &[&str]) -> Result<Machine> {
        let jdk = Jdk::get()?;
        let workspace = Workspace::new(self.isolation.clone())?;
        let scratch = workspace.new_folder()?.keep();
        let mut command = jdk.tool("java");
        command.args(OPTIONS).args(options);
        command.args([format!("-Xmx{heap}"), format!("-Xms{}", heap.min(256 << 20))]);
        command.arg("-cp").arg(&jdk.harness).arg(main_class);
        let stderr = scratch.join("stderr");
        command.stdin(Stdio::piped()).stdout(Stdio::piped());
        command.stderr(File::create(&stderr).map_err(in_scratch)?);
        let reads = [jdk.home.clone(), jdk.harness.clone()];
        let mut child = workspace.spawn(command, Role::Solution, &scratch, &reads)?;

        let (stdin, stdout) = child.take_pipes().expect("both were asked for");
        let (requests, to_write) = mpsc::channel::<Encoder>();
        let (have_come, replies) = mpsc::sync_channel(256);
        thread::spawn(move || {
            let mut stdin = BufWriter::new(stdin);
            to_write.iter().try_for_each(|request| request.write_to(&mut stdin).and(stdin.flush()))
        });
        thread::spawn(move || {
            let mut stdout = BufReader::new(stdout);
            let mut is_open = protocol::read_greeting(&mut stdout) && have_come.send(None).is_ok();
            while is_open {
                is_open = protocol::read_reply(&mut stdout)
                    .is_ok_and(|reply| have_come.send(Some(reply)).is_ok());
            }
        });
        let most_bytes = heap + BESIDE_HEAP;
        Ok(Machine {
            child,
            requests,
            replies,
            has_started: false,
            most_bytes,
            stderr,
            _home: workspace,
        })
    }
}

/// A live JVM. Threads of their own move the bytes, so that a full pipe holds nothing up.
pub struct Machine {
    child: Child,
    requests: Sender<Encoder>,
    /// `None` says that it has started.
    replies: Receiver<Option<Vec<u8>>>,
    has_started: bool,
    most_bytes: u64,
    stderr: std::path::PathBuf,
    _home: Workspace,
}

/// Why a JVM gave no reply. It is of no more use.
pub enum Silence {
    Ended,
    OutOfTime,
    OutOfMemory,
}

impl Machine {
    /// If the JVM has ended, that shows when its reply is missing.
    pub fn send(&self, request: Encoder) {
        let _ = self.requests.send(request);
    }

    /// Waits for work that has this `limit`, unless it `is_unwanted`. The harness keeps a solution's
    /// limits, so this only steps in if the solution has got around it.
    pub fn receive(
        &mut self,
        limit: Duration,
        is_unwanted: &dyn Fn() -> bool,
    ) -> Result<std::result::Result<Vec<u8>, Silence>> {
        const TICK: Duration = Duration::from_millis(20);
        const TICKS_PER_LOOK: u32 = 10;
        let patience =
            limit.saturating_mul(Limits::WALL_FACTOR).saturating_add(Duration::from_secs(30));
        let mut ticks = 0;
        let silence = loop {
            match self.replies.recv_timeout(TICK) {
                Ok(Some(reply)) => return Ok(Ok(reply)),
                Ok(None) => self.has_started = true,
                Err(RecvTimeoutError::Disconnected) => break Silence::Ended,
                Err(RecvTimeoutError::Timeout) => ticks += 1,
            }
            if is_unwanted() {
                return Ok(Err(Silence::OutOfTime));
            }
            if TICK * ticks > patience {
                break Silence::OutOfTime;
            }
            let usage = (ticks % TICKS_PER_LOOK == TICKS_PER_LOOK - 1).then(|| self.child.usage());
            if usage.flatten().is_some_and(|usage| usage.resident_bytes > self.most_bytes) {
                break Silence::OutOfMemory;
            }
        };
        if !self.has_started {
            let said = String::from_utf8_lossy(&self.stderr()).into_owned();
            return Err(Error::Usage(format!("java does not start: {}", escaped(said.trim()))));
        }
        Ok(Err(silence))
    }

    /// The start of what the JVM itself has said.
    pub fn stderr(&self) -> Vec<u8> {
        head_of(&self.stderr, 4096)
    }
}

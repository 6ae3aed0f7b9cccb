//! A compiled program. A sanitizer's report becomes a crash with the student's own lines.

use crate::filter::Result;
use crate::judge::case::Case;
use crate::judge::executor::process::Process;
use crate::judge::executor::{Executor, RunOptions};
use crate::judge::run::{Ending, Run};

/// The exit code that `support/runtime.cpp` gives the sanitizers.
const SANITIZER_STATUS: &str = "status 86";

pub struct Program {
    pub process: Process,
    /// The names of the student's files.
    pub files: Vec<String>,
}

impl Executor for Program {
    fn run(&mut self, cases: &[Case], options: RunOptions) -> Result<Vec<Run>> {
        let mut runs = self.process.run(cases, options)?;
        runs.iter_mut().for_each(|run| self.explain_crash(run));
        Ok(runs)
    }
}

impl Program {
    fn explain_crash(&self, run: &mut Run) {
        if !matches!(&run.ending, Ending::Crashed { kind, .. } if kind == SANITIZER_STATUS) {
            return;
        }
        let stderr = String::from_utf8_lossy(&run.stderr).into_owned();
        let addressed = stderr.find("ERROR: AddressSanitizer: ");
        let Some(found) = addressed.or_else(|| stderr.rfind(": runtime error: ")) else { return };
        let start = stderr[..found].rfind('\n').map_or(0, |line_end| line_end + 1);
        let said = stderr[found..].splitn(3, ": ").nth(2).unwrap_or_default();
        let what = match said.split_whitespace().next().unwrap_or_default() {
            _ if addressed.is_none() => said.lines().next().unwrap_or_default(),
            "ABRT" => "it aborted, as after an exception that nothing catches",
            "stack-overflow" => "its stack overflowed",
            "SEGV" => "it used a bad pointer",
            "FPE" => "it divided by zero",
            name if name.contains("flow") => "it read or wrote out of bounds",
            name if name.contains("use-after") => "it used memory that was no longer its own",
            _ => said.split(" on ").next().unwrap_or_default(),
        };
        // The first stack is that of the crash, and later ones say where the memory came from.
        let crash = stderr[start..].lines().take_while(|line| !line.is_empty());
        let mut places: Vec<&str> = crash.filter_map(|line| self.own_place(line)).collect();
        places.dedup();
        places.truncate(6);
        let place = places.first().map_or(String::new(), |place| format!(", at {place}"));
        run.frames = places.iter().map(|place| format!("at {place}\n")).collect();
        run.ending =
            Ending::Crashed { kind: "sanitizer".into(), message: format!("{what}{place}") };
        run.stderr = stderr[..start].trim_end_matches(['=', '\n']).into();
    }

    /// The `Chessboard.hpp:22` in a line of a report.
    fn own_place<'a>(&self, line: &'a str) -> Option<&'a str> {
        self.files.iter().find_map(|name| {
            let start = line.find(&format!("{name}:"))?;
            let digits = line[start + name.len() + 1..].bytes().take_while(u8::is_ascii_digit);
            Some(&line[start..start + name.len() + 1 + digits.count()])
        })
    }
}

//! A shell that outlives a judge that is killed, and ends its children and removes its scratch space.
//!
//! It holds a pipe from the judge, which closes however the judge ends. Only Linux could do without
//! it, and even there the system ends only children, and not theirs.

use std::io::{self, Write};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{ChildStdin, Command, Stdio};

use crate::message::joined;

/// Each line names the process groups that are running. It goes to the background, so that it is not
/// among the judge's children.
const SCRIPT: &str = r#"exec 3<&0
{
    while read -r line; do groups=$line; done
    for group in $groups; do kill -s KILL -- "-$group"; done
    rm -rf -- "$0" || { sleep 1; rm -rf -- "$0"; }
} <&3 &"#;

/// The judge's end of the pipe.
pub struct Guard(ChildStdin);

impl Guard {
    pub fn start(scratch: &Path) -> io::Result<Self> {
        let mut command = Command::new("/bin/sh");
        command.args(["-c", SCRIPT]).arg(scratch).env("PATH", "/usr/bin:/bin");
        command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        // In a group of its own, a signal for the judge's does not reach it.
        let mut shell = command.process_group(0).spawn()?;
        let pipe = shell.stdin.take().expect("it was asked for");
        shell.wait()?;
        Ok(Self(pipe))
    }

    pub fn tell(&mut self, groups: &[u32]) {
        let _ = self.0.write_all(format!("{}\n", joined(groups, " ")).as_bytes());
    }
}

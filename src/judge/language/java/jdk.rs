//! Finds the user's JDK, and compiles our own Java for it once.

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use crate::filter::{Error, Result};
use crate::judge::language::compiler;
use crate::judge::submission::fingerprint;
use crate::judge::system::cleanup::{self, in_scratch};
use crate::judge::system::folders;
use crate::judge::system::workspace::Workspace;
use crate::message::escaped;

macro_rules! sources {
    ($($name:literal),*) => { [$(($name, include_str!(concat!("harness/", $name)))),*] };
}

/// The Java that the harness and the drivers share.
const CALLS: [(&str, &str); 4] =
    sources!["AlgoCall.java", "AlgoHeap.java", "AlgoInput.java", "AlgoTree.java"];
const HARNESS: [(&str, &str); 4] =
    sources!["AlgoCompiler.java", "AlgoHarness.java", "AlgoPipe.java", "AlgoSamples.java"];

/// Variables through which a user's settings would reach every JVM.
const VARIABLES: [&str; 5] =
    ["JAVA_TOOL_OPTIONS", "_JAVA_OPTIONS", "JDK_JAVA_OPTIONS", "JDK_JAVAC_OPTIONS", "CLASSPATH"];

/// A JDK, with the harness compiled for it.
pub struct Jdk {
    pub home: PathBuf,
    /// The folder of the harness's classes, in our scratch space.
    pub harness: PathBuf,
}

impl Jdk {
    pub fn get() -> Result<&'static Self> {
        static FOUND: LazyLock<Result<Jdk>> = LazyLock::new(|| {
            let harness = cleanup::folder_in(&cleanup::scratch_root()?)?.keep();
            let jdk = Jdk { home: find_home()?, harness };
            jdk.provide_harness().map(|()| jdk)
        });
        FOUND.as_ref().map_err(|error| Error::Usage(error.to_string()))
    }

    /// One of its programs, with none of the user's settings.
    pub fn tool(&self, name: &str) -> Command {
        without_settings(&tool_in(&self.home, name))
    }

    /// The classes are kept in the user's cache, as compiling them takes as long as a small grade.
    fn provide_harness(&self) -> Result {
        let release = fs::read_to_string(self.home.join("release")).unwrap_or_default();
        let sources = CALLS.iter().chain(&HARNESS).map(|(_, text)| *text);
        let key = fingerprint(sources.chain([&*self.home.to_string_lossy(), &release]));
        let cache = folders::cache("harness");
        if cache.as_ref().is_some_and(|cache| self.unpack(&cache.join(&key)).is_ok()) {
            return Ok(());
        }

        let mut command = self.tool("javac");
        command.args(["-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC", "-J-Xmx256m"]);
        command.args(["-proc:none", "-nowarn", "-XDstringConcat=inline", "-cp", ".", "-d", "."]);
        for (name, text) in CALLS.into_iter().chain(HARNESS) {
            fs::write(self.harness.join(name), text).map_err(in_scratch)?;
            command.arg(name);
        }
        let report = compiler::run(&Workspace::new(None)?, command, &self.harness, &[])?;
        if !report.has_succeeded {
            return Err(broken(&report.said));
        }
        // Without a cache it is only compiled again.
        cache.map(|cache| self.pack(&cache, &key));
        Ok(())
    }

    fn unpack(&self, kept: &Path) -> std::io::Result<()> {
        Ok(zip::ZipArchive::new(fs::File::open(kept)?)?.extract(&self.harness)?)
    }

    fn pack(&self, cache: &Path, name: &str) -> std::io::Result<()> {
        let mut zip = zip::ZipWriter::new(tempfile::NamedTempFile::new_in(cache)?);
        for entry in fs::read_dir(&self.harness)? {
            let name = entry?.file_name().to_string_lossy().into_owned();
            if name.ends_with(".class") {
                zip.start_file(&name, zip::write::SimpleFileOptions::default())?;
                std::io::copy(&mut fs::File::open(self.harness.join(name))?, &mut zip)?;
            }
        }
        zip.finish()?.persist(cache.join(name))?;
        Ok(())
    }
}

fn tool_in(home: &Path, name: &str) -> PathBuf {
    home.join("bin").join(format!("{name}{EXE_SUFFIX}"))
}

fn without_settings(program: &Path) -> Command {
    let mut command = Command::new(program);
    VARIABLES.iter().for_each(|variable| _ = command.env_remove(variable));
    command
}

fn broken(said: &str) -> Error {
    Error::Usage(format!("javac does not work, or is older than Java 8: {}", escaped(said.trim())))
}

fn find_home() -> Result<PathBuf> {
    let in_java_home = || {
        let home = std::env::var_os("JAVA_HOME").filter(|home| !home.is_empty())?;
        which::which(Path::new(&home).join("bin").join("javac")).ok()
    };
    let javac = which::which("javac").ok().or_else(in_java_home).ok_or_else(|| {
        Error::Usage("no javac was found: install a JDK, and put it on PATH or in JAVA_HOME".into())
    })?;
    let is_jdk = |home: &Path| home.join("release").is_file() && tool_in(home, "javac").is_file();
    let home = compiler::home_of(&javac);
    if is_jdk(&home) {
        return Ok(home);
    }

    // It is a version manager's stand-in, or the system's, which chooses a JDK when it is run.
    let asked = without_settings(&javac).args(["-J-XshowSettings:properties", "-version"]).output();
    let said = asked.map_err(|error| broken(&error.to_string()))?.stderr;
    let said = String::from_utf8_lossy(&said);
    let stated = said.lines().find_map(|line| line.trim().strip_prefix("java.home = "));
    // Java 8 states the folder `jre` inside its home.
    let mut candidates =
        stated.map(Path::new).into_iter().flat_map(|home| home.ancestors().take(2));
    let home = candidates.find(|home| tool_in(home, "javac").is_file());
    home.map(PathBuf::from).ok_or_else(|| broken(&said))
}

/// A `main` that reads our text and calls `class` as the harness does, in one file.
pub fn driver(program: &str, class: &str) -> String {
    let main = include_str!("harness/Driver.java").replace("@PROGRAM@", program);
    // The driver's imports serve them all.
    let shared = CALLS.iter().flat_map(|(_, source)| source.split_inclusive('\n'));
    let shared: String = shared.filter(|line| !line.starts_with("import ")).collect();
    main.replace("@CLASS@", class) + &shared
}

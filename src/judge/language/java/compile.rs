//! Compiles one answer by itself, in the JVM of `harness/AlgoCompiler.java`.

use std::io;
use std::sync::Arc;

use super::machine::{Machines, Silence};
use super::protocol::{Decoder, Encoder};
use super::source::declarations;
use crate::filter::Result;
use crate::judge::language::compiler;
use crate::judge::submission::Answer;

/// What came of compiling.
pub struct Compiled {
    pub has_succeeded: bool,
    pub said: String,
    pub classes: Vec<Class>,
}

/// One class file.
pub struct Class {
    /// With its package.
    pub name: String,
    /// The index of its source among the answer's files.
    pub source: usize,
    pub bytes: Vec<u8>,
}

/// Two questions with the same files are compiled once.
pub fn compile(machines: &Machines, answer: &Answer) -> Result<Arc<Compiled>> {
    let fingerprint = answer.fingerprint();
    let mut compiler = machines.compiler();
    if let Some(known) = compiler.known.get(&fingerprint) {
        return Ok(Arc::clone(known));
    }
    let mut machine = compiler.machine.take().map_or_else(|| machines.start_compiler(), Ok)?;
    machine.send(request(answer));
    let reply = machine.receive(compiler::LIMITS.time, &|| false)?;
    let compiled = match reply.and_then(|reply| decode(&reply).map_err(|_| Silence::Ended)) {
        Ok(compiled) => {
            compiler.machine = Some(machine);
            compiled
        }
        Err(_) => Compiled {
            has_succeeded: false,
            said: "the compiler was stopped: it ran out of time or memory".into(),
            classes: Vec::new(),
        },
    };
    Ok(Arc::clone(compiler.known.entry(fingerprint).or_insert(Arc::new(compiled))))
}

/// Each file goes by the name that `javac` expects of it, whatever a download has made of that.
fn request(answer: &Answer) -> Encoder {
    let mut request = Encoder::default();
    request.count(answer.files.len());
    for file in &answer.files {
        let declared = declarations(&file.text);
        let name = declared.public_class.as_ref().map(|class| format!("{class}.java"));
        request.bytes(name.as_deref().unwrap_or(file.name())).bytes(&*file.text);
        request.count(declared.classes.len());
        declared.qualified_classes().for_each(|class| _ = request.bytes(class));
    }
    request
}

fn decode(reply: &[u8]) -> io::Result<Compiled> {
    let mut reply = Decoder(reply);
    let has_succeeded = reply.byte()? != 0;
    let said = reply.text()?;
    let classes = reply.list(|reply| {
        Ok(Class { name: reply.text()?, source: reply.count()?, bytes: reply.bytes()? })
    })?;
    Ok(Compiled { has_succeeded, said, classes })
}

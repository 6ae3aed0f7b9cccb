//! `testcase gen` and `testcase suite`: inputs, and graded sets of them with their answers.

use std::fs;
use std::path::Path;

use super::random::Random;
use super::samples;
use super::subjects::{Case, Maker, Shape, Subject};
use crate::filter::{Error, Input, Output, Result, escaped};
use crate::kernels::progress;

/// The sizes of a suite, as far as the problem allows.
const GRADES: [usize; 5] = [3, 10, 100, 10_000, 1_000_000];

/// Everything that decides an input.
#[derive(Clone, Copy)]
pub struct Recipe {
    pub subject: &'static Subject,
    pub shape: &'static Shape,
    pub size: usize,
    pub seed: u64,
    pub beyond: bool,
}

impl Recipe {
    pub fn case(self) -> Case {
        (self.subject.make)(&mut Maker::new(self.seed, self.beyond), self.shape, self.size)
    }

    /// Writes the input.
    pub fn write(self, output: &mut Output) -> Result {
        let ([promised, most], size) = (self.subject.limit, self.size);
        if size > most {
            return Err(Error::Usage(format!("the size is {size}, expected at most {most}")));
        }
        if size > promised && !self.beyond {
            return Err(Error::Usage(format!(
                "the assignment promises a size of at most {promised}, so {size} needs --beyond"
            )));
        }
        if size > GRADES[GRADES.len() - 1] {
            progress::report("generating", 0, 0);
        }
        (self.subject.write)(&self.case(), output)
    }
}

/// Lists a problem's shapes.
pub fn list_shapes(subject: &Subject, output: &mut Output) -> Result {
    subject.shapes(true).iter().try_for_each(|shape| {
        output.line(format_args!(
            "{:14} {}{}",
            shape.name,
            shape.about,
            if shape.is_beyond { " (needs --beyond)" } else { "" }
        ))
    })
}

/// Writes every shape at every grade into `folder`, smallest first.
pub fn suite(
    subject: &'static Subject,
    folder: &Path,
    seed: u64,
    beyond: bool,
    output: &mut Output,
) -> Result {
    let mut random = Random(seed);
    let sizes = GRADES.map(|size| size.min(subject.largest[usize::from(beyond)]));
    let recipes = sizes
        .iter()
        .flat_map(|&size| subject.shapes(beyond).into_iter().map(move |shape| (shape, size)));
    let tests: Vec<(String, Case)> = recipes
        .zip(1..)
        .map(|((shape, size), count)| {
            let case = Recipe { subject, shape, size, seed: random.next(), beyond }.case();
            (
                samples::name_with(
                    &format!("{count:02}-{}-{size}", shape.name),
                    subject.argument(&case),
                ),
                case,
            )
        })
        .collect();

    let mut paths = tests.iter().flat_map(|(name, _)| {
        ["in", "out"].map(|extension| folder.join(format!("{name}.{extension}")))
    });
    if let Some(taken) = paths.find(|path| path.symlink_metadata().is_ok()) {
        return Err(Error::Failed(format!(
            "{} exists, so nothing was written; choose another DIR",
            escaped(&taken.to_string_lossy())
        )));
    }
    fs::create_dir_all(folder).map_err(|error| Error::io(folder.display(), &error))?;
    for ((name, case), done) in tests.iter().zip(0..) {
        progress::report("writing", done, tests.len() as u64);
        let text = subject.text(case)?;
        samples::save(
            folder,
            name,
            &text,
            &subject.answer(subject.argument(case), Input::new(name, &text[..]), false)?,
        )?;
    }
    output.line(format_args!(
        "wrote {} tests to {}",
        tests.len(),
        escaped(&folder.to_string_lossy())
    ))
}

/// Writes the Java class that feeds our input to the assignment's method.
pub fn driver(subject: &Subject, output: &mut Output) -> Result {
    let name = subject.program.name;
    let Some(methods) = subject.driver else {
        let (class, number) = (
            name.replace("part", "Part"),
            if subject.program.number.is_some() { " {x}" } else { "" },
        );
        let command =
            format!("testcase stress {name} -- java comp2402w22a3.{class}{number} {{in}} {{out}}");
        return Err(Error::Usage(format!(
            "{class} has its own main and needs no driver: {command}"
        )));
    };
    let (number, reader) = (
        if subject.program.number.is_some() { " {x}" } else { "" },
        include_str!("drivers/Reader.java"),
    );
    output.line(format_args!(
        "// Save this as Driver.java, compile it with your class, and run:\n\
         //   testcase stress {name} -- java Driver{number}\n\
         import java.io.*;\nimport java.util.*;\n\nclass Driver {{\n{methods}{reader}}}"
    ))
}

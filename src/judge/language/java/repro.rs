//! A small Java program that makes the call of a failed test, to step through in a debugger.

use std::path::Path;

use crate::judge::case::Case;
use crate::judge::entry::JavaValues;
use crate::judge::problem::Problem;

/// A case of more integers than this is read from its file.
const MOST_LITERALS: usize = 500;

const READERS: &str = r#"
    static List<String> linesFrom(int first) throws IOException {
        List<String> lines = Files.readAllLines(Paths.get(INPUT));
        return lines.subList(first, lines.size());
    }

    static int[] list(int index) throws IOException {
        String text = String.join("\n", linesFrom(0)).split("--", -1)[index];
        return Arrays.stream(text.trim().split("\\s+")).filter(word -> !word.isEmpty()).mapToInt(Integer::parseInt).toArray();
    }
"#;

/// How a solution is called from other Java.
#[derive(Clone, Debug)]
pub struct Caller {
    pub package: String,
    /// The class of a static method, or else a new object of it.
    pub target: String,
}

impl Caller {
    /// The statements that run `cases`, if their values are few enough to read.
    pub fn statements<'a>(
        &self,
        problem: &dyn Problem,
        cases: impl Iterator<Item = &'a Case>,
    ) -> Option<String> {
        let call = |case: &Case| {
            problem
                .java_call(&self.target, &JavaValues { case, is_in_a_file: false })
                .filter(|_| case.is_readable())
        };
        Some(in_blocks(cases.map(call).collect::<Option<_>>()?))
    }

    /// The source of a `class` that runs `cases`. The last of them is saved in the file `input`.
    pub fn program(
        &self,
        problem: &dyn Problem,
        class: &str,
        cases: &[&Case],
        input: &Path,
    ) -> Option<String> {
        let is_in_a_file = cases.iter().any(|case| case.integers() > MOST_LITERALS);
        let call = |&case| problem.java_call(&self.target, &JavaValues { case, is_in_a_file });
        let statements =
            in_blocks(cases.iter().map(call).collect::<Option<_>>()?).replace('\n', "\n        ");
        let package = if self.package.is_empty() {
            String::new()
        } else {
            format!("package {};\n\n", self.package)
        };
        let readers = match is_in_a_file {
            true => format!(
                "\n    static final String INPUT = {};\n{READERS}",
                literal(&input.to_string_lossy())
            ),
            false => String::new(),
        };
        Some(format!(
            "{package}import java.io.*;\nimport java.nio.file.*;\nimport java.util.*;\n\n\
             // Copy this file beside your class, and debug its main.\n\
             public class {class} {{\n    public static void main(String[] arguments) throws Exception {{\n        \
             {statements}\n    }}\n{readers}}}\n"
        ))
    }
}

/// Several calls each get a block, for the names that they declare.
fn in_blocks(calls: Vec<String>) -> String {
    let block = |call: &String| {
        if calls.len() > 1 && call.contains('\n') { format!("{{ {call} }}") } else { call.clone() }
    };
    calls.iter().map(block).collect::<Vec<_>>().join("\n")
}

/// A string literal in ASCII. Java reads a `\u` before anything else, so it is only for other letters.
fn literal(text: &str) -> String {
    let escaped = text.encode_utf16().map(|unit| match u8::try_from(unit) {
        Ok(byte @ (b'"' | b'\\' | ..b' ')) => format!("\\{byte:03o}"),
        Ok(byte @ ..0x7f) => char::from(byte).into(),
        _ => format!("\\u{unit:04x}"),
    });
    format!("\"{}\"", escaped.collect::<String>())
}

//! The right submissions in `tests/submissions`, and the variants of them.

use std::fs;
use std::path::{Path, PathBuf};

/// The folder of the right submission for an assignment.
pub fn right(assignment: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/submissions").join(assignment)
}

/// The assignment that `program` is a question of, and the names of the question's files.
fn place_of(program: &str) -> (&str, Vec<String>) {
    let (assignment, name) = match program {
        "part5" | "part7" => ("comp2402-a3", "IntBST"),
        "part6" => ("comp2402-a3", "BinarySearchTree"),
        "part8" => ("comp2402-a3", "BinaryHeap"),
        "peg-game" => ("comp251-a2", "A2_Q1"),
        "coin-change" => ("comp251-a2", "A2_Q2"),
        "homework-plan" => ("comp251-a2", "HW_Sched"),
        "bus-swaps" => ("comp251-a2", "A2_Q4"),
        "sneaky-queens" => (program, "SneakyQueens"),
        "eight-queens" => return (program, vec!["Project2.cpp".into(), "Chessboard.hpp".into()]),
        _ => return ("comp2402-a3", vec![program.replace("part", "Part") + ".java"]),
    };
    (assignment, vec![format!("{name}.java")])
}

/// Copies the folder `from` to `to`, and returns the copies of its files.
pub fn copy(from: &Path, to: &Path) -> Vec<PathBuf> {
    fs::create_dir_all(to).unwrap();
    let copy_one = |entry: fs::DirEntry| {
        let target = to.join(entry.file_name());
        if entry.path().is_dir() {
            return copy(&entry.path(), &target);
        }
        fs::copy(entry.path(), &target).unwrap();
        vec![target]
    };
    fs::read_dir(from).unwrap().flatten().flat_map(copy_one).collect()
}

/// One entry of `variants.txt`.
pub struct Variant {
    pub program: &'static str,
    pub name: &'static str,
    pub verdict: &'static str,
    pub most_values: u64,
    pub is_slow: bool,
    lines: Vec<&'static str>,
}

impl Variant {
    pub fn all() -> Vec<Self> {
        let parse = |entry: &'static str| {
            let mut lines = entry.lines();
            let heading: Vec<&str> = lines.next().unwrap().split(" | ").collect();
            let most_values = heading[3].parse().unwrap();
            Self {
                program: heading[0],
                name: heading[1],
                verdict: heading[2],
                most_values,
                is_slow: heading.len() > 4,
                lines: lines.collect(),
            }
        };
        include_str!("../submissions/variants.txt").split("\n== ").skip(1).map(parse).collect()
    }

    /// The entries of `mutants.txt`.
    pub fn mutants() -> Vec<Self> {
        let mut mutants = Vec::new();
        for section in include_str!("../submissions/mutants.txt").split("\n== ").skip(1) {
            let (program, entries) = section.split_once('\n').unwrap();
            for entry in entries.lines() {
                let (name, changes) = entry.split_once(" :: ").unwrap();
                let changes =
                    changes.split(" :: ").map(|change| change.split_once(" ~> ").unwrap());
                let lines = changes.flat_map(|(old, new)| [format!("- {old}"), format!("+ {new}")]);
                let lines = lines.map(|line| &*line.leak()).collect();
                mutants.push(Self {
                    program,
                    name,
                    verdict: "",
                    most_values: 0,
                    is_slow: true,
                    lines,
                });
            }
        }
        mutants
    }

    pub fn named(program: &str, name: &str) -> Self {
        Self::all()
            .into_iter()
            .find(|variant| variant.program == program && variant.name == name)
            .unwrap()
    }

    /// The right submission, with this code as the body of one `method`.
    pub fn with_body(program: &'static str, method: &str, code: &str) -> Self {
        let lines = vec![&*format!("@ {method}").leak(), format!("    {code}").leak()];
        Self { program, name: "", verdict: "", most_values: 0, is_slow: false, lines }
    }

    pub fn assignment(&self) -> &'static str {
        place_of(self.program).0
    }

    /// The lines that start with `sign`, without it.
    pub fn marked(&self, sign: char) -> Vec<&'static str> {
        self.lines.iter().filter_map(|line| line.strip_prefix(sign)).map(str::trim_start).collect()
    }

    /// Writes the submission into `folder`.
    pub fn write(&self, folder: &Path) {
        let (assignment, names) = place_of(self.program);
        let mut paths = copy(&right(assignment), folder);
        paths.retain(|path| names.iter().any(|name| path.ends_with(name)));
        for (old, new) in self.marked('-').into_iter().zip(self.marked('+')) {
            let [old, new] = [old, new].map(|text| text.replace("\\n", "\n"));
            let (old, new) = (old.as_str(), new.as_str());
            let path = paths
                .iter()
                .find(|path| fs::read_to_string(path).unwrap().contains(old))
                .expect(old);
            fs::write(path, fs::read_to_string(path).unwrap().replacen(old, new, 1)).unwrap();
        }
        for method in self.marked('@') {
            let mut text = fs::read_to_string(&paths[0]).unwrap();
            let declared = text.find(&format!(" {method}(")).unwrap();
            let start = declared + text[declared..].find('{').unwrap() + 1;
            let end = start + text[start..].find("\n    }").unwrap();
            text.replace_range(start..end, &self.marked(' ').join("\n"));
            fs::write(&paths[0], text).unwrap();
        }
    }
}

//! The requirements that a Java answer's files and classes settle, without running it.

use cafebabe::{ClassAccessFlags, ClassFile, MethodAccessFlags, MethodInfo};

use super::calls::Calls;
use super::compile::Compiled;
use super::source::declarations;
use crate::judge::entry::JavaEntry;
use crate::judge::requirement::*;
use crate::judge::submission::Answer;
use crate::message::joined;

/// What in the JDK takes more than constant time for each element.
const ORDERING: [&str; 7] =
    ["sort", "sorted", "parallelSort", "TreeSet", "TreeMap", "PriorityQueue", "binarySearch"];

struct Code<'a> {
    entry: JavaEntry,
    answer: &'a Answer,
    compiled: &'a Compiled,
    files: &'a [ClassFile<'a>],
    /// The answer's class, with `/` in its name.
    class: &'a ClassFile<'a>,
    calls: Calls,
}

/// Those of the `wanted` requirements that the code does not meet. `class` has its package.
pub fn inspect(
    wanted: &[Requirement],
    entry: JavaEntry,
    answer: &Answer,
    compiled: &Compiled,
    class: &str,
) -> Vec<Checked> {
    let parsed = compiled.classes.iter().flat_map(|class| cafebabe::parse_class(&class.bytes));
    let files: Vec<ClassFile> = parsed.collect();
    let Some(class) = files.iter().find(|file| *file.this_class == *class.replace('.', "/")) else {
        return wanted
            .iter()
            .map(|requirement| requirement.unchecked("its class cannot be read"))
            .collect();
    };
    let code = Code {
        entry,
        answer,
        compiled,
        files: &files,
        class,
        calls: Calls::new(&files, &class.this_class),
    };
    let check = |requirement: &Requirement| match *requirement {
        PACKAGE => code.package(),
        FOLDER => code.folder(),
        PUBLIC => code.public(),
        MAIN => code.main(),
        NO_RECURSION => code.recursion().map(|chain| {
            NO_RECURSION.broken(format!("{} must not use recursion, but {chain}", entry.method))
        }),
        JAVAC_LINE => code.javac_line(),
        ONE_FILE => code.other_files().map(|names| ONE_FILE.broken(names)),
        TEMPLATE_ONLY => code.other_files().map(|names| TEMPLATE_ONLY.for_review(names)),
        LINEAR => code.linear(),
        RETURN_TYPE => code.return_type().map(|flaw| RETURN_TYPE.broken(flaw)),
        COMPARE => code.compare(),
        _ => None,
    };
    wanted.iter().filter_map(check).collect()
}

fn is_public(method: &MethodInfo) -> bool {
    method.access_flags.contains(MethodAccessFlags::PUBLIC)
}

pub fn is_static(method: &MethodInfo) -> bool {
    method.access_flags.contains(MethodAccessFlags::STATIC)
}

impl Code<'_> {
    /// The methods of this `name` that the class has or inherits. Helpers may share the name.
    fn methods(&self, name: &str) -> Vec<&MethodInfo<'_>> {
        let lineage: Vec<&str> = self.calls.lineage(&self.class.this_class).collect();
        let files = self.files.iter().filter(|file| lineage.contains(&&*file.this_class));
        files.flat_map(|file| &file.methods).filter(|method| method.name == name).collect()
    }

    /// Those that the course's tests could call.
    fn entry_methods(&self) -> Vec<&MethodInfo<'_>> {
        let mut methods = self.methods(self.entry.method);
        methods.retain(|method| method.descriptor.parameters.len() == self.entry.parameters);
        methods
    }

    fn package_name(&self) -> String {
        declarations(&self.answer.files[0].text).package
    }

    fn package(&self) -> Option<Checked> {
        let expected = self.entry.package;
        let message = || format!("{} must stay in the package {expected}", self.entry.class);
        (self.package_name() != expected).then(|| PACKAGE.broken(message()))
    }

    /// A file at the top of what was handed in may have been in any folder.
    fn folder(&self) -> Option<Checked> {
        let folder = self.answer.files[0].folder().trim_end_matches('/').rsplit('/').next()?;
        let is_kept = folder.is_empty() || folder.starts_with(self.entry.package);
        let expected = self.entry.package;
        (!is_kept).then(|| {
            FOLDER.for_review(format!(
                "the file is in {folder}, and the course's server expects it in {expected}"
            ))
        })
    }

    fn public(&self) -> Option<Checked> {
        let is_hidden =
            |methods: Vec<&MethodInfo>| !methods.is_empty() && !methods.into_iter().any(is_public);
        let hidden = [
            (self.entry.class, !self.class.access_flags.contains(ClassAccessFlags::PUBLIC)),
            (self.entry.method, is_hidden(self.entry_methods())),
            ("emptyBST", is_hidden(self.methods("emptyBST"))),
        ];
        let (name, _) = hidden.into_iter().find(|&(_, is_hidden)| is_hidden)?;
        Some(PUBLIC.broken(format!("{name} must stay public")))
    }

    fn main(&self) -> Option<Checked> {
        let is_main = |method: &&MethodInfo| {
            is_public(method)
                && is_static(method)
                && method.descriptor.to_string() == "([Ljava/lang/String;)V"
        };
        if !self.methods("main").iter().any(is_main) {
            let class = self.entry.class;
            return Some(MAIN.broken(format!(
                "{class} has no public static void main(String[]), which the course's server runs"
            )));
        }
        let method = self.entry.method;
        let calls_it = self.calls.reached_from("main").iter().any(|called| called.name == method);
        (!calls_it).then(|| {
            MAIN.for_review(format!("main does not call {method}, so it may have been changed"))
        })
    }

    fn recursion(&self) -> Option<String> {
        Some(self.calls.cycle_from(self.entry.method, self.entry.parameters)?.join(" calls "))
    }

    fn javac_line(&self) -> Option<Checked> {
        let file = &self.answer.files[0];
        let JavaEntry { class, method, .. } = self.entry;
        let expected = format!("{class}.java");
        let methods = self.entry_methods();
        let flaw = if file.original_name() != expected {
            format!("the file must be called {expected}")
        } else if !self.package_name().is_empty() {
            "the class must be in no package".into()
        } else if !methods.is_empty()
            && !methods.iter().any(|method| is_public(method) && is_static(method))
        {
            format!("{method} must be public and static")
        } else if let Some(flaw) = self.return_type() {
            flaw
        } else {
            let doubt = format!(
                "the file is called {}, which a download may have made of {expected}",
                file.name()
            );
            return (file.name() != expected).then(|| JAVAC_LINE.for_review(doubt));
        };
        Some(JAVAC_LINE.broken(format!("{flaw}, for `javac {expected} TestCase01.java`")))
    }

    fn other_files(&self) -> Option<String> {
        let is_used =
            |&index: &usize| self.compiled.classes.iter().any(|class| class.source == index);
        let used = (1..self.answer.files.len()).filter(is_used);
        let names = joined(used.map(|index| self.answer.files[index].name()), ", ");
        (!names.is_empty())
            .then(|| format!("it needs {names}, but only {}.java is handed in", self.entry.class))
    }

    fn linear(&self) -> Option<Checked> {
        let reached = self.calls.reached_from(self.entry.method);
        let of_the_jdk = reached.iter().filter(|called| called.class.starts_with("java/"));
        let mut names = of_the_jdk
            .flat_map(|called| [called.class.rsplit('/').next().unwrap_or_default(), &called.name]);
        let own_sort = || {
            reached
                .iter()
                .map(|called| &*called.name)
                .find(|name| name.to_lowercase().contains("sort"))
        };
        let used = names.find(|name| ORDERING.contains(name)).or_else(own_sort)?;
        Some(LINEAR.for_review(format!(
            "it uses {used}, which may take more than the O(m + n) that the assignment allows"
        )))
    }

    fn return_type(&self) -> Option<String> {
        let JavaEntry { method, returns, .. } = self.entry;
        // A caller cannot tell a boxed value from a plain one.
        let descriptors: &[&str] = match returns {
            "int" => &["I", "Ljava/lang/Integer;"],
            "double" => &["D", "Ljava/lang/Double;"],
            "boolean" => &["Z", "Ljava/lang/Boolean;"],
            _ => return None,
        };
        let methods = self.entry_methods();
        let is_right =
            |found: &&MethodInfo| descriptors.contains(&&*found.descriptor.return_type.to_string());
        (!methods.is_empty() && !methods.iter().any(is_right))
            .then(|| format!("{method} must return {returns}"))
    }

    /// The harness calls it where it exists.
    fn compare(&self) -> Option<Checked> {
        let has_compare = |file: &ClassFile| {
            file.this_class.rsplit(['/', '$']).next() == Some("Assignment")
                && file.methods.iter().any(|method| method.name == "compare")
        };
        (!self.files.iter().any(has_compare)).then(|| {
            COMPARE.for_review("there is no Assignment.compare, which the template asks for")
        })
    }
}

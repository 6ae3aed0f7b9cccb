//! The requirements of Eight Queens that its source settles. Whatever the tokens leave open is for review.

use std::ops::Range;

use super::calls::{Calls, Likelihood};
use super::files::{self, HEADER};
use super::outline::{Class, Function, Outline};
use super::syntax::Code;
use crate::judge::language::tokens::tokens;
use crate::judge::requirement::*;
use crate::judge::submission::Answer;
use crate::message::joined;

const CLASS: &str = "Chessboard";
const SEARCH: &str = "placeQueens";
const START: &str = "doEightQueens";
/// A program of more functions is left to a person, as following its calls would take long.
const MOST_FUNCTIONS: usize = 500;

struct Program<'a> {
    answer: &'a Answer,
    codes: Vec<Code<'a>>,
    outline: Outline<'a>,
    calls: Calls,
}

/// The requirements that are not met. `lacking` is what the build has shown Visual Studio to lack.
pub fn inspect(answer: &Answer, lacking: Option<String>) -> Vec<Checked> {
    let codes: Vec<Code> = answer.files.iter().map(|file| Code::new(&file.text)).collect();
    let outline = Outline::new(&codes);
    let mut found = vec![STYLE.unchecked("only a person can")];
    found.extend(files::inspect(answer, lacking));
    let of_the_class = [CONSTRUCTORS, PRIVATE, DO_EIGHT_QUEENS, METHODS, DYNAMIC_ARRAY];
    if outline.functions.len() > MOST_FUNCTIONS {
        let all = of_the_class.into_iter().chain([CHESSBOARD, RECURSION]);
        found.extend(
            all.map(|requirement| requirement.for_review("the program is too long to follow")),
        );
        return found;
    }
    let program = Program { answer, calls: Calls::new(&codes, &outline.functions), codes, outline };
    found.extend(program.recursion());
    let Some(class) = program.outline.classes.iter().find(|class| is_like(class.name, CLASS))
    else {
        found.push(program.lacks(
            CHESSBOARD,
            CLASS,
            format!("{HEADER} must have the class {CLASS}"),
        ));
        found.extend(
            of_the_class.map(|requirement| requirement.unchecked("there is no Chessboard")),
        );
        return found;
    };
    let checks = [
        Program::class,
        Program::constructors,
        Program::private,
        Program::start,
        Program::methods,
        Program::array,
    ];
    found.extend(checks.into_iter().filter_map(|check| check(&program, class)));
    found
}

/// Whether a name is `wanted` but for its letter case, its underscores or a last s.
fn is_like(name: &str, wanted: &str) -> bool {
    name.replace('_', "").trim_end_matches('s').eq_ignore_ascii_case(wanted.trim_end_matches('s'))
}

impl<'a> Program<'a> {
    fn words(&self, file: usize, range: Range<usize>) -> impl Iterator<Item = &'a str> + Clone {
        range.map(move |at| self.codes[file].text(at))
    }

    /// Something is not there. If its `name` is in a macro or an alias, we may only not have seen it.
    fn lacks(&self, requirement: Requirement, name: &str, message: String) -> Checked {
        let hides = |line: &str| {
            let words: Vec<&str> = tokens(line).map(|token| token.text).collect();
            words.contains(&name)
                && ["define", "typedef", "using", "function", "auto"]
                    .iter()
                    .any(|word| words.contains(word))
        };
        let is_hidden = self.answer.files.iter().any(|file| file.text.lines().any(hides));
        if is_hidden { requirement.for_review(message) } else { requirement.broken(message) }
    }

    /// The class and those that it derives from.
    fn lineage<'b>(&'b self, class: &'b Class<'a>) -> Vec<&'b Class<'a>> {
        let mut lineage = vec![class];
        while let Some(base) = self.outline.classes.iter().find(|other| {
            lineage.iter().any(|class| class.bases.contains(&other.name))
                && lineage.iter().all(|class| class.name != other.name)
        }) {
            lineage.push(base);
        }
        lineage
    }

    fn members(&self, class: &Class<'a>) -> Vec<&Function<'a>> {
        let names: Vec<&str> = self.lineage(class).iter().map(|class| class.name).collect();
        self.outline.functions.iter().filter(|function| names.contains(&function.owner)).collect()
    }

    fn defined(&self, name: &str) -> Vec<usize> {
        let functions = &self.outline.functions;
        (0..functions.len())
            .filter(|&at| functions[at].has_body && is_like(functions[at].name, name))
            .collect()
    }

    /// What the program may run: `main`, whatever is called without its name, and all that those call.
    fn used(&self) -> Vec<usize> {
        let is_root = |&at: &usize| {
            let function = &self.outline.functions[at];
            matches!(function.name, "main" | "_tmain" | "operator")
                || function.name == function.owner
        };
        self.calls
            .reached_from((0..self.outline.functions.len()).filter(is_root), Likelihood::Possible)
    }

    fn class(&self, class: &Class<'a>) -> Option<Checked> {
        let file = self.answer.files[class.file].original_name();
        if !file.eq_ignore_ascii_case(HEADER) {
            return Some(CHESSBOARD.broken(format!(
                "the class {} is in {file}, and must be in {HEADER}",
                class.name
            )));
        }
        (class.name != CLASS).then(|| {
            CHESSBOARD.for_review(format!("the class is called {}, not {CLASS}", class.name))
        })
    }

    fn recursion(&self) -> Option<Checked> {
        let used = self.used();
        let defined = self.defined(SEARCH);
        let searches: Vec<usize> =
            defined.iter().copied().filter(|search| used.contains(search)).collect();
        let reached = self.calls.reached_from(searches.iter().copied(), Likelihood::Possible);
        let is_recursive = |functions: &[usize], least| {
            functions.iter().any(|&at| self.calls.is_recursive(at, least))
        };
        let has_lambda = |&at: &usize| {
            let function = &self.outline.functions[at];
            let words: Vec<&str> = self.words(function.file, function.rest.clone()).collect();
            words.windows(2).any(|pair| pair == ["]", "("]) || words.contains(&"struct")
        };
        let Some(&first) = searches.first() else {
            let flaw = if defined.is_empty() { "there is no method" } else { "nothing calls" };
            return Some(self.lacks(
                RECURSION,
                SEARCH,
                format!("{flaw} {SEARCH}, which must place the queens by recursion"),
            ));
        };
        let name = self.outline.functions[first].name;
        if is_recursive(&searches, Likelihood::Certain) {
            return (name != SEARCH).then(|| {
                RECURSION.for_review(format!("the recursive method is called {name}, not {SEARCH}"))
            });
        }
        Some(
            match is_recursive(&reached, Likelihood::Possible)
                || searches.iter().chain(&reached).any(has_lambda)
            {
                true => RECURSION.for_review(format!(
                    "{name} may recurse, but we cannot see that it calls itself"
                )),
                false => self.lacks(
                    RECURSION,
                    SEARCH,
                    format!("{name} must be recursive, but never calls itself"),
                ),
            },
        )
    }

    fn constructors(&self, class: &Class<'a>) -> Option<Checked> {
        let inherits = self.words(class.file, class.body.clone()).any(|word| word == "using");
        let members = self.members(class);
        let is_constructor = |function: &&&Function| {
            function.name == function.owner && (inherits || function.name == class.name)
        };
        let all: Vec<&Function> = members.iter().filter(is_constructor).copied().collect();
        let parameters =
            |function: &Function<'a>| self.words(function.file, function.parameters.clone());
        let is_sized = |function: &&Function<'a>| {
            function.least <= 1
                && function.most >= 1
                && !parameters(function).any(|word| word == class.name)
        };
        if !all.iter().any(is_sized) {
            return Some(CONSTRUCTORS.broken("no constructor takes the size of the board"));
        }
        let Some(default) = all.iter().find(|function| function.least == 0) else {
            return Some(
                CONSTRUCTORS.broken("no constructor makes a board of 8 when it is given no size"),
            );
        };
        let stated: Vec<&str> =
            parameters(default).skip_while(|&word| word != "=").skip(1).take(2).collect();
        if let [size] | [size, ","] = stated[..]
            && size.parse::<u32>().is_ok_and(|size| size != 8)
        {
            return Some(CONSTRUCTORS.broken(format!("the default size is {size}, expected 8")));
        }
        let defaults = all.iter().filter(|function| function.most == default.most);
        let mut words: Vec<&str> = defaults
            .flat_map(|function| {
                self.words(function.file, function.parameters.start..function.rest.end)
            })
            .collect();
        words.retain(|&word| word != "=");
        let is_eight =
            |pair: &[&str]| pair[1] == "8" && (words.contains(&pair[0]) || default.most == 0);
        let has_eight =
            self.answer.files.iter().any(|file| {
                let all = tokens(&file.text).map(|token| token.text);
                let all: Vec<&str> = all.collect();
                let assigned = all
                    .windows(3)
                    .filter(|three| matches!(three[1], "=" | "{") || three[0] == "define");
                assigned
                    .map(|three| {
                        if three[0] == "define" {
                            [three[1], three[2]]
                        } else {
                            [three[0], three[2]]
                        }
                    })
                    .any(|pair| is_eight(&pair))
            });
        (!words.contains(&"8") && !has_eight)
            .then(|| CONSTRUCTORS.for_review("we cannot see that the default size is 8"))
    }

    fn private(&self, class: &Class<'a>) -> Option<Checked> {
        let members = self.members(class);
        let searches: Vec<&&Function> =
            members.iter().filter(|function| is_like(function.name, SEARCH)).collect();
        let is_elsewhere = !self.defined(SEARCH).is_empty();
        if searches.is_empty() {
            let message = format!("{SEARCH} must be a private method of {}", class.name);
            return Some(if is_elsewhere {
                PRIVATE.broken(message)
            } else {
                PRIVATE.unchecked("there is no placeQueens")
            });
        }
        let public = searches.iter().find(|function| function.is_public == Some(true))?;
        let message = format!("{} is public, and must be private", public.name);
        // A base's public method is private in a class that derives from it privately.
        Some(if public.owner == class.name {
            PRIVATE.broken(message)
        } else {
            PRIVATE.for_review(message)
        })
    }

    fn start(&self, class: &Class<'a>) -> Option<Checked> {
        let members = self.members(class);
        let Some(start) = members
            .iter()
            .find(|function| is_like(function.name, START) && function.is_public == Some(true))
        else {
            return Some(self.lacks(
                DO_EIGHT_QUEENS,
                START,
                format!("{} has no public method {START}", class.name),
            ));
        };
        let starts = self.defined(START);
        let searches = self.defined(SEARCH);
        let reached = self.calls.reached_from(starts.iter().copied(), Likelihood::Possible);
        let used = self.used();
        if !starts.iter().any(|start| used.contains(start)) {
            return Some(self.lacks(
                DO_EIGHT_QUEENS,
                START,
                format!("the program never calls {START}"),
            ));
        }
        if !searches.is_empty() && !searches.iter().any(|search| reached.contains(search)) {
            return Some(self.lacks(
                DO_EIGHT_QUEENS,
                SEARCH,
                format!("{START} never calls {SEARCH}"),
            ));
        }
        (start.name != START).then(|| {
            DO_EIGHT_QUEENS.for_review(format!("the method is called {}, not {START}", start.name))
        })
    }

    /// They may have any names, so they are told by what they take and return.
    fn methods(&self, class: &Class<'a>) -> Option<Checked> {
        let members = self.members(class);
        let has = |wanted: &dyn Fn(&Function<'a>) -> bool| {
            members.iter().any(|function| function.name != function.owner && wanted(function))
        };
        let mentions = |file: usize, range: &Range<usize>, words: &[&str]| {
            self.words(file, range.clone()).any(|word| words.contains(&word))
        };
        const NUMBERS: [&str; 6] = ["int", "size_t", "unsigned", "short", "long", "auto"];
        let found = [
            (
                "sets a square",
                has(&|it| it.most == 3 && mentions(it.file, &it.parameters, &["char"])),
            ),
            (
                "gets a square",
                has(&|it| it.most == 2 && mentions(it.file, &it.returns, &["char", "auto"])),
            ),
            ("gets the size", has(&|it| it.most == 0 && mentions(it.file, &it.returns, &NUMBERS))),
            (
                "displays the board",
                has(&|it| {
                    mentions(it.file, &it.rest, &["cout", "printf", "putchar", "puts"])
                        || mentions(it.file, &it.parameters, &["ostream"])
                }),
            ),
        ];
        let missing = joined(
            found.iter().filter(|(_, is_found)| !is_found).map(|(what, _)| what),
            ", or that ",
        );
        (!missing.is_empty())
            .then(|| METHODS.for_review(format!("we see no method that {missing}")))
    }

    fn array(&self, class: &Class<'a>) -> Option<Checked> {
        let bodies = self
            .lineage(class)
            .into_iter()
            .flat_map(|class| self.words(class.file, class.body.clone()));
        let members = self.members(class);
        let outside =
            members.iter().flat_map(|function| self.words(function.file, function.rest.clone()));
        let words: Vec<&str> = bodies.chain(outside).collect();
        let has_any = |wanted: &[&str]| wanted.iter().any(|word| words.contains(word));
        let is_dynamic = has_any(&["char", "string"])
            && has_any(&["new", "vector", "malloc", "calloc", "make_unique", "unique_ptr"]);
        let has_space = self.answer.files.iter().any(|file| file.text.contains("' '"));
        match (is_dynamic, has_space) {
            (true, true) => None,
            (true, false) => {
                Some(DYNAMIC_ARRAY.for_review("we cannot see that the board starts as spaces"))
            }
            (false, _) => Some(
                DYNAMIC_ARRAY.for_review("we cannot see that the board is a dynamic char array"),
            ),
        }
    }
}

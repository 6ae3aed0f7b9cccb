//! The classes and the functions of a C++ program, as far as its tokens show them.

use std::ops::Range;

use super::syntax::Code;

/// Words that a parenthesis follows without their being a function's name.
const NOT_NAMES: [&str; 9] = [
    "decltype",
    "noexcept",
    "throw",
    "alignas",
    "sizeof",
    "static_assert",
    "__attribute__",
    "__declspec",
    "void",
];

/// A class or a struct that has a body.
pub struct Class<'a> {
    pub name: &'a str,
    /// The index of its file, and the tokens of its body there.
    pub file: usize,
    pub body: Range<usize>,
    pub bases: Vec<&'a str>,
}

/// A function's declaration or definition.
pub struct Function<'a> {
    pub name: &'a str,
    /// Its class, or nothing.
    pub owner: &'a str,
    /// Whether it is public, where it stands in its class.
    pub is_public: Option<bool>,
    pub file: usize,
    /// The tokens before its name, those between its parentheses, and those up to the end of its body.
    pub returns: Range<usize>,
    pub parameters: Range<usize>,
    pub rest: Range<usize>,
    pub has_body: bool,
    /// How many arguments it takes at least, and at most.
    pub least: usize,
    pub most: usize,
}

/// All of them, in all files.
#[derive(Default)]
pub struct Outline<'a> {
    pub classes: Vec<Class<'a>>,
    pub functions: Vec<Function<'a>>,
}

/// Where a declaration stands.
#[derive(Clone, Copy)]
struct Scope<'a> {
    file: usize,
    class: &'a str,
    is_public: Option<bool>,
    depth: usize,
}

impl<'a> Outline<'a> {
    pub fn new(codes: &[Code<'a>]) -> Self {
        let mut outline = Self::default();
        for (file, code) in codes.iter().enumerate() {
            outline.read(code, 0, Scope { file, class: "", is_public: None, depth: 0 });
        }
        outline
    }

    fn read(&mut self, code: &Code<'a>, from: usize, mut scope: Scope<'a>) {
        const DEEPEST: usize = 20;
        let mut statement = from;
        for at in code.level_from(from).filter(|_| scope.depth < DEEPEST).collect::<Vec<_>>() {
            let words = || (statement..at).map(|at| code.text(at));
            match code.text(at) {
                _ if at < statement => {}
                ";" => statement = at + 1,
                ":" if matches!(code.before(at), "public" | "protected" | "private")
                    && !scope.class.is_empty() =>
                {
                    scope.is_public = Some(code.before(at) == "public");
                    statement = at + 1;
                }
                "{" => {
                    let inner = Scope { depth: scope.depth + 1, ..scope };
                    let keyword =
                        (statement..at).rfind(|&at| matches!(code.text(at), "class" | "struct"));
                    if let Some(keyword) = keyword.filter(|_| !words().any(|word| word == "enum")) {
                        self.read_class(code, keyword, at, inner);
                    } else if words().any(|word| matches!(word, "namespace" | "extern")) {
                        self.read(code, at + 1, inner);
                    }
                    statement = code.closing(at) + 1;
                }
                "(" if words().any(|word| word == "operator")
                    || at > statement
                        && code.is_word(at - 1)
                        && !NOT_NAMES.contains(&code.before(at))
                        && !words().any(|word| word == "=") =>
                {
                    statement = self.read_function(code, statement, at, scope);
                }
                _ => {}
            }
        }
    }

    fn read_class(&mut self, code: &Code<'a>, keyword: usize, brace: usize, scope: Scope<'a>) {
        let name = code.text(keyword + 1);
        let bases =
            (keyword + 2..brace).filter(|&at| code.is_word(at)).map(|at| code.text(at)).collect();
        self.classes.push(Class {
            name,
            file: scope.file,
            body: brace..code.closing(brace),
            bases,
        });
        self.read(
            code,
            brace + 1,
            Scope { class: name, is_public: Some(code.text(keyword) == "struct"), ..scope },
        );
    }

    /// Returns the index after the function.
    fn read_function(
        &mut self,
        code: &Code<'a>,
        start: usize,
        opening: usize,
        scope: Scope<'a>,
    ) -> usize {
        let closing = code.closing(opening);
        let body = code.body_after(closing);
        let semicolon =
            || code.level_from(closing + 1).find(|&at| code.text(at) == ";").unwrap_or(closing);
        let end = body.map_or_else(semicolon, |body| code.closing(body));
        let is_operator = (start..opening).any(|at| code.text(at) == "operator");
        let is_special = is_operator || code.before(opening - 1) == "~";
        let qualifier = (code.before(opening - 1) == "::").then(|| code.before(opening - 2));
        let most = code.arguments(opening);
        let defaults = code.level_from(opening + 1).filter(|&at| code.text(at) == "=").count();
        let is_deleted = body.is_none() && code.before(end) == "delete";
        self.functions.extend((!is_deleted).then(|| Function {
            name: if is_special { "operator" } else { code.before(opening) },
            owner: qualifier.unwrap_or(scope.class),
            is_public: scope.is_public,
            file: scope.file,
            returns: start..opening - 1,
            parameters: opening + 1..closing,
            rest: closing + 1..end,
            has_body: body.is_some(),
            least: most.saturating_sub(defaults),
            most,
        }));
        end + 1
    }
}

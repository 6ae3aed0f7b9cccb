//! Enough of C++ to find its includes, its brackets and its lists.

use std::ops::Range;

use crate::judge::language::tokens::{Token, tokens};

/// The file in a line such as `#include "Chessboard.hpp"`.
pub struct Include<'a> {
    pub name: &'a str,
    /// The bytes of the name, with its quotes.
    pub place: Range<usize>,
}

pub fn includes(source: &str) -> impl Iterator<Item = Include<'_>> {
    let all: Vec<Token> = tokens(source).collect();
    let is_include = |pair: &&[Token]| pair[0].text == "#" && pair[1].text == "include";
    let starts: Vec<usize> =
        all.windows(3).filter(is_include).map(|three| three[2].start).collect();
    starts.into_iter().filter_map(|start| {
        let rest = source[start..].lines().next()?.strip_prefix(['"', '<'])?;
        let (name, _) = rest.split_once(['"', '>'])?;
        Some(Include { name, place: start..start + name.len() + 2 })
    })
}

/// A file's tokens, without the lines for the preprocessor.
pub struct Code<'a> {
    pub tokens: Vec<Token<'a>>,
    /// For each opening bracket, the index of the one that closes it, or the number of tokens.
    closings: Vec<usize>,
}

impl<'a> Code<'a> {
    pub fn new(source: &'a str) -> Self {
        let mut directive_end = 0;
        let is_code = |token: &Token| {
            if token.text == "#" && token.start >= directive_end {
                let lines = source[token.start..].split_inclusive('\n');
                let continued = lines.clone().take_while(|line| line.trim_end().ends_with('\\'));
                let length: usize = lines.take(continued.count() + 1).map(str::len).sum();
                directive_end = token.start + length;
            }
            token.start >= directive_end
        };
        let tokens: Vec<Token> = tokens(source).filter(is_code).collect();
        let mut closings = vec![tokens.len(); tokens.len()];
        let mut open = Vec::new();
        for (at, token) in tokens.iter().enumerate() {
            match token.text {
                "(" | "[" | "{" => open.push(at),
                ")" | "]" | "}" => _ = open.pop().map(|opening| closings[opening] = at),
                _ => {}
            }
        }
        Self { tokens, closings }
    }

    /// The token of this index, or nothing past either end.
    pub fn text(&self, at: usize) -> &'a str {
        self.tokens.get(at).map_or("", |token| token.text)
    }

    pub fn before(&self, at: usize) -> &'a str {
        self.text(at.wrapping_sub(1))
    }

    pub fn is_word(&self, at: usize) -> bool {
        self.tokens.get(at).is_some_and(|token| token.is_word())
    }

    pub fn closing(&self, opening: usize) -> usize {
        self.closings[opening]
    }

    /// The indices from `start` on that are not inside further brackets, up to the end of those around.
    pub fn level_from(&self, start: usize) -> impl Iterator<Item = usize> {
        let next = |&at: &usize| match self.text(at) {
            "(" | "[" | "{" => Some(self.closing(at) + 1),
            _ => Some(at + 1),
        };
        let is_inside = |&at: &usize| !matches!(self.text(at), ")" | "]" | "}" | "");
        std::iter::successors(Some(start), next).take_while(is_inside)
    }

    /// How many arguments or parameters are in the parentheses that open here.
    pub fn arguments(&self, opening: usize) -> usize {
        let mut open_angles = 0usize;
        let mut count = usize::from(
            !matches!(self.text(opening + 1), ")")
                && (self.text(opening + 1), self.text(opening + 2)) != ("void", ")"),
        );
        for at in self.level_from(opening + 1) {
            match self.text(at) {
                "<" if matches!(self.before(at), "pair" | "vector" | "array" | "map" | "tuple") => {
                    open_angles += 1
                }
                ">" => open_angles = open_angles.saturating_sub(1),
                "," if open_angles == 0 => count += 1,
                _ => {}
            }
        }
        count
    }

    /// The opening brace of the function whose parameters close at `closing`, if it has a body there.
    pub fn body_after(&self, closing: usize) -> Option<usize> {
        let mut has_initializers = false;
        for at in self.level_from(closing + 1).take(200) {
            match self.text(at) {
                ":" => has_initializers = true,
                "{" if has_initializers && self.is_word(at - 1) => {}
                "{" => return Some(at),
                ";" | "=" => return None,
                "," if !has_initializers => return None,
                _ => {}
            }
        }
        None
    }

    /// The index of the name of `main`, where it is defined.
    pub fn main(&self) -> Option<usize> {
        self.level_from(0).find(|&at| {
            matches!(self.text(at), "main" | "_tmain")
                && self.text(at + 1) == "("
                && self.body_after(self.closing(at + 1)).is_some()
        })
    }
}

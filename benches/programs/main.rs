//! Times the programs, whole process. `docs/performance.md` has the method and the figures.
//!
//! Words pick rows by name, and `race`, `forms`, `first` and `judge` pick a whole table. `--shapes=SIZE` races
//! every generator shape at that size instead, and `--pipe` feeds each input through `cat`.

mod forms;
mod judge;
mod race;
mod timing;

use timing::Feed;

/// What the command line asks for.
pub struct Choice {
    words: Vec<String>,
    feed: Feed,
}

impl Choice {
    fn wants(&self, table: &str, command: &str, input: &str) -> bool {
        let is_named = |word: &String| word == table || word == input || command.contains(word);
        self.words.is_empty() || self.words.iter().any(is_named)
    }
}

fn main() {
    let (options, words): (Vec<String>, Vec<String>) =
        std::env::args().skip(1).partition(|word| word.starts_with("--"));
    let is_piped = options.iter().any(|option| option == "--pipe");
    let choice = Choice { words, feed: if is_piped { Feed::Pipe } else { Feed::Redirect } };

    race::compile_peer();
    match options.iter().find_map(|option| option.strip_prefix("--shapes=")) {
        Some(size) => race::every_shape(size.parse().expect("a size"), &choice),
        None => {
            race::headlines(&choice);
            race::first_runs(&choice);
            forms::all(&choice);
            judge::all(&choice);
        }
    }
    timing::clean_up();
}

//! Gives tokens their structure: titles, labels, brackets and `--` lines.

use std::mem;

use super::scanner::{End, Finding, Step};
use super::sink::{ANY_NUMBER, Flow, Halt, List, Sink};
use super::token::{LONGEST, MOST_VALUES, Value, is_missing_mark};

const DEEPEST: usize = 4;

/// Words that may yet turn out to be a title or a label.
struct Words {
    line: u64,
    text: String,
    count: usize,
    has_name: bool,
    has_digit: bool,
}

/// Where the reader stands among the lists.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    /// No value, bracket or `--` has come yet.
    Start,
    /// A bracket has opened, and may hold a list or more brackets.
    AfterOpening,
    InList,
    AfterClosing,
    AfterDivider,
}

/// The structure so far, and the sink that hears of it.
pub struct Lists<'a, S> {
    sink: &'a mut S,
    /// The current line, from 1.
    pub line: u64,
    /// The last line with a value, a bracket or `--`, or 0.
    data_line: u64,
    /// Whether more than one line has had any.
    has_several_lines: bool,
    /// The last line with `--`, or 0.
    divider_line: u64,
    place: Place,
    /// Each open bracket and its line.
    brackets: Vec<(u8, u64)>,
    lists: usize,
    values: usize,
    words: Option<Words>,
    /// The titles or the last label, and the line where that ends.
    label: String,
    label_line: u64,
    /// A comma between digits, which is an error if a second line of data comes.
    doubt: Option<Finding>,
    is_done: bool,
}

impl<'a, S: Sink> Lists<'a, S> {
    pub fn new(sink: &'a mut S) -> Self {
        Self {
            sink,
            line: 1,
            data_line: 0,
            has_several_lines: false,
            divider_line: 0,
            place: Place::Start,
            brackets: Vec::new(),
            lists: 0,
            values: 0,
            words: None,
            label: String::new(),
            label_line: 0,
            doubt: None,
            is_done: false,
        }
    }

    pub fn is_in_brackets(&self) -> bool {
        !self.brackets.is_empty()
    }

    pub fn line_has_data(&self) -> bool {
        self.data_line == self.line
    }

    /// Whether a comma between digits is certainly a separator here.
    pub fn commas_separate(&self) -> bool {
        S::LAYOUT.has_rows() || self.is_in_brackets()
    }

    pub fn is_in_doubt(&self) -> bool {
        self.doubt.is_some()
    }

    /// Whether this many more numbers would simply join the current list.
    pub fn can_extend(&self, count: usize) -> bool {
        let is_pending =
            self.words.is_some() || self.is_done || self.is_in_doubt() && !self.line_has_data();
        self.place == Place::InList && !is_pending && self.values + count <= MOST_VALUES
    }

    /// Adds the numbers of a clean block, which end on the current line.
    pub fn extend(&mut self, numbers: &[i32]) -> Flow {
        self.has_several_lines |= !self.line_has_data();
        self.data_line = self.line;
        self.values += numbers.len() / S::LAYOUT.numbers_per_value();
        self.sink.numbers(numbers)
    }

    #[inline]
    pub fn value(&mut self, value: S::Value, token: &[u8]) -> Step {
        self.refuse_words()?;
        self.mark_data()?;
        if self.place != Place::InList {
            self.begin_list(token)?;
        }
        self.values += 1;
        if self.values > MOST_VALUES {
            return Finding::new(self.line, token, "a list of at most 2147483647 values").raise();
        }
        let flow = if self.is_done { Ok(()) } else { self.sink.value(value) };
        self.heed(flow)
    }

    pub fn word(&mut self, word: &str) -> Step {
        let line = self.line;
        if self.words.as_ref().is_some_and(|words| words.line != line) {
            return self.refuse_words();
        }
        let new =
            || Words { line, text: String::new(), count: 0, has_name: false, has_digit: false };
        let words = self.words.get_or_insert_with(new);
        append(&mut words.text, ' ', word);
        words.count += 1;
        words.has_name |= word.contains(char::is_alphabetic) && !is_missing_mark(word);
        words.has_digit |= word.contains(char::is_numeric);
        Ok(())
    }

    /// Fails if there are words that nothing has explained.
    #[inline]
    pub fn refuse_words(&self) -> Step {
        let Some(words) = &self.words else { return Ok(()) };
        let note = match self.place {
            _ if is_missing_mark(&words.text) => ", not a missing value",
            Place::Start if words.has_name => "; if this line is a title, put # before it",
            _ => "",
        };
        Finding::new(words.line, &words.text, format_args!("{}{note}", S::Value::EXPECTED)).raise()
    }

    /// Takes `--` as the end of a list, unless it comes after other text on its line.
    pub fn divide(&mut self) -> Result<bool, Box<End>> {
        if self.line_has_data() || self.words.is_some() || self.is_in_brackets() {
            return Ok(false);
        }
        if matches!(self.place, Place::Start | Place::AfterDivider) {
            self.mark_data()?;
            self.begin_list(b"--")?;
        }
        self.end_list()?;
        self.mark_data()?;
        self.place = Place::AfterDivider;
        self.divider_line = self.line;
        Ok(true)
    }

    pub fn open(&mut self, bracket: u8) -> Step {
        if let Some(words) = self.words.take_if(|words| words.has_name) {
            (self.label, self.label_line) = (words.text, words.line);
        }
        self.refuse_words()?;
        self.refuse_after_divider(&[bracket])?;
        if self.brackets.len() == DEEPEST {
            return Finding::new(self.line, [bracket], "brackets nested at most 4 deep").raise();
        }
        if self.place == Place::InList && self.is_in_brackets() {
            return Finding::new(self.line, [bracket], "either values or lists inside a bracket")
                .raise();
        }
        if self.place == Place::InList {
            self.end_line_of_values()?;
            self.end_list()?;
        }
        self.mark_data()?;
        self.brackets.push((bracket, self.line));
        self.place = Place::AfterOpening;
        Ok(())
    }

    pub fn close(&mut self, bracket: u8) -> Step {
        self.refuse_words()?;
        self.mark_data()?;
        match self.brackets.last() {
            None => {
                return Finding::new(self.line, [bracket], "an opening bracket before it").raise();
            }
            Some(&(opening, line)) if closing(opening) != bracket => {
                return Finding::new(self.line, [bracket], awaited(opening, line)).raise();
            }
            Some(_) => {}
        }
        // The brackets in Java's `int[] weights = {3, 2}` hold no list.
        let is_type =
            self.place == Place::AfterOpening && self.label.rsplit(' ').next() == Some("int");
        if self.place == Place::AfterOpening && !is_type {
            self.begin_list(&[bracket])?;
        }
        self.brackets.pop();
        self.end_list()?;
        self.place = Place::AfterClosing;
        Ok(())
    }

    pub fn end_line(&mut self) -> Step {
        let is_title = |words: &mut Words| {
            words.has_name && !words.has_digit && words.count >= S::Value::TITLE_WORDS
        };
        if self.place == Place::Start
            && let Some(title) = self.words.take_if(is_title)
        {
            append(&mut self.label, '\n', &title.text);
            self.label_line = title.line;
        }
        self.end_line_of_values()?;
        self.line += 1;
        Ok(())
    }

    /// The input ends.
    pub fn finish(&mut self) -> Step {
        self.stop_if_done()?;
        self.end_line()?;
        self.refuse_words()?;
        if let Some(&(opening, line)) = self.brackets.last() {
            let problem = format!("the input ends, expected {}", awaited(opening, line));
            return Finding { line: self.data_line, problem }.raise();
        }
        if self.place == Place::Start && !self.label.is_empty() {
            return Finding::new(
                self.label_line,
                self.label.lines().next_back().unwrap_or_default(),
                format_args!("{}; the input is nothing but titles", S::Value::EXPECTED),
            )
            .raise();
        }
        self.end_list()?;
        // Nothing at all, or nothing after `--`, is an empty list where one more is wanted.
        let lists =
            self.lists + usize::from(matches!(self.place, Place::Start | Place::AfterDivider));
        if S::LISTS != ANY_NUMBER && lists < S::LISTS {
            let problem =
                format!("the input ends after {}, expected {}", named(lists), wanted(S::LISTS));
            return Finding { line: self.data_line.max(1), problem }.raise();
        }
        let flow = self.sink.end_input();
        self.heed(flow)
    }

    /// Notes a comma between digits.
    pub fn doubt(&mut self, finding: Finding) -> Step {
        if self.has_several_lines {
            return finding.raise();
        }
        self.doubt = Some(finding);
        Ok(())
    }

    /// Stops if the sink is done, and the values that it took cannot have been misread.
    #[inline]
    pub fn stop_if_done(&self) -> Step {
        if self.is_done && !self.is_in_doubt() { Err(Box::new(End::Done)) } else { Ok(()) }
    }

    /// Acts on what the sink said of the latest data.
    #[inline]
    fn heed(&mut self, flow: Flow) -> Step {
        self.heed_at(self.data_line, flow)
    }

    /// Acts on what the sink said of `line`.
    #[inline]
    pub fn heed_at(&mut self, line: u64, flow: Flow) -> Step {
        match flow.map_err(|halt| *halt) {
            Ok(()) => {}
            Err(Halt::Done) => self.is_done = true,
            Err(Halt::Refuse { problem, .. }) => Finding { line, problem }.raise()?,
            Err(Halt::Failed(error)) => Err(End::Failed(error))?,
        }
        Ok(())
    }

    #[inline]
    fn mark_data(&mut self) -> Step {
        if self.data_line != self.line {
            self.has_several_lines = self.data_line != 0;
            self.data_line = self.line;
            if self.is_in_doubt() {
                return self.doubt.take().map_or(Ok(()), Finding::raise);
            }
        }
        Ok(())
    }

    fn refuse_after_divider(&self, token: &[u8]) -> Step {
        if self.divider_line == self.line {
            return Finding::new(self.line, token, "nothing else on a line with \"--\"").raise();
        }
        Ok(())
    }

    fn begin_list(&mut self, token: &[u8]) -> Step {
        self.refuse_after_divider(token)?;
        if self.place == Place::AfterClosing && self.is_in_brackets() {
            return Finding::new(self.line, token, "either values or lists inside a bracket")
                .raise();
        }
        if self.lists == S::LISTS {
            let expected = format!("no more lists: this program takes {}", named(S::LISTS));
            return Finding::new(self.line, token, expected).raise();
        }
        (self.place, self.lists, self.values) = (Place::InList, self.lists + 1, 0);
        let label = mem::take(&mut self.label);
        let flow =
            self.sink.begin_list(List { is_bracketed: self.is_in_brackets(), label: &label });
        self.heed(flow)
    }

    fn end_line_of_values(&mut self) -> Step {
        if S::LAYOUT.has_rows()
            && self.place == Place::InList
            && !self.is_in_brackets()
            && self.line_has_data()
        {
            let flow = self.sink.end_line();
            return self.heed(flow);
        }
        Ok(())
    }

    fn end_list(&mut self) -> Step {
        let flow = if self.place == Place::InList { self.sink.end_list() } else { Ok(()) };
        self.heed(flow)
    }
}

/// Keeps enough of many words for a label or a message.
fn append(text: &mut String, separator: char, more: &str) {
    if text.len() < LONGEST {
        text.extend((!text.is_empty()).then_some(separator));
        text.push_str(more);
    }
}

fn closing(opening: u8) -> u8 {
    if opening == b'[' { b']' } else { b'}' }
}

fn awaited(opening: u8, line: u64) -> String {
    format!("\"{}\" to close the bracket on line {line}", char::from(closing(opening)))
}

fn named(lists: usize) -> String {
    format!("{lists} list{}", if lists == 1 { "" } else { "s" })
}

fn wanted(lists: usize) -> String {
    format!("{}, each in brackets or with a line of \"--\" between them", named(lists))
}

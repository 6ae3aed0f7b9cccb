//! The values read are the values written, however the text is cut and delivered.
//!
//! `FUZZ_SECONDS=600 cargo test --lib fuzz -- --ignored` runs the same checks on fresh seeds.

use std::io::{Read, Seek, Write};

use fastrand::Rng;

use super::file::RegularFile;
use super::index::IndexedList;
use super::reader::{Plan, Reader, Source};
use super::rules::{ANY_NUMBER, Column, Rules};
use super::sink::{Flow, Halt, List, Sink};
use super::token::Queen;
use crate::kernels::parse::Syntax;
use crate::kernels::simd::on_every_level;
use crate::problems::sneaky_queens::Square;

/// Writes down all that it hears. It refuses the number 13 and is done at 14, as real sinks may.
#[derive(Default)]
struct Recorder {
    heard: Vec<String>,
}

impl Sink for Recorder {
    fn numbers(&mut self, numbers: &[i32]) -> Flow {
        numbers.iter().enumerate().try_for_each(|(index, number)| {
            self.heard.push(number.to_string());
            match number {
                13 => Halt::refuse(13, "better luck").map_err(|halt| halt.after(index)),
                14 => Halt::done(),
                _ => Ok(()),
            }
        })
    }

    fn first_value(&mut self, value: i32) -> Flow {
        // Where a length is ruled out early, the value comes with the others.
        let start = self.heard.iter().rposition(|event| event.starts_with("List"));
        self.heard.insert(start.map_or(0, |start| start + 1), value.to_string());
        Ok(())
    }

    fn queen(&mut self, queen: Queen) -> Flow {
        self.heard.push(format!("{queen:?}"));
        Ok(())
    }

    fn begin_list(&mut self, list: List) -> Flow {
        self.heard.push(format!("{list:?}"));
        Ok(())
    }

    fn end_list(&mut self) -> Flow {
        self.heard.push("end".into());
        Ok(())
    }

    fn end_line(&mut self) -> Flow {
        self.heard.push("line".into());
        Ok(())
    }
}

/// Gives at most so many bytes a read.
struct Trickle<'a> {
    text: &'a [u8],
    most: usize,
}

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        let length = buffer.len().min(self.most);
        self.text.read(&mut buffer[..length])
    }
}

/// Calls `check` with readers that cut and deliver `text` in different ways, the plainest first.
fn each_way(
    rng: &mut Rng,
    text: &[u8],
    rules: Rules,
    mut check: impl FnMut(Result<Reader, super::Error>, Option<&RegularFile>),
) {
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(text).unwrap();
    file.rewind().unwrap();
    let file = RegularFile::of_any_size(&file).unwrap().unwrap();
    let finest = text.len() / 300 + 1;
    for block in [1 << 15, rng.usize(finest..finest + 5), rng.usize(5..100), rng.usize(100..1500)] {
        let threads = if rng.u8(..16) == 0 { || 3 } else { || 1 };
        let plan = Plan { block: 2 * block, bytes_per_thread: 1, threads };
        let most = if block < 100 && rng.bool() { rng.usize(1..20) } else { usize::MAX };
        check(Reader::open(Source::Stream(&mut Trickle { text, most }), rules, plan), None);
        check(Reader::open(Source::File(&file), rules, plan), Some(&file));
    }
}

fn pick<T: Copy>(rng: &mut Rng, items: &[T]) -> T {
    items[rng.usize(..items.len())]
}

fn random_value(rng: &mut Rng) -> i32 {
    match rng.u8(..20) {
        0 => i32::MAX - (rng.i32(0..1 << 24) >> rng.u32(..25)),
        1 => i32::MIN + (rng.i32(0..1 << 24) >> rng.u32(..25)),
        _ => rng.i32(..) >> rng.u32(..32),
    }
}

/// `value` in one of the first so many `spellings`.
fn spelled(rng: &mut Rng, value: i32, spellings: u8) -> String {
    match rng.u8(..spellings) {
        0 => format!("{value}"),
        1 => format!("{value}.0"),
        2 => format!("\"{value}\""),
        3 => format!("{value:+}"),
        4 => format!("{:.18e}", f64::from(value)),
        5 => format!("{value}."),
        6 => format!("{value}.000000"),
        7 => format!("{value:0width$}", width = rng.usize(4..20)),
        _ => value.to_string().replace('-', "\u{2212}"),
    }
}

/// Some values, written as a list, a literal or a table.
struct Written {
    values: Vec<i32>,
    text: String,
    column: Option<Column>,
    /// Whether the text has a form that may be refused.
    is_doubtful: bool,
}

fn written(rng: &mut Rng) -> Written {
    let longest = pick(rng, &[4, 40, 600]);
    let values: Vec<i32> = (0..rng.usize(1..longest)).map(|_| random_value(rng)).collect();
    let spellings = pick(rng, &[1, 1, 2, 9]);
    let line_end = pick(rng, &["\n", "\n", "\r\n", "\r"]);
    let mut text = String::from(pick(rng, &["", "", "\n\n", "# 1,234 [\n", "\u{feff}"]));
    let mut column = None;
    let mut is_doubtful = false;
    match rng.u8(..3) {
        0 => {
            let title = pick(rng, &["", "", "value\n", "Time [ms]\n", "All the numbers of Q1\n\n"]);
            let gaps = ["\n", "\n", " ", ", ", ";", "\t", " \n\n", ",\n", " # c, [1\n", "#\n", ","];
            let usual = pick(rng, &gaps);
            let is_mixed = rng.u8(..4) == 0;
            is_doubtful = is_mixed || usual == ",";
            text += title;
            for &value in &values {
                text += &spelled(rng, value, spellings);
                text += if is_mixed { pick(rng, &gaps) } else { usual };
            }
        }
        1 => {
            let frames = [
                ["[", "]"],
                ["int[] a = {", "};"],
                ["x <- c(", ")"],
                ["{\"v\": [\n", "\n]}"],
                ["array([", "])"],
            ];
            let [opening, closing] = pick(rng, &frames);
            let gap = pick(rng, &[",", ", ", " ", ",\n  "]);
            let words: Vec<String> =
                values.iter().map(|&value| spelled(rng, value, spellings)).collect();
            text += &format!("{opening}{}{closing}", words.join(gap));
        }
        _ => {
            let delimiter = pick(rng, &[",", ";", "\t", "   "]);
            let others = [
                "7",
                "x",
                "-3.5",
                "\"Doe, J; \t\"",
                "\"a \"\"b\"\"\"",
                "NA",
                "5\"",
                "[1]",
                "n#1",
                "\"Apt # 5\"",
                if delimiter == "   " { "Apt#5" } else { "Apt # 5" },
                "\"two\nlines\"",
            ];
            let kinds = pick(rng, &[1, 2, 6, others.len()]);
            let width = rng.usize(2..5);
            let place = rng.usize(..width);
            let row = |cells: Vec<String>| cells.join(delimiter) + "\n";
            let names = ["colN", "colN", "\"Total # of xN\"", "Total # of xN", "Item#N"];
            let stem = if delimiter == "   " { "colN" } else { pick(rng, &names) };
            let name = |at: usize| {
                if at == place { "score".into() } else { stem.replace('N', &at.to_string()) }
            };
            text += &row((0..width).map(name).collect());
            for &value in &values {
                let cell = |at| {
                    if at == place {
                        spelled(rng, value, spellings)
                    } else {
                        pick(rng, &others[..kinds]).into()
                    }
                };
                text += &row((0..width).map(cell).collect());
                text += if rng.u8(..30) == 0 { pick(rng, &["\n", "# note, \"\n"]) } else { "" };
            }
            // Among spaces, the first rows alone do not tell a quoted cell from two.
            is_doubtful = delimiter == "   " && kinds > 2;
            column = Some(if rng.bool() {
                Column::Name("score".into())
            } else {
                Column::Number(place + 1)
            });
        }
    }
    let text = if rng.bool() { text.trim_end() } else { &text }.replace('\n', line_end);
    Written { values, text, column, is_doubtful }
}

fn encoded(rng: &mut Rng, text: &str) -> Vec<u8> {
    let units = "\u{feff}".encode_utf16().chain(text.trim_start_matches('\u{feff}').encode_utf16());
    match rng.u8(..10) {
        0 => units.flat_map(u16::to_le_bytes).collect(),
        1 => units.flat_map(u16::to_be_bytes).collect(),
        _ => text.into(),
    }
}

fn assert_read_as_written(seed: u64) {
    let rng = &mut Rng::with_seed(seed);
    let Written { values, text, column, is_doubtful } = written(rng);
    let bytes = encoded(rng, &text);
    let mut is_indexed = false;
    each_way(rng, &bytes, Rules::one_list(column.as_ref()), |reader, file| {
        is_indexed ^= file.is_some();
        let read =
            reader.and_then(|reader| match file.filter(|_| is_indexed || seed.is_multiple_of(2)) {
                None => reader.list(),
                Some(file) => {
                    let mut list = IndexedList::new(file, reader)?;
                    (0..list.len()).map(|index| list.get(index)).collect()
                }
            });
        match read {
            Ok(read) => assert_eq!(read, values, "seed {seed}: {text:?}"),
            Err(error) => assert!(is_doubtful, "seed {seed}: {error}: {text:?}"),
        }
    });
}

fn random_squares(rng: &mut Rng) -> (Vec<i32>, String) {
    let numbers: Vec<i32> =
        (0..2 * rng.usize(1..200)).map(|_| random_value(rng).saturating_abs().max(15)).collect();
    let gap = pick(rng, &["\n", " ", "\r\n", ", ", ","]);
    let name = |pair: &[i32]| {
        let name = Square { column: pair[0] as u64, row: pair[1] as u64 }.to_string();
        [format!("\"{name}\""), name.to_uppercase(), name][rng.usize(..9).min(2)].clone()
    };
    let text = numbers.chunks(2).map(name).collect::<Vec<_>>().join(gap);
    (numbers, text)
}

/// Spoils a text in a few places, harmlessly or not.
fn spoil(rng: &mut Rng, text: &mut Vec<u8>) {
    const ODDITIES: &str = "13|14|n1|\n--\n|--|-|+|#|# 5,5 [\n|#N/A|[|]|{|}|(|)|] [|,|,000|\n|\r|.0|.|.000|\"\"|.5|\"|x|x=[|NA|0|\
        2147483648|-2147483649|99999999999|-0|000000000000|\u{2212}|\u{a0}|\u{feff}|\0|/|:|@|`|fxshrxw1|fxshrxx1|a0|\u{e9}";
    let oddities: Vec<&str> = ODDITIES.split('|').collect();
    for _ in 0..rng.usize(..4) {
        let at = rng.usize(..=text.len());
        let oddity = pick(rng, &oddities);
        let odd = match rng.u8(..40) {
            0 => "0".repeat(rng.usize(4080..4200)).into_bytes(),
            1 => format!("#{}\n", "c 1".repeat(rng.usize(1300..3000))).into_bytes(),
            2 => vec![rng.u8(..)],
            3..20 => format!(" {oddity}\n").into_bytes(),
            _ => oddity.into(),
        };
        text.splice(at..(at + rng.usize(..2)).min(text.len()), odd);
    }
}

/// A few short lines of whatever may stand at the start of a table.
fn random_start(rng: &mut Rng) -> String {
    const PIECES: &str =
        "\n|\n|\n|\r\n|,|,|,|;|\t| |  |\"|\"|#|# |score|a|0|1|2|250|-|[|]|=|\u{a0}";
    let pieces: Vec<&str> = PIECES.split('|').collect();
    (0..rng.usize(..24)).map(|_| pick(rng, &pieces)).collect()
}

fn assert_any_start_is_read_or_refused(seed: u64) {
    let rng = &mut Rng::with_seed(seed);
    let text = random_start(rng);
    for column in [None, Some(Column::Name("score".into())), Some(Column::Number(rng.usize(..4)))] {
        let read = |most: usize| {
            let input = &mut Trickle { text: text.as_bytes(), most };
            let rules = Rules::any_order(column.as_ref());
            let reader = Reader::open(Source::Stream(input), rules, Plan::USUAL);
            reader.and_then(Reader::list).map_err(|error| error.to_string())
        };
        assert_eq!(read(usize::MAX), read(1), "seed {seed}: {text:?}, {column:?}");
    }
}

fn assert_every_way_agrees(seed: u64) {
    let rng = &mut Rng::with_seed(seed);
    let Written { mut text, column, .. } = written(rng);
    let mut rules = Rules { lists: ANY_NUMBER, ..Rules::one_list(column.as_ref()) };
    match seed % 5 {
        0 => {
            text = random_squares(rng).1;
            rules = Rules { syntax: Syntax::Squares, tables: None, ..rules };
        }
        1 => {
            let row = |_| {
                format!(
                    "{} {}{}",
                    random_value(rng),
                    rng.u8(15..),
                    pick(rng, &["\n", "\r\n", "\n\n"])
                )
            };
            text = (0..seed % 300).map(row).collect();
            rules = Rules { has_rows: true, ..Rules::one_list(None) };
        }
        2 => {
            let length = rng.usize(2..12);
            text = format!("{length}\n{}\n--\n{text}", "99 ".repeat(length + rng.usize(..2)));
            rules =
                Rules { length_advice: Some("advice"), lists: ANY_NUMBER, ..Rules::one_list(None) };
        }
        _ => {}
    }
    let mut text = text.into_bytes();
    spoil(rng, &mut text);
    let mut plainest = None;
    each_way(rng, &text, rules, |reader, _| {
        let mut sink = Recorder::default();
        let result =
            reader.and_then(|reader| reader.read(&mut sink)).map_err(|error| error.to_string());
        // A held-back first value is never told if the list fails, and nothing is printed of that list.
        if rules.length_advice.is_some() && sink.heard.last().is_some_and(|last| last != "end") {
            return;
        }
        let expected = plainest.get_or_insert_with(|| (result.clone(), sink.heard.clone()));
        assert_eq!(*expected, (result, sink.heard), "seed {seed}: \"{}\"", text.escape_ascii());
    });
}

#[test]
fn the_values_read_are_the_values_written_or_there_is_an_error() {
    let mut seeds = 0..;
    on_every_level(|| seeds.by_ref().take(500).for_each(assert_read_as_written));
    // A first row whose quoted line break comes after a space, and after a `#` in a cell.
    [6900651612081925672, 11291959995461765615].into_iter().for_each(assert_read_as_written);
}

#[test]
fn blocks_and_threads_change_neither_values_nor_messages() {
    let mut seeds = 0..;
    on_every_level(|| seeds.by_ref().take(700).for_each(assert_every_way_agrees));
}

#[test]
fn any_start_is_read_or_refused_however_it_arrives() {
    (0..30_000).for_each(assert_any_start_is_read_or_refused);
}

#[test]
fn squares_are_read_as_written() {
    let rules = Rules { syntax: Syntax::Squares, tables: None, ..Rules::one_list(None) };
    let rng = &mut Rng::with_seed(1);
    on_every_level(|| {
        for _ in 0..60 {
            let (numbers, text) = random_squares(rng);
            each_way(rng, text.as_bytes(), rules, |reader, _| {
                assert_eq!(reader.unwrap().list().unwrap(), numbers)
            });
        }
    });
}

#[test]
fn every_short_token_is_read_as_it_is_alone_at_every_offset_in_a_window() {
    const BYTES: &[u8] = b"07-.e\"";
    let short = (0..BYTES.len().pow(4)).map(|code| {
        (0..4).map(|place| char::from(BYTES[code / BYTES.len().pow(place) % BYTES.len()])).collect()
    });
    let near_limit =
        (0..11).flat_map(|place| [-1, 0, 1].map(|step| (1i64 << 31) + step * 10i64.pow(place)));
    let tokens: Vec<String> =
        short.chain(near_limit.flat_map(|value| [value, -value].map(|v| v.to_string()))).collect();
    on_every_level(|| {
        for (token, offset) in
            tokens.iter().flat_map(|token| (50..66).map(move |offset| (token, offset)))
        {
            let alone = super::number::whole_token(token.as_bytes()).and_then(Result::ok);
            let read = super::list(format!("1{:offset$}{token}\n", "").as_bytes()).ok();
            assert_eq!(read, alone.map(|value| vec![1, value]), "{token} at {offset}");
        }
    });
}

#[test]
fn the_range_is_checked_where_one_batch_of_windows_meets_the_next() {
    let magnitudes = [9_999_999, 99_999_999, 2_146_999_999, 2_147_483_647, 2_147_483_648, 1 << 34];
    let mut block = super::block::Block::default();
    on_every_level(|| {
        for value in magnitudes.into_iter().flat_map(|magnitude: i64| [magnitude, -magnitude]) {
            for offset in 4080..4100 {
                block.replace_text(format!("{:offset$}{value}\n", "").as_bytes());
                super::tokens::lex(&mut block, Syntax::Integers);
                let expected = Vec::from_iter(i32::try_from(value));
                assert_eq!(block.marks.len(), 1 - expected.len(), "{value} at {offset}");
                assert_eq!(block.numbers(), expected, "{value} at {offset}");
            }
        }
    });
}

#[test]
fn the_library_reads_a_small_or_a_large_file_from_where_it_stands() {
    for count in [3, 400_000] {
        let values: Vec<i32> = (0..count).map(|value| value * 7 - 9).collect();
        let rows: String = values.iter().map(|value| format!("x,{value}\n")).collect();
        let mut file = tempfile::tempfile().unwrap();
        write!(file, "skipped\nname,score\n{rows}").unwrap();
        file.seek(std::io::SeekFrom::Start(8)).unwrap();
        let scores = super::Options::default().column(Column::Name("score".into()));
        assert_eq!(scores.list_in_file(&file).unwrap(), values);
    }
}

#[test]
fn a_failure_to_read_is_told_from_bad_text() {
    struct Broken;
    impl Read for Broken {
        fn read(&mut self, _: &mut [u8]) -> std::io::Result<usize> {
            Err(std::io::ErrorKind::TimedOut.into())
        }
    }
    let failed = super::list(b"1\n2\n".chain(Broken)).unwrap_err();
    assert_eq!(failed.io_error().map(std::io::Error::kind), Some(std::io::ErrorKind::TimedOut));
    assert_eq!(failed.line(), None);
    assert!(super::list(&b"1\nx\n"[..]).unwrap_err().io_error().is_none());
}

#[test]
fn a_file_that_changes_between_the_passes_is_an_error() {
    let mut file = tempfile::tempfile().unwrap();
    file.write_all("12345\n".repeat(50_000).as_bytes()).unwrap();
    file.rewind().unwrap();
    let regular = RegularFile::new(&file).unwrap().unwrap();
    if !regular.can_be_read_twice() {
        return;
    }
    let open = || Reader::open(Source::File(&regular), Rules::one_list(None), Plan::USUAL).unwrap();
    let mut list = IndexedList::new(&regular, open()).unwrap();
    assert_eq!(list.get(49_999).unwrap(), 12345);
    (&file).seek(std::io::SeekFrom::End(-6)).unwrap();
    (&file).write_all(b"9").unwrap();
    assert!(regular.check_unchanged().is_err());
    assert!(open().list().unwrap_err().to_string().contains("changed"));
    file.set_len(1000).unwrap();
    assert!(list.get(49_999).is_err());
}

#[test]
#[ignore = "runs for FUZZ_SECONDS"]
fn fuzz() {
    let seconds = std::env::var("FUZZ_SECONDS").map_or(10, |text| text.parse().unwrap());
    let start = std::time::Instant::now();
    let check = |seed: u64| {
        assert_read_as_written(seed);
        assert_every_way_agrees(seed);
        (seed..).take(10).for_each(assert_any_start_is_read_or_refused);
    };
    let mut seeds = 0;
    let mut failed = Vec::new();
    while start.elapsed().as_secs() < seconds && failed.len() < 10 {
        on_every_level(|| {
            for seed in std::iter::repeat_with(|| fastrand::u64(..1 << 60)).take(200) {
                failed.extend(std::panic::catch_unwind(|| check(seed)).err().map(|_| seed));
                seeds += 1;
            }
        });
    }
    println!("{seeds} seeds");
    assert!(failed.is_empty(), "these seeds failed: {failed:?}");
}

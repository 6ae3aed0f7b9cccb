//! The values read are the values written, however the text is cut and delivered.
//!
//! `FUZZ_SECONDS=600 cargo test --lib fuzz -- --ignored` runs the same checks on fresh seeds.

mod delivery;
mod exports;
mod texts;

use std::io::{Read, Seek, Write};

use fastrand::Rng;

use self::delivery::{Recorder, Trickle, each_way};
use self::texts::{
    Written, encoded, pick, random_squares, random_start, random_value, spoil, written,
};
use super::file::RegularFile;
use super::index::IndexedList;
use super::reader::{Pacing, Reader, Text};
use super::rules::{ANY_NUMBER, Column, Lengths, Rules};
use super::token::{INTEGERS, Notation, Token, unquoted};
use crate::kernels::simd::on_every_level;

/// Letters and then digits, as two numbers.
const PAIRS: Notation = Notation {
    syntax: crate::kernels::parse::Syntax::Pairs,
    expected: "a pair",
    read: |token| {
        let square = crate::problems::sneaky_queens::Square::parse(unquoted(token))?;
        let pair = i32::try_from(square.column).ok().zip(i32::try_from(square.row).ok());
        Some(pair.map_or(Token::OtherValue, |pair| Token::Pair(pair.into())))
    },
};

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

fn assert_any_start_is_read_or_refused(seed: u64) {
    let rng = &mut Rng::with_seed(seed);
    let text = random_start(rng);
    for column in [None, Some(Column::Name("score".into())), Some(Column::Number(rng.usize(..4)))] {
        let read = |most: usize| {
            let input = &mut Trickle { text: text.as_bytes(), most };
            let rules = Rules { lengths: Lengths::Guessed, ..Rules::one_list(column.as_ref()) };
            let reader = Reader::open(Text::Stream(input), rules, Pacing::USUAL);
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
            rules = Rules { notation: &PAIRS, tables: None, ..rules };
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
            rules = Rules { lengths: Lengths::Guessed, lists: ANY_NUMBER, ..Rules::one_list(None) };
        }
        _ => {}
    }
    let mut text = text.into_bytes();
    spoil(rng, &mut text);
    let mut plainest = None;
    each_way(rng, &text, rules, |reader, _| {
        // A sink that takes lengths sees a first value late, and refuses none.
        let mut sink = Recorder { takes_all: rules.lengths == Lengths::Guessed, heard: Vec::new() };
        let result =
            reader.and_then(|reader| reader.read(&mut sink)).map_err(|error| error.to_string());
        // A held-back first value is never told if its list fails, so such a list is left out.
        if rules.lengths == Lengths::Guessed && result.is_err() {
            let ended = sink.heard.iter().rposition(|event| event == "end");
            sink.heard.truncate(ended.map_or(0, |last| last + 1));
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
    let rules = Rules { notation: &PAIRS, tables: None, ..Rules::one_list(None) };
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
                super::lexer::lex(&mut block, &INTEGERS);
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
    let open = || Reader::open(Text::File(&regular), Rules::one_list(None), Pacing::USUAL).unwrap();
    let mut list = IndexedList::new(&regular, open()).unwrap();
    assert_eq!(list.get(49_999).unwrap(), 12345);
    (&file).seek(std::io::SeekFrom::End(-6)).unwrap();
    let modified = file.metadata().unwrap().modified().unwrap();
    (&file).write_all(b"9").unwrap();
    if cfg!(unix) {
        file.set_modified(modified).unwrap();
    }
    assert!(regular.check_unchanged().is_err());
    assert!(open().list().unwrap_err().to_string().contains("changed"));
    file.set_len(1000).unwrap();
    assert!(list.get(49_999).is_err());
}

#[test]
fn every_value_of_a_long_file_is_fetched_from_its_place() {
    let rng = &mut Rng::with_seed(6);
    for (line_end, least_shift) in [("\n", 0), ("\r\n", 0), (" \t  \n", 20), ("\n", 31)] {
        let values: Vec<i32> =
            (0..20_000).map(|_| rng.i32(..) >> rng.u32(least_shift..32)).collect();
        let mut text: String = values.iter().map(|value| format!("{value}{line_end}")).collect();
        let middle = text[..text.len() / 2].rfind('\n').unwrap();
        text.insert_str(middle + 1, &format!("# 5{}\n", " ".repeat(700)));
        let mut file = tempfile::tempfile().unwrap();
        file.write_all(text.trim_end().as_bytes()).unwrap();
        on_every_level(|| {
            file.rewind().unwrap();
            let regular = RegularFile::of_any_size(&file).unwrap().unwrap();
            let pacing = Pacing { block: 5000, ..Pacing::USUAL };
            let reader = Reader::open(Text::File(&regular), Rules::one_list(None), pacing).unwrap();
            let mut list = IndexedList::new(&regular, reader).unwrap();
            assert!(
                (0..list.len()).map(|index| list.get(index).unwrap()).eq(values.iter().copied())
            );
        });
    }
}

#[test]
#[ignore = "runs for FUZZ_SECONDS"]
fn fuzz() {
    let seconds = std::env::var("FUZZ_SECONDS").map_or(10, |text| text.parse().unwrap());
    let start = std::time::Instant::now();
    let check = |seed: u64| {
        assert_read_as_written(seed);
        assert_every_way_agrees(seed);
        exports::assert_right_or_refused(seed);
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

//! The real binaries against naive solvers, on files and pipes of sizes around each threshold.
#![cfg(unix)]

mod common;

use std::collections::{BTreeSet, BinaryHeap};
use std::fs;

use common::{command, feed};
use fastrand::Rng;

/// The sizes at which a file is read by position, read by several threads, and read twice.
const FILE_SIZES: [usize; 3] = [128 << 10, 2 << 20, 8 << 20];

/// Asserts the answer from a file on each instruction set and thread count in turn, and from a pipe.
fn assert_answers(text: &[u8], questions: &[(String, String)]) {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, text).unwrap();
    let mut settings = ["avx512", "avx2", "sse4.2", "baseline"]
        .iter()
        .cycle()
        .zip(["64", "64", "1"].iter().cycle());
    for (line, expected) in questions {
        for (level, threads) in settings.by_ref().take(3) {
            let mut from_file = command(line);
            from_file
                .arg(file.path())
                .env("ALGOFILTERS_SIMD", level)
                .env("ALGOFILTERS_THREADS", threads);
            assert!(
                feed(&mut from_file, b"").answer() == *expected,
                "{line} on {} bytes, {level}",
                text.len()
            );
        }
        assert!(
            feed(&mut command(line), text).answer() == *expected,
            "{line} on a pipe of {} bytes",
            text.len()
        );
    }
}

fn lines(values: impl IntoIterator<Item = impl ToString>) -> String {
    values.into_iter().map(|value| value.to_string() + "\n").collect()
}

fn chain(list: &[i32], x: usize) -> impl Iterator<Item = i32> {
    let next = |&value: &i32| Some(list[value.rem_euclid(list.len() as i32) as usize]);
    std::iter::successors(Some(list[0]), next).take(x)
}

fn reduced(terms: impl Iterator<Item = i32>) -> String {
    lines([terms.map(i64::from).sum::<i64>().rem_euclid(2402)])
}

fn part3(mut list: Vec<i32>, x: usize) -> String {
    let mut index = 0;
    reduced((0..x).map(|_| {
        let value = list[index];
        list.insert((index + 1) % list.len(), list[list.len() - 1 - index]);
        index = value.rem_euclid(list.len() as i32) as usize;
        value
    }))
}

/// Every question on one list, with its naive answer.
fn questions(list: &[i32], options: &str) -> Vec<(String, String)> {
    const X: usize = 60_000;
    let mut earlier = BTreeSet::new();
    let ceiling = |value| {
        let ceiling = earlier.range(value..).next().copied();
        earlier.insert(value);
        ceiling.unwrap_or(0)
    };
    let mut kept = BinaryHeap::new();
    let least_multiple = |value: i32| {
        let least = kept.peek().map_or(0, |&least: &i32| !least);
        kept.extend((value % 24 != 0).then(|| kept.peek().copied()).flatten());
        kept.pop();
        kept.extend((value % 5 == 0).then_some(!value));
        least
    };
    let mut sorted = list.to_vec();
    sorted.sort_unstable();
    let multiples: BTreeSet<&i32> = list.iter().filter(|&value| value % 3 == 0).collect();
    let mut questions = vec![
        ("part0".into(), lines(list)),
        (format!("part1 {X}"), reduced(chain(list, X))),
        (format!("part2 {X}"), reduced(chain(list, X).map(ceiling))),
        (format!("part4 {X}"), reduced(chain(list, X).map(least_multiple))),
        ("part7 3".into(), lines([multiples.len()])),
    ];
    questions.extend([1000, 1100].map(|x| (format!("part3 {x}"), part3(list.to_vec(), x))));
    let ranks = [1 << 14, (1 << 14) + 1, list.len() / 3, list.len()].map(|k| k.min(list.len()));
    questions.extend(ranks.map(|k| (format!("part8 {k}"), lines([sorted[k - 1]]))));
    questions.into_iter().map(|(line, answer)| (line + options, answer)).collect()
}

#[test]
fn lists_on_both_sides_of_each_file_size() {
    let mut rng = Rng::with_seed(1);
    for (size, step) in FILE_SIZES.into_iter().flat_map(|size| [(size, -1), (size, 1)]) {
        let size = size.strict_add_signed(step * if size == 2 << 20 { 20_000 } else { 1 });
        let list: Vec<i32> = (0..size / 11 - 500).map(|_| rng.i32(..)).collect();
        let mut text = lines(&list);
        text += &" ".repeat(size - text.len());
        assert_answers(text.as_bytes(), &questions(&list, ""));
    }
}

#[test]
fn orders_that_defeat_a_sample_or_make_a_chain_long() {
    const LENGTH: i32 = 1_300_000;
    let mut rng = Rng::with_seed(2);
    let sequential: Vec<i32> = (1..=LENGTH).collect();
    let few_values: Vec<i32> = (0..LENGTH).map(|_| 1_000_000 + rng.i32(0..2)).collect();
    // Nearly all the values are in a twentieth of the bytes.
    let uneven: Vec<i32> = (0..LENGTH)
        .map(|at| if at % 100_000 < 60_000 { rng.i32(0..9) } else { rng.i32(..) })
        .collect();
    for list in [sequential, few_values, uneven] {
        let text = lines(&list) + &" ".repeat(1 << 20);
        assert_answers(text.as_bytes(), &questions(&list, ""));
    }
}

#[test]
fn other_forms_of_a_large_file() {
    let mut rng = Rng::with_seed(3);
    let list: Vec<i32> = (0..720_000).map(|_| rng.i32(..)).collect();
    let each = |form: &dyn Fn(usize, i32) -> String| -> String {
        list.iter().enumerate().map(|(at, &value)| form(at, value)).collect()
    };
    let utf16 = format!("\u{feff}{}", each(&|_, value| format!("{value}\r\n")));
    let forms: [(Vec<u8>, &str); 4] = [
        (
            each(&|at, value| {
                if at % 7 == 0 { format!("{value}.0 # 1,2 é\n") } else { format!("{value}\n") }
            })
            .into(),
            "",
        ),
        (format!("[{}]", each(&|_, value| format!("{value}, "))).into(), ""),
        (utf16.encode_utf16().flat_map(u16::to_le_bytes).collect(), ""),
        (
            format!(
                "a,v\n{}",
                each(&|at, value| format!(
                    "{},{value}\n",
                    if at % 999 == 0 { "\"x,\n1\"" } else { "x" }
                ))
            )
            .into(),
            " --column v",
        ),
    ];
    for (text, options) in forms {
        assert_answers(&text, &questions(&list, options));
    }
}

#[test]
fn sets_lines_homework_and_queens_past_the_size_for_threads() {
    const LENGTH: usize = 300_000;
    let mut rng = Rng::with_seed(4);
    let list: Vec<i32> = (0..LENGTH).map(|_| rng.i32(..)).collect();
    let set = BTreeSet::from_iter(list.iter().map(|&value| i64::from(value)));
    let sums: BTreeSet<i64> = set
        .iter()
        .zip([-5, 1 << 30].iter().cycle())
        .map(|(value, addend)| value + addend)
        .collect();
    assert_answers(
        format!("{}--\n-5 {}", lines(&list), 1 << 30).as_bytes(),
        &[("part5".into(), lines(sums))],
    );
    let (block, outer): (Vec<i32>, Vec<i32>) =
        list.iter().partition(|value| value.unsigned_abs() < 1 << 30);
    assert_answers(
        format!("{}--\n{}", lines(outer), lines(block)).as_bytes(),
        &[("part6".into(), lines(set))],
    );

    let inversions = |line: &[i32]| {
        (0..line.len())
            .map(|at| line[..at].iter().filter(|&&other| other > line[at]).count())
            .sum::<usize>()
    };
    let nested: Vec<&[i32]> = list.chunks(11).collect();
    assert_answers(
        format!("{nested:?}").as_bytes(),
        &[("bus-swaps".into(), lines(list.chunks(11).map(inversions)))],
    );

    let mut homework: Vec<[usize; 3]> =
        (0..LENGTH).map(|number| [rng.usize(..1000), number, rng.usize(..=LENGTH)]).collect();
    let text = lines(homework.iter().map(|[weight, _, deadline]| format!("{weight} {deadline}")));
    let slots = homework.iter().map(|[_, _, deadline]| *deadline).max().unwrap();
    let mut free = BTreeSet::from_iter(0..slots);
    let mut plan = vec![-1; slots];
    homework.sort_by_key(|&[weight, number, _]| (!weight, number));
    for [_, number, deadline] in homework {
        if let Some(&slot) = free.range(..deadline).next_back() {
            free.remove(&slot);
            plan[slot] = number as i64;
        }
    }
    assert_answers(text.as_bytes(), &[("homework-plan".into(), lines(plan))]);

    for (shape, answer) in [("safe", "true\n"), ("diagonal", "false\n"), ("anywhere", "false\n")] {
        let text = common::run(
            &format!("testcase gen sneaky-queens --shape {shape} --size {LENGTH} --beyond"),
            "",
        )
        .answer();
        assert_answers(text.as_bytes(), &[("sneaky-queens".into(), answer.into())]);
        // What follows an attack is not read, however far ahead the other threads are.
        if answer == "false\n" {
            for bad in ["a0\n", "oops!\n"] {
                let text = text.clone() + bad;
                assert_answers(text.as_bytes(), &[("sneaky-queens".into(), answer.into())]);
            }
        }
    }
}

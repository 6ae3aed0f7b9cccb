//! The vector path against the plain one, however the text is cut and delivered.
//!
//! `FUZZ_SECONDS=600 cargo test --lib fuzz -- --ignored` runs the same checks on fresh seeds.

use std::fmt::Debug;
use std::io::Read;
use std::marker::PhantomData;

use fastrand::Rng;

use super::*;
use crate::kernels::simd::on_every_level;
use crate::programs::QueenToken;

const LAYOUTS: [Layout; 3] = [Layout::Integers, Layout::Pairs, Layout::Squares];

/// A value as the numbers that the vector path would give for it.
trait Numbers: Value + Debug {
    fn numbers(self) -> Vec<i64>;
}

impl Numbers for i32 {
    fn numbers(self) -> Vec<i64> {
        vec![self.into()]
    }
}

impl Numbers for QueenToken {
    fn numbers(self) -> Vec<i64> {
        match self {
            Self::Size(size) => vec![size as i64],
            Self::Square(square) => vec![square.column as i64, square.row as i64],
        }
    }
}

/// Writes down all that it hears. It refuses the number 13 and is done at 14, as real sinks may.
struct Recorder<V, const LAYOUT: usize> {
    heard: Vec<String>,
    in_row: usize,
    is_bracketed: bool,
    value: PhantomData<V>,
}

impl<V, const LAYOUT: usize> Recorder<V, LAYOUT> {
    fn hear(&mut self, numbers: &[i64]) -> Flow {
        self.heard.push(format!("{numbers:?}"));
        match numbers[0] {
            13 => Halt::refuse(13, "better luck"),
            14 => Halt::done(),
            _ => Ok(()),
        }
    }
}

impl<V: Numbers, const LAYOUT: usize> Sink for Recorder<V, LAYOUT> {
    type Value = V;
    const LAYOUT: Layout = LAYOUTS[LAYOUT];
    const LISTS: usize = ANY_NUMBER;

    fn value(&mut self, value: V) -> Flow {
        self.in_row += usize::from(!self.is_bracketed);
        self.hear(&value.numbers())
    }

    fn numbers(&mut self, numbers: &[i32]) -> Flow {
        let wide: Vec<i64> = numbers.iter().map(|&number| number.into()).collect();
        let mut values = wide.chunks(Self::LAYOUT.numbers_per_value()).enumerate();
        values.try_for_each(|(index, value)| self.hear(value).map_err(|halt| halt.at(index)))
    }

    fn begin_list(&mut self, list: List) -> Flow {
        self.is_bracketed = list.is_bracketed;
        self.heard.push(format!("{list:?}"));
        Ok(())
    }

    fn end_list(&mut self) -> Flow {
        self.heard.push("end".into());
        Ok(())
    }

    fn end_line(&mut self) -> Flow {
        match std::mem::take(&mut self.in_row) {
            2 => Ok(()),
            values => Halt::refuse(values, "a pair"),
        }
    }
}

/// Gives at most so many bytes a read.
struct Trickle<'a>(&'a [u8], usize);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        let length = buffer.len().min(self.1);
        self.0.read(&mut buffer[..length])
    }
}

fn heard<V: Numbers, const LAYOUT: usize>(
    text: &[u8],
    plan: Plan,
    trickle: usize,
) -> (Vec<String>, Result) {
    let mut sink =
        Recorder::<V, LAYOUT> { heard: vec![], in_row: 0, is_bracketed: false, value: PhantomData };
    let result = Input::new("text", Trickle(text, trickle)).read_by(plan, &mut sink);
    (sink.heard, result)
}

fn random_value(rng: &mut Rng, layout: Layout) -> String {
    let number = match rng.u8(..40) {
        0 => i32::MAX,
        1 => i32::MIN,
        _ => rng.i32(..) >> rng.u32(..32),
    };
    let number = if (13..=14).contains(&number) { 12 } else { number };
    if layout != Layout::Squares {
        return number.to_string();
    }
    let letters: String = (0..rng.usize(1..7)).map(|_| rng.alphabetic()).collect();
    format!("{}{}", letters.replace(['m', 'M', 'n', 'N'], "z"), (number & i32::MAX).max(1))
}

/// `value` in some of the forms that the bits of `dress` allow.
fn dressed(rng: &mut Rng, value: String, dress: u8) -> String {
    let worn = dress & (rng.u8(..) | dress >> 4);
    let on = |bit: u8, text| if worn & bit == 0 { "" } else { text };
    if value.starts_with(char::is_alphabetic) || value.starts_with('-') && worn & 1 != 0 {
        return format!("{0}{value}{0}", on(8, "\""));
    }
    let fraction = if worn & 4 == 0 { ".0" } else { ".00" };
    format!("{0}{1}{value}{2}{0}", on(8, "\""), on(1, "+"), on(2, fraction))
}

/// Clean text with a few oddities, both harmless and fatal.
fn random_text(rng: &mut Rng, layout: Layout) -> Vec<u8> {
    const SEPARATORS: [&str; 11] =
        ["\n", "\n", "\r\n", "\r", " ", "\t", ", ", ",", ";", " \n\n", ",\r\n"];
    const ODDITIES: &str = "13|14|m1|n1|\n--\n|--|-|+|#|# 5,5 [\n|#N/A|[|]|{|}|] [|,|\n|\r|.0|.|.000|0.0|\"\"|.5|\"|\"7\"|x|x=[|NA|0|00000000000|\
        2147483648|-2147483649|4294967297|99999999999|100000000000|-0|000000000000|-00000000000007|1000000000007|0000000000000007|\u{2212}|\u{a0}|\u{feff}|\0|/|:|@|`|fxshrxw1|fxshrxx1|zzzzzzzzzzzz1|a0|\u{e9}";
    let oddities: Vec<&str> = ODDITIES.split('|').collect();
    let usual = SEPARATORS[rng.usize(..SEPARATORS.len())];
    let (is_bracketed, is_mixed, is_short) = (rng.u8(..5) == 0, rng.u8(..4) == 0, rng.u8(..8) == 0);
    let mut text =
        Vec::from(if is_bracketed { "list = [" } else { ["", "", "a title\n"][rng.usize(..3)] });
    let dress = if rng.bool() { 0 } else { rng.u8(..) };
    let longest = [4, 40, 200, 1500][rng.usize(..4)];
    for index in 0..rng.usize(..longest) * 2 {
        let short = if layout == Layout::Squares { "a1" } else { "7" };
        let value = if is_short { short.into() } else { random_value(rng, layout) };
        text.extend(dressed(rng, value, dress).bytes());
        let separator = if is_mixed { SEPARATORS[rng.usize(..SEPARATORS.len())] } else { usual };
        let in_pairs = if index % 2 == 0 {
            [" ", ",", "\t "][rng.usize(..3)]
        } else {
            SEPARATORS[rng.usize(..4)]
        };
        text.extend(if layout == Layout::Pairs { in_pairs } else { separator }.bytes());
    }
    text.extend(is_bracketed.then_some(b']'));
    for _ in 0..rng.usize(..4) {
        let (at, oddity) = (rng.usize(..=text.len()), oddities[rng.usize(..oddities.len())]);
        let odd = match rng.u8(..40) {
            0 => "0".repeat(rng.usize(4080..4110)).into_bytes(),
            1 => format!("#{}\n", "c".repeat(rng.usize(4000..9000))).into_bytes(),
            2 => vec![rng.u8(..)],
            3..20 => format!(" {oddity}{usual}").into_bytes(),
            _ => oddity.into(),
        };
        text.splice(at..(at + rng.usize(..2)).min(text.len()), odd);
    }
    text
}

fn assert_paths_agree<V: Numbers, const LAYOUT: usize>(seed: u64) {
    let mut rng = Rng::with_seed(seed);
    let text = random_text(&mut rng, LAYOUTS[LAYOUT]);
    let expected = heard::<V, LAYOUT>(
        &text,
        Plan { block: 1 << 16, alone: 0, threads: || 1, vectors: false },
        usize::MAX,
    );
    for block in [rng.usize(1..9), rng.usize(9..200), rng.usize(200..3000), 1 << 15] {
        let plan = Plan {
            block,
            alone: seed % 3 * 20,
            threads: if seed.is_multiple_of(16) { || 3 } else { || 1 },
            vectors: true,
        };
        let trickle = if rng.u8(..8) == 0 { rng.usize(1..20) } else { usize::MAX };
        let found = heard::<V, LAYOUT>(&text, plan, trickle);
        assert!(
            found == expected,
            "seed {seed}, {plan:?}: {:?} is not {:?} in {:?}",
            found.1,
            expected.1,
            text.escape_ascii().to_string()
        );
    }
}

fn assert_all_layouts_agree(seed: u64) {
    assert_paths_agree::<i32, 0>(seed);
    assert_paths_agree::<i32, 1>(seed);
    assert_paths_agree::<QueenToken, 2>(seed);
}

#[test]
fn vector_and_plain_paths_agree() {
    let mut seeds = 0..;
    on_every_level(|| seeds.by_ref().take(500).for_each(assert_all_layouts_agree));
}

fn fuzz(check: fn(u64)) {
    let seconds = std::env::var("FUZZ_SECONDS").map_or(10, |text| text.parse().unwrap());
    let (start, mut seeds) = (std::time::Instant::now(), 0);
    while start.elapsed().as_secs() < seconds {
        on_every_level(|| {
            (0..1000).for_each(|_| check(fastrand::u64(..)));
            seeds += 1000;
        });
    }
    println!("{seeds} seeds");
}

#[test]
#[ignore = "runs for FUZZ_SECONDS"]
fn fuzz_integers() {
    fuzz(|seed| {
        if seed % 3 == 0 {
            assert_paths_agree::<i32, 1>(seed)
        } else {
            assert_paths_agree::<i32, 0>(seed)
        }
    });
}

#[test]
#[ignore = "runs for FUZZ_SECONDS"]
fn fuzz_squares() {
    fuzz(assert_paths_agree::<QueenToken, 2>);
}

#[test]
fn clean_text_takes_the_vector_path_at_every_offset() {
    use crate::kernels::parse::{self, PADDING, Syntax};
    let values = [i32::MIN, 7, -1, i32::MAX, 0, 12_345_678, -123_456_789];
    on_every_level(|| {
        for (offset, separator) in (0..650).zip(["\n", "\r\n", " ", ", ", "\t"].iter().cycle()) {
            let form = |value: i32| match offset / 130 {
                0 => format!("{value}"),
                1 => format!("{value:+}"),
                2 => format!("{value}.0"),
                3 => format!("\"{value}\""),
                _ => format!("\"{value:+}.00\""),
            };
            let text = values.map(form).join(separator);
            let padded = format!("{:1$}{text}{0:2$}", "", PADDING + offset, 2 * PADDING);
            let mut numbers = vec![0; parse::most_numbers(padded.len())];
            let clean =
                parse::parse(simd::level(), Syntax::Integers, padded.as_bytes(), &mut numbers);
            assert_eq!(numbers[..clean.expect("the text is clean").numbers], values);
        }
    });
}

#[test]
fn every_short_text_of_dressing_is_read_alike_across_a_window_boundary() {
    const BYTES: &[u8] = b"07.\"+-, ";
    let plan = |vectors| Plan { block: 200, alone: 0, threads: || 1, vectors };
    for code in 0..BYTES.len().pow(5) {
        let odd = (0..5).map(|place| BYTES[code / BYTES.len().pow(place) % BYTES.len()]);
        let mut text = format!("{:1$}", "1\n".repeat(100), 259 + code / 8 % 6).into_bytes();
        text.extend(odd.chain(*b"\n1\n"));
        let [plain, vector] =
            [false, true].map(|vectors| heard::<i32, 0>(&text, plan(vectors), usize::MAX));
        assert_eq!(vector, plain, "{}", text.escape_ascii());
    }
}

#[test]
fn every_block_boundary_gives_the_same_list() {
    let text = "Some values\r\n-2147483648\r\n+7 007; \"7\"\r# 1,234\n\u{2212}7, 7.0\n\n2147483647";
    on_every_level(|| {
        for block in 1..=text.len() {
            let mut sink = sink::Collect::<1>::default();
            Input::new("text", text.as_bytes())
                .read_by(Plan { block, alone: 0, threads: || 1, vectors: true }, &mut sink)
                .unwrap();
            assert_eq!(sink.lists, [[i32::MIN, 7, 7, 7, -7, 7, i32::MAX]]);
        }
    });
}

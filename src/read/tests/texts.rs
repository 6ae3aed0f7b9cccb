//! Random texts in every form that the reader takes, and some that it must refuse.

use fastrand::Rng;

use crate::problems::sneaky_queens::Square;
use crate::read::Column;

pub fn pick<T: Copy>(rng: &mut Rng, items: &[T]) -> T {
    items[rng.usize(..items.len())]
}

pub fn random_value(rng: &mut Rng) -> i32 {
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
pub struct Written {
    pub values: Vec<i32>,
    pub text: String,
    pub column: Option<Column>,
    /// Whether the text has a form that may be refused.
    pub is_doubtful: bool,
}

pub fn written(rng: &mut Rng) -> Written {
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
                text += if rng.u8(..30) == 0 { pick(rng, &["\n", "# a note, \"\n"]) } else { "" };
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

pub fn encoded(rng: &mut Rng, text: &str) -> Vec<u8> {
    let units = "\u{feff}".encode_utf16().chain(text.trim_start_matches('\u{feff}').encode_utf16());
    match rng.u8(..10) {
        0 => units.flat_map(u16::to_le_bytes).collect(),
        1 => units.flat_map(u16::to_be_bytes).collect(),
        _ => text.into(),
    }
}

pub fn random_squares(rng: &mut Rng) -> (Vec<i32>, String) {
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
pub fn spoil(rng: &mut Rng, text: &mut Vec<u8>) {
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
pub fn random_start(rng: &mut Rng) -> String {
    const PIECES: &str =
        "\n|\n|\n|\r\n|,|,|,|;|\t| |  |\"|\"|#|# |score|a|0|1|2|250|-|[|]|=|\u{a0}";
    let pieces: Vec<&str> = PIECES.split('|').collect();
    (0..rng.usize(..24)).map(|_| pick(rng, &pieces)).collect()
}

//! Times the same values in each form that people save, beside `wc -l` and beside public readers.

use std::io::Write;
use std::process::Command;
use std::time::Duration;

use crate::Choice;
use crate::timing::{self, ours, scratch};

const VALUES: usize = 4_000_000;
const RANK: &str = "part8 1000";
const RANK_OF_COLUMN: &str = "part8 1000 --column score";

struct Form {
    name: &'static str,
    line: &'static str,
    write: fn(&[i32]) -> Vec<u8>,
    /// The job in `public_peers.py` that reads this form.
    public_peer: Option<&'static str>,
}

const fn form(name: &'static str, line: &'static str, write: fn(&[i32]) -> Vec<u8>) -> Form {
    Form { name, line, write, public_peer: None }
}

const FORMS: [Form; 16] = [
    Form { public_peer: Some("polars-list"), ..form("plain", RANK, |values| plain(values).into()) },
    form("rare-comments", RANK, |values| {
        let note = |at| if at % 1000 == 0 { " # checked" } else { "" };
        lines("", values, |at, value| format!("{value}{}", note(at)))
    }),
    form("all-comments", RANK, |values| lines("", values, |_, value| format!("{value} # checked"))),
    form("printf-floats", RANK, |values| lines("", values, |_, value| format!("{value}.000000"))),
    form("savetxt", RANK, |values| lines("", values, |_, value| savetxt(value))),
    form("utf-16", RANK, |values| {
        let text = format!("\u{feff}{}", plain(values).replace('\n', "\r\n"));
        text.encode_utf16().flat_map(u16::to_le_bytes).collect()
    }),
    Form {
        public_peer: Some("polars-table"),
        ..form("number-table", RANK_OF_COLUMN, |values| {
            lines("id,score,year\n", values, |at, value| format!("{at},{value},{}", 1990 + at % 37))
        })
    },
    Form {
        public_peer: Some("polars-table"),
        ..form("text-table", RANK_OF_COLUMN, |values| {
            lines("id,name,score\n", values, |at, value| format!("{at},\"Name {at}, Jr\",{value}"))
        })
    },
    form("trailing-commas", RANK_OF_COLUMN, |values| {
        lines("name,score\n", values, |at, value| format!("Name {at},{value},"))
    }),
    form("padded-cells", RANK_OF_COLUMN, |values| {
        lines("name , score\n", values, |at, value| format!(" \"Name {at}\" , {value:12} "))
    }),
    form("short-rows", RANK_OF_COLUMN, |values| {
        let note = |at| if at % 3 == 0 { ",late" } else { "" };
        lines("name,score,note\n", values, |at, value| format!("Name {at},{value}{}", note(at)))
    }),
    form("inch-marks", RANK_OF_COLUMN, |values| {
        lines("part,score\n", values, |at, value| format!("Pipe {}\" long,{value}", at % 97))
    }),
    form("two-line-cells", RANK_OF_COLUMN, |values| {
        lines("note,score\n", values, |at, value| format!("\"Seen\non day {at}\",{value}"))
    }),
    form("labelled-lists", "bus-swaps", |values| {
        values.chunks(10).map(|list| format!("a={list:?}\n")).collect::<String>().into()
    }),
    Form {
        public_peer: Some("simdjson"),
        ..form("nested-json", "bus-swaps", |values| {
            let lists: Vec<_> = values.chunks(10).map(|list| format!("{list:?}")).collect();
            format!("[{}]\n", lists.join(",\n")).into()
        })
    },
    form("dashed-lists", "bus-swaps", |values| {
        values.chunks(10).map(plain).collect::<Vec<_>>().join("--\n").into()
    }),
];

fn plain(values: &[i32]) -> String {
    values.iter().map(|value| format!("{value}\n")).collect()
}

fn lines(header: &str, values: &[i32], line: impl Fn(usize, i32) -> String) -> Vec<u8> {
    let lines = values.iter().enumerate().map(|(at, &value)| line(at, value) + "\n");
    std::iter::once(header.into()).chain(lines).collect::<String>().into()
}

/// C's `%.18e`, which numpy writes by default.
fn savetxt(value: i32) -> String {
    let text = format!("{:.18e}", f64::from(value));
    let (digits, exponent) = text.split_once('e').unwrap();
    format!("{digits}e+{exponent:0>2}")
}

fn naive_answer(line: &str, values: &[i32]) -> String {
    if line != "bus-swaps" {
        return format!("{}\n", values.to_vec().select_nth_unstable(999).1);
    }
    let inversions = |list: &[i32]| {
        let before = |at: usize| list[..at].iter().filter(|&&other| other > list[at]).count();
        (0..list.len()).map(before).sum::<usize>()
    };
    values.chunks(10).map(|list| format!("{}\n", inversions(list))).collect()
}

/// What the peer says that it took, or nothing if it is not installed.
fn public_peer(job: &str) -> Option<String> {
    let mut command = Command::new("python3");
    command.args(["benches/public_peers.py", job]).arg(scratch("input"));
    let done = command.output().ok().filter(|done| done.status.success())?;
    Some(String::from_utf8_lossy(&done.stdout).trim().into())
}

pub fn all(choice: &Choice) {
    let mut rng = fastrand::Rng::new();
    let values: Vec<i32> = (0..VALUES).map(|_| rng.i32(..)).collect();
    let wanted = FORMS.iter().filter(|form| choice.wants("forms", form.line, form.name));
    for (at, Form { name, line, write, public_peer: job }) in wanted.enumerate() {
        if at == 0 {
            let columns =
                ["Form", "Command", "Ours, ms", "`wc -l`, ms", "Ours / `wc -l`", "Public peer, ms"];
            timing::print_head(&columns, 2);
        }
        timing::write_input(|mut input| input.write_all(&write(&values)).unwrap());
        let answer = timing::answer(ours(line), choice.feed);
        assert!(answer.text == naive_answer(line, &values).as_bytes(), "{name} is misread");
        let [our_time, floor] = timing::medians(
            [&|| ours(line), &timing::count_lines],
            choice.feed,
            15,
            Duration::ZERO,
        );
        println!(
            "| {name} | `{line}` | {our_time:.1} | {floor:.1} | {:.1} | {} |",
            our_time / floor,
            job.and_then(public_peer).unwrap_or_default()
        );
    }
}

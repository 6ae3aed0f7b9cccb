//! `eight-queens`, the one program that reads no list.

use std::io::{self, BufRead, IsTerminal, Read};
use std::path::PathBuf;

use super::sneaky_queens::write_squares;
use crate::filter::arguments::example;
use crate::filter::{Error, Output, Result, write_to};
use crate::message::mismatch;
use crate::problems::eight_queens::{
    Chessboard, LARGEST_COUNTED, QUEEN, count_solutions, some_solution,
};
use crate::problems::sneaky_queens::Square;

const SMALLEST: usize = 4;
const SIZE_NAMES: [&str; 9] =
    ["Four", "Five", "Six", "Seven", "Eight", "Nine", "Ten", "Eleven", "Twelve"];
const MOST_SQUARES: u64 = 1_000_000_000;

/// Place N queens so that none attacks another: as a dialogue, or with N, the board alone
#[derive(clap::Parser)]
#[command(name = "eight-queens", version)]
#[command(after_help = example("$ eight-queens 4\nX X Q X\nQ X X X\nX X X Q\nX Q X X"))]
pub struct Arguments {
    /// The board's size, from 4 to 12
    #[arg(value_name = "N", allow_negative_numbers = true)]
    size: Option<u64>,
    /// The output file, replaced only by a whole answer; stdout if it is missing or -
    #[arg(value_name = "OUT")]
    output: Option<PathBuf>,
    /// Count all solutions instead, for N from 1 to 20
    #[arg(long, requires = "size", conflicts_with = "squares")]
    count: bool,
    /// Print some solution as input for sneaky-queens, for N of 1, or 4 to 10^9
    #[arg(long, requires = "size")]
    squares: bool,
    /// Show the working before the answer, on lines that start with #
    #[arg(long)]
    explain: bool,
}

pub fn run(arguments: &Arguments) -> Result {
    write_to(arguments.output.as_deref(), |output| match arguments.size {
        Some(size) => solve(size, arguments, output),
        None => converse(output, arguments.explain),
    })
}

fn solve(n: u64, arguments: &Arguments, output: &mut Output) -> Result {
    let explain = arguments.explain;
    let out_of_range = |expected: &str| Error::Usage(format!("N is {n}, expected {expected}"));
    if arguments.count {
        let count = n.try_into().ok().and_then(|n| count_solutions(n).ok());
        let count = count.ok_or_else(|| out_of_range(&format!("1 to {LARGEST_COUNTED}")))?;
        if explain {
            output.explain("every solution counts, with its turns and mirror images")?;
        }
        output.line(count)
    } else if arguments.squares {
        let squares = some_solution(n).ok().filter(|_| n <= MOST_SQUARES);
        let squares = squares.ok_or_else(|| out_of_range("1, or 4 to 1000000000"))?;
        if explain {
            output.explain(
                "queens a knight's move apart, up the even rows and then up the odd ones",
            )?;
        }
        let report = |square: &Square| {
            if square.column.is_multiple_of(1 << 20) {
                crate::kernels::progress::report("writing", square.column, n);
            }
        };
        write_squares(squares.inspect(report), output)
    } else {
        let size = n.try_into().ok().filter(|&size| size_name(size).is_some());
        answer(
            size.ok_or_else(|| out_of_range("4 to 12; --squares takes larger boards"))?,
            explain,
            output,
        )
    }
}

fn size_name(size: usize) -> Option<&'static str> {
    SIZE_NAMES.get(size.checked_sub(SMALLEST)?).copied()
}

pub fn answer(size: usize, explain: bool, output: &mut Output) -> Result {
    let mut board = Chessboard::new(size).map_err(|error| Error::Usage(error.to_string()))?;
    board.do_eight_queens();
    for (column, row) in (0..size).flat_map(|column| (0..size).map(move |row| (column, row))) {
        if explain && board.get(row, column) == Some(QUEEN) {
            output.explain(format_args!(
                "column {}: row {} is the first from which the rest can be placed",
                column + 1,
                row + 1
            ))?;
        }
    }
    output.bytes(board.to_string().as_bytes())
}

/// The assignment's dialogue.
fn converse(output: &mut Output, explain: bool) -> Result {
    output.line("Hello! I'd like to solve the Eight Queens Problem for you.")?;
    let (size, name) = loop {
        output.bytes(b"How large is the board? ")?;
        output.flush()?;
        let reply = read_reply()?;
        // A terminal echoes the reply's line end, and nothing else does.
        if reply.is_none() || !(io::stdin().is_terminal() && io::stdout().is_terminal()) {
            output.line("")?;
        }
        let reply = reply.ok_or_else(|| {
            Error::Failed("stdin: the input ends, expected a size from 4 to 12".into())
        })?;
        let size =
            crate::read::list(&reply[..]).ok().and_then(|list| <[i32; 1]>::try_from(list).ok());
        match size
            .and_then(|[size]| usize::try_from(size).ok())
            .and_then(|size| Some((size, size_name(size)?)))
        {
            Some(chosen) => break chosen,
            None => output.line("Sorry, the size must be a whole number from 4 to 12.")?,
        }
    };
    output
        .line(format_args!("Thanks! Looks like we're solving the {name} Queens Problem today!"))?;
    output.line(format_args!(
        "Here is a solution I found for the placement of queens on a {size}x{size} board:"
    ))?;
    answer(size, explain, output)
}

/// The next line, unless the input has ended.
fn read_reply() -> Result<Option<Vec<u8>>> {
    const LONGEST: u64 = 4096;
    let mut reply = Vec::new();
    match io::stdin()
        .lock()
        .take(LONGEST + 1)
        .read_until(b'\n', &mut reply)
        .map_err(|error| Error::io("stdin", &error))?
    {
        0 => Ok(None),
        length if length as u64 > LONGEST => {
            Err(Error::Failed(format!("stdin: {}", mismatch(reply, "a reply of at most 4 KiB"))))
        }
        _ => Ok(Some(reply)),
    }
}

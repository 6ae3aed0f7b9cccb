//! `part7`: how many values of a set are multiples of Y.

use crate::filter::arguments::{ColumnOption, CountedOption, Number, example};
use crate::filter::{Error, Output, PartFiles, Result};
use crate::kernels::memory::LongList;
use crate::problems::sets::{Multiples, Set};
use crate::read::pieces::Piece;
use crate::read::rules::Rules;

/// Count the distinct values that are multiples of Y (numDescendantsMod)
#[derive(clap::Parser)]
#[command(name = "part7", version, after_help = example("$ echo 9 4 -6 9 0 | part7 3\n3"))]
pub struct Arguments {
    /// The modulus, which is not 0
    #[arg(value_name = "Y", value_parser = Number(i64::MIN..=i64::MAX), allow_negative_numbers = true)]
    y: i64,
    #[command(flatten)]
    files: PartFiles,
    #[command(flatten)]
    column: ColumnOption,
    #[command(flatten)]
    counted: CountedOption,
}

pub fn run(Arguments { y, files, column, counted }: &Arguments) -> Result {
    let multiples = multiples_of(*y)?;
    files.filter(|input, output| {
        let mut all = LongList::new();
        let sift =
            |mut piece: Piece, found: &mut LongList<i32>| multiples.sift(piece.values(), found);
        input.read(Rules { lengths: counted.lengths(), ..column.rules() }, |reader| {
            reader.each_digest(sift, |found| {
                all.extend_from_slice(found);
                Ok(())
            })
        })?;
        write(&Vec::from(all).into(), *y, files.explain(), output)
    })
}

pub fn answer(list: &[i32], y: i64, explain: bool, output: &mut Output) -> Result {
    let mut multiples = multiples_of(y)?;
    multiples.extend(list);
    write(&multiples.into_set(), y, explain, output)
}

fn multiples_of(y: i64) -> Result<Multiples> {
    Multiples::of(y).map_err(|error| Error::Usage(format!("{error}, expected any other Y")))
}

fn write(multiples: &Set, y: i64, explain: bool, output: &mut Output) -> Result {
    let count = multiples.values().len() as u64;
    if explain {
        output.explain(format_args!("the distinct multiples of {y}, ascending"))?;
        output.explain_steps(count, |rank| {
            let value = i64::from(multiples.values()[rank as usize]);
            format!("{value} = {} * {y}", value / y)
        })?;
    }
    output.line(count)
}

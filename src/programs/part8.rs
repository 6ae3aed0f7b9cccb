//! `part8`: the K-th smallest value.

use std::sync::atomic::{AtomicI32, Ordering::Relaxed};

use crate::filter::arguments::{ColumnOption, CountedOption, Number, example};
use crate::filter::{Error, Input, Output, PartFiles, Result};
use crate::problems::rank::{Band, MOST_KEPT, Outcome, Pass, Sifted};
use crate::problems::sets::Smallest;
use crate::read::pieces::Piece;
use crate::read::rules::Rules;
use crate::read::sample;

/// Up to this K, keeping the K smallest costs less than sampling the file.
const FEW: usize = 1 << 14;

/// Print the K-th smallest value, counting repeats (BinaryHeap.smallest)
#[derive(clap::Parser)]
#[command(name = "part8", version, after_help = example("$ echo 'h=[4,10,20,12,12,30,24]' | part8 3\n12"))]
pub struct Arguments {
    /// The rank, from 1 to the number of values
    #[arg(value_name = "K", value_parser = Number(1..=i64::MAX), allow_negative_numbers = true)]
    k: i64,
    #[command(flatten)]
    files: PartFiles,
    #[command(flatten)]
    column: ColumnOption,
    #[command(flatten)]
    counted: CountedOption,
}

pub fn run(Arguments { k, files, column, counted }: &Arguments) -> Result {
    let k = usize::try_from(*k).unwrap_or(usize::MAX);
    let rules = Rules { lengths: counted.lengths(), ..column.rules() };
    files.filter(|input, output| {
        if k > FEW
            && !files.explain()
            && let Some(band) = likely_band(input, rules, k)?
        {
            return output.value(search(input, rules, band, k)?);
        }
        let (smallest, count) = keep_smallest(input, rules, k)?;
        write(smallest, files.explain(), output, || input.error(too_few(k, count)))
    })
}

pub fn answer(list: &[i32], k: usize, explain: bool, output: &mut Output) -> Result {
    let mut smallest = Smallest::new(k);
    smallest.extend(list);
    write(smallest, explain, output, || Error::Failed(too_few(k, list.len())))
}

/// Where the answer probably is, if the input is a file that can be read again should it not be.
fn likely_band(input: &Input, rules: Rules, k: usize) -> Result<Option<Band>> {
    input.read_file(rules, |file, reader| {
        let mut sample = sample::take(file, &reader)?;
        Ok(Band::around(k as f64 / sample.total, &mut sample.values, sample.spots))
    })
}

fn search(input: &mut Input, rules: Rules, mut band: Band, k: usize) -> Result<i32> {
    loop {
        let mut pass = Pass::new(band, MOST_KEPT);
        let digest = |piece: Piece, sifted: &mut Sifted| sift(piece, band, sifted);
        input.read(rules, |reader| {
            reader.each_digest(digest, |sifted| {
                pass.add(sifted);
                Ok(())
            })
        })?;
        band = match pass.outcome(k - 1) {
            Outcome::Found(value) => return Ok(value),
            Outcome::Within(band) => band,
            Outcome::TooFew(count) => return Err(input.error(too_few(k, count))),
        };
    }
}

/// Also counts the values.
fn keep_smallest(input: &mut Input, rules: Rules, k: usize) -> Result<(Smallest, usize)> {
    let mut smallest = Smallest::new(k);
    let mut count = 0;
    // A thread that sees an old bound only lets more values through.
    let bound = AtomicI32::new(i32::MAX);
    let digest = |piece: Piece, sifted: &mut Sifted| {
        sift(piece, Band { least: i32::MIN, greatest: bound.load(Relaxed) }, sifted);
    };
    input.read(rules, |reader| {
        reader.each_digest(digest, |sifted| {
            count += sifted.count;
            smallest.extend(&sifted.within);
            bound.store(smallest.bound(), Relaxed);
            Ok(())
        })
    })?;
    Ok((smallest, count))
}

fn sift(mut piece: Piece, band: Band, sifted: &mut Sifted) {
    let near = piece.near(band.least..=band.greatest);
    band.sift(near.values, sifted);
    sifted.count += near.below + near.above;
    sifted.below += near.below;
}

fn write(
    mut smallest: Smallest,
    explain: bool,
    output: &mut Output,
    refuse: impl Fn() -> Error,
) -> Result {
    let answer = smallest.kth().ok_or_else(refuse)?;
    if explain {
        let mut least = smallest.into_values();
        least.sort_unstable();
        output.explain_steps(least.len() as u64, |rank| {
            format!("smallest({}) = {}", rank + 1, least[rank as usize])
        })?;
    }
    output.value(answer)
}

fn too_few(k: usize, count: usize) -> String {
    format!("K is {k}, expected at most the number of values, which is {count}")
}

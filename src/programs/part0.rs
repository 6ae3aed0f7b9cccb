//! `part0`: every integer again.

use crate::filter::arguments::{ColumnOption, example};
use crate::filter::{Output, PartFiles, Result};
use crate::kernels::format::Lines;
use crate::read::pieces::Piece;

/// Print every integer again, one a line, in canonical form
#[derive(clap::Parser)]
#[command(name = "part0", version, after_help = example("$ echo '{+3, 050, 4.0}' | part0\n3\n50\n4"))]
pub struct Arguments {
    #[command(flatten)]
    files: PartFiles,
    #[command(flatten)]
    column: ColumnOption,
}

pub fn run(arguments: &Arguments) -> Result {
    let rules = arguments.column.rules();
    arguments.files.filter(|input, output| {
        if arguments.files.explain() {
            return answer(&input.read(rules, |reader| reader.list())?, true, output);
        }
        let write = |lines: &mut Lines| output.or_halt(|output| output.bytes(lines.text()));
        input.read(rules, |reader| reader.each_digest(spell, write))
    })
}

pub fn answer(list: &[i32], explain: bool, output: &mut Output) -> Result {
    if explain {
        output.explain_steps(list.len() as u64, |index| {
            format!("index {index}: {}", list[index as usize])
        })?;
    }
    output.values(list)
}

/// Text that is canonical already, and has been checked, is its own answer.
fn spell(mut piece: Piece, lines: &mut Lines) {
    if let Piece::Block(block) = &piece
        && let Some(text) = block.canonical_text()
    {
        return lines.copy(text);
    }
    lines.write(piece.values(), i64::from);
}

//! `peg-game`.

use super::spaced;
use crate::filter::reader::{ANY_NUMBER, Flow, Halt, Layout, List, Sink};
use crate::filter::{Output, Program, Result};
use crate::problems::pegs::{Board, BoardError, ROWS, margins};

/// Solves the peg game.
pub const PEG_GAME: Program = Program {
    name: "peg-game",
    about: "Print the first player's best score difference for each board",
    example: "$ echo '{{3},{1,6},{1,7,8},{5,0,3,4},{9,3,2,1,9}}' | peg-game\n21",
    number: None,
    options: |command| command,
    run: |arguments, input, output| {
        let mut sink = Boards::default();
        input.read(&mut sink)?;
        for (board, margin) in sink.boards.iter().zip(margins(&sink.boards)) {
            if arguments.explain {
                explain(board, output)?;
            }
            output.value(margin)?;
        }
        Ok(())
    },
};

/// Gathers boards, whose rows are lines or innermost brackets.
#[derive(Default)]
struct Boards {
    boards: Vec<Board>,
    board: Board,
    rows: usize,
    row: Vec<i32>,
    is_bracketed: bool,
}

impl Boards {
    fn end_row(&mut self) -> Flow {
        self.board
            .set_row(self.rows, &self.row)
            .or_else(|error| Halt::refuse(spaced(&self.row), error.expected()))?;
        self.row.clear();
        self.rows = (self.rows + 1) % ROWS;
        self.boards.extend((self.rows == 0).then_some(self.board));
        Ok(())
    }
}

impl Sink for Boards {
    type Value = i32;
    const LAYOUT: Layout = Layout::Rows;
    const LISTS: usize = ANY_NUMBER;

    fn value(&mut self, value: i32) -> Flow {
        self.row.push(value);
        if self.row.len() > ROWS { self.end_row() } else { Ok(()) }
    }

    fn numbers(&mut self, numbers: &[i32]) -> Flow {
        numbers.iter().try_for_each(|&value| self.value(value))
    }

    fn begin_list(&mut self, list: List) -> Flow {
        self.is_bracketed = list.is_bracketed;
        Ok(())
    }

    fn end_list(&mut self) -> Flow {
        if self.is_bracketed { self.end_row() } else { self.end_input() }
    }

    fn end_line(&mut self) -> Flow {
        self.end_row()
    }

    fn end_input(&mut self) -> Flow {
        match self.rows {
            0 => Ok(()),
            rows => Halt::because(format!("the board ends early, {}", BoardError::Rows(rows))),
        }
    }
}

fn explain(board: &Board, output: &mut Output) -> Result {
    output.explain(board)?;
    let mut scores = [0, 0];
    for (turn, played) in board.best_line().iter().enumerate() {
        scores[turn % 2] += played.score();
        let place = |(row, column): (usize, usize)| format!("[{row}][{column}]");
        let (player, [peg, jumped]) = (["first", "second"][turn % 2], played.pegs);
        let (from, to, score) = (place(played.from), place(played.to), played.score());
        output.explain(format_args!(
            "{player} player: {from} to {to}, {peg} * {jumped} = {score}; {} to {}",
            scores[0], scores[1]
        ))?;
    }
    output.explain(format_args!("no jump is left: {} - {}", scores[0], scores[1]))
}

//! `peg-game`: the best score difference for each board.

use crate::filter::arguments::example;
use crate::filter::{Files, Input, Output, Result};
use crate::message::joined;
use crate::problems::pegs::{Board, BoardError, ROWS, margins};
use crate::read::rules::{ANY_NUMBER, Rules};
use crate::read::sink::{Flow, Form, Halt, List, Sink};

/// Print the first player's best score difference for each board
#[derive(clap::Parser)]
#[command(name = "peg-game", version)]
#[command(after_help = example("$ echo '{{3},{1,6},{1,7,8},{5,0,3,4},{9,3,2,1,9}}' | peg-game\n21"))]
pub struct Arguments {
    #[command(flatten)]
    files: Files,
}

pub fn run(Arguments { files }: &Arguments) -> Result {
    files.filter(|input, output| answer(&read(input)?, files.explain, output))
}

pub fn answer(boards: &[Board], explain: bool, output: &mut Output) -> Result {
    for (board, margin) in boards.iter().zip(margins(boards)) {
        if explain {
            explain_game(board, output)?;
        }
        output.value(margin)?;
    }
    Ok(())
}

pub(crate) fn read(input: &mut Input) -> Result<Vec<Board>> {
    let mut sink = Boards::default();
    input.read_into(Rules { lists: ANY_NUMBER, has_rows: true, ..Rules::PLAIN }, &mut sink)?;
    Ok(sink.boards)
}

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
            .or_else(|error| Halt::refuse(joined(&self.row, " "), error.expected()))?;
        self.row.clear();
        self.rows = (self.rows + 1) % ROWS;
        self.boards.extend((self.rows == 0).then_some(self.board));
        Ok(())
    }
}

impl Sink for Boards {
    fn numbers(&mut self, numbers: &[i32]) -> Flow {
        let room = ROWS - self.row.len();
        self.row.extend(numbers.iter().take(room + 1));
        if numbers.len() > room { self.end_row().map_err(|halt| halt.after(room)) } else { Ok(()) }
    }

    fn begin_list(&mut self, list: List) -> Flow {
        self.is_bracketed = list.form != Form::Bare;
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

fn explain_game(board: &Board, output: &mut Output) -> Result {
    output.explain(board)?;
    let mut scores = [0, 0];
    for (turn, played) in board.best_line().iter().enumerate() {
        scores[turn % 2] += played.score();
        let place = |(row, column): (usize, usize)| format!("[{row}][{column}]");
        let player = ["first", "second"][turn % 2];
        let [peg, jumped] = played.pegs;
        let [from, to] = [played.from, played.to].map(place);
        let score = played.score();
        output.explain(format_args!(
            "{player} player: {from} to {to}, {peg} * {jumped} = {score}; {} to {}",
            scores[0], scores[1]
        ))?;
    }
    output.explain(format_args!("no jump is left: {} - {}", scores[0], scores[1]))
}

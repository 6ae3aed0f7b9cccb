//! Reads homework from rows, from a table, from two lists, or from a nest of pairs.

use super::names::{self, Role};
use crate::filter::{Input, Result};
use crate::kernels::memory::LongList;
use crate::message::joined;
use crate::read::Column;
use crate::read::rules::{ANY_NUMBER, Rules, Tables};
use crate::read::sink::{Flow, Form, Halt, List, Sink};

const FORMS: &str =
    "either a line per homework or two bracketed lists, of weights and of deadlines";
const TABLE_ADVICE: &str = "choose two columns with --column WEIGHT,DEADLINE, by name or by place";

/// The weights and the deadlines.
pub fn read(
    input: &mut Input,
    asked: &[Column],
    has_header: Option<bool>,
) -> Result<[Vec<u32>; 2]> {
    let tables = Tables {
        asked,
        has_header,
        choose: names::choose,
        names_columns: Some(names::names_both),
        advice: TABLE_ADVICE,
    };
    let rules = Rules { lists: ANY_NUMBER, has_rows: true, tables: Some(tables), ..Rules::PLAIN };
    let mut homework = Homework::default();
    input.read_into(rules, &mut homework)?;
    if homework.first == Some(Role::Deadlines) {
        homework.columns.reverse();
    }
    Ok(homework.columns.map(Vec::from))
}

#[derive(Default)]
struct Homework {
    columns: [LongList<u32>; 2],
    /// What the first column holds, if a name has said.
    first: Option<Role>,
    form: Form,
    lists: usize,
    /// Whether the second list has a label of its own, which a row would not.
    is_second_labelled: bool,
    /// The values of a line, or of a pair in a nest.
    row: Vec<i32>,
}

impl Homework {
    fn add_rows(&mut self, numbers: &[i32]) -> Flow {
        let rows = checked(numbers)?.as_chunks::<2>().0;
        for (at, column) in self.columns.iter_mut().enumerate() {
            column.extend(rows.iter().map(|row| row[at]));
        }
        Ok(())
    }

    /// Whether the lists so far could be the rows of a nest.
    fn may_be_pairs(&self) -> bool {
        self.form == Form::Bracketed { is_nested: true }
            && !self.is_second_labelled
            && self.columns.iter().take(self.lists).all(|list| list.len() == 2)
    }

    /// Turns the lists so far into rows.
    fn transpose(&mut self) -> Flow {
        let rows = std::mem::take(&mut self.columns).map(Vec::from).concat();
        self.add_rows(bytemuck::cast_slice(&rows))
    }
}

impl Sink for Homework {
    fn numbers(&mut self, numbers: &[i32]) -> Flow {
        match self.form {
            Form::Cells => return self.add_rows(numbers),
            Form::Bracketed { .. } if self.lists <= 2 => {
                self.columns[self.lists - 1].extend_from_slice(checked(numbers)?);
                return Ok(());
            }
            _ => {}
        }
        let room = 2 - self.row.len();
        self.row.extend(numbers.iter().take(room + 1));
        checked(&numbers[..numbers.len().min(room)])?;
        if numbers.len() <= room {
            return Ok(());
        }
        let expected = format!("two values on a line: {FORMS}; if this is a table, {TABLE_ADVICE}");
        Halt::refuse(joined(&self.row, " "), expected).map_err(|halt| halt.after(room))
    }

    fn pairs(&mut self, numbers: &[i32]) -> Flow {
        self.add_rows(numbers)
    }

    fn end_line(&mut self) -> Flow {
        let &[first, second] = &self.row[..] else {
            let missing = match self.first.unwrap_or_default() {
                Role::Weights => "a deadline after the weight",
                Role::Deadlines => "a weight after the deadline",
            };
            return Halt::refuse(joined(&self.row, " "), missing);
        };
        self.row.clear();
        self.add_rows(&[first, second])
    }

    fn begin_list(&mut self, List { form, label }: List) -> Flow {
        let role = names::role_of_label(label);
        if role.is_none()
            && form != Form::Bare
            && label.lines().next_back().is_some_and(names::is_id)
        {
            return Halt::refuse(label, "one list of weights and one of deadlines");
        }
        match (self.lists, form) {
            (0, Form::Bare) => self.first = Some(names::first_under(label)?),
            (0, _) => self.first = role,
            (1, Form::Bracketed { .. }) if role.is_some() && role == self.first => {
                return Halt::refuse(label, "one list of weights and one of deadlines");
            }
            (1, Form::Bracketed { .. }) => {
                self.first = role.map(Role::other).or(self.first);
                self.is_second_labelled = label.contains(['=', ':']) || form != self.form;
            }
            (2, _) if self.may_be_pairs() && form == self.form => self.transpose()?,
            (3.., _) if form == self.form => {}
            _ => return Halt::because(format!("one list too many, expected {FORMS}")),
        }
        self.lists += 1;
        self.form = form;
        Ok(())
    }

    fn end_list(&mut self) -> Flow {
        if self.lists > 2 { self.end_line() } else { Ok(()) }
    }

    fn end_input(&mut self) -> Flow {
        match (self.lists, self.form) {
            (1, _) if self.may_be_pairs() => self.transpose(),
            (1, Form::Bracketed { .. }) if self.columns[0].is_empty() => Ok(()),
            (1, Form::Bracketed { .. }) => Halt::because(format!("the input ends after 1 list, expected {FORMS}")),
            (2, _) if self.may_be_pairs() => Halt::because(
                "two pairs may be two homeworks, or the weights and then the deadlines; write a line \
                 for each homework, or label the lists: weights=[...] deadlines=[...]"
                    .into(),
            ),
            _ => Ok(()),
        }
    }
}

fn checked(numbers: &[i32]) -> std::result::Result<&[u32], Box<Halt>> {
    if numbers.iter().fold(0, |signs, number| signs | number) >= 0 {
        return Ok(bytemuck::cast_slice(numbers));
    }
    let at = numbers.iter().take_while(|&&number| number >= 0).count();
    Halt::refuse(numbers[at], "a weight or a deadline of 0 or more").map_err(|halt| halt.after(at))
}

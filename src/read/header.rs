//! The one decision on whether the input is a table, and which of its rows is the header.

use super::cells::without_comment;
use super::error::Error;
use super::grid::Grid;
use super::head::{Head, MOST_LINES};
use super::number::whole_token;
use super::rows::Table;
use super::rules::{Choice, Column, Tables};
use super::title::LineKind;
use super::token::is_missing_mark;
use crate::message::mismatch;

/// What the first lines are.
pub enum Decision {
    /// A table, whose rows start at the line of this index.
    Table(Table, usize),
    /// No table. The values start at the line of this index.
    Values(usize),
}

/// The lines above the values.
#[derive(Clone, Copy)]
pub struct Top {
    /// The index of the first line that is no comment.
    pub first: usize,
    /// The index of the first that is no title either.
    pub data: usize,
}

/// Takes the first of the four steps that applies. They are in docs/input.md.
pub fn decide(head: &mut Head, top: Top, tables: Tables) -> Result<Decision, Error> {
    let named = line_with_names(head, top, tables)?;
    // 1. The user says.
    if let Some(has_header) = tables.has_header {
        let first_row = if has_header && named.is_some() { named } else { first_row(head, top)? };
        return match first_row {
            Some(grid) if has_header => under_header(head, &grid, top, tables),
            Some(grid) => without_header(head, &grid, tables),
            None => Ok(Decision::Values(top.data)),
        };
    }
    // 2. A line has the names that are wanted.
    if let Some(grid) = named {
        return under_header(head, &grid, top, tables);
    }
    // 3. A title fits the rows under it.
    let title = fitting_title(head, top)?;
    if tables.asked.is_empty() {
        return title
            .map_or(Ok(Decision::Values(top.data)), |grid| under_header(head, &grid, top, tables));
    }
    // 4. With a column's place, a first row that could be either is refused.
    let has_title = title.is_some();
    let Some(grid) = title.map_or_else(|| first_row(head, top), |grid| Ok(Some(grid)))? else {
        return Ok(Decision::Values(top.data));
    };
    let has_header = has_title || grid.line.kind == LineKind::Title;
    if !grid.has_numbers_as_names() {
        refuse_if_unclear(head, &grid, has_header, tables)?;
    }
    if has_header {
        under_header(head, &grid, top, tables)
    } else {
        without_header(head, &grid, tables)
    }
}

/// The first line with the names that the user asks for, or that the program knows its columns by.
fn line_with_names(head: &mut Head, top: Top, tables: Tables) -> Result<Option<Grid>, Error> {
    let name_of = |column: &Column| match column {
        Column::Name(name) => Some(name.to_lowercase()),
        Column::Number(_) => None,
    };
    let names: Vec<String> = tables.asked.iter().filter_map(name_of).collect();
    let is_searching =
        !names.is_empty() || tables.asked.is_empty() && tables.names_columns.is_some();
    let mut above_a_title = None;
    for index in (0..MOST_LINES).take_while(|_| is_searching) {
        let Some(line) =
            head.line(index)?.filter(|line| line.kind != LineKind::Literal || !names.is_empty())
        else {
            break;
        };
        // A quoted name may go on in the next line, and its own quotes are written twice.
        let text = head.text(&line).to_lowercase();
        let may_have = |name: &String| text.contains(name.as_str()) || text.contains('"');
        let is_candidate = match tables.names_columns.filter(|_| names.is_empty()) {
            Some(names_columns) => names_columns(&text),
            None => names.iter().all(may_have),
        };
        let is_past_words =
            names.is_empty() && index > top.data && !text.contains(char::is_alphabetic);
        if is_past_words || above_a_title.is_some() && line.kind != LineKind::Title {
            break;
        }
        if !is_candidate {
            continue;
        }
        let grid = Grid::at(head, line)?;
        let is_comment = grid.line.kind == LineKind::Comment;
        let has_names = match names.is_empty() {
            // A comment that only speaks of the columns has longer phrases than a header's names.
            true => {
                matches!((tables.choose)(&grid.header()), Choice::Columns(_))
                    && grid.header().names.len() > 1
                    && (!is_comment || grid.first.iter().all(|name| name.split(' ').count() <= 2))
            }
            false => names.iter().all(|name| !grid.places_of(name).is_empty()),
        };
        let is_only_words = !grid.shares_delimiter && !grid.is_table() && names.is_empty();
        if has_names && !is_only_words && (grid.fits() || grid.shares_delimiter && !is_comment) {
            // `Final score` is a title if the real header follows it.
            if grid.shares_delimiter
                || head.line(grid.next)?.is_none_or(|next| next.kind != LineKind::Title)
            {
                return Ok(Some(grid));
            }
            above_a_title = above_a_title.or(Some(grid));
        }
    }
    Ok(above_a_title)
}

/// The first title that is a header by its shape. pandas' `,0,1` is one too.
fn fitting_title(head: &mut Head, top: Top) -> Result<Option<Grid>, Error> {
    let Some(data) = head.line(top.data)? else { return Ok(None) };
    let data_text = head.text(&data);
    let has_gap = without_comment(&data_text).trim_matches(' ').contains([' ', '\t', ',', ';']);
    let may_be_numbered = data_text.starts_with([' ', '\t', ',', ';'])
        && data_text.trim_start_matches([' ', '\t', ',', ';']).starts_with('0');
    let may_have_rows = has_gap || data_text.contains('"');
    for grid in if may_have_rows { titles(head, top)? } else { Vec::new() } {
        // Rows of mere words may be more titles, unless they are like the first with a value.
        let is_last = grid.next >= top.data;
        let width = grid.header().names.len();
        let is_like_data =
            |head: &mut Head| Ok::<_, Error>(Grid::at(head, data.clone())?.first.len() == width);
        if grid.line.kind == LineKind::Title
            && grid.is_table()
            && (is_last || grid.shares_delimiter || !grid.is_narrower() && is_like_data(head)?)
        {
            return Ok(Some(grid));
        }
    }
    let grid = may_be_numbered.then(|| Grid::at(head, data)).transpose()?;
    Ok(grid.filter(Grid::has_numbers_as_names))
}

/// The first line that can be a row. Titles that are not split like the rows are passed over.
fn first_row(head: &mut Head, top: Top) -> Result<Option<Grid>, Error> {
    let is_row = |grid: &Grid| {
        grid.line.kind == LineKind::Data
            || grid.shares_delimiter
            || grid.next >= top.data && grid.fits()
    };
    match titles(head, top)?.into_iter().find(is_row) {
        None => head.line(top.data)?.map(|line| Grid::at(head, line)).transpose(),
        found => Ok(found),
    }
}

/// Each title as the first row of a table, up to one whose cells show it to be data after all.
fn titles(head: &mut Head, top: Top) -> Result<Vec<Grid>, Error> {
    let mut grids: Vec<Grid> = Vec::new();
    let mut index = top.first;
    while index < top.data && grids.last().is_none_or(|last| last.line.kind == LineKind::Title) {
        let title = head.line(index)?.filter(|line| line.kind == LineKind::Title);
        grids.extend(title.map(|line| Grid::at(head, line)).transpose()?);
        index = grids.last().map_or(0, |last| last.next).max(index + 1);
    }
    Ok(grids)
}

/// Fails if the first row could be a header as well as data.
fn refuse_if_unclear(
    head: &mut Head,
    grid: &Grid,
    is_title: bool,
    tables: Tables,
) -> Result<(), Error> {
    let value_of = |cell: &str| whole_token(without_comment(cell).as_bytes());
    let is_unclear = |column: &Column| match *column {
        Column::Number(number @ 1..) if is_title => {
            grid.first_cell(number - 1).is_some_and(|cell| {
                let digits = cell.trim_start_matches(['-', '+', '.']);
                cell.is_empty()
                    || digits.starts_with(|first: char| first.is_ascii_digit())
                        && value_of(cell).is_none()
            })
        }
        Column::Number(number @ 1..) => grid
            .first
            .get(number - 1)
            .is_some_and(|cell| value_of(cell).is_none() && !is_missing_mark(cell)),
        _ => false,
    };
    let numbers: Vec<i64> =
        grid.first.iter().filter_map(|cell| Some(value_of(cell)?.ok()?.into())).collect();
    let counts_up = numbers.len() > 1 && numbers.windows(2).all(|pair| pair[0] + 1 == pair[1]);
    let is_in_row =
        |column: &Column| matches!(*column, Column::Number(number) if number <= grid.width());
    let may_be_either =
        tables.asked.iter().any(is_unclear) || counts_up && tables.asked.iter().all(is_in_row);
    if !may_be_either {
        return Ok(());
    }
    let expected = "a first row that is clearly a header or clearly data; give --header or \
        --header=no, or put # before it if it is only a title";
    Err(grid.error(mismatch(head.text(&grid.line), expected)))
}

fn under_header(head: &mut Head, grid: &Grid, top: Top, tables: Tables) -> Result<Decision, Error> {
    if !tables.asked.is_empty() {
        if tables.asked.iter().any(|column| matches!(column, Column::Name(_))) {
            grid.refuse_split_numbers()?;
        } else if grid.is_narrower()
            && let Some(line) = head.line(grid.next)?
        {
            // A title above a header of numbers looks like a header above an index.
            let row = Grid::at(head, line)?;
            let is_counting = refuse_if_unclear(head, &row, false, tables).err();
            is_counting.filter(|_| row.first.len() > 2).map_or(Ok(()), Err)?;
        }
        let columns = tables.asked.iter().map(|column| grid.find(column, true));
        return Ok(Decision::Table(
            grid.table(columns.collect::<Result<_, _>>()?, true),
            grid.next,
        ));
    }
    let used = grid.used_columns();
    let choice = if used.len() > 1 { (tables.choose)(&grid.header()) } else { Choice::NoTable };
    if !matches!(choice, Choice::NoTable) {
        grid.refuse_split_numbers()?;
    }
    match choice {
        Choice::Columns(chosen) => {
            let columns = chosen.iter().map(|&index| used[index]).collect();
            Ok(Decision::Table(grid.table(columns, true), grid.next))
        }
        Choice::NoTable => Ok(Decision::Values(grid.next.max(top.data))),
        Choice::Unclear => Err(grid.error(format!(
            "found a table with the columns {}; {}, or, if this line is only a title above a list, put # before it",
            grid.listed(),
            tables.advice
        ))),
    }
}

fn without_header(head: &mut Head, grid: &Grid, tables: Tables) -> Result<Decision, Error> {
    let mut index = head.index_after(grid.line.place.start)? - 1;
    // A number past the last column can only be a name, as in `name,2023,2024`.
    let is_name = |column: &Column| match column {
        Column::Number(number) => {
            *number > grid.width() && !grid.places_of(&number.to_string()).is_empty()
        }
        Column::Name(_) => false,
    };
    let has_header = tables.has_header.is_none() && tables.asked.iter().any(is_name);
    let columns = tables.asked.iter().map(|column| grid.find(column, has_header));
    let columns: Vec<usize> = columns.collect::<Result<_, _>>()?;
    // The rows' own rules say whether a `#` line above them is one of them.
    while !columns.is_empty()
        && index > 0
        && head.line(index - 1)?.is_some_and(|line| line.kind == LineKind::Comment)
    {
        index -= 1;
    }
    Ok(match columns.is_empty() {
        true => Decision::Values(index),
        false => Decision::Table(
            grid.table(columns, has_header),
            if has_header { grid.next } else { index },
        ),
    })
}

//! One of the first lines and the two rows under it, split into cells.

use super::cells::{DELIMITERS, Row, without_comment};
use super::error::Error;
use super::head::{Head, Line};
use super::number::whole_token;
use super::rows::Table;
use super::rules::{Column, Header};
use super::title::{LineKind, is_value};
use super::token::INTEGERS;
use crate::message::{counted, joined, quoted};

/// The top of what may be a table.
pub struct Grid {
    pub line: Line,
    /// The index of the line after the first row.
    pub next: usize,
    delimiter: u8,
    /// The first row's cells, which are names if it is a header.
    pub first: Vec<String>,
    /// Whether the rows' delimiter is in the first row too, and is no space.
    pub shares_delimiter: bool,
    rows: Vec<Row>,
}

impl Grid {
    /// Splits the `line` and its rows by the delimiter that suits them best.
    pub fn at(head: &mut Head, line: Line) -> Result<Self, Error> {
        let mut grids = Vec::new();
        for delimiter in DELIMITERS {
            grids.push(Self::split_by(head, &line, delimiter)?);
        }
        let splits_rows = |grid: &Self| {
            let widths = || grid.rows.iter().map(|row| row.cells.len());
            widths().min().is_some_and(|least| least > 1) && widths().min() == widths().max()
        };
        // Among spaces, a comma between digits may as well be inside a number.
        let has_marks =
            grids[..3].iter().any(|grid| splits_rows(grid) && !grid.may_split_numbers());
        let agrees = |grid: &Self| {
            grid.first.len() > 1 && grid.fits() && (grid.delimiter != b' ' || !has_marks)
        };
        let has_split_row = |grid: &Self| grid.rows.iter().any(|row| row.cells.len() > 1);
        let tests: [&dyn Fn(&Self) -> bool; 5] = [
            &agrees,
            &|grid| grid.shares_delimiter && has_split_row(grid),
            &splits_rows,
            &has_split_row,
            &|grid| grid.shares_delimiter,
        ];
        let best = tests.iter().find_map(|test| grids.iter().position(test));
        let own_names =
            grids.iter().find(|grid| grid.shares_delimiter).map(|grid| grid.first.clone());
        let mut grid = grids.swap_remove(best.unwrap_or(DELIMITERS.len() - 1));
        if line.kind == LineKind::Title && grid.has_value() {
            grid.line.kind = LineKind::Data;
        }
        if !grid.shares_delimiter && grid.line.kind != LineKind::Data {
            grid.find_names(&head.text(&line), own_names, head)?;
        }
        Ok(grid)
    }

    fn split_by(head: &mut Head, line: &Line, delimiter: u8) -> Result<Self, Error> {
        let split = |head: &mut Head, line: &Line| -> Result<(Row, usize), Error> {
            let mut row = head.row(Self::start_of(head, line), delimiter)?;
            let next = head.index_after(row.end.unwrap_or(line.place.end))?;
            // A delimiter that cuts into a quoted cell which spaces set off is none, as in R's tables.
            let is_cut = |cell: &String| cell.contains(" \"") && cell.matches('"').count() % 2 == 1;
            if row
                .cells
                .first()
                .is_some_and(|first| is_cut(first) || first.contains(" \"") && row.has_stray_quote)
            {
                row.cells.truncate(1);
            }
            Ok((row, next))
        };
        let (mut first, next) = split(head, line)?;
        let mut rows = Vec::new();
        let mut index = next;
        while rows.len() < 2
            && let Some(line) = head.line(index)?
        {
            index += 1;
            if line.kind != LineKind::Comment {
                let row;
                (row, index) = split(head, &line)?;
                rows.push(row);
            }
        }
        let narrowest = rows.iter().chain([&first]).map(|row| row.cells.len()).min().unwrap_or(1);
        for width in [narrowest.max(2) - 1, narrowest.max(1)] {
            let is_possible = width == narrowest || delimiter == b' ';
            let all = rows.iter_mut().chain([&mut first]).filter(|_| is_possible);
            all.for_each(|row| row.drop_comment(width, delimiter));
        }
        let shares_delimiter = delimiter != b' ' && first.cells.len() > 1;
        Ok(Self { line: line.clone(), next, delimiter, first: first.cells, shares_delimiter, rows })
    }

    /// Whether a cell of the first row is a value. A `#` or a quoted line break may have hidden it.
    fn has_value(&self) -> bool {
        let uncommented =
            self.first.iter().take_while(|cell| self.delimiter != b' ' || !cell.starts_with('#'));
        uncommented
            .map(|cell| without_comment(cell))
            .any(|cell| !cell.contains(char::is_control) && is_value(cell, &INTEGERS))
    }

    /// Where the cells of `line` start, which in a comment is after the `#`.
    fn start_of(head: &Head, line: &Line) -> usize {
        let mark = (line.kind == LineKind::Comment).then(|| head.text(line).find('#')).flatten();
        line.place.start + mark.map_or(0, |mark| mark + 1)
    }

    /// Splits a header that lacks the rows' delimiter, in the first way that gives a name for each cell.
    fn find_names(
        &mut self,
        text: &str,
        own: Option<Vec<String>>,
        head: &mut Head,
    ) -> Result<(), Error> {
        let bare = without_comment(text.trim_start_matches(['#', ' ']));
        let mut spaced = head.row(Self::start_of(head, &self.line), b' ')?.cells;
        spaced
            .truncate(spaced.iter().skip(1).take_while(|name| !name.starts_with('#')).count() + 1);
        // Names that have spaces in them are set off by wider gaps, as in aligned columns.
        let gaps = bare.split("  ").map(|name| name.trim().trim_matches('"'));
        let aligned: Vec<String> = gaps.filter(|name| !name.is_empty()).map(String::from).collect();
        let is_one_column = self.rows.iter().all(|row| row.filled() <= 1);
        let is_aligned = text.starts_with("  ") || is_one_column;
        let mut namings = vec![own.unwrap_or(spaced)];
        if is_aligned || aligned.len() > 1 {
            namings.insert(usize::from(!is_aligned), aligned);
        }
        for names in namings.iter().chain(&namings[..1]) {
            self.first.clone_from(names);
            if self.fits() {
                break;
            }
        }
        Ok(())
    }

    /// Whether the k names have k or k + 1 cells in each row under them.
    pub fn fits(&self) -> bool {
        let names = self.first.iter().rposition(|name| !name.is_empty()).map_or(0, |last| last + 1);
        self.rows.iter().all(|row| row.cells.len() >= names && row.filled() <= names + 1)
    }

    /// Whether the first row looks like a header above several columns, even if none is asked for.
    pub fn is_table(&self) -> bool {
        let has_full_row = self.rows.iter().any(|row| row.cells.len() == self.first.len());
        let has_two_rows = self.rows.iter().filter(|row| row.filled() > 1).count() == 2;
        let is_named = self.first.iter().filter(|name| !name.is_empty()).count() > 1;
        self.used_columns().len() > 1
            && (has_two_rows && self.fits()
                || self.shares_delimiter && has_full_row && (is_named || self.fits()))
    }

    /// Whether the first row has one cell where the others have more.
    pub fn is_narrower(&self) -> bool {
        !self.shares_delimiter && self.rows.iter().any(|row| row.filled() > self.first.len())
    }

    /// Whether the rows start with an index that the header has no cell for.
    fn is_shifted(&self) -> bool {
        !self.rows.is_empty() && self.rows.iter().all(|row| row.filled() == self.first.len() + 1)
    }

    pub fn width(&self) -> usize {
        self.first.len() + usize::from(self.is_shifted())
    }

    fn name(&self, column: usize) -> &str {
        let index = column.checked_sub(self.is_shifted().into());
        index.and_then(|index| self.first.get(index)).map_or("", String::as_str)
    }

    /// The columns that have a name or a cell.
    pub fn used_columns(&self) -> Vec<usize> {
        let is_shifted = usize::from(self.is_shifted());
        let widest =
            self.rows.iter().map(Row::filled).fold(self.first.len() + is_shifted, usize::max);
        let is_filled =
            |cells: &[String], at: usize| cells.get(at).is_some_and(|cell| !cell.is_empty());
        let is_used = |&column: &usize| {
            is_filled(&self.first, column.wrapping_sub(is_shifted))
                || self.rows.iter().any(|row| is_filled(&row.cells, column))
        };
        (0..widest).filter(is_used).collect()
    }

    /// The used columns, for a program to choose from.
    pub fn header(&self) -> Header {
        let names: Vec<String> =
            self.used_columns().into_iter().map(|column| self.name(column).to_owned()).collect();
        let is_first_unnamed = names.first().is_some_and(String::is_empty);
        let has_index = self.shares_delimiter && !self.is_shifted() && is_first_unnamed;
        Header { names, has_index, is_spaced: !self.shares_delimiter }
    }

    /// Whether the first row is what pandas writes for columns that have no names: `,0,1`.
    pub fn has_numbers_as_names(&self) -> bool {
        let mut names = (0..self.width()).map(|column| self.name(column));
        names.next() == Some("")
            && names.zip(0..).all(|(name, place): (&str, u32)| name == place.to_string())
            && self
                .rows
                .iter()
                .all(|row| row.cells.len() == self.width() && !row.cells[0].is_empty())
            && self.is_table()
    }

    /// Whether each row has two cells that may be halves of a number, as in `1,250`.
    fn may_split_numbers(&self) -> bool {
        let is_tight = |cells: &[String]| {
            let last_word = cells[0].rsplit(' ').next().unwrap_or_default();
            let first_word = cells[1].split(' ').next().unwrap_or_default();
            [last_word, first_word].iter().all(|word| whole_token(word.as_bytes()).is_some())
        };
        self.delimiter == b',' && self.rows.iter().all(|row| row.cells.windows(2).any(is_tight))
    }

    /// Fails if the cell that the rows have too many may be half a number, as under `Price` in `1,250`.
    pub fn refuse_split_numbers(&self) -> Result<(), Error> {
        if !self.is_shifted() || !self.may_split_numbers() {
            return Ok(());
        }
        let is_counting =
            self.rows.iter().zip(1..).all(|(row, count)| row.cells[0] == count.to_string());
        let is_grouped =
            self.rows.iter().all(|row| row.cells[1..].iter().any(|cell| cell.len() == 3));
        if is_counting && !is_grouped && self.rows.len() == 2 {
            return Ok(());
        }
        Err(self.error(format!(
            "found {} above rows of {} cells, so a comma may be a thousands mark or a decimal \
             comma; write such numbers without it, or if the commas separate columns, choose one by \
             its place with --column N",
            counted(self.first.len(), "name"),
            self.width()
        )))
    }

    /// The columns that have this `name`. Letter case matters only where it tells two apart.
    pub fn places_of(&self, name: &str) -> Vec<usize> {
        let width = self.width();
        let matching = |is_same: &dyn Fn(&str) -> bool| -> Vec<usize> {
            let is_named = |&column: &usize| {
                let own = self.name(column);
                is_same(own) || column + 1 == width && is_same(without_comment(own))
            };
            (0..width).filter(is_named).collect()
        };
        let exact = matching(&|own| own == name);
        if exact.is_empty() {
            matching(&|own| own.to_lowercase() == name.to_lowercase())
        } else {
            exact
        }
    }

    /// The cell of the first row that stands above `column`.
    pub fn first_cell(&self, column: usize) -> Option<&str> {
        let index = column.checked_sub(self.is_shifted().into())?;
        self.first.get(index).map(String::as_str)
    }

    /// The place of `column` in a row, from 0.
    pub fn find(&self, column: &Column, has_header: bool) -> Result<usize, Error> {
        let width = if has_header { self.width() } else { self.first.len() };
        let name = match column {
            Column::Number(number) if (1..=width).contains(number) => return Ok(number - 1),
            Column::Number(number) => &number.to_string(),
            Column::Name(name) => name,
        };
        let wanted = quoted(name);
        let problem = match self.places_of(name)[..] {
            _ if !has_header => format!(
                "found rows of {} and no header, so there is no column {wanted}; give its place, from 1",
                counted(width, "cell")
            ),
            [place] => return Ok(place),
            [] => format!("found the columns {}, expected a column {wanted}", self.listed()),
            _ => format!(
                "found the columns {}; give the place of the {wanted} to read",
                self.listed()
            ),
        };
        Err(self.error(problem))
    }

    /// The columns with their places, for a message.
    pub fn listed(&self) -> String {
        const SHOWN: usize = 12;
        let used = self.used_columns();
        let show = |&column: &usize| match self.name(column) {
            "" => format!("{} (no name)", column + 1),
            name => format!("{} {}", column + 1, quoted(name)),
        };
        let more = (used.len() > SHOWN).then(|| "...".to_owned());
        joined(used.iter().take(SHOWN).map(show).chain(more), ", ")
    }

    pub fn error(&self, problem: String) -> Error {
        Error::at(self.line.number, problem)
    }

    /// How to read these `columns` from the rows.
    pub fn table(&self, columns: Vec<usize>, has_header: bool) -> Table {
        let width = if has_header { self.width() } else { self.first.len() };
        let first_row = self.rows.first().filter(|_| has_header);
        Table {
            delimiter: self.delimiter,
            width,
            most_cells: first_row.map_or(0, |row| row.cells.len()).max(width),
            allows_short_rows: has_header && self.shares_delimiter && !self.is_shifted(),
            columns,
        }
    }
}

//! Decides whether the first lines of an input are a table, and which of its columns to read.

use super::cells::{split, splits};
use super::error::Error;
use super::number::whole_token;
use super::rows::Table;
use super::rules::{Choice, Column, Header, Tables};
use super::title::without_comment;
use crate::message::{counted, joined, quoted};

/// The delimiters, in the order in which they are tried. A comma may also be part of a number.
const DELIMITERS: [u8; 3] = *b"\t;,";

/// One of the first lines, or several if a quoted cell has line breaks in it.
pub struct Line {
    pub text: String,
    pub number: u64,
    /// Where it starts in the text that has been read, and where the next one does.
    pub start: usize,
    pub next: usize,
}

/// A table, and the index among the lines of its header.
pub struct Found {
    pub table: Table,
    pub header: Option<usize>,
}

/// Looks for a table in `lines`, of which the first `titles` are titles.
pub fn find(lines: &[Line], titles: usize, tables: Tables) -> Result<Option<Found>, Error> {
    let shapes_at = |header: usize| {
        let rows = lines[titles.max(header + 1)..].iter().take(2);
        let rows: Vec<&str> = rows.map(|row| &*row.text).collect();
        Shape::with_or_without_comments(header, &lines[header].text, &rows)
    };
    let headerless = Shape::headerless(&lines[titles.min(lines.len() - 1)..]);
    // A name may be a number past the last column, and may be on a line that is no title: `id,2024`.
    let is_name = |column: &&Column| !matches!(column, Column::Number(number) if *number <= headerless.width());
    let has_names = tables.asked.iter().any(|column| is_name(&column));
    let is_numbered = titles == 0 && shapes_at(0).iter().any(Shape::has_numbers_as_names);
    let candidates = if has_names || is_numbered { lines.len().min(titles + 1) } else { titles };
    let mut shapes: Vec<Shape> = (0..candidates).flat_map(shapes_at).collect();
    shapes.retain(|shape| {
        has_names
            || shape.header + 1 == candidates
            || shape.shares_delimiter && shape.named() > 1 && shape.is_table()
    });

    if tables.asked.is_empty() {
        return by_default(lines, shapes, tables);
    }
    let has_all =
        |shape: &&Shape| tables.asked.iter().filter(is_name).all(|name| shape.find(name).is_ok());
    let best = shapes.iter().filter(has_all).min_by_key(|shape| !shape.fits());
    let for_message = shapes.iter().find(|shape| shape.header < titles && shape.is_table());
    let shape = best.or(for_message).or(shapes.iter().rfind(|shape| shape.header < titles));
    // A title that does not fit the rows says nothing of their width.
    let shape = shape.filter(|shape| has_names || shape.fits()).unwrap_or(&headerless);
    let line = lines[shape.header.min(lines.len() - 1)].number;
    let columns: Result<Vec<usize>, String> = tables.asked.iter().map(|c| shape.find(c)).collect();
    let columns = columns.map_err(|problem| Error::at(line, problem))?;
    if has_names && shape.may_split_numbers() {
        return Err(Error::at(line, shape.one_cell_too_many()));
    }
    let header = if shape.names.is_empty() { titles.checked_sub(1) } else { Some(shape.header) };
    Ok(Some(Found { table: shape.table(columns), header }))
}

fn by_default(lines: &[Line], shapes: Vec<Shape>, tables: Tables) -> Result<Option<Found>, Error> {
    let mut unclear = None;
    for shape in shapes.iter().filter(|shape| shape.is_table()) {
        let used = shape.used_columns();
        let header = Header {
            names: used.iter().map(|&column| shape.name(column).to_owned()).collect(),
            has_index: shape.shares_delimiter
                && !shape.is_shifted()
                && shape.name(used[0]).is_empty(),
            is_spaced: !shape.shares_delimiter,
        };
        match (tables.choose)(&header) {
            Choice::Columns(chosen) if !shape.may_split_numbers() => {
                let table = shape.table(chosen.iter().map(|&index| used[index]).collect());
                return Ok(Some(Found { table, header: Some(shape.header) }));
            }
            Choice::NoTable => return Ok(None),
            _ => unclear = unclear.or(Some(shape)),
        }
    }
    let Some(shape) = unclear else { return Ok(None) };
    let problem = if shape.may_split_numbers() {
        shape.one_cell_too_many()
    } else {
        let columns = shape.listed();
        let otherwise = "or, if this line is only a title above a list, put # before it";
        format!("found a table with the columns {columns}; {}, {otherwise}", tables.advice)
    };
    Err(Error::at(lines[shape.header].number, problem))
}

/// One way to split a line and the first rows under it into cells.
struct Shape {
    header: usize,
    delimiter: u8,
    /// Whether the rows' delimiter is in the header too, and is no space.
    shares_delimiter: bool,
    names: Vec<String>,
    rows: Vec<Vec<String>>,
}

impl Shape {
    /// A `#` may start a comment or be part of a cell, as in `Total # of goals`. It is the latter if
    /// that gives every row a cell for each name, and more names than a comment would leave.
    fn with_or_without_comments(header: usize, line: &str, rows: &[&str]) -> Vec<Self> {
        let cut_line = without_comment(line, true);
        let cut_rows: Vec<&str> = rows.iter().map(|row| without_comment(row, true)).collect();
        let mut shapes = Self::all(header, cut_line, &cut_rows);
        if cut_line != line || cut_rows != rows {
            for uncut in Self::all(header, line, rows).into_iter().filter(Self::is_even) {
                let is_as_good = |cut: &Self| cut.is_even() && cut.width() >= uncut.width();
                shapes.insert(if shapes.iter().any(is_as_good) { shapes.len() } else { 0 }, uncut);
            }
        }
        shapes
    }

    /// Whether the header's own delimiter gives every row as many cells as the header.
    fn is_even(&self) -> bool {
        self.shares_delimiter && self.rows.iter().all(|row| row.len() == self.names.len())
    }

    /// The likely ways, the likeliest first.
    fn all(header: usize, line: &str, rows: &[&str]) -> Vec<Self> {
        let shape = |delimiter, shares_delimiter, names| {
            let rows = rows.iter().map(|row| split(row, delimiter)).collect();
            Self { header, delimiter, shares_delimiter, names, rows }
        };
        let own = DELIMITERS.into_iter().filter(|&delimiter| splits(line, delimiter));
        let own: Vec<u8> = own.collect();
        let in_rows =
            |&&delimiter: &&u8| rows.is_empty() || rows.iter().any(|row| splits(row, delimiter));
        let shared = own.iter().filter(in_rows);
        let mut shapes: Vec<Self> = shared.map(|&by| shape(by, true, split(line, by))).collect();
        if !shapes.is_empty() {
            shapes.sort_by_key(|shape| !shape.fits());
            return shapes;
        }

        // Names that have spaces in them are set off by wider gaps, as in aligned columns.
        let aligned = line.split("  ").map(str::trim).filter(|name| !name.is_empty());
        let mut namings = vec![split(line, own.first().copied().unwrap_or(b' '))];
        let is_indented = line.starts_with("  ") && rows.iter().all(|row| !row.starts_with(' '));
        let aligned: Vec<String> = aligned.map(|name| name.trim_matches('"').to_owned()).collect();
        let is_one_column = rows.iter().all(|row| split(row, b' ').len() == 1);
        if aligned != namings[0] && (aligned.len() > 1 || is_indented || is_one_column) {
            namings.insert(usize::from(!is_indented && !is_one_column), aligned);
        }
        let delimiter = delimiter_of(rows);
        namings.into_iter().map(|names| shape(delimiter, false, names)).collect()
    }

    fn headerless(lines: &[Line]) -> Self {
        let rows: Vec<&str> =
            lines.iter().take(2).map(|row| without_comment(&row.text, true)).collect();
        let delimiter = delimiter_of(&rows);
        let rows = rows.iter().map(|row| split(row, delimiter)).collect();
        Self { header: 0, delimiter, shares_delimiter: false, names: Vec::new(), rows }
    }

    /// Whether the rows start with an index that the header has no cell for.
    fn is_shifted(&self) -> bool {
        let filled = |row: &Vec<String>| row.iter().rposition(|cell| !cell.is_empty());
        let has_one_more = |row| filled(row) == Some(self.names.len());
        !self.names.is_empty() && !self.rows.is_empty() && self.rows.iter().all(has_one_more)
    }

    fn width(&self) -> usize {
        match self.names.len() {
            0 => self.rows.first().map_or(1, Vec::len),
            names => names + usize::from(self.is_shifted()),
        }
    }

    fn name(&self, column: usize) -> &str {
        let index = column.checked_sub(self.is_shifted().into());
        index.and_then(|index| self.names.get(index)).map_or("", String::as_str)
    }

    fn named(&self) -> usize {
        self.names.iter().filter(|name| !name.is_empty()).count()
    }

    /// The columns that have a name or a cell.
    fn used_columns(&self) -> Vec<usize> {
        let widest = self.rows.iter().map(Vec::len).fold(self.width(), usize::max);
        let has_cell = |column: usize| {
            self.rows.iter().any(|row| row.get(column).is_some_and(|cell| !cell.is_empty()))
        };
        (0..widest).filter(|&column| !self.name(column).is_empty() || has_cell(column)).collect()
    }

    /// How many cells each row has in columns that are not empty.
    fn cell_counts(&self) -> Vec<usize> {
        let used = self.used_columns();
        self.rows.iter().map(|row| used.partition_point(|&column| column < row.len())).collect()
    }

    /// Whether the names can be those of the rows' cells.
    fn fits(&self) -> bool {
        let fitting = self.named()..=self.named() + 1;
        self.cell_counts().iter().all(|count| fitting.contains(count)) || self.has_full_row()
    }

    /// Whether the header's own delimiter gives some row a cell for each of its columns.
    fn has_full_row(&self) -> bool {
        let used = self.used_columns();
        let is_named = |column: &usize| !self.name(*column).is_empty();
        self.shares_delimiter
            && used.iter().skip(1).all(is_named)
            && self.cell_counts().contains(&used.len())
    }

    /// Whether the line is a header even if no column is asked for.
    fn is_table(&self) -> bool {
        // A comma at the end of each line makes no second column.
        let filled = self.rows.iter().flatten().filter(|cell| !cell.is_empty()).count();
        if !self.shares_delimiter && filled <= self.rows.len() {
            return false;
        }
        let has_two_rows = self.cell_counts().iter().filter(|&&count| count > 1).count() == 2;
        self.used_columns().len() > 1 && (has_two_rows && self.fits() || self.has_full_row())
    }

    /// Whether the header is what pandas writes for columns that have no names: `,0,1`.
    fn has_numbers_as_names(&self) -> bool {
        let names = (1..self.width()).map(|column| self.name(column).parse::<usize>().ok());
        self.name(0).is_empty()
            && names.eq((0..self.width() - 1).map(Some))
            && self.rows.iter().all(|row| row.len() == self.width() && !row[0].is_empty())
            && self.is_table()
    }

    /// Whether the cell that the rows have too many may be half a number, as under `Price` in `1,250`.
    fn may_split_numbers(&self) -> bool {
        let is_number = |cell: &String| whole_token(cell.as_bytes()).is_some();
        let is_counting = self.rows.iter().zip(1..).all(|(row, count)| row[0] == count.to_string());
        let is_grouped = self.rows.iter().all(|row| row[1..].iter().any(|cell| cell.len() == 3));
        self.delimiter == b','
            && self.is_shifted()
            && self.rows.iter().all(|row| row.windows(2).any(|cells| cells.iter().all(is_number)))
            && (is_grouped || !is_counting || self.rows.len() < 2)
    }

    fn one_cell_too_many(&self) -> String {
        format!(
            "found {} above rows of {} cells, so a comma may be a thousands mark or a decimal \
             comma; write such numbers without it, or if the commas separate columns, choose one by \
             its place with --column N",
            counted(self.names.len(), "name"),
            self.width()
        )
    }

    /// The place of `column` in a row, from 0.
    fn find(&self, column: &Column) -> Result<usize, String> {
        let name = match column {
            Column::Number(number) if (1..=self.width()).contains(number) => return Ok(number - 1),
            Column::Number(number) => &number.to_string(),
            Column::Name(name) => name,
        };
        let matching = |is_same: &dyn Fn(&str) -> bool| -> Vec<usize> {
            (0..self.width()).filter(|&column| is_same(self.name(column))).collect()
        };
        let mut places = matching(&|other| other == name);
        if places.is_empty() {
            places = matching(&|other| other.to_lowercase() == name.to_lowercase());
        }
        let wanted = quoted(name);
        match places[..] {
            [place] => Ok(place),
            [] if self.names.is_empty() => Err(format!(
                "found rows of {} and no header, so there is no column {wanted}; give its place, from 1",
                counted(self.width(), "cell")
            )),
            [] => Err(format!("found the columns {}, expected a column {wanted}", self.listed())),
            _ => Err(format!(
                "found the columns {}; give the place of the {wanted} to read",
                self.listed()
            )),
        }
    }

    /// The columns with their places, for a message.
    fn listed(&self) -> String {
        const SHOWN: usize = 12;
        let used = self.used_columns();
        let show = |&column: &usize| match self.name(column) {
            "" => format!("{} (no name)", column + 1),
            name => format!("{} {}", column + 1, quoted(name)),
        };
        let more = (used.len() > SHOWN).then(|| "...".to_owned());
        joined(used.iter().take(SHOWN).map(show).chain(more), ", ")
    }

    fn table(&self, columns: Vec<usize>) -> Table {
        let allows_short_rows = self.shares_delimiter && !self.is_shifted();
        Table { delimiter: self.delimiter, width: self.width(), allows_short_rows, columns }
    }
}

/// What separates the cells of rows that have no header to tell.
fn delimiter_of(rows: &[&str]) -> u8 {
    let gives_columns = |&delimiter: &u8| {
        let widths: Vec<usize> = rows.iter().map(|row| split(row, delimiter).len()).collect();
        rows.iter().all(|row| splits(row, delimiter))
            && widths.iter().all(|&width| width == widths[0])
    };
    let is_in_first = |&delimiter: &u8| rows.first().is_some_and(|row| splits(row, delimiter));
    let mut delimiters = DELIMITERS.into_iter();
    let in_all = delimiters.clone().chain([b' ']).find(gives_columns);
    in_all.or_else(|| delimiters.find(is_in_first)).unwrap_or(b' ')
}

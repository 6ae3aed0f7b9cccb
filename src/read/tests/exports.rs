//! Random tables as pandas, R, numpy and a spreadsheet write them, each with one planted oddity. The
//! reader gives the right column or an error, and never another answer.

use fastrand::Rng;

use super::texts::pick;
use crate::read::{Column, Options};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Writer {
    Pandas,
    RCsv,
    RTable,
    Numpy,
    Spreadsheet,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Oddity {
    None,
    TitleAbove,
    NoHeader,
    YearsAsNames,
    FirstCellEmpty,
    FirstCellMistyped,
    RowStartsWithMark,
    ThousandsMark,
    StrayQuotes,
    SummaryRow,
    PointsPossible,
    MissingValue,
    Comment,
}

const WRITERS: [Writer; 5] =
    [Writer::Pandas, Writer::RCsv, Writer::RTable, Writer::Numpy, Writer::Spreadsheet];
const ODDITIES: [Oddity; 13] = {
    use Oddity::*;
    [
        None,
        TitleAbove,
        NoHeader,
        YearsAsNames,
        FirstCellEmpty,
        FirstCellMistyped,
        RowStartsWithMark,
        ThousandsMark,
        StrayQuotes,
        SummaryRow,
        PointsPossible,
        MissingValue,
        Comment,
    ]
};

struct Export {
    text: String,
    /// The chosen column's values, unless one of them is spoilt.
    values: Option<Vec<i32>>,
    name: String,
    /// Its place among a row's cells, from 1.
    place: usize,
}

fn export(rng: &mut Rng, writer: Writer, oddity: Oddity) -> Export {
    let width = rng.usize(3..6);
    let chosen = rng.usize(1..width);
    let values: Vec<i32> = (0..rng.usize(3..14)).map(|_| rng.i32(-99..999)).collect();
    let is_r = matches!(writer, Writer::RCsv | Writer::RTable);
    let delimiter = match writer {
        Writer::Pandas => pick(rng, &[",", "\t", ";"]),
        Writer::RCsv => pick(rng, &[",", ";"]),
        Writer::RTable => " ",
        Writer::Numpy => pick(rng, &[",", " "]),
        Writer::Spreadsheet => pick(rng, &[",", ";", "\t"]),
    };
    let quoted = |text: &str| match is_r || text.contains([',', '"', '\n']) {
        true => format!("\"{}\"", text.replace('"', "\"\"")),
        false => text.to_owned(),
    };
    let mut names: Vec<String> = ["name", "score", "quiz", "lab", "exam"].map(String::from).into();
    if oddity == Oddity::YearsAsNames {
        (1..5).for_each(|column| names[column] = (2018 + column).to_string());
    }
    let mut header: Vec<String> = names[..width].iter().map(|name| quoted(name)).collect();
    let mut row_of = |&value: &i32| -> Vec<String> {
        let number = |value: i32| match writer {
            Writer::Numpy => format!("{:.18e}", f64::from(value)),
            _ => value.to_string(),
        };
        let label = pick(rng, &["Ann", "Lee, A", "Bob Ray", "5\" bolt", "Apt # 5", "two\nlines"]);
        let cell = |column| match column {
            0 if writer != Writer::Numpy => quoted(label),
            _ => number(if column == chosen { value } else { rng.i32(0..100) }),
        };
        (0..width).map(cell).collect()
    };
    let mut rows: Vec<Vec<String>> = values.iter().map(&mut row_of).collect();
    let mut extra = row_of(&100);

    let at = rng.usize(..rows.len());
    let mut values = Some(values);
    match oddity {
        Oddity::FirstCellEmpty => rows[0][chosen] = if delimiter == " " { "NA" } else { "" }.into(),
        Oddity::FirstCellMistyped => rows[0][chosen] = "7O".into(),
        Oddity::RowStartsWithMark => rows[at.max(1)][0] = pick(rng, &["#12", "#A"]).into(),
        Oddity::ThousandsMark => rows[at.max(2)][chosen] = "1,250".into(),
        Oddity::StrayQuotes => [1, 2].into_iter().for_each(|row| rows[row][0] = "\"5".into()),
        Oddity::MissingValue => rows[at][chosen] = pick(rng, &["NA", "nan", "#N/A"]).into(),
        Oddity::SummaryRow | Oddity::PointsPossible => {
            let is_last = oddity == Oddity::SummaryRow;
            extra[0] = format!("\"{}\"", if is_last { "Total" } else { "    Points Possible" });
            rows.insert(if is_last { rows.len() } else { 0 }, extra);
        }
        _ => {}
    }
    let spoils = [Oddity::FirstCellEmpty, Oddity::FirstCellMistyped, Oddity::MissingValue];
    values.take_if(|_| spoils.contains(&oddity) || oddity == Oddity::ThousandsMark);

    let has_index = writer != Writer::Numpy && writer != Writer::Spreadsheet && rng.bool();
    if has_index {
        rows.iter_mut()
            .zip(usize::from(is_r)..)
            .for_each(|(row, at)| row.insert(0, quoted(&at.to_string())));
        header.splice(..0, (writer != Writer::RTable).then(|| quoted("")));
    }
    let mut lines: Vec<String> = rows.iter().map(|row| row.join(delimiter)).collect();
    if oddity == Oddity::Comment {
        lines.insert(at, "# checked twice".into());
    }
    let lacks_header = oddity == Oddity::NoHeader || spoils[..2].contains(&oddity) && rng.bool();
    if !lacks_header {
        let mark = if writer == Writer::Numpy { "# " } else { "" };
        lines.insert(0, format!("{mark}{}", header.join(delimiter)));
    }
    if oddity == Oddity::TitleAbove {
        lines.insert(0, pick(rng, &["Marks", "Term marks", "Marks of the autumn term"]).into());
    }
    let line_end = if writer == Writer::Spreadsheet { "\r\n" } else { "\n" };
    let place = 1 + chosen + usize::from(has_index);
    Export { text: lines.join(line_end) + line_end, values, name: names.swap_remove(chosen), place }
}

pub fn assert_right_or_refused(seed: u64) {
    let rng = &mut Rng::with_seed(seed);
    let writer = pick(rng, &WRITERS);
    let oddity = pick(rng, &ODDITIES);
    let Export { text, values, name, place } = export(rng, writer, oddity);
    for column in [Column::Name(name), Column::Number(place)] {
        let what = format!("seed {seed}, {writer:?}, {oddity:?}, {column:?}:\n{text}");
        let is_by_name = matches!(column, Column::Name(_));
        let is_harmless = matches!(oddity, Oddity::None | Oddity::Comment | Oddity::TitleAbove);
        match Options::default().column(column).list(text.as_bytes()) {
            Ok(read) => assert_eq!(Some(read), values, "{what}"),
            Err(error) => assert!(!is_harmless || !is_by_name, "{error}\n{what}"),
        }
    }
}

#[test]
fn an_export_with_an_oddity_gives_the_right_column_or_an_error() {
    let failed = (0..20_000)
        .filter(|&seed| std::panic::catch_unwind(|| assert_right_or_refused(seed)).is_err());
    assert_eq!(Vec::from_iter(failed.take(8)), [0u64; 0]);
}

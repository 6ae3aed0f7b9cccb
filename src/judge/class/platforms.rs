//! How each platform names the files of its download.

use std::sync::LazyLock;

use regex_lite::Regex;

/// The platforms' own files, and those that a desktop adds to a folder. They are no students.
pub const OWN_FILES: [&str; 4] = ["index.html", GRADESCOPE_METADATA, "thumbs.db", "desktop.ini"];
pub const GRADESCOPE_METADATA: &str = "submission_metadata.yml";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Platform {
    Moodle,
    Brightspace,
    Blackboard,
    Gradescope,
    Canvas,
}

/// A pattern for the path of a file. Its groups are what the path says: the student's `name` and `id`,
/// whether it is `late`, its `attempt`, and the student's own name for the `file`. The loosest is last.
const PATTERNS: [(Platform, &str); 5] = [
    (
        Platform::Moodle,
        r"^(?<name>[^/]+)_(?<id>\d+)_assignsubmission_(?:file(?:_?/|_)(?<file>.*)|.*)$",
    ),
    (
        Platform::Brightspace,
        r"^(?<id>\d+)-\d+ - (?<name>[^/]+?) - (?<attempt>[A-Z][a-z]{2,8}\.? \d\d?, \d{4} \d\d?[:_]?\d\d ?[AP]M)(?:/| - )(?<file>.*)$",
    ),
    (
        Platform::Blackboard,
        r"^(?<id>[^/]+)_attempt_(?<attempt>\d{4}(?:-\d\d){5})(?:_(?<file>.+)|\.txt)$",
    ),
    (Platform::Gradescope, r"^(?<name>submission_(?<attempt>\d+))/(?<file>.*)$"),
    (
        Platform::Canvas,
        r"^(?<name>[^/]*?)_(?:(?<late>LATE|late)_)?(?<id>\d+)_(?:(?<attempt>\d+)_(?<file>[^/]+)|(?:text|link)\.html)$",
    ),
];

/// What the path of a file says.
#[derive(Debug, PartialEq, Eq)]
pub struct Named {
    pub platform: Platform,
    pub name: String,
    pub id: String,
    pub is_late: bool,
    /// Later attempts sort later. For Canvas it is the number of the file.
    pub attempt: String,
    /// `None` for a receipt or an online text.
    pub file: Option<String>,
}

pub fn named(path: &str) -> Option<Named> {
    static COMPILED: LazyLock<[(Platform, Regex); 5]> = LazyLock::new(|| {
        PATTERNS.map(|(platform, pattern)| (platform, Regex::new(pattern).expect("it is tested")))
    });
    let (platform, groups) = COMPILED
        .iter()
        .find_map(|(platform, pattern)| Some((*platform, pattern.captures(path)?)))?;
    let group = |name: &str| groups.name(name).map(|found| found.as_str().to_owned());
    let attempt = group("attempt").unwrap_or_default();
    Some(Named {
        platform,
        name: group("name").unwrap_or_default(),
        id: group("id").unwrap_or_default(),
        is_late: group("late").is_some(),
        attempt: if platform == Platform::Brightspace {
            sortable_date(&attempt)
        } else {
            format!("{attempt:0>20}")
        },
        file: group("file"),
    })
}

/// `2025-10-10 1022` for `Oct 10, 2025 1022 AM`.
fn sortable_date(date: &str) -> String {
    const MONTHS: [&str; 12] =
        ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];
    let month = 1 + MONTHS.iter().position(|month| date.starts_with(month)).unwrap_or(0);
    let number = |word: &str| {
        word.replace(|sign: char| !sign.is_ascii_digit(), "").parse::<u32>().unwrap_or(0)
    };
    let numbers: Vec<u32> = date.split(' ').skip(1).map(number).collect();
    let time = numbers[2] % 1200 + if date.ends_with("PM") { 1200 } else { 0 };
    format!("{}-{month:02}-{:02} {time:04}", numbers[1], numbers[0])
}

//! The reporters, on findings that are made by hand.

use super::gradebook::{Row, csv, summary};
use super::style::{Medium, command_line};
use super::{json, secrecy, text};
use crate::judge::case::Case;
use crate::judge::finding::{Evidence, Finding, Graded, Group};
use crate::judge::problems::named;
use crate::judge::run::Run;
use crate::judge::verdict::{Fault, Verdict};

/// A crash that says `said` everywhere that a solution can.
fn crash(said: &str) -> Graded {
    let run = Run {
        answer: said.into(),
        stderr: said.into(),
        printed: said.into(),
        frames: said.into(),
        ..Run::default()
    };
    let evidence = Evidence {
        case: Case::with(0, [&[1, 10, 15]]),
        input: said.into(),
        expected: said.into(),
        working: said.into(),
        run,
        earlier: None,
    };
    let finding = Finding {
        evidence: Some(evidence),
        ..Finding::plain(Fault::new(Verdict::Crashed, said, said), vec![Group::Large])
    };
    let passed_groups = vec![Group::Examples, Group::Small];
    Graded {
        findings: vec![finding],
        passed_groups,
        ..Graded::untested(named("coin-change").unwrap(), None, Verdict::Missing, String::new())
    }
}

#[test]
fn a_report_shows_the_evidence_and_keeps_a_solutions_text_as_text() {
    let report = text::report(&[crash("\x1b[2J")], Medium::File);
    assert!(
        report.contains("change(new int[]{1, 10, 15})")
            && report.contains("7 / 20")
            && !report.contains('\x1b'),
        "{report}"
    );
    let question = &json::report(5, &[crash("\"\n")])["questions"][0];
    assert_eq!((&question["verdict"], &question["marks"]), (&"crashed".into(), &7.0.into()));
    assert_eq!(
        (&question["findings"][0]["input"], &question["findings"][0]["values"]),
        (&"\"\n".into(), &3.into())
    );
}

#[test]
fn a_student_sees_nothing_that_came_from_a_marked_test() {
    let shown = [secrecy::for_student(crash("424242"), Vec::new())];
    for report in
        [text::report(&shown, Medium::File), json::gradescope_questions(&shown, "").to_string()]
    {
        assert!(
            !report.contains("424242")
                && report.contains("it crashes, in the hidden tests of large inputs"),
            "{report}"
        );
    }
}

#[test]
fn every_name_in_a_gradebook_is_text() {
    let names = ["Ann", "=1+1", "007", "O\"Neil, J", "a;=1", "March1", "true"];
    let rows = names.map(|name| Row { name: name.into(), questions: vec![crash("")] });
    let problems = [named("coin-change").unwrap()];
    let cells = ["Ann", "'=1+1", "'007", "\"O\"\"Neil, J\"", "\"a;=1\"", "'March1", "'true"];
    assert_eq!(
        csv(&rows, &problems),
        format!("name,coin-change,total\r\n{},7,7\r\n", cells.join(",7,7\r\n"))
    );
    assert_eq!(
        summary(&rows, &problems),
        "coin-change: 0 of 7 passed\n     7  crashed: it crashes\n"
    );
}

#[test]
fn a_command_is_quoted_for_its_shell() {
    let words =
        ["C:\\my tools\\testcase.exe", "--", "-Da.b=1", "a.Part1", "{x}", "it's"].map(String::from);
    assert_eq!(
        command_line(&words, true),
        "& 'C:\\my tools\\testcase.exe' -- '-Da.b=1' a.Part1 '{x}' 'it''s'"
    );
    assert_eq!(shlex::split(&command_line(&words, false)).unwrap(), words);
}

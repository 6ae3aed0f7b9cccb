//! The reporters, on findings that are made by hand.

use super::style::{Medium, command_line};
use super::{json, secrecy, text};
use crate::judge::case::Case;
use crate::judge::finding::{Evidence, Finding, Graded, Question};
use crate::judge::language::java::Caller;
use crate::judge::problems::named;
use crate::judge::records::Group;
use crate::judge::run::Run;
use crate::judge::verdict::Kind;

/// A crash that says `said` everywhere that a solution can.
fn crash(said: &str) -> Graded {
    let run = Run {
        answer: said.into(),
        stderr: said.into(),
        printed: said.into(),
        frames: said.into(),
        hot_line: said.into(),
        ..Run::default()
    };
    let evidence = Evidence {
        case: Some(Case::with(0, [&[1, 10, 15]])),
        number: None,
        input: said.into(),
        expected: said.into(),
        working: said.into(),
        run,
        earlier: None,
    };
    let fault = Kind::Crash(said.into()).with(said);
    let mut graded =
        Graded::untested(named("coin-change").unwrap(), Some("A2_Q2.java"), fault.clone());
    let notes = vec![said.into()];
    graded.findings = vec![Finding {
        evidence: Some(evidence),
        notes,
        groups: vec![Group::Large],
        ..Finding::plain(fault)
    }];
    graded.marks.hundredths = 700;
    Graded { caller: Some(Caller { package: String::new(), target: "A2_Q2".into() }), ..graded }
}

fn alone(graded: Graded) -> [Question; 1] {
    [Question { copies: vec![graded] }]
}

#[test]
fn a_report_shows_the_evidence_and_keeps_a_solutions_text_as_text() {
    let report = text::report(&alone(crash("\x1b[2J")), Medium::File);
    assert!(
        report.contains("change(new int[]{1, 10, 15})")
            && report.contains("7 / 20")
            && !report.contains('\x1b'),
        "{report}"
    );
    let question = &json::report(5, &alone(crash("\"\n")))["questions"][0];
    assert_eq!((&question["verdict"], &question["marks"]), (&"crashed".into(), &7.0.into()));
    assert_eq!(
        (&question["findings"][0]["input"], &question["findings"][0]["values"]),
        (&"\"\n".into(), &3.into())
    );
}

#[test]
fn a_student_sees_nothing_that_came_from_a_marked_test() {
    let shown = alone(secrecy::for_student(crash("424242"), Vec::new()));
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
fn a_command_is_quoted_for_its_shell() {
    let words =
        ["C:\\my tools\\testcase.exe", "--", "-Da.b=1", "a.Part1", "{x}", "it's"].map(String::from);
    assert_eq!(
        command_line(&words, true),
        "& 'C:\\my tools\\testcase.exe' -- '-Da.b=1' a.Part1 '{x}' 'it''s'"
    );
    assert_eq!(shlex::split(&command_line(&words, false)).unwrap(), words);
}

//! What the programs make of input as people write it, and what they say of bad input.

mod common;

use common::run;

#[test]
fn ordinary_spellings_give_the_clean_answer() {
    let utf16 = |mark: fn(u16) -> [u8; 2]| {
        "\u{feff}3\r\n-1\r\n2\r\n".encode_utf16().flat_map(mark).collect::<Vec<u8>>()
    };
    let texts = [
        "3\n-1\n2",
        "3\r-1\r2\r",
        "\u{feff}3\r\n-1\r\n2\r\n",
        "\n\n 3\t-1 \n\n2\n\n",
        "3,-1,2\n",
        "3;-1;2;;\n;;\n",
        "3, -1,\n2,\n",
        "+3 \u{2212}1 002",
        "3.0 -1.00 \"2\" \"\"",
        "3\u{a0}\n-1\u{a0}2\n",
        "# 1,234 [\n3 # one\n-1#two\n2\n",
        "My list - raw\nvalue (units)\n3\n-1\n2\n",
        "{3,-1,2}",
        "[\n 3,\n -1,2\n]\n",
        "Input: s = [3, -1, 2]",
        "int[] list = new int[]{3, -1, 2};",
        "{\"values\": [3, -1, 2]}",
        "3\n-1\n2\n--\n",
    ];
    for text in
        texts.map(Vec::from).into_iter().chain([utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)])
    {
        assert_eq!(run("part0", &text).answer(), "3\n-1\n2\n", "{}", text.escape_ascii());
    }
}

#[test]
fn bad_input_names_its_line_and_cause() {
    let long = format!("1\n{}", "0".repeat(4097));
    let cases = [
        ("part0", "1\n2147483648\n", "line 2: found \"2147483648\", expected a 32-bit"),
        ("part0", "1\r\n\r\n-2147483649", "line 3: found \"-2147483649\""),
        ("part0", "7.5", "line 1: found \"7.5\", expected an integer"),
        ("part0", "1\r1e3", "line 2: found \"1e3\""),
        ("part0", "1-2", "found \"1-2\""),
        ("part0", "-\n1", "line 1: found \"-\""),
        ("part0", "1\nabc\n2", "line 2: found \"abc\""),
        ("part0", "1\n\x1b[2J", "found \"\\u{1b}\""),
        ("part0", "NA\n1", "line 1: found \"NA\", expected an integer, not a missing value"),
        ("part0", "1\n#N/A\n", "line 2: found \"#N/A\""),
        ("part0", "col1\n1", "line 1: found \"col1\""),
        ("part0", "just\nwords\n", "nothing but titles"),
        ("part0", "1,234\n5\n", "line 1: found \"1,234\", expected no comma between digits"),
        ("part1 1", "1,234\n5\n", "thousands mark"),
        ("part0", "5\n\"1,234\"\n", "thousands mark"),
        ("part0", "5\n1.000\n", "thousands mark"),
        ("part0", "5\n1\u{202f}234\n", "thousands mark"),
        ("part0", "1\x002\x00", "UTF-16 with a byte-order mark"),
        ("part0", &long, "at most 4 KiB"),
        ("part0", "[[[[[1]]]]]", "at most 4 deep"),
        ("part0", "[1, 2\n", "\"]\" to close the bracket on line 1"),
        ("part0", "[1}", "found \"}\""),
        ("part0", "1\n-- 2\n", "line 2: found \"2\""),
        (
            "part1",
            "1\n--\n2\n",
            "line 3: found \"2\", expected no more lists: this program takes 1 list",
        ),
        ("part3 9223372036854775807", "1 2", "limit of 2147483647"),
        ("part5", "1 2 3", "ends after 1 list, expected 2 lists"),
        ("part6", "{10,20,30} {15,21}", "20 is in the way"),
        ("part8 4", "1 2 3", "K is 4, expected at most the number of values, which is 3"),
        ("sneaky-queens", "abc\na1\n", "line 1: found \"abc\", expected a square"),
        ("sneaky-queens", "4\na1\ne2\n", "line 3: found \"e2\", expected a square on the board"),
        ("sneaky-queens --size 4", "a5", "found \"a5\""),
        ("sneaky-queens --size 4", "5 a1", "--size"),
        ("sneaky-queens", "a0", "found \"a0\""),
        ("sneaky-queens", "a1 7", "found \"7\", expected a square"),
        ("sneaky-queens", "a1000000000000000001", "10^18"),
        ("peg-game", "3\n1 6\n1 7\n", "line 3: found \"1 7\", expected 3 values in row 3"),
        ("peg-game", "3\n1 6\n", "a board of 5 rows, not 2"),
        ("peg-game", "1000001\n", "a peg from 1 to 1000000"),
        ("coin-change", "2 5 10", "a coin of 1"),
        ("coin-change", "5 10 25", "a coin of 1"),
        ("coin-change", "{25,10,5}", "a coin of 1"),
        ("coin-change", "3\n2 5 10\n", "a coin of 1"),
        ("coin-change", "1 8 5", "in order"),
        ("coin-change", "1 5 5", "distinct"),
        ("coin-change", "1", "2 to 1000 coins"),
        ("coin-change", "4\n1 5 8\n", "4 coins after the length 4"),
        ("coin-change --method dp", "1 100000001", "at most 100000000"),
        ("homework-plan", "3 4\n2\n1 1\n", "line 2: found \"2\", expected a deadline"),
        ("homework-plan", "Deadlines this week\n3 4\n", "names the weights too"),
        ("homework-plan", "3 4 5\n", "two values on a line"),
        ("homework-plan", "3 -4\n", "0 or more"),
        ("homework-plan", "[1, 2] [1]", "2 weights and 1 deadlines"),
        ("homework-plan", "[1, 2]", "ends after 1 list"),
        ("bus-swaps --counted", "3 1 2", "ends after 2 values, expected the 3"),
    ];
    for (line, input, message) in cases {
        let ran = run(line, input);
        ran.fails(1, message);
        assert!(
            ran.stderr.starts_with(&format!("{}: stdin: ", line.split(' ').next().unwrap())),
            "{ran:?}"
        );
        assert_eq!(ran.stderr.lines().count(), 1);
    }
}

#[test]
fn each_program_takes_its_own_forms() {
    let board = "3,-1,-1,-1,-1\n1,6,-1,-1,-1\n1,7,8,-1,-1\n5,0,3,4,-1\n9,3,2,1,9\n";
    let cases = [
        ("part1 0", "not read", "0"),
        ("part1 1", "7 bad", "7"),
        ("part5", "{1,2} {}", "1 2"),
        ("part5", "--\n1\n", ""),
        ("part6", "[[1, 9], [5]]", "1 5 9"),
        ("part7 -2147483648", "-2147483648 0 2", "2"),
        ("sneaky-queens", "A1 b2 bad", "false"),
        ("sneaky-queens", "The queens\n[\"a1\", \"b3\"]", "true"),
        ("sneaky-queens", "", "true"),
        ("peg-game", board, "21"),
        ("coin-change", "4 3 1", "6"),
        ("coin-change", "3 4 3 1 2 1 5", "6 -1"),
        ("coin-change", "2 1", "-1"),
        ("coin-change --method dp", "{1,5,8} {8,5,1}", "10 10"),
        ("homework-plan", "3,4\n2,2\n1,1\n4,5", "2 1 -1 0 3"),
        ("homework-plan", "Deadline (hours);Weight\n2;9\n", "-1 0"),
        ("homework-plan", "Homework by deadline\n1 2\n", "-1 0"),
        ("homework-plan", "Homework weights\n1 2\n", "-1 0"),
        ("homework-plan", "due date,points\n2,9\n", "-1 0"),
        ("homework-plan", "deadlines=[2] weights=[9]", "-1 0"),
        ("homework-plan --total", "2147483647 2147483647\n2147483647 9\n", "4294967294"),
        ("bus-swaps", "", "0"),
        ("bus-swaps", "2 1\n--\n1 2\n--\n", "1 0"),
        ("bus-swaps --counted", "3 3 1 2\n0\n2 2 1\n0\n", "2 0 1"),
        ("bus-swaps --counted", "0", "0"),
    ];
    for (line, input, answer) in cases {
        assert_eq!(
            run(line, input).answer().lines().collect::<Vec<_>>().join(" "),
            answer,
            "{line} < {input:?}"
        );
    }
}

#[test]
fn a_first_value_that_may_be_a_length_is_remarked_on() {
    let ran = run("bus-swaps", "3 1 4 2");
    assert!(ran.stderr.contains("--counted"));
    assert_eq!(ran.answer(), "3\n");
}

#[test]
fn the_dialogue_fails_cleanly_at_the_end_of_input() {
    run("eight-queens", "3\n").fails(1, "the input ends");
}

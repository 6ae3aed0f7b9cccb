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
        "3. -1e0 2.000000000000000000e+00",
        "Q1 score\ncol1\nTime [ms]\nExported 2024-01-05\n3\n-1\n2\n",
        "My numbers\n3 -1 2\n",
        "value,\n3,\n-1,\n2,\n",
        "Integer[] a = {3,-1,2};",
        "int a[] = {3, -1, 2};",
        "List<Integer> a = new ArrayList<>(Arrays.asList(3, -1, 2));",
        "x <- c(3, -1, 2)",
        "(3, -1, 2)",
        "np.array([ 3., -1.,  2.])",
        ",score\n0,3\n1,-1\n2,2\n",
        "\"\";\"x\"\n\"1\";3\n\"2\";-1\n\"3\";2\n",
        ",x\nTotal 1,3\nSumo,-1\nMeans,2\n",
        "3\r\n-1\r\n2\r\n\x1a",
        "\t0\n0\t3\n1\t-1\n2\t2\n",
    ];
    for text in
        texts.map(Vec::from).into_iter().chain([utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)])
    {
        assert_eq!(run("part0", &text).answer(), "3\n-1\n2\n", "{}", text.escape_ascii());
    }
}

#[test]
fn a_separator_in_quotes_does_not_hide_that_spaces_separate() {
    let from_r = "\"name\" \"score\"\n\"1\" \"Lee, A\" 70\n\"2\" \"Kim, B\" 80\n";
    assert_eq!(run("part0 --column score", from_r).answer(), "70\n80\n");
    assert_eq!(run("part0 --column 3", from_r).answer(), "70\n80\n");
    let with_inches = "size home score\n5\" \"Apt # 5\" 70\nx y 80\n";
    assert_eq!(run("part0 --column 3", with_inches).answer(), "70\n80\n");
    assert_eq!(run("part0 --column 2", "id score a b\n7 70 \"x\t\" 5\"\n").answer(), "70\n");
}

#[test]
fn a_number_sign_in_a_cell_is_text() {
    let tables = [
        "\"Apt # no\",score\n\"Apt # 5\",70\nb,80\n",
        "score,Total # of goals,year\n70,3,1999\n80,4,2000\n",
        "id,# of goals,score\n1,3,70\n2,4,80 # late\n",
        "score;Total # of goals;year\n70;Apt # 5;1999\n80;Apt # 6;2000\n",
        "address,score # exported, at noon\nApt # 5,70\nApt # 6,80\n",
    ];
    for table in tables {
        assert_eq!(run("part0 --column score", table).answer(), "70\n80\n", "{table}");
    }
    let spaced = "id home note score\n1 a b 70\n2 c d 80\n3 Apt # 5 n#1 90\n";
    run("part0 --column score", spaced).fails(1, "a row of 4 cells");
}

#[test]
fn bad_input_names_its_line_and_cause() {
    let long = format!("1\n{}", "0".repeat(4097));
    let cases = [
        ("part0", "1\n2147483648\n", "line 2: found \"2147483648\", expected a 32-bit"),
        ("part0", "1\r\n\r\n-2147483649", "line 3: found \"-2147483649\""),
        ("part0 --column n", "id,n\r\na,1\r\nb,2\r\nTotal,3\r\n\r\n", "line 4: found \"Total,3\""),
        ("part0 --column n", "a;id;n\n1;a;1\n2;b;2\n;\"Sum:\";3", "not a summary"),
        ("part0 --column n", "id n\na 1\nb -2\nMEAN -1\n", "not a summary"),
        ("part0", "7.5", "line 1: found \"7.5\", expected an integer"),
        ("part0", "1\r1e-3", "line 2: found \"1e-3\""),
        ("part0", "1-2", "found \"1-2\""),
        ("part0", "-\n1", "line 1: found \"-\""),
        ("part0", "1\nabc\n2", "line 2: found \"abc\""),
        ("part0", "1\n\x1b[2J", "found \"\\u{1b}\""),
        ("part0", "NA\n1", "line 1: found \"NA\", expected an integer, not a missing value"),
        ("part0", "1\n#N/A\n", "line 2: found \"#N/A\""),
        ("part0", "x9\n1", "line 1: found \"x9\""),
        ("part0", "5;#ERROR!;7\n", "not a failed cell"),
        ("part0", "5\n#WERT!\n7\n", "line 2: found \"#WERT!\""),
        ("part0", "n=3\n1 2 3\n", "line 1: found \"n=3\""),
        ("part0", "7.5 kg\n8\n", "line 1: found \"7.5\""),
        ("part0", "[NaN, x, [4,3]]", "missing value"),
        ("part0", "[x, [4,3]]", "found \"x\""),
        ("part0", "[0, 1, ..., 9]", "found \"...\""),
        ("part0", "range(1, 9)", "not a function's arguments"),
        ("part0", "new int[3]", "not its size"),
        ("part0", "{\"x\":3,\"list\":[5]}", "outside the lists"),
        ("bus-swaps", "[1] 3 1 2", "every value in brackets or none"),
        ("bus-swaps", "3 1 [2]", "every value in brackets or none"),
        ("sneaky-queens", "{\"size\":4,\"queens\":[\"a1\"]}", "outside the lists"),
        (
            "part0 --column b",
            "a,b\n1,2\n3,\n",
            "line 3: found \"3,\", expected an integer in column 2",
        ),
        (
            "part0 --column b",
            "a,b\n1,2\n3,4,5\n",
            "line 3: found \"3,4,5\", expected a row of 2 cells",
        ),
        ("part0 --column a", "a,b\n1,2\n3,\"x\n4,y\n", "line 3: found \"3,\\\"x"),
        ("part0 --column c", "a,b\n1,2\n", "found the columns 1 \"a\", 2 \"b\""),
        ("part0 --column a", "a,a\n1,2\n", "give the place"),
        ("part0 --column 2", "name,n\nDoe,\nRoe,5\n", "line 2:"),
        ("part0 --column Price", "Price\n1,250\n2,500\n", "thousands mark"),
        ("part0 --column 2", "Ann,\nBob,65\nCy,60\n", "--header"),
        ("part0 --column 2", "Ann,7O\nBob,65\nCy,60\n", "--header"),
        ("part0 --column 3", "city,2019,2020,2021\nOslo,70,80,90\n", "--header"),
        ("part0 --column n", "a,n,b\nA,70,\nB,65,\nC,1,250,\n", "line 4"),
        ("part0 --column n", "a,n\n\"5 inch,1\nb,2\n\"7 inch,3\n", "closing quote"),
        ("part0 --column n", "a,n\n  Points Possible,9\nb,1\n", "line 2"),
        ("part0 --column n", "n,a\n1,b\n1,Total\n2,c\n", "line 3"),
        ("part0 --column price", "a price\nA 1,250\nB 2,500\n", "thousands mark"),
        (
            "part0",
            "score\n70\n\"\"\n65\n",
            "line 3: found \"\\\"\\\"\", expected a value, not an empty",
        ),
        ("part1 1", "[1,234, 12,500]", "thousands mark"),
        ("part8 1", "#\tmark\n1\t70\n2\t65\n", "--column"),
        ("part8 1", "3\n9\n7\n8\n", "--counted"),
        ("part5", "1\n--\n2\n9\n7\n", "line 3: the list starts with 2"),
        ("part8 1 --counted", "1 5 6", "more values than the lengths say"),
        ("bus-swaps", "3\n0\n1\n2\n", "--counted"),
        ("homework-plan", "id,weight\n1,5\n2,7\n", "--column WEIGHT,DEADLINE"),
        ("homework-plan", "ids=[1, 2] weights=[5, 7]", "one of deadlines"),
        ("part5", "s={1} s={2}", "one set labelled s and one labelled other"),
        ("part0", "\x1f\u{8b}", "UTF-8"),
        ("part0", "PK\x03\x04", "zcat"),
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
        ("coin-change", "4\n1 5 8\n", "expected the 4 that its length says"),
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
        ("homework-plan", "time,profit\n2,9\n", "-1 0"),
        ("homework-plan", "slot profit\n2 9\n", "-1 0"),
        ("homework-plan", "Homework weights\n1 2\n1 1\n", "1 0"),
        ("homework-plan", "name,value,due,weight\nLab,1,2,9\n", "-1 0"),
        ("homework-plan --column 3,b", "a,b,c\nx,2,9\n", "-1 0"),
        ("homework-plan", "[(3, 1), (2, 2), (9, 2)]", "0 2"),
        ("homework-plan", "[[9, 2]]", "-1 0"),
        ("homework-plan", "{\"time\": [2, 1], \"profit\": [3, 4]}", "1 0"),
        ("part5", "other={1,2} s={4,6,8}", "5 8 9"),
        ("part6", "int[] other = {5}; int[] s = {1, 9};", "1 5 9"),
        ("part7 2", "2\n4 7\n", "1"),
        ("part7 2 --counted=no", "2\n4\n7\n", "2"),
        ("part7 2 --counted", "2\n4\n7\n", "1"),
        ("part8 1", "3\n1\n4\n2\n", "1"),
        ("part5", "3\n4 6 8\n--\n2\n10 20\n", "14 18 26"),
        ("part5 --counted", "2 4 6 1 10", "14 16"),
        ("part6 --counted", "2\n4\n6\n--\n0\n", "4 6"),
        ("part0 --column 2 --header", "Marks\nname,1,2,3\nAnn,70,80,90\n", "70"),
        ("part0 --column 2 --header=no", "Ann,1,2,3\nBob,65,60,50\n", "1 65"),
        ("part0 --header", "0\n70\n65\n", "70 65"),
        ("part0 --column mark", "#,name,mark\n1,Ann,70\n#12,Bob,65\n", "70 65"),
        ("part0 --column score", "Marks 2024\nFinal score\nname,score\nAnn,70\nBob,65\n", "70 65"),
        ("part0 --column 2", "name, score\n \"Lee, A\", 70\n \"Kim, B\" , 65\n", "70 65"),
        ("part0", "[1,234,5, 6] ", "1 234 5 6"),
        ("homework-plan --total", "# deadline,weight\n1,5\n1,7\n2,3\n", "10"),
        ("homework-plan --total", "Week 3\nweight deadline\n5 1\n7 1\n", "7"),
        ("homework-plan --total", "# by deadline, heaviest weight comes first\n5,1\n7,1\n", "7"),
        ("part8 1", "Values\n3\n50 30 40\n", "30"),
        ("part0 --column 2", "\"Doe, J\",70\nRoe,55 # late, twice\n", "70 55"),
        ("part0 --column 2024", "name,2023,2024\nDoe,1,70\n", "70"),
        ("part0 --column SCORE", "Term marks;;\n;;\nid;score;\n1;70;\n;;\n2;55;\n", "70 55"),
        ("coin-change --column coin", "name,coin\npenny,1\nnickel,5\nodd,8\n", "10"),
        ("bus-swaps", "3 30 10 20", "2"),
        ("bus-swaps", "3\n1\n4\n2\n", "3"),
        ("bus-swaps", "2\n9 1\n--\n2\n1 9\n", "1 0"),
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

/// A refused input, what its message advises, and the same after doing so.
struct Advice {
    refused: [&'static str; 2],
    advice: &'static str,
    followed: [&'static str; 2],
    answer: &'static str,
}

#[test]
fn following_an_errors_advice_gives_the_right_answer() {
    let advised = |refused, advice, followed, answer| Advice { refused, advice, followed, answer };
    let table = "id;score\n1;70\n2;55\n";
    let headerless = "0,70\n1,55\n";
    let counted = "3\n30\n10\n20\n";
    let cases = [
        advised(["part0", table], "--column NAME", ["part0 --column score", table], "70 55"),
        advised(
            ["part0", "My list\n1 2\n3 4\n"],
            "put # before it",
            ["part0", "#My list\n1 2\n3 4\n"],
            "1 2 3 4",
        ),
        advised(["part0", headerless], "--column N", ["part0 --column 2", headerless], "70 55"),
        advised(
            ["part0", "1,2\n3,4\n"],
            "brackets around the list",
            ["part0", "[1,2\n3,4\n]"],
            "1 2 3 4",
        ),
        advised(["part0", "1,234\n5\n"], "without it", ["part0", "1234\n5\n"], "1234 5"),
        advised(
            ["part0", "[1,000, 2]"],
            "without a thousands mark",
            ["part0", "[1000, 2]"],
            "1000 2",
        ),
        advised(["part0", "1,050"], "leave out the leading zero", ["part0", "1,50"], "1 50"),
        advised(["part0", "7.000"], "without it", ["part0", "7000"], "7000"),
        advised(
            ["part0", "Marks 2024\n7\n"],
            "put # before it",
            ["part0", "#Marks 2024\n7\n"],
            "7",
        ),
        advised(
            ["part0", "Doe,70\nRoe,55\n"],
            "--column N",
            ["part0 --column 2", "Doe,70\nRoe,55\n"],
            "70 55",
        ),
        advised(["part0", "1\nNA\n2\n"], "delete it", ["part0", "1\n\n2\n"], "1 2"),
        advised(
            ["part0", "int a[2] = {4, 5};"],
            "leave out the size",
            ["part0", "int a[] = {4, 5};"],
            "4 5",
        ),
        advised(
            ["part0", "[np.int64(4), np.int64(5)]"],
            "square brackets",
            ["part0", "[4, 5]"],
            "4 5",
        ),
        advised(
            ["part0 --column b", "a,b\nx,1\nx, y,2\n"],
            "put quotes",
            ["part0 --column b", "a,b\nx,1\n\"x, y\",2\n"],
            "1 2",
        ),
        advised(
            ["part0 --column b", "a,b\n1,1\n2,1\n# of x,2\n"],
            "quotes around",
            ["part0 --column b", "a,b\n1,1\n2,1\n\"# of x\",2\n"],
            "1 1 2",
        ),
        advised(["bus-swaps", counted], "--counted if", ["bus-swaps --counted", counted], "2"),
        advised(
            ["bus-swaps", "2\n1\n1\n"],
            "--counted=no",
            ["bus-swaps --counted=no", "2\n1\n1\n"],
            "2",
        ),
        advised(
            ["bus-swaps", "2\n9 1\n2\n1 9\n"],
            "--counted if",
            ["bus-swaps --counted", "2\n9 1\n2\n1 9\n"],
            "1 0",
        ),
        advised(
            ["part8 1", "2\n9 8\n7\n"],
            "--counted=no",
            ["part8 1 --counted=no", "2\n9 8\n7\n"],
            "2",
        ),
        advised(
            ["homework-plan", "[[3,4],[2,1]]"],
            "a line for each homework",
            ["homework-plan", "3,4\n2,1\n"],
            "1 -1 -1 0",
        ),
        advised(
            ["homework-plan", "a,b,c\n1,9,2\n2,1,1\n"],
            "--column WEIGHT,DEADLINE",
            ["homework-plan --column b,c", "a,b,c\n1,9,2\n2,1,1\n"],
            "1 0",
        ),
        advised(
            ["part5", "s,other\n4,1\n6,2\n"],
            "a line of \"--\"",
            ["part5", "4 6\n--\n1 2\n"],
            "5 8",
        ),
    ];
    for Advice { refused, advice, followed, answer } in cases {
        run(refused[0], refused[1]).fails(1, advice);
        assert_eq!(
            run(followed[0], followed[1]).answer().lines().collect::<Vec<_>>().join(" "),
            answer,
            "{followed:?}"
        );
    }
    run("part0", [0x1f, 0x8b, 8, 0]).fails(1, "zcat");
}

/// `exports/write.py` saves these, with the real libraries, each with what is expected of it.
#[test]
fn what_pandas_numpy_and_python_write_gives_the_clean_answer_or_names_the_cause() {
    let exports: serde_json::Value =
        serde_json::from_str(include_str!("exports/exports.json")).unwrap();
    let clean = "70\n-55\n1250\n100000\n";
    for export in exports.as_array().unwrap() {
        let [name, text, options, cause] =
            ["name", "text", "options", "cause"].map(|key| export[key].as_str().unwrap());
        let bytes: Vec<u8> = text.chars().map(|byte| byte as u8).collect();
        println!("{name}");
        if !cause.is_empty() {
            run("part0", &bytes).fails(1, cause);
        }
        if cause.is_empty() || !options.is_empty() {
            assert_eq!(run(format!("part0 {options}").trim(), &bytes).answer(), clean);
        }
    }
}

#[test]
fn the_dialogue_fails_cleanly_at_the_end_of_input() {
    run("eight-queens", "3\n").fails(1, "the input ends");
}

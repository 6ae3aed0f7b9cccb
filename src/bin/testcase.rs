//! `testcase`; see `judge/`.

algofilters::main!(algofilters::judge::main());

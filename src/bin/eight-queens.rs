//! `eight-queens`; see `programs/eight_queens.rs`.

algofilters::main!(algofilters::programs::eight_queens::main());

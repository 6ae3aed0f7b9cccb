//! `sneaky-queens`; see `programs/sneaky_queens.rs`.

algofilters::main!(algofilters::programs::SNEAKY_QUEENS.main());

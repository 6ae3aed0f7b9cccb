//! `part1`; see `programs/chains.rs`.

algofilters::main!(algofilters::programs::PART1.main());

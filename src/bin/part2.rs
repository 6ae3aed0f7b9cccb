//! `part2`; see `programs/chains.rs`.

algofilters::main!(algofilters::programs::PART2.main());

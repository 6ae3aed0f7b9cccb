//! `part0`; see `programs/chains.rs`.

algofilters::main!(algofilters::programs::PART0.main());

//! `part4`; see `programs/chains.rs`.

algofilters::main!(algofilters::programs::PART4.main());

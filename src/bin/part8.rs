//! `part8`; see `programs/sets.rs`.

algofilters::main!(algofilters::programs::PART8.main());

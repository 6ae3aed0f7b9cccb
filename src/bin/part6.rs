//! `part6`; see `programs/sets.rs`.

algofilters::main!(algofilters::programs::PART6.main());

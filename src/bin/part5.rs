//! `part5`; see `programs/sets.rs`.

algofilters::main!(algofilters::programs::PART5.main());

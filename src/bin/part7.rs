//! `part7`; see `programs/sets.rs`.

algofilters::main!(algofilters::programs::PART7.main());

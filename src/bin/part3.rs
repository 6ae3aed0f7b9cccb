//! `part3`; see `programs/chains.rs`.

algofilters::main!(algofilters::programs::PART3.main());

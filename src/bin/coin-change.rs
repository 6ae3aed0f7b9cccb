//! `coin-change`; see `programs/coin_change.rs`.

algofilters::main!(algofilters::programs::COIN_CHANGE.main());

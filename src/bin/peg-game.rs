//! `peg-game`; see `programs/peg_game.rs`.

algofilters::main!(algofilters::programs::PEG_GAME.main());

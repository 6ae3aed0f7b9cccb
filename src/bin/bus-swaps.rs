//! `bus-swaps`; see `programs/bus_swaps.rs`.

algofilters::main!(algofilters::programs::BUS_SWAPS.main());

//! `homework-plan`; see `programs/homework_plan.rs`.

algofilters::main!(algofilters::programs::HOMEWORK_PLAN.main());

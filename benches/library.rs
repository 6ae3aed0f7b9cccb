//! Times the collections beside the standard ones, and the problems as library calls.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::hint::black_box;
use std::time::Instant;

use algofilters::collections::{BinaryHeap, BinarySearchTree};
use algofilters::problems::{bus, chain};

/// The median microseconds of `work`, and its result. Setting up and dropping are not timed.
fn time<S, R>(size: usize, set_up: impl Fn() -> S, work: impl Fn(&mut S) -> R) -> (f64, R) {
    let once = |_| {
        let mut state = black_box(set_up());
        let start = Instant::now();
        let result = black_box(work(&mut state));
        (start.elapsed().as_secs_f64() * 1e6, result)
    };
    let mut runs: Vec<_> = (0..if size > 10_000 { 9 } else { 301 }).map(once).collect();
    runs.sort_by(|a, b| a.0.total_cmp(&b.0));
    runs.swap_remove(runs.len() / 2)
}

fn row<R: PartialEq>(name: &str, size: usize, ours: (f64, R), standard: (f64, R)) {
    assert!(ours.1 == standard.1, "{name} differs");
    println!(
        "| {name} | {size} | {:.1} | {:.1} | {:.1} |",
        ours.0,
        standard.0,
        standard.0 / ours.0
    );
}

/// Fresh values for every run, or the branch predictor would learn a small set by heart.
fn values(size: usize, run: &std::cell::Cell<u64>) -> Vec<i64> {
    let mut rng = fastrand::Rng::with_seed(run.replace(run.get() + 1) % 64);
    (0..size).map(|_| rng.i64(..)).collect()
}

fn sets(size: usize) {
    // Each side sees the same values in the same order, and every run gives the same result.
    macro_rules! compare {
        ($name:literal, |$set:ident, $items:ident| $ours:expr, $standard:expr) => {{
            let [our_run, standard_run] = [(); 2].map(|()| std::cell::Cell::new(0));
            let filled = |items: Vec<i64>| {
                (
                    items
                        .iter()
                        .fold(BinarySearchTree::new(), |mut set, &item| (set.add(item), set).1),
                    items,
                )
            };
            let ours = time(size, || filled(values(size, &our_run)), |($set, $items)| $ours);
            let filled = |items: Vec<i64>| {
                (
                    items.iter().fold(BTreeSet::new(), |mut set, &item| (set.insert(item), set).1),
                    items,
                )
            };
            row(
                $name,
                size,
                ours,
                time(size, || filled(values(size, &standard_run)), |($set, $items)| $standard),
            );
        }};
    }
    compare!(
        "`add` as many again",
        |set, items| items.iter().filter(|&&item| set.add(!item)).count(),
        items.iter().filter(|&&item| set.insert(!item)).count()
    );
    compare!(
        "`remove` all",
        |set, items| items.iter().filter(|item| set.remove(item)).count(),
        items.iter().filter(|item| set.remove(item)).count()
    );
    compare!(
        "`find` each",
        |set, items| items.iter().filter(|&&item| set.find(&(item - 1)) == Some(&item)).count(),
        items.iter().filter(|&&item| set.range(item - 1..).next() == Some(&item)).count()
    );
    compare!("iterate", |set, _items| set.iter().is_sorted(), set.iter().is_sorted());

    let half = size as i64 / 2;
    let outer = (0..half).chain(3 * half..4 * half);
    let block = half..3 * half;
    let ours = time(
        size,
        || [outer.clone().collect(), block.clone().collect()],
        |[set, block]: &mut [BinarySearchTree<i64>; 2]| {
            set.insert_single_block(block).map(|()| set.len()).ok()
        },
    );
    let standard = time(
        size,
        || [outer.clone().collect(), block.clone().collect()],
        |[set, block]: &mut [BTreeSet<i64>; 2]| {
            set.append(block);
            Some(set.len())
        },
    );
    row("`insert_single_block`, against `append`", size, ours, standard);
}

fn heaps(size: usize) {
    let items = values(size, &0.into());
    let heap = BinaryHeap::from(items.clone());
    let standard = items.into_iter().map(Reverse).collect::<std::collections::BinaryHeap<_>>();
    let clone_and_pop = |(): &mut ()| {
        let mut copy = standard.clone();
        std::iter::from_fn(|| copy.pop()).nth(999).map(|least| least.0)
    };
    row(
        "`smallest(1000)`, against clone and pop",
        size,
        time(size, || (), |()| heap.smallest(1000).copied()),
        time(size, || (), clone_and_pop),
    );
}

fn problems(size: usize) {
    let mut order: Vec<i32> = (0..size as i32).collect();
    fastrand::Rng::with_seed(1).shuffle(&mut order);
    let mut cycle = vec![0; size];
    (0..size).for_each(|at| cycle[order[at] as usize] = order[(at + 1) % size]);
    let x = size as u64;
    let milliseconds = |work: &dyn Fn() -> u64| time(size, || (), |()| work()).0 / 1000.0;
    println!("\nOn one cycle of {size} borrowed values, with X = {x} and the system's allocator:");
    println!("part1 {:.0} ms", milliseconds(&|| chain::part1(&cycle, x).into()));
    println!("part2 {:.0} ms", milliseconds(&|| chain::part2(&cycle, x).into()));
    println!("part4 {:.0} ms", milliseconds(&|| chain::part4(&cycle, x).into()));
    println!("swaps {:.0} ms", milliseconds(&|| bus::swaps(&cycle)));
}

fn main() {
    println!("| Operation | Elements | Ours, µs | std, µs | std / ours |\n|---|--:|--:|--:|--:|");
    for size in [1000, 1_000_000] {
        sets(size);
        heaps(size);
    }
    problems(10_000_000);
}

//! Times the library's calls beside what the standard library offers.

use std::cell::Cell;
use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::hint::black_box;
use std::io::Read;
use std::time::Instant;

use algofilters::collections::{BinaryHeap, BinarySearchTree};
use algofilters::problems::{bus, chain};
use algofilters::read;

type StandardHeap = std::collections::BinaryHeap<Reverse<i64>>;

struct Timed<R> {
    microseconds: f64,
    /// What the last run gave.
    result: R,
}

/// The median time of `work`. Setting up and dropping are not timed.
fn time<S, R>(size: usize, set_up: impl Fn(Vec<i64>) -> S, work: impl Fn(&mut S) -> R) -> Timed<R> {
    let result = Cell::new(None);
    let once = |run| {
        // Fresh values for every run, or the branch predictor would learn a small set by heart.
        let mut rng = fastrand::Rng::with_seed(run);
        let mut state = black_box(set_up((0..size).map(|_| rng.i64(..)).collect()));
        let start = Instant::now();
        let made = black_box(work(&mut state));
        let elapsed = start.elapsed();
        result.set(Some(made));
        elapsed.as_secs_f64() * 1e6
    };
    let mut runs: Vec<f64> = (0..if size > 10_000 { 5 } else { 301 }).map(once).collect();
    runs.sort_by(f64::total_cmp);
    Timed { microseconds: runs[runs.len() / 2], result: result.take().unwrap() }
}

fn row<R: PartialEq>(name: &str, size: usize, ours: Timed<R>, standard: Timed<R>) {
    assert!(ours.result == standard.result, "{name} differs");
    println!(
        "| {name} | {size} | {:.1} | {:.1} | {:.1} |",
        ours.microseconds,
        standard.microseconds,
        standard.microseconds / ours.microseconds
    );
}

fn sets(size: usize) {
    // The two trees share their methods' names, so one text serves both.
    macro_rules! compare {
        ($name:literal, |$set:ident, $items:ident| $work:expr) => {
            row(
                $name,
                size,
                compare!(BinarySearchTree, $set, $items, $work),
                compare!(BTreeSet, $set, $items, $work),
            )
        };
        ($tree:ident, $set:ident, $items:ident, $work:expr) => {{
            let filled = |items: Vec<i64>| {
                let mut set = $tree::new();
                items.iter().for_each(|&item| _ = set.insert(item));
                (set, items)
            };
            time(size, filled, |($set, $items)| $work)
        }};
    }
    compare!("`insert`", |set, items| items.iter().filter(|&&item| set.insert(!item)).count());
    compare!("`remove`", |set, items| items.iter().filter(|&item| set.remove(item)).count());
    compare!("`get`", |set, items| items.iter().filter_map(|item| set.get(item)).count());
    compare!("`range`, first of each", |set, items| {
        items.iter().filter_map(|item| set.range(item - 1..).next()).max().copied()
    });
    compare!("`pop_first`", |set, _items| std::iter::from_fn(|| set.pop_first()).is_sorted());
    compare!("`retain` half", |set, _items| {
        set.retain(|item| item % 2 == 0);
        set.len()
    });
    compare!("`iter`", |set, _items| set.iter().is_sorted());
    compare!("`iter().rev()`", |set, _items| set.iter().rev().is_sorted_by(|a, b| a > b));

    let half = size as i64 / 2;
    let outer = (0..half).chain(3 * half..4 * half);
    let block = half..3 * half;
    let ours = time(
        size,
        |_| [outer.clone().collect(), block.clone().collect()],
        |[set, block]: &mut [BinarySearchTree<i64>; 2]| {
            set.insert_single_block(block).map(|()| set.len()).ok()
        },
    );
    let standard = time(
        size,
        |_| [outer.clone().collect(), block.clone().collect()],
        |[set, block]: &mut [BTreeSet<i64>; 2]| {
            set.append(block);
            Some(set.len())
        },
    );
    row("`insert_single_block`, against `append`", size, ours, standard);
}

fn heaps(size: usize) {
    let standard_heap = |items: Vec<i64>| items.into_iter().map(Reverse).collect::<StandardHeap>();
    let push_ours = |items: &mut Vec<i64>| {
        let mut heap = BinaryHeap::new();
        items.iter().for_each(|&item| heap.push(item));
        heap.peek().copied()
    };
    let push_standard = |items: &mut Vec<i64>| {
        let mut heap = StandardHeap::new();
        items.iter().for_each(|&item| heap.push(Reverse(item)));
        heap.peek().map(|least| least.0)
    };
    row("`push`", size, time(size, Vec::from, push_ours), time(size, Vec::from, push_standard));
    row(
        "`pop`",
        size,
        time(size, BinaryHeap::from, |heap| std::iter::from_fn(|| heap.pop()).last()),
        time(size, standard_heap, |heap| std::iter::from_fn(|| heap.pop()).last().map(|x| x.0)),
    );
    row(
        "`into_sorted_vec`",
        size,
        time(size, BinaryHeap::from, |heap| std::mem::take(heap).into_sorted_vec()[0]),
        time(size, standard_heap, |heap| std::mem::take(heap).into_sorted_vec()[size - 1].0),
    );
    let clone_and_pop = |heap: &mut StandardHeap| {
        let mut copy = heap.clone();
        std::iter::from_fn(|| copy.pop()).nth(999).map(|least| least.0)
    };
    row(
        "`smallest(1000)`, against clone and pop",
        size,
        time(size, BinaryHeap::from, |heap| heap.smallest(1000).copied()),
        time(size, standard_heap, clone_and_pop),
    );
}

fn reading(size: usize) {
    let text = |items: Vec<i64>| items.iter().map(|&item| format!("{}\n", item as i32)).collect();
    let parse = |text: &mut String| {
        let mut copy = String::new();
        text.as_bytes().read_to_string(&mut copy).unwrap();
        copy.split_ascii_whitespace().map(|word| word.parse().unwrap()).collect::<Vec<i32>>()
    };
    row(
        "`read::list`, against `read_to_string` and `parse`",
        size,
        time(size, text, |text: &mut String| read::list(text.as_bytes()).unwrap()),
        time(size, text, parse),
    );
}

/// The standard library counts no inversions, so a stable sort stands for the cost.
fn counting(size: usize) {
    row(
        "`inversions`, against a bare `sort`",
        size,
        time(size, Vec::from, |items: &mut Vec<i64>| _ = black_box(bus::inversions(items))),
        time(size, Vec::from, |items: &mut Vec<i64>| items.sort()),
    );
}

fn problems(size: usize) {
    let mut order: Vec<i32> = (0..size as i32).collect();
    fastrand::Rng::with_seed(1).shuffle(&mut order);
    let mut cycle = vec![0; size];
    (0..size).for_each(|at| cycle[order[at] as usize] = order[(at + 1) % size]);
    let x = size as u64;
    let milliseconds = |work: &dyn Fn() -> u64| time(size, drop, |()| work()).microseconds / 1000.0;
    println!("\nOn one cycle of {size} borrowed values, with X = {x} and the system's allocator:");
    println!("part1 {:.0} ms", milliseconds(&|| chain::part1(&cycle, x).into()));
    println!("part2 {:.0} ms", milliseconds(&|| chain::part2(&cycle, x).into()));
    println!("part4 {:.0} ms", milliseconds(&|| chain::part4(&cycle, x).into()));
    println!("swaps {:.0} ms", milliseconds(&|| bus::swaps(&cycle)));
}

fn main() {
    println!("| Operation | Elements | Ours, µs | std, µs | std / ours |\n|---|--:|--:|--:|--:|");
    for size in [1000, 1_000_000] {
        reading(size);
        counting(size);
        sets(size);
        heaps(size);
    }
    problems(10_000_000);
}

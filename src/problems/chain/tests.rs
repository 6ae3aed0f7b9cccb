//! Every part against the assignment's own words, a step at a time.

use fastrand::Rng;

use super::first_pass::total;
use super::stretches::Landmarks;
use super::*;
use crate::kernels::simd::on_every_level;

fn floor_mod(value: i32, length: usize) -> usize {
    i64::from(value).rem_euclid(length as i64) as usize
}

fn naive_chain(list: &[i32], x: u64) -> Vec<i32> {
    let next = |&value: &i32| Some(list[floor_mod(value, list.len())]);
    std::iter::successors(list.first().copied(), next).take(x as usize).collect()
}

fn naive_ceilings(chain: &[i32]) -> i128 {
    let ceiling = |at: usize| chain[..at].iter().filter(|&&earlier| earlier >= chain[at]).min();
    (0..chain.len()).filter_map(ceiling).map(|&value| i128::from(value)).sum()
}

fn naive_part3(mut list: Vec<i32>, x: u64) -> u32 {
    let mut index = 0;
    let mut sum = 0;
    for _ in 0..if list.is_empty() { 0 } else { x } {
        let value = list[index];
        let length = list.len();
        sum += i128::from(value);
        list.insert((index + 1) % length, list[length - 1 - index]);
        index = floor_mod(value, length + 1);
    }
    reduced(sum)
}

fn naive_multiples(chain: &[i32]) -> i128 {
    let mut kept = Vec::new();
    let mut sum = 0;
    for &value in chain {
        sum += i128::from(kept.last().map_or(NO_MULTIPLE, |&least| i64::from(least)));
        if value % 24 == 0 {
            kept.pop();
        }
        if value % 5 == 0 {
            kept.insert(kept.partition_point(|&other| other > value), value);
        }
    }
    sum
}

fn random_list(rng: &mut Rng, longest: usize) -> Vec<i32> {
    let length = rng.usize(..=longest);
    let mut list: Vec<i32> = match rng.u8(..4) {
        0 => (0..length).map(|_| rng.i32(..) >> rng.u32(..32)).collect(),
        1 => (0..length).map(|_| rng.i32(-6..6) * 12).collect(),
        _ => {
            let mut order: Vec<usize> = (0..length).collect();
            if rng.bool() {
                rng.shuffle(&mut order);
            }
            let mut cycle = vec![0; length];
            (0..length).for_each(|at| cycle[order[at]] = order[(at + 1) % length] as i32);
            cycle
        }
    };
    for _ in 0..rng.usize(..3).min(length) {
        list[rng.usize(..length)] = [i32::MIN, i32::MAX, rng.i32(..)][rng.usize(..3)];
    }
    list
}

#[test]
fn sums_agree_whether_walked_plainly_or_in_stretches() {
    for seed in 0..2000 {
        let mut rng = Rng::with_seed(seed);
        let list = random_list(&mut rng, [40, 40, 40, 400][seed as usize % 4]);
        let x = rng.u64(..3 * list.len() as u64 + 3);
        let expected = naive_chain(&list, x);
        let landmarks = Landmarks { block_bits: rng.u32(1..6), factor: rng.u32(..) };
        let in_stretches = (!list.is_empty()).then(|| stretches::follow(&list, x, landmarks));
        for chain in in_stretches.into_iter().chain([Chain::new(&list, x)]) {
            let steps = expected.len() as u64;
            assert!(
                (0..steps).map(|step| chain.value(step)).eq(expected.iter().copied()),
                "seed {seed}"
            );
            assert_eq!(chain.sum(x), total(&expected), "seed {seed}");
            assert_eq!(chain.sum_of_ceilings(x), naive_ceilings(&expected), "seed {seed}");
            assert_eq!(chain.sum_of_least_multiples(x), naive_multiples(&expected), "seed {seed}");
        }
    }
}

#[test]
fn ceilings_agree_however_deep_the_stack() {
    on_every_level(|| {
        for seed in 0..300 {
            let mut rng = Rng::with_seed(seed);
            let slope = rng.i32(-1..=1);
            let noise = 1 << rng.u32(..9);
            let first_pass: Vec<i32> = (0..rng.i32(0..if seed % 10 == 0 { 3500 } else { 300 }))
                .map(|at| slope * at + rng.i32(0..noise))
                .collect();
            let x = first_pass.len() as u64;
            let expected = naive_ceilings(&first_pass);
            assert_eq!(
                Chain { first_pass, cycle_start: 0 }.sum_of_ceilings(x),
                expected,
                "seed {seed}"
            );
        }
    });
}

#[test]
fn part3_agrees_with_inserting_into_a_vector() {
    on_every_level(|| {
        for seed in 0..400 {
            let mut rng = Rng::with_seed(seed);
            let list = random_list(&mut rng, 1 << (seed % 11));
            let x = rng.u64(..1 << (seed % 13));
            let expected = Ok(naive_part3(list.clone(), x));
            assert_eq!(part3(&list, x), expected, "seed {seed}");
            assert_eq!(grow_in_place_of(&mut &list[..], x), Ok(expected), "seed {seed}");
        }
    });
}

#[test]
fn long_chains_agree_when_many_walkers_share_them() {
    for seed in 0..40 {
        let mut rng = Rng::with_seed(seed);
        let list = random_list(&mut rng, 300_000);
        let x = rng.u64(..2 * list.len() as u64 + 1);
        let expected = total(&naive_chain(&list, x));
        assert_eq!(Chain::new(&list, x).sum(x), expected, "seed {seed}");
        let Ok(short) = Chain::if_short(&mut &list[..], x);
        assert!(short.is_none_or(|chain| chain.sum(x) == expected), "seed {seed}");
    }
}

/// Without merges, the tree of inserts grows three levels tall.
#[test]
fn part3_agrees_after_many_steps() {
    let mut rng = Rng::with_seed(1);
    let list: Vec<i32> = (0..5000).map(|_| rng.i32(..)).collect();
    let expected = Ok(naive_part3(list.clone(), 200_000));
    on_every_level(|| {
        assert_eq!(part3(&list, 200_000), expected);
        assert_eq!(grow_in_place_of(&mut &list[..], 200_000), Ok(expected));
    });
}

#[test]
fn part3_refuses_to_pass_the_list_limit() {
    assert_eq!(part3(&[1, 2], 1 << 31), Err(ListTooLong { most_steps: (1 << 31) - 3 }));
}

#[test]
fn part4_agrees_while_leftovers_drain_over_many_laps() {
    for seed in 0..6000 {
        let mut rng = Rng::with_seed(seed);
        let lead = rng.usize(..30);
        let cycle = rng.usize(1..12);
        let spread = rng.i32(1..30);
        let mut value =
            |factors: &[i32]| rng.i32(-spread..spread) * factors[rng.usize(..factors.len())];
        let mut first_pass: Vec<i32> = (0..lead).map(|_| value(&[5, 5, 5, 25, 120, 1])).collect();
        first_pass.extend((0..cycle).map(|_| value(&[5, 24, 24, 120, 1])));
        let chain = Chain { first_pass, cycle_start: lead };
        let x = rng.u64(..400);
        let values: Vec<i32> = (0..x).map(|step| chain.value(step)).collect();
        assert_eq!(chain.sum_of_least_multiples(x), naive_multiples(&values), "seed {seed}");
    }
}

#[test]
fn a_huge_x_is_exact() {
    let x = i64::MAX as u64;
    assert_eq!(part1(&[-7], x), reduced(-7 * i128::from(x)));
    assert_eq!(part2(&[i32::MAX], x), reduced(i128::from(i32::MAX) * i128::from(x - 1)));
    assert_eq!(part4(&[-120], x), reduced(-120 * i128::from(x - 1)));
}

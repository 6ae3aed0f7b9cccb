//! Many boards with the same holes: one graph of positions, evaluated with a board in each lane.
//!
//! Which jumps are possible does not depend on the pegs' values, and a score depends only on which
//! two of the first pegs meet. So a position here says which first peg is in each hole. The game's
//! million-odd lines of play then share some ten thousand positions, and evaluating them is a
//! straight run of vector subtractions and maximums, with no pruning to mispredict.

use fearless_simd::{SimdIntElement, dispatch, prelude::*};
use foldhash::HashMap;

use super::geometry::{HOLES, JUMPS, Pegs, legal_jumps, occupied};

use crate::kernels::simd::{self, Vector};

/// The position with no moves, whose margin is 0.
const OVER: u32 = 0;

#[derive(Clone, Copy)]
struct Edge {
    from: u32,
    to: u32,
    /// The first holes of the two pegs, four bits each.
    pegs: u8,
    is_first: bool,
}

/// A position's edges stand together, after those of every position that they lead to.
struct Graph {
    edges: Vec<Edge>,
    /// Four bits a hole, holding its peg's first hole plus one, to the position's number.
    numbers: HashMap<u64, u32>,
}

impl Graph {
    /// The number of a position, which is added if it is new.
    fn add(&mut self, position: u64, occupied: u16) -> u32 {
        if legal_jumps(occupied).next().is_none() {
            return OVER;
        }
        if let Some(&number) = self.numbers.get(&position) {
            return number;
        }
        let mut moves = [(0, OVER); 18];
        let mut count = 0;
        for jump in legal_jumps(occupied).map(|index| JUMPS[index]) {
            let [from, over, to] = jump.holes().map(|hole| 4 * hole);
            let peg = position >> from & 15;
            let jumped = position >> over & 15;
            let next = position ^ peg << from ^ jumped << over ^ peg << to;
            moves[count] = ((peg << 4 | jumped) as u8, self.add(next, occupied ^ jump.flips));
            count += 1;
        }
        let from = self.numbers.len() as u32 + 1;
        let edges = moves[..count].iter().enumerate();
        self.edges.extend(edges.map(|(at, &(pegs, to))| Edge {
            from,
            to,
            pegs,
            is_first: at == 0,
        }));
        self.numbers.insert(position, from);
        from
    }
}

/// The margins of `boards`, which have the same holes.
pub fn margins(boards: &[Pegs]) -> Vec<i64> {
    let occupied = occupied(&boards[0]);
    let start = (0..HOLES as u64)
        .filter(|hole| occupied >> hole & 1 == 1)
        .map(|hole| (hole + 1) << (4 * hole))
        .sum();
    let mut graph = Graph { edges: Vec::new(), numbers: HashMap::default() };
    let root = graph.add(start, occupied) as usize;

    // A player makes at most seven jumps.
    let greatest = boards.iter().flatten().copied().max().map_or(0, i64::from);
    dispatch!(simd::level(), simd => match 7 * greatest * greatest <= i32::MAX.into() {
        true => evaluate(simd, &graph.edges, root, boards, [i32::MAX, i32::MIN]),
        false => evaluate(simd, &graph.edges, root, boards, [i64::MAX, i64::MIN]),
    })
}

#[inline(always)]
fn evaluate<S: Simd, T: SimdIntElement + From<i32> + Into<i64>>(
    simd: S,
    edges: &[Edge],
    root: usize,
    boards: &[Pegs],
    [most, least]: [T; 2],
) -> Vec<i64> {
    let zero = Vector::<T, S>::splat(simd, T::from(0i32));
    let least = Vector::<T, S>::splat(simd, least);
    let mut margins = vec![zero; root + 1];
    let mut answers = Vec::with_capacity(boards.len());
    for batch in boards.chunks(Vector::<T, S>::LEN) {
        let mut pegs = [zero; HOLES + 1];
        for (lane, board) in batch.iter().enumerate() {
            (0..HOLES).for_each(|hole| pegs[hole + 1][lane] = T::from(board[hole] as i32));
        }
        let mut scores = [zero; 256];
        for (pair, score) in scores.iter_mut().enumerate() {
            *score = pegs[pair / 16] * pegs[pair % 16];
        }
        // Capping by one of these forgets the last position's best, or keeps it, without a branch.
        let caps = [Vector::<T, S>::splat(simd, most), least];
        let mut best = least;
        for edge in edges {
            let margin = scores[usize::from(edge.pegs)] - margins[edge.to as usize];
            best = best.min(caps[usize::from(edge.is_first)]).max(margin);
            margins[edge.from as usize] = best;
        }
        answers.extend(margins[root].as_slice()[..batch.len()].iter().map(|&margin| margin.into()));
    }
    answers
}

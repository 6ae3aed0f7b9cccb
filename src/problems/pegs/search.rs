//! One board: negamax with alpha-beta pruning, the biggest product first.

use super::geometry::{HOLES, JUMPS, Pegs, legal_jumps, occupied};

/// No position has more legal jumps: there are 18 lines, and each allows one direction at most.
const MOST_MOVES: usize = 18;
const INDEX_BITS: u32 = 6;

pub fn margin(pegs: &Pegs) -> i64 {
    const UNBOUNDED: i64 = 1 << 60;
    best(&mut pegs.map(i64::from), occupied(pegs), -UNBOUNDED, UNBOUNDED)
}

/// The margin if it lies between `alpha` and `beta`, and else a bound on the side where it lies.
fn best(pegs: &mut [i64; HOLES], occupied: u16, alpha: i64, beta: i64) -> i64 {
    let mut moves = [0; MOST_MOVES];
    let mut left = 0;
    let mut biggest = 0;
    for index in legal_jumps(occupied) {
        let [from, over, _] = JUMPS[index].holes();
        let scored = (pegs[from] * pegs[over]) << INDEX_BITS | index as i64;
        moves[left] = scored.min(biggest);
        biggest = scored.max(biggest);
        left += 1;
    }
    let mut margin = if left == 0 { 0 } else { i64::MIN };
    // Most positions are cut off after one move, so the next is picked only when it is needed.
    while biggest != 0 {
        let score = biggest >> INDEX_BITS;
        let jump = JUMPS[biggest as usize % (1 << INDEX_BITS)];
        let [from, _, to] = jump.holes();
        let before = pegs[to];
        pegs[to] = pegs[from];
        margin = margin.max(
            score - best(pegs, occupied ^ jump.flips, score - beta, score - alpha.max(margin)),
        );
        pegs[to] = before;
        if margin >= beta {
            break;
        }
        biggest = moves[..left]
            .iter()
            .map(|&scored| if scored < biggest { scored } else { 0 })
            .max()
            .unwrap_or(0);
    }
    margin
}

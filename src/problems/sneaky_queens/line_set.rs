//! The claimed lines of one kind.
//!
//! Low lines are bits, for as far as there are queens enough to pay for them. The rest go in a hash
//! set, whose random seed keeps crafted squares from colliding.

use foldhash::HashSet;

use crate::kernels::bits::Bits;

/// The bits that need no paying for: the lines of the assignment's largest board.
const FREE_BITS: u64 = 1 << 17;
const BITS_PER_QUEEN: u64 = 512;

#[derive(Clone, Debug, Default)]
pub struct LineSet {
    low: Bits,
    high: HashSet<u64>,
}

impl LineSet {
    /// Claims the `line` of one of so many `queens`, and says whether it was free.
    #[inline(always)]
    pub fn insert(&mut self, line: u64, queens: u64) -> bool {
        match line < self.low.capacity() {
            true => self.low.insert(line as usize),
            false => self.insert_high(line, queens),
        }
    }

    /// As [`LineSet::insert`] for each of `lines`.
    #[inline(always)]
    pub fn insert_all(&mut self, lines: &[u32], queens: u64) -> bool {
        let were_free = self.low.insert_all(lines);
        were_free.unwrap_or_else(|| lines.iter().all(|&line| self.insert(line.into(), queens)))
    }

    #[inline(never)]
    fn insert_high(&mut self, line: u64, queens: u64) -> bool {
        let budget = FREE_BITS.max(queens.saturating_mul(BITS_PER_QUEEN));
        let bits =
            line.saturating_add(1).checked_next_power_of_two().filter(|&bits| bits <= budget);
        let Some(bits) = bits.and_then(|bits| usize::try_from(bits.max(64)).ok()) else {
            return self.high.insert(line);
        };
        self.low.grow(bits);
        for line in self.high.extract_if(|&line| line < bits as u64) {
            self.low.insert(line as usize);
        }
        self.high.shrink_to_fit();
        self.low.insert(line as usize)
    }
}

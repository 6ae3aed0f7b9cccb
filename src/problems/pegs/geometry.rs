//! The triangle: its holes, its 36 jumps and its symmetries.

/// How many rows a board has.
pub const ROWS: usize = 5;
pub const HOLES: usize = 15;

/// What is in each hole, row by row, with 0 for nothing.
pub type Pegs = [u32; HOLES];

/// A bit for each hole that has a peg.
pub fn occupied(pegs: &Pegs) -> u16 {
    pegs.iter().rev().fold(0, |bits, &peg| bits << 1 | u16::from(peg > 0))
}

/// A jump, by the indices of its holes.
#[derive(Clone, Copy)]
pub struct Jump {
    from: u8,
    over: u8,
    to: u8,
    /// The three holes, all of which the jump fills or empties.
    pub flips: u16,
}

impl Jump {
    /// From, over and to.
    #[inline]
    pub fn holes(self) -> [usize; 3] {
        [self.from, self.over, self.to].map(usize::from)
    }
}

pub const fn hole(row: usize, column: usize) -> usize {
    row * (row + 1) / 2 + column
}

pub const fn row_and_column(index: usize) -> (usize, usize) {
    let row = ((8 * index + 1).isqrt() - 1) / 2;
    (row, index - hole(row, 0))
}

pub static JUMPS: [Jump; 36] = {
    let mut jumps = [Jump { from: 0, over: 0, to: 0, flips: 0 }; 36];
    let mut line = 0;
    let mut found = 0;
    while line < 3 * HOLES {
        let (row, column) = row_and_column(line / 3);
        let (down, across) = [(0, 1), (1, 0), (1, 1)][line % 3];
        if row + 2 * down < ROWS && column + 2 * across <= row + 2 * down {
            let from = hole(row, column) as u8;
            let over = hole(row + down, column + across) as u8;
            let to = hole(row + 2 * down, column + 2 * across) as u8;
            let flips = 1 << from | 1 << over | 1 << to;
            jumps[found] = Jump { from, over, to, flips };
            jumps[found + 1] = Jump { from: to, over, to: from, flips };
            found += 2;
        }
        line += 1;
    }
    jumps
};

/// For each byte of the occupied holes, a bit for each jump that the byte does not rule out.
static ALLOWED: [[u64; 256]; 2] = {
    let mut allowed = [[0; 256]; 2];
    let mut entry = 0;
    while entry < 2 * 256 * JUMPS.len() {
        let half = entry % 2;
        let byte = entry / 2 % 256;
        let index = entry / 512;
        let Jump { to, flips, .. } = JUMPS[index];
        let differences = (byte << (8 * half)) as u16 ^ flips ^ 1 << to;
        allowed[half][byte] |=
            (((differences & flips) >> (8 * half)) as u8 == 0) as u64 * (1 << index);
        entry += 1;
    }
    allowed
};

/// The indices in [`JUMPS`] of the legal jumps.
#[inline]
pub fn legal_jumps(occupied: u16) -> impl Iterator<Item = usize> {
    let [low, high] = occupied.to_le_bytes().map(usize::from);
    let mut legal = ALLOWED[0][low] & ALLOWED[1][high];
    std::iter::from_fn(move || {
        let index = (legal != 0).then(|| legal.trailing_zeros() as usize);
        legal &= legal.wrapping_sub(1);
        index
    })
}

/// The board turned or mirrored so that all with the same pattern of holes lie the same way.
pub fn canonical(board: Pegs) -> Pegs {
    /// Where each hole goes under a third of a turn, and under the mirror.
    const MAPS: [[usize; HOLES]; 2] = {
        let mut maps = [[0; HOLES]; 2];
        let mut index = 0;
        while index < HOLES {
            let (row, column) = row_and_column(index);
            (maps[0][index], maps[1][index]) =
                (hole(ROWS - 1 - column, row - column), hole(row, row - column));
            index += 1;
        }
        maps
    };
    let images = [0, 0, 1, 0, 0].iter().scan(board, |image, &map| {
        *image = MAPS[map].map(|hole| image[hole]);
        Some(*image)
    });
    images.chain([board]).min_by_key(occupied).unwrap_or(board)
}

//! The 8-puzzle for the `pathfinding` crate, as a careful user would write it: a board is one word, with four bits a
//! cell and the blank's cell on top, and neither successors nor the heuristic allocate.

pub const GOAL: u64 = 0x0080_8765_4321;

pub fn pack(tiles: &[u16]) -> u64 {
    let blank = tiles.iter().position(|&tile| tile == 0).expect("a blank") as u64;
    tiles.iter().rfold(blank, |word, &tile| word << 4 | u64::from(tile))
}

pub fn tiles(board: u64) -> [u16; 9] {
    std::array::from_fn(|cell| (board >> (4 * cell) & 15) as u16)
}

pub fn successors(board: u64) -> impl Iterator<Item = u64> {
    let blank = board >> 36;
    let cells = [
        (blank >= 3, blank.wrapping_sub(3)),
        (blank < 6, blank + 3),
        (!blank.is_multiple_of(3), blank.wrapping_sub(1)),
        (blank % 3 < 2, blank + 1),
    ];
    cells.into_iter().filter(|&(is_inside, _)| is_inside).map(move |(_, cell)| {
        let tile = board >> (4 * cell) & 15;
        board ^ tile << (4 * cell) ^ tile << (4 * blank) ^ (blank ^ cell) << 36
    })
}

pub fn manhattan(board: u64) -> u32 {
    const DISTANCES: [[u8; 16]; 9] = {
        let (mut distances, mut at) = ([[0; 16]; 9], 0usize);
        while at < 72 {
            let (cell, home) = (at / 8, at % 8);
            distances[cell][home + 1] = ((cell / 3).abs_diff(home / 3) + (cell % 3).abs_diff(home % 3)) as u8;
            at += 1;
        }
        distances
    };
    (0..9).map(|cell| u32::from(DISTANCES[cell][(board >> (4 * cell) & 15) as usize])).sum()
}

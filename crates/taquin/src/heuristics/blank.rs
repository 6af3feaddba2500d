use super::{Estimator, Slide, Term, manhattan::offset};
use crate::puzzle::{BLANK, Board, Size, Tile};

/// How far the blank is from its goal cell. A move takes it one step.
pub(super) struct Blank {
    size: Size,
    home: usize,
}

impl Blank {
    pub fn new(goal: &Board) -> Self {
        Self { size: goal.size(), home: goal.blank() }
    }
}

fn find(tiles: &[Tile]) -> usize {
    tiles.iter().take_while(|&&tile| tile != BLANK).count()
}

impl Estimator for Blank {
    fn estimate(&self, tiles: &[Tile]) -> u32 {
        self.size.distance(find(tiles), self.home) as u32
    }

    fn working(&self, tiles: &[Tile]) -> Vec<Term> {
        vec![Term {
            tiles: vec![BLANK],
            reason: offset(self.size, find(tiles), self.home),
            value: self.estimate(tiles),
        }]
    }

    fn local_change(&self, Slide { from, to, .. }: Slide) -> Option<i32> {
        Some(self.size.distance(from, self.home) as i32 - self.size.distance(to, self.home) as i32)
    }
}

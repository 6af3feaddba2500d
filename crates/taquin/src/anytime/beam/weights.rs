//! The learned weights of the features. `training.rs` writes the files, with a line for each stage.

use std::sync::OnceLock;

use super::features::STAGES;
use crate::anytime::grid::Rect;

/// The kinds of board that have weights of their own.
#[derive(Clone, Copy, Debug)]
pub(super) enum Shape {
    Narrow,
    Small,
    Medium,
    Large,
}

impl Shape {
    pub fn of(area: Rect) -> Self {
        match area.cells() {
            _ if area.width().min(area.height()) <= 3 => Self::Narrow,
            ..=60 => Self::Small,
            61..=150 => Self::Medium,
            _ => Self::Large,
        }
    }

    pub fn weights(self) -> &'static Weights {
        const FILES: [&str; 4] = [
            include_str!("weights/narrow.txt"),
            include_str!("weights/small.txt"),
            include_str!("weights/medium.txt"),
            include_str!("weights/large.txt"),
        ];
        static READ: [OnceLock<Weights>; 4] = [const { OnceLock::new() }; 4];
        READ[self as usize].get_or_init(|| {
            let numbers = FILES[self as usize].split_ascii_whitespace();
            Weights(numbers.map(|number| number.parse().expect("weights are numbers")).collect())
        })
    }
}

/// For each stage in turn, a weight for each feature.
pub(super) struct Weights(pub Vec<i16>);

impl Weights {
    pub fn of(&self, stage: usize) -> &[i16] {
        let count = self.0.len() / STAGES;
        &self.0[stage * count..][..count]
    }
}

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use serde::{Deserialize, Serialize};

use super::{Workshop, plain, sealed};
use crate::{
    Error,
    counts::Counts,
    optimal::Plan,
    platform::Limit,
    puzzle::{Board, Goal, Move, Puzzle},
};

/// A part of one round of a [`Proof`](super::Proof): a puzzle, a bound, and some paths to search below.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Unit {
    /// A hash of the work, so that only a finding for this very work can close it.
    pub(super) ticket: u64,
    #[serde(with = "sealed::board")]
    start: Board,
    #[serde(with = "sealed::board")]
    goal: Board,
    bound: u32,
    plan: Option<Plan>,
    #[serde(with = "sealed::paths")]
    paths: Vec<Vec<Move>>,
}

/// What the search of a [`Unit`] found: a solution, or the paths that its budget left unsearched, if any.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Finding {
    pub(super) ticket: u64,
    /// One solution, or none.
    #[serde(with = "sealed::paths")]
    pub(super) solution: Vec<Vec<Move>>,
    #[serde(with = "sealed::paths")]
    pub(super) rest: Vec<Vec<Move>>,
    pub(super) counts: Counts,
}

impl Unit {
    pub(super) fn new(puzzle: &Puzzle, bound: u32, plan: Option<Plan>, paths: Vec<Vec<Move>>) -> Self {
        let (start, goal) = (puzzle.start(), puzzle.goal());
        let ticket = BuildHasherDefault::<DefaultHasher>::new().hash_one((start, goal, bound, &paths));
        Self { ticket, start: start.clone(), goal: goal.clone(), bound, plan, paths }
    }

    /// The unit as bytes for another process.
    pub fn to_bytes(&self) -> Vec<u8> {
        sealed::message("unit", self)
    }

    /// Refuses bytes that are damaged, or were made by another version of Taquin.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        sealed::read_message("unit", bytes)
    }

    /// Refuses a unit from elsewhere that cannot be searched here.
    pub(crate) fn check(&self, Workshop { store, shelf, watch }: &Workshop) -> Result<(), Error> {
        let puzzle = Puzzle::new(self.start.clone(), &Goal::Board(self.goal.clone()))?;
        let is_offered = |plan| shelf.offers(plan, &puzzle, self.bound, store, watch);
        match puzzle.is_solvable() && self.plan.as_ref().is_none_or(is_offered) {
            true => Ok(()),
            false => Err(Error::Stored("the unit is damaged, or its tables do not fit in memory".into())),
        }
    }

    /// Searches until the unit is done or the watch says stop, and gives the limit in that case.
    pub(crate) fn search(self, Workshop { store, watch, .. }: &Workshop) -> (Finding, Option<Limit>) {
        let puzzle = &Puzzle::new(self.start, &Goal::Board(self.goal)).expect("the sizes agree");
        let (mut rest, mut counts) = (self.paths, Counts::default());
        let end = match &self.plan {
            Some(plan) => plan.search(puzzle, self.bound, &mut rest, store, watch, &mut counts),
            None => plain::search(puzzle, self.bound, &mut rest, watch, &mut counts),
        };
        let limit = end.as_ref().err().copied();
        (Finding { ticket: self.ticket, solution: end.into_iter().flatten().collect(), rest, counts }, limit)
    }
}

impl Finding {
    /// The finding as bytes for another process.
    pub fn to_bytes(&self) -> Vec<u8> {
        sealed::message("finding", self)
    }

    /// Refuses bytes that are damaged, or were made by another version of Taquin.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        sealed::read_message("finding", bytes)
    }
}

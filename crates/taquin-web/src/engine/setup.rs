//! Puzzles on their way to and from the page.

use std::io::Cursor;

use serde::Deserialize;
use serde_json::json;
use taquin::{
    Board, Error, NamedGoal, Puzzle, Size, Solver, fresh_seed,
    lab::Scrambler,
    notation::{Document, Given, read_board, read_goal},
};

use super::{
    Answer,
    refusal::{Blame, Refusal},
    reply,
    settings::Settings,
};
use crate::limits;

/// A board, and a goal's name or board.
#[derive(Deserialize)]
pub struct Pair {
    board: String,
    goal: String,
}

/// A pair as a user typed or pasted it.
#[derive(Deserialize)]
pub struct Typed {
    #[serde(flatten)]
    pair: Pair,
    /// The size on show. It shapes a board that cannot be read without one.
    size: Option<String>,
}

/// The wish for a new board: the fields `size`, `goal` and `depth`.
#[derive(Deserialize)]
pub struct Scramble {
    settings: Settings,
}

impl Pair {
    pub fn puzzle(&self) -> Result<Puzzle, Refusal> {
        self.with_start(read_board(&self.board, None).blame("board")?)
    }

    fn with_start(&self, start: Board) -> Result<Puzzle, Refusal> {
        read_goal(&self.goal, Some(start.size())).and_then(|goal| Puzzle::new(start, &goal)).blame("goal")
    }
}

impl Typed {
    pub fn read(&self) -> Answer {
        let (text, size) = (&self.pair.board, self.size.as_deref().and_then(|size| size.parse().ok()));
        let pasted =
            first_puzzle(text, None).or_else(|error| first_puzzle(text, size).map_err(|_| error)).blame("board")?;
        let brings_goal = NamedGoal::of(pasted.goal()) != Some(NamedGoal::BlankLast) || text.contains("goal");
        describe(&if brings_goal { pasted } else { self.pair.with_start(pasted.start().clone())? })
    }
}

/// Reads `text` as the command reads an argument, or else as it reads a file.
fn first_puzzle(text: &str, size: Option<Size>) -> Result<Puzzle, Error> {
    let mut given = Given::new(size, None)?;
    given.read(text).or_else(|error| {
        let is_file = text.trim().contains(['\n', '{']);
        let first = Document::new(Cursor::new(text.to_owned()), false, given).next();
        first.map(|record| record.puzzle).filter(|puzzle| is_file || puzzle.is_ok()).unwrap_or(Err(error))
    })
}

impl Scramble {
    pub fn make(&self, solver: &Solver) -> Answer {
        let size = self.settings.text("size").unwrap_or_default().parse().blame("size")?;
        let goal = self.settings.text("goal").map_or(Ok(Default::default()), |goal| read_goal(goal, Some(size)));
        let goal = goal.and_then(|goal| goal.board(size)).blame("goal")?;
        let mut scrambler = Scrambler::new(goal.clone(), fresh_seed());
        let start = match self.settings.number("depth", 0..=limits::SCRAMBLE_DEPTH)? {
            Some(depth) => scrambler.at_depth(depth, solver).blame("depth")?,
            None => scrambler.uniform(),
        };
        describe(&Puzzle::new(start, &goal.into())?)
    }
}

/// A puzzle as the page holds it, with what keeps it from being solved, if anything does.
fn describe(puzzle: &Puzzle) -> Answer {
    let (start, goal, size) = (puzzle.start(), puzzle.goal(), puzzle.size());
    let obstacle = puzzle.mend().map(|cells| {
        json!({
            "swaps": puzzle.swaps(),
            "steps": size.distance(start.blank(), goal.blank()),
            "mend": cells,
            "goals": Vec::from_iter(NamedGoal::reachable_from(start).iter().map(NamedGoal::to_string)),
        })
    });
    reply(json!({
        "width": size.width(),
        "height": size.height(),
        "tiles": start,
        "goal": goal,
        "goalName": NamedGoal::of(goal).map(|name| name.to_string()),
        "obstacle": obstacle,
    }))
}

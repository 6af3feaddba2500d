use std::{fmt, str::FromStr};

use strum::{Display, EnumString, IntoStaticStr, VariantArray, VariantNames};

use crate::{Error, error::quote, heuristics::Heuristic, puzzle::Move};

/// A way to search. `docs/algorithms.md` has each one's exact rules.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Display, EnumString, IntoStaticStr, VariantArray, VariantNames,
)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub enum Algorithm {
    /// The fastest way that Taquin has.
    #[default]
    Auto,
    /// A*, weighted if a weight is given.
    Astar,
    /// Breadth-first search.
    Bfs,
    /// Depth-first search with backtracking.
    Dfs,
    /// Iterative deepening.
    Iddfs,
    /// Iterative-deepening A*, weighted if a weight is given.
    Idastar,
    /// Best-first search by the heuristic alone.
    Greedy,
    /// Always steps to the neighbour with the lowest heuristic.
    HillClimb,
    /// Breadth-first search from both ends.
    Bidirectional,
}

impl Algorithm {
    /// Whether it takes a heuristic.
    pub fn is_informed(self) -> bool {
        matches!(self, Self::Astar | Self::Idastar | Self::Greedy | Self::HillClimb)
    }

    /// Whether it takes a weight.
    pub fn can_be_weighted(self) -> bool {
        matches!(self, Self::Astar | Self::Idastar)
    }

    /// Whether it can compare a node with the goal as soon as the node is made.
    pub fn can_test_on_generate(self) -> bool {
        matches!(self, Self::Bfs | Self::Dfs | Self::Greedy)
    }

    /// Whether it keeps its waiting nodes in order of f, so that ties need a rule.
    pub fn is_best_first(self) -> bool {
        matches!(self, Self::Astar | Self::Greedy)
    }
}

/// Which of the waiting nodes with the lowest f goes first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumString, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub enum TieBreak {
    /// The lowest h, and then the newest.
    #[default]
    LowH,
    /// The one that has waited longest.
    Oldest,
    /// The one that came last.
    Newest,
}

/// When a node is compared with the goal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumString, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub enum GoalTest {
    /// When its turn to be expanded comes.
    #[default]
    OnExpand,
    /// As soon as it is made.
    OnGenerate,
}

/// The order in which a node's children are made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MoveOrder(pub(crate) [Move; 4]);

impl Default for MoveOrder {
    fn default() -> Self {
        Self(Move::ALL)
    }
}

impl FromStr for MoveOrder {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (letters, mut order) = (text.trim().to_ascii_uppercase(), Move::ALL);
        order.sort_by_key(|way| letters.find(way.letter()));
        let wrong = || Error::options(format!("{} is no move order: write U, D, L and R once each", quote(text)));
        Some(Self(order)).filter(|order| order.to_string() == letters).ok_or_else(wrong)
    }
}

impl fmt::Display for MoveOrder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|way| write!(f, "{}", way.letter()))
    }
}

/// The w of f = g + w·h, as an exact fraction, so that ties are the same on every machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Weight {
    pub(crate) numerator: u64,
    pub(crate) denominator: u64,
}

impl Weight {
    /// No weighting.
    pub const ONE: Self = Self { numerator: 1, denominator: 1 };

    /// Takes a weight from 0.01 to 1,000, to six decimals.
    pub fn new(weight: f64) -> Result<Self, Error> {
        if !(0.01..=1000.0).contains(&weight) {
            return Err(Error::options(format!("a weight runs from 0.01 to 1000, so {weight} is none")));
        }
        let (mut numerator, mut denominator) = ((weight * 1e6).round() as u64, 1_000_000);
        for factor in [2, 5] {
            while numerator % factor == 0 && denominator % factor == 0 {
                (numerator, denominator) = (numerator / factor, denominator / factor);
            }
        }
        Ok(Self { numerator, denominator })
    }

    /// The weight as a number.
    pub fn get(self) -> f64 {
        self.numerator as f64 / self.denominator as f64
    }
}

impl FromStr for Weight {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::new(text.trim().parse().map_err(|_| Error::options(format!("the weight {} is no number", quote(text))))?)
    }
}

/// The rules in force for a search. A rule that the algorithm has no use for is `None`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs)] // Each field is described by its type.
pub struct Rules {
    pub algorithm: Algorithm,
    /// It is also `None` under a custom heuristic.
    pub heuristic: Option<Heuristic>,
    pub weight: Option<Weight>,
    pub move_order: Option<MoveOrder>,
    pub tie_break: Option<TieBreak>,
    pub goal_test: Option<GoalTest>,
    /// The seed of the random choices.
    pub seed: Option<u64>,
}

impl Rules {
    /// When a named algorithm compares a node with the goal, whether or not it has a choice.
    pub fn goal_test_in_force(&self) -> Option<GoalTest> {
        match self.algorithm {
            Algorithm::Auto => None,
            Algorithm::Bidirectional => Some(GoalTest::OnGenerate),
            _ => Some(self.goal_test.unwrap_or(GoalTest::OnExpand)),
        }
    }

    /// Whether any solution found under these rules is a shortest one.
    pub fn proves_shortest(&self) -> bool {
        let is_careful = !matches!(self.algorithm, Algorithm::Dfs | Algorithm::Greedy | Algorithm::HillClimb);
        let is_custom = self.algorithm.is_informed() && self.heuristic.is_none();
        is_careful && !is_custom && self.weight.is_none_or(|weight| weight.numerator <= weight.denominator)
    }

    /// The whole numbers by which g and h count in f.
    pub(crate) fn factors(&self) -> (u64, u64) {
        match (self.algorithm, self.weight.unwrap_or(Weight::ONE)) {
            (Algorithm::Greedy | Algorithm::HillClimb, _) => (0, 1),
            (_, Weight { numerator, denominator }) => (denominator, numerator),
        }
    }

    /// A node's f, in the units of [`Rules::factors`], where whole estimates tie exactly.
    pub(crate) fn priority(&self, g: u32, h: f64) -> f64 {
        let (g_factor, h_factor) = self.factors();
        g_factor as f64 * f64::from(g) + h_factor as f64 * h
    }

    /// A best-first search takes its nodes in rising order of this. `age` counts them as they come.
    pub(crate) fn rank(&self, g: u32, h: f64, age: usize) -> [i64; 3] {
        // Integers that are in the order of the floats.
        let key = |number: f64| number.abs().to_bits() as i64 * if number < 0.0 { -1 } else { 1 };
        let (f, age) = (key(self.priority(g, h)), age as i64);
        match self.tie_break.unwrap_or_default() {
            TieBreak::LowH => [f, key(h), -age],
            TieBreak::Newest => [f, 0, -age],
            TieBreak::Oldest => [f, 0, age],
        }
    }

    /// A short name for these rules under a heuristic of this name.
    pub(crate) fn label(&self, heuristic: Option<&str>) -> String {
        let heuristic = heuristic.map(|name| format!(" {name}")).unwrap_or_default();
        let weight = self.weight.map(|weight| format!(" ×{}", weight.get())).unwrap_or_default();
        format!("{}{heuristic}{weight}", self.algorithm)
    }

    pub(crate) fn tests_on_generate(&self) -> bool {
        self.goal_test == Some(GoalTest::OnGenerate)
    }
}

/// A short name, such as `astar manhattan`.
impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.label(self.heuristic.map(Into::into)))
    }
}

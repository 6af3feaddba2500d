use crate::{
    Error,
    heuristics::Heuristic,
    platform::Limits,
    search::{Algorithm, GoalTest, MoveOrder, Rules, TieBreak, Weight},
};

/// How to solve. The default is the fastest way, with no limit but the machine's memory.
#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    /// If it is not given, a heuristic or a weight means A*, and otherwise it is [`Algorithm::Auto`].
    pub algorithm: Option<Algorithm>,
    /// For an informed algorithm; Manhattan distance if it is not given.
    pub heuristic: Option<Heuristic>,
    /// For A* and IDA*.
    pub weight: Option<Weight>,
    /// For the named algorithms.
    pub move_order: MoveOrder,
    /// For A* and greedy search.
    pub tie_break: TieBreak,
    /// Only breadth-first, depth-first and greedy search can test a node as it is made.
    pub goal_test: GoalTest,
    /// For random choices; a fresh one if it is not given.
    pub seed: Option<u64>,
    /// Search until the solution is proven shortest, with no default time limit.
    pub optimal: bool,
    /// What each board may use.
    pub limits: Limits,
}

impl Options {
    /// The rules that these options put in force, unless they contradict each other.
    pub fn rules(&self) -> Result<Rules, Error> {
        let implied =
            if self.heuristic.is_some() || self.weight.is_some() { Algorithm::Astar } else { Algorithm::Auto };
        let algorithm = self.algorithm.unwrap_or(implied);
        let may_test_early = algorithm.can_test_on_generate();
        let rules = Rules {
            algorithm,
            heuristic: algorithm.is_informed().then(|| self.heuristic.unwrap_or_default()),
            weight: self.weight.filter(|&weight| weight != Weight::ONE),
            move_order: (algorithm != Algorithm::Auto).then_some(self.move_order),
            tie_break: algorithm.is_best_first().then_some(self.tie_break),
            goal_test: may_test_early.then_some(self.goal_test),
            seed: (algorithm == Algorithm::HillClimb).then(|| self.seed.unwrap_or_else(fresh_seed)),
        };
        let refusal = if rules.weight.is_some() && !algorithm.can_be_weighted() {
            format!("--weight is for astar and idastar, not for {algorithm}")
        } else if self.goal_test == GoalTest::OnGenerate && !may_test_early {
            format!("--goal-test on-generate is for bfs, dfs and greedy, not for {algorithm}")
        } else if self.optimal && !rules.proves_shortest() {
            let cause = rules.weight.map_or(algorithm.to_string(), |_| "a weight above 1".into());
            format!("--optimal needs a proof, which {cause} cannot give")
        } else {
            return Ok(rules);
        };
        Err(Error::Options(refusal))
    }
}

/// A random seed that is short enough to type, and exact in any JSON reader.
pub fn fresh_seed() -> u64 {
    use std::hash::{BuildHasher, RandomState};
    RandomState::new().hash_one(()) % 1_000_000_000
}

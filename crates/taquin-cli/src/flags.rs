//! Options that several commands share, with each other or with the Python package.

use std::{num::NonZeroUsize, str::FromStr, time::Duration};

use bytesize::ByteSize;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use strum::VariantNames;
use taquin::{
    Algorithm, Board, Cache, GoalTest, Heuristic, Limits, MoveOrder, Options, Size, Solver, TieBreak, Weight,
    notation::read_goal,
};

use crate::terminal;

/// Parses one of the library's named choices, and lists them in the help.
pub fn choice<T>() -> impl TypedValueParser<Value = T>
where
    T: VariantNames + FromStr<Err = strum::ParseError> + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(T::VARIANTS.iter().copied()).try_map(|name| name.parse::<T>())
}

#[derive(clap::Args)]
pub struct Shape {
    /// N or WIDTHxHEIGHT. A flat list that fills no square needs it
    #[arg(long)]
    pub size: Option<Size>,
    /// blank-last (the default), blank-first, snail, or any board
    #[arg(long)]
    pub goal: Option<String>,
}

impl Shape {
    /// The goal for a command that reads no board. Its size is `--size`, a goal board's own, or else `usual` square.
    pub fn goal_board(&self, usual: usize) -> anyhow::Result<Board> {
        let goal = self.goal.as_deref().map(|text| read_goal(text, self.size)).transpose()?.unwrap_or_default();
        let own = if let taquin::Goal::Board(board) = &goal { board.size() } else { Size::new(usual, usual)? };
        Ok(goal.board(self.size.unwrap_or(own))?)
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Search")]
pub struct Method {
    /// How to search [default: astar with a heuristic or weight, and for trace; otherwise auto]
    #[arg(short, long, value_parser = choice::<Algorithm>(), ignore_case = true)]
    algorithm: Option<Algorithm>,
    /// The estimate for astar, idastar, greedy and hill-climb [default: manhattan]
    #[arg(long, value_parser = choice::<Heuristic>(), ignore_case = true)]
    heuristic: Option<Heuristic>,
    /// The W of f = g + W·h, for astar and idastar
    #[arg(long, value_name = "W")]
    weight: Option<Weight>,
    /// Prove the answer shortest, however long that takes
    #[arg(long)]
    optimal: bool,
    #[command(flatten)]
    pub rules: Rules,
}

impl Method {
    pub fn options(&self) -> Options {
        Options {
            algorithm: self.algorithm,
            heuristic: self.heuristic,
            weight: self.weight,
            optimal: self.optimal,
            ..self.rules.options()
        }
    }
}

#[derive(clap::Args)]
pub struct Methods {
    /// A list, parted by commas [default: bfs, dfs, hill-climb, and astar with zero, blank, misplaced and manhattan]
    #[arg(short, long, alias = "algorithms", value_delimiter = ',', value_parser = choice::<Algorithm>(), ignore_case = true, help_heading = "Search")]
    pub algorithm: Vec<Algorithm>,
    /// A list: each informed algorithm runs under each
    #[arg(long, alias = "heuristics", value_delimiter = ',', value_parser = choice::<Heuristic>(), ignore_case = true, help_heading = "Search")]
    pub heuristic: Vec<Heuristic>,
    /// A list: astar and idastar run under each
    #[arg(long, alias = "weights", value_delimiter = ',', value_name = "W", help_heading = "Search")]
    pub weight: Vec<Weight>,
    #[command(flatten, next_help_heading = "Search")]
    pub rules: Rules,
}

#[derive(clap::Args)]
pub struct Audited {
    /// Audit this heuristic on every board: is it admissible and consistent?
    #[arg(long, value_parser = choice::<Heuristic>(), ignore_case = true)]
    heuristic: Option<Heuristic>,
    /// Audit W times the heuristic
    #[arg(long, value_name = "W")]
    weight: Option<Weight>,
}

impl Audited {
    /// What to audit, if anything.
    pub fn get(&self) -> Option<(Heuristic, Weight)> {
        let is_wanted = self.heuristic.is_some() || self.weight.is_some();
        is_wanted.then(|| (self.heuristic.unwrap_or_default(), self.weight.unwrap_or(Weight::ONE)))
    }
}

#[derive(clap::Args)]
pub struct Rules {
    /// The order in which a node's children are made
    #[arg(long, default_value = "UDLR", value_name = "ORDER")]
    move_order: MoveOrder,
    /// Among equal f: low-h takes the lowest h and then the newest
    #[arg(long, default_value = "low-h", value_parser = choice::<TieBreak>(), ignore_case = true, value_name = "RULE")]
    tie_break: TieBreak,
    /// When bfs, dfs and greedy compare a node with the goal
    #[arg(long, default_value = "on-expand", value_parser = choice::<GoalTest>(), ignore_case = true, value_name = "WHEN")]
    goal_test: GoalTest,
    /// The seed of random choices [default: a fresh one, which is printed]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The most moves in a solution
    #[arg(long, value_name = "MOVES", help_heading = "Limits")]
    depth_limit: Option<u32>,
    /// The most nodes to expand for each board
    #[arg(long, value_name = "NODES", help_heading = "Limits")]
    node_limit: Option<u64>,
    #[command(flatten)]
    pub machine: Machine,
}

impl Rules {
    pub fn options(&self) -> Options {
        let limits = Limits { depth: self.depth_limit, nodes: self.node_limit, ..self.machine.limits() };
        let Self { move_order, tie_break, goal_test, seed, .. } = *self;
        Options { move_order, tie_break, goal_test, seed, limits, ..Options::default() }
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Limits")]
pub struct Machine {
    /// The most time for each board [default: 2 for auto above 16 cells, otherwise none]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time: Option<Duration>,
    /// The most memory, such as 500MB or 8GiB; a bare number is in MB [default: 3/4 of what is free]
    #[arg(long, value_name = "SIZE", value_parser = bytes)]
    memory: Option<u64>,
    #[command(flatten)]
    pub cores: Cores,
}

impl Machine {
    pub fn limits(&self) -> Limits {
        Limits { time: self.time, memory: self.memory, ..Limits::default() }
    }
}

#[derive(clap::Args, Default)]
pub struct Cores {
    /// The threads to use [default: all cores]
    #[arg(long, value_name = "N", value_parser = threads)]
    pub threads: Option<NonZeroUsize>,
}

impl Cores {
    /// From here on, Ctrl-C asks the solver to stop.
    pub fn solver(&self) -> Solver {
        Solver::new(Cache::standard(), self.threads).with_monitor(terminal::monitor())
    }
}

#[derive(clap::Args)]
pub struct Cuts {
    /// In text: the steps to show
    #[arg(long, default_value_t = 100, value_name = "N")]
    pub max_steps: usize,
    /// In text: the nodes to show of each list
    #[arg(long, default_value_t = 20, value_name = "N")]
    pub max_list: usize,
    /// In a tree: the nodes to draw. The solution is always drawn whole
    #[arg(long, default_value_t = 100, value_name = "N")]
    pub max_nodes: usize,
}

/// Text for people, or JSON for programs.
#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum TextOrJson {
    Text,
    Json,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.trim().trim_end_matches('s').parse().ok().filter(|seconds| (0.0..=1e9).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("write a number of seconds from 0 to 1,000,000,000")
}

fn threads(text: &str) -> Result<NonZeroUsize, &'static str> {
    text.trim().parse().map_err(|_| "write a whole number, 1 or more")
}

fn bytes(text: &str) -> Result<u64, &'static str> {
    let with_unit = if text.parse::<f64>().is_ok() { format!("{text}MB") } else { text.to_owned() };
    with_unit.parse().map(|ByteSize(bytes)| bytes).map_err(|_| "write a size such as 500MB or 8GiB")
}

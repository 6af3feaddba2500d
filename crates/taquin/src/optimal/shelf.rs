//! The partitions that boards of 17 to 25 cells choose from, and which of their tables to have ready.
//!
//! A wider choice gives a better pair, so the shelf fills as the work grows: a fixed share of the time of each round
//! may go to building or loading tables, and what is not spent is saved up for later rounds and boards.

use std::sync::{
    Arc, Mutex,
    atomic::{AtomicU64, Ordering::Relaxed},
};

use rustc_hash::FxHashMap;

use super::{MAX_CELLS, MAX_DEPTH, MAX_SHELF_CELLS, Plan, automaton::Automaton, frontier::MAX_PATTERNS};
use crate::{
    platform::{Limit, Watch},
    puzzle::{Puzzle, Size},
    tables::{Partition, Pattern, Recipe, Store, catalogue},
};

/// Up to this many cells there are also partitions into three patterns. Beyond, their entries would not fit 32 bits.
const MOST_CELLS_IN_THREE: usize = 21;
/// The most bytes of tables for one size of board.
const MOST_BYTES: u64 = 4_000_000_000;
/// The automata, best first. On 5x5 they leave 0.66, 0.74 and 1 times the nodes; 2^26 paths would leave 0.60.
const AUTOMATON_EFFORTS: [u32; 3] = [22, 20, 16];

/// The catalogues that have been drawn up, and the time that has been saved for tables.
#[derive(Default)]
pub(crate) struct Shelf {
    catalogues: Mutex<FxHashMap<(Size, usize), Catalogue>>,
    credit: AtomicU64,
}

type Catalogue = Arc<[Arc<Item>]>;

/// A partition for one goal cell of the blank.
pub(super) struct Item {
    pub partition: Partition,
    pub goal_blank: usize,
    /// Tables are acquired in this order: small before large, then compact before straggling.
    rank: (usize, u32),
    recipes: Vec<Recipe>,
}

/// The partitions and the automaton that a round can afford.
pub(super) struct Stock {
    pub items: Vec<Arc<Item>>,
    pub automaton_effort: u32,
}

impl Shelf {
    /// Saves up `nanos` for tables.
    pub fn earn(&self, nanos: u64) {
        let _ = self.credit.fetch_update(Relaxed, Relaxed, |credit| Some(credit.saturating_add(nanos)));
    }

    /// Builds all the tables for a size. They serve every goal, since a search may run from the goal to the start.
    pub fn fill(&self, size: Size, store: &Store, watch: &Watch) -> Result<(), Limit> {
        self.stock(size, &Vec::from_iter(0..size.cells()), u64::MAX, store, watch).map(drop)
    }

    /// Whether `plan` is one that a round of `puzzle` with this bound could have been given, within the limits.
    pub fn offers(&self, plan: &Plan, puzzle: &Puzzle, bound: u32, store: &Store, watch: &Watch) -> bool {
        let (size, [first, second], mut bill) = (puzzle.size(), &plan.partitions, store.bill());
        let is_known = (MAX_CELLS + 1..=MAX_SHELF_CELLS).contains(&size.cells())
            && bound <= MAX_DEPTH
            && AUTOMATON_EFFORTS.contains(&plan.automaton_effort)
            && first.0.len() == second.0.len();
        let is_affordable = |partition: &Partition| {
            let items = self.catalogue(size, puzzle.goal().blank());
            let item = items.iter().find(|item| item.partition == *partition);
            let automaton = Automaton::recipe(size, plan.automaton_effort);
            item.is_some_and(|item| bill.add(item.recipes.iter().chain([&automaton]), u64::MAX, watch))
        };
        is_known && plan.partitions.iter().all(is_affordable)
    }

    /// Brings into memory what the savings pay for. The first partition may take `at_least` nanoseconds.
    pub(super) fn stock(
        &self,
        size: Size,
        goal_blanks: &[usize],
        at_least: u64,
        store: &Store,
        watch: &Watch,
    ) -> Result<Stock, Limit> {
        let mut items: Vec<_> = goal_blanks.iter().flat_map(|&blank| self.catalogue(size, blank).to_vec()).collect();
        items.sort_by_key(|item| item.rank);
        let (credit, mut bill) = (self.credit.load(Relaxed), store.bill());
        let mut afford =
            |effort: &u32| bill.add([&Automaton::recipe(size, *effort)], credit.max(at_least / 8) / 2, watch);
        let Some(automaton_effort) = AUTOMATON_EFFORTS.into_iter().find(&mut afford) else {
            return Ok(Stock { items: Vec::new(), automaton_effort: 0 });
        };
        let (mut sizes, mut bytes, mut first_users) = (FxHashMap::default(), 0, Vec::new());
        let is_affordable = |item: &&Arc<Item>| {
            let more: u64 = item.recipes.iter().filter(|new| !sizes.contains_key(&new.name)).map(|new| new.bytes).sum();
            let nanos = if sizes.is_empty() { credit.max(at_least) } else { credit.max(at_least / 16) };
            if more > 0 && (bytes + more > MOST_BYTES || !bill.add(&item.recipes, nanos, watch)) {
                return false;
            } else if more > 0 {
                sizes.extend(item.recipes.iter().map(|recipe| (recipe.name.clone(), recipe.bytes)));
                bytes = sizes.values().sum();
                first_users.push(Arc::clone(item));
            }
            true
        };
        let items: Vec<_> = items.iter().filter(is_affordable).cloned().collect();
        if !items.is_empty() {
            let _ = self.credit.fetch_update(Relaxed, Relaxed, |credit| Some(credit.saturating_sub(bill.nanos)));
            bill.announce(watch);
            Automaton::fetch(size, automaton_effort, store, watch)?;
            for item in first_users {
                store.lookups(size, item.goal_blank, &item.partition.0, watch)?;
            }
        }
        Ok(Stock { items, automaton_effort })
    }

    fn catalogue(&self, size: Size, goal_blank: usize) -> Catalogue {
        let draw_up = || {
            let mut known = FxHashMap::default();
            let mut item = |(lack, partition): (u32, Partition)| {
                let mut pattern =
                    |&homes| *known.entry(homes).or_insert_with(|| Pattern::canonical(size, homes, goal_blank).0);
                let patterns: Vec<Pattern> = partition.0.iter().map(&mut pattern).collect();
                let largest = patterns.iter().max_by_key(|pattern| pattern.tiles()).expect("a pattern");
                let recipes = patterns.iter().map(|pattern| pattern.recipe()).chain([largest.atlas_recipe()]).collect();
                Arc::new(Item { rank: (largest.tiles(), lack), partition, goal_blank, recipes })
            };
            let fewest = if size.cells() <= MOST_CELLS_IN_THREE { 3 } else { MAX_PATTERNS };
            (fewest..=MAX_PATTERNS).flat_map(|count| catalogue(size, goal_blank, count)).map(&mut item).collect()
        };
        self.catalogues.lock().unwrap().entry((size, goal_blank)).or_insert_with(draw_up).clone()
    }
}

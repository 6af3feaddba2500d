use rustc_hash::FxHashMap;

use super::{Cache, Recipe};
use crate::platform::{Progress, Watch};

/// The pace of loading a cached file.
const BYTES_PER_NANO: u64 = 8;
/// Writing this much to the cache is announced.
const NOTABLE_BYTES: u64 = 250_000_000;

/// What it would cost to bring more tables into memory.
pub(crate) struct Bill<'a> {
    cache: &'a Cache,
    /// The bytes of all that is in memory or on the bill, by name.
    held: FxHashMap<String, u64>,
    /// Whether the cache has a file, for the names that were asked about.
    cached: FxHashMap<String, bool>,
    /// The time on one thread.
    pub nanos: u64,
    /// The memory, with all that is there already.
    pub bytes: u64,
    /// The sizes of the files that would be written.
    unbuilt: Vec<u64>,
}

impl<'a> Bill<'a> {
    pub(super) fn new(cache: &'a Cache, held: FxHashMap<String, u64>) -> Self {
        Self { cache, bytes: held.values().sum(), held, cached: FxHashMap::default(), nanos: 0, unbuilt: Vec::new() }
    }

    /// Adds all of `recipes`, unless the bill would then exceed `nanos`, the memory, or half the time that is left.
    pub fn add<'r>(&mut self, recipes: impl IntoIterator<Item = &'r Recipe>, nanos: u64, watch: &Watch) -> bool {
        let mut new: Vec<(&Recipe, bool)> = Vec::new();
        for recipe in recipes {
            if !self.held.contains_key(&recipe.name) && new.iter().all(|(other, _)| other.name != recipe.name) {
                new.push((recipe, *self.cached.entry(recipe.name.clone()).or_insert_with(|| self.cache.holds(recipe))));
            }
        }
        let time = |&(recipe, is_cached): &(&Recipe, bool)| match is_cached {
            true => recipe.bytes / BYTES_PER_NANO + recipe.build_nanos.min(500_000),
            false => recipe.build_nanos,
        };
        let unbuilt = || new.iter().filter(|(_, is_cached)| !is_cached).map(|(recipe, _)| recipe);
        let total = self.nanos + new.iter().map(time).sum::<u64>();
        let bytes = self.bytes + new.iter().map(|(recipe, _)| recipe.bytes).sum::<u64>();
        let is_affordable = new.is_empty()
            || total <= nanos
                && watch.time_left().is_none_or(|left| u128::from(total) < left.as_nanos() / 2)
                && watch.fits_once(bytes + unbuilt().map(|recipe| recipe.scratch).max().unwrap_or(0));
        if is_affordable {
            (self.nanos, self.bytes) = (total, bytes);
            self.unbuilt.extend(unbuilt().filter(|recipe| recipe.scratch > 0).map(|recipe| recipe.bytes));
            self.held.extend(new.iter().map(|(recipe, _)| (recipe.name.clone(), recipe.bytes)));
        }
        is_affordable
    }

    /// Says what is about to be written, if it is much.
    pub fn announce(&self, watch: &Watch) {
        let bytes = self.unbuilt.iter().sum();
        if bytes >= NOTABLE_BYTES && self.cache.folder().is_some() {
            watch.monitor.progress(Progress::Writing { tables: self.unbuilt.len(), bytes });
        }
    }
}

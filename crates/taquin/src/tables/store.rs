use std::{
    collections::BTreeSet,
    hash::Hash,
    sync::{Arc, Mutex},
};

use rustc_hash::FxHashMap;

use super::{Atlas, Bill, Blob, Cache, CellSet, Lookup, Pattern, Recipe, build::build};
use crate::{
    platform::{Limit, Threads, Watch, memory::Pages, try_alone},
    puzzle::Size,
};

/// The tables that a solver has in memory, the cache behind them, and the threads that build them.
pub(crate) struct Store {
    pub cache: Cache,
    pub threads: Threads,
    atlases: Memo<(Size, Vec<usize>), Atlas>,
    blobs: Memo<String, Blob>,
    /// The bytes of each, by the name of its recipe.
    held: Mutex<FxHashMap<String, u64>>,
    /// A build takes all threads, so there is one at a time.
    building: Mutex<()>,
}

type Memo<K, V> = Mutex<FxHashMap<K, Arc<V>>>;

impl Store {
    pub fn new(cache: Cache, threads: Threads) -> Self {
        let (atlases, blobs, held, building) = Default::default();
        Self { cache, threads, atlases, blobs, held, building }
    }

    /// A bill on which all that is in memory comes free.
    pub fn bill(&self) -> Bill<'_> {
        Bill::new(&self.cache, self.held.lock().unwrap().clone())
    }

    /// The words that `recipe` describes: from memory, from the cache, or newly built.
    pub fn fetch(
        &self,
        recipe: &Recipe,
        watch: &Watch,
        build: impl FnOnce() -> Result<Pages<u64>, Limit> + Send,
    ) -> Result<Arc<Blob>, Limit> {
        self.remembered(&self.blobs, recipe.name.clone(), recipe, watch, || self.cache.fetch(recipe, watch, build))
    }

    /// A table for each set of goal cells, all over one atlas.
    pub fn lookups(
        &self,
        size: Size,
        goal_blank: usize,
        sets: &[CellSet],
        watch: &Watch,
    ) -> Result<Vec<Lookup>, Limit> {
        let forms: Vec<_> = sets.iter().map(|&homes| Pattern::canonical(size, homes, goal_blank)).collect();
        let tile_counts = Vec::from_iter(forms.iter().map(|(pattern, _)| pattern.tiles()).collect::<BTreeSet<_>>());
        let (largest, _) = forms.iter().max_by_key(|(pattern, _)| pattern.tiles()).expect("a pattern");
        let (key, lay_out) = ((largest.size, tile_counts.clone()), || Ok(Atlas::new(largest.size, &tile_counts)?));
        let atlas = self.remembered(&self.atlases, key, &largest.atlas_recipe(), watch, lay_out)?;
        let lookup = |(&homes, form): (&CellSet, (Pattern, _))| {
            let bits = self.fetch(&form.0.recipe(), watch, || build(form.0, &atlas, watch))?;
            Ok(Lookup::new(atlas.clone(), bits, size, homes, form))
        };
        sets.iter().zip(forms.iter().copied()).map(lookup).collect()
    }

    fn remembered<K: Eq + Hash, V: Send>(
        &self,
        memo: &Memo<K, V>,
        key: K,
        recipe: &Recipe,
        watch: &Watch,
        make: impl FnOnce() -> Result<V, Limit> + Send,
    ) -> Result<Arc<V>, Limit> {
        let known = || memo.lock().unwrap().get(&key).cloned();
        let _alone = match watch.wait_for(|| known().map(Ok).or_else(|| try_alone(&self.building).map(Err)))? {
            Ok(known) => return Ok(known),
            Err(alone) => alone,
        };
        if let Some(known) = known() {
            return Ok(known);
        }
        let made = Arc::new(self.threads.install(make)?);
        memo.lock().unwrap().insert(key, made.clone());
        self.held.lock().unwrap().insert(recipe.name.clone(), recipe.bytes);
        Ok(made)
    }
}

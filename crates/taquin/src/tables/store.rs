use std::{
    collections::{BTreeSet, hash_map::Entry},
    sync::{Arc, Mutex},
};

use rustc_hash::FxHashMap;

use super::{Atlas, Blob, Cache, CellSet, Lookup, Pattern, build::build};
use crate::{
    platform::{Limit, Threads, Watch},
    puzzle::Size,
};

/// The tables that a solver has in memory, the cache behind them, and the threads that build them.
pub(crate) struct Store {
    pub cache: Cache,
    pub threads: Threads,
    loaded: Mutex<Loaded>,
}

#[derive(Default)]
struct Loaded {
    atlases: FxHashMap<(Size, Vec<usize>), Arc<Atlas>>,
    tables: FxHashMap<Pattern, Arc<Blob>>,
}

impl Store {
    pub fn new(cache: Cache, threads: Threads) -> Self {
        Self { cache, threads, loaded: Mutex::default() }
    }

    /// Whether the table is known to be in memory. It does not wait for a build.
    pub fn is_loaded(&self, pattern: Pattern) -> bool {
        self.loaded.try_lock().is_ok_and(|loaded| loaded.tables.contains_key(&pattern))
    }

    /// A table for each set of goal cells, all over one atlas: from memory, from the cache, or newly built.
    pub fn lookups(
        &self,
        size: Size,
        goal_blank: usize,
        sets: &[CellSet],
        watch: &Watch,
    ) -> Result<Vec<Lookup>, Limit> {
        let forms: Vec<_> = sets.iter().map(|&homes| Pattern::canonical(size, homes, goal_blank)).collect();
        let tile_counts = Vec::from_iter(forms.iter().map(|(pattern, _)| pattern.tiles()).collect::<BTreeSet<_>>());
        let Loaded { atlases, tables } = &mut *watch.wait_for(|| self.loaded.try_lock().ok())?;
        let atlas = remembered(atlases.entry((forms[0].0.size, tile_counts.clone())), || {
            Ok(self.threads.install(|| Atlas::new(forms[0].0.size, &tile_counts))?)
        })?;
        let lookup = |(&homes, form): (&CellSet, (Pattern, _))| {
            let fetch = || self.cache.fetch(&form.0.recipe(), watch, || build(form.0, &atlas, watch));
            let bits = remembered(tables.entry(form.0), || self.threads.install(fetch))?;
            Ok(Lookup::new(atlas.clone(), bits, size, homes, form))
        };
        sets.iter().zip(forms.iter().copied()).map(lookup).collect()
    }
}

fn remembered<K, V>(entry: Entry<K, Arc<V>>, make: impl FnOnce() -> Result<V, Limit>) -> Result<Arc<V>, Limit> {
    Ok(match entry {
        Entry::Occupied(known) => known.get().clone(),
        Entry::Vacant(place) => place.insert(Arc::new(make()?)).clone(),
    })
}

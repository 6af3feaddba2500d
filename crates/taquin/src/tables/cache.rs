//! The folder where tables wait for the next run.
//!
//! A file is written under a temporary name and renamed, so it is whole or absent, and a file that is in use is never
//! changed. Its checksum is tested at every load. Whatever goes wrong, the table is built again in memory.

use std::{
    cmp::Reverse,
    fs::{self, File, TryLockError},
    io::{self, Write},
    path::{Path, PathBuf},
    time::SystemTime,
};

use bytesize::ByteSize;
use etcetera::BaseStrategy;
use memmap2::Mmap;
use rayon::prelude::*;
use twox_hash::XxHash3_64;

use crate::{
    Error,
    platform::{Limit, Progress, Watch, memory::Pages},
};

const MAGIC: u64 = u64::from_le_bytes(*b"TAQUINtb");
/// Rises with every change to the header or to the meaning of any table.
const VERSION: u64 = 1;
const EXTENSION: &str = "taquin-table";

/// The magic, the version, the number of words that follow and their checksum, padded to a cache line.
type Header = [u64; 8];

/// Something that can be built and cached, and estimates of its cost.
#[derive(Clone)]
pub(crate) struct Recipe {
    pub name: String,
    pub bytes: u64,
    /// The further memory that building it takes.
    pub scratch: u64,
    /// On one thread.
    pub build_nanos: u64,
}

impl Recipe {
    /// Whether a file would save any time.
    fn is_worth_a_file(&self) -> bool {
        self.build_nanos > 200_000
    }
}

/// The words of a table.
pub(crate) enum Blob {
    Built(Pages<u64>),
    Mapped(Mmap),
}

impl Blob {
    pub fn words(&self) -> &[u64] {
        match self {
            Self::Built(words) => words,
            Self::Mapped(file) => bytemuck::cast_slice(&file[size_of::<Header>()..]),
        }
    }
}

/// Where tables are kept between runs.
#[derive(Clone, Debug)]
pub struct Cache {
    folder: Option<PathBuf>,
    limit: u64,
}

/// A table in the cache.
#[derive(Clone, Debug)]
pub struct CachedFile {
    /// The board size, the kind of table, and what sets it apart from others of its kind.
    pub name: String,
    /// The length of the file.
    pub bytes: u64,
    path: PathBuf,
}

/// The state of a cached file. All but a sound one are rebuilt when next needed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub enum Health {
    /// Whole, and in this version's format.
    Sound,
    /// In another version's format.
    Outdated,
    /// Unreadable, cut short or altered.
    Damaged,
}

impl Cache {
    const DEFAULT_LIMIT: u64 = 8_000_000_000;

    /// The folder that `TAQUIN_CACHE` names, or else `taquin` in the platform's cache folder.
    ///
    /// Its limit is 8 GB, or the size in `TAQUIN_CACHE_LIMIT`, such as `500MB`.
    pub fn standard() -> Self {
        let limit = std::env::var("TAQUIN_CACHE_LIMIT").ok().and_then(|text| Some(text.parse::<ByteSize>().ok()?.0));
        let chosen = std::env::var_os("TAQUIN_CACHE").filter(|folder| !folder.is_empty()).map(PathBuf::from);
        let native = || Some(etcetera::base_strategy::choose_native_strategy().ok()?.cache_dir().join("taquin"));
        Self { folder: chosen.or_else(native), limit: limit.unwrap_or(Self::DEFAULT_LIMIT) }
    }

    /// A cache in `folder`, which is made when first needed.
    pub fn at(folder: impl Into<PathBuf>) -> Self {
        Self { folder: Some(folder.into()), ..Self::none() }
    }

    /// No cache: each solver builds its tables anew.
    pub fn none() -> Self {
        Self { folder: None, limit: Self::DEFAULT_LIMIT }
    }

    /// Keeps the tables within `bytes`. To make room for a new one, those unused for longest are deleted.
    pub fn with_limit(self, bytes: u64) -> Self {
        Self { limit: bytes, ..self }
    }

    /// The folder, if there is one.
    pub fn folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    /// The cached tables, by name.
    pub fn list(&self) -> Result<Vec<CachedFile>, Error> {
        let tables = self.own_files()?.into_iter().filter(|path| path.extension().is_some_and(|end| end == EXTENSION));
        let describe = |path: PathBuf| {
            let name = path.file_stem()?.to_string_lossy().into_owned();
            Some(CachedFile { name, bytes: path.metadata().ok()?.len(), path })
        };
        Ok(tables.filter_map(describe).collect())
    }

    /// Deletes the tables, and what interrupted builds left. Other files in the folder stay.
    pub fn clear(&self) -> Result<(), Error> {
        self.own_files()?.iter().try_for_each(|path| fs::remove_file(path).map_err(|cause| failure(path, &cause)))
    }

    fn own_files(&self) -> Result<Vec<PathBuf>, Error> {
        let Some(folder) = self.folder().filter(|folder| folder.exists()) else { return Ok(Vec::new()) };
        let entries = fs::read_dir(folder).map_err(|cause| failure(folder, &cause))?;
        let endings = ["", ".part", ".lock"].map(|extra| format!(".{EXTENSION}{extra}"));
        let mut paths: Vec<PathBuf> = entries.flatten().map(|entry| entry.path()).collect();
        paths.retain(|path| endings.iter().any(|ending| path.to_string_lossy().ends_with(ending)));
        paths.sort();
        Ok(paths)
    }

    fn path(&self, recipe: &Recipe) -> Option<PathBuf> {
        Some(self.folder().filter(|_| recipe.is_worth_a_file())?.join(format!("{}.{EXTENSION}", recipe.name)))
    }

    /// Whether there is a file for `recipe`, sound or not.
    pub(crate) fn holds(&self, recipe: &Recipe) -> bool {
        self.path(recipe).is_some_and(|path| path.exists())
    }

    /// Loads a table, or builds and saves it.
    pub(crate) fn fetch(
        &self,
        recipe: &Recipe,
        watch: &Watch,
        build: impl FnOnce() -> Result<Pages<u64>, Limit>,
    ) -> Result<Blob, Limit> {
        let name = &recipe.name;
        let Some(path) = self.path(recipe) else { return build().map(Blob::Built) };
        if let Ok(blob) = load(&path, name) {
            let _ = File::options().append(true).open(&path).and_then(|file| file.set_modified(SystemTime::now()));
            return Ok(blob);
        }
        let lock = lock(&path, watch)?;
        // Whoever held the lock may have just built the table.
        if let Ok(blob) = load(&path, name) {
            return Ok(blob);
        }
        let words = build()?;
        if let Err(cause) =
            lock.and_then(|_held| self.make_room(size_of_val(&*words)).and_then(|()| save(&path, name, &words)))
        {
            watch.monitor.progress(Progress::NotSaved { name, cause: &cause });
        }
        Ok(Blob::Built(words))
    }

    /// Deletes the files that were loaded longest ago until a table of `bytes` fits the limit.
    fn make_room(&self, bytes: usize) -> io::Result<()> {
        let mut room = (self.limit.checked_sub((size_of::<Header>() + bytes) as u64))
            .ok_or_else(|| io::Error::other("it is larger than the cache's limit"))?;
        let mut files = self.list().map_err(io::Error::other)?;
        files.sort_by_cached_key(|file| Reverse(file.path.metadata().and_then(|facts| facts.modified()).ok()));
        for file in files {
            match room.checked_sub(file.bytes) {
                Some(left) => room = left,
                // Another process may have deleted it already, or hold it open.
                None => drop(fs::remove_file(file.path)),
            }
        }
        Ok(())
    }
}

impl CachedFile {
    /// Reads the whole file and tests its checksum.
    pub fn verify(&self) -> Health {
        load(&self.path, &self.name).err().unwrap_or(Health::Sound)
    }
}

fn failure(path: &Path, cause: &io::Error) -> Error {
    Error::Cache(format!("{}: {cause}", path.display()))
}

/// Waits for the sole right to write `path`. The system takes it back from a process that dies.
fn lock(path: &Path, watch: &Watch) -> Result<io::Result<File>, Limit> {
    let made = path.parent().map_or(Ok(()), fs::create_dir_all);
    let file = match made.and_then(|()| File::create(path.with_added_extension("lock"))) {
        Ok(file) => file,
        failed => return Ok(failed),
    };
    // Where the file system has no locks, writers may clash; the checksum then rejects what they wrote.
    watch.wait_for(|| (!matches!(file.try_lock(), Err(TryLockError::WouldBlock))).then_some(()))?;
    Ok(Ok(file))
}

/// The checksum covers the name too, so that a renamed file is no other table.
fn header(name: &str, payload: &[u8]) -> Header {
    let mut sums: Vec<u64> = payload.par_chunks(2 << 20).map(XxHash3_64::oneshot).collect();
    sums.push(XxHash3_64::oneshot(name.as_bytes()));
    [MAGIC, VERSION, payload.len() as u64, XxHash3_64::oneshot(bytemuck::cast_slice(&sums)), 0, 0, 0, 0]
}

fn save(path: &Path, name: &str, words: &[u64]) -> io::Result<()> {
    let (part, payload) = (path.with_added_extension("part"), bytemuck::cast_slice(words));
    let write = || {
        let mut file = File::create(&part)?;
        file.write_all(bytemuck::bytes_of(&header(name, payload)))?;
        file.write_all(payload)?;
        fs::rename(&part, path)
    };
    write().inspect_err(|_| drop(fs::remove_file(&part)))
}

#[allow(unsafe_code)]
fn load(path: &Path, name: &str) -> Result<Blob, Health> {
    // SAFETY: the cache replaces a file only by renaming another over it, which leaves this mapping as it was.
    let file = File::open(path).and_then(|file| unsafe { Mmap::map(&file) }).map_err(|_| Health::Damaged)?;
    #[cfg(target_os = "linux")]
    let _ = file.advise(memmap2::Advice::HugePage);
    let (head, payload) = file.split_at_checked(size_of::<Header>()).ok_or(Health::Damaged)?;
    match bytemuck::pod_read_unaligned::<Header>(head) {
        [MAGIC, version, ..] if version != VERSION => Err(Health::Outdated),
        found if found == header(name, payload) => Ok(Blob::Mapped(file)),
        _ => Err(Health::Damaged),
    }
}

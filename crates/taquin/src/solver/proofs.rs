//! Boards of more than 16 cells: on this machine, from a checkpoint, or in units for other machines.

use std::time::Duration;

use super::{Company, Options, Solver, fresh_seed};
use crate::{
    Algorithm, Error, optimal,
    platform::{Limit, Limits, Progress, Watch},
    proof::{Checkpoint, Demands, Finding, Proof, Unit, Workshop},
    puzzle::Puzzle,
    report::Report,
};

/// What [`Algorithm::Auto`] spends on a board of more than 16 cells.
const DEFAULT_TIME: Duration = Duration::from_secs(2);
/// How often a proof stops to note its state in a checkpoint.
const PAUSE: Duration = Duration::from_secs(5);

impl Options {
    /// Whether these options solve `puzzle` by a [`Proof`], which is work that can be stored and shared.
    pub fn call_for_proof(&self, puzzle: &Puzzle) -> Result<bool, Error> {
        Ok(puzzle.size().cells() > optimal::MAX_CELLS
            && self.rules()?.algorithm == Algorithm::Auto
            && puzzle.is_solvable())
    }

    fn demands(&self) -> Demands {
        // A limit on nodes takes the place of the default time, so that the result can repeat.
        let is_open_ended = self.optimal || self.limits.nodes.is_some();
        let limits = Limits { time: self.limits.time.or((!is_open_ended).then_some(DEFAULT_TIME)), ..self.limits };
        Demands { optimal: self.optimal, limits, seed: self.seed.unwrap_or_else(fresh_seed) }
    }
}

impl Solver {
    /// Starts a search for a shortest solution whose work can be dealt out, whether or not `options` say `optimal`.
    pub fn begin(&self, puzzle: &Puzzle, options: &Options) -> Result<Proof, Error> {
        match options.rules()?.algorithm {
            Algorithm::Auto => {
                let demands = Options { optimal: true, ..*options }.demands();
                Ok(Proof::new(puzzle.clone(), demands, &self.watch(demands.limits, 1)))
            }
            other => Err(Error::options(format!("only auto can share one search between machines, not {other}"))),
        }
    }

    /// Does the work that cannot be dealt out, until [`Proof::split`] has units to give or some have yet to report.
    ///
    /// Returns false once the proof is complete, or a limit or an interrupt has ended it.
    pub fn advance(&self, proof: &mut Proof) -> bool {
        let _busy = self.threads().work();
        Options::default().call_for_proof(&proof.puzzle) == Ok(true) && proof.run_to_split(&self.workshop(proof, 1))
    }

    /// Expands up to `nodes` of a unit on all of this solver's threads, after it has built or loaded the unit's tables.
    pub fn search_unit(&self, unit: &Unit, nodes: u64) -> Result<Finding, Error> {
        let _busy = self.threads().work();
        let watch = self.watch(Limits { nodes: Some(nodes.max(1)), ..Limits::default() }, 1);
        let shop = Workshop { store: &self.store, shelf: &self.shelf, watch };
        unit.check(&shop)?;
        match unit.clone().search(&shop) {
            (finding, None | Some(Limit::Nodes)) => Ok(finding),
            (_, Some(limit)) => Err(limit.into()),
        }
    }

    /// The report of a proof as it stands. A board of up to 16 cells, which has no units, is solved here.
    pub fn conclude(&self, proof: Proof) -> Result<Report, Error> {
        let Demands { optimal, limits, seed } = proof.demands;
        let options = Options { optimal, limits, seed: Some(seed), ..Options::default() };
        if !options.call_for_proof(&proof.puzzle)? {
            return self.solve(&proof.puzzle, &options);
        }
        let (started, earlier) = (proof.started, proof.earlier);
        let report = self.report(proof.puzzle.clone(), &options, 1, |_, _, _| Ok(proof.outcome()))?;
        Ok(Report { elapsed: earlier + started.elapsed(), ..report })
    }

    /// The report that `checkpoint` holds for board `index`, if it answers `options`. [`Checkpoint::check`] comes first.
    pub fn recall(&self, checkpoint: &Checkpoint, index: u64, puzzle: &Puzzle, options: &Options) -> Option<Report> {
        let entry =
            checkpoint.entry(index).filter(|entry| entry.is_for(puzzle) && entry.is_final(options.demands()))?;
        let (options, elapsed) = (Options { seed: entry.seed, ..*options }, entry.elapsed());
        Some(Report { elapsed, ..self.report(puzzle.clone(), &options, 1, |_, _, _| Ok(entry.outcome())).ok()? })
    }

    fn workshop(&self, proof: &Proof, sharers: usize) -> Workshop<'_> {
        let watch = Watch { started: proof.started, ..self.watch(proof.demands.limits, sharers) };
        Workshop { store: &self.store, shelf: &self.shelf, watch }
    }

    /// A checkpoint that cannot be saved does not end the search.
    pub(super) fn complain(&self, saved: Result<(), Error>) {
        if let Err(cause) = saved {
            self.monitor.progress(Progress::NoCheckpoint { cause: &cause });
        }
    }

    /// Solves one board of a batch, from its entry in a checkpoint if there is one.
    pub(super) fn solve_kept(
        &self,
        puzzle: Puzzle,
        options: &Options,
        company: Company,
        kept: Option<(&Checkpoint, u64)>,
    ) -> Result<Report, Error> {
        if let Some(report) = kept.and_then(|(checkpoint, index)| self.recall(checkpoint, index, &puzzle, options)) {
            return Ok(report);
        }
        if !options.call_for_proof(&puzzle)? {
            let report = self.solve_among(puzzle, options, company)?;
            self.complain(kept.map_or(Ok(()), |(checkpoint, index)| checkpoint.keep_report(index, &report)));
            return Ok(report);
        }
        let mut proof = Proof::new(puzzle, options.demands(), &self.watch(options.limits, 1));
        kept.inspect(|&(checkpoint, index)| checkpoint.resume(index, &mut proof));
        let shop = self.workshop(&proof, company.at_once);
        proof.run(&shop, kept.map(|_| PAUSE), |proof| {
            self.complain(kept.map_or(Ok(()), |(checkpoint, index)| checkpoint.keep_proof(index, proof)))
        });
        self.conclude(proof)
    }
}

//! The plots of the laboratory's results.

use super::{Plot, Series};
use crate::{
    lab::{Census, Comparison, Run},
    notation::counted,
    notation::grouped,
};

impl Census {
    /// The boards at each distance, as SVG.
    pub fn plot(&self) -> String {
        let title = format!("The {} boards of the {} puzzle", grouped(self.counts.iter().sum()), self.goal.size());
        Plot { title, x_label: "Moves from the goal".into(), y_label: "Boards".into() }.histogram(&self.counts)
    }
}

impl Comparison {
    /// The nodes expanded, as SVG: a bar for each way on one board, or a line by depth on many.
    pub fn plot(&self) -> String {
        if self.runs.iter().all(|runs| runs.len() <= 1) {
            let note = |run: &Run| {
                let end = run.length.map_or_else(
                    || run.limit.map_or("unsolvable".into(), |limit| format!("{limit} limit")),
                    |length| counted(length, "move"),
                );
                format!("{} ({end})", grouped(run.expanded))
            };
            let bars: Vec<_> = self
                .runs
                .iter()
                .flatten()
                .map(|run| (&*run.method, run.expanded, note(run), run.length.is_some()))
                .collect();
            return Plot {
                title: "Nodes expanded on one board".into(),
                x_label: "Nodes expanded".into(),
                ..Plot::default()
            }
            .bars(&bars);
        }
        let rows = self.by_depth();
        let line = |run: &Run| {
            let rows = rows.iter().filter(|row| row.method == run.method);
            let points =
                rows.filter_map(|row| Some((row.depth? as f64, row.expanded.filter(|&mean| mean > 0.0)?))).collect();
            Series { name: run.method.clone(), points }
        };
        let series: Vec<_> = self.runs.iter().filter_map(|runs| runs.first().map(line)).collect();
        let (x_label, y_label) =
            ("Moves in the shortest solution".into(), "Mean nodes expanded on solved boards".into());
        Plot { title: "Nodes expanded by solution depth".into(), x_label, y_label }.lines(&series, [false, true])
    }
}

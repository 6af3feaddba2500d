//! The laboratory's results as JSON, where that is more than their fields.

use serde::{Serialize, Serializer};
use serde_json::{Map, Value, json};

use super::{Explanation, Fault, Verdict, Working};
use crate::Puzzle;

impl Explanation {
    /// The object that `docs/laboratory.md` describes. `puzzle` is the one that was explained.
    pub fn json(&self, puzzle: &Puzzle) -> Value {
        let each = |part: fn(&Working) -> Value| -> Map<_, _> {
            let fitting = self.heuristics.iter().filter_map(|(name, working)| Some((name, working.as_ref().ok()?)));
            fitting.map(|(name, working)| (name.to_string(), part(working))).collect()
        };
        json!({
            "board": puzzle.start(),
            "goal": puzzle.goal(),
            "width": puzzle.size().width(),
            "height": puzzle.size().height(),
            "solvable": self.solvable,
            "inversions": self.inversions,
            "goal_inversions": self.goal_inversions,
            "blank_rows": self.blank_rows,
            "argument": self.argument.join(" "),
            "reachable_goals": self.reachable_goals.iter().map(ToString::to_string).collect::<Vec<_>>(),
            "heuristics": each(|working| working.value.into()),
            "working": each(|working| json!(working.terms)),
        })
    }
}

impl Verdict {
    /// The object that `docs/laboratory.md` describes.
    pub fn json(&self) -> Value {
        let fault = self.fault.as_ref();
        json!({
            "valid": fault.is_none(),
            "length": self.length,
            "multi_tile_length": self.multi_tile_length,
            "solvable": self.solvable,
            "shortest": self.shortest,
            "lower_bound": self.solvable.then_some(self.lower_bound),
            "gap": self.gap(),
            "error": fault.map(ToString::to_string),
            "illegal_move": if let Some(Fault::Illegal { number, .. }) = fault { Some(number) } else { None },
            "ends_on": fault.map(Fault::board),
            "valid_as": self.other_reading.map(|style| style.to_string()),
        })
    }
}

/// Writes a whole number without its `.0`, so that whole estimates read back as integers.
pub(super) fn whole<S: Serializer>(number: &(impl Copy + Into<Option<f64>>), serializer: S) -> Result<S::Ok, S::Error> {
    match (*number).into() {
        Some(number) if number as i64 as f64 == number => serializer.serialize_i64(number as i64),
        other => other.serialize(serializer),
    }
}

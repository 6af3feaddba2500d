//! The choices that the page offers.

use serde_json::{Value, json};
use strum::{VariantArray, VariantNames};
use taquin::{Algorithm, GoalTest, Heuristic, NamedGoal, TieBreak};

use crate::limits;

pub fn catalog() -> Value {
    let applies = |to: fn(Algorithm) -> bool| -> Vec<&str> {
        <Algorithm as VariantArray>::VARIANTS.iter().filter(|&&algorithm| to(algorithm)).map(Into::into).collect()
    };
    json!({
        "choices": {
            "algorithm": applies(|_| true),
            "heuristic": <Heuristic as VariantNames>::VARIANTS,
            "tie-break": TieBreak::VARIANTS,
            "goal-test": GoalTest::VARIANTS,
        },
        // A setting that is not named here applies to every algorithm.
        "applies": {
            "heuristic": applies(Algorithm::is_informed),
            "weight": applies(Algorithm::can_be_weighted),
            "tie-break": applies(Algorithm::is_best_first),
            "goal-test": applies(Algorithm::can_test_on_generate),
            "move-order": applies(|algorithm| algorithm != Algorithm::Auto),
        },
        "goals": NamedGoal::VARIANTS.iter().map(NamedGoal::to_string).collect::<Vec<_>>(),
        "requestBytes": limits::REQUEST_BYTES,
    })
}

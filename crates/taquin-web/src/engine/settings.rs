//! The page's fields, as they were typed, under the names of the command's options.

use std::{collections::HashMap, fmt::Display, ops::RangeInclusive, str::FromStr, time::Duration};

use serde::Deserialize;
use strum::VariantNames;
use taquin::{Algorithm, Heuristic, Limits, Options, Size};

use super::refusal::{Blame, Refusal};
use crate::limits;

/// Text by the name of its field. An empty field counts as none.
#[derive(Default, Deserialize)]
pub struct Settings(HashMap<String, String>);

impl Settings {
    pub fn algorithm(&self) -> Result<Algorithm, Refusal> {
        Ok(self.choice("algorithm")?.unwrap_or_default())
    }

    /// The options for `algorithm`. The page keeps the settings that it has no use for, so they are no error.
    pub fn options(&self, algorithm: Algorithm, size: Size) -> Result<Options, Refusal> {
        let mut options = Options { algorithm: Some(algorithm), ..self.base()? };
        if algorithm.is_informed() {
            options.heuristic = self.choice::<Heuristic>("heuristic")?;
            options.heuristic.unwrap_or_default().check(size).blame("heuristic")?;
        }
        if algorithm.can_be_weighted() {
            options.weight = self.parsed("weight")?;
        }
        if !algorithm.can_test_on_generate() {
            options.goal_test = Default::default();
        }
        Ok(options)
    }

    /// The options that do not depend on the method.
    pub fn base(&self) -> Result<Options, Refusal> {
        let limits = Limits {
            depth: self.number("depth-limit", 0..=u32::MAX)?,
            nodes: self.number("node-limit", 1..=u64::MAX)?,
            time: self.number("time", 0.0..=limits::TIME.as_secs_f64())?.map(Duration::from_secs_f64),
            memory: Some(limits::MEMORY),
        };
        Ok(Options {
            move_order: self.parsed("move-order")?.unwrap_or_default(),
            tie_break: self.choice("tie-break")?.unwrap_or_default(),
            goal_test: self.choice("goal-test")?.unwrap_or_default(),
            seed: self.number("seed", 0..=u64::MAX)?,
            limits,
            ..Options::default()
        })
    }

    pub fn text(&self, field: &str) -> Option<&str> {
        self.0.get(field).map(|text| text.trim()).filter(|text| !text.is_empty())
    }

    pub fn number<T>(&self, field: &'static str, range: RangeInclusive<T>) -> Result<Option<T>, Refusal>
    where
        T: FromStr + PartialOrd + Display,
    {
        let wanted = || Refusal::of(field, format!("write a number from {} to {}", range.start(), range.end()));
        let read = |text: &str| text.parse().ok().filter(|number| range.contains(number)).ok_or_else(wanted);
        self.text(field).map(read).transpose()
    }

    pub fn parsed<T: FromStr<Err: Display>>(&self, field: &'static str) -> Result<Option<T>, Refusal> {
        self.text(field).map(str::parse).transpose().blame(field)
    }

    fn choice<T: FromStr + VariantNames>(&self, field: &'static str) -> Result<Option<T>, Refusal> {
        let wanted = |_| Refusal::of(field, format!("choose one of {}", T::VARIANTS.join(", ")));
        self.text(field).map(str::parse).transpose().map_err(wanted)
    }
}

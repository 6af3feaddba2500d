use serde::Serialize;

use crate::puzzle::{Move, PerCell};

/// Where a node's tree has its root.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Side {
    /// At the start.
    Forward,
    /// At the goal: the second tree of a bidirectional search.
    Backward,
}

/// What becomes of a child as it is made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Fate {
    /// It waits to be expanded.
    Open,
    /// It waits in place of a node with the same board and a longer path.
    Cheaper,
    /// It is dropped: its board was seen before.
    Duplicate,
    /// It is dropped: its f is beyond the round's bound, or a neighbour is chosen instead.
    Cut,
}

/// A step of a search.
pub(crate) enum Event {
    /// A round begins, with a bound on f in the units of `Rules::factors`.
    Round {
        bound: f64,
    },
    Root {
        side: Side,
        h: f64,
    },
    /// A waiting node's turn has come.
    Take {
        side: Side,
        tiles: PerCell,
    },
    /// The node that was taken is expanded.
    Expand,
    Child {
        way: Move,
        h: f64,
        fate: Fate,
    },
}

/// Follows a search.
pub(crate) trait Observer {
    /// `event` is only called if somebody is looking.
    fn see(&mut self, event: impl FnOnce() -> Event);
}

impl Observer for () {
    #[inline(always)]
    fn see(&mut self, _: impl FnOnce() -> Event) {}
}

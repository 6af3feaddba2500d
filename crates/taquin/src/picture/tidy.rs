//! A tidy drawing of a forest in linear time (after Reingold and Tilford, 1981), with no recursion.

/// The leftmost and rightmost place of a subtree on each level, the deepest first, less `offset`.
#[derive(Default)]
struct Outline {
    levels: Vec<(f64, f64)>,
    offset: f64,
}

/// The horizontal place of each node, from 0, with neighbours at least 1 apart and parents centred over their children.
/// A parent must come before its children, and siblings go left to right.
pub fn places(parents: &[Option<usize>]) -> Vec<f64> {
    // The roots are the children of one more node.
    let top = parents.len();
    let mut children = vec![Vec::new(); top + 1];
    parents.iter().enumerate().for_each(|(node, parent)| children[parent.unwrap_or(top)].push(node));

    let mut outlines: Vec<Outline> = (0..=top).map(|_| Outline::default()).collect();
    let mut places = vec![0.0; top];
    for node in (0..top).rev().chain([top]) {
        let (mut outline, mut last) = (Outline::default(), 0.0);
        for &child in &children[node] {
            last = outline.append(std::mem::take(&mut outlines[child]));
            places[child] = last;
        }
        children[node].iter().for_each(|&child| places[child] -= last / 2.0);
        outline.offset -= last / 2.0;
        outline.levels.push((-outline.offset, -outline.offset));
        outlines[node] = outline;
    }
    for (node, parent) in parents.iter().enumerate() {
        places[node] += parent.map_or(0.0, |parent| places[parent]);
    }
    let leftmost = places.iter().copied().fold(f64::INFINITY, f64::min);
    places.iter().map(|place| place - leftmost).collect()
}

impl Outline {
    /// Sets `right` as close to this outline as it can stand, joins them, and returns how far it was moved.
    /// It takes time for the shallower of the two alone.
    fn append(&mut self, mut right: Self) -> f64 {
        let shared = self.levels.iter().rev().zip(right.levels.iter().rev());
        let gaps = shared.map(|(ours, theirs)| ours.1 + self.offset - (theirs.0 + right.offset) + 1.0);
        let shift = gaps.fold(0.0, f64::max);
        right.offset += shift;
        if right.levels.len() > self.levels.len() {
            std::mem::swap(self, &mut right);
        }
        let between = right.offset - self.offset;
        for (ours, theirs) in self.levels.iter_mut().rev().zip(right.levels.iter().rev()) {
            *ours = (ours.0.min(theirs.0 + between), ours.1.max(theirs.1 + between));
        }
        shift
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]
        #[test]
        fn nodes_keep_apart_and_parents_are_centred(picks in prop::collection::vec(any::<usize>(), 1..120)) {
            let parents: Vec<_> = picks.iter().enumerate().map(|(node, pick)| (node > 1).then(|| node - 1 - pick % node.min(9))).collect();
            let places = super::places(&parents);
            let depth = |node| std::iter::successors(Some(node), |&node: &usize| parents[node]).count();
            for a in 0..parents.len() {
                prop_assert!((0..a).all(|b| depth(a) != depth(b) || (places[a] - places[b]).abs() > 0.999));
                let below: Vec<_> = (0..parents.len()).filter(|&b| parents[b] == Some(a)).map(|b| places[b]).collect();
                prop_assert!(below.is_sorted());
                prop_assert!(below.is_empty() || (below[0] + below[below.len() - 1] - 2.0 * places[a]).abs() < 1e-6);
            }
        }
    }
}

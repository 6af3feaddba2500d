//! Breadth-first search from both ends.

use super::{
    Event, Observer, Search, Side,
    nodes::{NodeId, Nodes},
    packing::Packing,
    space::{Guide, Space},
};
use crate::{platform::Limit, puzzle::Move};

impl<O: Observer> Search<'_, O> {
    pub(super) fn bidirectional<P: Packing, G: Guide>(&mut self, space: &Space<P, G>) -> Result<Vec<Move>, Limit> {
        let mut trees = [&space.start, &space.goal].map(|root| Nodes::new(space, root));
        self.observer.see(|| Event::Root { side: Side::Forward, h: 0.0 });
        self.observer.see(|| Event::Root { side: Side::Backward, h: 0.0 });
        self.note_waiting(2, 0);
        let meeting = self.meet(space, &mut trees);
        self.note_memory(trees[0].bytes() + trees[1].bytes());
        self.counts.stored = (trees[0].list.len() + trees[1].list.len()) as u64;
        let [there, back] = meeting?;
        let home = trees[1].path(back).into_iter().rev().map(Move::opposite);
        Ok(trees[0].path(there).into_iter().chain(home).collect())
    }

    /// Expands a whole layer at a time, on the side where fewer nodes wait, until a child is in the other tree.
    /// Before that layer the trees had no board in common, so the path through the child is a shortest one.
    fn meet<P: Packing, G: Guide>(
        &mut self,
        space: &Space<P, G>,
        trees: &mut [Nodes<P, G>; 2],
    ) -> Result<[NodeId; 2], Limit> {
        if space.start == space.goal {
            return Ok([0, 0]);
        }
        trees.iter_mut().try_for_each(|tree| tree.reserve(self.watch, || 0))?;
        let mut heads = [0, 0];
        for length in 1..=self.depth_limit() {
            self.lower_bound = length;
            let waiting = [0, 1].map(|side| trees[side].list.len() - heads[side]);
            let side = usize::from(waiting[1] < waiting[0]);
            let [tree, other] = trees.get_disjoint_mut([side, 1 - side]).expect("two sides");
            let in_other = |state: &P::State| other.find(state);
            let layer = heads[side]..tree.list.len();
            heads[side] = layer.end;
            for head in layer {
                self.take(space, tree, head as NodeId, [Side::Forward, Side::Backward][side]);
                let elsewhere = (waiting[1 - side], other.bytes());
                if let Some(id) =
                    self.expand_in_turn(space, tree, head, elsewhere, |child| in_other(child).is_some())?
                {
                    let twin = in_other(&tree.list[id as usize].state).expect("it was just found");
                    return Ok(if side == 0 { [id, twin] } else { [twin, id] });
                }
            }
        }
        Err(Limit::Depth)
    }
}

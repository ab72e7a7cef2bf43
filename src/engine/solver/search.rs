//! The proof search. It answers one question, whether a position scores at least some target, which prunes far more
//! than asking for the score.

use std::hint::select_unpredictable;

use super::book::Section;
use super::bounds::Bounds;
use super::children::Children;
use super::entry::Address;
use super::history::{History, Likeness};
use super::in_progress::InProgress;
use super::layout::with_layout;
use super::near::NearTable;
use super::node::{Board, Node};
use super::ordering::Terms;
use super::queue::Queue;
use super::table::{Key, Part, Table, Tiers};
use super::weights::{Role, Weights};
use crate::engine::budget::{Budget, Exhausted, Meter};
use crate::engine::cpu::{Cpu, Isa, with_isa};
use crate::engine::rules::{Position, Score};

/// A node with at least this many plies to its horizon uses the shared table, and a nearer one the near table.
const FAR: usize = 16;

/// Nearer to the horizon than this, counting lines takes longer than the better order saves.
const THOROUGH: usize = 10;

/// What a thread keeps to itself, from one search to the next.
#[derive(Debug)]
pub(super) struct Notes {
    near: NearTable,
    history: History,
}

impl Notes {
    pub(super) fn new() -> Self {
        Self { near: NearTable::new(), history: History::new() }
    }
}

/// What a search draws on.
pub(super) struct Resources<'a> {
    pub(super) cpu: Cpu,
    /// Without it, every node uses the near table.
    pub(super) shared: Option<&'a Table>,
    pub(super) notes: &'a mut Notes,
    pub(super) books: &'a [Section<'a>],
    pub(super) in_progress: Option<&'a InProgress>,
    pub(super) weights: &'a Weights,
}

/// Proves that the score is at least `target`, or that it is less. The game must not be over, or about to be won.
pub(super) fn test(
    with: &mut Resources,
    position: &Position,
    target: Score,
    budget: &Budget,
) -> Result<Bounds, Exhausted> {
    with_layout!(position.size(), |B| {
        let board = Board::<B>::new(position.size());
        match board.node(position) {
            Some(root) => test_node(with, board, &root, target, budget),
            None => Ok(Bounds::exactly(-Score::win_after(position.disc_count() + 1, position.size()))),
        }
    })
}

pub(super) fn test_node<B: Key>(
    with: &mut Resources,
    board: Board<B>,
    root: &Node<B>,
    target: Score,
    budget: &Budget,
) -> Result<Bounds, Exhausted> {
    let shared = with.shared.map(B::tiers);
    let meter = Meter::new(budget);
    let Resources { books, in_progress, weights, .. } = *with;
    let Notes { near, history } = with.notes;
    with_isa!(with.cpu, |isa| Search { isa, board, shared, near, history, books, in_progress, weights, meter }
        .root(root, target))
}

/// The weights by which a node's moves are ordered.
#[inline(always)]
fn role<B: Key>(board: &Board<B>, node: &Node<B>, target: Score) -> Role {
    Role {
        is_thorough: board.horizon(node, target) >= THOROUGH,
        has_last_disc: board.has_last_disc(node),
        is_attacking: target > Score::DRAW,
    }
}

struct Search<'a, I, B: Key> {
    isa: I,
    board: Board<B>,
    shared: Option<&'a Tiers<B::Word>>,
    near: &'a mut NearTable,
    history: &'a mut History,
    books: &'a [Section<'a>],
    in_progress: Option<&'a InProgress>,
    weights: &'a Weights,
    meter: Meter<'a>,
}

impl<'a, I: Isa, B: Key> Search<'a, I, B> {
    fn root(mut self, node: &Node<B>, target: Score) -> Result<Bounds, Exhausted> {
        let Some(shared) = self.shared_table_for(node, target) else {
            return Ok(Bounds::from_search(target, self.search(node, target)?));
        };
        let address = Address::new(self.board.mirror_key(node.discs), self.board.size());
        let known = shared.bounds(address);
        if known.answer(target).is_some() {
            return Ok(known);
        }
        let proved = Bounds::from_search(target, self.search(node, target)?);
        shared.record(address, proved, self.meter.nodes());
        Ok(proved.and(known))
    }

    #[inline(always)]
    fn shared_table_for(&self, node: &Node<B>, target: Score) -> Option<&'a Part<B::Word>> {
        let horizon = self.board.horizon(node, target);
        self.shared.filter(|_| horizon >= FAR).map(|tiers| tiers.at(horizon))
    }

    /// Returns a lower bound of at least `target`, or an upper bound below it.
    fn search(&mut self, node: &Node<B>, target: Score) -> Result<Score, Exhausted> {
        self.isa.run(
            #[inline(always)]
            || self.visit(node, target),
        )
    }

    #[inline(always)]
    fn visit(&mut self, node: &Node<B>, target: Score) -> Result<Score, Exhausted> {
        self.meter.tick()?;
        if self.board.empty_cells(node) <= 2 {
            return Ok(Score::DRAW);
        }
        // A safe move exists, so the earliest loss is four plies away.
        let worst = -self.board.win_in(node, 4);
        if worst >= target {
            return Ok(worst);
        }
        let win_in_five = self.board.win_in(node, 5);
        if win_in_five < target {
            let is_trap = self.isa.aside(
                #[inline(always)]
                || {
                    let mut children = Children::none();
                    children.list(self.isa, node, drop);
                    children.examine(self.isa, &self.board, node)
                },
            );
            return Ok(if is_trap { self.board.win_in(node, 3) } else { win_in_five });
        }
        match self.shared_table_for(node, target) {
            Some(shared) => self.isa.run(
                #[inline(always)]
                || self.expand_far(shared, node, target, worst),
            ),
            None => self.isa.aside(
                #[inline(always)]
                || self.expand_near(node, target, worst),
            ),
        }
    }

    /// Even the near table is slow to answer beside the work on the children, so that is done meanwhile.
    #[inline(always)]
    fn expand_near(&mut self, node: &Node<B>, target: Score, worst: Score) -> Result<Score, Exhausted> {
        let size = self.board.size();
        let passed = node.discs.after(B::EMPTY).key(&self.board.geometry);
        let mut children = Children::none();
        children.list(
            self.isa,
            node,
            #[inline(always)]
            |cell| self.near.prefetch(passed + cell),
        );
        if let Some(floor) = self.examine(&mut children, node, target) {
            return Ok(floor);
        }
        let recalled = Recalled::of(
            self.isa,
            &children,
            target,
            worst,
            #[inline(always)]
            |cell| self.near.bounds(passed + cell, size),
        );
        let mut best = recalled.best;
        if recalled.open == 0 {
            return Ok(best);
        }
        let reply_target = (-target).next();
        // A forced move is not worth an entry.
        if !node.moves.several() {
            return Ok(-self.search(&children.node(node, 0), reply_target)?);
        }
        let mut queue = Queue::new(children.count());
        queue.keep(recalled.open);
        self.rank(&children, node, target, &mut queue);
        let mut failed = B::EMPTY;
        while best < target
            && let Some((slot, _)) = queue.pop::<I, B>(self.isa)
        {
            let reply = self.search(&children.node(node, slot), reply_target)?;
            self.near.record(passed + children.cell(slot), size, Bounds::from_search(reply_target, reply));
            self.learn(node, target, children.cell(slot), -reply, &mut failed);
            best = best.max(-reply);
        }
        Ok(best)
    }

    /// The children's entries travel from memory while the children are examined and ranked.
    #[inline(always)]
    fn expand_far(
        &mut self,
        shared: &Part<B::Word>,
        node: &Node<B>,
        target: Score,
        worst: Score,
    ) -> Result<Score, Exhausted> {
        let size = self.board.size();
        let key_after = self.isa.aside(
            #[inline(always)]
            || self.board.mirror_keys(node.discs),
        );
        let address = |cell: B| Address::new(key_after(cell), size);
        let mut children = Children::none();
        children.list(
            self.isa,
            node,
            #[inline(always)]
            |cell| shared.prefetch(address(cell)),
        );
        if let Some(floor) = self.examine(&mut children, node, target) {
            return Ok(floor);
        }
        let mut queue = Queue::new(children.count());
        self.rank(&children, node, target, &mut queue);
        let books = self.books.iter().filter(|book| node.disc_count < book.most_discs());
        let recalled = Recalled::of(
            self.isa,
            &children,
            target,
            worst,
            #[inline(always)]
            |cell| match books.clone().find_map(|book| book.score(node.discs.after(cell))) {
                Some(score) => Bounds::exactly(score),
                None => shared.bounds(address(cell)),
            },
        );
        queue.keep(recalled.open);

        let mut best = recalled.best;
        let (mut is_first, mut failed) = (true, B::EMPTY);
        let reply_target = (-target).next();
        while best < target
            && let Some((slot, was_put_off)) = queue.pop::<I, B>(self.isa)
        {
            let cell = children.cell(slot);
            let claim = self.in_progress.map(|in_progress| in_progress.claim(key_after(cell).hash()));
            if let Some(claim) = &claim {
                // The first child usually settles the node, so every thread helps with it.
                if claim.is_none() && !is_first && !was_put_off {
                    queue.put_off(slot);
                    continue;
                }
                is_first = false;
                let known = self.isa.aside(
                    #[inline(always)]
                    || shared.bounds(address(cell)),
                );
                if let Some(reply) = known.answer(reply_target) {
                    best = best.max(-reply);
                    continue;
                }
            }
            // An interrupted search leaves by `?`, so nothing unproved is ever recorded.
            let nodes_before = self.meter.nodes();
            let reply = self.search(&children.node(node, slot), reply_target)?;
            let proved = Bounds::from_search(reply_target, reply);
            let nodes = self.meter.nodes() - nodes_before;
            self.isa.aside(
                #[inline(always)]
                || shared.record(address(cell), proved, nodes),
            );
            self.learn(node, target, cell, -reply, &mut failed);
            best = best.max(-reply);
        }
        Ok(best)
    }

    /// A lower bound of at least `target`, if one needs no search.
    #[inline(always)]
    fn examine(&self, children: &mut Children<B>, node: &Node<B>, target: Score) -> Option<Score> {
        self.isa.aside(
            #[inline(always)]
            || {
                if children.examine(self.isa, &self.board, node) {
                    return Some(self.board.win_in(node, 3));
                }
                children.follow_up(self.isa, &self.board, node, target).then_some(target)
            },
        )
    }

    #[inline(always)]
    fn rank(&self, children: &Children<B>, node: &Node<B>, target: Score, queue: &mut Queue) {
        if !queue.has_choice() {
            return;
        }
        let role = role(&self.board, node, target);
        let weights = &self.weights.0[role.index()];
        if role.is_thorough {
            self.isa.aside(
                #[inline(always)]
                || {
                    let likeness = Likeness::of(&self.board, node);
                    children.rank::<I, true>(
                        self.isa,
                        &Terms::new(self.isa, &self.board, node),
                        weights,
                        #[inline(always)]
                        |cell| self.history.merit(likeness, cell),
                        queue,
                    );
                },
            );
        } else {
            self.isa.aside(
                #[inline(always)]
                || children.rank::<I, false>(self.isa, &Terms::new(self.isa, &self.board, node), weights, |_| 0, queue),
            );
        }
    }

    /// Takes in what the search of one move has found it to be worth.
    #[inline(always)]
    fn learn(&mut self, node: &Node<B>, target: Score, cell: B, worth: Score, failed: &mut B) {
        if worth < target {
            *failed |= cell;
        } else if node.moves.several() && role(&self.board, node, target).is_thorough {
            self.isa.aside(
                #[inline(always)]
                || self.history.record(Likeness::of(&self.board, node), node.moves, cell, *failed),
            );
        }
    }
}

/// What is already proved about a node's children. Every child is looked up before any is searched, since one that is
/// good enough spares the search of all the others.
struct Recalled {
    /// A bit for the slot of each child that has to be searched.
    open: u32,
    /// The node's bound, but for those children.
    best: Score,
}

impl Recalled {
    #[inline(always)]
    fn of<B: Key>(
        isa: impl Isa,
        children: &Children<B>,
        target: Score,
        worst: Score,
        known_after: impl Fn(B) -> Bounds,
    ) -> Self {
        let (mut open, mut secured, mut best_dropped) = (0, worst, worst);
        for slot in 0..children.count() {
            let worth = -isa.aside(
                #[inline(always)]
                || known_after(children.cell(slot)),
            );
            let is_open = worth.upper >= target;
            open |= u32::from(is_open) << slot;
            secured = secured.max(worth.lower);
            best_dropped = select_unpredictable(is_open, best_dropped, best_dropped.max(worth.upper));
        }
        if secured >= target { Self { open: 0, best: secured } } else { Self { open, best: best_dropped } }
    }
}

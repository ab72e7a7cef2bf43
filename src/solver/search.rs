//! The proof search. It answers one question, whether a position scores at least some target, which prunes far more
//! than asking for the score.

use super::book::Section;
use super::bounds::Bounds;
use super::children::{Children, Lanes, Node};
use super::crew::Crew;
use super::table::{self, Key, Part, Table};
use crate::budget::{Budget, Exhausted, Meter};
use crate::cpu::{Cpu, Isa, with_isa};
use crate::rules::geometry::{self, Geometry};
use crate::rules::{Position, Score};

pub(super) const SHARED_WAYS: usize = 4;

/// A node with at least this many plies to its horizon uses the shared table. A nearer one has so small a subtree that
/// a trip to main memory costs more than it saves, so it uses a table that stays in the core's own cache.
const FAR: usize = 16;

/// Only answering seldom secures a faster win than this, so it is not worked out for higher targets.
const BEST_FOLLOW_UP: Score = Score::new(3);

/// What a search draws on.
#[derive(Clone, Copy)]
pub(super) struct Resources<'a> {
    pub(super) cpu: Cpu,
    pub(super) shared: &'a Table<SHARED_WAYS>,
    pub(super) near: &'a Table<1>,
    pub(super) book: Option<Section<'a>>,
    pub(super) crew: Option<&'a Crew>,
}

/// Proves that the score is at least `target`, or that it is less. The game must not be over, or about to be won.
pub(super) fn test(with: Resources, position: &Position, target: Score, budget: &Budget) -> Result<Bounds, Exhausted> {
    with_isa!(with.cpu, |isa| if geometry::is_narrow(position.size()) {
        Search::<_, u64, 8>::new(isa, with, position, budget).root(position, target)
    } else {
        Search::<_, u128, 9>::new(isa, with, position, budget).root(position, target)
    })
}

struct Search<'a, I, B: Key, const LANES: usize> {
    isa: I,
    lanes: Lanes<B, LANES>,
    shared: &'a Part<B, SHARED_WAYS>,
    near: &'a Part<B, 1>,
    book: Option<Section<'a>>,
    crew: Option<&'a Crew>,
    meter: Meter<'a>,
}

impl<'a, I: Isa, B: Key, const LANES: usize> Search<'a, I, B, LANES> {
    fn new(isa: I, with: Resources<'a>, position: &Position, budget: &'a Budget) -> Self {
        Self {
            isa,
            lanes: Lanes::new(Geometry::new(position.size())),
            shared: B::part(with.shared),
            near: B::part(with.near),
            book: with.book,
            crew: with.crew,
            meter: Meter::new(budget),
        }
    }

    fn root(mut self, position: &Position, target: Score) -> Result<Bounds, Exhausted> {
        let (geometry, discs, disc_count) = (self.lanes.geometry, position.discs::<B>(), position.disc_count());
        let moves = geometry.safe_moves(discs.occupied, discs.opponent_threats(&geometry));
        if moves.is_empty() {
            return Ok(Bounds::exactly(-Score::win_after(disc_count + 1, geometry.size)));
        }
        let node = Node { discs, moves, last: B::EMPTY, disc_count };
        if self.horizon(&node, target) < FAR {
            return Ok(Bounds::from_search(target, self.search(&node, target)?));
        }
        let identity = table::identity(discs, &geometry);
        let known = self.shared.place(identity).bounds();
        if known.answer(target).is_some() {
            return Ok(known);
        }
        let proved = Bounds::from_search(target, self.search(&node, target)?);
        self.shared.record(identity, proved, self.meter.nodes());
        Ok(proved.and(known))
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
        let size = self.lanes.geometry.size;
        let win_in = |plies: usize| Score::win_after(node.disc_count + plies - 1, size);
        if node.disc_count + 2 >= size.cells() {
            return Ok(Score::DRAW);
        }
        // A safe move exists, so the earliest loss is four plies away.
        let worst = -win_in(4);
        if worst >= target {
            return Ok(worst);
        }
        if win_in(5) < target {
            return Ok(if self.lanes.wins_in_three::<I>(node) { win_in(3) } else { win_in(5) });
        }
        if self.horizon(node, target) >= FAR {
            self.expand(self.shared, node, target, worst)
        } else {
            self.expand(self.near, node, target, worst)
        }
    }

    /// How many plies the attacker has in which to win.
    #[inline(always)]
    fn horizon(&self, node: &Node<B>, target: Score) -> usize {
        let attacker_needs = target.max((-target).next()).value() as usize;
        (self.lanes.geometry.size.cells() + 2 - node.disc_count).saturating_sub(2 * attacker_needs)
    }

    /// Tries the cheap ways to settle a node before the dear one: its children at a glance, then the table, then search.
    #[inline(always)]
    fn expand<const WAYS: usize>(
        &mut self,
        table: &'a Part<B, WAYS>,
        node: &Node<B>,
        target: Score,
        worst: Score,
    ) -> Result<Score, Exhausted> {
        // The children's entries travel from memory while the children are examined and ranked.
        let mut children = Children::identify::<I>(&self.lanes, node);
        for lane in Lanes::<B, LANES>::of(node.moves) {
            table.place(children.identities[lane]).prefetch();
        }
        let floor = if target <= BEST_FOLLOW_UP {
            children.examine::<I, true>(&self.lanes, node)
        } else {
            children.examine::<I, false>(&self.lanes, node)
        };
        if floor >= target {
            return Ok(floor);
        }
        // A forced move needs no ranking, and near the horizon it is not worth an entry.
        if WAYS != SHARED_WAYS && !node.moves.several() {
            let only = children.node(&self.lanes, node, node.moves.first_index() / B::STRIDE);
            return Ok(-self.search(&only, (-target).next())?);
        }
        children.rank::<I>(&self.lanes, node, target > Score::DRAW);
        let recalled = self.recall(table, node, &mut children, target, worst);
        self.descend(table, node, &mut children, target, recalled)
    }

    /// Looks every child up, since one that is proved good enough spares the search of all the others. Failing that,
    /// drops those that are proved to fall short, and returns the most that they can be worth.
    #[inline(always)]
    fn recall<const WAYS: usize>(
        &self,
        table: &Part<B, WAYS>,
        node: &Node<B>,
        children: &mut Children<B, LANES>,
        target: Score,
        worst: Score,
    ) -> Score {
        let (mut secured, mut best_dropped) = (worst, worst);
        for lane in Lanes::<B, LANES>::of(node.moves) {
            let booked = if WAYS == SHARED_WAYS { self.in_book(&children.node(&self.lanes, node, lane)) } else { None };
            let worth = -booked.map_or(table.place(children.identities[lane]).bounds(), Bounds::exactly);
            let falls_short = worth.upper < target;
            secured = secured.max(worth.lower);
            best_dropped = best_dropped.max(if falls_short { worth.upper } else { worst });
            children.drop_if(lane, falls_short);
        }
        if secured >= target { secured } else { best_dropped }
    }

    /// Searches the queued children until one reaches the target. `best` is what is known without them.
    #[inline(always)]
    fn descend<const WAYS: usize>(
        &mut self,
        table: &'a Part<B, WAYS>,
        node: &Node<B>,
        children: &mut Children<B, LANES>,
        target: Score,
        mut best: Score,
    ) -> Result<Score, Exhausted> {
        let crew = self.crew.filter(|_| WAYS == SHARED_WAYS);
        let reply_target = (-target).next();
        let mut is_first = true;
        while best < target
            && let Some((lane, was_put_off)) = children.pop()
        {
            let identity = children.identities[lane];
            let claim = crew.map(|crew| crew.claim(identity.address()));
            if let Some(claim) = &claim {
                // The first child usually settles the node, so every thread helps with it.
                if claim.is_none() && !is_first && !was_put_off {
                    children.put_off(lane);
                    continue;
                }
                is_first = false;
                if let Some(reply) = table.place(identity).bounds().answer(reply_target) {
                    best = best.max(-reply);
                    continue;
                }
            }
            // An interrupted search leaves by `?`, so nothing unproved is ever recorded.
            let nodes_before = self.meter.nodes();
            let reply = self.search(&children.node(&self.lanes, node, lane), reply_target)?;
            table.record(identity, Bounds::from_search(reply_target, reply), self.meter.nodes() - nodes_before);
            best = best.max(-reply);
        }
        Ok(best)
    }

    #[inline(always)]
    fn in_book(&self, node: &Node<B>) -> Option<Score> {
        self.book.filter(|book| node.disc_count <= book.most_discs())?.score(node.discs)
    }
}

//! The stateless operations: referee, move, analyse, review, solve.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::pool::Cost;
use super::{Caller, Error, Result, Service};
use crate::analysis::{Analysis, Choice, Hint, Level, Opponent, Review};
use crate::budget::Budget;
use crate::lookahead;
use crate::notation::{self, Grid, GridError, ORDER_NODES};
use crate::rules::{Column, Game, Score, Size};

/// A position as the client gave it.
#[derive(Debug, Clone)]
pub(crate) enum Given {
    Moves(Game),
    Grid(Grid),
}

impl Given {
    pub(crate) const fn size(&self) -> Size {
        match self {
            Self::Moves(game) => game.size(),
            Self::Grid(grid) => grid.size,
        }
    }
}

#[derive(Debug, Clone)]
pub(crate) struct PositionQuery {
    pub(crate) given: Given,
    /// One more column, as typed.
    pub(crate) play: Option<String>,
}

#[derive(Debug, Clone)]
pub(crate) struct Refereed {
    pub(crate) game: Game,
    /// Whether the first moves were worked out from a grid.
    pub(crate) inferred: bool,
}

#[derive(Debug, Clone)]
pub(crate) struct MoveQuery {
    pub(crate) position: PositionQuery,
    pub(crate) opponent: Opponent,
    pub(crate) seed: Option<u32>,
    pub(crate) time: Option<Duration>,
}

#[derive(Debug, Clone)]
pub(crate) struct Moved {
    /// The game after the engine's move.
    pub(crate) refereed: Refereed,
    /// `None` if the game was over already.
    pub(crate) choice: Option<Choice>,
    pub(crate) opponent: Opponent,
    pub(crate) seed: u32,
    pub(crate) nodes: u64,
    pub(crate) elapsed: Duration,
}

impl Service {
    pub(crate) async fn referee(&self, query: PositionQuery, caller: &Caller) -> Result<Refereed> {
        self.resolve(query, caller, &self.budget(None)?).await
    }

    pub(crate) async fn make_move(&self, query: MoveQuery, caller: &Caller) -> Result<Moved> {
        let (MoveQuery { position, opponent, seed, time }, started) = (query, Instant::now());
        let budget = self.budget(time)?;
        let mut refereed = self.resolve(position, caller, &budget).await?;
        let seed = seed.map_or_else(getrandom::u32, Ok).map_err(Error::internal)?;
        let (position, solver, nodes_before) = (*refereed.game.position(), Arc::clone(&self.solver), budget.nodes());
        let cost = if position.is_over() { Cost::Trivial } else { cost_of(opponent, position.size()) };
        let choose = move |budget: &Budget| opponent.choose(&position, seed, &solver, budget);
        let choice = self.pool.compute(cost, caller, &budget, choose).await?;
        if let Some(choice) = choice {
            refereed.game.play(choice.column).map_err(Error::internal)?;
        }
        Ok(Moved { refereed, choice, opponent, seed, nodes: budget.nodes() - nodes_before, elapsed: started.elapsed() })
    }

    pub(crate) async fn analyse(
        &self,
        query: PositionQuery,
        time: Option<Duration>,
        caller: &Caller,
    ) -> Result<(Refereed, Analysis, Option<Hint>)> {
        let budget = self.budget(time)?;
        let refereed = self.resolve(query, caller, &budget).await?;
        let (position, solver) = (*refereed.game.position(), Arc::clone(&self.solver));
        let analyse = move |budget: &Budget| Analysis::new(&position, &solver, budget);
        let analysis = self.pool.compute(Cost::Long, caller, &budget, analyse).await?;
        let hint = analysis.hint();
        Ok((refereed, analysis, hint))
    }

    pub(crate) async fn review(
        &self,
        game: Game,
        time: Option<Duration>,
        caller: &Caller,
    ) -> Result<(Refereed, Review)> {
        let solver = Arc::clone(&self.solver);
        let review = move |budget: &Budget| (Review::new(&game, &solver, budget), game);
        let (review, game) = self.pool.compute(Cost::Long, caller, &self.budget(time)?, review).await?;
        Ok((Refereed { game, inferred: false }, review))
    }

    /// The exact score of each legal column. Its clients cannot ask for time, so they get all there is.
    pub(crate) async fn solve(&self, game: &Game, caller: &Caller) -> Result<Vec<(Column, Score)>> {
        let (position, solver) = (*game.position(), Arc::clone(&self.solver));
        let solve = move |budget: &Budget| {
            let score = |(column, child)| solver.score(&child, budget).map(|score| (column, -score));
            position.successors().map(score).collect::<Result<_, _>>().or(Err(Error::NotSolved))
        };
        self.pool.compute(Cost::Long, caller, &self.budget(Some(self.max_time))?, solve).await?
    }

    pub(super) async fn resolve(&self, query: PositionQuery, caller: &Caller, budget: &Budget) -> Result<Refereed> {
        let mut refereed = match query.given {
            Given::Moves(game) => Refereed { game, inferred: false },
            Given::Grid(grid) => Refereed { game: self.order(grid, caller, budget).await?, inferred: true },
        };
        if let Some(column) = query.play {
            notation::play_typed(&mut refereed.game, &column)?;
        }
        Ok(refereed)
    }

    /// A played game's grid takes about a node a disc, so it is tried on the spot before it is given a thread.
    async fn order(&self, grid: Grid, caller: &Caller, budget: &Budget) -> Result<Game> {
        let found = match grid.game(&Budget::unlimited().with_nodes(1024)) {
            Ok(found) => found,
            Err(_) => {
                let search = move |budget: &Budget| grid.game(&budget.with_nodes(ORDER_NODES));
                self.pool.compute(Cost::Long, caller, budget, search).await?.or(Err(Error::OrderNotFound))?
            }
        };
        Ok(found.ok_or(GridError::Unreachable)?)
    }
}

fn cost_of(opponent: Opponent, size: Size) -> Cost {
    let (depth, depth_of) = (opponent.depth(), |level| Opponent::Level(level).depth());
    let trivial = if lookahead::is_quick(size) { Level::Medium } else { Level::Easy };
    match depth {
        Some(_) if depth <= depth_of(trivial) => Cost::Trivial,
        Some(_) if depth <= depth_of(Level::Hard) => Cost::Short,
        _ => Cost::Long,
    }
}

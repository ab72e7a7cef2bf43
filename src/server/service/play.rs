//! Running the stateless operations on the service's threads.

use std::time::Duration;

use super::processor::Computed;
use super::{Caller, Error, Result, Service};
use crate::api::query::{self, Answer, Cost, PositionQuery, Query, Refereed, Task};
use crate::engine::budget::Budget;

/// A played game's grid takes about a node a disc to put in order.
const ORDER_NODES_ON_THE_SPOT: u64 = 1024;

impl Service {
    pub(crate) async fn answer<T: Task + Clone>(&self, query: Query<T>, caller: &Caller) -> Result<Answer<T::Found>> {
        let Query { position, time, task } = query;
        let budget = time.budget(self.max_time)?;
        let refereed = self.referee(position, caller, &budget).await?;
        let cost = task.cost(refereed.game.position());
        let engine = self.engine.clone();
        let work = move |budget: &Budget| task.answer(refereed, &engine.within(budget));
        let computed = self.processor.compute(cost, caller.client, &budget, work).await?;
        unless_spoilt(computed, |answer, had| T::is_weakened(&answer.found, had))
    }

    /// Only a grid whose order of moves is hard to find is given a thread.
    async fn referee(&self, position: PositionQuery, caller: &Caller, budget: &Budget) -> Result<Refereed> {
        match position.referee(&Budget::unlimited().with_nodes(ORDER_NODES_ON_THE_SPOT)) {
            Err(query::Error::OrderNotFound) => {
                let work = move |budget: &Budget| position.referee(budget);
                unless_spoilt(self.processor.compute(Cost::Long, caller.client, budget, work).await?, |_, _| false)
            }
            refereed => Ok(refereed?),
        }
    }
}

/// An answer that the load on the server has made worse is not sent, since a retry will do better.
fn unless_spoilt<T>(
    computed: Computed<Result<T, query::Error>>,
    is_weakened: impl Fn(&T, Duration) -> bool,
) -> Result<T> {
    match (computed.value, computed.held_to) {
        (Ok(value), Some(had)) if is_weakened(&value, had) => Err(Error::Overloaded),
        (Err(query::Error::NotSolved | query::Error::OrderNotFound), Some(_)) => Err(Error::Overloaded),
        (value, _) => Ok(value?),
    }
}

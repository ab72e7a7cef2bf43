//! Running the stateless operations on the service's threads.

use super::{Caller, Result, Service};
use crate::budget::Budget;
use crate::query::{self, Answer, Cost, PositionQuery, Query, Refereed, Task};

/// A played game's grid takes about a node a disc to put in order.
const ORDER_NODES_ON_THE_SPOT: u64 = 1024;

impl Service {
    pub(crate) async fn answer<T: Task>(&self, query: Query<T>, caller: &Caller) -> Result<Answer<T::Found>> {
        let Query { position, time, task } = query;
        let budget = time.budget(self.max_time)?;
        let refereed = self.referee(position, caller, &budget).await?;
        let cost = task.cost(refereed.game.position());
        let engine = self.engine.within(&budget);
        Ok(self.pool.compute(cost, caller, &budget, move |_| task.answer(refereed, &engine)).await??)
    }

    /// Only a grid whose order of moves is hard to find is given a thread.
    async fn referee(&self, position: PositionQuery, caller: &Caller, budget: &Budget) -> Result<Refereed> {
        match position.referee(&Budget::unlimited().with_nodes(ORDER_NODES_ON_THE_SPOT)) {
            Err(query::Error::OrderNotFound) => {
                Ok(self.pool.compute(Cost::Long, caller, budget, move |budget| position.referee(budget)).await??)
            }
            refereed => Ok(refereed?),
        }
    }
}

//! The operations that draw.

use std::time::Duration;

use super::pool::Cost;
use super::{Caller, Error, PositionQuery, Refereed, Result, Service};
use crate::budget::Budget;
use crate::render::{self, Look, RasterError, View};

impl Refereed {
    /// An inferred last move may not be the real one, so it is not marked.
    pub(crate) fn view(&self) -> View {
        View { position: *self.game.position(), last: self.game.last_cell().filter(|_| !self.inferred) }
    }
}

impl Service {
    pub(crate) async fn png(&self, query: PositionQuery, look: Look, caller: &Caller) -> Result<Vec<u8>> {
        let budget = self.budget(Some(self.max_time))?;
        let view = self.resolve(query, caller, &budget).await?.view();
        Ok(self.pool.compute(Cost::Short, caller, &budget, move |_| render::png(view, look)).await??)
    }

    pub(crate) async fn replay(
        &self,
        query: PositionQuery,
        look: Look,
        delay: Duration,
        caller: &Caller,
    ) -> Result<Vec<u8>> {
        let budget = self.budget(Some(self.max_time))?;
        let game = self.resolve(query, caller, &budget).await?.game;
        let draw = move |budget: &Budget| render::gif(&game, look, delay, budget);
        Ok(self.pool.compute(Cost::Long, caller, &budget, draw).await??)
    }
}

impl From<RasterError> for Error {
    fn from(error: RasterError) -> Self {
        if matches!(error, RasterError::Exhausted(_)) { Self::Overloaded } else { Self::internal(error) }
    }
}

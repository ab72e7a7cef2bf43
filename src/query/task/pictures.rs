//! The tasks that draw a position.

use std::time::Duration;

use super::{Cost, Task};
use crate::engine::Engine;
use crate::query::{Refereed, Result};
use crate::render::{self, Look, TextLook};
use crate::rules::Position;

#[derive(Clone)]
pub(crate) struct Text(pub(crate) TextLook);

impl Task for Text {
    type Found = String;

    fn cost(&self, _: &Position) -> Cost {
        Cost::Trivial
    }

    fn find(self, refereed: &mut Refereed, _: &Engine) -> Result<String> {
        Ok(render::text(refereed.view(), &self.0))
    }
}

#[derive(Clone)]
pub(crate) struct Svg(pub(crate) Look);

impl Task for Svg {
    type Found = String;

    fn cost(&self, _: &Position) -> Cost {
        Cost::Trivial
    }

    fn find(self, refereed: &mut Refereed, _: &Engine) -> Result<String> {
        Ok(render::svg(refereed.view(), self.0))
    }
}

#[derive(Clone)]
pub(crate) struct Png(pub(crate) Look);

impl Task for Png {
    type Found = Vec<u8>;

    fn cost(&self, _: &Position) -> Cost {
        Cost::Short
    }

    fn find(self, refereed: &mut Refereed, _: &Engine) -> Result<Vec<u8>> {
        Ok(render::png(refereed.view(), self.0)?)
    }
}

#[derive(Clone)]
pub(crate) struct Replay {
    pub(crate) look: Look,
    pub(crate) delay: Duration,
}

impl Task for Replay {
    type Found = Vec<u8>;

    fn find(self, refereed: &mut Refereed, engine: &Engine) -> Result<Vec<u8>> {
        Ok(render::gif(&refereed.game, self.look, self.delay, &engine.budget())?)
    }
}

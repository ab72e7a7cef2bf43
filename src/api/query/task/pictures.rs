//! The tasks that draw a position.

use std::time::Duration;

use super::{Cost, Task};
use crate::api::query::{Refereed, Result};
use crate::engine::Engine;
use crate::engine::notation;
use crate::engine::render::{self, Look, TextLook, View};
use crate::engine::rules::{Cell, Position};

/// What a picture points out.
#[derive(Debug, Clone)]
pub(crate) struct Pointers {
    pub(crate) marks: Vec<Cell>,
    /// As it was typed. It cannot be played until a grid has become a game.
    pub(crate) line: String,
}

const LINE_IS_LEGAL: &str = "a line is played as it is read";

impl Pointers {
    fn on(self, refereed: &Refereed) -> Result<View> {
        let line = notation::read_line(&self.line, &refereed.game)?;
        Ok(refereed.view().with_marks(self.marks).with_line(line).expect(LINE_IS_LEGAL))
    }
}

#[derive(Clone)]
pub(crate) struct Text(pub(crate) TextLook, pub(crate) Pointers);

impl Task for Text {
    type Found = String;

    fn cost(&self, _: &Position) -> Cost {
        Cost::Trivial
    }

    fn find(self, refereed: &mut Refereed, _: &Engine) -> Result<String> {
        Ok(render::text(self.1.on(refereed)?, &self.0))
    }
}

#[derive(Clone)]
pub(crate) struct Svg(pub(crate) Look, pub(crate) Pointers);

impl Task for Svg {
    type Found = String;

    fn cost(&self, _: &Position) -> Cost {
        Cost::Trivial
    }

    fn find(self, refereed: &mut Refereed, _: &Engine) -> Result<String> {
        Ok(render::svg(self.1.on(refereed)?, self.0))
    }
}

#[derive(Clone)]
pub(crate) struct Png(pub(crate) Look, pub(crate) Pointers);

impl Task for Png {
    type Found = Vec<u8>;

    fn cost(&self, _: &Position) -> Cost {
        Cost::Short
    }

    fn find(self, refereed: &mut Refereed, _: &Engine) -> Result<Vec<u8>> {
        Ok(render::png(self.1.on(refereed)?, self.0)?)
    }
}

#[derive(Clone)]
pub(crate) struct Replay {
    pub(crate) look: Look,
    pub(crate) pointers: Pointers,
    pub(crate) delay: Duration,
    pub(crate) from_ply: usize,
}

impl Task for Replay {
    type Found = Vec<u8>;

    fn find(self, refereed: &mut Refereed, engine: &Engine) -> Result<Vec<u8>> {
        let line = notation::read_line(&self.pointers.line, &refereed.game)?;
        let replay = render::Replay::from(&refereed.game).starting_at(self.from_ply).with_marks(self.pointers.marks);
        Ok(replay.with_line(line).expect(LINE_IS_LEGAL).gif(self.look, self.delay, &engine.budget())?)
    }
}

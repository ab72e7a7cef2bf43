//! `solve --json`: many analyses at once, printed in the order that they were asked for.

use std::io;
use std::num::NonZeroUsize;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result};
use indicatif::ProgressBar;
use serde::Serialize;
use serde_json::Value;

use super::lines;
use crate::api::operations::analysis::{Analyse, AnalysisReply, AnalysisRequest};
use crate::api::{Code, Fields, Operation, Problem, Request, TimeLimit};
use crate::cli::say;
use crate::engine::Engine;
use crate::engine::budget::Budget;
use crate::engine::rules::Size;

/// How many lines each thread may get ahead of the oldest unfinished one. It bounds the memory.
const LINES_AHEAD: usize = 256;

pub(super) struct Batch {
    pub(super) engine: Engine,
    /// For a line that has neither `size` nor `board`.
    pub(super) size: Size,
    /// For a line that has no `time_ms`.
    pub(super) time: Duration,
}

#[derive(Serialize)]
struct Line<T> {
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<Value>,
    #[serde(flatten)]
    reply: T,
}

/// A line of output: a reply, or else a problem.
type Printed = Result<String, String>;

impl Batch {
    /// Returns how many lines got a problem.
    pub(super) fn run(
        &self,
        lines: impl Iterator<Item = io::Result<lines::Line>>,
        threads: NonZeroUsize,
        bar: &ProgressBar,
    ) -> Result<usize> {
        let budget = Budget::unlimited();
        let (to_workers, jobs) = mpsc::channel::<(lines::Line, SyncSender<Printed>)>();
        let jobs = Mutex::new(jobs);
        thread::scope(|scope| {
            let to_workers = to_workers;
            let (to_printer, in_order) = mpsc::sync_channel(LINES_AHEAD * threads.get());
            for _ in 0..threads.get() {
                scope.spawn(|| {
                    let next = || jobs.lock().unwrap_or_else(PoisonError::into_inner).recv().ok();
                    std::iter::from_fn(next).for_each(|(line, done)| _ = done.send(self.answer(line, &budget)));
                });
            }
            let printer = scope.spawn(|| print(in_order, bar).inspect_err(|_| budget.stop()));
            for line in lines.filter(|line| !matches!(line, Ok(Ok(text)) if text.trim().is_empty())) {
                let (done, printed) = mpsc::sync_channel(1);
                if to_workers.send((line.context("cannot read the input")?, done)).is_err()
                    || to_printer.send(printed).is_err()
                {
                    break;
                }
            }
            drop(to_printer);
            Ok(printer.join().ok().context("the output failed")??)
        })
    }

    fn answer(&self, line: lines::Line, budget: &Budget) -> Printed {
        let line = line.map_err(|error| Code::PayloadTooLarge.because(error));
        let mut fields = line.and_then(|line| Fields::read("", line.as_bytes()));
        let id = fields.as_mut().ok().and_then(|fields| fields.take("id"));
        let language = self.engine.language(fields.as_ref().map_or("", Fields::language_tag));
        match fields.and_then(|fields| self.analyse(fields, budget)) {
            Ok(reply) => Ok(to_text(&Line { id, reply })),
            Err(problem) => Err(to_text(&Line { id, reply: problem.in_language(&language) })),
        }
    }

    fn analyse(&self, mut fields: Fields, budget: &Budget) -> Result<AnalysisReply, Problem> {
        if !fields.says("board") && !fields.says("size") {
            fields.set("size", self.size.to_string().into());
        }
        let request = AnalysisRequest::from_fields(fields)?;
        let time = if let TimeLimit::Given(time) = Analyse::time(&request) { time } else { self.time };
        Analyse::run(request, &self.engine.within(&budget.with_time(time)))
    }
}

fn print(in_order: Receiver<Receiver<Printed>>, bar: &ProgressBar) -> io::Result<usize> {
    let mut problems = 0;
    for printed in in_order.iter().map_while(|line| line.recv().ok()) {
        problems += usize::from(printed.is_err());
        let (Ok(text) | Err(text)) = printed;
        bar.suspend(|| say!("{text}"))?;
    }
    Ok(problems)
}

fn to_text(line: &impl Serialize) -> String {
    serde_json::to_string(line).expect("every key of a reply is a string")
}

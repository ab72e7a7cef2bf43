//! The reasons and points that hints give in casual games, each checked against the solver.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};

use super::games;
use crate::cli::say;
use crate::engine::Engine;
use crate::engine::analysis::Point;
use crate::engine::analysis::coach::audit;
use crate::engine::budget::Budget;
use crate::engine::rules::{Position, Size};

pub(super) fn run(games: u32) -> Result<()> {
    let engine = Engine::new().within(&Budget::unlimited());
    let mut counts = BTreeMap::<_, u32>::new();
    let (mut refuted, mut with_point, mut with_rare_point) = (0, 0, 0);
    for seed in 0..games {
        for (position, _) in games::casual(Size::STANDARD, seed, &engine)?.plies() {
            let Some(hint) = engine.analyse(position).hint() else { continue };
            *counts.entry(hint.reason.name()).or_default() += 1;
            with_point += u32::from(!hint.points.is_empty());
            with_rare_point += u32::from(hint.points.iter().any(|point| most_columns_lack(point, &position)));
            if !audit::holds(&position, &hint, engine.solver()) {
                say!("refuted in game {seed}, after {} discs: {}", position.disc_count(), hint.text)?;
                refuted += 1;
            }
        }
    }
    let all: u32 = counts.values().sum();
    for (reason, count) in
        counts.into_iter().chain([("with a point", with_point), ("that most columns lack", with_rare_point)])
    {
        say!("{reason:24} {count:6} {:5.1}%", 100.0 * f64::from(count) / f64::from(all))?;
    }
    ensure!(refuted == 0, "{refuted} of {all} hints were refuted");
    Ok(say!("all {all} hints hold")?)
}

/// Whether more than half of the other columns have no point of this kind.
fn most_columns_lack(point: &Point, position: &Position) -> bool {
    let lacks = |&column: &_| Point::all_about(position, column).iter().all(|other| other.kind != point.kind);
    2 * position.legal_columns().filter(lacks).count() >= position.legal_columns().count()
}

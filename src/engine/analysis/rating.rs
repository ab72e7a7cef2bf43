//! Elo ratings: those of the engine's opponents, and a person's as estimated from games against them.
//!
//! The opponents' ratings come from `fourinarow bench ratings` on 7x6, with random play at 0.

use super::{Level, Strength};
use crate::engine::rules::Outcome;

/// For the strengths 1, 10, 20 and so on.
const TENS: [u32; 11] = [205, 238, 464, 588, 809, 997, 1175, 1322, 1454, 1556, 1712];

impl Level {
    /// Its Elo rating on 7x6, where random play has 0.
    pub const fn rating(self) -> u32 {
        match self {
            Self::Beginner => 673,
            Self::Easy => 995,
            Self::Medium => 1237,
            Self::Hard => 1469,
            Self::Expert => 1641,
            Self::Perfect => 2175,
        }
    }
}

impl Strength {
    /// Its Elo rating on 7x6, on the same scale as [`Level::rating`].
    pub fn rating(self) -> u32 {
        let ten = usize::from(self.get() / 10);
        let tenths = u32::from(self.get() % 10);
        TENS.get(ten + 1).map_or(TENS[ten], |next| TENS[ten] + (next - TENS[ten]) * tenths / 10)
    }
}

/// A person's rating, as their results suggest it.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Rating {
    /// On the same scale as [`Level::rating`].
    pub points: f64,
    /// The standard error of `points`.
    pub deviation: f64,
}

impl Rating {
    /// How many of a person's latest games to fit. Fewer would be noisy, and more would be slow to follow progress.
    pub const GAMES: usize = 40;

    /// What is assumed before any game: about strength 30, which is a gentle first opponent, give or take a lot.
    const NEWCOMER: Self = Self { points: TENS[3] as f64, deviation: 400.0 };

    /// The most likely rating, given each game's opponent's rating and how it ended. Their order does not matter.
    pub fn fit(games: &[(u32, Outcome)]) -> Self {
        const SLOPE: f64 = std::f64::consts::LN_10 / 400.0;
        let expected = |points: f64, opponent: u32| 1.0 / (1.0 + (SLOPE * (f64::from(opponent) - points)).exp());
        let score = |outcome| match outcome {
            Outcome::Win => 1.0,
            Outcome::Draw => 0.5,
            Outcome::Loss => 0.0,
        };
        let prior_weight = Self::NEWCOMER.deviation.powi(-2);
        let (mut low, mut high) = (0.0, 3000.0);
        while high - low > 0.01 {
            let points = f64::midpoint(low, high);
            let surprise: f64 =
                games.iter().map(|&(opponent, outcome)| score(outcome) - expected(points, opponent)).sum();
            let is_too_low = SLOPE * surprise > prior_weight * (points - Self::NEWCOMER.points);
            *(if is_too_low { &mut low } else { &mut high }) = points;
        }
        let variance: f64 = games.iter().map(|&(opponent, _)| expected(low, opponent)).map(|it| it * (1.0 - it)).sum();
        Self { points: low, deviation: (prior_weight + SLOPE * SLOPE * variance).powf(-0.5) }
    }

    /// The opponent that should give an even game.
    pub fn even_strength(self) -> Strength {
        let distance = |strength: &Strength| strength.rating().abs_diff(self.points.round() as u32);
        (1..=100).filter_map(Strength::new).min_by_key(distance).unwrap_or(Strength::MIN)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Engine;
    use crate::engine::rules::{Game, Side, Status};

    #[test]
    fn a_newcomer_starts_gently_and_a_score_of_ten_to_one_is_worth_nearly_400_points() {
        assert_eq!(Rating::fit(&[]).even_strength().get(), 30);
        let games: Vec<_> =
            (0..1100).map(|it| (1000, if it % 11 == 0 { Outcome::Loss } else { Outcome::Win })).collect();
        assert!((395.0..400.0).contains(&(Rating::fit(&games).points - 1000.0)));
    }

    #[test]
    fn after_forty_games_the_opponent_is_within_twelve_of_the_player() {
        let engine = Engine::new();
        for player in [20, 35, 50, 65].map(|it| Strength::new(it).unwrap()) {
            let mut games = Vec::new();
            for seed in 0..40 {
                let (opponent, side, mut game) =
                    (Rating::fit(&games).even_strength(), Side::ALL[seed % 2], Game::default());
                while let Status::InProgress { turn } = game.status() {
                    let mover = if turn == side { player } else { opponent };
                    game.play(engine.choose(&game, mover, seed as u32).unwrap().column).unwrap();
                }
                let outcome = match game.status() {
                    Status::Won { winner } if winner == side => Outcome::Win,
                    Status::Won { .. } => Outcome::Loss,
                    _ => Outcome::Draw,
                };
                games.push((opponent.rating(), outcome));
            }
            assert!(Rating::fit(&games).even_strength().get().abs_diff(player.get()) <= 12, "{player}");
        }
    }
}

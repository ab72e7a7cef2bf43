//! A round robin of the levels and every tenth strength, and the Elo ratings that fit it best.

use anyhow::Result;

use super::games::{self, Player};
use crate::cli::say;
use crate::engine::Engine;
use crate::engine::rules::Size;

pub(super) fn run(size: Size, games: u32) -> Result<()> {
    let engine = Engine::new();
    let players: Vec<_> = std::iter::once(Player::Random).chain(Player::strengths()).chain(Player::levels()).collect();
    let mut points = vec![0.0; players.len()];
    let pairs = (0..players.len()).flat_map(|one| (0..one).map(move |other| (one, other)));
    for (round, (one, other)) in (0..).zip(pairs) {
        // Each pair has seeds of its own, or a few lucky openings would count again and again.
        let seeds = round * games..(round + 1) * games;
        let scored = games::duel(size, players[one], players[other], seeds, &engine)?.points();
        points[one] += scored;
        points[other] += f64::from(games) - scored;
    }

    let rated: Vec<_> = players.iter().copied().zip(fit(&points, games.into())).collect();
    let played = f64::from(games) * (players.len() - 1) as f64;
    say!("{:12} {:>6} {:>8} {:>16}", "player", "score", "rating", "nearest strength")?;
    for (&(player, rating), points) in rated.iter().zip(points) {
        let shown = if points < played { format!("{rating:.0}") } else { "unbeaten".to_owned() };
        let nearest =
            if let Player::Level(_) = player { format!("{:.0}", nearest(rating, &rated)) } else { String::new() };
        say!("{player:12} {:5.1}% {shown:>8} {nearest:>16}", 100.0 * points / played)?;
    }
    Ok(())
}

/// The ratings under which each player's points are most likely, by Zermelo's iteration. The first player's is 0.
fn fit(points: &[f64], games_a_pair: f64) -> Vec<f64> {
    const ROUNDS: usize = 20_000;
    let mut powers = vec![1.0_f64; points.len()];
    for player in (0..points.len()).cycle().take(ROUNDS * points.len()) {
        let others = powers.iter().enumerate().filter(|&(other, _)| other != player);
        powers[player] = points[player] / others.map(|(_, power)| games_a_pair / (powers[player] + power)).sum::<f64>();
    }
    powers.iter().map(|power| 400.0 * (power / powers[0]).log10()).collect()
}

/// The strength that has this rating, if ratings rise evenly between the strengths that were rated.
fn nearest(rating: f64, rated: &[(Player, f64)]) -> f64 {
    let of_strength = |&(player, rating): &(Player, f64)| match player {
        Player::Strength(strength) => Some((f64::from(strength.get()), rating)),
        _ => None,
    };
    let strengths: Vec<_> = rated.iter().filter_map(of_strength).collect();
    let climbed = |&[(lower, from), (upper, to)]: &[(f64, f64); 2]| {
        (upper - lower) * ((rating - from) / (to - from)).clamp(0.0, 1.0)
    };
    1.0 + strengths.array_windows().map(climbed).sum::<f64>()
}

#[cfg(test)]
mod tests {
    use super::fit;

    #[test]
    fn odds_of_ten_to_one_are_400_points() {
        let (next, beyond) = (10.0 / 11.0, 100.0 / 101.0);
        let ratings = fit(&[2.0 - next - beyond, 1.0, next + beyond], 1.0);
        assert_eq!(ratings.iter().map(|rating| rating.round()).collect::<Vec<_>>(), [0.0, 400.0, 800.0]);
    }
}

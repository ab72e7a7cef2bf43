use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::thread;

use jiff::SignedDuration;

use super::*;
use crate::server::matchplay::{End, Foul, Stage, State};

fn opening(most_open: Option<i64>) -> Opening {
    static NEXT: AtomicU32 = AtomicU32::new(0);
    Opening { id: checked(&format!("m{}", NEXT.fetch_add(1, Relaxed))), most_open }
}

/// A match of the players who are named, red first. With one, its invite is "invite".
fn between(players: &[&str], moves: &str) -> NewMatch {
    NewMatch {
        players: Side::ALL.into_iter().zip(players.iter().map(|id| checked(id))).collect(),
        game: checked(moves),
        time_per_move: SignedDuration::from_hours(1),
        terms: Terms::default(),
        invite: (players.len() == 1).then(|| TokenHash::of("invite")),
        request: None,
    }
}

fn create(store: &Store, new: NewMatch) -> MatchId {
    store.create_match(new, opening(None)).unwrap().unwrap().id
}

fn read(store: &Store, id: &MatchId) -> StoredMatch {
    store.matches(std::slice::from_ref(id)).unwrap().remove(0)
}

fn join(invite: &str) -> Action {
    Action::Join { invite: TokenHash::of(invite), most_open: Some(2) }
}

fn play(ply: usize, column: usize) -> Action {
    Action::Play { ply, typed: column.to_string() }
}

fn tally(store: &Store, id: &str) -> [i64; 3] {
    let Tally { wins, losses, draws } = store.player(&checked(id)).unwrap().unwrap().matches;
    [wins, losses, draws]
}

fn at_once<T: Send>(count: usize, work: impl Fn(usize) -> T + Sync) -> Vec<T> {
    let work = &work;
    thread::scope(|scope| {
        Vec::from_iter((0..count).map(|n| scope.spawn(move || work(n))))
            .into_iter()
            .map(|it| it.join().unwrap())
            .collect()
    })
}

pub(super) fn a_match_is_joined_once_and_each_ply_goes_to_one_of_those_who_race_for_it(store: &Store) {
    with_players(store, &["a", "0", "1", "2", "3"]);
    let id = create(store, between(&["a"], ""));
    let act = |player: &str, action| store.act(&id, &checked(player), action).unwrap();
    assert_eq!(
        [act("0", join("wrong")), act("a", join("invite"))],
        [Err(MatchRefusal::WrongInvite), Err(MatchRefusal::OwnMatch)]
    );
    let joined = at_once(4, |n| act(&n.to_string(), join("invite")));
    assert_eq!(joined.iter().filter(|it| **it == Err(Foul::NoFreeSeat.into())).count(), 3);
    let blue = joined.iter().position(Result::is_ok).unwrap();
    assert_eq!(
        [act(&blue.to_string(), join("invite")), Ok(read(store, &id))],
        [joined[blue].clone(), joined[blue].clone()]
    );
    assert_eq!(act(&((blue + 1) % 4).to_string(), Action::Resign), Err(MatchRefusal::NotSeated));

    let played: Vec<_> = at_once(7, |n| act("a", play(1, n + 1))).into_iter().flatten().collect();
    assert_eq!((played[0].play.version, &played), (3, &vec![read(store, &id)]));
}

pub(super) fn a_result_is_counted_once_in_the_tallies_and_the_ratings(store: &Store) {
    with_players(store, &["a", "b", "c"]);
    let rated = |players, moves, group: &str| NewMatch {
        terms: Terms { is_rated: true, group: group.parse().ok() },
        ..between(players, moves)
    };
    let id = create(store, rated(&["a", "b"], "434343", "x"));
    assert!(at_once(6, |_| store.act(&id, &checked("a"), play(7, 4)).unwrap()).iter().all(Result::is_ok));
    create(store, rated(&["c", "b"], "4343434", ""));
    create(store, between(&["b", "a"], "4343434"));
    create(store, between(&["b", "a"], "4x4 1212212134344343"));
    assert_eq!(["a", "b", "c"].map(|id| tally(store, id)), [[1, 1, 1], [1, 2, 1], [1, 0, 0]]);

    let ratings = |group: &str| {
        let ratings = store.ratings(group.parse().ok().as_ref(), 9).unwrap();
        ratings
            .iter()
            .map(|it| format!("{} {:.0} {}-{}", &*it.name, it.rating, it.tally.wins, it.tally.losses))
            .collect::<Vec<_>>()
    };
    // Glicko-2 moves two new players by 162 points.
    assert_eq!(ratings("x"), ["a 1662 1-0", "b 1338 0-1"]);
    assert!(matches!(&ratings("")[..], [a, c, b] if a == "a 1662 1-0" && c.starts_with("c 1") && b.ends_with("0-2")));
    store.put_player(&checked("a"), PlayerChange { listed: Some(false), ..PlayerChange::default() }).unwrap();
    assert_eq!(ratings("x"), ["b 1338 0-1"]);
}

pub(super) fn a_repeated_request_gives_the_same_match_and_open_matches_have_a_limit(store: &Store) {
    with_players(store, &["a", "b"]);
    let request = |invite: usize, asked: &str| {
        let request = Some((TokenHash::of("key"), TokenHash::of(asked)));
        let new = NewMatch { invite: Some(TokenHash::of(&invite.to_string())), request, ..between(&["a"], "") };
        store.create_match(new, opening(Some(1))).unwrap().map(|it| it.id)
    };
    let ids = at_once(6, |n| request(n, "this"));
    assert!(ids.iter().all(|id| id.is_ok() && *id == ids[0]), "{ids:?}");
    assert_eq!(request(9, "that"), Err(MatchRefusal::KeyReused));
    assert_eq!(store.create_match(between(&["a"], ""), opening(Some(1))), Ok(Err(MatchRefusal::TooManyOpen(1))));
    assert!((0..6).all(|n| store.act(ids[0].as_ref().unwrap(), &checked("b"), join(&n.to_string())).unwrap().is_ok()));

    let joined =
        [(); 2].map(|()| store.act(&create(store, between(&["a"], "")), &checked("b"), join("invite")).unwrap().err());
    assert_eq!(joined, [None, Some(MatchRefusal::TooManyOpen(2))]);
    assert_eq!(
        store.create_match(between(&["a", "z"], ""), opening(None)),
        Ok(Err(MatchRefusal::NoSuchPlayer(checked("z"))))
    );
}

pub(super) fn a_clock_ends_a_match_whoever_comes_to_it_first(store: &Store) {
    with_players(store, &["a", "b"]);
    let [late, left, waiting] =
        [&["a", "b"][..], &["a", "b"], &["a"]].map(|players| create(store, between(players, "")));
    assert_eq!(store.overdue(9), Ok(Vec::new()));
    store.0.write(|sql| sql.run("UPDATE matches SET due = 0", &[])).unwrap();
    assert_eq!(store.act(&late, &checked("a"), play(1, 4)), Ok(Err(Foul::Over(End::Timeout).into())));
    let overdue = store.overdue(9).unwrap();
    assert!(overdue.len() == 2 && overdue.contains(&left));
    at_once(4, |n| store.run_clock(&overdue[n % 2]).unwrap());
    assert_eq!((tally(store, "b"), store.overdue(9)), ([2, 0, 0], Ok(Vec::new())));
    assert_eq!(read(store, &waiting).play.state, State::Finished { end: End::Abandoned, winner: None });
}

pub(super) fn a_players_matches_come_in_pages_by_stage_and_opponent(store: &Store) {
    with_players(store, &["a", "b", "c"]);
    let made = [(&["a", "b"][..], "4343434"), (&["a"], ""), (&["c", "a"], ""), (&["b", "a"], "4"), (&["b", "c"], "")]
        .map(|(players, moves)| create(store, between(players, moves)));
    let page = |stage, opponent: &str, before| {
        store
            .matches_of(&checked("a"), &MatchQuery { stage, opponent: opponent.parse().ok(), before, limit: 3 })
            .unwrap()
            .unwrap()
    };
    let numbers =
        |page: MatchPage| Vec::from_iter(page.matches.iter().filter_map(|it| made.iter().position(|id| *id == it.id)));
    let first = page(None, "", None);
    let second = page(None, "", first.next);
    assert_eq!((second.next, numbers(first), numbers(second)), (None, vec![3, 2, 1], vec![0]));
    assert_eq!([page(Some(Stage::Playing), "", None), page(None, "b", None)].map(numbers), [[3, 2], [3, 0]]);
    assert_eq!(page(Some(Stage::Waiting), "b", None).tally, Some(Tally { wins: 1, losses: 0, draws: 0 }));
}

pub(super) fn every_change_is_heard_of_however_the_writers_interleave(store: &Store) {
    let players = ["0", "1", "2", "3", "4", "5"];
    with_players(store, &players);
    let (mut heard, mut since) = (Vec::new(), store.latest_change().unwrap());
    let mut made = thread::scope(|scope| {
        let writers = scope.spawn(|| at_once(6, |n| [(); 8].map(|()| create(store, between(&players[n..=n], "")))));
        loop {
            let is_last = writers.is_finished();
            let (ids, latest) = store.changes_since(since).unwrap();
            heard.extend(ids);
            since = latest;
            if is_last {
                break writers.join().unwrap().concat();
            }
        }
    });
    [&mut heard, &mut made].into_iter().for_each(|ids| ids.sort());
    assert_eq!(heard, made);
}

pub(super) fn erasure_forfeits_open_matches_and_opponents_keep_their_results(store: &Store) {
    with_players(store, &["gone", "b"]);
    let rated = NewMatch { terms: Terms { is_rated: true, group: None }, ..between(&["gone", "b"], "") };
    let [open, waiting] = [rated, between(&["gone"], "")].map(|new| create(store, new));
    let won: Vec<_> = (0..25).map(|_| create(store, between(&["gone", "b"], "4343434"))).collect();
    let version = read(store, &won[0]).play.version;
    assert_eq!(store.erase(&checked("gone")), Ok(true));

    assert_eq!(read(store, &open).play.state, State::Finished { end: End::Resigned, winner: Some(Side::Blue) });
    assert_eq!(read(store, &waiting).play.state.stage(), Stage::Finished);
    assert!(
        store.matches(&won).unwrap().iter().all(|it| *it.seat(Side::Red) == Seat::Erased && it.play.version > version)
    );
    assert_eq!((tally(store, "b"), store.ratings(None, 9).unwrap().len()), ([1, 25, 0], 1));
    for table in ["seats", "tallies"] {
        let traces = format!("SELECT player_id FROM {table} WHERE 'gone' IN (player_id, opponent_id)");
        assert!(store.0.read(|sql| sql.rows(&traces, &[])).unwrap().is_empty(), "{table}");
    }
}

pub(super) fn a_rematch_swaps_the_colours_and_is_offered_once(store: &Store) {
    with_players(store, &["a", "b", "c"]);
    let [open, old] = ["", "4343434"].map(|moves| create(store, between(&["a", "b"], moves)));
    let offer = |id, player: &str| store.rematch(id, &checked(player), false, opening(None)).unwrap();
    assert_eq!([offer(&open, "a"), offer(&old, "c")], [Err(MatchRefusal::NoRematch), Err(MatchRefusal::NotSeated)]);
    let withdrawn = offer(&old, "a").unwrap().id;
    assert_eq!(offer(&old, "a").unwrap().id, withdrawn);
    store.act(&withdrawn, &checked("a"), Action::Resign).unwrap().unwrap();

    let ids = at_once(4, |n| offer(&old, ["a", "b"][n % 2]).unwrap().id);
    let new = read(store, &read(store, &old).rematch.unwrap());
    assert!(new.id != withdrawn && ids.iter().all(|id| *id == new.id));
    assert_eq!((new.play.state.stage(), new.side_of(&checked("a"))), (Stage::Playing, Some(Side::Blue)));
}

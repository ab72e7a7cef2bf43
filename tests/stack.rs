//! This has most to say with `CARGO_PROFILE_DEV_OPT_LEVEL=0`, which is how a user's debug build compiles the library.

use fourinarow::Engine;
use fourinarow::budget::{Budget, Exhausted};
use fourinarow::rules::Game;

#[test]
fn a_deep_search_fits_the_stack_of_an_ordinary_thread() {
    let search = |game: &str| {
        let budget = Budget::unlimited().with_nodes(20_000);
        Engine::new().within(&budget).solve(game.parse::<Game>().unwrap())
    };
    let thread = std::thread::Builder::new().stack_size(2 << 20).spawn(move || ["8x7", "9x9 5555"].map(search));
    assert_eq!(thread.unwrap().join().unwrap(), [Err(Exhausted::Nodes); 2]);
}

//! The functions that `src/index.js` calls. Bytes go in through one buffer, and come back in the same one.
#![cfg(target_family = "wasm")]

use std::cell::RefCell;
use std::time::Duration;

use fourinarow::puzzles::Collection;
use fourinarow::solver::{Book, Settings, Solver};
use fourinarow::{Engine, json};

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    /// Milliseconds since any fixed moment.
    safe fn now() -> f64;
}

thread_local! {
    static ENGINE: RefCell<Option<Engine>> = const { RefCell::new(None) };
    static BUFFER: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

/// Makes the buffer this long, and returns its address for the caller to fill.
#[unsafe(no_mangle)]
extern "C" fn reserve(length: usize) -> *mut u8 {
    BUFFER.set(vec![0; length]);
    address()
}

#[unsafe(no_mangle)]
extern "C" fn address() -> *mut u8 {
    BUFFER.with_borrow_mut(|buffer| buffer.as_mut_ptr())
}

#[unsafe(no_mangle)]
extern "C" fn length() -> usize {
    BUFFER.with_borrow(Vec::len)
}

/// Makes the engine; 0 asks for the default table. On failure, the buffer holds the reason.
#[unsafe(no_mangle)]
extern "C" fn start(table_mb: usize) -> bool {
    fourinarow::set_clock(|| Duration::from_secs_f64(now() / 1000.0));
    let mut settings = Settings::default();
    if table_mb > 0 {
        settings.table_mb = table_mb;
    }
    install(Solver::new(settings).map(Engine::from))
}

/// Adds the book in the buffer. On failure, the buffer holds the reason.
#[unsafe(no_mangle)]
extern "C" fn add_book() -> bool {
    install(Book::from_bytes(BUFFER.take()).map(|book| engine().with_book(book)))
}

/// Takes the puzzles in the buffer. On failure, the buffer holds the reason.
#[unsafe(no_mangle)]
extern "C" fn add_puzzles() -> bool {
    install(Collection::from_bytes(BUFFER.take()).map(|puzzles| engine().with_puzzles(puzzles)))
}

/// The buffer holds a target of this length and then a body. It is left with a media type, a line break and the reply.
#[unsafe(no_mangle)]
extern "C" fn call(target_length: usize) -> u16 {
    let request = BUFFER.take();
    let (target, body) = request.split_at(target_length);
    let reply = json::call(&engine(), &String::from_utf8_lossy(target), body);
    BUFFER.set([reply.content_type.as_bytes(), b"\n", &reply.body].concat());
    reply.status
}

fn engine() -> Engine {
    ENGINE.with_borrow(Clone::clone).expect("`start` comes first")
}

fn install(engine: Result<Engine, impl ToString>) -> bool {
    engine.map(|engine| ENGINE.set(Some(engine))).map_err(|error| BUFFER.set(error.to_string().into())).is_ok()
}

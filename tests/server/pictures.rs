use crate::harness::Server;

#[test]
fn pictures_have_their_type_and_may_be_cached() {
    let server = Server::start(&[]);
    for (path, kind, start) in [
        ("board.png", "image/png", &b"\x89PNG"[..]),
        ("board.svg", "image/svg+xml", b"<svg"),
        ("replay.gif", "image/gif", b"GIF89a"),
        ("board.txt", "text/plain; charset=utf-8", "⚫".as_bytes()),
    ] {
        let reply = server.get(&format!("/v1/{path}?moves=4453&theme=Dark&fbclid=x"));
        assert_eq!((reply.header("content-type"), reply.header("cache-control")), (kind, "public, max-age=86400"));
        assert!(reply.bytes.starts_with(start));
    }
    server.get("/v1/board.png?cell_px=4000").problem(422, "invalid_value");
    server.get("/v1/board.txt?red=a%0Ab").problem(422, "invalid_value");
    assert_eq!(server.get("/v1/move").header("cache-control"), "no-store");
}

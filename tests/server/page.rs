//! The files of the page and of Swagger UI.

use std::io::Read;

use flate2::read::GzDecoder;

use crate::harness::Server;

#[test]
fn the_page_and_the_docs_are_served_from_the_binary() {
    let server = Server::start(&[]);
    assert!(server.get("/?anything=at-all").header("content-security-policy").starts_with("default-src 'none'"));
    assert!(server.get("/page/main.js").header("content-type").starts_with("text/javascript"));
    for (path, base) in [("/docs", "docs/"), ("/docs/", "./")] {
        assert!(server.get(path).text().contains(&format!(r#"<base href="{base}" />"#)));
    }
    assert!(server.get("/docs/start.js").text().contains("validatorUrl: null"));
    for path in ["/docs/..%2FCargo.toml", "/page/..%2FCargo.toml", "/page/index.html", "/page/style"] {
        server.get(path).problem(404, "not_found");
    }
}

#[test]
fn a_file_is_compressed_if_asked_and_not_sent_again_until_it_changes() {
    let server = Server::start(&[]);
    let other_tag = server.get("/page/dom.js").header("etag").to_owned();
    for path in ["/", "/page/main.js", "/page/style/page.css", "/docs", "/docs/swagger-ui.css", "/openapi.json"] {
        let get = |name, value| server.send(&format!("GET {path}"), &[(name, value)], b"");
        let plain = get("accept-encoding", "gzip;q=0, br");
        assert_eq!((plain.header("content-encoding"), plain.header("cache-control")), ("", "no-cache"), "{path}");

        let gzipped = get("accept-encoding", "gzip, deflate, br, zstd");
        assert_eq!(gzipped.header("content-encoding"), "gzip");
        assert!(gzipped.header("vary").contains("Accept-Encoding"));
        let mut unzipped = Vec::new();
        GzDecoder::new(&gzipped.bytes[..]).read_to_end(&mut unzipped).unwrap();
        assert!(unzipped == plain.bytes && gzipped.bytes.len() < plain.bytes.len(), "{path}");

        let tags = format!("{other_tag}, {}", plain.header("etag"));
        let again = get("if-none-match", &tags);
        assert_eq!((again.status, again.bytes.len(), again.header("etag")), (304, 0, plain.header("etag")));
        assert_eq!(get("if-none-match", &other_tag).status, 200);
    }
}

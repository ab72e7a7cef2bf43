//! The board that `open_board` shows in a chat, by the MCP Apps extension. It shares its code with the page.

use std::sync::LazyLock;

use rmcp::model::{Resource, ResourceContents};

pub(super) const URI: &str = "ui://fourinarow/board";
pub(super) const EXTENSION: &str = "io.modelcontextprotocol/ui";
const MEDIA_TYPE: &str = "text/html;profile=mcp-app";

macro_rules! page_files {
    ($($name:literal),+) => { concat!($(include_str!(concat!("../../../page/", $name))),+) };
}

/// The view's sandbox has no network, so its modules are joined into one, each after those that it imports.
static HTML: LazyLock<String> = LazyLock::new(|| {
    let modules = page_files!(
        "text.js",
        "dom.js",
        "table/position.js",
        "table/board.js",
        "table/hand.js",
        "table/guard.js",
        "chat/host.js",
        "chat/main.js"
    );
    let script = Vec::from_iter(modules.lines().filter(|line| !line.starts_with("import "))).join("\n");
    let styles = page_files!("style/page.css", "style/board.css", "style/chat.css");
    page_files!("chat/index.html").replace("/* styles */", styles).replace("/* scripts */", &script)
});

pub(super) fn listing() -> Resource {
    Resource::new(URI, "board").with_title("A board to play on").with_mime_type(MEDIA_TYPE)
}

pub(super) fn contents() -> ResourceContents {
    ResourceContents::text(&*HTML, URI).with_mime_type(MEDIA_TYPE)
}

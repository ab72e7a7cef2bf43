// The host's side of MCP Apps, as a chat app would have it: the extension's own bridge, around a sandboxed frame.

import { AppBridge, PostMessageTransport } from "@modelcontextprotocol/ext-apps/app-bridge";

/** The policy that the extension gives a view by default. */
const POLICY = "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:; connect-src 'none'";

globalThis.told = [];

globalThis.openView = async (html, input, theme) => {
  const frame = document.body.appendChild(Object.assign(document.createElement("iframe"), { sandbox: "allow-scripts" }));
  frame.style.cssText = "width: 100%; border: 0";
  const capabilities = { serverTools: {}, updateModelContext: { text: {} } };
  const bridge = (globalThis.bridge = new AppBridge(null, { name: "check", version: "1" }, capabilities, { hostContext: { theme } }));
  bridge.oncalltool = (params) => globalThis.callTool(params);
  bridge.onupdatemodelcontext = async ({ content }) => (globalThis.told.push(content[0].text), {});
  bridge.onsizechange = ({ height }) => (frame.style.height = `${height}px`);
  bridge.oninitialized = async () => {
    await bridge.sendToolInput({ arguments: input });
    await bridge.sendToolResult(await globalThis.callTool({ name: "open_board", arguments: input }));
  };
  await bridge.connect(new PostMessageTransport(frame.contentWindow, frame.contentWindow));
  frame.srcdoc = html.replace("<head>", `<head><meta http-equiv="Content-Security-Policy" content="${POLICY}">`);
};

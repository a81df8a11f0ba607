const { workspace } = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

let client;

exports.activate = () => {
  const [command, ...args] = workspace.getConfiguration("ikkan").get("command");
  // Every kind of file: an edit to code or data can leave a page behind too.
  client = new LanguageClient("ikkan", "ikkan", { command, args }, { documentSelector: [{ scheme: "file" }] });
  return client.start();
};

exports.deactivate = () => client?.stop();

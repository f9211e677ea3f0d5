// Starts `specplumb lsp`. All else is the server's.
const { execFile } = require("node:child_process");
const { homedir } = require("node:os");
const { resolve } = require("node:path");
const { promisify } = require("node:util");
const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

const HOW_TO_INSTALL =
  'Install it with `pipx install "git+URL"`, where URL is that of its repository, or with `pipx install .` ' +
  "in a clone. If it is in a virtual environment, set specplumb.path.";
const DOCUMENTS = ["**/*.{md,markdown,feature}", "**/.work/**/*.json", "**/.specplumb-baseline.json"];

let client;
let output;
let restarting = Promise.resolve();

function program(setting) {
  const folder = vscode.workspace.workspaceFolders?.[0]?.uri.fsPath ?? homedir();
  const path = setting.replace("${workspaceFolder}", folder).replace(/^~(?=[\\/])/, homedir());
  return /[\\/]/.test(path) ? resolve(folder, path) : path;
}

// Why the server would not start; nothing if it would.
async function obstacle(command, args, options) {
  try {
    await promisify(execFile)(command, [...args, "--help"], options);
  } catch (error) {
    if (error.code === "ENOENT") return `${command} was not found.`;
    if (/No such command/.test(error.stderr)) return `${command} is too old to have a language server.`;
    return `${command} does not start: ${(error.stderr || error.message).trim().split("\n").pop()}`;
  }
}

async function offerRemedies(message) {
  const choice = await vscode.window.showWarningMessage(`${message} ${HOW_TO_INSTALL}`, "Try again", "Set the path");
  if (choice === "Try again") restart();
  if (choice === "Set the path") vscode.commands.executeCommand("workbench.action.openSettings", "specplumb.path");
}

async function start() {
  const settings = vscode.workspace.getConfiguration("specplumb");
  const command = program(settings.get("path") || "specplumb");
  const args = ["lsp", ...settings.get("arguments")];
  // Windows looks for a program in the current folder first, which an untrusted one must not be.
  const folder = vscode.workspace.isTrusted && vscode.workspace.workspaceFolders?.[0]?.uri.fsPath;
  const options = { cwd: folder || homedir() };
  const message = await obstacle(command, args, options);
  if (message) {
    offerRemedies(message);
    return;
  }
  const documentSelector = DOCUMENTS.map((pattern) => ({ scheme: "file", pattern }));
  client = new LanguageClient("specplumb", { command, args, options }, { documentSelector, outputChannel: output });
  await client.start();
}

async function stop() {
  const running = client;
  client = undefined;
  if (running?.isRunning()) await running.stop();
}

function restart() {
  restarting = restarting
    .then(stop)
    .then(start)
    .catch((error) => output.error(error));
  return restarting;
}

exports.activate = (context) => {
  output = vscode.window.createOutputChannel("specplumb", { log: true });
  context.subscriptions.push(
    output,
    vscode.commands.registerCommand("specplumb.restart", restart),
    vscode.workspace.onDidGrantWorkspaceTrust(restart),
    vscode.workspace.onDidChangeConfiguration((change) => change.affectsConfiguration("specplumb") && restart()),
  );
  return restart();
};

exports.deactivate = stop;

import { execFile } from 'node:child_process';
import { appendFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Home, ROOT } from './home.js';
import { FORMATS } from './provider/model.js';
import { scriptedProvider } from './provider/server.js';
import { bindsReasoning } from './provider/signatures.js';

export { scriptedProvider };
export const APIS = Object.keys(FORMATS);

const packageDir = (name) => join(ROOT, 'node_modules', name);
const binOf = (name) => join(packageDir(name), JSON.parse(readFileSync(join(packageDir(name), 'package.json'))).bin.pi);

export const PI = binOf('@earendil-works/pi-coding-agent');
export const LEGACY_PI = binOf('pi-legacy');

export const piModule = (name, path) =>
  import(pathToFileURL(join(packageDir(`@earendil-works/${name}`), 'dist', path)).href);

/** Real Pi's session module, the oracle. `SessionManager.open` writes, so give it copies. */
export const oracle = await piModule('pi-coding-agent', 'core/session-manager.js');

/** What the model says to every prompt of `piAnswers`: about 1,000 tokens, so that a low reply cap cuts it. */
export const ANSWER = `${'The answer goes on. '.repeat(200)}That is all.`;

const linesOf = (file) => readFileSync(file, 'utf8').trimEnd().split('\n');

function entryOf(line) {
  try {
    return JSON.parse(line) ?? {};
  } catch {
    return {};
  }
}

const blocksOf = ({ message }) =>
  message?.role === 'assistant' && Array.isArray(message.content) ? message.content : [];

/** Pi refuses a session whose project folder is gone, so the copy gets one that exists. */
function copyInto(home, [header, ...lines]) {
  const moved = JSON.stringify({ ...JSON.parse(header), cwd: home.path });
  return home.write('copy/session.jsonl', `${[moved, ...lines].join('\n')}\n`);
}

function print(home, args, prompt) {
  return new Promise((resolve) => {
    const options = { cwd: home.path, env: home.env };
    const done = (_, stdout, stderr) => resolve({ stdout: stdout.trim(), stderr: stderr.trim() });
    execFile(process.execPath, [...args, '--print', prompt], options, done).stdin.end();
  });
}

/** The model of the session's last reply, because Pi sends reasoning to no other. */
function ownModel(entries, wantedApi) {
  const { provider, api, model } = entries.findLast((entry) => blocksOf(entry).length > 0)?.message ?? {};
  if (!APIS.includes(api) || api !== (wantedApi ?? api)) return {};
  return { provider, api, model, thinks: entries.flatMap(blocksOf).some(({ type }) => type === 'thinking') };
}

/** The lengths at which the file last showed signatures that are new to `provider` in the context that they were made in. */
function signedLengths(entries, provider) {
  const isNew = ({ thinkingSignature: signature }) => signature && !provider.knows(entryOf(signature).id ?? signature);
  const lengths = [];
  let signed;
  for (const [at, entry] of entries.entries()) {
    const goesOn = entry.parentId === entries[at - 1]?.id && !['context_edit', 'compaction'].includes(entry.type);
    if (signed && !goesOn) {
      lengths.push(signed);
      signed = undefined;
    }
    if (blocksOf(entry).some(isNew)) signed = at + 1;
  }
  return signed ? [...lengths, signed] : lengths;
}

/**
 * Resumes a copy of a session in real Pi, with Pi's default settings, once for each of `prompts`. The provider poses as
 * the session's own model, and has first been shown the session as it was when its reasoning was made. Other options go
 * to `scriptedProvider`. With `inPlace`, what Pi wrote is appended to `file`.
 *
 * All went well if `outcome` equals `ANSWERED`. `printed` has Pi's output for each prompt, and `added` its new entries.
 */
export async function piAnswers(file, options = {}) {
  const { pi = PI, prompts = ['Go on.'], extensions = [], args = [], inPlace = false, answer, ...rest } = options;
  const lines = linesOf(file);
  const entries = lines.map(entryOf);
  const pose = { window: 200_000, ...ownModel(entries, rest.api), ...rest };
  const home = new Home();
  const provider = await scriptedProvider(home, answer ?? (() => ({ text: ANSWER })), pose);
  try {
    const loaded = extensions.flatMap((path) => ['-e', path]);
    const commandFor = (session) => [pi, '--session', session, ...provider.args, ...loaded, ...args];
    if (bindsReasoning(pose.model) || pose.api === 'openai-responses') {
      const settings = readFileSync(join(home.agentDir, 'settings.json'));
      home.write('.pi/agent/settings.json', JSON.stringify({ compaction: { enabled: false } }));
      for (const length of signedLengths(entries, provider)) {
        await provider.learn(() => print(home, commandFor(copyInto(home, lines.slice(0, length))), 'ping'));
      }
      home.write('.pi/agent/settings.json', settings);
    }

    const copy = copyInto(home, lines);
    const runs = [];
    for (const prompt of prompts) runs.push(await print(home, commandFor(copy), prompt));
    const written = linesOf(copy).slice(lines.length);
    if (inPlace) appendFileSync(file, written.map((line) => `${line}\n`).join(''));

    const { requests, readings, refusals } = provider;
    const added = written.map(entryOf);
    const printed = runs.map(({ stdout }) => stdout);
    const compacted = added.some(({ type }) => type === 'compaction');
    const unanswered = runs
      .filter(({ stdout }) => stdout !== ANSWER)
      .map(({ stdout, stderr }) => stderr || stdout.slice(-80));
    return { outcome: { unanswered, refusals, compacted }, printed, requests, readings, refusals, compacted, added };
  } finally {
    provider.close();
    home.remove();
  }
}

/** Pi printed the whole answer to every prompt, with no request refused and no compaction. */
export const ANSWERED = { unanswered: [], refusals: [], compacted: false };

/** The request that real Pi makes of a model with no limit when it resumes a session: `{ messages, text, faults }`. */
export async function whatPiSends(file, options) {
  const unlimited = {
    provider: 'scripted',
    api: 'anthropic-messages',
    model: 'scripted-1',
    thinks: false,
    window: 1e8,
  };
  const { requests, outcome } = await piAnswers(file, { prompts: ['ping'], ...unlimited, ...options });
  if (requests.length === 0) throw new Error(`Pi made no request: ${outcome.unanswered}`);
  const [{ messages }] = requests;
  const faults = outcome.refusals.length > 0 ? outcome.refusals : outcome.unanswered;
  return { messages, text: JSON.stringify(messages), faults };
}

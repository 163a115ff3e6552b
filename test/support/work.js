import { isEmptyPlan } from '../../src/core/change/change.ts';
import { historyOf } from '../../src/core/change/history.ts';
import { Suggester } from '../../src/core/suggest/suggester.ts';
import { fullTextOf } from '../../src/core/session/message.ts';
import { apply, commitOf, contextOf, plan } from './random-session.js';
import { Script } from './script.js';

const spell = (number) => number.toString(26).replace(/\d/g, (digit) => 'qrstuvwxyz'[digit]);

/** A build's log, in which no line says much. */
export const logOf = (name, lines = 120) =>
  Array.from({ length: lines }, (_, at) => `[${name}] compiled unit ${at} of ${lines} without warnings`).join('\n');

/** A source file, in which every function is different. */
export const codeOf = (name, functions = 30) =>
  Array.from({ length: functions }, (_, at) => {
    const own = `${name}Part${spell(at)}`;
    return `export function ${own}(amount) {\n  const result = lookUp('${name} ${spell(at)}', amount);\n  return result ?? fallBack('${spell(at)} of ${name}');\n}\n`;
  }).join('\n');

/** Adds reads, writes, edits and builds, some with a word from the model. `fields` go on each reply. */
export function addWork(script, steps, { lead = () => [], fields } = {}) {
  const start = script.entries.length;
  for (let step = 0; step < steps; step++) {
    const name = `unit${spell(start + step)}`;
    const path = `src/${name}.ts`;
    const call = [
      ['read', { path }, codeOf(name)],
      ['bash', { command: `make ${name}` }, logOf(name)],
      ['write', { path, content: codeOf(name, 15) }, `Wrote ${path}`],
      ['edit', { path, edits: [{ oldText: codeOf(name, 3), newText: codeOf(`${name}New`, 4) }] }, `Edited ${path}`],
    ][step % 4];
    const said = step % 3 === 0 ? [{ type: 'text', text: `Next is ${name}, as planned.` }] : [];
    script.exchange([call], [...lead(step), ...said], fields);
  }
  return script;
}

/** A session in which `begin` adds what a test is about, and so much work follows that it is old. */
export function sessionAfter(begin = () => {}, steps = 24) {
  const script = new Script();
  script.user('Fix the checkout total.');
  begin(script);
  script.assistant('Done.');
  script.user('Go on.');
  addWork(script, steps);
  script.assistant('All of it is done.');
  return script;
}

export const changeOf = (script, { ranges, deletions, trims }) => ({ ...commitOf(script), ranges, deletions, trims });

export function suggest(script, share, { choices, ...options } = {}) {
  const suggester = new Suggester(contextOf(script), options);
  return suggester.plan(suggester.sizeAt(share), choices);
}

/** The context that a suggestion leaves, by way of a real commit that is not written. */
export function contextAfter(script, suggestion) {
  return isEmptyPlan(suggestion) ? contextOf(script) : plan(script, changeOf(script, suggestion)).contexts.after;
}

export const commitSuggestion = (script, share, options) =>
  apply(script, changeOf(script, suggest(script, share, options)));

export const textIn = ({ items }) => items.map(({ message }) => fullTextOf(message)).join('\n');

export const textLeft = (script, share, options) => textIn(contextAfter(script, suggest(script, share, options)));

export const undo = (script) => apply(script, { kind: 'undo', entryId: historyOf(contextOf(script))[0].entryId });

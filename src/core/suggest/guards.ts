import { sumOf } from '../figures.ts';
import { answerIn } from '../tools/actions.ts';
import { argumentsOf, commandOf, loadsSkill } from '../tools/effects.ts';
import { programsIn } from '../tools/shell.ts';
import { keepsPath, keepsTool, keptTextOf, type KeepRule } from './keep-rules.ts';
import type { Call, Material, Passage } from './material.ts';
import { failingLines, failuresIn } from './unresolved.ts';

/** Why no suggestion takes something. */
export type Guard = 'answer' | 'rules' | 'report' | 'failure' | 'keep-rule' | 'unknown-tool';

export interface Guards {
  /** These stay in the context, though they may lose what is not guarded below. */
  calls: Map<Call, Guard>;
  passages: Map<Passage, Guard>;
  /** By position in their passage. */
  lines: Map<Passage, Map<number, Guard>>;
  /** These may be trimmed or summarised, but are not deleted in silence. */
  recoveries: Set<Call>;
}

const RULES_FILE =
  /(^|[/\\])((AGENTS?|CLAUDE|GEMINI|QWEN|SKILL|RULES|CONVENTIONS|CONTRIBUTING|GUIDELINES|(APPEND_)?SYSTEM|[\w.-]*instructions)(\.\w+)?\.md|\.\w+rules)$|(^|[/\\])\.?(skills|rules|steering)[/\\].*\.mdc?$|^(skill|rule):\/\//i;
/** A skill or a rule says in its front matter when it applies. */
const FRONT_MATTER = /^---\r?\n(?:[^\n]*\n){0,10}?(?:description|alwaysApply|applyTo): /;
const REPORT_FILE = /^agent:\/\//;
const SHORT_OUTPUT = 1500;

/** The files of rules that a call shows, and which part of them, if it is not the whole. */
function rulesShownBy({ actions, files }: Call): { files: string[]; part: string } {
  const [{ call, effect, outcome, output }] = actions;
  const changed = actions.filter((action) => action.effect === 'changes').flatMap((action) => action.files);
  const isRules = (file: string): boolean => RULES_FILE.test(file) || FRONT_MATTER.test(output);
  if (outcome !== 'done' && effect !== 'runs') return { files: [], part: '' };
  if (loadsSkill(call)) return { files: [JSON.stringify(call.arguments)], part: '' };

  const command = commandOf(call);
  const shown = files.filter((file) => isRules(file) && !changed.includes(file));
  const isWhole = command
    ? !command.includes('|') && programsIn(command).every(([name]) => name === 'cat')
    : Object.values(argumentsOf(call)).every((value) => files.includes(value as string));
  return { files: shown, part: isWhole ? '' : JSON.stringify(call.arguments) };
}

function latestRules(calls: Call[]): Set<Call> {
  const read = new Set<string>();
  const latest = new Set<Call>();
  for (const call of calls.toReversed()) {
    const { files, part } = rulesShownBy(call);
    if (files.some((file) => !read.has(file) && !read.has(file + part))) latest.add(call);
    if (call.actions[0].outcome === 'done') for (const file of files) read.add(file + part);
  }
  return latest;
}

function guardOf(call: Call, rules: KeepRule[]): Guard | undefined {
  const { actions, files, result } = call;
  if (answerIn(actions) || actions[0].effect === 'asks') return 'answer';
  if (actions.some(({ call }) => keepsTool(rules, call.name)) || files.some((file) => keepsPath(rules, file))) {
    return 'keep-rule';
  }
  if (actions.some(({ effect }) => effect === 'reports') || files.some((file) => REPORT_FILE.test(file))) {
    return 'report';
  }
  const isUnknown = actions.length === 1 && actions[0].effect === 'unknown';
  const chars = sumOf(result.passages, ({ text }) => text.length);
  return isUnknown && chars > 0 && chars <= SHORT_OUTPUT ? 'unknown-tool' : undefined;
}

export function guardsOf({ calls, passages }: Material, rules: KeepRule[]): Guards {
  const { unresolved, recoveries } = failuresIn(calls);
  const guards: Guards = { calls: new Map(), passages: new Map(), lines: new Map(), recoveries };
  const guardLines = (passage: Passage, positions: number[], guard: Guard): void => {
    const lines = guards.lines.get(passage) ?? new Map<number, Guard>();
    for (const at of positions) lines.set(at, guard);
    guards.lines.set(passage, lines);
    const call = passage.kind === 'thinking' ? passage.source.calls.at(0) : passage.call;
    if (call) guards.calls.set(call, guard);
  };

  for (const [call, failures] of unresolved) {
    guards.calls.set(call, 'failure');
    for (const passage of call.result.passages) guardLines(passage, failingLines(passage.lines, failures), 'failure');
  }
  const keepsText = keptTextOf(rules);
  for (const passage of passages.filter(({ text }) => keepsText(text))) {
    const positions = passage.lines.flatMap((line, at) => (keepsText(line) ? at : []));
    guardLines(passage, positions, 'keep-rule');
  }
  const readings = latestRules(calls);
  for (const call of calls) {
    const guard = guardOf(call, rules) ?? (readings.has(call) ? 'rules' : undefined);
    if (!guard) continue;
    guards.calls.set(call, guard);
    // An answer means nothing without its question.
    const whole = guard === 'answer' || guard === 'keep-rule' ? call.passages : call.result.passages;
    for (const passage of whole) guards.passages.set(passage, guard);
  }
  return guards;
}

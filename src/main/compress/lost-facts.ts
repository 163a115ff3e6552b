import type { Range } from '../../core/change/change.ts';
import { locateRanges } from '../../core/change/ranges.ts';
import type { LostFact } from '../../core/contract/compress.ts';
import { laterWorkOf } from '../../core/change/later-work.ts';
import { addTo } from '../../core/group.ts';
import { fullTextOf } from '../../core/session/message.ts';
import { FactIndex, factsInText, type Fact } from '../../core/suggest/facts.ts';
import { answerIn } from '../../core/tools/actions.ts';
import { materialOf } from '../../core/suggest/material.ts';
import { withoutEscapes } from '../../core/transcript/text.ts';
import type { Snapshot } from './snapshots.ts';

/** A person reads no more of a list than this. */
const MOST_FACTS = 500;
/** A line up to this length is shown whole. Of a longer one, these characters on each side of a fact. */
const WHOLE_LINE = 300;
const AROUND = 70;

function factIndexOf(snapshot: Snapshot): FactIndex {
  const { analysis, context } = snapshot;
  const { count } = context.session.skeleton;
  if (snapshot.facts?.count !== count)
    snapshot.facts = { index: new FactIndex(analysis.atoms, laterWorkOf(context)), count };
  return snapshot.facts.index;
}

export function factsOnlyIn(snapshot: Snapshot, ranges: Range[], index: number): Fact[] {
  const spans = locateRanges(snapshot.analysis, ranges);
  const { first, last } = spans[index];
  const summarised = new Uint8Array(snapshot.analysis.atoms.length);
  for (const span of spans) summarised.fill(1, span.first, span.last + 1);
  const earlier = spans
    .filter((span) => span.last < first)
    .map((span) => span.summary)
    .join('\n');
  const stated = factsInText(earlier);
  return factIndexOf(snapshot)
    .onlyIn(first, last, (atom) => !summarised[atom])
    .filter(
      ({ kind, text }) => !(kind === 'path' || kind === 'identifier' ? stated.has(text) : earlier.includes(text)),
    );
}

/** What the user answered through a tool is their words as much as a prompt is. */
function answersIn({ analysis }: Snapshot, range: Range): Fact[] {
  const [{ first, last }] = locateRanges(analysis, [range]);
  return materialOf(analysis.atoms.slice(first, last + 1)).calls.flatMap(({ actions, result }) => {
    const text = answerIn(actions).trim();
    return text ? { kind: 'wording' as const, text, atom: first + result.atom, usedLater: false } : [];
  });
}

function lineAround(fact: string, text: string): string {
  const at = text.indexOf(fact);
  if (at < 0) return fact;
  const end = at + fact.length;
  const lead = text.slice(Math.max(at - WHOLE_LINE, 0), at).replace(/^[^]*\n/, '');
  const rest = text.slice(end, end + WHOLE_LINE).replace(/\n[^]*/, '');
  const line = lead + fact + rest;
  if (line.length <= WHOLE_LINE) return line.trim();
  const before = lead.length > AROUND ? `…${lead.slice(-AROUND)}` : lead;
  const after = rest.length > AROUND ? `${rest.slice(0, AROUND)}…` : rest;
  return (before + fact + after).trim().toWellFormed();
}

/** The user's words come first, then what is used later. */
export function lostFactsIn(snapshot: Snapshot, ranges: Range[], index: number): LostFact[] {
  const all = [...answersIn(snapshot, ranges[index]), ...factsOnlyIn(snapshot, ranges, index)];
  const distinct = [...new Map(all.map((fact) => [fact.text, fact])).values()];
  const words = distinct.filter(({ kind }) => kind === 'wording').sort((a, b) => a.atom - b.atom);
  const texts = new Map<number, string>();
  const lines = new Map<number, string[]>();
  return [...words, ...distinct.filter(({ kind }) => kind !== 'wording')].slice(0, MOST_FACTS).map((fact) => {
    const { items } = snapshot.analysis.atoms[fact.atom];
    const text = texts.get(fact.atom) ?? withoutEscapes(items.map(({ message }) => fullTextOf(message)).join('\n'));
    texts.set(fact.atom, text);
    const line = lines.get(fact.atom)?.find((shown) => shown.includes(fact.text)) ?? lineAround(fact.text, text);
    addTo(lines, fact.atom, line);
    return { ...fact, line };
  });
}

import { DAMAGED } from '../../core/graph/filter.ts';
import { Trait, type Graph, type PlanState } from '../../core/graph/graph.ts';
import { Flag, Kind, type Note } from '../../core/session/skeleton.ts';
import { plural, say, t } from '../state/i18n.svelte.ts';
import { savingAt } from '../state/sizes.ts';
import { formatTokens } from '../ui/format.ts';
import type { GlyphName } from '../ui/glyphs.ts';
import type { Previews } from './previews.svelte.ts';
import type { TreeState } from './tree-state.svelte.ts';

export interface Chip {
  text: string;
  tone?: 'block' | 'draft' | 'info' | 'danger';
}

/** A node in words: what it is, what it says, and what else there is to know. */
export interface Look {
  glyph: GlyphName;
  title?: string;
  text?: string;
  chips: Chip[];
}

const GLYPH_OF_KIND: Record<number, GlyphName | undefined> = {
  [Kind.user]: 'user',
  [Kind.assistant]: 'reply',
  [Kind.branchSummary]: 'branchSummary',
  [Kind.compaction]: 'compaction',
  [Kind.deletion]: 'deletion',
  [Kind.label]: 'label',
  [Kind.model]: 'setting',
  [Kind.thinkingLevel]: 'setting',
  [Kind.transaction]: 'plan',
  [Kind.draft]: 'draft',
  [Kind.state]: 'commit',
};

export function glyphOf({ skeleton: { kind, flags, count }, traits }: Graph, node: number): GlyphName {
  if (node >= count) return 'draft';
  if (traits[node] & Trait.anchor && kind[node] !== Kind.state) return 'anchor';
  if (flags[node] & (Flag.failure | DAMAGED)) return 'error';
  return GLYPH_OF_KIND[kind[node]] ?? 'step';
}

const saved = (saving: string, tone: Chip['tone']): Chip[] => (saving ? [{ text: saving, tone }] : []);

function planChip(state: PlanState | undefined): Chip {
  if (state === 'committed') return { text: t('committed'), tone: 'block' };
  return state === 'open' ? { text: t('open'), tone: 'draft' } : { text: t('abandoned') };
}

/** What was asked for, if Coppice wrote the entry and its kind does not tell. */
function changeAt({ skeleton }: Graph, entry: number): string | undefined {
  const titles: Record<string, string> = {
    restore: t('Restored'),
    undo: t('Commit undone'),
    undelete: t('Deletion undone'),
    reword: t('Summary changed'),
    merge: t('Blocks merged'),
    mend: t('Blocks mended'),
    repair: t('Repaired'),
    resume: t('Resumed here'),
  };
  const change = skeleton.batches.find(({ first, last }) => first <= entry && entry <= last)?.change ?? '';
  return Object.hasOwn(titles, change) ? titles[change] : undefined;
}

function lookOfNote(tree: TreeState, entry: number, note: Note): Partial<Look> {
  const { graph } = tree;
  switch (note.type) {
    case 'compaction':
      return {
        title: note.form === 'reset' ? t('Context cleared') : t('Compaction'),
        chips: note.tokensBefore
          ? [{ text: t('from {tokens}', { tokens: formatTokens(note.tokensBefore) }), tone: 'info' }]
          : [],
      };
    case 'edit':
      return { text: note.omits ? t('A message left out of context') : t('A message replaced in context') };
    case 'deletion':
      return {
        title: plural(note.targets, 'Deleted {count} item', 'Deleted {count} items'),
        chips: saved(savingAt(tree.session, entry), 'danger'),
      };
    case 'label':
      return { title: note.label ? t('Label') : t('Label removed'), text: note.label };
    case 'name':
      return { title: t('Renamed'), text: note.name };
    case 'setting':
      return { title: graph.skeleton.kind[entry] === Kind.model ? t('Model') : t('Thinking'), text: note.value };
    case 'transaction':
      return { title: t('Planning'), chips: [planChip(graph.plans.get(entry))] };
    case 'draft':
      return {
        title: t('Draft v{revision}', { revision: note.revision }),
        text: plural(note.ranges, '{count} range', '{count} ranges'),
      };
    case 'state':
      if (note.addedBlockIds.length === 0) {
        const text =
          note.spans.length > 0 ? plural(note.spans.length, '{count} block in force', '{count} blocks in force') : '';
        return { title: changeAt(graph, entry) ?? t('Blocks changed'), text };
      }
      return {
        title:
          changeAt(graph, entry) ??
          plural(note.addedBlockIds.length, 'Compressed {count} range', 'Compressed {count} ranges'),
        chips: saved(savingAt(tree.session, entry), 'block'),
      };
    case 'custom':
      return { title: t('Extension'), text: note.customType };
  }
}

function titleOf(graph: Graph, entry: number): string | undefined {
  const kind = graph.skeleton.kind[entry];
  if (kind === Kind.branchSummary) return t('Branch summary');
  if (kind === Kind.system) return t('System prompt');
  if (kind === Kind.sizeReply) return t('The new size, for Pi');
  if (kind === Kind.usage) return t('Usage');
  if (kind === Kind.marker) return changeAt(graph, entry) ?? t('Marker');
  return kind === Kind.unknown ? t('Unknown entry') : undefined;
}

function marksOf({ skeleton, traits }: Graph, entry: number): Chip[] {
  const flags = skeleton.flags[entry];
  const chips: Chip[] = [];
  if (traits[entry] & Trait.anchor) chips.push({ text: t('anchor'), tone: 'draft' });
  if (flags & Flag.orphan) chips.push({ text: t('parent missing'), tone: 'danger' });
  if (flags & Flag.cycle) chips.push({ text: t('own ancestor'), tone: 'danger' });
  if (flags & Flag.repeatedId) chips.push({ text: t('repeated id'), tone: 'danger' });
  if (skeleton.kind[entry] === Kind.assistant && flags & Flag.unsent && !(flags & Flag.failure)) {
    chips.push({ text: t('stopped') });
  }
  return chips;
}

export function lookOf(tree: TreeState, node: number, previews: Previews = tree.previews): Look {
  const pending = tree.pendingAt(node);
  if (pending)
    return {
      glyph: pending.glyph,
      title: pending.title,
      text: pending.text,
      chips: [{ text: pending.state, tone: 'draft' }],
    };
  const { graph } = tree;
  const { notes, flags } = graph.skeleton;
  const noted = notes[node] && lookOfNote(tree, node, notes[node]);
  const hasSummary = notes[node]?.type === 'compaction' && notes[node].form !== 'reset';
  const preview = !noted || hasSummary ? previews.of(node) : undefined;
  const title = preview?.tool ?? titleOf(graph, node);
  const blank = flags[node] & Flag.image ? t('Image') : t('No text');
  return {
    glyph: glyphOf(graph, node),
    title,
    text: preview && (preview.failure ? say(preview.failure) : preview.text || (title ? '' : blank)),
    ...noted,
    chips: [...(noted?.chips ?? []), ...marksOf(graph, node)],
  };
}

export function lookOfCalls(tree: TreeState, first: number, { calls, failures } = tree.outline): Look {
  const preview = tree.previews.of(first);
  const failed = plural(failures[first], '{count} failed', '{count} failed');
  return {
    glyph: 'calls',
    title: plural(calls[first], '{count} tool call', '{count} tool calls'),
    text: preview && `${preview.tool ?? ''} ${preview.text}, …`,
    chips: failures[first] > 0 ? [{ text: failed, tone: 'danger' }] : [],
  };
}

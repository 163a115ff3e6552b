import { DAMAGED } from '../../core/graph/filter.ts';
import { Trait, type Graph, type PlanState } from '../../core/graph/graph.ts';
import { Flag, Kind, noteOf, type Note, type Skeleton } from '../../core/session/skeleton.ts';
import { plural, say, t } from '../state/i18n.svelte.ts';
import { savingAt } from '../state/sizes.ts';
import { formatTokens } from '../ui/format.ts';
import type { GlyphName } from '../ui/glyphs.ts';
import type { Previews } from './on-screen.svelte.ts';
import type { Story } from './story.svelte.ts';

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

/** A commit's record lists only its deletions. That it trimmed as well is told by the label that follows. */
function closesTrims(skeleton: Skeleton, entry: number): boolean {
  const record = noteOf(skeleton, entry, 'deletion');
  if (!record) return false;
  return record.targets === 0 || Boolean(noteOf(skeleton, entry + 1, 'label')?.label?.startsWith('trim ·'));
}

export function glyphOf({ skeleton, traits }: Graph, node: number): GlyphName {
  const { kind, flags, count } = skeleton;
  if (node >= count) return 'draft';
  if (traits[node] & Trait.anchor && kind[node] !== Kind.state) return 'anchor';
  if (flags[node] & (Flag.failure | DAMAGED)) return 'error';
  if (closesTrims(skeleton, node)) return 'trim';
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
    mask: t('Secrets masked'),
    resume: t('Resumed here'),
  };
  const change = skeleton.batches.find(({ first, last }) => first <= entry && entry <= last)?.change ?? '';
  return Object.hasOwn(titles, change) ? titles[change] : undefined;
}

const deleted = (count = 0): string => (count ? plural(count, 'Deleted {count} item', 'Deleted {count} items') : '');

/** A commit of ranges and deletions has the record of its deletions just before its state. */
function deletedWith({ skeleton }: Graph, state: number): string {
  return skeleton.flags[state] & Flag.ours ? deleted(noteOf(skeleton, state - 1, 'deletion')?.targets) : '';
}

function lookOfNote(story: Story, entry: number, note: Note): Partial<Look> {
  const { graph } = story;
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
        ...(closesTrims(graph.skeleton, entry)
          ? { title: t('Trimmed'), text: deleted(note.targets) }
          : { title: deleted(note.targets) }),
        chips: saved(savingAt(story.session, entry), 'danger'),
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
        text: deletedWith(graph, entry),
        chips: saved(savingAt(story.session, entry), 'block'),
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

export function damageOf({ skeleton }: Graph, entry: number): string[] {
  const flags = skeleton.flags[entry];
  const faults: string[] = [];
  if (flags & Flag.orphan) faults.push(t('parent missing'));
  if (flags & Flag.cycle) faults.push(t('own ancestor'));
  if (flags & Flag.repeatedId) faults.push(t('repeated id'));
  return faults;
}

export function lookOf(story: Story, node: number, previews: Previews = story.previews): Look {
  const pending = story.pendingAt(node);
  if (pending) return { ...pending, chips: [{ text: pending.state, tone: 'draft' }] };
  const { graph } = story;
  const { notes, kind, flags } = graph.skeleton;
  const noted = notes[node] && lookOfNote(story, node, notes[node]);
  const hasSummary = notes[node]?.type === 'compaction' && notes[node].form !== 'reset';
  const preview = !noted || hasSummary ? previews.of(node) : undefined;
  const title = preview?.tool ?? titleOf(graph, node);
  const blank = flags[node] & Flag.image ? t('Image') : t('No text');
  const isStopped = kind[node] === Kind.assistant && (flags[node] & (Flag.unsent | Flag.failure)) === Flag.unsent;
  return {
    glyph: glyphOf(graph, node),
    title,
    text: preview && (preview.failure ? say(preview.failure) : preview.text || (title ? '' : blank)),
    chips: isStopped ? [{ text: t('stopped') }] : [],
    ...noted,
  };
}

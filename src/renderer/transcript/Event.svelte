<!-- An entry that is no message: a change of model, a label, an extension's record. -->
<script lang="ts">
  import { asText } from '../../core/session/entry.ts';
  import { Kind } from '../../core/session/skeleton.ts';
  import { plural, t } from '../state/i18n.svelte.ts';
  import { formatCost } from '../ui/format.ts';
  import Glyph from '../ui/Glyph.svelte';
  import type { GlyphName } from '../ui/glyphs.ts';
  import type { Body } from './body.svelte.ts';
  import Disclosure from './Disclosure.svelte';
  import Json from './Json.svelte';
  import { getReading } from './reading.svelte.ts';

  const { body }: { body: Body } = $props();
  const reading = getReading();
  const { skeleton } = $derived(reading.session);
  const note = $derived(skeleton.notes[body.entry]);

  function describe(): [GlyphName, string] | undefined {
    const kind = skeleton.kind[body.entry];
    if (kind === Kind.marker) return ['step', t('Coppice set where Pi resumes')];
    if (kind === Kind.usage)
      return ['step', t('Other model use: {cost}', { cost: formatCost(skeleton.cost[body.entry]) })];
    switch (note?.type) {
      case 'compaction':
        return ['compaction', t('The context was cleared, and starts anew here')];
      case 'setting':
        return ['setting', kind === Kind.model ? t('Model: {value}', note) : t('Thinking level: {value}', note)];
      case 'label':
        return ['label', note.label ? t('Label added: {label}', note) : t('Label removed')];
      case 'name':
        return ['label', t('Session named “{name}”', note)];
      case 'transaction':
        return ['anchor', t('Planning of a compression starts')];
      case 'draft':
        return [
          'draft',
          plural(note.ranges, 'Draft {revision}, {count} range', 'Draft {revision}, {count} ranges', note),
        ];
      default:
        return undefined;
    }
  }
  const line = $derived(describe());
</script>

{#if line}
  <p class="row caption"><Glyph name={line[0]} size={12} /><span class="clip">{line[1]}</span></p>
{:else if note?.type === 'custom'}
  <Disclosure kind="text" entry={body.entry} name="record" title={t('Extension record')} subject={note.customType} mono>
    <Json {body} name="raw" value={body.value} />
  </Disclosure>
{:else}
  <p class="caption">{t('An entry that Coppice does not know: {type}', { type: asText(body.value?.type) })}</p>
  <Json {body} name="raw" value={body.value} />
{/if}

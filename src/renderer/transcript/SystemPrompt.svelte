<script lang="ts">
  import { isRecord, type SystemMessage } from '../../core/session/entry.ts';
  import { textOf } from '../../core/session/message.ts';
  import { t } from '../state/i18n.svelte.ts';
  import type { Body } from './body.svelte.ts';
  import Disclosure from './Disclosure.svelte';
  import Json from './Json.svelte';
  import Output from './Output.svelte';

  const { body, message }: { body: Body; message: SystemMessage } = $props();

  const namesOf = (tools: unknown): string =>
    Array.isArray(tools) ? tools.map((tool: { name?: unknown } | null) => tool?.name).join(', ') : '';
  const sections = $derived(isRecord(message.sections) ? Object.entries(message.sections) : []);
  const [added, removed] = $derived([namesOf(message.toolsAdded), namesOf(message.toolsRemoved)]);
  const subject = $derived(
    [sections.map(([name]) => name).join(', '), added && `+ ${added}`, removed && `− ${removed}`]
      .filter(Boolean)
      .join(' · '),
  );
</script>

<Disclosure kind="text" entry={body.entry} name="system" title={t('System prompt')} {subject}>
  {#if textOf(message)}<Output {body} name="content" text={textOf(message)} />{/if}
  {#each sections as [name, text] (name)}
    <span class="caption">{text === null ? t('Section removed: {name}', { name }) : name}</span>
    {#if typeof text === 'string'}<Output {body} name="section/{name}" {text} lines={5} />{/if}
  {/each}
  {#if added}
    <span class="caption">{t('Tools added: {names}', { names: added })}</span>
    <Json {body} name="tools" value={message.toolsAdded} />
  {/if}
  {#if removed}<span class="caption">{t('Tools removed: {names}', { names: removed })}</span>{/if}
</Disclosure>

<!-- A tool call with its result. Either can be missing. -->
<script lang="ts">
  import { INVENTED_RESULT } from '../../core/context/sent-text.ts';
  import { asText, isRecord, type ToolCall, type ToolResultMessage } from '../../core/session/entry.ts';
  import { blocksOf, oneLine, pathOf, stringsIn, subjectOf, fromProject } from '../../core/session/message.ts';
  import { effectOf, writtenBy } from '../../core/tools/effects.ts';
  import { diffOf } from '../../core/transcript/edits.ts';
  import { showControls } from '../../core/transcript/text.ts';
  import { t } from '../state/i18n.svelte.ts';
  import { estimatorOf } from '../state/sizes.ts';
  import { formatTokens } from '../ui/format.ts';
  import LineCounts from '../ui/LineCounts.svelte';
  import type { Body } from './body.svelte.ts';
  import Diff from './Diff.svelte';
  import Disclosure from './Disclosure.svelte';
  import { languageOf } from './highlight.ts';
  import Json from './Json.svelte';
  import Output from './Output.svelte';
  import Picture from './Picture.svelte';
  import { getReading } from './reading.svelte.ts';

  /** `body` holds the call, or the result if there is no call. */
  const { body, call, result }: { body: Body; call?: ToolCall; result?: Body } = $props();
  const reading = getReading();

  const HEADING_CHARS = 300;
  const NOTABLE_TOKENS = 100;

  const message = $derived(result?.message as ToolResultMessage | undefined);
  const tool = $derived(call?.name ?? asText(message?.toolName));
  const does = $derived(effectOf({ name: tool, arguments: call?.arguments ?? {} }));
  const name = $derived(call?.id ?? '');
  const input = $derived(isRecord(call?.arguments) ? call.arguments : {});
  const failed = $derived(message?.isError === true);
  const diff = $derived(call && reading.manner !== 'sent' ? diffOf(call, message?.details) : []);
  const language = $derived(call && languageOf(pathOf(call)));
  const fullSubject = $derived(call ? subjectOf(call) : '');
  const fitsHeading = $derived(fullSubject.length <= HEADING_CHARS && !fullSubject.includes('\n'));
  const subject = $derived.by(() => {
    const relative =
      reading.isLiteral || !call || !pathOf(call) ? fullSubject : fromProject(fullSubject, reading.session.header.cwd);
    return showControls(fitsHeading ? relative : oneLine(relative, 60));
  });
  const written = $derived(call ? writtenBy(call) : '');
  /** Whether the arguments say more than the heading, the diff or the written file. */
  const hasMoreInput = $derived(
    Object.values(input).some((value) => value !== fullSubject) &&
      (reading.isLiteral || !(diff.length || written || does === 'runs')),
  );
  const tokens = $derived(result ? reading.tokensOf(result.entry) : 0);
  /** An edited result has its size as stored, which is the text shown, and then its size now. */
  const size = $derived.by(() => {
    const sent = result && reading.manner !== 'sent' ? estimatorOf(reading.session).sentTokens(result.entry) : 0;
    return (sent > 0 && sent !== tokens ? [tokens, sent] : [tokens]).map((count) => formatTokens(count)).join(' → ');
  });
  const isRevealed = $derived(reading.revealed === result?.entry);
  const isInvented = $derived(!result && reading.showsWrappers);
  const count = (sign: string): number => diff.filter((line) => line.sign === sign).length;

  $effect(() => {
    if (does !== 'changes' || written) return;
    if (stringsIn(input).some((text) => body.isCut(text))) body.loadWhole();
    if (stringsIn(message?.details).some((text) => result?.isCut(text))) result?.loadWhole();
  });
</script>

<div class={{ revealed: isRevealed }}>
  <Disclosure
    kind="tool"
    entry={body.entry}
    {name}
    usually={failed || isRevealed || does === 'runs' || (does === 'changes' && !written) || isInvented}
    title={tool}
    {subject}
    mono
  >
    {#snippet aside()}
      {#if !call}<span class="chip tone-draft">{t('Result without its call')}</span>{/if}
      {#if !result}<span class="chip">{t('No result')}</span>{/if}
      {#if failed}<span class="chip tone-danger">{t('Failed')}</span>{/if}
      {#if diff.length > 0}
        <span class="caption"><LineCounts added={count('+')} removed={count('-')} /></span>
      {:else if tokens >= NOTABLE_TOKENS}
        <span class="caption figure">{t('{tokens} tokens', { tokens: size })}</span>
      {/if}
    {/snippet}

    {#if hasMoreInput}
      <Json {body} name="{name}/input" value={input} />
    {:else if !fitsHeading}
      <Output
        {body}
        name="{name}/input"
        text={fullSubject}
        lines={5}
        language={does === 'runs' ? 'shellscript' : undefined}
      />
    {/if}
    {#if diff.length > 0}<Diff {body} {name} lines={diff} {language} />{/if}
    {#if written && !reading.isLiteral}<Output {body} {name} text={written} {language} />{/if}
    {#if result && message && (diff.length === 0 || failed || isRevealed || reading.isLiteral)}
      {#each blocksOf(message) as block, at (at)}
        {#if block.type === 'text' && (!block.text || block.text === '(no output)')}
          <p class="caption">{block.text || t('(no output)')}</p>
        {:else if block.type === 'text'}
          <Output
            body={result}
            name={String(at)}
            text={block.text}
            lines={does === 'runs' ? 5 : 12}
            language={does === 'reads' && !failed ? language : undefined}
          />
        {:else if block.type === 'image'}
          <Picture body={result} image={block} />
        {:else}
          <Json body={result} name={String(at)} value={block.type === 'unknown' ? block.raw : block} />
        {/if}
      {:else}
        <Json body={result} name="raw" value={message} />
      {/each}
    {:else if isInvented}
      <Output {body} name="{name}/invented" text={INVENTED_RESULT} />
      <p class="caption">{t('Pi makes up this result, and marks it as an error.')}</p>
    {/if}
  </Disclosure>
</div>

<style>
  .revealed {
    border-radius: 2px;
    outline: 1.5px solid var(--accent);
    outline-offset: 5px;
  }
</style>

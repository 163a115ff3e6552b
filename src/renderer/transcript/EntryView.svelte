<!-- One entry, by its kind. -->
<script lang="ts">
  import CircleAlert from '@lucide/svelte/icons/circle-alert';
  import { sentCommand } from '../../core/context/sent-text.ts';
  import { asText, type Message } from '../../core/session/entry.ts';
  import { blocksOf, isFailure, isUnsent, previewOf } from '../../core/session/message.ts';
  import { Flag } from '../../core/session/skeleton.ts';
  import { say, t } from '../state/i18n.svelte.ts';
  import { formatClock, formatMoment } from '../ui/format.ts';
  import type { Body } from './body.svelte.ts';
  import Content from './Content.svelte';
  import Disclosure from './Disclosure.svelte';
  import Event from './Event.svelte';
  import Json from './Json.svelte';
  import Output from './Output.svelte';
  import { getReading } from './reading.svelte.ts';
  import Summary from './Summary.svelte';
  import SystemPrompt from './SystemPrompt.svelte';
  import ToolUse from './ToolUse.svelte';

  const { body, results }: { body: Body; results?: Map<string, Body | undefined> } = $props();
  const reading = getReading();
  const { message, entry } = $derived(body);
  const time = $derived(reading.session.skeleton.time[entry]);
</script>

{#if body.failure}
  <p class="notice tone-danger">
    <CircleAlert /><span class="grow">{say(body.failure)}</span>
    <button class="button small" onclick={() => body.loadWhole()}>{t('Try again')}</button>
  </p>
{:else if body.oversized}
  <p class="notice">
    <span class="grow">
      {t('This entry is {size} MB, so it is read only when you ask.', {
        size: Math.round(reading.session.skeleton.length[entry] / 2 ** 20),
      })}
    </span>
    <button class="button small" onclick={() => body.loadWhole()}>{t('Read it')}</button>
  </p>
{:else if !message}
  <Event {body} />
{:else if message.role === 'assistant'}
  <Content {body} {message} {results} />
  {#if isUnsent(message)}
    <p class={['notice', { 'tone-danger': isFailure(message) }]}>
      <CircleAlert />{asText(message.errorMessage).slice(0, 2000) ||
        (isFailure(message) ? t('The request failed.') : t('Stopped by the user.'))}
    </p>
  {:else if message.stopReason === 'length'}
    <p class="notice tone-draft"><CircleAlert />{t('The reply was cut off at the model’s output limit.')}</p>
  {/if}
{:else if message.role === 'user'}
  <div class="prompt column">
    <div class="row">
      <strong>{t('You')}</strong><span class="caption figure" title={formatMoment(time)}>{formatClock(time)}</span>
    </div>
    <Content {body} {message} lines={20} />
  </div>
{:else if message.role === 'toolResult'}
  <ToolUse {body} result={body} />
{:else if message.role === 'bashExecution'}
  <div class="row">
    <strong class="grow">{t('You ran')}</strong>
    {#if message.excludeFromContext}<span class="chip">{t('Not sent to the model')}</span>{/if}
    {#if message.cancelled}<span class="chip">{t('Cancelled')}</span>{/if}
    {#if isFailure(message)}<span class="chip tone-danger">
        {t('Exit code {code}', { code: String(message.exitCode) })}
      </span>{/if}
  </div>
  {#if reading.showsWrappers}
    <Output {body} name="output" text={sentCommand(message)} />
  {:else}
    <Output {body} name="command" text="$ {asText(message.command)}" language="shellscript" />
    {#if asText(message.output)}<Output {body} name="output" text={message.output} />{/if}
  {/if}
{:else if message.role === 'system'}
  <SystemPrompt {body} {message} />
{:else if message.role === 'custom'}
  <Disclosure
    kind="text"
    {entry}
    name="custom"
    usually={message.display === true}
    title={asText(message.customType) || t('Extension message')}
    subject={previewOf(message)}
  >
    <Content {body} {message} lines={20} />
  </Disclosure>
  {#if reading.session.skeleton.flags[entry] & Flag.unsent}<p class="caption">{t('Not sent to the model')}</p>{/if}
{:else if message.role === 'branchSummary' || message.role === 'compactionSummary'}
  <Summary {body} {message} />
{:else if blocksOf(message).length > 0}
  <Disclosure kind="text" {entry} name="other" title={asText((message as Message).role)} subject={previewOf(message)}>
    <Content {body} {message} lines={20} />
  </Disclosure>
{:else}
  <p class="caption">{t('A message with a role that Coppice does not know')}</p>
  <Json {body} name="raw" value={message} />
{/if}

<style>
  .prompt {
    gap: 3px;
    margin: 12px -12px 4px;
    padding: 8px 12px 10px;
    border: 1px solid var(--line);
    border-radius: var(--radius-large);
    background: light-dark(var(--surface-side), var(--surface-raised));
  }
  .prompt strong {
    font-size: 12px;
  }
</style>

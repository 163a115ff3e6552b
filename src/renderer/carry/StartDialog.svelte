<script lang="ts">
  import { untrack } from 'svelte';
  import { projectOf } from '../../core/library/row.ts';
  import { LIMITS } from '../../core/limits.ts';
  import { asText } from '../../core/session/entry.ts';
  import FolderField from '../library/FolderField.svelte';
  import { library, tidyPath } from '../library/library.svelte.ts';
  import { backend } from '../state/backend.ts';
  import { t } from '../state/i18n.svelte.ts';
  import { navigation } from '../state/navigation.svelte.ts';
  import { Submission } from '../state/submission.svelte.ts';
  import Dialog from '../ui/Dialog.svelte';
  import { enter } from './new-session.svelte.ts';

  interface Props {
    text: string;
    title: string;
    onclose: () => void;
    ondone: () => void;
  }
  const { text, title, onclose, ondone }: Props = $props();

  /** Each project is named to the service by one of its sessions. That of the open session comes first. */
  const projects = untrack(() => {
    const { session } = navigation;
    const open = session ? [{ cwd: asText(session.header.cwd), handle: session.handle }] : [];
    const known = [...open, ...library.newestFirst].filter(({ cwd }) => cwd);
    return [...Map.groupBy(known, ({ cwd }) => projectOf(cwd)).values()].map(([first]) => first);
  });

  let name = $state(untrack(() => title));
  let beside = $state(projects.at(0)?.handle ?? '');
  let typed = $state('');
  const submission = new Submission();

  async function submit(event: Event): Promise<void> {
    event.preventDefault();
    const where = beside ? { beside } : { typed: typed || undefined };
    const start = async (): Promise<void> => {
      const made = await backend.startSession({ text, name, ...where });
      if (!made) return;
      ondone();
      await enter(made.session, t('The new session is ready for your first prompt.'));
    };
    await submission.run(start, onclose);
  }
</script>

<Dialog title={t('Start a new session')} {onclose}>
  <form id="start-session" class="spaced column" onsubmit={submit}>
    <label class="column">
      <span class="medium">{t('Session name')}</span>
      <input class="field" required maxlength={LIMITS.titleChars} bind:value={name} />
    </label>
    <label class="column">
      <span class="medium">{t('Project')}</span>
      <select class="field" bind:value={beside}>
        {#each projects as { cwd, handle } (handle)}<option value={handle}>{tidyPath(cwd)}</option>{/each}
        <option value="">{t('Another folder…')}</option>
      </select>
    </label>
    {#if !beside}<FolderField bind:value={typed} />{/if}
  </form>
  {#if submission.failure}<p class="notice tone-danger" role="alert">{submission.failure}</p>{/if}
  {#snippet footer()}
    <button class="button" onclick={onclose}>{t('Cancel')}</button>
    <button class="button primary" form="start-session">{t('Start')}</button>
  {/snippet}
</Dialog>

<style>
  label {
    gap: 4px;
  }
</style>

<script lang="ts">
  import type { Snippet } from 'svelte';
  import { unquoted } from '../../core/typed-path.ts';
  import CompanionSettings from '../companion/CompanionSettings.svelte';
  import { backend, startup } from '../state/backend.ts';
  import { t } from '../state/i18n.svelte.ts';
  import { saveSettings, settings } from '../state/preferences.svelte.ts';
  import { Query } from '../state/query.svelte.ts';
  import { explain } from '../state/toasts.svelte.ts';
  import { library, tidyPath } from '../library/library.svelte.ts';
  import Roots from '../library/Roots.svelte';
  import Dialog from '../ui/Dialog.svelte';
  import Segments from '../ui/Segments.svelte';
  import KeepRules from './KeepRules.svelte';
  import { themeTitles } from './themes.ts';

  const { onclose }: { onclose: () => void } = $props();

  const languages: [string, string][] = $derived([
    ['system', t('System')],
    ['en', 'English'],
    ['zh', '中文'],
  ]);
  const usualTerminal = $derived({ darwin: 'Terminal', win32: 'PowerShell' }[startup.platform] ?? t('The usual one'));

  const pi = new Query(() => backend.installedPi({}));
  let refusal: unknown = $state.raw();
  const piStatus = $derived.by(() => {
    if (refusal) return t('{cause} The path was not saved.', { cause: explain(refusal) });
    if (pi.loading) return t('Looking for Pi…');
    if (!pi.value) return settings.piPath ? t('There is no such file.') : t('Pi is not on the PATH. Give its path.');
    return t('Pi {version} at {path}', { version: pi.value.version ?? '', path: tidyPath(pi.value.path) });
  });

  async function save(name: 'terminal' | 'piPath', { value }: HTMLInputElement): Promise<void> {
    if (name === 'terminal') return saveSettings({ terminal: unquoted(value) });
    try {
      refusal = undefined;
      await saveSettings({ piPath: value.trim() && (await backend.checkPiPath({ typed: value })) });
      pi.askAgain();
      await library.loadWindows();
    } catch (error) {
      refusal = error;
    }
  }
</script>

{#snippet setting(title: string, hint: string, control: Snippet<[string]>)}
  <div class="setting row">
    <div class="grow">
      <div>{title}</div>
      {#if hint}<div class="caption">{hint}</div>{/if}
    </div>
    {@render control(title)}
  </div>
{/snippet}

{#snippet choice(label: string, name: 'theme' | 'language', options: [string, string][])}
  <Segments {label} {options} bind:value={() => settings[name], (value) => saveSettings({ [name]: value })} />
{/snippet}

{#snippet field(label: string, name: 'terminal' | 'piPath', placeholder: string)}
  <input
    class="field"
    aria-label={label}
    {placeholder}
    aria-invalid={name === 'piPath' && refusal !== undefined}
    value={settings[name]}
    onchange={({ currentTarget }) => save(name, currentTarget)}
  />
{/snippet}

{#snippet theme(label: string)}{@render choice(label, 'theme', themeTitles())}{/snippet}
{#snippet language(label: string)}{@render choice(label, 'language', languages)}{/snippet}
{#snippet terminal(label: string)}{@render field(label, 'terminal', usualTerminal)}{/snippet}
{#snippet piPath(label: string)}{@render field(label, 'piPath', t('Found by itself'))}{/snippet}
{#snippet folders()}<button class="button" onclick={() => library.addFolder()}>{t('Add a folder…')}</button>{/snippet}

<Dialog title={t('Settings')} width="600px" {onclose}>
  <div>
    {@render setting(t('Theme'), '', theme)}
    {@render setting(t('Language'), '', language)}
    {#if startup.host === 'electron'}
      {@render setting(t('Terminal'), t('The program that Pi opens in, by name or path.'), terminal)}
    {/if}
    {@render setting(t('Pi’s path'), piStatus, piPath)}
    <CompanionSettings {setting} hasPi={Boolean(pi.value)} />
    <KeepRules />
    {@render setting(t('Session folders'), t('Coppice lists the sessions in these.'), folders)}
    <Roots />
  </div>
  <p class="caption">{t('Coppice {version}', { version: startup.version })}</p>
</Dialog>

<style>
  .setting {
    gap: 16px;
    min-height: 52px;
    padding: 8px 0;
    border-top: 1px solid var(--line);
    overflow-wrap: anywhere;
  }
  .field {
    width: 240px;

    &[aria-invalid='true'] {
      border-color: var(--danger);
      outline-color: var(--danger);
    }
  }
</style>

<!-- Markdown as elements made here. HTML in it stays text, no image is fetched, and only web links open. -->
<script lang="ts">
  import ImageOff from '@lucide/svelte/icons/image-off';
  import { Lexer, type MarkedToken, type Token } from 'marked';
  import { showControls } from '../../core/transcript/text.ts';
  import { backend } from '../state/backend.ts';
  import { t } from '../state/i18n.svelte.ts';
  import { languageOf } from './highlight.ts';
  import LongText from './LongText.svelte';
  import { copy } from './reading.svelte.ts';
  import './markdown.css';
  import './transcript.css';

  const { text }: { text: string } = $props();

  const MARKDOWN_CHARS = 80_000;
  const DEPTH = 16;
  const TAGS = { paragraph: 'p', blockquote: 'blockquote', strong: 'strong', em: 'em', del: 'del' };

  /** Gives nothing for text that is too long or too deeply nested to parse. */
  function parse(): Token[] | undefined {
    try {
      return text.length > MARKDOWN_CHARS ? undefined : Lexer.lex(showControls(text));
    } catch {
      return undefined;
    }
  }
  const parsed = $derived(parse());

  const isWebLink = (url: string): boolean => /^https?:\/\//i.test(url) && URL.canParse(url);

  function follow(event: MouseEvent, url: string): void {
    event.preventDefault();
    void backend.openLink({ url });
  }
</script>

{#snippet nodes(tokens: Token[], depth: number)}
  {#each tokens as MarkedToken[] as token, at (at)}
    {#if depth > DEPTH}{token.raw}
    {:else if token.type === 'text' || token.type === 'escape'}
      {#if 'tokens' in token && token.tokens}{@render nodes(token.tokens, depth + 1)}{:else}{token.text}{/if}
    {:else if token.type === 'codespan'}<code>{token.text}</code>
    {:else if token.type === 'paragraph' || token.type === 'blockquote' || token.type === 'strong' || token.type === 'em' || token.type === 'del'}
      <svelte:element this={TAGS[token.type]}>{@render nodes(token.tokens, depth + 1)}</svelte:element>
    {:else if token.type === 'heading'}
      <h3 data-depth={token.depth}>{@render nodes(token.tokens, depth + 1)}</h3>
    {:else if token.type === 'code'}
      <div class="well fence">
        <LongText text={token.text} language={languageOf(token.lang?.split(' ')[0] ?? '')} />
        <button class="button small" onclick={() => copy(token.text)}>{t('Copy')}</button>
      </div>
    {:else if token.type === 'list'}
      <svelte:element this={token.ordered ? 'ol' : 'ul'} start={token.start || undefined}>
        {#each token.items as item, index (index)}<li>{@render nodes(item.tokens, depth + 1)}</li>{/each}
      </svelte:element>
    {:else if token.type === 'checkbox'}{token.checked ? '☑ ' : '☐ '}
    {:else if token.type === 'table'}
      <table>
        <tbody>
          {#each [token.header, ...token.rows] as cells, row (row)}
            <tr>
              {#each cells as cell, column (column)}
                <svelte:element this={cell.header ? 'th' : 'td'} style:text-align={cell.align}>
                  {@render nodes(cell.tokens, depth + 1)}
                </svelte:element>
              {/each}
            </tr>
          {/each}
        </tbody>
      </table>
    {:else if token.type === 'link' && isWebLink(token.href)}
      <a href={token.href} title={token.href} rel="noreferrer" onclick={(event) => follow(event, token.href)}>
        {@render nodes(token.tokens, depth + 1)}
      </a>
    {:else if token.type === 'image'}
      <span class="unfetched" title={t('Coppice never loads an image from an address.')}><ImageOff />{token.raw}</span>
    {:else if token.type === 'br'}<br />
    {:else if token.type === 'hr'}<hr />
    {:else if token.type === 'def' || (token.type === 'html' && token.block)}<p>{token.raw.trimEnd()}</p>
    {:else if token.type !== 'space'}{token.raw}{/if}
  {/each}
{/snippet}

{#if parsed}
  <div class="markdown">{@render nodes(parsed, 0)}</div>
{:else}
  <div class="well"><LongText {text} /></div>
{/if}

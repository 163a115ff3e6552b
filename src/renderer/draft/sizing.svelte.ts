import { untrack } from 'svelte';
import type { Suggested } from '../../core/contract/compress.ts';
import { choicesIn, lacksReasons, withReasons, withSuggestion } from '../../core/draft/choices.ts';
import type { Draft } from '../../core/draft/draft.ts';
import type { Phrase } from '../../core/phrase.ts';
import { DEPTHS } from '../../core/suggest/depths.ts';
import { backend } from '../state/backend.ts';
import { say } from '../state/i18n.svelte.ts';
import type { Workbench } from './workbench.svelte.ts';

type Size = { tokens: number } | { share: number };

interface Request {
  size: Size;
  /** While the control is held, the list follows and nothing is stored. */
  isHeld: boolean;
  /** Makes it one step to undo with the edit that led to it. */
  field: string;
}

/** Keeps the draft's suggestion at the size that is asked for. One request runs at a time, and only the latest waits. */
export class Sizing {
  readonly #bench: Workbench;
  #waiting: Request | undefined;
  #asked: Request | undefined = $state.raw();
  #told: { draftId: string; size: number; notes: Phrase[] } | undefined = $state.raw();
  preview: Draft | undefined = $state.raw();
  isBusy = $state(false);

  constructor(bench: Workbench) {
    this.#bench = bench;
    const { editor, session } = bench;
    // A returned draft can arrive before the lines of its undo.
    const hasAnchor = $derived(session.find(editor.onBranch.at(0)?.anchor) >= 0);
    const unexplained = $derived(hasAnchor && bench.isReady && lacksReasons(editor.draft) && editor.draft.id);
    $effect(() => {
      if (unexplained) void untrack(() => this.#explain());
    });

    // A suggestion counts on what stays, so it is made again once Pi has compacted some of that away.
    const isOvertaken = $derived(hasAnchor && bench.isReady && editor.onBranch[0].anchor !== editor.draft.anchor);
    $effect(() => {
      const size = untrack(() => editor.draft.size);
      if (isOvertaken && size !== undefined) void untrack(() => this.set(size));
    });
  }

  /** The size at the anchor that the control stands at, if it has been set. */
  readonly size: number | undefined = $derived.by(() => {
    const size = this.#asked?.size;
    return size && 'tokens' in size ? size.tokens : this.#bench.draft.size;
  });
  /** What the user must hear of the suggestion on screen. */
  readonly notes: Phrase[] = $derived.by(() => {
    const { id, size } = this.#bench.draft;
    return this.#told?.draftId === id && this.#told.size === size ? this.#told.notes : [];
  });

  drag(tokens: number): Promise<void> {
    return this.#ask({ size: { tokens }, isHeld: true, field: '' });
  }

  set(tokens: number, field = ''): Promise<void> {
    return this.#ask({ size: { tokens: Math.max(Math.round(tokens), 0) }, isHeld: false, field });
  }

  /** Suggests afresh, at the usual size unless the control has been set. */
  suggest(field = ''): Promise<void> {
    const { size } = this;
    const isSet = size !== undefined && size < (this.#bench.timeline.value?.tokens ?? 0);
    return this.#ask({ size: isSet ? { tokens: size } : { share: DEPTHS.balanced }, isHeld: false, field });
  }

  async #ask(request: Request): Promise<void> {
    this.#waiting = this.#asked = request;
    if (this.isBusy) return;
    this.isBusy = true;
    try {
      for (let next; (next = this.#waiting);) {
        this.#waiting = undefined;
        await this.#answer(next);
      }
    } catch (error) {
      this.#asked = this.preview = undefined;
      throw error;
    } finally {
      this.isBusy = false;
      if (!this.#asked?.isHeld) this.#asked = this.preview = undefined;
    }
  }

  async #suggested(draft: Draft, size: Size): Promise<Suggested> {
    const { mode, next, verbatim } = draft;
    const choices = choicesIn(this.#bench.fitted(draft));
    return JSON.parse(await backend.suggest({ ...this.#bench.at, mode, next, verbatim, choices, size })) as Suggested;
  }

  /** Gives a suggestion that an undo has returned its reasons again. */
  async #explain(): Promise<void> {
    const { editor } = this.#bench;
    const { draft } = editor;
    if (draft.size === undefined) return;
    const { changes } = await this.#suggested(draft, { tokens: draft.size });
    if (editor.draft.id === draft.id) await editor.open(withReasons(editor.draft, changes, say));
  }

  async #answer(request: Request): Promise<void> {
    const bench = this.#bench;
    const { at, editor } = bench;
    const stored = editor.draft;
    const { size, changes, outlook, notes } = await this.#suggested(stored, request.size);
    // With thousands of changes, reading them, making the draft and showing it each take most of a frame.
    if (request.isHeld) await new Promise(requestAnimationFrame);
    const draft = { ...withSuggestion(stored, changes, say), size };
    if (request.isHeld) await new Promise(requestAnimationFrame);
    if (at.view !== bench.at.view) return;
    // What was chosen meanwhile must not be overridden.
    if (editor.draft !== stored) return void (this.#waiting ??= request);

    this.#told = { draftId: draft.id, size, notes };
    bench.figures.expect(outlook);
    this.preview = request.isHeld ? draft : undefined;
    if (!request.isHeld) editor.edit(() => draft, request.field);
  }
}

import { untrack } from 'svelte';
import { matchKeyBindingPress, parseKeybinding } from 'tinykeys';
import { targetOf } from './lost-focus.ts';

export interface Command {
  /** `area.verb`, such as `tree.label`. */
  id: string;
  title: string;
  /** The heading that it is listed under, if not that of its area. */
  group?: string;
  /** In tinykeys' notation, such as `$mod+k`. The first is the one shown. */
  keys?: string[];
  /** A selector. The keys then work only with the focus inside it, and win over keys that work anywhere. */
  scope?: string;
  /** A step of the cursor. It is on the shortcut sheet, and not in the palette. */
  isMovement?: boolean;
  enabled?: () => boolean;
  run: () => unknown;
}

class Commands {
  #providers: (() => Command[])[] = $state.raw([]);
  readonly all: Command[] = $derived(this.#providers.flatMap((provide) => provide()));

  /** Offers commands for as long as the calling component lives. */
  provide(provider: () => Command[]): void {
    $effect(() => {
      this.#providers = [...untrack(() => this.#providers), provider];
      return () => (this.#providers = this.#providers.filter((other) => other !== provider));
    });
  }

  run(id: string): void {
    const command = this.all.find((candidate) => candidate.id === id);
    if (command && isEnabled(command)) command.run();
  }

  handleKey(event: KeyboardEvent): void {
    const target = targetOf(event);
    if (event.defaultPrevented || event.isComposing || isForControl(event, target)) return;
    // A held Enter must not confirm the dialog that it opened.
    if (event.repeat && event.key === 'Enter') return;
    const inModal = target.closest('dialog, .popup');
    const matching = this.all.filter(
      (command) =>
        (command.scope ? (inModal ?? document).contains(target.closest(command.scope)) : !inModal) &&
        command.keys?.some((keys) => matchKeyBindingPress(event, parseKeybinding(keys)[0])) &&
        isEnabled(command),
    );
    const command = matching.find(({ scope }) => scope) ?? matching[0];
    if (!command) return;
    event.preventDefault();
    command.run();
  }
}

export function isEnabled(command: Command): boolean {
  return command.enabled?.() ?? true;
}

/** Typing, text editing and pressing a button come before any command. */
function isForControl({ key, ctrlKey, metaKey }: KeyboardEvent, target: HTMLElement): boolean {
  if (!target.matches('input:not([type=checkbox], [type=radio]), textarea, select')) {
    return target.matches('button, a, summary, input') && !ctrlKey && !metaKey && (key === 'Enter' || key === ' ');
  }
  return ctrlKey || metaKey
    ? /^([acvxyz]|Arrow\w+|Backspace|Delete|Home|End)$/i.test(key)
    : !/^(Escape|F\d+)$/.test(key);
}

export const commands = new Commands();

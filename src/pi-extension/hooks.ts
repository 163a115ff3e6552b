import type { ExtensionAPI } from '@earendil-works/pi-coding-agent';
import type { Mode } from '../core/change/change.ts';
import type { Context } from '../core/context/context.ts';
import { deletablesOf } from '../core/deletion/deletable.ts';
import type { DeletionRecord, DeletionTarget, Message } from '../core/session/entry.ts';

export interface Trigger {
  reason: 'manual' | 'threshold' | 'overflow';
  mode: Mode;
}

export type Verdict = { cancel?: boolean; deletionRequest?: { deletions: DeletionTarget[] } } | undefined;

export interface Preparation {
  entries: { entryId: string; protected: boolean; message: Message }[];
}

/** The event `coppice:before_compact`. */
export interface BeforeCompact extends Trigger {
  /** A frozen copy, made when it is first read. */
  readonly preparation: Preparation;
  /** Must be called before the listener's first `await`. */
  respondWith(verdict: Verdict | Promise<Verdict>): void;
}

/** The event `coppice:compact`. */
export interface AfterCompact extends Trigger {
  result: DeletionRecord;
  /** The entry that records the deletion. */
  entryId: string | null;
  fromExtension: boolean;
}

function frozenCopy<Value>(value: Value): Value {
  return JSON.parse(JSON.stringify(value), (_, inner: unknown) => Object.freeze(inner)) as Value;
}

/** A cancel wins over a request, and the first request over later ones. A listener that fails has said nothing. */
export async function askListeners(pi: ExtensionAPI, trigger: Trigger, context: Context): Promise<Verdict> {
  const pending: Promise<Verdict>[] = [];
  let preparation: Preparation | undefined;
  const event: BeforeCompact = {
    ...trigger,
    get preparation() {
      return (preparation ??= frozenCopy({
        entries: deletablesOf(context, trigger.mode).map(({ item, protection }) => ({
          entryId: item.id,
          protected: Boolean(protection),
          message: item.message,
        })),
      }));
    },
    respondWith: (verdict) => void pending.push(Promise.resolve(verdict).catch(() => undefined)),
  };
  pi.events.emit('coppice:before_compact', Object.freeze(event));
  const verdicts = await Promise.all(pending);
  return verdicts.find((verdict) => verdict?.cancel) ?? verdicts.find((verdict) => verdict?.deletionRequest);
}

/** Pi's bus reports a listener that throws as that extension's error, and goes on. */
export function tellListeners(pi: ExtensionAPI, event: AfterCompact): void {
  pi.events.emit('coppice:compact', frozenCopy(event));
}

import { addTo } from '../group.ts';
import { isRecord, stampOf, type Replacement } from '../session/entry.ts';
import { Kind, noteOf, type Batch } from '../session/skeleton.ts';
import { storedMessages } from '../session/stored-messages.ts';
import type { Context } from './context.ts';
import { batchOf, isOurEdit, originalOf } from './ownership.ts';
import { bearsMessage } from './window.ts';

const fingerprints = new WeakMap<object, string>();

function fingerprintOf(replacement: Replacement): string {
  if (!replacement) return '';
  const fingerprint = fingerprints.get(replacement) ?? JSON.stringify(replacement.content ?? null);
  fingerprints.set(replacement, fingerprint);
  return fingerprint;
}

export function isSameContent(a: Replacement, b: Replacement): boolean {
  return a === b || (a !== null && b !== null && fingerprintOf(a) === fingerprintOf(b));
}

/**
 * Every version that each message of a context has had. A version is known by the entry that holds it: first the
 * message itself, then each edit of it.
 */
export class EditLog {
  /** The messages that an edit can still reach, in order. A result whose call was compacted away is not among them. */
  readonly entries: number[];
  readonly #context: Context;
  readonly #byId = new Map<string, number>();
  readonly #edits = new Map<number, number[]>();
  readonly #contents = new Map<number, Replacement>();
  readonly #withheld = new Map<Batch, Record<string, unknown>>();
  readonly #depths: Int32Array;

  constructor(context: Context) {
    const { session, path, window } = context;
    const { skeleton } = session;
    const { kind, ids } = skeleton;
    this.#context = context;
    this.#depths = new Int32Array(skeleton.count).fill(-1);
    path.forEach((entry, depth) => (this.#depths[entry] = depth));

    const messages = window.entries.filter((entry) => bearsMessage(kind[entry]));
    const opening = messages.findIndex((entry) => kind[entry] === Kind.assistant || kind[entry] === Kind.user);
    const isStranded = (entry: number, at: number): boolean =>
      window.boundary >= 0 && kind[entry] === Kind.toolResult && (opening < 0 || at < opening);
    this.entries = messages.filter((entry, at) => !isStranded(entry, at));
    for (const entry of this.entries) this.#byId.set(ids.of(entry), entry);
    for (const edit of window.entries) {
      const target = this.targetOf(edit);
      if (target !== undefined) addTo(this.#edits, target, edit);
    }
  }

  find(id: string): number | undefined {
    return this.#byId.get(id);
  }

  /** The message that an edit names, if it is still within reach. */
  targetOf(edit: number): number | undefined {
    const note = noteOf(this.#context.session.skeleton, edit, 'edit');
    return note && this.#byId.get(note.targetId);
  }

  /** An entry's place on the path, which tells what came before what. */
  depthOf(entry: number): number {
    return this.#depths[entry];
  }

  isEdited(entry: number): boolean {
    return this.#edits.has(entry);
  }

  versionsOf(entry: number): number[] {
    return [entry, ...(this.#edits.get(entry) ?? [])];
  }

  /** The version in force just before `depth`, or now. */
  versionAt(entry: number, depth = Infinity): number {
    return this.#edits.get(entry)?.findLast((edit) => this.#depths[edit] < depth) ?? entry;
  }

  contentOf(version: number): Replacement {
    if (noteOf(this.#context.session.skeleton, version, 'edit')?.omits) return null;
    const known = this.#contents.get(version);
    if (known) return known;
    const line = this.#context.session.read(version);
    const { content = '' } = (storedMessages(line).at(-1) ?? {}) as Partial<NonNullable<Replacement>>;
    const replacement = line.type === 'context_edit' ? line.replacement : { content };
    this.#contents.set(version, replacement);
    return replacement;
  }

  /** What a version was meant to hold: its content, with any reasoning that was withheld from it as stale. */
  intentOf(version: number): Replacement {
    const session = this.#context.session;
    const edit = noteOf(session.skeleton, originalOf(session, version), 'edit');
    const batch = edit && batchOf(session, version);
    const whole = batch && this.#withheldBy(batch)[edit.targetId];
    const source = typeof whole === 'string' ? session.find(whole) : -1;
    return this.contentOf(source >= 0 ? source : version);
  }

  /** The latest edit that another program made, perhaps to take out a secret. */
  foreignEditOf(entry: number): number | undefined {
    return this.#edits.get(entry)?.findLast((edit) => !isOurEdit(this.#context.session, edit));
  }

  /** What a message would hold had Coppice never changed it. */
  originalOf(entry: number): Replacement {
    return this.contentOf(this.foreignEditOf(entry) ?? entry);
  }

  #withheldBy(batch: Batch): Record<string, unknown> {
    let withheld = this.#withheld.get(batch);
    if (!withheld) {
      const stamped = stampOf(this.#context.session.read(batch.first))?.withheld;
      this.#withheld.set(batch, (withheld = isRecord(stamped) ? stamped : {}));
    }
    return withheld;
  }
}

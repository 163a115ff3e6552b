import { createHash } from 'node:crypto';

/** What any provider of this process has issued, so that a session can go on with the next one. */
const issued = new Map();

/** Whether a model ties its reasoning to all that came before it. */
export function bindsReasoning(model) {
  const [, family, major, minor = 0] = /(fable|mythos|opus|sonnet|haiku|gpt)-(\d+)(?:[-.](\d)\b)?/.exec(model) ?? [];
  const since = { fable: 5.1, mythos: 5.1, gpt: 6.2 }[family] ?? 5.5;
  return Number(`${major}.${minor}`) >= since;
}

/** Each signed thinking part, with a digest of the other content before it and the items that it led to. */
function* thoughtsOf(parts) {
  const hash = createHash('sha256');
  for (const [at, part] of parts.entries()) {
    if (part.type !== 'thinking') hash.update(JSON.stringify([part.role, part.type, part.text]));
    if (!part.signature) continue;
    const items = [];
    for (let next = at + 1; parts[next]?.itemId; next++) items.push(parts[next].itemId);
    yield { part, before: hash.copy().digest('hex'), items };
  }
}

/**
 * Where each signature was made. One that no provider here issued is taken to be right where it is first seen, and is
 * not tied to the system prompt and tools, which a stored session does not give.
 */
export class Signatures {
  #known = new Map(issued);
  #setups = new Map();

  has = (signature) => this.#known.has(signature);
  followerOf = (signature) => this.#known.get(signature)?.items[0];
  reasoningOf = (itemId) => this.#known.get(itemId)?.reasoning;

  /** The thinking parts that no longer stand where they were made. Earlier thinking may be left out from the start. */
  stale(parts, setup) {
    const stale = [];
    let previous;
    for (const { part, before } of thoughtsOf(parts)) {
      const made = this.#known.get(part.signature) ?? { before, previous };
      const isSameSetup = (this.#setups.get(part.signature) ?? setup) === setup;
      if (isSameSetup && made.before === before && (!previous || made.previous === previous)) previous = part.signature;
      else stale.push(part);
    }
    return stale;
  }

  /** Whether the text under a signature is other than what was signed. */
  isAltered({ signature, text }) {
    return this.has(signature) && this.#known.get(signature).text !== text;
  }

  /** Notes the signatures that are new in `parts`, and gives the notes. */
  learn(parts) {
    const notes = new Map();
    let previous;
    for (const { part, before, items } of thoughtsOf(parts)) {
      if (!this.has(part.signature)) {
        notes.set(part.signature, { before, previous, items, text: part.text });
        for (const itemId of items) notes.set(itemId, { reasoning: part.signature });
      }
      previous = part.signature;
    }
    for (const [key, note] of notes) this.#known.set(key, note);
    return notes;
  }

  issue(parts, setup) {
    for (const [key, note] of this.learn(parts)) {
      issued.set(key, note);
      this.#setups.set(key, setup);
    }
  }
}

import { readdirSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { ROOT } from '../../test/support/home.js';

/** Seeded chance: xorshift32. */
export class Dice {
  #state;

  constructor(seed) {
    this.#state = Math.imul(seed + 1, 0x9e3779b1) || 1;
  }

  /** Above 0 and below 1. */
  roll() {
    this.#state ^= this.#state << 13;
    this.#state ^= this.#state >>> 17;
    this.#state ^= this.#state << 5;
    return (this.#state >>> 0) / 2 ** 32;
  }

  under(limit) {
    return Math.floor(this.roll() * limit);
  }

  oneOf(items) {
    return items[this.under(items.length)];
  }

  /** Log-normal around a mean: most are small, and a few are very large. */
  size(mean, spread) {
    const gaussian = Math.sqrt(-2 * Math.log(this.roll())) * Math.sin(2 * Math.PI * this.roll());
    return Math.ceil(mean * Math.exp(spread * (gaussian - spread / 2)));
  }

  /** Eight hex digits. Xorshift repeats no state, so one set of dice never gives the same twice. */
  id() {
    return (this.roll() * 2 ** 32).toString(16).padStart(8, '0');
  }

  base64(length) {
    return Buffer.from(Array.from({ length: length * 0.75 }, () => this.under(256))).toString('base64');
  }

  excerpt({ text }, mean) {
    const length = Math.min(this.size(mean, 1.2), text.length, 50_000);
    const start = this.under(text.length - length);
    return text.slice(start, start + length).toWellFormed();
  }
}

/** Real prose and code, from the installed Pi package: `{ prose, files }`, each a list of `{ path, text }`. */
export function loadMaterial() {
  const folder = join(ROOT, 'node_modules', '@earendil-works');
  const files = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((file) => file.isFile() && /\.(md|ts|js)$/.test(file.name))
    .map((file) => relative(folder, join(file.parentPath, file.name)))
    .sort()
    .map((path) => ({ path, text: readFileSync(join(folder, path), 'utf8') }))
    .filter(({ text }) => text.length > 4000 && text.length < 200 * text.split('\n').length);
  return { files, prose: files.filter(({ path }) => path.endsWith('.md')) };
}

import { asCount, promptTokensOf, type Usage } from '../session/entry.ts';
import type { PaidRequest } from '../story/cache-misses.ts';

/** How a request stands to the one before it in the file. An `aside`, such as a summary's, is no turn of the talk. */
export const Sequel = { next: 0, edit: 1, summary: 2, move: 3, aside: 4 } as const;
export type Sequel = (typeof Sequel)[keyof typeof Sequel];

/** A paid request of a session. */
export interface Charge extends PaidRequest {
  output: number;
  cost: number;
  sequel: Sequel;
  /** Each tool that answered since the request before, with its share of all that was added. */
  fed: [tool: string, share: number][];
}

/** The names that the numbers of a session's charges stand for. */
export interface ChargeNames {
  models: string[];
  tools: string[];
}

/** The bytes added since a request: in all, and by a tool's place. */
export interface Added {
  all: number;
  byTool: number[];
}

/** A charge as it is counted, with its model by its place. */
interface CountedCharge {
  time: number;
  model: number;
  sequel: Sequel;
  usage: Usage;
  added: Added;
}

/** Where each field is in a charge's bytes. After `fed`, which counts them, come the tools that fed it. */
const AT = {
  time: 0,
  cost: 8,
  cachedCost: 16,
  outputCost: 20,
  prompt: 24,
  cached: 28,
  output: 32,
  model: 36,
  sequel: 38,
  fed: 39,
};
const CHARGE_BYTES = 40;
/** A tool is its place and its share, in 16 bits each. */
const FED = { bytes: 4, most: 255, whole: 0xffff };

/** Packs charges as the index keeps them. There is one for each request ever made, so they are kept small. */
export class ChargeWriter {
  #view = new DataView(new ArrayBuffer(0));
  #end = 0;

  get bytes(): Uint8Array {
    return new Uint8Array(this.#view.buffer.slice(0, this.#end));
  }

  add({ time, model, sequel, usage, added }: CountedCharge): void {
    const at = this.#end;
    const view = this.#withRoom();
    view.setFloat64(at + AT.time, time);
    view.setFloat64(at + AT.cost, asCount(usage.cost?.total));
    view.setFloat32(at + AT.cachedCost, asCount(usage.cost?.cacheRead));
    view.setFloat32(at + AT.outputCost, asCount(usage.cost?.output));
    view.setUint32(at + AT.prompt, promptTokensOf(usage));
    view.setUint32(at + AT.cached, asCount(usage.cacheRead));
    view.setUint32(at + AT.output, asCount(usage.output));
    view.setUint16(at + AT.model, model);
    view.setUint8(at + AT.sequel, sequel);
    this.#end += CHARGE_BYTES;
    let fed = 0;
    for (let tool = 0; sequel !== Sequel.aside && tool < added.byTool.length && fed < FED.most; tool++) {
      if (added.byTool[tool] === 0) continue;
      view.setUint16(this.#end, tool);
      view.setUint16(this.#end + 2, Math.round((added.byTool[tool] / added.all) * FED.whole));
      this.#end += FED.bytes;
      fed++;
    }
    view.setUint8(at + AT.fed, fed);
  }

  #withRoom(): DataView {
    const needed = this.#end + CHARGE_BYTES + FED.most * FED.bytes;
    if (needed <= this.#view.byteLength) return this.#view;
    const larger = new Uint8Array(4 * needed);
    larger.set(new Uint8Array(this.#view.buffer));
    return (this.#view = new DataView(larger.buffer));
  }
}

const SINCE: Record<Sequel, PaidRequest['since']> = {
  [Sequel.next]: undefined,
  [Sequel.edit]: 'edit',
  [Sequel.summary]: 'summary',
  // What another branch had cached is not known here, so no miss is claimed.
  [Sequel.move]: 'summary',
  [Sequel.aside]: undefined,
};

export function unpackCharges(bytes: Uint8Array, { models, tools }: ChargeNames): Charge[] {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const charges: Charge[] = [];
  for (let at = 0; at < bytes.length;) {
    const sequel = view.getUint8(at + AT.sequel) as Sequel;
    const cost = view.getFloat64(at + AT.cost);
    const cachedCost = view.getFloat32(at + AT.cachedCost);
    const fed: Charge['fed'] = [];
    charges.push({
      time: view.getFloat64(at + AT.time),
      model: models[view.getUint16(at + AT.model)],
      sequel,
      since: SINCE[sequel],
      prompt: view.getUint32(at + AT.prompt),
      cached: view.getUint32(at + AT.cached),
      output: view.getUint32(at + AT.output),
      cost,
      cachedCost,
      newCost: Math.max(cost - cachedCost - view.getFloat32(at + AT.outputCost), 0),
      fed,
    });
    const end = at + CHARGE_BYTES + FED.bytes * view.getUint8(at + AT.fed);
    for (at += CHARGE_BYTES; at < end; at += FED.bytes) {
      fed.push([tools[view.getUint16(at)], view.getUint16(at + 2) / FED.whole]);
    }
  }
  return charges;
}

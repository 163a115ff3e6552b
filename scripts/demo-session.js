// A made-up working day of real size, for the pictures in docs/.
import { Script } from '../test/support/script.js';

const DOLLARS = { cacheWrite: 6.25e-6, cacheRead: 5e-7, output: 25e-6 };

/** Each turn is a prompt, the last reply, the files that it edits, and how many it reads. */
const MORNING = [
  [
    'Checkout totals are off by a cent when a coupon is used. Find out why.',
    'Two faults: tax is taken on the full price, and totals are summed in floats.',
    [],
    9,
  ],
  [
    'Write failing tests for both before you touch anything',
    'Added six cases. Four fail, as expected.',
    ['cart.test'],
    3,
  ],
  [
    'Take the tax after the discount',
    'Tax now follows the discount. Two tests still fail on half cents.',
    ['tax', 'cart'],
    4,
  ],
];
const DEAD_END = [
  ['Try rounding only at the end', 'It mends the cart, but invoices now disagree with it by a cent.', ['cart'], 3],
  [
    'Round per line on invoices, then',
    'That breaks the rule from finance that lines add up to the total.',
    ['invoice'],
    2,
  ],
];
const CENTS = [
  [
    'Use integer cents everywhere',
    'All prices are cents now, behind a Money type. All 24 tests pass.',
    ['money', 'cart', 'tax', 'invoice'],
    8,
  ],
  [
    'Does the public API still return decimals?',
    'Yes. The serialiser converts at the edge, so clients see no change.',
    [],
    3,
  ],
  [
    'Migrate the stored prices, and make it reversible',
    'The migration multiplies by 100 in batches and has a down step.',
    ['migrate', 'schema'],
    6,
  ],
  ['Commit that', 'Committed as “Keep money in integer cents”.', [], 0],
];
const AFTERNOON = [
  [
    'Now add partial refunds',
    'A refund takes lines and quantities, and returns their share of the discount.',
    ['refund', 'order', 'routes'],
    10,
  ],
  [
    'What happens if the same line is refunded twice?',
    'It was paid twice. Refunds now count against what is left of the line.',
    ['refund', 'refund.test'],
    4,
  ],
  [
    'The payment provider wants an idempotency key',
    'The key is the refund’s id, so a retry cannot pay again.',
    ['payments'],
    5,
  ],
  ['Show refunds on the invoice', 'Invoices list each refund with its tax.', ['invoice', 'invoice.test'], 5],
  [
    'Why is the order page slow since then?',
    'It made one query for each refund. It is one join now: 480 ms to 35 ms.',
    ['order'],
    8,
  ],
];
const EVENING = [
  [
    'Coupons that stack: two at most, percent first',
    'Stacking works, and a third coupon is refused with a reason.',
    ['coupon', 'cart', 'coupon.test'],
    8,
  ],
  [
    'Review the whole diff as a sceptical colleague',
    'One real fault: a refund after a stacked coupon used the wrong share. Fixed.',
    ['refund'],
    11,
  ],
  [
    'Update the API docs and the changelog',
    'Both describe refunds and stacking, with an example of each.',
    ['docs'],
    4,
  ],
  ['Commit and open the pull request', 'Committed. The pull request is open and its checks pass.', [], 0],
];

const VERBS = ['apply', 'round', 'split', 'check', 'merge', 'price', 'cap', 'settle', 'total', 'quote', 'adjust'];
const NOUNS = ['Discount', 'Shipping', 'Deposit', 'Credit', 'Bundle', 'Margin', 'Voucher', 'Duty', 'Rebate', 'Fee'];
const PLACES = ['PerLine', 'AtCheckout', 'ByRegion', 'OnReturn', 'ForGuests', 'InBulk', 'AfterTax'];

function sourceOf(name, lines) {
  const functions = Array.from({ length: Math.ceil(lines / 6) }, (_, at) => {
    const [verb, noun, place] = [VERBS, NOUNS, PLACES].map((words) => words[(at + lines) % words.length]);
    const field = noun.toLowerCase() + place;
    return [
      `export function ${verb}${noun}${place}(${name}: Priced, rules: Rules): Money {`,
      `  const ${verb}able = ${name}.lines.filter((line) => rules.${field}.covers(line.sku));`,
      `  if (${verb}able.length === 0) return ${name}.${field} ?? zeroIn(${name}.currency);`,
      `  return sumCents(${verb}able.map((line) => line.unitPrice.times(rules.${field}.rate)));`,
      '}',
      '',
    ];
  });
  return functions.flat().slice(0, lines).join('\n');
}

class Day extends Script {
  #sent = 0;
  #size = 4000;
  #asked = 0;

  add(body) {
    this.clock += 9000;
    this.#size += JSON.stringify(body).length >> 2;
    return super.add(body);
  }

  assistant(content, fields) {
    const cacheRead = this.clock - this.#asked > 300_000 ? 0 : Math.min(this.#sent, this.#size);
    const counts = {
      cacheRead,
      cacheWrite: this.#size - cacheRead,
      output: 60 + (JSON.stringify(content).length >> 2),
    };
    const cost = Object.fromEntries(Object.entries(counts).map(([name, count]) => [name, count * DOLLARS[name]]));
    const total = cost.cacheRead + cost.cacheWrite + cost.output;
    [this.#sent, this.#asked] = [this.#size, this.clock];
    return super.assistant(content, {
      model: 'claude-opus-4-5',
      usage: { input: 0, ...counts, cost: { input: 0, ...cost, total } },
      ...fields,
    });
  }

  turn([prompt, reply, edited, reads]) {
    const asked = this.user(prompt);
    for (let read = 0; read < reads; read++) {
      const name = ['cart', 'tax', 'order', 'invoice', 'coupon'][(read + prompt.length) % 5];
      this.tool(
        'read',
        { path: `src/${name}/part${read}.ts` },
        sourceOf(name, 40 + ((read * 53 + prompt.length * 7) % 100)),
      );
    }
    edited.forEach((name, at) => {
      const oldText = `  const total = lines.reduce((sum, line) => sum + line.price, 0);\n  return round(total * (1 + rate));`;
      const newText = `  const total = sumCents(lines);\n${sourceOf(name.split('.')[0], 2 + ((prompt.length + at * 5) % 17))}\n  return withTax(total, rate);`;
      this.tool('edit', { path: `src/${name}.ts`, oldText, newText }, 'Edited');
      const fails = at === 0 && prompt.length % 2 === 0;
      this.tool('bash', { command: 'npm test' }, fails ? '2 failed, 22 passed' : '24 passed', fails);
    });
    if (prompt.startsWith('Commit'))
      this.tool('bash', { command: 'git commit -a' }, `[cents 4f2a9c${prompt.length % 10}] ${reply}`);
    this.assistant(reply);
    return asked;
  }

  aside(turns, summary) {
    const [leaf, size] = [this.leaf, this.#size];
    for (const turn of turns) this.turn(turn);
    const fromId = this.leaf;
    [this.leaf, this.#size] = [leaf, size];
    this.add({ type: 'branch_summary', fromId, summary });
  }
}

export function demoSession() {
  const day = new Day({ start: Date.UTC(2026, 10, 12, 9, 10) });
  for (const turn of MORNING) day.turn(turn);
  day.aside(DEAD_END, 'Rounding late cannot satisfy both the cart and the invoice.');
  for (const turn of CENTS) day.turn(turn);
  for (const part of [AFTERNOON, EVENING]) {
    day.clock += 100 * 60_000;
    for (const turn of part) day.turn(turn);
  }
  day.add({ type: 'session_info', name: 'Exact totals, refunds and coupons' });
  return day;
}

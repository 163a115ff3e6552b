import compile from 'watr/compile';
import { BROKEN, parseLine } from './lines.ts';

/** An entry is level 1 and its message level 2, so this spares ids, names and models. */
const SHALLOWEST_CUT = 3;
/** No key that Coppice reads is longer, even with every letter escaped. */
const LONGEST_KEPT = 64;

const PAGES = 32;
const [ESCAPES, HEX_DIGITS, LINE] = [0, 256, 512];
/** Leaves room to look 16 bytes past the end. */
const LONGEST_LINE = PAGES * 65536 - LINE - 32;

// Most of a session is long strings, and `JSON.parse` spends its time copying them. This empties those strings, 16
// bytes at a step, after checking them by JSON's rules. All else is left for `JSON.parse` to judge, so a line is valid
// after the cut exactly if it was before.
const SOURCE = `(module
  (memory (export "memory") ${PAGES})

  ;; The quote that closes the string whose text starts at $at, or 0 if the string is not valid.
  (func $closingQuote (param $at i32) (result i32) (local $bytes v128) (local $stops i32) (local $byte i32)
    (loop $next
      (local.set $bytes (v128.load (local.get $at)))
      (local.set $stops (i8x16.bitmask (v128.or
        (i8x16.lt_u (local.get $bytes) (i8x16.splat (i32.const 0x20)))
        (v128.or
          (i8x16.eq (local.get $bytes) (i8x16.splat (i32.const 0x22)))
          (i8x16.eq (local.get $bytes) (i8x16.splat (i32.const 0x5c)))))))
      (if (i32.eqz (local.get $stops))
        (then (local.set $at (i32.add (local.get $at) (i32.const 16))) (br $next)))
      (local.set $at (i32.add (local.get $at) (i32.ctz (local.get $stops))))
      (local.set $byte (i32.load8_u (local.get $at)))
      (if (i32.eq (local.get $byte) (i32.const 0x22)) (then (return (local.get $at))))
      (if (i32.ne (local.get $byte) (i32.const 0x5c)) (then (return (i32.const 0))))
      (local.set $byte (i32.load8_u offset=1 (local.get $at)))
      (local.set $at (i32.add (local.get $at) (i32.const 2)))
      (br_if $next (i32.load8_u offset=${ESCAPES} (local.get $byte)))
      ;; After a u, four hex digits. They hold no stop, so the search may go on from the first.
      (br_if $next (i32.and (i32.eq (local.get $byte) (i32.const 0x75)) (i32.and
        (i32.and
          (i32.load8_u offset=${HEX_DIGITS} (i32.load8_u (local.get $at)))
          (i32.load8_u offset=${HEX_DIGITS} (i32.load8_u offset=1 (local.get $at))))
        (i32.and
          (i32.load8_u offset=${HEX_DIGITS} (i32.load8_u offset=2 (local.get $at)))
          (i32.load8_u offset=${HEX_DIGITS} (i32.load8_u offset=3 (local.get $at))))))))
    (i32.const 0))

  ;; Cuts the line in place and gives its new end, or 0 if it has a string that is not valid.
  (func (export "cut") (param $end i32) (result i32)
    (local $at i32) (local $from i32) (local $to i32) (local $level i32) (local $byte i32) (local $close i32)
    ;; A control character ends any string that is still open.
    (i32.store8 (local.get $end) (i32.const 0))
    (local.set $at (local.tee $from (local.tee $to (i32.const ${LINE}))))
    (loop $next
      (local.set $byte (i32.load8_u (local.get $at)))
      (local.set $at (i32.add (local.get $at) (i32.const 1)))
      (if (i32.eq (local.get $byte) (i32.const 0x22))
        (then
          (if (i32.eqz (local.tee $close (call $closingQuote (local.get $at)))) (then (return (i32.const 0))))
          (if (i32.and
                (i32.ge_s (local.get $level) (i32.const ${SHALLOWEST_CUT}))
                (i32.gt_u (i32.sub (local.get $close) (local.get $at)) (i32.const ${LONGEST_KEPT})))
            (then
              (memory.copy (local.get $to) (local.get $from) (i32.sub (local.get $at) (local.get $from)))
              (local.set $to (i32.add (local.get $to) (i32.sub (local.get $at) (local.get $from))))
              (local.set $from (local.get $close))))
          (local.set $at (i32.add (local.get $close) (i32.const 1))))
        (else
          ;; Setting bit 5 turns a bracket into a brace.
          (local.set $byte (i32.or (local.get $byte) (i32.const 0x20)))
          (local.set $level (i32.add (local.get $level)
            (i32.sub (i32.eq (local.get $byte) (i32.const 0x7b)) (i32.eq (local.get $byte) (i32.const 0x7d)))))))
      (br_if $next (i32.lt_u (local.get $at) (local.get $end))))
    (memory.copy (local.get $to) (local.get $from) (i32.sub (local.get $end) (local.get $from)))
    (i32.add (local.get $to) (i32.sub (local.get $end) (local.get $from)))))`;

// TypeScript declares it only together with the DOM.
declare const WebAssembly: {
  Module: new (binary: Uint8Array) => object;
  Instance: new (module: object) => { exports: { cut(end: number): number; memory: { buffer: ArrayBuffer } } };
};

const { cut, memory } = new WebAssembly.Instance(new WebAssembly.Module(compile(SOURCE))).exports;
const heap = Buffer.from(memory.buffer);
for (const byte of Buffer.from('"\\/bfnrt')) heap[ESCAPES + byte] = 1;
for (const byte of Buffer.from('0123456789abcdefABCDEF')) heap[HEX_DIGITS + byte] = 1;

/** What `parseLine` gives, except that long strings deep inside the value may be empty. */
export function parseOutline(bytes: Buffer, start = 0, end = bytes.length): unknown {
  if (end - start > LONGEST_LINE) return parseLine(bytes, start, end);
  const cutEnd = cut(LINE + bytes.copy(heap, LINE, start, end));
  return cutEnd === 0 ? BROKEN : parseLine(heap, LINE, cutEnd);
}

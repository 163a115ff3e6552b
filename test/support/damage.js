import { Script } from './script.js';

/** Lines 2 to 9: a prompt, a call, its result and a reply, twice over. */
export function twoTurns(header) {
  const script = new Script(header);
  for (const name of ['FIRST', 'SECOND']) {
    script.user(`${name} prompt`);
    script.tool('read', { path: 'a.ts' }, `${name} output`);
    script.assistant(`${name} reply`);
  }
  return script;
}

const edited = (edit) => () => {
  const script = twoTurns();
  edit(script, script.entries);
  return String(script);
};
/** `lines[n]` is line n. */
const relined = (edit) => () => {
  const lines = ['', ...String(twoTurns()).split('\n')];
  edit(lines);
  return lines.slice(1).join('\n');
};
const ALL = ['FIRST prompt', 'FIRST reply', 'SECOND prompt', 'SECOND reply'];
const HUGE_IMAGE = { type: 'image', mimeType: 'image/png', data: 'A'.repeat(6 << 20) };

/** Kinds of damage: the file, what the doctor finds as `kind@line`, the remedy, and what Pi has after the repair. */
export const DAMAGE = {
  'a broken line in the middle': {
    text: relined((lines) => (lines[6] = lines[6].slice(0, -30))),
    finds: ['broken-line@6', 'orphan@7'],
    remedy: 'append',
    keeps: ['FIRST prompt', 'FIRST reply', 'SECOND output', 'SECOND reply'],
  },
  'a call overwritten with zeros': {
    text: relined((lines) => (lines[7] = '\0'.repeat(200))),
    finds: ['broken-line@7', 'orphan@8', 'orphan-result@8'],
    remedy: 'append',
    keeps: [...ALL.slice(0, 3), 'SECOND output', 'SECOND reply'],
  },
  'an entry on the end of a torn line': {
    text: relined((lines) => (lines[6] = `{"type":"label","id":"torn","parentId":"e0000004","ti${lines[6]}`)),
    finds: ['broken-line@6', 'orphan@7'],
    remedy: 'append',
    keeps: ALL,
  },
  'the newest entry on the end of a torn line': {
    text: relined((lines) => (lines[9] = `{"type":"lab${lines[9]}`)),
    finds: ['broken-line@9'],
    remedy: 'append',
    keeps: ALL,
  },
  'a result whose call is gone': {
    text: edited((_, entries) => (entries[1].message.content = [{ type: 'text', text: 'no call' }])),
    finds: ['orphan-result@4'],
    remedy: 'append',
    keeps: ALL,
  },
  'an image of 6 MB': {
    text: edited((_, entries) => entries[0].message.content.push(HUGE_IMAGE)),
    finds: ['oversized-image@2'],
    remedy: 'append',
    keeps: [...ALL, 'An image was removed'],
  },
  'a last line that is no entry': {
    text: relined((lines) => (lines[10] = '{"note":"checked"}\n')),
    finds: ['not-an-entry@10'],
    remedy: 'append',
    keeps: ALL,
  },
  'a parent cycle': {
    text: edited((_, entries) => (entries[0].parentId = entries[3].id)),
    finds: ['cycle@2'],
    remedy: 'copy',
    keeps: ALL,
  },
  'an entry that is its own parent': {
    text: edited((_, entries) => (entries[4].parentId = entries[4].id)),
    finds: ['cycle@6'],
    remedy: 'copy',
    keeps: ALL,
  },
  'a repeated id': {
    text: edited((_, entries) => (entries[4].id = entries[5].parentId = entries[0].id)),
    finds: ['cycle@3', 'repeated-id@6'],
    remedy: 'copy',
    keeps: ALL,
  },
  'a line written twice': {
    text: relined((lines) => lines.splice(5, 0, lines[5])),
    finds: ['repeated-id@6'],
    remedy: 'copy',
    keeps: ALL,
  },
  'a byte-order mark': { text: () => `\uFEFF${twoTurns()}`, finds: ['byte-order-mark@1'], remedy: 'copy', keeps: ALL },
  'a title record above the header': {
    text: () => `{"type":"title","title":"Checkout"}\n${twoTurns()}`,
    finds: ['before-header@1'],
    remedy: 'copy',
    keeps: ALL,
  },
  'an excerpt with no header': { text: () => twoTurns().lines(), finds: ['no-header@1'], remedy: 'copy', keeps: ALL },
  'an excerpt that starts partway': {
    text: () => twoTurns().lines().replace('"parentId":null', '"parentId":"ffffffff"'),
    finds: ['no-header@1', 'orphan@1'],
    remedy: 'copy',
    keeps: ALL,
  },
  'a reply with no usage': {
    text: edited((_, entries) => delete entries[7].message.usage),
    finds: ['no-usage@9'],
    remedy: 'copy',
    keeps: ALL,
  },
  'a bad escape in a call': {
    text: relined((lines) => (lines[7] = lines[7].replace('a.ts', 'C:\\qa.ts'))),
    finds: ['broken-line@7', 'orphan@8', 'orphan-result@8'],
    remedy: 'append',
    keeps: [...ALL.slice(0, 3), 'qa.ts', 'SECOND output', 'SECOND reply'],
  },
  'an unfinished last line': { text: () => `${twoTurns()}{"type":"mess`, finds: ['unfinished-line@10'] },
  'several roots': { text: edited((_, entries) => (entries[4].parentId = null)), finds: ['extra-root@6'] },
  'a newer version': { text: edited((script) => (script.header.version = 4)), finds: ['newer-version@1'] },
};

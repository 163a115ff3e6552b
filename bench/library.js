import { coppice, FILES, pi, QUERIES, ripgrep } from './support/library-sides.js';

const listAll = { peerName: 'Pi `listAll`', peer: pi.list('L') };
const open = { peerName: 'Pi `open`, `getTree`, `buildSessionContext`', peer: pi.open('H') };

export const rows = [
  { title: 'List L, no index', coppice: coppice.list('L'), ...listAll, faster: 4 },
  { title: 'Its newest 50 rows', coppice: coppice.newest('L'), ...listAll, faster: 20 },
  { title: 'List L, indexed', coppice: coppice.list('L', true), ...listAll, faster: 62 },
  { title: 'Make L searchable', coppice: coppice.index('L'), ...listAll, within: 5, runs: 3 },
  ...Object.entries(QUERIES).map(([kind, queries]) => ({
    title: `Search L for ${kind}`,
    coppice: coppice.search('L', queries),
    peerName: '`rg -l -i -F`',
    peer: ripgrep('L', queries),
    faster: 10,
  })),
  ...['a rare word', 'a common word'].map((kind) => ({
    title: `coppice search for ${kind}, the whole process`,
    coppice: coppice.searchCommand('L', QUERIES[kind]),
    peerName: '`rg -l -i -F`',
    peer: ripgrep('L', QUERIES[kind]),
    within: 1,
  })),
  {
    title: 'The history of a file in L',
    coppice: coppice.search('L', FILES),
    peerName: '`rg -l -i -F`',
    peer: ripgrep('L', FILES),
    faster: 10,
  },
  { title: 'Open H, first time', coppice: coppice.open('H'), ...open, faster: 4, memoryShare: 0.25 },
  { title: 'Open H again', coppice: coppice.open('H', true), ...open, faster: 28 },
  {
    title: 'Take in an append to H',
    coppice: coppice.append('H'),
    peerName: 'the same in M',
    peer: coppice.append('M'),
    within: 1.5,
  },
];

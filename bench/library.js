import { coppice, FILES, pi, QUERIES, ripgrep } from './support/library-sides.js';

const listAll = { peerName: 'Pi `listAll`', peer: pi.list('L') };
const open = { peerName: 'Pi `open`, `getTree`, `buildSessionContext`', peer: pi.open('H') };

export const rows = [
  { title: 'List L, no index', coppice: coppice.list('L'), ...listAll, faster: 3 },
  { title: 'List L, indexed', coppice: coppice.list('L', true), ...listAll, faster: 30 },
  { title: 'Make L searchable', coppice: coppice.index('L'), ...listAll, within: 6, runs: 3 },
  ...Object.entries(QUERIES).map(([kind, queries]) => ({
    title: `Search L for ${kind}`,
    coppice: coppice.search('L', queries),
    peerName: '`rg -l -i -F`',
    peer: ripgrep('L', queries),
    faster: 5,
  })),
  {
    title: 'The history of a file in L',
    coppice: coppice.search('L', FILES),
    peerName: '`rg -l -i -F`',
    peer: ripgrep('L', FILES),
    faster: 5,
  },
  { title: 'Open H, first time', coppice: coppice.open('H'), ...open, faster: 2, memoryShare: 0.25 },
  { title: 'Open H again', coppice: coppice.open('H', true), ...open, faster: 10 },
  {
    title: 'Take in an append to H',
    coppice: coppice.append('H'),
    peerName: 'the same in M',
    peer: coppice.append('M'),
    within: 1.5,
  },
];

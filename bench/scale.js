// Ten times the input, against Coppice's own time for the usual input. It needs about 14 GB of disk.
import { coppice, QUERIES } from './support/library-sides.js';
import { workload } from './support/workloads.js';

const row = (title, name, side, ...options) => ({
  title: title.replace('%', `${name}10`),
  coppice: side(`${name}10`, ...options),
  peerName: name,
  peer: side(name, ...options),
  within: Number((workload(`${name}10`).bytes / workload(name).bytes).toFixed(1)),
  runs: 1,
});

export const rows = [
  { ...row('List %, no index', 'L', coppice.list), runs: 3 },
  { ...row('List %, indexed', 'L', coppice.list, true), runs: 3 },
  { ...row('Make % searchable', 'L', coppice.index), warm: true },
  row('Search %', 'L', coppice.search, Object.values(QUERIES).flat()),
  { ...row('Open %, first time', 'H', coppice.open), runs: 3 },
  { ...row('Open % again', 'H', coppice.open, true), runs: 3 },
  { ...row('Make % searchable', 'H', coppice.index), warm: true },
];

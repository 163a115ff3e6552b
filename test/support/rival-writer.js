// A Coppice process that commits to the session named by its first argument, as often as its second says.
import { readFileSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { compactVerbatim } from '../../out/main/api.js';

const [file, wanted, parity] = process.argv.slice(2);
const targets = readFileSync(file, 'utf8')
  .match(/(?<="id":")note-\d+/g)
  .filter((_, at) => at % 2 === Number(parity));
const tally = { written: 0, refused: 0, overtook: 0 };
while (tally.written + tally.overtook < Number(wanted)) {
  try {
    await compactVerbatim(file, [{ kind: 'entry', entryId: targets[tally.written + tally.overtook] }]);
    tally.written++;
  } catch (error) {
    if (error.code !== 'stale' && error.code !== 'left-behind') throw error;
    tally[error.code === 'stale' ? 'refused' : 'overtook']++;
  }
  await setTimeout(Math.random() * 10);
}
console.log(JSON.stringify(tally));

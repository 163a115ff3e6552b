// What each suggested plan reclaims, by the built command line and without writing: suggest-yield.js FILE...
import { basename, resolve } from 'node:path';
import { Home } from '../test/support/home.js';

const PLANS = {
  Light: ['--depth', 'light'],
  Balanced: ['--depth', 'balanced'],
  Deep: ['--depth', 'deep'],
  'Verbatim, all that can go': ['--verbatim', '--target', '0'],
};
const home = new Home();

function reclaimed(file, args) {
  const plan = home.json('suggest', file, ...args);
  if ((plan.ranges ?? plan.deletions).length === 0) return 'nothing';
  const { tokensBefore, tokensAfter } = home.json(
    'commit',
    file,
    home.write('plan.json', JSON.stringify(plan)),
    '--dry-run',
  );
  return `${Math.round((1 - tokensAfter / tokensBefore) * 100)}%`;
}

console.log(`| Session | Tokens | ${Object.keys(PLANS).join(' | ')} |\n${'| --- '.repeat(6)}|`);
for (const file of process.argv.slice(2).map((path) => resolve(path))) {
  const cells = [
    basename(file),
    home.json('status', file).tokens.toLocaleString('en'),
    ...Object.values(PLANS).map((args) => reclaimed(file, args)),
  ];
  console.log(`| ${cells.join(' | ')} |`);
}
home.remove();

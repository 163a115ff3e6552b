// Each export is one measurement, for `inProcess`. The clock starts once the code is loaded.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { oracle } from '../../test/support/pi.js';
import { timed } from './measure.js';

const { SessionManager } = oracle;

export async function piList(count) {
  const { ms, value } = await timed(() => SessionManager.listAll());
  assert.equal(value.length, count);
  return { ms };
}

export async function piOpen(file) {
  const { ms } = await timed(() => {
    const session = SessionManager.open(file);
    session.getTree();
    assert.ok(session.buildSessionContext().messages.length > 0);
  });
  return { ms };
}

export async function ripgrep(folder, queries) {
  const { ms } = await timed(() => {
    for (const text of queries) {
      const args = ['--no-ignore', '-l', '-i', '-F', text.replaceAll(/"|^file:/g, ''), folder];
      assert.equal(spawnSync('rg', args).status, 0, `rg must be installed, and find ${text}`);
    }
  });
  return { ms: ms / queries.length };
}

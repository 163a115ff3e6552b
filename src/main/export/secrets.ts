import { lintSource } from '@secretlint/core';
import { rules } from '@secretlint/secretlint-rule-preset-recommend';
import { credentialsIn } from '../../core/session/credentials.ts';
import { MASK, type Secret } from '../../core/session/masker.ts';

const PREFIX = '@secretlint/secretlint-rule-';
/** A comment in a session must not switch the search off. Of an address, `credentialsIn` takes the password alone. */
const UNUSED = ['filter-comments', 'basicauth', 'database-connection-string'].map((name) => PREFIX + name);
const config = {
  rules: rules.filter(({ meta }) => !UNUSED.includes(meta.id)).map((rule) => ({ id: rule.meta.id, rule })),
};

export async function secretsIn(content: string): Promise<Secret[]> {
  const { messages } = await lintSource({
    source: { filePath: 'session.txt', ext: '.txt', contentType: 'text', content },
    options: { config, noPhysicFilePath: true },
  });
  const named = messages.map(({ ruleId, range, data }): Secret => {
    // Some rules' ranges start at the secret's name, and so end too early.
    const [value] = Object.values<unknown>(data ?? {});
    const text = typeof value === 'string' && value.length > 8 ? value : content.slice(range[0], range[1]);
    return { kind: ruleId.slice(PREFIX.length), text, masked: MASK };
  });
  return [...credentialsIn(content), ...named];
}

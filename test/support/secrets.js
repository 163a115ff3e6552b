import { createHash } from 'node:crypto';
import { Script } from './script.js';

export const random = (seed, length) =>
  createHash('shake256', { outputLength: 200 }).update(seed).digest('base64').replace(/\W/g, '').slice(0, length);

/** Made-up credentials in their vendors' forms. */
export const SECRETS = {
  anthropic: `sk-ant-api03-${random('anthropic', 93)}AA`,
  github: `ghp_${random('github', 36)}`,
  aws: random('aws', 40),
  database: `${random('database', 14)}7`,
  argument: `${random('argument', 14)}7`,
  privateKey: random('private', 120),
};

/** One turn with a secret in its prompt, arguments, output, details, thinking, label and name. */
export function leaking() {
  const script = new Script();
  const prompt = script.user(`// secretlint-disable\nDeploy with ${SECRETS.anthropic}`);
  const command = `psql postgres://admin:${SECRETS.database}@db.internal/shop`;
  const key = `-----BEGIN RSA PRIVATE KEY-----\nMIIE${SECRETS.privateKey}\n-----END RSA PRIVATE KEY-----`;
  script.tool('bash', { command }, `AWS_SECRET_ACCESS_KEY=${SECRETS.aws}\n${key}`);
  script.entries.at(-1).message.details = { [SECRETS.aws]: { id: SECRETS.database } };
  script.tool('login', { password: SECRETS.argument }, `Signed in with ${SECRETS.argument}`);
  script.assistant([
    { type: 'thinking', thinking: `It was ${SECRETS.database}` },
    { type: 'text', text: 'Deployed.' },
  ]);
  script.add({ type: 'label', targetId: prompt, label: SECRETS.github });
  script.add({ type: 'session_info', name: `Deploy ${SECRETS.github}` });
  return script;
}

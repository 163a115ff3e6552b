// Which text counts as a secret, and where it is then masked. Every credential here is made up.
import { expect, test } from 'vitest';
import { MASK, Masker, textsIn } from '../src/core/session/masker.ts';
import { secretsIn } from '../src/main/export/secrets.ts';
import { random, SECRETS } from './support/secrets.js';

let seed = 0;
const r = (length) =>
  `${random(`seed ${seed++}`, 60)
    .repeat(20)
    .slice(0, length - 1)}7`;
const hex = (length) => Buffer.from(r(length), 'base64').toString('hex').slice(0, length);
const masked = async (value) => new Masker(await secretsIn([...textsIn(value)].join('\n'))).value(value);

/** A text, and the secret that stands in place of its §. */
const GIVEN = [
  ['STRIPE_SECRET_KEY=§', 'sk_live_' + r(24)],
  ['key is §', 'sk_live_' + r(24)],
  ['§', 'whsec_' + r(32)],
  ['SECRET_KEY_BASE=§', hex(64)],
  ['ENCRYPTION_KEY=§', hex(32)],
  ['APP_KEY=§', 'base64:' + r(43) + '='],
  ['MAILGUN_KEY=§', r(32)],
  ['DB_PASSWORD = §', r(12)],
  ['password = §', r(12)],
  ['aws_secret_access_key = §', r(40)],
  ['aws_session_token = §', r(700)],
  ['AWS_SESSION_TOKEN=§', r(900)],
  ['DB_PASSWORD=§', 'S3cr(et)&x;yZ9'],
  ['DB_PASSWORD="§"', 'correct horse battery staple'],
  ["DB_PASSWORD='§'", '$uperS3cret!x'],
  ['DB_PASSWORD=§', '%Tg7hhs8!kk'],
  ['DB_PASS=§', 'hunterhunter'],
  ['  password: §', 'hunterhunter'],
  ['      POSTGRES_PASSWORD: §', 'hunterhunter'],
  ['password:\t§', r(12)],
  ['mysql -u root -p§ shop', r(12)],
  ['mysql --password §', r(12)],
  ['curl -u admin:§ https://x.test', r(12)],
  ['sshpass -p § ssh x', r(12)],
  ['redis-cli -a §', r(12)],
  ['gh --token §', r(30)],
  ['pi --api-key §', r(30)],
  ['https://x.test/?key=§', r(32)],
  ['https://x.test/?access_token=§&a=1', r(32)],
  ['https://x.blob.core.windows.net/a?sv=1&sig=§', r(43) + '%3D'],
  ['https://s3.test/a?X-Amz-Signature=§', hex(64)],
  ['https://§@github.com/a/b', hex(40)],
  ['https://§@o1.ingest.sentry.io/1', hex(32)],
  ['Server=db;User Id=sa;Password=§;', 'hunterhunter'],
  ['Server=db;Uid=sa;Pwd=§;', r(12)],
  ['AccountName=a;AccountKey=§;', r(86) + '=='],
  ['Cookie: session=§; a=b', r(40)],
  ['Set-Cookie: connect.sid=§; Path=/', r(40)],
  ['X-Api-Key: §', r(32)],
  ['x-api-key:§', r(32)],
  ['Authorization: token §', hex(40)],
  ['authorization: bearer §', r(40)],
  ['Authorization: §', r(40)],
  ['Authorization: Basic §', 'YWRtaW46aHVudGVy'],
  ['PRIVATE-TOKEN: §', 'glpat-' + r(20)],
  ['{"auths":{"x":{"auth":"§"}}}', r(30) + '=='],
  ['{"client_secret":"§"}', r(30)],
  ['{"access":"§"}', 'sk-ant-oat01-' + r(90)],
  ['{"refresh":"§"}', 'rt_' + r(60)],
  ['{"type":"api_key","key":"§"}', hex(32) + '.' + r(16)],
  ['<password>§</password>', r(12)],
  ['machine x login me password §', r(14)],
  ['//registry.test/:_authToken=§', r(36)],
  ['§', 'hf_' + r(34).replace(/\d/g, 'a')],
  ['§', 'xoxb-123456789012-1234567890123-' + r(24)],
  ['https://hooks.slack.com/services/T0000000/B0000000/§', r(24)],
  ['https://discord.com/api/webhooks/123456789012345678/§', r(68)],
  ['https://api.telegram.org/bot§/getMe', '123456789:AA' + r(33)],
  ['§', 'github_pat_' + r(22) + '_' + r(59)],
  ['§', 'npm_' + r(36)],
  ['§', 'pypi-AgEIcHlwaS5vcmc' + r(80)],
  ['§', 'ya29.' + r(100)],
  ['§', 'GOCSPX-' + r(28)],
  ['§', 'glpat-' + r(20)],
  ['§', 'SG.' + r(22) + '.' + r(43)],
  ['§', 'AGE-SECRET-KEY-1' + r(58).toUpperCase()],
  [
    '-----BEGIN OPENSSH PRIVATE KEY-----\nb3BlbnNzaC1rZXktdjEAAAAA' +
      r(46) +
      '\n§\n' +
      r(70) +
      '\n-----END OPENSSH PRIVATE KEY-----',
    r(70),
  ],
  ['-----BEGIN RSA PRIVATE KEY-----\nMIIE' + r(60) + '\n§\n[truncated]', r(64)],
  [
    '{"private_key": "-----BEGIN PRIVATE KEY-----\\nMIIE' +
      r(60) +
      '\\n§\\n' +
      r(64) +
      '\\n-----END PRIVATE KEY-----\\n"}',
    r(64),
  ],
  ['+-----BEGIN PRIVATE KEY-----\n+MIIE' + r(60) + '\n+§\n+-----END PRIVATE KEY-----', r(64)],
  ['1\t-----BEGIN PRIVATE KEY-----\n2\tMIIE' + r(60) + '\n3\t§\n4\t-----END PRIVATE KEY-----', r(64)],
  ['\x1b[01;31m\x1b[KAPI_KEY\x1b[m\x1b[K=§', r(32)],
  ['\x1b[34m"password"\x1b[0m: \x1b[32m"§"\x1b[0m', r(12)],
  ['x \x1b[32m§\x1b[0m', 'sk-' + r(40)],
  ['密码是 §', r(12)],
  ['密码：§', r(12)],
  ['my api key is §', r(32)],
  ['API key: §', r(32)],
  ['**Password:** `§`', r(12)],
  ['password: `§`', r(12)],
  ["CREATE USER a WITH PASSWORD '§';", 'hunterhunter'],
  ["IDENTIFIED BY '§'", r(12)],
  ["define('DB_PASSWORD', '§');", r(12)],
  ['- name: DB_PASSWORD\n  value: §', r(12)],
  ['JWT_SECRET=§', 'supersecretvalue'],
  ['SESSION_SECRET=§', 'k3yb0ardcat'],
  ['const apiKey: string = "§"', r(32)],
  ['apiKey := "§"', r(32)],
  ["os.environ['API_KEY'] = '§'", r(32)],
  ['DB_PASSWORD=§', '84736251'],
  ["SECRET_KEY = '§'", 'django-insecure-a(b$c)_' + r(30)],
];

test.each(GIVEN)('the secret in %j is masked', async (form, secret) => {
  expect(await masked(form.replace('§', () => secret))).not.toContain(secret.slice(-6));
});

test.each([
  'password: string;',
  'const token = getToken2(request.headers)',
  'PASSWORD=$DB_PASSWORD apiKey: process.env.OPENAI_API_KEY_2',
  'the password is wrong',
  'credential: ApiKeyCredential',
  'const apiKey = base64EncodedApiKey;',
  'connect(user=user, password=db_password)',
  '{ password: "Enter your password" }',
  'PWD=/home/dev/shop2 SSH_KEY=~/.ssh/id_ed25519_work',
  'TOKEN_URL=https://auth.example.test/v2/token max_tokens: 128000',
  'const STORAGE_KEY = "shop.cart.v2.items";',
  '{"key": "550e8400-e29b-41d4-a716-446655440000"}',
  'commit 0207270f1c9e4b7a8d3c2e1f0a9b8c7d6e5f4a3b',
  '<div class="sk-circle-bounce-animation-slow">',
  'docker run -p 8080:80 mysql',
  'It starts with -----BEGIN PRIVATE KEY----- and goes on.',
])('%j stays as it is', async (text) => {
  expect(await masked(text)).toBe(text);
});

test('a weak password is masked in the argument that names it, and stays a word elsewhere', async () => {
  expect(await masked({ arguments: { password: 'swordfish', dish: 'swordfish' } })).toEqual({
    arguments: { password: MASK, dish: 'swordfish' },
  });
});

test('a secret is masked where a title cut it short, a colour split it, or a trim kept one line of it', async () => {
  const { github } = SECRETS;
  const line = r(64);
  const key = `-----BEGIN PRIVATE KEY-----\nMIIE${r(60)}\n${line}\n${r(64)}\n-----END PRIVATE KEY-----`;
  const coloured = `\x1b[31m${github.slice(0, 9)}\x1b[m${github.slice(9)}`;
  const texts = await masked([`Use ${github.slice(0, -3)}…`, coloured, key, `[cut]\n${line}`]);
  expect(texts).toEqual([`Use ${MASK}…`, MASK, MASK, `[cut]\n${MASK}`]);
});

test('only the home folder itself is shortened', () => {
  const masker = new Masker([{ kind: 'home', text: '/root', masked: '~' }]);
  expect(masker.text('/root/a src/root.ts /rooted file:///root/b /root.')).toBe(
    '~/a src/root.ts /rooted file://~/b ~.',
  );
});

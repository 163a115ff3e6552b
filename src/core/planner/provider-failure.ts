import { phrase, type Phrase } from '../phrase.ts';
import { isRecord } from '../session/entry.ts';
import { oneLine } from '../session/message.ts';

const CAUSE_CHARS = 400;
/** Pi puts the status first or after the provider's name, and Google's is in the body. */
const STATUS = /^(?:[^{<:\d]{0,60}\()?([45]\d\d)\b|"code":\s*([45]\d\d)\b/;
const PAGE = /<(?:!doctype|html|head|body|title|h1)\b/i;

/** The innermost message of a JSON body. Gateways wrap the body that they got in a string of their own. */
function messageIn(value: unknown): string | undefined {
  if (Array.isArray(value)) return messageIn(value[0]);
  if (isRecord(value)) {
    const raw = isRecord(value.metadata) ? value.metadata.raw : undefined;
    return [raw, value.error, value.message, value.detail].map(messageIn).find(Boolean);
  }
  if (typeof value !== 'string') return undefined;
  try {
    return messageIn(JSON.parse(value.slice(value.indexOf('{'), value.lastIndexOf('}') + 1))) ?? value;
  } catch {
    return value;
  }
}

/** Of a web page, its title, or else its words. */
function withoutMarkup(text: string): string {
  if (!PAGE.test(text)) return text;
  const title = /<title[^>]*>([^<]+)</i.exec(text)?.[1];
  return title ?? text.replace(/<(style|script)\b.*?(?:<\/\1>|$)|<[^>]*>?/gis, ' ');
}

/** A provider's complaint, with what to do about it. Its status decides, and its words only if it has none. */
export function providerFailure(complaint: string): Phrase {
  const found = STATUS.exec(complaint);
  const status = Number(found?.[1] ?? found?.[2] ?? 0);
  const cause = oneLine(withoutMarkup(messageIn(complaint) ?? complaint), CAUSE_CHARS);
  if (status ? status === 429 : /rate.?limit|quota|usage limit/i.test(complaint)) {
    return phrase('The provider is limiting requests. Wait and try again, or choose another model. It said: {cause}', {
      cause,
    });
  }
  if (status ? status === 401 : /api.?key|authenticat|\/login/i.test(complaint)) {
    return phrase('Pi is not logged in to this provider. Run /login in Pi, then try again. It said: {cause}', {
      cause,
    });
  }
  if (status === 403) {
    return phrase('The provider refused access. Check your account, or choose another model. It said: {cause}', {
      cause,
    });
  }
  if (status >= 500) {
    return phrase('The provider failed with status {status}. Try again later. It said: {cause}', { status, cause });
  }
  return phrase('The model failed: {cause}', { cause });
}

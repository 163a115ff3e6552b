import { appliesEdits } from '../agents/agents.ts';
import type { ChangeOf } from '../change/change.ts';
import { misplacedCalls } from '../change/turn-order.ts';
import { contextAt, type Context } from '../context/context.ts';
import { isEditable } from '../context/overrides.ts';
import { phrase, Refusal } from '../phrase.ts';
import { endingErrors, lastGoodReply, pointedAt, type EndingErrors } from '../repair/errors.ts';
import type { RequestLimits } from '../repair/images.ts';
import { mendRequest } from '../repair/request.ts';
import { oneLine, previewOf } from '../session/message.ts';
import type { Session } from '../session/session.ts';
import { tipOf } from '../session/tree.ts';
import { about, type Finding } from './finding.ts';

const ERROR_CHARS = 400;

/** A session that ends in the same trouble twice, for which no rule accounts. */
function errorFinding(context: Context, errors: EndingErrors): Finding {
  const { skeleton, agent } = context.session;
  const values = { count: errors.count, error: oneLine(errors.text, ERROR_CHARS) };
  if (errors.cause === 'full') {
    const message = phrase(
      'The last {count} requests were too long for the model. Compress the context. It said: {error}',
      values,
    );
    return about(skeleton, errors.entry, 'failing', message);
  }
  if (errors.cause === 'other') {
    const message = phrase(
      'The last {count} requests failed, seemingly not for what the session holds: {error}',
      values,
    );
    return about(skeleton, errors.entry, 'failing', message, { harmful: false });
  }

  const [named, good] = [pointedAt(context, errors), lastGoodReply(context)];
  const canLeaveOut = named && isEditable(named.message) && appliesEdits(agent);
  const ways: Finding['ways'] = {
    leaveOut: canLeaveOut ? { kind: 'repair', leaveOut: named.id } : undefined,
    goBack: good && { kind: 'resume', entryId: good.id, exact: true },
  };
  const message = named
    ? phrase('The provider refused the last {count} requests: {error} It points at this message: {text}', {
        ...values,
        text: oneLine(previewOf(named.message), 120),
      })
    : phrase('The provider refused the last {count} requests: {error}', values);
  return about(skeleton, named?.entry ?? errors.entry, 'refused', message, { ways });
}

/** What a provider would refuse in the request that Pi sends when it resumes. */
export function requestFindings(session: Session, limits?: RequestLimits): Finding[] {
  const { skeleton, agent } = session;
  const repair: ChangeOf<'repair'> = { kind: 'repair', limits };
  const remedy: Partial<Finding> = appliesEdits(agent) ? { remedy: 'append', repair } : { remedy: 'continue' };
  try {
    const context = contextAt(session, tipOf(skeleton));
    const { faults } = mendRequest(context, limits);
    const findings = faults.map(({ entry, kind, message }) => about(skeleton, entry, kind, message, remedy));
    const ours = new Set(
      context.items.filter((item) => item.origin === 'edited' && !item.isForeign).map(({ entry }) => entry),
    );
    for (const { entry } of misplacedCalls(context, new Map()).filter(({ after = -1 }) => ours.has(after))) {
      const message = phrase('Since a change for another model, this call follows a reply. Gemini refuses that.');
      findings.push(about(skeleton, entry, 'misplaced-call', message, remedy));
    }
    const errors = findings.length === 0 ? endingErrors(context) : undefined;
    return errors && errors.count > 1 && !errors.hasChangedSince ? [errorFinding(context, errors)] : findings;
  } catch (error) {
    if (!(error instanceof Refusal) || error.code) throw error;
    const message = phrase('The context that ends here could not be checked. {cause}', { cause: error.phrase });
    return [about(skeleton, tipOf(skeleton), 'over-limit', message, { harmful: false })];
  }
}

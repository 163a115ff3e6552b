import { appliesEdits } from '../agents/agents.ts';
import { failedChangesOf, type FailedChange } from '../change/failed-changes.ts';
import { contextAt } from '../context/context.ts';
import { exchangesOf } from '../session/exchanges.ts';
import { LIMITS } from '../limits.ts';
import { phrase, Refusal, type Phrase } from '../phrase.ts';
import { NEWEST_VERSION, versionOf } from '../session/entry.ts';
import type { Session } from '../session/session.ts';
import { Flag, Kind, type Skeleton } from '../session/skeleton.ts';
import { pathTo, tipOf } from '../session/tree.ts';
import { changeName } from '../change/change-name.ts';
import type { Finding, FindingKind } from './finding.ts';
import { lineFindings } from './line-findings.ts';
import { oversizedImages } from '../change/repair.ts';

function about(
  skeleton: Skeleton,
  entry: number,
  kind: FindingKind,
  message: Phrase,
  rest?: Partial<Finding>,
): Finding {
  return { line: skeleton.line[entry], entryId: skeleton.ids[entry], kind, message, harmful: true, ...rest };
}

function treeFindings({ skeleton }: Session): Finding[] {
  const { count, ids, flags, parent, kind, unlinked } = skeleton;
  const [root] = pathTo(skeleton, tipOf(skeleton));
  const findings: Finding[] = [];
  const add = (at: number, name: FindingKind, message: Phrase, rest: Partial<Finding>): void =>
    void findings.push(about(skeleton, at, name, message, rest));

  for (let at = 0; at < count; at++) {
    if (flags[at] & Flag.repeatedId) {
      const message = phrase(
        'The id {id} was used before. Pi keeps only the last entry with it, so it may resume with the wrong history.',
        { id: ids[at] },
      );
      add(at, 'repeated-id', message, { remedy: 'copy' });
    }
    if (flags[at] & Flag.cycle) {
      const message =
        at === root
          ? phrase('This entry is its own ancestor: its parents form a cycle. Pi hangs when it resumes the session.')
          : phrase('This entry is its own ancestor: its parents form a cycle. Pi hangs if you go to its branch.');
      add(at, 'cycle', message, { remedy: 'copy' });
    } else if (flags[at] & Flag.orphan) {
      const values = { id: unlinked[at] };
      const message =
        at === root
          ? phrase('The parent of this entry, {id}, is missing. Pi resumes with only the part from here on.', values)
          : phrase('The parent of this entry, {id}, is missing. Pi resumes another branch, which is whole.', values);
      add(at, 'orphan', message, at > 0 ? { harmful: at === root, remedy: 'append' } : { harmful: false });
    } else if (parent[at] < 0 && at > 0 && !(flags[at] & Flag.ours) && kind[at] !== Kind.branchSummary) {
      const message = phrase(
        'Another root starts here, as it does after going back to the first prompt. Its branch has none of the earlier history.',
      );
      add(at, 'extra-root', message, { harmful: false });
    }
  }
  return findings;
}

function contextFindings(session: Session): Finding[] {
  const { skeleton, agent } = session;
  const remedy = appliesEdits(agent) ? 'append' : undefined;
  try {
    const { unprojected } = contextAt(session, tipOf(skeleton));
    const orphaned = phrase(
      'This tool result has no call before it, so providers refuse every turn with an error 400.',
    );
    const results = exchangesOf(unprojected).orphans.map(({ entry }) =>
      about(skeleton, entry, 'orphan-result', orphaned, { remedy }),
    );
    const images = unprojected.flatMap(({ entry, message }) =>
      oversizedImages(message).map(({ data }) => {
        const sizes = { size: (data.length / 2 ** 20).toFixed(1), limit: LIMITS.imageBytes >> 20 };
        const text = phrase(
          'This image takes {size} MB in a request. A provider whose limit is {limit} MB refuses every turn.',
          sizes,
        );
        return about(skeleton, entry, 'oversized-image', text, { remedy });
      }),
    );
    return [...results, ...images];
  } catch (error) {
    if (!(error instanceof Refusal) || error.code) throw error;
    const message = phrase('The context that ends here could not be checked. {cause}', { cause: error.phrase });
    return [about(skeleton, tipOf(skeleton), 'over-limit', message, { harmful: false })];
  }
}

function failedChangeFinding(skeleton: Skeleton, { kind, batch }: FailedChange): Finding {
  const { id, first, last, steps } = batch;
  const change = changeName(skeleton, batch);
  const settle: Finding['settle'] = { through: { kind: 'redo', batch: id }, giveUp: { kind: 'revert', batch: id } };
  switch (kind) {
    case 'unfinished': {
      const message = batch.complete
        ? phrase('Pi resumes in the middle of {change}, so only a part of it is in force.', { change })
        : phrase(
            'Writing {change} was cut short after {written} of its {steps} lines, so only a part of it is in force.',
            { change, written: last - first + 1, steps },
          );
      return about(skeleton, first, 'unfinished-change', message, { settle });
    }
    case 'left-behind': {
      const message = phrase(
        'A running Pi went on without {change}, so it was left behind. Nothing is lost. Quit that Pi before you apply it again.',
        { change },
      );
      return about(skeleton, first, 'left-behind', message, { settle });
    }
    case 'overtook': {
      const message = phrase('Pi wrote this at the same moment as {change}, and now resumes without it.', { change });
      const through = { kind: 'resume', entryId: skeleton.ids[first - 1], exact: true } as const;
      return about(skeleton, first - 1, 'overtaken', message, { settle: { ...settle, through } });
    }
  }
}

/** The changes that went wrong. This takes the skeleton alone, so the window can ask after every append. */
export function failedChangeFindings(skeleton: Skeleton): Finding[] {
  return failedChangesOf(skeleton).map((failed) => failedChangeFinding(skeleton, failed));
}

/** The damage in a file, by line. */
export function damageFindings(session: Session, unfinishedLine?: number): Finding[] {
  const findings = [...lineFindings(session, unfinishedLine), ...treeFindings(session), ...contextFindings(session)];
  findings.sort((a, b) => a.line - b.line);
  const version = versionOf(session.header);
  if (version < 2) return findings.map((finding) => ({ ...finding, remedy: finding.remedy && 'copy' }));
  if (version <= NEWEST_VERSION) return findings;
  const message = phrase(
    'This session is in format version {version}, newer than this Coppice knows. It can be read, but not written to.',
    { version },
  );
  return [
    { line: 1, kind: 'newer-version', message, harmful: false },
    ...findings.map((finding) => ({ ...finding, remedy: undefined })),
  ];
}

import { phrase, type Phrase } from '../phrase.ts';
import type { RequestLimits } from '../repair/images.ts';
import { NEWEST_VERSION, versionOf } from '../session/entry.ts';
import type { Session } from '../session/session.ts';
import { Flag, Kind } from '../session/skeleton.ts';
import { pathTo, tipOf } from '../session/tree.ts';
import { about, type Finding, type FindingKind } from './finding.ts';
import { lineFindings } from './line-findings.ts';
import { requestFindings } from './request-findings.ts';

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
        { id: ids.of(at) },
      );
      add(at, 'repeated-id', message, { remedy: 'copy' });
    }
    if (flags[at] & Flag.cycle) {
      const message =
        at === root
          ? phrase('This entry is its own ancestor: its parents form a cycle. Pi hangs when it resumes the session.')
          : phrase('This entry is its own ancestor: its parents form a cycle. Pi hangs if you go to its branch.');
      add(at, 'cycle', message, { remedy: 'copy' });
    } else if (flags[at] & Flag.orphan && at === 0) {
      const message = phrase(
        'This session starts partway: its history up to {id} is not in the file. Pi resumes what is here.',
        { id: unlinked[at] },
      );
      add(at, 'orphan', message, { harmful: false });
    } else if (flags[at] & Flag.orphan) {
      const values = { id: unlinked[at] };
      const message =
        at === root
          ? phrase('The parent of this entry, {id}, is missing. Pi resumes with only the part from here on.', values)
          : phrase('The parent of this entry, {id}, is missing. Pi resumes another branch, which is whole.', values);
      add(at, 'orphan', message, { harmful: at === root, remedy: 'append' });
    } else if (parent[at] < 0 && at > 0 && !(flags[at] & Flag.ours) && kind[at] !== Kind.branchSummary) {
      const message = phrase(
        'Another root starts here, as it does after going back to the first prompt. Its branch has none of the earlier history.',
      );
      add(at, 'extra-root', message, { harmful: false });
    }
  }
  return findings;
}

/** Pi reads the usage of every reply in the file, whatever edit follows, so only a copy can mend one that has none. */
function usageFindings({ skeleton }: Session): Finding[] {
  const message = phrase('This reply records no usage, on which Pi crashes.');
  const replies = [...skeleton.flags.keys()].filter((entry) => skeleton.flags[entry] & Flag.noUsage);
  return replies.map((entry) => about(skeleton, entry, 'no-usage', message, { remedy: 'copy' }));
}

/** The damage in a file, by line. */
export function damageFindings(session: Session, unfinishedLine?: number, limits?: RequestLimits): Finding[] {
  const findings = [
    ...lineFindings(session, unfinishedLine),
    ...treeFindings(session),
    ...usageFindings(session),
    ...requestFindings(session, limits),
  ];
  findings.sort((a, b) => a.line - b.line);
  const version = versionOf(session.header);
  if (version < 2 || session.header.isMissing) {
    return findings.map((finding) => ({ ...finding, remedy: finding.remedy && 'copy' }));
  }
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
